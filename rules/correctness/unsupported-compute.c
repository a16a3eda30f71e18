#include "factory/specification.h"
#include "pipeline/runtime.h"
#include "rule/unresolved_names.h"

enum { AZURE_MAX_MINUTES_TO_LIVE = 240 };

// The settings are the runtime's, or the only run's when `runtime` is NULL.
static Finding *report_setting(Check *check, const Resource *runtime, FlowRuns runs,
                               Setting setting, const char *fault) {
    const Activity *activity = runs.items[0]->activity;
    Finding *finding = report(
        check, runtime ? at_json(runtime, setting.json) : at_activity(activity, setting.json),
        "%s %s %s", runtime ? "integration runtime" : "activity",
        quote(check, runtime ? runtime->name : activity->name), fault);
    finding_about(finding, json_key(setting.json));
    for (size_t i = 0; runtime && i < runs.count; i++)
        finding_relate(finding,
                       at_activity(runs.items[i]->activity, runs.items[i]->runtime.name_json),
                       "a data flow runs on it here");
    return finding;
}

static void check_compute(Check *check, const Resource *runtime, FlowRuns runs, Compute compute) {
    if (setting_is(compute.type, "ComputeOptimized")) {
        Finding *finding = report_setting(check, runtime, runs, compute.type,
                                          "asks for the retired compute type ComputeOptimized");
        finding_help(finding, "Use General.");
        fix_edit(finding_fix(finding, unsafe("General compute has another price."),
                             "Use General compute"),
                 compute.type.json->span, str("\"General\""));
    } else if (compute.type.state == SETTING_LITERAL && compute.type.text.length &&
               !name_in(compute.type.text, COMPUTE_TYPES)) {
        const char *fault = arena_format(check->arena, "asks for unknown compute type %s",
                                         quote(check, compute.type.text));
        suggest_choice(check, report_setting(check, runtime, runs, compute.type, fault),
                       compute.type.text, COMPUTE_TYPES);
    }
    int64_t number = 0;
    if (setting_integer(compute.cores, &number) &&
        !name_in(compute.cores.text, "8 16 32 48 80 144 272"))
        finding_help(report_setting(check, runtime, runs, compute.cores,
                                    "asks for a core count that no cluster has"),
                     "Use 8, 16, 32, 48, 80, 144 or 272. The count includes the driver's cores.");
    if (runtime && setting_integer(compute.time_to_live, &number) &&
        number > AZURE_MAX_MINUTES_TO_LIVE)
        finding_help(report_setting(check, runtime, runs, compute.time_to_live,
                                    "has a time to live above four hours"),
                     "Use %d minutes or fewer.", AZURE_MAX_MINUTES_TO_LIVE);
}

static void check_run(Check *check, const FlowRun *run) {
    if (run_is_on_auto_resolve(run))
        check_compute(check, NULL, (FlowRuns){.items = &run, .count = 1}, run_compute(run));
}

static void check_resource(Check *check, const Resource *resource) {
    if (resource->kind != RESOURCE_RUNTIME)
        return;
    FlowRuns runs = analysis_runs(check->analysis, resource);
    if (runs.count)
        check_compute(check, resource, runs, runtime_compute(resource));
}

const Rule rule_unsupported_compute = {
    .name = "unsupported-compute",
    .group = GROUP_CORRECTNESS,
    .fixes = FIXES_UNSAFE,
    .consequence = "The service cannot start such a cluster.",
    .check_run = check_run,
    .check_resource = check_resource,
};
