#include "spark/steps/columns.h"

#include "flow/binding.h"
#include "flow/values/values.h"
#include "spark/steps/names.h"
#include "spark/text.h"

static Sql parsed(Query *query, const Node *typed) {
    const Step *step = query->step;
    Str format = step_text(step, "format");
    Sql text = translate(query, typed->first);
    Str type = sql_type(query->arena, node_type(step->flow, typed));
    Str delimiter =
        step_property(step, "columnDelimiter") ? step_text(step, "columnDelimiter") : str(",");
    bool is_json = name_is(format, "json");
    if (!type.length || !(is_json || (name_is(format, "delimited") && delimiter.length)) ||
        step_flag(step, "columnNamesAsHeader") != ANSWER_NO)
        sql_refuse(&query->context, typed, "Spark 3.5 has no function for this %.*s",
                   STR_ARG(format));
    const char *options = is_json ? ""
                                  : arena_format(query->arena, ", map('sep', %.*s)",
                                                 STR_ARG(sql_string(query->arena, delimiter)));
    text.text = step->kind == STEP_PARSE
                    ? SQL(query, "from_%s(%s, %.*s%s)", is_json ? "json" : "csv", text.text.bytes,
                          STR_ARG(sql_string(query->arena, type)), options)
                    : SQL(query, "to_%s(%s%s)", is_json ? "json" : "csv", text.text.bytes, options);
    return text;
}

static Sql defined(Query *query, const Column *column) {
    const Node *item = column->definition;
    if (item->kind == NODE_DECLARATION && query->step->kind == STEP_CAST &&
        stream_holds(step_input(query->step, 0), column->previous))
        return sql_conversion(&query->context, input_column(query, 0, column->previous),
                              column->previous->type, item->first);
    if (item->kind == NODE_DECLARATION || item->kind == NODE_PROPERTY) {
        sql_refuse(&query->context, item, "column \"%.*s\" has no translation",
                   STR_ARG(column->name));
        return (Sql){0};
    }
    if (item->kind != NODE_ASSIGNMENT && node_is_call(item->parent, "each"))
        return field_of_pattern(query, column);
    const Node *value = item->kind == NODE_ASSIGNMENT ? item->first->next : item;
    if (step_is(query->step, KIND(STEP_PARSE) | KIND(STEP_STRINGIFY)) && value->kind == NODE_TYPED)
        return parsed(query, value);
    query->matched = node_is_call(item->parent, "each") ? column->previous : NULL;
    if (query->matched)
        flow_rebind(query->step, value, query->matched);
    Sql sql = translate(query, value);
    query->matched = NULL;
    return sql;
}

static Sql column_value(Query *query, const Column *column, size_t side, ColumnMaker *maker,
                        void *context) {
    const Stream *input = query->inputs[side] ? query->inputs[side]->view.stream : NULL;
    while (!stream_holds(input, column) && !column->definition && column->previous)
        column = column->previous;
    Sql sql = {0};
    if (stream_holds(input, column))
        return input_column(query, side, column);
    if (maker && maker(query, column, context, &sql))
        return sql;
    if (column->definition && column->origin == query->step)
        return defined(query, column);
    sql_refuse(&query->context, NULL, "column \"%.*s\" cannot be traced", STR_ARG(column->name));
    return sql;
}

void select_columns(Query *query, Columns columns, ColumnMaker *maker, void *context) {
    size_t left_count = step_table[query->step->kind].columns == COLUMNS_JOINED
                            ? query->inputs[0]->view.columns.count
                            : columns.count;
    for (size_t i = 0; i < columns.count; i++) {
        const Column *column = columns_at(columns, i);
        select_column(query, column, column_value(query, column, i >= left_count, maker, context));
    }
}

const char *sort_keys(Query *query, bool is_reversed) {
    Buffer keys = {0};
    NODE_EACH (item, query->step->body) {
        if (!node_is_sort_key(item) || !item->first)
            continue;
        bool nulls_first = true;
        node_boolean(item->first->next, &nulls_first);
        const char *key = translate_key(query, item->first);
        bool is_folded = step_flag(query->step, "caseInsensitive") == ANSWER_YES &&
                         type_is(node_type(query->step->flow, item->first), TYPE_STRING);
        // A bare number would be a position in the select list.
        const char *function = is_folded ? "lower" : is_digit(*key) ? "int" : "";
        buffer_format(&keys, *function ? "%s%s(%s) %s NULLS %s" : "%s%s%s %s NULLS %s",
                      keys.length ? ", " : "", function, key,
                      node_is_call(item, "asc") != is_reversed ? "ASC" : "DESC",
                      nulls_first != is_reversed ? "FIRST" : "LAST");
    }
    return buffer_finish(&keys, query->arena).bytes;
}
