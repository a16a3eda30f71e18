// A value that is worked out when first asked for, by whichever thread asks first.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

// Ready for use when zeroed.
typedef struct {
    atomic_bool is_claimed;
    const void *_Atomic value;
} Once;

bool once_claim_unset(Once *once);

// True for the one caller that must make the value, and then call once_set. Others wait for that.
static inline bool once_claim(Once *once) {
    return !once->value && once_claim_unset(once);
}

// `value` is not NULL.
void once_set(Once *once, const void *value);
