#include "flow/join.h"
#include "rule/rule.h"

static bool is_inequality_of_sides(const Flow *flow, const Node *term) {
    Operator op = node_operator(term);
    return op >= OP_NOT_EQUAL && op <= OP_GREATER_OR_EQUAL && term_spans_sides(flow, term) &&
           !(node_uses(flow, term) & USES_HIDDEN);
}

static void check_step(Check *check, const Step *step) {
    if (join_type(step) == JOIN_CROSS || !join_type(step))
        return;
    if (step_property(step, "broadcast") && !name_in(step_text(step, "broadcast"), "auto off none"))
        return;
    const Node *inequality = NULL;
    bool may_have_key = false;
    Nodes terms = join_terms(check->arena, step);
    VEC_EACH (const Node *, term, terms) {
        const Node *left = NULL;
        const Node *right = NULL;
        if (!inequality && is_inequality_of_sides(step->flow, term))
            inequality = term;
        may_have_key |= term_is_key(step->flow, term, &left, &right) ||
                        (node_uses(step->flow, term) & (USES_HIDDEN | USES_PARAMETER));
    }
    if (!inequality)
        return;
    Finding *finding =
        report(check, at_node(step, inequality),
               "%s compares its sides with \"%s\", but has no fixed broadcast",
               describe_step(check, step), operator_symbol(node_operator(inequality)));
    finding_help(finding, "Broadcast the side that fits in memory, with broadcast: 'left' or "
                          "broadcast: 'right'.");
    // Spark can join on the key and filter afterwards. Whether Azure lets it is not confirmed.
    if (may_have_key)
        finding_demote(finding);
}

const Rule rule_non_equi_join_needs_broadcast = {
    .name = "non-equi-join-needs-broadcast",
    .group = GROUP_CORRECTNESS,
    .consequence = "Azure requires a fixed broadcast of one side for a join on an inequality.",
    .steps = KIND(STEP_JOIN) | KIND(STEP_LOOKUP),
    .check_step = check_step,
};
