// One output of a step, as a view in Spark.
#pragma once

#include "spark/expression.h"

typedef struct {
    Str name;             // in the flow
    Str sql;              // how a query of the view names it
    const Column *column; // of the view's stream
    const char *doubt;    // see Sql
} ViewColumn;

typedef struct {
    const Stream *stream; // of the bound flow, or of a flowlet in it
    Str name;             // as SQL
    Str statement;        // CREATE ... VIEW, without its ";"
    VEC(ViewColumn) columns;
    Str mark;              // the column with 'insert', 'update', 'upsert' or 'delete'; may be empty
    const char *row_doubt; // why Azure may have other rows here, or NULL
} View;

// A declared column that a source reads from text.
typedef struct {
    const Column *column;
    Str text; // as SQL over the source's sample, as is the next
    Str value;
} Conversion;

typedef VEC(Conversion) Conversions;
