#include "factory/data/races.h"

#include "base/limits.h"
#include "factory/data/map.h"
#include "flow/sink.h"
#include "pipeline/loops.h"

// The map holds the copy, which leads back to the rest.
typedef struct {
    DataUse copy;
    Contender contender;
    size_t lane; // tells the branches apart
} Touch;

typedef struct {
    Arena *arena;
    const Analysis *analysis;
    const ActivityOrder *order;
    Arena scratch; // of one run, as are the next two
    DataUses touches;
    Map seen;
    Map reported; // by data
    Races races;
    size_t work;
} Search;

static bool moves_data(const Activity *activity) {
    return activity_is(activity, ACTIVITY_COPY | ACTIVITY_RUN_FLOW | ACTIVITY_SCRIPT |
                                     ACTIVITY_LOOKUP | ACTIVITY_DELETE);
}

// The list of the nearest If or Switch around it, or NULL.
static const Activities *branch_of(const Activity *activity) {
    while (activity->parent && !activity_is(activity->parent, ACTIVITY_CONDITION))
        activity = activity->parent;
    return activity->parent ? activity->siblings : NULL;
}

static bool always_runs(const ActivityOrder *order, const Activity *activity) {
    return !branch_of(activity) && activity_runs_without_failure(order, activity);
}

static bool run_side_by_side(const ActivityOrder *order, const Activity *a, const Activity *b) {
    return a != b &&
           (activity_precedes(order, a, b) == ANSWER_NO || activity_waits(a) == ANSWER_NO) &&
           (activity_precedes(order, b, a) == ANSWER_NO || activity_waits(b) == ANSWER_NO) &&
           branch_of(a) == branch_of(b);
}

static bool is_in(const DataJob *job, const Invocation *invocation) {
    VEC_EACH (const Invocation *, own, job->invocations)
        if (own == invocation)
            return true;
    return !job->invocations.count;
}

static void add_job(Search *search, const DataJob *job, Touch touch) {
    Arena *scratch = &search->scratch;
    for (size_t i = 0; i < job->uses.count; i++, search->work++) {
        const DataUse *use = &job->uses.items[i];
        if (!(use->access & (DATA_READS | DATA_WRITES | DATA_EMPTIES)) ||
            !data_is_certain(use->data))
            continue;
        const size_t way[] = {touch.lane, use->access, use->is_main};
        Str key = ARENA_JOIN(scratch, use->data.name, str("\n"), use->data.store,
                             (Str){(const char *)way, sizeof way});
        search->seen.match_case = true;
        if (!map_add(scratch, &search->seen, key, use))
            continue;
        Touch *added = ARENA_NEW(scratch, Touch);
        *added = touch;
        added->copy = *use;
        added->contender.use = use;
        VEC_PUSH(scratch, search->touches, &added->copy);
    }
}

// It recurses at most MAX_CALL_DEPTH deep. With `is_rival`, each of those activities is a lane.
static void add_invocation(Search *search, const Invocation *invocation, Touch touch,
                           const bool *is_rival) {
    const ActivityOrder *order = analysis_formulas(search->analysis, invocation->pipeline)->order;
    VEC_EACH (const Activity *, activity, invocation->pipeline->pipeline->activities) {
        if (is_rival ? !is_rival[activity->index]
                     : !moves_data(activity) || !always_runs(order, activity))
            continue;
        if (is_rival)
            touch = (Touch){.contender.branch = activity, .lane = activity->index};
        DataJobs jobs = activity_jobs(search->analysis, activity);
        search->work += jobs.count;
        VEC_EACH (const DataJob *, job, jobs)
            if (is_in(job, invocation))
                add_job(search, job, touch);
    }
    VEC_EACH (const Invocation *, callee, invocation->callees) {
        Touch inner = is_rival ? (Touch){.contender = {NULL, callee->call, callee->pipeline},
                                         .lane = callee->call->index}
                               : touch;
        if ((is_rival ? is_rival[inner.lane] : always_runs(order, callee->call)) &&
            !pipeline_runs_one_at_a_time(callee->pipeline))
            add_invocation(search, callee, inner, NULL);
    }
}

