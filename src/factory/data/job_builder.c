#include "factory/data/job_builder.h"

static void push(const JobBuilder *builder, DataUse use, uint32_t access, const Site *site,
                 DataName data) {
    use.job = builder->job;
    use.access = access;
    use.data = data;
    use.dataset = site->dataset;
    use.service = site->service;
    VEC_PUSH(builder->arena, builder->job->uses, use);
}

void add_use(const JobBuilder *builder, DataUse where, uint32_t access, const Site *site,
             bool has_subfolders) {
    push(builder, where, access, site, site_data(builder->arena, site, has_subfolders));
}

void add_opaque(const JobBuilder *builder, DataUse where, const Site *site, Str name) {
    Site named = *site;
    named.has_files = false;
    DataName data = site_data(builder->arena, &named, false);
    data.kind = DATA_OPAQUE;
    data.name = name.length ? name : data.name;
    push(builder, where, DATA_CALLS, site, data);
}

void add_sql(const JobBuilder *builder, DataUse where, const Site *site, Str sql) {
    static const uint32_t accesses[] = {
        [SQL_READS] = DATA_READS, [SQL_WRITES] = DATA_WRITES, [SQL_EMPTIES] = DATA_EMPTIES};
    if (!str_trim(sql).length)
        return;
    Map *summaries = &analysis_workbench(builder->analysis)->sql_summaries;
    summaries->match_case = true;
    where.sql = map_get(summaries, sql);
    if (!where.sql) {
        where.sql = sql_summarize(builder->arena, sql);
        if (!builder->is_trial)
            map_add(builder->arena, summaries, sql, where.sql);
    }
    VEC_EACH (const SqlTable *, table, where.sql->tables) {
        Site named = *site;
        named.has_files = false;
        named.database = table->database.length ? table->database : site->database;
        named.schema = table->schema;
        named.table = table->name;
        where.table = table;
        if (table->access == SQL_CALLS)
            add_opaque(builder, where, &named, (Str){0});
        else
            add_use(builder, where, accesses[table->access], &named, false);
    }
    where.table = NULL;
    if (where.sql->is_partial)
        add_opaque(
            builder, where, site,
            str(text_is_known(sql) ? "SQL that dflint cannot read" : "SQL built at run time"));
}
