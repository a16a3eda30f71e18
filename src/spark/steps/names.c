#include "spark/steps/names.h"

#include "base/limits.h"
#include "flow/binding.h"
#include "flow/columns/late.h"
#include "flow/columns/pattern.h"
#include "flow/sink.h"
#include "flow/values/values.h"
#include "spark/text.h"

Sql translate(Query *query, const Node *expression) {
    return sql_expression(&query->context, expression);
}

const char *translate_condition(Query *query, const Node *condition) {
    Sql sql = translate(query, condition);
    doubt_rows(query, sql.doubt);
    return sql.text.bytes;
}

const char *translate_key(Query *query, const Node *key) {
    Sql sql = translate(query, key);
    if (!query->context.key_doubt)
        query->context.key_doubt = sql.doubt;
    return sql.text.bytes;
}

static Sql refused(Query *query, const Node *node, const char *reason) {
    sql_refuse(&query->context, node, reason, arena_copy(query->arena, node->text).bytes);
    return (Sql){str("NULL")};
}

static Sql column_named(Query *query, const Node *node) {
    const Flow *flow = query->step->flow;
    const Column *column = node_column(flow, node);
    size_t side = (node_uses(flow, node) & USES_RIGHT) != 0;
    if (query->inputs[side] && stream_holds(step_input(query->step, side), column))
        return input_column(query, side, column);
    return refused(query, node,
                   node_fact(flow, node)->resolution == NAME_AMBIGUOUS
                       ? "several columns are named \"%s\""
                       : "the step's input has no column \"%s\"");
}

Sql field_of_pattern(Query *query, const Column *field) {
    Sql sql = translate(query, field->definition);
    return (Sql){ARENA_JOIN(query->arena, sql.text, str("["), sql_string(query->arena, field->name),
                            str("]")),
                 sql.doubt};
}

static Sql pattern_word(Query *query, const Node *node) {
    Datum word;
    if (query->matched && name_is(node->text, "$$"))
        return stream_holds(query->inputs[0]->view.stream, query->matched)
                   ? input_column(query, 0, query->matched)
                   : field_of_pattern(query, query->matched);
    if (!query->matched || name_in(node->text, "position $#") ||
        !pattern_value(query->arena, (Candidate){query->step->flow, query->matched}, node, &word))
        return refused(query, node, "what \"%s\" gives here is not known");
    return (Sql){sql_string(query->arena, word.text)};
}

static Sql spark_variable(Query *query, const Node *node, const Node *declaration) {
    const Type *type = node_type(query->step->flow, declaration);
    if (!sql_can_name(node->text) || str_contains(node->text, "}") || str_contains(node->text, ":"))
        return refused(query, node, "parameter \"%s\" needs a value");
    bool is_listed = false;
    VEC_EACH (Str, name, *query->variables)
        is_listed |= str_equal(name, declaration->text);
    if (!is_listed)
        VEC_PUSH(query->arena, *query->variables, declaration->text);
    bool is_plain = !type || type->kind < TYPE_ARRAY;
    Sql value = {SQL(query, is_plain ? "'${%.*s}'" : "(${%.*s})", STR_ARG(declaration->text))};
    return is_plain ? sql_conversion(&query->context, value, type_of_kind(TYPE_STRING),
                                     declaration->first)
                    : value;
}

static Sql parameter(Query *query, const Node *node) {
    const Flow *flow = query->step->flow;
    const Node *declaration = node_definition(flow, node);
    const Node *value = parameter_bound_value(flow, node);
    if (!declaration)
        return refused(query, node, "parameter \"%s\" is not declared");
    if (!value)
        return map_get(&flow->binding->parameters, node->text)
                   ? refused(query, node, "the value of parameter \"%s\" is not an expression")
                   : spark_variable(query, node, declaration);
    if (query->parameter_depth == MAX_PARAMETER_DEPTH)
        return refused(query, node, "the value of parameter \"%s\" uses itself");
    query->parameter_depth++;
    flow_rebind(query->step, value, NULL);
    Sql sql = translate(query, value);
    query->parameter_depth--;
    return sql_conversion(&query->context, sql, node_type(flow, value), declaration->first);
}

