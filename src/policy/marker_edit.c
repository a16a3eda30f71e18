#include "policy/marker_edit.h"

#include "rewrite/comments.h"

const Fix *marker_for(Arena *arena, const Finding *finding) {
    Place place = finding->place;
    if (!place.resource || finding->rule->check_marker)
        return NULL;
    Str scope = place.step       ? place.step->name
                : place.activity ? place.activity->name
                                 : place.resource->name;
    const char *marker = arena_format(arena, MARKER_PREFIX " ignore[%s]", finding->rule->name);
    Fix *fix = ARENA_NEW(arena, Fix);
    *fix = (Fix){.arena = arena,
                 .document = place.document,
                 .safety = FIX_SAFE,
                 .title = arena_format(arena, "Suppress %s for \"%.*s\"", finding->rule->name,
                                       STR_ARG(scope))};
    const Step *step = place.step;
    if (step && step->entry && place.resource->json) {
        json_extend_description(fix, place.resource, step->entry->json, str(marker));
    } else if (step) {
        Span start = span_of(step->statement->span.start, step->statement->span.start);
        script_replace(fix, step->flow, start,
                       str(arena_format(arena, "/* %s */%s", marker,
                                        script_line_break(arena, step->flow, 0))));
    } else if (place.resource->json) {
        json_extend_description(fix, place.resource,
                                place.activity ? place.activity->json : place.resource->properties,
                                str(marker));
    }
    return fix->edits.count && !fix->is_impossible ? fix : NULL;
}
