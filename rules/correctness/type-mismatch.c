#include "rule/rule.h"

// Conversions within a family, such as integer to decimal, are automatic.
static TypeKind family_of(const Step *step, const Node *node) {
    const Type *type = node_type(step->flow, node);
    // A string parameter can be passed as an expression of any type, and in `a + b ? T` it is not
    // documented what the type applies to.
    if ((node_is(node_bare(node), NODE_PARAMETER) && type_is(type, TYPE_STRING)) ||
        (node->kind == NODE_TYPED && node_is(node->parent, NODE_BINARY)))
        return TYPE_ANY;
    return type && type->kind != TYPE_NULL ? type_family(type->kind) : TYPE_ANY;
}

static const char *typed(const Step *step, const Node *node) {
    return type_kind_name(node_type(step->flow, node)->kind);
}

static void expect(Check *check, const Step *step, const Node *node, TypeKind wanted, Str user) {
    static const char *const conversions[TYPE_LAMBDA] = {
        [TYPE_STRING] = "Convert it with toString().",
        [TYPE_BOOLEAN] = "Compare it with something, or convert it with toBoolean().",
        [TYPE_NUMBER] = "Convert it with toInteger(), toDecimal() or the like.",
        [TYPE_DATETIME] = "Convert it with toDate() or toTimestamp().",
    };
    TypeKind family = family_of(step, node);
    TypeKind wanted_family = type_family(wanted);
    if (!family || !wanted || wanted == TYPE_LAMBDA || family == wanted_family ||
        (wanted == TYPE_COLLECTION && family >= TYPE_ARRAY))
        return;
    Finding *finding = report(check, at_node(step, node), "%s needs type %s, but %s has type %s",
                              quote(check, user), type_kind_name(wanted_family),
                              describe_node(check, step, node), typed(step, node));
    finding->help = conversions[wanted_family];
}

static void expect_alike(Check *check, const Step *step, Span span, const Node *a, const Node *b,
                         Str user) {
    if (!family_of(step, a) || !family_of(step, b) || family_of(step, a) == family_of(step, b))
        return;
    Finding *finding =
        report(check, at_span(step, span), "%s mixes %s, of type %s, with %s, of type %s",
               quote(check, user), describe_node(check, step, a), typed(step, a),
               describe_node(check, step, b), typed(step, b));
    finding_help(finding,
                 "Convert one of them, with toString(), toInteger(), toDate() or the like.");
}

static void check_operator(Check *check, const Step *step, const Node *node, Operator op) {
    Str user = str(operator_symbol(op));
    const Node *left = node->first;
    bool is_logical = op == OP_NOT || op == OP_AND || op == OP_OR;
    if (is_logical || op >= OP_MULTIPLY) {
        NODE_EACH (operand, node)
            expect(check, step, operand, is_logical ? TYPE_BOOLEAN : TYPE_NUMBER, user);
        return;
    }
    TypeKind first = family_of(step, left);
    TypeKind second = family_of(step, left->next);
    bool shifts_time = (first == TYPE_DATETIME && second == TYPE_NUMBER) ||
                       (first == TYPE_NUMBER && second == TYPE_DATETIME);
    bool is_sum = op == OP_ADD || op == OP_SUBTRACT;
    if (!is_sum || !(shifts_time || first == TYPE_ARRAY || second == TYPE_ARRAY))
        expect_alike(check, step, node->span, left, left->next, user);
}

// iif and case: conditions and values by turns, then perhaps a default.
static void check_branches(Check *check, const Step *step, const Node *call, Str user) {
    const Node *typed_value = NULL;
    size_t index = 0;
    NODE_EACH (argument, call) {
        if (index++ % 2 == 0 && argument->next)
            expect(check, step, argument, TYPE_BOOLEAN, user);
        else if (typed_value)
            expect_alike(check, step, argument->span, typed_value, argument, user);
        else if (family_of(step, argument))
            typed_value = argument;
    }
}

static void check_node(Check *check, const Step *step, const Node *node) {
    const Function *function = node_function(step->flow, node);
    Operator op = node_operator(node);
    if (op)
        check_operator(check, step, node, op);
    size_t count = node_child_count(node);
    // The reference is loose about what conversions and tests accept.
    if (op || !function || count < function->min_arguments || count > function->max_arguments ||
        name_in(function->name, "toBoolean toBase64 flatten") ||
        str_starts_with(function->name, "is"))
        return;
    if (name_in(function->name, "iif case")) {
        check_branches(check, step, node, function->name);
        return;
    }
    size_t index = 0;
    NODE_EACH (argument, node) {
        index += index < function->argument_count;
        expect(check, step, argument, function->arguments[index - 1], function->name);
    }
}

static void check_conditions(Check *check, const Step *step) {
    VEC_EACH (Expression, expression, step->expressions)
        if (expression.role == ROLE_CONDITION)
            expect(check, step, expression.root, TYPE_BOOLEAN, str(step_noun(step)));
}

