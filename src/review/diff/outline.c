#include "review/diff/outline.h"

// Whose keys an object has. In users' own data nothing is layout but the order of keys.
typedef enum { AZURE_KEYS, NAMES_OF_STEPS, USERS_DATA } Realm;

static const char unordered_lists[] =
    "activities annotations cases dependencyConditions dependsOn events hours minutes monthDays "
    "monthlyOccurrences pipelines resources sinks sources transformations userProperties weekDays";

Outliner outliner_start(Arena *arena) {
    return (Outliner){arena, {.match_case = true}, {.match_case = true}};
}

void outliner_omit(Outliner *outliner, const Json *json) {
    map_add(outliner->arena, &outliner->omitted, pointer_key(outliner->arena, json, NULL),
            outliner);
}

void outliner_omit_members(Outliner *outliner, const Json *object, const char *keys) {
    JSON_EACH (member, object)
        if (name_in(json_key(member), keys))
            outliner_omit(outliner, member);
}

void outliner_omit_stamps(Outliner *outliner, const Json *resource) {
    outliner_omit_members(outliner, resource, "id etag lastPublishTime resourceGroup");
    outliner_omit_members(outliner, json_get(resource, "properties"), "lastPublishTime");
    const Json *type = json_get(resource, "type");
    if (name_starts_with(json_text(type), "Microsoft."))
        outliner_omit(outliner, type);
}

static bool is_value_key(Str key) {
    return name_in(key, "defaultValue value body");
}

static Realm realm_within(Realm outer, Str key) {
    if (outer != AZURE_KEYS || is_value_key(key) ||
        name_in(key, "parameters variables globalParameters storedProcedureParameters headers"))
        return USERS_DATA;
    return name_in(key, "datasetParameters linkedServiceParameters") ? NAMES_OF_STEPS : AZURE_KEYS;
}

// Studio and the Azure CLI write these for what is not set.
static bool is_unset(const Outline *member, Realm outer) {
    const Json *json = member->json;
    if (outer == USERS_DATA)
        return json->kind == VALUE_NULL && name_is(member->key, "defaultValue");
    if (json->kind >= VALUE_ARRAY)
        return !member->children.count && !is_value_key(member->key);
    return json->kind == VALUE_NULL ||
           (name_is(member->key, "description") && !json_text(json).length);
}

// {"value": "@a", "type": "Expression"} is "@a".
static const Json *unwrapped(const Json *json) {
    const Json *first = json_first(json);
    bool is_wrapper = first && first->next && !first->next->next &&
                      name_is(json_text(json_get(json, "type")), "Expression") &&
                      json_is(json_get(json, "value"), VALUE_STRING);
    return is_wrapper ? json_get(json, "value") : json;
}

// The value that names an entry of a list, or NULL.
static const Json *name_of_entry(const Json *list, const Json *entry) {
    static const char *const paths[] = {"name", "pipelineReference.referenceName",
                                        "referenceTrigger.referenceName", "sink.name", "sink.path"};
    if (name_is(json_key(list), "cases"))
        return json_get(entry, "value");
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        if (json_is(json_path(entry, paths[i]), VALUE_STRING))
            return json_path(entry, paths[i]);
    return NULL;
}

static void add_scalar(Buffer *text, const Json *json) {
    Str value = json_text(json);
    if (json->kind == VALUE_NUMBER && str_contains(value, ".") &&
        name_find(value, str("e")) == STR_NOT_FOUND) {
        while (value.bytes[value.length - 1] == '0')
            value.length--;
        value.length -= value.bytes[value.length - 1] == '.';
    }
    for (size_t at; (at = str_find(value, str("\r\n"))) != STR_NOT_FOUND;) {
        buffer_add(text, str_slice(value, 0, at));
        value = str_from(value, at + 1);
    }
    buffer_add(text, value);
}

static int compare_outlines(const void *a, const void *b) {
    const Outline *first = *(const Outline *const *)a;
    const Outline *second = *(const Outline *const *)b;
    int order = str_compare(first->key, second->key);
    return order ? order : compare_sizes(first->meaning, second->meaning);
}

