#include "flow/flow_set.h"

#include "base/once.h"
#include "flow/library.h"
#include "flow/passes.h"

struct FlowSet {
    const Analysis *owner;
    Libraries libraries;
    Once *flows; // by resource index
};

static Flow *start_flow(const FlowSet *set, const Resource *resource) {
    Flow *flow = flow_read(resource);
    flow->analysis = set->owner;
    flow->libraries = &set->libraries;
    return flow;
}

static void finish_flow(const FlowSet *set, Flow *flow) {
    VEC_EACH (const Step *, step, flow->steps) {
        const Resource *flowlet = step->flowlet.target;
        resource_depend_on(flowlet);
        resource_depend_on(step->store.dataset.target);
        if (flowlet && resource_flow_kind(flowlet) == FLOW_FLOWLET)
            step_under_analysis(step)->flowlet_flow = set->flows[flowlet->index].value;
    }
    flow_trace_columns(flow);
    flow_trace_values(flow);
    flow_trace_rows(flow);
    flow_trace_order(flow);
    once_set(&set->flows[flow->resource->index], flow);
}

const Flow *flow_set_get(const FlowSet *set, const Resource *resource) {
    resource_depend_on(resource);
    Once *flow = resource ? &set->flows[resource->index] : NULL;
    if (!flow || (!flow->value && !resource_has_script(resource)))
        return NULL;
    if (once_claim(flow))
        finish_flow(set, start_flow(set, resource));
    return flow->value;
}

typedef struct {
    Flow *flow;
    size_t next_step;
} FlowletFrame;

// Each after the flowlets that it calls, and before any thread runs, so that no flow ever waits for
// another. In a cycle, the call that closes it is left unknown.
static void analyse_flowlets_from(Arena *arena, const FlowSet *set, const Resource *first) {
    VEC(FlowletFrame) stack = {0};
    for (const Resource *next = first; next || stack.count;) {
        if (next && resource_flow_kind(next) == FLOW_FLOWLET &&
            !set->flows[next->index].is_claimed && once_claim(&set->flows[next->index]))
            VEC_PUSH(arena, stack, (FlowletFrame){start_flow(set, next), 0});
        next = NULL;
        if (!stack.count)
            break;
        FlowletFrame *frame = &VEC_LAST(stack);
        if (frame->next_step < frame->flow->steps.count) {
            next = frame->flow->steps.items[frame->next_step++]->flowlet.target;
        } else {
            finish_flow(set, frame->flow);
            stack.count--;
        }
    }
}

FlowSet *flow_set_new(Arena *arena, const Factory *factory, const Analysis *owner) {
    FlowSet *set = ARENA_NEW(arena, FlowSet);
    *set = (FlowSet){owner, {factory}, ARENA_ARRAY(arena, Once, factory->resources.count)};
    VEC_EACH (const Resource *, resource, factory->resources) {
        set->libraries.may_be_incomplete |= resource->kind == RESOURCE_FLOW && resource->is_broken;
        if (resource_flow_kind(resource) == FLOW_LIBRARY)
            libraries_add(arena, &set->libraries, flow_set_get(set, resource));
    }
    libraries_finish(arena, &set->libraries);
    VEC_EACH (const Resource *, resource, factory->resources)
        analyse_flowlets_from(arena, set, resource);
    return set;
}

void flow_set_release(FlowSet *set) {
    for (size_t i = 0; i < set->libraries.factory->resources.count; i++)
        if (set->flows[i].value)
            arena_release(&((Flow *)set->flows[i].value)->arena);
}
