#include "factory/specification.h"
#include "lsp/completion.h"

typedef struct {
    size_t offset;
    const Json *string;
    const Json *parent;
} Cursor;

static void find_string(void *context, const Json *value) {
    Cursor *cursor = context;
    JSON_EACH (child, value)
        if (child->kind == VALUE_STRING && child->span.start < cursor->offset &&
            cursor->offset < child->span.end)
            *cursor = (Cursor){cursor->offset, child, value};
}

static void add_keys(Completion *completion, const Json *object, const char *noun) {
    JSON_EACH (member, json_is(object, VALUE_OBJECT) ? object : NULL)
        completion_add(completion, json_key(member), ITEM_VARIABLE, noun);
}

static void add_declared(Completion *completion, const char *key, const char *noun) {
    add_keys(completion, json_get(completion->resource->properties, key), noun);
}

static void add_activities(Completion *completion, Activities activities, const Activity *except) {
    VEC_EACH (const Activity *, activity, activities)
        if (activity != except)
            completion_add(completion, activity->name, ITEM_MODULE,
                           arena_copy(&completion->request->arena, activity->type).bytes);
}

// `typed` is the expression up to the dot.
static void add_fields(Completion *completion, Str typed) {
    const Resource *resource = completion->resource;
    typed.length -= name_ends_with(typed, "?");
    if (name_ends_with(typed, "pipeline()")) {
        completion_add_choices(completion, "parameters globalParameters");
        for (size_t i = 0; i < system_variable_count; i++)
            if (!name_in(system_variables[i].name, "parameters globalParameters"))
                completion_add(completion, system_variables[i].name, ITEM_FIELD, "system variable");
    } else if (name_ends_with(typed, "pipeline().globalParameters")) {
        VEC_EACH (const Json *, object, resource->factory->global_parameters)
            add_keys(completion, object, "global parameter");
    } else if (name_ends_with(typed, resource->kind == RESOURCE_DATASET ? "dataset()"
                                     : resource->kind == RESOURCE_LINKED_SERVICE
                                         ? "linkedService()"
                                         : "pipeline().parameters")) {
        add_declared(completion, "parameters", "parameter");
    }
}

// Where the typed part of a string leaves the cursor.
typedef struct {
    bool is_in_expression;
    size_t open_quote; // 0 outside a quoted text
} Surroundings;

static Surroundings surroundings_of(Str typed) {
    bool is_whole = str_starts_with(typed, "@") && !str_starts_with(typed, "@{") &&
                    !str_starts_with(typed, "@@");
    Surroundings around = {is_whole};
    for (size_t i = 1; i < typed.length; i++) {
        char byte = typed.bytes[i];
        if (!around.is_in_expression)
            around.is_in_expression =
                byte == '{' && typed.bytes[i - 1] == '@' && (i < 2 || typed.bytes[i - 2] != '@');
        else if (byte == '\'')
            around.open_quote = around.open_quote ? 0 : i;
        else if (byte == '}' && !around.open_quote)
            around.is_in_expression = is_whole;
    }
    return around;
}

// Returns the span of `text` that an item replaces.
static Span complete_formula(Completion *completion, Str text, size_t at, size_t quote,
                             const Activity *activity) {
    if (quote) {
        Str call = str_trim(str_slice(text, 0, quote));
        if (name_ends_with(call, "variables("))
            add_declared(completion, "variables", "variable");
        else if (name_ends_with(call, "activity(") && activity)
            add_activities(completion, activity->pipeline->activities, activity);
        size_t closer = str_find(str_from(text, at), str("'"));
        bool is_closed =
            closer != STR_NOT_FOUND && !str_contains(str_slice(text, at, at + closer), ")");
        return span_of(quote + 1, is_closed ? at + closer : skip_word(text, at));
    }
    size_t start = word_start(text, at, '_');
    if (text.bytes[start - 1] == '.')
        add_fields(completion, str_slice(text, 0, start - 1));
    for (size_t i = 0; i < formula_function_count && !strchr(".')", text.bytes[start - 1]); i++)
        if (formula_functions[i].kind != FORMULA_UNDOCUMENTED)
            completion_add(completion, formula_functions[i].name, ITEM_FUNCTION,
                           formula_signature(&completion->request->arena, &formula_functions[i]));
    return span_of(start, skip_word(text, at));
}

static void add_references(Completion *completion, const Json *name) {
    const Resource *resource = completion->resource;
    Links links = resource_links(&completion->request->arena, resource);
    VEC_EACH (Link, link, links) {
        if (link.reference.name_json != name)
            continue;
        FlowKind wanted =
            name_is(json_key(link.reference.json), "flowlet") ? FLOW_FLOWLET : FLOW_MAPPING;
        VEC_EACH (const Resource *, other, resource->factory->resources)
            if (other->kind == link.reference.kind && other != resource &&
                other->original == other && resource_flow_kind(other) == wanted)
                completion_add(completion, other->name, ITEM_MODULE,
                               resource_kind_noun(other->kind));
    }
}

static void complete_setting(Completion *completion, Cursor cursor, const Activity *activity) {
    Str key = json_key(cursor.string);
    if (name_is(key, "referenceName"))
        add_references(completion, cursor.string);
    else if (name_is(key, "computeType"))
        completion_add_choices(completion, COMPUTE_TYPES);
    else if (activity && name_is(key, "traceLevel"))
        completion_add_choices(completion, TRACE_LEVELS);
    else if (activity && name_is(json_key(cursor.parent), "dependencyConditions"))
        completion_add_choices(completion, DEPENDENCY_CONDITIONS);
    else if (activity && cursor.string == assigned_variable(activity))
        add_declared(completion, "variables", "variable");
    for (size_t i = 0; activity && i < activity->dependencies.count; i++)
        if (activity->dependencies.items[i].json == cursor.string)
            add_activities(completion, *activity->siblings, activity);
}

void complete_in_json(Completion *completion, size_t offset) {
    Request *request = completion->request;
    const Resource *resource = completion->resource;
    Cursor cursor = {offset};
    if (resource->properties)
        json_walk(resource->properties, find_string, &cursor);
    if (!cursor.string || name_is(json_key(cursor.string), "description"))
        return;
    const TextMap *map = &embedded_text_of(&request->arena, resource, cursor.string)->map;
    const Activity *activity = activity_at(resource->pipeline, offset);
    size_t at = 0;
    Surroundings around = text_map_from_file(map, offset, &at)
                              ? surroundings_of(str_slice(map->text, 0, at))
                              : (Surroundings){0};
    // The items share the range, whose place is known only afterwards.
    completion->range = json_object();
    Span span = string_span(cursor.string);
    if (around.is_in_expression)
        span = text_map_to_file(
            map, complete_formula(completion, map->text, at, around.open_quote, activity));
    else
        complete_setting(completion, cursor, activity);
    json_t *range = request_range(request, resource->document, span);
    json_object_update(completion->range, range);
    json_decref(range);
}
