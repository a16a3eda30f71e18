// What the formats for people share: colour, locations and the closing summary.
#pragma once

#include "report/report.h"

typedef enum { STYLE_PLAIN, STYLE_BOLD, STYLE_FRAME, STYLE_NOTE, STYLE_WARNING, STYLE_ERROR } Style;

Style severity_style(Severity severity);

// Users' text goes through here, so that it cannot drive the terminal.
void print_styled(const Report *report, Style style, Str text);

// The line so far takes `indent` cells, and further ones start there too. The last is not ended.
void print_wrapped(const Report *report, Str prose, size_t indent, size_t width);

// path:line:column
void print_location(const Report *report, Location location);

// path:line:column: severity: message [rule]
void print_one_line(const Report *report, const Diagnostic *diagnostic);

// "about 30 runs a month". NULL when that is not known, which does not mean that it never runs.
const char *describe_runs(Arena *arena, Traffic traffic);

// Counts, what was fixed, and how many fixes are on offer.
void print_summary(const Report *report);

// An estimate, as "0.5", "30.4" or "1,204". "-" for NAN.
const char *figure_text(Arena *arena, double number);
