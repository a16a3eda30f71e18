#include "spark/translation.h"

#include "spark/steps/columns.h"
#include "spark/steps/kinds.h"
#include "spark/steps/names.h"
#include "spark/text.h"

const char *const spark_settings[] = {
    "SET spark.sql.ansi.enabled = false",
    "SET spark.sql.session.timeZone = UTC",
    "SET spark.sql.legacy.timeParserPolicy = LEGACY",
    // Otherwise each view is analysed again wherever it is read, and they nest 100 deep at most.
    "SET spark.sql.legacy.storeAnalyzedPlanForView = true",
};
const size_t spark_setting_count = COUNT_OF(spark_settings);

static void (*const translators[STEP_KIND_COUNT])(Query *query) = {
    [STEP_SINK] = query_sink,
    [STEP_OUTPUT] = query_plain,
    [STEP_SELECT] = query_plain,
    [STEP_DERIVE] = query_plain,
    [STEP_PARSE] = query_plain,
    [STEP_STRINGIFY] = query_plain,
    [STEP_CAST] = query_plain,
    [STEP_ALTER_ROW] = query_alter_row,
    [STEP_ASSERT] = query_assert,
    [STEP_SORT] = query_sort,
    [STEP_KEY_GENERATE] = query_numbering,
    [STEP_RANK] = query_numbering,
    [STEP_WINDOW] = query_window,
    [STEP_AGGREGATE] = query_aggregate,
    [STEP_PIVOT] = query_aggregate,
    [STEP_UNPIVOT] = query_unpivot,
    [STEP_FLATTEN] = query_flatten,
    [STEP_JOIN] = query_match,
    [STEP_LOOKUP] = query_match,
    [STEP_EXISTS] = query_match,
};

typedef struct {
    Arena *arena;
    Translation *translation;
    Str clock;
    Map view_names;
    Map open_pivots; // by name: those that list no values
} Translator;

// The flow itself, or one call of a flowlet.
typedef struct {
    Translator *translator;
    const Flow *flow;
    Str prefix;
    const Relation **passed; // by the index of each input step
    const Relation **made;   // by step index: its outputs, or NULL when it was not translated
} Unit;

static void translate_unit(Unit *unit);

static const Relation *relation_of(const Unit *unit, const Stream *stream) {
    const Relation *outputs = stream ? unit->made[stream->step->index] : NULL;
    return outputs ? &outputs[stream - stream->step->outputs.items] : NULL;
}

static Query start_query(const Unit *unit, const Step *step, Relation *output, size_t first_input) {
    Translator *translator = unit->translator;
    Query query = {{translator->arena, step, &translator->translation->refusals,
                    .clock = translator->clock,
                    .masks_secrets = translator->translation->flow->binding->masks_secrets,
                    .bind = bind_in_step},
                   translator->arena,
                   step,
                   unit->made,
                   &translator->translation->variables,
                   .output = output};
    query.inputs[0] = relation_of(unit, step_input(step, first_input));
    query.inputs[1] = step_has(step, MATCHES) || step->kind == STEP_ASSERT
                          ? relation_of(unit, step_input(step, 1))
                          : NULL;
    query.added.match_case = true;
    if (query.inputs[0]) {
        query.from = query.inputs[0]->view.name;
        doubt_rows(&query, query.inputs[0]->view.row_doubt);
        doubt_errors(&query, query.inputs[0]->errors_doubt);
    }
    return query;
}

// spark-sql cannot be given some names between backticks, but a structure's fields can have any.
static Str with_own_names(Query *query, Str text) {
    View *view = &query->output->view;
    bool are_all_own = true;
    VEC_EACH (ViewColumn, column, view->columns)
        are_all_own &= sql_can_name(column.name);
    if (are_all_own)
        return text;
    Buffer fields = {0};
    for (size_t i = 0; i < view->columns.count; i++) {
        ViewColumn *column = &view->columns.items[i];
        bool is_renamed = !sql_can_name(column->name) &&
                          columns_find(view->stream->columns, column->name) == column->column;
        Str name = is_renamed ? column->name : query->own_names.items[i];
        buffer_format(&fields, "%s\n  %.*s, %s", i ? "," : "",
                      STR_ARG(sql_string(query->arena, name)), column->sql.bytes);
        column->sql = sql_column(query->arena, name);
    }
    if (query->output->tags[TAG_MARK].length)
        buffer_format(&fields, ",\n  '%s', %s", query->output->tags[TAG_MARK].bytes,
                      query->output->tags[TAG_MARK].bytes);
    return SQL(query, "SELECT inline(array(named_struct(%s)))\nFROM (%s\n)",
               buffer_finish(&fields, query->arena).bytes, indented(query->arena, text).bytes);
}

