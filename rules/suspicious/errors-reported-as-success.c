#include "pipeline/loops.h"
#include "pipeline/wiring.h"
#include "rule/rule.h"

static void check_step(Check *check, const Step *sink) {
    if (!store_is_relational(sink->store.kind) ||
        step_flag(sink, "reportSuccessOnError") != ANSWER_YES ||
        !name_is(step_text(sink, "errorHandlingOption"), "allErrors") ||
        step_flag(sink, "outputRejectedData") != ANSWER_NO)
        return;
    Finding *finding = report(check, at_node(sink, step_property(sink, "reportSuccessOnError")),
                              "%s drops rejected rows without a record and reports success",
                              describe_step(check, sink));
    finding_help(finding, "Turn on \"Output rejected data\", or let the run fail.");
    step_set_property(
        finding_fix(finding, unsafe("A run that has rejected rows fails, where it now succeeds."),
                    "Set reportSuccessOnError: false on %s", quote(check, sink->name)),
        sink, "reportSuccessOnError", "false");
}

static bool is_load(const Activity *activity) {
    return !activity->is_inactive &&
           (activity_is(activity, ACTIVITY_RUN_FLOW) || activity_is(activity, ACTIVITY_COPY));
}

static bool loads_data(const Activity *activity) {
    Activities contents = activity_contents(activity);
    VEC_EACH (const Activity *, inner, contents)
        if (is_load(inner))
            return true;
    return is_load(activity);
}

static void check_resource(Check *check, const Resource *resource) {
    if (!resource->pipeline)
        return;
    Activities loads = pipeline_hidden_failures(check->arena, resource->pipeline, loads_data);
    if (!loads.count)
        return;
    const Activity *first = loads.items[0];
    Finding *finding = report(check, at_activity(first, NULL),
                              "pipeline %s can end as a success although activity %s failed",
                              quote(check, resource->name), quote(check, first->name));
    for (size_t i = 1; i < loads.count; i++)
        finding_relate(finding, at_activity(loads.items[i], NULL), "the same holds for this one");
    finding_help(finding, "Only a pipeline's last activities decide its result, and those that "
                          "follow this one go on after a failure. If the run should fail, add a "
                          "Fail activity that depends on this one with Failed.");
    finding_demote(finding);
}

const Rule rule_errors_reported_as_success = {
    .name = "errors-reported-as-success",
    .group = GROUP_SUSPICIOUS,
    .fixes = FIXES_UNSAFE,
    .consequence = "Rows are not loaded, yet the run is a success and raises no alert.",
    .check_resource = check_resource,
    .steps = KIND(STEP_SINK),
    .check_step = check_step,
};
