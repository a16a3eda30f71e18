#include "flow/join.h"
#include "flow/target.h"
#include "rule/rule.h"
#include "rule/shared_fixes.h"

static bool reads_many_files(const Step *step) {
    const Node *paths = step && !step->row_limit ? step_property(step, "wildcardPaths") : NULL;
    return paths && str_contains(flow_source(step->flow, paths), "*");
}

// The source that reaches this input with all its rows, if it is one that can be large.
static const Step *large_source(const Step *step, size_t input) {
    const Step *origin = input_origin(step, input, ROW_WISE_STEPS & ~KIND(STEP_FILTER));
    return source_reads_whole_table(origin) || reads_many_files(origin) ? origin : NULL;
}

static void check_step(Check *check, const Step *step) {
    Str side = step_text(step, "broadcast");
    const Step *source = name_in(side, "right both") ? large_source(step, 1) : NULL;
    if (!source && name_in(side, "left both"))
        source = large_source(step, 0);
    if (!source || !join_has_only_keys(check->arena, step))
        return;
    Finding *finding = report(check, at_node(step, step_property(step, "broadcast")),
                              "%s always broadcasts all of source %s, however large it grows",
                              describe_step(check, step), quote(check, source->name));
    finding_relate(finding, at_step(source), "read without a filter");
    if (source_reads_whole_table(source)) {
        finding_help(finding, "If the table may grow large, set Broadcast to Auto on the Optimize "
                              "tab. There is no fix because Spark does not know a table's size, "
                              "and may then shuffle both sides even for a small one.");
        return;
    }
    finding_help(finding, "Unless it will stay small, set Broadcast to Auto on the Optimize tab.");
    offer_to_set_broadcast(finding, step, "'auto'");
}

const Rule rule_fixed_broadcast_of_large_stream = {
    .name = "fixed-broadcast-of-large-stream",
    .group = GROUP_PERFORMANCE,
    .severity = SEVERITY_NOTE,
    .fixes = FIXES_UNSAFE,
    .consequence = "A fixed broadcast fails once the stream outgrows a node's memory.",
    .steps = JOIN_STEPS,
    .check_step = check_step,
};
