// String literals in text that need not parse: JSON, script, or whatever a string holds, such as
// SQL, a pipeline expression or more JSON.
#pragma once

#include "base/buffer.h"

typedef enum {
    SYNTAX_JSON,
    SYNTAX_SCRIPT,
    SYNTAX_EXPRESSION, // of a pipeline or a template
    SYNTAX_OTHER,
} Syntax;

typedef enum {
    ESCAPES_NONE,
    ESCAPES_QUOTES, // only a quote is escaped, by doubling it or with a backslash
    ESCAPES_BACKSLASH,
    ESCAPES_LINES, // several JSON strings with their commas, as in scriptLines
    ESCAPES_NULS,  // UTF-16 that is read as bytes
} Escapes;

#define COMMENT_QUOTE '*'

typedef struct {
    Span contents;
    uint32_t end; // after the closing quote; zero when there is no literal
    Escapes escapes;
    char quote;
} Literal;

// Set the first two members, and zero the rest.
typedef struct {
    Str text;
    Syntax syntax;
    size_t looked_to; // no string before this goes on in a later line
    bool unclosed[3]; // for each quote and for comments: no later one closes either
} LiteralReader;

// The literal or comment that opens at `at`. One that is not closed ends with its line.
Literal literal_at(LiteralReader *reader, size_t at);

// The comment that opens at `at`, in SQL too. It takes a copy of the reader, for looking ahead.
Literal literal_comment_at(LiteralReader reader, size_t at);

// A JSON member's value that starts without a quote or a bracket. It ends before the next key or
// with its line, less the punctuation there.
Literal literal_unquoted_at(Str text, size_t at);

// The JSON strings that follow each other from `at`, as one literal with a line for each.
Literal literal_lines_at(LiteralReader *reader, size_t at);

// Adds what the literal stands for to `out`. Unless it is NULL, `origins` gets the offset in `text`
// of each byte and of the end, and needs room for one more than the contents have bytes.
void literal_decode(Str text, Literal literal, Buffer *out, uint32_t *origins);

// What the backslash at `*at` starts, as JSON reads it, moving past it; otherwise 0.
uint32_t literal_next_escape(Str text, size_t *at);

static inline char byte_at(Str text, size_t at) {
    return (char)(at < text.length ? text.bytes[at] : 0);
}

static inline bool byte_is_in(Str text, size_t at, const char *bytes) {
    return byte_at(text, at) && strchr(bytes, text.bytes[at]);
}

static inline bool starts_at(Str text, size_t at, const char *start) {
    return at <= text.length && name_starts_with(str_from(text, at), start);
}

static inline size_t skip_any(Str text, size_t at, const char *bytes) {
    while (byte_is_in(text, at, bytes))
        at++;
    return at;
}

static inline size_t skip_until(Str text, size_t at, const char *bytes) {
    while (at < text.length && !byte_is_in(text, at, bytes))
        at++;
    return at;
}

static inline size_t skip_blanks(Str text, size_t at) {
    while (is_space(byte_at(text, at)))
        at++;
    return at;
}
