#include "base/limits.h"
#include "flow/values/assume.h"
#include "rule/rule.h"

static Reasoner reasoner_for(Check *check, const Step *step) {
    return (Reasoner){check->arena, step, .trusts_parameters = true};
}

static bool varies(const Flow *flow, const Node *node) {
    Uses uses = node_uses(flow, node);
    return uses & (USES_VARYING_COLUMN | USES_PARAMETER | USES_HIDDEN) &&
           !(uses & (USES_NONDETERMINISM | USES_UNFINISHED));
}

// ANSWER_YES when it is never false, ANSWER_NO when it is never true.
static Answer verdict_of(const Flow *flow, const Node *condition) {
    const Value *value = node_value(flow, condition);
    return !value_admits(value, datum_boolean(true))    ? ANSWER_NO
           : !value_admits(value, datum_boolean(false)) ? ANSWER_YES
                                                        : ANSWER_UNKNOWN;
}

static bool check_operands(Check *check, const Step *step, const Node *node, Operator op) {
    const Node *left = node->first;
    if (!varies(step->flow, left) || !node_same(step->flow, left, left->next) ||
        node_fact(step->flow, node_bare(left))->resolution >= NAME_MISSING)
        return false;
    unsigned orderings = op == OP_EQUAL_ANY_CASE ? ORDER_EQUAL : operator_orderings(op);
    // upsertIf(id == id) and a join on a - a == b - b are more ways to say "all rows".
    if (orderings ? orderings & ORDER_EQUAL && step->kind == STEP_ALTER_ROW
                  : step_has(step, MATCHES))
        return true;
    const char *result = op == OP_SUBTRACT         ? "always 0"
                         : op == OP_DIVIDE         ? "always 1"
                         : orderings & ORDER_EQUAL ? "never false"
                                                   : "never true";
    Finding *finding = report(check, at_node(step, node), "%s: %s is on both sides", result,
                              describe_node(check, step, left));
    finding_help(finding, "One side was probably meant to be another column.");
    return true;
}

static void check_quoted_name(Check *check, const Step *step, const Node *test, Answer verdict) {
    NODE_EACH (operand, test) {
        Str name = {0};
        if (!node_string(operand, &name) || !columns_find(step_input_columns(step, 0), name) ||
            node_uses(step->flow, test) ||
            (test->first->next && node_same(step->flow, test->first, test->first->next)))
            continue;
        Finding *finding =
            report(check, at_node(step, test), "%s true: %s is text, not the column",
                   verdict == ANSWER_YES ? "always" : "never", describe_node(check, step, operand));
        finding_help(finding, "To read the column, write %s without quotes.",
                     script_spell_name(check->arena, name).bytes);
        return;
    }
}

// Whether it leaves a whole filter, output, policy or join without rows.
static bool empties_condition(const Flow *flow, Expression expression) {
    return expression.role == ROLE_CONDITION && verdict_of(flow, expression.root) == ANSWER_NO;
}

static void check_comparison(Check *check, const Step *step, const Node *node, Answer verdict) {
    const Flow *flow = step->flow;
    bool is_swapped = !node_uses(flow, node->first);
    const Node *subject = is_swapped ? node->first->next : node->first;
    const Node *literal = is_swapped ? node->first : node->first->next;
    const Value *value = node_value(flow, subject);
    Datum datum;
    if (!value || node_uses(flow, literal) || !value_constant(node_value(flow, literal), &datum) ||
        datum.kind == DATUM_NULL)
        return;
    // Testing again what a filter has settled is cautious, and a constant column is a switch.
    bool may_be_meant = value->options.count == 1 || value->nulls == NULLS_ALWAYS ||
                        step_has(value->settled_by, TAKES_CONDITIONS);
    const char *evidence = value_against(check->arena, value, datum);
    bool empties = verdict == ANSWER_NO && empties_condition(flow, check->expression);
    if (!evidence || (may_be_meant && !empties))
        return;
    Finding *finding = report(
        check, at_node(step, node), "%s is %s true: %s %s", describe_node(check, step, node),
        verdict == ANSWER_YES ? "always" : "never", describe_node(check, step, subject), evidence);
    finding_help(finding, "Compare it with a value that it can have.");
    if (value->settled_by && value->settled_by != step)
        finding_relate(finding, at_step(value->settled_by), "%s makes it so",
                       describe_step(check, value->settled_by));
}

