// Wiring that cannot work, settings that Azure refuses, and what a store does not support.
#include "flow/sink.h"
#include "mutation/fault.h"
#include "pipeline/wiring.h"
#include "rewrite/json_edit.h"
#include "rewrite/step_edit.h"

// Defines a callback `in_resource` that calls `plant` on each active activity.
#define IN_ACTIVITIES(plant)                                                                       \
    static void plant##_anywhere(Planter *planter, const Analysis *analysis,                       \
                                 const Resource *resource) {                                       \
        (void)analysis;                                                                            \
        for (size_t i = 0; resource->pipeline && i < resource->pipeline->activities.count; i++)    \
            if (!resource->pipeline->activities.items[i]->is_inactive)                             \
                plant(planter, resource->pipeline->activities.items[i]);                           \
    }

static void set_text(Planter *planter, const Json *json, const char *text) {
    if (json)
        fix_edit(planter_offer(planter), json->span, str(text));
}

static void double_first_letter(Planter *planter, const Json *string) {
    if (json_is(string, VALUE_STRING) && json_text(string).length)
        fix_edit(planter_offer(planter), span_of(string->span.start + 1, string->span.start + 1),
                 str_slice(json_text(string), 0, 1));
}

static void put_before(Fix *fix, const Activity *activity, const char *text) {
    fix_edit(fix, span_of(activity->json->span.start, activity->json->span.start), str(text));
}

// One handler for the failure of an activity and of the first of the chain that leads to it.
static void share_handler(Planter *planter, const Activity *activity) {
    const Activity *first = activity;
    for (size_t i = 0; i < activity->siblings->count && first->dependencies.count; i++) {
        Dependency dependency = first->dependencies.items[0];
        if (!dependency.target || dependency.endings != ENDS_SUCCEEDED)
            break;
        first = dependency.target;
    }
    if (first == activity)
        return;
    Fix *fix = planter_offer(planter);
    put_before(fix, activity,
               arena_format(fix->arena,
                            "{\"name\": \"Planted\", \"type\": \"Script\", \"dependsOn\": ["
                            "{\"activity\": %.*s, \"dependencyConditions\": [\"Failed\"]},"
                            "{\"activity\": %.*s, \"dependencyConditions\": [\"Failed\"]}]},",
                            STR_ARG(json_quote(fix->arena, first->name)),
                            STR_ARG(json_quote(fix->arena, activity->name))));
}
IN_ACTIVITIES(share_handler)

// A step that logs the end of a load which nothing waited for.
static void log_completion(Planter *planter, const Activity *activity) {
    VEC_EACH (const Activity *, other, *activity->siblings)
        VEC_EACH (Dependency, dependency, other->dependencies)
            if (dependency.target == activity)
                return;
    if (!name_in(activity->type, "Copy ExecuteDataFlow"))
        return;
    Fix *fix = planter_offer(planter);
    put_before(fix, activity,
               arena_format(fix->arena,
                            "{\"name\": \"Planted\", \"type\": \"Script\", \"dependsOn\": ["
                            "{\"activity\": %.*s, \"dependencyConditions\": [\"Completed\"]}]},",
                            STR_ARG(json_quote(fix->arena, activity->name))));
}
IN_ACTIVITIES(log_completion)

static void drop_setting(Planter *planter, const Activity *activity) {
    JSON_EACH (member, activity->settings)
        if (name_in(json_key(member),
                    "pipeline dataflow dataset source sink items expression on url "
                    "storedProcedureName variableName waitTimeInSeconds message"))
            json_remove_child(planter_offer(planter), activity->settings, member);
}
IN_ACTIVITIES(drop_setting)

static void misspell_word(Planter *planter, const Activity *activity) {
    double_first_letter(planter, json_get(activity->settings, "traceLevel"));
    VEC_EACH (Dependency, dependency, activity->dependencies)
        double_first_letter(planter, json_first(dependency.conditions));
}
IN_ACTIVITIES(misspell_word)

static void lengthen_timeout(Planter *planter, const Activity *activity) {
    set_text(planter, json_path(activity->json, "policy.timeout"), "\"12.00:00:00\"");
}
IN_ACTIVITIES(lengthen_timeout)

