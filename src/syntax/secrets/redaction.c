// Secrets and output are both reduced to units, without escapes, blanks, braces, single quotes and
// what joins two literals. Output in which every six units in a row, a gram, also occur in a secret
// is a run, and a run is masked when it cannot be an ordinary name that resembles a password.
#include "syntax/secrets/redaction.h"

#include "base/utf8.h"
#include "syntax/secrets/literal.h"
#include "syntax/secrets/value.h"

#include <ctype.h>
#include <stdatomic.h>

enum { GRAM = 6, GRAM_BITS = 8 * GRAM, SHORTEST_PIECE = 8 };

// What is known of a gram. The lowest six bits say which of its units are hidden.
enum {
    STARTS_LEAD = 1 << GRAM,
    STARTS_VALUE = 1 << (GRAM + 1),
    ENDS_VALUE = 1 << (GRAM + 2),
    IN_VALUE = 1 << (GRAM + 3),
    ENDS_LEAD = 1 << (GRAM + 4), // and reaches into the value
    IS_KNOWN = 1 << (GRAM + 5),
    IS_BEGINNING = 1 << (GRAM + 6), // of a value; it has fewer units than a gram
    IS_WHOLE = 1 << (GRAM + 7),     // no gram, but the digest of all the units of a value
    IS_ENDING = 1 << (GRAM + 8),    // as IS_BEGINNING
};

#define GRAM_MASK (((uint64_t)1 << GRAM_BITS) - 1)

static uint64_t *entry_of(const Redactor *redactor, uint64_t gram) {
    for (size_t at = (size_t)((gram * 0x9e3779b97f4a7c15U) >> 32);; at++) {
        uint64_t *entry = &redactor->entries[at & (redactor->capacity - 1)];
        if (!*entry || (*entry & GRAM_MASK) == gram)
            return entry;
    }
}

static unsigned facts_of(const Redactor *redactor, uint64_t gram) {
    return (unsigned)(*entry_of(redactor, gram) >> GRAM_BITS);
}

static void add_facts(Redactor *redactor, uint64_t gram, unsigned facts) {
    if (redactor->count * 2 >= redactor->capacity) {
        Redactor old = *redactor;
        redactor->capacity = old.capacity ? old.capacity * 2 : 4096;
        size_t size = redactor->capacity * sizeof *old.entries;
        redactor->entries = memset(checked_realloc(NULL, size), 0, size);
        for (size_t i = 0; i < old.capacity; i++)
            if (old.entries[i])
                *entry_of(redactor, old.entries[i] & GRAM_MASK) = old.entries[i];
        free(old.entries);
    }
    uint64_t *entry = entry_of(redactor, gram);
    redactor->count += !*entry;
    *entry |= gram | (uint64_t)facts << GRAM_BITS;
}

// &amp; and &#38; of XML and Markdown, or Mermaid's #38;
static uint32_t next_entity(Str text, size_t *at) {
    static const char *const names[] = {"&&amp;", "<&lt;", ">&gt;", "\"&quot;"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (str_starts_with(str_from(text, *at), names[i] + 1)) {
            *at += strlen(names[i] + 1);
            return (uint32_t)names[i][0];
        }
    }
    size_t start = *at + (text.bytes[*at] == '&') + 1;
    size_t end = skip_any(text, start, "0123456789");
    int64_t code = 0;
    if (byte_at(text, start - 1) != '#' || byte_at(text, end) != ';' ||
        !str_to_integer(str_slice(text, start, end), &code) || !code)
        return 0;
    *at = end + 1;
    return (uint32_t)code;
}

// Two hexadecimal digits, `skipped` bytes after `*at`.
static uint32_t next_hex_escape(Str text, size_t *at, size_t skipped) {
    char digits[] = {byte_at(text, *at + skipped), byte_at(text, *at + skipped + 1), 0};
    if (!isxdigit((unsigned char)digits[0]) || !isxdigit((unsigned char)digits[1]))
        return 0;
    *at += skipped + 2;
    uint32_t code = (uint32_t)strtoul(digits, NULL, 16);
    return code ? code : ' ';
}

// Where a graph breaks a long name into lines: in SVG, in the HTML page's SVG, and in DOT.
static size_t line_break_end(Str text, size_t at) {
    Str rest = str_from(text, at);
    if (str_starts_with(rest, "</text><text ") ||
        str_starts_with(rest, "\\u003c/text>\\u003ctext ")) {
        enum { LONGEST_BREAK = 100 };
        rest.length = rest.length < LONGEST_BREAK ? rest.length : LONGEST_BREAK;
        size_t end = skip_until(rest, skip_until(rest, 0, " "), ">");
        return end < rest.length ? at + end + 1 : at;
    }
    return str_starts_with(rest, "\\n\" + \"") ? at + strlen("\\n\" + \"") : at;
}