static void expect_in_formula(Check *check, const Formula *formula, const Node *node,
                              JsonTypes wanted, const char *user) {
    FormulaFact fact = formula->facts[node->id];
    if (fact.types & wanted)
        return;
    Place place = at_formula(check->arena, formula, node->span);
    Finding *finding = report(check, place, "%s needs type %s, but %s has type %s", user,
                              json_types_name(check->arena, wanted), describe_text(check, place),
                              json_types_name(check->arena, fact.types));
    if (node->kind == NODE_INTERPOLATION)
        finding->help = "\"@{...}\" always gives text. Write \"@...\" to keep the value's type.";
    else if (access_is(node, "output"))
        finding->help = "Read a part of the output, such as output.value of a Lookup or "
                        "output.childItems of a Get Metadata.";
    else if (wanted & (MAY_BE_STRING | MAY_BE_NUMBER | MAY_BE_BOOLEAN))
        finding_help(finding, "Convert it with %s().",
                     wanted & MAY_BE_NUMBER   ? "int"
                     : wanted & MAY_BE_STRING ? "string"
                                              : "bool");
    // A caller may pass a value of another type than the declared one.
    if (fact.rests_on_parameter)
        finding->severity = SEVERITY_WARNING;
}

// What the activity takes in the setting that the formula is the whole of.
static JsonTypes types_of_setting(const Formula *formula) {
    const Activity *activity = formula->activity;
    Str key = json_key(formula->holder);
    if (!activity || formula->holder != json_member(activity->settings, key))
        return MAY_BE_ANY;
    if (activity_is(activity, ACTIVITY_FOR_EACH | ACTIVITY_FILTER) && name_is(key, "items"))
        return MAY_BE_ARRAY;
    if (activity_is(activity, ACTIVITY_IF | ACTIVITY_UNTIL | ACTIVITY_FILTER) &&
        name_in(key, "expression condition"))
        return MAY_BE_BOOLEAN | MAY_BE_STRING | MAY_BE_INTEGER;
    if (activity_is(activity, ACTIVITY_SWITCH) && name_is(key, "on"))
        return MAY_BE_STRING | MAY_BE_INTEGER;
    if (activity_is(activity, ACTIVITY_SET_VARIABLE) && name_is(key, "value"))
        return declared_types(
            map_get(&formula->all->variables, json_text(assigned_variable(activity))));
    return MAY_BE_ANY;
}

static void check_formula(Check *check, const Formula *formula) {
    NODE_WALK (node, formula->tree.root) {
        const FormulaFunction *function = formula->facts[node->id].function;
        size_t index = 0;
        bool is_called_right = function && node_child_count(node) <= function->max_arguments;
        for (const Node *argument = node->first; is_called_right && argument;
             argument = argument->next) {
            index += index < function->argument_count;
            if (!(formula_types(formula, argument) & function->arguments[index - 1]))
                expect_in_formula(check, formula, argument, function->arguments[index - 1],
                                  quote(check, function->name));
        }
        if (node->kind == NODE_FIELD && node->op != OP_OPTIONAL &&
            !(formula_types(formula, node->first) & MAY_BE_OBJECT))
            expect_in_formula(
                check, formula, node->first, MAY_BE_OBJECT,
                arena_format(check->arena, "reading property %s", quote(check, node->text)));
    }
    JsonTypes wanted = types_of_setting(formula);
    if (!(formula_types(formula, formula->tree.root) & wanted))
        expect_in_formula(check, formula, formula->tree.root, wanted,
                          arena_format(check->arena, "%s of activity %s",
                                       quote(check, json_key(formula->holder)),
                                       quote(check, formula->activity->name)));
}

static void check_append(Check *check, const Activity *activity) {
    const Json *name =
        activity_is(activity, ACTIVITY_APPEND_VARIABLE) ? assigned_variable(activity) : NULL;
    JsonTypes types =
        name
            ? declared_types(json_member(
                  json_get(activity->pipeline->resource->properties, "variables"), json_text(name)))
            : MAY_BE_ANY;
    if (!(types & MAY_BE_ARRAY))
        report(check, at_activity(activity, name),
               "activity %s needs type array, but variable %s has type %s",
               quote(check, activity->name), quote(check, json_text(name)),
               json_types_name(check->arena, types))
            ->help = "Declare the variable as an Array, or use Set Variable.";
}

const Rule rule_type_mismatch = {
    .name = "type-mismatch",
    .group = GROUP_CORRECTNESS,
    .consequence = "Azure does not convert between these types, so the flow or pipeline fails.",
    .steps = ALL_STEPS,
    .check_step = check_conditions,
    .nodes = NODE_KIND(NODE_CALL) | NODE_KIND(NODE_BINARY) | NODE_KIND(NODE_UNARY),
    .check_node = check_node,
    .check_formula = check_formula,
    .check_activity = check_append,
};
