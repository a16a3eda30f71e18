#include "factory/calls.h"

#include "flow/parameters.h"

static bool is_computed(const Resource *owner, const Json *arguments) {
    return resource_setting(owner, arguments).state == SETTING_DYNAMIC;
}

static bool can_be_judged(const Analysis *analysis, Reference callee) {
    const Resource *target = reference_resource(callee);
    if (!target || callee.is_dynamic || callee.kind >= RESOURCE_RUNTIME)
        return false;
    const Flow *flow = analysis_flow(analysis, target);
    return callee.kind != RESOURCE_FLOW || (flow && flow->is_readable);
}

static void add_call(Arena *arena, const Analysis *analysis, Calls *calls, Call call) {
    if (can_be_judged(analysis, call.callee) && !is_computed(call.caller, call.arguments) &&
        !(call.step_arguments && is_computed(call.step->flow->storage.owner, call.step_arguments)))
        VEC_PUSH(arena, *calls, call);
}

static void add_stores(Arena *arena, const Analysis *analysis, Calls *calls, const FlowRun *run) {
    const Resource *pipeline = run->activity->pipeline->resource;
    if (!can_be_judged(analysis, run->flow) ||
        is_computed(pipeline, json_get(run->flow.json, "datasetParameters")) ||
        is_computed(pipeline, json_get(run->flow.json, "linkedServiceParameters")))
        return;
    VEC_EACH (const Step *, step, analysis_flow(analysis, run->flow.target)->steps) {
        Reference store = step->store.dataset.json ? step->store.dataset : step->store.service;
        if (store.json && step->store.kind != STORE_CACHE)
            add_call(arena, analysis, calls,
                     (Call){pipeline, run->activity, step, store, run->flow.name_json,
                            store.kind == RESOURCE_DATASET ? run_dataset_arguments(run, step->name)
                                                           : run_service_arguments(run, step->name),
                            json_get(store.json, "parameters")});
    }
}

Calls resource_calls(Arena *arena, const Analysis *analysis, const Resource *resource) {
    Calls calls = {0};
    const Flow *flow = analysis_flow(analysis, resource);
    for (size_t i = 0; flow && flow->storage.owner == resource && i < flow->steps.count; i++) {
        const Step *step = flow->steps.items[i];
        add_call(arena, analysis, &calls,
                 (Call){resource, NULL, step, step->flowlet, step->flowlet.name_json,
                        json_get(step->flowlet.json, "parameters")});
    }
    if (resource->kind == RESOURCE_FLOW)
        return calls;
    Links links = analysis_links(analysis, resource);
    VEC_EACH (Link, link, links)
        if (link.activity ? !link.activity->is_inactive : !resource->pipeline)
            add_call(arena, analysis, &calls,
                     (Call){resource, link.activity, NULL, link.reference, link.reference.name_json,
                            link.arguments});
    FlowRuns runs = resource->pipeline ? analysis_runs(analysis, resource) : (FlowRuns){0};
    VEC_EACH (const FlowRun *, run, runs)
        add_stores(arena, analysis, &calls, run);
    return calls;
}

// A pipeline runs with null for a value that it is not given, which it may expect.
static bool is_needed(const Resource *resource, const Reads *reads, Str name) {
    if (resource->pipeline)
        return map_get(&reads->parameters, name) && !map_get(&reads->optional_parameters, name);
    return reads->any_parameter || map_get(&reads->parameters, name);
}

static const void *study_parameters(Arena *arena, const Analysis *analysis,
                                    const Resource *resource) {
    Parameters *parameters = ARENA_NEW(arena, Parameters);
    const Flow *flow = analysis_flow(analysis, resource);
    const Node *first = flow ? flow->script->parameters : NULL;
    Map uses = first ? flow_parameter_uses(arena, flow) : (Map){0};
    for (const Node *node = first; node; node = node->next)
        VEC_PUSH(arena, parameters->list,
                 (Parameter){node->text, NULL, node, parameter_has_default(node),
                             map_get(&uses, node->text) != NULL});
    const Json *declared = json_get(resource->properties, "parameters");
    JSON_EACH (json, !flow && json_is(declared, VALUE_OBJECT) ? declared : NULL) {
        const Reads *reads = analysis_reads(analysis, resource);
        VEC_PUSH(arena, parameters->list,
                 (Parameter){json_key(json), json, NULL, json_get(json, "defaultValue") != NULL,
                             is_needed(resource, reads, str_trim(json_key(json)))});
    }
    for (size_t i = 0; i < parameters->list.count; i++)
        map_add(arena, &parameters->by_name, parameters->list.items[i].name,
                &parameters->list.items[i]);
    return parameters;
}

const Parameters *resource_parameters(const Analysis *analysis, const Resource *resource) {
    resource_depend_on(resource);
    return analysis_study(analysis, resource, study_parameters);
}
