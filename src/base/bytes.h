// Sixteen bytes at a time, for the searches that run over whole files.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef unsigned char Bytes __attribute__((vector_size(16)));

// What comparing Bytes gives: all bits of a byte are set where the test holds.
typedef signed char ByteTests __attribute__((vector_size(16)));

static inline Bytes bytes_at(const char *at) {
    Bytes bytes;
    memcpy(&bytes, at, sizeof bytes);
    return bytes;
}

// From `end` on they are zero.
static inline Bytes bytes_before(const char *at, const char *end) {
    if (__builtin_expect(end - at >= (ptrdiff_t)sizeof(Bytes), true))
        return bytes_at(at);
    char rest[sizeof(Bytes)] = {0};
    return bytes_at(memcpy(rest, at, (size_t)(end - at)));
}

// The first place where the test holds, or sizeof(Bytes).
static inline size_t bytes_first(ByteTests tests) {
    uint64_t halves[2];
    memcpy(halves, &tests, sizeof halves);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    halves[0] = __builtin_bswap64(halves[0]);
    halves[1] = __builtin_bswap64(halves[1]);
#endif
    return halves[0]   ? (unsigned)__builtin_ctzll(halves[0]) / 8
           : halves[1] ? (unsigned)__builtin_ctzll(halves[1]) / 8 + 8
                       : sizeof(Bytes);
}
