// What a finding is known by from one run to the next. Never a line: Studio writes files anew.
#pragma once

#include "rule/rule.h"

// Within one factory. Each part is empty where it does not apply.
typedef struct {
    Str rule;
    Str kind; // the resource's folder, such as "dataflow"
    Str resource;
    Str element;
    Str file; // of a template, a raw script, or a file that could not be read
} Identity;

// It borrows from the finding's project.
Identity finding_identity(const Finding *finding);

// For a Map, which compares it without case.
Str identity_key(Arena *arena, Identity identity);

// How often each identity occurs. Ready for use when zeroed.
typedef Map IdentityCounts;

// Each is zero at first.
size_t *count_under(Arena *arena, Map *counts, Str key);
size_t *identity_count(Arena *arena, IdentityCounts *counts, Identity identity);
