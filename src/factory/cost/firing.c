#include "factory/cost/firing.h"

#include "base/limits.h"
#include "factory/invocations.h"
#include "pipeline/activity_order.h"
#include "pipeline/loops.h"
#include "pipeline/runtime.h"

#include <math.h>

enum { DEFAULT_BATCH = 20 };

typedef struct {
    Arena *arena;
    const Analysis *analysis;
    Firing *firing;
    Map visits; // by the pipeline's name
} Walk;

// A tree of calls doubles with each level.
static double capped(double count) {
    return fmin(count, MAX_COUNTED_RUNS);
}

// The setting's value, if all the pipeline's runs under this trigger that we follow agree on it.
// For an array, only in its length.
static const Json *agreed_value(const Walk *walk, const Activity *activity, const Json *setting) {
    const Json *agreed = NULL;
    Invocations invocations = pipeline_invocations(walk->analysis, activity->pipeline->resource);
    VEC_EACH (const Invocation *, invocation, invocations) {
        if (invocation->trigger != walk->firing->trigger && invocation->trigger)
            continue;
        const Json *value = scope_value(walk->arena, invocation->scope, setting);
        if (!value || !(text_is_known(json_text(value)) || value_length(value)) ||
            (agreed && (value_length(agreed) != value_length(value) ||
                        !str_equal(value_text(agreed), value_text(value)))))
            return NULL;
        agreed = value;
    }
    return agreed;
}

// Whether the activity lies in the branch that the condition's value chooses.
static bool is_chosen_by(const Activity *activity, const Json *value) {
    const Activity *condition = activity->parent;
    const Json *chosen =
        json_get(condition->settings, activity_is(condition, ACTIVITY_SWITCH) ? "defaultActivities"
                                      : name_is(value_text(value), "true")    ? "ifTrueActivities"
                                                                           : "ifFalseActivities");
    JSON_EACH (entry, json_get(condition->settings, "cases"))
        if (str_equal(json_text(json_get(entry, "value")), value_text(value)))
            chosen = json_get(entry, "activities");
    return chosen && chosen->span.start < activity->json->span.start &&
           activity->json->span.end < chosen->span.end;
}

// Leaves the chosen branch or, when the run decides, the one with the most data flow runs.
static void choose_branch(const Walk *walk, const Activity *condition, const double *runs,
                          bool *is_taken) {
    Activities contents = activity_contents(condition);
    const Json *value =
        agreed_value(walk, condition,
                     json_get(condition->settings,
                              activity_is(condition, ACTIVITY_SWITCH) ? "on" : "expression"));
    const Activities *dearest = NULL;
    const Activities *branch = NULL;
    double most = 0;
    double sum = 0;
    VEC_EACH (const Activity *, activity, contents) {
        if (activity->parent != condition)
            continue;
        sum = (activity->siblings == branch ? sum : 0) + runs[activity->index];
        branch = activity->siblings;
        dearest = sum > most ? branch : dearest;
        most = fmax(most, sum);
    }
    VEC_EACH (const Activity *, activity, contents)
        if (activity->parent == condition)
            is_taken[activity->index] &=
                value ? is_chosen_by(activity, value) : activity->siblings == dearest;
    walk->firing->has_choice |= !value;
}

