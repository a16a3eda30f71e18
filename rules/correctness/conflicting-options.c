#include "base/limits.h"
#include "flow/join.h"
#include "flow/sink.h"
#include "rule/rule.h"

// A literal other than false or an empty string.
static bool is_set(const Node *property) {
    const Node *value = property ? node_bare(property->first) : NULL;
    Str text = {0};
    bool flag = false;
    return node_is(value, NODE_NUMBER) || (node_string(value, &text) && text.length) ||
           (node_boolean(value, &flag) && flag);
}

static void check_pair(Check *check, const Step *step, const char *one, const char *other) {
    const Node *first = step_property(step, one);
    const Node *second = step_property(step, other);
    if (!is_set(first) || !is_set(second))
        return;
    Finding *finding = report(check, at_node(step, second), "%s sets both %s and %s",
                              describe_step(check, step), one, other);
    finding_about(finding, str(other));
    finding_relate(finding, at_node(step, first), "the other option");
    finding_help(finding, "Keep only one of them.");
}

// At the step's own property or, when the setting is its dataset's, at the step.
static Finding *report_format(Check *check, const Step *step, const char *name, const char *fault) {
    const Node *property = step->store.dataset.json ? NULL : step_property(step, name);
    Finding *finding = report(check, property ? at_node(step, property) : at_step(step), "%s %s",
                              describe_step(check, step), fault);
    if (step->store.dataset.target)
        finding_relate(finding,
                       at_json(step->store.dataset.target, step_dataset_setting(step, name).json),
                       "in this dataset");
    return finding;
}

static bool has_text(Setting setting) {
    return setting.state == SETTING_LITERAL && setting.text.length;
}

static bool is_empty(Setting setting) {
    return setting.state == SETTING_LITERAL && !setting.text.length;
}

static void check_sheet(Check *check, const Step *source) {
    Setting name = step_format_setting(source, "sheetName");
    Setting index = step_format_setting(source, "sheetIndex");
    if (!source->store.dataset.json)
        check_pair(check, source, "sheetName", "sheetIndex");
    else if (has_text(name) && has_text(index))
        finding_help(
            report_format(check, source, "sheetIndex", "sets both sheetName and sheetIndex"),
            "Keep only one of them.");
    if (name.state == SETTING_ABSENT && index.state == SETTING_ABSENT)
        finding_help(report_format(check, source, "format", "names no Excel sheet"),
                     "Set either sheetName or sheetIndex.");
}

static bool starts_as_it_ends(Str text) {
    for (size_t length = 1; length < text.length && length <= MAX_COMPARED_BYTES; length++)
        if (str_equal(str_slice(text, 0, length), str_from(text, text.length - length)))
            return true;
    return false;
}

// Spark reads \t and \u0001 as one character.
static bool holds_backslash(Str delimiter) {
    return delimiter.length > 1 && str_contains(delimiter, "\\") && !name_is(delimiter, "\\t") &&
           !str_starts_with(delimiter, "\\u");
}

static void check_quoting(Check *check, const Step *step) {
    if (!is_empty(step_format_setting(step, "quoteChar")))
        return;
    Setting delimiter = step_format_setting(step, "columnDelimiter");
    Setting escape = step_format_setting(step, "escapeChar");
    bool escapes = escape.state == SETTING_ABSENT || setting_is(escape, "\\");
    Finding *finding = NULL;
    if (has_text(delimiter) &&
        (starts_as_it_ends(delimiter.text) || (escapes && holds_backslash(delimiter.text)))) {
        finding =
            report_format(check, step, "columnDelimiter",
                          starts_as_it_ends(delimiter.text)
                              ? "has no quote character, and a delimiter that starts as it ends"
                              : "has no quote character, and a backslash in its delimiter");
        finding_help(finding, "Values can be split in the wrong place. Set a quote character, or "
                              "use another delimiter.");
        finding->severity = SEVERITY_WARNING;
    } else if (step->kind == STEP_SINK && is_empty(escape)) {
        finding =
            report_format(check, step, "quoteChar", "has neither a quote nor an escape character");
        finding_help(finding,
                     "The run fails once a value holds the delimiter. Set one of the two.");
        finding_demote(finding);
    }
}

static void check_parse(Check *check, const Step *parse) {
    Setting delimiter = step_format_setting(parse, "columnDelimiter");
    if (name_is(step_format(parse), "delimited") &&
        (delimiter.state == SETTING_ABSENT || is_empty(delimiter)))
        finding_help(report_format(check, parse, "format",
                                   "reads delimited text, but has no column delimiter"),
                     "Set columnDelimiter.");
}

static void report_fuzzy(Check *check, const Step *join, const Node *node, const char *fault,
                         const char *help) {
    Finding *finding =
        report(check, at_node(join, node), "fuzzy %s %s", describe_step(check, join), fault);
    finding_about(finding, node->text);
    finding->help = help;
}

