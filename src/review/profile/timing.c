#include "review/profile/timing.h"

#include "base/map.h"

#include <math.h>

const char *phase_name(Phase phase) {
    static const char *const names[] = {"start-up", "reading", "transforming", "writing",
                                        "unattributed"};
    return names[phase];
}

static TimedPart stage_part(Arena *arena, const MeasuredSink *sink, const MeasuredStage *stage,
                            const Map *sources) {
    TimedPart part = {stage->steps.count ? PHASE_TRANSFORMING : PHASE_UNKNOWN, stage->time, sink,
                      stage};
    VEC_EACH (MeasuredStep, step, stage->steps) {
        VEC_PUSH(arena, part.steps, step.name);
        if (name_is(step.type, "source") || map_get(sources, step.name))
            part.phase = PHASE_READING;
    }
    return part;
}

// NAN unless every stage has a time.
static double time_in_stages(const MeasuredSink *sink) {
    double total = sink->stages.count ? 0 : NAN;
    VEC_EACH (MeasuredStage, stage, sink->stages)
        total += stage.time;
    return total;
}

static void add_part(Arena *arena, Timing *timing, TimedPart part) {
    if (isnan(part.time))
        return;
    VEC_PUSH(arena, timing->parts, part);
    timing->phase_times[part.phase] = fmax(timing->phase_times[part.phase], 0) + part.time;
    timing->total += part.time;
}

static void add_sink(Arena *arena, Timing *timing, const MeasuredSink *sink) {
    Map sources = {0};
    VEC_EACH (MeasuredSource, source, sink->sources)
        map_add(arena, &sources, source.name, sink);
    double rest = sink->time;
    for (size_t i = 0; i < sink->stages.count; i++) {
        add_part(arena, timing, stage_part(arena, sink, &sink->stages.items[i], &sources));
        rest -= fmax(sink->stages.items[i].time, 0);
    }
    // Stages can overlap, and then add up to more than the sink's time.
    rest = rest < 0 ? 0 : rest;
    TimedPart write = {PHASE_WRITING, sink->post_time > 0 ? sink->post_time : NAN, sink};
    VEC_PUSH(arena, write.steps, sink->name);
    if (isnan(time_in_stages(sink)) || isnan(rest))
        add_part(arena, timing, (TimedPart){PHASE_UNKNOWN, rest, sink});
    else
        write.time = rest + fmax(sink->post_time, 0);
    add_part(arena, timing, write);
}

static int compare_parts(const void *left, const void *right) {
    const TimedPart *a = left;
    const TimedPart *b = right;
    if (a->phase != b->phase)
        return a->phase < b->phase ? -1 : 1;
    if (a->time != b->time)
        return a->time > b->time ? -1 : 1;
    if (a->sink != b->sink)
        return a->sink < b->sink ? -1 : 1;
    return compare_sizes((uintptr_t)a->stage, (uintptr_t)b->stage);
}

Timing timing_of(Arena *arena, const MeasuredRun *run) {
    Timing timing = {0};
    for (Phase phase = 0; phase < PHASE_COUNT; phase++)
        timing.phase_times[phase] = NAN;
    add_part(arena, &timing, (TimedPart){PHASE_STARTUP, run->startup_time});
    for (size_t i = 0; i < run->sinks.count; i++)
        add_sink(arena, &timing, &run->sinks.items[i]);
    VEC_SORT(timing.parts, compare_parts);
    // With only the start-up timed, there is nothing to weigh it against.
    if (timing.parts.count == 1 && timing.parts.items[0].phase == PHASE_STARTUP)
        return timing;
    VEC_EACH (TimedPart, part, timing.parts)
        if (part.time > (timing.bottleneck ? timing.bottleneck->time : 0))
            timing.bottleneck = &timing.parts.items[part_index];
    return timing;
}

typedef struct {
    bool lacks_sink_time;
    bool lacks_stage_time;
    bool lacks_steps;
    bool lacks_rows;
    bool has_counts;
    bool overlaps;
} Coverage;

static Coverage coverage_of(const MeasuredRun *run) {
    Coverage coverage = {0};
    VEC_EACH (MeasuredSink, sink, run->sinks) {
        double in_stages = time_in_stages(&sink);
        coverage.lacks_sink_time |= isnan(sink.time) != 0;
        coverage.lacks_stage_time |= isnan(in_stages) != 0;
        coverage.lacks_rows |= isnan(sink.rows) != 0;
        coverage.overlaps |= in_stages > sink.time;
        VEC_EACH (MeasuredStage, stage, sink.stages) {
            coverage.lacks_steps |= !stage.steps.count;
            VEC_EACH (MeasuredStep, step, stage.steps)
                coverage.has_counts |= step.spread != NULL;
        }
    }
    return coverage;
}

StrVec timing_gaps(Arena *arena, const MeasuredRun *run) {
    StrVec texts = {0};
    if (run->is_output_damaged) {
        VEC_PUSH(arena, texts,
                 str("All of its output, which is not valid JSON. A log may have cut it short; "
                     "save it from the monitoring view."));
        return texts;
    }
    Coverage coverage = coverage_of(run);
    const struct {
        bool applies;
        const char *text;
    } gaps[] = {
        {isnan(run->startup_time), "The start-up time (computeAcquisitionDuration)."},
        {!run->sinks.count, "Every sink's metrics. The run may have failed or not finished."},
        {coverage.lacks_sink_time, "A sink's time (sinkProcessingTime), and so its write time."},
        {coverage.lacks_stage_time, "Stage times, which tell reading and transforming from "
                                    "writing. Run once with logging level Verbose."},
        {coverage.lacks_steps,
         "Which steps a stage holds (streams). Run once with logging level Verbose."},
        {coverage.lacks_rows,
         "The rows that a sink wrote (rowsWritten). Logging level None does not count them."},
        {run->sinks.count && !coverage.has_counts,
         "Rows by partition (partitionCounts), which show skew. Only logging level Verbose "
         "records them."},
        {coverage.overlaps, "A sink's write time: its stages overlap and add up to more than its "
                            "own time, so the write counts as zero."},
        {run->unusable_numbers > 0,
         "Values that are negative, too large or not numbers. They were left out."},
    };
    for (size_t i = 0; i < COUNT_OF(gaps); i++)
        if (gaps[i].applies)
            VEC_PUSH(arena, texts, str(gaps[i].text));
    return texts;
}
