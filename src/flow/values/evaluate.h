// Works out the value of each node of an expression. Part of the value pass; rules do not include
// this.
#pragma once

#include "flow/values/values.h"

// The equal literals of one step share a value. Both maps match case.
typedef struct {
    Map strings;
    Map numbers;
} Literals;

// `scratch` takes what is not kept.
void evaluate_expression(Flow *flow, Arena *scratch, const Step *step, Literals *literals,
                         const Node *root);

// One of several values that are converted to their common type. Unless that is known to be its
// own, only whether it can be null is kept.
const Value *value_converted(Arena *arena, const Value *value, const Type *common);
