#include "engine/base_revision.h"

#include "base/path.h"
#include "load/earlier_project.h"
#include "load/git/commit_files.h"

typedef struct {
    Arena *arena;
    Inspection *present;
    Known *known;
    bool will_fix;
    Map spared; // the files, by path in the root, whose findings are not learnt
} Comparison;

// Those that nothing has excused so far.
static Findings open_findings(Arena *arena, Inspection *present) {
    Findings all = inspection_findings(present);
    Findings open = {0};
    VEC_EACH (Finding *, finding, all)
        if (!finding->is_known)
            VEC_PUSH(arena, open, finding);
    return open;
}

static bool is_spared(const Comparison *comparison, Place place) {
    return map_get(&comparison->spared, place.document->file->path_in_root);
}

// With several pasts, the one that had most of a finding counts.
static void learn_findings(Comparison *comparison, Findings findings) {
    Arena scratch = {0};
    Known counted = {0};
    VEC_EACH (const Finding *, finding, findings) {
        bool is_left_out = is_spared(comparison, finding->place);
        VEC_EACH (Related, related, finding->related)
            is_left_out |= is_spared(comparison, related.place);
        Acceptances acceptances =
            is_left_out ? (Acceptances){0} : acceptances_of(&scratch, finding);
        VEC_EACH (Acceptance, acceptance, acceptances) {
            size_t count = ++*known_count(&scratch, &counted, acceptance);
            size_t *known = known_count(comparison->arena, comparison->known, acceptance);
            *known = count > *known ? count : *known;
            known_add_hints(comparison->arena, comparison->known, acceptance);
        }
    }
    arena_release(&scratch);
    comparison->present->has_findings = false;
}

static void focus_on(const Root *past, Place place, bool *focus) {
    const InputFile *file = map_get(&past->files_by_path, place.document->file->path_in_root);
    if (file)
        focus[file->index] = true;
}

// Checks the past for the rules of the open findings: in the files that those point to or, with
// `is_whole`, in all. Returns whether a wider check could excuse more.
static bool lint_past(Comparison *comparison, const Root *root, bool is_whole) {
    Inspection *present = comparison->present;
    Policy policy = {.config = present->policy->config};
    Inspection past = {.policy = &policy};
    policy.is_checked = ARENA_ARRAY(&past.arena, bool, root->files.count);
    // A fix may uncover a finding of any rule, and a marker may be meant for any.
    bool needs_all = is_whole && comparison->will_fix;
    Findings open = open_findings(&past.arena, present);
    VEC_EACH (const Finding *, finding, open) {
        needs_all |= finding->rule->check_marker != NULL;
        policy.rules.contains[rule_index(finding->rule)] = true;
        focus_on(root, finding->place, policy.is_checked);
        VEC_EACH (Related, related, finding->related)
            focus_on(root, related.place, policy.is_checked);
    }
    if (needs_all)
        policy.rules = present->policy->rules;
    past.scope = is_whole || needs_all ? SCOPE_WHOLE : SCOPE_ONLY_CHECKED;
    if (open.count) {
        project_load_earlier(&past.project, root, &present->project);
        learn_findings(comparison, inspection_lint(&past).unsuppressed);
    }
    inspection_close(&past);
    return open.count && past.scope != SCOPE_WHOLE;
}

static void learn_root(Comparison *comparison, Root *root) {
    const Project *present = &comparison->present->project;
    if (project_is_same_as(present, root)) {
        learn_findings(comparison, inspection_lint(comparison->present).unsuppressed);
        return;
    }
    // What a sparse checkout lacks is left out of the past too.
    root->left_out = present->root->left_out;
    root->is_in_git = present->root->is_in_git;
    VEC_EACH (InputFile *, file, root->files) {
        const InputFile *later = map_get(&present->root->files_by_path, file->path_in_root);
        file->is_named = later && later->is_named;
    }
    // The first pass nearly always does it, but a rule may report in one file as it checks another.
    if (lint_past(comparison, root, false))
        lint_past(comparison, root, true);
}

