#include "pipeline/value.h"

#include "base/buffer.h"
#include "base/limits.h"
#include "base/utf8.h"

const Json unknown_value = {VALUE_STRING, .text_length = 1, .as.text = UNKNOWN_TEXT};

// The text, known by its address, of a range that is too long to hold. Its span ends at its length.
static const char long_range[] = UNKNOWN_TEXT;

typedef struct {
    Arena *arena;
    Str name;
    const Json *const *arguments;
    size_t count;
} Application;

size_t value_length(const Json *value) {
    size_t count = json_text(value).bytes == long_range ? value->span.end : 0;
    JSON_EACH (item, json_is(value, VALUE_ARRAY) ? value : NULL)
        count++;
    return count;
}

Str value_text(const Json *value) {
    if (json_is(value, VALUE_BOOLEAN))
        return str(name_is(json_text(value), "true") ? "True" : "False");
    return json_text(value && value->kind >= VALUE_ARRAY ? &unknown_value : value);
}

const Json *value_scalar(Arena *arena, JsonKind kind, Str text) {
    if (text.length > MAX_VALUE_BYTES)
        return &unknown_value;
    Json *value = ARENA_NEW(arena, Json);
    value->kind = kind;
    json_set_text(value, text);
    return value;
}

static const Json *boolean(Arena *arena, bool value) {
    return value_scalar(arena, VALUE_BOOLEAN, str(value ? "true" : "false"));
}

static const Json *integer(Arena *arena, int64_t value) {
    return value_scalar(arena, VALUE_NUMBER, str(arena_format(arena, "%lld", (long long)value)));
}

static void add_text(Buffer *out, Str text) {
    bool repeats_unknown = out->length && out->bytes[out->length - 1] == UNKNOWN_PART &&
                           str_starts_with(text, UNKNOWN_TEXT);
    if (out->length <= MAX_VALUE_BYTES)
        buffer_add(out, str_from(text, repeats_unknown));
}

static const Json *finish_text(Arena *arena, Buffer *out) {
    return value_scalar(arena, VALUE_STRING, buffer_finish(out, arena));
}

const Json *value_concat(Arena *arena, const Json *const *values, size_t count) {
    Buffer out = {0};
    for (size_t i = 0; i < count; i++)
        add_text(&out, value_text(values[i]));
    return finish_text(arena, &out);
}

const Json *value_collection(Arena *arena, const Json *const *values, const Str *keys,
                             size_t count) {
    Json *copies = ARENA_ARRAY(arena, Json, count + 1);
    copies[count] = (Json){keys ? VALUE_OBJECT : VALUE_ARRAY, .as.first = count ? copies : NULL};
    for (size_t i = 0; i < count; i++) {
        copies[i] = *values[i];
        json_set_key(&copies[i], keys ? keys[i] : (Str){0});
        copies[i].next = i + 1 < count ? &copies[i + 1] : NULL;
    }
    return &copies[count];
}

const Json *value_at(const Json *owner, const Json *key) {
    const Json *found = json_member(owner, json_text(key));
    int64_t index = 0;
    if (json_is(owner, VALUE_ARRAY) && str_to_integer(json_text(key), &index) && index >= 0)
        for (found = json_first(owner); found && index; index--)
            found = found->next;
    return found ? found : &unknown_value;
}

// Positions count UTF-16 units and letter case follows Unicode, so only ASCII is worked out.
static bool is_plain(const Json *value) {
    Str text = json_text(value);
    for (size_t i = 0; i < text.length; i++)
        if (text.bytes[i] == UNKNOWN_PART || (unsigned char)text.bytes[i] >= 0x80)
            return false;
    return value->kind == VALUE_STRING;
}

static const Json *change_case(Application call) {
    Str text = value_text(call.arguments[0]);
    Buffer out = {0};
    for (size_t i = 0; i < text.length; i++) {
        char byte = (char)((unsigned char)text.bytes[i] >= 0x80 ? UNKNOWN_PART : text.bytes[i]);
        byte = (char)(name_is(call.name, "toLower") ? ascii_lower(byte) : ascii_upper(byte));
        add_text(&out, (Str){&byte, 1});
    }
    return finish_text(call.arena, &out);
}

