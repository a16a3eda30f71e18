// dflint check [PATH...]
#include "cli/console.h"
#include "cli/lint_options.h"
#include "cli/operands.h"
#include "engine/notices.h"
#include "load/git/commit_files.h"
#include "report/terminal.h"

static const Option options[] = {
    {"fix", NULL, "Apply the safe fixes, which keep what every sink writes"},
    {"unsafe-fixes", NULL, "With --fix or --diff, also those that may change results"},
    {"diff", NULL, "Print the fixes as a patch, and write nothing"},
    {"format", FORMAT_NAMES, "How to print findings (default: full)"},
    {"statistics", NULL, "Print counts by rule in place of the findings"},
    {"output", "FILE", "Write the report to FILE"},
    LINT_OPTIONS,
    {"baseline", "FILE", "Leave out the findings that this baseline records"},
    {"base", "REV", "Leave out the findings that this Git revision already had"},
    {"staged", NULL, "For Git hooks: report only what the commit adds"},
    {"fail-on", "error|warning|note|never", "The least severity that exits 1 (default: warning)"},
    {"stdin-filename", "NAME", "The file that \"-\", standard input, stands for"},
    {"color", "auto|always|never", "When to use colour (default: auto)"},
    {NULL},
};

static bool has_dash(const Arguments *arguments) {
    VEC_EACH (Str, path, arguments->operands)
        if (name_is(path, "-"))
            return true;
    return false;
}

// Returns why standard input could not be read, or NULL.
static const char *gather_files(const Arguments *arguments, Workspace *workspace, Str *piped) {
    bool has_name = option_is_given(arguments, "stdin-filename");
    bool reads_input = has_name || has_dash(arguments);
    if (arguments->operands.count || !has_name)
        add_operands(arguments, workspace);
    const char *failure = reads_input ? standard_input_read(&workspace->arena, piped) : NULL;
    if (reads_input && !failure && has_name)
        workspace_add_unsaved(workspace, option_value(arguments, "stdin-filename", ""), *piped);
    else if (reads_input && !failure)
        workspace_add_memory(workspace, str("-"), *piped)->is_named = true;
    workspace_finish(workspace);
    return failure;
}

static int exit_status(const Arguments *arguments, const Outcome *outcome) {
    if (outcome_has_failure(outcome))
        return EXIT_TROUBLE;
    bool is_patch = option_is_given(arguments, "diff");
    // With --staged, the commit would go ahead without the fixes.
    if ((is_patch || option_is_given(arguments, "staged")) && outcome->changed_files.count)
        return EXIT_FINDINGS;
    // An empty patch says nothing of what could not be parsed.
    VEC_EACH (const Diagnostic *, diagnostic, outcome->diagnostics)
        if (diagnostic->fails && (!is_patch || reports_unparsed_text(diagnostic->rule)))
            return EXIT_FINDINGS;
    return EXIT_CLEAN;
}

static int print_patch(const Arguments *arguments, const Outcome *outcome, int status) {
    Buffer out = {0};
    VEC_EACH (ChangedFile, changed, outcome->changed_files)
        buffer_add(&out, changed.patch);
    status = deliver_patch(arguments, &out, status);
    size_t files = outcome->changed_files.count;
    size_t fixes = outcome->tally.fixes;
    fprintf(stderr, "Would apply %zu fix%s to %zu file%s.\n", fixes, fixes == 1 ? "" : "es", files,
            plural(files));
    return status;
}

// With --fix on standard input, standard output is the fixed text and the report moves aside.
static int print_fixed_input(const Arguments *arguments, const Outcome *outcome, Str piped,
                             int status) {
    VEC_EACH (ChangedFile, changed, outcome->changed_files)
        piped = changed.bytes.bytes ? changed.bytes : piped;
    Buffer out = {0};
    buffer_add(&out, piped);
    return print_fixed_file(arguments, &out, status);
}

static int print_report(const Arguments *arguments, const Format *format,
                        const EngineOptions *engine, const Outcome *outcome, Str piped,
                        int status) {
    bool echoes_input = piped.bytes && option_is_given(arguments, "fix");
    bool is_to_file = option_is_given(arguments, "output");
    Buffer out = {0};
    Buffer aside = {0};
    Buffer *target = echoes_input && !is_to_file ? &aside : &out;
    report_write(format, &(Report){outcome, target, target == &out && output_uses_colour(arguments),
                                   option_is_given(arguments, "select"), engine});
    if (!format->includes_summary || is_to_file)
        print_summary(&(Report){outcome, &aside, false});
    if (echoes_input)
        status = print_fixed_input(arguments, outcome, piped, status);
    status = deliver_output(arguments, &out, status);
    print_aside(&aside);
    if (format->max_findings && outcome->diagnostics.count > format->max_findings)
        warn("the %s report holds only the worst %zu findings", format->name, format->max_findings);
    return status;
}

