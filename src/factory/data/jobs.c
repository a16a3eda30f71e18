#include "factory/data/jobs.h"

#include "base/buffer.h"
#include "base/limits.h"
#include "base/once.h"
#include "factory/data/job_builder.h"

typedef struct {
    JobBuilder builder;
    DataJobs *jobs;
    const Activity *activity;
    const FlowRun *run;
} Search;

static DataJob *start_job(JobBuilder *builder, const Scope *scope, const Activity *activity,
                          const Flow *flow) {
    builder->scope = scope;
    builder->job = ARENA_NEW(builder->arena, DataJob);
    *builder->job = (DataJob){scope->formulas->resource, activity, flow};
    return builder->job;
}

static DataJob *job_in(Search *search, const Scope *scope) {
    JobBuilder *builder = &search->builder;
    const Flow *flow =
        search->run ? analysis_flow(builder->analysis, search->run->flow.target) : NULL;
    DataJob *job = start_job(builder, scope, search->activity, flow);
    if (flow)
        add_flow_uses(builder, flow, search->run);
    else
        add_activity_uses(builder, search->activity);
    return job;
}

// Whether a caller's values could tell more about it.
static bool is_open(const DataJob *job) {
    VEC_EACH (DataUse, use, job->uses)
        if ((use.sql && use.sql->is_partial) || !text_is_known(use.data.name) ||
            (use.data.service.length && !text_is_known(use.data.store)))
            return true;
    return false;
}

static Str job_key(Arena *arena, const DataJob *job) {
    Buffer key = {0};
    VEC_EACH (DataUse, use, job->uses) {
        buffer_add(&key, use.data.store);
        buffer_add_byte(&key, (char)use.access);
        buffer_add(&key, use.data.name);
        buffer_add_byte(&key, '\0');
    }
    return buffer_finish(&key, arena);
}

// Most later rounds repeat an earlier one's names, so each is first worked out in memory that is
// not kept.
static DataJob *job_of_round(Search *search, const Scope *round, Map *by_names) {
    Arena *arena = search->builder.arena;
    uint64_t memory[512];
    Arena scratch = ARENA_ON_STACK(memory);
    Search trial = *search;
    trial.builder.arena = &scratch;
    trial.builder.is_trial = true;
    DataJob *job =
        by_names->count ? map_get(by_names, job_key(&scratch, job_in(&trial, round))) : NULL;
    if (!job) {
        job = job_in(search, round);
        map_add(arena, by_names, job_key(arena, job), job);
        VEC_PUSH(arena, *search->jobs, job);
    }
    arena_release(&scratch);
    return job;
}

static void add_jobs_of_activity(Search *search, const Scope *anyone) {
    Arena *arena = search->builder.arena;
    DataJob *general = job_in(search, anyone);
    if (!general->uses.count)
        return;
    bool varies =
        is_open(general) && formulas_within(anyone->formulas, search->activity->json).count;
    Invocations invocations =
        varies ? pipeline_invocations(search->builder.analysis, general->resource)
               : (Invocations){0};
    Map by_names = {0};
    size_t tried = 0;
    VEC_EACH (const Invocation *, invocation, invocations) {
        Scopes rounds = {0};
        if (tried <= MAX_INVOCATIONS)
            rounds = scope_rounds(arena, invocation->scope, search->activity);
        else
            VEC_PUSH(arena, general->invocations, invocation);
        tried += rounds.count;
        VEC_EACH (const Scope *, round, rounds) {
            DataJob *job = job_of_round(search, round, &by_names);
            if (!job->invocations.count || VEC_LAST(job->invocations) != invocation)
                VEC_PUSH(arena, job->invocations, invocation);
        }
    }
    if (!invocations.count || general->invocations.count)
        VEC_PUSH(arena, *search->jobs, general);
}

typedef struct {
    Once jobs;
    const FlowRun *run;
} ActivitySlot;

static const void *study_slots(Arena *arena, const Analysis *analysis, const Resource *pipeline) {
    ActivitySlot *slots = ARENA_ARRAY(arena, ActivitySlot, pipeline->pipeline->activities.count);
    FlowRuns runs = analysis_runs(analysis, pipeline);
    VEC_EACH (const FlowRun *, run, runs)
        slots[run->activity->index].run = run;
    return slots;
}

