// Works out the value of each node of an expression. Part of the value pass; rules do not include
// this.
#pragma once

#include "flow/values/values.h"

// `scratch` takes what is not kept.
// `literals` matches case, and lets the equal strings of one step share a value.
void evaluate_expression(Flow *flow, Arena *scratch, const Step *step, Map *literals,
                         const Node *root);

// Only whether it can be null, for a value that is converted to a type that we do not know.
const Value *value_blurred(Arena *arena, const Value *value);
