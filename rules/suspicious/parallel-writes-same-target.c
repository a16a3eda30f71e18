#include "factory/data/races.h"
#include "pipeline/loops.h"
#include "rule/rule.h"

// The property by which a sink replaces what is there, or NULL.
static const Node *overwriting_property(const Step *sink) {
    if (sink->kind != STEP_SINK || sink->store.kind == STORE_CACHE)
        return NULL;
    if (step_flag(sink, "truncate") == ANSWER_YES)
        return step_property(sink, "truncate");
    if (store_is_relational(sink->store.kind) && step_flag(sink, "recreate") == ANSWER_YES)
        return step_property(sink, "recreate");
    return sink->store.kind == STORE_FILE ? step_property(sink, "partitionFileNames") : NULL;
}

static bool target_is_fixed(const Analysis *analysis, const FlowRun *run, const Step *sink) {
    VEC_EACH (Expression, expression, sink->expressions)
        if (expression.role == ROLE_PROPERTY && node_uses(sink->flow, expression.root))
            return false;
    if (step_property(sink, "rowUrlColumn") || step_property(sink, "rowFolderUrlColumn") ||
        sink->partitioning.scheme == PARTITION_KEY || !sink->entry)
        return false;
    const Resource *dataset = reference_resource(sink->store.dataset);
    if (sink->store.dataset.json &&
        (!dataset || analysis_reads(analysis, dataset)->clock_or_chance))
        return false;
    const Formulas *in_pipeline = analysis_formulas(analysis, run->activity->pipeline->resource);
    return !formulas_within(analysis_formulas(analysis, sink->flow->storage.owner),
                            sink->entry->json)
                .count &&
           !formulas_within(in_pipeline, run_dataset_arguments(run, sink->name)).count &&
           !formulas_within(in_pipeline, run_service_arguments(run, sink->name)).count;
}

// `activity` is in the loop: the run itself, or the call of the run's pipeline.
static void check_sinks(Check *check, const Activity *activity, const FlowRun *run) {
    const Flow *flow = analysis_flow(check->analysis, run->flow.target);
    if (!flow || run->flow.is_dynamic)
        return;
    const Activity *loop = activity_loop(activity);
    Finding *finding = NULL;
    VEC_EACH (const Step *, sink, flow->steps) {
        const Node *property = overwriting_property(sink);
        if (!property || !target_is_fixed(check->analysis, run, sink))
            continue;
        if (!finding)
            finding = report(check, at_activity(activity, NULL),
                             "all rounds of parallel loop %s overwrite the target of %s in data "
                             "flow %s",
                             quote(check, loop->name), describe_step(check, sink),
                             quote(check, flow->resource->name));
        finding_relate(finding, at_node(sink, property), "every round replaces the same target");
    }
    if (!finding)
        return;
    finding_relate(finding, at_activity(loop, NULL), "this loop is not sequential");
    finding_help(finding, "Make the target depend on item(), or clear it once before the loop and "
                          "append. A sequential loop would still keep only the last round's rows.");
    // A condition may let only one item through.
    if (activity->parent != loop || activity_is(run->activity->parent, ACTIVITY_CONDITION))
        finding_demote(finding);
}

static void check_run(Check *check, const FlowRun *run) {
    if (loop_is_parallel(activity_loop(run->activity)) == ANSWER_YES)
        check_sinks(check, run->activity, run);
}

static void check_activity(Check *check, const Activity *activity) {
    if (loop_is_parallel(activity_loop(activity)) != ANSWER_YES)
        return;
    const Resource *called = activity_called_pipeline(check->arena, activity);
    if (!called || pipeline_runs_one_at_a_time(called))
        return;
    FlowRuns runs = analysis_runs(check->analysis, called);
    VEC_EACH (const FlowRun *, run, runs)
        if (loop_is_parallel(activity_loop(run->activity)) != ANSWER_YES)
            check_sinks(check, activity, run);
}

static const char *describe_contender(Check *check, Contender contender) {
    return contender.branch
               ? arena_format(check->arena, "activity %s", quote(check, contender.branch->name))
               : arena_format(check->arena, "pipeline %s", quote(check, contender.called->name));
}

static void report_race(Check *check, const Resource *resource, const Race *race) {
    const DataUse *first = race->first.use;
    const DataUse *second = race->second.use;
    Finding *finding = report(
        check, race->second.branch ? at_activity(race->second.branch, NULL) : at_resource(resource),
        "%s %s %s, which %s %s at the same time", describe_contender(check, race->second),
        data_access_name(second->access), describe_data(check, second->data),
        describe_contender(check, race->first), data_access_name(first->access));
    finding_about(finding, first->data.name);
    finding_relate(finding, at_use(first), "%s %s it", describe_user(check, first),
                   data_access_name(first->access));
    if (second->step || race->second.called)
        finding_relate(finding, at_use(second), "%s %s it", describe_user(check, second),
                       data_access_name(second->access));
    finding_help(
        finding,
        race->second.branch
            ? "Make one depend on the other. A call of a pipeline must also wait for its "
              "completion."
            : "A trigger starts all its pipelines at once. Call them in order from one pipeline.");
}

static void check_resource(Check *check, const Resource *resource) {
    Races races = resource_races(check->arena, check->analysis, resource);
    VEC_EACH (Race, race, races)
        report_race(check, resource, &race);
}

const Rule rule_parallel_writes_same_target = {
    .name = "parallel-writes-same-target",
    .group = GROUP_SUSPICIOUS,
    .consequence = "The runs collide and fail, erase each other's rows, or read half of them.",
    .check_resource = check_resource,
    .check_run = check_run,
    .check_activity = check_activity,
};
