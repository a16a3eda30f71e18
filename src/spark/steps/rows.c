#include "flow/columns/pattern.h"
#include "flow/sink.h"
#include "flow/values/values.h"
#include "spark/steps/columns.h"
#include "spark/steps/kinds.h"
#include "spark/steps/names.h"

#define ARRIVAL "monotonically_increasing_id()"

static Columns own_columns(const Query *query) {
    return query->output->view.stream->columns;
}

static void add_errors(Query *query, Buffer *errors) {
    Str earlier = input_tag(query, 0, TAG_ERRORS);
    const char *list = buffer_finish(errors, query->arena).bytes;
    if (query->step->flow->uses & USES_ROW_MARK && *list)
        select_tag(query, TAG_ERRORS,
                   earlier.length
                       ? SQL(query, "concat(%s, array_compact(array(%s)))", earlier.bytes, list)
                       : SQL(query, "array_compact(array(%s))", list));
}

void query_plain(Query *query) {
    select_columns(query, own_columns(query), NULL, NULL);
    Buffer errors = {0};
    bool marks_failures =
        query->step->kind == STEP_CAST && step_flag(query->step, "errors") == ANSWER_YES;
    for (size_t i = 0;
         marks_failures && i < query->items.count && i < query->inputs[0]->view.columns.count; i++)
        if (!query->items.items[i].is_unchanged) {
            doubt_errors(query, query->inputs[0]->view.columns.items[i].doubt);
            buffer_format(&errors, "%sif(%s IS NOT NULL AND %.*s IS NULL, 'cast', NULL)",
                          errors.length ? ", " : "",
                          query->inputs[0]->view.columns.items[i].sql.bytes,
                          STR_ARG(query->items.items[i].text));
        }
    add_errors(query, &errors);
    select_input_tags(query);
}

void query_filter(Query *query, size_t index) {
    bool takes_all = step_flag(query->step, "disjoint") == ANSWER_YES;
    Buffer earlier = {0};
    const char *own = NULL;
    size_t position = 0;
    VEC_EACH (Expression, expression, query->step->expressions) {
        if (expression.role != ROLE_CONDITION || position++ > index)
            continue;
        const char *condition = translate_condition(query, expression.root);
        if (position > index)
            own = condition;
        else
            buffer_format(&earlier, "%s%s IS NOT TRUE", earlier.length ? "\n  AND " : "",
                          condition);
    }
    const char *others = buffer_finish(&earlier, query->arena).bytes;
    others = own && takes_all ? "" : others;
    if (index > position || !position)
        sql_refuse(&query->context, NULL, "it has too few conditions");
    query->clauses =
        SQL(query, "\nWHERE %s%s%s", own ? own : "", own && *others ? "\n  AND " : "", others);
    query_plain(query);
}

// NULL for an item that is no policy.
static const char *mark_set_by(const Node *item) {
    for (size_t i = 0; i < ROW_POLICY_COUNT; i++)
        if (node_is_call(item, row_policies[i].clause))
            return row_policies[i].verb;
    return node_is_call(item, "insertIf") ? "insert" : NULL;
}

void query_alter_row(Query *query) {
    Buffer mark = {0};
    buffer_print(&mark, "CASE");
    NODE_EACH (policy, query->step->body)
        if (mark_set_by(policy) && policy->first)
            buffer_format(&mark, " WHEN %s THEN '%s'", translate_condition(query, policy->first),
                          mark_set_by(policy));
    bool has_policy = mark.length > strlen("CASE");
    buffer_print(&mark, " ELSE 'insert' END");
    Str text = buffer_finish(&mark, query->arena);
    select_columns(query, own_columns(query), NULL, NULL);
    select_tag(query, TAG_MARK, has_policy ? text : str("'insert'"));
    select_input_tags(query);
}

// expectTrue(test, ignoreNulls, id, rowFilter, message)
static const char *failure_of(Query *query, const Node *expectation) {
    bool ignores_nulls = false;
    node_boolean(node_child(expectation, 1), &ignores_nulls);
    const char *value = translate_key(query, expectation->first);
    const char *failure =
        name_is(expectation->text, "expectTrue")
            ? arena_format(query->arena, "%s IS %s", value, ignores_nulls ? "FALSE" : "NOT TRUE")
            : arena_format(query->arena, "count(%s) OVER (PARTITION BY %s) > 1",
                           ignores_nulls ? value : "*", value);
    if (name_is(expectation->text, "expectExists")) {
        if (!query->inputs[1] || ignores_nulls)
            sql_refuse(&query->context, expectation, "this expectExists has no translation");
        failure = arena_format(query->arena, "NOT EXISTS (SELECT 1 FROM %s AS _other WHERE %s)",
                               query->inputs[1] ? query->inputs[1]->view.name.bytes : "", value);
    }
    const Node *only = node_child(expectation, 3);
    if (!only || node_is_null(only))
        return failure;
    if (name_is(expectation->text, "expectUnique"))
        sql_refuse(&query->context, only, "expectUnique with a row filter has no translation");
    return arena_format(query->arena, "%s AND %s", translate_key(query, only), failure);
}

