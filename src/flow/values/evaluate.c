#include "flow/values/evaluate.h"

#include "base/limits.h"
#include "flow/passes.h"
#include "flow/values/assume.h"
#include "flow/values/fold.h"

typedef struct {
    Flow *flow;
    Arena *arena;
    Arena *scratch;
    const Step *step;
    Literals *literals;
} Evaluation;

static const Value never_null = {NULLS_NEVER};

static const Value *kept(const Evaluation *at, Value value) {
    value.settled_by = at->step;
    return memcpy(arena_alloc(at->arena, sizeof value), &value, sizeof value);
}

static const Value *null_made_here(const Evaluation *at) {
    return kept(at, (Value){NULLS_ALWAYS, .nulled_by = at->step});
}

static const Value *constant(const Evaluation *at, Datum datum) {
    if (datum.kind == DATUM_NULL)
        return null_made_here(at);
    Value *value = value_of_datum(at->arena, datum);
    value->settled_by = at->step;
    return value;
}

const Value *value_converted(Arena *arena, const Value *value, const Type *common) {
    if (!value ||
        (type_is_exact(common) && (common->kind < TYPE_FLOAT || common->kind > TYPE_NUMBER)))
        return value;
    Value *blurred = ARENA_NEW(arena, Value);
    *blurred = (Value){value->nulls, .settled_by = value->settled_by, .nulled_by = value->nulled_by,
                       .repeated_by = value->repeated_by};
    return blurred;
}

static const Value *number_value(const Evaluation *at, const Node *node) {
    int64_t whole = 0;
    if (node_integer(node, &whole))
        return constant(at, datum_integer(whole));
    // More digits than a double keeps may be a decimal, and a suffix makes a float.
    enum { EXACT_DIGITS = 15 };
    const char *text = arena_copy(at->scratch, node->text).bytes;
    if (node->text.length > EXACT_DIGITS || text[strspn(text, "0123456789.")])
        return &never_null;
    return constant(at, (Datum){DATUM_REAL, .real = strtod(text, NULL)});
}

static const Value *literal_value(const Evaluation *at, const Node *node) {
    bool is_text = node->kind == NODE_STRING;
    void **known = map_slot(at->scratch, is_text ? &at->literals->strings : &at->literals->numbers,
                            node->text);
    if (!*known)
        *known = (void *)(is_text ? constant(at, datum_text(node->text)) : number_value(at, node));
    return *known;
}

// Whether an assignment beside the one that holds `name` gives its column a new value. Which of the
// two the name then means is not documented.
static bool is_assigned_beside(const Step *step, const Node *name) {
    const Column *made = step_table[step->kind].columns == COLUMNS_ASSIGNED
                             ? columns_find(step_columns(step), name->text)
                             : NULL;
    return made && made->origin == step && made->definition &&
           made->definition->span.end <= name->span.start;
}

static const Value *name_value(const Evaluation *at, const Node *node) {
    bool truth = false;
    const Column *column = node_column(at->flow, node);
    if (!column)
        return node_is_null(node)           ? null_made_here(at)
               : node_boolean(node, &truth) ? constant(at, datum_boolean(truth))
                                            : NULL;
    Uses uses = node_uses(at->flow, node);
    const Stream *input = step_input(at->step, (uses & USES_RIGHT) != 0);
    if (uses & USES_HIDDEN)
        return NULL;
    // The keys of a partitionBy may name what the step makes.
    if (!stream_holds(input, column))
        return stream_value(&at->step->outputs.items[0], column);
    const Value *value = stream_value(input, column);
    return value && !is_assigned_beside(at->step, node) ? value : NULL;
}

static bool constant_children(const Evaluation *at, const Node *node, Arena *arena, Data *data) {
    Datum datum;
    NODE_EACH (child, node)
        if (!value_constant(node_value(at->flow, child), &datum))
            return false;
    Datum *items = arena_alloc(arena, node_child_count(node) * sizeof *items);
    *data = (Data){items, 0};
    NODE_EACH (child, node)
        value_constant(node_value(at->flow, child), &items[data->count++]);
    return true;
}

