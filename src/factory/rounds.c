#include "factory/rounds.h"

// Follows the calls among `activities` that `loop`, or for NULL no loop, is nearest to.
static void add_calls(Arena *arena, Rounds *rounds, Resources *queue, Activities activities,
                      const Activity *loop) {
    VEC_EACH (const Activity *, activity, activities) {
        const Resource *called = activity_called_pipeline(arena, activity);
        if (!called || !called->pipeline || activity->is_inactive ||
            activity_loop(activity) != loop)
            continue;
        rounds->may_not_wait |= activity_waits(activity) != ANSWER_YES;
        rounds->is_queued |= pipeline_runs_one_at_a_time(called);
        if (map_add(arena, &rounds->pipelines, called->name, called))
            VEC_PUSH(arena, *queue, called);
    }
}

// A pipeline's runs are in file order, so those in a loop are found by halving.
static size_t first_run_after(FlowRuns runs, const Activity *activity) {
    size_t at = 0;
    FIRST_INDEX_WHERE(at, runs.count, runs.items[at]->activity->index >= activity->index);
    return at;
}

void rounds_add_loop(Arena *arena, const Analysis *analysis, Rounds *rounds, const Activity *loop) {
    Activities contents = activity_contents(loop);
    FlowRuns own = analysis_runs(analysis, loop->pipeline->resource);
    for (size_t i = first_run_after(own, loop);
         i < own.count && own.items[i]->activity->index <= loop->index + contents.count; i++)
        if (activity_loop(own.items[i]->activity) == loop)
            VEC_PUSH(arena, rounds->runs, own.items[i]);
    Resources queue = {0};
    add_calls(arena, rounds, &queue, contents, loop);
    VEC_EACH (const Resource *, called, queue) {
        FlowRuns runs = analysis_runs(analysis, called);
        VEC_EACH (const FlowRun *, run, runs)
            if (!activity_loop(run->activity))
                VEC_PUSH(arena, rounds->runs, run);
        add_calls(arena, rounds, &queue, called->pipeline->activities, NULL);
    }
}
