// The columns that datasets declare, that a Copy maps, and that a query passes on.
#pragma once

#include "factory/data/jobs.h"

typedef struct {
    StrVec names;
    Map by_name; // to where the schema has it
} DatasetColumns;

// Empty without a schema, and for NULL.
const DatasetColumns *dataset_columns(const Analysis *analysis, const Resource *dataset);

// Whether its files keep the names of their columns, as Parquet and text with a header do.
bool use_has_named_columns(const DataUse *use);

typedef struct {
    Str name;         // empty for a column that goes by its position
    const Json *json; // where it is written
    bool is_nested;   // it is the first part of a longer path
} MappedColumn;

typedef struct {
    MappedColumn source, sink;
} ColumnPair;

// Without pairs, a Copy takes every column under its own name.
typedef struct {
    VEC(ColumnPair) pairs;
    bool is_computed;
} CopyMapping;

CopyMapping copy_mapping(Arena *arena, const Activity *copy);

// A column of the data that a use reads or writes.
typedef struct {
    const DataUse *use;
    Str name;
    bool is_certain;
} StoredColumn;

typedef VEC(StoredColumn) StoredColumns;

// The use of the same SQL that stands for one of its tables.
const DataUse *use_of_table(const DataUse *sibling, const SqlTable *table);

// What the column `name` of the rows comes from. `use` is any use of their SQL.
StoredColumns sql_column_origins(Arena *arena, const DataUse *use, const SqlRows *rows, Str name);

// The same for a column of the rows that a source, a Copy or a Lookup reads by this use. All the
// uses of one query give the same answer.
StoredColumns source_column_origins(Arena *arena, const DataUse *use, Str name);

// The uses of a flow's own steps, in all its runs.
DataUses flow_uses(const Flow *flow);
DataUses step_uses(const Step *step);

// Those that are written in the resource: in a flow's steps, or in a pipeline's other activities,
// as far as they are wanted.
DataUses resource_own_uses(Arena *arena, const Analysis *analysis, const Resource *resource,
                           ActivityFilter *is_wanted);