// The earlier term that, with the one at `index`, rules the truth out; NULL when it takes several.
static const Node *opponent(Reasoner *reasoner, Nodes terms, size_t index, Truth truth) {
    for (size_t i = 0; i < index; i++) {
        const Assumption *known = NULL;
        if (assume(reasoner, terms.items[i], truth, &known) &&
            !assume(reasoner, terms.items[index], truth, &known))
            return terms.items[i];
    }
    return NULL;
}

static void check_repeated_term(Check *check, const Step *step, Nodes terms) {
    for (size_t i = 1; i < terms.count && terms.count <= MAX_COMPARED_TERMS; i++) {
        for (size_t earlier = 0; earlier < i && varies(step->flow, terms.items[i]); earlier++) {
            if (!node_same(step->flow, terms.items[earlier], terms.items[i]))
                continue;
            Finding *finding = report(check, at_node(step, terms.items[i]), "%s is tested twice",
                                      describe_node(check, step, terms.items[i]));
            finding_help(finding, "Remove one, unless it was meant to test something else.");
            finding_demote(finding);
            return;
        }
    }
}

static void check_chain(Check *check, const Step *step, const Node *chain, Operator op) {
    Nodes terms = node_terms(check->arena, chain, op);
    Truth truth = op == OP_AND ? TRUTH_TRUE : TRUTH_FALSE;
    Reasoner reasoner = reasoner_for(check, step);
    const Assumption *known = NULL;
    for (size_t i = 0; i < terms.count; i++) {
        const Node *term = terms.items[i];
        if (assume(&reasoner, term, truth, &known))
            continue;
        // A term that decides alone is meant, as false() is, or has its own finding.
        if (!can_have_outcome(&reasoner, term, truth, NULL))
            return;
        const Node *other = opponent(&reasoner, terms, i, truth);
        Finding *finding =
            report(check, at_node(step, chain), "%s: %s and %s cannot both be %s",
                   op == OP_AND ? "never true" : "never false",
                   other ? describe_node(check, step, other) : "the terms before it",
                   describe_node(check, step, term), op == OP_AND ? "true" : "false");
        finding_help(finding, "Did you mean %s, or another column?", op == OP_AND ? "||" : "&&");
        finding->correction =
            (Correction){str(operator_symbol(op)), str(op == OP_AND ? "||" : "&&"), true};
        if (chain->kind == NODE_CALL)
            finding->correction = (Correction){chain->text, str(op == OP_AND ? "or" : "and")};
        return;
    }
    check_repeated_term(check, step, terms);
}

// The one earlier condition that takes all rows of the one at `index`, or NULL.
static const Node *hider_of(Reasoner *reasoner, Nodes conditions, size_t index) {
    for (size_t i = 0; i < index; i++) {
        const Assumption *known = NULL;
        if (!assume(reasoner, conditions.items[i], TRUTH_NOT_TRUE, &known) ||
            !can_have_outcome(reasoner, conditions.items[index], TRUTH_TRUE, known))
            return conditions.items[i];
    }
    return NULL;
}

static void report_hidden(Check *check, const Step *step, const Node *condition,
                          const Node *hider) {
    // A constant column is a switch, true() after a full list is its default, and an upsert does
    // the work of an insert or an update.
    if (hider ? node_uses(step->flow, hider) && node_is_constant(step->flow, hider)
              : !node_uses(step->flow, condition))
        return;
    if (hider && node_is_call(hider->parent, "upsertIf") &&
        !node_is_call(condition->parent, "deleteIf"))
        return;
    bool is_policy = step->kind == STEP_ALTER_ROW && condition->parent->parent == step->body;
    const char *cause = "the conditions before it take those rows";
    if (hider && !is_policy && node_same(step->flow, hider, condition))
        cause = "the same test comes before it";
    else if (hider)
        cause = arena_format(check->arena, "%s takes those rows first",
                             describe_node(check, step, is_policy ? hider->parent : hider));
    const Node *shown = is_policy ? condition->parent : condition;
    Finding *finding = report(check, at_node(step, shown), "%s never gets a row: %s",
                              describe_node(check, step, shown), cause);
    if (hider)
        finding_relate(finding, at_node(step, hider), "the first condition that holds decides");
    finding_help(finding, "Put the narrower condition first, or correct one of them.");
}

