// One script, or a few files in memory, analysed with nothing around them.
#pragma once

#include "engine/inspection.h"
#include "support/case_files.h"

typedef struct {
    Workspace workspace;
    Inspection inspection;
} LoneFlow;

void lone_files_open(LoneFlow *lone, const CaseFile *files, size_t count);
const Flow *lone_first_flow(LoneFlow *lone);
const Flow *lone_flow_open(LoneFlow *lone, Str script);
void lone_flow_close(LoneFlow *lone);

// The spelling of the expression's one value, or NULL when dflint does not know it.
const char *folded_spelling(Arena *arena, Str expression);
