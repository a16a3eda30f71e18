// dflint baseline [PATH...] --output FILE
#include "base/path.h"
#include "cli/console.h"
#include "cli/lint_options.h"
#include "cli/operands.h"
#include "syntax/secrets/redaction.h"

static bool is_partly_named(const Root *root) {
    VEC_EACH (const InputFile *, file, root->files)
        if (!file->is_selected && file->folder_kind != RESOURCE_NONE)
            return true;
    return false;
}

// The rules that the command line turns off for this run. What the config turns off is gone.
static RuleSet *rules_left_out(Arena *arena, const Root *root, Flags flags) {
    RuleSet *left_out = ARENA_NEW(arena, RuleSet);
    Flags usual = flags;
    usual.selection = (Selection){0};
    PolicyLoader loaders[] = {{&flags}, {&usual}};
    Policy now;
    Policy always;
    bool narrows = flags.selection.select.count || flags.selection.ignore.count;
    // The run itself reports a config that does not load.
    if (narrows && !policy_load(&loaders[0], root, &now) &&
        !policy_load(&loaders[1], root, &always))
        for (size_t i = 0; i < MAX_RULES; i++)
            left_out->contains[i] = always.rules.contains[i] && !now.rules.contains[i];
    for (size_t i = 0; i < COUNT_OF(loaders); i++)
        policy_loader_release(&loaders[i]);
    return left_out;
}

// Finds the entries of the factories and rules that this run does not look at. Returns what is
// wrong, or NULL.
static const char *keep_others(Arena *arena, Str path, const Workspace *workspace, Flags flags,
                               BaselineEntries *kept) {
    Baseline old;
    // A missing or damaged file is written anew.
    if (baseline_read(arena, path, &old))
        return NULL;
    Map recorded = {.match_case = true};
    VEC_EACH (const Root *, root, workspace->roots) {
        BaselineEntries own = baseline_entries(arena, &old, root);
        if (is_partly_named(root) && own.count)
            return arena_format(
                arena,
                "recording a part of %s would drop the rest of it from %s; name the whole folder",
                root->path.bytes, path.bytes);
        const RuleSet *left_out = own.count ? rules_left_out(arena, root, flags) : NULL;
        VEC_EACH (BaselineEntry, entry, own)
            map_add(arena, &recorded, entry.factory, left_out);
    }
    Map seen = {.match_case = true}; // by factory, to Known
    VEC_EACH (BaselineEntry, entry, old.entries) {
        Str folder = path_join(arena, old.folder, entry.factory);
        // A merge can leave an entry twice.
        void **known = map_slot(arena, &seen, entry.factory);
        *known = *known ? *known : ARENA_NEW(arena, Known);
        const RuleSet *left_out = map_get(&recorded, entry.factory);
        const RuleEntry *rule = rule_named(entry.accepts.identity.rule);
        bool is_unseen = left_out ? rule && left_out->contains[rule - rule_registry]
                                  : name_is_masked(entry.factory) || file_exists(folder);
        if (is_unseen && ++*known_count(arena, *known, entry.accepts) == 1)
            VEC_PUSH(arena, *kept, entry);
    }
    return NULL;
}

// Ahead of the output filter, so that entries which it makes alike are added up.
static BaselineEntry masked(Arena *arena, BaselineEntry entry) {
    Identity *identity = &entry.accepts.identity;
    Str *names[] = {&entry.factory, &identity->file, &identity->resource, &identity->element,
                    &entry.accepts.about};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        *names[i] = redacted(arena, *names[i]);
    return entry;
}

// `entries` are those of the other factories and rules.
static int record(const Arguments *arguments, Str path, const Outcome *outcome,
                  BaselineEntries entries) {
    print_notices(outcome);
    // A baseline of what could not be read, or of nothing, would replace a good one.
    if (outcome_has_failure(outcome) || !outcome->tally.files)
        return fail("no baseline was written");
    Str folder = {0};
    const char *failure =
        file_real_path(arguments->arena, path_parent(arguments->arena, path).bytes, &folder);
    if (failure)
        return fail("could not write %s: %s", path.bytes, failure);
    Buffer out = {0};
    VEC_EACH (const Diagnostic *, diagnostic, outcome->diagnostics) {
        Str factory = path_between(arguments->arena, folder, diagnostic->root->real_path);
        VEC_EACH (Acceptance, acceptance, diagnostic->acceptances)
            VEC_PUSH(arguments->arena, entries,
                     masked(arguments->arena, (BaselineEntry){factory, acceptance}));
    }
    baseline_write(&out, entries);
    int status = deliver_output(arguments, &out, EXIT_CLEAN);
    if (status == EXIT_CLEAN)
        warn("recorded %u finding%s in %s", outcome->diagnostics.count,
             plural(outcome->diagnostics.count), path.bytes);
    return status;
}

static int run_baseline(const Arguments *arguments) {
    if (!option_is_given(arguments, "output"))
        return fail(
            "name the file to write, as in \"dflint baseline --output dflint-baseline.json\"");
    EngineOptions engine = {.keeps_copies = true, .detail.has_acceptances = true};
    const char *problem = start_linting(arguments, &engine.flags);
    if (problem)
        return fail("%s", problem);
    engine.flags.skips_baseline = true;
    Workspace workspace = {0};
    add_operands(arguments, &workspace);
    workspace_finish(&workspace);
    Str path = option_path(arguments, "output");
    BaselineEntries kept = {0};
    problem = keep_others(arguments->arena, path, &workspace, engine.flags, &kept);
    Outcome outcome = {0};
    if (!problem)
        engine_run(&workspace, &engine, &outcome);
    int status = problem ? fail("%s", problem) : record(arguments, path, &outcome, kept);
    arena_release(&outcome.arena);
    arena_release(&workspace.arena);
    return status;
}

const Command command_baseline = {
    .name = "baseline",
    .operands = "[PATH...]",
    .max_operands = SIZE_MAX,
    .summary = "Record today's findings, to hear only of new ones",
    .options = (const Option[]){{"output", "FILE", "The baseline to write"}, LINT_OPTIONS, {NULL}},
    .run = run_baseline,
};