static Sql late_bound(Query *query, const Node *call) {
    InputColumns found;
    if (!late_bound_columns(query->arena, query->step, call, query->matched, &found))
        return refused(query, call, "which columns %s() finds is not known before the run");
    if (name_is(call->text, "hasColumn"))
        return (Sql){str(found.count ? "true" : "false")};
    if (!found.count)
        return (Sql){str("NULL")};
    if (name_in(call->text, "byName byPosition"))
        return input_column(query, found.items[0].side, found.items[0].column);
    bool gives_names = name_is(call->text, "columnNames");
    Buffer list = {0};
    const char *doubt = NULL;
    VEC_EACH (InputColumn, one, found) {
        Sql value = gives_names ? (Sql){sql_string(query->arena, one.column->name)}
                                : input_column(query, one.side, one.column);
        buffer_format(&list, "%s%.*s",
                      list.length   ? ", "
                      : gives_names ? "array("
                                    : "struct(",
                      STR_ARG(value.text));
        doubt = doubt ? doubt : value.doubt;
    }
    buffer_add_byte(&list, ')');
    return (Sql){buffer_finish(&list, query->arena), doubt};
}

// Adds a column to the FROM clause, once for each `key`, between `before` and a join's `after`.
static Str joined(Query *query, Str key, const char *before, const char *after) {
    Str *name = map_get(&query->added, key);
    if (name)
        return *name;
    name = ARENA_NEW(query->arena, Str);
    *name = SQL(query, "_%s%u", *after ? "cache" : "item", query->added.count + 1);
    map_add(query->arena, &query->added, key, name);
    // Spark wants joins before lateral views.
    Str rest = buffer_finish(&query->more_from, query->arena);
    buffer_add(&query->more_from, *after ? (Str){0} : rest);
    buffer_format(&query->more_from, "\n%s AS %s%s", before, name->bytes, after);
    buffer_add(&query->more_from, *after ? rest : (Str){0});
    return *name;
}

static Sql element_of(Query *query, Sql array, const char *keyword) {
    const char *clause =
        arena_format(query->arena, "LATERAL VIEW %sexplode(%.*s)", keyword, STR_ARG(array.text));
    doubt_rows(query, array.doubt);
    return (Sql){joined(query, str(clause), clause, ""), array.doubt};
}

static Sql unrolled(Query *query, const Node *path) {
    if (path->kind != NODE_FIELD)
        return element_of(query, column_named(query, path), "OUTER ");
    Sql owner = translate(query, path->first);
    owner.text = ARENA_JOIN(query->arena, owner.text, str("["),
                            sql_string(query->arena, path->text), str("]"));
    return element_of(query, owner, "OUTER ");
}

// All its rows as one array, which is joined to every row of the reader.
static Sql cache_rows(Query *query, const Relation *cache) {
    Buffer row = {0};
    const char *doubt = cache->view.row_doubt;
    VEC_EACH (ViewColumn, column, cache->view.columns) {
        buffer_format(&row, "%s%.*s, %.*s", row.length ? ", " : "",
                      STR_ARG(sql_string(query->arena, column.name)), STR_ARG(column.sql));
        doubt = doubt ? doubt : column.doubt;
    }
    const char *list =
        arena_format(query->arena, "CROSS JOIN (SELECT collect_list(named_struct(%s))",
                     buffer_finish(&row, query->arena).bytes);
    return (Sql){joined(query, cache->view.name, list,
                        arena_format(query->arena, " FROM %s)", cache->view.name.bytes)),
                 doubt};
}

