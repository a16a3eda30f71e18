// An active ExecuteDataFlow activity: which flow it runs, where, and with what settings.
#pragma once

#include "load/activity.h"

typedef struct {
    const Activity *activity;
    Reference flow;
    Reference runtime; // without `json` for the auto-resolve runtime
    Setting trace_level;
    Reference staging_service;
    Setting staging_folder;
} FlowRun;

typedef VEC(const FlowRun *) FlowRuns;

FlowRuns pipeline_flow_runs(Arena *arena, const Pipeline *pipeline);

// Whether a pipeline with one of the runs also has an active Script or stored procedure activity,
// or one of `other_kinds`.
bool runs_have_sql_beside(FlowRuns runs, unsigned other_kinds);

// Both the linked service and the folder.
bool run_has_staging(const FlowRun *run);

// The values given to the flow's parameters, and to those of one step's dataset or linked service.
// Each is NULL when there are none.
const Json *run_arguments(const FlowRun *run);
const Json *run_dataset_arguments(const FlowRun *run, Str step);
const Json *run_service_arguments(const FlowRun *run, Str step);
