#include "flow/values/value.h"

#include "base/limits.h"
#include "base/utf8.h"

static const Value unknown;

static Value *copy_of(Arena *arena, const Value *value) {
    Value *copy = arena_alloc(arena, sizeof *copy);
    *copy = *value;
    return copy;
}

unsigned datum_ordering(Datum a, Datum b) {
    int order = 0;
    if (!datum_compare(a, b, &order))
        return ORDER_ANY;
    return order < 0 ? ORDER_LESS : order ? ORDER_GREATER : ORDER_EQUAL;
}

static bool holds(Data data, Datum datum) {
    for (size_t i = 0; i < data.count; i++)
        if (datum_ordering(data.items[i], datum) == ORDER_EQUAL)
            return true;
    return false;
}

// How a value on the inner side of the bound, which is `inside` of it, can compare with `datum`.
static unsigned within(Bound bound, Ordering inside, Datum datum) {
    unsigned order = datum_ordering(bound.at, datum);
    if (order == ORDER_EQUAL)
        return inside | (bound.is_strict ? 0 : ORDER_EQUAL);
    return order == inside ? inside : ORDER_ANY;
}

static bool has_letters(Str text, Letters letters) {
    for (size_t i = 0; letters && i < text.length; i++)
        if (text.bytes[i] != (letters == LETTERS_UPPER ? ascii_upper : ascii_lower)(text.bytes[i]))
            return false;
    return true;
}

static bool fits_length(const Value *value, Str text) {
    return !value->most_length || utf8_count(text) <= value->most_length;
}

static unsigned orderings_with(const Value *value, Datum datum) {
    unsigned orderings = value->options.count ? 0 : ORDER_ANY;
    for (size_t i = 0; i < value->options.count; i++)
        orderings |= datum_ordering(value->options.items[i], datum);
    orderings &= within(value->low, ORDER_GREATER, datum) & within(value->high, ORDER_LESS, datum);
    bool is_misshapen = datum.kind == DATUM_TEXT && !(has_letters(datum.text, value->letters) &&
                                                      fits_length(value, datum.text));
    return is_misshapen || holds(value->excluded, datum) ? orderings & ~(unsigned)ORDER_EQUAL
                                                         : orderings;
}

unsigned ordering_mirrored(unsigned orderings) {
    return (orderings & ORDER_EQUAL) | (orderings & ORDER_LESS ? ORDER_GREATER : 0) |
           (orderings & ORDER_GREATER ? ORDER_LESS : 0);
}

unsigned value_orderings(const Value *a, const Value *b) {
    if (!a || !b || !(a->options.count || b->options.count))
        return ORDER_ANY;
    const Value *listed = b->options.count ? b : a;
    unsigned orderings = 0;
    for (size_t i = 0; i < listed->options.count; i++)
        orderings |= orderings_with(listed == b ? a : b, listed->options.items[i]);
    return listed == b ? orderings : ordering_mirrored(orderings);
}

bool value_constant(const Value *value, Datum *datum) {
    if (value_nulls(value) == NULLS_ALWAYS) {
        *datum = (Datum){DATUM_NULL};
        return true;
    }
    if (value_nulls(value) != NULLS_NEVER || value->options.count != 1)
        return false;
    *datum = value->options.items[0];
    return true;
}

bool value_admits(const Value *value, Datum datum) {
    if (datum.kind == DATUM_NULL)
        return value_nulls(value) != NULLS_NEVER;
    return !value || (value->nulls != NULLS_ALWAYS && orderings_with(value, datum) & ORDER_EQUAL);
}

Value *value_of_datum(Arena *arena, Datum datum) {
    if (datum.kind == DATUM_NULL)
        return copy_of(arena, &(Value){NULLS_ALWAYS});
    Datum *only = arena_alloc(arena, sizeof *only);
    *only = datum;
    return copy_of(arena, &(Value){NULLS_NEVER, {only, 1}});
}

// Of both lists, each once; and false when that is more than a Value keeps.
static bool unite(Arena *arena, Data a, Data b, Data *united) {
    Datum *items = arena_alloc(arena, (a.count + b.count) * sizeof *items);
    *united = (Data){items, 0};
    for (size_t i = 0; i < a.count + b.count; i++) {
        Datum datum = i < a.count ? a.items[i] : b.items[i - a.count];
        if (i >= a.count && holds(a, datum))
            continue;
        if (united->count == MAX_VALUE_OPTIONS)
            return false;
        items[united->count++] = datum;
    }
    return true;
}

// Those of `data` that `value` admits, or those that it does not.
static Data sifted(Arena *arena, Data data, const Value *value, bool admitted) {
    Datum *items = arena_alloc(arena, data.count * sizeof *items);
    Data kept = {items, 0};
    for (size_t i = 0; i < data.count; i++)
        if (((orderings_with(value, data.items[i]) & ORDER_EQUAL) != 0) == admitted)
            items[kept.count++] = data.items[i];
    return kept;
}

// The one of two bounds that lies further `toward`.
static Bound further(Bound a, Bound b, Ordering toward, bool strict_wins) {
    unsigned order = datum_ordering(a.at, b.at);
    if (order == ORDER_EQUAL)
        return a.is_strict == strict_wins ? a : b;
    return order == toward ? a : b;
}

static Bound outer_bound(const Value *value, Ordering outward) {
    Bound bound = outward == ORDER_LESS ? value->low : value->high;
    for (size_t i = 0; i < value->options.count; i++) {
        Bound option = {value->options.items[i]};
        bound = i ? further(bound, option, outward, false) : option;
    }
    return bound;
}

