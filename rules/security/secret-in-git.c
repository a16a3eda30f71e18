#include "load/document.h"
#include "rule/rule.h"

// The name of the parameter or variable that holds it, for one outside any resource.
static Str holder_of(const Json *json, Secret secret) {
    Str name = secret.label;
    while (json_first(json)) {
        for (json = json_first(json); json->next && json->span.end < secret.span.end;)
            json = json->next;
        name = json_key(json).length && !name_in(json_key(json), "value defaultValue")
                   ? json_key(json)
                   : name;
    }
    return name;
}

static void report_secret(Check *check, Place place, Secret secret) {
    if (!secret.looks_real)
        return;
    Finding *finding =
        secret.is_unlabelled
            ? report(check, place, "%.*s is written out in the file", STR_ARG(secret.label))
            : report(check, place, "the value of %s is written out in the file",
                     quote(check, secret.label));
    finding_about(finding, place.resource ? secret.label : holder_of(place.document->json, secret));
    finding_help(finding,
                 "Move it to Key Vault or use a managed identity. Then change it: Git keeps "
                 "the old value in its history.");
}

// Those outside any resource: global parameters, and a template's parameters and variables.
static void check_document(Check *check, const Document *document) {
    if (!document->json || document->problem.message)
        return;
    size_t next = 0;
    VEC_EACH (Secret, secret, document->secrets.list) {
        while (next < document->resources.count &&
               document->resources.items[next]->json->span.end <= secret.span.start)
            next++;
        if (next == document->resources.count ||
            secret.span.start < document->resources.items[next]->json->span.start)
            report_secret(check, (Place){document, secret.span}, secret);
    }
}

// Inactive activities too: the file is in Git either way.
static void check_resource(Check *check, const Resource *resource) {
    const Secrets *secrets = &resource->document->secrets;
    if (!resource->json || !secrets->list.count)
        return;
    const Flow *flow = analysis_flow(check->analysis, resource);
    for (size_t i = secrets_first_from(secrets, resource->json->span.start);
         i < secrets->list.count && secrets->list.items[i].span.start < resource->json->span.end;
         i++) {
        Secret secret = secrets->list.items[i];
        const Activity *activity = activity_at(resource->pipeline, secret.span.start);
        Place place = activity ? at_activity(activity, NULL) : at_resource(resource);
        place.span = secret.span;
        if (!secret.is_in_script || !flow || flow->text.problem.message)
            report_secret(check, place, secret);
    }
}

static void check_flow(Check *check, const Flow *flow) {
    size_t next = 0;
    VEC_EACH (Secret, secret, flow->text.secrets.list) {
        while (next < flow->steps.count &&
               flow->steps.items[next]->statement->span.start <= secret.span.start)
            next++;
        report_secret(check,
                      next ? at_span(flow->steps.items[next - 1], secret.span)
                           : at_script(flow, secret.span),
                      secret);
    }
}

const Rule rule_secret_in_git = {
    .name = "secret-in-git",
    .group = GROUP_SECURITY,
    .consequence =
        "Everyone who can read the repository, or any clone of it, can use the credential.",
    .check_document = check_document,
    .check_resource = check_resource,
    .check_flow = check_flow,
};
