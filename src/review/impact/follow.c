// Data through one job. A column goes through its SQL, its Copy's mapping, its flow, or what reads
// its Lookup.
#include "flow/target.h"
#include "pipeline/loops.h"
#include "review/impact/flow_column.h"
#include "review/impact/trail.h"

static const char *const sql_uses[] = {
    [SQL_SELECTS] = "reads", [SQL_FILTERS] = "filters", [SQL_JOINS] = "joins",
    [SQL_GROUPS] = "groups", [SQL_SORTS] = "sorts",     [SQL_SETS] = "writes",
};

static bool lists_table(SqlTables tables, const SqlTable *wanted) {
    VEC_EACH (const SqlTable *, table, tables)
        if (table == wanted)
            return true;
    return false;
}

static void note_mentions(Trail trail, ColumnWay way) {
    VEC_EACH (ColumnMention, mention, way.mentions)
        trail_note(trail,
                   mention.node ? at_node(mention.step, mention.node) : at_step(mention.step),
                   mention.use, mention.name);
}

static void down_through_flow(Trail trail, Str name) {
    Arena *arena = trail.impact->arena;
    ColumnWay way = column_way_down(arena, trail.use->step, name);
    trail.impact->work += trail.use->step->flow->steps.count;
    note_mentions(trail, way);
    const bool *is_decided = steps_below_any(arena, trail.use->step->flow, way.deciders);
    DataUses outlets = use_outlets(arena, trail.use);
    VEC_EACH (const DataUse *, outlet, outlets) {
        VEC_EACH (ColumnEnd, end, way.ends)
            if (end.step == outlet->step)
                trail_lead(trail_in_doubt(trail, !end.is_certain), outlet, end.name);
        if (outlet->step->flow == trail.use->step->flow && is_decided[outlet->step->index])
            trail_lead(trail, outlet, (Str){0});
    }
}

static void down_through_copy(Trail trail, Str name) {
    Arena *arena = trail.impact->arena;
    const Activity *copy = trail.use->job->activity;
    CopyMapping mapping = copy_mapping(arena, copy);
    DataUses outlets = use_outlets(arena, trail.use);
    StrVec names = {0};
    VEC_EACH (ColumnPair, pair, mapping.pairs) {
        if (!name_equal(pair.source.name, name))
            continue;
        trail_note(trail, at_activity(copy, pair.source.json), "maps", name);
        VEC_PUSH(arena, names, pair.sink.name.length ? pair.sink.name : name);
    }
    if (!mapping.pairs.count) {
        trail = trail_in_doubt(trail, mapping.is_computed);
        trail_note(trail, at_use(trail.use), "copies", name);
        VEC_PUSH(arena, names, name);
    }
    VEC_EACH (Str, written, names) {
        JSON_EACH (key, json_path(copy->settings, "sink.upsertSettings.keys"))
            if (name_equal(json_text(key), written))
                trail_note(trail, at_activity(copy, key), "keys", written);
        VEC_EACH (const DataUse *, outlet, outlets)
            trail_lead(trail, outlet, written);
    }
}

// activity('Find').output.firstRow.name, or item().name in a loop over that Lookup.
static bool reads_lookup(const Formula *formula, const Node *call, const Activity *lookup) {
    const Activity *loop = formula_call_kind(formula, call) == FORMULA_ITEM
                               ? activity_around(formula->activity, ACTIVITY_FOR_EACH)
                               : NULL;
    const Formula *items =
        loop ? formula_of(formula->all, json_get(loop->settings, "items")) : NULL;
    NODE_WALK (node, items ? items->tree.root : NULL)
        if (named_activity(items, node) == lookup)
            return true;
    return named_activity(formula, call) == lookup;
}

static void down_through_lookup(Trail trail, Str name) {
    const DataJob *job = trail.use->job;
    FormulaRange formulas = analysis_formulas(trail.impact->analysis, job->resource)->list;
    FORMULA_EACH (formula, formulas) {
        NODE_WALK (call, formula_is_active(formula) ? formula->tree.root : NULL) {
            const Node *field =
                call->kind == NODE_CALL ? access_name(formula_last_access(call)) : NULL;
            if (field && name_equal(field->text, name) &&
                reads_lookup(formula, call, job->activity))
                trail_note(trail, at_formula(trail.impact->arena, formula, field->span), "reads",
                           name);
        }
    }
}

static void down_from_rows(Trail trail, const SqlRows *rows, Str name) {
    const Activity *activity = trail.use->job->activity;
    if (rows && rows->target)
        trail_lead(trail, use_of_table(trail.use, rows->target), name);
    else if (trail.use->step && trail.use->is_main)
        down_through_flow(trail, name);
    else if (!trail.use->step && activity_is(activity, ACTIVITY_COPY) && trail.use->is_main)
        down_through_copy(trail, name);
    else if (!trail.use->step)
        down_through_lookup(trail, name);
}

static bool is_of_trail(Trail trail, const SqlColumn *column) {
    return name_equal(column->name, trail.section->column) &&
           lists_table(column->tables, trail.use->table);
}

// Returns whether the SQL picks or merges rows by the column.
static bool note_sql_mentions(Trail trail) {
    bool decides = false;
    VEC_EACH (const SqlColumn *, column, trail.use->sql->columns) {
        if (!is_of_trail(trail, column))
            continue;
        trail_note(trail_in_doubt(trail, column->tables.count > 1), at_use(trail.use),
                   sql_uses[column->role], column->name);
        decides |=
            column->role == SQL_FILTERS || column->role == SQL_JOINS || column->role == SQL_GROUPS;
    }
    return decides;
}

