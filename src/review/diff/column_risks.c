// Columns that a sink or a Copy no longer writes, or a dataset no longer declares.
#include "base/limits.h"
#include "factory/data/columns.h"
#include "review/diff/risks.h"
#include "review/impact/impact.h"

typedef struct {
    Arena arena;
    size_t work; // of all impacts so far
} Search;

// The columns that one writer or dataset has lost.
typedef struct {
    Pair *pair;
    const char *loser; // "sink Out of data flow Load"
    StrVec columns;
    bool is_certain;
    bool is_declared; // by a dataset, which only describes the data
} Loss;

// Lost columns that have the same readers.
typedef struct {
    Str readers;
    bool is_certain;
    StrVec columns;
} Readership;

// "a, b and c", or "a, b and 7 more".
static Str listed(Arena *arena, StrVec names) {
    Buffer text = {0};
    for (size_t i = 0; i < names.count && i < MAX_DIFF_COLUMNS; i++)
        buffer_format(&text, "%s%.*s",
                      !i                     ? ""
                      : i + 1 == names.count ? " and "
                                             : ", ",
                      STR_ARG(names.items[i]));
    if (names.count > MAX_DIFF_COLUMNS)
        buffer_format(&text, " and %u more", names.count - MAX_DIFF_COLUMNS);
    return buffer_finish(&text, arena);
}

// NULL unless the entry is a reader that the loss can break.
static const char *reader_name(Arena *arena, Loss loss, const ImpactEntry *entry) {
    Place place = entry->place;
    // A Copy without a mapping goes by the data, whatever its dataset declares.
    if (entry->is_link || entry->is_vague || place.resource->kind == RESOURCE_DATASET ||
        (loss.is_declared && strcmp(entry->use, "copies") == 0))
        return NULL;
    return actor_name(arena, "activity", place.activity ? place.activity->name : (Str){0},
                      place.resource);
}

// Where some readers are certain, it names only those. `readers` is empty without any.
static Readership readers_of(Search *search, Loss loss, const DataUse *use, Str column) {
    Arena arena = {0};
    Impact impact = {&arena, pair_analysis(loss.pair, NEW), column};
    ImpactEntries entries = impact_readers(&impact, use);
    search->work += impact.work;
    Readership found = {0};
    VEC_EACH (const ImpactEntry *, entry, entries)
        found.is_certain |= entry->is_certain && reader_name(&arena, loss, entry);
    Map seen = {0};
    StrVec names = {0};
    VEC_EACH (const ImpactEntry *, entry, entries) {
        const char *name =
            entry->is_certain == found.is_certain ? reader_name(&arena, loss, entry) : NULL;
        if (name && map_add(&arena, &seen, str(name), entry))
            VEC_PUSH(&arena, names, str(name));
    }
    found.readers = listed(&search->arena, names);
    arena_release(&arena);
    return found;
}

static void note_readers(Search *search, Loss loss, const DataUse *use) {
    Arena *arena = &search->arena;
    VEC(Readership *) all = {0};
    Map by_readers[2] = {0}; // by certainty
    VEC_EACH (Str, column, loss.columns) {
        if (search->work > MAX_IMPACT_USES || data_is_vague(use->data))
            break;
        Readership found = readers_of(search, loss, use, column);
        if (!found.readers.length)
            continue;
        void **slot = map_slot(arena, &by_readers[found.is_certain], found.readers);
        if (!*slot)
            VEC_PUSH(arena, all,
                     *slot = memcpy(ARENA_NEW(arena, Readership), &found, sizeof found));
        VEC_PUSH(arena, ((Readership *)*slot)->columns, str(spoken_name(arena, column)));
    }
    const char *verb = loss.is_declared  ? "no longer declares"
                       : loss.is_certain ? "no longer writes"
                                         : "may no longer write";
    VEC_EACH (const Readership *, found, all) {
        size_t count = found->columns.count;
        Str columns = listed(arena, found->columns);
        pair_add_risk(loss.pair, RISK_COLUMN, loss.is_certain && found->is_certain,
                      "%s %s column%s %.*s of %s, which %s read by %.*s", loss.loser, verb,
                      plural(count), STR_ARG(columns), data_phrase(arena, use->data),
                      !found->is_certain ? "may be"
                      : count == 1       ? "is"
                                         : "are",
                      STR_ARG(found->readers));
    }
}

