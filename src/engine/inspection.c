#include "engine/inspection.h"

#include "base/hazard.h"
#include "load/neighbourhood.h"

void inspection_open(Inspection *inspection, const Root *root, const Policy *policy,
                     InspectionScope scope) {
    *inspection = (Inspection){.policy = policy, .scope = scope};
    if (scope == SCOPE_AROUND_CHECKED)
        project_load_around(&inspection->project, root, policy->is_checked);
    else
        project_load(&inspection->project, root);
}

static void drop_results(Inspection *inspection) {
    VEC_EACH (Analysis *, analysis, inspection->analyses)
        analysis_free(analysis);
    arena_release(&inspection->arena);
    inspection->analyses = (Analyses){0};
    inspection->has_lint = inspection->has_findings = false;
}

void inspection_close(Inspection *inspection) {
    drop_results(inspection);
    project_release(&inspection->project);
}

Document *inspection_swap(Inspection *inspection, size_t index, Document *document) {
    drop_results(inspection);
    Document *previous = inspection->project.documents[index];
    inspection->project.documents[index] = document;
    inspection->needs_linking = true;
    return previous;
}

void inspection_guard_fixes(Inspection *inspection) {
    if (!inspection->guards_fixes)
        inspection->has_lint = inspection->has_findings = false;
    inspection->guards_fixes = true;
}

void inspection_narrow(Inspection *inspection, const RuleSet *rules) {
    inspection->only_rules = rules;
    inspection->has_lint = inspection->has_findings = false;
}

void inspection_analyse(Inspection *inspection) {
    if (inspection->needs_linking)
        project_link(&inspection->project);
    inspection->needs_linking = false;
    if (inspection->analyses.count)
        return;
    VEC_EACH (const Factory *, factory, inspection->project.factories) {
        Analysis *analysis = analysis_new(factory);
        VEC_PUSH(&inspection->arena, inspection->analyses, analysis);
    }
}

static void run_rules(Inspection *inspection) {
    const Policy *policy = inspection->policy;
    LintRequest request = {policy->rules, policy->config,
                           inspection->scope == SCOPE_ONLY_CHECKED ? policy->is_checked
                                                                   : inspection->project.focus};
    for (size_t i = 0; inspection->only_rules && i < rule_count; i++)
        request.rules.contains[i] &= inspection->only_rules->contains[i];
    if (HAZARD(inspection->guards_fixes))
        rule_set_change(&inspection->arena, &request.rules, str(group_name(GROUP_CORRECTNESS)),
                        true);
    inspection_analyse(inspection);
    inspection->lint =
        lint_run(&inspection->arena, &inspection->project, inspection->analyses, request);
    inspection->has_lint = true;
}

Lint inspection_lint(Inspection *inspection) {
    if (inspection->has_lint)
        return inspection->lint;
    run_rules(inspection);
    for (unsigned missed; HAZARD((missed = inspection->project.factories.items[0]->missed));) {
        drop_results(inspection);
        project_load_deferred(&inspection->project, NULL, missed);
        run_rules(inspection);
    }
    return inspection->lint;
}

Findings inspection_findings(Inspection *inspection) {
    Lint lint = inspection_lint(inspection);
    if (!inspection->has_findings)
        inspection->findings =
            policy_select(&inspection->arena, inspection->policy, lint.unsuppressed);
    inspection->has_findings = true;
    return inspection->findings;
}

Findings inspection_findings_under(Arena *arena, Inspection *inspection, const Policy *policy) {
    inspection_analyse(inspection);
    LintRequest request = {policy->rules, policy->config, policy->is_checked};
    Lint lint = lint_run(arena, &inspection->project, inspection->analyses, request);
    return policy_select(arena, policy, lint.unsuppressed);
}

const Analysis *inspection_analysis(const Inspection *inspection, const Resource *resource) {
    return inspection->analyses.items[resource->factory->index];
}

const Flow *inspection_flow(const Inspection *inspection, const Resource *resource) {
    return analysis_flow(inspection_analysis(inspection, resource), resource);
}
