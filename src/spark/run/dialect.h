// How a source's delimited text is written, with its parameters filled in.
#pragma once

#include "flow/flow.h"

typedef struct {
    Str delimiter;
    Str quote;
    Str escape;
    Str null;
    Str encoding;
    Str row_delimiter;
    bool has_header;
    int64_t skipped_lines;
    const char *undecided; // a setting that has no one known value, or NULL
} Dialect;

// Commas and a header for NULL, and for any other source. `parameters` are as in Binding.
Dialect dialect_of(Arena *arena, const Step *source, const Map *parameters);
