#include "lsp/diagnostics.h"

#include "base/path.h"
#include "lsp/features.h"

enum { TAG_UNNECESSARY = 1 };

json_t *worded_diagnostic(Arena *arena, Wording wording, json_t *range, json_t *related) {
    const Rule *rule = wording.rule;
    const char *message = wording.help
                              ? arena_format(arena, "%s\n%s", wording.message, wording.help)
                              : wording.message;
    // clang-format off
    return json_pack("{so si ss ss s{ss++} so so* so}",
        "range", range,
        "severity", 1 + SEVERITY_ERROR - (int)wording.severity, // error, warning, information
        "source", "dflint",
        "code", rule->name,
        "codeDescription", "href", RULE_SCHEME ":/", rule->name, ".md",
        "message", json_of_message(message),
        "tags", rule->marks_unused ? json_pack("[i]", TAG_UNNECESSARY) : NULL,
        "relatedInformation", related);
    // clang-format on
}

json_t *diagnostic_json(Request *request, const Finding *finding) {
    json_t *related = json_array();
    VEC_EACH (Related, other, finding->related)
        json_array_append_new(related, json_pack("{so so}", "location",
                                                 request_location(request, other.place), "message",
                                                 json_of_message(other.message)));
    return worded_diagnostic(
        &request->arena,
        (Wording){finding->rule, finding->severity, finding->message, finding->help},
        request_range(request, finding->place.document, finding->place.span), related);
}

void send_diagnostics(Str uri, json_t *version, json_t *list) {
    send_notification("textDocument/publishDiagnostics",
                      json_pack("{so so* so}", "uri", json_of_text(uri), "version", version,
                                "diagnostics", list));
}

static bool is_shown_in(const OpenFile *file, const Finding *finding) {
    if (finding->place.document->file != file->file || finding->is_known)
        return false;
    const Flow *flow = file->script ? script_flow(file) : NULL;
    return !file->script || (flow && finding->place.resource == flow->resource);
}

static json_t *start_list(Request *request, const OpenFile *file) {
    if (!file->script || !file->script->problem)
        return json_array();
    return json_pack("[{so si ss ss}]", "range", request_range_in(request, str(""), (Span){0}),
                     "severity", 1, "source", "dflint", "message", file->script->problem);
}

// A marker is judged by the findings of all other rules, so that waits for the whole factory too.
static Findings quick_findings(Request *request, const OpenFile *file) {
    OpenRoot *root = file->root;
    Policy policy = root->policy;
    policy.is_checked = ARENA_ARRAY(&request->arena, bool, root->inspection.project.document_count);
    policy.is_checked[file->file->index] = root->policy.is_checked[file->file->index];
    for (size_t i = 0; i < rule_count; i++)
        policy.rules.contains[i] &=
            !rule_registry[i].rule->reads_whole_factory && !rule_registry[i].rule->check_marker;
    return inspection_findings_under(&request->arena, &root->inspection, &policy);
}

static Str finding_key(Arena *arena, const Finding *finding) {
    return str(arena_format(arena, "%s %u %s", finding->rule->name, finding->place.span.start,
                            finding->message));
}

static void send_for_open_file(Request *request, OpenFile *file, json_t *list, uint64_t digest) {
    if (!file->published && !file->script)
        withdraw_closed_file(request, file);
    if (digest != file->published || file == request->file)
        send_diagnostics(file->uri, json_integer(file->version), json_incref(list));
    file->published = digest;
    json_decref(list);
}

void publish_edited_file(Request *request) {
    enum { PROVISIONAL = 1 }; // in place of a digest, so that the full list follows in any case
    OpenFile *file = request->file;
    json_t *list = start_list(request, file);
    Findings findings = quick_findings(request, file);
    VEC_EACH (const Finding *, finding, findings)
        if (is_shown_in(file, finding))
            json_array_append_new(list, diagnostic_json(request, finding));
    const Document *document = open_document(file);
    VEC_EACH (KeptDiagnostic, kept, file->kept) {
        if (kept.span.start == kept.span.end || kept.span.end > document->source.text.length)
            continue;
        json_object_set_new(kept.json, "range", request_range(request, document, kept.span));
        json_array_append(list, kept.json);
    }
    send_for_open_file(request, file, list, PROVISIONAL);
}

static void publish_file(Request *request, OpenFile *file) {
    Arena *arena = &request->arena;
    OpenFile *previous = open_root_turn_to(file, request->session->files);
    request->positions = (Map){0}; // a new text may have the address of an old one
    Findings findings = inspection_findings(&file->root->inspection);
    Findings quick = quick_findings(request, file);
    Map is_quick = {.match_case = true};
    VEC_EACH (const Finding *, finding, quick)
        map_add(arena, &is_quick, finding_key(arena, finding), finding);
    open_file_forget_kept(file);
    json_t *list = start_list(request, file);
    VEC_EACH (const Finding *, finding, findings) {
        if (!is_shown_in(file, finding))
            continue;
        json_t *json = diagnostic_json(request, finding);
        if (!map_get(&is_quick, finding_key(arena, finding)))
            VEC_PUSH(&file->kept_arena, file->kept,
                     (KeptDiagnostic){finding->place.span, json_incref(json)});
        json_array_append_new(list, json);
    }
    Buffer text = {0};
    buffer_add_json(&text, json_incref(list), JSON_COMPACT);
    send_for_open_file(request, file, list, hash_add(HASH_START, buffer_text(&text)));
    buffer_release(&text);
    open_root_turn_to(previous, request->session->files);
    request->positions = (Map){0};
}

void publish_diagnostics(Request *request, OpenRoot *root) {
    if (request->file && request->file->root == root)
        publish_file(request, request->file);
    for (OpenFile *file = request->session->files; file; file = file->next)
        if (file->root == root && file != request->file)
            publish_file(request, file);
}

json_t *handle_rule_page(Request *request) {
    const RuleEntry *entry =
        rule_named(path_stem(text_of_json(member_at(request->parameters, "uri"))));
    request->failure = entry ? NULL : "There is no such rule.";
    return entry ? json_pack("{ss}", "text", entry->page) : NULL;
}
