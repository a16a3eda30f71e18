// dflint diff OLD NEW | --base REV [PATH]
#include "report/diff/diff.h"
#include "base/path.h"
#include "cli/console.h"
#include "cli/lint_options.h"
#include "engine/base_revision.h"
#include "review/diff/diff.h"

static const Option options[] = {
    {"base", "REV", "Compare this Git revision with the work tree"},
    {"format", "text|markdown|json", "How to print the difference (default: text)"},
    {"output", "FILE", "Write the difference to FILE"},
    LINT_OPTIONS,
    {"color", "auto|always|never", "When to use colour (default: auto)"},
    {NULL},
};

static bool is_in_factory(Arena *arena, Str path) {
    file_real_path(arena, path.bytes, &path);
    return resource_kind_of_folder(path_name(path_parent(arena, path))) != RESOURCE_NONE;
}

// Each of these returns what went wrong, or NULL.
static const char *gather_paths(Arena *arena, const Str operands[2], DiffSide sides[2]) {
    const Str paths[2] = {path_tidy(arena, operands[OLD]), path_tidy(arena, operands[NEW])};
    FileKind kinds[2] = {0};
    for (size_t i = OLD; i <= NEW; i++) {
        bool is_link = false;
        const char *failure = file_kind(paths[i].bytes, &kinds[i], &is_link);
        if (!failure && kinds[i] == FILE_FOLDER)
            failure = file_real_path(arena, paths[i].bytes, &sides[i].folder);
        if (failure)
            return arena_format(arena, "could not read %s: %s", paths[i].bytes, failure);
        if (sides[i].folder.length && folder_is_in_root(arena, sides[i].folder))
            sides[i].folder = path_parent(arena, sides[i].folder);
    }
    if ((kinds[OLD] == FILE_FOLDER) != (kinds[NEW] == FILE_FOLDER))
        return "diff compares two files or two folders, not one of each";
    workspace_add_path(sides[NEW].workspace, paths[NEW]);
    // A loose copy of an earlier version is read in the factory of the new one.
    Str bytes = {0};
    if (kinds[OLD] == FILE_REGULAR && file_format(paths[OLD]) == file_format(paths[NEW]) &&
        !is_in_factory(arena, paths[OLD]) && is_in_factory(arena, paths[NEW]) &&
        !file_read(arena, paths[OLD].bytes, &bytes))
        workspace_add_unsaved(sides[OLD].workspace, paths[NEW], bytes);
    else
        workspace_add_path(sides[OLD].workspace, paths[OLD]);
    return NULL;
}

// `folder` is the user's spelling of `real`. Returns whether any file is within the real `wanted`.
static bool add_stored_files(Arena *arena, Workspace *workspace, StoredFiles files, Str folder,
                             Str real, Str wanted) {
    bool has_wanted = false;
    VEC_EACH (StoredFile, stored, files) {
        Str real_path = path_join(arena, real, stored.path);
        Str path = path_join(arena, folder, stored.path);
        has_wanted |=
            workspace_add_stored(workspace, path, real_path, stored.contents, wanted)->is_selected;
    }
    return has_wanted;
}

static const char *gather_revision(Arena *arena, Str path, Str revision, const Flags *flags,
                                   DiffSide sides[2]) {
    path = file_stored_spelling(arena, path_tidy(arena, path));
    FileKind kind = FILE_REGULAR;
    bool is_link = false;
    bool exists = !file_kind(path.bytes, &kind, &is_link);
    if (exists)
        workspace_add_path(sides[NEW].workspace, path);
    // Git needs a folder that is still there, and a factory's own folders need their siblings.
    Str folder = path;
    while (file_kind(folder.bytes, &kind, &is_link) || kind != FILE_FOLDER) {
        Str parent = path_parent(arena, folder);
        if (parent.length >= folder.length && !name_is(parent, "."))
            return arena_format(arena, "could not find %s", path.bytes);
        folder = parent;
    }
    Str real = folder;
    file_real_path(arena, folder.bytes, &real);
    Str wanted = path_join(arena, real, name_is(folder, ".") ? path : path_within(path, folder));
    bool is_recursive = !exists || str_equal(wanted, real);
    if (folder_is_in_root(arena, real)) {
        real = path_parent(arena, real);
        folder = path_parent(arena, folder);
        is_recursive = false;
    }
    sides[OLD].folder = sides[NEW].folder = real;
    RevisionQuery query = {revision,
                           real,
                           real,
                           wanted,
                           is_recursive,
                           .reads_absent = true,
                           .keeps_untouched = !exists,
                           .spares_checked_out = true};
    Revision stored;
    const char *failure = revision_read(arena, query, &stored);
    if (failure)
        return failure;
    bool is_stored =
        add_stored_files(arena, sides[OLD].workspace, stored.past, folder, real, wanted);
    is_stored |= add_stored_files(arena, sides[NEW].workspace, stored.absent, folder, real, wanted);
    // The past takes no context from the disk.
    VEC_EACH (Root *, root, sides[OLD].workspace->roots)
        root->is_complete = true;
    Workspace *present = sides[NEW].workspace;
    if (!exists)
        VEC_PUSH(&present->arena, present->trees, (WalkedTree){folder, real, real});
    note_unseen_submodules(&present->arena, present, flags, query, &present->notices);
    if (!exists && !is_stored && !present->notices.count)
        return arena_format(arena, "%s is neither in the work tree nor in %s", path.bytes,
                            revision.bytes);
    return NULL;
}

