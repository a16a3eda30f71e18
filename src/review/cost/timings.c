#include "review/cost/timings.h"

#include "review/profile/match.h"
#include "review/profile/timing.h"

#include <math.h>

static const double MINUTE = 60 * 1000;

static Str activity_key(Arena *arena, Str pipeline, Str activity) {
    return ARENA_JOIN(arena, pipeline, str("\n"), activity);
}

// Only a run with metrics can show a bottleneck.
static bool outdoes(const MeasuredRun *run, const MeasuredRun *longest) {
    return !longest ||
           (run->sinks.count && (!longest->sinks.count || !(run->duration <= longest->duration)));
}

static void add_to(Arena *arena, Timings *timings, Map *map, Str key, const MeasuredRun *run,
                   double duration) {
    History *history = map_get(map, key);
    if (!history)
        map_add(arena, map, arena_copy(arena, key), history = ARENA_NEW(arena, History));
    double start = isnan(run->startup_time) ? NAN : fmin(run->startup_time, duration) / MINUTE;
    if (isnan(start))
        start = assumed_run_time(duration / MINUTE).start;
    history->count++;
    history->billed_minutes += ceil(duration / MINUTE);
    // A warm cluster is there within seconds.
    history->cold_count += start >= 1;
    history->cold_start_minutes += start >= 1 ? start : 0;
    if (outdoes(run, history->longest)) {
        history->longest = run;
        if (!history->is_borrowed)
            VEC_PUSH(arena, timings->borrowers, history);
        history->is_borrowed = true;
    }
    VEC_EACH (MeasuredSink, sink, run->sinks)
        VEC_EACH (MeasuredStage, stage, sink.stages)
            VEC_EACH (MeasuredStep, step, stage.steps)
                if (step.spread && step.spread->partitions > history->partitions)
                    history->partitions = step.spread->partitions;
}

static void add_run(Arena *arena, Timings *timings, const MeasuredRun *run, Str flow) {
    Arena scratch = {0};
    double duration = isnan(run->duration) ? timing_of(&scratch, run).total : run->duration;
    bool is_used = duration > 0 && (flow.length || run->activity.length) &&
                   (!run->status.length || name_is(run->status, "Succeeded"));
    if (is_used && run->activity.length)
        add_to(arena, timings, &timings->by_activity,
               activity_key(&scratch, run->pipeline, run->activity), run, duration);
    if (is_used && flow.length)
        add_to(arena, timings, &timings->by_flow, flow, run, duration);
    ++*(is_used ? &timings->used : &timings->left_out);
    arena_release(&scratch);
}

// Reading a record again is the shortest way to a whole copy of its run.
static void keep_longest(Arena *arena, Timings *timings, Str text) {
    VEC_EACH (History *, history, timings->borrowers) {
        Str record = arena_copy_padded(arena, str_span(text, history->longest->record->span));
        history->longest = measured_runs_read(arena, json_parse(arena, record).root).items[0];
        history->is_borrowed = false;
    }
    timings->borrowers.count = 0;
}

void timings_add(Arena *arena, Timings *timings, const Workspace *workspace, MeasuredRuns runs,
                 Str text) {
    Arena scratch = {0};
    MeasuredRuns nameless = {0};
    VEC_EACH (const MeasuredRun *, run, runs) {
        if (run->activity.length || run->flow_name.length)
            add_run(arena, timings, run, run->flow_name);
        else
            VEC_PUSH(&scratch, nameless, run);
    }
    const FlowMatch *matches = nameless.count ? match_flows(&scratch, workspace, nameless) : NULL;
    for (size_t i = 0; matches && i < nameless.count; i++)
        add_run(arena, timings, nameless.items[i],
                matches[i].flows.count == 1 ? matches[i].flows.items[0].name : (Str){0});
    keep_longest(arena, timings, text);
    arena_release(&scratch);
}

const History *timings_of(Arena *arena, const Timings *timings, const FlowRun *run) {
    const Activity *activity = run->activity;
    const History *own =
        map_get(&timings->by_activity,
                activity_key(arena, activity->pipeline->resource->name, activity->name));
    return own ? own : map_get(&timings->by_flow, run->flow.name);
}

RunTime history_run_time(const History *history) {
    return (RunTime){(history->billed_minutes - history->cold_start_minutes) / history->count,
                     history->cold_count > 0 ? history->cold_start_minutes / history->cold_count
                                             : ASSUMED_START_MINUTES,
                     true, history->partitions};
}
