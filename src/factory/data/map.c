#include "factory/data/map.h"

#include "base/limits.h"
#include "base/parallel.h"

// Two names can only meet if the stem of one begins the other's.
static Str stem_of(Str name) {
    size_t length = 0;
    while (length < name.length && name.bytes[length] != '*' && name.bytes[length] != '?' &&
           name.bytes[length] != UNKNOWN_PART)
        length++;
    return str_slice(name, 0, length);
}

static int compare_items(const void *a, const void *b) {
    DataName first = (*(const DataItem *const *)a)->data;
    DataName second = (*(const DataItem *const *)b)->data;
    int order = name_compare(first.name, second.name);
    order = order ? order : name_compare(first.store, second.store);
    order = order ? order : (int)first.kind - (int)second.kind;
    return order ? order : str_compare(first.name, second.name);
}

static void add_use(Arena *arena, DataMap *map, const DataUse *use) {
    uint64_t memory[64];
    Arena scratch = ARENA_ON_STACK(memory);
    Str key = data_key(&scratch, use->data);
    DataItem *item = map_get(&map->by_key, key);
    if (!item) {
        item = ARENA_NEW(arena, DataItem);
        item->data = use->data;
        map_add(arena, &map->by_key, arena_copy(arena, key), item);
        VEC_PUSH(arena, map->items, item);
    }
    arena_release(&scratch);
    item->access |= use->access;
    VEC_PUSH(arena, item->uses, use);
}

static void index_items(Arena *arena, DataMap *map) {
    VEC_SORT(map->items, compare_items);
    VEC_EACH (const DataItem *, item, map->items) {
        ((DataItem *)item)->index = item_index;
        // A table whose name is whole meets no longer name.
        Str stem = stem_of(item->data.name);
        if (item->data.kind == DATA_TABLE && stem.length == item->data.name.length)
            continue;
        map->stem_lengths |= (uint64_t)1 << stem.length % 64;
        void **slot = map_slot(arena, &map->by_stem, stem);
        DataItems *alike = *slot = *slot ? *slot : ARENA_NEW(arena, DataItems);
        VEC_PUSH(arena, *alike, item);
    }
}

DataMap data_map_of(Arena *arena, DataUses uses) {
    DataMap map = {0};
    VEC_EACH (const DataUse *, use, uses)
        add_use(arena, &map, use);
    index_items(arena, &map);
    return map;
}

// The study gives the DataJobs of a resource that are to be on the map.
static const DataMap *draw_map(Arena *arena, const Analysis *analysis, Study *study,
                               Deferred needed) {
    DataMap *map = ARENA_NEW(arena, DataMap);
    const Factory *factory = analysis_factory(analysis, needed);
    map->is_partial = factory->is_partial;
    VEC_EACH (const Resource *, resource, factory->resources) {
        if (resource->document->is_deferred)
            continue;
        const Flow *flow = analysis_flow(analysis, resource);
        map->is_partial |= resource->is_broken || (flow && !flow->is_readable);
        if (!resource_does_work(resource))
            continue;
        const DataJobs *jobs = analysis_study(analysis, resource, study);
        VEC_EACH (const DataJob *, job, *jobs) {
            VEC_PUSH(arena, map->jobs, job);
            for (size_t i = 0; i < job->uses.count; i++)
                add_use(arena, map, &job->uses.items[i]);
        }
    }
    index_items(arena, map);
    return map;
}

static const DataJobs *jobs_for_map(Arena *arena, const Analysis *analysis,
                                    const Resource *resource, ActivityFilter *is_wanted) {
    DataJobs *jobs = ARENA_NEW(arena, DataJobs);
    if (resource->original == resource && !resource->is_broken)
        *jobs = resource->pipeline ? pipeline_jobs(arena, analysis, resource->pipeline, is_wanted)
                                   : resource_jobs(analysis, resource);
    return jobs;
}

static const void *study_all_jobs(Arena *arena, const Analysis *analysis,
                                  const Resource *resource) {
    return jobs_for_map(arena, analysis, resource, NULL);
}

static const void *survey_all_data(Arena *arena, const Analysis *analysis) {
    return draw_map(arena, analysis, study_all_jobs, DEFERRED_ALL);
}

const DataMap *analysis_data_map(const Analysis *analysis) {
    analysis_share_study(analysis, study_all_jobs);
    return analysis_survey(analysis, survey_all_data);
}

