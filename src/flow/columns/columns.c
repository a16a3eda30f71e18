#include "flow/columns/columns.h"

#include "base/limits.h"

// Up to this width, a byte of each name's hash finds it sooner than a map, in far less memory.
enum { UNINDEXED_COLUMNS = 512 };

static uint8_t tag_of(Str name) {
    return (uint8_t)name_hash(name);
}

// The last entry of that name in the first `count` slots, however new.
static const Column *newest_entry(const ColumnTable *table, size_t count, Str name, uint8_t tag) {
    if (count > UNINDEXED_COLUMNS)
        return map_get(&table->by_name, name);
    const Column *found = NULL;
    const uint8_t *tags = count ? table->tags.items : NULL;
    for (size_t slot = 0; slot < count; slot++) {
        const uint8_t *hit = memchr(tags + slot, tag, count - slot);
        if (!hit)
            break;
        slot = (size_t)(hit - tags);
        if (name_equal(table->slots.items[slot]->name, name))
            found = table->slots.items[slot];
    }
    return found;
}

static const Column *find_tagged(const Columns *columns, Str name, uint8_t tag) {
    return column_as_of(newest_entry(columns->table, columns->count, name, tag), columns->version);
}

const Column *columns_find(Columns columns, Str name) {
    return columns.count ? find_tagged(&columns, name, tag_of(name)) : NULL;
}

Column column_copy(const Column *column) {
    Column copy = *column;
    copy.definition = NULL;
    copy.merged = NULL;
    copy.previous = column;
    return copy;
}

static void append_entry(ColumnPool *pool, Columns *columns, const Column *column, uint8_t tag,
                         const Column *older, bool replaces) {
    if (pool->remaining == 0) {
        *columns = columns_unknown();
        return;
    }
    pool->remaining--;
    ColumnTable *table = columns->table ? columns->table : ARENA_NEW(pool->arena, ColumnTable);
    Column *entry = arena_alloc(pool->arena, sizeof *entry);
    *entry = *column;
    entry->made_as = column->definition || column->merged ? entry : column->previous->made_as;
    entry->older = older;
    entry->replaces_older = replaces;
    entry->serial = table->version++;
    entry->slot = replaces ? older->slot : table->slots.count;
    if (replaces) {
        table->slots.items[entry->slot] = entry;
    } else {
        VEC_PUSH(pool->arena, table->slots, entry);
        VEC_PUSH(pool->arena, table->tags, tag);
    }
    if (table->by_name.count)
        *map_slot(pool->arena, &table->by_name, entry->name) = entry;
    else if (table->slots.count > UNINDEXED_COLUMNS)
        VEC_EACH (const Column *, held, table->slots)
            *map_slot(pool->arena, &table->by_name, held->name) = (void *)held;
    columns->table = table;
    columns->version = table->version;
    columns->count = table->slots.count;
    columns->has_constants |= column->is_constant;
}

void columns_expect(ColumnPool *pool, Columns *columns, size_t count) {
    if (columns->table || !count || count > pool->remaining)
        return;
    ColumnTable *table = columns->table = ARENA_NEW(pool->arena, ColumnTable);
    table->slots.items = arena_alloc(pool->arena, count * sizeof(const Column *));
    table->tags.items = arena_alloc(pool->arena, count);
    table->slots.capacity = table->tags.capacity = (uint32_t)count;
    if (count > UNINDEXED_COLUMNS)
        map_reserve(pool->arena, &table->by_name, count);
}

// Moves `columns` to a table of their own, keeping only the first of those named `deduplicated`.
static void fork_table(ColumnPool *pool, Columns *columns, const Str *deduplicated) {
    Columns old = *columns;
    *columns = (Columns){.is_partial = old.is_partial, .drifts = old.drifts};
    columns_expect(pool, columns, old.count + 1);
    for (size_t i = 0; i < old.count && pool->remaining; i++) {
        Column copy = column_copy(columns_at(old, i));
        uint8_t tag = old.table->tags.items[i];
        const Column *older = find_tagged(columns, copy.name, tag);
        if (!older || !deduplicated || !name_equal(copy.name, *deduplicated))
            append_entry(pool, columns, &copy, tag, older, false);
    }
}

// A table that is mostly history is left too, since column_as_of walks that history.
static void make_appendable(ColumnPool *pool, Columns *columns) {
    enum { HISTORY_ALLOWANCE = 256 };
    if (columns->table && (columns->version != columns->table->version ||
                           columns->version > 2 * columns->count + HISTORY_ALLOWANCE))
        fork_table(pool, columns, NULL);
}

void columns_add(ColumnPool *pool, Columns *columns, Column column) {
    make_appendable(pool, columns);
    uint8_t tag = tag_of(column.name);
    const Column *older = find_tagged(columns, column.name, tag);
    size_t namesakes = 0;
    for (const Column *other = older; other; other = column_namesake(other))
        namesakes++;
    if (namesakes < MAX_NAMESAKES)
        append_entry(pool, columns, &column, tag, older, false);
    else
        columns->is_partial = true;
}

void columns_put(ColumnPool *pool, Columns *columns, Column column) {
    make_appendable(pool, columns);
    uint8_t tag = tag_of(column.name);
    const Column *older = find_tagged(columns, column.name, tag);
    if (older && column_namesake(older)) {
        fork_table(pool, columns, &column.name);
        older = find_tagged(columns, column.name, tag);
    }
    append_entry(pool, columns, &column, tag, older, older != NULL);
}
