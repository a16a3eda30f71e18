// What the files that work out jobs share. Others use jobs.h.
#pragma once

#include "factory/data/site.h"
#include "factory/data/use.h"

typedef struct {
    Arena *arena;
    const Analysis *analysis;
    const Scope *scope; // of the job's resource
    DataJob *job;
    bool is_trial; // its arena ends before the analysis does
} JobBuilder;

// `where` has the fields that say where the use is written.
void add_use(const JobBuilder *builder, DataUse where, uint32_t access, const Site *site,
             bool has_subfolders);
void add_sql(const JobBuilder *builder, DataUse where, const Site *site, Str sql);
void add_opaque(const JobBuilder *builder, DataUse where, const Site *site, Str name);

void add_activity_uses(const JobBuilder *builder, const Activity *activity);
void add_trigger_uses(const JobBuilder *builder, const Resource *trigger);

// `run` is NULL for a flow that no activity runs.
void add_flow_uses(const JobBuilder *builder, const Flow *flow, const FlowRun *run);
