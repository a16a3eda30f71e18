#include "syntax/text_map.h"

#include "base/utf8.h"

static void note_escape(EscapeHabits *habits, Str escape, uint32_t character) {
    if (escape.bytes[1] != 'u')
        return;
    if (character < COUNT_OF(habits->ascii))
        habits->ascii[character] = true;
    else
        habits->non_ascii = true;
    for (size_t i = 2; i < escape.length; i++)
        habits->upper_case |= escape.bytes[i] >= 'A' && escape.bytes[i] <= 'F';
}

static size_t plain_run(Str raw, size_t at, PieceForm form) {
    if (form == PIECE_RAW)
        return raw.length - at;
    const char *escape = memchr(raw.bytes + at, '\\', raw.length - at);
    return escape ? (size_t)(escape - raw.bytes) - at : raw.length - at;
}

static void add_anchor(TextMap *map, size_t file_offset) {
    VEC_PUSH(&map->growing, map->anchors,
             (Anchor){(uint32_t)map->pending.length, (uint32_t)file_offset});
}

// Decodes the one character at `*at`. ARM doubles a quote inside a literal.
static void add_character(TextMap *map, PieceForm form, Span file_span, size_t *at) {
    Str raw = str_span(map->file_text, file_span);
    size_t start = *at;
    uint32_t character = json_next_character(raw, at);
    if (raw.bytes[start] == '\\')
        note_escape(&map->escapes, str_slice(raw, start, *at), character);
    if (form == PIECE_ARM_LITERAL && character == '\'')
        json_next_character(raw, at);
    size_t length = utf8_write(character, buffer_reserve(&map->pending, UTF8_MAX_BYTES));
    map->pending.length += length;
    if (length != *at - start)
        add_anchor(map, file_span.start + *at);
}

void text_map_add(TextMap *map, PieceForm form, Span file_span) {
    Piece piece = {form, span_of(map->pending.length, 0), file_span, map->anchors.count, 0};
    Str raw = str_span(map->file_text, file_span);
    for (size_t at = 0; at < raw.length;) {
        size_t run = form == PIECE_ARM_LITERAL ? 0 : plain_run(raw, at, form);
        buffer_add(&map->pending, str_slice(raw, at, at + run));
        at += run;
        // A one-line script is full of "\n\t\t".
        for (; at < raw.length && raw.bytes[at] == '\\' && raw.bytes[at + 1] != 'u'; at += 2) {
            buffer_add_byte(&map->pending, json_short_escape(raw.bytes[at + 1]));
            add_anchor(map, file_span.start + at + 2);
        }
        if (at < raw.length && (form == PIECE_ARM_LITERAL || raw.bytes[at] == '\\'))
            add_character(map, form, file_span, &at);
    }
    piece.text.end = (uint32_t)map->pending.length;
    piece.anchor_count = map->anchors.count - piece.first_anchor;
    VEC_PUSH(&map->growing, map->pieces, piece);
}

void text_map_add_computed(TextMap *map, Str value, Span file_span) {
    Span text = span_of(map->pending.length, map->pending.length + value.length);
    buffer_add(&map->pending, value);
    VEC_PUSH(&map->growing, map->pieces, (Piece){PIECE_COMPUTED, text, file_span, 0, 0});
}

void text_map_add_line_break(TextMap *map) {
    buffer_add_byte(&map->pending, '\n');
}

static bool first_line_break_is_raw(const TextMap *map) {
    size_t at = str_find(map->text, str("\n"));
    return at != STR_NOT_FOUND &&
           name_is(str_span(map->file_text, text_map_to_file(map, span_of(at, at + 1))), "\n");
}

void text_map_finish(TextMap *map) {
    map->pieces.items = VEC_COPY_ITEMS(map->arena, map->pieces);
    map->anchors.items = VEC_COPY_ITEMS(map->arena, map->anchors);
    arena_release(&map->growing);
    buffer_add_byte(&map->pending, '\0');
    map->text = buffer_finish(&map->pending, map->arena);
    map->text.length--;
    map->escapes.raw_white_space = first_line_break_is_raw(map);
}

// The last piece that starts at or before `offset`.
static const Piece *piece_from(const TextMap *map, size_t offset) {
    size_t low = 0;
    size_t high = map->pieces.count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        if (map->pieces.items[middle].text.start <= offset)
            low = middle;
        else
            high = middle;
    }
    return map->pieces.count ? &map->pieces.items[low] : NULL;
}

const Piece *text_map_first_piece(const TextMap *map, Span span) {
    return piece_from(map, span.start);
}

const Piece *text_map_last_piece(const TextMap *map, Span span) {
    // The parts of a concat touch, and a span that ends between two ends in the earlier.
    const Piece *piece = piece_from(map, span.end > span.start ? span.end - 1 : span.end);
    return piece && piece->text.end < span.end ? piece_from(map, span.end) : piece;
}

static uint32_t to_file(const TextMap *map, const Piece *piece, uint32_t offset) {
    Anchor from = {piece->text.start, piece->file.start};
    size_t low = piece->first_anchor;
    size_t high = low + piece->anchor_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (map->anchors.items[middle].text <= offset) {
            from = map->anchors.items[middle];
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    uint32_t file = from.file + (offset > from.text ? offset - from.text : 0);
    return file < piece->file.end ? file : piece->file.end;
}

Span text_map_to_file(const TextMap *map, Span span) {
    const Piece *first = text_map_first_piece(map, span);
    const Piece *last = text_map_last_piece(map, span);
    if (!first)
        return (Span){0};
    uint32_t start =
        first->form == PIECE_COMPUTED ? first->file.start : to_file(map, first, span.start);
    uint32_t end = last->form == PIECE_COMPUTED ? last->file.end : to_file(map, last, span.end);
    // An old flow's steps may stand in the file in another order than in the script.
    return (Span){start, end >= start ? end : first->file.end};
}

uint32_t text_map_from_piece(const TextMap *map, const Piece *piece, size_t file_offset) {
    Anchor from = {piece->text.start, piece->file.start};
    size_t limit = piece->text.end;
    size_t low = piece->first_anchor;
    for (size_t high = low + piece->anchor_count; low < high;) {
        size_t middle = (low + high) / 2;
        Anchor anchor = map->anchors.items[middle];
        if (anchor.file <= file_offset) {
            from = anchor;
            low = middle + 1;
        } else {
            limit = anchor.text - 1;
            high = middle;
        }
    }
    size_t offset = from.text + (file_offset - from.file);
    return (uint32_t)(offset < limit ? offset : limit);
}

bool text_map_from_file(const TextMap *map, size_t file_offset, size_t *text_offset) {
    VEC_EACH (Piece, piece, map->pieces) {
        if (piece.form == PIECE_COMPUTED || file_offset < piece.file.start ||
            file_offset > piece.file.end)
            continue;
        *text_offset = text_map_from_piece(map, &piece, file_offset);
        return true;
    }
    return false;
}
