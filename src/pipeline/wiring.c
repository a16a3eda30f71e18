#include "pipeline/wiring.h"

#include "base/limits.h"
#include "pipeline/loops.h"

// A bit for each activity of one list.
typedef uint64_t Set __attribute__((vector_size(MAX_WIRED_ACTIVITIES / 8), aligned(8)));

enum { SET_WORDS = MAX_WIRED_ACTIVITIES / 64, ENDING_COUNT = 3 };
enum { SUCCEEDED, FAILED, SKIPPED }; // the bits of Endings

// A set for each way to end.
typedef struct {
    Set ending[ENDING_COUNT];
} Sets;

typedef struct {
    size_t from;
    Endings endings;
    const Dependency *dependency;
} Wire;

typedef struct {
    const Activity *activity;
    VEC(Wire) wires;
    Set parents;
    bool has_loose_wire; // it waits for something that is not in its list
} Box;

// One list of activities, by position.
typedef struct {
    Box *boxes;
    size_t count;
    size_t order[MAX_WIRED_ACTIVITIES]; // each after those that it waits for
} Board;

static Set set_of(size_t position) {
    Set set = {0};
    set[position / 64] = (uint64_t)1 << position % 64;
    return set;
}

// STR_NOT_FOUND for an empty set.
static size_t set_first(Set set) {
    for (size_t i = 0; i < SET_WORDS; i++)
        if (set[i])
            return i * 64 + (size_t)__builtin_ctzll(set[i]);
    return STR_NOT_FOUND;
}

static bool set_is_empty(Set set) {
    return set_first(set) == STR_NOT_FOUND;
}

static size_t position_in(const Activities *list, const Activity *activity) {
    size_t at = 0;
    FIRST_INDEX_WHERE(at, list->count, list->items[at]->index >= activity->index);
    return at;
}

// Two entries for one activity are read as either, which excludes the least.
static void connect(Arena *arena, Box *box, const Dependency *dependency) {
    box->has_loose_wire |= !dependency->target;
    if (!dependency->target)
        return;
    Wire wire = {position_in(box->activity->siblings, dependency->target), dependency->endings,
                 dependency};
    if (set_is_empty(box->parents & set_of(wire.from)))
        VEC_PUSH(arena, box->wires, wire);
    else
        for (size_t i = 0; i < box->wires.count; i++)
            box->wires.items[i].endings |= box->wires.items[i].from == wire.from ? wire.endings : 0;
    box->parents |= set_of(wire.from);
}

// False when the list has a cycle.
static bool lay_out(Arena *arena, const Activities *list, Board *board) {
    board->boxes = ARENA_ARRAY(arena, Box, list->count);
    board->count = list->count;
    for (size_t i = 0; i < list->count; i++) {
        const Activity *activity = board->boxes[i].activity = list->items[i];
        for (size_t j = 0; j < activity->dependencies.count; j++)
            connect(arena, &board->boxes[i], &activity->dependencies.items[j]);
    }
    Set waiting = ~(Set){0};
    size_t placed = 0;
    for (size_t before = SIZE_MAX; placed != before && placed < list->count;) {
        before = placed;
        for (size_t i = 0; i < list->count; i++)
            if (!set_is_empty(waiting & set_of(i)) &&
                set_is_empty(waiting & board->boxes[i].parents)) {
                waiting &= ~set_of(i);
                board->order[placed++] = i;
            }
    }
    return placed == list->count;
}

// Whether it is the first of a list that runs, and that is short enough for a Set.
static bool starts_list(const Activity *activity) {
    return activity == activity->siblings->items[0] && activity->siblings->count > 1 &&
           activity->siblings->count <= MAX_WIRED_ACTIVITIES &&
           !(activity->parent && activity->parent->is_inactive);
}

// How an inactive activity ends in place of running. Any way when that is not known.
static Endings marked_ending(const Activity *activity) {
    const Json *mark = json_get(activity->json, "onInactiveMarkAs");
    Endings named = mark ? endings_named(json_text(mark)) : ENDS_SUCCEEDED;
    return named ? named : ENDS_ANYHOW;
}

// How it can end once its conditions are met, as it stands or when it is switched on.
static Endings own_endings(const Activity *activity) {
    Endings active =
        activity_is(activity, ACTIVITY_FAIL) ? ENDS_FAILED : ENDS_SUCCEEDED | ENDS_FAILED;
    return activity->is_inactive ? active | marked_ending(activity) : active;
}