static void define_view(const Unit *unit, Query *query, Str name, Str text) {
    Translator *translator = unit->translator;
    View *view = &query->output->view;
    bool is_reserved = query->step->kind == STEP_SINK && !unit->prefix.length && sql_can_name(name);
    view->name = is_reserved ? sql_name(query->arena, name)
                             : unique_name(query->arena, &translator->view_names,
                                           ARENA_JOIN(query->arena, unit->prefix, name));
    view->mark = query->output->tags[TAG_MARK];
    view->statement =
        SQL(query, "CREATE OR REPLACE TEMPORARY VIEW %s AS\n%s", view->name.bytes, text.bytes);
    buffer_release(&query->more_from);
    VEC_PUSH(query->arena, translator->translation->views, view);
}

static Str union_of(const Unit *unit, Query *query) {
    const Step *step = query->step;
    const Relation **inputs = ARENA_ARRAY(query->arena, const Relation *, step->inputs.count);
    for (size_t i = 0; i < step->inputs.count; i++)
        inputs[i] = relation_of(unit, step_input(step, i));
    return union_text(query, inputs);
}

static void read_source(const Unit *unit, Query *query) {
    const Step *step = query->step;
    Translation *translation = unit->translator->translation;
    if (!sql_can_name(step->name)) {
        sql_refuse(&query->context, NULL, "Spark cannot be given its name");
        return;
    }
    Str view = sql_name(query->arena, step->name);
    bool is_listed = false;
    for (size_t i = 0; unit->prefix.length && i < translation->sources.count; i++)
        is_listed |= translation->sources.items[i].step->flow->resource == step->flow->resource &&
                     translation->sources.items[i].step->index == step->index;
    // A flowlet's source shares the names of the flow's own.
    if (!is_listed && unit->prefix.length &&
        !map_add(query->arena, &unit->translator->view_names, step->name, ""))
        sql_refuse(&query->context, NULL, "another step has the name of this flowlet's source");
    Conversions conversions = query_source(query, view);
    if (!is_listed)
        VEC_PUSH(query->arena, translation->sources, (SourceView){step, view, conversions});
}

static Str step_text_of(const Unit *unit, Query *query, size_t index) {
    const Step *step = query->step;
    switch (step->kind) {
    case STEP_SOURCE:
        read_source(unit, query);
        break;
    case STEP_INPUT:
        if (unit->passed)
            query_flowlet_input(query, unit->passed[step->index]);
        break;
    case STEP_FILTER:
    case STEP_SPLIT:
        query_filter(query, index);
        break;
    case STEP_UNION:
        return union_of(unit, query);
    default:
        if (translators[step->kind])
            translators[step->kind](query);
        else
            sql_refuse(&query->context, NULL, "this kind of step has no translation");
    }
    return query_text(query, step->kind != STEP_SINK && !step_has(step, REGROUPS));
}

static bool translate_outputs(const Unit *unit, const Step *step, Relation *outputs) {
    const Refusals *refusals = &unit->translator->translation->refusals;
    size_t before = refusals->count;
    for (size_t i = 0; i < step->outputs.count && refusals->count == before; i++) {
        const Stream *stream = outputs[i].view.stream = &step->outputs.items[i];
        Query query = start_query(unit, step, &outputs[i], 0);
        partition_input(&query);
        Str text = partitioned(&query, step_text_of(unit, &query, i));
        Str name = step->kind == STEP_SOURCE ? ARENA_JOIN(query.arena, step->name, str("_read"))
                   : stream->name
                       ? ARENA_JOIN(query.arena, step->name, str("_"), stream->name->text)
                       : step->name;
        define_view(unit, &query, name,
                    step->kind == STEP_SINK ? with_own_names(&query, text) : text);
    }
    return refusals->count == before;
}

// What the compose step hands to the flowlet's input of that index.
static const Relation *pass_to_flowlet(const Unit *unit, const Step *compose, size_t index) {
    Arena *arena = unit->translator->arena;
    Relation *passed = ARENA_NEW(arena, Relation);
    Stream *stream = ARENA_NEW(arena, Stream);
    *stream = (Stream){compose, .columns = compose->passed_to_flowlet[index]};
    passed->view.stream = stream;
    Query query = start_query(unit, compose, passed, index);
    select_columns(&query, stream->columns, NULL, NULL);
    select_input_tags(&query);
    define_view(unit, &query, ARENA_JOIN(arena, compose->name, str("_in")),
                query_text(&query, true));
    return passed;
}

static bool translate_compose(const Unit *unit, const Step *compose, Relation *outputs) {
    Arena *arena = unit->translator->arena;
    const Flow *flowlet = compose->flowlet_flow;
    Unit inner = {unit->translator, flowlet,
                  ARENA_JOIN(arena, unit->prefix, compose->name, str("_")),
                  ARENA_ARRAY(arena, const Relation *, flowlet->steps.count)};
    for (size_t i = 0; i < compose->inputs.count && flowlet_input(flowlet, i); i++)
        inner.passed[flowlet_input(flowlet, i)->index] = pass_to_flowlet(unit, compose, i);
    translate_unit(&inner);
    for (size_t i = 0; i < compose->outputs.count; i++) {
        const Stream *stream = &compose->outputs.items[i];
        const Step *end = stream->name ? flow_step(flowlet, stream->name->text) : NULL;
        if (!end || !inner.made[end->index])
            return false;
        outputs[i] = *inner.made[end->index];
        outputs[i].view.stream = stream;
        outputs[i].view.columns.items = ARENA_ARRAY(arena, ViewColumn, stream->columns.count);
        for (size_t at = 0; at < stream->columns.count; at++) {
            outputs[i].view.columns.items[at] = inner.made[end->index]->view.columns.items[at];
            outputs[i].view.columns.items[at].column = columns_at(stream->columns, at);
        }
    }
    return true;
}