// NULL when --statistics does not go with it.
static const Format *chosen_format(const Arguments *arguments) {
    const Format *format = format_named(option_value(arguments, "format", "full"));
    return option_is_given(arguments, "statistics") ? statistics_format(format) : format;
}

static bool will_fix(const Arguments *arguments) {
    return option_is_given(arguments, "diff") || option_is_given(arguments, "fix");
}

// `comparison` is a line on what --staged compared, or NULL.
static int check_workspace(const Arguments *arguments, const Workspace *workspace,
                           EngineOptions engine, Str piped, const char *comparison) {
    const Format *format = chosen_format(arguments);
    engine.is_dry_run = option_is_given(arguments, "diff");
    engine.detail = engine.is_dry_run ? (Detail){0} : format->detail;
    if (will_fix(arguments))
        engine.fix_level = option_is_given(arguments, "unsafe-fixes") ? APPLY_ALL : APPLY_SAFE;
    Outcome outcome;
    engine.announces_fixes = true;
    engine_run(workspace, &engine, &outcome);
    if (comparison && outcome.tally.files && !outcome.was_refused)
        outcome_notice(&outcome, false, "%s", comparison);
    if (!engine.base.commit)
        fail_if_nothing_was_checked(arguments, &outcome);
    int status = exit_status(arguments, &outcome);
    if (!outcome.was_refused)
        status = engine.is_dry_run
                     ? print_patch(arguments, &outcome, status)
                     : print_report(arguments, format, &engine, &outcome, piped, status);
    // Most commits have nothing of ours.
    if (!engine.base.commit || outcome.tally.files || outcome_has_failure(&outcome))
        print_notices(&outcome);
    arena_release(&outcome.arena);
    return status;
}

static int check_paths(const Arguments *arguments, Workspace *workspace, EngineOptions engine,
                       const char *comparison) {
    Str piped = {0};
    const char *failure = gather_files(arguments, workspace, &piped);
    return failure ? fail("could not read standard input: %s", failure)
                   : check_workspace(arguments, workspace, engine, piped, comparison);
}

static int check_commit(const Arguments *arguments, Workspace *workspace, EngineOptions engine) {
    Commit commit;
    const char *failure = commit_find(arguments->arena, arguments->operands, &commit);
    if (!failure && commit.is_compared)
        failure = workspace_of_commit(workspace, &commit, will_fix(arguments));
    if (failure)
        return fail("--staged: %s", failure);
    // A commit is compared with HEAD anyway, and the first has none.
    if (commit.is_compared && str_equal(engine.base.revision, str("HEAD")))
        engine.base.revision = (Str){0};
    const char *comparison = commit.comparison;
    if (engine.base.revision.bytes)
        comparison = arena_format(arguments->arena, "compared with %s", engine.base.revision.bytes);
    if (!commit.is_compared)
        return check_paths(arguments, workspace, engine, comparison);
    engine.base.commit = &commit;
    return check_workspace(arguments, workspace, engine, (Str){0}, comparison);
}

static int run_check(const Arguments *arguments) {
    EngineOptions engine = {0};
    if (arguments->operands.count && !has_dash(arguments) &&
        option_is_given(arguments, "stdin-filename"))
        return fail("--stdin-filename names standard input; add \"-\" to the paths to read it");
    if (option_is_given(arguments, "statistics") && option_is_given(arguments, "diff"))
        return fail("--statistics counts findings, but --diff prints a patch; choose one");
    bool is_hook = option_is_given(arguments, "staged");
    if (is_hook && (has_dash(arguments) || option_is_given(arguments, "stdin-filename")))
        return fail("--staged checks a commit, and cannot read standard input");
    if (!chosen_format(arguments))
        return fail(
            "--statistics prints a table, or JSON with --format json; %s has no place for counts",
            option_value(arguments, "format", "").bytes);
    const char *problem = start_linting(arguments, &engine.flags);
    if (problem)
        return fail("%s", problem);
    if (option_is_given(arguments, "base"))
        engine.base.revision = option_value(arguments, "base", "");
    Workspace workspace = {0};
    int status = is_hook ? check_commit(arguments, &workspace, engine)
                         : check_paths(arguments, &workspace, engine, NULL);
    arena_release(&workspace.arena);
    return status;
}

const Command command_check = {
    .name = "check",
    .operands = "[PATH...]",
    .max_operands = SIZE_MAX,
    .summary = "Check factories, templates or scripts, and fix them",
    .options = options,
    .run = run_check,
};