static void ask_for_map(void *analysis, size_t thread) {
    (void)thread;
    analysis_data_map(analysis);
}

const DataMap *data_map_on_all_cores(const Analysis *analysis) {
    parallel_for(parallel_thread_count(), ask_for_map, (void *)analysis);
    return analysis_data_map(analysis);
}

static const void *study_file_jobs(Arena *arena, const Analysis *analysis,
                                   const Resource *resource) {
    return jobs_for_map(arena, analysis, resource, activity_may_use_files);
}

static const void *survey_files(Arena *arena, const Analysis *analysis) {
    return draw_map(arena, analysis, study_file_jobs, DEFERRED_ALL);
}

const DataMap *analysis_file_map(const Analysis *analysis) {
    analysis_share_study(analysis, study_file_jobs);
    return analysis_survey(analysis, survey_files);
}

static bool runs_flow(const Analysis *analysis, const Activity *activity) {
    (void)analysis;
    return activity_is(activity, ACTIVITY_RUN_FLOW);
}

static const void *study_flow_jobs(Arena *arena, const Analysis *analysis,
                                   const Resource *resource) {
    return jobs_for_map(arena, analysis, resource, runs_flow);
}

static const void *survey_flow_data(Arena *arena, const Analysis *analysis) {
    return draw_map(arena, analysis, study_flow_jobs, DEFERRED_OTHERS);
}

const DataMap *analysis_flow_map(const Analysis *analysis) {
    analysis_share_study(analysis, study_flow_jobs);
    return analysis_survey(analysis, survey_flow_data);
}

static size_t first_from(DataItems items, Str name) {
    size_t at = 0;
    FIRST_INDEX_WHERE(at, items.count, name_compare(items.items[at]->data.name, name) >= 0);
    return at;
}

typedef struct {
    Arena *arena;
    DataName data;
    uint32_t access;
    size_t allowance; // of items and uses
    DataItems found;
} Search;

static bool spend(Search *search, size_t amount) {
    search->allowance -= amount < search->allowance ? amount : search->allowance;
    return search->allowance > 0;
}

static void offer(Search *search, const DataItem *item) {
    if (item->access & search->access && data_overlaps(item->data, search->data) != ANSWER_NO &&
        spend(search, item->uses.count))
        VEC_PUSH(search->arena, search->found, item);
}

static void find_items(Search *search, const DataMap *map) {
    Str stem = stem_of(search->data.name);
    for (size_t length = 0; length < stem.length; length++) {
        const DataItems *alike = map->stem_lengths >> length % 64 & 1
                                     ? map_get(&map->by_stem, str_slice(stem, 0, length))
                                     : NULL;
        for (size_t i = 0; alike && i < alike->count && spend(search, 1); i++)
            offer(search, alike->items[i]);
    }
    for (size_t i = first_from(map->items, stem); i < map->items.count && spend(search, 1); i++) {
        const DataItem *item = map->items.items[i];
        if (item->data.name.length < stem.length ||
            !name_equal(str_slice(item->data.name, 0, stem.length), stem))
            break;
        offer(search, item);
    }
}

DataItems data_map_overlapping_with(Arena *arena, const DataMap *map, DataName data,
                                    uint32_t access) {
    Search search = {arena, data, access, SIZE_MAX};
    find_items(&search, map);
    return search.found;
}

DataItems data_map_overlapping(Arena *arena, const DataMap *map, DataName data) {
    return data_map_overlapping_with(arena, map, data, ~0U);
}

static bool find_uses(Search search, const DataMap *map, const DataUse *use, DataUses *found) {
    find_items(&search, map);
    for (size_t i = 0; search.allowance && i < search.found.count; i++)
        VEC_EACH (const DataUse *, other, search.found.items[i]->uses)
            if (other->access & search.access && other != use)
                VEC_PUSH(search.arena, *found, other);
    return search.allowance > 0;
}

DataUses data_map_meeting(Arena *arena, const DataMap *map, const DataUse *use, uint32_t access) {
    DataUses found = {0};
    find_uses((Search){arena, use->data, access, SIZE_MAX}, map, use, &found);
    return found;
}

bool data_map_meeting_few(Arena *arena, const DataMap *map, const DataUse *use, uint32_t access,
                          DataUses *found) {
    *found = (DataUses){0};
    return find_uses((Search){arena, use->data, access, MAX_COMPARED_USES}, map, use, found);
}
