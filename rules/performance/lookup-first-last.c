#include "flow/join.h"
#include "rule/rule.h"

static void check_step(Check *check, const Step *lookup) {
    if (step_flag(lookup, "multiple") != ANSWER_NO ||
        !name_in(step_text(lookup, "pickup"), "first last"))
        return;
    Nodes keys = {0};
    NODE_EACH (item, lookup->body)
        if (node_is_sort_key(item))
            VEC_PUSH(check->arena, keys, item);
    Place place = at_node(lookup, step_property(lookup, "pickup"));
    const char *which = name_is(step_text(lookup, "pickup"), "first") ? "first" : "last";
    if (lookup->flow->is_whole && join_side_is_unique(check->arena, lookup, 1)) {
        Finding *finding =
            report(check, place, "lookup %s picks the %s match, but %s has one row for each key",
                   quote(check, lookup->name), which, quote(check, step_upstream(lookup, 1)->name));
        finding_help(finding, "Match on \"Any row\", which needs no sort condition.");
        Fix *fix =
            finding_fix(finding, PROVED_SAFE, "Let %s pick any match", quote(check, lookup->name));
        step_set_property(fix, lookup, "pickup", "'any'");
        step_remove_items(fix, lookup, keys.items, keys.count);
    } else if (!keys.count) {
        Finding *finding = report(check, place, "lookup %s picks the %s match, but has no sort key",
                                  quote(check, lookup->name), which);
        finding->severity = SEVERITY_ERROR;
        finding_help(finding, "Add a sort condition, or match on \"Any row\".");
    }
}

const Rule rule_lookup_first_last = {
    .name = "lookup-first-last",
    .group = GROUP_PERFORMANCE,
    .severity = SEVERITY_NOTE,
    .fixes = FIXES_SAFE_OR_UNSAFE,
    .consequence = "Picking the first or last match needs a sort key, and means nothing where only "
                   "one row can match.",
    .steps = KIND(STEP_LOOKUP),
    .check_step = check_step,
};
