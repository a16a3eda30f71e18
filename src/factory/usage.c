#include "factory/usage.h"

#include "flow/parameters.h"
#include "load/document.h"
#include "load/references.h"

typedef struct {
    bool *is_used;                          // by resource index
    bool has_kind[RESOURCE_KIND_COUNT];     // in its Git folder, or in an export
    bool is_uncertain[RESOURCE_KIND_COUNT]; // a reference could mean any of the kind
    bool is_missing[RESOURCE_KIND_COUNT];   // a reference names one that is not in view
} Census;

static void note_reference(Census *census, const Resource *user, Reference reference) {
    if (reference.is_dynamic)
        census->is_uncertain[reference.kind] = true;
    else if (!reference.target)
        census->is_missing[reference.kind] |= reference.name.length > 0;
    else if (reference.target != user->original)
        census->is_used[reference.target->index] = true;
}

// A loose file or a hand-written template says nothing of the factory around it.
static bool is_in_whole_factory(const Resource *resource) {
    const InputFile *file = resource->document->file;
    return resource->template ? has_export_name(file->path) : file->folder_kind == resource->kind;
}

// Linked services and runtimes also serve notebooks, credentials and other factories, and a
// library's functions are called without a reference.
static bool sees_all_users(const Census *census, const Resource *resource) {
    if (census->is_uncertain[resource->kind] || census->is_missing[resource->kind] ||
        census->is_missing[RESOURCE_PIPELINE])
        return false;
    if (resource->kind == RESOURCE_PIPELINE)
        return census->has_kind[RESOURCE_TRIGGER] && !census->is_missing[RESOURCE_TRIGGER];
    return (resource->kind == RESOURCE_DATASET || resource->kind == RESOURCE_FLOW) &&
           resource_flow_kind(resource) != FLOW_LIBRARY && census->has_kind[RESOURCE_PIPELINE] &&
           !census->is_missing[RESOURCE_FLOW];
}

// By resource index.
static const void *survey_unused(Arena *arena, const Analysis *analysis) {
    const Factory *factory = analysis_factory(analysis, DEFERRED_ALL);
    bool *is_unused = ARENA_ARRAY(arena, bool, factory->resources.count);
    Census census = {.is_used = ARENA_ARRAY(arena, bool, factory->resources.count)};
    VEC_EACH (const Resource *, resource, factory->resources) {
        if (factory->is_partial || resource->is_broken)
            return is_unused;
        census.has_kind[resource->kind] |= is_in_whole_factory(resource);
        Links links = analysis_links(analysis, resource);
        VEC_EACH (Link, link, links)
            note_reference(&census, resource, link.reference);
    }
    VEC_EACH (const Resource *, resource, factory->resources)
        is_unused[resource->index] =
            !census.is_used[resource->index] && resource->original == resource &&
            is_in_whole_factory(resource) && sees_all_users(&census, resource);
    return is_unused;
}

bool analysis_is_unused(const Analysis *analysis, const Resource *resource) {
    const bool *is_unused = analysis_survey(analysis, survey_unused);
    return is_unused[resource->index];
}

Nodes flow_unused_parameters(Arena *arena, const Flow *flow) {
    Nodes unused = {0};
    if (!flow->script->parameters || !flow->is_whole)
        return unused;
    // expr() runs text that a caller may supply, and that text may name any parameter.
    VEC_EACH (const Step *, step, flow->steps)
        NODE_WALK (node, step->body)
            if (node_is_call(node, "expr"))
                return unused;
    Map uses = flow_parameter_uses(arena, flow);
    for (const Node *parameter = flow->script->parameters; parameter; parameter = parameter->next)
        NODE_WALK (node, parameter)
            if (node->kind == NODE_PARAMETER)
                map_add(arena, &uses, node->text, node);
    for (const Node *parameter = flow->script->parameters; parameter; parameter = parameter->next)
        if (!map_get(&uses, parameter->text))
            VEC_PUSH(arena, unused, parameter);
    return unused;
}

JsonValues resource_unused_parameters(Arena *arena, const Analysis *analysis,
                                      const Resource *resource) {
    JsonValues unused = {0};
    const Json *parameters = json_get(resource->properties, "parameters");
    if (!json_is(parameters, VALUE_OBJECT) || !json_first(parameters) ||
        (!resource->pipeline && resource->kind != RESOURCE_DATASET))
        return unused;
    const Reads *reads = analysis_reads(analysis, resource);
    JSON_EACH (parameter, reads->any_parameter || reads->any_template_text ? NULL : parameters)
        if (!map_get(&reads->parameters, str_trim(json_key(parameter))))
            VEC_PUSH(arena, unused, parameter);
    return unused;
}