// Innermost first, so that a container knows how many data flow runs it holds.
static void count_within(const Walk *walk, Visit *visit) {
    Activities activities = visit->pipeline->pipeline->activities;
    const ActivityOrder *order = activity_order(walk->arena, visit->pipeline->pipeline);
    visit->in_turn = activities_in_turn(walk->arena, order, activities);
    double *runs = ARENA_ARRAY(walk->arena, double, activities.count);
    bool *is_taken = ARENA_ARRAY(walk->arena, bool, activities.count);
    FlowRuns own = analysis_runs(walk->analysis, visit->pipeline);
    VEC_EACH (const FlowRun *, run, own)
        runs[run->activity->index] = 1;
    for (size_t i = activities.count; i-- > 0;) {
        const Activity *activity = activities.items[i];
        is_taken[i] = !activity->is_inactive && !activity_needs_failure(order, activity);
        if (activity_is(activity, ACTIVITY_CONDITION) && runs[i] > 0) {
            choose_branch(walk, activity, runs, is_taken);
            Activities contents = activity_contents(activity);
            runs[i] = 0;
            VEC_EACH (const Activity *, inner, contents)
                runs[i] +=
                    inner->parent == activity && is_taken[inner->index] ? runs[inner->index] : 0;
        } else if (activity_is(activity, ACTIVITY_LOOP) && runs[i] > 0) {
            const Json *items = agreed_value(walk, activity, json_get(activity->settings, "items"));
            visit->rounds[i] = (double)value_length(items);
            // An empty default is filled in by whoever starts the pipeline.
            walk->firing->has_open_loop |= visit->rounds[i] == 0 && is_taken[i];
            runs[i] = capped(runs[i] * fmax(1, visit->rounds[i]));
        }
        runs[i] = !is_taken[i] ? 0 : visit->callees[i] ? visit->callees[i]->flow_runs : runs[i];
        *(activity->parent ? &runs[activity->parent->index] : &visit->flow_runs) += runs[i];
    }
    VEC_EACH (const Activity *, activity, activities) {
        const Activity *parent = activity->parent;
        double outer =
            parent ? visit->times[parent->index] * fmax(1, visit->rounds[parent->index]) : 1;
        visit->times[activity->index] = is_taken[activity->index] ? capped(outer) : 0;
    }
}

static Visit *start_visit(Walk *walk, const Resource *pipeline) {
    size_t count = pipeline->pipeline->activities.count;
    Visit *visit = ARENA_NEW(walk->arena, Visit);
    *visit = (Visit){pipeline, SIZE_MAX, .times = ARENA_ARRAY(walk->arena, double, count),
                     .rounds = ARENA_ARRAY(walk->arena, double, count),
                     .callees = ARENA_ARRAY(walk->arena, const Visit *, count)};
    map_add(walk->arena, &walk->visits, pipeline->name, visit);
    return visit;
}

typedef struct {
    Visit *visit;
    size_t next_activity;
} Frame;

static Visit *visit_from(Walk *walk, const Resource *pipeline) {
    VEC(Frame) stack = {0};
    if (!map_get(&walk->visits, pipeline->name))
        VEC_PUSH(walk->arena, stack, (Frame){start_visit(walk, pipeline)});
    while (stack.count) {
        Visit *visit = VEC_LAST(stack).visit;
        size_t index = VEC_LAST(stack).next_activity++;
        if (index == visit->pipeline->pipeline->activities.count) {
            count_within(walk, visit);
            visit->index = walk->firing->visits.count;
            VEC_PUSH(walk->arena, walk->firing->visits, visit);
            stack.count--;
            continue;
        }
        const Activity *activity = visit->pipeline->pipeline->activities.items[index];
        const Resource *called =
            activity->is_inactive ? NULL : activity_called_pipeline(walk->arena, activity);
        Visit *callee = called && called->pipeline ? map_get(&walk->visits, called->name) : NULL;
        bool closes_cycle = callee && callee->index == SIZE_MAX;
        walk->firing->has_cycle |= closes_cycle;
        walk->firing->has_absent_pipeline |=
            !called && !activity->is_inactive && activity_is(activity, ACTIVITY_RUN_PIPELINE);
        if (called && called->pipeline && !callee) {
            callee = start_visit(walk, called);
            VEC_PUSH(walk->arena, stack, (Frame){callee});
        }
        visit->callees[index] = closes_cycle ? NULL : callee;
    }
    return map_get(&walk->visits, pipeline->name);
}

static void count_runs(const Walk *walk) {
    Firing *firing = walk->firing;
    FlowRuns clusters = {0};
    for (size_t i = firing->visits.count; i-- > 0;) {
        const Visit *visit = firing->visits.items[i];
        VEC_EACH (const Activity *, activity, visit->pipeline->pipeline->activities) {
            Visit *callee = (Visit *)visit->callees[activity->index];
            double times = visit->times[activity->index];
            if (callee) {
                callee->count = capped(callee->count + visit->count * times);
                callee->plain_count =
                    capped(callee->plain_count +
                           (activity_loop(activity) ? 0 : visit->plain_count * times));
            }
        }
        FlowRuns runs = analysis_runs(walk->analysis, visit->pipeline);
        VEC_EACH (const FlowRun *, run, runs) {
            double times = visit->times[run->activity->index];
            if (!(visit->count * times > 0))
                continue;
            size_t cluster = 0;
            while (cluster < clusters.count && cluster < MAX_FIRING_CLUSTERS &&
                   !runs_share_cluster(clusters.items[cluster], run))
                cluster++;
            if (cluster == clusters.count)
                VEC_PUSH(walk->arena, clusters, run);
            VEC_PUSH(walk->arena, firing->runs,
                     (FiredRun){run, visit, capped(visit->count * times),
                                activity_loop(run->activity) ? 0 : visit->plain_count * times,
                                cluster});
            firing->flow_runs += VEC_LAST(firing->runs).count;
        }
    }
    firing->cluster_count = clusters.count;
}

