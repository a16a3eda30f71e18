#include "spark/steps/query.h"

#include "spark/text.h"

Str sql_column(Arena *arena, Str name) {
    if (sql_can_name(name))
        return sql_name(arena, name);
    Str text = sql_string(arena, sql_backticks(arena, name));
    return ARENA_JOIN(arena, str("IDENTIFIER("), text, str(")"));
}

static Str free_name(Arena *arena, Map *taken, Str wanted) {
    if (!sql_can_name(wanted)) {
        char *plain = (char *)ARENA_JOIN(arena, str("_"), wanted).bytes;
        for (size_t i = 1; i <= wanted.length; i++)
            plain[i] = (char)(is_letter(plain[i]) || is_digit(plain[i]) ? plain[i] : '_');
        wanted = (Str){plain, wanted.length + 1};
    }
    // Past a few, it jumps to a suffix that is nearly always free.
    Str name = wanted;
    for (size_t suffix = 2; !map_add(arena, taken, name, "");
         suffix += suffix < 9 ? 1 : taken->count)
        name = ARENA_JOIN(arena, wanted, str(arena_format(arena, "_%zu", suffix)));
    return name;
}

Str unique_name(Arena *arena, Map *taken, Str wanted) {
    return sql_name(arena, free_name(arena, taken, wanted));
}

static bool has_column(const Relation *relation, const char *name) {
    for (size_t i = 0; relation && i < relation->view.columns.count; i++)
        if (name_is(relation->view.columns.items[i].sql, name))
            return true;
    return false;
}

const char *helper_name(const Query *query, const char *wanted) {
    while (has_column(query->inputs[0], wanted) || has_column(query->inputs[1], wanted) ||
           has_column(query->output, wanted))
        wanted = arena_format(query->arena, "%s_", wanted);
    return wanted;
}

Sql input_column(const Query *query, size_t side, const Column *column) {
    ViewColumn held = query->inputs[side]->view.columns.items[column->slot];
    return (Sql){ARENA_JOIN(query->arena, query->qualifiers[side], held.sql), held.doubt};
}

Str input_tag(const Query *query, size_t side, Tag tag) {
    Str name = query->inputs[side] ? query->inputs[side]->tags[tag] : (Str){0};
    return name.length ? ARENA_JOIN(query->arena, query->qualifiers[side], name) : name;
}

void select_column(Query *query, const Column *column, Sql value) {
    Str wanted = column->name;
    if (map_get(&query->names, wanted))
        wanted = ARENA_JOIN(query->arena, column->alias->step->name, str("_"), wanted);
    VEC_PUSH(query->arena, query->own_names, free_name(query->arena, &query->names, wanted));
    Str name = sql_name(query->arena, VEC_LAST(query->own_names));
    VEC_PUSH(query->arena, query->items,
             (SelectItem){value.text, name, str_equal(value.text, name)});
    VEC_PUSH(query->arena, query->output->view.columns,
             (ViewColumn){column->name, name, column, value.doubt});
}

void select_tag(Query *query, Tag tag, Str value) {
    static const char *const names[] = {"_mark", "_matched", "_errors"};
    Str name = unique_name(query->arena, &query->names, str(names[tag]));
    VEC_PUSH(query->arena, query->items, (SelectItem){value, name, str_equal(value, name)});
    query->output->tags[tag] = name;
}

void select_input_tags(Query *query) {
    for (Tag tag = 0; tag < TAG_COUNT; tag++)
        if (!query->output->tags[tag].length && input_tag(query, 0, tag).length &&
            (tag == TAG_MARK || query->step->kind != STEP_SINK))
            select_tag(query, tag, input_tag(query, 0, tag));
}

void doubt_rows(Query *query, const char *doubt) {
    if (!query->output->view.row_doubt)
        query->output->view.row_doubt = doubt;
}

void doubt_errors(Query *query, const char *doubt) {
    if (!query->output->errors_doubt)
        query->output->errors_doubt = doubt;
}

static bool passes_on(const Query *query, size_t position, Str name) {
    return position < query->items.count && query->items.items[position].is_unchanged &&
           str_equal(query->items.items[position].name, name);
}

// And first, in its own order.
static bool passes_input_whole(const Query *query) {
    const Relation *input = query->inputs[0];
    if (!input || query->inputs[1] || query->more_from.length || query->has_more_columns)
        return false;
    size_t count = 0;
    VEC_EACH (ViewColumn, column, input->view.columns)
        if (!passes_on(query, count++, column.sql))
            return false;
    for (Tag tag = 0; tag < TAG_COUNT; tag++)
        if (input->tags[tag].length && !passes_on(query, count++, input->tags[tag]))
            return false;
    return true;
}

Str query_text(Query *query, bool may_star) {
    bool has_star = may_star && passes_input_whole(query);
    Buffer text = {0};
    buffer_print(&text, "SELECT");
    if (query->hint.length)
        buffer_format(&text, " /*+ %.*s */", STR_ARG(query->hint));
    const char *separator = has_star ? ",\n  " : "\n  ";
    buffer_print(&text, has_star ? " *" : "");
    VEC_EACH (SelectItem, item, query->items) {
        if (has_star && item.is_unchanged)
            continue;
        buffer_format(&text, "%s%.*s", separator, STR_ARG(item.text));
        bool has_name = false;
        for (size_t side = 0; side < COUNT_OF(query->qualifiers); side++)
            has_name |=
                str_equal(item.text, ARENA_JOIN(query->arena, query->qualifiers[side], item.name));
        has_name |= item.is_unchanged;
        if (!has_name)
            buffer_format(&text, " AS %.*s", STR_ARG(item.name));
        separator = ",\n  ";
    }
    buffer_format(&text, "\nFROM %.*s%.*s%.*s", STR_ARG(query->from),
                  STR_ARG(buffer_text(&query->more_from)), STR_ARG(query->clauses));
    return buffer_finish(&text, query->arena);
}

Str indented(Arena *arena, Str text) {
    Buffer out = {0};
    while (text.length) {
        Str line = str_next_field(&text, '\n');
        buffer_format(&out, "\n  %.*s", STR_ARG(line));
    }
    return buffer_finish(&out, arena);
}
