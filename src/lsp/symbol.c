#include "lsp/symbol.h"

#include "load/references.h"
#include "rewrite/name_dependence.h"

// A cursor just after a word is still on it.
static bool touches(Span span, size_t offset) {
    return span.start <= offset && offset <= span.end;
}

const Step *step_from(const Flow *flow, size_t offset) {
    const Step *found = NULL;
    VEC_EACH (const Step *, step, flow->steps)
        if (step->statement->span.start <= offset)
            found = step;
    return found;
}

const Stream *stream_named(const Flow *flow, Str step_name, Str output) {
    const Step *step = flow_step(flow, step_name);
    for (size_t i = 0; step && i < step->outputs.count; i++)
        if (step->outputs.items[i].name && name_equal(step->outputs.items[i].name->text, output))
            return &step->outputs.items[i];
    return step ? &step->outputs.items[0] : NULL;
}

static Symbol stream_symbol(const Stream *stream) {
    return stream ? (Symbol){SYMBOL_STREAM, .stream = stream} : (Symbol){0};
}

static Symbol column_symbol(const Column *column) {
    return column ? (Symbol){SYMBOL_COLUMN, .type = column->type, .column = column} : (Symbol){0};
}

static Symbol variable_symbol(const Flow *flow, const Node *definition) {
    return definition ? (Symbol){SYMBOL_VARIABLE, .type = node_type(flow, definition),
                                 .definition = definition}
                      : (Symbol){0};
}

// A declaration, or the target of an assignment, that is not inside a structure.
static bool defines_column(const Step *step, const Node *node) {
    const Node *item = node->kind == NODE_DECLARATION ? node : node->parent;
    if (item != node && (!node_is(item, NODE_ASSIGNMENT) || item->first != node))
        return false;
    return item->parent == step->body ||
           (item->parent->parent == step->body && !node_is_call(item->parent, "input"));
}

static Symbol node_symbol(const Step *step, const Node *node) {
    const Flow *flow = step->flow;
    switch (node->kind) {
    case NODE_STREAM: {
        const Node *whole = node_is(node->parent, NODE_STREAM) ? node->parent : node;
        return stream_symbol(
            stream_named(flow, whole->text, whole->first ? whole->first->text : (Str){0}));
    }
    case NODE_CACHE_CALL:
        return stream_symbol(stream_named(flow, node->text, (Str){0}));
    case NODE_NAME:
    case NODE_QUALIFIED:
    case NODE_DECLARATION:
        return column_symbol(defines_column(step, node)
                                 ? columns_find(step_columns(step), node->text)
                                 : node_column(flow, node));
    case NODE_FIELD:
        return (Symbol){SYMBOL_FIELD, .type = node_type(flow, node)};
    case NODE_CALL:
        return node_function(flow, node)
                   ? (Symbol){SYMBOL_FUNCTION, .function = node_function(flow, node)}
                   : (Symbol){0};
    case NODE_LOCAL:
        return variable_symbol(flow, node);
    case NODE_PARAMETER:
    case NODE_LOCAL_USE:
        return variable_symbol(flow, node_definition(flow, node));
    default:
        return (Symbol){0};
    }
}

static Symbol placed(const Flow *flow, Symbol symbol, const Node *node) {
    symbol.name = node->text;
    symbol.flow = flow;
    symbol.span = text_map_to_file(&flow->text.map, node_name_span(flow->script, node));
    return symbol;
}

static bool has_name(const Node *node) {
    return node->kind <= NODE_LOCAL_USE || node->kind == NODE_CALL ||
           node->kind == NODE_CACHE_CALL || node->kind == NODE_FIELD || node->kind == NODE_LOCAL ||
           node->kind == NODE_DECLARATION;
}

static const Node *name_within(const Flow *flow, const Node *root, size_t offset) {
    NODE_WALK (node, root) {
        if (!has_name(node) || !touches(node->span, offset))
            continue;
        bool has_sigil = node->kind == NODE_PARAMETER || node->kind == NODE_LOCAL_USE;
        if (has_sigil || touches(node_name_span(flow->script, node), offset))
            return node;
    }
    return NULL;
}

static Symbol symbol_in_step(const Step *step, size_t offset) {
    const Flow *flow = step->flow;
    VEC_EACH (Stream, output, step->outputs)
        if (output.name && touches(output.name->span, offset))
            return placed(flow, stream_symbol(&step->outputs.items[output_index]), output.name);
    if (touches(step_name_span(step), offset))
        return placed(flow, stream_symbol(&step->outputs.items[0]), step->statement->name);
    const Node *node = name_within(flow, step->body, offset);
    for (size_t i = 0; i < step->inputs.count && !node; i++)
        node = name_within(flow, step->inputs.items[i].node, offset);
    if (!node)
        return (Symbol){0};
    Symbol symbol = node_symbol(step, node);
    if (node->parent && node->parent == step_mapping(step))
        symbol.passed = columns_find(step_columns(step), mapped_name(flow, node));
    return placed(flow, symbol, node);
}

static Symbol symbol_in_script(const Flow *flow, size_t offset) {
    for (const Node *parameter = flow->script->parameters; parameter; parameter = parameter->next)
        if (touches(node_name_span(flow->script, parameter), offset))
            return placed(flow, variable_symbol(flow, parameter), parameter);
    const Step *step = step_from(flow, offset);
    return step ? symbol_in_step(step, offset) : (Symbol){0};
}

static Symbol member_symbol(const Analysis *analysis, Member member, Span span) {
    return member_declaration(analysis, member)
               ? (Symbol){SYMBOL_MEMBER, span, member.name, .member = member}
               : (Symbol){0};
}

