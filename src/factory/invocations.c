#include "factory/invocations.h"

#include "base/limits.h"

typedef struct {
    Invocations list;
    bool is_called;
    bool has_unknown_caller;
} Starts;

typedef struct {
    Arena *arena;
    const Analysis *analysis;
    Starts *starts; // by resource index
    Invocations queue;
    size_t next; // in the queue
    size_t most; // in all
} Search;

static const Resource *started_by(Link link) {
    const Resource *target = link.reference.target;
    return target && target->pipeline && !link.reference.is_dynamic &&
                   !(link.activity && link.activity->is_inactive)
               ? target
               : NULL;
}

static void add(Search *search, Invocation invocation) {
    Starts *starts = &search->starts[invocation.pipeline->index];
    if (starts->has_unknown_caller)
        return;
    if (starts->list.count == MAX_INVOCATIONS || search->queue.count >= search->most ||
        invocation.depth > MAX_CALL_DEPTH) {
        Scope *anyone = ARENA_NEW(search->arena, Scope);
        anyone->formulas = invocation.scope->formulas;
        invocation = (Invocation){invocation.pipeline, anyone};
        starts->has_unknown_caller = true;
    }
    Invocation *added = ARENA_NEW(search->arena, Invocation);
    *added = invocation;
    VEC_PUSH(search->arena, starts->list, added);
    VEC_PUSH(search->arena, search->queue, added);
    Invocations *siblings = added->caller    ? &((Invocation *)added->caller)->callees
                            : added->trigger ? &search->starts[added->trigger->index].list
                                             : NULL;
    if (siblings)
        VEC_PUSH(search->arena, *siblings, added);
}

static size_t depth_of_call(const Invocation *caller, const Resource *called) {
    for (const Invocation *above = caller; above; above = above->caller)
        if (above->pipeline == called)
            return SIZE_MAX;
    return caller ? caller->depth + 1 : 0;
}

// `caller` is NULL for a trigger.
static void follow_calls(Search *search, const Scope *scope, const Resource *trigger,
                         const Invocation *caller) {
    Links links = analysis_links(search->analysis, scope->formulas->resource);
    VEC_EACH (Link, link, links) {
        const Resource *called = started_by(link);
        if (!called || search->starts[called->index].has_unknown_caller)
            continue;
        const Formulas *formulas = analysis_formulas(search->analysis, called);
        Scopes rounds = scope_rounds(search->arena, scope, link.activity);
        VEC_EACH (const Scope *, round, rounds)
            add(search,
                (Invocation){called, scope_enter(search->arena, round, formulas, link.arguments),
                             trigger, caller, link.activity, depth_of_call(caller, called)});
    }
}

static void follow_queue(Search *search) {
    while (search->next < search->queue.count) {
        const Invocation *invocation = search->queue.items[search->next++];
        follow_calls(search, invocation->scope, invocation->trigger, invocation);
    }
}

static void start_unprompted(Search *search, const Resource *resource) {
    Scope *scope = ARENA_NEW(search->arena, Scope);
    *scope = (Scope){analysis_formulas(search->analysis, resource), .takes_defaults = true};
    if (resource->pipeline)
        add(search, (Invocation){resource, scope});
    else
        follow_calls(search, scope, resource, NULL);
    follow_queue(search);
}

static const void *survey_invocations(Arena *arena, const Analysis *analysis) {
    Resources resources = analysis_resources(analysis);
    Search search = {arena, analysis, ARENA_ARRAY(arena, Starts, resources.count),
                     .most = (size_t)MAX_KNOWN_ROUNDS * MAX_INVOCATIONS_A_LINK};
    VEC_EACH (const Resource *, resource, resources) {
        Links links = resource->pipeline || resource->kind == RESOURCE_TRIGGER
                          ? analysis_links(analysis, resource)
                          : (Links){0};
        search.most += ((size_t)links.count + 1) * MAX_INVOCATIONS_A_LINK;
        VEC_EACH (Link, link, links)
            if (started_by(link))
                search.starts[link.reference.target->index].is_called = true;
    }
    VEC_EACH (const Resource *, resource, resources)
        if (resource->kind == RESOURCE_TRIGGER ||
            (resource->pipeline && !search.starts[resource->index].is_called))
            start_unprompted(&search, resource);
    // What is left is called only from within a cycle.
    VEC_EACH (const Resource *, resource, resources)
        if (resource->pipeline && !search.starts[resource->index].list.count)
            start_unprompted(&search, resource);
    return search.starts;
}

static const void *prepare_pipeline(Arena *arena, const Analysis *analysis,
                                    const Resource *resource) {
    (void)arena;
    if (resource->pipeline) {
        analysis_links(analysis, resource);
        analysis_formulas(analysis, resource);
    }
    return NULL;
}

Invocations pipeline_invocations(const Analysis *analysis, const Resource *pipeline) {
    analysis_share_study(analysis, prepare_pipeline);
    const Starts *starts = analysis_survey(analysis, survey_invocations);
    return starts[pipeline->index].list;
}

StrVec setting_texts(Arena *arena, const Analysis *analysis, const Activity *activity,
                     const Json *setting) {
    const Resource *pipeline = activity->pipeline->resource;
    Str general = scope_text(arena, &(Scope){analysis_formulas(analysis, pipeline)}, setting);
    Invocations invocations =
        text_is_known(general) ? (Invocations){0} : pipeline_invocations(analysis, pipeline);
    StrVec texts = {0};
    Map seen = {.match_case = true};
    size_t tried = 0;
    for (size_t i = 0; i < invocations.count && tried <= MAX_INVOCATIONS; i++) {
        Scopes rounds = scope_rounds(arena, invocations.items[i]->scope, activity);
        tried += rounds.count;
        VEC_EACH (const Scope *, round, rounds) {
            Str text = scope_text(arena, round, setting);
            if (map_add(arena, &seen, text, round))
                VEC_PUSH(arena, texts, text);
        }
    }
    if (!texts.count || tried > MAX_INVOCATIONS)
        VEC_PUSH(arena, texts, general);
    return texts;
}
