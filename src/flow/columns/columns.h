// The columns of a stream. A step that only adds or replaces columns appends to its input's table,
// and each stream sees the table as it stood then, so a long chain copies nothing.
#pragma once

#include "flow/columns/type.h"

typedef struct Step Step;
typedef struct Stream Stream;

typedef struct Column {
    Str name;
    const Type *type;
    const Stream *alias; // the stream that qualifies it, as in alias@name
    const Step *origin;  // the step that made it or last changed it

    // Lineage. A computed or declared column has `definition`: the assignment or declaration in
    // `origin`. A copy or a renaming has `previous`. A union's column has `merged` as well.
    const Node *definition;
    const struct Column *previous;
    const struct Column *const *merged; // from the other inputs; ends with NULL
    const struct Column *made_as; // itself, or for a mere copy the column that it goes back to

    bool is_constant;  // provably the same on every row
    bool is_uncertain; // a pattern that we could not decide may or may not have made it

    bool is_read; // on `made_as` only: an expression or a setting names it, or a sink writes it

    // The table's own.
    bool replaces_older;
    uint32_t slot;
    uint32_t serial;
    const struct Column *older; // the entry of this name before it
} Column;

// Read it through the functions below.
typedef struct {
    VEC(const Column *) slots; // the newest entry at each position
    VEC(uint8_t) tags;         // of their names
    Map by_name;               // in a very wide table, the newest entry of each name
    uint32_t version;
} ColumnTable;

typedef struct {
    ColumnTable *table;
    uint32_t version;
    uint32_t count;
    bool is_partial; // there may be more that an expression can name
    bool drifts;     // there may be more at run time, for patterns and late binding only
    bool has_constants;
} Columns;

// Where tables grow, and how many more columns the flow may hold.
typedef struct {
    Arena *arena;
    size_t remaining;
    size_t pattern_work; // towards MAX_COLUMN_PATTERN_WORK
} ColumnPool;

static inline Columns columns_unknown(void) {
    return (Columns){.is_partial = true, .drifts = true};
}

static inline const Column *column_as_of(const Column *entry, uint32_t version) {
    while (entry && entry->serial >= version)
        entry = entry->older;
    return entry;
}

static inline const Column *columns_at(Columns columns, size_t index) {
    return column_as_of(columns.table->slots.items[index], columns.version);
}

// The last column of that name, or NULL. A join can leave several: see column_namesake.
const Column *columns_find(Columns columns, Str name);

// The next column with the same name in the same stream, or NULL.
static inline const Column *column_namesake(const Column *column) {
    return column->replaces_older ? NULL : column->older;
}

// A column that passes `column` on unchanged.
Column column_copy(const Column *column);

// Makes room in empty `columns` for about `count`.
void columns_expect(ColumnPool *pool, Columns *columns, size_t count);

// Appends, also when the name is taken.
void columns_add(ColumnPool *pool, Columns *columns, Column column);

// Replaces every column of that name, or appends.
void columns_put(ColumnPool *pool, Columns *columns, Column column);
