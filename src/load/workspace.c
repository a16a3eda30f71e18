#include "load/workspace.h"

#include "base/files.h"
#include "base/path.h"
#include "base/platform.h"

typedef struct {
    Str path;
    Str real_path;
    bool is_behind_link;
    bool takes_ignored; // a folder that is ignored itself was named
    Str named_folder;
} Folder;

bool folder_is_walked(Str name) {
    return !str_starts_with(name, ".") && !name_is(name, "node_modules");
}

bool file_is_walked(Str name) {
    return file_format(name) != FORMAT_OTHER && !str_starts_with(name, "._");
}

static void add_failure(Workspace *workspace, Str path, const char *reason, bool was_asked_for) {
    Arena *arena = &workspace->arena;
    const char *message = arena_format(arena, "could not read %s: %s", path.bytes, reason);
    VEC_PUSH(arena, workspace->notices, (Notice){message, was_asked_for});
}

static ResourceKind kind_of_folder(Folder folder) {
    return resource_kind_of_folder(path_name(folder.real_path));
}

static Root *root_of_folder(Workspace *workspace, Folder folder) {
    Arena *arena = &workspace->arena;
    if (folder_is_in_root(arena, folder.real_path)) {
        folder.path = path_parent(arena, folder.path);
        folder.real_path = path_parent(arena, folder.real_path);
    }
    workspace->roots_by_path.match_case = true;
    void **slot = map_slot(arena, &workspace->roots_by_path, folder.real_path);
    if (!*slot) {
        Root *root = ARENA_NEW(arena, Root);
        *root = (Root){folder.path, folder.real_path, .files_by_path.match_case = true,
                       .named_folder =
                           folder.named_folder.length ? folder.named_folder : folder.real_path};
        VEC_PUSH(arena, workspace->roots, root);
        *slot = root;
    }
    Root *root = *slot;
    if (folder.takes_ignored && !root->takes_ignored) {
        root->takes_ignored = true;
        root->is_complete = false;
    }
    return root;
}

// Git knows the files behind a link by the place where they really are.
static const IgnoreScope *scope_of(Workspace *workspace, Folder folder,
                                   const FolderEntries *listing) {
    if (folder.is_behind_link)
        file_real_path(&workspace->arena, folder.path.bytes, &folder.real_path);
    workspace->ignores.arena = &workspace->arena;
    return ignore_scope(&workspace->ignores, folder.real_path, listing);
}

static InputFile *add_file(Workspace *workspace, Root *root, Folder folder, Str name) {
    Arena *arena = &workspace->arena;
    ResourceKind kind = kind_of_folder(folder);
    Str path_in_root = kind == RESOURCE_NONE && str_equal(root->real_path, folder.real_path)
                           ? name
                           : path_join(arena, path_name(folder.real_path), name);
    void **slot = map_slot(arena, &root->files_by_path, path_in_root);
    if (!*slot) {
        InputFile *file = ARENA_NEW(arena, InputFile);
        *file = (InputFile){path_join(arena, folder.path, name), path_in_root, kind,
                            .is_behind_link = folder.is_behind_link};
        VEC_PUSH(arena, root->files, file);
        *slot = file;
    }
    return *slot;
}

static void walk(Workspace *workspace, Folder folder, bool selects);

static bool is_part_of_root(Arena *arena, Folder folder, FolderEntry entry) {
    return kind_of_folder(folder) == RESOURCE_NONE &&
           folder_is_in_root(arena, path_join(arena, folder.real_path, entry.name));
}

static bool is_taken(Arena *arena, Folder folder, FolderEntry entry, bool selects) {
    if (entry.kind != FILE_FOLDER)
        return file_is_walked(entry.name);
    return folder_is_walked(entry.name) &&
           (is_part_of_root(arena, folder, entry) ||
            (selects && !folder.is_behind_link && !entry.is_hidden));
}

