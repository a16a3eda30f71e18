#include "factory/usage.h"
#include "load/authored.h"
#include "rule/rule.h"

static void report_unused(Check *check, Place place, Str name) {
    Finding *finding =
        report(check, place, "%s %s never reads its parameter %s", resource_noun(place.resource),
               quote(check, place.resource->name), quote(check, name));
    finding_about(finding, name);
    finding_help(finding, "Use it, or remove it here and wherever it is given a value.");
}

static void check_flow(Check *check, const Flow *flow) {
    Nodes unused = flow_unused_parameters(check->arena, flow);
    VEC_EACH (const Node *, parameter, unused)
        report_unused(check, at_script(flow, node_name_span(flow->script, parameter)),
                      parameter->text);
}

static void check_resource(Check *check, const Resource *resource) {
    JsonValues unused = resource_unused_parameters(check->arena, check->analysis, resource);
    VEC_EACH (const Json *, parameter, unused)
        report_unused(check, at_json(resource, parameter), json_key(parameter));
}

const Rule rule_unused_parameter = {
    .name = "unused-parameter",
    .group = GROUP_STYLE,
    .consequence = "Callers pass a value that changes nothing.",
    .check_resource = check_resource,
    .check_flow = check_flow,
};
