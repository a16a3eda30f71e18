#include "flow/library.h"

static const Function *function_of(Arena *arena, const Step *definition) {
    size_t count = node_child_count(definition->body) - 2;
    TypeKind *arguments = ARENA_ARRAY(arena, TypeKind, count);
    const Node *node = definition->body->first;
    for (size_t i = 0; i < count; i++, node = node->next) {
        const Type *type = type_from_node(arena, node);
        arguments[i] = type ? type->kind : TYPE_ANY;
    }
    const Type *result = type_from_node(arena, node);
    Function *function = ARENA_NEW(arena, Function);
    *function = (Function){.name = definition->name,
                           .kind = FUNCTION_LIBRARY,
                           .min_arguments = count,
                           .max_arguments = count,
                           .arguments = arguments,
                           .argument_count = count,
                           .result = result ? result->kind : TYPE_ANY,
                           .is_deterministic = !(definition->uses & USES_NONDETERMINISM),
                           .result_type = result,
                           .definition = definition};
    return function;
}

void libraries_add(Arena *arena, Libraries *libraries, const Flow *library) {
    libraries->may_be_incomplete |= !library->is_readable;
    VEC_EACH (const Step *, step, library->steps)
        VEC_PUSH(arena, libraries->functions, function_of(arena, step));
}

void libraries_finish(Arena *arena, Libraries *libraries) {
    VEC_EACH (const Function *, function, libraries->functions)
        map_add(arena, &libraries->by_name, function->name, function);
}

const Function *library_function(const Libraries *libraries, Str name) {
    const Function *function = map_get(&libraries->by_name, name);
    if (!function)
        factory_depend_on(libraries->factory, DEFERRED_OTHERS);
    return function;
}

bool flow_sees_libraries(const Flow *flow) {
    const Resource *owner = flow->storage.owner;
    // A lone script or API response says nothing of the factory around it.
    bool is_in_factory = owner->json && (owner->template || owner->document->file->folder_kind);
    if (!is_in_factory || flow->libraries->may_be_incomplete || owner->factory->is_partial)
        return false;
    Arena scratch = {0};
    bool sees_all = true;
    JSON_EACH (json, json_get(owner->settings, "udfLibraries"))
        sees_all &= reference_read(&scratch, owner, RESOURCE_FLOW, json).target != NULL;
    arena_release(&scratch);
    return sees_all;
}