static void walk_subfolder(Workspace *workspace, Folder folder, FolderEntry entry, bool selects) {
    Arena *arena = &workspace->arena;
    Folder inner = {path_join(arena, folder.path, entry.name),
                    path_join(arena, folder.real_path, entry.name), entry.is_link,
                    folder.takes_ignored, folder.named_folder};
    // Following only a factory's own folders, and no deeper, rules out loops.
    if (!entry.is_link || is_part_of_root(arena, folder, entry)) {
        walk(workspace, inner, selects);
        return;
    }
    const char *message = arena_format(arena, "skipped %s, a link to a folder; name it to check it",
                                       inner.path.bytes);
    VEC_PUSH(arena, workspace->notices, (Notice){message, false});
}

static void note_first(Workspace *workspace, Str *first, Folder folder, FolderEntry entry) {
    if (!first->length)
        *first = path_join(&workspace->arena, folder.path, entry.name);
}

// With `selects` it takes the whole tree. Without, it takes one root's files as context.
static void walk(Workspace *workspace, Folder folder, bool selects) {
    FolderEntries entries = {0};
    const char *failure = folder_list_sorted(&workspace->arena, folder.path, &entries);
    if (failure && (selects || kind_of_folder(folder) != RESOURCE_NONE))
        add_failure(workspace, folder.path, failure, selects);
    const IgnoreScope *scope = scope_of(workspace, folder, &entries);
    // A repository within an ignored folder has its own say.
    folder.takes_ignored &= !selects || !is_top_of_work_tree(scope);
    if (selects && (is_top_of_work_tree(scope) || str_equal(folder.real_path, folder.named_folder)))
        VEC_PUSH(&workspace->arena, workspace->trees,
                 (WalkedTree){folder.path, folder.real_path, folder.named_folder});
    Root *root = NULL;
    VEC_EACH (FolderEntry, entry, entries) {
        bool is_folder = entry.kind == FILE_FOLDER;
        if (!is_taken(&workspace->arena, folder, entry, selects)) {
            if (selects && !is_folder && name_ends_with(entry.name, ".zip"))
                note_first(workspace, &workspace->first_archive, folder, entry);
        } else if (!folder.takes_ignored && is_ignored(&workspace->ignores, scope, entry.name,
                                                       is_folder && !entry.is_link)) {
            if (selects)
                note_first(workspace, &workspace->first_ignored, folder, entry);
        } else if (is_folder) {
            walk_subfolder(workspace, folder, entry, selects);
        } else {
            root = root ? root : root_of_folder(workspace, folder);
            InputFile *file = add_file(workspace, root, folder, entry.name);
            file->is_selected |= selects;
            file->is_behind_link |= entry.is_link;
        }
    }
    if (kind_of_folder(folder) == RESOURCE_NONE) {
        root = map_get(&workspace->roots_by_path, folder.real_path);
        if (root && (folder.takes_ignored || !root->takes_ignored))
            root->is_complete = true;
    }
}

// An absolute path below the current folder is shown as a relative one.
static Str display_path(Workspace *workspace, Str path) {
    Arena *arena = &workspace->arena;
    path = file_stored_spelling(arena, path_tidy(arena, path));
    if (!path_is_absolute(path) || (!workspace->current_folder.length &&
                                    file_real_path(arena, ".", &workspace->current_folder)))
        return path;
    bool is_below =
        workspace->current_folder.length > 1 && path_is_within(path, workspace->current_folder);
    return is_below ? path_within(path, workspace->current_folder) : path;
}

static Folder locate_folder(Workspace *workspace, Str path) {
    Arena *arena = &workspace->arena;
    Folder folder = {path, path, false};
    // A linked dataflow/ belongs to the factory that links to it, as it does in a walk.
    Str name = path_name(path);
    bool holds_resources = resource_kind_of_folder(name) != RESOURCE_NONE;
    Str resolved = holds_resources ? path_parent(arena, path) : path;
    if (!file_real_path(arena, resolved.bytes, &folder.real_path) && holds_resources) {
        FileKind kind = FILE_FOLDER;
        file_kind(path.bytes, &kind, &folder.is_behind_link);
        folder.real_path = path_join(arena, folder.real_path, name);
    }
    return folder;
}

