#include "factory/cost/recurrence.h"
#include "factory/specification.h"
#include "flow/options.h"
#include "flow/sink.h"
#include "pipeline/timeout.h"
#include "pipeline/wiring.h"
#include "rule/unresolved_names.h"

enum { AZURE_MAX_TIMEOUT_DAYS = 7, UNBOUNDED = 0 };

// A setting's range, or else its space-separated choices.
typedef struct {
    const char *type;
    const char *path; // under typeProperties
    int least;
    int most;
    const char *choices;
    bool is_doubtful;
} Constraint;

// One of Microsoft's own samples has 15 seconds.
static const Constraint retry_interval = {.least = 30, .most = 86400, .is_doubtful = true};
static const Constraint concurrency = {.least = 1, .most = UNBOUNDED};

static const Constraint activity_constraints[] = {
    {"ExecuteDataFlow", "traceLevel", .choices = TRACE_LEVELS},
    {"Delete", "maxConcurrentConnections", 1, UNBOUNDED},
};

#define TRIGGER_STATES "Started Stopped Disabled"
#define COPY_SCALE "computeProperties.copyComputeScaleProperties."
#define PIPELINE_SCALE "computeProperties.pipelineExternalComputeScaleProperties."

static const Constraint resource_constraints[] = {
    {"Avro", "avroCompressionLevel", 1, 9},
    {"TumblingWindowTrigger", "maxConcurrency", 1, 50},
    {"TumblingWindowTrigger", "retryPolicy.intervalInSeconds", 30, 86400},
    {"RerunTumblingWindowTrigger", "rerunConcurrency", 1, 50},
    {"Managed", "computeProperties.numberOfNodes", 1, UNBOUNDED},
    {"Managed", "computeProperties.maxParallelExecutionsPerNode", 1, UNBOUNDED},
    {"Managed", "computeProperties.dataFlowProperties.timeToLive", 0, UNBOUNDED},
    {"Managed", COPY_SCALE "dataIntegrationUnit", 4, UNBOUNDED},
    {"Managed", COPY_SCALE "timeToLive", 5, UNBOUNDED},
    {"Managed", PIPELINE_SCALE "timeToLive", 5, UNBOUNDED},
    {"Managed", PIPELINE_SCALE "numberOfPipelineNodes", 1, 10},
    {"Managed", PIPELINE_SCALE "numberOfExternalNodes", 1, 10},
};

// What has the settings: an activity or, when that is NULL, the resource itself.
typedef struct {
    const Resource *resource;
    const Activity *activity;
} Owner;

// `json` is NULL for a setting that is not there.
static Finding *report_fault(Check *check, Owner owner, const Json *json, Str key,
                             const char *fault) {
    const Activity *activity = owner.activity;
    Finding *finding =
        report(check, activity ? at_activity(activity, json) : at_json(owner.resource, json),
               "%s %s %s", activity ? "activity" : resource_kind_noun(owner.resource->kind),
               quote(check, activity ? activity->name : owner.resource->name), fault);
    finding_about(finding, key);
    return finding;
}

static const char *unlisted_value(Check *check, Str key, Str value) {
    return arena_format(check->arena, "has unknown %.*s %s", STR_ARG(key), quote(check, value));
}

static void check_choice(Check *check, Owner owner, const Json *json, Str key,
                         const char *choices) {
    Setting setting = resource_setting(owner.resource, json);
    if (setting.state == SETTING_LITERAL && setting.text.length && !name_in(setting.text, choices))
        suggest_choice(
            check, report_fault(check, owner, json, key, unlisted_value(check, key, setting.text)),
            setting.text, choices);
}

static void check_constraint(Check *check, Owner owner, const Json *json,
                             const Constraint *constraint) {
    if (json && constraint->choices) {
        check_choice(check, owner, json, json_key(json), constraint->choices);
        return;
    }
    int64_t number = 0;
    if (!json || !str_to_integer(json_text(json), &number))
        return;
    bool is_low = number < constraint->least;
    if (!is_low && (constraint->most == UNBOUNDED || number <= constraint->most))
        return;
    int bound = is_low ? constraint->least : constraint->most;
    const char *fault = arena_format(check->arena, "sets %.*s %s of %d", STR_ARG(json_key(json)),
                                     is_low ? "below the minimum" : "above the maximum", bound);
    Finding *finding = report_fault(check, owner, json, json_key(json), fault);
    finding_help(finding, "Use %d or %s.", bound, is_low ? "more" : "less");
    if (constraint->is_doubtful)
        finding_demote(finding);
}

// The member whose key is most likely a misspelling of `key`, or NULL.
static const Json *misspelt_member(const Json *object, Str key, const char *required) {
    JSON_EACH (member, object) {
        Suggestion suggestion = {.wanted = json_key(member)};
        suggestion_offer(&suggestion, key);
        if (suggestion.distance == 1 && !name_in(json_key(member), required))
            return member;
    }
    return NULL;
}

