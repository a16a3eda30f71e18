// Where a dataset or a linked service points, once its parameters are filled in.
#pragma once

#include "factory/analysis.h"
#include "factory/data/name.h"
#include "pipeline/scope.h"

// What an activity or a step starts from. It may put other parts in the place of these.
typedef struct {
    const Resource *dataset; // NULL when there is none, or it is not in view
    const Resource *service; // likewise
    Str service_name;
    Str server; // or the storage account; failing both, the linked service's name
    Str database;
    Str default_schema;
    bool has_files;
    Str container, folder, file;
    Str schema, table;
    const Scope *in_dataset; // for its other settings; NULL without `dataset`
} Site;

// Who passes values to a dataset or a linked service.
typedef struct {
    const Scope *scope;
    const Json *arguments;
} Caller;

// `second` gives what `first` does not, and may be zero.
Site site_of(Arena *arena, const Analysis *analysis, Reference reference, Caller first,
             Caller second);

bool dataset_has_files(const Analysis *analysis, const Resource *dataset);

// A dedicated pool of the Synapse workspace.
Site site_of_pool(const Analysis *analysis, Str pool);

// Sets `schema` and `table` from text such as "[dbo].[Orders]".
void site_name_table(Site *site, Str qualified);

// Its table, or its file or folder.
DataName site_data(Arena *arena, const Site *site, bool has_subfolders);
