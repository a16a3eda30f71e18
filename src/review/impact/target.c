// From the name that a person gives to the data or the resource that it means.
#include "factory/data/columns.h"
#include "factory/data/site.h"
#include "review/impact/impact.h"
#include "review/impact/trail.h"

static void start_at(Impact *impact, DataName data) {
    impact_section(impact, (ImpactSection){.data = data,
                                           .column = impact->column,
                                           .is_certain = data_is_certain(data),
                                           .is_start = true});
}

static bool ends_with_part(Str name, char separator, Str part) {
    return name.length > part.length && name.bytes[name.length - part.length - 1] == separator &&
           name_equal(str_from(name, name.length - part.length), part);
}

// A table may go without its schema, and a file without its folder.
static void add_data(Impact *impact, Str target) {
    Arena *arena = impact->arena;
    const DataMap *map = analysis_data_map(impact->analysis);
    Site table = {0};
    site_name_table(&table, target);
    Str qualified = site_data(arena, &table, false).name;
    DataName file = {DATA_FILES, str(UNKNOWN_TEXT),
                     data_path(arena, (Str){0}, (Str){0}, target, false)};
    DataName folder = {DATA_FILES, file.store, data_path(arena, (Str){0}, target, (Str){0}, true)};
    Str prefix = str_slice(folder.name, 0,
                           folder.name.length - strlen("**") * name_ends_with(folder.name, "**"));
    size_t before = impact->sections.count;
    VEC_EACH (const DataItem *, item, map->items) {
        DataName data = item->data;
        bool is_in_database =
            !table.database.length || ends_with_part(data.store, '/', table.database);
        bool is_named =
            data.kind == DATA_TABLE
                ? name_equal(data.name, target) ||
                      (is_in_database && name_equal(data.name, qualified)) ||
                      (!table.schema.length && ends_with_part(data.name, '.', table.table))
                : data.kind == DATA_FILES &&
                      (name_equal(data.name, file.name) ||
                       (data_is_one_file(data) && ends_with_part(data.name, '/', file.name)));
        if (is_named)
            start_at(impact, data);
        else if (data.kind == DATA_FILES && data.name.length >= prefix.length &&
                 name_equal(str_slice(data.name, 0, prefix.length), prefix) &&
                 item->uses.items[0]->access != DATA_AWAITS)
            start_at(impact, (DataName){DATA_FILES, data.store, folder.name, data.service});
    }
    // Otherwise it is known only through a wildcard or a pattern.
    const DataName candidates[] = {file, {DATA_TABLE, file.store, qualified}};
    for (size_t i = 0; i < COUNT_OF(candidates) && impact->sections.count == before; i++) {
        DataItems items = data_map_overlapping(arena, map, candidates[i]);
        VEC_EACH (const DataItem *, item, items)
            if (!data_is_vague(item->data) && str_contains(item->data.name, i ? "." : "/") &&
                !name_is(item->data.name, "/") && !str_starts_with(item->data.name, "*"))
                start_at(impact, (DataName){item->data.kind, item->data.store, candidates[i].name,
                                            item->data.service});
    }
}

static bool is_started_by(const Analysis *analysis, const DataJob *job, const Resource *starter) {
    Invocations invocations = job_invocations(analysis, job);
    VEC_EACH (const Invocation *, invocation, invocations)
        for (const Invocation *above = invocation; above; above = above->caller)
            if (above->pipeline == starter || above->trigger == starter)
                return true;
    return job->resource == starter;
}

static bool is_work_of(const Analysis *analysis, const DataJob *job, const Resource *resource) {
    if (resource->kind != RESOURCE_FLOW)
        return (resource->pipeline || resource->kind == RESOURCE_TRIGGER) &&
               is_started_by(analysis, job, resource);
    for (size_t i = 0; job->flow && i < job->flow->steps.count; i++)
        if (job->flow->steps.items[i]->flowlet.target == resource)
            return true;
    return job->flow && job->flow->resource == resource;
}

// What a flow, a pipeline or a trigger writes or, upstream, reads.
static void add_work(Trail trail, const DataUse *use) {
    Impact *impact = trail.impact;
    trail.use = use;
    if (impact->is_upstream && impact->column.length && use->access & DATA_WRITES)
        follow_column_up(trail);
    else if (use->access & (!impact->is_upstream    ? DATA_WRITES | DATA_CALLS
                            : impact->column.length ? 0
                                                    : DATA_READS | DATA_CALLS))
        trail_lead(trail, use, impact->column);
}

