#include "pipeline/formula.h"

#include "pipeline/loops.h"

const Node *parameter_access(const Formula *formula, const Node *call) {
    const Node *access = formula_access(call);
    switch (formula_call_kind(formula, call)) {
    case FORMULA_PIPELINE:
        return access_is(access, "parameters") ? formula_access(access) : NULL;
    case FORMULA_DATASET:
    case FORMULA_SERVICE:
        return access;
    default:
        return NULL;
    }
}

bool is_own_parameter(const Formula *formula, const Node *call) {
    static const FormulaFunctionKind readers[RESOURCE_KIND_COUNT] = {
        [RESOURCE_PIPELINE] = FORMULA_PIPELINE,
        [RESOURCE_DATASET] = FORMULA_DATASET,
        [RESOURCE_LINKED_SERVICE] = FORMULA_SERVICE};
    FormulaFunctionKind kind = formula_call_kind(formula, call);
    return kind != FORMULA_PURE && kind == readers[formula->all->resource->kind];
}

const Activity *named_activity(const Formula *formula, const Node *call) {
    return formula_call_kind(formula, call) == FORMULA_ACTIVITY && node_is(call->first, NODE_STRING)
               ? map_get(&formula->all->activities, call->first->text)
               : NULL;
}

LoggedSteps logged_steps(const Node *call) {
    const Node *status = formula_access(formula_access(call));
    const Node *list = formula_access(status);
    if (!access_is(status, "runStatus") || !access_is(list, "metrics output"))
        return (LoggedSteps){0};
    const Node *sources = formula_access(formula_access(list));
    return (LoggedSteps){list, formula_key_in(list),
                         access_is(sources, "sources") ? formula_key_in(sources) : NULL};
}

static FormulaFact either(const Formula *formula, const Node *first) {
    FormulaFact fact = {0};
    for (const Node *node = first; node; node = node->next) {
        fact.types |= formula_types(formula, node);
        fact.rests_on_parameter |= formula->facts[node->id].rests_on_parameter;
    }
    fact.types = fact.types ? fact.types : MAY_BE_ANY;
    return fact;
}

static FormulaFact fact_of_call(const Formula *formula, const Node *call) {
    const FormulaFunction *function = formula_function(call->text);
    FormulaFact fact = {.types = function ? function->result : MAY_BE_ANY};
    if (function && function->kind == FORMULA_VARIABLES && node_is(call->first, NODE_STRING))
        fact.types = declared_types(map_get(&formula->all->variables, call->first->text));
    else if (name_is(call->text, "if") && call->first)
        fact = either(formula, call->first->next);
    else if (name_is(call->text, "coalesce") ||
             (fact.types == MAY_BE_NUMBER && either(formula, call->first).types == MAY_BE_INTEGER))
        fact = either(formula, call->first);
    fact.function = function;
    return fact;
}

static JsonTypes types_of_output(const Activity *activity, const Node *access) {
    if (activity_is(activity, ACTIVITY_LOOKUP))
        return access_is(access, "value")      ? MAY_BE_ARRAY
               : access_is(access, "firstRow") ? MAY_BE_OBJECT
               : access_is(access, "count")    ? MAY_BE_INTEGER
                                               : MAY_BE_ANY;
    if (activity_is(activity, ACTIVITY_GET_METADATA))
        return access_is(access, "childItems structure") ? MAY_BE_ARRAY
               : access_is(access, "exists")             ? MAY_BE_BOOLEAN
               : access_is(access, "size columnCount")   ? MAY_BE_INTEGER
                                                         : MAY_BE_ANY;
    if (activity_is(activity, ACTIVITY_COPY) &&
        access_is(access, "rowsRead rowsCopied filesRead filesWritten"))
        return MAY_BE_INTEGER;
    return activity_is(activity, ACTIVITY_FILTER) && access_is(access, "value") ? MAY_BE_ARRAY
                                                                                : MAY_BE_ANY;
}

bool has_one_output(const Formula *formula, const Activity *activity) {
    const Activity *loop = activity_around(activity, ACTIVITY_FOR_EACH);
    return !loop || (formula->activity && activity_is_within(formula->activity, loop));
}

static FormulaFact fact_of_access(const Formula *formula, const Node *access) {
    const Node *owner = access->first;
    const Node *call = owner->kind == NODE_CALL ? owner : owner->first;
    if (!node_is(call, NODE_CALL) || !access_name(access))
        return (FormulaFact){.types = MAY_BE_ANY};
    Str name = access_name(access)->text;
    if (access == parameter_access(formula, call) && is_own_parameter(formula, call))
        return (FormulaFact){NULL, declared_types(map_get(&formula->all->parameters, name)), true};
    const FormulaFunction *variable =
        owner == call && formula_call_kind(formula, call) == FORMULA_PIPELINE
            ? system_variable(name)
            : NULL;
    const Activity *activity = named_activity(formula, call);
    JsonTypes types = variable ? variable->result : MAY_BE_ANY;
    if (activity && access_is(formula_access(call), "output") && has_one_output(formula, activity))
        types = owner != call ? types_of_output(activity, access)
                : activity_is(activity, ACTIVITY_LOOKUP | ACTIVITY_GET_METADATA | ACTIVITY_FILTER |
                                            ACTIVITY_COPY | ACTIVITY_SCRIPT | ACTIVITY_RUN_FLOW)
                    ? MAY_BE_OBJECT
                    : MAY_BE_ANY;
    return (FormulaFact){.types = types};
}

static FormulaFact fact_of(const Formula *formula, const Node *node) {
    int64_t number = 0;
    switch (node->kind) {
    case NODE_STRING:
    case NODE_INTERPOLATION:
        return (FormulaFact){.types = MAY_BE_STRING};
    case NODE_NUMBER:
        return (FormulaFact){.types = str_to_integer(node->text, &number) ? MAY_BE_INTEGER
                                                                          : MAY_BE_NUMBER};
    case NODE_NAME:
        return (FormulaFact){.types = name_is(node->text, "null") ? MAY_BE_ANY : MAY_BE_BOOLEAN};
    case NODE_CALL:
        return fact_of_call(formula, node);
    case NODE_FIELD:
    case NODE_INDEX:
        return fact_of_access(formula, node);
    default:
        return (FormulaFact){.types = MAY_BE_ANY};
    }
}

void formula_infer_types(Arena *arena, Formula *formula) {
    formula->facts = ARENA_ARRAY(arena, FormulaFact, formula->tree.node_count);
    NODE_WALK (node, formula->tree.root)
        formula->facts[node->id] = fact_of(formula, node);
}