// Of conditions where the first that holds decides. Reports the first that can never be that one.
static void check_hidden(Check *check, const Step *step, Nodes conditions) {
    Reasoner reasoner = reasoner_for(check, step);
    const Assumption *known = NULL;
    bool has_rows_left = true;
    for (size_t i = 0; i < conditions.count; i++) {
        const Node *condition = conditions.items[i];
        if (i && !(has_rows_left && can_have_outcome(&reasoner, condition, TRUTH_TRUE, known)) &&
            can_have_outcome(&reasoner, condition, TRUTH_TRUE, NULL)) {
            report_hidden(check, step, condition, hider_of(&reasoner, conditions, i));
            return;
        }
        has_rows_left = has_rows_left && assume(&reasoner, condition, TRUTH_NOT_TRUE, &known);
    }
}

static bool is_branching(const Node *node) {
    return node_is(node, NODE_CALL) && name_in(node->text, "iif case");
}

static bool is_default_branch(const Node *node) {
    while (node_is(node->parent, NODE_GROUP))
        node = node->parent;
    return !node->next && is_branching(node->parent) && node_child_count(node->parent) % 2;
}

static void check_branches(Check *check, const Step *step, const Node *call) {
    size_t count = node_child_count(call);
    if (count == 3 && node_same(step->flow, call->first->next, call->first->next->next) &&
        !(node_uses(step->flow, call) & USES_UNFINISHED)) {
        Finding *finding = report(check, at_node(step, call), "both branches give %s",
                                  describe_node(check, step, call->first->next));
        finding_help(finding, "One of them was probably meant to give something else.");
    }
    if (is_default_branch(call))
        return;
    Nodes conditions = {0};
    while (is_branching(call)) {
        const Node *argument = call->first;
        for (; argument && argument->next; argument = argument->next->next)
            VEC_PUSH(check->arena, conditions, argument);
        call = node_bare(argument);
    }
    if (conditions.count > 1)
        check_hidden(check, step, conditions);
}

static void check_node(Check *check, const Step *step, const Node *node) {
    Operator op = node_operator(node);
    if (op == OP_AND || op == OP_OR) {
        if (!node_continues_chain(node))
            check_chain(check, step, node, op);
        return;
    }
    if (is_branching(node))
        check_branches(check, step, node);
    bool compares = operator_orderings(op);
    if ((compares || op == OP_EQUAL_ANY_CASE || op == OP_SUBTRACT || op == OP_DIVIDE) &&
        check_operands(check, step, node, op))
        return;
    Answer verdict =
        compares || node_is_call(node, "isNull") ? verdict_of(step->flow, node) : ANSWER_UNKNOWN;
    if (verdict && !node_uses(step->flow, node))
        check_quoted_name(check, step, node, verdict);
    else if (verdict && compares)
        check_comparison(check, step, node, verdict);
}

static void check_step(Check *check, const Step *step) {
    if (step->kind == STEP_SPLIT && !split_takes_first(step))
        return;
    Nodes conditions = {0};
    VEC_EACH (Expression, expression, step->expressions)
        if (expression.role == ROLE_CONDITION)
            VEC_PUSH(check->arena, conditions, expression.root);
    if (conditions.count > 1)
        check_hidden(check, step, conditions);
}

const Rule rule_dead_logic = {
    .name = "dead-logic",
    .group = GROUP_SUSPICIOUS,
    .consequence =
        "The step runs, but every row goes one way, so rows are lost or get a wrong value.",
    .steps = KIND(STEP_SPLIT) | KIND(STEP_ALTER_ROW),
    .check_step = check_step,
    .nodes = NODE_KIND(NODE_BINARY) | NODE_KIND(NODE_CALL),
    .check_node = check_node,
};