static uint32_t next_escape(Str text, size_t *at) {
    Str rest = str_from(text, *at);
    if (line_break_end(text, *at) > *at) {
        *at = line_break_end(text, *at);
        return ' ';
    }
    switch (rest.bytes[0]) {
    case '\\':
        return byte_at(rest, 1) == 'x' ? next_hex_escape(text, at, 2)
                                       : literal_next_escape(text, at);
    case '&':
    case '#':
        return next_entity(text, at);
    case '%': {
        // The commands of build agents escape a percent sign, also that of a URL's own escape.
        size_t sign = str_starts_with(rest, "%AZP25") ? 6 : str_starts_with(rest, "%25") ? 3 : 1;
        uint32_t character = next_hex_escape(text, at, sign);
        *at += character ? 0 : sign;
        return character ? character : '%';
    }
    case '\x1b':
        // One of our colours.
        *at = skip_any(text, *at + 1, "[0123456789;");
        *at += byte_at(text, *at) == 'm';
        return ' ';
    default:
        return 0;
    }
}

// What quoting and laying out add or change. SARIF doubles braces.
static inline bool is_no_unit(uint32_t character) {
    enum { WORD_JOINER = 0x2060 };
    return character <= ' ' || character == '\'' || character == '\\' || character == '{' ||
           character == '}' || character == WORD_JOINER;
}

static uint32_t next_character(Str text, size_t *at) {
    uint32_t character = next_escape(text, at);
    return character ? character : utf8_next(text, at);
}

// Past the + of 'a' + 'b', which output may write with || or a comma, or as 'ab'; otherwise `at`.
static size_t joint_end(Str text, size_t at) {
    size_t joint = skip_blanks(text, at);
    size_t end = starts_at(text, joint, "||") ? joint + 2 : joint + byte_is_in(text, joint, "+,");
    size_t quote = skip_blanks(text, end);
    return end > joint && quote < text.length && next_character(text, &quote) == '\'' ? end : at;
}

static unsigned char next_unusual_unit(Str text, size_t *at) {
    uint32_t character = next_character(text, at);
    if (character == '\'')
        *at = joint_end(text, *at);
    // An escape that was escaped again.
    if (character == '\\' && byte_is_in(text, *at, "nrtbf"))
        ++*at;
    else if (character == '\\' && byte_at(text, *at) == 'x')
        next_hex_escape(text, at, 1);
    if (is_no_unit(character))
        return 0;
    return (unsigned char)(character < 0x80 ? character : 0x80 | character);
}

// Reads one character. Returns its unit, or 0 when it is none.
static inline unsigned char next_unit(Str text, size_t *at) {
    unsigned char byte = (unsigned char)text.bytes[*at];
    if (byte != ' ' && (byte <= '\'' || byte == '\\' || byte == '<' || byte >= 0x80))
        return next_unusual_unit(text, at);
    ++*at;
    return is_no_unit(byte) ? 0 : byte;
}

static void add_units(Buffer *units, Str text) {
    for (size_t at = 0; at < text.length;) {
        unsigned char unit = next_unit(text, &at);
        if (unit)
            buffer_add_byte(units, (char)unit);
    }
}

static bool is_one_word_or_number(Str value) {
    size_t digits = skip_any(value, 0, "0123456789");
    size_t letters = 0;
    while (is_letter(byte_at(value, letters)))
        letters++;
    return digits == value.length || (letters == value.length && reads_as_words(value));
}

static uint64_t digest_with(uint64_t digest, unsigned char unit) {
    return (digest * 0x100000001b3U + unit) & GRAM_MASK;
}

static uint64_t last_units(uint64_t gram, size_t count) {
    return gram & (((uint64_t)1 << 8 * count) - 1);
}

static void learn_secret(Redactor *redactor, Secret secret) {
    Buffer units = {0};
    add_units(&units, secret.lead);
    size_t value_start = units.length;
    add_units(&units, secret.value);
    size_t value_end = units.length;
    // The host and the settings that follow a password are hidden beside it, but are no secrets.
    size_t setting = next_setting(secret.tail);
    add_units(&units, str_slice(secret.tail, 0, setting));
    size_t doubt_end = units.length;
    add_units(&units, str_from(secret.tail, setting));
    bool stands_alone = secret.looks_real && !is_one_word_or_number(secret.value);
    uint64_t digest = 0;
    for (size_t i = value_start; i < value_end; i++)
        digest = digest_with(digest, (unsigned char)units.bytes[i]);
    if (secret.looks_real && value_end - value_start >= SHORTEST_PASSWORD)
        add_facts(redactor, digest, IS_WHOLE);
    uint64_t gram = 0;
    for (size_t end = 1; end <= units.length; end++) {
        gram = (gram << 8 | (unsigned char)units.bytes[end - 1]) & GRAM_MASK;
        if (end > value_start && end - value_start < GRAM && end <= value_end && stands_alone)
            add_facts(redactor, last_units(gram, end - value_start), IS_BEGINNING);
        for (size_t length = 1;
             end == value_end && stands_alone && length < GRAM && length < end - value_start;
             length++)
            add_facts(redactor, last_units(gram, length), IS_ENDING);
        if (end < GRAM)
            continue;
        size_t start = end - GRAM;
        unsigned facts = IS_KNOWN;
        for (size_t i = 0; i < GRAM; i++)
            facts |= start + i >= value_start ? 1U << i : 0;
        facts |= !start && value_start ? STARTS_LEAD : 0;
        facts |= start < value_start && end > value_start ? ENDS_LEAD : 0;
        facts |= start == value_start && stands_alone ? STARTS_VALUE : 0;
        facts |= start >= value_start && end == value_end ? ENDS_VALUE : 0;
        facts |= start >= value_start && end <= doubt_end ? IN_VALUE : 0;
        add_facts(redactor, gram, facts);
    }
    buffer_release(&units);
}