// The member of `object` whose key holds the offset, or NULL.
static const Json *key_at(const Resource *resource, const Json *object, size_t offset) {
    JSON_EACH (member, json_is(object, VALUE_OBJECT) ? object : NULL)
        if (touches(key_span(resource->document, member), offset))
            return member;
    return NULL;
}

// The parameter that an argument's key names.
static Symbol argument_symbol(const Analysis *analysis, const Resource *callee, Str name,
                              Span span) {
    if (callee->pipeline)
        return member_symbol(analysis, (Member){callee, MEMBER_PARAMETER, name}, span);
    const Flow *flow = analysis_flow(analysis, callee);
    Symbol symbol = variable_symbol(flow, flow ? map_get(&flow->parameters, name) : NULL);
    symbol.span = span;
    symbol.name = name;
    symbol.flow = flow;
    return symbol;
}

static Symbol symbol_in_formula(Arena *arena, const Analysis *analysis, const Formula *formula,
                                size_t offset) {
    const TextMap *map = &formula_embedded(arena, formula)->map;
    NODE_WALK (node, formula->tree.root) {
        Member member = {formula->all->resource};
        const Node *name = member_read_by(formula, node, &member.kind);
        Span span = name ? text_map_to_file(map, formula_name_span(name)) : (Span){0};
        member.name = name ? name->text : (Str){0};
        if (name && touches(span, offset))
            return member_symbol(analysis, member, span);
    }
    return (Symbol){0};
}

static bool is_string_at(const Json *json, size_t offset) {
    return json_is(json, VALUE_STRING) && touches(json->span, offset);
}

static Symbol symbol_in_pipeline(Arena *arena, const Analysis *analysis, const Resource *resource,
                                 size_t offset) {
    static const char *const lists[] = {"parameters", "variables"};
    for (MemberKind kind = MEMBER_PARAMETER; kind <= MEMBER_VARIABLE; kind++) {
        const Json *key = key_at(resource, json_get(resource->properties, lists[kind]), offset);
        if (key)
            return member_symbol(analysis, (Member){resource, kind, json_key(key)},
                                 key_span(resource->document, key));
    }
    FormulaRange formulas = analysis_formulas(analysis, resource)->list;
    FORMULA_EACH (formula, formulas)
        if (touches(formula->json->span, offset))
            return symbol_in_formula(arena, analysis, formula, offset);
    VEC_EACH (const Activity *, activity, resource->pipeline->activities) {
        const Json *name = json_get(activity->json, "name");
        VEC_EACH (Dependency, dependency, activity->dependencies)
            name = is_string_at(dependency.json, offset) ? dependency.json : name;
        bool is_variable = is_string_at(assigned_variable(activity), offset);
        name = is_variable ? assigned_variable(activity) : name;
        if (is_string_at(name, offset))
            return member_symbol(analysis,
                                 (Member){resource, is_variable ? MEMBER_VARIABLE : MEMBER_ACTIVITY,
                                          json_text(name)},
                                 string_span(name));
    }
    return (Symbol){0};
}

Symbol symbol_at(Arena *arena, const Analysis *analysis, const Resource *resource, size_t offset) {
    const Flow *flow = analysis_flow(analysis, resource);
    size_t script_offset = 0;
    if (flow && text_map_from_file(&flow->text.map, offset, &script_offset))
        return symbol_in_script(flow, script_offset);
    for (size_t i = 0; flow && resource->json && i < flow->storage.entries.count; i++) {
        StepEntry entry = flow->storage.entries.items[i];
        const Json *name = json_get(entry.json, "name");
        const Stream *stream = stream_named(flow, entry.name, (Str){0});
        if (stream && json_is(name, VALUE_STRING) && touches(name->span, offset))
            return (Symbol){SYMBOL_STREAM, string_span(name), entry.name, .stream = stream};
    }
    Links links = resource_links(arena, resource);
    VEC_EACH (Link, link, links) {
        Reference reference = link.reference;
        if (reference.target && json_is(reference.name_json, VALUE_STRING) &&
            touches(reference.name_json->span, offset))
            return (Symbol){SYMBOL_RESOURCE, string_span(reference.name_json), reference.name,
                            .resource = reference.target};
        const Json *key = key_at(resource, link.arguments, offset);
        if (key && reference.target)
            return argument_symbol(analysis, reference.target, json_key(key),
                                   key_span(resource->document, key));
    }
    return resource->pipeline ? symbol_in_pipeline(arena, analysis, resource, offset) : (Symbol){0};
}

// Where the column that a mapping takes must keep its name, the one that it makes need not.
static void rename_either_column(Renaming *renaming, Symbol symbol) {
    Renaming of_passed = *renaming;
    rename_column(renaming, symbol.flow, symbol.column);
    if (!renaming->refusal || !renaming->name.length || !symbol.passed)
        return;
    rename_column(&of_passed, symbol.flow, symbol.passed);
    // Of a select, the second reason is the one that the user can act on.
    if (!of_passed.refusal || symbol.passed->alias->step->kind != STEP_SINK)
        *renaming = of_passed;
}

bool symbol_rename(Renaming *renaming, const Analysis *analysis, Symbol symbol) {
    // Not the name of one of a step's outputs, and not a library's function.
    if (symbol.kind == SYMBOL_STREAM && name_equal(symbol.name, symbol.stream->step->name) &&
        symbol.stream->step->kind != STEP_FUNCTION)
        rename_step(renaming, symbol.stream->step);
    else if (symbol.kind == SYMBOL_COLUMN)
        rename_either_column(renaming, symbol);
    else if (symbol.kind == SYMBOL_VARIABLE && symbol.definition->kind == NODE_DECLARATION)
        rename_flow_parameter(renaming, symbol.flow, symbol.definition);
    else if (symbol.kind == SYMBOL_MEMBER)
        rename_member(renaming, analysis, symbol.member);
    else
        return false;
    return true;
}
