#include "flow/join.h"
#include "flow/query.h"
#include "flow/target.h"
#include "rule/rule.h"
#include "rule/shared_fixes.h"
#include "syntax/sql/scanner.h"

// Whether the step has to go through much data before it gives its first row.
static bool is_slow_to_start(Check *check, const Step *origin) {
    if (!origin || origin->row_limit == 1)
        return false;
    if (origin->kind != STEP_SOURCE)
        return origin->kind == STEP_AGGREGATE;
    SqlScanner scanner = {source_query(check->arena, origin), 0};
    for (SqlToken token; (token = sql_next(&scanner)).kind != SQL_END;)
        if (sql_is(token, "JOIN GROUP"))
            return true;
    return false;
}

static bool is_plain_read(Check *check, const Step *step, size_t input) {
    const Step *origin = input_origin(step, input, ROW_WISE_STEPS);
    return step_is(origin, KIND(STEP_SOURCE)) && !is_slow_to_start(check, origin);
}

static void check_off(Check *check, const Step *step) {
    if (!is_plain_read(check, step, 0) || !is_plain_read(check, step, 1) ||
        !join_has_only_keys(check->arena, step))
        return;
    Finding *finding =
        report(check, at_node(step, step_property(step, "broadcast")),
               "%s may never broadcast, even when one side is small", describe_step(check, step));
    finding_help(finding, "Set Broadcast to Auto, unless a broadcast has timed out here.");
    offer_to_set_broadcast(finding, step, "'auto'");
}

static void check_automatic_lookup(Check *check, const Step *step) {
    const Step *origin = input_origin(step, 1, ROW_WISE_STEPS);
    if (!is_slow_to_start(check, origin) || !join_has_only_keys(check->arena, step))
        return;
    Finding *finding = report(check, at_node(step, step_property(step, "broadcast")),
                              "%s may time out waiting to broadcast %s", describe_step(check, step),
                              describe_step(check, origin));
    finding_relate(finding, at_step(origin), "joins or groups its rows first");
    finding_help(finding, "If that side takes minutes to compute, set Broadcast to Off.");
    offer_to_set_broadcast(finding, step, "'off'");
}

static void check_step(Check *check, const Step *step) {
    Str choice = step_text(step, "broadcast");
    if (name_is(choice, "off"))
        check_off(check, step);
    else if (step->kind == STEP_LOOKUP && name_is(choice, "auto"))
        check_automatic_lookup(check, step);
}

const Rule rule_broadcast_choice = {
    .name = "broadcast-choice",
    .group = GROUP_PERFORMANCE,
    .severity = SEVERITY_NOTE,
    .fixes = FIXES_UNSAFE,
    .consequence = "A broadcast spares a shuffle, but fails if its side takes over five minutes.",
    .steps = JOIN_STEPS,
    .check_step = check_step,
};
