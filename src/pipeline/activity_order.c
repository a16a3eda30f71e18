#include "pipeline/activity_order.h"

#include "base/limits.h"
#include "pipeline/wiring.h"

typedef enum { UNSEEN, ENTERED, DONE } Visit;

struct ActivityOrder {
    size_t words;     // in one set; 0 when the pipeline is too large
    uint64_t *before; // for each activity, the set of those that it waits for
    bool *is_in_doubt;
    bool *needs_failure;
    Visit *visits;
};

static uint64_t *set_of(const ActivityOrder *order, const Activity *activity) {
    return order->before + activity->index * order->words;
}

static void fill_set(ActivityOrder *order, const Activity *activity);

static void inherit(ActivityOrder *order, const Activity *activity, const Activity *from) {
    if (from && order->visits[from->index] == UNSEEN)
        fill_set(order, from);
    if (!from || order->visits[from->index] == ENTERED) {
        order->is_in_doubt[activity->index] = true;
        return;
    }
    order->is_in_doubt[activity->index] |= order->is_in_doubt[from->index];
    order->needs_failure[activity->index] |= order->needs_failure[from->index];
    for (size_t i = 0; i < order->words; i++)
        set_of(order, activity)[i] |= set_of(order, from)[i];
}

// It recurses at most MAX_ORDERED_ACTIVITIES deep.
static void fill_set(ActivityOrder *order, const Activity *activity) {
    order->visits[activity->index] = ENTERED;
    if (activity->parent)
        inherit(order, activity, activity->parent);
    VEC_EACH (Dependency, dependency, activity->dependencies) {
        inherit(order, activity, dependency.target);
        order->needs_failure[activity->index] |= !(dependency.endings & ENDS_SUCCEEDED);
        if (dependency.target)
            set_of(order, activity)[dependency.target->index / 64] |=
                (uint64_t)1 << dependency.target->index % 64;
    }
    order->visits[activity->index] = DONE;
}

const ActivityOrder *activity_order(Arena *arena, const Pipeline *pipeline) {
    ActivityOrder *order = ARENA_NEW(arena, ActivityOrder);
    size_t count = pipeline->activities.count;
    if (count > MAX_ORDERED_ACTIVITIES)
        return order;
    order->words = count / 64 + 1;
    order->before = ARENA_ARRAY(arena, uint64_t, count * order->words);
    order->is_in_doubt = ARENA_ARRAY(arena, bool, count);
    order->needs_failure = ARENA_ARRAY(arena, bool, count);
    order->visits = ARENA_ARRAY(arena, Visit, count);
    VEC_EACH (const Activity *, activity, pipeline->activities)
        if (order->visits[activity->index] == UNSEEN)
            fill_set(order, activity);
    return order;
}

Answer activity_precedes(const ActivityOrder *order, const Activity *earlier,
                         const Activity *later) {
    if (!order->words)
        return ANSWER_UNKNOWN;
    for (const Activity *around = earlier; around; around = around->parent)
        if (set_of(order, later)[around->index / 64] >> around->index % 64 & 1U)
            return ANSWER_YES;
    return order->is_in_doubt[later->index] ? ANSWER_UNKNOWN : ANSWER_NO;
}

bool activity_runs_without_failure(const ActivityOrder *order, const Activity *activity) {
    return order->words && !order->is_in_doubt[activity->index] &&
           !order->needs_failure[activity->index];
}

bool activity_is_within(const Activity *inner, const Activity *outer) {
    return outer->json->span.start < inner->json->span.start &&
           inner->json->span.end < outer->json->span.end;
}

bool activity_needs_failure(const ActivityOrder *order, const Activity *activity) {
    return order->words && order->needs_failure[activity->index];
}

typedef struct {
    const Activity *activity;
    int depth;
    int waits_for;
} Placed;

static int compare_turns(const void *a, const void *b) {
    const Placed *first = a;
    const Placed *second = b;
    if (first->depth != second->depth)
        return second->depth - first->depth;
    return first->waits_for != second->waits_for              ? first->waits_for - second->waits_for
           : first->activity->index < second->activity->index ? -1
                                                              : 1;
}

// An activity waits for more than any that it waits for.
Activities activities_in_turn(Arena *arena, const ActivityOrder *order, Activities activities) {
    VEC(Placed) placed = {0};
    VEC_EACH (const Activity *, activity, activities) {
        Placed place = {activity};
        for (const Activity *outer = activity->parent; outer; outer = outer->parent)
            place.depth++;
        for (size_t i = 0; i < order->words; i++)
            place.waits_for += __builtin_popcountll(set_of(order, activity)[i]);
        VEC_PUSH(arena, placed, place);
    }
    VEC_SORT(placed, compare_turns);
    Activities in_turn = {0};
    VEC_EACH (Placed, place, placed)
        VEC_PUSH(arena, in_turn, place.activity);
    return in_turn;
}
