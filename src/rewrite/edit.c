#include "rewrite/edit.h"

#include "load/reader.h"
#include "syntax/secrets/secrets.h"

void fix_edit(Fix *fix, Span span, Str text) {
    if (span.start < span.end || text.length)
        VEC_PUSH(fix->arena, fix->edits, (Edit){span, text});
}

void fix_claim(Fix *fix, const void *thing) {
    if (thing)
        VEC_PUSH(fix->arena, fix->claims, thing);
}

static int compare_edits(const void *a, const void *b) {
    Span first = ((const Edit *)a)->span;
    Span second = ((const Edit *)b)->span;
    return first.start != second.start ? compare_sizes(first.start, second.start)
                                       : compare_sizes(first.end, second.end);
}

bool edits_sort(Edits *edits) {
    VEC_SORT(*edits, compare_edits);
    for (size_t i = 1; i < edits->count; i++) {
        const Edit *edit = &edits->items[i];
        // Two insertions at one place have no order.
        if (edit->span.start < edit[-1].span.end || compare_edits(edit, edit - 1) == 0)
            return false;
    }
    return true;
}

bool edits_may_repeat_secret(const Document *document, Edits edits) {
    bool takes_one = false;
    bool adds_text = false;
    VEC_EACH (Edit, edit, edits) {
        takes_one |= secrets_overlap(&document->secrets, edit.span);
        adds_text |= edit.text.length > 0;
    }
    return takes_one && adds_text;
}

void edits_apply(Str text, Edits edits, Buffer *out) {
    size_t copied = 0;
    VEC_EACH (Edit, edit, edits) {
        buffer_add(out, str_slice(text, copied, edit.span.start));
        buffer_add(out, edit.text);
        copied = edit.span.end;
    }
    buffer_add(out, str_from(text, copied));
}

Document *document_edited(const Document *document, Edits edits) {
    Buffer text = {0};
    edits_apply(document->source.text, edits, &text);
    Document *edited = document_with_text(document, buffer_text(&text));
    buffer_release(&text);
    return edited;
}

static int64_t length_of(Span span) {
    return (int64_t)span.end - span.start;
}

// Both lists have spans in the middle text. Those that touch there become one change.
Changes changes_extend(Arena *arena, Changes earlier, Edits edits) {
    Changes merged = {0};
    int64_t grown_earlier = 0;
    int64_t grown_now = 0;
    int64_t end = -1;
    for (size_t i = 0, j = 0; i < earlier.count || j < edits.count;) {
        bool is_earlier = j == edits.count || (i < earlier.count && earlier.items[i].after.start <=
                                                                        edits.items[j].span.start);
        Span middle = is_earlier ? earlier.items[i].after : edits.items[j].span;
        if (middle.start > end)
            VEC_PUSH(arena, merged,
                     (Change){{(uint32_t)(middle.start - grown_earlier), 0},
                              {(uint32_t)(middle.start + grown_now), 0}});
        if (is_earlier)
            grown_earlier += length_of(middle) - length_of(earlier.items[i++].before);
        else
            grown_now += (int64_t)edits.items[j++].text.length - length_of(middle);
        end = middle.end > end ? middle.end : end;
        VEC_LAST(merged).before.end = (uint32_t)(end - grown_earlier);
        VEC_LAST(merged).after.end = (uint32_t)(end + grown_now);
    }
    return merged;
}
