#include "flow/join.h"
#include "flow/values/assume.h"
#include "rule/rule.h"

// Such a filter says in words that it wants, or has thought of, the rows without a match.
static bool mentions_absence(const Flow *flow, const Node *condition) {
    NODE_WALK (node, condition)
        if (node_is(node, NODE_CALL) && name_in(node->text, "isNull notNull isMatch"))
            return true;
    return node_uses(flow, condition) & USES_HIDDEN;
}

// Whether every row of the join passes the filter's step. If not, another branch may take the rest.
static bool is_only_way_out(const Step *join, const Step *filter) {
    const Step *step = step_upstream(filter, 0);
    for (; step && step != join; step = step_upstream(step, 0))
        if (step->readers.count > 1 || step->inputs.count > 1)
            return false;
    return step && join->readers.count == 1;
}

static void check_step(Check *check, const Step *filter) {
    const Node *condition = filter->expressions.count ? filter->expressions.items[0].root : NULL;
    if (!condition || !(filter->kinds_above & (KIND(STEP_JOIN) | KIND(STEP_LOOKUP))) ||
        mentions_absence(filter->flow, condition))
        return;
    Reasoner reasoner = {check->arena, filter};
    const Assumption *known = NULL;
    if (!assume(&reasoner, condition, TRUTH_TRUE, &known))
        return;
    for (; known; known = known->older) {
        const Value *before = node_value(filter->flow, known->subject);
        const Step *join = before ? before->nulled_by : NULL;
        if (!node_column(filter->flow, known->subject) || known->value->nulls != NULLS_NEVER ||
            !step_is(join, KIND(STEP_JOIN) | KIND(STEP_LOOKUP)) || !is_only_way_out(join, filter))
            continue;
        bool is_full = join_type(join) == JOIN_FULL;
        Finding *finding =
            report(check, at_node(filter, known->subject),
                   "%s drops every row%s that %s kept without a match: %s is null there",
                   describe_step(check, filter), is_full ? " of one side" : "",
                   describe_step(check, join), describe_node(check, filter, known->subject));
        finding_relate(finding, at_step(join), "this keeps rows without a match");
        finding_help(finding,
                     "To keep them, filter that side before the %s, or add \"|| isNull(...)\". "
                     "If they should go, use %s join.",
                     step_noun(join), is_full ? "a left or right" : "an inner");
        return;
    }
}

const Rule rule_outer_join_made_inner = {
    .name = "outer-join-made-inner",
    .group = GROUP_SUSPICIOUS,
    .severity = SEVERITY_NOTE,
    .consequence =
        "Rows without a match are lost without a word, as if the join were an inner one.",
    .steps = KIND(STEP_FILTER),
    .check_step = check_step,
};
