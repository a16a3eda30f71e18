#include "factory/data/columns.h"
#include "factory/data/map.h"
#include "flow/sink.h"
#include "rule/unresolved_names.h"

// The columns that something is known to have, all of them.
typedef struct {
    StrVec names;
    Map by_name;
    const char *what; // "the query"
    Place place;
    bool may_be_stale;
} Supply;

typedef struct {
    Str name;
    Place place;
} Wanted;

typedef VEC(Wanted) WantedColumns;

static void supply_add(Arena *arena, Supply *supply, Str name) {
    VEC_PUSH(arena, supply->names, name);
    map_add(arena, &supply->by_name, name, supply);
}

static Supply supply_of_query(Check *check, const DataUse *use) {
    Supply supply = {.what = "its query", .place = at_use(use)};
    const SqlRows *rows =
        use->sql->rows.count == 1 && !use->sql->is_partial ? use->sql->rows.items : NULL;
    if (!rows || rows->target || rows->is_partial || rows->stars.count)
        return (Supply){0};
    VEC_EACH (SqlOutput, output, rows->outputs) {
        if (!output.name.length || !text_is_known(output.name))
            return (Supply){0};
        supply_add(check->arena, &supply, output.name);
    }
    return supply;
}

// The schema of a dataset with parameters is that of one of its many tables.
static Supply supply_of_dataset(Check *check, const DataUse *use) {
    const Resource *dataset = use->dataset;
    if (!dataset || analysis_formulas(check->analysis, dataset)->list.count ||
        use->data.kind != DATA_TABLE || !store_is_relational(store_kind_named(dataset->type)))
        return (Supply){0};
    const DatasetColumns *columns = dataset_columns(check->analysis, dataset);
    return (Supply){
        columns->names, columns->by_name,
        arena_format(check->arena, "the schema of dataset %s", quote(check, dataset->name)),
        at_resource(dataset), true};
}

// A table keeps the columns that a sink leaves out, unless the sink makes it anew.
static Supply supply_of_writer(Check *check, const DataMap *map, const DataUse *reader) {
    DataUses writers;
    if (map->is_partial || !data_map_meeting_few(check->arena, map, reader, DATA_WRITES, &writers))
        return (Supply){0};
    const Step *sink = writers.count ? writers.items[0]->step : NULL;
    VEC_EACH (const DataUse *, writer, writers)
        if (writer->step != sink || !writer->is_main || uses_overlap(writer, reader) != ANSWER_YES)
            return (Supply){0};
    Columns columns = sink ? step_columns(sink) : columns_unknown();
    if (columns.is_partial || columns.drifts || !sink->flow->is_whole ||
        sink->partitioning.scheme == PARTITION_KEY ||
        (reader->data.kind == DATA_TABLE
             ? step_flag(sink, "recreate") != ANSWER_YES
             : !use_has_named_columns(reader) || !use_has_named_columns(writers.items[0])))
        return (Supply){0};
    Supply supply = {.what = arena_format(check->arena, "its only writer, %s,",
                                          describe_user(check, writers.items[0])),
                     .place = at_step(sink)};
    for (size_t i = 0; i < columns.count; i++)
        supply_add(check->arena, &supply, columns_at(columns, i)->name);
    return supply;
}

static WantedColumns missing_from(Arena *arena, Supply supply, WantedColumns wanted) {
    WantedColumns missing = {0};
    VEC_EACH (Wanted, column, wanted)
        if (supply.names.count && !map_get(&supply.by_name, column.name))
            VEC_PUSH(arena, missing, column);
    return missing;
}

// Other activities can only take from a sink its place as the only writer, so they are looked at
// when that would change what is reported.
static Supply best_supply(Check *check, const DataUse *reader, WantedColumns wanted,
                          Supply declared) {
    Supply written = supply_of_writer(check, analysis_flow_map(check->analysis), reader);
    if (written.names.count && (missing_from(check->arena, written, wanted).count ||
                                missing_from(check->arena, declared, wanted).count))
        written = supply_of_writer(check, analysis_data_map(check->analysis), reader);
    return written.names.count ? written : declared;
}

// The factory then decides the table's columns, whatever a dataset remembers of them.
static bool is_shaped_by_sql(Check *check, const DataUse *use) {
    DataUses writers;
    if (!data_map_meeting_few(check->arena, analysis_data_map(check->analysis), use,
                              DATA_WRITES | DATA_EMPTIES, &writers))
        return true;
    VEC_EACH (const DataUse *, writer, writers)
        if (writer->table && writer->table->is_shaped && !data_is_vague(writer->data))
            return true;
    return false;
}