static void follow_column_down(Trail trail) {
    const DataUse *use = trail.use;
    Str name = trail.section->column;
    if (!use->table) {
        down_from_rows(trail, NULL, name);
        return;
    }
    DataUses outlets =
        note_sql_mentions(trail) ? use_outlets(trail.impact->arena, use) : (DataUses){0};
    VEC_EACH (const DataUse *, outlet, outlets)
        trail_lead(trail, outlet, (Str){0});
    VEC_EACH (SqlRows, rows, use->sql->rows) {
        if (lists_table(rows.stars, use->table))
            down_from_rows(trail_in_doubt(trail, rows.is_partial), &rows, name);
        VEC_EACH (SqlOutput, output, rows.outputs)
            VEC_EACH (const SqlColumn *, column, output.sources)
                if (is_of_trail(trail, column))
                    down_from_rows(trail_in_doubt(trail, column->tables.count > 1), &rows,
                                   output.name.length ? output.name : name);
    }
}

static void lead_to_origins(Trail trail, StoredColumns origins) {
    for (size_t i = 0; trail.impact->is_upstream && i < origins.count; i++)
        trail_lead(trail_in_doubt(trail, !origins.items[i].is_certain), origins.items[i].use,
                   origins.items[i].name);
}

// `source` is NULL for a Copy's.
static void lead_to_source(Trail trail, const Step *source, Str name) {
    const DataJob *job = trail.use->job;
    for (size_t i = 0; i < job->uses.count; i++)
        if (job->uses.items[i].step == source)
            lead_to_origins(trail,
                            source_column_origins(trail.impact->arena, &job->uses.items[i], name));
}

static void up_through_flow(Trail trail, Str name) {
    Arena *arena = trail.impact->arena;
    const Step *sink = trail.use->step;
    ColumnWay way = column_way_up(arena, sink, name);
    trail.impact->work += sink->flow->steps.count;
    NODE_EACH (declared,
               way.mentions.count || trail.impact->is_upstream ? NULL : step_clause(sink, "input"))
        if (name_equal(declared->text, name))
            trail_note(trail, at_node(sink, declared), "declares", declared->text);
    if (!way.mentions.count && way.ends.count)
        trail_note(trail_in_doubt(trail, true), at_step(sink), "writes", name);
    // Downstream, a writer counts only in that it names the column.
    way.mentions.count = trail.impact->is_upstream ? way.mentions.count : way.mentions.count > 0;
    note_mentions(trail, way);
    VEC_EACH (ColumnEnd, end, way.ends)
        lead_to_source(trail_in_doubt(trail, !end.is_certain), end.step, end.name);
}

static void up_through_copy(Trail trail, Str name) {
    Arena *arena = trail.impact->arena;
    const DataJob *job = trail.use->job;
    CopyMapping mapping = copy_mapping(arena, job->activity);
    VEC_EACH (ColumnPair, pair, mapping.pairs) {
        if (!name_equal(pair.sink.name, name))
            continue;
        trail_note(trail, at_activity(job->activity, pair.sink.json), "writes", name);
        if (pair.source.name.length)
            lead_to_source(trail, NULL, pair.source.name);
    }
    if (mapping.pairs.count)
        return;
    trail = trail_in_doubt(trail, mapping.is_computed);
    trail_note(trail, at_use(trail.use), "writes", name);
    lead_to_source(trail, NULL, name);
}

void follow_column_up(Trail trail) {
    const DataUse *use = trail.use;
    Str name = trail.section->column;
    if (!use->table) {
        (use->step ? up_through_flow : up_through_copy)(trail, name);
        return;
    }
    note_sql_mentions(trail);
    VEC_EACH (SqlRows, rows, use->sql->rows) {
        StoredColumns origins = rows.target == use->table
                                    ? sql_column_origins(trail.impact->arena, use, &rows, name)
                                    : (StoredColumns){0};
        if (origins.count)
            trail_note(trail, at_use(use), "writes", name);
        lead_to_origins(trail, origins);
    }
}

void follow_use(Trail trail) {
    const Impact *impact = trail.impact;
    const DataUse *use = trail.use;
    bool leads_on = use->access & (impact->is_upstream ? DATA_WRITES : DATA_READS);
    if (trail.section->column.length) {
        const Json *declaration = map_get(&dataset_columns(impact->analysis, use->dataset)->by_name,
                                          trail.section->column);
        if (declaration && !use->sql && !trail.is_vague)
            trail_note((Trail){trail.impact, trail.section, NULL, trail.is_certain},
                       at_json(use->dataset, declaration), "declares", trail.section->column);
        if (use->access & DATA_WRITES)
            follow_column_up(trail);
        else if (leads_on)
            follow_column_down(trail);
        return;
    }
    trail_note(trail, at_use(use), data_access_name(use->access), (Str){0});
    DataUses next = !leads_on || trail.is_vague ? (DataUses){0}
                    : impact->is_upstream       ? use_inlets(impact->arena, use)
                                                : use_outlets(impact->arena, use);
    VEC_EACH (const DataUse *, other, next)
        trail_lead(trail, other, (Str){0});
}
