// Carries columns through each kind of step.
#include "base/limits.h"
#include "flow/columns/items.h"
#include "flow/columns/late.h"
#include "flow/columns/mapping.h"
#include "flow/join.h"
#include "flow/passes.h"

static void define_declared(Mapping *mapping) {
    NODE_EACH (item, step_clause(mapping->step, "output"))
        if (item->kind == NODE_DECLARATION)
            mapping_define(mapping, item->text, type_from_node(mapping->pool->arena, item->first),
                           item);
}

// A property such as rowUrlColumn names a column that the step adds.
static void define_named_by(Mapping *mapping, const char *property, TypeKind kind) {
    const Node *item = step_property(mapping->step, property);
    Str name = step_text(mapping->step, property);
    if (name.length)
        mapping_define(mapping, name, type_of_kind(kind), item);
    else if (item && item->first->kind != NODE_STRING)
        mapping->output.is_partial = true;
}

static void apply_all(Mapping *mapping, const Node *list) {
    NODE_EACH (item, list)
        mapping_apply(mapping, item);
}

static void apply_assignments(Mapping *mapping, const Node *list) {
    NODE_EACH (item, list)
        if (item->kind == NODE_ASSIGNMENT || node_is_call(item, "each"))
            mapping_apply(mapping, item);
}

// Whether the source has columns that no output(...) lists.
static bool has_unlisted_columns(const Mapping *mapping) {
    const Step *step = mapping->step;
    return !mapping->output.count || step->store.kind == STORE_REST ||
           step_flag(step, "systemColumns") != ANSWER_NO ||
           step_property(step, "partitionRootPath");
}

static void trace_bound_source(Mapping *mapping) {
    const Step *step = mapping->step;
    const Binding *binding = step->flow->binding;
    const SampleColumns *sample =
        map_get(step->kind == STEP_INPUT ? &binding->inputs : &binding->samples, step->name);
    mapping->output = (Columns){0};
    define_declared(mapping);
    bool takes_more =
        has_unlisted_columns(mapping) || step_flag(step, "allowSchemaDrift") != ANSWER_NO;
    for (size_t i = 0; sample && takes_more && i < sample->count; i++) {
        Field field = sample->items[i];
        if (!columns_find(mapping->output, field.name))
            mapping_define(mapping, field.name,
                           field.type || step->kind == STEP_INPUT ? field.type
                                                                  : type_of_kind(TYPE_STRING),
                           step->body);
    }
    mapping->output.is_partial = !mapping->output.count;
    define_named_by(mapping, "rowUrlColumn", TYPE_STRING);
}

static void trace_pivot(Mapping *mapping) {
    const Flow *flow = mapping->step->flow;
    PivotColumns made =
        flow->binding ? pivot_columns(mapping->pool->arena, mapping->step) : (PivotColumns){0};
    VEC_EACH (PivotColumn, column, made)
        mapping_define(mapping, column.name, node_type(flow, column.aggregate->first->next),
                       column.aggregate);
    mapping->output.is_partial |= !made.count;
    mapping->output.drifts |= !made.count;
}

static void trace_source(Mapping *mapping) {
    const Step *step = mapping->step;
    if (step->flow->binding) {
        trace_bound_source(mapping);
        return;
    }
    mapping->output = (Columns){.drifts = step_flag(step, "allowSchemaDrift") != ANSWER_NO};
    columns_expect(mapping->pool, &mapping->output, node_child_count(step_clause(step, "output")));
    define_declared(mapping);
    if (has_unlisted_columns(mapping))
        mapping->output.is_partial = mapping->output.drifts = true;
    define_named_by(mapping, "rowUrlColumn", TYPE_STRING);
}