// Binding.pivot_keys goes by name, which a flowlet's pivot can share with another.
static bool borrows_pivot_keys(const Unit *unit, const Step *step) {
    return step->kind == STEP_PIVOT && map_get(&unit->flow->binding->pivot_keys, step->name) &&
           !node_child(node_child(step_clause(step, "pivotBy"), 1), 0) &&
           !map_add(unit->translator->arena, &unit->translator->open_pivots, step->name, step);
}

// Why the step as a whole cannot be translated, or NULL.
static const char *obstacle(const Unit *unit, const Step *step) {
    if (step->kind == STEP_CALL)
        return "an external call needs its service";
    if (step->kind == STEP_COMPOSE && !step->flowlet_flow)
        return "its flowlet is not in view, calls itself, or is one too many";
    if (step->kind != STEP_COMPOSE && !step_has(step, UNDERSTOOD))
        return "dflint does not know this kind of step";
    if (step->kind == STEP_INPUT && !(unit->passed && unit->passed[step->index]))
        return "a flowlet's input gets its rows from the flow that calls it";
    if (step->undecided)
        return "which columns this makes is not known before the run";
    if (borrows_pivot_keys(unit, step))
        return "another pivot has its name, or its flowlet is called twice; list the values of its "
               "key";
    if (step->kind == STEP_COMPOSE || (!step_columns(step).is_partial && step_columns(step).count))
        return NULL;
    return step->kind == STEP_SOURCE ? "it declares no columns, so it needs a sample"
           : step->kind == STEP_PIVOT
               ? "the values of its key are not listed, so the data decides its columns"
               : "its columns are not known";
}

static void note_open_pivot(const Unit *unit, const Step *pivot) {
    Translation *translation = unit->translator->translation;
    // It is the only refusal so far, or the views before it could not be run.
    if (translation->refusals.count > 1 || pivot->undecided ||
        !node_child(step_clause(pivot, "pivotBy"), 0) ||
        map_get(&unit->flow->binding->pivot_keys, pivot->name))
        return;
    Relation unused = {0};
    Query query = start_query(unit, pivot, &unused, 0);
    translation->open_pivot = pivot;
    translation->pivot_query = pivot_keys_text(&query);
}

static void translate_unit(Unit *unit) {
    Arena *arena = unit->translator->arena;
    Refusals *refusals = &unit->translator->translation->refusals;
    unit->made = ARENA_ARRAY(arena, const Relation *, unit->flow->steps.count);
    if (!unit->flow->is_whole || !unit->flow->steps.count) {
        VEC_PUSH(arena, *refusals,
                 (Refusal){unit->flow->steps.count ? unit->flow->steps.items[0] : NULL, NULL,
                           "the script is not complete; \"dflint check\" says why"});
        return;
    }
    VEC_EACH (const Step *, step, unit->flow->ordered) {
        // Below a refusal, there is nothing new to say.
        bool has_inputs = true;
        VEC_EACH (Input, input, step->inputs)
            has_inputs &= relation_of(unit, input.stream) != NULL;
        const char *reason = has_inputs ? obstacle(unit, step) : NULL;
        if (reason)
            VEC_PUSH(arena, *refusals, (Refusal){step, step->undecided, reason});
        if (reason && step->kind == STEP_PIVOT)
            note_open_pivot(unit, step);
        if (!has_inputs || reason)
            continue;
        size_t before = refusals->count;
        Relation *outputs = ARENA_ARRAY(arena, Relation, step->outputs.count);
        if ((step->kind == STEP_COMPOSE ? translate_compose : translate_outputs)(unit, step,
                                                                                 outputs))
            unit->made[step->index] = outputs;
        else if (refusals->count == before && step->readers.count)
            VEC_PUSH(arena, *refusals, (Refusal){step, NULL, "its flowlet has no such output"});
    }
}

Translation translate_flow(Arena *arena, const Flow *flow, const Binding *binding, Str clock) {
    Translation translation = {flow_bind(flow, binding)};
    Translator translator = {arena, &translation, clock};
    VEC_EACH (const Step *, step, translation.flow->steps)
        if (step_has(step, IS_STORE))
            map_add(arena, &translator.view_names, step->name, "");
    translate_unit(&(Unit){&translator, translation.flow});
    return translation;
}

void translation_release(Translation *translation) {
    flow_release_bound(translation->flow);
}

Place refusal_place(const Translation *translation, Refusal refusal) {
    return !refusal.step  ? at_resource(translation->flow->resource)
           : refusal.node ? at_node(refusal.step, refusal.node)
                          : at_step(refusal.step);
}