// Contradictions. Here Sets say how each activity may have ended, given some assumption. All three
// are empty when the assumption cannot hold.

typedef struct {
    Sets if_met;   // given that its conditions are met
    Sets if_unmet; // given that they are not
} Past;

static Sets anything(void) {
    return (Sets){{~(Set){0}, ~(Set){0}, ~(Set){0}}};
}

static Set without_ending(Sets sets) {
    return ~(sets.ending[SUCCEEDED] | sets.ending[FAILED] | sets.ending[SKIPPED]);
}

static bool can_hold(Sets sets) {
    return set_is_empty(without_ending(sets));
}

static Endings endings_at(Sets sets, size_t position) {
    Endings endings = 0;
    for (size_t i = 0; i < ENDING_COUNT; i++)
        endings |= set_is_empty(sets.ending[i] & set_of(position)) ? 0 : 1U << i;
    return endings;
}

// Adds the case that `past` holds and the activity ends in one of the ways.
static void allow(Sets *sets, Sets past, size_t position, Endings endings) {
    for (size_t i = 0; endings && i < ENDING_COUNT; i++)
        sets->ending[i] |= endings & 1U << i ? past.ending[i] : past.ending[i] & ~set_of(position);
}

static Sets given(const Board *board, const Past *pasts, size_t position, Endings endings) {
    Sets sets = {0};
    allow(&sets, pasts[position].if_met, position,
          endings & own_endings(board->boxes[position].activity));
    allow(&sets, pasts[position].if_unmet, position, endings & ENDS_SKIPPED);
    return sets;
}

static Past past_of(const Board *board, const Past *pasts, const Box *box) {
    Past past = {.if_met = anything()};
    if (box->has_loose_wire)
        past.if_unmet = anything();
    VEC_EACH (Wire, wire, box->wires) {
        Sets met = given(board, pasts, wire.from, wire.endings);
        Sets unmet = given(board, pasts, wire.from, ENDS_ANYHOW & ~wire.endings);
        for (size_t i = 0; i < ENDING_COUNT; i++) {
            past.if_met.ending[i] &= met.ending[i];
            past.if_unmet.ending[i] |= unmet.ending[i];
        }
    }
    if (!can_hold(past.if_met))
        past.if_met = (Sets){0};
    return past;
}

// Without an activity when the fault lies with one that the box waits for.
static Contradiction explain(const Board *board, const Past *pasts, const Box *box) {
    VEC_EACH (Wire, wire, box->wires)
        if (!can_hold(pasts[wire.from].if_met) && !(wire.endings & ENDS_SKIPPED))
            return (Contradiction){0};
    Sets so_far = anything();
    const Dependency *narrowed_by[MAX_WIRED_ACTIVITIES] = {0};
    VEC_EACH (Wire, wire, box->wires) {
        Sets met = given(board, pasts, wire.from, wire.endings);
        if (!can_hold(met))
            return (Contradiction){box->activity, wire.dependency, NULL, wire.dependency->target,
                                   wire.endings};
        Sets before = so_far;
        for (size_t i = 0; i < ENDING_COUNT; i++)
            so_far.ending[i] &= met.ending[i];
        size_t cause = set_first(without_ending(so_far));
        if (cause != STR_NOT_FOUND)
            return (Contradiction){box->activity,          wire.dependency,
                                   narrowed_by[cause],     board->boxes[cause].activity,
                                   endings_at(met, cause), endings_at(before, cause)};
        for (size_t i = 0; i < board->count; i++)
            if (endings_at(so_far, i) != endings_at(before, i))
                narrowed_by[i] = wire.dependency;
    }
    return (Contradiction){0};
}

// A chain of single dependencies holds no contradiction, unless one of them asks the impossible.
static bool may_contradict(const Activities *list) {
    VEC_EACH (const Activity *, activity, *list)
        VEC_EACH (Dependency, dependency, activity->dependencies)
            if (dependency_index > 0 ||
                (dependency.target && !(dependency.endings & own_endings(dependency.target))))
                return true;
    return false;
}

Contradictions pipeline_contradictions(Arena *arena, const Pipeline *pipeline) {
    Contradictions found = {0};
    Arena scratch = {0};
    VEC_EACH (const Activity *, first, pipeline->activities) {
        Board board;
        if (!starts_list(first) || !may_contradict(first->siblings) ||
            !lay_out(&scratch, first->siblings, &board))
            continue;
        Past pasts[MAX_WIRED_ACTIVITIES];
        for (size_t i = 0; i < board.count; i++) {
            const Box *box = &board.boxes[board.order[i]];
            pasts[board.order[i]] = past_of(&board, pasts, box);
            if (box->activity->is_inactive || can_hold(pasts[board.order[i]].if_met))
                continue;
            Contradiction contradiction = explain(&board, pasts, box);
            if (contradiction.activity)
                VEC_PUSH(arena, found, contradiction);
        }
    }
    arena_release(&scratch);
    return found;
}

