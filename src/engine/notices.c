#include "engine/notices.h"

#include "base/limits.h"

void add_archive_notice(Outcome *outcome, Str path) {
    outcome_notice(outcome, true, "%s is a zip archive; unpack it and check the folder",
                   path.bytes);
}

// A Power Query flow is passed over.
static bool has_something_to_check(const Document *document) {
    VEC_EACH (const Resource *, resource, document->resources)
        if (resource->kind != RESOURCE_FLOW || resource->is_broken || resource_has_script(resource))
            return document->form != FORM_UNRELATED;
    return !document->resources.count && document->form != FORM_UNRELATED &&
           document->form != FORM_ARCHIVE;
}

static void account_for(Outcome *outcome, const Document *document, bool is_checked) {
    const InputFile *file = document->file;
    if (document->read_failure && (is_checked || file->folder_kind != RESOURCE_NONE))
        outcome_notice(outcome, is_checked, "could not read %s: %s", file->path.bytes,
                       document->read_failure);
    if (document->form == FORM_ARCHIVE && is_checked)
        add_archive_notice(outcome, file->path);
    if (is_checked && has_something_to_check(document))
        outcome->tally.files++;
    else if (is_checked && document->form != FORM_UNRELATED && document->resources.count)
        outcome->tally.power_query_files++;
}

void account_for_files(Outcome *outcome, const Inspection *inspection) {
    for (size_t i = 0; i < inspection->project.document_count; i++)
        account_for(outcome, inspection->project.documents[i], inspection->policy->is_checked[i]);
}

bool reports_unparsed_text(const Rule *rule) {
    return name_in(str(rule->name), "syntax-error limit-exceeded");
}

// Without syntax-error's findings in the output, a file that does not parse would pass for a clean
// one.
void warn_of_unread_parts(Outcome *outcome, const Inspection *inspection, bool prints_findings) {
    if (prints_findings &&
        inspection->policy->rules.contains[rule_named(str("syntax-error")) - rule_registry])
        return;
    // Only the rules look at a pipeline's expressions.
    bool *has_error = ARENA_ARRAY(&outcome->arena, bool, inspection->project.document_count);
    VEC_EACH (const Finding *, finding, inspection->findings)
        has_error[finding->place.document->file->index] |= reports_unparsed_text(finding->rule);
    for (size_t i = 0; i < inspection->project.document_count; i++) {
        const Document *document = inspection->project.documents[i];
        if (!inspection->policy->is_checked[i] || document->form == FORM_UNRELATED)
            continue;
        bool is_broken = has_error[i] || document->problem.message;
        VEC_EACH (const Resource *, resource, document->resources) {
            const Flow *flow = inspection_flow(inspection, resource);
            is_broken |= flow && flow->script->problems.count;
        }
        if (is_broken)
            outcome_notice(outcome, false,
                           "%s does not parse, so it was not fully checked; "
                           "the rule syntax-error says why",
                           document->file->path.bytes);
    }
}

// Only a run over the whole root can tell.
void warn_of_stale_entries(Outcome *outcome, Inspection *inspection) {
    const Root *root = inspection->project.root;
    const Policy *policy = inspection->policy;
    VEC_EACH (const InputFile *, file, root->files)
        if (!file->is_selected && policy->levels[file->index])
            return;
    BaselineEntries stale =
        policy_stale_entries(&outcome->arena, policy, inspection_findings(inspection));
    for (size_t i = 0; i < stale.count && i < MAX_NAMED_STALE_ENTRIES; i++) {
        Identity identity = stale.items[i].accepts.identity;
        outcome_notice(outcome, false, "stale baseline entry: %.*s in %.*s \"%.*s\"%s%.*s",
                       STR_ARG(identity.rule), STR_ARG(identity.kind),
                       STR_ARG(identity.resource.length ? identity.resource : identity.file),
                       identity.element.length ? ", " : "", STR_ARG(identity.element));
    }
    if (stale.count)
        outcome_notice(outcome, false,
                       "%u stale %s for %s; \"dflint baseline --output %s\" drops them",
                       stale.count, stale.count == 1 ? "entry" : "entries", root->path.bytes,
                       policy->baseline->path.bytes);
}
