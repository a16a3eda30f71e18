#include "rewrite/difference.h"

#include "base/map.h"
#include "base/utf8.h"
#include "syntax/position.h"

static bool is_inside_character(Str text, size_t at) {
    return at < text.length && utf8_is_continuation(text.bytes[at]);
}

Change difference_of(Str before, Str after) {
    size_t shorter = before.length < after.length ? before.length : after.length;
    size_t head = 0;
    while (head < shorter && before.bytes[head] == after.bytes[head])
        head++;
    while (head && is_inside_character(before, head))
        head--;
    size_t tail = 0;
    while (head + tail < shorter &&
           before.bytes[before.length - tail - 1] == after.bytes[after.length - tail - 1])
        tail++;
    while (tail && is_inside_character(before, before.length - tail))
        tail--;
    return (Change){span_of(head, before.length - tail), span_of(head, after.length - tail)};
}

typedef struct {
    Arena *arena;
    Str texts[2];
    Changes changes;
} Comparison;

// A line's text, how often each side has it, and where it was last seen.
typedef struct Line {
    uint32_t counts[2];
    Span spans[2];
    const struct Line *previous; // in the longest run that both sides have in the same order
} Line;

typedef VEC(Line *) Lines;

// Those that each side has once, in the order of the second.
static Lines unique_lines(Comparison *comparison, Change block) {
    Arena *arena = comparison->arena;
    Map by_text = {.match_case = true};
    Lines lines = {0};
    for (size_t side = 0; side < 2; side++) {
        Span span = side ? block.after : block.before;
        Str text = str_slice(comparison->texts[side], 0, span.end);
        for (size_t at = span.start, end = 0; at < span.end; at = end + 1) {
            end = line_end(text, at);
            void **slot = map_slot(arena, &by_text, str_slice(text, at, end));
            Line *line = *slot = *slot ? *slot : ARENA_NEW(arena, Line);
            line->counts[side]++;
            line->spans[side] = span_of(at, end);
            if (side && line->counts[0] == 1)
                VEC_PUSH(arena, lines, line);
        }
    }
    Lines unique = {0};
    VEC_EACH (Line *, line, lines)
        if (line->counts[1] == 1 && line->spans[0].start < line->spans[0].end)
            VEC_PUSH(arena, unique, line);
    return unique;
}

// The last line of the longest run, found by patience sorting.
static const Line *longest_common_run(Arena *arena, Lines lines) {
    Lines ends = {0};
    VEC_EACH (Line *, line, lines) {
        size_t at = 0;
        FIRST_INDEX_WHERE(at, ends.count, ends.items[at]->spans[0].start > line->spans[0].start);
        line->previous = at ? ends.items[at - 1] : NULL;
        if (at == ends.count)
            VEC_PUSH(arena, ends, line);
        ends.items[at] = line;
    }
    return ends.count ? VEC_LAST(ends) : NULL;
}

static Change narrowed(const Comparison *comparison, Change block) {
    Change inner = difference_of(str_span(comparison->texts[0], block.before),
                                 str_span(comparison->texts[1], block.after));
    return (Change){
        {block.before.start + inner.before.start, block.before.start + inner.before.end},
        {block.after.start + inner.after.start, block.after.start + inner.after.end}};
}

static void add_change(Comparison *comparison, Change block) {
    Change change = narrowed(comparison, block);
    if (change.before.start < change.before.end || change.after.start < change.after.end)
        VEC_PUSH(comparison->arena, comparison->changes, change);
}

// Line by line where both sides have as many, since no line between two anchors is unique.
static void compare_gap(Comparison *comparison, Change gap) {
    Str before = str_slice(comparison->texts[0], 0, gap.before.end);
    Str after = str_slice(comparison->texts[1], 0, gap.after.end);
    size_t breaks = str_count(str_span(before, gap.before), '\n');
    if (breaks != str_count(str_span(after, gap.after), '\n'))
        breaks = 0;
    for (; breaks; breaks--) {
        Change line = gap;
        line.before.end =
            gap.before.start + (uint32_t)str_find(str_span(before, gap.before), str("\n"));
        line.after.end =
            gap.after.start + (uint32_t)str_find(str_span(after, gap.after), str("\n"));
        add_change(comparison, line);
        gap.before.start = line.before.end + 1;
        gap.after.start = line.after.end + 1;
    }
    add_change(comparison, gap);
}

Changes differences_of(Arena *arena, Str before, Str after) {
    Comparison comparison = {arena, {before, after}};
    Change rest = difference_of(before, after);
    VEC(Change) gaps = {0};
    for (const Line *line = longest_common_run(arena, unique_lines(&comparison, rest)); line;
         line = line->previous) {
        VEC_PUSH(
            arena, gaps,
            (Change){{line->spans[0].end, rest.before.end}, {line->spans[1].end, rest.after.end}});
        rest.before.end = line->spans[0].start;
        rest.after.end = line->spans[1].start;
    }
    VEC_PUSH(arena, gaps, rest);
    for (size_t i = gaps.count; i--;)
        compare_gap(&comparison, gaps.items[i]);
    return comparison.changes;
}
