// Which findings are not new: those that a baseline records, or that an earlier revision had.
#pragma once

#include "policy/identity.h"

typedef struct {
    Identity identity;
    Str about;         // a column or other name; empty when the finding is about its step alone
    Severity severity; // SEVERITY_OFF accepts any severity, about anything
    size_t count;
    // Two hexadecimal digits of each finding's text. They only choose which of several is new.
    Str hints;
} Acceptance;

typedef VEC(Acceptance) Acceptances;

// One for each thing that the finding is about. They borrow from its project.
Acceptances acceptances_of(Arena *arena, const Finding *finding);

// How many findings are accepted under each key. Ready for use when zeroed.
typedef struct {
    Map counts;
    Map hints;     // counts too, by key and hint
    StrVec masked; // the keys in which a baseline has stars for a name that equals a secret
} Known;

// Whether it has the stars of a secret, and whether `name` could be what they hide.
bool name_is_masked(Str masked);
bool name_fits_mask(Str name, Str masked);

// Adds a baseline's entry.
void known_record(Arena *arena, Known *known, Acceptance acceptance);

// known_record does this too.
void known_add_hints(Arena *arena, Known *known, Acceptance acceptance);

// Zero at first.
size_t *known_count(Arena *arena, Known *known, Acceptance acceptance);

// Sets `is_known` on each finding that is accepted as it is or graver. Returns what that used up.
Known known_mark(Arena *arena, const Known *known, Findings findings);
