// What differs between two versions of some factories, as a reviewer would put it.
#pragma once

#include "engine/outcome.h"
#include "engine/sighting.h"
#include "factory/cost/estimate.h"
#include "policy/policy.h"
#include "review/graph.h"

// Indexes whatever there is one of for each side.
enum { OLD, NEW };

// Lines of a long value that differ, or the words around a change in a long line.
typedef struct {
    size_t lines[2]; // where it starts, from 1
    StrVec texts[2];
    bool is_among_lines; // the value has several
} Hunk;

typedef VEC(Hunk) Hunks;

// Secrets are masked. A value that is absent has NULL bytes.
typedef struct {
    const char *topic; // "inputs", "property", "expression", "column" and so on
    Str key;           // which one, or empty
    Str old_value;
    Str new_value;
    bool hides_change; // what is masked differs too
    bool is_cosmetic;  // a folder, a description or an annotation
    Hunks hunks;       // none when the values are short enough to be read whole
} Delta;

typedef VEC(Delta) Deltas;

// A step, a library's function or an activity.
typedef struct {
    GraphMark mark;
    const char *noun;
    Str name;
    Str old_name; // empty unless it was renamed
    Deltas changes;
} ElementDiff;

// The gravest comes first.
typedef enum {
    RISK_EMPTIED,
    RISK_REDIRECTED,
    RISK_COLUMN,
    RISK_SCHEDULE,
    RISK_DEPENDENCY,
    RISK_KIND_COUNT,
} RiskKind;

// A consequence that a reviewer should not miss. It is listed under the change that causes it.
typedef struct {
    RiskKind kind;
    const char *message;
    bool is_certain; // false when it rests on a name that is partly unknown
} Risk;

typedef struct {
    GraphMark mark; // MARK_NONE when only its findings differ
    const char *noun;
    Str name;
    Str old_name; // empty unless it was renamed
    Str path;
    bool is_cosmetic; // only folders, descriptions and annotations have changed
    Deltas changes;   // of its own settings and parameters
    VEC(ElementDiff) elements;
    VEC(Risk) risks;
    Diagnostics introduced;
    Diagnostics resolved;
    Graph graph; // of a flow whose steps differ, with removed steps too; otherwise without nodes
} ResourceDiff;

// Release it through the outcome's arena.
typedef struct {
    Outcome outcome;                     // for its notices and its tally of files
    VEC(const ResourceDiff *) resources; // those with risks first, and cosmetic changes last
    size_t excluded_files;               // that differ, and that the config excludes
    MonthlyHours hours[2];               // of the factories that changed, before and after
    Sightings sightings[2];              // of those too
} Diff;
