#include "spark/steps/columns.h"
#include "spark/steps/kinds.h"
#include "spark/steps/names.h"
#include "spark/text.h"

static const Field *field_named(const SampleColumns *sample, Str name, Map *index, Arena *arena) {
    for (size_t i = index->count ? sample->count : 0; i < sample->count; i++)
        map_add(arena, index, sample->items[i].name, &sample->items[i]);
    return map_get(index, name);
}

typedef struct {
    Map index;
    Conversions conversions;
} Reading;

static bool read_column(Query *query, const Column *column, void *context, Sql *sql) {
    Reading *reading = context;
    const SampleColumns *sample = map_get(&query->step->flow->binding->samples, query->step->name);
    const Field *field =
        sample ? field_named(sample, column->name, &reading->index, query->arena) : NULL;
    const Node *definition = column->definition;
    if (definition->kind == NODE_PROPERTY && !field)
        *sql = (Sql){str("input_file_name()"), "a file's path"};
    else
        sql->text = sample && !field ? str("NULL") : sql_column(query->arena, column->name);
    const Type *given = field ? field->type : sample ? type_of_kind(TYPE_NULL) : NULL;
    // The view has text or the declared type, and what reads a date from text takes a date too.
    if (!given && column->type && type_family(column->type->kind) == TYPE_DATETIME)
        given = type_of_kind(TYPE_STRING);
    if (definition->kind != NODE_DECLARATION)
        return true;
    Str text = sql->text;
    *sql = sql_conversion(&query->context, *sql, given, definition->first);
    if (field && given && given->kind == TYPE_STRING && column->type &&
        column->type->kind != TYPE_STRING)
        VEC_PUSH(query->arena, reading->conversions, (Conversion){column, text, sql->text});
    return true;
}

Conversions query_source(Query *query, Str view) {
    const Node *limit = step_property(query->step, "limit");
    Reading reading = {0};
    query->from = view;
    select_columns(query, step_columns(query->step), read_column, &reading);
    int64_t count = 0;
    if (limit && !(node_integer(limit->first, &count) && count <= 0)) {
        query->clauses = SQL(query, "\nLIMIT int(%s)", translate(query, limit->first).text.bytes);
        doubt_rows(query, "a source's sampling");
    }
    return reading.conversions;
}

static bool take_column(Query *query, const Column *column, void *context, Sql *sql) {
    const Relation *passed = context;
    const Column *given = columns_find(passed->view.stream->columns, column->name);
    ViewColumn held =
        given ? passed->view.columns.items[given->slot] : (ViewColumn){.sql = str("NULL")};
    *sql = (Sql){held.sql, held.doubt};
    if (column->definition->kind == NODE_DECLARATION)
        *sql = sql_conversion(&query->context, *sql, given ? given->type : NULL,
                              column->definition->first);
    return true;
}

void query_flowlet_input(Query *query, const Relation *passed) {
    query->from = passed->view.name;
    doubt_rows(query, passed->view.row_doubt);
    doubt_errors(query, passed->errors_doubt);
    select_columns(query, step_columns(query->step), take_column, (void *)passed);
    for (Tag tag = 0; tag < TAG_COUNT; tag++)
        if (passed->tags[tag].length)
            select_tag(query, tag, passed->tags[tag]);
}
