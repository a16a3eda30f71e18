#include "pipeline/loops.h"
#include "rule/unresolved_names.h"

static void report_missing(Check *check, const Formula *formula, const Node *name) {
    const Pipeline *pipeline = formula->all->resource->pipeline;
    Suggestion suggestion = {.wanted = name->text};
    VEC_EACH (const Activity *, activity, pipeline->activities) {
        if (resource_setting(pipeline->resource, json_get(activity->json, "name")).state ==
            SETTING_DYNAMIC)
            return;
        if (!wants_suggestions(check))
            break;
        suggestion_offer(&suggestion, activity->name);
    }
    Finding *finding = report(check, at_formula(check->arena, formula, name->span),
                              "the pipeline has no activity %s", quote(check, name->text));
    finding_about(finding, name->text);
    finding_suggest(check, finding, suggestion,
                    "An expression sees only the activities of its own pipeline.");
}

// An Until tests its condition after each round.
static bool is_tested_after(const Activity *reader, const Activity *read) {
    return activity_is(reader, ACTIVITY_UNTIL) && activity_is_within(read, reader);
}

static void check_order(Check *check, const Formula *formula, const Node *name,
                        const Activity *read) {
    const Activity *reader = formula->activity;
    if (activity_precedes(formula->all->order, read, reader) != ANSWER_NO ||
        is_tested_after(reader, read))
        return;
    Finding *finding =
        report(check, at_formula(check->arena, formula, name->span),
               "activity %s reads %s, which has not ended by then", quote(check, reader->name),
               read == reader ? "itself" : quote(check, read->name));
    finding_about(finding, read->name);
    if (read == reader)
        return;
    finding_relate(finding, at_activity(read, NULL), "nothing makes this run first");
    finding_help(finding, "Make %s depend on it, directly or through other activities.",
                 quote(check, reader->name));
}

static void check_variable(Check *check, const Formula *formula, const Node *name) {
    const Activity *setter = formula->activity;
    if (!activity_is(setter, ACTIVITY_SET_VARIABLE) ||
        !name_equal(json_text(assigned_variable(setter)), name->text) ||
        formula->holder != json_get(setter->settings, "value"))
        return;
    Finding *finding = report(check, at_formula(check->arena, formula, name->span),
                              "activity %s reads variable %s, which it sets itself",
                              quote(check, setter->name), quote(check, name->text));
    finding_about(finding, name->text);
    finding_help(finding,
                 "Set a second variable to the new value, and copy it back in another activity.");
}

static void check_formula(Check *check, const Formula *formula) {
    NODE_WALK (call, formula->activity ? formula->tree.root : NULL) {
        if (formula_call_kind(formula, call) == FORMULA_VARIABLES &&
            node_is(call->first, NODE_STRING))
            check_variable(check, formula, call->first);
        if (formula_call_kind(formula, call) != FORMULA_ACTIVITY ||
            !node_is(call->first, NODE_STRING))
            continue;
        const Activity *read = named_activity(formula, call);
        if (read)
            check_order(check, formula, call->first, read);
        else
            report_missing(check, formula, call->first);
    }
}

const Rule rule_invalid_activity_reference = {
    .name = "invalid-activity-reference",
    .group = GROUP_CORRECTNESS,
    .consequence = "The pipeline does not validate, or its run is refused.",
    .check_formula = check_formula,
};
