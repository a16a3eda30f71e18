// Each step gives every pile a key, and puts those with the same key together. The steps go from
// those that lose nothing to those that lose most, and there is a fixed number of them.
#include "review/graph/fold.h"

#include "base/limits.h"
#include "review/graph/main_routes.h"

enum { WHOLE_PLACE = MAX_DATA_NAME_BYTES, FEW = 4 };

typedef struct {
    Sketch *sketch;
    Neighbours neighbours;
    size_t depth;    // how many levels of a place count
    size_t *classes; // by pile: equal for data of one place, and otherwise the pile itself
    size_t *depths;  // by pile, where that differs
} Folding;

// Returns false for a pile that is to stay as it is.
typedef bool KeyOf(const Folding *folding, size_t pile, Buffer *key);

static const Thing *first_thing(const Folding *folding, size_t pile) {
    return sketch_thing(folding->sketch, pile);
}

// Keys are only compared, so the digits may run backwards. That is far faster than printf.
static void add_number(Buffer *key, size_t number) {
    for (; number; number /= 10)
        buffer_add_byte(key, (char)('0' + number % 10));
    buffer_add_byte(key, ',');
}

static void add_field(Buffer *key, Str text) {
    add_number(key, text.length);
    buffer_add(key, text);
}

static int compare_indexes(const void *left, const void *right) {
    return compare_sizes(*(const size_t *)left, *(const size_t *)right);
}

// As a set. With `classes`, of those and not of the piles themselves.
static void add_piles(const Folding *folding, Buffer *key, Indexes piles, const size_t *classes) {
    Indexes sorted = {0};
    VEC_EACH (size_t, pile, piles)
        VEC_PUSH(folding->sketch->arena, sorted, classes ? classes[pile] : pile);
    VEC_SORT(sorted, compare_indexes);
    VEC_EACH (size_t, pile, sorted)
        if (!pile_index || pile != sorted.items[pile_index - 1])
            add_number(key, pile);
    buffer_add_byte(key, ';');
}

static void add_neighbours(const Folding *folding, Buffer *key, size_t pile,
                           const size_t *classes) {
    add_piles(folding, key, folding->neighbours.inputs[pile], classes);
    add_piles(folding, key, folding->neighbours.outputs[pile], classes);
}

// Up to the separator that ends its last level that counts.
static Str cut_place(Str place, DataKind kind, size_t depth) {
    size_t length = 0;
    for (size_t i = 0; i < place.length && depth; i++)
        if (place.bytes[i] == '/' || (place.bytes[i] == '.' && kind == DATA_TABLE)) {
            length = i + 1;
            depth--;
        }
    return str_slice(place, 0, length);
}

static bool same_place(const Folding *folding, size_t pile, Buffer *key) {
    const Thing *thing = first_thing(folding, pile);
    if (thing->resource)
        return false;
    add_number(key, thing->data.kind);
    add_number(key, is_alone(folding->neighbours, pile));
    add_field(key, thing->data.store);
    add_field(key, text_is_known(thing->data.store) ? (Str){0} : thing->data.service);
    Str place = cut_place(folding->sketch->piles.items[pile].place, thing->data.kind,
                          folding->depths ? folding->depths[pile] : folding->depth);
    add_field(key, data_key(folding->sketch->arena, (DataName){thing->data.kind, .name = place}));
    return true;
}

// Notebooks have no linked service, and stay apart from procedures.
static bool any_lone_code(const Folding *folding, size_t pile, Buffer *key) {
    DataName data = first_thing(folding, pile)->data;
    add_number(key, data.service.length > 0);
    return data.kind == DATA_OPAQUE && is_alone(folding->neighbours, pile);
}

static bool lone_code(const Folding *folding, size_t pile, Buffer *key) {
    return any_lone_code(folding, pile, key) && same_place(folding, pile, key);
}

static bool same_place_and_use(const Folding *folding, size_t pile, Buffer *key) {
    add_neighbours(folding, key, pile, NULL);
    return same_place(folding, pile, key);
}

static bool same_place_and_folded_use(const Folding *folding, size_t pile, Buffer *key) {
    const Indexes sides[] = {folding->neighbours.inputs[pile], folding->neighbours.outputs[pile]};
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        VEC_EACH (size_t, other, sides[i])
            if (folding->sketch->piles.items[other].weight >= FEW)
                return same_place_and_use(folding, pile, key);
    return false;
}

static bool same_kind_of_work(const Folding *folding, size_t pile, Buffer *key) {
    add_field(key, thing_noun(first_thing(folding, pile)));
    return first_thing(folding, pile)->resource;
}

