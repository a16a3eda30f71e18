#include "lsp/folders.h"

#include "base/path.h"
#include "lsp/uri.h"

static void set_folder(Session *session, const json_t *uri, bool is_open) {
    Arena arena = {0};
    Str path = uri_to_path(&arena, text_of_json(uri));
    if (path.length && is_open)
        json_object_set_new_nocheck(session->folders, path.bytes, json_true());
    else if (path.length)
        json_object_del(session->folders, path.bytes);
    session->disk_has_changed = true;
    arena_release(&arena);
}

static void set_folders(Session *session, const json_t *folders, bool is_open) {
    for (size_t i = 0; i < json_array_size(folders); i++)
        set_folder(session, member_at(json_array_get(folders, i), "uri"), is_open);
}

void folders_start(Session *session, const json_t *parameters) {
    const json_t *folders = member_at(parameters, "workspaceFolders");
    session->folders = json_object();
    set_folders(session, folders, true);
    if (!json_array_size(folders))
        set_folder(session, member_at(parameters, "rootUri"), true);
}

void folders_change(Session *session, const json_t *parameters) {
    set_folders(session, member_at(parameters, "event.removed"), false);
    set_folders(session, member_at(parameters, "event.added"), true);
}

void folders_survey(Session *session) {
    Workspace *survey = &session->survey;
    arena_release(&survey->arena);
    *survey = (Workspace){0};
    for (void *folder = json_object_iter(session->folders); folder;
         folder = json_object_iter_next(session->folders, folder))
        workspace_add_path(survey, str(json_object_iter_key(folder)));
    workspace_finish(survey);
    Map known = {.match_case = true};
    for (OpenRoot *root = session->roots; root; root = root->next) {
        root->surveyed = NULL;
        map_add(&survey->arena, &known, root->real_path, root);
    }
    VEC_EACH (const Root *, found, survey->roots) {
        OpenRoot *root = map_get(&known, found->real_path);
        root = root ? root : open_root_new(&session->roots, found->path, found->real_path);
        root->surveyed = found;
        root->is_stale |= !root->is_open && open_root_disk_is_stale(root);
    }
}

static bool may_bear_on_factory(Str path) {
    FileKind kind = FILE_FOLDER;
    bool is_link = false;
    if (str_contains(path, "/.git/") || str_contains(path, "/node_modules/"))
        return false;
    // What is gone may have been a folder.
    return file_is_walked(path_name(path)) || name_is(path_name(path), ".gitignore") ||
           !path.length || file_kind(path.bytes, &kind, &is_link) || kind == FILE_FOLDER;
}

bool folders_may_have_changed(Arena *arena, const json_t *parameters) {
    const json_t *changes = member_at(parameters, "changes");
    for (size_t i = 0; i < json_array_size(changes); i++)
        if (may_bear_on_factory(
                uri_to_path(arena, text_of_json(member_at(json_array_get(changes, i), "uri")))))
            return true;
    return !json_array_size(changes);
}
