#include "base/buffer.h"
#include "flow/target.h"
#include "load/factory.h"
#include "rule/rule.h"

// An activity can give each source its own arguments.
static bool takes_arguments(const Resource *resource) {
    return !resource || json_first(json_get(resource->properties, "parameters"));
}

// Equal for sources that read the same rows and columns. Empty when that cannot be known.
static Str what_is_read(Check *check, const Step *source) {
    Store store = source->store;
    if (takes_arguments(reference_resource(store.dataset.json ? store.dataset : store.service)) ||
        step_has_side_effect(source) || !source->readers.count)
        return (Str){0};
    Buffer text = {0};
    buffer_add(&text, step_target(check->arena, source));
    if (text.length)
        buffer_add(&text, flow_source(source->flow, source->body));
    return buffer_finish(&text, check->arena);
}

// By step index: whether it is a source that the flow also writes, or feeds a cache sink.
static const bool *needs_own_read(Check *check, const Flow *flow) {
    bool *needs = steps_feeding_caches(check->arena, flow);
    Map written = {0};
    VEC_EACH (const Step *, step, flow->steps)
        if (step->kind == STEP_SINK)
            map_add(check->arena, &written, step_target(check->arena, step), step);
    VEC_EACH (const Step *, step, flow->steps)
        if (step->kind == STEP_SOURCE && map_get(&written, step_target(check->arena, step)))
            needs[step->index] = true;
    return needs;
}

// Where the two could meet again, their names are what tells their columns apart.
static bool can_branch(const Step *copy) {
    const Flow *flow = copy->flow;
    if ((copy->kinds_below & (JOIN_STEPS | OPAQUE_STEPS)) || (flow->uses & USES_STREAM_NAME) ||
        map_get(&flow->mentioned_names, copy->name))
        return false;
    VEC_EACH (const Input *, input, copy->readers)
        if (input->reader->inputs.count > 1)
            return false;
    return true;
}

static void report_copy(Check *check, const Step *first, const Step *copy) {
    Finding *finding = report(check, at_step(copy), "source %s reads the same data as source %s",
                              quote(check, copy->name), quote(check, first->name));
    finding_relate(finding, at_step(first), "the same settings");
    finding_help(finding, "Use a new branch of %s in its place.", quote(check, first->name));
    if (!can_branch(copy))
        return;
    Fix *fix =
        finding_fix(finding,
                    unsafe("The source leaves the run's metrics, any description of it is lost, "
                           "and data that changes during the run may be read at another moment."),
                    "Branch from %s", quote(check, first->name));
    fix_claim(fix, first);
    VEC_EACH (const Input *, input, copy->readers)
        step_replace_node(fix, input->reader, input->node,
                          stream_name(check->arena, &first->outputs.items[0]));
    step_remove(fix, copy);
}

static void check_flow(Check *check, const Flow *flow) {
    size_t sources = 0;
    VEC_EACH (const Step *, step, flow->steps)
        sources += step->kind == STEP_SOURCE;
    if (sources < 2 || !flow->is_whole)
        return;
    const bool *is_exempt = needs_own_read(check, flow);
    Map seen = {.match_case = true};
    VEC_EACH (const Step *, step, flow->steps) {
        if (step->kind != STEP_SOURCE || is_exempt[step->index])
            continue;
        Str key = what_is_read(check, step);
        if (key.length && !map_add(check->arena, &seen, key, step))
            report_copy(check, map_get(&seen, key), step);
    }
}

const Rule rule_duplicate_source = {
    .name = "duplicate-source",
    .group = GROUP_PERFORMANCE,
    .severity = SEVERITY_NOTE,
    .fixes = FIXES_UNSAFE,
    .consequence = "Two copies of the same settings have to be kept in line.",
    .check_flow = check_flow,
};
