#include "review/cost/bill.h"

#include "review/cost/savings.h"

#include <math.h>

static void add_usage(Usage *usage, const PricedRun *run, double firings) {
    usage->runs += run->count * firings;
    usage->cold_starts += run->cold_starts * firings;
    usage->idle_hours += run->idle_hours * firings;
    usage->hours += run->hours * firings;
}

static void add_to_flow(Bill *bill, Map *flows, const Analysis *analysis, const Schedule *schedule,
                        const PricedRun *run) {
    const FlowRun *flow_run = run->fired->run;
    FlowBill **slot = (FlowBill **)map_slot(bill->arena, flows, flow_run->flow.name);
    if (!*slot) {
        *slot = ARENA_NEW(bill->arena, FlowBill);
        **slot = (FlowBill){flow_run->flow.name, .is_measured = true};
        VEC_PUSH(bill->arena, bill->flows, *slot);
        if (run->time.is_measured)
            add_advice(bill, analysis_flow(analysis, flow_run->flow.target), run,
                       timings_of(bill->arena, &bill->timings, flow_run));
    }
    FlowBill *flow = *slot;
    flow->is_measured &= run->time.is_measured;
    flow->most_cores = run->cores > flow->most_cores ? run->cores : flow->most_cores;
    if (isnan(schedule->runs_per_month))
        flow->has_event |= schedule_is_live(schedule);
    else
        add_usage(schedule_is_live(schedule) ? &flow->started : &flow->dormant, run,
                  schedule->runs_per_month);
}

static TriggerBill trigger_bill(Bill *bill, const Firing *firing) {
    TriggerBill trigger = {estimate_start(bill->arena, firing, assumed_run_time(bill->minutes))};
    for (size_t i = 0; i < firing->runs.count && bill->timings.used; i++) {
        const History *history = timings_of(bill->arena, &bill->timings, firing->runs.items[i].run);
        if (history)
            trigger.estimate.runs[i].time = history_run_time(history);
        trigger.measured_runs += history != NULL;
    }
    estimate_price(&trigger.estimate);
    for (size_t i = 0; i < firing->runs.count; i++)
        if (trigger.estimate.runs[i].cores > trigger.most_cores)
            trigger.most_cores = trigger.estimate.runs[i].cores;
    trigger.hours = trigger.estimate.hours * firing->schedule.runs_per_month;
    trigger.chain = estimate_chain(&trigger.estimate, SIZE_MAX);
    trigger.minutes = estimate_minutes(&trigger.estimate);
    return trigger;
}

void bill_add(Bill *bill, const Analysis *analysis, Findings findings) {
    size_t first = bill->triggers.count;
    Map flows = {0};
    Firings firings = analysis_firings(analysis);
    VEC_EACH (const Firing *, firing, firings) {
        TriggerBill trigger = trigger_bill(bill, firing);
        for (size_t i = 0; i < firing->runs.count; i++)
            add_to_flow(bill, &flows, analysis, &firing->schedule, &trigger.estimate.runs[i]);
        if (!isnan(trigger.hours))
            *(schedule_is_live(&firing->schedule) ? &bill->total.started : &bill->total.dormant) +=
                trigger.hours;
        VEC_PUSH(bill->arena, bill->triggers, trigger);
    }
    Resources resources = analysis_resources(analysis);
    VEC_EACH (const Resource *, resource, resources)
        bill->unreached_flows +=
            resource->kind == RESOURCE_FLOW && resource->original == resource &&
            !map_get(&flows, resource->name) && analysis_runs(analysis, resource).count;
    VEC_EACH (const Resource *, resource, resources)
        if (resource->is_broken &&
            (resource->kind == RESOURCE_TRIGGER || resource->kind == RESOURCE_PIPELINE ||
             resource->kind == RESOURCE_RUNTIME))
            VEC_PUSH(bill->arena, bill->unread, resource->document->file->path);
    if (bill->policy)
        add_savings(bill, first, analysis, findings);
}

// The larger first; an unknown figure counts as none.
static int by_size(double a, double b) {
    a = isnan(a) ? 0 : a;
    b = isnan(b) ? 0 : b;
    return (a < b) - (a > b);
}

