#include "base/str.h"

#include "base/bytes.h"

#define FNV_PRIME 0x100000001b3U

// The last eight bytes, or as many as there are, in one or two overlapping loads.
static inline uint64_t last_bytes(const char *bytes, size_t length) {
    uint64_t word = 0;
    uint32_t halves[2];
    if (length >= 8) {
        memcpy(&word, bytes + length - 8, 8);
    } else if (length >= 4) {
        memcpy(&halves[0], bytes, 4);
        memcpy(&halves[1], bytes + length - 4, 4);
        word = (uint64_t)halves[0] << 32 | halves[1];
    } else {
        for (size_t at = 0; at < length; at++)
            word = word << 8 | (unsigned char)bytes[at];
    }
    return word;
}

// Names that match mostly do so in case too, which shows eight bytes at a time.
bool name_bytes_equal(const char *a, const char *b, size_t length) {
    size_t i = 0;
    while (i + 8 < length && memcmp(a + i, b + i, 8) == 0)
        i += 8;
    if (i + 8 >= length && last_bytes(a, length) == last_bytes(b, length))
        return true;
    for (; i < length; i++)
        if (a[i] != b[i] && ascii_lower(a[i]) != ascii_lower(b[i]))
            return false;
    return true;
}

static inline bool ends_word(char c) {
    return c == ' ' || c == '\0';
}

// The words are so short that calls of strlen and memchr would cost more than they save, above all
// in musl.
bool name_in(Str name, const char *words) {
    if (!name.length)
        return false;
    int first = name.bytes[0] | ' ';
    for (const char *word = words;;) {
        const char *end = word;
        while (!ends_word(*end))
            end++;
        if ((*word | ' ') == first && name_equal(name, (Str){word, (size_t)(end - word)}))
            return true;
        if (!*end)
            return false;
        word = end + 1;
    }
}

// Which of the sixteen places from `at` have the two ends of `part`. Setting bit 5 folds letter
// case, and merges a few other bytes.
static inline ByteTests possible_starts(const char *at, size_t length, unsigned char first,
                                        unsigned char last) {
    return ((bytes_at(at) | ' ') == first) & ((bytes_at(at + length - 1) | ' ') == last);
}

static inline size_t find(Str text, Str part, bool (*is_equal)(Str, Str)) {
    enum { BLOCK = 2 * sizeof(Bytes) };
    if (part.length == 0 || part.length > text.length)
        return part.length ? STR_NOT_FOUND : 0;
    size_t places = text.length - part.length + 1;
    unsigned char first = (unsigned char)(part.bytes[0] | ' ');
    unsigned char last = (unsigned char)(part.bytes[part.length - 1] | ' ');
    for (size_t at = 0; at < places;) {
        for (; at + BLOCK <= places; at += BLOCK) {
            ByteTests hits =
                possible_starts(text.bytes + at, part.length, first, last) |
                possible_starts(text.bytes + at + sizeof hits, part.length, first, last);
            if (bytes_first(hits) < sizeof hits)
                break;
        }
        for (size_t end = at + BLOCK; at < end && at < places; at++)
            if ((unsigned char)(text.bytes[at] | ' ') == first &&
                is_equal(str_slice(text, at, at + part.length), part))
                return at;
    }
    return STR_NOT_FOUND;
}

size_t name_find(Str text, Str part) {
    return find(text, part, name_equal);
}

int name_compare(Str a, Str b) {
    size_t shared = a.length < b.length ? a.length : b.length;
    size_t i = 0;
    // Paths start alike.
    while (i + 8 <= shared && memcmp(a.bytes + i, b.bytes + i, 8) == 0)
        i += 8;
    for (; i < shared; i++) {
        if (a.bytes[i] == b.bytes[i])
            continue;
        int difference =
            (unsigned char)ascii_lower(a.bytes[i]) - (unsigned char)ascii_lower(b.bytes[i]);
        if (difference)
            return difference;
    }
    return (a.length > b.length) - (a.length < b.length);
}

static inline uint64_t hash_with(Str name, uint64_t fold) {
    const uint64_t mix = 0x9e3779b97f4a7c15U;
    uint64_t hash = name.length;
    for (size_t at = 0; at + 8 < name.length; at += 8) {
        uint64_t word = 0;
        memcpy(&word, name.bytes + at, 8);
        hash = (hash ^ (word | fold)) * mix;
        hash ^= hash >> 32;
    }
    hash = (hash ^ (last_bytes(name.bytes, name.length) | fold)) * mix;
    hash = (hash ^ (hash >> 32)) * mix;
    return hash ^ (hash >> 32);
}

// Setting bit 5 folds letter case; the few other bytes it merges only collide.
uint64_t name_hash(Str name) {
    return hash_with(name, 0x2020202020202020U);
}

uint64_t str_hash(Str text) {
    return hash_with(text, 0);
}

int str_compare(Str a, Str b) {
    size_t shared = a.length < b.length ? a.length : b.length;
    int order = shared ? memcmp(a.bytes, b.bytes, shared) : 0;
    return order ? order : (a.length > b.length) - (a.length < b.length);
}

size_t str_find(Str text, Str part) {
    if (part.length != 1 || !text.length)
        return find(text, part, str_equal);
    const char *hit = memchr(text.bytes, part.bytes[0], text.length);
    return hit ? (size_t)(hit - text.bytes) : STR_NOT_FOUND;
}

Str str_trim(Str text) {
    size_t start = 0;
    size_t end = text.length;
    while (start < end && is_space(text.bytes[start]))
        start++;
    while (end > start && is_space(text.bytes[end - 1]))
        end--;
    return str_slice(text, start, end);
}

Str str_next_field(Str *rest, char separator) {
    const char *hit = rest->length ? memchr(rest->bytes, separator, rest->length) : NULL;
    Str field = hit ? str_slice(*rest, 0, (size_t)(hit - rest->bytes)) : *rest;
    *rest = str_from(*rest, field.length + (hit != NULL));
    return field;
}

bool str_to_integer(Str text, int64_t *value) {
    bool negative = str_starts_with(text, "-");
    Str digits = str_from(text, negative);
    int64_t sum = 0;
    for (size_t i = 0; i < digits.length; i++) {
        if (!is_digit(digits.bytes[i]) || sum > (INT64_MAX - 9) / 10)
            return false;
        sum = sum * 10 + (digits.bytes[i] - '0');
    }
    if (digits.length > 0)
        *value = negative ? -sum : sum;
    return digits.length > 0;
}

uint64_t hash_add(uint64_t hash, Str text) {
    for (size_t i = 0; i < text.length; i++)
        hash = (hash ^ (unsigned char)text.bytes[i]) * FNV_PRIME;
    // No UTF-8 text holds this byte, so "ab" then "c" differs from "a" then "bc".
    return (hash ^ 0xffU) * FNV_PRIME;
}

// In blocks of a fixed size, which compilers turn into vector code.
size_t str_count(Str text, char byte) {
    enum { BLOCK_BYTES = 32 };
    size_t count = 0;
    size_t at = 0;
    for (; at + BLOCK_BYTES <= text.length; at += BLOCK_BYTES) {
        uint8_t in_block = 0;
        for (size_t i = 0; i < BLOCK_BYTES; i++)
            in_block = (uint8_t)(in_block + (text.bytes[at + i] == byte));
        count += in_block;
    }
    for (; at < text.length; at++)
        count += text.bytes[at] == byte;
    return count;
}
