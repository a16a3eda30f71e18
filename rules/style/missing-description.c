#include "load/authored.h"
#include "rewrite/comments.h"
#include "rule/rule.h"

static const RuleOption options[] = {
    {"kinds", OPTION_PATTERN,
     "A pattern for the kinds that need a description, out of dataflow, flowlet, library, "
     "pipeline, dataset, linkedService, integrationRuntime, trigger, activity and step. "
     "The default is ^(dataflow|flowlet|pipeline)$."},
    {0},
};

// A suppression marker and its reason run to the end of their line, and describe nothing.
static bool is_described(const Json *owner) {
    for (Str rest = json_text(json_get(owner, "description")); rest.length;) {
        Str line = str_trim(str_next_field(&rest, '\n'));
        if (line.length && !name_starts_with(line, MARKER_PREFIX))
            return true;
    }
    return false;
}

static bool lacks_description(const Check *check, const char *kind, const Json *owner) {
    const Regex *kinds = rule_option(check, "kinds").pattern;
    return (kinds ? regex_matches(kinds, str(kind))
                  : name_in(str(kind), "dataflow flowlet pipeline")) &&
           !is_described(owner);
}

static void report_missing(Check *check, Place place, const char *noun, Str name) {
    finding_help(report(check, place, "%s %s has no description", noun, quote(check, name)),
                 "Say in a sentence what it is for.");
}

static void check_resource(Check *check, const Resource *resource) {
    if (lacks_description(check, resource_config_key(resource), resource->properties) &&
        resource_is_authored(resource))
        report_missing(check, at_resource(resource), resource_noun(resource), resource->name);
}

static void check_activity(Check *check, const Activity *activity) {
    if (lacks_description(check, "activity", activity->json))
        report_missing(check, at_activity(activity, NULL), "activity", activity->name);
}

static void check_step(Check *check, const Step *step) {
    if (step->entry && lacks_description(check, "step", step->entry->json))
        report_missing(check, at_step(step), step_noun(step), step->name);
}

const Rule rule_missing_description = {
    .name = "missing-description",
    .group = GROUP_STYLE,
    .consequence = "The next reader has to work out its purpose from its settings.",
    .options = options,
    .check_resource = check_resource,
    .check_activity = check_activity,
    .steps = ALL_STEPS | KIND(STEP_UNKNOWN),
    .check_step = check_step,
};
