#include "flow/target.h"

#include "base/buffer.h"
#include "base/limits.h"

bool source_reads_whole_table(const Step *step) {
    return step && step->kind == STEP_SOURCE && store_is_relational(step->store.kind) &&
           name_is(step_text(step, "format"), "table") && !step_property(step, "limit") &&
           !step_has_side_effect(step);
}

Str step_target(Arena *arena, const Step *step) {
    if (step->store.dataset.json)
        return step->store.dataset.is_dynamic ? (Str){0} : step->store.dataset.name;
    if (!step->store.service.json || step->store.service.is_dynamic)
        return (Str){0};
    static const char *const parts[] = {"fileSystem", "container", "folderPath", "tableName"};
    Buffer text = {0};
    buffer_add(&text, step->store.service.name);
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        buffer_format(&text, "\n%.*s", STR_ARG(step_text(step, parts[i])));
    return buffer_finish(&text, arena);
}

const Step *input_origin(const Step *step, size_t index, StepKinds through) {
    const Step *above = step_upstream(step, index);
    for (size_t distance = 0; step_is(above, through); distance++)
        above = distance < MAX_STEPS_TO_ORIGIN ? step_upstream(above, 0) : NULL;
    return above;
}

static void reach(Arena *arena, bool *is_reached, Steps *queue, const Step *step) {
    if (step && !is_reached[step->index]) {
        is_reached[step->index] = true;
        VEC_PUSH(arena, *queue, step);
    }
}

const bool *steps_below_any(Arena *arena, const Flow *flow, Steps starts) {
    bool *is_reached = ARENA_ARRAY(arena, bool, flow->steps.count);
    Steps queue = {0};
    VEC_EACH (const Step *, start, starts)
        reach(arena, is_reached, &queue, start);
    VEC_EACH (const Step *, step, queue) {
        VEC_EACH (const Input *, input, step->readers)
            reach(arena, is_reached, &queue, input->reader);
        VEC_EACH (const Step *, reader, step->cache_readers)
            reach(arena, is_reached, &queue, reader);
    }
    return is_reached;
}

const bool *steps_below(Arena *arena, const Step *step) {
    return steps_below_any(arena, step->flow, (Steps){&step, 1});
}

const bool *steps_above(Arena *arena, const Step *step) {
    bool *is_reached = ARENA_ARRAY(arena, bool, step->flow->steps.count);
    Steps queue = {0};
    reach(arena, is_reached, &queue, step);
    VEC_EACH (const Step *, reached, queue) {
        VEC_EACH (Input, input, reached->inputs)
            reach(arena, is_reached, &queue, input.step);
        NODE_WALK (node, reached->uses & USES_CACHE ? reached->body : NULL)
            if (node->kind == NODE_CACHE_CALL)
                reach(arena, is_reached, &queue, node_cache_sink(step->flow, node));
    }
    return is_reached;
}

bool *steps_feeding_caches(Arena *arena, const Flow *flow) {
    bool *feeds = ARENA_ARRAY(arena, bool, flow->steps.count);
    for (size_t i = flow->ordered.count; i-- > 0;) {
        const Step *step = flow->ordered.items[i];
        feeds[step->index] = step->store.kind == STORE_CACHE;
        VEC_EACH (const Input *, input, step->readers)
            feeds[step->index] |= feeds[input->reader->index];
    }
    return feeds;
}
