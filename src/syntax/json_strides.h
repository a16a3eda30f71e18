// The parts of the JSON scanner that take many bytes at a time: white space and strings.
#pragma once

#include "base/bytes.h"
#include "syntax/json_reader.h"

static inline const char *json_after_space(const JsonReader *reader, const char *at) {
    while ((unsigned char)*at <= ' ') {
        Bytes bytes = bytes_before(at, reader->end);
        size_t run =
            bytes_first(~((bytes == ' ') | (bytes == '\t') | (bytes == '\n') | (bytes == '\r')));
        at += run;
        if (run < sizeof bytes)
            break;
    }
    return at;
}

// How many come before a quote, a backslash or a control character. The end of the text is one.
static inline size_t json_plain_run(Bytes bytes) {
    return bytes_first((bytes == '"') | (bytes == '\\') | (bytes <= 0x1f));
}

// Where the first of those is, from `at` on.
static inline const char *json_plain_run_end(const JsonReader *reader, const char *at) {
    for (size_t run = sizeof(Bytes); run == sizeof(Bytes); at += run)
        run = json_plain_run(bytes_before(at, reader->end));
    return at;
}

// Reads on from `at`, where the plain start of the string ends. Returns the closing quote, or else
// the place of a fault, which is never a quote.
const char *json_read_escapes(JsonReader *reader, const char *at, Str *text);

// The same from the opening quote.
static inline const char *json_read_string(JsonReader *reader, const char *quote, Str *text) {
    const char *end = json_plain_run_end(reader, quote + 1);
    *text = (Str){quote + 1, (size_t)(end - quote - 1)};
    if (*end == '"')
        return end;
    Str unescaped = *text;
    end = json_read_escapes(reader, end, &unescaped);
    *text = unescaped;
    return end;
}
