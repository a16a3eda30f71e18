// The query of one output of a step, under construction. Only this folder and translation.c use it.
#pragma once

#include "base/buffer.h"
#include "spark/view.h"

// What a row carries beside its columns.
typedef enum { TAG_MARK, TAG_MATCHED, TAG_ERRORS, TAG_COUNT } Tag;

typedef struct {
    View view;
    Str tags[TAG_COUNT];      // the columns that hold them, where they are set
    const char *errors_doubt; // see Sql
} Relation;

typedef struct {
    Str text;
    Str name;
    bool is_unchanged; // a column or tag of the first input, under the name that it has there
} SelectItem;

typedef struct {
    ExpressionContext context; // first, so that its callback can find the rest
    Arena *arena;
    const Step *step;
    const Relation *const *made; // the first output of each step so far, by index, for caches
    StrVec *variables;

    const Relation *inputs[2];
    Str qualifiers[2];     // "view." where there are two inputs
    const Column *matched; // of the pattern at hand
    size_t parameter_depth;

    Relation *output;
    Map names; // that are taken in the output
    VEC(SelectItem) items;
    StrVec own_names; // of the columns, without backticks
    Str hint;
    Str from;
    Buffer more_from;      // caches and unrolled arrays
    Map added;             // what `more_from` has, to the SQL that names it
    Str clauses;           // WHERE and all that follows
    bool has_more_columns; // `from` has columns that the input lacks
    bool is_partitioned;   // `from` is
} Query;

// All SQL text ends in a NUL and holds none, so "%s" can take it.
#define SQL(query, ...) str(arena_format((query)->arena, __VA_ARGS__))

// A name like `wanted`, as SQL, that is not in `taken`, to which it is added.
Str unique_name(Arena *arena, Map *taken, Str wanted);

// A name like `wanted` for a column that only this query needs, which no column in it has.
const char *helper_name(const Query *query, const char *wanted);

// A column of any name, where it is read.
Str sql_column(Arena *arena, Str name);

// An input's column or tag, as this query names it. The tag's text is empty when there is none.
Sql input_column(const Query *query, size_t side, const Column *column);
Str input_tag(const Query *query, size_t side, Tag tag);

// Adds the next column of the output's stream.
void select_column(Query *query, const Column *column, Sql value);
void select_tag(Query *query, Tag tag, Str value);

// Those of the first input that are not set yet.
void select_input_tags(Query *query);

// Notes that a doubtful value decides which rows there are.
void doubt_rows(Query *query, const char *doubt);

// The same for which rows have errors.
void doubt_errors(Query *query, const char *doubt);

// SELECT ... FROM ..., with `*` for an input that is passed on whole if `may_star`.
Str query_text(Query *query, bool may_star);
Str indented(Arena *arena, Str text);
