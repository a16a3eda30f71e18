#include "review/impact/impact.h"
#include "base/limits.h"
#include "review/impact/trail.h"

static void follow_section(Impact *impact, ImpactSection *section) {
    uint32_t wanted = impact->is_upstream ? DATA_WRITES | DATA_EMPTIES
                      : section->is_start ? ~0U
                                          : DATA_READS | DATA_INSPECTS | DATA_AWAITS;
    DataItems items =
        data_map_overlapping(impact->arena, analysis_data_map(impact->analysis), section->data);
    VEC_EACH (const DataItem *, item, items) {
        bool is_vague =
            data_is_vague(item->data) && !name_equal(item->data.name, section->data.name);
        // Further on, one that meets anything would be listed again and again.
        if (is_vague && section->depth)
            continue;
        VEC_EACH (const DataUse *, use, item->uses) {
            Answer meets = section->reached_by ? uses_overlap(use, section->reached_by)
                                               : data_overlaps(use->data, section->data);
            if (use->access & wanted)
                follow_use((Trail){impact, section, use, section->is_certain && meets == ANSWER_YES,
                                   is_vague});
            impact->work++;
        }
    }
}

ImpactEntries impact_readers(Impact *impact, const DataUse *use) {
    ImpactSection *section = impact_section(impact, (ImpactSection){.data = use->data,
                                                                    .column = impact->column,
                                                                    .is_certain = true,
                                                                    .reached_by = use});
    follow_section(impact, section);
    return section->entries;
}

// A procedure stays in its database, and a notebook can reach anything.
static void add_opaque(Impact *impact) {
    Map stores = {0};
    StrVec databases = {0};
    VEC_EACH (const ImpactSection *, section, impact->sections)
        if (!section->resource && section->data.kind == DATA_TABLE &&
            map_add(impact->arena, &stores, section->data.store, section))
            VEC_PUSH(impact->arena, databases, section->data.store);
    VEC_EACH (const DataItem *, item, analysis_data_map(impact->analysis)->items) {
        bool may_touch = item->data.kind == DATA_OPAQUE && !item->data.service.length;
        for (size_t i = 0; item->data.kind == DATA_OPAQUE && !may_touch && i < databases.count; i++)
            may_touch = patterns_meet(item->data.store, databases.items[i]);
        if (may_touch)
            VEC_PUSH(impact->arena, impact->opaque, item->uses.items[0]);
    }
}

void impact_follow(Impact *impact) {
    VEC_EACH (ImpactSection *, section, impact->sections) {
        impact->is_past_limit = impact->work > MAX_IMPACT_USES;
        if (impact->is_past_limit)
            return;
        if (!section->resource)
            follow_section(impact, section);
    }
    impact_add_runners(impact);
    add_opaque(impact);
}