static void trace_mapped(Mapping *mapping) {
    const Step *step = mapping->step;
    const Node *list = step_clause(step, "mapColumn");
    bool is_automatic = !list || !list->first;
    if (is_automatic && step_is(step, KIND(STEP_SINK) | KIND(STEP_OUTPUT)))
        return;
    bool keeps_duplicates = step_property(step, "skipDuplicateMapOutputs") &&
                            step_flag(step, "skipDuplicateMapOutputs") == ANSWER_NO;
    mapping->mode = keeps_duplicates ? MAPPING_SELECTS_ALL : MAPPING_SELECTS;
    mapping->skips_repeated_inputs = step_flag(step, "skipDuplicateMapInputs") != ANSWER_NO;
    mapping->output = (Columns){0};
    columns_expect(mapping->pool, &mapping->output, node_child_count(list));
    apply_all(mapping, list);
    if (!is_automatic)
        return;
    mapping->output.is_partial = mapping->input.is_partial || step->kind == STEP_FLATTEN;
    mapping->output.drifts = mapping->input.drifts;
    for (size_t i = 0; i < mapping->input.count && mapping->pool->remaining; i++) {
        const Column *column = columns_at(mapping->input, i);
        mapping_pass(mapping, column, column->name, false);
    }
}

static void trace_cast(Mapping *mapping, Scope *scope) {
    NODE_EACH (item, step_clause(mapping->step, "output")) {
        if (item->kind != NODE_DECLARATION)
            continue;
        const Column *column = resolve_column(scope, item);
        Column cast = {.name = column ? column->name : item->text,
                       .type = type_from_node(mapping->pool->arena, item->first),
                       .alias = column ? column->alias : &mapping->step->outputs.items[0],
                       .origin = mapping->step,
                       .definition = item,
                       .previous = column,
                       .is_constant = column && column->is_constant};
        columns_put(mapping->pool, &mapping->output, cast);
    }
}

static void trace_join(Mapping *mapping) {
    const Step *step = mapping->step;
    JoinType type = join_type(step);
    bool is_inner = type == JOIN_INNER || type == JOIN_CROSS;
    // An outer join fills the other side with nulls, so a constant there no longer is one.
    bool keeps_left = is_inner || type == JOIN_LEFT;
    bool keeps_right = is_inner || type == JOIN_RIGHT;
    if (!keeps_left)
        mapping->output = columns_blurred(mapping->pool, mapping->output, true);
    Columns right = step_input_columns(step, 1);
    mapping->output.is_partial |= right.is_partial;
    mapping->output.drifts |= right.drifts;
    for (size_t i = 0; i < right.count && mapping->pool->remaining; i++) {
        Column column = column_copy(columns_at(right, i));
        column.is_constant &= keeps_right;
        columns_add(mapping->pool, &mapping->output, column);
    }
    define_named_by(mapping, "scoreColumn", TYPE_ANY);
}

// The column at `index` of the union's input `from`, merged with its like in the later inputs.
static Column merged_column(Mapping *mapping, size_t from, size_t index, bool by_name) {
    const Step *step = mapping->step;
    Column column = column_copy(columns_at(step_input_columns(step, from), index));
    column_note_read(step, column.previous);
    // An earlier input may have it too, with any type.
    for (size_t i = 0; i < from && column.type; i++)
        if (step_input_columns(step, i).is_partial)
            column.type = NULL;
    VEC(const Column *) merged = {0};
    for (size_t i = from + 1; i < step->inputs.count && mapping->pool->remaining; i++) {
        Columns other = step_input_columns(step, i);
        const Column *like = by_name               ? columns_find(other, column.name)
                             : index < other.count ? columns_at(other, index)
                                                   : NULL;
        if (like)
            VEC_PUSH(mapping->pool->arena, merged, like);
        column_note_read(step, like);
        if (like || other.is_partial)
            column.type = type_merge(column.type, like ? like->type : NULL);
        mapping->pool->remaining--;
    }
    VEC_PUSH(mapping->pool->arena, merged, NULL);
    column.merged = merged.items;
    column.is_constant = false;
    return column;
}

static void trace_union(Mapping *mapping) {
    const Step *step = mapping->step;
    Answer by_name = step_flag(step, "byName");
    mapping->output = (Columns){.is_partial = by_name == ANSWER_UNKNOWN || !step->inputs.count};
    for (size_t from = 0; from < step->inputs.count; from++) {
        Columns input = step_input_columns(step, from);
        mapping->output.is_partial |= input.is_partial;
        mapping->output.drifts |= input.drifts;
        size_t aligned = by_name == ANSWER_NO ? mapping->output.count : 0;
        for (size_t i = aligned; i < input.count && mapping->pool->remaining; i++)
            if (from == 0 || !columns_find(mapping->output, columns_at(input, i)->name))
                columns_add(mapping->pool, &mapping->output,
                            merged_column(mapping, from, i, by_name != ANSWER_NO));
    }
}

