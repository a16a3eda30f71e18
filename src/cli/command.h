// What a subcommand is, and the arguments that it is given.
#pragma once

#include "base/platform.h"

enum { EXIT_CLEAN = 0, EXIT_FINDINGS = 1, EXIT_TROUBLE = 2 };

typedef struct {
    const char *name;  // without the dashes; NULL ends a table
    const char *value; // "FILE", or choices as in "auto|always|never"; NULL for a flag
    const char *help;
} Option;

typedef struct Command Command;

typedef struct {
    Arena *arena;
    const Command *command;
    StrVec operands;
    StrVec *values; // by option, each time it was given
} Arguments;

struct Command {
    const char *name;
    const char *operands; // as the usage line shows them
    size_t min_operands;
    size_t max_operands;
    const char *summary;
    const Option *options;
    int (*run)(const Arguments *arguments);
};

StrVec option_values(const Arguments *arguments, const char *name);
bool option_is_given(const Arguments *arguments, const char *name);

// The last value given, which ends in a NUL, or else `fallback`.
Str option_value(const Arguments *arguments, const char *name, const char *fallback);

// The last value as a tidy path. Its bytes are NULL when none was given.
Str option_path(const Arguments *arguments, const char *name);

Str operand_or_current_folder(const Arguments *arguments, size_t index);
