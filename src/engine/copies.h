// A template published from a Git folder, or a .dsl exported beside its JSON, is a copy. Unless it
// is named, it is never fixed, its flows are not counted again, and what it repeats is left out.
#pragma once

#include "engine/outcome.h"
#include "engine/sighting.h"

// Whether any of them is outside a Git folder and not named.
bool may_hold_copies(Sightings sightings);

// The files that are copies, by path, and those of their resources that have an original. Ready for
// use when zeroed.
typedef Map Copies;

// Also counts the flows and pipelines that are not copies.
Copies find_copies(Arena *arena, Sightings sightings, Tally *tally);

// Takes the fixes off the findings in copies, and removes those findings that an original has too,
// or that --fix would have mended there. Returns how many it removed.
size_t drop_findings_in_copies(const Copies *copies, Diagnostics *diagnostics);
