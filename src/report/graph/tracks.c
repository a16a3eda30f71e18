// Gives each box its column and its track, and each wire its turns.
#include "report/graph/layout.h"

// Upstream first. When only cycles are left, the earliest box goes next.
static Box **order_boxes(GraphLayout *layout) {
    size_t total = layout->boxes.count;
    Box **ordered = ARENA_ARRAY(layout->arena, Box *, total + 1);
    size_t *waiting = ARENA_ARRAY(layout->arena, size_t, total + 1);
    size_t count = 0;
    VEC_EACH (Box *, box, layout->boxes) {
        waiting[box->index] = box->inputs.count;
        if (!box->inputs.count)
            ordered[count++] = box;
    }
    for (size_t done = 0, stuck = 0; done < total; done++) {
        if (done == count) {
            while (!waiting[stuck])
                stuck++;
            waiting[stuck] = 0;
            ordered[count++] = layout->boxes.items[stuck];
        }
        VEC_EACH (Wire *, wire, ordered[done]->outputs) {
            wire->runs_back = !waiting[wire->to->index];
            if (!wire->runs_back && --waiting[wire->to->index] == 0)
                ordered[count++] = wire->to;
        }
    }
    return ordered;
}

// Each box goes as far right as its readers allow, so that a lookup's source stands beside it.
static void assign_columns(GraphLayout *layout, Box **ordered) {
    for (size_t i = 0; i < layout->boxes.count; i++) {
        Box *box = ordered[i];
        VEC_EACH (const Wire *, wire, box->inputs)
            if (!wire->runs_back && wire->from->column >= box->column)
                box->column = wire->from->column + 1;
        layout->columns = box->column < layout->columns ? layout->columns : box->column + 1;
    }
    for (size_t i = layout->boxes.count; i-- > 0;) {
        size_t nearest = SIZE_MAX;
        VEC_EACH (const Wire *, wire, ordered[i]->outputs)
            if (!wire->runs_back && wire->to->column < nearest)
                nearest = wire->to->column;
        if (nearest != SIZE_MAX)
            ordered[i]->column = nearest - 1;
    }
    VEC_EACH (Box *, box, layout->boxes)
        if (box->is_output)
            box->column = box->inputs.items[0]->from->column + 1;
}

static bool can_lead(const Wire *wire) {
    return !wire->edge.input && wire->edge.kind != EDGE_CACHE && !wire->runs_back;
}

// Among inputs of equal rank, the nearest leads, and then the one with the fewest other readers.
static bool is_better_input(const Wire *wire, const Wire *best) {
    if (wire->from->column != best->from->column)
        return wire->from->column > best->from->column;
    return wire->from->outputs.count < best->from->outputs.count;
}

// A row goes on with the reader that has the longest main path ahead of it, and with what
// follows a failure or a skip only when there is no other.
static void choose_next_boxes(GraphLayout *layout, Box **ordered) {
    size_t *ahead = ARENA_ARRAY(layout->arena, size_t, layout->boxes.count + 1);
    for (size_t i = layout->boxes.count; i-- > 0;) {
        Box *box = ordered[i];
        VEC_EACH (const Wire *, wire, box->inputs)
            if (can_lead(wire) && (!box->main_input || is_better_input(wire, box->main_input)))
                box->main_input = wire;
        VEC_EACH (const Wire *, wire, box->outputs) {
            bool is_mishap = wire->edge.kind == EDGE_ON_FAILURE || wire->edge.kind == EDGE_ON_SKIP;
            size_t length = is_mishap && !box->is_output ? 1 : ahead[wire->to->index] + 2;
            if (wire == wire->to->main_input && length > ahead[box->index]) {
                ahead[box->index] = length;
                box->next = wire->to;
            }
        }
    }
}

static Track *add_track(GraphLayout *layout, Box *first) {
    Track *track = ARENA_NEW(layout->arena, Track);
    *track = (Track){first, SIZE_MAX, 0};
    VEC_PUSH(layout->arena, layout->tracks, track);
    return track;
}

static void cover(Track *track, size_t cell) {
    track->from = cell < track->from ? cell : track->from;
    track->to = cell > track->to ? cell : track->to;
}

static void add_turn(Wire *wire, Track *to, size_t gutter, const Box *bundle) {
    Track *from = wire->turn_count ? wire->turns[0].to : wire->from->track;
    wire->turns[wire->turn_count++] = (Turn){from, to, gutter, bundle};
    cover(from, 2 * gutter);
    cover(to, 2 * gutter);
}

static void route(GraphLayout *layout, Wire *wire) {
    Box *from = wire->from;
    Box *to = wire->to;
    if (wire == to->main_input) {
        if (from->next != to)
            add_turn(wire, to->track, from->column + 1, from);
        return;
    }
    if (wire->runs_back) {
        add_turn(wire, add_track(layout, NULL), from->column + 1, from);
    } else if (from->next && from->next->column < to->column) {
        from->bypass = from->bypass ? from->bypass : add_track(layout, NULL);
        add_turn(wire, from->bypass, from->column + 1, from);
    }
    // Lines of equal rank share a lane at the end that has more of them.
    bool fans_out = can_lead(wire) && from->outputs.count > to->inputs.count;
    add_turn(wire, to->track, to->column, fans_out ? from : to);
    wire->turns[wire->turn_count - 1].port = wire->edge.kind == EDGE_PLAIN ? 11 : 20;
}

void layout_form_tracks(GraphLayout *layout) {
    Box **ordered = order_boxes(layout);
    assign_columns(layout, ordered);
    choose_next_boxes(layout, ordered);
    for (size_t i = 0; i < layout->boxes.count; i++) {
        Box *box = ordered[i];
        box->track = box->track ? box->track : add_track(layout, box);
        cover(box->track, 2 * box->column + 1);
        if (box->next)
            box->next->track = box->track;
    }
    VEC_EACH (Wire *, wire, layout->wires)
        route(layout, wire);
}
