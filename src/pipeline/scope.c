#include "pipeline/scope.h"

#include "base/limits.h"
#include "load/factory.h"
#include "pipeline/loops.h"

enum { BYTES_A_STEP = MAX_VALUE_BYTES / MAX_EVALUATION_STEPS };

typedef struct {
    Arena *arena;
    size_t steps; // parameters and variables can double each other's work, or form a cycle
} Evaluation;

static const Json *value_of_setting(Evaluation *run, const Scope *scope, const Json *setting);

// A default value is data, whatever it looks like, but a template may compute it.
static const Json *value_of_literal(Evaluation *run, const Resource *resource, const Json *json) {
    if (!json_is(json, VALUE_STRING) || !resource->template ||
        !str_starts_with(json_text(json), "["))
        return json ? json : &unknown_value;
    const EmbeddedText *text = embedded_text_of(run->arena, resource, json);
    return text->problem.message ? &unknown_value
                                 : value_scalar(run->arena, VALUE_STRING, text->map.text);
}

static const Json *value_of_parameter(Evaluation *run, const Scope *scope, Str name) {
    const Json *declaration = map_get(&scope->formulas->parameters, str_trim(name));
    for (; declaration; scope = scope->otherwise) {
        const Json *argument = json_member(scope->arguments, json_key(declaration));
        if (argument && argument->kind != VALUE_NULL)
            return value_of_setting(run, scope->caller, argument);
        if (!scope->otherwise)
            break;
    }
    return value_of_literal(run, scope->formulas->resource,
                            scope->takes_defaults ? json_get(declaration, "defaultValue") : NULL);
}

// The last assignment before the reader, if every run makes the same one.
static const Json *value_of_variable(Evaluation *run, const Scope *scope, const Activity *reader,
                                     Str name) {
    const Formulas *formulas = scope->formulas;
    const Activities *setters = map_get(&formulas->assignments, name);
    const Activity *last = NULL;
    for (size_t i = 0; setters && i < setters->count; i++) {
        const Activity *setter = setters->items[i];
        if (!reader || ++run->steps > MAX_EVALUATION_STEPS)
            return &unknown_value;
        if (!activity_loop(setter) &&
            activity_precedes(formulas->order, reader, setter) == ANSWER_YES)
            continue;
        bool is_later = !last || activity_precedes(formulas->order, last, setter) == ANSWER_YES;
        if (!activity_is(setter, ACTIVITY_SET_VARIABLE) ||
            (setter->parent && !activity_is_within(reader, setter->parent)) ||
            activity_precedes(formulas->order, setter, reader) != ANSWER_YES ||
            (!is_later && activity_precedes(formulas->order, setter, last) != ANSWER_YES))
            return &unknown_value;
        last = is_later ? setter : last;
    }
    if (last)
        return value_of_setting(run, scope, json_get(last->settings, "value"));
    return value_of_literal(run, formulas->resource,
                            json_get(map_get(&formulas->variables, name), "defaultValue"));
}

// NULL unless the access reads from pipeline(), dataset() or linkedService().
static const Json *value_from_surroundings(Evaluation *run, const Scope *scope,
                                           const Formula *formula, const Node *access) {
    const Node *call = access->first->kind == NODE_CALL ? access->first : access->first->first;
    const Node *name = access_name(access);
    if (!name || !node_is(call, NODE_CALL))
        return NULL;
    if (access == parameter_access(formula, call) && is_own_parameter(formula, call))
        return value_of_parameter(run, scope, name->text);
    const Resource *resource = scope->formulas->resource;
    if (formula_call_kind(formula, call) != FORMULA_PIPELINE || !resource->pipeline)
        return NULL;
    if (call == access->first)
        return access_is(access, "Pipeline")
                   ? value_scalar(run->arena, VALUE_STRING, resource->name)
                   : NULL;
    // Of several factories, we cannot tell which one is deployed.
    JsonValues globals = resource->factory->global_parameters;
    return access_is(access->first, "globalParameters") && globals.count == 1
               ? value_of_literal(run, resource,
                                  json_get(json_member(globals.items[0], name->text), "value"))
               : NULL;
}

