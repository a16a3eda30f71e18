#include "review/graph/factory.h"

#include "base/limits.h"
#include "base/path.h"
#include "factory/data/map.h"
#include "load/document.h"
#include "review/graph/picture.h"
#include "review/graph/wording.h"

// What the picture does with one item of the map.
typedef struct {
    bool is_read;
    bool is_written;
    bool is_copied_to;
    const DataItem *drawn_as; // where that is another item
} ItemRole;

typedef struct {
    const DataJob *job;
    DataUses inputs, outputs;
    bool has_unread_code;
} Move;

typedef struct {
    Sketch sketch;
    DataItems idle_data;
    size_t overlaps;

    // Of the factory in hand.
    size_t factory;
    const DataMap *map;
    ItemRole *roles; // by item
} Tracing;

static bool is_unread_sql(const DataUse *use) {
    return use->access & DATA_CALLS && use->sql && !use->table;
}

// By use: whether rows pass from it to another use of the job, or the other way.
static bool *uses_with_rows(Arena *arena, const DataJob *job) {
    bool *has_rows = ARENA_ARRAY(arena, bool, job->uses.count + 1);
    for (size_t i = 0; i < job->uses.count; i++) {
        const DataUse *use = &job->uses.items[i];
        if (job->uses.count > MAX_PAIRED_USES) {
            has_rows[i] = use->access & (DATA_READS | DATA_WRITES);
            continue;
        }
        Arena scratch = {0};
        DataUses outlets =
            use->access & (DATA_READS | DATA_CALLS) ? use_outlets(&scratch, use) : (DataUses){0};
        VEC_EACH (const DataUse *, outlet, outlets)
            has_rows[i] = has_rows[outlet - job->uses.items] = true;
        arena_release(&scratch);
    }
    return has_rows;
}

// Code stands in for a source or a target only where no name does.
static Move move_of(Arena *arena, const DataJob *job) {
    Move move = {job};
    const bool *has_rows = uses_with_rows(arena, job);
    const DataUse *unread_source = NULL;
    for (size_t i = 0; i < job->uses.count; i++) {
        const DataUse *use = &job->uses.items[i];
        bool is_sink =
            use->access & DATA_WRITES || (use->access & DATA_CALLS && i + 1 == job->uses.count);
        if (!has_rows[i]) {
            move.has_unread_code |= (use->access & DATA_CALLS) != 0;
        } else if (is_unread_sql(use)) {
            unread_source = use;
        } else {
            DataUses *side = is_sink ? &move.outputs : &move.inputs;
            VEC_PUSH(arena, *side, use);
        }
    }
    if (unread_source && !move.inputs.count)
        VEC_PUSH(arena, move.inputs, unread_source);
    else
        move.has_unread_code |= unread_source != NULL;
    return move;
}

static const DataItem *item_of(Tracing *tracing, const DataUse *use) {
    return map_get(&tracing->map->by_key, data_key(tracing->sketch.arena, use->data));
}

static size_t pile_of_item(Tracing *tracing, const DataItem *item) {
    const DataItem *other = tracing->roles[item->index].drawn_as;
    return sketch_add_data(&tracing->sketch,
                           (Thing){tracing->factory, (other ? other : item)->data});
}

// A name that says nothing must not join the job that writes it to one that reads it.
static size_t pile_of_use(Tracing *tracing, const DataUse *use, bool is_output) {
    Arena *arena = tracing->sketch.arena;
    bool is_nameless = data_is_vague(use->data) && str_starts_with(use->data.name, UNKNOWN_TEXT);
    if (!is_nameless && use->data.kind != DATA_OPAQUE)
        return pile_of_item(tracing, item_of(tracing, use));
    const Resource *dataset = use->data.kind == DATA_OPAQUE ? NULL : use->dataset;
    Str key = ARENA_JOIN(arena, data_key(arena, use->data), str(is_output ? ">" : "<"),
                         dataset ? dataset->name : (Str){0});
    return sketch_add(&tracing->sketch, key, (Thing){tracing->factory, use->data, dataset});
}

