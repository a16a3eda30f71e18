// mimalloc, as the static program uses it.
#define _DEFAULT_SOURCE
#include "mimalloc.h"

// Files come in every size, and each size has a page for each thread. In huge pages the unused part
// of those counts as well, so they are a quarter of mimalloc's own.
#include "mimalloc-types.h"
#undef MI_MEDIUM_PAGE_SHIFT
#define MI_MEDIUM_PAGE_SHIFT (MI_SMALL_PAGE_SHIFT + 1)

#include "static.c"

// Memory that is committed piece by piece, or handed back, cannot come in huge pages.
__attribute__((constructor(101))) static void keep_segments_whole(void) {
    mi_option_set_default(mi_option_eager_commit_delay, 0);
    mi_option_set_default(mi_option_allow_decommit, 0);
}
