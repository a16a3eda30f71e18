#include "review/cost/savings.h"

#include "base/limits.h"
#include "factory/rounds.h"
#include "pipeline/runtime.h"
#include "rule/rule.h"

#include <math.h>

typedef struct {
    Arena *arena;
    Place place;
    const Finding *finding; // NULL for what only the measurements show
    const Map *repeated;    // by pointer_key, the data flow runs of the loop at `place`
    Estimate *estimate;
    const PricedRun *at_place; // the estimate's run of the activity there, or NULL
} Attempt;

static const PricedRun *run_of(const Estimate *estimate, const Activity *activity) {
    for (size_t i = 0; i < estimate->firing->runs.count; i++)
        if (estimate->runs[i].fired->run->activity == activity)
            return &estimate->runs[i];
    return NULL;
}

// Each changes one run of the firing, or says that the finding is not about it.
typedef bool ChangeRun(const Attempt *change, PricedRun *run);

static bool is_at(const Attempt *change, const PricedRun *run) {
    return run->fired->run->activity == change->place.activity;
}

static bool drop_repeat(const Attempt *change, PricedRun *run) {
    if (!is_at(change, run))
        return false;
    // Its first related place is the run that stays.
    const Activity *first = change->finding->related.items[0].place.activity;
    double kept = first == change->place.activity || !run_of(change->estimate, first);
    if (run->fired->plain_count <= kept)
        return false;
    run->count -= run->fired->plain_count - kept;
    return true;
}

static bool drop_flow(const Attempt *change, PricedRun *run) {
    if (run->fired->run->flow.target != change->place.resource)
        return false;
    run->count = 0;
    return true;
}

// One run does the work of all rounds.
static bool merge_rounds(const Attempt *change, PricedRun *run) {
    if (!map_get(change->repeated, pointer_key(change->arena, run->fired->run, NULL)))
        return false;
    const Activity *loop = change->place.activity;
    double repeats = 0;
    VEC_EACH (const Visit *, visit, change->estimate->firing->visits)
        if (visit->pipeline == loop->pipeline->resource)
            repeats =
                visit->count * visit->times[loop->index] * fmax(0, visit->rounds[loop->index] - 1);
    if (!(repeats > 0) || repeats >= run->count)
        return false;
    run->time.work *= run->count / (run->count - repeats);
    run->count -= repeats;
    return true;
}

static bool shrink_cluster(const Attempt *change, PricedRun *run) {
    if (!is_at(change, run))
        return false;
    run->cores = cores_for_partitions(run->time.partitions);
    return true;
}

static bool drop_time_to_live(const Attempt *change, PricedRun *run) {
    if (run_runtime(run->fired->run) != change->place.resource)
        return false;
    run->time_to_live = 0;
    return true;
}

static bool add_time_to_live(const Attempt *change, PricedRun *run) {
    bool shares_cluster =
        change->place.resource == change->estimate->firing->trigger ||
        (change->at_place && change->at_place->fired->cluster == run->fired->cluster);
    if (!shares_cluster || run->time_to_live > 0 || run_stays_warm(run->fired->run) != ANSWER_NO)
        return false;
    run->time_to_live = ADVISED_TIME_TO_LIVE;
    return true;
}

typedef struct {
    const char *rule;
    ChangeRun *change;
    const char *remedy;
} Remedy;

// Whole runs go first, so that nothing is saved on a run that goes anyway.
static const Remedy remedies[] = {
    {"flow-runs-twice", drop_repeat, "Run it once."},
    {"flow-only-copies", drop_flow,
     "Use a Copy activity, whose own, smaller charge is not taken off here."},
    {"dataflow-in-foreach", merge_rounds, "Handle all items in one run."},
    {"idle-cluster", shrink_cluster, NULL},
    {"ttl-with-parallel-flows", drop_time_to_live, "Set the time to live to 0."},
    {"idle-cluster", drop_time_to_live, "Set the time to live to 0."},
    {"sequential-flows-without-ttl", add_time_to_live,
     "Run them on a runtime with a time to live of 10 minutes."},
};

const char *const saving_rules = "flow-runs-twice,flow-only-copies,dataflow-in-foreach,idle-"
                                 "cluster,ttl-with-parallel-flows,sequential-flows-without-ttl";

typedef struct {
    Bill *bill;
    const Analysis *analysis;
    VEC(Estimate) estimates; // as the savings so far leave them
    size_t work_left;
} Ledger;

// Keeps the change, and gives the hours that one firing saves, unless it saves none.
static double try_change(Ledger *ledger, Attempt change, ChangeRun *change_run, bool *is_measured) {
    Estimate *estimate = change.estimate;
    size_t count = estimate->firing->runs.count;
    Estimate changed = *estimate;
    bool are_measured = true;
    for (size_t i = 0; i < count && ledger->work_left; i++, ledger->work_left--) {
        PricedRun run = estimate->runs[i];
        if (!(run.count > 0) || !change_run(&change, &run))
            continue;
        if (changed.runs == estimate->runs)
            changed.runs = memcpy(ARENA_ARRAY(change.arena, PricedRun, count), estimate->runs,
                                  count * sizeof run);
        changed.runs[i] = run;
        are_measured &= run.time.is_measured;
    }
    if (changed.runs == estimate->runs || !ledger->work_left)
        return 0;
    estimate_price(&changed);
    double saved = estimate->hours - changed.hours;
    if (!(saved > 1e-9))
        return 0;
    memcpy(estimate->runs, changed.runs, count * sizeof *changed.runs);
    estimate->hours = changed.hours;
    *is_measured &= are_measured;
    return saved;
}