void redactor_learn(Redactor *redactor, const Secrets *secrets) {
    VEC_EACH (Secret, secret, secrets->list)
        learn_secret(redactor, secret);
}

void redactor_release(Redactor *redactor) {
    free(redactor->entries);
    *redactor = (Redactor){0};
}

typedef struct {
    size_t start;
    size_t end;
    unsigned char unit;
    bool is_hidden;
    bool is_in_value;
} Unit;

typedef struct {
    const Redactor *redactor;
    Arena arena;
    Str text;
    char *bytes;    // the same, to write to
    Unit recent[8]; // a ring
    size_t count;
    size_t count_at_cut; // with the dots of the latest "...", or 0
    uint64_t gram;
    VEC(Unit) run;
    unsigned run_facts;
    Buffer piece;
    Unit quoted;     // from the first to the last unit since a quote
    uint64_t digest; // of those
    bool has_masked;
} Filter;

// Leaves what may be the structure of JSON or XML, our colours and the ends of lines.
static void mask(Filter *filter, size_t start, size_t end) {
    for (size_t at = start; at < end;) {
        size_t next = at;
        next_unit(filter->text, &next);
        if (!byte_is_in(filter->text, at, "\"<>\r\n\x1b") &&
            !memchr(filter->bytes + at, '\n', next - at) && line_break_end(filter->text, at) == at)
            memset(filter->bytes + at, '*', next - at);
        at = next;
    }
    filter->has_masked = true;
}

static bool starts_word(Str text, size_t at) {
    // The letter of an escape such as \n is no part of a word.
    return !at || !is_word_byte(text.bytes[at - 1]) || (at > 1 && text.bytes[at - 2] == '\\');
}

static bool is_recognised(Filter *filter) {
    size_t hidden = 0;
    filter->piece.length = 0;
    VEC_EACH (Unit, unit, filter->run) {
        hidden += unit.is_hidden;
        if (unit.is_in_value)
            buffer_add_byte(&filter->piece, (char)unit.unit);
    }
    Str after = str_from(filter->text, VEC_LAST(filter->run).end);
    bool is_cut = str_starts_with(after, "...");
    bool ends_word = !is_word_byte(byte_at(after, 0));
    unsigned facts = filter->run_facts;
    if (facts & STARTS_LEAD && facts & ENDS_LEAD && (ends_word || hidden >= GRAM))
        return true;
    if (facts & STARTS_VALUE && (is_cut || (facts & ENDS_VALUE && ends_word)) &&
        starts_word(filter->text, filter->run.items[0].start))
        return true;
    bool follows_cut =
        name_ends_with(str_slice(filter->text, 0, filter->run.items[0].start), "...");
    if (follows_cut && facts & ENDS_VALUE && ends_word)
        return true;
    return (filter->piece.length >= SHORTEST_PIECE || (facts & STARTS_VALUE) || is_cut ||
            follows_cut) &&
           !reads_as_words(buffer_text(&filter->piece));
}

static void end_run(Filter *filter) {
    if (filter->run.count && is_recognised(filter)) {
        const Unit *units = filter->run.items;
        for (size_t i = 0; i < filter->run.count; i++)
            if (units[i].is_hidden)
                mask(filter, i && units[i - 1].is_hidden ? units[i - 1].end : units[i].start,
                     units[i].end);
    }
    filter->run.count = 0;
    filter->run_facts = 0;
}

static Unit recent_unit(const Filter *filter, size_t back) {
    return filter->recent[(filter->count - back) % COUNT_OF(filter->recent)];
}

