#include "policy/known.h"

// A finding on part of an expression is about the columns there and the one that it computes,
// unless its rule says otherwise.
static StrVec subjects_of(Arena *arena, const Finding *finding) {
    Place place = finding->place;
    if (finding->subjects.count || !place.node || place.node == place.step->body ||
        place.node == place.step->partitioning.clause)
        return finding->subjects;
    StrVec names = {0};
    NODE_WALK (node, place.node)
        if (node->kind != NODE_GROUP && node_column(place.flow, node))
            VEC_PUSH(arena, names, node->text);
    for (const Node *node = place.node; node; node = node->parent)
        if (node->kind == NODE_ASSIGNMENT || node->kind == NODE_DECLARATION)
            VEC_PUSH(arena, names, node->kind == NODE_ASSIGNMENT ? node->first->text : node->text);
    return names;
}

Acceptances acceptances_of(Arena *arena, const Finding *finding) {
    Acceptance model = {finding_identity(finding), {0}, finding->own_severity, 1};
    Acceptances acceptances = {0};
    Map seen = {0};
    StrVec subjects = subjects_of(arena, finding);
    VEC_EACH (Str, subject, subjects) {
        model.about = subject;
        if (map_add(arena, &seen, subject, finding))
            VEC_PUSH(arena, acceptances, model);
    }
    if (!acceptances.count)
        VEC_PUSH(arena, acceptances, model);
    return acceptances;
}

Str acceptance_key(Arena *arena, Acceptance acceptance) {
    return ARENA_JOIN(arena, identity_key(arena, acceptance.identity),
                      str(severity_name(acceptance.severity)), str(" "), acceptance.about);
}

static size_t *count_under(Arena *arena, Known *known, Str key) {
    void **slot = map_slot(arena, &known->counts, key);
    if (!*slot)
        *slot = ARENA_NEW(arena, size_t);
    return *slot;
}

size_t *known_count(Arena *arena, Known *known, Acceptance acceptance) {
    return count_under(arena, known, acceptance_key(arena, acceptance));
}

bool name_is_masked(Str masked) {
    return str_contains(masked, "***");
}

// A digest in place of the stars would let anyone test guesses at the secret.
bool name_fits_mask(Str name, Str masked) {
    if (name.length != masked.length)
        return false;
    for (size_t i = 0; i < name.length; i++)
        if (masked.bytes[i] != '*' && ascii_lower(masked.bytes[i]) != ascii_lower(name.bytes[i]))
            return false;
    return true;
}

void known_record(Arena *arena, Known *known, Acceptance acceptance) {
    Str key = acceptance_key(arena, acceptance);
    size_t *count = count_under(arena, known, key);
    if (!*count && name_is_masked(key))
        VEC_PUSH(arena, known->masked, key);
    // A merge can leave an entry twice.
    *count = acceptance.count > *count ? acceptance.count : *count;
}

typedef struct {
    Arena *arena;
    const Known *known;
    Known used;
} Marking;

static size_t *unspent_under(Marking *marking, Str key) {
    const size_t *count = map_get(&marking->known->counts, key);
    size_t *used = count ? count_under(marking->arena, &marking->used, key) : NULL;
    return used && *used < *count ? used : NULL;
}

// How often `wanted` was used, or NULL when none of it is left.
static size_t *unspent(Marking *marking, Acceptance wanted) {
    Str key = acceptance_key(marking->arena, wanted);
    size_t *used = unspent_under(marking, key);
    VEC_EACH (Str, masked, marking->known->masked)
        if (!used && name_fits_mask(key, masked))
            used = unspent_under(marking, masked);
    return used;
}

static size_t *unspent_or_graver(Marking *marking, Acceptance wanted) {
    size_t *used = NULL;
    for (; !used && wanted.severity <= SEVERITY_ERROR; wanted.severity++)
        used = unspent(marking, wanted);
    return used;
}

static bool spend(size_t *used) {
    return used && ++*used;
}

static bool is_accepted(Marking *marking, const Finding *finding) {
    Acceptances wanted = acceptances_of(marking->arena, finding);
    bool has_all = true;
    VEC_EACH (Acceptance, each, wanted)
        has_all &= unspent_or_graver(marking, each) != NULL;
    // A new finding must not spend a name that it shares with an old one.
    for (size_t i = 0; has_all && i < wanted.count; i++)
        spend(unspent_or_graver(marking, wanted.items[i]));
    // What is left of a graver finding about the whole step is no news.
    Identity identity = wanted.items[0].identity;
    return has_all || spend(unspent(marking, (Acceptance){identity})) ||
           spend(unspent_or_graver(marking,
                                   (Acceptance){identity, .severity = finding->own_severity + 1}));
}

Known known_mark(Arena *arena, const Known *known, Findings findings) {
    Marking marking = {arena, known};
    // The gravest choose first, so that a new note cannot take the place of an old warning.
    for (Severity turn = SEVERITY_ERROR; turn > SEVERITY_OFF && known->counts.count; turn--)
        VEC_EACH (Finding *, finding, findings)
            if (finding->own_severity == turn)
                finding->is_known |= is_accepted(&marking, finding);
    return marking.used;
}
