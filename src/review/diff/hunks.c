#include "review/diff/hunks.h"

#include "base/limits.h"
#include "base/utf8.h"
#include "review/diff/parts.h"
#include "rewrite/patch.h"

enum { CONTEXT_BYTES = 40, SHORT_TEXT_BYTES = 80 };

// Every line ends in LF, the last too. In script, a string spells its line breaks as escapes.
static Str as_lines(Arena *arena, Str value, bool is_script) {
    Buffer text = {0};
    for (size_t at = 0; at < value.length; at++) {
        Str rest = str_from(value, at);
        if (is_script && (str_starts_with(rest, "\\n") || str_starts_with(rest, "\\r\\n"))) {
            buffer_add_byte(&text, '\n');
            at += rest.bytes[1] == 'n' ? 1 : 3;
        } else if (is_script && str_starts_with(rest, "\\\\")) {
            buffer_print(&text, "\\\\");
            at++;
        } else if (!str_starts_with(rest, "\r\n")) {
            buffer_add_byte(&text, value.bytes[at]);
        }
    }
    buffer_print(&text, value.bytes ? "\n" : "");
    return buffer_finish(&text, arena);
}

// The lines that occur once: only those tell where the two sides meet again.
static Parts unique_lines(Arena *arena, Str text) {
    Map repeated = {.match_case = true};
    Map seen = {.match_case = true};
    for (Str rest = text; rest.length;) {
        Str line = str_next_field(&rest, '\n');
        if (!map_add(arena, &seen, line, &seen))
            map_add(arena, &repeated, line, &repeated);
    }
    Parts parts = {0};
    for (Str rest = text; rest.length;) {
        Str line = str_next_field(&rest, '\n');
        if (!map_get(&repeated, line))
            VEC_PUSH(arena, parts, (Part){"line", {line}, true});
    }
    return parts;
}

static void add_block(Arena *arena, Changes *blocks, Change block, const Str texts[2]) {
    trim_equal_lines(&block, texts[OLD], texts[NEW]);
    if (block.before.start < block.before.end || block.after.start < block.after.end)
        VEC_PUSH(arena, *blocks, block);
}

// Lines pair up as a step's parts do. What lies between those that kept their place is trimmed as
// the block of a patch is.
static Changes differing_blocks(Arena *arena, const Str texts[2]) {
    Pairing pairing =
        pair_up(arena, unique_lines(arena, texts[OLD]), unique_lines(arena, texts[NEW]));
    PartOrder orders[2] = {paired_order(arena, &pairing, OLD), paired_order(arena, &pairing, NEW)};
    Changes blocks = {0};
    Change block = {0};
    VEC_EACH (const Part *, part, orders[OLD]) {
        if (part != orders[NEW].items[part_index])
            continue;
        const Part *partner = pairing.partners[OLD][part - pairing.sides[OLD].items];
        block.before.end = (uint32_t)(part->setting.key.bytes - texts[OLD].bytes);
        block.after.end = (uint32_t)(partner->setting.key.bytes - texts[NEW].bytes);
        add_block(arena, &blocks, block, texts);
        block.before.start = block.before.end + (uint32_t)part->setting.key.length + 1;
        block.after.start = block.after.end + (uint32_t)part->setting.key.length + 1;
    }
    block.before.end = (uint32_t)texts[OLD].length;
    block.after.end = (uint32_t)texts[NEW].length;
    add_block(arena, &blocks, block, texts);
    return blocks;
}

static StrVec split_lines(Arena *arena, Str text) {
    StrVec lines = {0};
    while (text.length)
        VEC_PUSH(arena, lines, arena_copy(arena, str_next_field(&text, '\n')));
    return lines;
}

static bool has_long_line(Str text) {
    while (text.length)
        if (str_next_field(&text, '\n').length > MAX_DIFF_VALUE_BYTES)
            return true;
    return false;
}

// Spaces and line breaks change places, so that each word is a line at the same offset.
static Str as_words(Arena *arena, Str text) {
    char *words = arena_alloc(arena, text.length);
    for (size_t at = 0; at < text.length; at++) {
        char byte = text.bytes[at];
        words[at] = (char)(byte == ' ' || at + 1 == text.length ? '\n' : byte == '\n' ? ' ' : byte);
    }
    return (Str){words, text.length};
}

// A word can be long too.
static void trim_equal_bytes(Change *block, const Str texts[2]) {
    Span *old = &block->before;
    Span *new = &block->after;
    for (; old->start < old->end &&
           new->start < new->end &&texts[OLD].bytes[old->start] == texts[NEW].bytes[new->start];
         old->start++)
        new->start++;
    for (; old->start < old->end &&
           new->start < new->end &&texts[OLD].bytes[old->end - 1] == texts[NEW].bytes[new->end - 1];
         old->end--)
        new->end--;
}