static void extend_run(Filter *filter, unsigned facts) {
    for (size_t back = filter->run.count ? 1 : GRAM; back; back--)
        VEC_PUSH(&filter->arena, filter->run, recent_unit(filter, back));
    Unit *units = filter->run.items + filter->run.count - GRAM;
    for (size_t i = 0; i < GRAM; i++) {
        units[i].is_hidden |= facts >> i & 1;
        units[i].is_in_value |= (facts & IN_VALUE) != 0;
    }
    filter->run_facts |= facts;
}

// Before a "...": what is left of a value that was cut shorter than a gram.
static void mask_beginning(Filter *filter) {
    for (size_t length = GRAM - 1; length; length--) {
        if (length > filter->count)
            continue;
        size_t start = recent_unit(filter, length).start;
        uint64_t units = last_units(filter->gram, length);
        if (facts_of(filter->redactor, units) & IS_BEGINNING && starts_word(filter->text, start))
            mask(filter, start, recent_unit(filter, 1).end);
    }
}

// The same after one, for the end of a value.
static void mask_ending(Filter *filter) {
    size_t length = filter->count - filter->count_at_cut;
    if (filter->count_at_cut && filter->count > filter->count_at_cut && length < GRAM &&
        facts_of(filter->redactor, last_units(filter->gram, length)) & IS_ENDING &&
        !is_word_byte(byte_at(filter->text, recent_unit(filter, 1).end)))
        mask(filter, recent_unit(filter, length).start, recent_unit(filter, 1).end);
}

// A plain word or a short password is too common to mask everywhere, but not as a whole literal.
static void follow_quotes(Filter *filter, Unit unit) {
    size_t at = unit.start;
    bool is_quote = unit.unit == '"' || (!unit.unit && filter->text.bytes[at] != ' ' &&
                                         next_character(filter->text, &at) == '\'');
    if (is_quote) {
        if (filter->digest && facts_of(filter->redactor, filter->digest) & IS_WHOLE)
            mask(filter, filter->quoted.start, filter->quoted.end);
        filter->digest = 0;
    } else if (unit.unit) {
        filter->quoted = (Unit){filter->digest ? filter->quoted.start : unit.start, unit.end};
        filter->digest = digest_with(filter->digest, unit.unit);
    }
}

bool redactor_mask(const Redactor *redactor, char *bytes, size_t length) {
    Filter filter = {redactor, .text = {bytes, length}};
    filter.bytes = bytes;
    // In JSON and XML no run may leave its string, or the structure would be masked.
    bool is_structured = byte_is_in(filter.text, 0, "[{<");
    for (size_t at = 0; at < length && redactor->count;) {
        if (bytes[at] == '"' && is_structured) {
            end_run(&filter);
            filter.gram = filter.digest = filter.count = filter.count_at_cut = 0;
            at++;
            continue;
        }
        if (bytes[at] == '.' && str_starts_with(str_from(filter.text, at), "...")) {
            end_run(&filter);
            mask_beginning(&filter);
            filter.count_at_cut = filter.count + strlen("...");
        }
        Unit unit = {at};
        unit.unit = next_unit(filter.text, &at);
        unit.end = at;
        follow_quotes(&filter, unit);
        if (!unit.unit)
            continue;
        filter.recent[filter.count++ % COUNT_OF(filter.recent)] = unit;
        filter.gram = (filter.gram << 8 | unit.unit) & GRAM_MASK;
        mask_ending(&filter);
        unsigned facts = facts_of(redactor, filter.gram);
        if (facts & IS_KNOWN)
            extend_run(&filter, facts);
        else if (filter.run.count)
            end_run(&filter);
    }
    end_run(&filter);
    arena_release(&filter.arena);
    buffer_release(&filter.piece);
    return filter.has_masked;
}

static Redactor own_redactor;

void redaction_learn(const Secrets *secrets) {
    // Few files have a secret, so a thread hardly ever waits here.
    static atomic_flag is_busy = ATOMIC_FLAG_INIT;
    if (!secrets->list.count)
        return;
    while (atomic_flag_test_and_set(&is_busy)) {
    }
    redactor_learn(&own_redactor, secrets);
    atomic_flag_clear(&is_busy);
}

Secrets secrets_learn(Arena *arena, Str text, bool is_script) {
    Secrets secrets = secrets_find(arena, text, is_script);
    redaction_learn(&secrets);
    return secrets;
}

void redaction_forget(void) {
    redactor_release(&own_redactor);
}

bool redact(Buffer *text) {
    return redactor_mask(&own_redactor, text->bytes, text->length);
}

Str redacted(Arena *arena, Str text) {
    if (!would_be_redacted(text))
        return text;
    Str copy = arena_copy(arena, text);
    redactor_mask(&own_redactor, (char *)copy.bytes, copy.length);
    return copy;
}

bool would_be_redacted(Str text) {
    Buffer copy = {0};
    buffer_add(&copy, own_redactor.count ? text : (Str){0});
    bool is_masked = redact(&copy);
    buffer_release(&copy);
    return is_masked;
}
