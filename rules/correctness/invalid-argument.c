#include "factory/invocations.h"
#include "flow/parameters.h"
#include "flow/values/java_syntax.h"
#include "rule/known_text.h"
#include "rule/unresolved_names.h"

static Finding *report_argument(Check *check, const Call *call, const Json *argument,
                                const Parameter *parameter, const char *wanted, const char *found) {
    Finding *finding =
        report(check, at_call(call, argument), "parameter %s of %s has type %s, but gets %s",
               quote(check, parameter->name), describe_callee(check, call), wanted, found);
    finding_about(finding, parameter->name);
    finding_relate(finding, at_parameter(check->analysis, call->callee.target, parameter),
                   "declared here");
    return finding;
}

static void check_name(Check *check, const Call *call, const Json *argument,
                       const Parameters *parameters) {
    Finding *finding = report(check, at_call(call, argument), "%s has no parameter %s",
                              describe_callee(check, call), quote(check, json_key(argument)));
    finding_about(finding, json_key(argument));
    Suggestion suggestion = {.wanted = json_key(argument)};
    for (size_t i = 0; i < parameters->list.count && wants_suggestions(check); i++)
        if (!json_member(call->arguments, parameters->list.items[i].name))
            suggestion_offer(&suggestion, parameters->list.items[i].name);
    finding_suggest(check, finding, suggestion, "Remove the value, or declare the parameter.");
    if (!suggestion.best.length)
        finding_demote(finding);
}

// Azure converts text that spells a value of the declared type.
static bool text_fits(Arena *arena, Str text, JsonTypes wanted) {
    const Json *string = value_scalar(arena, VALUE_STRING, text);
    return !text.length || name_in(text, "true false") ||
           types_of_json(value_of_function(arena, str("json"), &string, 1)) & wanted;
}

static void check_json_value(Check *check, const Call *call, const Json *argument,
                             const Parameter *parameter) {
    JsonTypes wanted = declared_types(parameter->json);
    if (wanted & MAY_BE_STRING)
        return;
    Scope anyone = {analysis_formulas(check->analysis, call->caller)};
    const Formula *formula = formula_of(anyone.formulas, argument);
    const Json *value = scope_value(check->arena, &anyone, argument);
    JsonTypes found = formula                   ? formula_types(formula, formula->tree.root)
                      : value_is_unknown(value) ? MAY_BE_ANY
                                                : types_of_json(value);
    if (found & wanted ||
        (found & MAY_BE_STRING &&
         (!text_is_known(value_text(value)) || text_fits(check->arena, value_text(value), wanted))))
        return;
    report_argument(
        check, call, argument, parameter, json_types_name(check->arena, wanted),
        arena_format(check->arena, "a value of type %s", json_types_name(check->arena, found)));
}

// The value is put into the script as it is. A digit stands in for each part that is unknown.
static const Script *parse_spliced(Arena *arena, Str text) {
    Buffer script = {0};
    for (size_t i = 0; i < text.length; i++)
        buffer_add(&script, text.bytes[i] == UNKNOWN_PART ? str("0") : str_slice(text, i, i + 1));
    return script_parse_expression(arena, buffer_finish(&script, arena));
}

static bool check_script(Check *check, const Call *call, const Json *argument,
                         const Parameter *parameter, Str text) {
    const Type *type = type_from_node(check->arena, parameter->node->first);
    bool is_quoted = str_starts_with(text, "'") || str_starts_with(text, "\"");
    // A string without quotes is string-parameter-unquoted's finding.
    if (!text.length || !type ||
        (!is_quoted && (type->kind == TYPE_STRING || !text_is_known(text))))
        return false;
    const Script *script = parse_spliced(check->arena, text);
    if (script->problems.count) {
        Finding *finding = report(check, at_call(call, argument),
                                  "the value of parameter %s is not valid data flow script: %s",
                                  quote(check, parameter->name), script->problems.items[0].message);
        finding_about(finding, parameter->name);
        finding_help(finding,
                     "The value, with what the pipeline's callers or defaults put into it, becomes "
                     "a part of the flow's script. Inside a string there, write a quote as \\'.");
        return true;
    }
    const Node *root = script->functions.count ? node_bare(script->functions.items[0]) : NULL;
    if (type->kind == TYPE_STRING ||
        !(node_is(root, NODE_STRING) || node_is(root, NODE_INTERPOLATION)))
        return false;
    report_argument(check, call, argument, parameter, type_spelling(check->arena, type), "a string")
        ->help = type_family(type->kind) == TYPE_DATETIME
                     ? "Convert it with toDate() or toTimestamp()."
                     : "Leave out the quotes.";
    return true;
}

static void check_script_value(Check *check, const Call *call, const Json *argument,
                               const Parameter *parameter) {
    const Json *value = argument_value(argument);
    if (!call->activity) {
        check_script(check, call, argument, parameter, str_trim(json_text(value)));
        return;
    }
    const Formula *formula = formula_of(analysis_formulas(check->analysis, call->caller), value);
    if (formula && !formula_is_whole(formula))
        return;
    Str general = str_trim(scope_text(
        check->arena, &(Scope){analysis_formulas(check->analysis, call->caller)}, value));
    if (check_script(check, call, argument, parameter, general) || text_is_known(general))
        return;
    StrVec texts = setting_texts(check->arena, check->analysis, call->activity, value);
    VEC_EACH (Str, text, texts) {
        if (!check_script(check, call, argument, parameter, str_trim(text)))
            continue;
        // A run by hand can pass something else.
        VEC_LAST(check->findings)->severity = SEVERITY_WARNING;
        break;
    }
}

