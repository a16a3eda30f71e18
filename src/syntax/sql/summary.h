// Which tables and columns some SQL reads and writes. Nothing here validates it.
#pragma once

#include "base/pattern.h"
#include "base/vec.h"

typedef enum {
    SQL_READS,
    SQL_WRITES,  // INSERT, UPDATE, MERGE, DELETE with a condition, CREATE, ALTER, SELECT INTO
    SQL_EMPTIES, // TRUNCATE, DROP, DELETE without a condition, CREATE OR REPLACE
    SQL_CALLS,   // a stored procedure, whose effects are unknown
} SqlAccess;

// One mention of a stored table, view or procedure. Aliases, common table expressions, temporary
// tables and table variables are resolved, and never listed. A linked server's name is a part of
// `database`, as in "server.sales", and USE sets the database of the names after it.
typedef struct {
    SqlAccess access;
    Str database, schema, name; // without quotes; empty when left out; may hold UNKNOWN_PART
    Span span;
    bool is_function; // it is read with arguments
    bool is_shaped;   // it is created or altered here
} SqlTable;

typedef VEC(const SqlTable *) SqlTables;

typedef enum { SQL_SELECTS, SQL_FILTERS, SQL_JOINS, SQL_GROUPS, SQL_SORTS, SQL_SETS } SqlRole;

// One mention of a stored table's column, also where it arrives through a "*" of a subquery. A bare
// name in a subquery can be the outer query's only in a condition, or if nothing within has it.
typedef struct {
    Str name;
    SqlRole role;
    SqlTables tables; // it is in one of these; several when it is not qualified
    Span span;
    bool is_uncertain; // it may be no column of these, but an alias, a string or a function's
} SqlColumn;

typedef VEC(const SqlColumn *) SqlColumns;

typedef struct {
    Str name;           // empty for an expression without an alias
    SqlColumns sources; // through subqueries, common table expressions and unions
} SqlOutput;

// Rows that a statement returns, or puts into a table. They are also partial when an output has no
// known name, or goes to the target by position.
typedef struct {
    const SqlTable *target; // NULL when they are returned
    SqlTables tables;       // every table that the statement reads for them
    VEC(SqlOutput) outputs; // named as the target's columns, where the statement lists those
    SqlTables stars;        // these give all their columns too, under their own names
    bool is_partial;        // there may be other columns, or other names for them
} SqlRows;

typedef struct {
    SqlTables tables; // in the text's order, as are the others
    SqlColumns columns;
    VEC(SqlRows) rows;
    // A statement was not understood, is built at run time, or reads something that is no table.
    // Past a limit, nothing else is set.
    bool is_partial;
} SqlSummary;

// It borrows `text`, in which UNKNOWN_PART may stand anywhere. Spans are offsets in it.
const SqlSummary *sql_summarize(Arena *arena, Str text);
