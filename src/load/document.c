#include "load/document.h"

#include "base/path.h"

void document_free(Document *document) {
    if (document)
        arena_release(&document->arena);
}

bool document_is_misnamed(const Document *document) {
    const Resource *first = document->resources.count ? document->resources.items[0] : NULL;
    return document->file->folder_kind != RESOURCE_NONE &&
           (!first || first->kind != document->file->folder_kind ||
            !name_equal(first->name, path_stem(document->file->path)));
}

bool mentions_run_query(Str text) {
    return name_find(text, str("queryActivityruns")) != STR_NOT_FOUND;
}

bool has_export_name(Str path) {
    Str name = path_name(path);
    return name_starts_with(name, "ARMTemplate") || name_starts_with(name, "TemplateForWorkspace");
}

static void move_spans(void *offset, const Json *value) {
    Json *moved = (Json *)value;
    uint32_t by = *(const uint32_t *)offset;
    moved->span = (Span){moved->span.start + by, moved->span.end + by};
}

const Json *document_fill_hollow(Arena *arena, const Document *document, const Json *json) {
    if (!json_is(json, VALUE_ARRAY) || json_first(json) ||
        json->span.end - json->span.start == strlen("[]"))
        return json;
    Json *filled =
        (Json *)json_parse_sparing(
            arena, arena_copy_padded(arena, str_span(document->source.text, json->span)), NULL)
            .root;
    if (!filled)
        return json;
    json_walk(filled, move_spans, &(uint32_t){json->span.start});
    json_set_key(filled, json_key(json));
    filled->lead = json->lead;
    return filled;
}
