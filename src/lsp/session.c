#include "lsp/session.h"

#include "lsp/uri.h"

OpenFile *session_file(const Session *session, Str uri) {
    OpenFile *file = session->files;
    while (file && !str_equal(file->uri, uri))
        file = file->next;
    return file;
}

Findings request_findings(const Request *request) {
    return inspection_findings(&request->file->root->inspection);
}

const Analysis *request_analysis(const Request *request, const Resource *resource) {
    inspection_analyse(&request->file->root->inspection);
    return inspection_analysis(&request->file->root->inspection, resource);
}

const Flow *request_flow(const Request *request, const Resource *resource) {
    return analysis_flow(request_analysis(request, resource), resource);
}

size_t request_offset(const Request *request, const char *key) {
    if (request->file->script)
        return script_offset(request, member_at(request->parameters, key));
    return offset_of_position(open_document(request->file)->source.text, request->session->units,
                              member_at(request->parameters, key));
}

const Resource *request_resource(const Request *request, size_t offset) {
    const Resource *found = NULL;
    VEC_EACH (const Resource *, resource, open_document(request->file)->resources)
        if (!resource->is_broken && (!resource->json || (resource->json->span.start <= offset &&
                                                         offset < resource->json->span.end)))
            found = resource;
    return found;
}

Symbol request_symbol(Request *request) {
    size_t offset = request_offset(request, "position");
    const Resource *resource = request_resource(request, offset);
    if (!resource)
        return (Symbol){0};
    return symbol_at(&request->arena, request_analysis(request, resource), resource, offset);
}

json_t *request_range_in(Request *request, Str text, Span span) {
    // By the text's address, which differs between documents and between versions of one.
    Str key = str(arena_format(&request->arena, "%p %zu", (const void *)text.bytes, text.length));
    void **slot = map_slot(&request->arena, &request->positions, key);
    if (!*slot) {
        PositionIndex *positions = *slot = ARENA_NEW(&request->arena, PositionIndex);
        *positions = (PositionIndex){&request->arena, text};
    }
    return range_json(*slot, request->session->units, span);
}

// The open file whose text the document has, or NULL.
static const OpenFile *file_of(const Request *request, const Document *document) {
    const OpenFile *file = request->session->files;
    while (file && (file->file != document->file || !file->is_in_root))
        file = file->next;
    return file;
}

json_t *request_range(Request *request, const Document *document, Span span) {
    const OpenFile *file = file_of(request, document);
    return file && file->script ? script_range(request, file, span)
                                : request_range_in(request, document->source.text, span);
}

json_t *request_uri(Request *request, const Document *document) {
    // An open file goes by the editor's own spelling.
    const OpenFile *file = file_of(request, document);
    return json_of_text(file ? file->uri : uri_of_path(&request->arena, document->file->path));
}

json_t *request_location(Request *request, Place place) {
    const OpenFile *file = file_of(request, place.document);
    if (file && file->script)
        return script_location(request, file, place.span);
    return json_pack("{so so}", "uri", request_uri(request, place.document), "range",
                     request_range(request, place.document, place.span));
}

void request_add_edits_in(Request *request, json_t *changes, Str uri, Str text, Edits edits) {
    json_t *list = json_array();
    VEC_EACH (Edit, edit, edits)
        json_array_append_new(list, json_pack("{so so}", "range",
                                              request_range_in(request, text, edit.span), "newText",
                                              json_of_text(edit.text)));
    json_object_setn_new(changes, uri.bytes, uri.length, list);
}

void request_add_edits(Request *request, json_t *changes, const Document *document, Edits edits) {
    const OpenFile *file = file_of(request, document);
    json_t *uri = request_uri(request, document);
    if (file && file->script)
        script_add_edits(request, changes, file, edits);
    else
        request_add_edits_in(request, changes, text_of_json(uri), document->source.text, edits);
    json_decref(uri);
}