static const Value *array_value(const Evaluation *at, const Node *node) {
    Datum array = {DATUM_ARRAY};
    if (!constant_children(at, node, at->arena, &array.array))
        return &never_null;
    for (size_t i = 1; i < array.array.count; i++)
        if (array.array.items[i].kind != array.array.items[0].kind)
            return &never_null;
    return constant(at, array);
}

// A comparison is null when it has to convert an operand, and cannot.
static bool are_present_and_alike(const Evaluation *at, const Node *node) {
    const Type *first = node_type(at->flow, node->first);
    NODE_EACH (operand, node) {
        const Type *type = node_type(at->flow, operand);
        if (value_nulls(node_value(at->flow, operand)) != NULLS_NEVER || !first || !type ||
            type_family(type->kind) != type_family(first->kind))
            return false;
    }
    return true;
}

static const Value *condition_value(const Evaluation *at, const Node *node, bool is_never_null) {
    const Value *plain = is_never_null ? &never_null : NULL;
    if (node_continues_chain(node))
        return plain;
    Reasoner reasoner = {at->scratch, at->step};
    bool can_hold = can_have_outcome(&reasoner, node, TRUTH_TRUE, NULL);
    bool can_fail = can_have_outcome(&reasoner, node, TRUTH_FALSE, NULL);
    if (can_hold == can_fail)
        return can_hold ? plain : kept(at, (Value){NULLS_ALWAYS});
    Value value = *value_of_datum(at->arena, datum_boolean(can_hold));
    unsigned otherwise = TRUTH_NULL | (can_hold ? TRUTH_FALSE : TRUTH_TRUE);
    if (!is_never_null && can_have_outcome(&reasoner, node, otherwise, NULL))
        value.nulls = NULLS_MAYBE;
    return kept(at, value);
}

typedef struct {
    const Value *value;
    bool has_any;
} Choices;

static void offer(const Evaluation *at, Choices *choices, const Value *value) {
    choices->value = choices->has_any ? value_either(at->arena, choices->value, value) : value;
    choices->has_any = true;
}

static const Value *chosen(const Evaluation *at, const Node *call, const Value *value) {
    return value_converted(at->arena, value, node_type(at->flow, call));
}

// A test before a branch may be what keeps nulls out of it, in ways that we do not follow.
static const Value *tested_value(const Evaluation *at, Reasoner *reasoner, const Assumption *known,
                                 const Node *branch) {
    const Value *value = assumed_value(reasoner, known, branch);
    if (!value || !value->nulled_by ||
        (value->nulls == NULLS_ALWAYS && !node_uses(at->flow, branch)))
        return value;
    Value doubted = *value;
    doubted.nulled_by = NULL;
    return kept(at, doubted);
}

// case(condition, value, condition, value, default), and iif likewise.
static const Value *branch_value(const Evaluation *at, const Node *call) {
    Reasoner reasoner = {at->arena, at->step};
    const Assumption *known = NULL;
    Choices choices = {0};
    const Node *argument = call->first;
    for (; argument && argument->next; argument = argument->next->next) {
        const Assumption *taken = known;
        if (assume(&reasoner, argument, TRUTH_TRUE, &taken))
            offer(at, &choices, tested_value(at, &reasoner, taken, argument->next));
        if (!assume(&reasoner, argument, TRUTH_NOT_TRUE, &known))
            return chosen(at, call, choices.value);
    }
    offer(at, &choices,
          argument ? tested_value(at, &reasoner, known, argument) : null_made_here(at));
    return chosen(at, call, choices.value);
}

static const Value *first_present_value(const Evaluation *at, const Node *call) {
    Choices choices = {0};
    const Value *last = NULL;
    NODE_EACH (argument, call) {
        last = node_value(at->flow, argument);
        offer(at, &choices, last);
        if (value_nulls(last) == NULLS_NEVER)
            break;
    }
    if (!choices.value)
        return NULL;
    Value value = *choices.value;
    value.nulls = value_nulls(last) == NULLS_NEVER ? NULLS_NEVER : value.nulls;
    value.nulled_by = NULL;
    return chosen(at, call, kept(at, value));
}

