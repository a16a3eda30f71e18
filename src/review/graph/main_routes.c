#include "review/graph/main_routes.h"

#include "base/limits.h"

// A line is minor beside one that is this many times as heavy.
enum { MINOR_SHARE = 5 };

// The lines on one side of a box of work.
typedef struct {
    size_t heaviest;
    size_t count;
} Side;

static int heavier_first(const void *left, const void *right) {
    const Line *a = left;
    const Line *b = right;
    if (a->weight != b->weight)
        return a->weight > b->weight ? -1 : 1;
    if (a->from != b->from)
        return a->from < b->from ? -1 : 1;
    return a->to != b->to ? compare_sizes(a->to, b->to) : str_compare(a->label, b->label);
}

static bool takes(Side *side, Line line, bool is_pinned) {
    side->heaviest = side->heaviest ? side->heaviest : line.weight;
    return is_pinned ||
           (line.weight * MINOR_SHARE >= side->heaviest && side->count++ < MAX_OVERVIEW_LINES);
}

// By pile: the work that has the heaviest lines, unless far heavier work writes the same.
static bool *choose_work(const Sketch *sketch) {
    bool *is_kept = ARENA_ARRAY(sketch->arena, bool, sketch->piles.count + 1);
    Side *writers = ARENA_ARRAY(sketch->arena, Side, sketch->piles.count + 1);
    size_t count = 0;
    VEC_EACH (Line, line, sketch->lines) {
        const Thing *from = sketch_thing(sketch, line.from);
        size_t work = from->resource ? line.from : line.to;
        bool is_pinned = from->is_pinned || sketch_thing(sketch, line.to)->is_pinned;
        if (!sketch_thing(sketch, work)->resource || count == MAX_OVERVIEW_WORK ||
            !(from->resource ? takes(&writers[line.to], line, is_pinned) : is_pinned))
            continue;
        count += !is_kept[work];
        is_kept[work] = true;
    }
    return is_kept;
}

size_t sketch_keep_main_routes(Sketch *sketch) {
    Arena *arena = sketch->arena;
    Neighbours neighbours = sketch_neighbours(sketch);
    VEC_SORT(sketch->lines, heavier_first);
    bool *is_kept = choose_work(sketch);
    Side *sides = ARENA_ARRAY(arena, Side, 2 * sketch->piles.count + 1);
    VEC(Line) lines = {0};
    VEC_EACH (Line, line, sketch->lines) {
        bool is_output = sketch_thing(sketch, line.from)->resource;
        size_t work = is_output ? line.from : line.to;
        size_t other = is_output ? line.to : line.from;
        if (!sketch_thing(sketch, work)->resource || !is_kept[work] ||
            (sketch_thing(sketch, other)->resource && !is_kept[other]) ||
            !takes(&sides[2 * work + is_output], line, sketch_thing(sketch, other)->is_pinned))
            continue;
        is_kept[other] = true;
        VEC_PUSH(arena, lines, line);
    }
    Sketch kept = {arena};
    size_t *homes = ARENA_ARRAY(arena, size_t, sketch->piles.count + 1);
    size_t removed = 0;
    VEC_EACH (Pile, pile, sketch->piles) {
        const Thing *thing = pile.things.items[0];
        homes[pile_index] = kept.piles.count;
        if (is_kept[pile_index] || thing->is_pinned ||
            (thing->data.kind == DATA_OPAQUE && is_alone(neighbours, pile_index)))
            VEC_PUSH(arena, kept.piles, pile);
        else
            removed += pile.weight;
    }
    VEC_EACH (Line, line, lines)
        sketch_link(&kept, (Line){homes[line.from], homes[line.to], line.is_certain, line.label,
                                  line.weight});
    *sketch = kept;
    return removed;
}
