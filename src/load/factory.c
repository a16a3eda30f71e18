#include "load/factory.h"

#include "base/hazard.h"
#include "load/document.h"
#include "load/template.h"

void factory_add(Arena *arena, Factory *factory, Resource *resource) {
    map_add(arena, &factory->by_name[resource->kind], resource->name, resource);
    factory->has_computed_name[resource->kind] |= resource->has_computed_name;
    resource->factory = factory;
    resource->index = factory->resources.count;
    Resource *original = map_get(&factory->by_name[resource->kind], resource->name);
    resource->original = original;
    resource->has_namesake = original->has_namesake = original != resource;
    VEC_PUSH(arena, factory->resources, resource);
}

const Resource *factory_find(const Factory *factory, ResourceKind kind, Str name) {
    return map_get(&factory->by_name[kind], name);
}

Reference reference_read(Arena *arena, const Resource *resource, ResourceKind kind,
                         const Json *json) {
    Reference reference = {.kind = kind, .json = json};
    if (!json)
        return reference;
    reference.name_json = json_get(json, "referenceName");
    reference.name = template_name(arena, resource->template, reference.name_json);
    reference.is_dynamic = resource_setting(resource, reference.name_json).state != SETTING_LITERAL;
    reference.target = factory_find(resource->factory, kind, reference.name);
    return reference;
}

const Resource *reference_resource(Reference reference) {
    return reference.target && !reference.target->is_broken ? reference.target : NULL;
}

Deferred deferred_set_of(const InputFile *file) {
    return file->folder_kind == RESOURCE_PIPELINE ? DEFERRED_PIPELINES : DEFERRED_OTHERS;
}

void factory_depend_on(const Factory *factory, Deferred sets) {
    if (HAZARD(factory->deferred & sets))
        ((Factory *)factory)->missed |= factory->deferred & sets;
}

void resource_depend_on(const Resource *resource) {
    if (resource && resource->is_broken && resource->document->is_deferred)
        factory_depend_on(resource->factory, deferred_set_of(resource->document->file));
}