// One of the argument's values, or null for no rows.
static const Value *picked_value(const Evaluation *at, const Node *call) {
    const Value *argument = node_value(at->flow, call->first);
    if (!argument)
        return NULL;
    Value value = *argument;
    value.nulls = value.nulls == NULLS_ALWAYS ? NULLS_ALWAYS : NULLS_MAYBE;
    value.nulled_by = value.repeated_by = NULL;
    return kept(at, value);
}

static void add_range(Value *value, Str function) {
    static const struct {
        const char *functions;
        int low;
        int high; // 0 for none
    } ranges[] = {
        {"count countAll countIf countDistinct length instr locate", 0, 0},
        {"rowNumber rank denseRank", 1, 0},
        {"month", 1, 12},
        {"dayOfMonth", 1, 31},
        {"dayOfWeek", 1, 7},
        {"hour", 0, 23},
        {"minute second", 0, 59},
    };
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        if (!name_in(function, ranges[i].functions))
            continue;
        value->low.at = datum_integer(ranges[i].low);
        value->high.at = ranges[i].high ? datum_integer(ranges[i].high) : value->high.at;
    }
}

static void add_shape(const Evaluation *at, Value *value, const Node *call) {
    const Value *text = node_value(at->flow, call->first);
    const Type *type = node_type(at->flow, call->first);
    Datum last = {0};
    size_t count = node_child_count(call);
    value_constant(count > 1 ? node_value(at->flow, node_last_child(call)) : NULL, &last);
    if (name_in(call->text, "upper lower")) {
        value->letters = name_is(call->text, "upper") ? LETTERS_UPPER : LETTERS_LOWER;
    } else if (name_in(call->text, "left right substring trim ltrim rtrim")) {
        value->letters = text ? text->letters : LETTERS_ANY;
        bool is_cut = count == (name_is(call->text, "substring") ? 3 : 2) &&
                      last.kind == DATUM_INTEGER && last.whole > 0 && last.whole < INT32_MAX;
        value->most_length = is_cut ? (uint32_t)last.whole : text ? text->most_length : 0;
    } else if (name_is(call->text, "toString") && type &&
               type_family(type->kind) == TYPE_DATETIME) {
        // A timestamp's default text may or may not end in a fraction of a second.
        if (count == 2 && last.kind == DATUM_TEXT)
            value->date_format = last.text;
        else if (count == 1 && type->kind == TYPE_DATE)
            value->date_format = str("yyyy-MM-dd");
    }
}

static bool never_adds_null(const Evaluation *at, const Node *node, const Function *function) {
    Operator op = node_operator(node);
    // A decimal that overflows is null.
    if (op)
        return op >= OP_ADD && op <= OP_MULTIPLY && are_present_and_alike(at, node) &&
               !type_is(node_type(at->flow, node->first), TYPE_DECIMAL) &&
               type_is_exact(node_type(at->flow, node));
    if (!function || function->nulls != FUNCTION_KEEPS_NULL)
        return function && function->nulls == FUNCTION_NEVER_NULL;
    size_t index = 0;
    NODE_EACH (argument, node) {
        index += index < function->argument_count;
        const Type *type = node_type(at->flow, argument);
        TypeKind wanted = function->arguments[index - 1];
        if (value_nulls(node_value(at->flow, argument)) != NULLS_NEVER ||
            (wanted && !(type && type_family(type->kind) == type_family(wanted))))
            return false;
    }
    return true;
}

