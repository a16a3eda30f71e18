// A view in Spark with its columns, and what can be asked of it. Only counts and a few rows ever
// come back from Spark. A function returns Spark's error, or NULL.
#pragma once

#include "spark/run/job.h"

typedef struct {
    const char *view; // as SQL
    ResultColumns columns;
    bool blurs_empty_text; // its file cannot tell that from a null
} Table;

// What a table's view calls the column: its name or, if spark-sql cannot be given that, a stand-in.
Str table_sql_name(Arena *arena, Str name);

// A query that has no stand-ins.
const char *table_with_own_names(Job *job, const Table *table);

// Fills in the names and types of its columns.
const char *table_describe(Job *job, Table *table);

// NULL when there is none.
const ResultColumn *table_column(const Table *table, Str name);

// "SELECT ... FROM view", with every column as text, under its own name.
const char *table_as_text(Job *job, const Table *table);

typedef struct {
    int64_t count;
    Str example;
} Misfit;

// For each conversion, the texts in the view that hold something and whose value meets `test`, such
// as "IS NULL". NULL when Spark cannot say.
const Misfit *table_misfits(Job *job, Str view, Conversions conversions, const char *test);

// The rest take tables whose values are text, with the types that the values had before.
const char *table_preview(Job *job, const Table *table, Preview *preview);

// Without regard to order, by the types of `actual`. `is_csv` is of `expected`.
const char *table_compare(Job *job, const Table *expected, const Table *actual, bool is_csv,
                          Difference *difference);

// With commas and a header, and without the marks.
const char *table_write(Job *job, const Table *table, Str path);