// With some of its line on either side. `text` ends in a line break.
static Str excerpt(Arena *arena, Str text, Span span) {
    size_t last = text.length - 1;
    size_t start = span.start < last ? span.start : last;
    size_t end = span.end < last ? span.end : last;
    while (start && text.bytes[start - 1] != '\n' &&
           (span.start - start < CONTEXT_BYTES || utf8_is_continuation(text.bytes[start])))
        start--;
    while (text.bytes[end] != '\n' &&
           (end - span.end < CONTEXT_BYTES || utf8_is_continuation(text.bytes[end])))
        end++;
    return ARENA_JOIN(arena, str(start && text.bytes[start - 1] != '\n' ? "..." : ""),
                      str_slice(text, start, end), str(text.bytes[end] == '\n' ? "\n" : "...\n"));
}

static size_t breaks_in(Str text, uint32_t start, uint32_t end) {
    return start < end ? str_count(str_slice(text, start, end), '\n') : 0;
}

// A place in both texts, and its lines.
typedef struct {
    uint32_t offsets[2];
    size_t lines[2];
} Cursor;

static Hunk hunk_at(Cursor *cursor, const Str texts[2], Change block) {
    const uint32_t starts[2] = {block.before.start, block.after.start};
    for (size_t i = OLD; i <= NEW; i++) {
        cursor->lines[i] += breaks_in(texts[i], cursor->offsets[i], starts[i]);
        cursor->offsets[i] = starts[i];
    }
    return (Hunk){{cursor->lines[OLD], cursor->lines[NEW]}};
}

static void add_excerpts(Arena *arena, Arena *scratch, Hunks *hunks, Hunk whole,
                         const Str texts[2]) {
    const Str words[2] = {as_words(scratch, texts[OLD]), as_words(scratch, texts[NEW])};
    Changes blocks = differing_blocks(scratch, words);
    Cursor cursor = {.lines = {whole.lines[OLD], whole.lines[NEW]}};
    for (size_t i = 0; i < blocks.count; i++) {
        Change block = blocks.items[i];
        while (i + 1 < blocks.count &&
               blocks.items[i + 1].before.start - block.before.end < 2 * CONTEXT_BYTES) {
            block.before.end = blocks.items[++i].before.end;
            block.after.end = blocks.items[i].after.end;
        }
        trim_equal_bytes(&block, texts);
        Hunk hunk = hunk_at(&cursor, texts, block);
        hunk.texts[OLD] = split_lines(arena, excerpt(scratch, texts[OLD], block.before));
        hunk.texts[NEW] = split_lines(arena, excerpt(scratch, texts[NEW], block.after));
        VEC_PUSH(arena, *hunks, hunk);
    }
}

static bool has_lines(const Str texts[2]) {
    return str_contains(str_trim(texts[OLD]), "\n") || str_contains(str_trim(texts[NEW]), "\n");
}

static bool needs_excerpts(const Str texts[2]) {
    return texts[OLD].length && texts[NEW].length &&
           (has_long_line(texts[OLD]) || has_long_line(texts[NEW]));
}

Hunks hunks_of(Arena *arena, Delta change) {
    Hunks hunks = {0};
    if (change.old_value.length <= SHORT_TEXT_BYTES && change.new_value.length <= SHORT_TEXT_BYTES)
        return hunks;
    Arena scratch = {0};
    bool is_script = !name_in(str(change.topic), "setting contents");
    const Str texts[2] = {as_lines(&scratch, change.old_value, is_script),
                          as_lines(&scratch, change.new_value, is_script)};
    Changes blocks = has_lines(texts) || needs_excerpts(texts) ? differing_blocks(&scratch, texts)
                                                               : (Changes){0};
    Cursor cursor = {.lines = {1, 1}};
    VEC_EACH (Change, block, blocks) {
        Hunk hunk = hunk_at(&cursor, texts, block);
        const Str parts[2] = {str_span(texts[OLD], block.before),
                              str_span(texts[NEW], block.after)};
        if (needs_excerpts(parts)) {
            add_excerpts(arena, &scratch, &hunks, hunk, parts);
            continue;
        }
        for (size_t i = OLD; i <= NEW; i++)
            hunk.texts[i] = split_lines(arena, parts[i]);
        VEC_PUSH(arena, hunks, hunk);
    }
    bool is_among_lines = has_lines(texts);
    for (size_t i = 0; i < hunks.count; i++)
        hunks.items[i].is_among_lines = is_among_lines;
    arena_release(&scratch);
    return hunks;
}
