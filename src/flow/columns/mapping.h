// The columns that a list of assignments, mappings and patterns makes. Part of the column pass.
#pragma once

#include "flow/flow.h"

typedef enum {
    MAPPING_COMPUTES,    // derive, window, aggregate: a name that is taken is replaced
    MAPPING_SELECTS,     // mapColumn: the first column of a name wins
    MAPPING_SELECTS_ALL, // mapColumn with skipDuplicateMapOutputs: false
} MappingMode;

typedef struct {
    ColumnPool *pool;
    const Step *step;
    MappingMode mode;
    Columns input;
    Columns output;
    bool skips_repeated_inputs;
} Mapping;

// Applies one item: `name = value`, each(...), or a bare column, which passes through.
void mapping_apply(Mapping *mapping, const Node *item);

// Adds a column that the mapping's step makes.
void mapping_define(Mapping *mapping, Str name, const Type *type, const Node *definition);

// Passes a column of the input on under `name`.
void mapping_pass(Mapping *mapping, const Column *column, Str name, bool is_uncertain);

// Copies of `columns` that are not constant and, unless `keep_types`, have unknown types.
Columns columns_blurred(ColumnPool *pool, Columns columns, bool keep_types);
