#include "factory/specification.h"
#include "pipeline/loops.h"
#include "rule/azure_names.h"

enum {
    AZURE_MAX_BATCH_COUNT = 50,
    AZURE_MAX_SWITCH_CASES = 25,
    AZURE_MAX_PIPELINE_ACTIVITIES = 120,
    AZURE_MAX_PIPELINE_PARAMETERS = 50,
    AZURE_MAX_PIPELINE_KILOBYTES = 200,
};

static void check_type(Check *check, const Activity *activity) {
    Str type = activity->type;
    Str intended = activity_required_keys(activity) ? (Str){0} : activity_intended_type(activity);
    if (!intended.length)
        return;
    const Json *json = json_get(activity->json, "type");
    Finding *finding = report(check, at_activity(activity, json), "activity %s has unknown type %s",
                              quote(check, activity->name), quote(check, type));
    finding_about(finding, activity->type);
    finding_help(finding, "Did you mean %s?", quote(check, intended));
    fix_edit(finding_fix(finding, unsafe("The activity then runs as that type."),
                         "Change the type to %s", quote(check, intended)),
             json->span, json_quote(check->arena, intended));
}

// The container that it may not be in, or NULL. Only a condition in a loop nests.
static const Activity *forbidden_parent(const Activity *activity) {
    const Activity *parent = activity->parent;
    if (!parent || activity_is(activity, ACTIVITY_CONDITION))
        return activity_is(parent, ACTIVITY_CONDITION) ? parent : NULL;
    if (activity_is(activity, ACTIVITY_LOOP))
        return activity_loop(activity) ? activity_loop(activity) : parent;
    return activity_is(activity, ACTIVITY_VALIDATION) ? parent : NULL;
}

static const char *noun_of(const Activity *activity) {
    return activity_is(activity, ACTIVITY_LOOP)        ? "loop"
           : activity_is(activity, ACTIVITY_CONDITION) ? "condition"
                                                       : "validation activity";
}

static void check_nesting(Check *check, const Activity *activity) {
    const Activity *outer = forbidden_parent(activity);
    if (!outer)
        return;
    Finding *finding =
        report(check, at_activity(activity, json_get(activity->json, "type")),
               "%s %s cannot be inside %s %s", noun_of(activity), quote(check, activity->name),
               noun_of(outer), quote(check, outer->name));
    finding_relate(finding, at_activity(outer, NULL), "the outer activity");
    finding_help(finding, "Move it to a pipeline of its own, and call that with ExecutePipeline.");
}

static size_t child_count(const Json *json) {
    size_t count = 0;
    JSON_EACH (child, json)
        count++;
    return count;
}

static void check_cases(Check *check, const Activity *activity) {
    const Json *cases =
        activity_is(activity, ACTIVITY_SWITCH) ? json_get(activity->settings, "cases") : NULL;
    if (child_count(cases) <= AZURE_MAX_SWITCH_CASES)
        return;
    Finding *finding =
        report(check, at_activity(activity, NULL), "switch %s has %zu cases, above the limit of %d",
               quote(check, activity->name), child_count(cases), AZURE_MAX_SWITCH_CASES);
    finding_about(finding, str("cases"));
    finding_help(finding, "Move some cases to a second Switch beside it.");
}

static void check_batch_count(Check *check, const Activity *activity) {
    if (loop_is_parallel(activity) != ANSWER_YES)
        return;
    Setting batch = activity_setting(activity, "batchCount");
    int64_t count = 0;
    if (!setting_integer(batch, &count) || count <= AZURE_MAX_BATCH_COUNT)
        return;
    Finding *finding = report(check, at_activity(activity, batch.json),
                              "loop %s has a batch count above the limit of %d",
                              quote(check, activity->name), AZURE_MAX_BATCH_COUNT);
    finding_help(finding, "Use %d or fewer.", AZURE_MAX_BATCH_COUNT);
    Fix *fix = finding_fix(finding, unsafe("The loop then runs that many items at once."),
                           "Set the batch count to %d", AZURE_MAX_BATCH_COUNT);
    fix_edit(fix, batch.json->span, str(arena_format(check->arena, "%d", AZURE_MAX_BATCH_COUNT)));
}

static void check_activity(Check *check, const Activity *activity) {
    check_type(check, activity);
    check_nesting(check, activity);
    check_cases(check, activity);
    check_batch_count(check, activity);
    check_azure_name(check, activity->pipeline->resource, activity, AZURE_MAX_ACTIVITY_NAME);
}

static void count_bytes(void *total, const Json *json) {
    enum { PUNCTUATION = 3 };
    *(size_t *)total += json_key(json).length + json_text(json).length + PUNCTUATION;
}

static void check_size(Check *check, const Resource *pipeline) {
    const Json *parameters = json_get(pipeline->properties, "parameters");
    if (child_count(parameters) > AZURE_MAX_PIPELINE_PARAMETERS) {
        Finding *finding = report(
            check, at_resource(pipeline), "pipeline %s has %zu parameters, above the limit of %d",
            quote(check, pipeline->name), child_count(parameters), AZURE_MAX_PIPELINE_PARAMETERS);
        finding_about(finding, json_key(parameters));
        finding_help(finding, "Pass related values together in a parameter of type object.");
    }
    const size_t limit = (size_t)AZURE_MAX_PIPELINE_KILOBYTES * 1024;
    size_t bytes = 0;
    if (pipeline->json->span.end - pipeline->json->span.start > limit)
        json_walk(pipeline->json, count_bytes, &bytes);
    if (bytes <= limit)
        return;
    Finding *finding = report(check, at_resource(pipeline),
                              "pipeline %s is larger than the documented limit of %d KB",
                              quote(check, pipeline->name), AZURE_MAX_PIPELINE_KILOBYTES);
    finding_about(finding, str("size"));
    finding_help(finding, "Move long scripts into stored procedures, or split the pipeline.");
    // Factories that seem to be in use have larger ones.
    finding_demote(finding);
}

static void check_resource(Check *check, const Resource *resource) {
    if (!resource->pipeline)
        return;
    check_size(check, resource);
    Map by_name = {0};
    size_t count = 0;
    VEC_EACH (const Activity *, activity, resource->pipeline->activities) {
        count += !activity->is_inactive;
        if (activity->is_inactive || !activity->name.length ||
            map_add(check->arena, &by_name, activity->name, activity))
            continue;
        Finding *finding = report(check, at_activity(activity, NULL), "two activities are named %s",
                                  quote(check, activity->name));
        finding_relate(finding, at_activity(map_get(&by_name, activity->name), NULL), "the first");
        finding_help(finding, "Rename one. Names are unique in the whole pipeline, without case.");
    }
    if (count > AZURE_MAX_PIPELINE_ACTIVITIES)
        finding_help(report(check, at_resource(resource),
                            "pipeline %s has %zu activities, above the limit of %d",
                            quote(check, resource->name), count, AZURE_MAX_PIPELINE_ACTIVITIES),
                     "Move some to another pipeline, and call that with ExecutePipeline.");
}

const Rule rule_invalid_activity = {
    .name = "invalid-activity",
    .group = GROUP_CORRECTNESS,
    .fixes = FIXES_UNSAFE,
    .consequence = "The pipeline does not validate.",
    .check_activity = check_activity,
    .check_resource = check_resource,
};
