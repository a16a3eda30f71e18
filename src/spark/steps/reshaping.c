#include "base/limits.h"
#include "flow/columns/late.h"
#include "flow/values/values.h"
#include "spark/steps/columns.h"
#include "spark/steps/kinds.h"
#include "spark/steps/names.h"
#include "spark/text.h"

static bool is_group_key(const Step *step, const Column *column) {
    while (!column->definition && !stream_holds(step_input(step, 0), column))
        column = column->previous;
    const Node *item = column->origin == step ? column->definition : NULL;
    while (item && item->parent != step->body)
        item = item->parent;
    return !item || node_is_call(item, "groupBy");
}

static bool make_pivoted(Query *query, const Column *column, void *context, Sql *sql) {
    const PivotColumn *made = map_get(context, column->name);
    if (!made || made->aggregate != column->definition)
        return false;
    const char *by = translate_key(query, step_clause(query->step, "pivotBy")->first);
    query->context.aggregate_when =
        made->key ? SQL(query, "%s <=> %s", by, translate(query, made->key).text.bytes)
                  : SQL(query, "string(%s) = %.*s", by,
                        STR_ARG(sql_string(query->arena, made->key_text)));
    *sql = translate(query, made->aggregate->first->next);
    query->context.aggregate_when = (Str){0};
    return true;
}

Str pivot_keys_text(Query *query) {
    const char *key = translate(query, step_clause(query->step, "pivotBy")->first).text.bytes;
    Str text = SQL(
        query,
        "SELECT DISTINCT string(%s) AS key FROM %s%.*s WHERE %s IS NOT NULL ORDER BY 1 LIMIT %d",
        key, query->from.bytes, STR_ARG(buffer_text(&query->more_from)), key,
        MAX_PIVOT_COLUMNS + 1);
    buffer_release(&query->more_from);
    return text;
}

void query_aggregate(Query *query) {
    const Step *step = query->step;
    PivotColumns pivoted =
        step->kind == STEP_PIVOT ? pivot_columns(query->arena, step) : (PivotColumns){0};
    Map by_name = {0};
    for (size_t i = pivoted.count; i-- > 0;)
        map_add(query->arena, &by_name, pivoted.items[i].name, &pivoted.items[i]);
    select_columns(query, step_columns(step), make_pivoted, &by_name);
    Buffer keys = {0};
    size_t count = 0;
    for (size_t i = 0; i < query->items.count; i++) {
        ViewColumn column = query->output->view.columns.items[i];
        if (!is_group_key(step, column.column))
            continue;
        buffer_print(&keys, count++ ? ", " : "\nGROUP BY ");
        if (query->items.items[i].is_unchanged)
            buffer_add(&keys, column.sql);
        else
            buffer_format(&keys, "%zu", i + 1);
        doubt_rows(query, column.doubt);
    }
    query->clauses = buffer_finish(&keys, query->arena);
    if (count < node_child_count(step_clause(step, "groupBy")) && !(step->uses & USES_HIDDEN))
        sql_refuse(&query->context, step_clause(step, "groupBy"),
                   "a key's name is used for another column too");
}

typedef struct {
    Sql key;
    Sql value;
} Unpivoted;

static bool make_unpivoted(Query *query, const Column *column, void *context, Sql *sql) {
    const Unpivoted *pair = context;
    if (column->definition->kind != NODE_DECLARATION)
        return false;
    bool is_key = column->definition == column->definition->parent->first;
    *sql = is_key ? sql_conversion(&query->context, pair->key, type_of_kind(TYPE_STRING),
                                   column->definition->first)
                  : pair->value;
    return true;
}

// Every column that is not kept becomes a row, with its name as the key.
void query_unpivot(Query *query) {
    const Step *step = query->step;
    const Node *made = step_clause(step, "output");
    if (node_child_count(made) != 2 || node_last_child(made)->kind != NODE_DECLARATION) {
        sql_refuse(&query->context, made,
                   "only an unpivot into one key and one value has a translation");
        return;
    }
    Columns input = step_input_columns(step, 0);
    bool *is_kept = ARENA_ARRAY(query->arena, bool, input.count);
    for (size_t i = 0; i < step_columns(step).count; i++) {
        const Column *column = columns_at(step_columns(step), i);
        if (stream_holds(step_input(step, 0), column->previous))
            is_kept[column->previous->slot] = true;
    }
    Buffer pairs = {0};
    size_t count = 0;
    Unpivoted pair = {{str(helper_name(query, "_key"))}, {str(helper_name(query, "_value"))}};
    for (size_t i = 0; i < input.count; i++) {
        const Column *column = columns_at(input, i);
        if (is_kept[i])
            continue;
        Sql value = sql_conversion(&query->context, input_column(query, 0, column), column->type,
                                   node_last_child(made)->first);
        buffer_format(&pairs, ",\n  %.*s, %.*s", STR_ARG(sql_string(query->arena, column->name)),
                      STR_ARG(value.text));
        pair.value.doubt = pair.value.doubt ? pair.value.doubt : value.doubt;
        count++;
    }
    buffer_format(&query->more_from, "\nLATERAL VIEW stack(%zu%s) AS %s, %s", count,
                  buffer_finish(&pairs, query->arena).bytes, pair.key.text.bytes,
                  pair.value.text.bytes);
    if (!count)
        sql_refuse(&query->context, NULL, "no column is left to unpivot; give its source a sample");
    if (step_flag(step, "ignoreNullPivots") == ANSWER_YES)
        query->clauses = SQL(query, "\nWHERE %s IS NOT NULL", pair.value.text.bytes);
    select_columns(query, step_columns(step), make_unpivoted, &pair);
}

