// The loops and conditions around an activity.
#pragma once

#include "base/answer.h"
#include "flow/store.h"
#include "load/activity.h"
#include "load/factory.h"

// The nearest ForEach or Until around it, or NULL.
const Activity *activity_loop(const Activity *activity);

// The nearest one of those ActivityKinds around it, or NULL. It takes NULL.
const Activity *activity_around(const Activity *activity, unsigned kinds);

// Whether several rounds run at once. No for NULL and for anything but a ForEach.
Answer loop_is_parallel(const Activity *loop);

// Everything inside a container, at any depth, in file order. It borrows the pipeline's list.
Activities activity_contents(const Activity *container);

// The pipeline that an ExecutePipeline activity runs, or NULL when that is not known.
const Resource *activity_called_pipeline(Arena *arena, const Activity *activity);

bool pipeline_runs_one_at_a_time(const Resource *pipeline);

// Whether it ends only when its work has. A call of a pipeline need not.
Answer activity_waits(const Activity *activity);
