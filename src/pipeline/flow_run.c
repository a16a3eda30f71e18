#include "pipeline/flow_run.h"

#include "load/factory.h"

static FlowRun *read_run(Arena *arena, const Activity *activity) {
    const Resource *resource = activity->pipeline->resource;
    const Json *settings = activity->settings;
    FlowRun *run = ARENA_NEW(arena, FlowRun);
    *run = (FlowRun){
        .activity = activity,
        .flow = reference_read(arena, resource, RESOURCE_FLOW, json_get(settings, "dataflow")),
        .runtime = reference_read(arena, resource, RESOURCE_RUNTIME,
                                  json_get(settings, "integrationRuntime")),
        .trace_level = activity_setting(activity, "traceLevel"),
        .staging_service = reference_read(arena, resource, RESOURCE_LINKED_SERVICE,
                                          json_path(settings, "staging.linkedService")),
        .staging_folder = activity_setting(activity, "staging.folderPath"),
    };
    return run;
}

FlowRuns pipeline_flow_runs(Arena *arena, const Pipeline *pipeline) {
    FlowRuns runs = {0};
    VEC_EACH (const Activity *, activity, pipeline->flow_runners) {
        const FlowRun *run = read_run(arena, activity);
        VEC_PUSH(arena, runs, run);
    }
    return runs;
}

bool run_has_staging(const FlowRun *run) {
    bool has_folder =
        run->staging_folder.state == SETTING_DYNAMIC || run->staging_folder.text.length;
    return has_folder && (run->staging_service.name.length ||
                          (run->staging_service.json && run->staging_service.is_dynamic));
}

const Json *run_arguments(const FlowRun *run) {
    return json_get(run->flow.json, "parameters");
}

const Json *run_dataset_arguments(const FlowRun *run, Str step) {
    return json_member(json_get(run->flow.json, "datasetParameters"), step);
}

const Json *run_service_arguments(const FlowRun *run, Str step) {
    return json_get(json_member(json_get(run->flow.json, "linkedServiceParameters"), step),
                    "linkedService");
}

bool runs_have_sql_beside(FlowRuns runs, unsigned other_kinds) {
    VEC_EACH (const FlowRun *, run, runs)
        VEC_EACH (const Activity *, activity, run->activity->pipeline->activities)
            if (!activity->is_inactive && (activity_is(activity, ACTIVITY_SCRIPT | other_kinds) ||
                                           name_ends_with(activity->type, "StoredProcedure")))
                return true;
    return false;
}