void query_assert(Query *query) {
    Buffer errors = {0};
    if (query->inputs[1]) {
        query->qualifiers[0] = SQL(query, "%s.", query->from.bytes);
        query->qualifiers[1] = str("_other.");
    }
    NODE_EACH (item, query->step->body)
        if (item->kind == NODE_CALL &&
            name_in(item->text, "expectTrue expectUnique expectExists") && node_child(item, 2))
            buffer_format(&errors, "%sif(%s, %s, NULL)", errors.length ? ", " : "",
                          failure_of(query, item),
                          translate(query, node_child(item, 2)).text.bytes);
    if (errors.length && step_flag(query->step, "abort") == ANSWER_YES) {
        const char *failed = helper_name(query, "_failed");
        query->from = SQL(query, "(SELECT *, coalesce(%.*s, NULL) AS %s FROM %s) AS %s",
                          STR_ARG(buffer_text(&errors)), failed, query->from.bytes,
                          query->inputs[0]->view.name.bytes);
        query->clauses = SQL(
            query, "\nWHERE assert_true(%s IS NULL, concat('assertion ', %s, ' failed')) IS NULL",
            failed, failed);
        query->has_more_columns = true;
    }
    select_columns(query, own_columns(query), NULL, NULL);
    add_errors(query, &errors);
    doubt_errors(query, query->context.key_doubt);
    select_input_tags(query);
}

void query_sort(Query *query) {
    const char *keys = sort_keys(query, false);
    if (*keys)
        query->clauses =
            SQL(query, "\n%s BY %s",
                step_flag(query->step, "partitionLevel") == ANSWER_YES ? "SORT" : "ORDER", keys);
    query_plain(query);
}

static const char *setting(Query *query, const char *name, const char *otherwise) {
    const Node *property = step_property(query->step, name);
    return property ? translate(query, property->first).text.bytes : otherwise;
}

// Delta takes every row when it only inserts. Of an unknown store, the update methods are the sign.
static bool obeys_marks(const Step *sink) {
    StoreKind store = sink->store.kind;
    if (store == STORE_DELTA)
        return sink_changes_rows(sink) != ANSWER_NO;
    bool has_methods = step_property(sink, "insertable");
    for (size_t i = 0; i < ROW_POLICY_COUNT; i++)
        has_methods |= step_property(sink, row_policies[i].flag) != NULL;
    return store_is_relational(store) || store == STORE_COSMOS ||
           (store == STORE_UNKNOWN && has_methods);
}

void query_sink(Query *query) {
    Str mark = input_tag(query, 0, TAG_MARK);
    if (mark.length && obeys_marks(query->step)) {
        Buffer test = {0};
        buffer_format(&test, "\nWHERE CASE %.*s", STR_ARG(mark));
        for (size_t i = 0; i < ROW_POLICY_COUNT; i++)
            buffer_format(&test, " WHEN '%s' THEN %s", row_policies[i].verb,
                          setting(query, row_policies[i].flag, "false"));
        buffer_format(&test, " ELSE %s END", setting(query, "insertable", "true"));
        query->clauses = buffer_finish(&test, query->arena);
    }
    query_plain(query);
}

static bool make_number(Query *query, const Column *column, void *context, Sql *sql) {
    (void)context;
    const Step *step = query->step;
    if (step->kind == STEP_RANK) {
        const char *keys = sort_keys(query, false);
        sql->text = SQL(query, "%s() OVER (ORDER BY %s)",
                        step_flag(step, "dense") == ANSWER_YES ? "dense_rank" : "rank",
                        *keys ? keys : ARRIVAL);
        sql->doubt = query->context.key_doubt;
    } else {
        sql->text = SQL(query, "(%s + %s * (row_number() OVER (ORDER BY " ARRIVAL ") - 1))",
                        setting(query, "startAt", "1"), setting(query, "stepValue", "1"));
        sql->doubt = "the order of the rows";
    }
    *sql = sql_conversion(&query->context, *sql, type_of_kind(TYPE_INTEGRAL),
                          column->definition->first);
    return true;
}

void query_numbering(Query *query) {
    select_columns(query, own_columns(query), make_number, NULL);
    select_input_tags(query);
}

static const char *frame_edge(Query *query, const char *name, const char *unbounded) {
    const Node *property = step_property(query->step, name);
    Datum offset;
    if (!property)
        return unbounded;
    if (!value_constant(node_value(query->step->flow, property->first), &offset) &&
        !pattern_value(query->arena, (Candidate){query->step->flow}, property->first, &offset))
        offset.kind = DATUM_NULL;
    if (offset.kind != DATUM_INTEGER || offset.whole == INT64_MIN) {
        sql_refuse(&query->context, property, "%s is not a constant number", name);
        return unbounded;
    }
    return !offset.whole ? "CURRENT ROW"
                         : arena_format(query->arena, "%lld %s", llabs(offset.whole),
                                        offset.whole < 0 ? "PRECEDING" : "FOLLOWING");
}

static const char *window_frame(Query *query) {
    const Step *step = query->step;
    bool by_rows = step_property(step, "startRowOffset") || step_property(step, "endRowOffset");
    if (!by_rows && !step_property(step, "startRange") && !step_property(step, "endRange"))
        return "";
    return arena_format(
        query->arena, " %s BETWEEN %s AND %s", by_rows ? "ROWS" : "RANGE",
        frame_edge(query, by_rows ? "startRowOffset" : "startRange", "UNBOUNDED PRECEDING"),
        frame_edge(query, by_rows ? "endRowOffset" : "endRange", "UNBOUNDED FOLLOWING"));
}

void query_window(Query *query) {
    Buffer list = {0};
    NODE_EACH (key, step_clause(query->step, "over"))
        buffer_format(&list, "%s%s", list.length ? ", " : "PARTITION BY ",
                      translate_key(query, key->kind == NODE_ASSIGNMENT ? key->first->next : key));
    const char *partition = buffer_finish(&list, query->arena).bytes;
    const char *keys = sort_keys(query, false);
    const char *frame = window_frame(query);
    const char *order = arena_format(query->arena, "%s%sORDER BY %s", partition,
                                     *partition ? " " : "", *keys ? keys : ARRIVAL);
    query->context.window_order = SQL(query, "OVER (%s)", order);
    query->context.window = SQL(query, "OVER (%s%s)", *keys || *frame ? order : partition, frame);
    query_plain(query);
}
