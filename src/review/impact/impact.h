// Every use of some data or a resource, then of what those feed, and the triggers that run them.
#pragma once

#include "base/suggest.h"
#include "review/impact/result.h"

// A table, a file, a folder or a resource's name. False when the factory does not know it.
bool impact_add_target(Impact *impact, Str target);
void impact_suggest_target(Impact *impact, Suggestion *suggestion);

// Whether the target's datasets list their columns, and the impact's column is in none of them.
// Their names are then offered to `suggestion`.
bool impact_lacks_column(Impact *impact, Suggestion *suggestion);

// In place of all these: what reads the data of `use`, or its column, and nothing further on.
ImpactEntries impact_readers(Impact *impact, const DataUse *use);

// Follows all that was added to the end.
void impact_follow(Impact *impact);
