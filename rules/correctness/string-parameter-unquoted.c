#include "factory/invocations.h"
#include "flow/parameters.h"
#include "load/template.h"
#include "rule/rule.h"

typedef enum { VALUE_IS_FINE, VALUE_IS_DOUBTFUL, VALUE_IS_BROKEN } Verdict;

// A bare name is right when it is a column, and drift can bring in any column.
static Verdict judge_name(const Flow *flow, Str name, const Step *user) {
    if (user->kind == STEP_SOURCE)
        return VALUE_IS_BROKEN;
    VEC_EACH (const Step *, step, flow->steps) {
        Columns columns = step_columns(step);
        for (size_t i = 0; i < columns.count; i++)
            if (name_equal(columns_at(columns, i)->name, name))
                return VALUE_IS_FINE;
    }
    return step_input_columns(user, 0).count ? VALUE_IS_BROKEN : VALUE_IS_DOUBTFUL;
}

static Verdict judge_literal(Arena *arena, Str text, const Step *user) {
    const Script *script = script_parse_expression(arena, text);
    // With brackets in it, it may have been meant as an expression.
    if (str_contains(text, "("))
        return script->problems.count ? VALUE_IS_DOUBTFUL : VALUE_IS_FINE;
    if (script->problems.count || !script->functions.count)
        return VALUE_IS_BROKEN;
    const Node *root = script->functions.items[0];
    const Node *first = node_deepest(root);
    // 2024-01-31 is a subtraction.
    if (first->kind == NODE_NUMBER && first != root && !str_contains(text, " "))
        return VALUE_IS_DOUBTFUL;
    if (first->kind != NODE_NAME || text.bytes[0] == '{' || name_in(first->text, "true false null"))
        return VALUE_IS_FINE;
    return judge_name(user->flow, first->text, user);
}

// By the values that callers and defaults give it.
static Verdict judge_computed(Check *check, const FlowRun *run, const Json *value,
                              const Step *user) {
    StrVec texts = setting_texts(check->arena, check->analysis, run->activity, value);
    size_t counts[VALUE_IS_BROKEN + 1] = {0};
    VEC_EACH (Str, text, texts) {
        text = str_trim(text);
        counts[str_starts_with(text, "'")           ? VALUE_IS_FINE
               : text.length && text_is_known(text) ? judge_literal(check->arena, text, user)
                                                    : VALUE_IS_DOUBTFUL]++;
    }
    return counts[VALUE_IS_FINE] == texts.count     ? VALUE_IS_FINE
           : counts[VALUE_IS_BROKEN] == texts.count ? VALUE_IS_BROKEN
                                                    : VALUE_IS_DOUBTFUL;
}

static void check_argument(Check *check, const FlowRun *run, const Json *argument,
                           const Step *user) {
    const Json *value = argument_value(argument);
    const Resource *pipeline = run->activity->pipeline->resource;
    Str text = str_trim(json_text(value));
    bool is_computed = resource_setting(pipeline, value).state == SETTING_DYNAMIC;
    // A pipeline expression writes a quote as two, so '''' adds the quotes itself.
    if (!text.length || template_is_expression(pipeline->template, text) ||
        (is_computed && (str_contains(text, "'''") || str_contains(text, "\""))))
        return;
    Verdict verdict = is_computed ? judge_computed(check, run, value, user)
                                  : judge_literal(check->arena, text, user);
    if (verdict == VALUE_IS_FINE)
        return;
    Finding *finding =
        report(check, at_activity(run->activity, argument),
               "the value of string parameter %s has no quotes, so it is read as an expression",
               quote(check, json_key(argument)));
    finding_about(finding, json_key(argument));
    const Node *declaration = map_get(&user->flow->parameters, json_key(argument));
    finding_relate(finding, at_script(user->flow, declaration->span), "declared as a string here");
    finding_help(finding, "To pass text, put it in single quotes:\n%s",
                 is_computed ? "\"'@{...}'\"" : "\"'text'\"");
    if (verdict == VALUE_IS_DOUBTFUL)
        finding_demote(finding);
    else if (is_computed)
        finding->severity = SEVERITY_WARNING; // a run by hand can pass something else
    else
        fix_edit(
            finding_fix(finding, unsafe("The flow then gets the value as text."), "Add the quotes"),
            value->span, json_quote(check->arena, script_quote(check->arena, json_text(value))));
}

static bool starts_with_quote(const Json *argument) {
    const Json *value = argument_value(argument);
    Str text = str_trim(json_text(value));
    return str_starts_with(text, "'") || str_starts_with(text, "\"");
}

static void check_run(Check *check, const FlowRun *run) {
    const Json *arguments = run_arguments(run);
    const Flow *flow = arguments ? analysis_flow(check->analysis, run->flow.target) : NULL;
    if (!flow || !flow->is_readable || run->flow.is_dynamic)
        return;
    Map uses = {0};
    JSON_EACH (argument, arguments) {
        const Node *declaration = map_get(&flow->parameters, json_key(argument));
        if (!declaration || !parameter_is_string(declaration) || starts_with_quote(argument))
            continue;
        if (!uses.count)
            uses = flow_parameter_uses(check->arena, flow);
        const Step *user = map_get(&uses, json_key(argument));
        if (user)
            check_argument(check, run, argument, user);
    }
}

const Rule rule_string_parameter_unquoted = {
    .name = "string-parameter-unquoted",
    .group = GROUP_CORRECTNESS,
    .fixes = FIXES_UNSAFE,
    .consequence = "The run fails, or the parameter quietly becomes NULL.",
    .check_run = check_run,
};