// A flow that several activities run, or an activity in copies of one pipeline.
static bool same_name_and_data(const Folding *folding, size_t pile, Buffer *key) {
    add_field(key, thing_name(folding->sketch->arena, first_thing(folding, pile)));
    add_neighbours(folding, key, pile, NULL);
    return same_kind_of_work(folding, pile, key);
}

static bool same_flow_or_activity(const Folding *folding, size_t pile, Buffer *key) {
    const Thing *thing = first_thing(folding, pile);
    if (thing->flow)
        buffer_format(key, "%zu", thing->flow->index);
    else if (thing->activity)
        buffer_format(key, "%zu %zu", thing->resource->index, thing->activity->index);
    return thing->flow || thing->activity;
}

static bool same_kind_and_places(const Folding *folding, size_t pile, Buffer *key) {
    add_neighbours(folding, key, pile, folding->classes);
    return same_kind_of_work(folding, pile, key);
}

static bool same_targets(const Folding *folding, size_t pile, Buffer *key) {
    add_piles(folding, key, folding->neighbours.outputs[pile], NULL);
    return first_thing(folding, pile)->resource;
}

// By pile, the first pile of its key.
static size_t *find_firsts(const Folding *folding, KeyOf *key_of) {
    Arena *arena = folding->sketch->arena;
    size_t *firsts = ARENA_ARRAY(arena, size_t, folding->sketch->piles.count + 1);
    Map by_key = {0};
    Buffer key = {0};
    for (size_t pile = 0; pile < folding->sketch->piles.count; pile++) {
        const Thing *thing = first_thing(folding, pile);
        firsts[pile] = pile;
        key.length = 0;
        add_number(&key, thing->factory);
        if (thing->is_pinned || !key_of(folding, pile, &key))
            continue;
        const size_t *first = map_get(&by_key, buffer_text(&key));
        if (first)
            firsts[pile] = *first;
        else
            map_add(arena, &by_key, arena_copy(arena, buffer_text(&key)), &firsts[pile]);
    }
    buffer_release(&key);
    return firsts;
}

// By the first pile of each key.
static const size_t *count_alike(const Sketch *sketch, const size_t *firsts) {
    size_t *counts = ARENA_ARRAY(sketch->arena, size_t, sketch->piles.count + 1);
    for (size_t i = 0; i < sketch->piles.count; i++)
        counts[firsts[i]]++;
    return counts;
}

static void merge(Arena *arena, Pile *into, Pile other) {
    DataKind kind = other.things.items[0]->data.kind;
    size_t length = 0;
    while (length < into->place.length && length < other.place.length &&
           data_same_name((DataName){kind, .name = str_slice(into->place, length, length + 1)},
                          (DataName){kind, .name = str_slice(other.place, length, length + 1)}))
        length++;
    into->place = cut_place(str_slice(into->place, 0, length), kind, WHOLE_PLACE);
    into->rereads |= other.rereads;
    into->weight += other.weight;
    VEC_EACH (const Thing *, thing, other.things)
        VEC_PUSH(arena, into->things, thing);
}

// Folds the piles of each key that `least` or more of them have.
static void fold(Folding *folding, KeyOf *key_of, size_t least) {
    Sketch *sketch = folding->sketch;
    // A large sketch is folded twenty times, so only the result of each is kept.
    Arena *arena = sketch->arena;
    Arena scratch = {0};
    sketch->arena = &scratch;
    folding->classes = key_of == same_kind_and_places ? find_firsts(folding, same_place) : NULL;
    const size_t *firsts = find_firsts(folding, key_of);
    const size_t *counts = count_alike(sketch, firsts);
    size_t *homes = ARENA_ARRAY(&scratch, size_t, sketch->piles.count + 1);
    Sketch folded = {&scratch};
    sketch->arena = arena;
    VEC_EACH (Pile, pile, sketch->piles) {
        size_t first = firsts[pile_index];
        bool joins = first != pile_index && counts[first] >= least;
        homes[pile_index] = joins ? homes[first] : folded.piles.count;
        if (joins)
            merge(arena, &folded.piles.items[homes[first]], pile);
        else
            VEC_PUSH(&scratch, folded.piles, pile);
    }
    if (folded.piles.count < sketch->piles.count) {
        map_reserve(&scratch, &folded.lines_by_key, sketch->lines.count);
        VEC_EACH (Line, line, sketch->lines)
            sketch_link(&folded, (Line){homes[line.from], homes[line.to], line.is_certain,
                                        line.label, line.weight});
        *sketch = (Sketch){arena, VEC_COPY(arena, folded.piles), VEC_COPY(arena, folded.lines)};
        folding->neighbours = sketch_neighbours(sketch);
    }
    arena_release(&scratch);
}

