// One array of profiles, for scripts. docs/cost.md describes the keys.
#include "report/json.h"
#include "report/profile/profile.h"

#include <math.h>

static json_t *measure_json(double value) {
    if (isnan(value))
        return json_null();
    return value == floor(value) && fabs(value) <= 0x1p53 ? json_integer((json_int_t)value)
                                                          : json_real(value);
}

static json_t *findings_json(Diagnostics findings) {
    json_t *array = json_array();
    VEC_EACH (const Diagnostic *, finding, findings)
        json_array_append_new(array, finding_as_json(finding));
    return array;
}

static json_t *part_json(const TimedPart *part) {
    if (!part)
        return json_null();
    return json_pack("{ss so so so}", "place", phase_name(part->phase), "milliseconds",
                     measure_json(part->time), "sink",
                     part->sink ? json_of_text(part->sink->name) : json_null(), "steps",
                     json_of_texts(part->steps));
}

json_t *partitions_json(MeasuredStep step) {
    const Spread *spread = step.spread;
    json_t *histogram = json_array();
    for (size_t i = 0; i < spread->columns; i++)
        json_array_append_new(histogram, measure_json(spread->histogram[i]));
    // clang-format off
    return json_pack("{so so sI sI so so so sb so}",
        "step", json_of_text(step.name),
        "rows", measure_json(spread->rows),
        "partitions", (json_int_t)spread->partitions,
        "empty", (json_int_t)spread->empty,
        "largest_over_average", measure_json(spread->largest_over_average),
        "skewness", measure_json(spread->skewness),
        "kurtosis", measure_json(spread->kurtosis),
        "healthy", !spread->is_outside_range,
        "histogram", histogram);
    // clang-format on
}

static json_t *details_json(MeasuredDetails details) {
    json_t *array = json_array();
    VEC_EACH (MeasuredDetail, detail, details)
        json_array_append_new(array, json_pack("{so so}", "name", json_of_text(detail.key),
                                               "milliseconds", measure_json(detail.time)));
    return array;
}

static json_t *endpoint_json(Str name, double rows, MeasuredDetails details) {
    return json_pack("{so so so}", "name", json_of_text(name), "rows", measure_json(rows),
                     "details", details_json(details));
}

static json_t *sink_json(MeasuredSink sink) {
    json_t *sources = json_array();
    VEC_EACH (MeasuredSource, source, sink.sources)
        json_array_append_new(sources, endpoint_json(source.name, source.rows, source.details));
    json_t *json = endpoint_json(sink.name, sink.rows, sink.details);
    json_object_set_new(json, "sources", sources);
    return json;
}

static json_t *profile_json(const Profile *profile) {
    static const char *const fits[] = {"none", "changed", "steps", "graph"};
    json_t *flows = json_array();
    VEC_EACH (MatchedFlow, flow, profile->match.flows)
        json_array_append_new(flows, json_pack("{so so}", "name", json_of_text(flow.name), "path",
                                               json_of_text(flow.path)));
    json_t *places = json_object();
    for (Phase phase = 0; phase < PHASE_COUNT; phase++)
        json_object_set_new(places, phase_name(phase),
                            measure_json(profile->timing.phase_times[phase]));
    json_t *parts = json_array();
    VEC_EACH (TimedPart, part, profile->timing.parts)
        json_array_append_new(parts, part_json(&part));
    json_t *sinks = json_array();
    VEC_EACH (MeasuredSink, sink, profile->run->sinks)
        json_array_append_new(sinks, sink_json(sink));
    json_t *partitions = json_array();
    VEC_EACH (MeasuredStep, step, profile->partitioned_steps)
        json_array_append_new(partitions, partitions_json(step));
    // clang-format off
    return json_pack("{so so so so ss so so so so so so so so so so}",
        "pipeline", json_of_optional(profile->run->pipeline),
        "activity", json_of_optional(profile->run->activity),
        "status", json_of_optional(profile->run->status),
        "flows", flows,
        "match", fits[profile->match.fit],
        "core_hours", measure_json(profile->run->core_hours),
        "places", places,
        "parts", parts,
        "bottleneck", part_json(profile->timing.bottleneck),
        "findings", findings_json(profile->bottleneck_findings),
        "advice", json_of_texts(profile->advice),
        "other_findings", findings_json(profile->other_findings),
        "sinks", sinks,
        "partitions", partitions,
        "missing", json_of_texts(profile->gaps));
    // clang-format on
}

void write_profiles_as_json(const Report *report, Profiles profiles) {
    json_t *array = json_array();
    VEC_EACH (Profile, profile, profiles)
        json_array_append_new(array, profile_json(&profile));
    buffer_add_json(report->out, array, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    buffer_add_byte(report->out, '\n');
}
