#include "support/invariants.h"

#include "base/own_json.h"
#include "base/utf8.h"
#include "syntax/formula.h"
#include "syntax/json.h"
#include "syntax/sql/summary.h"

Str parser_input(Arena *arena, Str text) {
    return source_encode(arena, &(Source){0}, text);
}

static bool is_within(Span inner, Span outer) {
    return outer.start <= inner.start && inner.start <= inner.end && inner.end <= outer.end;
}

static bool same_value(Arena *arena, const Json *ours, const json_t *theirs) {
    Str text = json_text(ours);
    size_t count = 0;
    JSON_EACH (child, ours) {
        const json_t *other =
            ours->kind == VALUE_ARRAY
                ? json_array_get(theirs, count)
                : json_object_getn(theirs, json_key(child).bytes, json_key(child).length);
        if (!is_within(json_member_span(child), ours->span) || !same_value(arena, child, other))
            return false;
        count++;
    }
    switch (ours->kind) {
    case VALUE_NULL:
        return json_is_null(theirs);
    case VALUE_BOOLEAN:
        return json_is_boolean(theirs) && json_is_true(theirs) == name_is(text, "true");
    case VALUE_NUMBER:
        return json_is_real(theirs) &&
               json_real_value(theirs) == strtod(arena_copy(arena, text).bytes, NULL);
    case VALUE_STRING:
        return json_is_string(theirs) &&
               str_equal(text, (Str){json_string_value(theirs), json_string_length(theirs)});
    case VALUE_ARRAY:
        return json_is_array(theirs) && json_array_size(theirs) == count;
    default:
        return json_is_object(theirs) && json_object_size(theirs) == count;
    }
}

static bool is_accepted_on_purpose(JsonTree tree, const json_error_t *error) {
    return tree.first_comment.end || json_error_code(error) == json_error_numeric_overflow ||
           json_error_code(error) == json_error_null_byte_in_key ||
           strstr(error->text, "invalid Unicode");
}

const char *json_violation(Arena *arena, Str text) {
    json_error_t error;
    size_t flags =
        JSON_DECODE_ANY | JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL;
    Str input = parser_input(arena, text);
    json_t *theirs = json_loadb(input.bytes, input.length, flags, &error);
    JsonTree tree = {.problem.message = "invalid UTF-8"};
    if (utf8_first_invalid(input) == STR_NOT_FOUND)
        tree = json_parse(arena, input);
    // jansson overlooks a NUL byte that follows a number or a word.
    bool is_valid = theirs && !memchr(input.bytes, '\0', input.length);
    const char *violation = NULL;
    if (!str_equal(input, text))
        violation = "the text was changed";
    else if (tree.root && is_valid)
        violation = same_value(arena, tree.root, theirs) ? NULL : "the values differ";
    else if (tree.root && (theirs || !is_accepted_on_purpose(tree, &error)))
        violation = "only we accept it";
    else if (!tree.root && is_valid && tree.problem.kind != PROBLEM_LIMIT)
        violation = "only jansson accepts it";
    else if (!tree.root &&
             (!tree.problem.message || !is_within(tree.problem.span, span_of(0, text.length))))
        violation = "the problem has no message or no place";
    json_decref(theirs);
    return violation;
}

static bool is_sound(const Script *script, const Node *root, Span outer) {
    NODE_WALK (node, root)
        if (node->id >= script->node_count ||
            !is_within(node->span, node == root ? outer : node->parent->span))
            return false;
    return true;
}

const char *script_violation(Arena *arena, Str text, ScriptKind kind) {
    const Script *script = script_parse(arena, parser_input(arena, text), kind);
    Span rest = span_of(0, text.length);
    if (!str_equal(script->text, text))
        return "the text was changed";
    VEC_EACH (Problem, problem, script->problems)
        if (!problem.message || !is_within(problem.span, rest))
            return "a problem has no message or no place";
    VEC_EACH (const Node *, function, script->functions)
        if (!is_sound(script, function, rest))
            return "a node lies outside its function";
    VEC_EACH (Statement, statement, script->statements) {
        if (!is_within(statement.span, rest))
            return "statements overlap";
        if (!is_sound(script, statement.body, statement.span) ||
            !is_sound(script, statement.name, statement.span))
            return "a node lies outside its statement";
        if (!statement.body && !script->problems.count)
            return "a broken statement has no problem";
        rest.start = statement.span.end;
    }
    rest.start = 0;
    VEC_EACH (Span, comment, script->comments) {
        if (!is_within(comment, rest))
            return "comments overlap";
        rest.start = comment.end;
    }
    return NULL;
}

