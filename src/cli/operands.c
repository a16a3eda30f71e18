#include "cli/operands.h"

#include "base/glob.h"
#include "base/path.h"
#include "base/platform.h"

static int compare_paths(const void *a, const void *b) {
    return str_compare(*(const Str *)a, *(const Str *)b);
}

// As a shell does, a wildcard passes over what is hidden.
static void add_matches(Arena *arena, Str folder, Str pattern, StrVec *matches) {
    Glob glob = {0};
    if (glob_read(pattern, &glob))
        return;
    FolderEntries entries = {0};
    folder_list(arena, folder.bytes, &entries);
    VEC_EACH (FolderEntry, entry, entries) {
        bool is_hidden = entry.is_hidden || str_starts_with(entry.name, ".");
        if ((!is_hidden || str_starts_with(pattern, ".")) && glob_matches(&glob, entry.name))
            VEC_PUSH(arena, *matches, path_join(arena, folder, entry.name));
    }
}

static StrVec expand_wildcards(Arena *arena, Str pattern) {
    size_t top = path_top_length(pattern);
    StrVec paths = {0};
    VEC_PUSH(arena, paths, top ? arena_copy(arena, str_slice(pattern, 0, top)) : str("."));
    for (Str rest = str_from(pattern, top); rest.length;) {
        Str part = str_next_field(&rest, '/');
        StrVec deeper = {0};
        VEC_EACH (Str, folder, paths) {
            Str path = path_join(arena, folder, part);
            if (str_contains(part, "*") || str_contains(part, "?"))
                add_matches(arena, folder, part, &deeper);
            else if (file_exists(path))
                VEC_PUSH(arena, deeper, path);
        }
        paths = deeper;
    }
    VEC_SORT(paths, compare_paths);
    return paths;
}

static void add_operand(Arena *arena, Str operand, Workspace *workspace) {
    Str path = path_tidy(arena, operand);
    if (SHELL_EXPANDS_WILDCARDS || !strpbrk(path.bytes, "*?")) {
        workspace_add_path(workspace, path);
        return;
    }
    StrVec matches = expand_wildcards(arena, path);
    VEC_EACH (Str, match, matches)
        workspace_add_path(workspace, match);
    if (!matches.count)
        VEC_PUSH(&workspace->arena, workspace->notices,
                 (Notice){arena_format(arena, "nothing matches %s", path.bytes), true});
}

void add_operands(const Arguments *arguments, Workspace *workspace) {
    if (!arguments->operands.count)
        workspace_add_path(workspace, str("."));
    VEC_EACH (Str, path, arguments->operands)
        if (!name_is(path, "-"))
            add_operand(arguments->arena, path, workspace);
}

// A hook hands over whatever JSON was staged, but a folder without a factory is a wrong path.
static Str first_folder(const Arguments *arguments) {
    VEC_EACH (Str, operand, arguments->operands) {
        Str path = path_tidy(arguments->arena, operand);
        FileKind kind = FILE_REGULAR;
        bool is_link = false;
        if (!file_kind(path.bytes, &kind, &is_link) && kind == FILE_FOLDER)
            return path;
    }
    bool is_piped = option_is_given(arguments, "stdin-filename");
    return arguments->operands.count || is_piped ? (Str){0} : str(".");
}

void fail_if_nothing_was_checked(const Arguments *arguments, Outcome *outcome) {
    Tally tally = outcome->tally;
    if (outcome_has_failure(outcome) || outcome->is_all_excluded)
        return;
    if (tally.unchecked_flows && !tally.flows && !tally.pipelines) {
        outcome_notice(outcome, true,
                       "found nothing to check but script that is known only at deployment");
    } else if (!tally.files && first_folder(arguments).length) {
        outcome->empty_path = first_folder(arguments);
        outcome_notice(outcome, true, "%s in %s", outcome_lack(outcome), outcome->empty_path.bytes);
    }
}
