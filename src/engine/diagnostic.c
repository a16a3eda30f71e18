#include "engine/diagnostic.h"

#include "rule/registry.h"

typedef struct {
    Arena *arena;
    Detail detail;
    Arena scratch;
    PositionIndex *positions; // by document
    const Resource *digested;
    uint64_t digest;
} Converter;

static const char *copy_text(Arena *arena, const char *text) {
    return text ? arena_copy(arena, str(text)).bytes : NULL;
}

static PositionIndex *positions_of(Converter *converter, const Document *document) {
    PositionIndex *positions = &converter->positions[document->file->index];
    positions->arena = &converter->scratch;
    positions->text = document->source.text;
    return positions;
}

static Location location_of(Converter *converter, Place place) {
    PositionIndex *positions = positions_of(converter, place.document);
    return (Location){place.document->file->path, position_at(positions, place.span.start),
                      position_at(positions, place.span.end), place.document->file->path_in_root};
}

Home home_of(const Document *document) {
    if (document->form == FORM_TEMPLATE)
        return is_linked_template(document) ? HOME_LINKED_TEMPLATE : HOME_TEMPLATE;
    if (document->form == FORM_SCRIPT)
        return HOME_SCRIPT;
    return document->file->folder_kind == RESOURCE_NONE ? HOME_LOOSE : HOME_GIT;
}

// Of a flow's script, or of a pipeline's activity names.
static uint64_t digest_of(Converter *converter, Place place) {
    if (place.resource == converter->digested)
        return converter->digest;
    uint64_t digest = 0;
    if (place.flow || place.step)
        digest = name_hash(str_trim((place.flow ? place.flow : place.step->flow)->script->text));
    else if (place.resource && place.resource->pipeline)
        VEC_EACH (const Activity *, activity, place.resource->pipeline->activities)
            digest = hash_add(digest, activity->name);
    converter->digested = digest ? place.resource : NULL;
    return converter->digest = digest;
}

static Identity copy_identity(Arena *arena, Identity identity) {
    identity.resource = arena_copy(arena, identity.resource);
    identity.element = arena_copy(arena, identity.element);
    return identity;
}

static const FixOffer *offer_of(Converter *converter, const Fix *fix) {
    Arena *arena = converter->arena;
    FixOffer *offer = ARENA_NEW(arena, FixOffer);
    *offer = (FixOffer){fix->safety, copy_text(arena, fix->title), copy_text(arena, fix->caveat)};
    if (!converter->detail.has_replacements || edits_may_repeat_secret(fix->document, fix->edits))
        return offer;
    for (size_t i = 0; i < fix->edits.count; i++) {
        Edit edit = fix->edits.items[i];
        Location location = location_of(converter, (Place){fix->document, edit.span});
        VEC_PUSH(arena, offer->replacements, (Replacement){location, arena_copy(arena, edit.text)});
    }
    return offer;
}

static Acceptances copy_acceptances(Converter *converter, const Diagnostic *diagnostic,
                                    const Finding *finding) {
    Acceptances acceptances = acceptances_of(converter->arena, finding);
    for (size_t i = 0; i < acceptances.count; i++) {
        acceptances.items[i].identity = diagnostic->identity;
        acceptances.items[i].about = arena_copy(converter->arena, acceptances.items[i].about);
    }
    return acceptances;
}

static Diagnostic *convert(Converter *converter, const Finding *finding) {
    Arena *arena = converter->arena;
    Place place = finding->place;
    Diagnostic *diagnostic = ARENA_NEW(arena, Diagnostic);
    *diagnostic = (Diagnostic){
        .rule = finding->rule,
        .severity = finding->severity,
        .location = location_of(converter, place),
        .message = copy_text(arena, finding->message),
        .help = copy_text(arena, finding->help),
        .identity = copy_identity(arena, finding_identity(finding)),
        .is_known = finding->is_known,
        .home = home_of(place.document),
        .resource_digest = place.resource ? digest_of(converter, place) : 0,
    };
    VEC_EACH (Related, related, finding->related) {
        RelatedLocation location = {location_of(converter, related.place),
                                    copy_text(arena, related.message)};
        VEC_PUSH(arena, diagnostic->related, location);
    }
    if (converter->detail.has_acceptances)
        diagnostic->acceptances = copy_acceptances(converter, diagnostic, finding);
    diagnostic->fix = finding->fix ? offer_of(converter, finding->fix) : NULL;
    return diagnostic;
}

Diagnostics diagnostics_of(Arena *arena, const Project *project, Findings findings, Detail detail) {
    Converter converter = {.arena = arena, .detail = detail};
    converter.positions = ARENA_ARRAY(&converter.scratch, PositionIndex, project->document_count);
    Diagnostics diagnostics = {0};
    VEC_EACH (const Finding *, finding, findings) {
        Diagnostic *diagnostic = convert(&converter, finding);
        diagnostic->root = project->root;
        VEC_PUSH(arena, diagnostics, diagnostic);
    }
    arena_release(&converter.scratch);
    return diagnostics;
}

void excerpt_worst(Arena *arena, const Project *project, Findings findings, Diagnostics diagnostics,
                   size_t per_rule) {
    Converter converter = {.arena = arena};
    converter.positions = ARENA_ARRAY(&converter.scratch, PositionIndex, project->document_count);
    size_t *by_rank = ARENA_ARRAY(&converter.scratch, size_t, diagnostics.count);
    VEC_EACH (const Diagnostic *, diagnostic, diagnostics)
        by_rank[diagnostic->rank - 1] = diagnostic_index;
    // Each home has its own share, since the findings in a copy may yet be dropped.
    size_t counts[MAX_RULES][HOME_SCRIPT + 1] = {0};
    for (size_t i = 0; i < diagnostics.count; i++) {
        Diagnostic *diagnostic = diagnostics.items[by_rank[i]];
        Place place = findings.items[by_rank[i]]->place;
        if (!diagnostic->is_known &&
            counts[rule_index(diagnostic->rule)][diagnostic->home]++ < per_rule)
            diagnostic->excerpt =
                excerpt_of(arena, place, positions_of(&converter, place.document));
    }
    arena_release(&converter.scratch);
}

static int compare_diagnostics(const void *a, const void *b) {
    const Diagnostic *first = *(Diagnostic *const *)a;
    const Diagnostic *second = *(Diagnostic *const *)b;
    int order = str_compare(first->location.path, second->location.path);
    order = order ? order : compare_sizes(first->location.start.line, second->location.start.line);
    order =
        order ? order : compare_sizes(first->location.start.column, second->location.start.column);
    order = order ? order : strcmp(first->rule->name, second->rule->name);
    return order ? order : strcmp(first->message, second->message);
}

void diagnostics_sort(Diagnostics *diagnostics) {
    VEC_SORT(*diagnostics, compare_diagnostics);
}
