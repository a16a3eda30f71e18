// What the HTML page shows beyond messages, made while the factory is loaded. All of it is JSON
// for the page's script, with secrets masked.
#pragma once

#include "engine/diagnostic.h"

// A data flow that a finding is about, though it may lie in a pipeline.
typedef struct {
    const Str *subject;
    const Str *place; // {related, step, range}, each where known
} FlowMention;

// A diagnostic's material.
typedef struct {
    const Str *subject; // the resource or file, with its script and graph; shared by its findings
    Str view;           // the finding's place in that script or else an excerpt, and its fix
    VEC(FlowMention) mentions;
} HtmlMaterial;

// Returns the root's Overview.
const void *html_prepare(Arena *arena, const Inspection *inspection, Findings findings,
                         Diagnostics diagnostics);
