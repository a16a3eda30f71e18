// The findings that a team has accepted for now. docs/configuration.md describes the file.
#pragma once

#include "policy/known.h"

enum { BASELINE_VERSION = 2 };

typedef struct {
    Str factory; // its root folder, from the baseline's own
    Acceptance accepts;
} BaselineEntry;

typedef VEC(BaselineEntry) BaselineEntries;

typedef struct {
    Str path;
    Str folder; // real
    BaselineEntries entries;
    Map factories;           // to BaselineEntries
    StrVec masked_factories; // whose folder is named like a secret
} Baseline;

// Returns what is wrong, or NULL.
const char *baseline_read(Arena *arena, Str path, Baseline *baseline);

BaselineEntries baseline_entries(Arena *arena, const Baseline *baseline, const Root *root);

// Sorts the entries, and adds up those that are alike.
void baseline_write(Buffer *out, BaselineEntries entries);