// `severity` is for a key that is simply absent. One that is misspelt is always reported.
static void check_keys(Check *check, Owner owner, const Json *object, const char *required,
                       Severity severity) {
    for (Str rest = str(required); rest.length;) {
        Str key = str_next_field(&rest, ' ');
        const Json *member = json_member(object, key);
        if (member && member->kind != VALUE_NULL)
            continue;
        const Json *misspelt = misspelt_member(object, key, required);
        if (!misspelt && severity == SEVERITY_OFF)
            continue;
        Finding *finding = report_fault(
            check, owner, misspelt, key,
            arena_format(check->arena, "lacks the required setting %s", quote(check, key)));
        if (misspelt) {
            finding_suggest(check, finding, (Suggestion){json_key(misspelt), key}, NULL);
        } else {
            finding_help(finding, "Set it, or %s.",
                         owner.activity ? "make the activity inactive" : "delete what is not used");
            finding->severity = severity;
        }
    }
}

// A template may compute the whole of typeProperties.
static bool has_computed_settings(const Json *holder) {
    return json_is(json_get(holder, "typeProperties"), VALUE_STRING);
}

static void check_timeout(Check *check, Owner owner, const Json *timeout) {
    double hours = 0;
    if (timeout_hours(timeout, &hours) && hours > AZURE_MAX_TIMEOUT_DAYS * 24)
        finding_help(report_fault(check, owner, timeout, json_key(timeout),
                                  "has a timeout above the limit of seven days"),
                     "Use 7.00:00:00 or less. The format is days.hours:minutes:seconds.");
}

static void check_activity(Check *check, const Activity *activity) {
    Owner owner = {activity->pipeline->resource, activity};
    if (!activity->name.length || !activity->type.length)
        check_keys(check, owner, activity->json, "name type", SEVERITY_ERROR);
    const char *required = activity_required_keys(activity);
    if (required &&
        (activity->settings != activity->json || !has_computed_settings(activity->json)))
        check_keys(check, owner, activity->settings, required, SEVERITY_ERROR);
    for (size_t i = 0; i < COUNT_OF(activity_constraints); i++)
        if (name_is(activity->type, activity_constraints[i].type))
            check_constraint(check, owner,
                             json_get(activity->settings, activity_constraints[i].path),
                             &activity_constraints[i]);
    const Json *policy = json_get(activity->json, "policy");
    if (policy) {
        check_constraint(check, owner, json_get(policy, "retryIntervalInSeconds"), &retry_interval);
        check_timeout(check, owner, json_get(policy, "timeout"));
    }
    VEC_EACH (Dependency, dependency, activity->dependencies)
        JSON_EACH (condition, dependency.conditions)
            if (!endings_named(json_text(condition)))
                check_choice(check, owner, condition, str("dependency condition"),
                             DEPENDENCY_CONDITIONS);
}

// Takes a cell, a column or a row off the text: A3, $A$3, A or 3.
static bool take_cell(Str *text) {
    size_t at = str_starts_with(*text, "$");
    while (at < text->length && is_letter(text->bytes[at]))
        at++;
    at += at < text->length && text->bytes[at] == '$';
    while (at < text->length && is_digit(text->bytes[at]))
        at++;
    *text = str_from(*text, at);
    return at > 0;
}

static bool is_malformed_range(Str range) {
    Str rest = str_trim(range);
    if (take_cell(&rest) && str_starts_with(rest, ":") && rest.length > 1) {
        rest = str_from(rest, 1);
        take_cell(&rest);
    }
    return rest.length > 0;
}

#define MALFORMED_RANGE "has a malformed cell range"
#define RANGE_HELP "Write a first cell, as in A3, or two corners, as in A3:H5."

static void check_type(Check *check, Owner owner) {
    const Resource *resource = owner.resource;
    Str intended = resource_intended_type(resource);
    const Json *type = json_get(resource->properties, "type");
    if (intended.length)
        finding_suggest(check,
                        report_fault(check, owner, type, json_key(type),
                                     unlisted_value(check, json_key(type), resource->type)),
                        (Suggestion){resource->type, intended}, NULL);
    else
        check_keys(check, owner, resource->properties, "type", SEVERITY_ERROR);
}

static void check_recurrence(Check *check, Owner owner) {
    Recurrence recurrence = recurrence_read(owner.resource);
    // A tumbling window's required settings are checked with those of other types.
    if (!recurrence.fault || recurrence.fault == owner.resource->settings)
        return;
    Str value = json_text(recurrence.fault);
    finding_help(report_fault(check, owner, recurrence.fault, str("recurrence"),
                              value.length ? arena_format(check->arena, "has %s in its recurrence",
                                                          quote(check, value))
                                           : "has a malformed recurrence"),
                 "It must be %s.", recurrence.expected);
}