static Map runs_repeated_by(Arena *arena, const Analysis *analysis, const Activity *loop) {
    Rounds rounds = {0};
    if (loop && activity_is(loop, ACTIVITY_LOOP))
        rounds_add_loop(arena, analysis, &rounds, loop);
    Map runs = {.match_case = true};
    VEC_EACH (const FlowRun *, run, rounds.runs)
        map_add(arena, &runs, pointer_key(arena, run, NULL), run);
    return runs;
}

static void try_everywhere(Ledger *ledger, const Finding *finding, Saving saving,
                           ChangeRun *change_run) {
    if (!ledger->work_left ||
        !policy_wants(ledger->bill->policy, rule_named(str(saving.rule))->rule,
                      saving.place.document->file))
        return;
    Arena arena = {0};
    Map repeated = runs_repeated_by(&arena, ledger->analysis, saving.place.activity);
    Saving sums[2] = {saving, saving};
    for (size_t i = 0; i < ledger->estimates.count; i++) {
        Arena scratch = {0};
        Estimate *estimate = &ledger->estimates.items[i];
        const Schedule *schedule = &estimate->firing->schedule;
        Saving *sum = &sums[schedule_is_live(schedule)];
        Attempt change = {&scratch,  saving.place, finding,
                          &repeated, estimate,     run_of(estimate, saving.place.activity)};
        sum->hours +=
            schedule->runs_per_month * try_change(ledger, change, change_run, &sum->is_measured);
        arena_release(&scratch);
    }
    arena_release(&arena);
    sums[true].is_started = true;
    for (size_t i = 0; i < COUNT_OF(sums); i++)
        if (sums[i].hours > 0)
            VEC_PUSH(ledger->bill->arena, ledger->bill->savings, sums[i]);
}

static void try_smaller_clusters(Ledger *ledger, const Remedy *remedy) {
    Arena *arena = ledger->bill->arena;
    for (size_t at = 0; at < ledger->estimates.count; at++) {
        for (size_t i = 0; i < ledger->estimates.items[at].firing->runs.count; i++) {
            PricedRun run = ledger->estimates.items[at].runs[i];
            int64_t enough = cores_for_partitions(run.time.partitions);
            const Activity *activity = run.fired->run->activity;
            if (!run.time.partitions || run.has_assumed_cores || enough >= run.cores)
                continue;
            try_everywhere(
                ledger, NULL,
                (Saving){remedy->rule, at_activity(activity, NULL),
                         arena_format(arena,
                                      "activity \"%.*s\" has %lld cores, but no step of its runs "
                                      "had more than %zu partition%s",
                                      STR_ARG(activity->name), (long long)run.cores,
                                      run.time.partitions, plural(run.time.partitions)),
                         arena_format(arena, "Try %lld cores. They have less memory too.",
                                      (long long)enough),
                         .is_measured = true},
                remedy->change);
        }
    }
}

void add_savings(Bill *bill, size_t first, const Analysis *analysis, Findings findings) {
    Ledger ledger = {bill, analysis, .work_left = MAX_SAVING_WORK};
    for (size_t i = first; i < bill->triggers.count; i++) {
        Estimate estimate = bill->triggers.items[i].estimate;
        size_t count = estimate.firing->runs.count;
        estimate.runs = memcpy(ARENA_ARRAY(bill->arena, PricedRun, count), estimate.runs,
                               count * sizeof *estimate.runs);
        if (count && !isnan(estimate.firing->schedule.runs_per_month))
            VEC_PUSH(bill->arena, ledger.estimates, estimate);
    }
    for (const Remedy *remedy = remedies; remedy < remedies + COUNT_OF(remedies); remedy++) {
        if (!remedy->remedy)
            try_smaller_clusters(&ledger, remedy);
        // A finding on a trigger covers those on its pipelines.
        for (int on_trigger = 1; remedy->remedy && on_trigger >= 0; on_trigger--)
            VEC_EACH (const Finding *, finding, findings)
                if (strcmp(finding->rule->name, remedy->rule) == 0 &&
                    finding->place.resource->factory == analysis_factory(analysis, DEFERRED_ALL) &&
                    (finding->place.resource->kind == RESOURCE_TRIGGER) == on_trigger)
                    try_everywhere(&ledger, finding,
                                   (Saving){remedy->rule, finding->place, finding->message,
                                            remedy->remedy, .is_measured = true},
                                   remedy->change);
    }
    if (!ledger.work_left)
        VEC_PUSH(bill->arena, bill->assumptions,
                 str("The factory is so large that not every saving was worked out."));
}
