#include "flow/columns/pattern.h"

#include "base/limits.h"
#include "flow/values/fold.h"
#include "flow/values/value.h"

typedef struct {
    Arena *arena;
    Candidate candidate;
    bool spells_digits; // `type` is "decimal(10,2)", not "decimal"
    size_t nodes_left;
} Folder;

static bool fold(Folder *folder, const Node *node, Datum *value);

static bool give(Datum *value, Datum given) {
    *value = given;
    return true;
}

static bool fold_word(const Folder *folder, Str word, Datum *value) {
    const Column *column = folder->candidate.column;
    if (!column)
        return false;
    if (name_in(word, "name $$ $0"))
        return give(value, datum_text(column->name));
    if (name_in(word, "position $#"))
        return folder->candidate.position &&
               give(value, datum_integer((int64_t)folder->candidate.position));
    // Rules leave these unknown, since which steps rename a stream is not documented.
    if (name_in(word, "stream origin") && folder->candidate.flow->binding)
        return give(
            value,
            datum_text((name_is(word, "stream") ? column->alias->step : column->origin)->name));
    if (!name_is(word, "type") || !type_is_exact(column->type))
        return false;
    bool is_spelled = folder->spells_digits && column->type->kind == TYPE_DECIMAL;
    return give(value, datum_text(str(is_spelled ? type_spelling(folder->arena, column->type)
                                                 : type_kind_name(column->type->kind))));
}

// What `type` makes of any other word, such as 'number' or 'string[]', is not documented.
static bool can_meet(const Node *node, Datum other) {
    const char *names = "string boolean binary byte short integer long float double decimal date "
                        "timestamp array map complex";
    node = node_bare(node);
    return !node_is(node, NODE_NAME) || !name_is(node->text, "type") ||
           (other.kind == DATUM_TEXT && name_in(other.text, names));
}

static bool fold_logic(Folder *folder, const Node *node, bool deciding, Datum *value) {
    bool is_known = true;
    NODE_EACH (operand, node) {
        bool has_value = fold(folder, operand, value) && value->kind == DATUM_BOOLEAN;
        if (has_value && value->whole == deciding)
            return true;
        is_known &= has_value;
    }
    return is_known;
}

static bool fold_comparison(const Node *node, Data operands, Datum *value) {
    Datum a = operands.items[0];
    Datum b = operands.items[1];
    Operator op = node_operator(node);
    if (!can_meet(node->first, b) || !can_meet(node->first->next, a))
        return false;
    if (op == OP_EQUAL_ANY_CASE)
        return a.kind == DATUM_TEXT && b.kind == DATUM_TEXT &&
               give(value, datum_boolean(name_equal(a.text, b.text)));
    unsigned ordering = datum_ordering(a, b);
    return ordering != ORDER_ANY && give(value, datum_boolean(ordering & operator_orderings(op)));
}

static bool fold_membership(const Node *call, Data operands, Datum *value) {
    Datum list = operands.items[0];
    bool is_found = false;
    for (size_t i = 0; list.kind == DATUM_ARRAY && i < list.array.count; i++) {
        unsigned ordering = datum_ordering(list.array.items[i], operands.items[1]);
        if (ordering == ORDER_ANY || !can_meet(call->first->next, list.array.items[i]))
            return false;
        is_found |= ordering == ORDER_EQUAL;
    }
    return list.kind == DATUM_ARRAY && give(value, datum_boolean(is_found));
}

static bool fold_operation(Folder *folder, const Node *node, Datum *value) {
    Operator op = node_operator(node);
    if (op == OP_AND || op == OP_OR)
        return fold_logic(folder, node, op == OP_OR, value);
    Datum *items = arena_alloc(folder->arena, node_child_count(node) * sizeof *items);
    Data operands = {items, 0};
    NODE_EACH (operand, node)
        if (!fold(folder, operand, &items[operands.count++]))
            return false;
    if (node->kind == NODE_ARRAY)
        return give(value, (Datum){DATUM_ARRAY, .array = operands});
    if (op == OP_NOT && operands.count == 1)
        return items[0].kind == DATUM_BOOLEAN && give(value, datum_boolean(!items[0].whole));
    if ((op == OP_EQUAL_ANY_CASE || operator_orderings(op)) && operands.count == 2)
        return fold_comparison(node, operands, value);
    if (node_is_call(node, "in") && operands.count == 2)
        return fold_membership(node, operands, value);
    if (node_is_call(node, "iif") && operands.count == 3 && items[0].kind == DATUM_BOOLEAN)
        return give(value, items[items[0].whole ? 1 : 2]);
    if (node->kind == NODE_INTERPOLATION)
        return operands.count == 1 ? items[0].kind == DATUM_TEXT && give(value, items[0])
                                   : fold_call(folder->arena, str("concat"), operands, value);
    return fold_call(folder->arena, node_function_name(node), operands, value);
}

static bool fold(Folder *folder, const Node *node, Datum *value) {
    node = node_bare(node);
    if (!node || folder->nodes_left == 0)
        return false;
    folder->nodes_left -= node->kind != NODE_STRING;
    bool flag = false;
    int64_t number = 0;
    if (node_boolean(node, &flag))
        return give(value, datum_boolean(flag));
    if (node_integer(node, &number))
        return give(value, datum_integer(number));
    switch (node->kind) {
    case NODE_STRING:
        return give(value, datum_text(node->text));
    case NODE_NAME:
    case NODE_PATTERN_VARIABLE:
        return fold_word(folder, node->text, value);
    case NODE_PARAMETER:
        return fold(folder, parameter_bound_value(folder->candidate.flow, node), value);
    case NODE_CALL:
    case NODE_UNARY:
    case NODE_BINARY:
    case NODE_INDEX:
    case NODE_ARRAY:
    case NODE_INTERPOLATION:
        return fold_operation(folder, node, value);
    default:
        return false;
    }
}

// Whether a pattern sees "decimal" or "decimal(10,2)" is not documented, so both must agree.
bool pattern_value(Arena *arena, Candidate candidate, const Node *expression, Datum *value) {
    Datum other;
    return fold(&(Folder){arena, candidate, false, MAX_COLUMN_PATTERN_NODES}, expression, value) &&
           (!candidate.column || !type_is(candidate.column->type, TYPE_DECIMAL) ||
            value->kind == DATUM_ARRAY ||
            (fold(&(Folder){arena, candidate, true, MAX_COLUMN_PATTERN_NODES}, expression,
                  &other) &&
             datum_ordering(*value, other) == ORDER_EQUAL));
}

Answer pattern_matches(Candidate candidate, const Node *condition) {
    uint64_t memory[128];
    Arena scratch = ARENA_ON_STACK(memory);
    Datum value;
    bool is_known =
        pattern_value(&scratch, candidate, condition, &value) && value.kind == DATUM_BOOLEAN;
    arena_release(&scratch);
    return !is_known ? ANSWER_UNKNOWN : value.whole ? ANSWER_YES : ANSWER_NO;
}

bool pattern_name(Arena *arena, Candidate candidate, const Node *expression, Str *name) {
    // A bare word other than the pattern's own is the new name itself.
    Datum value = datum_text(expression->text);
    bool is_word = expression->kind == NODE_NAME &&
                   !name_in(expression->text, "name type stream origin position");
    if (!is_word &&
        (!pattern_value(arena, candidate, expression, &value) || value.kind != DATUM_TEXT))
        return false;
    *name = value.text;
    return true;
}
