#include "pipeline/loops.h"
#include "pipeline/wiring.h"
#include "rule/unresolved_names.h"

// What Copy, Lookup, Get Metadata and Script give when they succeed.
static const char results[] =
    "rowsRead rowsCopied rowsSkipped filesRead filesWritten filesSkipped dataRead dataWritten "
    "throughput "
    "firstRow value count childItems exists resultSets recordsAffected";

// activity('X').output.field
typedef struct {
    Check *check;
    const Formula *formula;
    const Activity *activity;
    const Node *call;
    const Node *field;
} Read;

// It may lie in a branch that is not taken, or be allowed to give null.
static bool is_guarded(const Node *access) {
    for (const Node *node = access; node->parent; node = node->parent)
        if (node_is_call(node->parent, "if") && node != node->parent->first)
            return true;
    return access->op == OP_OPTIONAL;
}

static Finding *report_absent(Read read, const Node *name, const char *reason) {
    Check *check = read.check;
    Finding *finding =
        report(check, at_formula(check->arena, read.formula, formula_name_span(name)),
               "the output of activity %s has no %s: %s", quote(check, read.activity->name),
               quote(check, name->text), reason);
    finding_about(finding, ARENA_JOIN(check->arena, read.activity->name, str("."), name->text));
    finding_relate(finding, at_activity(read.activity, NULL), "the activity is here");
    if (is_guarded(name->kind == NODE_FIELD ? name : name->parent))
        finding_demote(finding);
    return finding;
}

static void check_lookup(Read read) {
    const Node *name = access_name(read.field);
    Setting first_only = activity_setting(read.activity, "firstRowOnly");
    bool has_all_rows = setting_is(first_only, "false");
    if (first_only.state == SETTING_DYNAMIC ||
        name_in(name->text, "effectiveIntegrationRuntime billingReference durationInQueue"))
        return;
    if (name_in(name->text, has_all_rows ? "value count" : "firstRow"))
        return;
    Finding *finding = report_absent(
        read, name, has_all_rows ? "it looks up all rows" : "it looks up the first row only");
    finding_help(finding,
                 has_all_rows
                     ? "Read a column as output.value[0].column, or set \"firstRowOnly\": true."
                     : "Read a column as output.firstRow.column, or set \"firstRowOnly\": false.");
}

static void check_metadata(Read read) {
    static const char fields[] = "childItems columnCount contentMD5 created exists itemName "
                                 "itemType lastModified size structure";
    const Json *list = json_get(read.activity->settings, "fieldList");
    const Node *name = access_name(read.field);
    Suggestion suggestion = {.wanted = name->text};
    JSON_EACH (asked, list) {
        Setting setting = resource_setting(read.activity->pipeline->resource, asked);
        if (setting.state != SETTING_LITERAL || name_equal(setting.text, name->text))
            return;
        suggestion_offer(&suggestion, setting.text);
    }
    bool is_field = name_in(name->text, fields);
    if (json_is(list, VALUE_ARRAY) && (is_field || suggestion.best.length))
        finding_suggest(read.check, report_absent(read, name, "it does not ask for that field"),
                        is_field ? (Suggestion){0} : suggestion,
                        "Add it to the activity's \"fieldList\".");
}

static void check_step_name(Read read, const Flow *flow, const Node *name, StepKind kind) {
    const Step *step = name ? flow_step(flow, name->text) : NULL;
    if (!name || step_is(step, KIND(kind)))
        return;
    Suggestion suggestion = {.wanted = name->text};
    VEC_EACH (const Step *, other, flow->steps)
        if (other->kind == kind && wants_suggestions(read.check))
            suggestion_offer(&suggestion, other->name);
    const char *reason = arena_format(read.check->arena, "data flow %s has no such %s",
                                      quote(read.check, flow->resource->name), step_keyword(kind));
    finding_suggest(read.check, report_absent(read, name, reason), suggestion,
                    "Use the step's name, not its dataset's.");
}

static void check_flow_run(Read read) {
    const Resource *pipeline = read.activity->pipeline->resource;
    Reference named = reference_read(read.check->arena, pipeline, RESOURCE_FLOW,
                                     json_get(read.activity->settings, "dataflow"));
    const Flow *flow = named.is_dynamic ? NULL : analysis_flow(read.check->analysis, named.target);
    LoggedSteps logged = logged_steps(read.call);
    if (!logged.list || !flow || !flow->is_whole || flow->kinds & KIND(STEP_COMPOSE))
        return;
    check_step_name(read, flow, logged.sink, STEP_SINK);
    check_step_name(read, flow, logged.source, STEP_SOURCE);
}

static bool runs_only_after_failure(const Activity *reader, const Activity *failed) {
    for (; reader; reader = reader->parent) {
        VEC_EACH (Dependency, dependency, reader->dependencies)
            if (dependency.target == failed)
                return dependency.endings == ENDS_FAILED;
    }
    return false;
}

static void check_after_failure(Read read) {
    if (!runs_only_after_failure(read.formula->activity, read.activity) || is_guarded(read.field) ||
        !activity_is(read.activity,
                     ACTIVITY_COPY | ACTIVITY_LOOKUP | ACTIVITY_GET_METADATA | ACTIVITY_SCRIPT) ||
        !access_is(read.field, results))
        return;
    const Node *name = access_name(read.field);
    Finding *finding =
        report(read.check, at_formula(read.check->arena, read.formula, formula_name_span(name)),
               "%s may be absent from the output of activity %s, which has failed by then",
               quote(read.check, name->text), quote(read.check, read.activity->name));
    finding->severity = SEVERITY_WARNING;
    finding_about(finding,
                  ARENA_JOIN(read.check->arena, read.activity->name, str("."), name->text));
    finding_help(finding, "Write \"?.\" in place of \".\", which gives null for an absent field. "
                          "The failure itself is in activity(...).error.");
}

static void check_read(Read read) {
    const Node *part = formula_access(read.call);
    if (access_is(part, results)) {
        Check *check = read.check;
        Str name = access_name(part)->text;
        Finding *finding = report(
            check, at_formula(check->arena, read.formula, formula_name_span(access_name(part))),
            "%s is a part of an activity's output, not of the activity", quote(check, name));
        finding_about(finding, ARENA_JOIN(check->arena, read.activity->name, str("."), name));
        finding_help(finding, "Put \".output\" before it.");
    }
    if (!access_is(part, "output") || !access_name(read.field) ||
        !has_one_output(read.formula, read.activity))
        return;
    size_t before = read.check->findings.count;
    if (activity_is(read.activity, ACTIVITY_LOOKUP))
        check_lookup(read);
    else if (activity_is(read.activity, ACTIVITY_GET_METADATA))
        check_metadata(read);
    else if (activity_is(read.activity, ACTIVITY_RUN_FLOW))
        check_flow_run(read);
    if (read.check->findings.count == before)
        check_after_failure(read);
}

static void check_formula(Check *check, const Formula *formula) {
    NODE_WALK (call, formula->tree.root) {
        const Activity *activity = named_activity(formula, call);
        if (activity)
            check_read(
                (Read){check, formula, activity, call, formula_access(formula_access(call))});
    }
}

const Rule rule_wrong_output_shape = {
    .name = "wrong-output-shape",
    .group = GROUP_CORRECTNESS,
    .consequence = "The pipeline validates, and then fails at the activity that reads the output.",
    .check_formula = check_formula,
};
