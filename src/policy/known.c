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

enum { HINT_LENGTH = 2 };

// Of script, an expression or SQL, whatever its layout. It is too short to confirm a guess at a
// secret. A step's name would add nothing to the identity.
static Str hint_of(Arena *arena, Place place) {
    Str text = place.text ? secrets_mask(arena, &place.text->secrets, place.text->map.text,
                                         place.text_span)
                          : (Str){0};
    if (!text.length || str_equal(text, place.element))
        return (Str){0};
    unsigned digest = 0;
    for (size_t i = 0; i < text.length; i++)
        if (!is_space(text.bytes[i]))
            digest = (digest * 31 + (unsigned char)text.bytes[i]) % 251;
    return str(arena_format(arena, "%02x", digest));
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
    acceptances.items[0].hints = hint_of(arena, finding->place);
    return acceptances;
}

// Equal for two that accept the same findings.
static Str acceptance_key(Arena *arena, Acceptance acceptance) {
    return ARENA_JOIN(arena, identity_key(arena, acceptance.identity),
                      str(severity_name(acceptance.severity)), str(" "), acceptance.about);
}

size_t *known_count(Arena *arena, Known *known, Acceptance acceptance) {
    return count_under(arena, &known->counts, acceptance_key(arena, acceptance));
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

static Str hint_key(Arena *arena, Acceptance acceptance, size_t at) {
    return ARENA_JOIN(arena, str_slice(acceptance.hints, at, at + HINT_LENGTH),
                      acceptance_key(arena, acceptance));
}

void known_add_hints(Arena *arena, Known *known, Acceptance acceptance) {
    for (size_t at = 0; at + HINT_LENGTH <= acceptance.hints.length; at += HINT_LENGTH)
        ++*count_under(arena, &known->hints, hint_key(arena, acceptance, at));
}

void known_record(Arena *arena, Known *known, Acceptance acceptance) {
    known_add_hints(arena, known, acceptance);
    Str key = acceptance_key(arena, acceptance);
    size_t *count = count_under(arena, &known->counts, key);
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
    size_t *used = count ? count_under(marking->arena, &marking->used.counts, key) : NULL;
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

static bool spend_hint(Marking *marking, Acceptance wanted) {
    Str key = wanted.hints.length ? hint_key(marking->arena, wanted, 0) : (Str){0};
    const size_t *count = key.length ? map_get(&marking->known->hints, key) : NULL;
    return count && (*count_under(marking->arena, &marking->used.hints, key))++ < *count;
}

static bool is_accepted(Marking *marking, const Finding *finding, Acceptances wanted) {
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
    for (Severity turn = SEVERITY_ERROR; turn > SEVERITY_OFF && known->counts.count; turn--) {
        // Those whose text has changed get what is left.
        Findings changed = {0};
        VEC_EACH (Finding *, finding, findings) {
            if (finding->own_severity != turn)
                continue;
            Acceptances wanted = acceptances_of(arena, finding);
            if (spend_hint(&marking, wanted.items[0]))
                finding->is_known |= is_accepted(&marking, finding, wanted);
            else
                VEC_PUSH(arena, changed, finding);
        }
        VEC_EACH (Finding *, finding, changed)
            finding->is_known |= is_accepted(&marking, finding, acceptances_of(arena, finding));
    }
    return marking.used;
}