// The same columns, qualified by `stream`.
static Columns renamed_to(ColumnPool *pool, Columns columns, const Stream *stream) {
    Columns renamed = {.is_partial = columns.is_partial, .drifts = columns.drifts};
    columns_expect(pool, &renamed, columns.count);
    for (size_t i = 0; i < columns.count && pool->remaining; i++) {
        const Column *column = columns_at(columns, i);
        Column copy = column_copy(column);
        copy.alias = stream;
        columns_add(pool, &renamed, copy);
    }
    return renamed;
}

static Columns flowlet_output(ColumnPool *pool, const Stream *stream) {
    const Flow *flowlet = stream->step->flowlet_flow;
    const Step *output = flowlet && stream->name ? flow_step(flowlet, stream->name->text) : NULL;
    if (!step_is(output, KIND(STEP_OUTPUT)))
        return columns_unknown();
    Columns columns = renamed_to(pool, step_columns(output), stream);
    // What the flowlet sees as drift may be columns that its caller declared.
    columns.is_partial |= columns.drifts && stream->step->inputs.count > 0;
    return columns;
}

static void trace_function(Mapping *mapping, Scope *scope) {
    const Node *body = node_last_child(mapping->step->body);
    mapping->output = (Columns){0};
    for (const Node *type = mapping->step->body->first; type->next != body; type = type->next) {
        Arena *arena = mapping->pool->arena;
        Str name = str(arena_format(arena, "i%u", mapping->output.count + 1));
        mapping_define(mapping, name, type_from_node(arena, type), type);
    }
    scope->sides[0] = mapping->output;
    resolve_expression(scope, body, ROLE_VALUE);
}

static void trace_grouped(Mapping *mapping, const char *keys) {
    mapping->output = (Columns){0};
    apply_all(mapping, step_clause(mapping->step, keys));
}

static void trace_output(Mapping *mapping, Scope *scope) {
    const Step *step = mapping->step;
    switch (step_table[step->kind].columns) {
    case COLUMNS_DECLARED:
        trace_source(mapping);
        break;
    case COLUMNS_MAPPED:
        trace_mapped(mapping);
        break;
    case COLUMNS_ASSIGNED:
        apply_assignments(mapping, step_clause(step, "over"));
        apply_assignments(mapping, step->body);
        break;
    case COLUMNS_CAST:
        trace_cast(mapping, scope);
        break;
    case COLUMNS_APPENDED:
        define_declared(mapping);
        mapping->output.is_partial |= step->kind == STEP_CALL;
        break;
    case COLUMNS_AGGREGATED:
        trace_grouped(mapping, "groupBy");
        apply_assignments(mapping, step->body);
        break;
    case COLUMNS_PIVOTED:
        trace_grouped(mapping, "groupBy");
        trace_pivot(mapping);
        break;
    case COLUMNS_UNPIVOTED:
        trace_grouped(mapping, "ungroupBy");
        define_declared(mapping);
        break;
    case COLUMNS_JOINED:
        trace_join(mapping);
        break;
    case COLUMNS_UNITED:
        trace_union(mapping);
        break;
    case COLUMNS_UNKNOWN:
    case COLUMNS_KEPT:
    case COLUMNS_OF_FLOWLET:
        break;
    }
}

// Kept as the type of the sink's body, for the calls that read the cache.
static void describe_cache_row(Flow *flow, const Step *sink) {
    Columns columns = step_columns(sink);
    Type *row = type_new(&flow->arena, TYPE_COMPLEX);
    for (size_t i = 0; i < columns.count && !columns.is_partial; i++)
        type_add_field(&flow->arena, row, columns_at(columns, i)->name,
                       columns_at(columns, i)->type);
    fact_under_analysis(flow, sink->body)->type = row;
}