static Str owned_key(Arena *arena, Str owner, const DataUse *use) {
    return ARENA_JOIN(arena, owner, str("\n"), data_key(arena, use->data));
}

static bool writes_rows(const DataUse *use) {
    return use->is_main && use->access & DATA_WRITES;
}

// Data that it did not write before has lost nothing.
static void search_flow(Search *search, Pair *pair, const Flow *const flows[2]) {
    Arena *arena = &search->arena;
    Map losses = {0};
    VEC_EACH (ElementDiff, element, pair->diff.elements) {
        StrVec *lost = ARENA_NEW(arena, StrVec);
        VEC_EACH (Delta, change, element.changes)
            if (strcmp(change.topic, "column") == 0 && !change.new_value.bytes)
                VEC_PUSH(arena, *lost, change.key);
        if (lost->count)
            map_add(arena, &losses, element.name, lost);
    }
    if (!losses.count)
        return;
    Map written = {0};
    DataUses uses = flow_uses(flows[OLD]);
    VEC_EACH (const DataUse *, use, uses)
        if (writes_rows(use))
            map_add(arena, &written, data_key(arena, use->data), use);
    Map seen = {0};
    uses = flow_uses(flows[NEW]);
    VEC_EACH (const DataUse *, use, uses) {
        const Step *sink = use->step;
        const StrVec *lost = map_get(&losses, sink->name);
        if (lost && writes_rows(use) && map_get(&written, data_key(arena, use->data)) &&
            map_add(arena, &seen, owned_key(arena, sink->name, use), use))
            note_readers(search,
                         (Loss){pair, actor_name(arena, "sink", sink->name, flows[NEW]->resource),
                                *lost, !step_columns(sink).drifts},
                         use);
    }
}

// By its mapping, or else its query. None when they are not known.
static StrVec columns_of_copy(Arena *arena, const DataJob *job) {
    StrVec names = {0};
    CopyMapping mapping = copy_mapping(arena, job->activity);
    VEC_EACH (ColumnPair, pair, mapping.pairs)
        VEC_PUSH(arena, names, pair.sink.name.length ? pair.sink.name : pair.source.name);
    const DataUse *source = &job->uses.items[0];
    const SqlSummary *sql = source->is_main ? source->sql : NULL;
    if (!names.count && !mapping.is_computed && sql && !sql->is_partial && sql->rows.count == 1 &&
        !sql->rows.items[0].is_partial && !sql->rows.items[0].stars.count)
        VEC_EACH (SqlOutput, output, sql->rows.items[0].outputs)
            VEC_PUSH(arena, names, output.name);
    JSON_EACH (column, names.count && !mapping.pairs.count
                           ? json_path(job->activity->settings, "source.additionalColumns")
                           : NULL)
        VEC_PUSH(arena, names, json_text(json_get(column, "name")));
    return names;
}

// An empty list says that the columns are not known.
static StrVec names_beyond(Arena *arena, StrVec before, StrVec after) {
    Map kept = {0};
    VEC_EACH (Str, name, after)
        map_add(arena, &kept, name, &kept);
    StrVec lost = {0};
    VEC_EACH (Str, name, before)
        if (after.count && name.length && map_add(arena, &kept, name, &kept))
            VEC_PUSH(arena, lost, name);
    return lost;
}

// What a Copy writes; NULL for any other job.
static const DataUse *target_of_copy(const DataJob *job) {
    return activity_is(job->activity, ACTIVITY_COPY) && job->uses.count &&
                   writes_rows(&VEC_LAST(job->uses))
               ? &VEC_LAST(job->uses)
               : NULL;
}

