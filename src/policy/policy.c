#include "policy/policy.h"

#include "base/hazard.h"

static bool touches_named_paths(const Policy *policy, const Finding *finding) {
    VEC_EACH (Related, related, finding->related)
        if (policy->is_checked[related.place.document->file->index])
            return true;
    return policy->is_checked[finding->place.document->file->index];
}

// A configured severity does not raise a case that its rule found doubtful.
static Severity severity_under(const Levels *levels, const Finding *finding) {
    Severity configured = levels->severities[rule_index(finding->rule)];
    bool is_demoted = finding->severity < rule_severity(finding->rule);
    return !configured || (is_demoted && finding->severity < configured) ? finding->severity
                                                                         : configured;
}

bool policy_wants(const Policy *policy, const Rule *rule, const InputFile *file) {
    const Levels *levels = policy->levels[file->index];
    return levels && levels->rules.contains[rule_index(rule)];
}

Findings policy_select(Arena *arena, const Policy *policy, Findings findings) {
    Findings wanted = {0};
    VEC_EACH (const Finding *, finding, findings) {
        const InputFile *file = finding->place.document->file;
        if (!policy_wants(policy, finding->rule, file))
            continue;
        // A copy: the check before writing goes by the rules' own severities.
        Finding *copy = ARENA_NEW(arena, Finding);
        *copy = *finding;
        copy->severity = severity_under(policy->levels[file->index], finding);
        VEC_PUSH(arena, wanted, copy);
    }
    known_mark(arena, &policy->recorded, wanted);
    known_mark(arena, &policy->at_base, wanted);
    Findings selected = {.items = wanted.items, .capacity = wanted.capacity};
    VEC_EACH (Finding *, finding, wanted)
        if (touches_named_paths(policy, finding))
            selected.items[selected.count++] = finding;
    return selected;
}

bool policy_holds_back_fix(const Policy *policy, const Rule *rule) {
    return HAZARD(rule->fix_discards_work && !policy->named.contains[rule_index(rule)]);
}

BaselineEntries policy_stale_entries(Arena *arena, const Policy *policy, Findings findings) {
    Known used = known_mark(arena, &policy->recorded, findings);
    BaselineEntries stale = {0};
    VEC_EACH (BaselineEntry, entry, policy->entries) {
        const RuleEntry *rule = rule_named(entry.accepts.identity.rule);
        bool was_looked_for = !rule || policy->rules.contains[rule - rule_registry];
        if (was_looked_for && *known_count(arena, &used, entry.accepts) < entry.accepts.count)
            VEC_PUSH(arena, stale, entry);
    }
    return stale;
}
