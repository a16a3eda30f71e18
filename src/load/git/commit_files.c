#include "load/git/commit_files.h"

#include "base/path.h"
#include "load/git/index.h"
#include "load/reader.h"

typedef struct {
    Workspace *workspace;
    const Commit *commit;
    Str here; // real
    VEC(Root *) roots;
    Map taken;          // by path
    ChangeSet unstaged; // from the commit to the disk
    Map tracked;        // from the top of the work tree
    bool will_fix;
} Gathering;

// Repositories are full of JSON that is not ours, and a commit of that must not load a factory.
static bool touches_a_factory(Arena *arena, const GitChange *change, bool is_named) {
    if (folder_is_in_root(arena, path_parent(arena, change->path)))
        return true;
    if (change->is_deleted)
        return false;
    Document *document = document_load(&(InputFile){change->path, .is_named = is_named});
    bool is_ours = document->form != FORM_UNRELATED || document->read_failure;
    document_free(document);
    return is_ours;
}

static void find_roots(Gathering *gathering) {
    Arena *arena = &gathering->workspace->arena;
    Map seen = {.match_case = true};
    VEC_EACH (const GitChange *, change, gathering->commit->taken) {
        map_add(arena, &gathering->taken, change->path, change);
        bool is_named = map_get(&gathering->commit->named, change->path) && !change->is_deleted;
        if (!touches_a_factory(arena, change, is_named))
            continue;
        Str path = path_between(arena, gathering->here, change->path);
        Root *root = workspace_add_root_of(gathering->workspace, path, change->path);
        if (map_add(arena, &seen, root->real_path, root))
            VEC_PUSH(arena, gathering->roots, root);
        if (is_named && file_exists(path))
            workspace_add_path(gathering->workspace, path);
    }
}

static Str real_path_in(Arena *arena, const Root *root, const InputFile *file) {
    return path_join(arena, root->real_path, file->path_in_root);
}

// Those of the root's files that the other side of the changes has.
static GitChanges stored_files(Arena *arena, const Root *root, const ChangeSet *set) {
    GitChanges changes = changes_in_root(set, root->real_path);
    GitChanges stored = {0};
    VEC_EACH (const GitChange *, change, changes)
        if (change->old_object.length &&
            (file_is_walked(path_name(change->path)) ||
             map_get(&root->files_by_path, path_within(change->path, root->real_path))))
            VEC_PUSH(arena, stored, change);
    return stored;
}

static const char *undo_unstaged_changes(Gathering *gathering, Root *root) {
    Arena *arena = &gathering->workspace->arena;
    GitChanges stored = stored_files(arena, root, &gathering->unstaged);
    OldFiles files = {0};
    const char *failure =
        changes_read_old(arena, gathering->commit->repository.top, stored, &files);
    VEC_EACH (OldFile, file, files) {
        Str real = file.path;
        Str path = path_between(arena, gathering->here, real);
        workspace_add_stored(gathering->workspace, path, real, file.contents, root->real_path);
        if (gathering->will_fix && map_get(&gathering->taken, real))
            VEC_PUSH(arena, gathering->workspace->notices,
                     (Notice){arena_format(
                         arena, "%s has changes that the commit lacks, so --fix leaves it alone",
                         path.bytes)});
    }
    // These files are not those that a sparse checkout lacks.
    root->is_given = false;
    return failure;
}

// Git does not look behind a link, or into a submodule.
static bool is_in_commit(const Gathering *gathering, const InputFile *file, Str real) {
    Arena *arena = &gathering->workspace->arena;
    Str top = gathering->commit->repository.top;
    if (file->contents.bytes || file->is_behind_link)
        return true;
    if (map_get(&gathering->unstaged.by_path, real))
        return false;
    return map_get(&gathering->tracked, path_within(real, top)) ||
           !str_equal(repository_around(arena, path_parent(arena, real)).top, top);
}

static void choose_files(const Gathering *gathering, Root *root) {
    Arena *arena = &gathering->workspace->arena;
    const Map *changed = &gathering->commit->parents.items[0].by_path;
    uint32_t kept = 0;
    VEC_EACH (InputFile *, file, root->files) {
        Str real = real_path_in(arena, root, file);
        if (!is_in_commit(gathering, file, real)) {
            *map_slot(arena, &root->files_by_path, file->path_in_root) = NULL;
            continue;
        }
        bool is_taken = map_get(&gathering->taken, real);
        // A link that leads nowhere would fail every commit.
        file->is_selected = is_taken || (!map_get(changed, real) &&
                                         (!file->is_behind_link || file_exists(file->path)));
        file->is_read_only = !is_taken || file->contents.bytes;
        file->index = kept;
        root->files.items[kept++] = file;
    }
    root->files.count = kept;
}

// With no resource of a kind, or no global parameter, a factory passes for a partial export.
static const char *note_removals(const Gathering *gathering, Root *root) {
    Arena *arena = &gathering->workspace->arena;
    GitChanges changes = stored_files(arena, root, &gathering->commit->parents.items[0]);
    GitChanges settings = {0};
    VEC_EACH (const GitChange *, change, changes) {
        Str folder = path_name(path_parent(arena, change->path));
        if (!map_get(&gathering->taken, change->path))
            continue;
        root->is_in_git.kinds[resource_kind_of_folder(folder)] = true;
        if (name_is(folder, "factory"))
            VEC_PUSH(arena, settings, change);
    }
    OldFiles files = {0};
    const char *failure =
        changes_read_old(arena, gathering->commit->repository.top, settings, &files);
    VEC_EACH (OldFile, file, files) {
        Document *document = document_load(&(InputFile){file.path, .contents = file.contents});
        root->is_in_git.global_parameters |= document->global_parameters != NULL;
        document_free(document);
    }
    return failure;
}

const char *workspace_of_commit(Workspace *workspace, const Commit *commit, bool will_fix) {
    Arena *arena = &workspace->arena;
    Gathering gathering = {workspace, commit, .taken.match_case = true, .will_fix = will_fix};
    const char *failure = file_real_path(arena, ".", &gathering.here);
    if (!failure)
        find_roots(&gathering);
    if (!gathering.roots.count)
        return failure;
    GitSettings settings = git_settings_read(arena, &commit->repository);
    failure = git_tracked_paths(arena, &commit->repository, &settings, &gathering.tracked);
    if (!failure && !commit->is_on_disk)
        failure =
            change_set_read(arena, commit->repository.top, commit->tip, NULL, &gathering.unstaged);
    VEC_EACH (Root *, root, gathering.roots) {
        failure = failure ? failure : undo_unstaged_changes(&gathering, root);
        failure = failure ? failure : note_removals(&gathering, root);
    }
    workspace_finish(workspace);
    VEC_EACH (Root *, root, gathering.roots)
        choose_files(&gathering, root);
    return failure;
}

const char *workspace_add_parent(Workspace *workspace, const Root *root, const Commit *commit,
                                 const ChangeSet *parent) {
    Arena *arena = &workspace->arena;
    VEC_EACH (const InputFile *, file, root->files)
        if (!map_get(&parent->by_path, real_path_in(arena, root, file)))
            workspace_add_memory(workspace, file->path, file->contents);
    GitChanges stored = stored_files(arena, root, parent);
    OldFiles files = {0};
    const char *failure = changes_read_old(arena, commit->repository.top, stored, &files);
    VEC_EACH (OldFile, file, files) {
        Str path = path_within(file.path, root->real_path);
        workspace_add_memory(workspace, path_join(arena, root->path, path), file.contents);
    }
    return failure;
}
