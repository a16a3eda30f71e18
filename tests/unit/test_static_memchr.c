// The static program's memchr, against the C library's.
#include "support/test.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "../../.ci/release/memchr.c" // NOLINT(bugprone-suspicious-include): it has no header.

enum { SIZE = 5 * sizeof(Bytes) };

static void it_agrees_at_every_alignment_and_length(void **state) {
    (void)state;
    _Alignas(Bytes) char text[SIZE];
    for (size_t first = 0; first < SIZE; first++)
        for (size_t second = first; second < SIZE; second += 7) {
            memset(text, 'a', SIZE);
            text[first] = text[second] = '\xe9';
            for (size_t from = 0; from < SIZE; from++)
                for (size_t length = 0; from + length <= SIZE; length++)
                    assert_ptr_equal(static_memchr(text + from, '\xe9', length),
                                     memchr(text + from, '\xe9', length));
        }
}

static void it_stays_within_the_texts_page(void **state) {
    (void)state;
    size_t size = (size_t)sysconf(_SC_PAGESIZE);
    char *pages = mmap(NULL, 3 * size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_ptr_not_equal(pages, MAP_FAILED);
    char *start = pages + size;
    char *end = start + size;
    assert_int_equal(mprotect(start, size, PROT_READ | PROT_WRITE), 0);
    end[-1] = 'z';
    for (size_t length = 0; length < SIZE; length++) {
        assert_null(static_memchr(start, 'a', length));
        assert_null(static_memchr(end - length, 'a', length));
        assert_ptr_equal(static_memchr(end - length - 1, 'z', SIZE_MAX), end - 1);
    }
    munmap(pages, 3 * size);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_agrees_at_every_alignment_and_length),
        cmocka_unit_test(it_stays_within_the_texts_page),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
