// Everything known about one factory. Any thread may ask; a flow is analysed when first asked for.
#pragma once

#include "flow/flow.h"
#include "flow/library.h"
#include "load/factory.h"
#include "load/references.h"
#include "pipeline/flow_run.h"
#include "pipeline/formula_reads.h"
#include "pipeline/formulas.h"

Analysis *analysis_new(const Factory *factory);
void analysis_free(Analysis *analysis);

// All resources. One that is deferred is only a name so far.
Resources analysis_resources(const Analysis *analysis);

// For what looks through the text of all those files, which must then have been read.
const Factory *analysis_factory(const Analysis *analysis, Deferred needed);

// NULL for NULL, and for a resource that holds no data flow script.
const Flow *analysis_flow(const Analysis *analysis, const Resource *resource);

// For a pipeline, the runs in it. For a data flow, the runs of it. For a runtime, the runs on it.
FlowRuns analysis_runs(const Analysis *analysis, const Resource *resource);

Links analysis_links(const Analysis *analysis, const Resource *resource);

// The resource's pipeline expressions, and what they read.
const Formulas *analysis_formulas(const Analysis *analysis, const Resource *resource);
const Reads *analysis_reads(const Analysis *analysis, const Resource *resource);

// What belongs to the calling thread, and lasts as long as the analysis.
typedef struct {
    Arena arena;
    // By text, since pipelines are often copies of each other.
    Map formula_trees;
    Map sql_summaries;
} Workbench;

Workbench *analysis_workbench(const Analysis *analysis);

// Functions that work something out from a whole factory, or from one resource. One may ask for
// another, but never for itself.
typedef const void *Survey(Arena *arena, const Analysis *analysis);
typedef const void *Study(Arena *arena, const Analysis *analysis, const Resource *resource);

// Runs the study on every resource that does work. Threads that come meanwhile share the rest,
// where they would only wait for a survey that needs them all. It may return before another
// thread's last one ends.
void analysis_share_study(const Analysis *analysis, Study *study);

// These run it once, however many rules and threads ask.
const void *analysis_survey(const Analysis *analysis, Survey *survey);
const void *analysis_study(const Analysis *analysis, const Resource *resource, Study *study);
