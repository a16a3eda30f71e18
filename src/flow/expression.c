#include "base/limits.h"
#include "flow/flow.h"
#include "flow/values/value.h"

bool node_is_constant(const Flow *flow, const Node *node) {
    const Uses harmless = USES_COLUMN | USES_LEFT | USES_RIGHT | USES_LOCAL | USES_LIBRARY;
    return !(node_uses(flow, node) & ~harmless);
}

static const void *target_of(const Flow *flow, const Node *node, NodeKind kind, NodeKind other) {
    return node_is(node, kind) || node_is(node, other) ? node_fact(flow, node)->target : NULL;
}

const Column *node_column(const Flow *flow, const Node *node) {
    return target_of(flow, node_bare(node), NODE_NAME, NODE_QUALIFIED);
}

const Function *node_function(const Flow *flow, const Node *node) {
    return target_of(flow, node, NODE_CALL, NODE_CALL);
}

const Node *node_definition(const Flow *flow, const Node *node) {
    return target_of(flow, node, NODE_PARAMETER, NODE_LOCAL_USE);
}

const Step *node_cache_sink(const Flow *flow, const Node *node) {
    return target_of(flow, node, NODE_CACHE_CALL, NODE_CACHE_CALL);
}

#define SPELLED(text)                                                                              \
    { text, sizeof(text) - 1 }
static const Str spellings[OP_OPTIONAL + 1] = {
    [OP_OR] = SPELLED("or"),
    [OP_AND] = SPELLED("and"),
    [OP_EQUAL] = SPELLED("equals"),
    [OP_EQUAL_ANY_CASE] = SPELLED("equalsIgnoreCase"),
    [OP_NOT_EQUAL] = SPELLED("notEquals"),
    [OP_LESS] = SPELLED("lesser"),
    [OP_LESS_OR_EQUAL] = SPELLED("lesserOrEqual"),
    [OP_GREATER] = SPELLED("greater"),
    [OP_GREATER_OR_EQUAL] = SPELLED("greaterOrEqual"),
    [OP_ADD] = SPELLED("add"),
    [OP_SUBTRACT] = SPELLED("minus"),
    [OP_MULTIPLY] = SPELLED("multiply"),
    [OP_DIVIDE] = SPELLED("divide"),
    [OP_REMAINDER] = SPELLED("mod"),
    [OP_NOT] = SPELLED("not"),
    [OP_NEGATE] = SPELLED("negate"),
};

Str node_function_name(const Node *node) {
    if (node->kind == NODE_CALL || node->kind == NODE_INDEX)
        return node->kind == NODE_CALL ? node->text : str("at");
    return spellings[node->op].length ? spellings[node->op] : str("");
}

Operator node_operator(const Node *node) {
    if (!node_is(node, NODE_CALL))
        return node ? node->op : OP_NONE;
    if (!node->first)
        return OP_NONE;
    if (!node->first->next)
        return name_equal(node->text, spellings[OP_NOT]) ? OP_NOT : OP_NONE;
    for (Operator op = OP_OR; op < OP_NOT && !node->first->next->next; op++)
        if (spellings[op].length && name_equal(node->text, spellings[op]))
            return op;
    return OP_NONE;
}

const Node *node_stream_argument(const Node *call) {
    if (name_in(call->text, "columns columnNames originColumns"))
        return call->first;
    return name_in(call->text, "byName byNames byOrigin byOrigins byPath hasColumn hasPath")
               ? node_child(call, 1)
               : NULL;
}

Nodes node_terms(Arena *arena, const Node *chain, Operator op) {
    Nodes terms = {0};
    Nodes pending = {0};
    VEC_PUSH(arena, pending, chain);
    while (pending.count) {
        const Node *node = node_bare(pending.items[--pending.count]);
        if (node_operator(node) == op) {
            VEC_PUSH(arena, pending, node->first->next);
            VEC_PUSH(arena, pending, node->first);
        } else {
            VEC_PUSH(arena, terms, node);
        }
    }
    return terms;
}

static bool are_alike(const Node *a, const Node *b) {
    return a->kind == b->kind && a->op == b->op && !a->first == !b->first &&
           (a->kind == NODE_CALL ? name_equal(a->text, b->text) : str_equal(a->text, b->text));
}

bool node_same_counting(const Flow *flow, const Node *a, const Node *b, size_t *work) {
    a = node_bare(a);
    b = node_bare(b);
    // Two columns of one name can be on the two sides of a join.
    if (node_uses(flow, a) != node_uses(flow, b))
        return false;
    if (node_column(flow, a) && !(node_uses(flow, a) & USES_HIDDEN))
        return node_column(flow, a) == node_column(flow, b);
    for (const Node *x = a, *y = b; are_alike(x, y) && ++*work <= MAX_CONDITION_WORK;) {
        if (x->first) {
            x = x->first;
            y = y->first;
            continue;
        }
        for (; x != a && !x->next && !y->next; x = x->parent)
            y = y->parent;
        if (x == a || !x->next || !y->next)
            return x == a;
        x = x->next;
        y = y->next;
    }
    return false;
}

bool node_same(const Flow *flow, const Node *a, const Node *b) {
    size_t work = 0;
    return node_same_counting(flow, a, b, &work);
}

bool node_continues_chain(const Node *node) {
    Operator op = node_operator(node);
    const Node *parent = node->parent;
    while (node_is(parent, NODE_GROUP))
        parent = parent->parent;
    return (op == OP_AND || op == OP_OR || op == OP_NOT) && node_operator(parent) == op;
}

unsigned operator_orderings(Operator op) {
    static const unsigned orderings[] = {
        [OP_EQUAL] = ORDER_EQUAL,     [OP_NOT_EQUAL] = ORDER_LESS | ORDER_GREATER,
        [OP_LESS] = ORDER_LESS,       [OP_LESS_OR_EQUAL] = ORDER_LESS | ORDER_EQUAL,
        [OP_GREATER] = ORDER_GREATER, [OP_GREATER_OR_EQUAL] = ORDER_GREATER | ORDER_EQUAL,
    };
    return op < COUNT_OF(orderings) ? orderings[op] : 0;
}

const Node *parameter_bound_value(const Flow *flow, const Node *parameter) {
    return map_get(&flow->bound_values, parameter->text);
}
