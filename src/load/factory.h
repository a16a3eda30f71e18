// One namespace of resources, and the references between them.
#pragma once

#include "base/map.h"
#include "load/resource.h"
#include "load/workspace.h"

#include <stdatomic.h>

// The two sets of files that a check of a few others may leave unread.
typedef enum {
    DEFERRED_PIPELINES = 1 << 0, // only those that lead to no data flow
    DEFERRED_OTHERS = 1 << 1,    // data flows, datasets and generated templates
    DEFERRED_ALL = DEFERRED_PIPELINES | DEFERRED_OTHERS,
} Deferred;

struct Factory {
    size_t index; // in its project
    Resources resources;
    Map by_name[RESOURCE_KIND_COUNT];
    bool has_computed_name[RESOURCE_KIND_COUNT];
    JsonValues global_parameters; // an object for each factory that its folder is attached to
    bool queries_runs;            // see Document
    KeptInGit is_in_git;
    unsigned deferred;  // the sets of which a file is unread
    atomic_uint missed; // those that an answer needed, so they must be read and all asked again
    bool is_partial;    // a file is unreadable or not checked out, and may hold anything
};

// The first resource of a name is the one that references find.
void factory_add(Arena *arena, Factory *factory, Resource *resource);
const Resource *factory_find(const Factory *factory, ResourceKind kind, Str name);

// Reads the reference that `json`, which may be NULL, makes from within `resource`.
Reference reference_read(Arena *arena, const Resource *resource, ResourceKind kind,
                         const Json *json);

// The target, unless it is missing or broken.
const Resource *reference_resource(Reference reference);

Deferred deferred_set_of(const InputFile *file);

// Says that an answer depends on the whole text of those files, or of one resource, or of NULL.
void factory_depend_on(const Factory *factory, Deferred sets);
void resource_depend_on(const Resource *resource);
