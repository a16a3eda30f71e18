#include "rule/rule.h"

#include "base/limits.h"
#include "base/utf8.h"
#include "load/authored.h"

static const struct {
    const char *name;
    Severity severity;
} groups[GROUP_COUNT] = {
    [GROUP_CORRECTNESS] = {"correctness", SEVERITY_ERROR},
    [GROUP_SECURITY] = {"security", SEVERITY_WARNING},
    [GROUP_SUSPICIOUS] = {"suspicious", SEVERITY_WARNING},
    [GROUP_PERFORMANCE] = {"performance", SEVERITY_WARNING},
    [GROUP_COST] = {"cost", SEVERITY_WARNING},
    [GROUP_STYLE] = {"style", SEVERITY_WARNING},
};

const char *group_name(Group group) {
    return groups[group].name;
}

Severity rule_severity(const Rule *rule) {
    return rule->severity ? rule->severity : groups[rule->group].severity;
}

OptionValue rule_option(const Check *check, const char *name) {
    for (size_t i = 0; check->options && check->rule->options[i].name; i++)
        if (strcmp(check->rule->options[i].name, name) == 0)
            return check->options[i];
    return (OptionValue){0};
}

Finding *report(Check *check, Place place, const char *format, ...) {
    Finding *finding = ARENA_NEW(check->arena, Finding);
    finding->arena = check->arena;
    finding->rule = check->rule;
    finding->severity = rule_severity(check->rule);
    finding->place = place;
    va_list arguments;
    va_start(arguments, format);
    finding->message = arena_vformat(check->arena, format, arguments);
    va_end(arguments);
    // In a script on one line, the line number does not say where it is.
    if (place.step && place.step->name.length &&
        !strstr(finding->message, quote(check, place.step->name)))
        finding->message = arena_format(check->arena, "%s, in %s", finding->message,
                                        describe_step(check, place.step));
    VEC_PUSH(check->arena, check->findings, finding);
    return finding;
}

static void report_problem(Check *check, Place place, Problem problem, ProblemKind kind) {
    if (problem.message && problem.kind == kind) {
        place.element = place.activity ? place.element : problem.step;
        report(check, place, "%s", problem.message)->help = problem.help;
    }
}

static Str shown(Arena *arena, Place place) {
    return secrets_mask(arena, &place.text->secrets, place.text->map.text, place.text_span);
}

static void report_in_text(Check *check, Place place, Problem problem, ProblemKind kind) {
    // The token that the message quotes would be a part of the secret.
    if (problem.kind == PROBLEM_SYNTAX &&
        !str_equal(str_span(place.text->map.text, problem.span), shown(check->arena, place))) {
        problem.message = "a string that holds a secret ends too early";
        problem.help = place.flow ? "Inside a string, write a quote as \\'."
                                  : "Inside text, write a quote as ''.";
    }
    report_problem(check, place, problem, kind);
}

void report_document_problem(Check *check, const Document *document, ProblemKind kind) {
    Place place = {.document = document, .span = document->problem.span};
    place.resource = document->resources.count ? document->resources.items[0] : NULL;
    report_problem(check, place, document->problem, kind);
}

void report_flow_problems(Check *check, const Flow *flow, ProblemKind kind) {
    if (flow->text.problem.message) {
        Place place = at_resource(flow->resource);
        place.span = flow->text.problem.span;
        report_problem(check, place, flow->text.problem, kind);
    }
    VEC_EACH (Problem, problem, flow->script->problems)
        report_in_text(check, at_script(flow, problem.span), problem, kind);
}

void report_formula_problems(Check *check, const Formula *formula, ProblemKind kind) {
    VEC_EACH (Problem, problem, formula->tree.problems)
        report_in_text(check, at_formula(check->arena, formula, problem.span), problem, kind);
}

const char *quote(Check *check, Str name) {
    if (name.length > MAX_QUOTED_BYTES)
        name = abbreviate(check->arena, name);
    Buffer quoted = {0};
    buffer_add_byte(&quoted, '"');
    // The message is a C string, which a NUL would end.
    for (size_t i = 0; i < name.length; i++)
        buffer_add(&quoted, name.bytes[i] ? str_slice(name, i, i + 1) : str("\\x00"));
    buffer_add_byte(&quoted, '"');
    return buffer_finish(&quoted, check->arena).bytes;
}

const char *describe_step(Check *check, const Step *step) {
    return arena_format(check->arena, "%s %s", step_noun(step), quote(check, step->name));
}

const char *describe_node(Check *check, const Step *step, const Node *node) {
    return describe_text(check, at_node(step, node));
}

const char *describe_text(Check *check, Place place) {
    if (place.text_span.end - place.text_span.start > MAX_QUOTED_BYTES)
        place.text_span.end = place.text_span.start + MAX_QUOTED_BYTES;
    return abbreviate(check->arena, shown(check->arena, place)).bytes;
}

static const char *describe_resource(Check *check, const Resource *resource) {
    return arena_format(check->arena, "%s %s", resource_noun(resource),
                        quote(check, resource->name));
}

const char *describe_caller(Check *check, const Call *call) {
    if (call->activity)
        return arena_format(check->arena, "activity %s", quote(check, call->activity->name));
    return call->step ? arena_format(check->arena, "step %s", quote(check, call->step->name))
                      : describe_resource(check, call->caller);
}

const char *describe_callee(Check *check, const Call *call) {
    const char *callee = describe_resource(check, call->callee.target);
    return call->activity && call->step
               ? arena_format(check->arena, "%s for %s", callee, describe_step(check, call->step))
               : callee;
}

const char *describe_data(Check *check, DataName data) {
    Str label = data_label(check->arena, data);
    label.length -= name_ends_with(label, "/**") ? strlen("**") : 0;
    return arena_format(check->arena, "%s %s", data_noun(data), quote(check, label));
}

const char *describe_user(Check *check, const DataUse *use) {
    const Resource *owner = use->step ? use->step->flow->resource : use->job->resource;
    const char *user = use->step ? describe_step(check, use->step)
                                 : arena_format(check->arena, "activity %s",
                                                quote(check, use->job->activity->name));
    return owner == check->resource
               ? user
               : arena_format(check->arena, "%s of %s", user, describe_resource(check, owner));
}