// Hidden failures. Here bit n of a Set stands for the run in which activity n fails, so that one
// pass plays all those runs.

static bool may_raise_failure(const Activity *activity) {
    Activities contents = activity_contents(activity);
    VEC_EACH (const Activity *, inner, contents)
        if (!inner->is_inactive && activity_is(inner, ACTIVITY_FAIL))
            return true;
    return false;
}

// Fills in how each activity ends. Returns the runs whose result cannot be told.
static Set play(const Board *board, Sets *ends) {
    Set follows[MAX_WIRED_ACTIVITIES];
    Set in_doubt = {0};
    for (size_t i = 0; i < board->count; i++) {
        size_t position = board->order[i];
        const Box *box = &board->boxes[position];
        Set runs = ~(Set){0};
        follows[position] = box->parents;
        VEC_EACH (Wire, wire, box->wires) {
            Set met = {0};
            for (size_t j = 0; j < ENDING_COUNT; j++)
                met |= wire.endings & 1U << j ? ends[wire.from].ending[j] : (Set){0};
            runs &= met;
            follows[position] |= follows[wire.from];
            in_doubt |= wire.endings == ENDS_ANYHOW ? ~(Set){0} : (Set){0};
        }
        const Activity *activity = box->activity;
        Endings own = activity->is_inactive ? marked_ending(activity) : own_endings(activity);
        Set fails = own == ENDS_FAILED ? runs : runs & set_of(position);
        runs = own == ENDS_SKIPPED ? (Set){0} : runs;
        ends[position] = (Sets){{runs & ~fails, runs & fails, ~runs}};
        if (box->has_loose_wire || own == ENDS_ANYHOW)
            in_doubt = ~(Set){0};
        else if (may_raise_failure(activity))
            in_doubt |= runs & follows[position];
    }
    return in_doubt;
}

// The service looks at the last activities, and in place of a skipped one at those before it.
static Set runs_that_fail(const Board *board, const Sets *ends) {
    Set judged[MAX_WIRED_ACTIVITIES];
    memset(judged, 0, board->count * sizeof *judged);
    Set awaited = {0};
    Set failing = {0};
    for (size_t i = board->count; i-- > 0;) {
        size_t position = board->order[i];
        Set own = set_is_empty(awaited & set_of(position)) ? ~(Set){0} : judged[position];
        failing |= own & ends[position].ending[FAILED];
        awaited |= board->boxes[position].parents;
        VEC_EACH (Wire, wire, board->boxes[position].wires)
            judged[wire.from] |= own & ends[position].ending[SKIPPED];
    }
    return failing;
}

static bool may_hide_failure(const Activities *list, bool (*matters)(const Activity *)) {
    bool has_what_matters = false;
    for (size_t i = 0; i < list->count && !has_what_matters; i++)
        has_what_matters = matters(list->items[i]);
    for (size_t i = 0; i < list->count && has_what_matters; i++)
        VEC_EACH (Dependency, dependency, list->items[i]->dependencies)
            if (dependency.endings != ENDS_SUCCEEDED)
                return true;
    return false;
}

Activities pipeline_hidden_failures(Arena *arena, const Pipeline *pipeline,
                                    bool (*matters)(const Activity *)) {
    Activities found = {0};
    Arena scratch = {0};
    VEC_EACH (const Activity *, first, pipeline->activities) {
        Board board;
        if (!starts_list(first) || !may_hide_failure(first->siblings, matters) ||
            !lay_out(&scratch, first->siblings, &board))
            continue;
        Sets ends[MAX_WIRED_ACTIVITIES];
        Set shown = play(&board, ends);
        shown |= runs_that_fail(&board, ends);
        for (size_t i = 0; i < board.count; i++) {
            const Activity *activity = board.boxes[i].activity;
            if (!activity->is_inactive && matters(activity) &&
                !set_is_empty(ends[i].ending[FAILED] & set_of(i) & ~shown))
                VEC_PUSH(arena, found, activity);
        }
    }
    arena_release(&scratch);
    return found;
}
