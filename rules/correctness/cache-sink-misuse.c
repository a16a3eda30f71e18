#include "flow/sink.h"
#include "rule/rule.h"

static void check_node(Check *check, const Step *step, const Node *node) {
    const Step *cache = node_cache_sink(step->flow, node);
    size_t keys = 0;
    if (!cache || cache->store.kind != STORE_CACHE || !sink_key_count(cache, &keys))
        return;
    size_t arguments = node_child_count(node->first);
    Finding *finding = NULL;
    if (node_is_call(node->first, "outputs") && keys > 0) {
        finding =
            report(check, at_node(step, node), "outputs() reads cache %s, which has key columns",
                   describe_step(check, cache));
        finding_help(finding, "Use lookup() with the keys, or remove the keys from the sink.");
    } else if (name_in(node->first->text, "lookup mlookup") && arguments != keys) {
        finding =
            report(check, at_node(step, node),
                   "the lookup passes %zu value%s, but cache %s has %zu key column%s", arguments,
                   plural(arguments), describe_step(check, cache), keys, plural(keys));
        finding_help(
            finding,
            "Pass one value for each key column. Read a cache without keys with outputs().");
    }
    if (finding)
        finding_relate(finding, at_step(cache), "the cache sink");
}

// 0 when it has none.
static int64_t save_order(const Step *sink) {
    const Node *property = sink ? step_property(sink, "saveOrder") : NULL;
    int64_t order = 0;
    node_integer(property ? property->first : NULL, &order);
    return order;
}

typedef struct {
    const Step *source;     // reached by following first inputs
    const Step *first_sink; // of those at or below it, the one with the lowest write order
    int64_t first_order;
} Reach;

static Reach *trace_reach(Arena *arena, const Flow *flow) {
    Reach *reach = arena_alloc(arena, flow->steps.count * sizeof *reach);
    VEC_EACH (const Step *, step, flow->ordered) {
        const Step *above = step_upstream(step, 0);
        reach[step->index] =
            (Reach){above ? reach[above->index].source : step, step, save_order(step)};
    }
    for (size_t i = flow->ordered.count; i-- > 0;) {
        const Step *step = flow->ordered.items[i];
        Reach *own = &reach[step->index];
        VEC_EACH (const Input *, input, step->readers) {
            Reach below = reach[input->reader->index];
            if (below.first_order && (!own->first_order || below.first_order < own->first_order))
                *own = (Reach){own->source, below.first_sink, below.first_order};
        }
    }
    return reach;
}

static void check_order(Check *check, const Step *cache, const Reach *reach) {
    int64_t order = save_order(cache);
    Reach first = {0};
    VEC_EACH (const Step *, reader, cache->cache_readers) {
        Reach below = reach[reader->index];
        if (below.first_order && below.first_sink != cache &&
            (!first.first_order || below.first_order < first.first_order))
            first = below;
    }
    if (!order || !first.first_order || first.first_order > order)
        return;
    Finding *finding = report(check, at_node(cache, step_property(cache, "saveOrder")),
                              "cache %s is not written before %s, which needs it",
                              describe_step(check, cache), describe_step(check, first.first_sink));
    finding_relate(finding, at_node(first.first_sink, step_property(first.first_sink, "saveOrder")),
                   "its write order");
    finding_help(finding, "Give the cache a lower saveOrder than every sink that depends on it.");
    if (first.first_order == order)
        finding_demote(finding);
}

static void check_independence(Check *check, const Step *cache, const Reach *reach) {
    const Step *source = reach[cache->index].source;
    VEC_EACH (const Step *, reader, cache->cache_readers) {
        if (reach[reader->index].source != source)
            continue;
        Finding *finding = report(
            check, at_step(cache), "cache %s and its reader %s both come from %s",
            describe_step(check, cache), quote(check, reader->name), describe_step(check, source));
        finding_relate(finding, at_step(reader), "the reader");
        finding_help(finding, "Feed the cache from a source of its own.");
        finding_demote(finding);
        return;
    }
}

static void check_flow(Check *check, const Flow *flow) {
    if (!(flow->uses & USES_CACHE) || !flow->is_whole)
        return;
    const Reach *reach = trace_reach(check->arena, flow);
    VEC_EACH (const Step *, step, flow->steps)
        if (step->store.kind == STORE_CACHE) {
            check_order(check, step, reach);
            check_independence(check, step, reach);
        }
}

static void check_run(Check *check, const FlowRun *run) {
    if (run->trace_level.state != SETTING_ABSENT && !setting_is(run->trace_level, "Fine") &&
        !setting_is(run->trace_level, "Coarse"))
        return;
    const Flow *flow =
        run->flow.is_dynamic ? NULL : analysis_flow(check->analysis, run->flow.target);
    const Step *cache = flow ? flow->output_sink : NULL;
    if (!cache || step_flag(cache, "output") != ANSWER_YES)
        return;
    Finding *finding = report(check, at_activity(run->activity, run->trace_level.json),
                              "activity %s has logging on, but cache %s writes to its output",
                              quote(check, run->activity->name), describe_step(check, cache));
    finding_relate(finding, at_node(cache, step_property(cache, "output")), "the cache sink");
    finding_help(finding, "Set traceLevel to \"None\", as every public use of such a sink does.");
    // No page of Microsoft's says so.
    finding_demote(finding);
}

const Rule rule_cache_sink_misuse = {
    .name = "cache-sink-misuse",
    .group = GROUP_CORRECTNESS,
    .consequence = "The flow fails validation, or the cache is not there when a step reads it.",
    .check_flow = check_flow,
    .check_run = check_run,
    .nodes = NODE_KIND(NODE_CACHE_CALL),
    .check_node = check_node,
};
