// Where a finding is: in a file, and in the resource, step or activity that lies there.
#pragma once

#include "factory/calls.h"
#include "factory/data/jobs.h"

typedef struct {
    const Document *document;
    Span span; // in the document's text
    const Resource *resource;
    Str element; // the name of the step or activity, or empty
    const Activity *activity;

    // Of a place within a string's script, expression or SQL.
    const EmbeddedText *text;
    Span text_span;
    // Of a place in script, and `step` also of a place in a step's JSON entry.
    const Flow *flow;
    const Step *step;
    const Node *node;
} Place;

Place at_text(const EmbeddedText *text, Span span);
Place at_script(const Flow *flow, Span span);
Place at_span(const Step *step, Span span);
Place at_node(const Step *step, const Node *node);

// At its name.
Place at_step(const Step *step);
Place at_resource(const Resource *resource);

// At a member with its key, or at an element. For NULL, at the name of the resource or activity.
Place at_json(const Resource *resource, const Json *json);
Place at_activity(const Activity *activity, const Json *json);

// At something within the step's entry in the JSON's lists.
Place at_entry(const Step *step, const Json *json);

Place at_formula(Arena *arena, const Formula *formula, Span span);

// At something in the caller, and at the declaration in the resource that is called.
Place at_call(const Call *call, const Json *json);
Place at_parameter(const Analysis *analysis, const Resource *callee, const Parameter *parameter);

// At its step, or at the setting that names its data.
Place at_use(const DataUse *use);

// Those of the place's embedded text or, outside one, of its file.
const Secrets *place_secrets(Place place);
