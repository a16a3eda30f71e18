#include "rule/shared_fixes.h"

static const char *how_it_is_lost(const Step *step) {
    if (step_repartitions(step))
        return "repartitions the rows";
    if (step->kind == STEP_SINK)
        return "writes to a table, which keeps no order";
    return step->kind == STEP_SORT ? "sorts them again" : "regroups the rows";
}

// A sum of floating-point numbers depends on their order, so Spark keeps a sort for it.
static bool is_exact_in_any_order(const Step *aggregate, const Node *call) {
    if (name_in(call->text, "count countIf countAll countDistinct min minIf max maxIf"))
        return true;
    const Type *type = call->first ? node_type(aggregate->flow, call->first) : NULL;
    return name_in(call->text, "sum avg mean") && type_is_whole(type);
}

static bool spark_drops_a_sort_before(const Step *step) {
    if (step->kind != STEP_AGGREGATE)
        return step->kind == STEP_SORT;
    VEC_EACH (Expression, expression, step->expressions)
        NODE_WALK (node, expression.root) {
            const Function *function = node_function(step->flow, node);
            if (function && function->kind == FUNCTION_AGGREGATE &&
                !is_exact_in_any_order(step, node))
                return false;
        }
    return true;
}

// Whether Spark leaves the sort out by itself, on every path from it.
static bool is_free(Check *check, const Step *sort) {
    Steps pending = {0};
    VEC_PUSH(check->arena, pending, sort);
    VEC_EACH (const Step *, step, pending) {
        if (!step->readers.count)
            return false;
        VEC_EACH (const Input *, input, step->readers) {
            if (spark_drops_a_sort_before(input->reader))
                continue;
            if (input->reader->inputs.count > 1 || step_has(input->reader, SORTS | REGROUPS))
                return false;
            VEC_PUSH(check->arena, pending, input->reader);
        }
    }
    return true;
}

static void check_step(Check *check, const Step *sort) {
    const Step *loser = sort->order_lost_at;
    // With one partition the order is kept on purpose. Before a join, sort-before-join reports it.
    if (!loser || sort->partitioning.is_single || (sort->next_join && !sort->order_is_used) ||
        sort->row_limit == 1)
        return;
    // Sorting within partitions that the sort itself lays out is a way to order each file.
    if (loser == sort && (sort->reads_order || sort->partitioning.scheme >= PARTITION_RANGE))
        return;
    Finding *finding =
        report(check, at_node(sort, sort->body), "the order of sort %s is lost when %s %s",
               quote(check, sort->name), loser == sort ? "it" : describe_step(check, loser),
               how_it_is_lost(loser));
    if (loser != sort)
        finding_relate(finding, at_span(loser, step_keyword_span(loser)), "the %s",
                       step_noun(loser));
    offer_to_remove_sort(check, finding, sort);
    if (sort->flow->is_whole && is_free(check, sort)) {
        finding_demote(finding);
        finding_help(finding, "%s Spark leaves out such a sort by itself, so expect no faster run.",
                     finding->help);
    }
}

const Rule rule_sort_order_lost = {
    .name = "sort-order-lost",
    .group = GROUP_PERFORMANCE,
    .fixes = FIXES_SAFE_OR_UNSAFE,
    .consequence = "Nothing gets to use the order, and a sort that Spark runs shuffles every row.",
    .steps = KIND(STEP_SORT),
    .check_step = check_step,
};