static void check_comparison(Check *check, const Step *join, const Node *call) {
    enum { LEAST_THRESHOLD = 60, MOST_THRESHOLD = 100 };
    for (size_t i = 0; i < 2 && node_child(call, i); i++) {
        const Type *type = node_type(join->flow, node_child(call, i));
        if (type && type->kind > TYPE_STRING) {
            report_fuzzy(check, join, node_child(call, i),
                         arena_format(check->arena, "compares a value of type %s",
                                      type_kind_name(type->kind)),
                         "Fuzzy matching takes only strings. Convert it with toString().");
            break;
        }
    }
    const Node *threshold = node_bare(node_child(call, 2));
    Str digits = node_is(threshold, NODE_NUMBER) ? threshold->text : (Str){0};
    int64_t percent = 0;
    if (str_to_integer(str_next_field(&digits, '.'), &percent) &&
        (percent < LEAST_THRESHOLD || percent > MOST_THRESHOLD))
        report_fuzzy(check, join, threshold, "has a threshold outside 60 to 100",
                     "Give the similarity as a percentage.");
}

static void check_fuzzy_join(Check *check, const Step *join) {
    if (!name_is(step_text(join, "matchType"), "fuzzy"))
        return;
    if (join_type(join) == JOIN_RIGHT || join_type(join) == JOIN_CROSS)
        report_fuzzy(check, join, step_property(join, "joinType"), "is a right or cross join",
                     "Use an inner, left or full outer join. Swap the inputs if need be.");
    if (name_in(step_text(join, "broadcast"), "auto left right both"))
        report_fuzzy(check, join, step_property(join, "broadcast"), "leaves broadcast on",
                     "Set broadcast: 'off'.");
    NODE_WALK (node, join->body)
        if (node_is_call(node, "fuzzyCompare"))
            check_comparison(check, join, node);
}

// Flows that Studio wrote leave enableCdc out, whatever their mode.
static void check_read_mode(Check *check, const Step *source) {
    Str mode = step_text(source, "readMode");
    Answer captures =
        step_property(source, "enableCdc") ? step_flag(source, "enableCdc") : ANSWER_UNKNOWN;
    if (captures == ANSWER_UNKNOWN ||
        !name_in(mode,
                 captures == ANSWER_YES ? "fullLoad" : "incrementalLoad fullAndIncrementalLoad"))
        return;
    Finding *finding =
        report(check, at_node(source, step_property(source, "readMode")),
               "%s has run mode %s with change capture %s", describe_step(check, source),
               quote(check, mode), captures == ANSWER_YES ? "on" : "off");
    finding_help(finding,
                 "Use fullLoad with enableCdc: false, and the incremental modes with true.");
    // Microsoft documents the failure for SAP OData, and not for the other SAP connector.
    finding->severity = SEVERITY_WARNING;
}

static void check_file_names(Check *check, const Step *sink) {
    const Node *names = step_property(sink, "partitionFileNames");
    if (!names || !node_is(names->first, NODE_ARRAY))
        return;
    NODE_EACH (name, names->first)
        if (name->kind == NODE_STRING && name->text.length == 0) {
            finding_help(report(check, at_node(sink, name), "%s has an empty file name",
                                describe_step(check, sink)),
                         "Name the file, or remove partitionFileNames to get the default names.");
            return;
        }
}

static void check_files(Check *check, const Step *step) {
    Str format = step_format(step);
    if (step->kind == STEP_SINK)
        check_file_names(check, step);
    else if (name_is(format, "excel"))
        check_sheet(check, step);
    if (name_is(format, "DelimitedText") || name_is(format, "delimited"))
        check_quoting(check, step);
}

static void check_step(Check *check, const Step *step) {
    if (step->kind == STEP_JOIN)
        check_fuzzy_join(check, step);
    else if (step->kind == STEP_PARSE)
        check_parse(check, step);
    else if (step->store.kind == STORE_DELTA && step->kind == STEP_SINK)
        check_pair(check, step, "recreate", "truncate");
    else if (step->store.kind == STORE_DELTA)
        check_pair(check, step, "versionAsOf", "timestampAsOf");
    else if (step->store.kind == STORE_FILE)
        check_files(check, step);
    else if (step->store.kind == STORE_SAP)
        check_read_mode(check, step);
}

const Rule rule_conflicting_options = {
    .name = "conflicting-options",
    .group = GROUP_CORRECTNESS,
    .consequence = "The run fails with a configuration error, after the cluster has started.",
    .steps = STORE_STEPS | KIND(STEP_JOIN) | KIND(STEP_PARSE),
    .check_step = check_step,
};
