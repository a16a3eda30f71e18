// dflint profile RUN.json [PATH]
#include "report/profile/profile.h"
#include "base/path.h"
#include "cli/console.h"
#include "cli/lint_options.h"
#include "cli/run_file.h"

static const Option options[] = {
    {"format", "text|json", "How to print the profile (default: text)"},
    {"output", "FILE", "Write the profile to FILE"},
    LINT_OPTIONS,
    {"color", "auto|always|never", "When to use colour (default: auto)"},
    {NULL},
};

static int print_profiles(const Arguments *arguments, Profiles profiles, Str path, int status) {
    Buffer out = {0};
    Report report = {.out = &out, .uses_colour = output_uses_colour(arguments)};
    bool is_json = name_is(option_value(arguments, "format", "text"), "json");
    if (is_json)
        write_profiles_as_json(&report, profiles);
    else
        write_profiles_as_text(&report, profiles, path);
    return deliver_safely(arguments, &out, is_json ? SPELL_AS_JSON : SPELL_AS_TEXT, status);
}

static int run_profile(const Arguments *arguments) {
    MeasuredRuns runs = run_file_read(arguments->arena, arguments->operands.items[0], &(Str){0});
    if (!runs.count)
        return EXIT_TROUBLE;
    EngineOptions engine = {0};
    const char *problem = start_linting(arguments, &engine.flags);
    if (problem)
        return fail("%s", problem);
    // A finding that is already known still explains a slow run.
    engine.flags.skips_baseline = true;
    Str path = path_tidy(arguments->arena, operand_or_current_folder(arguments, 1));
    Workspace workspace = {0};
    workspace_add_path(&workspace, path);
    workspace_finish(&workspace);
    Outcome outcome;
    engine_run(&workspace, &engine, &outcome);
    int status = outcome_has_failure(&outcome) ? EXIT_TROUBLE : EXIT_CLEAN;
    if (!outcome.was_refused) {
        Profiles profiles = profiles_of(arguments->arena, runs, &workspace, outcome.diagnostics);
        status = print_profiles(arguments, profiles, path, status);
    }
    print_notices(&outcome);
    arena_release(&outcome.arena);
    arena_release(&workspace.arena);
    return status;
}

const Command command_profile = {
    .name = "profile",
    .operands = "RUN.json [PATH]",
    .min_operands = 1,
    .max_operands = 2,
    .summary = "Show where a data flow run spent its time, and what to try",
    .options = options,
    .run = run_profile,
};
