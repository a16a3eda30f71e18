#include "base/buffer.h"
#include "flow/query.h"
#include "flow/text.h"
#include "load/factory.h"
#include "rule/rule.h"
#include "syntax/sql/scanner.h"

// Adds "'ALTER INDEX ... REBUILD'" for each index that `sql` disables. Returns whether it disables
// any, and clears `is_known` when a statement cannot be copied into a string as it is.
static bool add_rebuilds(Buffer *out, Str sql, bool *is_known) {
    SqlScanner scanner = {sql, 0};
    SqlToken previous = {0};
    const char *start = NULL;
    bool disables = false;
    for (SqlToken token; (token = sql_next(&scanner)).kind != SQL_END; previous = token) {
        if (sql_is(previous, "ALTER"))
            start = sql_is(token, "INDEX") ? previous.text.bytes : NULL;
        // After another action, a DISABLE starts a statement of its own, as for a trigger.
        if (sql_is(token, "REORGANIZE SET RESUME PAUSE ABORT") || name_is(token.text, ";"))
            start = NULL;
        if (!start || !sql_is(token, "DISABLE"))
            continue;
        Str head = {start, (size_t)(token.text.bytes - start)};
        *is_known &= text_is_known(head) && !str_contains(head, "'") && !str_contains(head, "\\") &&
                     !str_contains(head, "\n");
        buffer_format(out, "%s'%.*sREBUILD'", out->length ? ", " : "", STR_ARG(head));
        disables = true;
        start = NULL;
    }
    return disables;
}

static bool mentions_rebuild(Str text) {
    return name_find(text, str("REBUILD")) != STR_NOT_FOUND;
}

// Whether one of the sink's lists of SQL scripts has such a word, or is computed.
static bool scripts_may_have(Check *check, const Step *sink, const char *list, const char *words) {
    const Node *scripts = step_property(sink, list);
    if (!scripts)
        return false;
    NODE_EACH (script, scripts->first) {
        SqlScanner scanner = {expression_text(check->arena, script), 0};
        for (SqlToken token; (token = sql_next(&scanner)).kind != SQL_END;)
            if (sql_is(token, words))
                return true;
    }
    return !node_is(scripts->first, NODE_ARRAY);
}

// A resource that mentions a rebuild, or NULL.
static const void *survey_rebuilds(Arena *arena, const Analysis *analysis) {
    (void)arena;
    Resources resources = analysis_factory(analysis, DEFERRED_ALL)->resources;
    VEC_EACH (const Resource *, resource, resources) {
        Str text = resource->document->source.text;
        if (mentions_rebuild(resource->json ? str_span(text, resource->json->span) : text))
            return resource;
    }
    return NULL;
}

static bool may_be_rebuilt(Check *check, const Flow *flow) {
    VEC_EACH (const Step *, step, flow->steps)
        if (step->kind == STEP_SINK &&
            scripts_may_have(check, step, "postSQLs",
                             "EXEC EXECUTE DBCC CREATE DROP " UNKNOWN_TEXT))
            return true;
    return runs_have_sql_beside(analysis_runs(check->analysis, flow->resource),
                                ACTIVITY_RUN_PIPELINE) ||
           analysis_survey(check->analysis, survey_rebuilds) != NULL;
}

static void report_sink(Check *check, const Step *sink, Str rebuilds, bool is_known) {
    Finding *finding =
        report(check, at_node(sink, step_property(sink, "preSQLs")),
               "sink %s disables an index that nothing rebuilds", quote(check, sink->name));
    finding_help(finding, "Add ALTER INDEX ... REBUILD to the sink's post SQL scripts.");
    if (!is_known || step_property(sink, "postSQLs"))
        return;
    Fix *fix = finding_fix(
        finding, unsafe("The run takes longer, and fails if the rows break a unique index."),
        "Rebuild the index after the write");
    step_set_property(fix, sink, "postSQLs",
                      arena_format(check->arena, "[%.*s]", STR_ARG(rebuilds)));
}

static void check_flow(Check *check, const Flow *flow) {
    bool has_looked = false;
    VEC_EACH (const Step *, step, flow->steps) {
        const Node *before = step->kind == STEP_SINK ? step_property(step, "preSQLs") : NULL;
        if (!before)
            continue;
        Buffer text = {0};
        bool is_known = true;
        bool disables = false;
        NODE_EACH (script, before->first)
            disables |= add_rebuilds(&text, expression_text(check->arena, script), &is_known);
        Str rebuilds = buffer_finish(&text, check->arena);
        // An index that is dropped, alone or with its table, needs no rebuild.
        if (!disables || scripts_may_have(check, step, "preSQLs", "DROP") ||
            step_flag(step, "recreate") == ANSWER_YES)
            continue;
        if (!has_looked && may_be_rebuilt(check, flow))
            return;
        has_looked = true;
        report_sink(check, step, rebuilds, is_known);
    }
}

const Rule rule_index_left_disabled = {
    .name = "index-left-disabled",
    .group = GROUP_PERFORMANCE,
    .reads_whole_factory = true,
    .fixes = FIXES_UNSAFE,
    .consequence = "A disabled index stays disabled, so later queries scan the table.",
    .check_flow = check_flow,
};
