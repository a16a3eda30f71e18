#include "lsp/open_root.h"

#include "base/path.h"
#include "base/platform.h"
#include "load/reader.h"
#include "syntax/secrets/redaction.h"

static bool is_in_folder(const OpenFile *file) {
    return file->is_on_disk && !file->is_deleted;
}

// Every file goes by its root's spelling, so they stay in one root when a link or folder is gone.
static InputFile *add_to_workspace(OpenRoot *root, const OpenFile *file) {
    Workspace *workspace = &root->workspace;
    Str text = buffer_text(&file->text);
    Str path = path_join(&workspace->arena, root->path, file->path_in_root);
    InputFile *input = is_in_folder(file) ? workspace_add_unsaved(workspace, path, text)
                                          : workspace_add_memory(workspace, path, text);
    // An editor opens all kinds of JSON, and faults in the rest are not ours to report.
    input->is_named = file->is_script;
    return input;
}

// Returns the root's real path, and sets `folder` to the editor's spelling of it.
static Str locate(Workspace *probe, OpenFile *file, Str *folder) {
    const InputFile *input = workspace_add_unsaved(probe, file->path, str(""));
    Str real_path = probe->roots.items[0]->real_path;
    file->path_in_root = arena_copy(&file->arena, input->path_in_root);
    *folder = path_parent(&probe->arena, file->path);
    if (str_contains(input->path_in_root, "/"))
        *folder = resource_kind_of_folder(path_name(*folder)) == input->folder_kind
                      ? path_parent(&probe->arena, *folder)
                      : real_path;
    return real_path;
}

OpenRoot *open_root_new(OpenRoot **roots, Str path, Str real_path) {
    OpenRoot *root = checked_realloc(NULL, sizeof *root);
    *root = (OpenRoot){.is_stale = true, .next = *roots};
    root->path = arena_copy(&root->arena, path);
    root->real_path = arena_copy(&root->arena, real_path);
    return *roots = root;
}

void open_root_assign(OpenRoot **roots, OpenFile *file, const OpenFile *others) {
    Workspace probe = {0};
    Str folder = str(".");
    file->path_in_root = file->path;
    Str real_path = is_in_folder(file) ? locate(&probe, file, &folder) : (Str){0};
    // One file under two URIs is two texts, and an edit for one would garble the other.
    for (const OpenFile *other = others; other; other = other->next)
        if (!file->script && !other->script && str_equal(other->root->real_path, real_path) &&
            str_equal(other->path_in_root, file->path_in_root))
            real_path = (Str){0};
    OpenRoot *root = real_path.length ? *roots : NULL;
    while (root && !str_equal(root->real_path, real_path))
        root = root->next;
    file->root = root ? root : open_root_new(roots, folder, real_path);
    arena_release(&probe.arena);
}

static void drop_report(OpenRoot *root) {
    arena_release(&root->report.arena);
    root->report = (RootReport){0};
}

static void close_inspection(OpenRoot *root) {
    inspection_close(&root->inspection);
    root->inspection = (Inspection){0};
}

static void unload(OpenRoot *root) {
    drop_report(root);
    close_inspection(root);
    policy_loader_release(&root->loader);
    arena_release(&root->workspace.arena);
    root->workspace = (Workspace){0};
}

void open_root_free(OpenRoot *root) {
    unload(root);
    arena_release(&root->arena);
    free(root);
}

static uint64_t add_file(Arena *arena, uint64_t digest, Str path) {
    Str bytes = {0};
    return file_read(arena, path.bytes, &bytes) ? digest : hash_add(hash_add(digest, path), bytes);
}

// Of each config that could serve the root, and of the baseline.
static uint64_t digest_of_policy_files(const OpenRoot *root) {
    Arena arena = {0};
    uint64_t digest = HASH_START;
    StrVec paths = config_candidates(&arena, root->workspace.roots.items[0]);
    VEC_EACH (Str, path, paths)
        digest = add_file(&arena, digest, path);
    if (root->baseline_path.length)
        digest = add_file(&arena, digest, root->baseline_path);
    arena_release(&arena);
    return digest;
}

bool open_root_policy_is_stale(const OpenRoot *root) {
    return digest_of_policy_files(root) != root->policy_digest;
}

static uint64_t digest_of_surveyed_files(const OpenRoot *root) {
    Arena arena = {0};
    uint64_t digest = HASH_START;
    VEC_EACH (const InputFile *, file, root->surveyed->files) {
        FileStamp stamp = file_stamp(&arena, file->path.bytes);
        digest = hash_add(hash_add(digest, file->path), (Str){(const char *)&stamp, sizeof stamp});
        digest += file->is_selected;
    }
    arena_release(&arena);
    return digest;
}

bool open_root_disk_is_stale(const OpenRoot *root) {
    return !root->workspace.roots.count || digest_of_surveyed_files(root) != root->disk_digest ||
           open_root_policy_is_stale(root);
}