const char *formula_violation(Arena *arena, Str text) {
    Str copy = arena_copy(arena, text);
    FormulaTree tree = formula_parse(arena, copy);
    if (!str_equal(copy, text))
        return "the text was changed";
    if (!tree.root && !tree.problems.count)
        return "a broken expression has no problem";
    VEC_EACH (Problem, problem, tree.problems)
        if (!problem.message || !is_within(problem.span, span_of(0, text.length)))
            return "a problem has no message or no place";
    return is_sound(&(Script){.node_count = tree.node_count}, tree.root, span_of(0, text.length))
               ? NULL
               : "a node lies outside its parent";
}

static bool follows(Span span, uint32_t *start, Str text) {
    bool is_in_order = span.start >= *start && span.start < span.end && span.end <= text.length;
    *start = span.start;
    return is_in_order;
}

// `starts` has the table or column that starts at each offset.
static bool are_listed(SqlTables tables, const void **starts) {
    VEC_EACH (const SqlTable *, table, tables)
        if (starts[table->span.start] != table)
            return false;
    return true;
}

const char *sql_violation(Arena *arena, Str text) {
    const SqlSummary *summary = sql_summarize(arena, text);
    const void **tables = ARENA_ARRAY(arena, const void *, text.length + 1);
    const void **columns = ARENA_ARRAY(arena, const void *, text.length + 1);
    uint32_t start = 0;
    VEC_EACH (const SqlTable *, table, summary->tables) {
        if (!follows(table->span, &start, text) || !table->name.length)
            return "a table is out of place or has no name";
        if (!tables[start])
            tables[start] = table;
    }
    start = 0;
    VEC_EACH (const SqlColumn *, column, summary->columns) {
        if (!follows(column->span, &start, text) || !column->name.length)
            return "a column is out of place or has no name";
        if (!column->tables.count || !are_listed(column->tables, tables))
            return "a column is in no listed table";
        columns[start] = column;
    }
    VEC_EACH (SqlRows, rows, summary->rows) {
        if (!are_listed(rows.tables, tables) || !are_listed(rows.stars, tables))
            return "rows come from a table that is not listed";
        if (rows.target && rows.target->access != SQL_WRITES && rows.target->access != SQL_EMPTIES)
            return "rows go to a table that is not written";
        VEC_EACH (SqlOutput, output, rows.outputs)
            VEC_EACH (const SqlColumn *, source, output.sources)
                if (columns[source->span.start] != source)
                    return "an output comes from a column that is not listed";
    }
    return NULL;
}

Outcome check_with_all_rules(Arena *arena, Str contents, FixLevel level, bool is_dry_run) {
    Workspace workspace = {0};
    workspace_add_memory(&workspace, str("dataflow/Generated"), contents)->is_named = true;
    workspace_finish(&workspace);
    EngineOptions options = {.fix_level = level,
                             .is_dry_run = is_dry_run,
                             .detail = {3, true},
                             .flags.is_isolated = true};
    selection_add_list(arena, &options.flags.selection.extend, str("all"));
    Outcome outcome;
    engine_run(&workspace, &options, &outcome);
    arena_adopt(arena, &workspace.arena);
    arena_adopt(arena, &outcome.arena);
    return outcome;
}

Str fixed_contents(const Outcome *outcome, Str contents) {
    return outcome->changed_files.count ? outcome->changed_files.items[0].bytes : contents;
}

static size_t count_syntax_errors(const Outcome *outcome) {
    size_t count = 0;
    VEC_EACH (const Diagnostic *, diagnostic, outcome->diagnostics)
        count += name_is(str(diagnostic->rule->name), "syntax-error");
    return count;
}

const char *fix_violation(Arena *arena, Str contents, FixLevel level) {
    Outcome first = check_with_all_rules(arena, contents, level, false);
    if (!first.changed_files.count)
        return NULL;
    Outcome before = check_with_all_rules(arena, contents, APPLY_NONE, false);
    Outcome second = check_with_all_rules(arena, fixed_contents(&first, contents), level, false);
    if (count_syntax_errors(&second) > count_syntax_errors(&before))
        return "the fixed file does not parse";
    return second.changed_files.count ? "a second run changes the file" : NULL;
}
