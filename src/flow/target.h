// What a source reads or a sink writes, and how much work lies behind a stream.
#pragma once

#include "flow/flow.h"

// Whether it is a source that reads every row of a relational table.
bool source_reads_whole_table(const Step *step);

// Equal for two steps that may use the same table or files. Empty when nothing is known.
Str step_target(Arena *arena, const Step *step);

// The nearest step above that input that is not of the `through` kinds. NULL when it is far away.
const Step *input_origin(const Step *step, size_t index, StepKinds through);

// By step index: the step itself, and all that its rows reach, also through a cache.
const bool *steps_below(Arena *arena, const Step *step);
const bool *steps_below_any(Arena *arena, const Flow *flow, Steps starts);
const bool *steps_above(Arena *arena, const Step *step);
// By step index: the cache sinks, and all whose rows reach one.
bool *steps_feeding_caches(Arena *arena, const Flow *flow);