// A name that is too vague to look for elsewhere is still a use of the dataset.
static void add_use_through(Trail trail, const DataUse *use) {
    trail.use = use;
    if (!data_is_vague(use->data))
        start_at(trail.impact, use->data);
    else if (!trail.impact->is_upstream || use->access & DATA_WRITES)
        follow_use(trail);
}

static void add_resource(Impact *impact, const Resource *resource) {
    const Analysis *analysis = impact->analysis;
    Trail trail = {impact,
                   impact_section(impact, (ImpactSection){.resource = resource,
                                                          .column = impact->column,
                                                          .is_certain = true}),
                   .is_certain = true};
    VEC_EACH (const Resource *, user, analysis_resources(analysis)) {
        // For a column, the uses say more, but a script that we cannot read has none.
        const Flow *flow = analysis_flow(analysis, user);
        bool is_unread = user->kind == RESOURCE_FLOW && !(flow && flow->is_readable);
        Links links =
            impact->column.length && !is_unread ? (Links){0} : analysis_links(analysis, user);
        VEC_EACH (Link, link, links)
            if (link.reference.target == resource)
                trail_note(trail_in_doubt(trail, impact->column.length),
                           link.activity ? at_activity(link.activity, link.reference.name_json)
                                         : at_json(user, link.reference.name_json),
                           "refers to", (Str){0});
    }
    size_t before = impact->sections.count;
    VEC_EACH (const DataJob *, job, analysis_data_map(analysis)->jobs) {
        bool is_own = is_work_of(analysis, job, resource);
        for (size_t i = 0; i < job->uses.count; i++) {
            const DataUse *use = &job->uses.items[i];
            if (is_own)
                add_work(trail, use);
            else if ((use->dataset == resource || use->service == resource) &&
                     use->data.kind != DATA_OPAQUE)
                add_use_through(trail, use);
        }
    }
    if (resource->kind != RESOURCE_DATASET || resource->is_broken ||
        impact->sections.count > before)
        return;
    Scope none = {analysis_formulas(analysis, resource)};
    Site site = site_of(impact->arena, analysis, (Reference){RESOURCE_DATASET, .target = resource},
                        (Caller){&none}, (Caller){0});
    DataName data = site_data(impact->arena, &site, false);
    if (!data_is_vague(data))
        start_at(impact, data);
}

bool impact_add_target(Impact *impact, Str target) {
    const Factory *factory = analysis_factory(impact->analysis, DEFERRED_ALL);
    data_map_on_all_cores(impact->analysis);
    for (ResourceKind kind = RESOURCE_FLOW; kind < RESOURCE_KIND_COUNT; kind++)
        if (factory_find(factory, kind, target))
            add_resource(impact, factory_find(factory, kind, target));
    if (str_trim(target).length)
        add_data(impact, target);
    return impact->sections.count > 0;
}

void impact_suggest_target(Impact *impact, Suggestion *suggestion) {
    VEC_EACH (const DataItem *, item, analysis_data_map(impact->analysis)->items) {
        Str name = item->data.name;
        if (item->data.kind == DATA_OPAQUE || !text_is_known(name))
            continue;
        suggestion_offer(suggestion, name);
        while (str_contains(name, item->data.kind == DATA_TABLE ? "." : "/")) {
            str_next_field(&name, item->data.kind == DATA_TABLE ? '.' : '/');
            suggestion_offer(suggestion, name);
            suggestion_offer(suggestion, str_slice(item->data.name, 0,
                                                   item->data.name.length - name.length - 1));
        }
    }
    VEC_EACH (const Resource *, resource, analysis_resources(impact->analysis))
        suggestion_offer(suggestion, resource->name);
}

bool impact_lacks_column(Impact *impact, Suggestion *suggestion) {
    const DataMap *map = analysis_data_map(impact->analysis);
    Map seen = {.match_case = true};
    bool has_list = false;
    VEC_EACH (const ImpactSection *, section, impact->sections) {
        DataItems items = section->is_start && data_is_certain(section->data)
                              ? data_map_overlapping(impact->arena, map, section->data)
                              : (DataItems){0};
        VEC_EACH (const DataItem *, item, items)
            VEC_EACH (const DataUse *, use, item->uses) {
                if (use->sql || !data_is_certain(use->data) ||
                    !map_add(impact->arena, &seen, pointer_key(impact->arena, use->dataset, NULL),
                             use))
                    continue;
                const DatasetColumns *columns = dataset_columns(impact->analysis, use->dataset);
                if (map_get(&columns->by_name, impact->column))
                    return false;
                has_list |= columns->names.count > 0;
                VEC_EACH (Str, name, columns->names)
                    suggestion_offer(suggestion, name);
            }
    }
    return has_list;
}