static void add_move(Tracing *tracing, Move move, size_t number) {
    Sketch *sketch = &tracing->sketch;
    const DataJob *job = move.job;
    size_t work = sketch_add(sketch, str(arena_format(sketch->arena, "%zu", number)),
                             (Thing){tracing->factory, .resource = job->resource, job->activity,
                                     job->flow ? job->flow->resource : NULL, move.has_unread_code});
    VEC_EACH (const DataUse *, use, move.inputs)
        sketch_link(sketch, (Line){pile_of_use(tracing, use, false), work,
                                   data_is_certain(use->data) && !is_unread_sql(use)});
    VEC_EACH (const DataUse *, use, move.outputs)
        sketch_link(sketch,
                    (Line){work, pile_of_use(tracing, use, true), data_is_certain(use->data)});
}

// Up to its first wildcard.
static DataName folder_of(DataName data) {
    Str rest = data.name;
    data.name = str_next_field(&rest, '*');
    return data;
}

static bool begins(Str name, Str start) {
    return name.length >= start.length && name_equal(str_slice(name, 0, start.length), start);
}

// No also for a mere chance that would fill the picture with lines: where what is read has a
// writer of its own name, where only an unknown beginning makes the two meet, and where a flow
// would have to give one of its part files that very name.
static Answer supplies(const Tracing *tracing, const DataItem *written, const DataItem *read) {
    Answer answer = uses_overlap(&(DataUse){.access = DATA_WRITES, .data = written->data},
                                 &(DataUse){.access = DATA_READS, .data = read->data});
    Str from = written->data.name;
    Str to = read->data.name;
    if (answer != ANSWER_UNKNOWN)
        return answer;
    if (data_is_vague(written->data) || tracing->roles[read->index].is_written)
        return ANSWER_NO;
    if (begins(from, to) || str_starts_with(from, UNKNOWN_TEXT) ||
        str_starts_with(to, UNKNOWN_TEXT))
        return begins(from, to) || begins(to, from) ? ANSWER_UNKNOWN : ANSWER_NO;
    bool gets_part_files =
        name_ends_with(from, "/") && !tracing->roles[written->index].is_copied_to;
    return gets_part_files && data_is_one_file(read->data) ? ANSWER_NO : ANSWER_UNKNOWN;
}

// Joins what is read to what is written under another name. A folder that is read as "sales/**"
// or "sales/*.csv" is the one that is written as "sales/", and needs no box of its own.
static void join_to_writers(Tracing *tracing, const DataItem *read) {
    Arena scratch = {0};
    DataItems met =
        data_map_overlapping_with(&scratch, tracing->map, read->data, DATA_WRITES | DATA_CALLS);
    tracing->overlaps += met.count;
    DataItems written = {0};
    VEC_EACH (const DataItem *, item, met)
        if (item != read && tracing->roles[item->index].is_written &&
            supplies(tracing, item, read) != ANSWER_NO)
            VEC_PUSH(&scratch, written, item);
    VEC_EACH (const DataItem *, item, written) {
        Answer answer = supplies(tracing, item, read);
        if (written.count == 1 && (answer == ANSWER_YES || !text_is_known(read->data.name)) &&
            !tracing->roles[read->index].is_written &&
            name_equal(item->data.store, read->data.store) &&
            data_same_name(folder_of(item->data), folder_of(read->data))) {
            tracing->roles[read->index].drawn_as = item;
            break;
        }
        size_t from = pile_of_item(tracing, item);
        sketch_link(&tracing->sketch,
                    (Line){from, pile_of_item(tracing, read), answer == ANSWER_YES});
    }
    arena_release(&scratch);
}