static const Json *trim(Application call) {
    return value_scalar(call.arena, VALUE_STRING, str_trim(value_text(call.arguments[0])));
}

static const Json *concat(Application call) {
    return value_concat(call.arena, call.arguments, call.count);
}

static const Json *create_array(Application call) {
    return value_collection(call.arena, call.arguments, NULL, call.count);
}

static const Json *split(Application call) {
    Str rest = json_text(call.arguments[0]);
    Str separator = json_text(call.arguments[1]);
    if (!text_is_known(rest) || !text_is_known(separator) || !separator.length)
        return &unknown_value;
    VEC(const Json *) parts = {0};
    for (size_t at = 0; at != STR_NOT_FOUND;) {
        at = str_find(rest, separator);
        VEC_PUSH(call.arena, parts,
                 value_scalar(call.arena, VALUE_STRING,
                              at == STR_NOT_FOUND ? rest : str_slice(rest, 0, at)));
        rest = at == STR_NOT_FOUND ? rest : str_from(rest, at + separator.length);
    }
    return value_collection(call.arena, parts.items, NULL, parts.count);
}

static const Json *join_with(Arena *arena, const Json *array, const Json *separator) {
    Buffer out = {0};
    JSON_EACH (part, array) {
        add_text(&out, value_text(part));
        add_text(&out, value_text(part->next ? separator : NULL));
    }
    const Json *joined = finish_text(arena, &out);
    return json_is(array, VALUE_ARRAY) ? joined : &unknown_value;
}

static const Json *join(Application call) {
    return join_with(call.arena, call.arguments[0], call.arguments[1]);
}

static const Json *replace(Application call) {
    return join_with(call.arena, split(call), call.arguments[2]);
}

static const Json *substring(Application call) {
    Str text = json_text(call.arguments[0]);
    int64_t start = 0;
    int64_t length = 0;
    if (!is_plain(call.arguments[0]) || !str_to_integer(json_text(call.arguments[1]), &start) ||
        !str_to_integer(json_text(call.arguments[2]), &length) || start < 0 || length < 0 ||
        (uint64_t)start + (uint64_t)length > text.length)
        return &unknown_value;
    return value_scalar(call.arena, VALUE_STRING,
                        str_slice(text, (size_t)start, (size_t)(start + length)));
}

static const Json *end_of_array(Application call) {
    const Json *item =
        json_is(call.arguments[0], VALUE_ARRAY) ? json_first(call.arguments[0]) : NULL;
    while (item && item->next && name_is(call.name, "last"))
        item = item->next;
    return item ? item : &unknown_value;
}

static const Json *length(Application call) {
    const Json *value = call.arguments[0];
    size_t count = is_plain(value) ? json_text(value).length : value_length(value);
    return count || is_plain(value) || json_is(value, VALUE_ARRAY)
               ? integer(call.arena, (int64_t)count)
               : &unknown_value;
}

static const Json *empty(Application call) {
    const Json *value = call.arguments[0];
    return value_is_unknown(value)
               ? value
               : boolean(call.arena, !json_text(value).length && !json_first(value));
}

static const Json *equals(Application call) {
    const Json *a = call.arguments[0];
    const Json *b = call.arguments[1];
    int64_t number = 0;
    bool is_comparable =
        a->kind == VALUE_NUMBER
            ? str_to_integer(json_text(a), &number) && str_to_integer(json_text(b), &number)
            : a->kind < VALUE_ARRAY && text_is_known(json_text(a)) && text_is_known(json_text(b));
    return a->kind == b->kind && is_comparable
               ? boolean(call.arena, str_equal(json_text(a), json_text(b)))
               : &unknown_value;
}

static bool is_boolean(const Json *value, bool wanted) {
    return value->kind == VALUE_BOOLEAN && name_is(json_text(value), "true") == wanted;
}

static const Json *negate(Application call) {
    return call.arguments[0]->kind == VALUE_BOOLEAN
               ? boolean(call.arena, is_boolean(call.arguments[0], false))
               : &unknown_value;
}

