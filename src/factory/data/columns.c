#include "factory/data/columns.h"

#include "flow/sink.h"

static void add_column(Arena *arena, DatasetColumns *columns, Str name, const Json *json) {
    if (name.length && map_add(arena, &columns->by_name, name, json))
        VEC_PUSH(arena, columns->names, name);
}

static const void *study_columns(Arena *arena, const Analysis *analysis, const Resource *dataset) {
    (void)analysis;
    DatasetColumns *columns = ARENA_NEW(arena, DatasetColumns);
    const Json *schema =
        document_fill_hollow(arena, dataset->document, json_get(dataset->properties, "schema"));
    if (!json_first(schema))
        schema = document_fill_hollow(arena, dataset->document,
                                      json_get(dataset->properties, "structure"));
    JSON_EACH (column, json_is(schema, VALUE_ARRAY) ? schema : NULL)
        add_column(arena, columns, json_text(json_get(column, "name")), json_get(column, "name"));
    JSON_EACH (property, json_get(schema, "properties"))
        add_column(arena, columns, json_key(property), property);
    return columns;
}

const DatasetColumns *dataset_columns(const Analysis *analysis, const Resource *dataset) {
    static const DatasetColumns none;
    return dataset ? analysis_study(analysis, dataset, study_columns) : &none;
}

bool use_has_named_columns(const DataUse *use) {
    Str format = step_format(use->step);
    if (name_in(format, "DelimitedText delimited"))
        return use->dataset
                   ? name_is(json_text(json_get(use->dataset->settings, "firstRowAsHeader")),
                             "true")
                   : step_flag(use->step, "columnNamesAsHeader") == ANSWER_YES;
    return name_in(format, "Parquet Avro Orc Json delta");
}

// A path reads $['a']['b'], ['a'] or $.a.b.
static MappedColumn mapped_column(const Json *side) {
    const Json *name = json_get(side, "name");
    if (name)
        return (MappedColumn){json_text(name), name};
    const Json *path = json_get(side, "path");
    Str rest = json_text(path);
    rest = str_from(rest, str_starts_with(rest, "$"));
    if (str_starts_with(rest, "['")) {
        rest = str_from(rest, strlen("['"));
        Str first = str_next_field(&rest, '\'');
        return (MappedColumn){first, path, rest.length > 1};
    }
    rest = str_from(rest, str_starts_with(rest, "."));
    Str first = str_next_field(&rest, '.');
    return (MappedColumn){first, path ? path : side, rest.length > 0};
}

CopyMapping copy_mapping(Arena *arena, const Activity *copy) {
    const Resource *pipeline = copy->pipeline->resource;
    const Json *translator = json_get(copy->settings, "translator");
    const Json *pairs = json_get(translator, "mappings");
    const Json *older = json_get(translator, "columnMappings");
    CopyMapping mapping = {
        .is_computed = resource_setting(pipeline, translator).state == SETTING_DYNAMIC ||
                       resource_setting(pipeline, pairs ? pairs : older).state == SETTING_DYNAMIC};
    if (mapping.is_computed)
        return mapping;
    JSON_EACH (pair, document_fill_hollow(arena, pipeline->document, pairs))
        VEC_PUSH(arena, mapping.pairs,
                 (ColumnPair){mapped_column(json_get(pair, "source")),
                              mapped_column(json_get(pair, "sink"))});
    // The older form is an object, or text such as "a: x, b: y".
    JSON_EACH (pair, older)
        VEC_PUSH(arena, mapping.pairs,
                 (ColumnPair){{json_key(pair), pair}, {json_text(pair), pair}});
    for (Str rest = json_text(older); rest.length;) {
        Str sink = str_next_field(&rest, ',');
        Str source = str_trim(str_next_field(&sink, ':'));
        VEC_PUSH(arena, mapping.pairs, (ColumnPair){{source, older}, {str_trim(sink), older}});
    }
    return mapping;
}

