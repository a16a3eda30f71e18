// What each activity, data flow and trigger reads, writes and empties, with parameters filled in.
#pragma once

#include "factory/data/use.h"

// In file order. Inactive activities have none.
DataJobs resource_jobs(const Analysis *analysis, const Resource *resource);
DataJobs activity_jobs(const Analysis *analysis, const Activity *activity);

// An activity's jobs are worked out when first asked for, so a check asks for as few as it can.
typedef bool ActivityFilter(const Analysis *analysis, const Activity *activity);

// Those of the wanted activities, or of all for NULL.
DataJobs pipeline_jobs(Arena *arena, const Analysis *analysis, const Pipeline *pipeline,
                       ActivityFilter *is_wanted);

// Whether it runs a data flow, or names a dataset of files.
ActivityFilter activity_may_use_files;

// The runs of its pipeline in which the job happens.
Invocations job_invocations(const Analysis *analysis, const DataJob *job);

// Whether some run does `later` after `earlier`, perhaps in different pipelines.
bool job_follows(Arena *arena, const Analysis *analysis, const DataJob *later,
                 const DataJob *earlier);
