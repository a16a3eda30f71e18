#include "report/place_lines.h"

#include "syntax/position.h"

uint32_t line_of_place(PlaceLines *lines, Place place) {
    lines->positions.match_case = true;
    void **slot = map_slot(lines->arena, &lines->positions, place.document->file->path);
    if (!*slot) {
        PositionIndex *added = *slot = ARENA_NEW(lines->arena, PositionIndex);
        *added = (PositionIndex){lines->arena, place.document->source.text};
    }
    return position_at(*slot, place.span.start).line;
}
