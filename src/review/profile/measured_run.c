#include "review/profile/measured_run.h"

#include "base/map.h"
#include "flow/values/calendar.h"

#include <math.h>

// Azure counts in 64 bits. The bound also keeps every sum and fourth power finite.
static const double LARGEST_NUMBER = 0x1p63;

typedef struct {
    Arena *arena;
    MeasuredRun *run;
} RunReader;

// Some exports quote their numbers.
static double read_number(const RunReader *reader, const Json *json) {
    if (!json)
        return NAN;
    Str text = arena_copy_padded(reader->arena, json_text(json));
    char *end;
    double value = strtod(text.bytes, &end);
    if (is_digit(text.bytes[0]) && end == text.bytes + text.length && value <= LARGEST_NUMBER)
        return value;
    reader->run->unusable_numbers++;
    return NAN;
}

// Empty if any is unusable: statistics over the rest would mislead.
static Numbers read_numbers(const RunReader *reader, const Json *array) {
    Numbers numbers = {0};
    JSON_EACH (item, array) {
        VEC_PUSH(reader->arena, numbers, read_number(reader, item));
        if (isnan(VEC_LAST(numbers)))
            return (Numbers){0};
    }
    return numbers;
}

// The member, if it is an object, so that its children have names.
static const Json *named_members(const Json *json, const char *key) {
    const Json *member = json_get(json, key);
    return json_is(member, VALUE_OBJECT) ? member : NULL;
}

static MeasuredStage read_stage(const RunReader *reader, const Json *json) {
    MeasuredStage stage = {read_number(reader, json_get(json, "time")), NAN};
    Numbers times = read_numbers(reader, json_get(json, "partitionTimes"));
    VEC_EACH (double, time, times)
        stage.slowest_partition = fmax(stage.slowest_partition, time);
    JSON_EACH (stream, named_members(json, "streams")) {
        Numbers counts = read_numbers(reader, json_get(stream, "partitionCounts"));
        Spread *spread = counts.count ? ARENA_ARRAY(reader->arena, Spread, 1) : NULL;
        if (spread)
            *spread = spread_of(counts);
        VEC_PUSH(reader->arena, stage.steps,
                 (MeasuredStep){json_key(stream), json_text(json_get(stream, "type")), spread});
    }
    return stage;
}

// Each duration is a list, with an entry for each time that the work was done.
static MeasuredDetails read_details(const RunReader *reader, const Json *json) {
    MeasuredDetails details = {0};
    JSON_EACH (member, named_members(json, "details")) {
        if (!name_ends_with(json_key(member), "Duration") || member->kind == VALUE_NULL)
            continue;
        double total = member->kind != VALUE_ARRAY ? read_number(reader, member)
                       : json_first(member)        ? 0
                                                   : NAN;
        JSON_EACH (item, member)
            total += read_number(reader, item);
        if (!isnan(total))
            VEC_PUSH(reader->arena, details, (MeasuredDetail){json_key(member), total});
    }
    return details;
}

static bool was_logged(const MeasuredSink *sink) {
    VEC_EACH (MeasuredStage, stage, sink->stages)
        if (stage.steps.count)
            return true;
    return sink->sources.count > 0;
}

static MeasuredSink read_sink(const RunReader *reader, const Json *json) {
    MeasuredSink sink = {.name = json_key(json)};
    sink.time = read_number(reader, json_get(json, "sinkProcessingTime"));
    sink.post_time = read_number(reader, json_get(json, "sinkPostProcessingTime"));
    sink.rows = read_number(reader, json_get(json, "rowsWritten"));
    sink.details = read_details(reader, json);
    JSON_EACH (source, named_members(json, "sources"))
        VEC_PUSH(reader->arena, sink.sources,
                 (MeasuredSource){json_key(source),
                                  read_number(reader, json_get(source, "rowsRead")),
                                  read_details(reader, source)});
    JSON_EACH (stage, json_get(json, "stages"))
        if (json_is(stage, VALUE_OBJECT))
            VEC_PUSH(reader->arena, sink.stages, read_stage(reader, stage));
    // With logging off, Azure counts nothing and writes a zero.
    if (sink.rows == 0 && !was_logged(&sink))
        sink.rows = NAN;
    return sink;
}

