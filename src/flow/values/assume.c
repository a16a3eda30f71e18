#include "flow/values/assume.h"

#include "base/limits.h"

static const Value never_null = {NULLS_NEVER};
static const Value always_null = {NULLS_ALWAYS};

bool passes_null(const Flow *flow, const Node *node, const Node *operand) {
    Operator op = node_operator(node);
    if (op)
        return op >= OP_EQUAL && op != OP_EQUAL_NULL_SAFE;
    const Function *function = node_function(flow, node);
    return function && function->nulls >= FUNCTION_PASSES_NULL &&
           (operand == node->first || name_is(function->name, "concat"));
}

static bool is_spent(Reasoner *reasoner) {
    return ++reasoner->work > MAX_CONDITION_WORK;
}

// Whether writing it twice gives one value twice.
static bool is_repeatable(const Reasoner *reasoner, const Node *node) {
    Uses varying = USES_NONDETERMINISM | USES_UNFOLD | USES_UNFINISHED |
                   (reasoner->trusts_parameters ? 0 : USES_PARAMETER);
    return !(node_uses(reasoner->step->flow, node) & varying);
}

const Value *assumed_value(Reasoner *reasoner, const Assumption *known, const Node *node) {
    const Flow *flow = reasoner->step->flow;
    for (; known && !is_spent(reasoner); known = known->older)
        if (node_same_counting(flow, known->subject, node, &reasoner->work))
            return known->value;
    return node_value(flow, node);
}

static void add(Reasoner *reasoner, const Node *subject, const Value *value,
                const Assumption **known) {
    Assumption *added = arena_alloc(reasoner->arena, sizeof *added);
    *added = (Assumption){subject, value, *known, *known ? (*known)->count + 1 : 1};
    *known = added;
}

static bool narrow(Reasoner *reasoner, const Node *subject, const Value *claim,
                   const Assumption **known) {
    const Value *value = NULL;
    if (!value_both(reasoner->arena, assumed_value(reasoner, *known, subject), claim, &value))
        return false;
    Datum constant;
    if (is_repeatable(reasoner, subject) &&
        (node_uses(reasoner->step->flow, subject) || !value_constant(value, &constant)))
        add(reasoner, node_bare(subject), value, known);
    return true;
}

// Down its first operands without recursion, since a long sum is deep on that side.
static bool assume_present(Reasoner *reasoner, const Node *node, const Assumption **known) {
    const Flow *flow = reasoner->step->flow;
    for (node = node_bare(node); !is_spent(reasoner); node = node_bare(node->first)) {
        if (value_nulls(assumed_value(reasoner, *known, node)) != NULLS_NEVER &&
            !narrow(reasoner, node, &never_null, known))
            return false;
        if (!node->first || !passes_null(flow, node, node->first))
            break;
        for (const Node *other = node->first->next; other; other = other->next)
            if (passes_null(flow, node, other) && !assume_present(reasoner, other, known))
                return false;
    }
    return true;
}

// Whether the subject meets the datum as it is. Text that meets a number is converted first, and
// then '1' and '01' are equal.
static bool meets_unconverted(const Type *type, Datum datum) {
    static const TypeKind kinds[] = {
        [DATUM_BOOLEAN] = TYPE_BOOLEAN, [DATUM_INTEGER] = TYPE_NUMBER,
        [DATUM_REAL] = TYPE_NUMBER,     [DATUM_TEXT] = TYPE_STRING,
        [DATUM_DATE] = TYPE_DATE,       [DATUM_TIMESTAMP] = TYPE_TIMESTAMP,
        [DATUM_ARRAY] = TYPE_ANY,
    };
    TypeKind kind = kinds[datum.kind];
    if (!type || !kind)
        return false;
    // A float meets a whole number as a float, and a decimal meets a fraction as a double.
    bool is_rounded =
        type->kind == TYPE_FLOAT || (datum.kind == DATUM_REAL && type->kind == TYPE_DECIMAL);
    return kind == TYPE_NUMBER ? type_family(type->kind) == kind && !is_rounded
                               : type->kind == kind;
}

// 1 and 1.00 are equal but are written differently, so a fraction is bounded, never listed.
static bool can_list(const Type *type, Datum datum) {
    return type_family(type->kind) != TYPE_NUMBER ||
           (datum.kind == DATUM_INTEGER && type_is_whole(type));
}

static bool assume_ordering(Reasoner *reasoner, const Node *subject, unsigned orderings,
                            const Value *other, const Assumption **known) {
    const Type *type = node_type(reasoner->step->flow, subject);
    if (!other || other->options.count != 1 || !meets_unconverted(type, other->options.items[0]))
        return true;
    Datum datum = other->options.items[0];
    Value claim = {.settled_by = reasoner->step};
    Bound bound = {datum, !(orderings & ORDER_EQUAL)};
    if (orderings == ORDER_EQUAL && can_list(type, datum)) {
        claim.options = other->options;
    } else if (orderings == (ORDER_LESS | ORDER_GREATER)) {
        claim.excluded = other->options;
    } else {
        claim.low = orderings & ORDER_LESS ? claim.low : bound;
        claim.high = orderings & ORDER_GREATER ? claim.high : bound;
    }
    return narrow(reasoner, subject, &claim, known);
}

