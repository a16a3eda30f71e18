// Works out the value of each node of an expression. Part of the value pass; rules do not include
// this.
#pragma once

#include "flow/values/values.h"

// `scratch` takes what is not kept.
// `literals` matches case, and lets the equal strings of one step share a value.
void evaluate_expression(Flow *flow, Arena *scratch, const Step *step, Map *literals,
                         const Node *root);

// One of several values that are converted to their common type. Unless that is known to be its
// own, only whether it can be null is kept.
const Value *value_converted(Arena *arena, const Value *value, const Type *common);
