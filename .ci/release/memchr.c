// memchr for the static program. musl's and LLVM's go byte by byte at both ends of a text, and most
// of ours are short. The build gives it the standard name.
#include "base/bytes.h"

// It reads whole aligned blocks, which never cross into another page, and none after a match:
// musl's printf gives a length that the text does not have.
void *static_memchr(const void *text, int byte, size_t length) {
    const Bytes places = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    if (!length)
        return NULL;
    unsigned char wanted = (unsigned char)byte;
    unsigned char skipped = (unsigned char)((uintptr_t)text % sizeof(Bytes));
    const char *start = (const char *)text - skipped;
    size_t block = 0;
    size_t place = bytes_first((bytes_at(start) == wanted) & (places >= skipped));
    while (place == sizeof(Bytes) && block + sizeof(Bytes) - skipped < length) {
        block += sizeof(Bytes);
        place = bytes_first(bytes_at(start + block) == wanted);
    }
    return block + place - skipped < length ? (char *)start + block + place : NULL;
}
