// Faults in pipeline expressions, and in the arguments of calls.
#include "factory/calls.h"
#include "mutation/fault.h"
#include "pipeline/loops.h"
#include "rewrite/json_edit.h"
#include "rewrite/text_edit.h"

static void replace(Planter *planter, const Formula *formula, Span span, const char *text) {
    Fix *fix = planter_offer(planter);
    text_replace(fix, formula_embedded(fix->arena, formula), span, str(text));
}

static void misspell(Planter *planter, const Formula *formula, const Node *name) {
    if (name)
        replace(planter, formula, span_of(formula_name_span(name).end, formula_name_span(name).end),
                "q");
}

static void misspell_function(Planter *planter, const Formula *formula, const Node *call) {
    misspell(planter, formula, call);
}

static void misspell_parameter(Planter *planter, const Formula *formula, const Node *call) {
    if (is_own_parameter(formula, call))
        misspell(planter, formula, access_name(parameter_access(formula, call)));
}

static void misspell_global(Planter *planter, const Formula *formula, const Node *call) {
    if (formula->all->resource->factory->global_parameters.count &&
        access_is(formula_access(call), "globalParameters"))
        misspell(planter, formula, access_name(formula_access(call->parent)));
}

static void misspell_variable(Planter *planter, const Formula *formula, const Node *call) {
    if (node_is_call(call, "variables") && node_is(call->first, NODE_STRING))
        misspell(planter, formula, call->first);
}

static void misspell_activity(Planter *planter, const Formula *formula, const Node *call) {
    if (named_activity(formula, call))
        misspell(planter, formula, call->first);
}

static void drop_bracket(Planter *planter, const Formula *formula, const Node *call) {
    replace(planter, formula, span_of(call->span.end - 1, call->span.end), "");
}

static void add_argument(Planter *planter, const Formula *formula, const Node *call) {
    if (name_in(call->text, "equals replace if not split toLower toUpper length variables"))
        replace(planter, formula, span_of(call->span.end - 1, call->span.end - 1), ", 1");
}

static void quote_number(Planter *planter, const Formula *formula, const Node *call) {
    if (name_in(call->text, "add sub mul addDays addHours substring") &&
        node_is(node_child(call, 1), NODE_NUMBER))
        replace(planter, formula, node_child(call, 1)->span, "'1'");
}

static void read_item(Planter *planter, const Formula *formula, const Node *call) {
    if (formula->activity && !formula->activity->parent && node_is_call(call, "utcNow"))
        replace(planter, formula, call->span, "item()");
}

static void drop_dependencies(Planter *planter, const Formula *formula, const Node *call) {
    const Activity *read = named_activity(formula, call);
    const Json *dependencies = read && read->parent == formula->activity->parent
                                   ? json_get(formula->activity->json, "dependsOn")
                                   : NULL;
    if (dependencies)
        fix_edit(planter_offer(planter), dependencies->span, str("[]"));
}

// The field of activity('X').output.field, if X has that type.
static const Node *output_field(const Formula *formula, const Node *call, const char *type) {
    const Activity *read = named_activity(formula, call);
    return read && name_is(read->type, type) && access_is(formula_access(call), "output")
               ? access_name(formula_access(call->parent))
               : NULL;
}

static void swap_lookup_part(Planter *planter, const Formula *formula, const Node *call) {
    const Node *field = output_field(formula, call, "Lookup");
    if (field)
        replace(planter, formula, formula_name_span(field),
                name_is(field->text, "firstRow") ? "value" : "firstRow");
}

static void loop_over_output(Planter *planter, const Formula *formula, const Node *call) {
    const Node *field = output_field(formula, call, "Lookup");
    if (field == formula->tree.root && name_is(json_key(formula->holder), "items"))
        replace(planter, formula, span_of(field->first->span.end, field->span.end), "");
}

static void read_other_metadata(Planter *planter, const Formula *formula, const Node *call) {
    const Node *field = output_field(formula, call, "GetMetadata");
    if (field)
        replace(planter, formula, formula_name_span(field), "contentMD5");
}

