#include "factory/analysis.h"

#include "base/once.h"
#include "base/parallel.h"
#include "flow/flow_set.h"

// What one function has worked out, for the factory or for one resource.
typedef struct Memo {
    void (*maker)(void);
    Once result;
    atomic_size_t visited; // for analysis_share_study
    struct Memo *next;
} Memo;

typedef struct {
    FlowRuns runs;
    Once formulas;
    Memo *_Atomic memos;
} Slot;

// No two share a cache line, wherever the first one starts.
typedef union {
    Workbench own;
    char padding[192];
} PaddedWorkbench;

struct Analysis {
    Arena arena;
    const Factory *factory;
    FlowSet *flows;
    PaddedWorkbench *workbenches; // by thread
    size_t thread_count;
    Slot *slots; // by resource index, and one more for the factory
};

static void index_runs(Analysis *analysis, const Resource *pipeline) {
    FlowRuns runs = pipeline_flow_runs(&analysis->arena, pipeline->pipeline);
    analysis->slots[pipeline->index].runs = runs;
    VEC_EACH (const FlowRun *, run, runs) {
        if (run->flow.target)
            VEC_PUSH(&analysis->arena, analysis->slots[run->flow.target->index].runs, run);
        if (run->runtime.target)
            VEC_PUSH(&analysis->arena, analysis->slots[run->runtime.target->index].runs, run);
    }
}

Analysis *analysis_new(const Factory *factory) {
    Arena arena = {0};
    Analysis *analysis = ARENA_NEW(&arena, Analysis);
    analysis->arena = arena;
    analysis->factory = factory;
    analysis->slots = ARENA_ARRAY(&analysis->arena, Slot, factory->resources.count + 1);
    analysis->thread_count = parallel_thread_count();
    analysis->workbenches = ARENA_ARRAY(&analysis->arena, PaddedWorkbench, analysis->thread_count);
    analysis->flows = flow_set_new(&analysis->arena, factory, analysis);
    VEC_EACH (const Resource *, resource, factory->resources)
        if (resource->pipeline)
            index_runs(analysis, resource);
    return analysis;
}

void analysis_free(Analysis *analysis) {
    for (size_t i = 0; i < analysis->thread_count; i++)
        arena_release(&analysis->workbenches[i].own.arena);
    flow_set_release(analysis->flows);
    arena_release(&analysis->arena);
}

Resources analysis_resources(const Analysis *analysis) {
    return analysis->factory->resources;
}

const Factory *analysis_factory(const Analysis *analysis, Deferred needed) {
    factory_depend_on(analysis->factory, needed);
    return analysis->factory;
}

const Flow *analysis_flow(const Analysis *analysis, const Resource *resource) {
    return flow_set_get(analysis->flows, resource);
}

FlowRuns analysis_runs(const Analysis *analysis, const Resource *resource) {
    return analysis->slots[resource->pipeline ? resource->index : resource->original->index].runs;
}

Workbench *analysis_workbench(const Analysis *analysis) {
    return &analysis->workbenches[parallel_thread_index()].own;
}

static Arena *own_arena(const Analysis *analysis) {
    return &analysis_workbench(analysis)->arena;
}

static Memo *memo_of(const Analysis *analysis, size_t index, void (*maker)(void)) {
    Slot *slot = &analysis->slots[index];
    for (;;) {
        Memo *first = slot->memos;
        for (Memo *memo = first; memo; memo = memo->next)
            if (memo->maker == maker)
                return memo;
        Memo *added = arena_alloc(own_arena(analysis), sizeof *added);
        *added = (Memo){.maker = maker, .next = first};
        if (atomic_compare_exchange_strong(&slot->memos, &first, added))
            return added;
    }
}

// A Once holds no NULL, so the memo's own address stands for it.
static const void *result_of(const Memo *memo) {
    return memo->result.value == memo ? NULL : memo->result.value;
}

const void *analysis_survey(const Analysis *analysis, Survey *survey) {
    Memo *memo = memo_of(analysis, analysis->factory->resources.count, (void (*)(void))survey);
    if (once_claim(&memo->result)) {
        const void *made = survey(own_arena(analysis), analysis);
        once_set(&memo->result, made ? made : memo);
    }
    return result_of(memo);
}

void analysis_share_study(const Analysis *analysis, Study *study) {
    Resources resources = analysis->factory->resources;
    Memo *memo = memo_of(analysis, resources.count, (void (*)(void))study);
    for (size_t next;
         memo->visited < resources.count && (next = memo->visited++) < resources.count;)
        if (resource_does_work(resources.items[next]))
            analysis_study(analysis, resources.items[next], study);
}

const void *analysis_study(const Analysis *analysis, const Resource *resource, Study *study) {
    Memo *memo = memo_of(analysis, resource->index, (void (*)(void))study);
    if (once_claim(&memo->result)) {
        const void *made = study(own_arena(analysis), analysis, resource);
        once_set(&memo->result, made ? made : memo);
    }
    return result_of(memo);
}

static const void *study_links(Arena *arena, const Analysis *analysis, const Resource *resource) {
    (void)analysis;
    Links *links = ARENA_NEW(arena, Links);
    *links = resource_links(arena, resource);
    return links;
}

Links analysis_links(const Analysis *analysis, const Resource *resource) {
    return *(const Links *)analysis_study(analysis, resource, study_links);
}

const Formulas *analysis_formulas(const Analysis *analysis, const Resource *resource) {
    resource_depend_on(resource);
    Once *once = &analysis->slots[resource->index].formulas;
    if (once_claim(once)) {
        Workbench *own = analysis_workbench(analysis);
        once_set(once, formulas_read(&own->arena, &own->formula_trees, resource));
    }
    return once->value;
}

static const void *study_reads(Arena *arena, const Analysis *analysis, const Resource *resource) {
    Reads *reads = ARENA_NEW(arena, Reads);
    *reads = formula_reads(arena, analysis_formulas(analysis, resource)->list);
    return reads;
}

const Reads *analysis_reads(const Analysis *analysis, const Resource *resource) {
    return analysis_study(analysis, resource, study_reads);
}
