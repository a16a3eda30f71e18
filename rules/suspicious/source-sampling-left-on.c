#include "rule/rule.h"

static void check_step(Check *check, const Step *source) {
    const Node *limit = step_property(source, "limit");
    int64_t rows = 0;
    if (!limit || !node_integer(limit->first, &rows) || rows < 1 ||
        !analysis_runs(check->analysis, source->flow->resource).count)
        return;
    Finding *finding =
        report(check, at_node(source, limit), "%s reads at most %lld row%s, in pipeline runs too",
               describe_step(check, source), (long long)rows, plural((size_t)rows));
    // One row is the usual way to get a header or a dummy row.
    if (rows == 1) {
        finding_demote(finding);
        finding_help(finding, "Turn sampling off, unless any one row will do.");
        return;
    }
    finding_help(finding,
                 "Turn sampling off. To limit previews, use the row limit in the debug settings.");
    step_remove_item(finding_fix(finding,
                                 unsafe("The source reads all its rows, so the sinks get more."),
                                 "Turn off sampling on %s", quote(check, source->name)),
                     source, limit);
}

const Rule rule_source_sampling_left_on = {
    .name = "source-sampling-left-on",
    .group = GROUP_SUSPICIOUS,
    .fixes = FIXES_UNSAFE,
    .consequence = "Rows past the limit are left out, and the run still succeeds.",
    .steps = KIND(STEP_SOURCE),
    .check_step = check_step,
};
