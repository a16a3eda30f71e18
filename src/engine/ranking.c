#include "engine/ranking.h"

// Authors mend about three times the share of other findings on cost: see docs/precision.md.
#define SELDOM_MENDED_WEIGHT (1.0 / 3)

static Harm harm_of(const Finding *finding) {
    static const Harm by_group[GROUP_COUNT] = {[GROUP_CORRECTNESS] = HARM_BROKEN,
                                               [GROUP_SECURITY] = HARM_LEAKED,
                                               [GROUP_SUSPICIOUS] = HARM_WRONG_DATA,
                                               [GROUP_PERFORMANCE] = HARM_COST,
                                               [GROUP_COST] = HARM_COST,
                                               [GROUP_STYLE] = HARM_STYLE};
    Harm harm = finding->rule->harm ? finding->rule->harm : by_group[finding->rule->group];
    // What only may be broken must not stand before a leak.
    return harm == HARM_BROKEN && finding->severity == SEVERITY_NOTE ? HARM_DOUBTFUL : harm;
}

// Whatever starts a checked pipeline or flow is read. What data flows use is counted through them,
// and a check of a few named files leaves most of those unread.
static bool can_count_runs(const Resource *resource) {
    return !resource->factory->deferred || resource->kind == RESOURCE_PIPELINE ||
           resource->kind == RESOURCE_TRIGGER ||
           (resource->kind == RESOURCE_FLOW && resource_flow_kind(resource) == FLOW_MAPPING);
}

void weigh_diagnostics(const Inspection *inspection, Findings findings, Diagnostics diagnostics) {
    VEC_EACH (const Finding *, finding, findings) {
        Diagnostic *diagnostic = diagnostics.items[finding_index];
        const Resource *resource = finding->place.resource;
        diagnostic->harm = harm_of(finding);
        if (resource && !finding->is_known && can_count_runs(resource))
            diagnostic->traffic =
                resource_traffic(inspection_analysis(inspection, resource), resource);
    }
}

Start start_of(Traffic traffic) {
    return traffic.started > 0   ? START_SCHEDULE
           : traffic.has_event   ? START_EVENT
           : traffic.dormant > 0 ? START_STOPPED
           : traffic.is_reached  ? START_UNCOUNTED
                                 : START_UNKNOWN;
}

enum { KEY_COUNT = 7 };

// The lower key comes first.
typedef struct {
    double keys[KEY_COUNT];
    Diagnostic *diagnostic;
} Standing;

static Standing standing_of(Diagnostic *diagnostic, size_t position) {
    Traffic traffic = diagnostic->traffic;
    bool is_seldom_mended = diagnostic->rule->is_seldom_mended;
    double runs = traffic.started > 0 ? traffic.started : traffic.dormant;
    return (Standing){{diagnostic->harm, diagnostic->severity == SEVERITY_NOTE, start_of(traffic),
                       -runs * (is_seldom_mended ? SELDOM_MENDED_WEIGHT : 1),
                       -(double)diagnostic->severity, is_seldom_mended, (double)position},
                      diagnostic};
}

static int compare_standings(const void *a, const void *b) {
    const double *first = ((const Standing *)a)->keys;
    const double *second = ((const Standing *)b)->keys;
    for (size_t i = 0; i < KEY_COUNT; i++)
        if (first[i] != second[i])
            return first[i] < second[i] ? -1 : 1;
    return 0;
}

void rank_diagnostics(Diagnostics diagnostics) {
    if (!diagnostics.count)
        return;
    Standing *standings = checked_realloc(NULL, diagnostics.count * sizeof *standings);
    VEC_EACH (Diagnostic *, diagnostic, diagnostics)
        standings[diagnostic_index] = standing_of(diagnostic, diagnostic_index);
    qsort(standings, diagnostics.count, sizeof *standings, compare_standings);
    for (uint32_t i = 0; i < diagnostics.count; i++)
        standings[i].diagnostic->rank = i + 1;
    free(standings);
}

Diagnostics in_rank_order(Arena *arena, Diagnostics diagnostics) {
    Diagnostics ordered = {ARENA_ARRAY(arena, Diagnostic *, diagnostics.count), diagnostics.count,
                           diagnostics.count};
    VEC_EACH (Diagnostic *, diagnostic, diagnostics)
        ordered.items[diagnostic->rank - 1] = diagnostic;
    return ordered;
}
