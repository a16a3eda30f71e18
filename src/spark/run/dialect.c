#include "spark/run/dialect.h"

#include "base/limits.h"
#include "factory/data/site.h"
#include "factory/invocations.h"
#include "flow/parameters.h"
#include "flow/sink.h"
#include "flow/text.h"

typedef struct {
    Arena *arena;
    const Step *source;
    const Map *parameters;
    Scopes uses; // of its dataset, once one is asked for
    const char *undecided;
} Reading;

static void add_use(Reading *reading, const Scope *caller, const FlowRun *run) {
    const Step *source = reading->source;
    const Analysis *analysis = source->flow->analysis;
    Scope *in_flow = ARENA_NEW(reading->arena, Scope);
    in_flow->formulas = analysis_formulas(analysis, source->flow->storage.owner);
    Caller by_flow = {in_flow, json_get(source->store.dataset.json, "parameters")};
    Caller by_run = {run ? caller : in_flow, run ? run_dataset_arguments(run, source->name) : NULL};
    VEC_PUSH(reading->arena, reading->uses,
             site_of(reading->arena, analysis, source->store.dataset, by_run, by_flow).in_dataset);
}

// One for each way in which a pipeline runs the flow, or else one for the flow alone.
static void find_uses(Reading *reading) {
    const Flow *flow = reading->source->flow;
    FlowRuns runs = analysis_runs(flow->analysis, flow->resource);
    VEC_EACH (const FlowRun *, run, runs) {
        Invocations invocations =
            pipeline_invocations(flow->analysis, run->activity->pipeline->resource);
        VEC_EACH (const Invocation *, invocation, invocations) {
            Scopes rounds = scope_rounds(reading->arena, invocation->scope, run->activity);
            VEC_EACH (const Scope *, round, rounds)
                add_use(reading, round, run);
        }
    }
    if (!reading->uses.count)
        add_use(reading, NULL, NULL);
}

static Str dataset_text(Reading *reading, const char *name, Str fallback) {
    Setting setting = step_dataset_setting(reading->source, name);
    if (setting.state != SETTING_DYNAMIC)
        return setting.state == SETTING_LITERAL ? setting.text : fallback;
    if (!reading->uses.count)
        find_uses(reading);
    Str text = scope_text(reading->arena, reading->uses.items[0], setting.json);
    VEC_EACH (const Scope *, use, reading->uses)
        if (!setting.json || !str_equal(text, scope_text(reading->arena, use, setting.json)))
            return str(UNKNOWN_TEXT);
    return text;
}

// NULL when it has none. A flowlet's parameter has that of each step that calls it.
static const Node *parameter_value(const Reading *reading, Str name) {
    const Flow *flow = reading->source->flow;
    const Node *declaration = map_get(&flow->parameters, name);
    if (!declaration || resource_flow_kind(flow->resource) == FLOW_FLOWLET)
        return NULL;
    const Str *given = map_get(reading->parameters, name);
    if (!given)
        return parameter_has_default(declaration) ? node_last_child(declaration) : NULL;
    const Script *script = script_parse_expression(reading->arena, *given);
    return script->functions.count && !script->problems.count ? script->functions.items[0] : NULL;
}

static Str property_text(const Reading *reading, const char *name, Str fallback) {
    const Node *property = step_property(reading->source, name);
    if (!property)
        return fallback;
    const Node *value = node_bare(property->first);
    for (size_t i = 0; node_is(value, NODE_PARAMETER) && i < MAX_PARAMETER_LOOKUPS; i++)
        value = node_bare(parameter_value(reading, value->text));
    bool flag = false;
    return !value                        ? str(UNKNOWN_TEXT)
           : node_boolean(value, &flag)  ? str(flag ? "true" : "false")
           : node_is(value, NODE_NUMBER) ? value->text
                                         : expression_text(reading->arena, value);
}

static Str format_text(Reading *reading, const char *name, const char *fallback) {
    return reading->source->store.dataset.json ? dataset_text(reading, name, str(fallback))
                                               : property_text(reading, name, str(fallback));
}

static Str decided(Reading *reading, const char *name, Str text) {
    if (!text_is_known(text))
        reading->undecided = name;
    return text;
}

static Str setting_or(Reading *reading, const char *name, const char *fallback) {
    return decided(reading, name, format_text(reading, name, fallback));
}

Dialect dialect_of(Arena *arena, const Step *source, const Map *parameters) {
    if (!source || !name_in(step_format(source), "DelimitedText delimited"))
        return (Dialect){str(","), str("\""), str("\""), .has_header = true};
    Reading reading = {arena, source, parameters};
    Dialect dialect = {0};
    dialect.delimiter = setting_or(&reading, "columnDelimiter", ",");
    dialect.quote = setting_or(&reading, "quoteChar", "\"");
    dialect.escape = setting_or(&reading, "escapeChar", "\\");
    dialect.null = setting_or(&reading, "nullValue", "");
    dialect.row_delimiter = setting_or(&reading, "rowDelimiter", "");
    // A sample in UTF-8 needs none.
    Str encoding = format_text(&reading, "encodingName", "");
    dialect.encoding = text_is_known(encoding) ? encoding : str("");
    const char *header = source->store.dataset.json ? "firstRowAsHeader" : "columnNamesAsHeader";
    dialect.has_header = name_is(setting_or(&reading, header, "false"), "true");
    Str skipped = decided(&reading, "skipLines", property_text(&reading, "skipLines", str("0")));
    if (!str_to_integer(skipped, &dialect.skipped_lines) || dialect.skipped_lines < 0)
        dialect.skipped_lines = 0;
    // No delimiter makes each line one value.
    if (!dialect.delimiter.length)
        dialect.delimiter = str("\x1f");
    if (name_is(dialect.delimiter, "\\t"))
        dialect.delimiter = str("\t");
    dialect.undecided = reading.undecided;
    return dialect;
}