static Sql cache_call(Query *query, const Node *node) {
    const Step *sink = node_cache_sink(query->step->flow, node);
    const Relation *cache =
        sink && sink->store.kind == STORE_CACHE ? query->made[sink->index] : NULL;
    if (!cache || query->inputs[1])
        return refused(query, node,
                       cache ? "cache \"%s\" is read in a join"
                             : "cache \"%s\" has no rows to read");
    const Node *call = node->first;
    Sql sql = cache_rows(query, cache);
    KeyColumns keys = sink_key_columns(query->arena, sink);
    bool is_lookup = name_in(call->text, "lookup mlookup");
    if (is_lookup && (!keys.count || keys.count != node_child_count(call)))
        return refused(query, node, "the arguments do not match the keys of cache \"%s\"");
    const char *row = helper_name(query, "_cached");
    Buffer test = {0};
    for (size_t i = 0; is_lookup && i < keys.count; i++) {
        Sql key = translate(query, node_child(call, i));
        buffer_format(&test, "%s%s[%.*s] = %s", i ? " AND " : "", row,
                      STR_ARG(sql_string(query->arena, keys.items[i]->name)), key.text.bytes);
        sql.doubt = sql.doubt ? sql.doubt : key.doubt;
    }
    if (is_lookup)
        sql.text = SQL(query, "filter(%s, %s -> %s)", sql.text.bytes, row,
                       buffer_finish(&test, query->arena).bytes);
    bool is_one = name_in(call->text, "lookup output");
    if (!sql.doubt &&
        !stream_is_unique_on(cache->view.stream, keys.items, is_lookup ? keys.count : 0))
        sql.doubt = "the order of a cache's rows";
    sql.text = is_one ? SQL(query, "try_element_at(%s, 1)", sql.text.bytes) : sql.text;
    return sql;
}

static Sql row_tag(Query *query, const Node *call) {
    Str errors = input_tag(query, 0, TAG_ERRORS);
    Str mark = input_tag(query, 0, TAG_MARK);
    const char *doubt = errors.length ? query->inputs[0]->errors_doubt : NULL;
    if (name_is(call->text, "hasError") && call->first)
        return (Sql){!errors.length ? str("false")
                                    : SQL(query, "array_contains(%s, %s)", errors.bytes,
                                          translate(query, call->first).text.bytes),
                     doubt};
    if (call->first || name_in(call->text, "assertErrorMessages isIgnore"))
        return refused(query, call, "%s() has no translation here");
    if (name_in(call->text, "isError hasError"))
        return (Sql){errors.length ? SQL(query, "(size(%s) > 0)", errors.bytes) : str("false"),
                     doubt};
    if (name_is(call->text, "isMatch"))
        return input_tag(query, 0, TAG_MATCHED).length
                   ? (Sql){input_tag(query, 0, TAG_MATCHED)}
                   : refused(query, call, "%s() follows no lookup");
    return (Sql){SQL(query, "(%s = lower('%.*s'))", mark.length ? mark.bytes : "'insert'",
                     STR_ARG(str_from(call->text, 2)))};
}

static bool bind_call(Query *query, const Node *call, Sql *sql) {
    const Function *function = node_function(query->step->flow, call);
    if (!function || function->kind == FUNCTION_LIBRARY)
        return false;
    if (function->kind == FUNCTION_META)
        *sql = late_bound(query, call);
    else if (name_is(call->text, "unfold") && call->first && !query->inputs[1])
        *sql = element_of(query, translate(query, call->first), "");
    else if (name_in(call->text, "isInsert isUpdate isUpsert isDelete isIgnore isMatch isError "
                                 "hasError assertErrorMessages"))
        *sql = row_tag(query, call);
    else
        return false;
    return true;
}

bool bind_in_step(ExpressionContext *context, const Node *node, Sql *sql) {
    Query *query = (Query *)context;
    const Flow *flow = query->step->flow;
    bool truth = false;
    if (node_fact(flow, node)->is_unrolled) {
        *sql = unrolled(query, node);
    } else if (node->kind == NODE_NAME || node->kind == NODE_QUALIFIED) {
        if (node_boolean(node, &truth) || node_is_null(node))
            return false;
        bool is_word = query->matched && !(node_uses(flow, node) & USES_COLUMN);
        *sql = is_word ? pattern_word(query, node) : column_named(query, node);
    } else if (node->kind == NODE_PATTERN_VARIABLE) {
        *sql = pattern_word(query, node);
    } else if (node->kind == NODE_PARAMETER) {
        *sql = parameter(query, node);
    } else if (node->kind == NODE_CACHE_CALL) {
        *sql = cache_call(query, node);
    } else {
        return node->kind == NODE_CALL && bind_call(query, node, sql);
    }
    return true;
}
