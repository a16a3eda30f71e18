#include "review/impact/trail.h"

ImpactSection *impact_section(Impact *impact, ImpactSection wanted) {
    Arena *arena = impact->arena;
    Str key = wanted.resource ? str(arena_format(arena, "%zu", wanted.resource->index))
                              : ARENA_JOIN(arena, data_key(arena, wanted.data), wanted.column);
    void **slot = map_slot(arena, &impact->sections_by_key, key);
    ImpactSection *section = *slot;
    // One that waits in the queue can still become certain.
    if (section && !section->entries.count)
        section->is_certain |= wanted.is_certain;
    if (section && (section->is_certain || !wanted.is_certain))
        return section;
    section = *slot = ARENA_NEW(arena, ImpactSection);
    *section = wanted;
    section->index = impact->sections.count;
    VEC_PUSH(arena, impact->sections, section);
    return section;
}

Trail trail_in_doubt(Trail trail, bool is_in_doubt) {
    trail.is_certain &= !is_in_doubt;
    return trail;
}

static ImpactEntry *note(Trail trail, Place place, const char *use, Str column, const char *data) {
    Arena *arena = trail.impact->arena;
    trail.impact->work++;
    const char *key =
        arena_format(arena, "%zu %zu %u %s %s %.*s", trail.section->index, place.resource->index,
                     place.span.start, use, data ? data : "", STR_ARG(column));
    void **slot = map_slot(arena, &trail.impact->entries_by_key, str(key));
    if (!*slot) {
        ImpactEntry *added = *slot = ARENA_NEW(arena, ImpactEntry);
        *added = (ImpactEntry){place, use, data, column, .is_vague = true};
        VEC_PUSH(arena, trail.section->entries, added);
    }
    ImpactEntry *entry = *slot;
    entry->is_certain |= trail.is_certain;
    entry->is_vague &= trail.is_vague;
    const DataJob *job = trail.use ? trail.use->job : NULL;
    if (job && (!entry->jobs.count || VEC_LAST(entry->jobs) != job))
        VEC_PUSH(arena, entry->jobs, job);
    return entry;
}

ImpactEntry *trail_note(Trail trail, Place place, const char *use, Str column) {
    const DataUse *own = trail.use;
    bool has_other_name = own && !column.length && !data_same_name(own->data, trail.section->data);
    return note(
        trail, place, use, column,
        has_other_name
            ? arena_copy(trail.impact->arena, data_label(trail.impact->arena, own->data)).bytes
            : NULL);
}

void trail_lead(Trail trail, const DataUse *next, Str column) {
    Impact *impact = trail.impact;
    if (trail.is_vague)
        return;
    trail.is_certain &= data_is_certain(next->data);
    const char *use = next->access & DATA_CALLS ? "calls"
                      : impact->is_upstream     ? "reads"
                                                : "writes";
    ImpactEntry *entry =
        note(trail, at_use(next), use, column,
             arena_copy(impact->arena, data_label(impact->arena, next->data)).bytes);
    entry->is_link = true;
    if (!entry->leads_to && next->data.kind != DATA_OPAQUE && !data_is_vague(next->data))
        entry->leads_to = impact_section(impact, (ImpactSection){.data = next->data,
                                                                 .column = column,
                                                                 .is_certain = trail.is_certain,
                                                                 .depth = trail.section->depth + 1,
                                                                 .reached_by = next});
}