static double read_core_hours(const RunReader *reader, const Json *output) {
    double total = NAN;
    JSON_EACH (meter, json_path(output, "billingReference.billableDuration")) {
        double hours = read_number(reader, json_get(meter, "duration"));
        if (!isnan(hours))
            total = fmax(total, 0) + hours;
    }
    return total;
}

static bool holds_json(const Json *json) {
    Str text = str_trim(json_text(json));
    return str_starts_with(text, "{") || str_starts_with(text, "[");
}

// Log Analytics keeps an activity's input and output as JSON within a string. NULL if that is
// broken.
static const Json *unquoted(Arena *arena, const Json *json) {
    return holds_json(json) ? json_parse(arena, arena_copy_padded(arena, json_text(json))).root
                            : json;
}

// As Log Analytics writes it: 2024-01-31T12:00:00.1234567Z
static double read_instant(const Json *json) {
    static const Span fields[] = {{0, 4}, {5, 7}, {8, 10}, {11, 13}, {14, 16}, {17, 19}};
    int64_t parts[COUNT_OF(fields)] = {0};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (json_text(json).length < fields[i].end ||
            !str_to_integer(str_span(json_text(json), fields[i]), &parts[i]))
            return NAN;
    if (!year_is_certain(parts[0]) || parts[1] < 1 || parts[1] > 12)
        return NAN;
    return (double)civil_instant((Civil){(int)parts[0], (int)parts[1], (int)parts[2], (int)parts[3],
                                         (int)parts[4], (int)parts[5]});
}

// NULL when it is not the run of a data flow.
static const MeasuredRun *read_run(Arena *arena, const Json *json) {
    const Json *saved = json_get(json, "output") ? json_get(json, "output") : json;
    const Json *output = unquoted(arena, saved);
    const Json *status = unquoted(arena, json_get(output, "runStatus"));
    bool is_damaged = !output && holds_json(saved);
    if (!json_is(status, VALUE_OBJECT) &&
        !name_is(json_text(json_get(json, "activityType")), "ExecuteDataFlow") &&
        !(is_damaged && str_contains(json_text(saved), "\"runStatus\"")))
        return NULL;
    MeasuredRun *run = ARENA_ARRAY(arena, MeasuredRun, 1);
    RunReader reader = {arena, run};
    run->record = json;
    run->is_output_damaged = is_damaged;
    run->pipeline = json_text(json_get(json, "pipelineName"));
    run->activity = json_text(json_get(json, "activityName"));
    run->status = json_text(json_get(json, "status"));
    run->flow_name =
        json_text(json_path(unquoted(arena, json_get(json, "input")), "dataflow.referenceName"));
    run->duration = read_number(&reader, json_get(json, "durationInMs"));
    if (isnan(run->duration))
        run->duration = read_instant(json_get(json, "end")) - read_instant(json_get(json, "start"));
    run->startup_time = read_number(&reader, json_get(status, "computeAcquisitionDuration"));
    run->core_hours = read_core_hours(&reader, output);
    const Script *graph = script_parse(
        arena, arena_copy_padded(arena, json_text(json_get(status, "dsl"))), SCRIPT_FLOW);
    run->graph = graph->statements.count ? graph : NULL;
    JSON_EACH (sink, named_members(status, "metrics"))
        VEC_PUSH(arena, run->sinks, read_sink(&reader, sink));
    return run;
}

static bool is_under_way(const Json *record) {
    return name_in(json_text(json_get(record, "status")), "Queued InProgress");
}

// Log Analytics has a record for each state that an activity run went through.
static Map finished_runs(Arena *arena, const Json *records) {
    Map finished = {0};
    JSON_EACH (record, records) {
        Str id = json_text(json_get(record, "activityRunId"));
        if (id.length && !is_under_way(record))
            map_add(arena, &finished, id, record);
    }
    return finished;
}

MeasuredRuns measured_runs_read(Arena *arena, const Json *root) {
    MeasuredRuns runs = {0};
    const MeasuredRun *only = read_run(arena, root);
    if (only) {
        VEC_PUSH(arena, runs, only);
        return runs;
    }
    const Json *records = json_is(root, VALUE_ARRAY) ? root : json_get(root, "value");
    Map finished = finished_runs(arena, records);
    JSON_EACH (item, records) {
        if (is_under_way(item) && map_get(&finished, json_text(json_get(item, "activityRunId"))))
            continue;
        const MeasuredRun *run = read_run(arena, item);
        if (run)
            VEC_PUSH(arena, runs, run);
    }
    return runs;
}
