#include "rewrite/text_edit.h"

#include "base/hazard.h"
#include "rewrite/json_edit.h"

// Closes one element of scriptLines and opens the next, as the file does elsewhere.
static void add_element_break(Buffer *out, const TextMap *map) {
    const Json *first = json_first(map->lines);
    buffer_print(out, "\",");
    buffer_add(out, json_space_before(map->file_text, first->next ? first->next : first));
    buffer_add_byte(out, '"');
}

static Str encode(Arena *arena, const TextMap *map, PieceForm form, Str text) {
    if (form == PIECE_RAW)
        return text;
    Buffer out = {0};
    char special = form == PIECE_ARM_LITERAL ? '\'' : '\n';
    size_t written = 0;
    for (size_t i = 0; i < text.length && form != PIECE_STRING; i++) {
        if (text.bytes[i] != special)
            continue;
        json_escape(&out, str_slice(text, written, i), &map->escapes);
        written = i + 1;
        if (form == PIECE_LINE)
            add_element_break(&out, map);
        else
            json_escape(&out, str("''"), &map->escapes);
    }
    json_escape(&out, str_from(text, written), &map->escapes);
    return buffer_finish(&out, arena);
}

// Across pieces, the bytes in between go too. That only joins lines when they are scriptLines.
static bool can_edit(const TextMap *map, const Piece *first, const Piece *last) {
    if (!first || first->form == PIECE_COMPUTED)
        return false;
    for (const Piece *piece = first; piece < last; piece++) {
        Str between = str_span(map->file_text, (Span){piece->file.end, piece[1].file.start});
        if (piece->form != PIECE_LINE || piece[1].form != PIECE_LINE ||
            str_contains(between, "/") || str_contains(between, "["))
            return false;
    }
    return true;
}

static bool has_bracketed_line(Str text) {
    while (text.length) {
        Str line = str_next_field(&text, '\n');
        if (str_starts_with(line, "[") && name_ends_with(line, "]"))
            return true;
    }
    return false;
}

static Str ends_of(Arena *arena, Str text) {
    return text.length > 2
               ? ARENA_JOIN(arena, str_slice(text, 0, 1), str_from(text, text.length - 1))
               : text;
}

// A template takes an element of scriptLines in brackets for an expression, unless its "[" is
// doubled. That doubling shows once the line no longer ends in "]".
static bool changes_bracketed_line(Arena *arena, const TextMap *map, Span span, Str replacement) {
    Span first = text_map_first_piece(map, span)->text;
    Span last = text_map_last_piece(map, span)->text;
    Str opening = ends_of(arena, str_slice(map->text, first.start, span.start));
    Str closing = ends_of(arena, str_slice(map->text, span.end, last.end));
    return HAZARD(has_bracketed_line(ARENA_JOIN(arena, opening, replacement, closing))) ||
           HAZARD(has_bracketed_line(ends_of(arena, str_span(map->text, first))));
}

void text_replace(Fix *fix, const EmbeddedText *text, Span span, Str replacement) {
    const TextMap *map = &text->map;
    const Piece *first = text_map_first_piece(map, span);
    if (can_edit(map, first, text_map_last_piece(map, span)) &&
        !(first->form == PIECE_LINE && text->resource->template &&
          changes_bracketed_line(fix->arena, map, span, replacement)))
        fix_edit(fix, text_map_to_file(map, span),
                 encode(fix->arena, map, first->form, replacement));
    else
        fix->is_impossible = true;
}
