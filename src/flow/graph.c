// Turns statements into steps, connects them by name, and orders them.
#include "flow/passes.h"

#include "flow/step_store.h"
#include "load/factory.h"

static Partitioning read_partitioning(const Step *step) {
    static const char *const schemes[] = {
        [PARTITION_HASH] = "hash",
        [PARTITION_ROUND_ROBIN] = "roundRobin",
        [PARTITION_RANGE] = "dynamicRange range",
        [PARTITION_KEY] = "key",
        [PARTITION_EXTERNAL] = "external",
    };
    Partitioning partitioning = {.clause = step_clause(step, "partitionBy")};
    if (!partitioning.clause)
        return partitioning;
    Str name = {0};
    node_string(partitioning.clause->first, &name);
    partitioning.scheme = PARTITION_UNKNOWN;
    for (PartitionScheme scheme = PARTITION_HASH; scheme <= PARTITION_EXTERNAL; scheme++)
        if (name_in(name, schemes[scheme]))
            partitioning.scheme = scheme;
    node_integer(node_child(partitioning.clause, 1), &partitioning.count);
    partitioning.keys = node_child(partitioning.clause, 2);
    partitioning.is_single = partitioning.count == 1 && partitioning.scheme >= PARTITION_HASH &&
                             partitioning.scheme <= PARTITION_RANGE;
    return partitioning;
}

static Reference read_flowlet_reference(Flow *flow, const Step *step) {
    const Json *json = step->entry ? json_get(step->entry->json, "flowlet") : NULL;
    Reference reference = reference_read(&flow->arena, flow->storage.owner, RESOURCE_FLOW, json);
    if (!json) {
        reference.name = step_text(step, "composition");
        reference.target = factory_find(flow->resource->factory, RESOURCE_FLOW, reference.name);
    }
    return reference;
}

static void add_step(Flow *flow, const Statement *statement, StepKind kind, const Map *entries) {
    Arena *arena = &flow->arena;
    Step *step = ARENA_NEW(arena, Step);
    step->flow = flow;
    step->index = flow->steps.count;
    step->kind = kind;
    step->name = statement->name->text;
    step->statement = statement;
    step->body = statement->body;
    step->entry = map_get(entries, step->name);
    // Most steps have one of each, and an empty vector would make room for two.
    step->inputs.capacity = statement->inputs != NULL;
    step->inputs.items = ARENA_ARRAY(arena, Input, step->inputs.capacity);
    step->outputs.capacity = 1;
    step->outputs.items = ARENA_NEW(arena, Stream);
    for (const Node *node = statement->inputs; node; node = node->next)
        VEC_PUSH(arena, step->inputs, (Input){step, step->inputs.count, node});
    const Node *output = statement->outputs;
    do {
        VEC_PUSH(arena, step->outputs, (Stream){step, output, columns_unknown()});
    } while (output && (output = output->next));

    if (step_is(step, ALL_STEPS))
        step->partitioning = read_partitioning(step);
    if (step_is(step, STORE_STEPS | KIND(STEP_CALL)))
        step->store = store_of_step(arena, step);
    if (kind == STEP_COMPOSE)
        step->flowlet = read_flowlet_reference(flow, step);
    VEC_PUSH(arena, flow->steps, step);
    map_add(arena, &flow->steps_by_name, step->name, step);
    flow->kinds |= KIND(kind);
}

static void add_steps(Flow *flow, Arena *scratch) {
    Arena *arena = &flow->arena;
    const Script *script = flow->script;
    Map entries = {0};
    map_reserve(scratch, &entries, flow->storage.entries.count);
    map_reserve(arena, &flow->steps_by_name, script->statements.count);
    for (size_t i = 0; i < flow->storage.entries.count; i++)
        map_add(scratch, &entries, flow->storage.entries.items[i].name,
                &flow->storage.entries.items[i]);
    for (size_t i = 0; i < script->statements.count; i++) {
        const Statement *statement = &script->statements.items[i];
        StepKind kind = statement->body ? step_kind_of_keyword(statement->body->text) : STEP_BROKEN;
        add_step(flow, statement, kind, &entries);
    }
    VEC_EACH (const Node *, function, script->functions) {
        Statement *statement = ARENA_NEW(arena, Statement);
        *statement = (Statement){.span = function->span, .body = function, .name = function};
        add_step(flow, statement, STEP_FUNCTION, &entries);
    }
}

