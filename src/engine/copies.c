#include "engine/copies.h"

#include "base/path.h"

static bool may_be_copy(const Sighting *sighting) {
    return sighting->home != HOME_GIT && !sighting->file->is_named;
}

bool may_hold_copies(Sightings sightings) {
    VEC_EACH (Sighting, sighting, sightings)
        if (may_be_copy(&sighting))
            return true;
    return false;
}

// Where a resource lies, and a digest of its contents.
typedef struct {
    const Root *root;
    Str path;
    Home home;
    uint64_t digest;
} Whereabouts;

// Inside the original's folder the names are proof enough. Elsewhere, another team's factory may
// have its own "dataflow1", so the contents must match too, and a digest of 0 says nothing of them.
static bool is_copy_of(Arena *arena, Whereabouts copy, Whereabouts original) {
    if (original.home >= copy.home)
        return false;
    Str folder = original.root->real_path;
    bool is_same = copy.digest == original.digest;
    if (path_is_within(copy.root->real_path, folder))
        return is_same || original.home == HOME_GIT;
    // A build may put its export anywhere in the repository.
    bool is_export = original.home == HOME_GIT && copy.digest && has_export_name(copy.path);
    return is_same &&
           (is_export || path_is_within(copy.root->real_path, path_parent(arena, folder)));
}

typedef VEC(Whereabouts) Places;

static Places *places_under(Arena *arena, Map *map, Str key) {
    void **slot = map_slot(arena, map, key);
    return *slot = *slot ? *slot : ARENA_NEW(arena, Places);
}

static bool has_original(Arena *arena, Whereabouts copy, const Places *alike) {
    VEC_EACH (Whereabouts, other, *alike)
        if (is_copy_of(arena, copy, other))
            return true;
    return false;
}

static Whereabouts whereabouts_of(Sighting sighting) {
    return (Whereabouts){sighting.root, sighting.file->path, sighting.home, sighting.outline};
}

// Any factory may have a "dataflow1" or a "Pipeline 2".
static bool is_studios_name(Str name) {
    while (name.length && is_digit(name.bytes[name.length - 1]))
        name.length--;
    return name_in(str_trim(name), "dataflow flowlet pipeline");
}

// An export may be many changes behind the Git folder that it came from.
static bool is_export_of(Sighting sighting, const Places *alike) {
    if (is_studios_name(sighting.name))
        return false;
    VEC_EACH (Whereabouts, other, *alike)
        if (other.home == HOME_GIT && has_export_name(sighting.file->path))
            return true;
    return false;
}

// By index.
static const bool *find_copied_resources(Arena *arena, Sightings sightings) {
    bool *is_copied = ARENA_ARRAY(arena, bool, sightings.count);
    if (!may_hold_copies(sightings))
        return is_copied;
    Map by_name[RESOURCE_KIND_COUNT] = {0};
    VEC_EACH (Sighting, sighting, sightings) {
        Places *alike = places_under(arena, &by_name[sighting.kind], sighting.name);
        VEC_PUSH(arena, *alike, whereabouts_of(sighting));
    }
    VEC_EACH (Sighting, sighting, sightings) {
        const Places *alike = map_get(&by_name[sighting.kind], sighting.name);
        is_copied[sighting_index] =
            may_be_copy(&sighting) &&
            (is_export_of(sighting, alike) || has_original(arena, whereabouts_of(sighting), alike));
    }
    return is_copied;
}

// A file is a copy when half its flows and pipelines are. Other resources count only where there
// are none, since factories share the names of those.
static bool is_mostly_copied(const Sighting *first, const bool *is_copied, size_t count) {
    size_t votes[2][2] = {0};
    for (size_t i = 0; i < count; i++)
        votes[first[i].kind == RESOURCE_FLOW || first[i].kind == RESOURCE_PIPELINE][is_copied[i]]++;
    const size_t *deciding = votes[votes[true][false] || votes[true][true]];
    return deciding[true] >= deciding[false];
}

static Str resource_key(Arena *arena, Str path, Str folder, Str name) {
    return ARENA_JOIN(arena, path, str("\n"), folder, str("\n"), name);
}

Copies find_copies(Arena *arena, Sightings sightings, Tally *tally) {
    Copies copies = {.match_case = true};
    const bool *is_copied = find_copied_resources(arena, sightings);
    for (size_t start = 0, end = 0; start < sightings.count; start = end) {
        const InputFile *file = sightings.items[start].file;
        while (end < sightings.count && sightings.items[end].file == file)
            end++;
        bool is_copy = is_mostly_copied(sightings.items + start, is_copied + start, end - start);
        if (is_copy)
            map_add(arena, &copies, file->path, file);
        for (size_t i = start; i < end; i++) {
            Sighting sighting = sightings.items[i];
            if (is_copy && is_copied[i]) {
                Str folder = str(resource_kind_folder(sighting.kind));
                map_add(arena, &copies, resource_key(arena, file->path, folder, sighting.name),
                        file);
                continue;
            }
            tally->flows += sighting.is_checked && sighting.kind == RESOURCE_FLOW;
            tally->pipelines += sighting.is_checked && sighting.kind == RESOURCE_PIPELINE;
            tally->unchecked_flows += sighting.awaits_deployment;
        }
    }
    return copies;
}

// The same finding in any file.
static Str key_of(Arena *arena, const Diagnostic *diagnostic) {
    Identity identity = diagnostic->identity;
    identity.file = str(diagnostic->message);
    return identity_key(arena, identity);
}

static Whereabouts whereabouts_of_finding(const Diagnostic *diagnostic) {
    return (Whereabouts){diagnostic->root, diagnostic->location.path, diagnostic->home,
                         diagnostic->resource_digest};
}

size_t drop_findings_in_copies(const Copies *copies, Diagnostics *diagnostics) {
    if (!copies->count)
        return 0;
    Arena arena = {0};
    Map alike = {.match_case = true};
    Places **groups = ARENA_ARRAY(&arena, Places *, diagnostics->count);
    VEC_EACH (const Diagnostic *, diagnostic, *diagnostics) {
        Places *group = places_under(&arena, &alike, key_of(&arena, diagnostic));
        groups[diagnostic_index] = group;
        if (!group->count || VEC_LAST(*group).path.bytes != diagnostic->location.path.bytes)
            VEC_PUSH(&arena, *group, whereabouts_of_finding(diagnostic));
    }
    uint32_t kept = 0;
    VEC_EACH (Diagnostic *, diagnostic, *diagnostics) {
        if (map_get(copies, diagnostic->location.path)) {
            Identity identity = diagnostic->identity;
            Str key =
                resource_key(&arena, diagnostic->location.path, identity.kind, identity.resource);
            if ((diagnostic->fix && diagnostic->fix->safety == FIX_SAFE && map_get(copies, key)) ||
                (identity.resource.length &&
                 has_original(&arena, whereabouts_of_finding(diagnostic),
                              groups[diagnostic_index])))
                continue;
            diagnostic->fix = NULL;
        }
        diagnostics->items[kept++] = diagnostic;
    }
    size_t dropped = diagnostics->count - kept;
    diagnostics->count = kept;
    arena_release(&arena);
    return dropped;
}