static const void *study_firing(Arena *arena, const Analysis *analysis, const Resource *trigger) {
    Walk walk = {arena, analysis, ARENA_NEW(arena, Firing)};
    *walk.firing = (Firing){trigger, trigger_schedule(arena, trigger)};
    Links links = analysis_links(analysis, trigger);
    VEC_EACH (Link, link, links) {
        walk.firing->has_absent_pipeline |=
            link.reference.kind == RESOURCE_PIPELINE && !link.reference.target;
        if (!link.reference.target || !link.reference.target->pipeline)
            continue;
        Visit *visit = visit_from(&walk, link.reference.target);
        visit->count++;
        visit->plain_count++;
        VEC_PUSH(arena, walk.firing->started, visit);
    }
    count_runs(&walk);
    return walk.firing;
}

const Firing *trigger_firing(const Analysis *analysis, const Resource *trigger) {
    return analysis_study(analysis, trigger, study_firing);
}

static const void *survey_firings(Arena *arena, const Analysis *analysis) {
    Firings *firings = ARENA_NEW(arena, Firings);
    Resources resources = analysis_resources(analysis);
    VEC_EACH (const Resource *, resource, resources)
        if (resource->kind == RESOURCE_TRIGGER && !resource->is_broken &&
            resource->original == resource)
            VEC_PUSH(arena, *firings, trigger_firing(analysis, resource));
    return firings;
}

Firings analysis_firings(const Analysis *analysis) {
    return *(const Firings *)analysis_survey(analysis, survey_firings);
}

// How many of a loop's rounds run one after another.
static double rounds_in_turn(const Visit *visit, const Activity *loop) {
    int64_t batch = DEFAULT_BATCH;
    if (loop_is_parallel(loop) != ANSWER_YES)
        batch = 1;
    else if (!setting_integer(activity_setting(loop, "batchCount"), &batch) || batch < 1)
        batch = DEFAULT_BATCH;
    return ceil(fmax(1, visit->rounds[loop->index]) / (double)batch);
}

// `ends` holds each activity's own weight, and gets when it ends within its list.
static double pipeline_chain(const Visit *visit, double *ends, const double *chains) {
    double longest = 0;
    VEC_EACH (const Activity *, activity, visit->in_turn) {
        size_t i = activity->index;
        double start = 0;
        VEC_EACH (Dependency, dependency, activity->dependencies)
            start = fmax(start, dependency.target ? ends[dependency.target->index] : 0);
        double own = visit->times[i] == 0 ? 0
                     : visit->callees[i]  ? chains[visit->callees[i]->index]
                                          : ends[i] * rounds_in_turn(visit, activity);
        double *outer = activity->parent ? &ends[activity->parent->index] : &longest;
        *outer = fmax(*outer, start + own);
        bool is_awaited = !visit->callees[i] || activity_waits(activity) == ANSWER_YES;
        ends[i] = start + (is_awaited ? own : 0);
    }
    return capped(longest);
}

double firing_chain(Arena *arena, const Firing *firing, const double *weights) {
    double *chains = ARENA_ARRAY(arena, double, firing->visits.count);
    size_t next = firing->runs.count;
    VEC_EACH (const Visit *, visit, firing->visits) {
        if (visit->flow_runs == 0)
            continue;
        double *ends = ARENA_ARRAY(arena, double, visit->pipeline->pipeline->activities.count);
        // The runs are listed by visit, in the opposite order.
        for (; next && firing->runs.items[next - 1].visit == visit; next--)
            ends[firing->runs.items[next - 1].run->activity->index] = weights[next - 1];
        chains[visit->index] = pipeline_chain(visit, ends, chains);
    }
    double longest = 0;
    VEC_EACH (const Visit *, visit, firing->started)
        longest = fmax(longest, chains[visit->index]);
    return longest;
}
