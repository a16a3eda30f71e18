#include "load/skim.h"

#include "base/parallel.h"
#include "base/platform.h"
#include "load/document.h"
#include "syntax/source.h"

// Moves past the next `part`. False when there is none.
static bool skip_past(Str *rest, const char *part) {
    size_t at = name_find(*rest, str(part));
    if (at != STR_NOT_FOUND)
        *rest = str_from(*rest, at + strlen(part));
    return at != STR_NOT_FOUND;
}

static bool escapes_a_letter(Str text) {
    while (skip_past(&text, "\\u00"))
        if (text.length && text.bytes[0] >= '4' && text.bytes[0] <= '7')
            return true;
    return false;
}

// False for a name that is computed, or has an escape.
static bool add_callees(Arena *arena, Str rest, StrVec *callees) {
    while (skip_past(&rest, "\"pipeline\"") && skip_past(&rest, "\"referenceName\"")) {
        Str gap = str_trim(str_next_field(&rest, '"'));
        Str name = str_next_field(&rest, '"');
        if (!name_is(gap, ":") || str_contains(name, "\\"))
            return false;
        VEC_PUSH(arena, *callees, arena_copy(arena, name));
    }
    return true;
}

// False when a look at the text cannot tell.
static bool read_plain_text(Arena *arena, const InputFile *file, Source *source) {
    Str bytes = file->contents;
    return (bytes.bytes || !file_read(arena, file->path.bytes, &bytes)) &&
           !source_decode(arena, bytes, source).message && !escapes_a_letter(source->text);
}

Skim skim_pipeline(Arena *arena, const InputFile *file) {
    Arena scratch = {0};
    Source source = {0};
    Skim skim = {0};
    skim.must_be_read = !read_plain_text(&scratch, file, &source) ||
                        name_find(source.text, str("dataflow\"")) != STR_NOT_FOUND ||
                        mentions_run_query(source.text);
    skim.must_be_read |= !add_callees(arena, source.text, &skim.callees);
    arena_release(&scratch);
    return skim;
}

typedef struct {
    Resources resources;
    atomic_bool is_found;
} QuerySearch;

static void look_for_query(void *context, size_t index) {
    QuerySearch *search = context;
    const Resource *resource = search->resources.items[index];
    if (!resource->document->is_deferred || resource->kind == RESOURCE_PIPELINE)
        return;
    Arena scratch = {0};
    Source source = {0};
    if (!read_plain_text(&scratch, resource->document->file, &source) ||
        mentions_run_query(source.text))
        search->is_found = true;
    arena_release(&scratch);
}

bool skim_for_run_queries(const Factory *factory) {
    QuerySearch search = {factory->resources};
    if (factory->deferred & DEFERRED_OTHERS)
        parallel_for(search.resources.count, look_for_query, &search);
    return search.is_found;
}
