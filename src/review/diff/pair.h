// The two versions of one resource, or of one file.
#pragma once

#include "review/diff/changes.h"

typedef struct Pair Pair;

typedef struct Version Version;

// One version of a root.
typedef struct {
    Arena arena;
    const Root *root; // may be NULL
    const Policy *policy;
    Inspection inspection;
    VEC(Version *) versions;
    Version ***by_resource; // by factory index, then resource index
    Version **by_file;      // by file index
} Side;

// One side's version of a resource, or of a file as a whole.
struct Version {
    const Side *side;
    const Document *document;
    const Resource *resource; // NULL for the file
    const char *noun;         // NULL for a file that is no part of a factory
    bool is_checked;          // within the named paths, and not excluded
    Version *partner;
    Pair *pair;
    Findings findings;
};

struct Pair {
    Arena arena;
    const Version *versions[2]; // one may be NULL
    bool is_same;               // both are there, and saved as the same text
    // Of a pipeline that differs, by activity index: the other side's, or NULL.
    const Activity **activity_partners[2];
    ResourceDiff diff;
};

typedef VEC(Pair *) Pairs;

Version *version_of(const Side *side, const Resource *resource);

// What the other side has for a resource of this one. Either may be NULL.
const Resource *resource_partner(const Side *side, const Resource *resource);

// NULL when that side lacks it, and for a file.
const Resource *pair_resource(const Pair *pair, size_t side);

// That side has a resource.
const Analysis *pair_analysis(const Pair *pair, size_t side);

// The new version, or else the old.
const Version *pair_latest(const Pair *pair);

// What the other side has for an activity of this one, or NULL.
const Activity *activity_partner(const Pair *pair, size_t side, const Activity *activity);

// For a sentence: in quotes if it has a space.
const char *spoken_name(Arena *arena, Str name);

// "sink Out of data flow Load", "activity Stage of pipeline Main". `element` may be empty.
const char *actor_name(Arena *arena, const char *noun, Str element, const Resource *resource);

void pair_add_risk(Pair *pair, RiskKind kind, bool is_certain, const char *format, ...)
    PRINTF_LIKE(4);
