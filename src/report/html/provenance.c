#include "report/html/provenance.h"

#include "base/path.h"
#include "load/git/git.h"
#include "load/git/revision.h"
#include "review/diff/parts.h"

json_t *options_json(const EngineOptions *options) {
    const Selection *selection = &options->flags.selection;
    return json_pack("{so sb s{so so so}}", "base", json_of_optional(options->base.revision),
                     "is_staged", options->base.commit != NULL, "selection", "select",
                     json_of_texts(selection->select), "extend-select",
                     json_of_texts(selection->extend), "ignore", json_of_texts(selection->ignore));
}

// Empty when Git fails, as it does before the first commit.
static Str ask_git(Arena *arena, Str folder, const char *const *words) {
    Str output = {0};
    return git_run(arena, folder, words, (Str){0}, &output) ? (Str){0} : str_trim(output);
}

static json_t *read_revision(Arena *arena, Str top, Str base) {
    Str lines = ask_git(arena, top, GIT_WORDS("rev-parse", "HEAD", "--abbrev-ref", "HEAD", "--"));
    Str commit = str_next_field(&lines, '\n');
    Str branch = str_next_field(&lines, '\n');
    if (!commit.length)
        return json_null();
    if (base.length)
        base = ask_git(arena, top,
                       GIT_WORDS("rev-parse", "--verify", "--quiet", "--end-of-options",
                                 arena_format(arena, "%.*s^{commit}", STR_ARG(base))));
    return json_pack("{so so so}", "commit", json_of_text(commit), "branch",
                     str_equal(branch, str("HEAD")) ? json_null() : json_of_text(branch), "base",
                     json_of_optional(base));
}

// Without contents of its own, a file is as the disk has it.
static Str contents_of(Arena *arena, const InputFile *file) {
    Str contents = file->contents;
    return contents.bytes || !file_read(arena, file->path.bytes, &contents) ? contents : (Str){0};
}

// "git status" could run filters that the repository's config names, and would count any file.
static bool has_edits(const Root *root) {
    Workspace past = {0};
    Arena *arena = &past.arena;
    bool is_read = !workspace_add_revision(&past, root, str("HEAD"));
    const Root *committed = past.roots.count ? past.roots.items[0] : &(Root){0};
    bool differs = false;
    VEC_EACH (const InputFile *, old, committed->files)
        differs |= !map_get(&root->files_by_path, old->path_in_root) && !file_exists(old->path);
    VEC_EACH (const InputFile *, file, root->files) {
        const InputFile *old = map_get(&committed->files_by_path, file->path_in_root);
        if (!old)
            differs |= !file->is_behind_link && file_is_walked(path_name(file->path));
        else if (!differs && (old->contents.bytes || file->contents.bytes))
            differs = !is_same_text(contents_of(arena, old), contents_of(arena, file));
    }
    arena_release(arena);
    return is_read && differs;
}

json_t *revision_json(json_t *known, const Root *root, Str base) {
    Arena arena = {0};
    Str top = path_is_absolute(root->real_path) ? repository_around(&arena, root->real_path).top
                                                : (Str){0};
    const char *key = arena_copy(&arena, top).bytes;
    if (!json_object_get(known, key))
        json_object_set_new_nocheck(known, key,
                                    top.length ? read_revision(&arena, top, base) : json_null());
    json_t *revision = json_copy(json_object_get(known, key));
    if (json_is_object(revision))
        json_object_set_new(revision, "has_edits", json_boolean(has_edits(root)));
    arena_release(&arena);
    return revision;
}