static void search_pipeline(Search *search, Pair *pair) {
    Arena *arena = &search->arena;
    Map old_jobs = {0};
    DataJobs jobs = resource_jobs(pair_analysis(pair, OLD), pair_resource(pair, OLD));
    VEC_EACH (const DataJob *, job, jobs)
        if (target_of_copy(job))
            map_add(arena, &old_jobs, owned_key(arena, job->activity->name, target_of_copy(job)),
                    job);
    Map seen = {0};
    jobs = resource_jobs(pair_analysis(pair, NEW), pair_resource(pair, NEW));
    VEC_EACH (const DataJob *, job, jobs) {
        const Activity *partner = activity_partner(pair, NEW, job->activity);
        const DataUse *target = partner ? target_of_copy(job) : NULL;
        Str key = target ? owned_key(arena, partner->name, target) : (Str){0};
        const DataJob *before = target ? map_get(&old_jobs, key) : NULL;
        if (!before || !map_add(arena, &seen, key, job))
            continue;
        StrVec lost =
            names_beyond(arena, columns_of_copy(arena, before), columns_of_copy(arena, job));
        note_readers(search,
                     (Loss){pair, actor_name(arena, "activity", job->activity->name, job->resource),
                            lost, true},
                     target);
    }
}

// One use for each piece of data that is read through the dataset, under its pointer_key.
static const void *survey_datasets(Arena *arena, const Analysis *analysis) {
    Map *by_dataset = ARENA_NEW(arena, Map);
    Map seen = {.match_case = true};
    by_dataset->match_case = true;
    VEC_EACH (const DataItem *, item, analysis_data_map(analysis)->items) {
        VEC_EACH (const DataUse *, use, item->uses) {
            if (!use->dataset || use->sql || !(use->access & DATA_READS) ||
                !map_add(arena, &seen, pointer_key(arena, use->dataset, item), use))
                continue;
            void **slot = map_slot(arena, by_dataset, pointer_key(arena, use->dataset, NULL));
            DataUses *uses = *slot = *slot ? *slot : ARENA_NEW(arena, DataUses);
            VEC_PUSH(arena, *uses, use);
        }
    }
    return by_dataset;
}

static void search_dataset(Search *search, Pair *pair) {
    Arena *arena = &search->arena;
    const Resource *dataset = pair_resource(pair, NEW);
    StrVec lost = names_beyond(
        arena, dataset_columns(pair_analysis(pair, OLD), pair_resource(pair, OLD))->names,
        dataset_columns(pair_analysis(pair, NEW), dataset)->names);
    if (!lost.count)
        return;
    const DataUses *uses = map_get(analysis_survey(pair_analysis(pair, NEW), survey_datasets),
                                   pointer_key(arena, dataset, NULL));
    for (size_t i = 0; uses && i < uses->count; i++)
        note_readers(search,
                     (Loss){pair, actor_name(arena, "", (Str){0}, dataset), lost, true, true},
                     uses->items[i]);
}

void find_column_risks(Pairs pairs) {
    Search search = {0};
    VEC_EACH (Pair *, pair, pairs) {
        const Resource *before = pair_resource(pair, OLD);
        const Resource *after = pair_resource(pair, NEW);
        if (!pair->diff.mark || !before || !after || before->is_broken || after->is_broken)
            continue;
        const Flow *flows[2] = {analysis_flow(pair_analysis(pair, OLD), before),
                                analysis_flow(pair_analysis(pair, NEW), after)};
        if (flows[OLD] && flows[NEW])
            search_flow(&search, pair, flows);
        else if (after->pipeline)
            search_pipeline(&search, pair);
        else if (after->kind == RESOURCE_DATASET)
            search_dataset(&search, pair);
    }
    arena_release(&search.arena);
}
