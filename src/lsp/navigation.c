// Go to definition, the outline, references and renaming.
#include "lsp/features.h"

// LSP's SymbolKind.
enum {
    OUTLINE_MODULE = 2,
    OUTLINE_METHOD = 6,
    OUTLINE_FUNCTION = 12,
    OUTLINE_VARIABLE = 13,
    OUTLINE_STRUCT = 23
};

static Place column_definition(const Column *column) {
    // A renaming defines the name, though not the values.
    while (!column->definition && column->previous &&
           str_equal(column->previous->name, column->name))
        column = column->previous;
    const Node *node = column->definition;
    const Step *step = column->origin;
    NODE_EACH (item, node ? NULL : step_clause(step, "mapColumn"))
        if (item->kind == NODE_ASSIGNMENT && name_equal(item->first->text, column->name))
            node = item;
    if (!node)
        return at_step(step);
    return node->kind == NODE_DECLARATION
               ? at_span(step, node_name_span(step->flow->script, node))
               : at_node(step, node->kind == NODE_ASSIGNMENT ? node->first : node);
}

json_t *handle_definition(Request *request) {
    Symbol symbol = request_symbol(request);
    switch (symbol.kind) {
    case SYMBOL_STREAM:
        return request_location(request, at_step(symbol.stream->step));
    case SYMBOL_COLUMN:
        return request_location(request, column_definition(symbol.column));
    case SYMBOL_FUNCTION:
        return symbol.function->definition
                   ? request_location(request, at_step(symbol.function->definition))
                   : NULL;
    case SYMBOL_VARIABLE:
        return request_location(request, at_script(symbol.flow, node_name_span(symbol.flow->script,
                                                                               symbol.definition)));
    case SYMBOL_MEMBER: {
        const Resource *pipeline = symbol.member.pipeline;
        const Json *declaration =
            member_declaration(request_analysis(request, pipeline), symbol.member);
        return request_location(request, at_json(pipeline, declaration));
    }
    case SYMBOL_RESOURCE:
        return request_location(request, at_resource(symbol.resource));
    default:
        return NULL;
    }
}

static void add_symbol(Request *request, json_t *list, Str name, Str detail, int kind, Place whole,
                       Place label) {
    // An editor refuses the whole outline for a blank name, or a label outside its range.
    if (!str_trim(name).length || label.span.start < whole.span.start ||
        label.span.end > whole.span.end)
        return;
    json_array_append_new(list, json_pack("{so so si so so}", "name", json_of_text(name), "detail",
                                          json_of_text(detail), "kind", kind, "range",
                                          request_range(request, whole.document, whole.span),
                                          "selectionRange",
                                          request_range(request, label.document, label.span)));
}

static json_t *outline_of(Request *request, const Resource *resource) {
    json_t *list = json_array();
    const Flow *flow = request_flow(request, resource);
    for (const Node *parameter = flow ? flow->script->parameters : NULL; parameter;
         parameter = parameter->next)
        add_symbol(request, list, parameter->text, str("parameter"), OUTLINE_VARIABLE,
                   at_script(flow, parameter->span),
                   at_script(flow, node_name_span(flow->script, parameter)));
    for (size_t i = 0; flow && i < flow->steps.count; i++) {
        const Step *step = flow->steps.items[i];
        add_symbol(request, list, step->name, str(step_noun(step)),
                   step_is(step, STORE_STEPS) ? OUTLINE_STRUCT : OUTLINE_FUNCTION,
                   at_span(step, step->statement->span), at_step(step));
    }
    for (size_t i = 0; resource->pipeline && i < resource->pipeline->activities.count; i++) {
        const Activity *activity = resource->pipeline->activities.items[i];
        add_symbol(request, list, activity->name, activity->type, OUTLINE_METHOD,
                   at_activity(activity, activity->json), at_activity(activity, NULL));
    }
    return list;
}

json_t *handle_document_symbol(Request *request) {
    const Document *document = open_document(request->file);
    if (document->resources.count == 1)
        return outline_of(request, document->resources.items[0]);
    json_t *list = json_array();
    VEC_EACH (const Resource *, resource, document->resources) {
        size_t index = json_array_size(list);
        add_symbol(request, list, resource->name, str(resource_kind_noun(resource->kind)),
                   OUTLINE_MODULE, at_json(resource, resource->json), at_resource(resource));
        json_object_set_new(json_array_get(list, index), "children", outline_of(request, resource));
    }
    return list;
}

// False when nothing that has a search stands at the request's position.
static bool search(Request *request, Symbol symbol, Renaming *renaming) {
    const Resource *resource = request_resource(request, request_offset(request, "position"));
    return symbol.kind && symbol_rename(renaming, request_analysis(request, resource), symbol);
}

static int compare_occurrences(const void *a, const void *b) {
    const Occurrence *first = a;
    const Occurrence *second = b;
    int order = str_compare(first->document->file->path, second->document->file->path);
    return order ? order : compare_sizes(first->span.start, second->span.start);
}

json_t *handle_references(Request *request) {
    Renaming found = {&request->arena};
    if (!search(request, request_symbol(request), &found))
        return NULL;
    bool wants_all = json_is_true(member_at(request->parameters, "context.includeDeclaration"));
    json_t *locations = json_array();
    VEC_SORT(found.occurrences, compare_occurrences);
    const Occurrence *last = NULL;
    VEC_EACH (Occurrence, each, found.occurrences) {
        if ((each.is_declaration && !wants_all) || (last && !compare_occurrences(last, &each)))
            continue;
        last = &found.occurrences.items[each_index];
        json_array_append_new(locations,
                              request_location(request, (Place){each.document, each.span}));
    }
    return locations;
}

json_t *handle_prepare_rename(Request *request) {
    Symbol symbol = request_symbol(request);
    if (!search(request, symbol, &(Renaming){&request->arena}))
        return NULL;
    return json_pack(
        "{so so}", "range", request_range(request, open_document(request->file), symbol.span),
        "placeholder", json_of_text(symbol.column ? symbol.column->name : symbol.name));
}

json_t *handle_rename(Request *request) {
    Renaming renaming = {&request->arena, text_of_json(member_at(request->parameters, "newName"))};
    request->failure =
        search(request, request_symbol(request), &renaming)
            ? renaming_finish(&renaming)
            : "Only a step, a column, a parameter, a variable or an activity can be renamed.";
    if (request->failure)
        return NULL;
    json_t *changes = json_object();
    VEC_EACH (const Fix *, fix, renaming.fixes)
        request_add_edits(request, changes, fix->document, fix->edits);
    return json_pack("{so}", "changes", changes);
}
