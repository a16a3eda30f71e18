#include "rule/shared_fixes.h"

#include "base/hazard.h"
#include "factory/run_log.h"
#include "rewrite/run_edit.h"

void offer_to_remove_partitioning(Check *check, Finding *finding, const Step *step) {
    finding_help(finding, "On the step's Optimize tab, choose \"Use current partitioning\".");
    Fix *fix = finding_fix(finding, safety_of_removing_partitioning(step), "Remove the %s from %s",
                           step->partitioning.is_single ? "single partition" : "partitioning",
                           quote(check, step->name));
    step_remove_item(fix, step, step->partitioning.clause);
}

void offer_to_remove_sort(Check *check, Finding *finding, const Step *sort) {
    const char *obstacle = step_bypass_obstacle(sort);
    if (obstacle) {
        finding_help(finding, "Remove the sort by hand. There is no fix because %s.", obstacle);
        return;
    }
    finding_help(finding,
                 "Remove the sort. If the output must be in order, sort just before the sink.");
    step_bypass(finding_fix(finding, safety_of_removing_sort(sort), "Remove sort %s",
                            quote(check, sort->name)),
                sort);
}

// A pipeline that comes without any flow says nothing either way.
static bool flow_is_in_doubt(const FlowRun *run, const Flow *flow) {
    const Factory *factory = run->activity->pipeline->resource->factory;
    if (!flow)
        return run->flow.json && (factory->by_name[RESOURCE_FLOW].count || factory->is_partial);
    return !flow->is_readable || run->flow.is_dynamic;
}

void offer_to_lower_logging(Check *check, Finding *finding, const FlowRun *run, const char *level) {
    Answer is_read = run_log_is_read(check->analysis, run);
    if (is_read == ANSWER_YES) {
        finding_help(finding,
                     "%s There is no fix because a pipeline reads this run's log: check "
                     "that what it needs is still there.",
                     finding->help);
        return;
    }
    const Flow *flow = analysis_flow(check->analysis, run->flow.target);
    Safety safety = PROVED_SAFE;
    if (is_read == ANSWER_UNKNOWN)
        safety =
            unsafe("A deployment decides part of the pipeline, which may read this run's log.");
    else if (HAZARD(flow_is_in_doubt(run, flow)))
        safety = unsafe("The flow is not known for certain, and may need another level.");
    else if (HAZARD(flow && flow->output_sink))
        safety =
            unsafe("The activity's output then holds the cached rows, which may not exceed 2 MB.");
    run_set_trace_level(finding_fix(finding, safety, "Set traceLevel to \"%s\"", level), run,
                        level);
}

void offer_to_set_broadcast(Finding *finding, const Step *step, const char *value) {
    Fix *fix = finding_fix(
        finding, unsafe("Row order can change, and so may the number of files that a sink writes."),
        "Set broadcast to %s", value);
    step_set_property(fix, step, "broadcast", value);
}