static void note_written(const Step *sink, Columns input, Columns written) {
    for (size_t i = 0; i < written.count; i++)
        column_note_read(sink, columns_at(written, i));
    NODE_EACH (item, sink->body) {
        if (item->kind != NODE_PROPERTY || !property_names_columns(item))
            continue;
        // Cosmos DB writes its partition key as a path.
        NODE_WALK (node, item)
            if (node->kind == NODE_STRING)
                column_note_read(
                    sink,
                    columns_find(input, str_from(node->text, str_starts_with(node->text, "/"))));
    }
}

static void trace_step(Flow *flow, ColumnPool *pool, Step *step) {
    Columns input = step_input_columns(step, 0);
    Scope scope = scope_of_step(step);
    Mapping mapping = {pool, step, MAPPING_COMPUTES, input, input};
    if (step->kind == STEP_FUNCTION) {
        trace_function(&mapping, &scope);
        return;
    }
    if (!step->passed_to_flowlet)
        resolve_items(&scope);
    trace_output(&mapping, &scope);
    resolve_against_output(&scope, mapping.output);
    for (size_t i = 0; i < step->outputs.count; i++) {
        Stream *stream = &step->outputs.items[i];
        stream->columns = step->kind == STEP_COMPOSE ? flowlet_output(pool, stream)
                          : step->kind == STEP_SPLIT ? renamed_to(pool, input, stream)
                                                     : mapping.output;
        if (!pool->remaining)
            stream->columns = columns_unknown();
    }
    if (step_is(step, KIND(STEP_SINK) | KIND(STEP_OUTPUT)))
        note_written(step, input, mapping.output);
    if (step->store.kind == STORE_CACHE)
        describe_cache_row(flow, step);
}

static void note_if_unresolved(Flow *flow, const Step *step, const Node *node) {
    if (node_fact(flow, node)->resolution >= NAME_MISSING)
        VEC_PUSH(&flow->arena, flow->unresolved, (Mention){step, node});
}

static void list_unresolved(Flow *flow, const Step *step) {
    if (step->kind == STEP_CAST)
        NODE_EACH (declaration, step_clause(step, "output"))
            note_if_unresolved(flow, step, declaration);
    VEC_EACH (Expression, expression, step->expressions)
        NODE_WALK (node, expression.root)
            note_if_unresolved(flow, step, node);
}

ColumnPool flow_start_columns(Flow *flow) {
    flow->facts = ARENA_ARRAY(&flow->arena, Fact *, flow->script->node_count);
    for (const Node *parameter = flow->script->parameters; parameter; parameter = parameter->next)
        fact_under_analysis(flow, parameter)->type = type_from_node(&flow->arena, parameter->first);
    return (ColumnPool){&flow->arena, MAX_TRACKED_COLUMNS};
}

void flow_trace_step_columns(Flow *flow, ColumnPool *pool, Step *step) {
    if (step_table[step->kind].columns == COLUMNS_UNKNOWN)
        step->uses = USES_HIDDEN | USES_ORDER | USES_STREAM_NAME;
    else
        trace_step(flow, pool, step);
    list_unresolved(flow, step);
    flow->uses |= step->uses;
    if (!pool->remaining && !flow->untracked_from)
        flow->untracked_from = step;
}

void flow_trace_columns(Flow *flow) {
    ColumnPool pool = flow_start_columns(flow);
    VEC_EACH (const Step *, step, flow->ordered)
        flow_trace_step_columns(flow, &pool, step_under_analysis(step));
}

void flow_map_to_flowlet(Flow *flow, ColumnPool *pool, Step *compose) {
    compose->passed_to_flowlet = ARENA_ARRAY(&flow->arena, Columns, compose->inputs.count);
    const Node *list = compose->body->first;
    for (size_t i = 0; i < compose->inputs.count; i++, list = list ? list->next : NULL) {
        Columns input = step_input_columns(compose, i);
        bool is_mapped = node_is_call(list, "mapColumn") && list->first;
        Mapping mapping = {pool, compose, MAPPING_SELECTS, input, is_mapped ? (Columns){0} : input};
        if (is_mapped) {
            resolve_mapping(&(Scope){.flow = flow, .step = compose, .sides = {input}}, list);
            apply_all(&mapping, list);
        }
        compose->passed_to_flowlet[i] = mapping.output;
    }
}