static int print_diff(const Arguments *arguments, const Diff *diff) {
    Buffer out = {0};
    Report report = {&diff->outcome, &out, output_uses_colour(arguments)};
    Str format = option_value(arguments, "format", "text");
    Spelling spelling = SPELL_AS_TEXT;
    if (name_is(format, "json")) {
        write_diff_as_json(&report, diff);
        spelling = SPELL_AS_JSON;
    } else if (name_is(format, "markdown")) {
        write_diff_as_markdown(&report, diff);
        spelling = SPELL_AS_ENTITY;
    } else {
        write_diff_as_text(&report, diff);
    }
    return deliver_safely(arguments, &out, spelling,
                          diff->resources.count ? EXIT_FINDINGS : EXIT_CLEAN);
}

// "No differences" would pass a wrong path for a harmless change.
static void fail_if_nothing_was_compared(StrVec operands, Outcome *outcome) {
    if (outcome->tally.files || outcome_has_failure(outcome))
        return;
    const char *place = operands.count ? operands.items[OLD].bytes : "the current folder";
    if (operands.count > 1)
        place = arena_format(&outcome->arena, "%s or %s", place, operands.items[NEW].bytes);
    outcome_notice(outcome, true, "found no Data Factory or Synapse files to compare in %s%s",
                   place, outcome->is_all_excluded ? " that the config does not exclude" : "");
}

static int compare(const Arguments *arguments, const DiffSide sides[2], Flags flags) {
    workspace_finish(sides[OLD].workspace);
    workspace_finish(sides[NEW].workspace);
    // A finding that the baseline holds can still be resolved.
    flags.skips_baseline = true;
    Diff diff;
    diff_workspaces(&diff, sides[OLD], sides[NEW], &flags);
    fail_if_nothing_was_compared(arguments->operands, &diff.outcome);
    int status = outcome_has_failure(&diff.outcome) ? EXIT_TROUBLE : print_diff(arguments, &diff);
    print_notices(&diff.outcome);
    arena_release(&diff.outcome.arena);
    return status;
}

static int run_diff(const Arguments *arguments) {
    StrVec operands = arguments->operands;
    bool has_base = option_is_given(arguments, "base");
    if (has_base == (operands.count == 2))
        return fail("usage: dflint diff %s", arguments->command->operands);
    Flags flags;
    const char *problem = start_linting(arguments, &flags);
    if (problem)
        return fail("%s", problem);
    Workspace workspaces[2] = {0};
    DiffSide sides[2] = {{&workspaces[OLD]}, {&workspaces[NEW]}};
    problem = has_base ? gather_revision(arguments->arena, operand_or_current_folder(arguments, 0),
                                         option_value(arguments, "base", ""), &flags, sides)
                       : gather_paths(arguments->arena, operands.items, sides);
    int status = problem ? fail("%s", problem) : compare(arguments, sides, flags);
    arena_release(&workspaces[OLD].arena);
    arena_release(&workspaces[NEW].arena);
    return status;
}

const Command command_diff = {
    .name = "diff",
    .operands = "OLD NEW | --base REV [PATH]",
    .max_operands = 2,
    .summary = "Say what changed in a factory, the dangerous changes first",
    .options = options,
    .run = run_diff,
};
