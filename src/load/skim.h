// A quick look at a file, to learn whether a check of other files can leave it unread.
#pragma once

#include "load/factory.h"
#include "load/workspace.h"

typedef struct {
    bool must_be_read; // it may run a data flow or read a run's log, or a look cannot tell
    StrVec callees;    // the names of the pipelines that it may call
} Skim;

Skim skim_pipeline(Arena *arena, const InputFile *file);

// Whether a dataset or a data flow that is not read yet may read a run's log.
bool skim_for_run_queries(const Factory *factory);
