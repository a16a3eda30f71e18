// Memory that is released all at once. Allocation never fails: out of memory ends the program.
#pragma once

#include "base/heap.h"
#include "base/str.h"

#include <stdarg.h>

typedef struct ArenaChunk ArenaChunk;

// Ready for use when zeroed. One thread at a time.
typedef struct {
    ArenaChunk *chunks;
    char *next;
    size_t room;
    size_t last_chunk_size;
} Arena;

// One that uses the heap only once this array of uint64_t is full.
#define ARENA_ON_STACK(memory) ((Arena){.next = (char *)(memory), .room = sizeof(memory)})

void *arena_alloc_in_new_chunk(Arena *arena, size_t size);

// Uninitialised memory, aligned for pointers and 64-bit numbers.
static inline void *arena_alloc(Arena *arena, size_t size) {
    size = (size + 7) & ~(size_t)7;
    if (size >= arena->room)
        return arena_alloc_in_new_chunk(arena, size);
    char *memory = arena->next;
    arena->next += size;
    arena->room -= size;
    return memory;
}

// Lengthens the newest allocation where it lies. False for any other, and without the room.
bool arena_extend(Arena *arena, const void *memory, size_t size, size_t more);

static inline void *arena_zeroed(Arena *arena, size_t size) {
    return memset(arena_alloc(arena, size), 0, size);
}

#define ARENA_NEW(arena, Type) ((Type *)arena_zeroed(arena, sizeof(Type)))
#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_zeroed(arena, sizeof(Type) * (count)))

void arena_release(Arena *arena);

// Releases what was allocated since `mark` was copied from the arena.
void arena_rewind(Arena *arena, Arena mark);

// Moves everything that `donor` holds to `arena`, and leaves `donor` empty.
void arena_adopt(Arena *arena, Arena *donor);

// The copy ends in a NUL, which its length does not count.
Str arena_copy(Arena *arena, Str text);
// The same with two NULs, as the parsers need.
Str arena_copy_padded(Arena *arena, Str text);
// Joins any number of Str. Use it for script: "%.*s" stops at a NUL, which column names can hold.
#define ARENA_JOIN(arena, ...)                                                                     \
    arena_join(arena, (Str[]){__VA_ARGS__}, COUNT_OF(((Str[]){__VA_ARGS__})))
Str arena_join(Arena *arena, const Str *parts, size_t count);

char *arena_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2);
char *arena_vformat(Arena *arena, const char *format, va_list arguments);