static InputFile *add_named(Workspace *workspace, Str path) {
    Folder folder = locate_folder(workspace, path_parent(&workspace->arena, path));
    folder.takes_ignored =
        is_ignored(&workspace->ignores, scope_of(workspace, folder, NULL), path_name(path), false);
    InputFile *file =
        add_file(workspace, root_of_folder(workspace, folder), folder, path_name(path));
    file->is_selected = file->is_named = true;
    return file;
}

static void add_named_folder(Workspace *workspace, Str path) {
    Folder folder = locate_folder(workspace, path);
    folder.takes_ignored =
        is_wholly_ignored(&workspace->ignores, scope_of(workspace, folder, NULL));
    folder.named_folder = folder.real_path;
    walk(workspace, folder, true);
}

void workspace_add_path(Workspace *workspace, Str path) {
    path = display_path(workspace, path);
    FileKind kind = FILE_REGULAR;
    bool is_link = false;
    const char *failure = file_kind(path.bytes, &kind, &is_link);
    if (failure)
        add_failure(workspace, path, failure, true);
    else if (kind == FILE_FOLDER)
        add_named_folder(workspace, path);
    else
        add_named(workspace, path)->is_behind_link |= is_link;
}

InputFile *workspace_add_unsaved(Workspace *workspace, Str path, Str contents) {
    InputFile *file = add_named(workspace, display_path(workspace, path));
    file->contents = contents;
    return file;
}

InputFile *workspace_add_memory(Workspace *workspace, Str path, Str contents) {
    path = path_tidy(&workspace->arena, path);
    Str parent = path_parent(&workspace->arena, path);
    Folder folder = {parent, parent, false};
    Root *root = root_of_folder(workspace, folder);
    root->is_complete = root->is_given = true;
    InputFile *file = add_file(workspace, root, folder, path_name(path));
    file->is_selected = true;
    file->contents = contents;
    return file;
}

const InputFile *workspace_add_stored(Workspace *workspace, Str path, Str real_path, Str contents,
                                      Str wanted) {
    Arena *arena = &workspace->arena;
    Folder folder = {path_parent(arena, path), path_parent(arena, real_path)};
    Root *root = root_of_folder(workspace, folder);
    root->is_given = true;
    InputFile *file = add_file(workspace, root, folder, path_name(path));
    file->contents = contents;
    file->is_selected = path_is_within(real_path, wanted);
    file->is_named = str_equal(real_path, wanted);
    return file;
}

Root *workspace_add_root_of(Workspace *workspace, Str path, Str real_path) {
    Arena *arena = &workspace->arena;
    return root_of_folder(workspace,
                          (Folder){path_parent(arena, path), path_parent(arena, real_path)});
}

static int compare_files(const void *a, const void *b) {
    return str_compare((*(InputFile *const *)a)->path_in_root,
                       (*(InputFile *const *)b)->path_in_root);
}

void workspace_finish(Workspace *workspace) {
    VEC_EACH (Root *, root, workspace->roots) {
        Folder folder = {root->path, root->real_path, false, root->takes_ignored};
        if (!root->is_complete)
            walk(workspace, folder, false);
        root->is_complete = true;
        if (!root->is_given)
            root->left_out =
                left_out_of_root(&workspace->ignores, scope_of(workspace, folder, NULL));
    }
    if (workspace->ignores.failure)
        VEC_PUSH(&workspace->arena, workspace->notices, (Notice){workspace->ignores.failure, true});
    VEC_EACH (Root *, root, workspace->roots) {
        VEC_SORT(root->files, compare_files);
        VEC_EACH (InputFile *, file, root->files)
            file->index = file_index;
    }
}
