#include "flow/sink.h"
#include "rule/unresolved_names.h"

// An activity that runs SQL may empty the table between runs.
static bool callers_run_sql(const Check *check, const Flow *flow) {
    return runs_have_sql_beside(analysis_runs(check->analysis, flow->resource), 0);
}

// The surrogate key step that numbers the column from a fixed start, or NULL.
static const Step *fixed_generator(const Column *column) {
    const Step *origin = column->made_as ? column->made_as->origin : NULL;
    if (!step_is(origin, KIND(STEP_KEY_GENERATE)) || column->is_uncertain)
        return NULL;
    const Node *start = step_property(origin, "startAt");
    return start && node_is(node_bare(start->first), NODE_NUMBER) ? origin : NULL;
}

static void check_sink(Check *check, ReportedNames *reported, const Step *sink) {
    // A helper column often rides along to a sink whose table has no place for it.
    Map table = {0};
    const Node *schema = step_clause(sink, "input");
    NODE_EACH (declaration, schema)
        map_add(check->arena, &table, declaration->text, declaration);
    Columns columns = step_columns(sink);
    for (size_t i = 0; i < columns.count; i++) {
        const Column *column = columns_at(columns, i);
        const Step *generator = fixed_generator(column);
        if (!generator || (schema && !map_get(&table, column->name)) ||
            relate_to_earlier(reported, generator->name, at_step(sink)))
            continue;
        Finding *finding = report(check, at_node(generator, step_property(generator, "startAt")),
                                  "key %s starts again on every run, but %s only appends",
                                  quote(check, column->name), describe_step(check, sink));
        finding_about(finding, column->name);
        finding_relate(finding, at_step(sink), "the sink");
        finding_help(finding, "Add the table's highest key to it, let the database generate the "
                              "key, or empty the table on each run.");
        map_add(check->arena, reported, generator->name, finding);
    }
}

static void check_flow(Check *check, const Flow *flow) {
    if (!(flow->kinds & KIND(STEP_KEY_GENERATE)) || callers_run_sql(check, flow))
        return;
    ReportedNames reported = {0};
    VEC_EACH (const Step *, step, flow->steps)
        if (step->kind == STEP_SINK && (step->kinds_above & KIND(STEP_KEY_GENERATE)) &&
            sink_only_appends(step))
            check_sink(check, &reported, step);
}

const Rule rule_surrogate_key_restarts = {
    .name = "surrogate-key-restarts",
    .group = GROUP_SUSPICIOUS,
    .consequence = "The second run writes the same keys again: duplicates, or a key violation.",
    .check_flow = check_flow,
};
