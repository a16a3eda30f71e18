#include "flow/binding.h"

#include "base/limits.h"
#include "flow/columns/items.h"
#include "flow/columns/pattern.h"
#include "flow/parameters.h"
#include "flow/passes.h"
#include "flow/target.h"

// A value that was not written in the script gets ids after the script's, and its parameter's
// place.
static void set_parameter(Flow *flow, const Node *declaration, Str text) {
    Script *value = script_parse_expression(&flow->arena, text);
    if (value->problems.count || !value->functions.count)
        return;
    Script *script = (Script *)flow->script;
    NODE_WALK (node, value->functions.items[0]) {
        ((Node *)node)->id += script->node_count;
        ((Node *)node)->span = declaration->span;
    }
    script->node_count += value->node_count;
    map_add(&flow->arena, &flow->bound_values, declaration->text, value->functions.items[0]);
}

static void set_parameters(Flow *flow) {
    for (const Node *declaration = flow->script->parameters; declaration;
         declaration = declaration->next) {
        const Str *text = map_get(&flow->binding->parameters, declaration->text);
        if (text)
            set_parameter(flow, declaration, *text);
        else if (parameter_has_default(declaration))
            map_add(&flow->arena, &flow->bound_values, declaration->text,
                    node_child(declaration, 1));
    }
}

// No list of inputs says that a cache is written before it is read.
static void order_caches_first(Flow *flow) {
    const bool *feeds_cache = steps_feeding_caches(&flow->arena, flow);
    Steps ordered = {0};
    for (int wanted = 1; wanted >= 0; wanted--)
        VEC_EACH (const Step *, step, flow->ordered)
            if (feeds_cache[step->index] == wanted)
                VEC_PUSH(&flow->arena, ordered, step);
    flow->ordered = ordered;
}

const Step *flowlet_input(const Flow *flowlet, size_t index) {
    size_t seen = 0;
    VEC_EACH (const Step *, step, flowlet->steps) {
        const Node *order = step->kind == STEP_INPUT ? step_property(step, "order") : NULL;
        int64_t position = (int64_t)seen;
        if (order)
            node_integer(order->first, &position);
        if (step->kind == STEP_INPUT && position == (int64_t)index)
            return step;
        seen += step->kind == STEP_INPUT;
    }
    return NULL;
}

static Flow *bind_within(const Flow *original, const Binding *binding, size_t *flowlets_left);

// A constant of the caller's is handed on as script, in which its own parameters mean nothing.
static Map flowlet_parameters(Flow *flow, const Step *compose) {
    Map parameters = {0};
    JSON_EACH (argument, json_get(compose->flowlet.json, "parameters")) {
        Str *text = ARENA_NEW(&flow->arena, Str);
        *text = json_text(argument_value(argument));
        Script *script = script_parse_expression(&flow->arena, *text);
        Datum value;
        if (!script->problems.count && script->functions.count && str_contains(*text, "$"))
            *text =
                pattern_value(&flow->arena, (Candidate){flow}, script->functions.items[0], &value)
                    ? str(datum_spelling(&flow->arena, value))
                    : str("");
        map_add(&flow->arena, &parameters, json_key(argument), text);
    }
    return parameters;
}

static void bind_flowlet(Flow *flow, Step *compose, const Flow *flowlet, size_t *flowlets_left) {
    Binding *binding = ARENA_NEW(&flow->arena, Binding);
    *binding = (Binding){flow->binding->samples, flowlet_parameters(flow, compose),
                         flow->binding->pivot_keys};
    for (size_t i = 0; i < compose->inputs.count && flowlet_input(flowlet, i); i++) {
        SampleColumns *columns = ARENA_NEW(&flow->arena, SampleColumns);
        Columns passed = compose->passed_to_flowlet[i];
        for (size_t at = 0; at < passed.count; at++)
            VEC_PUSH(&flow->arena, *columns,
                     (Field){columns_at(passed, at)->name, columns_at(passed, at)->type});
        map_add(&flow->arena, &binding->inputs, flowlet_input(flowlet, i)->name, columns);
    }
    compose->flowlet_flow = bind_within(flowlet, binding, flowlets_left);
}

static Flow *bind_within(const Flow *original, const Binding *binding, size_t *flowlets_left) {
    Flow *flow = flow_read(original->resource);
    flow->analysis = original->analysis;
    flow->libraries = original->libraries;
    flow->binding = binding;
    set_parameters(flow);
    order_caches_first(flow);
    ColumnPool pool = flow_start_columns(flow);
    VEC_EACH (const Step *, step, flow->ordered) {
        const Flow *flowlet = original->steps.items[step->index]->flowlet_flow;
        if (flowlet && *flowlets_left) {
            --*flowlets_left;
            flow_map_to_flowlet(flow, &pool, step_under_analysis(step));
            bind_flowlet(flow, step_under_analysis(step), flowlet, flowlets_left);
        }
        flow_trace_step_columns(flow, &pool, step_under_analysis(step));
    }
    flow_trace_values(flow);
    flow_trace_rows(flow);
    flow_trace_order(flow);
    return flow;
}

Flow *flow_bind(const Flow *flow, const Binding *binding) {
    size_t flowlets_left = MAX_BOUND_FLOWLETS;
    return bind_within(flow, binding, &flowlets_left);
}

void flow_release_bound(Flow *flow) {
    VEC_EACH (const Step *, step, flow->steps)
        if (step->flowlet_flow)
            flow_release_bound((Flow *)step->flowlet_flow);
    Arena arena = flow->arena;
    arena_release(&arena);
}

void flow_rebind(const Step *step, const Node *expression, const Column *matched) {
    resolve_again(step_under_analysis(step), expression, matched);
}
