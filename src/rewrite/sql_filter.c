#include "rewrite/sql_filter.h"

#include "base/limits.h"
#include "load/factory.h"

// Whether it can stand between any SQL quotes as it is.
static bool is_plain(Str text) {
    for (size_t i = 0; i < text.length; i++)
        if (text.bytes[i] < ' ' || text.bytes[i] > '~' || strchr("'\"[]\\", text.bytes[i]))
            return false;
    return true;
}

// NULL for MySQL and PostgreSQL, which quote differently and are one kind of store.
static const char *identifier(Arena *arena, const Step *source, Str name) {
    if (!name.length || !is_plain(name) || source->store.kind == STORE_OTHER_SQL)
        return NULL;
    return source->store.kind == STORE_SNOWFLAKE ? arena_format(arena, "\"%.*s\"", STR_ARG(name))
                                                 : arena_format(arena, "[%.*s]", STR_ARG(name));
}

static const char *name_part(Arena *arena, const Step *source, const char *key,
                             const char *property) {
    if (!source->store.dataset.json)
        return identifier(arena, source, step_text(source, property));
    const Resource *dataset = reference_resource(source->store.dataset);
    Setting part =
        dataset ? resource_setting(dataset, json_get(dataset->settings, key)) : (Setting){0};
    return part.state == SETTING_LITERAL ? identifier(arena, source, part.text) : NULL;
}

const char *sql_table_name(Arena *arena, const Step *source) {
    const char *schema = name_part(arena, source, "schema", "schemaName");
    const char *table = name_part(arena, source, "table", "tableName");
    return schema && table ? arena_format(arena, "%s.%s", schema, table) : "<table>";
}

// Floats round differently, so only whole numbers and decimals compare alike.
static bool is_exact_number(const Type *type) {
    return type_is_whole(type) || type_is(type, TYPE_DECIMAL);
}

typedef struct {
    Arena *arena;
    const Step *source;
    bool compares_text;
    bool negates;
} Translation;

static const char *column_name(const Translation *to, const Node *node) {
    const Column *column = node ? node_column(to->source->flow, node) : NULL;
    return column ? identifier(to->arena, to->source, column->name) : NULL;
}

static const char *comparison(Translation *to, const Node *node, Operator op) {
    const char *column = column_name(to, node->first);
    if (!column || node_child_count(node) != 2)
        return NULL;
    const Type *type = node_type(to->source->flow, node->first);
    const char *symbol = op == OP_EQUAL ? "=" : op == OP_NOT_EQUAL ? "<>" : operator_symbol(op);
    int64_t number = 0;
    if (is_exact_number(type) && node_integer(node->first->next, &number))
        return arena_format(to->arena, "%s %s %lld", column, symbol, (long long)number);
    Str text = {0};
    if (op != OP_EQUAL || !type_is(type, TYPE_STRING) || !node_string(node->first->next, &text) ||
        !is_plain(text))
        return NULL;
    to->compares_text = true;
    return arena_format(to->arena, "%s = '%.*s'", column, STR_ARG(text));
}

// `first` and `second` are the SQL of its first two children, where those are conditions.
static const char *translate(Translation *to, const Node *node, const char *first,
                             const char *second) {
    Operator op = node_operator(node);
    if (op == OP_EQUAL || (op >= OP_NOT_EQUAL && op <= OP_GREATER_OR_EQUAL))
        return comparison(to, node, op);
    if (node_is_call(node, "isNull") && column_name(to, node->first))
        return arena_format(to->arena, "%s IS NULL", column_name(to, node->first));
    if (!first)
        return NULL;
    if (node->kind == NODE_GROUP)
        return first;
    if (op == OP_NOT) {
        to->negates = true;
        return arena_format(to->arena, "NOT (%s)", first);
    }
    if (!second || node_child_count(node) != 2)
        return NULL;
    if (op == OP_OR)
        return arena_format(to->arena, "(%s OR %s)", first, second);
    return op == OP_AND ? arena_format(to->arena, "%s AND %s", first, second) : NULL;
}

SqlFilter sql_filter(Arena *arena, const Step *source, const Node *condition) {
    Str script = source->flow->script->text;
    // With a secret masked, the query would be wrong.
    if (condition->span.end - condition->span.start > MAX_CONDITION_BYTES ||
        !str_equal(str_span(script, condition->span),
                   secrets_mask(arena, &source->flow->text.secrets, script, condition->span)))
        return (SqlFilter){0};
    Translation to = {arena, source};
    // The SQL of the nodes that wait for their parent.
    const char *stack[MAX_CONDITION_BYTES + 2] = {0};
    size_t waiting = 0;
    NODE_WALK (node, condition) {
        size_t children = node_child_count(node);
        if (children > waiting || waiting > MAX_CONDITION_BYTES)
            return (SqlFilter){0};
        waiting -= children;
        stack[waiting] = translate(&to, node, children ? stack[waiting] : NULL,
                                   children > 1 ? stack[waiting + 1] : NULL);
        waiting++;
    }
    // A collation can only widen an equality, and under NOT that would lose rows.
    return (SqlFilter){to.compares_text && to.negates ? NULL : stack[0], !to.compares_text};
}
