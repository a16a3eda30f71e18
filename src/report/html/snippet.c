#include "report/html/snippet.h"

#include "base/limits.h"
#include "base/utf8.h"
#include "engine/excerpt.h"

enum {
    CONTEXT_LINES = 2,
    CONTEXT_BYTES = 240,

};

static int compare_pieces(const void *a, const void *b) {
    return compare_sizes((*(const Piece *const *)a)->file.start,
                         (*(const Piece *const *)b)->file.start);
}

Snippets snippets_start(Arena *arena, const Flow *flow) {
    Snippets snippets = {arena, flow};
    for (size_t i = 0; flow && i < flow->text.map.pieces.count; i++)
        if (flow->text.map.pieces.items[i].form != PIECE_COMPUTED)
            VEC_PUSH(arena, snippets.pieces, &flow->text.map.pieces.items[i]);
    VEC_SORT(snippets.pieces, compare_pieces);
    return snippets;
}

static uint32_t next_character(Str text, uint32_t offset) {
    while (offset < text.length && utf8_is_continuation(text.bytes[offset]))
        offset++;
    return offset;
}

static Span with_context(Str text, Span span) {
    Span window = span;
    for (size_t lines = 0; window.start > 0 && span.start - window.start < CONTEXT_BYTES;
         window.start--)
        if (text.bytes[window.start - 1] == '\n' && lines++ == CONTEXT_LINES)
            break;
    for (size_t lines = 0; window.end < text.length && window.end - span.end < CONTEXT_BYTES;
         window.end++)
        if (text.bytes[window.end] == '\n' && lines++ == CONTEXT_LINES)
            break;
    uint32_t start = next_character(text, window.start);
    return (Span){start < span.start ? start : span.start, next_character(text, window.end)};
}

// With "..." on each side where the window cuts a line of `text`.
static json_t *cut_json(Str shown, Str text, Span window, bool is_first, bool is_last) {
    Buffer out = {0};
    bool cuts_start = is_first && window.start > 0 && text.bytes[window.start - 1] != '\n';
    bool cuts_end = is_last && window.end < text.length && text.bytes[window.end] != '\n';
    buffer_print(&out, cuts_start ? "..." : "");
    buffer_add(&out, shown);
    buffer_print(&out, cuts_end ? "..." : "");
    json_t *json = json_of_text(buffer_text(&out));
    buffer_release(&out);
    return json;
}

json_t *snippet_of_place(const Snippets *snippets, Place place) {
    Str text = place.text ? place.text->map.text : place.document->source.text;
    Span span = place.text ? place.text_span : place.span;
    if (!text.length)
        return json_null();
    Span window = with_context(text, span);
    if (span.end - span.start > MAX_MARKED_BYTES)
        window.end = span.end = next_character(text, span.start + MAX_MARKED_BYTES);
    Str shown = secrets_mask(snippets->arena, place_secrets(place), text, window);
    Span marked = {span.start - window.start, span.end - window.start};
    return json_pack("[ooo]",
                     cut_json(str_slice(shown, 0, marked.start), text, window, true, false),
                     json_of_text(str_span(shown, marked)),
                     cut_json(str_from(shown, marked.end), text, window, false, true));
}

// The piece that holds a file offset, and the offset in the script; NULL outside the script.
static const Piece *find_in_script(const Snippets *snippets, uint32_t in_file, uint32_t *offset) {
    size_t after = 0;
    FIRST_INDEX_WHERE(after, snippets->pieces.count,
                      snippets->pieces.items[after]->file.start > in_file);
    const Piece *piece = after ? snippets->pieces.items[after - 1] : NULL;
    if (!piece || in_file > piece->file.end)
        return NULL;
    const Flow *flow = snippets->flow;
    *offset =
        next_character(flow->script->text, text_map_from_piece(&flow->text.map, piece, in_file));
    return piece;
}

// An edit's text as script. In scriptLines, what lies between two bare quotes is a line break.
static Str decode(Arena *arena, PieceForm form, Str text) {
    TextMap map = {.arena = arena, .file_text = text};
    size_t start = 0;
    bool is_between = false;
    for (size_t at = 0; at < text.length && form == PIECE_LINE; at++) {
        if (text.bytes[at] == '\\') {
            at++;
        } else if (text.bytes[at] == '"') {
            if (is_between)
                text_map_add_line_break(&map);
            else
                text_map_add(&map, form, span_of(start, at));
            is_between = !is_between;
            start = at + 1;
        }
    }
    text_map_add(&map, form, span_of(start, text.length));
    text_map_finish(&map);
    return map.text;
}

// The spans of `edits` are counted from the start of the window.
static json_t *hunk_json(Arena *arena, const Secrets *secrets, Str text, Span window, Edits edits,
                         bool is_script) {
    size_t size = window.end - window.start;
    VEC_EACH (Edit, edit, edits)
        size += edit.text.length;
    if (size > MAX_HUNK_BYTES)
        return json_null();
    Str before = secrets_mask(arena, secrets, text, window);
    Buffer out = {0};
    edits_apply(before, edits, &out);
    Str after = buffer_finish(&out, arena);
    return json_pack("{sb so so}", "is_script", is_script, "before",
                     cut_json(before, text, window, true, true), "after",
                     cut_json(after, text, window, true, true));
}

static void add_hunks(json_t *hunks, Arena *arena, const Secrets *secrets, Str text, Edits edits,
                      bool is_script) {
    edits_sort(&edits);
    for (size_t next = 0, count = 0; next < edits.count; count++) {
        if (count == MAX_HUNKS) {
            json_array_append_new(hunks, json_null());
            return;
        }
        Span window = with_context(text, edits.items[next].span);
        Edits near = {0};
        for (; next < edits.count; next++) {
            Edit edit = edits.items[next];
            Span around = with_context(text, edit.span);
            if (around.start > window.end + 1)
                break;
            window.end = around.end;
            edit.span = (Span){edit.span.start - window.start, edit.span.end - window.start};
            VEC_PUSH(arena, near, edit);
        }
        json_array_append_new(hunks, hunk_json(arena, secrets, text, window, near, is_script));
    }
}

json_t *snippets_of_fix(const Snippets *snippets, const Fix *fix) {
    Arena arena = {0};
    Edits in_script = {0};
    Edits in_file = {0};
    VEC_EACH (Edit, edit, fix->edits) {
        Span span = {0};
        const Piece *first = find_in_script(snippets, edit.span.start, &span.start);
        if (first && find_in_script(snippets, edit.span.end, &span.end) && span.start <= span.end)
            VEC_PUSH(&arena, in_script, (Edit){span, decode(&arena, first->form, edit.text)});
        else
            VEC_PUSH(&arena, in_file, edit);
    }
    json_t *hunks = json_array();
    if (in_script.count)
        add_hunks(hunks, &arena, &snippets->flow->text.secrets, snippets->flow->script->text,
                  in_script, true);
    add_hunks(hunks, &arena, &fix->document->secrets, fix->document->source.text, in_file, false);
    arena_release(&arena);
    return hunks;
}