// `parent` is one of the commit's, or NULL for the revision.
static const char *learn_past(Comparison *comparison, Base base, const ChangeSet *parent) {
    const Root *root = comparison->present->project.root;
    if (!open_findings(&comparison->present->arena, comparison->present).count)
        return parent ? NULL : revision_verify(comparison->arena, root, base.revision);
    Workspace past = {0};
    const char *problem = parent ? workspace_add_parent(&past, root, base.commit, parent)
                                 : workspace_add_revision(&past, root, base.revision);
    workspace_finish(&past);
    if (problem)
        problem = arena_copy(comparison->arena, str(problem)).bytes;
    else if (past.roots.count)
        learn_root(comparison, past.roots.items[0]);
    arena_release(&past.arena);
    return problem;
}

// A revision that the user names judges the files that the commit changes. Its parents still excuse
// what is in the others.
static void spare_changed_files(Comparison *comparison, const Commit *commit) {
    Str root = comparison->present->project.root->real_path;
    GitChanges changes = changes_in_root(&commit->parents.items[0], root);
    VEC_EACH (const GitChange *, change, changes)
        map_add(comparison->arena, &comparison->spared, path_within(change->path, root), change);
}

const char *learn_base(Arena *arena, Policy *policy, Inspection *present, Base base,
                       bool will_fix) {
    if (!base.revision.bytes && !base.commit)
        return NULL;
    // Fixing needs more rules, and would run them all again.
    if (will_fix)
        inspection_guard_fixes(present);
    Comparison comparison = {arena, present, &policy->at_base, will_fix, {.match_case = true}};
    const char *problem = base.revision.bytes ? learn_past(&comparison, base, NULL) : NULL;
    if (base.revision.bytes && base.commit)
        spare_changed_files(&comparison, base.commit);
    for (size_t i = 0; base.commit && i < base.commit->parents.count && !problem; i++)
        problem = learn_past(&comparison, base, &base.commit->parents.items[i]);
    return problem;
}

// Whether the config would exclude any file in it.
static bool is_excluded(const Flags *flags, Str folder) {
    Workspace probe = {0};
    workspace_add_unsaved(&probe, path_join(&probe.arena, folder, str("\1")), str(""));
    PolicyLoader loader = {.flags = flags};
    Policy policy;
    bool is_checked = policy_load(&loader, probe.roots.items[0], &policy) || policy.is_checked[0];
    policy_loader_release(&loader);
    arena_release(&probe.arena);
    return !is_checked;
}

static Notice notice_of(Arena *arena, Str path, Str revision, bool is_unchanged) {
    if (is_unchanged)
        return (Notice){arena_format(
            arena,
            "the submodule %s is not checked out, and records the same commit as at \"%.*s\"",
            path.bytes, STR_ARG(revision))};
    return (Notice){
        arena_format(arena,
                     "the submodule %s is not checked out, so what changed in it since \"%.*s\" "
                     "was not read; "
                     "run \"git submodule update --init --recursive\", or exclude it in the config",
                     path.bytes, STR_ARG(revision)),
        true};
}

void note_unseen_submodules(Arena *arena, const Workspace *workspace, const Flags *flags,
                            RevisionQuery query, Notices *notices) {
    Map noted = {.match_case = true};
    query.is_recursive = true;
    VEC_EACH (WalkedTree, tree, workspace->trees) {
        query.folder = tree.real_path;
        query.named_folder = tree.named_folder;
        UnseenSubmodules submodules = revision_unseen_submodules(arena, query);
        VEC_EACH (UnseenSubmodule, submodule, submodules) {
            Str path = path_tidy(arena, path_join(arena, tree.path, submodule.path));
            if ((query.reads_absent || !(submodule.is_unchanged || submodule.is_skipped)) &&
                map_add(arena, &noted, path, workspace) && !is_excluded(flags, path))
                VEC_PUSH(arena, *notices,
                         notice_of(arena, path, query.revision, submodule.is_unchanged));
        }
    }
}
