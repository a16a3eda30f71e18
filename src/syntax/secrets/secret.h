// What the search for secrets finds.
#pragma once

#include "base/vec.h"

typedef struct {
    Span span; // up to where the value most likely ends; first, so that secrets sort as spans do
    Str label; // "password", "AccountKey", "Bearer"
    bool looks_real;    // false for what may be a name, which is masked but not reported
    bool is_unlabelled; // known by its shape, which `label` names: "a GitHub token"
    bool is_in_script;  // of a data flow, within JSON

    // Decoded, to know it again in output.
    Str lead;  // from the label to the value; empty when they are far apart
    Str value; // what `span` holds
    Str tail;  // the rest of its literal
} Secret;

typedef struct {
    VEC(Secret) list; // in the text's order
    SpanVec hidden;   // in order and apart: from each value to the end of its innermost literal
} Secrets;
