#include "flow/join.h"
#include "spark/steps/columns.h"
#include "spark/steps/kinds.h"
#include "spark/steps/names.h"

static const char *join_keyword(Query *query) {
    static const char *const keywords[] = {
        [JOIN_INNER] = "JOIN",     [JOIN_LEFT] = "LEFT JOIN",   [JOIN_RIGHT] = "RIGHT JOIN",
        [JOIN_FULL] = "FULL JOIN", [JOIN_CROSS] = "CROSS JOIN",
    };
    const Step *step = query->step;
    Answer negates = step_flag(step, "negate");
    const char *keyword = step->kind == STEP_LOOKUP   ? keywords[JOIN_LEFT]
                          : step->kind == STEP_JOIN   ? keywords[join_type(step)]
                          : negates == ANSWER_UNKNOWN ? NULL
                          : negates == ANSWER_YES     ? "LEFT ANTI JOIN"
                                                      : "LEFT SEMI JOIN";
    if (!keyword)
        sql_refuse(&query->context, NULL, "the kind of join is not stated");
    if (name_is(step_text(step, "matchType"), "fuzzy") ||
        step_flag(step, "ignoreSpaces") != ANSWER_NO)
        sql_refuse(&query->context, NULL,
                   "how Azure matches fuzzily, or without spaces, is not documented");
    return keyword ? keyword : "";
}

static const char *join_condition(Query *query) {
    Buffer text = {0};
    VEC_EACH (Expression, expression, query->step->expressions)
        if (expression.role == ROLE_CONDITION)
            buffer_format(&text, "%s%s", text.length ? " AND " : "",
                          translate_condition(query, expression.root));
    if (!text.length)
        sql_refuse(&query->context, NULL, "it has no condition");
    return buffer_finish(&text, query->arena).bytes;
}

static void add_broadcast(Query *query, const Str names[2]) {
    Str choice = step_text(query->step, "broadcast");
    if (name_in(choice, "left right"))
        query->hint = SQL(query, "BROADCAST(%s)", names[name_is(choice, "right")].bytes);
    else if (name_is(choice, "both"))
        query->hint = SQL(query, "BROADCAST(%s, %s)", names[0].bytes, names[1].bytes);
}

// Numbers the matches of each left row, and keeps the first.
static void pick_one(Query *query, const char *row) {
    const char *pick = helper_name(query, "_pick");
    Str pickup = step_text(query->step, "pickup");
    const char *keys =
        name_in(pickup, "first last") ? sort_keys(query, name_is(pickup, "last")) : "";
    size_t count = query->items.count;
    VEC_PUSH(query->arena, query->items,
             (SelectItem){SQL(query, "row_number() OVER (PARTITION BY %s ORDER BY %s)", row,
                              *keys ? keys : row),
                          str(pick)});
    query->from = SQL(query, "(%s\n)", indented(query->arena, query_text(query, false)).bytes);
    query->clauses = SQL(query, "\nWHERE %s = 1", pick);
    query->hint = (Str){0};
    query->items.count = (uint32_t)count;
    for (size_t i = 0; i < count; i++)
        query->items.items[i] =
            (SelectItem){query->items.items[i].name, query->items.items[i].name, true};
    View *view = &query->output->view;
    for (size_t i = query->inputs[0]->view.columns.count; i < view->columns.count; i++)
        if (!view->columns.items[i].doubt)
            view->columns.items[i].doubt = "a pick among several matches";
}

void query_match(Query *query) {
    const Step *step = query->step;
    Str names[2] = {query->inputs[0]->view.name, query->inputs[1]->view.name};
    Str sides[2] = {names[0], names[1]};
    if (str_equal(names[0], names[1])) {
        names[1] = str("_right");
        sides[1] = SQL(query, "%s AS _right", sides[1].bytes);
    }
    bool picks = lookup_picks_one(step) && !join_side_is_unique(query->arena, step, 1);
    bool tells_match = step->kind == STEP_LOOKUP && step->flow->uses & USES_ROW_MARK;
    const char *row = helper_name(query, "_row");
    const char *found = helper_name(query, "_found");
    if (picks)
        sides[0] = SQL(query, "(SELECT *, monotonically_increasing_id() AS %s FROM %s) AS %s", row,
                       names[0].bytes, names[0].bytes);
    if (tells_match)
        sides[1] = SQL(query, "(SELECT *, true AS %s FROM %s) AS %s", found,
                       query->inputs[1]->view.name.bytes, names[1].bytes);
    for (size_t side = 0; side < 2; side++)
        query->qualifiers[side] = SQL(query, "%s.", names[side].bytes);
    doubt_rows(query, query->inputs[1]->view.row_doubt);
    query->from = SQL(query, "%s\n%s %s ON %s", sides[0].bytes, join_keyword(query), sides[1].bytes,
                      join_condition(query));
    add_broadcast(query, names);
    select_columns(query, step_columns(step), NULL, NULL);
    if (tells_match)
        select_tag(query, TAG_MATCHED, SQL(query, "(%s IS NOT NULL)", found));
    select_input_tags(query);
    if (picks)
        pick_one(query, row);
}