static void misspell_sink(Planter *planter, const Formula *formula, const Node *call) {
    if (output_field(formula, call, "ExecuteDataFlow"))
        misspell(planter, formula, logged_steps(call).sink);
}

static void read_after_failure(Planter *planter, const Formula *formula, const Node *call) {
    const Node *field = output_field(formula, call, "Copy");
    for (size_t i = 0; field && name_in(field->text, "rowsRead rowsCopied") &&
                       i < formula->activity->dependencies.count;
         i++) {
        Dependency dependency = formula->activity->dependencies.items[i];
        if (dependency.target == named_activity(formula, call) &&
            name_is(json_text(json_first(dependency.conditions)), "Succeeded"))
            fix_edit(planter_offer(planter), dependency.conditions->span, str("[\"Failed\"]"));
    }
}

static void misspell_argument(Planter *planter, const Call *call, const Json *argument,
                              const Parameter *parameter) {
    (void)call, (void)parameter;
    fix_edit(planter_offer(planter),
             span_of(json_member_span(argument).start + 1, json_member_span(argument).start + 1),
             str("q"));
}

static void drop_argument(Planter *planter, const Call *call, const Json *argument,
                          const Parameter *parameter) {
    if (!parameter->has_default && !json_member(call->step_arguments, json_key(argument)))
        json_remove_child(planter_offer(planter), call->arguments, argument);
}

static void pass_text(Planter *planter, const Call *call, const Json *argument,
                      const Parameter *parameter) {
    (void)call;
    Str type = parameter->json ? json_text(json_get(parameter->json, "type"))
                               : parameter->node->first->text;
    if (name_in(type, "int integer long float bool boolean array"))
        fix_edit(planter_offer(planter), argument->span, str("\"'many'\""));
}

static void drop_quote(Planter *planter, const Call *call, const Json *argument,
                       const Parameter *parameter) {
    (void)call;
    const Json *value = json_first(argument) ? json_get(argument, "value") : argument;
    if (parameter->node && str_starts_with(json_text(value), "'") &&
        name_ends_with(json_text(value), "'")) {
        Fix *fix = planter_offer(planter);
        fix_edit(
            fix, value->span,
            json_quote(fix->arena, str_slice(json_text(value), 0, json_text(value).length - 1)));
    }
}

const Fault formula_faults[] = {
    {"bracket dropped in a pipeline", "syntax-error", .in_formula = drop_bracket},
    {"misspelled pipeline function", "unknown-function", .in_formula = misspell_function},
    {"extra argument in a pipeline", "wrong-argument-count", .in_formula = add_argument},
    {"number in quotes in a pipeline", "type-mismatch", .in_formula = quote_number},
    {"loop over a Lookup's whole output", "type-mismatch", .in_formula = loop_over_output},
    {"misspelled parameter in an expression", "undeclared-parameter",
     .in_formula = misspell_parameter},
    {"misspelled global parameter", "undeclared-parameter", .in_formula = misspell_global},
    {"misspelled variable", "undeclared-parameter", .in_formula = misspell_variable},
    {"item() outside a loop", "undeclared-parameter", .in_formula = read_item},
    {"misspelled activity in an expression", "invalid-activity-reference",
     .in_formula = misspell_activity},
    {"reader without dependencies", "invalid-activity-reference", .in_formula = drop_dependencies},
    {"firstRow and value swapped", "wrong-output-shape", .in_formula = swap_lookup_part},
    {"metadata that was not asked for", "wrong-output-shape", .in_formula = read_other_metadata},
    {"misspelled sink in metrics", "wrong-output-shape", .in_formula = misspell_sink},
    {"count read after a failure", "wrong-output-shape", .in_formula = read_after_failure},
    {"dropped argument", "parameter-not-supplied", .in_argument = drop_argument},
    {"misspelled argument", "invalid-argument", .in_argument = misspell_argument},
    {"text for another type", "invalid-argument", .in_argument = pass_text},
    {"closing quote dropped from a value", "invalid-argument", .in_argument = drop_quote},
    {NULL},
};
