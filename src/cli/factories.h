// The factories under a command's PATH, loaded and analysed, for a command other than `check`.
#pragma once

#include "engine/inspection.h"

typedef struct {
    Workspace workspace;
    VEC(Inspection *) inspections;
    // Those with resources. A generated template is left out where a Git folder is in view.
    VEC(const Analysis *) analyses;
    bool has_rules;
    Policy policy;
    Findings findings; // of its rules, less those under a marker
} Factories;

// Says why on standard error when it returns false. Release them either way. The threads stay
// started, since most of an analysis is worked out later.
bool factories_load(Factories *factories, Str path);
// The same, and runs the rules, whose names are separated by commas.
bool factories_load_with(Factories *factories, Str path, const char *rules);
void factories_release(Factories *factories);
