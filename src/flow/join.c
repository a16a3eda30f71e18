#include "flow/join.h"

#include "base/hazard.h"
#include "flow/values/values.h"

#define BOTH_SIDES (USES_LEFT | USES_RIGHT)

JoinType join_type(const Step *join) {
    static const char *const spellings[] = {
        [JOIN_INNER] = "inner", [JOIN_LEFT] = "left left_outer", [JOIN_RIGHT] = "right right_outer",
        [JOIN_FULL] = "outer",  [JOIN_CROSS] = "cross",
    };
    if (join->kind != STEP_JOIN)
        return JOIN_LEFT;
    Str text = step_text(join, "joinType");
    for (JoinType type = JOIN_INNER; type <= JOIN_CROSS; type++)
        if (name_in(text, spellings[type]))
            return type;
    return JOIN_UNKNOWN;
}

bool join_compares_exactly(const Step *step) {
    bool may_be_fuzzy =
        step_property(step, "matchType") && !name_is(step_text(step, "matchType"), "exact");
    return !HAZARD(may_be_fuzzy) && !HAZARD(step_flag(step, "ignoreSpaces") != ANSWER_NO);
}

Nodes join_terms(Arena *arena, const Step *step) {
    Nodes terms = {0};
    VEC_EACH (Expression, expression, step->expressions) {
        Nodes more = expression.role == ROLE_CONDITION ? node_terms(arena, expression.root, OP_AND)
                                                       : (Nodes){0};
        VEC_EACH (const Node *, term, more)
            VEC_PUSH(arena, terms, term);
    }
    return terms;
}

Span join_condition_span(const Step *step) {
    Span span = {0};
    VEC_EACH (Expression, expression, step->expressions)
        if (expression.role == ROLE_CONDITION)
            span = span.end ? span_join(span, expression.root->span) : expression.root->span;
    return span;
}

bool term_spans_sides(const Flow *flow, const Node *term) {
    return (node_uses(flow, term) & BOTH_SIDES) == BOTH_SIDES;
}

bool term_is_key(const Flow *flow, const Node *term, const Node **left, const Node **right) {
    Operator op = node_operator(term);
    if (op != OP_EQUAL && op != OP_EQUAL_NULL_SAFE && op != OP_EQUAL_ANY_CASE)
        return false;
    bool is_swapped = node_uses(flow, term->first) & USES_RIGHT;
    *left = is_swapped ? term->first->next : term->first;
    *right = is_swapped ? term->first : term->first->next;
    return (node_uses(flow, *left) & BOTH_SIDES) == USES_LEFT &&
           (node_uses(flow, *right) & BOTH_SIDES) == USES_RIGHT;
}

int term_filterable_input(const Step *step, const Node *term) {
    Uses uses = node_uses(step->flow, term) & ~(Uses)(USES_COLUMN | USES_VARYING_COLUMN);
    Uses side = uses & BOTH_SIDES;
    if (!side || side == BOTH_SIDES || HAZARD(uses != side) || HAZARD(!join_compares_exactly(step)))
        return -1;
    // Rows of a side that the join keeps unmatched must not be filtered out before it.
    JoinType type = join_type(step);
    bool drops_unmatched = type == JOIN_INNER || type == JOIN_CROSS ||
                           type == (side == USES_RIGHT ? JOIN_LEFT : JOIN_RIGHT);
    return HAZARD(!drops_unmatched) ? -1 : side == USES_RIGHT;
}

// The column of that side which the term matches with a value of the same type, or NULL.
static const Column *matched_key(const Step *step, const Node *term, size_t side) {
    const Node *operands[2] = {0};
    if (HAZARD(node_operator(term) != OP_EQUAL) ||
        !term_is_key(step->flow, term, &operands[0], &operands[1]) ||
        HAZARD(node_uses(step->flow, term) & (USES_HIDDEN | USES_PARAMETER)))
        return NULL;
    // A conversion could make two keys equal.
    const Type *type = node_type(step->flow, operands[side]);
    bool is_plain = type_is_exact(type) && type->kind < TYPE_ARRAY &&
                    (type->kind != TYPE_DECIMAL || type->precision);
    if (HAZARD(!is_plain) ||
        HAZARD(type_merge(type, node_type(step->flow, operands[!side])) != type))
        return NULL;
    return node_column(step->flow, operands[side]);
}

bool join_side_is_unique(Arena *arena, const Step *step, size_t side) {
    // A row limit is not proof enough: it may be read from a query that a parameter extends.
    const Stream *input = step_input(step, side);
    if (!input || !input->keys.count || HAZARD(!join_compares_exactly(step)))
        return false;
    VEC(const Column *) matched = {0};
    Nodes terms = join_terms(arena, step);
    VEC_EACH (const Node *, term, terms)
        VEC_PUSH(arena, matched, matched_key(step, term, side));
    return stream_is_unique_on(input, matched.items, matched.count);
}

bool join_has_only_keys(Arena *arena, const Step *step) {
    if (name_is(step_text(step, "matchType"), "fuzzy") || join_type(step) == JOIN_CROSS)
        return false;
    Nodes terms = join_terms(arena, step);
    VEC_EACH (const Node *, term, terms) {
        const Node *left = NULL;
        const Node *right = NULL;
        if (!term_is_key(step->flow, term, &left, &right) || node_is_constant(step->flow, left) ||
            node_is_constant(step->flow, right))
            return false;
    }
    return terms.count > 0;
}
