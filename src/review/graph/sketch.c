#include "review/graph/sketch.h"

#include "review/graph/wording.h"

// A wildcard or an unknown part is no place.
static Str place_of(DataName data) {
    size_t length = 0;
    for (size_t i = 0; i < data.name.length && !strchr("*?" UNKNOWN_TEXT, data.name.bytes[i]); i++)
        if (data.name.bytes[i] == '/' ||
            (data.name.bytes[i] == '.' && data.kind == DATA_TABLE && !length))
            length = i + 1;
    return str_slice(data.name, 0, data.kind == DATA_OPAQUE ? 0 : length);
}

// Keys are numbered in the order of their coming.
static size_t number_of(Arena *arena, Map *numbers, Str key) {
    size_t next = numbers->count;
    void **slot = map_slot(arena, numbers, key);
    if (!*slot) {
        *slot = ARENA_NEW(arena, size_t);
        *(size_t *)*slot = next;
    }
    return *(const size_t *)*slot;
}

size_t sketch_add(Sketch *sketch, Str key, Thing thing) {
    Arena *arena = sketch->arena;
    key = ARENA_JOIN(
        arena, str(arena_format(arena, "%zu %d ", thing.factory, thing.resource != NULL)), key);
    size_t index = number_of(arena, &sketch->piles_by_key, key);
    if (index == sketch->piles.count) {
        Thing *added = ARENA_NEW(arena, Thing);
        *added = thing;
        Pile pile = {.place = place_of(thing.data), .weight = 1};
        VEC_PUSH(arena, pile.things, added);
        VEC_PUSH(arena, sketch->piles, pile);
    }
    return index;
}

size_t sketch_add_data(Sketch *sketch, Thing thing) {
    return sketch_add(sketch, data_key(sketch->arena, thing.data), thing);
}

static Str line_key(Arena *arena, Line line) {
    const size_t ends[] = {line.from, line.to};
    return ARENA_JOIN(arena, ((Str){(const char *)ends, sizeof ends}), line.label);
}

bool sketch_has_line(const Sketch *sketch, size_t from, size_t to) {
    return map_get(&sketch->lines_by_key, line_key(sketch->arena, (Line){from, to}));
}

void sketch_link(Sketch *sketch, Line line) {
    Arena *arena = sketch->arena;
    if (line.from == line.to)
        return;
    sketch->lines_by_key.match_case = true;
    size_t index = number_of(arena, &sketch->lines_by_key, line_key(arena, line));
    if (index == sketch->lines.count)
        VEC_PUSH(arena, sketch->lines, (Line){line.from, line.to, .label = line.label});
    sketch->lines.items[index].is_certain |= line.is_certain;
    sketch->lines.items[index].weight += line.weight ? line.weight : 1;
}

Neighbours sketch_neighbours(const Sketch *sketch) {
    Arena *arena = sketch->arena;
    Neighbours neighbours = {ARENA_ARRAY(arena, Indexes, sketch->piles.count + 1),
                             ARENA_ARRAY(arena, Indexes, sketch->piles.count + 1)};
    VEC_EACH (Line, line, sketch->lines) {
        VEC_PUSH(arena, neighbours.inputs[line.to], line.from);
        VEC_PUSH(arena, neighbours.outputs[line.from], line.to);
    }
    return neighbours;
}

// Each pile comes after all that it leads to, unless the way there closes a cycle. The walks start
// at the sources, so that a cycle is cut where it returns to its entrance.
static Indexes downstream_first(const Sketch *sketch, Neighbours neighbours) {
    size_t count = sketch->piles.count;
    size_t *taken = ARENA_ARRAY(sketch->arena, size_t, count + 1);
    bool *is_seen = ARENA_ARRAY(sketch->arena, bool, count + 1);
    Indexes order = {0};
    Indexes path = {0};
    for (size_t turn = 2 * count; turn-- > 0;) {
        size_t start = turn % count;
        if (is_seen[start] || (turn >= count && neighbours.inputs[start].count))
            continue;
        is_seen[start] = true;
        VEC_PUSH(sketch->arena, path, start);
        while (path.count) {
            size_t pile = VEC_LAST(path);
            Indexes outputs = neighbours.outputs[pile];
            if (taken[pile] == outputs.count) {
                VEC_PUSH(sketch->arena, order, pile);
                path.count--;
                continue;
            }
            size_t next = outputs.items[outputs.count - ++taken[pile]];
            if (!is_seen[next])
                VEC_PUSH(sketch->arena, path, next);
            is_seen[next] = true;
        }
    }
    return order;
}

static size_t leader_of(size_t *leaders, size_t pile) {
    while (leaders[pile] != pile)
        pile = leaders[pile] = leaders[leaders[pile]];
    return pile;
}

static int compare_parts(const void *left, const void *right) {
    const Indexes *a = left;
    const Indexes *b = right;
    if (a->count != b->count)
        return a->count > b->count ? -1 : 1;
    return compare_sizes(a->items[0], b->items[0]);
}

SketchParts sketch_parts(const Sketch *sketch) {
    Arena *arena = sketch->arena;
    size_t count = sketch->piles.count;
    size_t *leaders = ARENA_ARRAY(arena, size_t, count + 1);
    for (size_t i = 0; i < count; i++)
        leaders[i] = i;
    VEC_EACH (Line, line, sketch->lines) {
        size_t leader = leader_of(leaders, line.from);
        leaders[leader_of(leaders, line.to)] = leader;
    }
    Indexes *members = ARENA_ARRAY(arena, Indexes, count + 1);
    Indexes order = downstream_first(sketch, sketch_neighbours(sketch));
    for (size_t i = order.count; i-- > 0;) {
        Indexes *part = &members[leader_of(leaders, order.items[i])];
        VEC_PUSH(arena, *part, order.items[i]);
    }
    SketchParts parts = {0};
    for (size_t i = 0; i < count; i++)
        if (members[i].count)
            VEC_PUSH(arena, parts, members[i]);
    VEC_SORT(parts, compare_parts);
    return parts;
}

Str thing_name(Arena *arena, const Thing *thing) {
    return !thing->resource  ? drawn_name(arena, thing->data)
           : thing->flow     ? thing->flow->name
           : thing->activity ? thing->activity->name
                             : thing->resource->name;
}

Str thing_noun(const Thing *thing) {
    return !thing->resource  ? str(data_noun(thing->data))
           : thing->flow     ? str(resource_kind_noun(RESOURCE_FLOW))
           : thing->activity ? thing->activity->type
                             : str(resource_kind_noun(thing->resource->kind));
}