static bool assume_comparison(Reasoner *reasoner, const Node *comparison, unsigned outcome,
                              const Assumption **known) {
    const Node *left = comparison->first;
    const Node *right = left->next;
    unsigned wanted = operator_orderings(node_operator(comparison));
    wanted = outcome & TRUTH_TRUE ? wanted : ORDER_ANY & ~wanted;
    if (!(outcome & TRUTH_NULL) &&
        !(assume_present(reasoner, left, known) && assume_present(reasoner, right, known)))
        return false;
    const Value *a = assumed_value(reasoner, *known, left);
    const Value *b = assumed_value(reasoner, *known, right);
    bool is_same = is_repeatable(reasoner, left) && node_same(reasoner->step->flow, left, right);
    bool can_be_null =
        outcome & TRUTH_NULL && !(value_nulls(a) == NULLS_NEVER && value_nulls(b) == NULLS_NEVER);
    if (!can_be_null && !(wanted & (is_same ? ORDER_EQUAL : value_orderings(a, b))))
        return false;
    return (value_nulls(b) != NULLS_NEVER || assume_ordering(reasoner, left, wanted, b, known)) &&
           (value_nulls(a) != NULLS_NEVER ||
            assume_ordering(reasoner, right, ordering_mirrored(wanted), a, known));
}

// in(['a', 'b'], x)
static bool assume_membership(Reasoner *reasoner, const Node *call, unsigned outcome,
                              const Assumption **known) {
    const Node *subject = call->first->next;
    const Type *type = node_type(reasoner->step->flow, subject);
    Datum list;
    if (!value_constant(node_value(reasoner->step->flow, call->first), &list) ||
        list.kind != DATUM_ARRAY || !list.array.count || list.array.count > MAX_VALUE_OPTIONS)
        return true;
    for (size_t i = 0; i < list.array.count; i++)
        if (!meets_unconverted(type, list.array.items[i]) || !can_list(type, list.array.items[i]))
            return true;
    Value claim = {outcome == TRUTH_TRUE ? NULLS_NEVER : NULLS_MAYBE, .settled_by = reasoner->step};
    *(outcome & TRUTH_TRUE ? &claim.options : &claim.excluded) = list.array;
    return narrow(reasoner, subject, &claim, known);
}

static bool assume_test(Reasoner *reasoner, const Node *test, unsigned outcome,
                        const Assumption **known) {
    static const Datum truths[] = {{DATUM_BOOLEAN, .whole = 0}, {DATUM_BOOLEAN, .whole = 1}};
    Value claim = {outcome & TRUTH_NULL ? NULLS_MAYBE : NULLS_NEVER,
                   {&truths[outcome & TRUTH_TRUE], 1},
                   .settled_by = reasoner->step};
    const Type *type = node_type(reasoner->step->flow, test);
    if ((!type || type->kind == TYPE_BOOLEAN || type->kind == TYPE_NULL) &&
        !narrow(reasoner, test, &claim, known))
        return false;
    size_t count = node_child_count(test);
    if (operator_orderings(node_operator(test)))
        return assume_comparison(reasoner, test, outcome, known);
    if (node_is_call(test, "isNull") && count == 1)
        return outcome & TRUTH_TRUE ? narrow(reasoner, test->first, &always_null, known)
                                    : assume_present(reasoner, test->first, known);
    if (node_is_call(test, "in") && count == 2)
        return assume_membership(reasoner, test, outcome, known);
    return outcome != TRUTH_TRUE || assume_present(reasoner, test, known);
}

// What holds of the subjects that both `a` and `b` added to `base`.
static const Assumption *either_of(Reasoner *reasoner, const Assumption *base, const Assumption *a,
                                   const Assumption *b) {
    const Assumption *either = base;
    for (const Assumption *one = a; one != base; one = one->older) {
        const Value *first = assumed_value(reasoner, a, one->subject);
        const Value *second = assumed_value(reasoner, b, one->subject);
        if (first == one->value && second != assumed_value(reasoner, base, one->subject))
            add(reasoner, one->subject, value_either(reasoner->arena, first, second), &either);
    }
    return either;
}

static bool assume_any(Reasoner *reasoner, Nodes terms, unsigned outcome,
                       const Assumption **known) {
    const Assumption *base = *known;
    bool is_possible = false;
    VEC_EACH (const Node *, term, terms) {
        const Assumption *in_term = base;
        if (!assume(reasoner, term, outcome, &in_term))
            continue;
        *known = is_possible ? either_of(reasoner, base, *known, in_term) : in_term;
        is_possible = true;
        if (*known == base)
            break;
    }
    return is_possible;
}

bool assume(Reasoner *reasoner, const Node *condition, unsigned outcome, const Assumption **known) {
    condition = node_bare(condition);
    for (; node_operator(condition) == OP_NOT; condition = node_bare(condition->first))
        outcome ^= TRUTH_TRUE | TRUTH_FALSE;
    if (is_spent(reasoner))
        return true;
    Operator op = node_operator(condition);
    if (op != OP_AND && op != OP_OR)
        return assume_test(reasoner, condition, outcome, known);
    Nodes terms = node_terms(reasoner->arena, condition, op);
    if ((op == OP_AND) != ((outcome & TRUTH_TRUE) != 0))
        return assume_any(reasoner, terms, outcome, known);
    VEC_EACH (const Node *, term, terms)
        if (!assume(reasoner, term, outcome, known))
            return false;
    return true;
}

bool can_have_outcome(Reasoner *reasoner, const Node *condition, unsigned outcome,
                      const Assumption *known) {
    return assume(reasoner, condition, outcome, &known);
}