// The uses of one text of SQL follow each other, in the order of its tables.
const DataUse *use_of_table(const DataUse *sibling, const SqlTable *table) {
    const DataUse *use = sibling;
    while (use->table != table)
        use += !use->table || use->table->span.start > table->span.start ? -1 : 1;
    return use;
}

StoredColumns sql_column_origins(Arena *arena, const DataUse *use, const SqlRows *rows, Str name) {
    StoredColumns origins = {0};
    VEC_EACH (SqlOutput, output, rows->outputs) {
        if (!name_equal(output.name, name))
            continue;
        VEC_EACH (const SqlColumn *, column, output.sources)
            VEC_EACH (const SqlTable *, table, column->tables)
                VEC_PUSH(arena, origins,
                         (StoredColumn){use_of_table(use, table), column->name,
                                        column->tables.count == 1});
        return origins;
    }
    VEC_EACH (const SqlTable *, table, rows->stars)
        VEC_PUSH(arena, origins,
                 (StoredColumn){use_of_table(use, table), name,
                                rows->stars.count == 1 && !rows->is_partial});
    return origins;
}

StoredColumns source_column_origins(Arena *arena, const DataUse *use, Str name) {
    StoredColumns origins = {0};
    if (!use->is_main || !(use->access & (DATA_READS | DATA_CALLS)))
        return origins;
    for (size_t i = 0; use->table && use->access & DATA_READS && i < use->sql->rows.count; i++)
        if (!use->sql->rows.items[i].target)
            return sql_column_origins(arena, use, &use->sql->rows.items[i], name);
    VEC_PUSH(arena, origins, (StoredColumn){use, name, use->access & DATA_READS && !use->table});
    return origins;
}

typedef struct {
    DataUses all;
    DataUses *by_step;
} FlowUses;

static void add_uses(Arena *arena, FlowUses *uses, const Flow *flow, DataJobs jobs) {
    VEC_EACH (const DataJob *, job, jobs) {
        for (size_t i = 0; i < job->uses.count; i++) {
            const DataUse *use = &job->uses.items[i];
            if (!use->step || use->step->flow != flow)
                continue;
            VEC_PUSH(arena, uses->all, use);
            VEC_PUSH(arena, uses->by_step[use->step->index], use);
        }
    }
}

static const void *study_uses(Arena *arena, const Analysis *analysis, const Resource *resource) {
    const Flow *flow = analysis_flow(analysis, resource);
    FlowUses *uses = ARENA_NEW(arena, FlowUses);
    uses->by_step = ARENA_ARRAY(arena, DataUses, flow->steps.count);
    add_uses(arena, uses, flow, resource_jobs(analysis, resource));
    FlowRuns runs = analysis_runs(analysis, resource);
    VEC_EACH (const FlowRun *, run, runs)
        add_uses(arena, uses, flow, activity_jobs(analysis, run->activity));
    return uses;
}

DataUses flow_uses(const Flow *flow) {
    return ((const FlowUses *)analysis_study(flow->analysis, flow->resource, study_uses))->all;
}

DataUses step_uses(const Step *step) {
    return ((const FlowUses *)analysis_study(step->flow->analysis, step->flow->resource,
                                             study_uses))
        ->by_step[step->index];
}

DataUses resource_own_uses(Arena *arena, const Analysis *analysis, const Resource *resource,
                           ActivityFilter *is_wanted) {
    const Flow *flow = analysis_flow(analysis, resource);
    if (flow)
        return flow_uses(flow);
    DataUses uses = {0};
    DataJobs jobs = resource->pipeline
                        ? pipeline_jobs(arena, analysis, resource->pipeline, is_wanted)
                        : (DataJobs){0};
    VEC_EACH (const DataJob *, job, jobs)
        for (size_t i = 0; !job->flow && i < job->uses.count; i++)
            VEC_PUSH(arena, uses, &job->uses.items[i]);
    return uses;
}