static void add_factory(Tracing *tracing) {
    Arena *arena = tracing->sketch.arena;
    ItemRole *roles = tracing->roles = ARENA_ARRAY(arena, ItemRole, tracing->map->items.count + 1);
    VEC(Move) moves = {0};
    VEC_EACH (const DataJob *, job, tracing->map->jobs) {
        Move move = move_of(arena, job);
        VEC_EACH (const DataUse *, use, move.inputs)
            roles[item_of(tracing, use)->index].is_read = true;
        VEC_EACH (const DataUse *, use, move.outputs) {
            ItemRole *role = &roles[item_of(tracing, use)->index];
            role->is_written = true;
            role->is_copied_to |= !job->flow;
        }
        if (move.inputs.count || move.outputs.count)
            VEC_PUSH(arena, moves, move);
    }
    VEC_EACH (const DataItem *, item, tracing->map->items)
        if (roles[item->index].is_read && !data_is_vague(item->data) &&
            tracing->overlaps <= MAX_DRAWN_OVERLAPS)
            join_to_writers(tracing, item);
    VEC_EACH (Move, move, moves)
        add_move(tracing, move, move_index);
    VEC_EACH (const DataItem *, item, tracing->map->items) {
        if (roles[item->index].is_read || roles[item->index].is_written)
            continue;
        if (item->data.kind == DATA_OPAQUE)
            pile_of_item(tracing, item);
        else if (!data_is_vague(item->data) && !name_is(item->data.name, "/"))
            VEC_PUSH(arena, tracing->idle_data, item);
    }
}

static int compare_by_uses(const void *left, const void *right) {
    const DataItem *a = *(const DataItem *const *)left;
    const DataItem *b = *(const DataItem *const *)right;
    if (a->uses.count != b->uses.count)
        return a->uses.count > b->uses.count ? -1 : 1;
    return str_compare(a->data.name, b->data.name);
}

static void note_omissions(Arena *arena, Graph *graph, Tracing *tracing) {
    Arena *scratch = tracing->sketch.arena;
    NameSet names = {0};
    VEC_SORT(tracing->idle_data, compare_by_uses);
    VEC_EACH (const DataItem *, item, tracing->idle_data)
        name_set_add(scratch, &names, drawn_name(scratch, item->data));
    if (names.names.count)
        VEC_PUSH(arena, graph->notes,
                 ARENA_JOIN(arena,
                            str("Left out: data that no rows are seen to move to or from, as with "
                                "logs and lookups: "),
                            name_set_summary(scratch, &names, MAX_NAMES_IN_A_LINE), str(".")));
    if (tracing->overlaps > MAX_DRAWN_OVERLAPS)
        VEC_PUSH(arena, graph->notes,
                 str("Too many wildcards and unknown names meet, so some lines between data are "
                     "missing."));
    if (!graph->edges.count)
        VEC_PUSH(arena, graph->notes,
                 str("No flow or activity is seen to move rows from one place to another."));
}

Graph graph_of_factories(Arena *arena, Str name, const Analysis *const *analyses, size_t count) {
    Arena scratch = {0};
    Graph graph = {arena_copy(arena, name)};
    Tracing tracing = {{&scratch}};
    StrVec names = {0};
    bool is_partial = false;
    for (; tracing.factory < count; tracing.factory++) {
        const Resource *resource = analysis_resources(analyses[tracing.factory]).items[0];
        Str path = resource->document->file->path;
        VEC_PUSH(&scratch, names,
                 resource->template ? path : path_parent(&scratch, path_parent(&scratch, path)));
        tracing.map = data_map_on_all_cores(analyses[tracing.factory]);
        is_partial |= tracing.map->is_partial;
        add_factory(&tracing);
    }
    graph_add_sketch(arena, &graph, &tracing.sketch, names,
                     "To follow one table or file, run \"dflint impact NAME --format mermaid\". To "
                     "see one pipeline, run \"dflint graph --pipeline NAME\".");
    note_omissions(arena, &graph, &tracing);
    if (is_partial)
        VEC_PUSH(arena, graph.notes,
                 str("Part of the factory could not be read, so data may be missing. \"dflint "
                     "check\" says why."));
    arena_release(&scratch);
    return graph;
}