static void nest_loop(Planter *planter, const Activity *activity) {
    if (activity->parent)
        put_before(planter_offer(planter), activity,
                   "{\"name\": \"Planted\", \"type\": \"Until\"},");
}
IN_ACTIVITIES(nest_loop)

static void misspell_compute(Planter *planter, const Activity *activity) {
    if (!json_get(activity->settings, "integrationRuntime"))
        double_first_letter(planter, json_path(activity->settings, "compute.computeType"));
}
IN_ACTIVITIES(misspell_compute)

static void misspell_type(Planter *planter, const Analysis *analysis, const Resource *resource) {
    (void)analysis;
    if (resource->kind != RESOURCE_FLOW)
        double_first_letter(planter, json_get(resource->properties, "type"));
}

static void end_query(Planter *planter, const Step *step) {
    const Node *query = step->kind == STEP_SOURCE ? step_property(step, "query") : NULL;
    const Node *text = query ? node_bare(query->first) : NULL;
    if (node_is(text, NODE_STRING) || node_is(text, NODE_INTERPOLATION))
        script_replace(planter_offer(planter), step->flow,
                       span_of(text->span.end - 1, text->span.end - 1), str(";"));
}

static void drop_alias(Planter *planter, const Step *step) {
    if (step->kind == STEP_SOURCE && name_is(step_text(step, "format"), "query"))
        step_set_property(planter_offer(planter), step, "query",
                          "'select a, max(b) from t group by a'");
}

static void write_excel(Planter *planter, const Step *step) {
    const Node *format = step->kind == STEP_SINK ? step_property(step, "format") : NULL;
    if (format && step->store.kind == STORE_FILE && !step->store.dataset.json)
        step_replace_node(planter_offer(planter), step, format->first, str("'excel'"));
}

static void update_lake_database(Planter *planter, const Step *step) {
    if (step->kind == STEP_SINK && name_is(step_text(step, "databaseType"), "spark"))
        step_set_property(planter_offer(planter), step, "upsertable", "true");
}

static void drop_wildcard_folder(Planter *planter, const Step *step) {
    if (step->kind == STEP_SOURCE && step_dataset_setting(step, "location.folderPath").text.length)
        step_set_property(planter_offer(planter), step, "wildcardPaths", "['*.csv']");
}

static void retry_files(Planter *planter, const Analysis *analysis, const Resource *resource) {
    FlowRuns runs = resource->pipeline ? analysis_runs(analysis, resource) : (FlowRuns){0};
    VEC_EACH (const FlowRun *, run, runs) {
        const Flow *flow = analysis_flow(analysis, reference_resource(run->flow));
        const Json *policy = json_get(run->activity->json, "policy");
        const Step *last = flow && flow->steps.count ? VEC_LAST(flow->steps) : NULL;
        if (policy && step_is(last, KIND(STEP_SINK)) && last->store.kind == STORE_FILE &&
            !sink_names_files(last) && !step_property(last, "truncate"))
            json_set_member(planter_offer(planter), policy, "retry", str("2"));
    }
}

const Fault setting_faults[] = {
    {"one handler for a chain", "activity-never-runs", .in_resource = share_handler_anywhere},
    {"load followed on completion", "errors-reported-as-success",
     .in_resource = log_completion_anywhere},
    {"dropped setting", "invalid-setting", .in_resource = drop_setting_anywhere},
    {"misspelled word", "invalid-setting", .in_resource = misspell_word_anywhere},
    {"timeout of twelve days", "invalid-setting", .in_resource = lengthen_timeout_anywhere},
    {"misspelled resource type", "invalid-setting", .in_resource = misspell_type},
    {"nested loop", "invalid-activity", .in_resource = nest_loop_anywhere},
    {"misspelled compute type", "unsupported-compute", .in_resource = misspell_compute_anywhere},
    {"query with a semicolon", "sql-query-not-a-subquery", .in_step = end_query},
    {"query without an alias", "sql-query-not-a-subquery", .in_step = drop_alias},
    {"Excel as a sink", "unsupported-by-store", .in_step = write_excel},
    {"upsert into a lake database", "unsupported-by-store", .in_step = update_lake_database},
    {"wildcard without its folder", "dataset-file-name-ignored", .in_step = drop_wildcard_folder},
    {"retried part files", "retry-duplicates-rows", .in_resource = retry_files},
    {NULL},
};