static void check_call(Check *check, const Call *call) {
    if (!json_is(call->arguments, VALUE_OBJECT))
        return;
    const Parameters *parameters = resource_parameters(check->analysis, call->callee.target);
    JSON_EACH (argument, call->arguments) {
        const Parameter *parameter = map_get(&parameters->by_name, json_key(argument));
        size_t before = check->findings.count;
        if (!parameter)
            check_name(check, call, argument, parameters);
        else if (parameter->json)
            check_json_value(check, call, argument, parameter);
        else
            check_script_value(check, call, argument, parameter);
        // That a run fails for a parameter which nothing reads is not confirmed.
        if (check->findings.count > before && parameter && parameter->node && !parameter->is_read)
            finding_demote(VEC_LAST(check->findings));
    }
}

// What '\d' gives is not documented, unlike '\\d' and `\d`.
static bool has_unknown_escape(Str source) {
    if (str_starts_with(source, "`"))
        return false;
    for (size_t i = 0; i + 1 < source.length; i++)
        if (source.bytes[i] == '\\' && !strchr("\\'\"nrt", source.bytes[++i]))
            return true;
    return false;
}

static void check_pattern(Check *check, const Step *step, const Node *node) {
    Str pattern;
    if (!argument_text(step->flow, node, &pattern))
        return;
    const char *fault = java_pattern_fault(check->arena, pattern);
    if (fault && !has_unknown_escape(flow_source(step->flow, node_bare(node))))
        report(check, at_node(step, node), "%s is not a valid regular expression: %s",
               quote(check, pattern), fault)
            ->help = "Patterns follow Java. To match such a character itself, put a backslash "
                     "before it, and the pattern in backticks: `\\(`.";
}

static void check_zone(Check *check, const Step *step, const Node *node) {
    Str zone;
    const char *fault = argument_text(step->flow, node, &zone) ? java_zone_fault(zone) : NULL;
    if (!fault)
        return;
    Finding *finding = report(check, at_node(step, node), "%s takes a time zone, but %s is %s",
                              quote(check, node->parent->text), quote(check, zone), fault);
    finding_help(finding, "Name a zone as Java does, such as 'UTC' or 'America/New_York'. To "
                          "format a date, pass it to toString().");
    // Some versions of Spark take GMT for a zone that they do not know, and run on.
    finding->severity = SEVERITY_WARNING;
}

static void check_sha2_length(Check *check, const Step *step, const Node *node) {
    int64_t bits = 0;
    if (argument_integer(step->flow, node, &bits) && bits != 0 && bits != 224 && bits != 256 &&
        bits != 384 && bits != 512)
        report(check, at_node(step, node), "sha2 has no digest of %lld bits", (long long)bits)
            ->help = "Write 224, 256, 384 or 512.";
}

static void check_blake_length(Check *check, const Step *step, const Node *node) {
    int64_t bits = 0;
    if (argument_integer(step->flow, node, &bits) && (bits < 8 || bits > 512 || bits % 8))
        report(check, at_node(step, node), "blake2b has no digest of %lld bits", (long long)bits)
            ->help = "Write a multiple of 8, from 8 to 512.";
}

static void check_precision(Check *check, const Step *step, const Node *node) {
    enum { MOST_DIGITS = 38 };
    int64_t precision = 0;
    int64_t scale = 0;
    if (!argument_integer(step->flow, node, &precision))
        return;
    Finding *finding = NULL;
    if (precision > MOST_DIGITS)
        finding = report(check, at_node(step, node), "a decimal has at most %d digits, not %lld",
                         MOST_DIGITS, (long long)precision);
    else if (argument_integer(step->flow, node->next, &scale) && scale > precision)
        finding = report(check, at_node(step, node->next),
                         "a decimal of %lld digits cannot have %lld after the point",
                         (long long)precision, (long long)scale);
    if (finding)
        finding_help(finding, "The precision counts all the digits, and the scale those of them "
                              "after the point, as in toDecimal(price, 18, 2).");
}

static void check_function(Check *check, const Step *step, const Node *call) {
    static const struct {
        const char *function;
        size_t index;
        void (*check)(Check *check, const Step *step, const Node *argument);
    } arguments[] = {
        {"regexExtract", 1, check_pattern}, {"regexMatch", 1, check_pattern},
        {"regexReplace", 1, check_pattern}, {"regexSplit", 1, check_pattern},
        {"rlike", 1, check_pattern},        {"sha2", 0, check_sha2_length},
        {"blake2b", 0, check_blake_length}, {"blake2bBinary", 0, check_blake_length},
        {"toDecimal", 1, check_precision},  {"currentDate", 0, check_zone},
        {"currentUTC", 0, check_zone},      {"fromUTC", 1, check_zone},
        {"toUTC", 1, check_zone},           {"hour", 1, check_zone},
        {"minute", 1, check_zone},          {"second", 1, check_zone},
        {"millisecond", 1, check_zone},     {"toTimestamp", 2, check_zone},
        {"isTimestamp", 2, check_zone},     {"addMonths", 2, check_zone},
        {"monthsBetween", 3, check_zone},
    };
    for (size_t i = 0; i < COUNT_OF(arguments) && call->first; i++)
        if (name_is(call->text, arguments[i].function))
            arguments[i].check(check, step, node_child(call, arguments[i].index));
}

const Rule rule_invalid_argument = {
    .name = "invalid-argument",
    .group = GROUP_CORRECTNESS,
    .consequence = "The value is lost, or the run fails.",
    .check_call = check_call,
    .nodes = NODE_KIND(NODE_CALL),
    .check_node = check_function,
};
