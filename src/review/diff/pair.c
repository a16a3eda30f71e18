#include "review/diff/pair.h"

#include "load/authored.h"

Version *version_of(const Side *side, const Resource *resource) {
    return side->by_resource[resource->factory->index][resource->index];
}

const Resource *resource_partner(const Side *side, const Resource *resource) {
    const Version *partner = resource ? version_of(side, resource)->partner : NULL;
    return partner ? partner->resource : NULL;
}

const Resource *pair_resource(const Pair *pair, size_t side) {
    return pair->versions[side] ? pair->versions[side]->resource : NULL;
}

const Analysis *pair_analysis(const Pair *pair, size_t side) {
    return inspection_analysis(&pair->versions[side]->side->inspection, pair_resource(pair, side));
}

const Version *pair_latest(const Pair *pair) {
    return pair->versions[pair->versions[NEW] ? NEW : OLD];
}

const Activity *activity_partner(const Pair *pair, size_t side, const Activity *activity) {
    if (!activity || !pair->versions[NEW - side])
        return NULL;
    if (pair->activity_partners[side])
        return pair->activity_partners[side][activity->index];
    return pair->is_same
               ? pair_resource(pair, NEW - side)->pipeline->activities.items[activity->index]
               : NULL;
}

const char *spoken_name(Arena *arena, Str name) {
    const char *quote = str_contains(name, " ") ? "\"" : "";
    return arena_format(arena, "%s%.*s%s", quote, STR_ARG(name), quote);
}

const char *actor_name(Arena *arena, const char *noun, Str element, const Resource *resource) {
    const char *whole =
        arena_format(arena, "%s %s", resource_noun(resource), spoken_name(arena, resource->name));
    return element.length
               ? arena_format(arena, "%s %s of %s", noun, spoken_name(arena, element), whole)
               : whole;
}

void pair_add_risk(Pair *pair, RiskKind kind, bool is_certain, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(&pair->arena, format, arguments);
    va_end(arguments);
    VEC_PUSH(&pair->arena, pair->diff.risks, (Risk){kind, message, is_certain});
}
