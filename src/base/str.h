// Borrowed text and byte ranges. A Str is not NUL-terminated and may hold NULs.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#ifdef __MINGW32__
#define PRINTF_LIKE(format_at) __attribute__((format(gnu_printf, format_at, (format_at) + 1)))
#else
#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#endif

typedef struct {
    const char *bytes;
    size_t length;
} Str;

// The two arguments of a "%.*s".
#define STR_ARG(text) (int)(text).length, ((text).bytes ? (text).bytes : "")

#define STR_NOT_FOUND SIZE_MAX

// Byte offsets; the end is exclusive.
typedef struct {
    uint32_t start;
    uint32_t end;
} Span;

static inline Span span_of(size_t start, size_t end) {
    return (Span){(uint32_t)start, (uint32_t)end};
}

static inline Span span_join(Span first, Span last) {
    return (Span){first.start, last.end};
}

static inline Str str(const char *text) {
    return (Str){text, strlen(text)};
}

static inline Str str_slice(Str text, size_t start, size_t end) {
    return (Str){start ? text.bytes + start : text.bytes, end - start};
}

static inline Str str_from(Str text, size_t start) {
    return str_slice(text, start, text.length);
}

static inline Str str_span(Str text, Span span) {
    return str_slice(text, span.start, span.end);
}

static inline bool is_space(char c) {
    return c == ' ' || c == '\t' || c == '\n' || c == '\r';
}

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline char ascii_lower(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c);
}

static inline char ascii_upper(char c) {
    return (char)(c >= 'a' && c <= 'z' ? c - ('a' - 'A') : c);
}

static inline bool is_letter(char c) {
    return ascii_lower(c) >= 'a' && ascii_lower(c) <= 'z';
}

// Part of a bare word: a letter, a digit, "_" or any byte of a non-ASCII character.
static inline bool is_word_byte(char c) {
    return is_letter(c) || is_digit(c) || c == '_' || (unsigned char)c >= 0x80;
}

// The first place from `at` on that is no part of a word.
static inline size_t skip_word(Str text, size_t at) {
    while (at < text.length && is_word_byte(text.bytes[at]))
        at++;
    return at;
}

static inline bool str_equal(Str a, Str b) {
    return a.length == b.length && (a.length == 0 || memcmp(a.bytes, b.bytes, a.length) == 0);
}

bool name_bytes_equal(const char *a, const char *b, size_t length);

// Azure compares names without case, so "name" functions do too.
static inline bool name_equal(Str a, Str b) {
    return a.length == b.length && (!a.length || ((a.bytes[0] | ' ') == (b.bytes[0] | ' ') &&
                                                  name_bytes_equal(a.bytes, b.bytes, a.length)));
}

static inline bool name_is(Str name, const char *expected) {
    // Most calls fail on the first letter, which spares measuring `expected`.
    if (name.length && (name.bytes[0] | ' ') != (expected[0] | ' '))
        return false;
    return name_equal(name, str(expected));
}

// Whether `name` is one of the space-separated `words`.
bool name_in(Str name, const char *words);

static inline bool name_starts_with(Str name, const char *prefix) {
    size_t length = strlen(prefix);
    return name.length >= length && name_equal(str_slice(name, 0, length), str(prefix));
}

static inline bool name_ends_with(Str name, const char *suffix) {
    size_t length = strlen(suffix);
    return name.length >= length && name_equal(str_from(name, name.length - length), str(suffix));
}

static inline bool str_starts_with(Str text, const char *prefix) {
    size_t length = strlen(prefix);
    return text.length >= length && str_equal(str_slice(text, 0, length), str(prefix));
}

size_t name_find(Str text, Str part);
int name_compare(Str a, Str b);
size_t str_count(Str text, char byte);
uint64_t name_hash(Str name);
uint64_t str_hash(Str text); // for tables in memory only

int str_compare(Str a, Str b);
size_t str_find(Str text, Str part);

// Inline, so that the compiler measures a literal.
static inline bool str_contains(Str text, const char *part) {
    if (strlen(part) == 1)
        return text.length && memchr(text.bytes, part[0], text.length);
    return str_find(text, str(part)) != STR_NOT_FOUND;
}

Str str_trim(Str text);

// The first byte for which the table is true, as a slice. Empty when there is none.
static inline Str str_first_of(Str text, const bool is_wanted[UINT8_MAX + 1]) {
    for (size_t i = 0; i < text.length; i++)
        if (is_wanted[(unsigned char)text.bytes[i]])
            return str_slice(text, i, i + 1);
    return (Str){0};
}

// Cuts `*rest` at the first `separator` and returns what came before it.
Str str_next_field(Str *rest, char separator);

// Reads decimal digits with an optional "-", and nothing else.
bool str_to_integer(Str text, int64_t *value);

#define HASH_START 0xcbf29ce484222325U

// FNV-1a. Fingerprints that users store are made of it, so it must never change.
uint64_t hash_add(uint64_t hash, Str text);