// A copy, since the next survey replaces this one, and open files are added to it.
static void adopt_surveyed_files(OpenRoot *root) {
    Workspace *workspace = &root->workspace;
    Arena *arena = &workspace->arena;
    Root *copy = ARENA_NEW(arena, Root);
    *copy = *root->surveyed;
    copy->path = arena_copy(arena, copy->path);
    copy->real_path = arena_copy(arena, copy->real_path);
    copy->named_folder = arena_copy(arena, copy->named_folder);
    copy->files_by_path = workspace->roots_by_path = (Map){.match_case = true};
    memset(&copy->files, 0, sizeof copy->files);
    VEC_EACH (const InputFile *, surveyed, root->surveyed->files) {
        InputFile *file = ARENA_NEW(arena, InputFile);
        *file = *surveyed;
        file->path = arena_copy(arena, file->path);
        file->path_in_root = arena_copy(arena, file->path_in_root);
        VEC_PUSH(arena, copy->files, file);
        map_add(arena, &copy->files_by_path, file->path_in_root, file);
    }
    VEC_PUSH(arena, workspace->roots, copy);
    map_add(arena, &workspace->roots_by_path, copy->real_path, copy);
    root->disk_digest = root->is_open ? 0 : digest_of_surveyed_files(root);
}

static void load_policies(OpenRoot *root, const OpenFile *files) {
    const Root *folder = root->workspace.roots.items[0];
    Policy *whole = &root->whole_policy;
    root->flags = (Flags){0};
    root->loader.flags = &root->flags;
    root->config_problem = policy_load(&root->loader, folder, whole);
    root->baseline_path = whole->config ? whole->config->baseline : (Str){0};
    root->policy_digest = digest_of_policy_files(root);
    root->flags.is_isolated = true;
    if (root->config_problem)
        policy_load(&root->loader, folder, whole);
    root->policy = *whole;
    root->policy.is_checked = ARENA_ARRAY(&root->workspace.arena, bool, folder->files.count);
    for (const OpenFile *file = files; file; file = file->next)
        if (file->root == root)
            root->policy.is_checked[file->file->index] = whole->is_checked[file->file->index];
}

void open_root_load(OpenRoot *root, OpenFile *files) {
    unload(root);
    if (root->surveyed)
        adopt_surveyed_files(root);
    // Of a file's several texts, the one that was last worked on comes last, and so stays.
    for (int turn = 0; turn < 2; turn++)
        for (OpenFile *file = files; file; file = file->next)
            if (file->root == root && file->is_in_root == turn)
                file->file = add_to_workspace(root, file);
    for (OpenFile *file = files; file; file = file->next)
        if (file->root == root)
            file->is_in_root = false;
    for (OpenFile *file = files; file; file = file->next)
        if (file->root == root && file->file->contents.bytes == buffer_text(&file->text).bytes)
            file->is_in_root = true;
    if (root->is_open || !root->surveyed)
        workspace_finish(&root->workspace);
    load_policies(root, files);
    inspection_open(&root->inspection, root->workspace.roots.items[0], &root->policy,
                    SCOPE_ONLY_CHECKED);
    inspection_guard_fixes(&root->inspection);
    root->is_stale = true;
}

static void mask(Arena *arena, const char **message) {
    if (*message)
        *message = redacted(arena, str(*message)).bytes;
}

// The report may be sent when its documents are gone, and their secrets forgotten.
static void mask_report(RootReport *report) {
    VEC_EACH (Diagnostic *, diagnostic, report->diagnostics) {
        mask(&report->arena, &diagnostic->message);
        mask(&report->arena, &diagnostic->help);
        for (size_t i = 0; i < diagnostic->related.count; i++)
            mask(&report->arena, &diagnostic->related.items[i].message);
    }
}

void open_root_report(OpenRoot *root) {
    drop_report(root);
    if (root->surveyed) {
        RootReport *report = &root->report;
        const Project *project = &root->inspection.project;
        Arena scratch = {0};
        Findings findings =
            inspection_findings_under(&scratch, &root->inspection, &root->whole_policy);
        report->diagnostics = diagnostics_of(&report->arena, project, findings, (Detail){0});
        mask_report(report);
        report->sightings = sight_resources(&report->arena, project, root->whole_policy.is_checked);
        arena_release(&scratch);
    }
    if (!root->is_open)
        close_inspection(root);
    root->is_stale = false;
}

static void take_in_text(OpenRoot *root, const OpenFile *file) {
    document_free(inspection_swap(&root->inspection, file->file->index, document_load(file->file)));
}

OpenFile *open_root_turn_to(OpenFile *file, OpenFile *files) {
    OpenFile *previous = file;
    for (OpenFile *other = files; other; other = other->next) {
        if (other->root == file->root && other->file == file->file && other->is_in_root) {
            other->is_in_root = false;
            previous = other;
        }
    }
    file->is_in_root = true;
    file->file->contents = buffer_text(&file->text);
    if (!str_equal(file->file->contents, open_document(file)->source.text))
        take_in_text(file->root, file);
    return previous;
}

const Document *open_document(const OpenFile *file) {
    return file->root->inspection.project.documents[file->file->index];
}
