// A growing array in an arena. Ready for use when zeroed. A push may move the items.
#pragma once

#include "base/arena.h"

#include <stdlib.h>

#define VEC(Type)                                                                                  \
    struct {                                                                                       \
        Type *items;                                                                               \
        uint32_t count;                                                                            \
        uint32_t capacity;                                                                         \
    }

static inline void *vec_make_room(Arena *arena, void *items, uint32_t count, uint32_t *capacity,
                                  size_t item_size) {
    if (count < *capacity)
        return items;
    // Many lists of large items hold only one.
    *capacity = count ? count * 2 : item_size > 32 ? 1 : 2;
    if (count && arena_extend(arena, items, count * item_size, count * item_size))
        return items;
    void *moved = arena_alloc(arena, *capacity * item_size);
    return count ? memcpy(moved, items, count * item_size) : moved;
}

// The value is variadic so that a compound literal needs no extra parentheses.
#define VEC_PUSH(arena, vec, ...)                                                                  \
    ((vec).items =                                                                                 \
         vec_make_room(arena, (vec).items, (vec).count, &(vec).capacity, sizeof *(vec).items),     \
     (vec).items[(vec).count] = (__VA_ARGS__), (void)(vec).count++)

static inline void *vec_copy_items(Arena *arena, const void *items, size_t size) {
    return size ? memcpy(arena_alloc(arena, size), items, size) : NULL;
}

// The items, without the room to grow. NULL for none.
#define VEC_COPY_ITEMS(arena, vec)                                                                 \
    vec_copy_items(arena, (vec).items, (vec).count * sizeof *(vec).items)

#define VEC_COPY(arena, vec)                                                                       \
    { VEC_COPY_ITEMS(arena, vec), (vec).count, (vec).count }

#define VEC_LAST(vec) ((vec).items[(vec).count - 1])

static inline int compare_sizes(size_t a, size_t b) {
    return (a > b) - (a < b);
}

#define VEC_SORT(vec, compare)                                                                     \
    ((vec).count > 1 ? qsort((vec).items, (vec).count, sizeof *(vec).items, compare) : (void)0)

// Runs its body with a copy of each item, those pushed meanwhile included. `break` works.
#define VEC_EACH(Type, item, vec)                                                                  \
    for (size_t item##_index = 0, item##_pending = 1;                                              \
         item##_pending && item##_index < (vec).count;                                             \
         item##_index++, item##_pending = !item##_pending)                                         \
        for (Type item = (vec).items[item##_index]; item##_pending; item##_pending = 0)

// Binary search: sets `index` to the first below `count` for which `test`, which reads `index`,
// holds, or else to `count`. The test must hold for all after that one.
#define FIRST_INDEX_WHERE(index, count, test)                                                      \
    for (size_t index##_low = 0, index##_high = (count);                                           \
         (index) = (index##_low + index##_high) / 2, index##_low < index##_high;)                  \
    (test) ? (index##_high = (index)) : (index##_low = (index) + 1)

typedef VEC(Str) StrVec;
typedef VEC(Span) SpanVec;
