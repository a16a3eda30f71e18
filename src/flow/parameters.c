#include "flow/parameters.h"

#include "load/factory.h"

bool parameter_has_default(const Node *declaration) {
    return node_is(node_last_child(declaration), NODE_GROUP);
}

bool parameter_is_string(const Node *declaration) {
    return node_is(declaration->first, NODE_TYPE_NAME) &&
           name_is(declaration->first->text, "string");
}

Map flow_parameter_uses(Arena *arena, const Flow *flow) {
    Map uses = {0};
    VEC_EACH (const Step *, step, flow->ordered)
        NODE_WALK (node, step->body)
            if (node->kind == NODE_PARAMETER)
                map_add(arena, &uses, node->text, step);
    return uses;
}

const Json *step_dataset_parameters(const Step *step) {
    const Resource *dataset = reference_resource(step->store.dataset);
    const Json *parameters = dataset ? json_get(dataset->properties, "parameters") : NULL;
    return json_is(parameters, VALUE_OBJECT) && json_first(parameters) ? parameters : NULL;
}

const Json *argument_value(const Json *argument) {
    return argument->kind == VALUE_OBJECT ? json_get(argument, "value") : argument;
}

Map arguments_by_name(Arena *arena, const Json *arguments) {
    Map by_name = {0};
    JSON_EACH (argument, arguments)
        if (argument->kind != VALUE_NULL)
            map_add(arena, &by_name, json_key(argument), argument);
    return by_name;
}
