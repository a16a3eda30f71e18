#include "load/references.h"

#include "load/factory.h"

typedef struct {
    Arena *arena;
    const Resource *resource;
    Links links;
    Activities activities;
    size_t next_activity;
} Walk;

static const struct {
    ResourceKind kind;
    const char *type;
    const char *keys; // for a reference that leaves its type out
} kinds[] = {
    {RESOURCE_DATASET, "DatasetReference", "dataset inputs outputs"},
    {RESOURCE_LINKED_SERVICE, "LinkedServiceReference", "linkedService linkedServiceName"},
    {RESOURCE_PIPELINE, "PipelineReference", "pipeline pipelineReference"},
    {RESOURCE_FLOW, "DataFlowReference", "dataflow flowlet"},
    {RESOURCE_RUNTIME, "IntegrationRuntimeReference", "integrationRuntime connectVia"},
    {RESOURCE_TRIGGER, "TriggerReference", "referenceTrigger"},
};

static ResourceKind kind_of_reference(const Json *json, const Json *parent) {
    Str type = json_text(json_get(json, "type"));
    Str key = json_key(json_is(parent, VALUE_ARRAY) ? parent : json);
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (type.length ? name_is(type, kinds[i].type) : name_in(key, kinds[i].keys))
            return kinds[i].kind;
    return RESOURCE_NONE;
}

// Column lists are most of a factory's JSON, and a default value is only data.
static bool may_hold_references(const Json *json) {
    if (!json_first(json) || name_is(json_key(json), "defaultValue"))
        return false;
    return json->kind == VALUE_OBJECT ||
           !(name_is(json_key(json), "schema") || name_is(json_key(json), "scriptLines") ||
             name_is(json_key(json), "mappings"));
}

static void walk_value(Walk *walk, const Json *json, const Json *parent, const Activity *activity) {
    while (walk->next_activity < walk->activities.count &&
           walk->activities.items[walk->next_activity]->json->span.start <= json->span.start)
        activity = walk->activities.items[walk->next_activity++];
    ResourceKind kind =
        json_get(json, "referenceName") ? kind_of_reference(json, parent) : RESOURCE_NONE;
    // A pipeline's arguments stand beside the reference, and all others within it.
    if (kind != RESOURCE_NONE)
        VEC_PUSH(walk->arena, walk->links,
                 (Link){reference_read(walk->arena, walk->resource, kind, json), activity,
                        json_get(kind == RESOURCE_PIPELINE ? parent : json, "parameters")});
    JSON_EACH (child, json)
        if (may_hold_references(child) && !is_stray_setting(activity, json, child))
            walk_value(walk, child, json, activity);
}

Links resource_links(Arena *arena, const Resource *resource) {
    Walk walk = {.arena = arena, .resource = resource};
    if (resource->pipeline)
        walk.activities = resource->pipeline->activities;
    if (resource->properties)
        walk_value(&walk, resource->properties, NULL, NULL);
    return walk.links;
}

bool is_auto_resolve_name(Str name) {
    return name_in(name, "AutoResolveIntegrationRuntime DefaultIntegrationRuntime");
}

bool reference_is_built_in(Reference reference) {
    if (reference.kind == RESOURCE_RUNTIME)
        return is_auto_resolve_name(reference.name);
    return reference.kind == RESOURCE_LINKED_SERVICE &&
           (name_ends_with(reference.name, "-WorkspaceDefaultStorage") ||
            name_ends_with(reference.name, "-WorkspaceDefaultSqlServer"));
}