static bool changes_rows(const DataUse *use) {
    return use->step
               ? use->step->kind == STEP_SINK && sink_changes_rows(use->step) == ANSWER_YES
               : setting_is(activity_setting(use->job->activity, "sink.writeBehavior"), "upsert");
}

// Two loads that only add rows do no harm. SQL that changes rows, and a Lookup that reads some,
// mostly keep a log, each run its own rows.
static bool clashes(const DataUse *changer, const DataUse *other) {
    if (uses_overlap(changer, other) != ANSWER_YES || other->access == DATA_EMPTIES)
        return false;
    if (changer->access & DATA_EMPTIES || data_is_one_file(changer->data))
        return true;
    return changer->is_main && !changer->sql && other->is_main &&
           !activity_is(other->job->activity, ACTIVITY_LOOKUP) &&
           (other->access & DATA_READS || changes_rows(changer));
}

static void judge(Search *search, const Touch *changer, const Touch *other) {
    search->work++;
    if (changer->lane != other->lane && clashes(&changer->copy, &other->copy) &&
        (!search->order ||
         run_side_by_side(search->order, changer->contender.branch, other->contender.branch)) &&
        map_add(search->arena, &search->reported, data_key(search->arena, changer->copy.data),
                search))
        VEC_PUSH(search->arena, search->races, (Race){changer->contender, other->contender});
}

static void judge_touches(Search *search) {
    DataMap map = data_map_of(&search->scratch, search->touches);
    VEC_EACH (const DataUse *, use, search->touches) {
        if (!(use->access & (DATA_WRITES | DATA_EMPTIES)) || search->work > MAX_RACE_COMPARISONS)
            continue;
        DataUses others = data_map_meeting(&search->scratch, &map, use, ~0U);
        VEC_EACH (const DataUse *, other, others)
            judge(search, (const Touch *)use, (const Touch *)other);
    }
    arena_release(&search->scratch);
    search->touches = (DataUses){0};
    search->seen = (Map){0};
}

// By activity index: it moves data or calls a pipeline, beside another that does. NULL for none.
static const bool *find_rivals(Search *search, const Pipeline *pipeline) {
    Activities workers = {0};
    VEC_EACH (const Activity *, activity, pipeline->activities)
        if ((moves_data(activity) || activity_is(activity, ACTIVITY_RUN_PIPELINE)) &&
            !activity->is_inactive)
            VEC_PUSH(search->arena, workers, activity);
    if (workers.count < 2 || pipeline->activities.count > MAX_ORDERED_ACTIVITIES)
        return NULL;
    search->order = analysis_formulas(search->analysis, pipeline->resource)->order;
    bool *is_rival = NULL;
    VEC_EACH (const Activity *, a, workers) {
        for (size_t i = 0; i < a_index && activity_runs_without_failure(search->order, a); i++) {
            const Activity *b = workers.items[i];
            if (!activity_runs_without_failure(search->order, b) ||
                !run_side_by_side(search->order, a, b))
                continue;
            is_rival =
                is_rival ? is_rival : ARENA_ARRAY(search->arena, bool, pipeline->activities.count);
            is_rival[a->index] = is_rival[b->index] = true;
        }
    }
    return is_rival;
}

Races resource_races(Arena *arena, const Analysis *analysis, const Resource *resource) {
    Search search = {arena, analysis};
    const bool *is_rival = resource->pipeline ? find_rivals(&search, resource->pipeline) : NULL;
    bool starts_several =
        resource->kind == RESOURCE_TRIGGER && analysis_links(analysis, resource).count > 1;
    Invocations invocations =
        is_rival || starts_several ? pipeline_invocations(analysis, resource) : (Invocations){0};
    for (size_t i = 0; i < invocations.count && search.work <= MAX_RACE_COMPARISONS; i++) {
        const Invocation *invocation = invocations.items[i];
        add_invocation(&search, invocation,
                       (Touch){.contender.called = invocation->pipeline, .lane = i}, is_rival);
        if (is_rival)
            judge_touches(&search);
    }
    judge_touches(&search);
    return search.races;
}
