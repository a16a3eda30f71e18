#include "rule/place.h"

Place at_text(const EmbeddedText *text, Span span) {
    return (Place){.document = text->resource->document,
                   .span = text_map_to_file(&text->map, span),
                   .resource = text->resource,
                   .text = text,
                   .text_span = span};
}

Place at_script(const Flow *flow, Span span) {
    Place place = at_text(&flow->text, span);
    place.flow = flow;
    return place;
}

Place at_span(const Step *step, Span span) {
    Place place = at_script(step->flow, span);
    place.step = step;
    place.element = step->name;
    return place;
}

Place at_node(const Step *step, const Node *node) {
    Place place = at_span(step, node->span);
    place.node = node;
    return place;
}

Place at_step(const Step *step) {
    return at_span(step, step_name_span(step));
}

Place at_json(const Resource *resource, const Json *json) {
    Place place = {.document = resource->document, .resource = resource};
    json = json ? json : json_get(resource->json, "name");
    if (json)
        place.span = json_member_span(json);
    else if (resource->json)
        place.span = span_of(resource->json->span.start, resource->json->span.start + 1);
    return place;
}

Place at_resource(const Resource *resource) {
    return at_json(resource, NULL);
}

Place at_activity(const Activity *activity, const Json *json) {
    json = json ? json : json_get(activity->json, "name");
    Place place = at_json(activity->pipeline->resource, json ? json : activity->json);
    place.activity = activity;
    place.element = activity->name;
    return place;
}

Place at_entry(const Step *step, const Json *json) {
    Place place = at_json(step->flow->storage.owner, json);
    place.step = step;
    place.element = step->name;
    return place;
}

Place at_formula(Arena *arena, const Formula *formula, Span span) {
    Place place = at_text(formula_embedded(arena, formula), span);
    place.activity = formula->activity;
    place.element = formula->activity ? formula->activity->name : (Str){0};
    return place;
}

Place at_call(const Call *call, const Json *json) {
    if (call->activity)
        return at_activity(call->activity, json);
    return call->step ? at_entry(call->step, json) : at_json(call->caller, json);
}

Place at_parameter(const Analysis *analysis, const Resource *callee, const Parameter *parameter) {
    return parameter->json ? at_json(callee, parameter->json)
                           : at_script(analysis_flow(analysis, callee), parameter->node->span);
}

Place at_use(const DataUse *use) {
    if (use->step)
        return at_step(use->step);
    return use->job->activity ? at_activity(use->job->activity, use->json)
                              : at_json(use->job->resource, use->json);
}

const Secrets *place_secrets(Place place) {
    return place.text ? &place.text->secrets : &place.document->secrets;
}