// What makes a picture hard to follow is less its size than the lines that a tree would not have.
static bool is_readable(const Sketch *sketch, size_t most_in_a_part) {
    if (sketch->piles.count > MAX_UNFOLDED_BOXES)
        return false;
    SketchParts parts = sketch_parts(sketch);
    return !parts.count ||
           (parts.items[0].count <= most_in_a_part &&
            sketch->lines.count - (sketch->piles.count - parts.count) <= MAX_CROSS_LINES);
}

// Work between the same folders or schemas, and then the data that only differs in its name.
static bool fold_alike(Folding *folding) {
    static const size_t steps[][2] = {
        {WHOLE_PLACE, FEW}, {WHOLE_PLACE, 2}, {2, FEW}, {2, 2}, {1, FEW}, {1, 2}};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        folding->depth = steps[i][0];
        fold(folding, same_kind_and_places, steps[i][1]);
        fold(folding, same_place_and_use, steps[i][1]);
        if (is_readable(folding->sketch, MAX_FOLDED_BOXES_IN_A_PART))
            return true;
    }
    return false;
}

// Each piece of data goes to the innermost place that holds a fair share of all, or else its store.
static void fold_by_place(Folding *folding) {
    const Sketch *sketch = folding->sketch;
    size_t *depths = ARENA_ARRAY(sketch->arena, size_t, sketch->piles.count + 1);
    size_t least = FEW + sketch->piles.count / 2 / MAX_PLACES;
    for (folding->depth = 1; folding->depth <= MAX_PLACE_DEPTH; folding->depth++) {
        const size_t *firsts = find_firsts(folding, same_place);
        const size_t *counts = count_alike(sketch, firsts);
        for (size_t i = 0; i < sketch->piles.count; i++)
            depths[i] = counts[firsts[i]] >= least ? folding->depth : depths[i];
    }
    folding->depths = depths;
    fold(folding, same_place, 2);
    folding->depths = NULL;
    fold(folding, same_targets, 2);
    fold(folding, any_lone_code, 2);
    folding->depth = 0;
    fold(folding, same_place_and_use, 2);
}

// A loop between two boxes would only hide which way the data goes.
static void drop_rereading(Sketch *sketch) {
    Sketch kept = {sketch->arena, sketch->piles};
    Arena scratch = {0};
    Sketch back = {&scratch};
    VEC_EACH (Line, line, sketch->lines)
        sketch_link(&back, (Line){line.to, line.from});
    VEC_EACH (Line, line, sketch->lines) {
        Pile *reader = &sketch->piles.items[line.to];
        if (reader->things.items[0]->resource && sketch_has_line(&back, line.from, line.to))
            reader->rereads = true;
        else
            VEC_PUSH(kept.arena, kept.lines, line);
    }
    arena_release(&scratch);
    *sketch = kept;
}

// Its piles may then be merged without a change to the original.
static Sketch copy_of(const Sketch *sketch) {
    Sketch copy = {sketch->arena, .lines = sketch->lines};
    VEC_EACH (Pile, pile, sketch->piles) {
        pile.things.capacity = pile.things.count;
        VEC_PUSH(sketch->arena, copy.piles, pile);
    }
    return copy;
}

Folded sketch_fold(Sketch *sketch) {
    drop_rereading(sketch);
    Folding folding = {sketch, sketch_neighbours(sketch)};
    fold(&folding, lone_code, 2);
    fold(&folding, same_name_and_data, 2);
    for (size_t i = 0; i < sketch->piles.count; i++)
        sketch->piles.items[i].weight = 1;
    Folded folded = {sketch->piles.count};
    Sketch unfolded = copy_of(sketch);
    if (sketch->piles.count > MAX_BOXES_WITH_EVERY_RUN) {
        folding.depth = 1;
        fold(&folding, same_flow_or_activity, FEW);
        fold(&folding, same_place_and_folded_use, FEW);
    }
    folded.is_overview = !is_readable(sketch, MAX_UNFOLDED_BOXES) && !fold_alike(&folding);
    if (folded.is_overview) {
        *sketch = unfolded;
        fold_by_place(&(Folding){sketch, sketch_neighbours(sketch)});
    }
    drop_rereading(sketch);
    if (folded.is_overview)
        folded.left_out = sketch_keep_main_routes(sketch);
    return folded;
}
