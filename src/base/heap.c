#include "base/heap.h"

#include "base/str.h"

#include <stdio.h>
#include <stdlib.h>

void *checked_realloc(void *memory, size_t size) {
    size += !size;
    void *moved = memory ? realloc(memory, size) : malloc(size);
    if (!moved) {
        fputs("dflint: out of memory\n", stderr);
        _Exit(2);
    }
    heap_note_allocation(moved);
    return moved;
}

#if defined __linux__ && !defined DFLINT_SANITIZE
#include <stdatomic.h>
#include <sys/mman.h>

// Faulting in small pages costs as much as parsing. The first allocation in each stretch of
// addresses asks for huge pages there, and in the next, which nothing has touched yet.
void heap_note_allocation(void *memory) {
    enum { STRETCH_BYTES = 4 * 1024 * 1024 };
    static atomic_uintptr_t advised[4096];
    uintptr_t stretch = (uintptr_t)memory / STRETCH_BYTES;
    atomic_uintptr_t *slot = &advised[stretch % COUNT_OF(advised)];
    if (*slot == stretch)
        return;
    *slot = stretch;
    madvise((char *)memory - (uintptr_t)memory % STRETCH_BYTES, (size_t)2 * STRETCH_BYTES,
            MADV_HUGEPAGE);
}
#else
void heap_note_allocation(void *memory) {
    (void)memory;
}
#endif
