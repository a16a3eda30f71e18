#include "spark/run/result.h"

bool fix_keeps_rows(const FixTrial *fix) {
    VEC_EACH (SinkChange, sink, fix->sinks)
        if (differs(&sink.difference))
            return false;
    return true;
}

bool flow_result_differs(const FlowResult *result) {
    VEC_EACH (Preview, preview, result->previews)
        if (differs(&preview.difference))
            return true;
    VEC_EACH (FixTrial, fix, result->fixes)
        if (!fix_keeps_rows(&fix))
            return true;
    return false;
}

bool flow_result_failed(const FlowResult *result) {
    VEC_EACH (FixTrial, fix, result->fixes)
        if (fix.failures.count)
            return true;
    return result->failures.count > 0;
}

const char *doubt_copy(Arena *arena, const char *doubt) {
    return doubt ? arena_copy(arena, str(doubt)).bytes : NULL;
}

Spot spot_of(Arena *arena, Place place) {
    Arena scratch = {0};
    Position at =
        position_at(&(PositionIndex){&scratch, place.document->source.text}, place.span.start);
    arena_release(&scratch);
    return (Spot){arena_copy(arena, place.document->file->path), at,
                  arena_copy(arena, place.element)};
}

void remark(Arena *arena, Remarks *remarks, Place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(arena, format, arguments);
    va_end(arguments);
    VEC_PUSH(arena, *remarks, (Remark){spot_of(arena, place), message});
}
