// The findings of the files in the editor's folders that it does not have open.
#include "engine/copies.h"
#include "lsp/diagnostics.h"
#include "lsp/uri.h"

typedef struct {
    Request *request;
    Map open_paths; // to the OpenFile
    json_t *published;
} Round;

static json_t *range_of(const Round *round, Location location) {
    return range_between(round->request->session->units, location.start, location.end);
}

static json_t *json_of_diagnostic(Round *round, const Diagnostic *diagnostic) {
    json_t *related = json_array();
    VEC_EACH (RelatedLocation, other, diagnostic->related)
        json_array_append_new(related, json_pack("{s{so so} so}", "location", "uri",
                                                 json_of_text(uri_of_path(&round->request->arena,
                                                                          other.location.path)),
                                                 "range", range_of(round, other.location),
                                                 "message", json_of_message(other.message)));
    return worded_diagnostic(
        &round->request->arena,
        (Wording){diagnostic->rule, diagnostic->severity, diagnostic->message, diagnostic->help},
        range_of(round, diagnostic->location), related);
}

static uint64_t add_remark(uint64_t digest, Location location, const char *message) {
    Position ends[] = {location.start, location.end};
    digest = hash_add(hash_add(digest, location.path), (Str){(const char *)ends, sizeof ends});
    return hash_add(digest, str(message ? message : ""));
}

static uint64_t digest_of(Diagnostics diagnostics) {
    uint64_t digest = HASH_START;
    VEC_EACH (const Diagnostic *, diagnostic, diagnostics) {
        digest = hash_add(digest, str(severity_name(diagnostic->severity)));
        digest = add_remark(digest, diagnostic->location, diagnostic->message);
        digest = add_remark(digest, diagnostic->location, diagnostic->help);
        VEC_EACH (RelatedLocation, other, diagnostic->related)
            digest = add_remark(digest, other.location, other.message);
    }
    return digest;
}

// `diagnostics` are all of one file.
static void publish_file(Round *round, Diagnostics diagnostics) {
    json_t *earlier = round->request->session->published;
    Str uri = uri_of_path(&round->request->arena, diagnostics.items[0]->location.path);
    json_t *digest = json_integer((json_int_t)(digest_of(diagnostics) >> 1));
    if (!json_equal(digest, json_object_get(earlier, uri.bytes))) {
        json_t *list = json_array();
        VEC_EACH (const Diagnostic *, diagnostic, diagnostics)
            json_array_append_new(list, json_of_diagnostic(round, diagnostic));
        send_diagnostics(uri, NULL, list);
    }
    json_object_del(earlier, uri.bytes);
    json_object_set_new(round->published, uri.bytes, digest);
}

// As `dflint check` gives them, so without those that a copy repeats.
static Diagnostics gather(Request *request) {
    Arena *arena = &request->arena;
    Sightings sightings = {0};
    Diagnostics diagnostics = {0};
    for (const OpenRoot *root = request->session->roots; root; root = root->next) {
        VEC_EACH (Sighting, sighting, root->report.sightings)
            VEC_PUSH(arena, sightings, sighting);
        VEC_EACH (Diagnostic *, diagnostic, root->report.diagnostics)
            VEC_PUSH(arena, diagnostics, diagnostic);
    }
    Copies copies = find_copies(arena, sightings, &(Tally){0});
    drop_findings_in_copies(&copies, &diagnostics);
    return diagnostics;
}

static bool is_shown(const Round *round, const Diagnostic *diagnostic) {
    const OpenFile *file = map_get(&round->open_paths, diagnostic->location.path);
    // A template holds more than the flow whose script is open.
    return !diagnostic->is_known &&
           (!file ||
            (file->script && !str_equal(file->script->flow_name, diagnostic->identity.resource)));
}

void withdraw_closed_file(Request *request, const OpenFile *file) {
    if (!file->root->real_path.length)
        return;
    Str uri = uri_of_path(&request->arena, file->file->path);
    if (json_object_del(request->session->published, uri.bytes) == 0 && !str_equal(uri, file->uri))
        send_diagnostics(uri, NULL, json_array());
}

void publish_closed_files(Request *request) {
    Session *session = request->session;
    Round round = {request, {.match_case = true}, json_object()};
    for (const OpenFile *file = session->files; file; file = file->next)
        if (file->root->surveyed && !(file->script && map_get(&round.open_paths, file->file->path)))
            *map_slot(&request->arena, &round.open_paths, file->file->path) = (void *)file;
    Diagnostics all = gather(request);
    Diagnostics of_file = {0};
    VEC_EACH (Diagnostic *, diagnostic, all) {
        if (!is_shown(&round, diagnostic))
            continue;
        if (of_file.count &&
            !str_equal(of_file.items[0]->location.path, diagnostic->location.path)) {
            publish_file(&round, of_file);
            of_file.count = 0;
        }
        VEC_PUSH(&request->arena, of_file, diagnostic);
    }
    if (of_file.count)
        publish_file(&round, of_file);
    for (void *left = json_object_iter(session->published); left;
         left = json_object_iter_next(session->published, left))
        send_diagnostics(str(json_object_iter_key(left)), NULL, json_array());
    json_decref(session->published);
    session->published = round.published;
}
