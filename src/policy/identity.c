#include "policy/identity.h"

Identity finding_identity(const Finding *finding) {
    Place place = finding->place;
    Identity identity = {.rule = str(finding->rule->name), .element = place.element};
    if (place.resource) {
        identity.kind = str(resource_kind_folder(place.resource->kind));
        identity.resource = place.resource->name;
    }
    // These may hold a second resource of the same name.
    if (!place.resource || place.document->form != FORM_RESOURCES)
        identity.file = place.document->file->path_in_root;
    return identity;
}

Str identity_key(Arena *arena, Identity identity) {
    const Str parts[] = {identity.rule, identity.kind, identity.resource, identity.element,
                         identity.file};
    Buffer key = {0};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        buffer_add(&key, parts[i]);
        buffer_add_byte(&key, '\0');
    }
    return buffer_finish(&key, arena);
}

size_t *count_under(Arena *arena, Map *counts, Str key) {
    void **slot = map_slot(arena, counts, key);
    if (!*slot)
        *slot = ARENA_NEW(arena, size_t);
    return *slot;
}

size_t *identity_count(Arena *arena, IdentityCounts *counts, Identity identity) {
    return count_under(arena, counts, identity_key(arena, identity));
}
