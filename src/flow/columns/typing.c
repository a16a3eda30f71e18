#include "flow/columns/typing.h"

#include "base/limits.h"
#include "flow/passes.h"

static const Type *type_of(const Typing *typing, const Node *node) {
    return node && typing->known ? typing->known(typing, node) : node_type(typing->flow, node);
}

static const Type *number_literal_type(Str text) {
    int64_t value = 0;
    if (name_ends_with(text, "L"))
        return type_of_kind(TYPE_LONG);
    if (str_to_integer(text, &value))
        return type_of_kind(value <= INT32_MAX ? TYPE_INTEGER : TYPE_LONG);
    return type_of_kind(name_ends_with(text, "f") || name_starts_with(text, "0x") ? TYPE_NUMBER
                                                                                  : TYPE_DOUBLE);
}

static bool in_family(const Type *type, TypeKind family) {
    return type && type_family(type->kind) == family;
}

static const Type *arithmetic_type(Operator op, const Type *left, const Type *right) {
    if (in_family(left, TYPE_NUMBER) && in_family(right, TYPE_NUMBER)) {
        bool keeps_kind =
            left->kind == right->kind && left->kind >= TYPE_INTEGER && op != OP_DIVIDE;
        return type_of_kind(keeps_kind ? left->kind : TYPE_NUMBER);
    }
    // Text can only be added to text.
    if (op == OP_ADD && (type_is(left, TYPE_STRING) || type_is(right, TYPE_STRING)))
        return left && right ? type_merge(left, right) : type_of_kind(TYPE_STRING);
    if (op == OP_SUBTRACT && type_is(left, TYPE_TIMESTAMP) && type_is(right, TYPE_TIMESTAMP))
        return type_of_kind(TYPE_LONG);
    if (op == OP_SUBTRACT && type_is(left, TYPE_DATE) && type_is(right, TYPE_DATE))
        return type_of_kind(TYPE_INTEGRAL);
    if (op == OP_ADD && type_is(left, TYPE_ARRAY))
        return type_merge(left, right);
    bool shifts = op == OP_ADD || op == OP_SUBTRACT;
    return shifts && in_family(left, TYPE_DATETIME) && in_family(right, TYPE_NUMBER) ? left : NULL;
}

static const Type *operator_type(const Typing *typing, const Node *node, Operator op) {
    const Type *left = type_of(typing, node->first);
    const Type *right = type_of(typing, node->first->next);
    if (op == OP_NEGATE)
        return in_family(left, TYPE_NUMBER) ? left : NULL;
    if (op == OP_BIT_OR || op == OP_BIT_AND || op == OP_XOR)
        return left && right ? type_merge(left, right) : NULL;
    // In `a + b ? T` it is not documented what the type applies to.
    if (op >= OP_ADD && op <= OP_REMAINDER && node_is(node->first->next, NODE_TYPED))
        return NULL;
    if (op >= OP_ADD && op <= OP_REMAINDER)
        return arithmetic_type(op, left, right);
    return type_of_kind(TYPE_BOOLEAN);
}

// The type that the siblings from `node` on have in common.
static const Type *common_type(const Typing *typing, const Node *node) {
    const Type *type = type_of(typing, node);
    for (; node; node = node->next)
        type = type_merge(type, type_of(typing, node));
    return type;
}

// case(condition, value, condition, value, default), and iif likewise.
static const Type *branch_type(const Typing *typing, const Node *call) {
    const Type *type = type_of_kind(TYPE_NULL);
    size_t index = 0;
    NODE_EACH (argument, call)
        if (index++ % 2 == 1 || !argument->next)
            type = type_merge(type, type_of(typing, argument));
    return type;
}

static const Type *decimal_conversion_type(const Typing *typing, const Node *call) {
    int64_t precision = 0;
    int64_t scale = 0;
    // The reference gives two different defaults, so only stated digits count.
    if (node_integer(node_child(call, 1), &precision) && node_integer(node_child(call, 2), &scale))
        return type_decimal(typing->arena, precision, scale);
    return type_of_kind(TYPE_DECIMAL);
}

static const Type *map_type(const Typing *typing, const Type *key, const Type *element) {
    Type *map = type_new(typing->arena, TYPE_MAP);
    map->key = key;
    map->element = element;
    return map;
}

static const Type *map_literal_type(const Typing *typing, const Node *literal) {
    const Type *key = type_of_kind(TYPE_NULL);
    const Type *element = key;
    NODE_EACH (entry, literal) {
        if (entry->kind != NODE_ENTRY)
            return type_of_kind(TYPE_MAP);
        key = type_merge(key, type_of(typing, entry->first));
        element = type_merge(element, type_of(typing, entry->first->next));
    }
    return map_type(typing, key, element);
}

