// Shares out each gutter's lanes, and turns the grid into pixels.
#include "report/graph/layout.h"

enum { ROW_GAP = 18, LANE_WIDTH = 10, FIRST_LANE = 12, GUTTER_WIDTH = 32 };

// Turns that share a lane: those that fan out of one box, or into one port.
typedef struct {
    Turn **turns;
    size_t count;
    size_t top, bottom; // rows
    bool descends;
} Bundle;

static int compare_turns(const void *left, const void *right) {
    const Turn *a = *(Turn *const *)left;
    const Turn *b = *(Turn *const *)right;
    if (a->gutter != b->gutter)
        return compare_sizes(a->gutter, b->gutter);
    return a->bundle != b->bundle ? compare_sizes(a->bundle->index, b->bundle->index)
                                  : a->port - b->port;
}

static int compare_bundles(const void *left, const void *right) {
    const Bundle *a = left;
    const Bundle *b = right;
    if (a->turns[0]->gutter == b->turns[0]->gutter && a->top != b->top)
        return compare_sizes(a->top, b->top);
    return compare_turns(a->turns, b->turns);
}

// Left to right, so that wires that run side by side do not cross.
static int compare_lanes(const void *left, const void *right) {
    const Bundle *a = left;
    const Bundle *b = right;
    if (a->descends != b->descends)
        return a->descends ? -1 : 1;
    return a->descends ? compare_bundles(b, a) : compare_bundles(a, b);
}

typedef VEC(Bundle) Bundles;

static Bundles bundle_turns(GraphLayout *layout) {
    VEC(Turn *) turns = {0};
    VEC_EACH (Wire *, wire, layout->wires)
        for (size_t i = 0; i < wire->turn_count; i++) {
            Turn *turn = &wire->turns[i];
            turn->port *= turn->from->row < turn->to->row ? -1 : 1;
            VEC_PUSH(layout->arena, turns, turn);
        }
    VEC_SORT(turns, compare_turns);
    Bundles bundles = {0};
    VEC_EACH (const Turn *, turn, turns) {
        Turn **place = &turns.items[turn_index];
        if (!bundles.count || compare_turns(place - 1, place) != 0)
            VEC_PUSH(layout->arena, bundles, (Bundle){place, .top = SIZE_MAX});
        Bundle *bundle = &VEC_LAST(bundles);
        bool descends = turn->from->row < turn->to->row;
        size_t top = (descends ? turn->from : turn->to)->row;
        size_t bottom = (descends ? turn->to : turn->from)->row;
        bundle->count++;
        bundle->descends |= descends;
        bundle->top = top < bundle->top ? top : bundle->top;
        bundle->bottom = bottom > bundle->bottom ? bottom : bundle->bottom;
    }
    VEC_SORT(bundles, compare_bundles);
    return bundles;
}

// Returns how many lanes each gutter has.
static size_t *assign_lanes(GraphLayout *layout) {
    size_t *lanes = ARENA_ARRAY(layout->arena, size_t, layout->columns + 1);
    Bundles bundles = bundle_turns(layout);
    for (size_t start = 0, end = 0; start < bundles.count; start = end) {
        Bundle *group = &bundles.items[start];
        size_t gutter = group->turns[0]->gutter;
        for (size_t bottom = group->bottom;
             end < bundles.count && bundles.items[end].turns[0]->gutter == gutter &&
             bundles.items[end].top <= bottom;
             end++)
            bottom = bundles.items[end].bottom > bottom ? bundles.items[end].bottom : bottom;
        qsort(group, end - start, sizeof *group, compare_lanes);
        for (size_t lane = 0; lane < end - start; lane++)
            for (size_t i = 0; i < group[lane].count; i++)
                group[lane].turns[i]->lane = lane;
        lanes[gutter] = end - start > lanes[gutter] ? end - start : lanes[gutter];
    }
    return lanes;
}

