#include "base/limits.h"
#include "flow/join.h"
#include "rule/rule.h"

static bool is_always_true(const Node *node) {
    bool value = false;
    int64_t left = 0;
    int64_t right = 1;
    node = node_bare(node);
    if (node_boolean(node, &value))
        return value;
    return node_operator(node) == OP_EQUAL && node_integer(node->first, &left) &&
           node_integer(node->first->next, &right) && left == right;
}

// As in `a == b || true()`.
static bool has_true_alternative(const Node *term) {
    for (; node_operator(term) == OP_OR; term = node_bare(term->first))
        if (is_always_true(term->first->next) || is_always_true(term->first))
            return true;
    return false;
}

// Late binding may reach a column, and a parameter may be the name of one.
static bool may_hide_a_column(const Step *step, const Node *term) {
    return node_uses(step->flow, term) & (USES_HIDDEN | USES_PARAMETER | USES_UNFINISHED);
}

static bool looks_like_key(Str name) {
    return name_ends_with(name, "id") || name_ends_with(name, "key") ||
           name_ends_with(name, "code");
}

// Columns that both sides have, those named like keys first.
static void add_likely_keys(Check *check, Buffer *help, const Step *step) {
    Columns left = step_input_columns(step, 0);
    size_t count = 0;
    for (size_t i = 0; i < (size_t)left.count * 2 && count < MAX_SUGGESTED_KEYS; i++) {
        const Column *column = columns_at(left, i < left.count ? i : i - left.count);
        const Column *other = columns_find(step_input_columns(step, 1), column->name);
        if (!other || column->is_constant || looks_like_key(column->name) != (i < left.count))
            continue;
        Str name = script_spell_name(check->arena, column->name);
        Str other_name = script_spell_name(check->arena, other->name);
        buffer_format(help, "%s\n%.*s@%.*s == %.*s@%.*s", count++ ? "" : " Likely keys:",
                      STR_ARG(stream_name(check->arena, column->alias)), STR_ARG(name),
                      STR_ARG(stream_name(check->arena, other->alias)), STR_ARG(other_name));
    }
}

static Str filter_of(Arena *arena, const Flow *flow, Nodes terms) {
    Buffer filter = {0};
    VEC_EACH (const Node *, term, terms) {
        bool is_loose = terms.count > 1 && term->kind == NODE_BINARY &&
                        !operator_orderings(node_operator(term));
        buffer_print(&filter, term_index ? " && " : "filter(");
        buffer_print(&filter, is_loose ? "(" : "");
        buffer_add(&filter, flow_source(flow, term));
        buffer_print(&filter, is_loose ? ")" : "");
    }
    buffer_print(&filter, ")");
    return buffer_finish(&filter, arena);
}

// Spark still joins on the key, so this is only a note.
static void report_one_sided(Check *check, const Step *step, size_t input, Nodes terms) {
    const char *side = quote(check, step_upstream(step, input)->name);
    const char *more =
        terms.count > 1 ? arena_format(check->arena, " and %u more", terms.count - 1) : "";
    Finding *finding = report(check, at_node(step, terms.items[0]),
                              "this part%s of the condition of %s only test%s %s", more,
                              describe_step(check, step), *more ? "" : "s", side);
    finding_demote(finding);
    finding_help(finding,
                 "Filter %s before the %s, and keep only the keys in its condition, as "
                 "Microsoft advises. Spark does the same by itself, so expect no faster run.",
                 side, step_noun(step));
    Fix *fix =
        finding_fix(finding, safety_of_renaming_streams(step->flow), "Move %s%s into a filter",
                    describe_node(check, step, terms.items[0]), more);
    NewStep filter = {step_fresh_name(check->arena, step, "Filter"),
                      filter_of(check->arena, step->flow, terms)};
    step_insert_before(fix, step, input, &filter, 1);
    step_remove_terms(fix, step, terms);
}

static void check_one_sided_terms(Check *check, const Step *step, Nodes terms) {
    Nodes sides[2] = {0};
    VEC_EACH (const Node *, term, terms) {
        int input = term_filterable_input(step, term);
        if (input >= 0)
            VEC_PUSH(check->arena, sides[input], term);
    }
    for (size_t input = 0; input < COUNT_OF(sides); input++) {
        uint32_t together = sides[input].count > MAX_SEPARATE_TERMS ? sides[input].count : 1;
        for (size_t i = 0; i < sides[input].count; i += together)
            report_one_sided(check, step, input, (Nodes){&sides[input].items[i], together});
    }
}

static bool has_real_key(const Step *step, Nodes terms) {
    VEC_EACH (const Node *, term, terms) {
        const Node *left = NULL;
        const Node *right = NULL;
        if (term_is_key(step->flow, term, &left, &right) && !node_is_constant(step->flow, term))
            return true;
    }
    return false;
}

static void check_step(Check *check, const Step *step) {
    const Step *left = step_upstream(step, 0);
    const Step *right = step_upstream(step, 1);
    if (!left || !right || left->row_limit == 1 || right->row_limit == 1)
        return;
    Nodes terms = join_terms(check->arena, step);
    if (terms.count > 1 && step->flow->is_whole && has_real_key(step, terms))
        check_one_sided_terms(check, step, terms);
    bool has_constant_keys = false;
    VEC_EACH (const Node *, term, terms) {
        if (has_true_alternative(term))
            continue;
        bool spans_sides = term_spans_sides(step->flow, term);
        if (may_hide_a_column(step, term) || (spans_sides && !node_is_constant(step->flow, term)))
            return;
        has_constant_keys |= spans_sides;
    }
    if (!terms.count)
        return;
    Finding *finding =
        report(check, at_span(step, join_condition_span(step)),
               has_constant_keys ? "%s matches on constants, so each row of %s meets all rows of %s"
                                 : "%s compares no column of %s with one of %s",
               describe_step(check, step), quote(check, left->name), quote(check, right->name));
    if (join_type(step) == JOIN_CROSS)
        finding_demote(finding);
    Buffer help = {0};
    buffer_print(&help, "Add a condition that compares a column from each side.");
    add_likely_keys(check, &help, step);
    finding->help = buffer_finish(&help, check->arena).bytes;
}

const Rule rule_literal_join_condition = {
    .name = "literal-join-condition",
    .group = GROUP_PERFORMANCE,
    .fixes = FIXES_SAFE_OR_UNSAFE,
    .consequence = "Without a key, Spark pairs every row of one side with every row of the other, "
                   "or refuses with DF-Executor-SystemImplicitCartesian.",
    .steps = JOIN_STEPS,
    .check_step = check_step,
};
