#include "pipeline/run_sequence.h"

#include "pipeline/loops.h"
#include "pipeline/runtime.h"
#include "pipeline/wiring.h"

// The start or the end of an activity.
typedef struct Moment {
    VEC(struct Moment *) later;
    size_t awaited;
    Turn *latest; // the end of the longest chain before it
    Turn *own;    // at the end of a run
    bool ends_chain;
    bool pauses; // at the start of a loop with a long Wait
} Moment;

static Moment *start_of(Moment *moments, const Activity *activity) {
    return &moments[2 * activity->index];
}

static Moment *end_of(Moment *moments, const Activity *activity) {
    return start_of(moments, activity) + 1;
}

static void put_before(Arena *arena, Moment *earlier, Moment *later) {
    VEC_PUSH(arena, earlier->later, later);
    later->awaited++;
}

static bool is_long_wait(const Activity *activity) {
    int64_t seconds = 0;
    return !activity->is_inactive && activity_is(activity, ACTIVITY_WAIT) &&
           (!setting_integer(activity_setting(activity, "waitTimeInSeconds"), &seconds) ||
            seconds / 60 >= ADVISED_TIME_TO_LIVE);
}

static void link_activity(Arena *arena, Moment *moments, const Activity *activity) {
    Moment *start = start_of(moments, activity);
    Moment *end = end_of(moments, activity);
    put_before(arena, start, end);
    end->ends_chain = is_long_wait(activity);
    if (end->ends_chain && activity_loop(activity))
        start_of(moments, activity_loop(activity))->pauses = true;
    if (activity->parent) {
        put_before(arena, start_of(moments, activity->parent), start);
        put_before(arena, end, end_of(moments, activity->parent));
    }
    VEC_EACH (Dependency, dependency, activity->dependencies)
        if (dependency.target && (dependency.endings & ENDS_SUCCEEDED))
            put_before(arena, end_of(moments, dependency.target), start);
}

// Returns the chain that goes on past the moment.
static Turn *pass_moment(const Moment *moment) {
    Turn *turn = moment->own;
    Turn *latest = moment->latest;
    if (!turn)
        return moment->ends_chain ? NULL : latest;
    turn->position = 1;
    if (latest && runs_share_cluster(latest->run, turn->run)) {
        turn->previous = latest;
        turn->position += latest->position;
        latest->is_followed = true;
    }
    return turn;
}

const Turn *runs_in_order(Arena *arena, FlowRuns runs) {
    Activities activities = runs.items[0]->activity->pipeline->activities;
    size_t count = 2 * (size_t)activities.count;
    Arena scratch = {0};
    Moment *moments = ARENA_ARRAY(&scratch, Moment, count);
    Turn *turns = ARENA_ARRAY(arena, Turn, runs.count);
    VEC_EACH (const Activity *, activity, activities)
        link_activity(&scratch, moments, activity);
    for (size_t i = 0; i < runs.count; i++) {
        const Activity *loop = activity_loop(runs.items[i]->activity);
        turns[i].run = runs.items[i];
        turns[i].repeats = loop && !start_of(moments, loop)->pauses;
        end_of(moments, runs.items[i]->activity)->own = &turns[i];
    }
    VEC(Moment *) ready = {0};
    for (size_t i = 0; i < count; i++)
        if (!moments[i].awaited)
            VEC_PUSH(&scratch, ready, &moments[i]);
    VEC_EACH (Moment *, moment, ready) {
        Turn *chain = pass_moment(moment);
        VEC_EACH (Moment *, later, moment->later) {
            if (chain && (!later->latest || chain->position > later->latest->position))
                later->latest = chain;
            if (--later->awaited == 0)
                VEC_PUSH(&scratch, ready, later);
        }
    }
    arena_release(&scratch);
    return turns;
}

bool turn_is_chained(const Turn *turn) {
    return turn->previous || turn->is_followed;
}
