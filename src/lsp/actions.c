// Code actions: each fix and "did you mean", a marker that suppresses the finding, and all safe
// fixes at once.
#include "base/hazard.h"
#include "base/limits.h"
#include "engine/fixer.h"
#include "engine/guard.h"
#include "lsp/diagnostics.h"
#include "lsp/features.h"
#include "lsp/synchronise.h"
#include "policy/marker_edit.h"
#include "rule/correction.h"

// A fix copied out of the lint, which does not survive a trial.
typedef struct {
    json_t *action;
    Edits edits;
    FixSafety safety;
    bool needs_trial;
} Offer;

typedef VEC(Offer) Offers;

static bool wants_kind(const Request *request, const char *kind, bool by_default) {
    const json_t *only = member_at(request->parameters, "context.only");
    for (size_t i = 0; i < json_array_size(only); i++) {
        Str wanted = text_of_json(json_array_get(only, i));
        if (str_find(str(kind), wanted) == 0 &&
            (!kind[wanted.length] || kind[wanted.length] == '.'))
            return true;
    }
    return by_default && !json_is_array(only);
}

static json_t *make_action(Request *request, const char *title, const char *kind, Edits edits) {
    json_t *changes = json_object();
    request_add_edits(request, changes, open_document(request->file), edits);
    return json_pack("{so ss s{so}}", "title", json_of_message(title), "kind", kind, "edit",
                     "changes", changes);
}

static void add_offer(Request *request, Offers *offers, const Finding *finding, const Fix *fix) {
    if (edits_may_repeat_secret(fix->document, fix->edits))
        return;
    Arena *arena = &request->arena;
    const char *title =
        fix->caveat ? arena_format(arena, "Unsafe: %s. %s", fix->title, fix->caveat) : fix->title;
    Offer offer = {make_action(request, title, "quickfix", fix->edits), .safety = fix->safety,
                   .needs_trial = fix == finding->fix};
    json_object_set_new(offer.action, "diagnostics",
                        json_pack("[o]", diagnostic_json(request, finding)));
    json_object_set_new(offer.action, "isPreferred",
                        json_boolean(offer.needs_trial && fix->safety == FIX_SAFE));
    VEC_EACH (Edit, edit, fix->edits)
        VEC_PUSH(arena, offer.edits, (Edit){edit.span, arena_copy(arena, edit.text)});
    VEC_PUSH(arena, *offers, offer);
}

static void add_quick_fixes(Request *request, json_t *actions) {
    OpenRoot *root = request->file->root;
    Span range =
        span_of(request_offset(request, "range.start"), request_offset(request, "range.end"));
    Findings findings = request_findings(request);
    Offers offers = {0};
    Map markers = {0};
    size_t count = 0;
    VEC_EACH (const Finding *, finding, findings) {
        Place place = finding->place;
        if (place.document->file != request->file->file || finding->is_known ||
            place.span.end < range.start || place.span.start > range.end ||
            ++count > MAX_OFFERED_FINDINGS)
            continue;
        if (finding->fix)
            add_offer(request, &offers, finding, finding->fix);
        const Fix *correction = correction_fix(&request->arena, finding);
        if (correction)
            add_offer(request, &offers, finding, correction);
        const Fix *marker = marker_for(&request->arena, finding);
        // One marker serves all findings of its rule in the step.
        if (marker && map_add(&request->arena, &markers, str(marker->title), marker))
            add_offer(request, &offers, finding, marker);
    }
    VEC_EACH (Offer, offer, offers) {
        if (!HAZARD(offer.needs_trial &&
                    !edits_are_harmless(&root->inspection, request->file->file->index, offer.edits,
                                        offer.safety)))
            json_array_append(actions, offer.action);
        json_decref(offer.action);
    }
}

// The edits that `dflint check --fix` would make to the request's file.
static Edits all_safe_edits(Request *request) {
    OpenRoot *root = request->file->root;
    size_t index = request->file->file->index;
    bool *may_fix = ARENA_ARRAY(&request->arena, bool, root->inspection.project.document_count);
    may_fix[index] = root->policy.is_checked[index];
    Fixer fixer;
    fixer_run(&fixer, &root->inspection, APPLY_SAFE, may_fix);
    Edits edits = {0};
    Str fixed = open_document(request->file)->source.text;
    VEC_EACH (Change, change, fixer.files[index].changes)
        VEC_PUSH(&request->arena, edits,
                 (Edit){change.before, arena_copy(&request->arena, str_span(fixed, change.after))});
    if (fixer.files[index].original)
        fixer_undo(&fixer, index);
    fixer_release(&fixer);
    return edits;
}

static bool has_safe_fix(Request *request) {
    Findings findings = request_findings(request);
    VEC_EACH (const Finding *, finding, findings)
        if (finding->place.document->file == request->file->file && finding->fix &&
            finding->fix->safety == FIX_SAFE)
            return true;
    return false;
}

json_t *handle_code_action(Request *request) {
    json_t *actions = json_array();
    // An editor watches at most its own folder, and the config may lie above that. Fixing on save
    // asks nobody, so it reads the rest of the factory again too.
    if (HAZARD(open_root_policy_is_stale(request->file->root)) ||
        request->file->root->config_problem || wants_kind(request, FIX_ALL_KIND, false))
        session_reload(request, request->file->root);
    // The config may exclude this file, or turn a rule off.
    if (HAZARD(request->file->root->config_problem != NULL))
        return actions;
    // Editors ask at every move of the cursor, so the whole fix loop runs only when it is named.
    bool fixes_all = wants_kind(request, FIX_ALL_KIND, false) && has_safe_fix(request);
    if (wants_kind(request, "quickfix", true))
        add_quick_fixes(request, actions);
    Edits edits = fixes_all ? all_safe_edits(request) : (Edits){0};
    if (edits.count && !edits_may_repeat_secret(open_document(request->file), edits))
        json_array_append_new(
            actions, make_action(request, "Apply all safe dflint fixes", FIX_ALL_KIND, edits));
    return actions;
}