static void compare(Check *check, const DataUse *use, WantedColumns wanted, Supply supply) {
    WantedColumns missing = missing_from(check->arena, supply, wanted);
    if (!missing.count || (supply.may_be_stale && is_shaped_by_sql(check, use)))
        return;
    Finding *finding = report(
        check, missing.items[0].place, "%s %s column %s%s, but %s has no such column",
        describe_user(check, use), use->access & DATA_WRITES ? "writes" : "uses",
        quote(check, missing.items[0].name),
        missing.count > 1 ? arena_format(check->arena, " and %u more", missing.count - 1) : "",
        supply.what);
    Suggestion suggestion = {.wanted = missing.items[0].name};
    for (size_t i = 0; i < supply.names.count && wants_suggestions(check); i++)
        suggestion_offer(&suggestion, supply.names.items[i]);
    finding_suggest(
        check, finding, suggestion,
        supply.may_be_stale
            ? "Import the dataset's schema again. If the column is really gone, remove its use."
            : "Add the column there, or remove its use.");
    if (!use->sql)
        finding_relate(finding, supply.place, "its columns are here");
    VEC_EACH (Wanted, column, missing) {
        finding_about(finding, column.name);
        if (column_index)
            finding_relate(finding, column.place, "%s is missing too", quote(check, column.name));
    }
    if (supply.may_be_stale)
        finding_demote(finding);
    // A bare item of a sink's mapping also names the column that it takes.
    const Node *item = finding->place.node;
    if (suggestion.best.length && item && item->kind <= NODE_QUALIFIED) {
        Str taken = flow_source(finding->place.flow, item);
        Str written = script_spell_name(check->arena, suggestion.best);
        finding->correction =
            (Correction){taken, ARENA_JOIN(check->arena, written, str(" = "), taken), true};
    }
}

static WantedColumns wanted_by_step(Arena *arena, const Step *step) {
    WantedColumns wanted = {0};
    Columns columns = step_columns(step);
    NODE_EACH (item, step->kind == STEP_SINK ? step_clause(step, "mapColumn") : NULL)
        if (item->kind == NODE_ASSIGNMENT ? item->first->kind == NODE_NAME
                                          : item->kind <= NODE_QUALIFIED)
            VEC_PUSH(arena, wanted,
                     (Wanted){(item->kind == NODE_ASSIGNMENT ? item->first : item)->text,
                              at_node(step, item)});
    for (size_t i = 0; step->kind == STEP_SOURCE && i < columns.count; i++) {
        const Column *column = columns_at(columns, i);
        if (column->made_as->is_read && node_is(column->definition, NODE_DECLARATION) &&
            !name_equal(column->name, step_text(step, "rowUrlColumn")))
            VEC_PUSH(arena, wanted, (Wanted){column->name, at_node(step, column->definition)});
    }
    return wanted;
}

static WantedColumns wanted_by_copy(Arena *arena, const Activity *copy, bool of_sink) {
    WantedColumns wanted = {0};
    Map added = {0};
    JSON_EACH (column, json_path(copy->settings, "source.additionalColumns"))
        map_add(arena, &added, json_text(json_get(column, "name")), column);
    CopyMapping mapping = copy_mapping(arena, copy);
    VEC_EACH (ColumnPair, pair, mapping.pairs) {
        MappedColumn column = of_sink ? pair.sink : pair.source;
        if (column.name.length && !column.is_nested && (of_sink || !map_get(&added, column.name)))
            VEC_PUSH(arena, wanted, (Wanted){column.name, at_activity(copy, column.json)});
    }
    return wanted;
}

static bool makes_its_table(const DataUse *use) {
    for (size_t i = 0; i < use->job->uses.count; i++)
        if (use->job->uses.items[i].sql && use->job->uses.items[i].access & DATA_WRITES &&
            !use->job->uses.items[i].is_main)
            return true;
    return use->step ? step_flag(use->step, "recreate") != ANSWER_NO
                     : json_path(use->job->activity->settings, "sink.tableOption") != NULL;
}

static void check_use(Check *check, const DataUse *use) {
    bool writes = use->access & DATA_WRITES;
    if (writes && (use->sql || makes_its_table(use)))
        return;
    Supply supply = use->sql ? supply_of_query(check, use) : supply_of_dataset(check, use);
    bool asks_writer = use->step && !writes && !use->sql && data_is_certain(use->data);
    if (!supply.names.count && !asks_writer)
        return;
    WantedColumns wanted = use->step ? wanted_by_step(check->arena, use->step)
                                     : wanted_by_copy(check->arena, use->job->activity, writes);
    if (asks_writer && wanted.count)
        supply = best_supply(check, use, wanted, supply);
    compare(check, use, wanted, supply);
}

static bool maps_columns(const Analysis *analysis, const Activity *activity) {
    (void)analysis;
    const Json *translator =
        activity_is(activity, ACTIVITY_COPY) ? json_get(activity->settings, "translator") : NULL;
    return json_get(translator, "mappings") || json_get(translator, "columnMappings");
}

static void check_resource(Check *check, const Resource *resource) {
    DataUses uses = resource_own_uses(check->arena, check->analysis, resource, maps_columns);
    Map judged = {.match_case = true};
    VEC_EACH (const DataUse *, use, uses) {
        if (!use->is_main || use->access & DATA_CALLS || (use->step && !use->step->flow->is_whole))
            continue;
        if (map_add(check->arena, &judged, pointer_key(check->arena, use->step, use->json), use))
            check_use(check, use);
    }
}

const Rule rule_column_not_in_store = {
    .name = "column-not-in-store",
    .group = GROUP_SUSPICIOUS,
    .reads_whole_factory = true,
    .consequence = "The run fails, or the column is null in every row.",
    .check_resource = check_resource,
};