static void measure_across(GraphLayout *layout) {
    const size_t *lanes = assign_lanes(layout);
    long *widths = ARENA_ARRAY(layout->arena, long, layout->columns + 1);
    long *gutters = ARENA_ARRAY(layout->arena, long, layout->columns + 1);
    long *lefts = ARENA_ARRAY(layout->arena, long, layout->columns + 1);
    long *plain_widths = ARENA_ARRAY(layout->arena, long, layout->columns + 1);
    VEC_EACH (const Box *, box, layout->boxes) {
        widths[box->column] = larger(widths[box->column], box->width);
        if (!box->branches.count)
            plain_widths[box->column] = larger(plain_widths[box->column], box->width);
    }
    for (size_t i = 0; i <= layout->columns; i++) {
        bool is_margin = !lanes[i] && (i == 0 || i == layout->columns);
        gutters[i] = layout->width;
        lefts[i] = gutters[i] + (is_margin ? MARGIN : GUTTER_WIDTH) +
                   (lanes[i] ? (long)(lanes[i] - 1) * LANE_WIDTH : 0);
        layout->width = lefts[i] + widths[i];
    }
    VEC_EACH (Box *, box, layout->boxes) {
        box->x = lefts[box->column];
        box->width = box->is_output ? box->width : larger(box->width, plain_widths[box->column]);
    }
    VEC_EACH (Wire *, wire, layout->wires)
        for (Turn *turn = wire->turns; turn < wire->turns + wire->turn_count; turn++)
            turn->x = gutters[turn->gutter] + FIRST_LANE + (long)turn->lane * LANE_WIDTH;
}

static void measure_down(GraphLayout *layout) {
    long *heights = ARENA_ARRAY(layout->arena, long, layout->rows + 1);
    long *middles = ARENA_ARRAY(layout->arena, long, layout->rows + 1);
    VEC_EACH (const Box *, box, layout->boxes)
        if (box->height > heights[box->track->row])
            heights[box->track->row] = box->height;
    layout->height = MARGIN + layout->title.height;
    for (size_t row = 0; row < layout->rows; row++) {
        layout->height += row ? ROW_GAP : 0;
        middles[row] = layout->height + heights[row] / 2;
        layout->height += heights[row];
    }
    layout->height += MARGIN;
    VEC_EACH (Track *, track, layout->tracks)
        track->y = middles[track->row];
}

static void measure_box(Box *box) {
    box->width = larger(8L * CELL_WIDTH, box->caption.width + 2L * BOX_PADDING);
    box->height = box->caption.height + (box->is_output ? BOX_PADDING : 2 * BOX_PADDING);
    VEC_EACH (GraphLayout *, branch, box->branches) {
        layout_measure(branch);
        box->width = larger(box->width, branch->width + 2L * BOX_PADDING);
        box->height += branch->height + BOX_PADDING;
    }
}

void layout_measure(GraphLayout *layout) {
    VEC_EACH (Box *, box, layout->boxes)
        measure_box(box);
    layout_form_tracks(layout);
    layout_assign_rows(layout);
    measure_across(layout);
    measure_down(layout);
    layout->width = larger(layout->width, layout->title.width + 2L * MARGIN);
}

void layout_move(GraphLayout *layout, long x, long y) {
    layout->x = x;
    layout->y = y;
    VEC_EACH (Track *, track, layout->tracks)
        track->y += y;
    VEC_EACH (Wire *, wire, layout->wires)
        for (size_t i = 0; i < wire->turn_count; i++)
            wire->turns[i].x += x;
    VEC_EACH (Box *, box, layout->boxes) {
        box->x += x;
        long top = box_top(box) + box->caption.height + 2L * BOX_PADDING;
        VEC_EACH (GraphLayout *, branch, box->branches) {
            branch->width = box->width - 2L * BOX_PADDING;
            layout_move(branch, box->x + BOX_PADDING, top);
            top += branch->height + BOX_PADDING;
        }
    }
}
