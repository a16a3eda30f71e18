// Each kind of step as a query. They fill in the select list and the clauses; `from` is the first
// input until one of them says otherwise.
#pragma once

#include "spark/steps/query.h"

// rows.c: one row in, at most one row out. `index` counts the outputs of a split.
void query_plain(Query *query);
void query_filter(Query *query, size_t index);
void query_alter_row(Query *query);
void query_sink(Query *query);
void query_assert(Query *query);
void query_sort(Query *query);
void query_numbering(Query *query);
void query_window(Query *query);

// sources.c. `view` is what the user supplies.
Conversions query_source(Query *query, Str view);
void query_flowlet_input(Query *query, const Relation *passed);

// reshaping.c
void query_aggregate(Query *query);
Str pivot_keys_text(Query *query); // the query for the values of its key
void query_unpivot(Query *query);
void query_flatten(Query *query);
Str union_text(Query *query, const Relation *const *inputs);

// matching.c
void query_match(Query *query);

// partitioning.c: before the query is made, and with its text after.
void partition_input(Query *query);
Str partitioned(Query *query, Str text);
