#include "syntax/position.h"

#include "base/utf8.h"

enum { CHECKPOINT_BYTES = 1024 };

static bool ends_line(Str text, size_t at) {
    return text.bytes[at] == '\n' ||
           (text.bytes[at] == '\r' && (at + 1 == text.length || text.bytes[at + 1] != '\n'));
}

static Position advance(Position position, Str text, size_t from, size_t to) {
    Str part = str_slice(text, from, to);
    // A block within a one-line script, the common long line, has no break to look for.
    size_t last_line = str_contains(part, "\n") || str_contains(part, "\r") ? to : from;
    while (last_line > from && !ends_line(text, last_line - 1))
        last_line--;
    if (last_line > from) {
        uint32_t breaks = 0;
        if (memchr(text.bytes + from, '\r', last_line - from)) {
            for (size_t at = from; at < last_line; at++)
                breaks += ends_line(text, at);
        } else {
            breaks = (uint32_t)str_count(str_slice(text, from, last_line), '\n');
        }
        position = (Position){position.line + breaks, 1, 1, 1};
    }
    Str rest = str_slice(text, last_line, to);
    uint32_t characters = (uint32_t)utf8_count(rest);
    position.column += characters;
    position.utf16_column += characters;
    // A character of four bytes takes two UTF-16 units. Its first byte may be the last one here.
    for (size_t at = characters < rest.length || !rest.length ? 0 : rest.length - 1;
         at < rest.length; at++)
        position.utf16_column += (unsigned char)rest.bytes[at] >= 0xf0;
    position.byte_column += (uint32_t)(to - last_line);
    return position;
}

Position position_at(PositionIndex *index, size_t offset) {
    if (index->checkpoints.count == 0)
        VEC_PUSH(index->arena, index->checkpoints, (Position){1, 1, 1, 1});
    size_t wanted = offset / CHECKPOINT_BYTES;
    while (index->checkpoints.count <= wanted) {
        size_t to = (size_t)index->checkpoints.count * CHECKPOINT_BYTES;
        Position next =
            advance(VEC_LAST(index->checkpoints), index->text, to - CHECKPOINT_BYTES, to);
        VEC_PUSH(index->arena, index->checkpoints, next);
    }
    return advance(index->checkpoints.items[wanted], index->text, wanted * CHECKPOINT_BYTES,
                   offset);
}

size_t line_start(Str text, size_t offset) {
    while (offset > 0 && !ends_line(text, offset - 1))
        offset--;
    return offset;
}

size_t line_end(Str text, size_t offset) {
    while (offset < text.length && text.bytes[offset] != '\n' && text.bytes[offset] != '\r')
        offset++;
    return offset;
}