static const Value *computed_value(const Evaluation *at, const Node *node) {
    const Function *function = node_function(at->flow, node);
    const Step *nulled_by = NULL;
    NODE_EACH (operand, node) {
        const Value *value = node_value(at->flow, operand);
        if (!value || !(value->nulled_by || value->nulls == NULLS_ALWAYS) ||
            !passes_null(at->flow, node, operand))
            continue;
        if (value->nulls == NULLS_ALWAYS)
            return value;
        nulled_by = value->nulled_by;
    }
    Data arguments;
    Datum result;
    if ((!function || (function->kind == FUNCTION_SCALAR && function->is_deterministic)) &&
        constant_children(at, node, at->scratch, &arguments) &&
        fold_call(at->arena, node_function_name(node), arguments, &result))
        return constant(at, result);
    Value value = {never_adds_null(at, node, function) ? NULLS_NEVER : NULLS_MAYBE,
                   .nulled_by = nulled_by};
    if (function && function->result == TYPE_STRING)
        add_shape(at, &value, node);
    else if (function && (function->result == TYPE_INTEGER || function->result == TYPE_LONG))
        add_range(&value, function->name);
    if (nulled_by || value.low.at.kind || value.letters || value.most_length ||
        value.date_format.length)
        return kept(at, value);
    return value.nulls == NULLS_NEVER ? &never_null : NULL;
}

static const Value *operation_value(const Evaluation *at, const Node *node) {
    Operator op = node_operator(node);
    if (op == OP_AND || op == OP_OR || op == OP_NOT || operator_orderings(op))
        return condition_value(at, node, are_present_and_alike(at, node));
    if (node->kind != NODE_CALL)
        return computed_value(at, node);
    const Function *function = node_function(at->flow, node);
    size_t count = node_child_count(node);
    if (!function || function->kind == FUNCTION_LIBRARY || count < function->min_arguments ||
        count > function->max_arguments)
        return NULL;
    if (!count && (function->result == TYPE_NULL || name_in(function->name, "true false")))
        return name_value(at, node);
    if (function->result == TYPE_BOOLEAN && name_in(function->name, "isNull in")) {
        const Value *tested = node_value(at->flow, node->first);
        if (tested && tested->nulled_by)
            step_under_analysis(tested->nulled_by)->nulls_are_tested = true;
        return condition_value(at, node, function->nulls == FUNCTION_NEVER_NULL);
    }
    if (function->result == TYPE_ARRAY && name_is(function->name, "array"))
        return array_value(at, node);
    if (function->result != TYPE_ANY)
        return computed_value(at, node);
    if (name_in(function->name, "iif case"))
        return branch_value(at, node);
    // With a third argument, the reference and the product disagree about iifNull.
    if (name_is(function->name, "coalesce") || (name_is(function->name, "iifNull") && count == 2))
        return first_present_value(at, node);
    return name_in(function->name, "min max first last") ? picked_value(at, node)
                                                         : computed_value(at, node);
}

static const Value *value_of(const Evaluation *at, const Node *node) {
    const Node *local = NULL;
    switch (node->kind) {
    case NODE_NAME:
    case NODE_QUALIFIED:
        return name_value(at, node);
    case NODE_NUMBER:
    case NODE_STRING:
        return literal_value(at, node);
    case NODE_INTERPOLATION:
        return node->first && !node->first->next && node->first->kind == NODE_STRING
                   ? node_value(at->flow, node->first)
                   : NULL;
    case NODE_GROUP:
        return node->first && !node->first->next ? node_value(at->flow, node->first) : NULL;
    case NODE_LOCAL_USE:
        local = node_definition(at->flow, node);
        return local ? node_value(at->flow, local->first) : NULL;
    case NODE_ARRAY:
        return array_value(at, node);
    case NODE_CALL:
    case NODE_UNARY:
    case NODE_BINARY:
    case NODE_INDEX:
        return operation_value(at, node);
    default:
        return NULL;
    }
}

void evaluate_expression(Flow *flow, Arena *scratch, const Step *step, Literals *literals,
                         const Node *root) {
    Evaluation at = {flow, &flow->arena, scratch, step, literals};
    NODE_WALK (node, root)
        fact_under_analysis(flow, node)->value = value_of(&at, node);
}