// Azure may accept these, but dflint then cannot tell when the trigger fires.
static void check_trigger_texts(Check *check, Owner owner) {
    const Resource *trigger = owner.resource;
    Setting state = resource_setting(trigger, json_get(trigger->properties, "runtimeState"));
    if (state.state == SETTING_LITERAL && state.text.length &&
        !name_in(state.text, TRIGGER_STATES)) {
        Str key = json_key(state.json);
        Finding *finding =
            report_fault(check, owner, state.json, key, unlisted_value(check, key, state.text));
        suggest_choice(check, finding, state.text, TRIGGER_STATES);
        finding->severity = SEVERITY_WARNING;
    }
    JSON_EACH (member, trigger_recurrence(trigger)) {
        Str key = json_key(member);
        Setting time = resource_setting(trigger, member);
        if (!name_in(key, "startTime endTime") || time.state != SETTING_LITERAL ||
            !time.text.length || is_iso_date(time.text))
            continue;
        Finding *finding =
            report_fault(check, owner, member, key,
                         arena_format(check->arena, "has %.*s %s, which is not in ISO 8601 form",
                                      STR_ARG(key), quote(check, time.text)));
        finding_help(finding, "Write it as in 2024-01-31T02:00:00. Until then, dflint ignores it.");
        finding->severity = SEVERITY_WARNING;
    }
}

static void check_resource(Check *check, const Resource *resource) {
    Owner owner = {resource, NULL};
    if (resource->kind == RESOURCE_FLOW || !json_is(resource->properties, VALUE_OBJECT))
        return;
    if (resource->kind == RESOURCE_PIPELINE) {
        check_constraint(check, owner, json_get(resource->properties, "concurrency"), &concurrency);
        return;
    }
    if (resource->kind == RESOURCE_TRIGGER) {
        check_recurrence(check, owner);
        check_trigger_texts(check, owner);
    }
    const char *required = resource_required_keys(resource);
    if (!required) {
        check_type(check, owner);
        return;
    }
    // Studio saves a dataset before it is finished, and deployments add connection settings.
    bool is_dataset = resource->kind == RESOURCE_DATASET;
    if (is_dataset && !name_is(resource->type, "SqlPoolTable"))
        check_keys(check, owner, resource->properties, "linkedServiceName", SEVERITY_WARNING);
    if (!has_computed_settings(resource->properties))
        check_keys(check, owner, resource->settings, required,
                   is_dataset                                  ? SEVERITY_WARNING
                   : resource->kind == RESOURCE_LINKED_SERVICE ? SEVERITY_OFF
                                                               : SEVERITY_ERROR);
    for (size_t i = 0; i < COUNT_OF(resource_constraints); i++)
        if (name_is(resource->type, resource_constraints[i].type))
            check_constraint(check, owner,
                             json_path(resource->settings, resource_constraints[i].path),
                             &resource_constraints[i]);
    Setting range = name_is(resource->type, "Excel")
                        ? resource_setting(resource, json_get(resource->settings, "range"))
                        : (Setting){0};
    if (range.state == SETTING_LITERAL && is_malformed_range(range.text))
        finding_help(report_fault(check, owner, range.json, json_key(range.json), MALFORMED_RANGE),
                     RANGE_HELP);
}

static Finding *report_property(Check *check, const Step *step, const char *name,
                                const char *fault) {
    Finding *finding = report(check, at_node(step, step_property(step, name)), "%s %s",
                              describe_step(check, step), fault);
    finding_about(finding, str(name));
    return finding;
}

static void check_step(Check *check, const Step *step) {
    for (const OptionChoices *row = option_choices; row->property && !row->is_open; row++) {
        const char *name = row->property;
        if (!step_is(step, row->kinds) || (row->store && row->store != step->store.kind))
            continue;
        Str value = step_text(step, name);
        if (value.length && !name_in(value, row->choices))
            suggest_choice(
                check, report_property(check, step, name, unlisted_value(check, str(name), value)),
                value, row->choices);
    }
    if (step->kind == STEP_SOURCE && !step->store.dataset.json &&
        name_is(step_format(step), "excel") && is_malformed_range(step_text(step, "range")))
        finding_help(report_property(check, step, "range", MALFORMED_RANGE), RANGE_HELP);
    const Node *key = step->store.kind == STORE_COSMOS ? sink_partition_key(step) : NULL;
    if (node_is(key, NODE_STRING) && key->text.length && key->text.bytes[0] != '/')
        finding_help(report_property(check, step, "partitionKey",
                                     "has a partition key that does not start with a slash"),
                     "Write it as a path, such as '/customerId'.");
}

const Rule rule_invalid_setting = {
    .name = "invalid-setting",
    .group = GROUP_CORRECTNESS,
    .consequence = "The resource is refused when it is validated or deployed, or its run fails.",
    .check_resource = check_resource,
    .check_activity = check_activity,
    .steps = KIND(STEP_SOURCE) | KIND(STEP_SINK) | JOIN_STEPS,
    .check_step = check_step,
};