static const Json *value_of_node(Evaluation *run, const Scope *scope, const Formula *formula,
                                 const Node *node) {
    Arena *arena = run->arena;
    if (!node || ++run->steps > MAX_EVALUATION_STEPS)
        return &unknown_value;
    if (node->kind == NODE_STRING || node->kind == NODE_NUMBER)
        return value_scalar(arena, node->kind == NODE_STRING ? VALUE_STRING : VALUE_NUMBER,
                            node->text);
    if (node->kind == NODE_NAME)
        return value_scalar(arena, name_is(node->text, "null") ? VALUE_NULL : VALUE_BOOLEAN,
                            str(name_is(node->text, "true") ? "true" : "false"));
    const Json *known = node->kind == NODE_FIELD || node->kind == NODE_INDEX
                            ? value_from_surroundings(run, scope, formula, node)
                            : NULL;
    if (known)
        return known;
    VEC(const Json *) parts = {0};
    NODE_EACH (child, node) {
        VEC_PUSH(arena, parts, value_of_node(run, scope, formula, child));
        run->steps += json_text(VEC_LAST(parts)).length / BYTES_A_STEP;
    }
    FormulaFunctionKind kind = formula_call_kind(formula, node);
    if (kind == FORMULA_ITEM)
        return scope->item ? scope->item : &unknown_value;
    if (!parts.count)
        return &unknown_value;
    if (kind == FORMULA_VARIABLES)
        return value_of_variable(run, scope, formula->activity, json_text(parts.items[0]));
    if (node->kind == NODE_CALL)
        return value_of_function(arena, node->text, parts.items, parts.count);
    if (node->kind == NODE_INTERPOLATION)
        return value_concat(arena, parts.items, parts.count);
    return value_at(parts.items[0], parts.count > 1
                                        ? parts.items[1]
                                        : value_scalar(arena, VALUE_STRING, node->text));
}

static const Json *value_of_collection(Evaluation *run, const Scope *scope,
                                       const Json *collection) {
    VEC(const Json *) values = {0};
    StrVec keys = {0};
    JSON_EACH (member, collection) {
        VEC_PUSH(run->arena, values, value_of_setting(run, scope, member));
        VEC_PUSH(run->arena, keys, json_key(member));
    }
    return value_collection(run->arena, values.items,
                            collection->kind == VALUE_OBJECT ? keys.items : NULL, values.count);
}

static const Json *value_of_setting(Evaluation *run, const Scope *scope, const Json *setting) {
    if (!setting || ++run->steps > MAX_EVALUATION_STEPS)
        return &unknown_value;
    if (setting->kind < VALUE_ARRAY && !scope->formulas->resource->template &&
        !str_contains(json_text(setting), "@"))
        return setting;
    const Formula *formula = formula_of(scope->formulas, setting);
    if (formula && formula->text.length)
        return value_of_node(run, scope, formula, formula->tree.root);
    if (name_in(json_text(json_get(setting, "type")), "Expression SecureString"))
        return value_of_setting(run, scope, json_get(setting, "value"));
    if (setting->kind != VALUE_STRING)
        return formulas_within(scope->formulas, setting).count
                   ? value_of_collection(run, scope, setting)
                   : setting;
    const Json *value = value_of_literal(run, scope->formulas->resource, setting);
    return str_contains(json_text(value), "@@")
               ? value_scalar(run->arena, VALUE_STRING,
                              formula_plain_text(run->arena, json_text(value)))
               : value;
}

const Json *scope_value(Arena *arena, const Scope *scope, const Json *setting) {
    return setting ? value_of_setting(&(Evaluation){arena}, scope, setting) : NULL;
}

Str scope_text(Arena *arena, const Scope *scope, const Json *setting) {
    return value_text(scope_value(arena, scope, setting));
}

Scope *scope_enter(Arena *arena, const Scope *caller, const Formulas *callee,
                   const Json *arguments) {
    Scope *scope = ARENA_NEW(arena, Scope);
    bool is_computed =
        resource_setting(caller->formulas->resource, arguments).state == SETTING_DYNAMIC;
    *scope =
        (Scope){callee, caller, is_computed ? NULL : arguments, .takes_defaults = !is_computed};
    return scope;
}

Scopes scope_rounds(Arena *arena, const Scope *scope, const Activity *activity) {
    const Activity *loop = activity_around(activity, ACTIVITY_FOR_EACH);
    const Json *items = loop ? scope_value(arena, scope, json_get(loop->settings, "items")) : NULL;
    Scopes rounds = {0};
    JSON_EACH (item, json_is(items, VALUE_ARRAY) ? items : NULL) {
        if (rounds.count == MAX_KNOWN_ROUNDS) {
            rounds.count = 0;
            break;
        }
        Scope *round = ARENA_NEW(arena, Scope);
        *round = *scope;
        round->item = item;
        VEC_PUSH(arena, rounds, round);
    }
    if (!rounds.count)
        VEC_PUSH(arena, rounds, scope);
    return rounds;
}
