// A quick look at a pipeline's file, to learn whether a check of other files can leave it unread.
#pragma once

#include "load/workspace.h"

typedef struct {
    bool must_be_read; // it may run a data flow or read a run's log, or a look cannot tell
    StrVec callees;    // the names of the pipelines that it may call
} Skim;

Skim skim_pipeline(Arena *arena, const InputFile *file);