static int compare_triggers(const void *a, const void *b) {
    const TriggerBill *first = a;
    const TriggerBill *second = b;
    int order = by_size(first->hours, second->hours);
    order = order ? order : by_size(first->estimate.hours, second->estimate.hours);
    return order ? order
                 : str_compare(first->estimate.firing->trigger->name,
                               second->estimate.firing->trigger->name);
}

static int compare_flows(const void *a, const void *b) {
    const FlowBill *first = *(FlowBill *const *)a;
    const FlowBill *second = *(FlowBill *const *)b;
    int order = by_size(first->started.hours, second->started.hours);
    order = order ? order : by_size(first->dormant.hours, second->dormant.hours);
    return order ? order : str_compare(first->name, second->name);
}

static int compare_savings(const void *a, const void *b) {
    const Saving *first = a;
    const Saving *second = b;
    int order = by_size(first->is_started, second->is_started);
    order = order ? order : by_size(first->hours, second->hours);
    order =
        order ? order
              : str_compare(first->place.document->file->path, second->place.document->file->path);
    return order ? order : by_size(second->place.span.start, first->place.span.start);
}

static void assume(Bill *bill, bool applies, const char *format, ...) PRINTF_LIKE(3);

static void assume(Bill *bill, bool applies, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (applies)
        VEC_PUSH(bill->arena, bill->assumptions,
                 str(arena_vformat(bill->arena, format, arguments)));
    va_end(arguments);
}

static void list_assumptions(Bill *bill) {
    struct {
        bool time, cores, warmth, loop, choice, cycle, unclear, absent;
    } has = {0};
    VEC_EACH (TriggerBill, trigger, bill->triggers) {
        const Firing *firing = trigger.estimate.firing;
        has.time |= trigger.measured_runs < firing->runs.count;
        has.loop |= firing->has_open_loop;
        has.choice |= firing->has_choice;
        has.absent |= firing->has_absent_pipeline;
        has.cycle |= firing->has_cycle;
        has.unclear |= firing->schedule.recurrence.is_unclear;
        for (size_t i = 0; i < firing->runs.count; i++) {
            has.cores |= trigger.estimate.runs[i].has_assumed_cores;
            has.warmth |= trigger.estimate.runs[i].time_to_live > 0;
        }
    }
    const Timings *timings = &bill->timings;
    VEC_EACH (Str, path, bill->unread)
        assume(bill, true,
               "%s does not parse, so what it runs is missing; \"dflint check\" says why.",
               path.bytes);
    assume(bill, has.absent,
           "Some pipelines that are called are not in these files, and are not counted.");
    assume(bill, timings->used,
           "Measured durations are averages of %zu successful run%s; %zu other%s left out.",
           timings->used, plural(timings->used), timings->left_out,
           timings->left_out == 1 ? " was" : "s were");
    assume(bill, has.time,
           "A run that was not measured takes %g minutes, %g of them to start its cluster. Set "
           "--minutes, or give --runs.",
           bill->minutes, assumed_run_time(bill->minutes).start);
    assume(bill, true,
           "A month has 730 hours, nothing fails, and a cluster's start is billed. Only data flows "
           "are counted, without debug sessions.");
    assume(bill, has.warmth, "Warm clusters are shared within one trigger only.");
    assume(bill, has.cores, "A cluster whose size the files do not give has 8 cores.");
    assume(bill, has.loop,
           "A loop whose length only the run decides counts as one round, so its real cost is "
           "higher.");
    assume(bill, has.choice,
           "Where the run chooses a branch, it takes the one with the most data flows.");
    assume(bill, has.cycle, "Pipelines that call each other in a circle count once.");
    assume(bill, has.unclear,
           "A schedule that is malformed, or set at deployment, has no monthly figure.");
    assume(
        bill, bill->unreached_flows,
        "%zu data flow%s in pipelines, but not on the path of any trigger here, and not counted.",
        bill->unreached_flows, bill->unreached_flows == 1 ? " is" : "s are");
}

void bill_finish(Bill *bill) {
    VEC_SORT(bill->triggers, compare_triggers);
    VEC_SORT(bill->flows, compare_flows);
    VEC_SORT(bill->savings, compare_savings);
    list_assumptions(bill);
}