static const Type *flattened_type(const Typing *typing, const Node *call) {
    const Type *type = type_of(typing, call->first);
    bool recurses = false;
    size_t count = node_child_count(call);
    if (count > 2 || (count == 2 && !node_boolean(call->first->next, &recurses)))
        return type_of_kind(TYPE_ARRAY);
    while (type && type_is(type->element, TYPE_ARRAY)) {
        type = type->element;
        if (!recurses)
            return type;
    }
    return recurses && type_is(type, TYPE_ARRAY) ? type : type_of_kind(TYPE_ARRAY);
}

// For functions whose result the table gives as "any" or "array".
static const Type *generic_result_type(const Typing *typing, const Node *call,
                                       const Function *function) {
    Str name = function->name;
    const Type *first = type_of(typing, call->first);
    if (name_in(name, "iif case"))
        return branch_type(typing, call);
    if (name_in(name, "coalesce iifNull greatest least"))
        return common_type(typing, call->first);
    if (name_in(name, "first last min max lag lead"))
        return first;
    if (name_in(name, "minIf maxIf"))
        return type_of(typing, node_child(call, 1));
    if (name_in(name, "unfold at find"))
        return first ? first->element : NULL;
    if (name_in(name, "split regexSplit columnNames"))
        return type_array_of(typing->arena, type_of_kind(TYPE_STRING));
    if (name_in(name, "collect collectUnique"))
        return type_array_of(typing->arena, first);
    if (name_in(name, "filter sort slice distinct except intersect") && type_is(first, TYPE_ARRAY))
        return first;
    if (name_in(name, "map mapIf mapIndex mapLoop mapAssociation"))
        return type_array_of(typing->arena, type_of(typing, node_last_child(call)));
    if (name_is(name, "reduce"))
        return type_of(typing, node_child(call, 3));
    if (name_is(name, "array") && first)
        return type_array_of(typing->arena, common_type(typing, call->first));
    if (name_is(name, "topN"))
        return type_array_of(typing->arena, first);
    if (name_is(name, "flatten"))
        return flattened_type(typing, call);
    if (name_is(name, "union") && type_is(first, TYPE_ARRAY)) {
        const Type *both = common_type(typing, call->first);
        return both ? both : type_of_kind(TYPE_ARRAY);
    }
    if (name_in(name, "pMod bitwiseXor") && in_family(first, TYPE_NUMBER))
        return type_of_kind(TYPE_NUMBER);
    Operator op = node_operator(call);
    return op ? operator_type(typing, call, op) : type_of_kind(function->result);
}

static const Type *call_type(const Typing *typing, const Node *call) {
    const Function *function = node_function(typing->flow, call);
    if (!function || function->kind == FUNCTION_LIBRARY)
        return function ? function->result_type : NULL;
    if (function->result == TYPE_DECIMAL)
        return decimal_conversion_type(typing, call);
    if (function->result == TYPE_ANY || function->result == TYPE_ARRAY)
        return generic_result_type(typing, call, function);
    const Type *first = type_of(typing, call->first);
    if (function->result == TYPE_DATETIME && in_family(first, TYPE_DATETIME))
        return first;
    // The reference says double, but a rounded decimal stays a decimal in Spark.
    return type_of_kind(name_is(function->name, "round") ? TYPE_NUMBER : function->result);
}

// The rows of a cache sink are structures of its columns.
static const Type *cache_call_type(const Typing *typing, const Node *node) {
    const Type *row = type_of_kind(TYPE_COMPLEX);
    const Step *sink = node_cache_sink(typing->flow, node);
    if (sink && sink->body && node_type(typing->flow, sink->body))
        row = node_type(typing->flow, sink->body);
    return name_in(node->first->text, "mlookup outputs") ? type_array_of(typing->arena, row) : row;
}

// Of an array it is one element's field in a flatten, and elsewhere an array of them all.
static const Type *field_type(const Typing *typing, const Node *node) {
    const Field *field = type_field(type_of(typing, node->first), node->text);
    return field ? field->type : NULL;
}

static void resolve_field(Flow *flow, const Node *node) {
    const Type *owner = node_type(flow, node->first);
    if (type_is(owner, TYPE_ARRAY))
        owner = owner->element;
    if (owner && owner->fields.count)
        fact_under_analysis(flow, node)->resolution =
            type_field(owner, node->text) ? NAME_RESOLVED : NAME_MISSING;
}

