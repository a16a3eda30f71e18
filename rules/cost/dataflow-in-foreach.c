#include "base/limits.h"
#include "factory/rounds.h"
#include "pipeline/loops.h"
#include "pipeline/runtime.h"
#include "rule/rule.h"

// Microsoft advises a loop to read several sheets.
static bool reads_excel(const Check *check, const FlowRun *run) {
    const Flow *flow = analysis_flow(check->analysis, run->flow.target);
    if (!flow)
        return false;
    VEC_EACH (const Step *, step, flow->steps) {
        const Resource *dataset = reference_resource(step->store.dataset);
        if (step->kind == STEP_SOURCE && (name_is(step_text(step, "format"), "excel") ||
                                          (dataset && name_is(dataset->type, "Excel"))))
            return true;
    }
    return false;
}

static bool lists_folder(const Activity *loop) {
    return name_find(activity_setting(loop, "items").text, str(".childItems")) != STR_NOT_FOUND;
}

// Whether every round is sure to start a cluster that one run for all items would save.
static bool is_plain_waste(const Check *check, const FlowRun *run, bool is_parallel) {
    return (is_parallel || run_stays_warm(run) == ANSWER_NO) &&
           !activity_is(run->activity->parent, ACTIVITY_CONDITION) && !reads_excel(check, run);
}

static void check_activity(Check *check, const Activity *loop) {
    if (!activity_is(loop, ACTIVITY_LOOP))
        return;
    Rounds rounds = {0};
    rounds_add_loop(check->arena, check->analysis, &rounds, loop);
    if (!rounds.runs.count)
        return;
    bool is_parallel = loop_is_parallel(loop) == ANSWER_YES && !rounds.is_queued;
    bool is_warm = true;
    const FlowRun *wasteful = NULL;
    VEC_EACH (const FlowRun *, run, rounds.runs) {
        is_warm &= run_stays_warm(run) == ANSWER_YES;
        if (!wasteful && is_plain_waste(check, run, is_parallel))
            wasteful = run;
    }
    // One after another on a warm cluster is what the fix leads to.
    if (is_warm && !is_parallel)
        return;
    const FlowRun *shown = wasteful ? wasteful : rounds.runs.items[0];
    Finding *finding =
        report(check, at_activity(loop, NULL), "loop %s runs data flow activity %s once a round",
               quote(check, loop->name), quote(check, shown->activity->name));
    for (size_t i = 0; i < rounds.runs.count && i < MAX_RELATED_RUNS; i++)
        finding_relate(finding, at_activity(rounds.runs.items[i]->activity, NULL),
                       "needs a cluster in each round");
    finding_help(finding,
                 "Each run that finds no warm cluster costs %s. Handle all items in one run, with "
                 "a folder, wildcard paths, a file list or a query. Failing that, loop "
                 "sequentially on a runtime with a time to live.",
                 describe_cold_starts(check->arena, run_compute(shown), 1));
    // An Until has no list to hand to one run. Parallel starts overlap, and one run is known to be
    // able to take all the items only when they are a folder's files.
    if (!wasteful || !activity_is(loop, ACTIVITY_FOR_EACH) || (is_parallel && !lists_folder(loop)))
        finding_demote(finding);
    if (is_warm && !rounds.may_not_wait)
        json_set_member(
            finding_fix(finding,
                        unsafe("The rounds then share a warm cluster one after another, so "
                               "the loop may take longer."),
                        "Make loop %s sequential", quote(check, loop->name)),
            loop->settings, "isSequential", str("true"));
}

const Rule rule_dataflow_in_foreach = {
    .name = "dataflow-in-foreach",
    .group = GROUP_COST,
    .fixes = FIXES_UNSAFE,
    .consequence = "Each round needs a cluster, however little data it has.",
    .check_activity = check_activity,
    .is_seldom_mended = true,
};