DataJobs activity_jobs(const Analysis *analysis, const Activity *activity) {
    if (activity->is_inactive)
        return (DataJobs){0};
    const Resource *pipeline = activity->pipeline->resource;
    ActivitySlot *slot =
        (ActivitySlot *)analysis_study(analysis, pipeline, study_slots) + activity->index;
    if (once_claim(&slot->jobs)) {
        Arena *arena = &analysis_workbench(analysis)->arena;
        Search search = {{arena, analysis}, ARENA_NEW(arena, DataJobs), activity, slot->run};
        add_jobs_of_activity(&search, &(Scope){analysis_formulas(analysis, pipeline)});
        once_set(&slot->jobs, search.jobs);
    }
    return *(const DataJobs *)slot->jobs.value;
}

DataJobs pipeline_jobs(Arena *arena, const Analysis *analysis, const Pipeline *pipeline,
                       ActivityFilter *is_wanted) {
    DataJobs all = {0};
    VEC_EACH (const Activity *, activity, pipeline->activities) {
        if (is_wanted && !is_wanted(analysis, activity))
            continue;
        DataJobs own = activity_jobs(analysis, activity);
        VEC_EACH (const DataJob *, job, own)
            VEC_PUSH(arena, all, job);
    }
    return all;
}

static const void *study_jobs(Arena *arena, const Analysis *analysis, const Resource *resource) {
    DataJobs *jobs = ARENA_NEW(arena, DataJobs);
    if (resource->pipeline) {
        *jobs = pipeline_jobs(arena, analysis, resource->pipeline, NULL);
        return jobs;
    }
    JobBuilder builder = {arena, analysis};
    Scope anyone = {analysis_formulas(analysis, resource)};
    const Flow *flow = analysis_flow(analysis, resource);
    const DataJob *job = start_job(&builder, &anyone, NULL, flow);
    if (flow)
        add_flow_uses(&builder, flow, NULL);
    else
        add_trigger_uses(&builder, resource);
    if (job->uses.count)
        VEC_PUSH(arena, *jobs, job);
    return jobs;
}

DataJobs resource_jobs(const Analysis *analysis, const Resource *resource) {
    resource_depend_on(resource);
    bool has_jobs = resource->kind == RESOURCE_FLOW
                        ? !analysis_runs(analysis, resource).count &&
                              resource_flow_kind(resource) == FLOW_MAPPING
                        : resource->pipeline || resource->kind == RESOURCE_TRIGGER;
    return has_jobs && !resource->is_broken
               ? *(const DataJobs *)analysis_study(analysis, resource, study_jobs)
               : (DataJobs){0};
}

Invocations job_invocations(const Analysis *analysis, const DataJob *job) {
    return job->invocations.count || !job->resource->pipeline
               ? job->invocations
               : pipeline_invocations(analysis, job->resource);
}

// From each run on the way to the job, to the Activities in it that lead there.
static Map ways_to(Arena *arena, const Analysis *analysis, const DataJob *job) {
    Map ways = {.match_case = true};
    Invocations invocations = job_invocations(analysis, job);
    VEC_EACH (const Invocation *, run, invocations) {
        for (const Activity *activity = job->activity; run;
             activity = run->call, run = run->caller) {
            void **slot = map_slot(arena, &ways, pointer_key(arena, run, NULL));
            Activities *activities = *slot = *slot ? *slot : ARENA_NEW(arena, Activities);
            if (!activities->count || VEC_LAST(*activities) != activity)
                VEC_PUSH(arena, *activities, activity);
        }
    }
    return ways;
}

bool job_follows(Arena *arena, const Analysis *analysis, const DataJob *later,
                 const DataJob *earlier) {
    Map ways = ways_to(arena, analysis, earlier);
    Invocations invocations = job_invocations(analysis, later);
    VEC_EACH (const Invocation *, run, invocations) {
        for (const Activity *activity = later->activity; run;
             activity = run->call, run = run->caller) {
            const Activities *before = map_get(&ways, pointer_key(arena, run, NULL));
            for (size_t i = 0; before && i < before->count; i++)
                if (activity_precedes(analysis_formulas(analysis, run->pipeline)->order,
                                      before->items[i], activity) == ANSWER_YES)
                    return true;
        }
    }
    return false;
}