static const Json *connect(Application call) {
    bool decisive = name_is(call.name, "or");
    if (is_boolean(call.arguments[0], decisive) || is_boolean(call.arguments[1], decisive))
        return boolean(call.arena, decisive);
    return call.arguments[0]->kind == VALUE_BOOLEAN && call.arguments[1]->kind == VALUE_BOOLEAN
               ? call.arguments[0]
               : &unknown_value;
}

static const Json *choose(Application call) {
    if (call.arguments[0]->kind != VALUE_BOOLEAN)
        return &unknown_value;
    return call.arguments[is_boolean(call.arguments[0], true) ? 1 : 2];
}

static const Json *coalesce(Application call) {
    size_t i = 0;
    while (i + 1 < call.count && call.arguments[i]->kind == VALUE_NULL)
        i++;
    return call.arguments[i];
}

static const Json *calculate(Application call) {
    int64_t a = 0;
    int64_t b = 0;
    if (!str_to_integer(json_text(call.arguments[0]), &a) ||
        !str_to_integer(json_text(call.arguments[1]), &b))
        return &unknown_value;
    bool overflows = name_is(call.name, "add")   ? __builtin_add_overflow(a, b, &a)
                     : name_is(call.name, "sub") ? __builtin_sub_overflow(a, b, &a)
                                                 : __builtin_mul_overflow(a, b, &a);
    return overflows ? &unknown_value : integer(call.arena, a);
}

static const Json *to_integer(Application call) {
    int64_t number = 0;
    return str_to_integer(json_text(call.arguments[0]), &number) ? integer(call.arena, number)
                                                                 : &unknown_value;
}

static const Json *range(Application call) {
    int64_t first = 0;
    int64_t count = 0;
    if (!str_to_integer(json_text(call.arguments[0]), &first) ||
        !str_to_integer(json_text(call.arguments[1]), &count) || count > INT32_MAX ||
        first > INT32_MAX)
        return &unknown_value;
    if (count > MAX_KNOWN_ROUNDS) {
        Json *value = ARENA_NEW(call.arena, Json);
        *value = (Json){VALUE_STRING, .text_length = 1, .span.end = (uint32_t)count,
                        .as.text = long_range};
        return value;
    }
    VEC(const Json *) items = {0};
    for (int64_t i = 0; i < count; i++)
        VEC_PUSH(call.arena, items, integer(call.arena, first + i));
    return value_collection(call.arena, items.items, NULL, items.count);
}

static const Json *parse_json(Application call) {
    if (call.arguments[0]->kind != VALUE_STRING)
        return call.arguments[0];
    Str text = json_text(call.arguments[0]);
    const Json *root = text_is_known(text)
                           ? json_parse(call.arena, arena_copy_padded(call.arena, text)).root
                           : NULL;
    return root ? root : &unknown_value;
}

const Json *value_of_function(Arena *arena, Str name, const Json *const *arguments, size_t count) {
    static const struct {
        const char *names;
        size_t count; // 0 for any
        const Json *(*apply)(Application call);
    } functions[] = {
        {"concat", 0, concat},
        {"string", 1, concat},
        {"toLower toUpper", 1, change_case},
        {"trim", 1, trim},
        {"createArray", 0, create_array},
        {"split", 2, split},
        {"join", 2, join},
        {"replace", 3, replace},
        {"substring", 3, substring},
        {"first last", 1, end_of_array},
        {"length", 1, length},
        {"empty", 1, empty},
        {"equals", 2, equals},
        {"not", 1, negate},
        {"and or", 2, connect},
        {"if", 3, choose},
        {"coalesce", 0, coalesce},
        {"add sub mul", 2, calculate},
        {"int", 1, to_integer},
        {"range", 2, range},
        {"json", 1, parse_json},
    };
    for (size_t i = 0; i < COUNT_OF(functions) && count; i++)
        if ((!functions[i].count || functions[i].count == count) &&
            name_in(name, functions[i].names))
            return functions[i].apply((Application){arena, name, arguments, count});
    return &unknown_value;
}
