#include "engine/sighting.h"

static uint64_t outline_of_script(const Document *document) {
    Arena scratch = {0};
    const Script *script = script_parse(&scratch, document->source.text, SCRIPT_FLOW);
    uint64_t outline = 0;
    VEC_EACH (Statement, statement, script->statements)
        outline += node_is_call(statement.body, "sink") ? name_hash(statement.name->text) : 0;
    arena_release(&scratch);
    return outline;
}

static uint64_t outline_of(const Resource *resource) {
    if (resource->document->form == FORM_SCRIPT)
        return outline_of_script(resource->document);
    uint64_t outline = 0;
    JSON_EACH (sink, resource->kind == RESOURCE_FLOW ? json_get(resource->settings, "sinks") : NULL)
        outline += name_hash(json_text(json_get(sink, "name")));
    if (resource->pipeline)
        VEC_EACH (const Activity *, activity, resource->pipeline->activities)
            outline += name_hash(activity->name);
    return outline;
}

static bool awaits_deployment(const Resource *resource) {
    if (!resource->template || !resource_has_script(resource) ||
        !str_contains(str_span(resource->document->source.text, resource->settings->span), "\"["))
        return false;
    Arena scratch = {0};
    EmbeddedText text;
    flow_storage_read(&scratch, resource, &text);
    arena_release(&scratch);
    return text.problem.message && text.problem.kind == PROBLEM_NOT_CHECKED;
}

Sightings sight_resources(Arena *arena, const Project *project, const bool *is_checked) {
    Sightings sightings = {.capacity = (uint32_t)project->document_count};
    sightings.items = arena_alloc(arena, sightings.capacity * sizeof(Sighting));
    for (size_t i = 0; i < project->document_count; i++) {
        const Document *document = project->documents[i];
        if (!is_checked[i] || document->form == FORM_UNRELATED)
            continue;
        VEC_EACH (const Resource *, resource, document->resources) {
            Sighting sighting = {project->root,
                                 document->file,
                                 home_of(document),
                                 resource->kind,
                                 arena_copy(arena, resource->name),
                                 outline_of(resource)};
            sighting.awaits_deployment = awaits_deployment(resource);
            sighting.is_checked = resource->pipeline ||
                                  (resource_has_script(resource) && !sighting.awaits_deployment);
            VEC_PUSH(arena, sightings, sighting);
        }
    }
    return sightings;
}
