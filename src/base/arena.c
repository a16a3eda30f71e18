#include "base/arena.h"

#include <stdio.h>
#include <stdlib.h>

struct ArenaChunk {
    ArenaChunk *previous;
    uint64_t memory[];
};

#ifdef DFLINT_SANITIZE
// A chunk for each allocation, so that AddressSanitizer sees an overrun.
enum { FIRST_CHUNK_BYTES = 0, LARGEST_CHUNK_BYTES = 0 };
#else
enum { FIRST_CHUNK_BYTES = 256, LARGEST_CHUNK_BYTES = 8 * 1024 };
#endif

static void *add_chunk(Arena *arena, size_t size) {
    ArenaChunk *chunk = checked_realloc(NULL, sizeof *chunk + size);
    chunk->previous = arena->chunks;
    arena->chunks = chunk;
    return chunk->memory;
}

// Most arenas are small and there are thousands, so each leaves little of its last chunk unused.
static size_t next_chunk_size(size_t last) {
    size_t size = last + FIRST_CHUNK_BYTES;
    // The static program's allocator rounds up to three significant bits in any case.
    size_t step = 1;
    while (step * 8 <= size)
        step *= 2;
    size = (size + step - 1) / step * step;
    return size < LARGEST_CHUNK_BYTES ? size : LARGEST_CHUNK_BYTES;
}

void *arena_alloc_in_new_chunk(Arena *arena, size_t size) {
    size_t chunk_size = next_chunk_size(arena->last_chunk_size);
    // A large request gets a chunk of its own, so the room left in the current one is not lost.
    if (size >= chunk_size / 2)
        return add_chunk(arena, size);
    char *memory = add_chunk(arena, chunk_size - sizeof(ArenaChunk));
    arena->last_chunk_size = chunk_size;
    arena->next = memory + size;
    arena->room = chunk_size - sizeof(ArenaChunk) - size;
    return memory;
}

bool arena_extend(Arena *arena, const void *memory, size_t size, size_t more) {
    if ((const char *)memory + size != arena->next || more + sizeof(uint64_t) > arena->room)
        return false;
    arena_alloc(arena, more);
    return true;
}

void arena_rewind(Arena *arena, Arena mark) {
    // The arena may live in one of its own chunks.
    ArenaChunk *chunk = arena->chunks;
    *arena = mark;
    while (chunk != mark.chunks) {
        ArenaChunk *previous = chunk->previous;
        free(chunk);
        chunk = previous;
    }
}

void arena_release(Arena *arena) {
    arena_rewind(arena, (Arena){0});
}

void arena_adopt(Arena *arena, Arena *donor) {
    ArenaChunk **end = &donor->chunks;
    while (*end)
        end = &(*end)->previous;
    *end = arena->chunks;
    arena->chunks = donor->chunks;
    *donor = (Arena){0};
}

Str arena_join(Arena *arena, const Str *parts, size_t count) {
    size_t length = 0;
    for (size_t i = 0; i < count; i++)
        length += parts[i].length;
    char *whole = arena_alloc(arena, length + 1);
    char *end = whole;
    for (size_t i = 0; i < count; end += parts[i++].length)
        if (parts[i].length)
            memcpy(end, parts[i].bytes, parts[i].length);
    *end = '\0';
    return (Str){whole, length};
}

Str arena_copy(Arena *arena, Str text) {
    return arena_join(arena, &text, 1);
}

Str arena_copy_padded(Arena *arena, Str text) {
    return str_slice(ARENA_JOIN(arena, text, (Str){"", 1}), 0, text.length);
}

char *arena_vformat(Arena *arena, const char *format, va_list arguments) {
    char short_text[512];
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(short_text, sizeof short_text, format, arguments);
    size_t size = length > 0 ? (size_t)length + 1 : 1;
    char *text = arena_alloc(arena, size);
    if (size <= sizeof short_text)
        memcpy(text, short_text, size);
    else
        vsnprintf(text, size, format, again);
    text[size - 1] = '\0';
    va_end(again);
    return text;
}

char *arena_format(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}