// The variables that `argument` of a call may use, parted by spaces. NULL when it is no lambda.
static const char *lambda_variables(const Node *argument) {
    const Node *call = argument->parent;
    if (call->kind != NODE_CALL || argument == call->first)
        return NULL;
    if (name_in(call->text, "filter find map mapIf mapIndex"))
        return "item index";
    if (name_is(call->text, "reduce") && argument != call->first->next)
        return argument->next ? "acc item" : "result";
    if (name_in(call->text, "mapAssociation reassociate"))
        return "key value";
    if (name_is(call->text, "contains"))
        return "item";
    if (name_is(call->text, "mapLoop"))
        return "index";
    return name_is(call->text, "sort") ? "item1 item2" : NULL;
}

size_t lambda_depth(const Node *node) {
    size_t depth = 0;
    for (; node->parent; node = node->parent)
        depth += lambda_variables(node) != NULL;
    return depth;
}

const Node *lambda_call(const Node *variable, Str *name) {
    Str suffix = variable->text;
    *name = str_next_field(&suffix, '_');
    int64_t level = 0;
    if (suffix.length && (!str_to_integer(suffix, &level) || level < 1))
        return NULL;
    const Node *calls[2] = {NULL};
    int64_t count = 0;
    const Node *node = variable;
    for (size_t steps = 0; node->parent; node = node->parent) {
        const char *variables = lambda_variables(node);
        if (++steps > MAX_NESTING || (variables && count == COUNT_OF(calls)))
            return NULL;
        if (variables && !level && name_in(*name, variables))
            return node->parent;
        if (variables && level)
            calls[count++] = name_in(*name, variables) ? node->parent : NULL;
    }
    // Whether #item_1 counts from the inside or the outside is not documented. Up to two deep, the
    // two readings agree or only one is possible.
    return level && level <= count ? calls[count - level] : NULL;
}

static const Type *lambda_variable_type(const Typing *typing, const Node *variable) {
    Str name = {0};
    const Node *call = lambda_call(variable, &name);
    if (!call || name_is(name, "index"))
        return call ? type_of_kind(TYPE_INTEGER) : NULL;
    if (name_in(name, "acc result")) {
        const Type *start = type_of(typing, call->first->next);
        if (type_is(start, TYPE_ARRAY) && type_is(start->element, TYPE_NULL))
            return type_of_kind(TYPE_ARRAY);
        return type_is(start, TYPE_DECIMAL) ? type_of_kind(TYPE_DECIMAL) : start;
    }
    const Type *collection = type_of(typing, call->first);
    if (!collection)
        return NULL;
    return name_is(name, "key") ? collection->key : collection->element;
}

static const Type *structure_type(const Typing *typing, const Node *node) {
    Type *structure = type_new(typing->arena, TYPE_COMPLEX);
    NODE_EACH (item, node) {
        bool is_assignment = item->kind == NODE_ASSIGNMENT;
        const Node *name = is_assignment ? item->first : item;
        if (name->kind != NODE_NAME && name->kind != NODE_FIELD)
            return type_of_kind(TYPE_COMPLEX);
        type_add_field(typing->arena, structure, name->text,
                       type_of(typing, is_assignment ? name->next : item));
    }
    return structure;
}

const Type *infer_type_with(const Typing *typing, const Node *node) {
    switch (node->kind) {
    case NODE_LAMBDA_VARIABLE:
        return lambda_variable_type(typing, node);
    case NODE_NUMBER:
        return number_literal_type(node->text);
    case NODE_STRING:
    case NODE_INTERPOLATION:
        return type_of_kind(TYPE_STRING);
    case NODE_UNARY:
    case NODE_BINARY:
        return operator_type(typing, node, node->op);
    case NODE_CALL:
        return call_type(typing, node);
    case NODE_CACHE_CALL:
        return cache_call_type(typing, node);
    case NODE_INDEX: {
        const Type *collection = type_of(typing, node->first);
        return collection ? collection->element : NULL;
    }
    case NODE_FIELD:
        return field_type(typing, node);
    case NODE_TYPED:
        return type_from_node(typing->arena, node->first->next);
    case NODE_GROUP:
        return node->first && !node->first->next ? type_of(typing, node->first) : NULL;
    case NODE_ARRAY:
        if (node_is(node->first, NODE_ENTRY))
            return map_literal_type(typing, node);
        return type_array_of(typing->arena, common_type(typing, node->first));
    case NODE_STRUCTURE:
        return structure_type(typing, node);
    default:
        return NULL;
    }
}

const Type *infer_type(Flow *flow, const Node *node) {
    if (node->kind == NODE_FIELD)
        resolve_field(flow, node);
    return infer_type_with(&(Typing){&flow->arena, flow}, node);
}
