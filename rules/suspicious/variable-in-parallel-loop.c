#include "pipeline/loops.h"
#include "rule/rule.h"

static FormulaRange formulas_in(Check *check, const Activity *activity, const Json *json) {
    return formulas_within(analysis_formulas(check->analysis, activity->pipeline->resource), json);
}

static bool differs_by_item(const Reads *reads, const Map *varying_activities) {
    VEC_EACH (Str, name, reads->output_names)
        if (map_get(varying_activities, name))
            return true;
    return reads->item || reads->variables.count;
}

static void check_assignment(Check *check, const Activity *activity, const Reads *in_loop,
                             const Map *varying_activities) {
    Setting variable = activity_setting(activity, "variableName");
    FormulaRange formulas = formulas_in(check, activity, json_get(activity->settings, "value"));
    Reads value = formula_reads(check->arena, formulas);
    // Every round sets a constant, such as a failure flag, to the same thing.
    if (variable.state != SETTING_LITERAL || !formulas.count || value.any_template_text)
        return;
    const Activity *loop = activity_loop(activity);
    Finding *finding = report(check, at_activity(activity, variable.json),
                              "variable %s is set by all rounds of parallel loop %s at once",
                              quote(check, variable.text), quote(check, loop->name));
    finding_about(finding, variable.text);
    finding_relate(finding, at_activity(loop, NULL), "this loop is not sequential");
    finding_help(finding, "Use the expression where the variable is read, move the loop's body to "
                          "a pipeline of its own, or set \"isSequential\": true.");
    bool is_read = in_loop->any_variable || map_get(&in_loop->variables, variable.text);
    if (!is_read || !differs_by_item(&value, varying_activities))
        finding_demote(finding);
}

static void check_activity(Check *check, const Activity *loop) {
    if (loop_is_parallel(loop) != ANSWER_YES)
        return;
    Activities contents = activity_contents(loop);
    Activities setters = {0};
    VEC_EACH (const Activity *, activity, contents)
        if (!activity->is_inactive && activity_is(activity, ACTIVITY_SET_VARIABLE) &&
            activity_loop(activity) == loop)
            VEC_PUSH(check->arena, setters, activity);
    if (!setters.count)
        return;
    Map varying = {0};
    VEC_EACH (const Activity *, activity, contents) {
        Reads reads = formula_reads(check->arena, formulas_in(check, activity, activity->json));
        if (differs_by_item(&reads, &varying))
            map_add(check->arena, &varying, activity->name, activity);
    }
    Reads in_loop = formula_reads(check->arena,
                                  formulas_in(check, loop, json_get(loop->settings, "activities")));
    VEC_EACH (const Activity *, activity, setters)
        check_assignment(check, activity, &in_loop, &varying);
}

const Rule rule_variable_in_parallel_loop = {
    .name = "variable-in-parallel-loop",
    .group = GROUP_SUSPICIOUS,
    .consequence =
        "A pipeline run has one copy of a variable, so a round can read another's value.",
    .check_activity = check_activity,
};