static Bound looser(const Value *a, const Value *b, Ordering outward) {
    Bound first = outer_bound(a, outward);
    Bound second = outer_bound(b, outward);
    bool is_ranged = first.at.kind != DATUM_TEXT && first.at.kind != DATUM_BOOLEAN;
    return is_ranged && datum_ordering(first.at, second.at) != ORDER_ANY
               ? further(first, second, outward, false)
               : (Bound){0};
}

static Bound tighter(Bound a, Bound b, Ordering inward) {
    return !b.at.kind ? a : further(a, b, inward, true);
}

static bool keeps_letters(const Value *value, Letters letters) {
    for (size_t i = 0; i < value->options.count; i++)
        if (value->options.items[i].kind != DATUM_TEXT ||
            !has_letters(value->options.items[i].text, letters))
            return false;
    return value->options.count || value->letters == letters;
}

static Value claims_of_either(Arena *arena, const Value *a, const Value *b) {
    Value either = {0};
    bool are_alike = a->options.count && b->options.count &&
                     a->options.items[0].kind == b->options.items[0].kind;
    if (are_alike && unite(arena, a->options, b->options, &either.options))
        return either;
    either = (Value){.excluded = sifted(arena, a->excluded, b, false),
                     .low = looser(a, b, ORDER_LESS),
                     .high = looser(a, b, ORDER_GREATER)};
    Letters letters = a->letters ? a->letters : b->letters;
    if (keeps_letters(a, letters) && keeps_letters(b, letters))
        either.letters = letters;
    if (a->most_length && b->most_length)
        either.most_length = a->most_length > b->most_length ? a->most_length : b->most_length;
    if (str_equal(a->date_format, b->date_format))
        either.date_format = a->date_format;
    return either;
}

const Value *value_either(Arena *arena, const Value *a, const Value *b) {
    if (a == b)
        return a;
    a = a ? a : &unknown;
    b = b ? b : &unknown;
    Value either = a->nulls == NULLS_ALWAYS   ? *b
                   : b->nulls == NULLS_ALWAYS ? *a
                                              : claims_of_either(arena, a, b);
    either.nulls = a->nulls == b->nulls ? a->nulls : NULLS_MAYBE;
    either.settled_by = a->settled_by ? a->settled_by : b->settled_by;
    either.nulled_by = a->nulled_by ? a->nulled_by : b->nulled_by;
    either.repeated_by = a->repeated_by == b->repeated_by ? a->repeated_by : NULL;
    return copy_of(arena, &either);
}

static bool has_room(const Value *value) {
    unsigned order = datum_ordering(value->low.at, value->high.at);
    return order == ORDER_EQUAL ? value_admits(value, value->low.at) : order != ORDER_GREATER;
}

bool value_both(Arena *arena, const Value *a, const Value *b, const Value **both) {
    if (!a || !b) {
        *both = b ? copy_of(arena, b) : a;
        return true;
    }
    if (a->nulls && b->nulls && a->nulls != b->nulls)
        return false;
    Value value = *a;
    value.nulls = a->nulls ? a->nulls : b->nulls;
    value.low = tighter(a->low, b->low, ORDER_GREATER);
    value.high = tighter(a->high, b->high, ORDER_LESS);
    unite(arena, a->excluded, b->excluded, &value.excluded);
    value.options =
        a->options.count ? sifted(arena, a->options, b, true) : sifted(arena, b->options, a, true);
    if (a->options.count || b->options.count ? !value.options.count : !has_room(&value)) {
        if (value.nulls == NULLS_NEVER)
            return false;
        value = (Value){NULLS_ALWAYS};
    }
    value.settled_by = b->settled_by ? b->settled_by : a->settled_by;
    value.nulled_by = value.nulls == NULLS_NEVER ? NULL : a->nulled_by;
    *both = copy_of(arena, &value);
    return true;
}

static const char *listed(Arena *arena, Data options) {
    Buffer text = {0};
    buffer_print(&text, options.count == 1 ? "is always " : "is ");
    for (size_t i = 0; i < options.count; i++) {
        buffer_print(&text, !i ? "" : i + 1 < options.count ? ", " : " or ");
        buffer_print(&text, datum_spelling(arena, options.items[i]));
    }
    return buffer_finish(&text, arena).bytes;
}

const char *value_against(Arena *arena, const Value *value, Datum datum) {
    if (!value || value->nulls == NULLS_ALWAYS)
        return value ? "is always null" : NULL;
    if (value->options.count)
        return listed(arena, value->options);
    if (datum.kind == DATUM_TEXT && !has_letters(datum.text, value->letters))
        return value->letters == LETTERS_UPPER ? "is in upper case" : "is in lower case";
    if (datum.kind == DATUM_TEXT && !fits_length(value, datum.text))
        return arena_format(arena, "has at most %u character%s", value->most_length,
                            plural(value->most_length));
    if (within(value->low, ORDER_GREATER, datum) != ORDER_ANY)
        return arena_format(arena, value->low.is_strict ? "is above %s" : "is at least %s",
                            datum_spelling(arena, value->low.at));
    if (within(value->high, ORDER_LESS, datum) != ORDER_ANY)
        return arena_format(arena, value->high.is_strict ? "is below %s" : "is at most %s",
                            datum_spelling(arena, value->high.at));
    return holds(value->excluded, datum)
               ? arena_format(arena, "is never %s", datum_spelling(arena, datum))
               : NULL;
}
