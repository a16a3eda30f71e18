#include "cli/factories.h"

#include "base/parallel.h"
#include "base/path.h"
#include "cli/console.h"

static bool is_selected(const Factory *factory) {
    VEC_EACH (const Resource *, resource, factory->resources)
        if (resource->document->file->is_selected)
            return true;
    return false;
}

static void add_analyses(Factories *factories, bool of_templates) {
    VEC_EACH (const Inspection *, inspection, factories->inspections)
        VEC_EACH (const Factory *, factory, inspection->project.factories)
            if (is_selected(factory) &&
                (factory->resources.items[0]->template != NULL) == of_templates)
                VEC_PUSH(&factories->workspace.arena, factories->analyses,
                         inspection->analyses.items[factory->index]);
}

static void open_root(void *context, size_t index) {
    const Factories *factories = context;
    inspection_open(factories->inspections.items[index], factories->workspace.roots.items[index],
                    factories->has_rules ? &factories->policy : NULL, SCOPE_WHOLE);
    inspection_analyse(factories->inspections.items[index]);
    if (factories->has_rules)
        inspection_lint(factories->inspections.items[index]);
}

bool factories_load(Factories *factories, Str path) {
    return factories_load_with(factories, path, "");
}

bool factories_load_with(Factories *factories, Str path, const char *rules) {
    *factories = (Factories){.has_rules = *rules};
    Workspace *workspace = &factories->workspace;
    for (Str list = str(rules); list.length;)
        rule_set_change(&workspace->arena, &factories->policy.rules, str_next_field(&list, ','),
                        true);
    workspace_add_path(workspace, path_tidy(&workspace->arena, path));
    workspace_finish(workspace);
    VEC_EACH (Notice, notice, workspace->notices) {
        warn("%s", notice.message);
        if (notice.is_failure)
            return false;
    }
    while (factories->inspections.count < workspace->roots.count)
        VEC_PUSH(&workspace->arena, factories->inspections,
                 ARENA_NEW(&workspace->arena, Inspection));
    parallel_start(parallel_default_jobs());
    parallel_for(workspace->roots.count, open_root, factories);
    VEC_EACH (Inspection *, inspection, factories->inspections)
        VEC_EACH (Finding *, finding, inspection->lint.unsuppressed)
            VEC_PUSH(&workspace->arena, factories->findings, finding);
    add_analyses(factories, false);
    if (!factories->analyses.count)
        add_analyses(factories, true);
    if (!factories->analyses.count)
        warn(NOTHING_TO_CHECK " in %s", path.bytes);
    return factories->analyses.count > 0;
}

void factories_release(Factories *factories) {
    VEC_EACH (Inspection *, inspection, factories->inspections)
        inspection_close(inspection);
    arena_release(&factories->workspace.arena);
}
