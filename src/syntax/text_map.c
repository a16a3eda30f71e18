#include "syntax/text_map.h"

#include "base/utf8.h"

enum { ANCHOR_SPACING = 64 };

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

// The bytes from `at` on that stand for themselves, up to `most`.
static Str plain_run(Str raw, size_t at, PieceForm form, size_t most) {
    Str run = {raw.bytes + at, raw.length - at < most ? raw.length - at : most};
    const char *escape = form == PIECE_RAW ? NULL : memchr(run.bytes, '\\', run.length);
    run.length = escape ? (size_t)(escape - run.bytes) : run.length;
    const char *quote = form == PIECE_ARM_LITERAL ? memchr(run.bytes, '\'', run.length) : NULL;
    run.length = quote ? (size_t)(quote - run.bytes) : run.length;
    return run;
}

// Decodes the one character at `*at`. ARM doubles a quote inside a literal.
static uint32_t next_character(Str raw, PieceForm form, size_t *at) {
    uint32_t character = json_next_character(raw, at);
    if (form == PIECE_ARM_LITERAL && character == '\'')
        json_next_character(raw, at);
    return character;
}

static void add_character(TextMap *map, Str raw, PieceForm form, size_t *at) {
    size_t start = *at;
    uint32_t character = next_character(raw, form, at);
    if (raw.bytes[start] == '\\')
        note_escape(&map->escapes, str_slice(raw, start, *at), character);
    map->pending.length += utf8_write(character, buffer_reserve(&map->pending, UTF8_MAX_BYTES));
}

void text_map_add(TextMap *map, PieceForm form, Span file_span) {
    Piece piece = {form, span_of(map->pending.length, 0), file_span};
    Str raw = str_span(map->file_text, file_span);
    for (size_t at = 0, anchored = 0; at < raw.length;) {
        if (at - anchored >= ANCHOR_SPACING) {
            anchored = at;
            VEC_PUSH(&map->growing, map->anchors,
                     (Anchor){(uint32_t)map->pending.length, (uint32_t)(file_span.start + at)});
        }
        // A one-line script is full of "\n\t\t".
        if (form != PIECE_RAW && raw.bytes[at] == '\\' && raw.bytes[at + 1] != 'u') {
            buffer_add_byte(&map->pending, json_short_escape(raw.bytes[at + 1]));
            at += 2;
            continue;
        }
        Str run = plain_run(raw, at, form, ANCHOR_SPACING);
        buffer_add(&map->pending, run);
        at += run.length;
        if (!run.length)
            add_character(map, raw, form, &at);
    }
    piece.text.end = (uint32_t)map->pending.length;
    VEC_PUSH(&map->growing, map->pieces, piece);
}

void text_map_add_computed(TextMap *map, Str value, Span file_span) {
    Span text = span_of(map->pending.length, map->pending.length + value.length);
    buffer_add(&map->pending, value);
    VEC_PUSH(&map->growing, map->pieces, (Piece){PIECE_COMPUTED, text, file_span});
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

// The last place in the piece that is past neither offset of `limit`, and not inside an escape.
static Anchor place_within(const TextMap *map, const Piece *piece, Anchor limit) {
    const Anchor *anchors = map->anchors.items;
    size_t past = 0;
    FIRST_INDEX_WHERE(past, map->anchors.count,
                      anchors[past].text > piece->text.start &&
                          (anchors[past].text > limit.text || anchors[past].file > limit.file ||
                           anchors[past].text >= piece->text.end));
    Anchor place = past && anchors[past - 1].text > piece->text.start
                       ? anchors[past - 1]
                       : (Anchor){piece->text.start, piece->file.start};
    Str raw = str_slice(map->file_text, 0, piece->file.end);
    while (place.text < limit.text && place.file < limit.file && place.file < raw.length) {
        uint32_t rooms[] = {limit.text - place.text, limit.file - place.file};
        size_t length = plain_run(raw, place.file, piece->form, rooms[rooms[1] < rooms[0]]).length;
        size_t next = place.file + length;
        if (!length)
            length = utf8_write(next_character(raw, piece->form, &next), (char[UTF8_MAX_BYTES]){0});
        if (place.text + length > limit.text || next > limit.file)
            break;
        place = (Anchor){(uint32_t)(place.text + length), (uint32_t)next};
    }
    return place;
}

static uint32_t to_file(const TextMap *map, const Piece *piece, uint32_t offset) {
    return place_within(map, piece, (Anchor){offset, UINT32_MAX}).file;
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
    return place_within(map, piece, (Anchor){UINT32_MAX, (uint32_t)file_offset}).text;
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