void outline_sign(Buffer *text, const Outline *outline, const char *skipped) {
    if (!outline || !outline->children.count)
        return;
    size_t count = outline->children.count;
    const Outline **sorted = checked_realloc(NULL, count * sizeof *sorted);
    memcpy((void *)sorted, (const void *)outline->children.items, count * sizeof *sorted);
    if (!outline->is_ordered)
        qsort((void *)sorted, count, sizeof *sorted, compare_outlines);
    for (size_t i = 0; i < count; i++) {
        if (name_in(sorted[i]->key, skipped))
            continue;
        buffer_format(text, "%zu,%zu:", sorted[i]->meaning, sorted[i]->key.length);
        buffer_add(text, sorted[i]->key);
    }
    free((void *)sorted);
}

// Each meaning gets a number when it is first seen, so a parent is spelled in its children's.
static size_t meaning_of(Outliner *outliner, const Outline *outline) {
    Buffer text = {0};
    buffer_add_byte(&text, (char)('0' + outline->json->kind));
    add_scalar(&text, outline->json);
    outline_sign(&text, outline, "");
    size_t *meaning = map_get(&outliner->meanings, buffer_text(&text));
    if (!meaning) {
        meaning = ARENA_NEW(outliner->arena, size_t);
        *meaning = outliner->meanings.count;
        map_add(outliner->arena, &outliner->meanings, buffer_finish(&text, outliner->arena),
                meaning);
    }
    buffer_release(&text);
    return *meaning;
}

typedef struct {
    Outliner *outliner;
    const Document *document;
    const Json *root;
} Walk;

// `name` is the value, somewhere within, that its key comes from.
static Outline *read_value(const Walk *walk, const Json *json, Realm realm, const Json *name) {
    Arena *arena = walk->outliner->arena;
    Outline *outline = ARENA_NEW(arena, Outline);
    json = document_fill_hollow(arena, walk->document, unwrapped(json));
    bool is_list = json->kind == VALUE_ARRAY;
    *outline = (Outline){walk->document, json, .weight = json_text(json).length + 1,
                         .is_obvious = json == name};
    outline->is_ordered =
        is_list && (realm == USERS_DATA || !name_in(json_key(json), unordered_lists));
    JSON_EACH (inner, json) {
        if (map_get(&walk->outliner->omitted, pointer_key(arena, inner, NULL)))
            continue;
        const Json *own_name = is_list ? name_of_entry(json, inner) : name;
        Outline *child = read_value(
            walk, inner, is_list ? realm : realm_within(realm, json_key(inner)), own_name);
        child->key = is_list ? json_text(own_name) : json_key(inner);
        if (!is_list && is_unset(child, realm))
            continue;
        child->is_level = !is_list && realm == AZURE_KEYS && inner->kind == VALUE_OBJECT &&
                          (name_is(json_key(inner), "typeProperties") ||
                           (json == walk->root && name_is(json_key(inner), "properties")));
        child->is_obvious |= name_is(json_key(inner), "type") && json_get(json, "referenceName");
        outline->weight += child->key.length + child->weight;
        VEC_PUSH(arena, outline->children, child);
    }
    outline->meaning = meaning_of(walk->outliner, outline);
    return outline;
}

const Outline *outline_of(Outliner *outliner, const Document *document, const Json *json) {
    if (!json)
        return NULL;
    const Outline *outline = read_value(&(Walk){outliner, document, json}, json, AZURE_KEYS, NULL);
    return is_unset(outline, AZURE_KEYS) ? NULL : outline;
}

const Outline *outline_of_resource(Outliner *outliner, const Resource *resource,
                                   const Resource *other) {
    bool are_in_templates = resource->template && other && other->template;
    outliner_omit_stamps(outliner, resource->json);
    // Another name is a renaming, but in a template it holds the factory's too.
    bool are_named = other && json_is(json_get(resource->json, "name"), VALUE_STRING) &&
                     json_is(json_get(other->json, "name"), VALUE_STRING);
    if (!other || (are_named && !(are_in_templates && str_equal(resource->name, other->name))))
        outliner_omit_members(outliner, resource->json, "name");
    if (resource->template && !are_in_templates)
        outliner_omit_members(outliner, resource->json, "type apiVersion dependsOn");
    return outline_of(outliner, resource->document, resource->json);
}
