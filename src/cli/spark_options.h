// What `sql` and `run` share.
#pragma once

#include "cli/command.h"
#include "spark/translation.h"

// clang-format off
#define PARAMETER_OPTION {"parameter", "NAME=EXPRESSION", "A parameter's value, as data flow script: day='2024-01-31'"}
// clang-format on

// Cuts the name off "NAME=EXPRESSION", and returns it without any "$".
Str parameter_option_name(Str *text);

// Fills in `binding->parameters`, with secrets masked if the binding wants that. Says why on
// standard error when it returns false.
bool read_parameter_options(const Arguments *arguments, Binding *binding);

// Names each on standard error, with its place.
void print_refusals(Arena *arena, const Translation *translation);