static Str output_key(Arena *arena, const Step *step, Str output) {
    return str(arena_format(arena, "%zu@%.*s", step->index, STR_ARG(output)));
}

static void connect_steps(Flow *flow, Arena *scratch) {
    Map named_outputs = {0};
    VEC_EACH (const Step *, step, flow->steps)
        for (size_t i = 0; i < step->outputs.count && step->statement->outputs; i++)
            map_add(scratch, &named_outputs,
                    output_key(scratch, step, step->outputs.items[i].name->text),
                    &step->outputs.items[i]);
    VEC_EACH (const Step *, step, flow->steps) {
        for (size_t i = 0; i < step->inputs.count; i++) {
            Input *input = &step->inputs.items[i];
            const Step *from = input->step = flow_step(flow, input->node->text);
            if (!from)
                continue;
            const Node *output = input->node->first;
            if (from->kind == STEP_BROKEN || (!output && from->outputs.count == 1))
                input->stream = &from->outputs.items[0];
            else if (output)
                input->stream = map_get(&named_outputs, output_key(scratch, from, output->text));
            VEC_PUSH(&flow->arena, step_under_analysis(from)->readers, input);
        }
    }
}

typedef enum { UNSEEN, ENTERED, ORDERED } Visit;

typedef struct {
    const Step *step;
    size_t next_input;
} Frame;

// Depth first, with a stack of its own: a chain can be twenty thousand steps long.
static void order_from(Flow *flow, const Step *last, Visit *visits, Frame *stack) {
    size_t depth = 0;
    if (visits[last->index] == UNSEEN)
        stack[depth++] = (Frame){last, 0};
    while (depth > 0) {
        Frame *frame = &stack[depth - 1];
        visits[frame->step->index] = ENTERED;
        if (frame->next_input == frame->step->inputs.count) {
            visits[frame->step->index] = ORDERED;
            VEC_PUSH(&flow->arena, flow->ordered, frame->step);
            depth--;
            continue;
        }
        Input *input = &frame->step->inputs.items[frame->next_input++];
        Visit visit = input->step ? visits[input->step->index] : ORDERED;
        if (visit == UNSEEN) {
            stack[depth++] = (Frame){input->step, 0};
        } else if (visit == ENTERED) {
            input->closes_cycle = true;
            input->stream = NULL;
        }
    }
}

static void order_steps(Flow *flow, Arena *scratch) {
    Visit *visits = ARENA_ARRAY(scratch, Visit, flow->steps.count);
    Frame *stack = ARENA_ARRAY(scratch, Frame, flow->steps.count);
    // Cache sinks go first: their readers need their columns, but do not list them as inputs.
    VEC_EACH (const Step *, step, flow->steps)
        if (step->store.kind == STORE_CACHE)
            order_from(flow, step, visits, stack);
    VEC_EACH (const Step *, step, flow->steps)
        order_from(flow, step, visits, stack);
}

Flow *flow_read(const Resource *resource) {
    Arena first = {0};
    Flow *flow = ARENA_NEW(&first, Flow);
    flow->arena = first;
    flow->resource = resource;
    flow->storage = flow_storage_read(&flow->arena, resource, &flow->text);
    Str type = flow->storage.owner->type;
    flow->kind = resource_flow_kind(flow->storage.owner);
    flow->script = script_parse(&flow->arena, flow->text.map.text,
                                flow->kind == FLOW_LIBRARY ? SCRIPT_LIBRARY : SCRIPT_FLOW);
    flow->is_readable = !flow->text.problem.message && !flow->script->problems.count;
    for (const Node *parameter = flow->script->parameters; parameter; parameter = parameter->next)
        map_add(&flow->arena, &flow->parameters, parameter->text, parameter);
    uint64_t memory[256];
    Arena scratch = ARENA_ON_STACK(memory);
    add_steps(flow, &scratch);
    if (!type.length && (flow->kinds & (KIND(STEP_INPUT) | KIND(STEP_OUTPUT))))
        flow->kind = FLOW_FLOWLET;
    connect_steps(flow, &scratch);
    order_steps(flow, &scratch);
    arena_release(&scratch);
    flow->is_whole = flow->is_readable && flow->steps_by_name.count == flow->steps.count;
    VEC_EACH (const Step *, step, flow->steps) {
        flow->is_whole &= step->inputs.count >= step_table[step->kind].inputs_needed;
        VEC_EACH (Input, input, step->inputs)
            flow->is_whole &= input.stream != NULL;
    }
    return flow;
}
