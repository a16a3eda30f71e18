// A file's bytes as UTF-8 text, and the way back. Every span in a file is an offset into `text`.
#pragma once

#include "base/platform.h"
#include "syntax/problem.h"

typedef struct {
    Str saved; // the bytes of the file
    Str text;  // without the byte-order mark, and followed by two NULs
    Charset charset;
    bool has_mark;
} Source;

// UTF-8 when there is none.
Charset take_byte_order_mark(Str *bytes);

// `saved` is followed by two NULs and outlives the source. The byte-order mark alone picks the
// encoding. Invalid bytes are a problem, and the text then ends before them.
Problem source_decode(Arena *arena, Str saved, Source *source);

// The bytes that would save `text` in the encoding of `source`, followed by two NULs.
Str source_encode(Arena *arena, const Source *source, Str text);

// "\r\n" when the first line ends so, else "\n".
const char *line_ending_of(Str text);
