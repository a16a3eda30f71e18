#include "pipeline/loops.h"
#include "rule/unresolved_names.h"

static void explain(Check *check, Finding *finding, Mention mention) {
    Suggestion suggestion = {.wanted = mention.node->text};
    bool is_local = mention.node->kind == NODE_LOCAL_USE;
    const Node *other =
        is_local ? mention.step->body->first : mention.step->flow->script->parameters;
    for (; other && wants_suggestions(check); other = other->next)
        if (!is_local || (other->kind == NODE_LOCAL && !name_equal(other->text, suggestion.wanted)))
            suggestion_offer(&suggestion, other->text);
    Str name = script_spell_name(check->arena, suggestion.wanted);
    finding_suggest(
        check, finding, suggestion,
        is_local
            ? "A local exists only in the step that defines it, and after the locals before it."
            : arena_format(check->arena,
                           "Declare it in the script's header:\nparameters{ %.*s as string }",
                           STR_ARG(name)));
}

static void check_flow(Check *check, const Flow *flow) {
    ReportedNames reported = {0};
    VEC_EACH (Mention, mention, flow->unresolved) {
        const Node *node = mention.node;
        Str spelled = flow_source(flow, node);
        if ((node->kind != NODE_PARAMETER && node->kind != NODE_LOCAL_USE) ||
            relate_to_earlier(&reported, spelled, at_node(mention.step, node)))
            continue;
        Finding *finding =
            report(check, at_node(mention.step, node), "%s %s is not declared",
                   node->kind == NODE_PARAMETER ? "parameter" : "local", quote(check, node->text));
        finding_about(finding, node->text);
        explain(check, finding, mention);
        map_add(check->arena, &reported, spelled, finding);
    }
}

// One kind of name in pipeline expressions.
typedef struct {
    const char *noun;
    JsonValues declarations; // objects
    const Map *declared;
    ReportedNames reported;
} Namespace;

static void report_name(Check *check, Namespace *names, Str name, Place place) {
    if (relate_to_earlier(&names->reported, name, place))
        return;
    Finding *finding =
        report(check, place, "%s %s is not declared", names->noun, quote(check, name));
    finding_about(finding, name);
    Suggestion suggestion = {.wanted = name};
    VEC_EACH (const Json *, object, names->declarations)
        JSON_EACH (declaration, wants_suggestions(check) ? object : NULL)
            suggestion_offer(&suggestion, json_key(declaration));
    finding_suggest(
        check, finding, suggestion,
        arena_format(check->arena, "Declare it, or read a %s that exists.", names->noun));
    map_add(check->arena, &names->reported, name, finding);
}

// "?." gives null for what does not exist.
static void check_name(Check *check, Namespace *names, const Formula *formula, const Node *name) {
    if (!name || (name->kind == NODE_FIELD ? name : name->parent)->op == OP_OPTIONAL ||
        map_get(names->declared, str_trim(name->text)))
        return;
    report_name(check, names, name->text,
                at_formula(check->arena, formula, formula_name_span(name)));
}

static void check_item(Check *check, const Formula *formula, const Node *call) {
    const Activity *activity = formula->activity;
    if (!activity || activity_around(activity, ACTIVITY_FOR_EACH) ||
        (activity_is(activity, ACTIVITY_FILTER) &&
         formula->holder != json_get(activity->settings, "items")))
        return;
    Finding *finding = report(check, at_formula(check->arena, formula, call->span),
                              "activity %s reads item(), but is not inside a ForEach",
                              quote(check, activity->name));
    finding_about(finding, call->text);
    finding_help(finding, "In a pipeline that a loop calls, pass the item as a parameter.");
}

static const void *survey_globals(Arena *arena, const Analysis *analysis) {
    Map *names = ARENA_NEW(arena, Map);
    VEC_EACH (const Json *, object,
              analysis_resources(analysis).items[0]->factory->global_parameters)
        JSON_EACH (declaration, object)
            map_add(arena, names, json_key(declaration), declaration);
    return names;
}

static void check_resource(Check *check, const Resource *resource) {
    const Formulas *formulas = analysis_formulas(check->analysis, resource);
    const Json *own[] = {json_get(resource->properties, "parameters"),
                         json_get(resource->properties, "variables")};
    Namespace parameters = {"parameter", {&own[0], 1}, &formulas->parameters};
    Namespace variables = {"variable", {&own[1], 1}, &formulas->variables};
    Namespace globals = {"global parameter", resource->factory->global_parameters,
                         analysis_survey(check->analysis, survey_globals)};
    bool knows_globals =
        globals.declarations.count || resource->factory->is_in_git.global_parameters;
    FORMULA_EACH (formula, formulas->list) {
        NODE_WALK (call, formula_is_active(formula) ? formula->tree.root : NULL) {
            FormulaFunctionKind kind = formula_call_kind(formula, call);
            if (is_own_parameter(formula, call))
                check_name(check, &parameters, formula,
                           access_name(parameter_access(formula, call)));
            if (kind == FORMULA_PIPELINE && knows_globals &&
                access_is(formula_access(call), "globalParameters"))
                check_name(check, &globals, formula, access_name(formula_access(call->parent)));
            if (kind == FORMULA_VARIABLES && resource->pipeline &&
                node_is(call->first, NODE_STRING))
                check_name(check, &variables, formula, call->first);
            if (kind == FORMULA_ITEM)
                check_item(check, formula, call);
        }
    }
    for (size_t i = 0; resource->pipeline && i < resource->pipeline->activities.count; i++) {
        const Activity *activity = resource->pipeline->activities.items[i];
        Setting name =
            resource_setting(resource, activity->is_inactive ? NULL : assigned_variable(activity));
        if (name.state == SETTING_LITERAL && name.text.length &&
            !map_get(&formulas->variables, name.text))
            report_name(check, &variables, name.text, at_activity(activity, name.json));
    }
}

const Rule rule_undeclared_parameter = {
    .name = "undeclared-parameter",
    .group = GROUP_CORRECTNESS,
    .consequence = "The flow or pipeline does not validate, or fails when it runs.",
    .check_flow = check_flow,
    .check_resource = check_resource,
};
