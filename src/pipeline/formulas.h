// The pipeline expressions of one pipeline, dataset, linked service or trigger, parsed and typed.
#pragma once

#include "load/embedded_text.h"
#include "pipeline/formula.h"

// `parsed` is kept from call to call, in the same arena, so that equal texts share one tree.
const Formulas *formulas_read(Arena *arena, Map *parsed, const Resource *resource);

// Those inside `json`, which may be NULL.
FormulaRange formulas_within(const Formulas *formulas, const Json *json);

// The formula that is the whole of a setting, or NULL.
const Formula *formula_of(const Formulas *formulas, const Json *setting);

// The name of the variable that the activity sets or appends to, or NULL.
const Json *assigned_variable(const Activity *activity);

// For places and edits in it.
const EmbeddedText *formula_embedded(Arena *arena, const Formula *formula);