void query_flatten(Query *query) {
    const Flow *flow = query->step->flow;
    Nodes paths = unrolled_paths(query->arena, query->step);
    VEC_EACH (const Node *, path, paths) {
        // Of an array's elements' field, as in lines.sku, the array is what is unrolled.
        if (!(node_uses(flow, path) & USES_UNROLLED))
            sql_refuse(&query->context, path, "what is unrolled is not known to be an array");
        translate(query, path);
    }
    // Rows whose root is empty are dropped.
    const Node *root = node_child(step_clause(query->step, "unroll"), 1);
    if (root && node_fact(flow, root)->is_unrolled)
        query->clauses = SQL(query, "\nWHERE %s IS NOT NULL", translate(query, root).text.bytes);
    query_plain(query);
}

// What a sample gives without a type is text too.
static bool is_text(const Column *column) {
    return column->type ? column->type->kind == TYPE_STRING
                        : step_is(column->made_as->origin, KIND(STEP_SOURCE));
}

static bool unites_text(const Column *column) {
    bool has_text = column->previous && is_text(column->previous);
    for (const Column *const *other = column->merged; other && *other; other++)
        has_text |= is_text(*other);
    return has_text;
}

static Sql united_column(Query *query, const Column *column) {
    Columns input = query->inputs[0]->view.stream->columns;
    const Column *like = step_flag(query->step, "byName") != ANSWER_NO
                             ? columns_find(input, column->name)
                         : column->slot < input.count ? columns_at(input, column->slot)
                                                      : NULL;
    // Of several with one name, it is the one at the same place.
    if (like && column_namesake(like) && column->slot < input.count &&
        name_equal(columns_at(input, column->slot)->name, column->name))
        like = columns_at(input, column->slot);
    Sql sql = like ? input_column(query, 0, like) : (Sql){str("NULL")};
    // Spark turns a number or a date into text when it meets text here, but not a boolean.
    if (like && type_is(like->type, TYPE_BOOLEAN) && unites_text(column))
        sql.text = SQL(query, "string(%s)", sql.text.bytes);
    return sql;
}

Str union_text(Query *query, const Relation *const *inputs) {
    static const char *const untagged[] = {"'insert'", "NULL", "array()"};
    Columns columns = step_columns(query->step);
    bool has_tag[TAG_COUNT] = {0};
    const char **doubts = ARENA_ARRAY(query->arena, const char *, columns.count);
    for (size_t i = 0; i < query->step->inputs.count; i++)
        for (Tag tag = 0; tag < TAG_COUNT; tag++)
            has_tag[tag] |= inputs[i]->tags[tag].length > 0;
    Buffer text = {0};
    for (size_t i = 0; i < query->step->inputs.count; i++) {
        query->inputs[0] = inputs[i];
        query->inputs[1] = NULL;
        query->from = inputs[i]->view.name;
        query->names = (Map){0};
        query->items.count = query->output->view.columns.count = 0;
        doubt_rows(query, inputs[i]->view.row_doubt);
        doubt_errors(query, inputs[i]->errors_doubt);
        for (size_t at = 0; at < columns.count; at++) {
            Sql value = united_column(query, columns_at(columns, at));
            value.doubt = doubts[at] = doubts[at] ? doubts[at] : value.doubt;
            select_column(query, columns_at(columns, at), value);
        }
        for (Tag tag = 0; tag < TAG_COUNT; tag++)
            if (has_tag[tag])
                select_tag(query, tag,
                           inputs[i]->tags[tag].length ? inputs[i]->tags[tag] : str(untagged[tag]));
        buffer_format(&text, "%s%s", i ? "\nUNION ALL\n" : "", query_text(query, false).bytes);
    }
    return buffer_finish(&text, query->arena);
}
