#include "lsp/synchronise.h"

#include "lsp/diagnostics.h"
#include "lsp/folders.h"

// A wrong config is told once, however many roots it serves, until it has been right again.
static void tell_config_problems(Request *request) {
    enum { MESSAGE_TYPE_ERROR = 1 };
    Session *session = request->session;
    json_t *told = json_object();
    for (const OpenRoot *root = session->roots; root; root = root->next) {
        const char *problem = root->config_problem;
        if (!problem || json_object_get(told, problem))
            continue;
        json_object_set_new_nocheck(told, problem, json_true());
        const char *message = arena_format(
            &request->arena, "dflint is using its defaults, and offers no fixes. %s", problem);
        if (!json_object_get(session->told_problems, problem))
            send_notification("window/showMessage", json_pack("{si so}", "type", MESSAGE_TYPE_ERROR,
                                                              "message", json_of_message(message)));
    }
    json_decref(session->told_problems);
    session->told_problems = told;
}

void session_reload(Request *request, OpenRoot *root) {
    open_root_load(root, request->session->files);
    request->positions = (Map){0}; // a new text may have the address of an old one
    tell_config_problems(request);
    publish_diagnostics(request, root);
}

// After a file has left it. Its unsaved text is gone, and the others must see the disk's again.
static void recount_open_files(Session *session, OpenRoot *root) {
    root->is_open = false;
    for (const OpenFile *file = session->files; file; file = file->next)
        root->is_open |= file->root == root;
    root->is_stale = true;
}

static void unlink_file(Session *session, OpenFile *file) {
    OpenFile **link = &session->files;
    while (*link != file)
        link = &(*link)->next;
    *link = file->next;
    recount_open_files(session, file->root);
}

static void link_file(Session *session, OpenFile *file) {
    open_root_assign(&session->roots, file, session->files);
    file->root->is_open = true;
    file->next = session->files;
    session->files = file;
}

void session_open(Request *request, OpenFile *file) {
    link_file(request->session, file);
    request->file = file;
    session_reload(request, file->root);
}

void session_close(Request *request, OpenFile *file) {
    OpenRoot *root = file->root;
    send_diagnostics(file->uri, NULL, json_array());
    request->file = NULL;
    unlink_file(request->session, file);
    open_file_free(file);
    if (root->is_open)
        session_reload(request, root);
}

// A tab outlives its file. That file must not go on answering the factory's references.
static void follow_deletions(Session *session) {
    for (OpenFile *file = session->files, *next; file; file = next) {
        next = file->next;
        bool exists = file->is_on_disk && file_exists(file->path);
        file->has_existed |= exists;
        if (file->is_deleted == (file->has_existed && !exists))
            continue;
        unlink_file(session, file);
        file->is_deleted = !exists;
        link_file(session, file);
    }
}

void session_follow_disk(Request *request) {
    Session *session = request->session;
    if (!session->disk_has_changed)
        return;
    session->disk_has_changed = false;
    follow_deletions(session);
    folders_survey(session);
    for (OpenFile *file = session->files; file; file = file->next)
        if (file->script)
            script_file_reread(file);
    // All are loaded before any is published, since a location may name any open file.
    for (OpenRoot *root = session->roots; root; root = root->next)
        if (root->is_open)
            open_root_load(root, session->files);
    request->positions = (Map){0};
    session->closed_files_are_stale = true;
}

bool session_is_settled(const Session *session) {
    for (const OpenRoot *root = session->roots; root; root = root->next)
        if (root->is_stale)
            return false;
    return !session->disk_has_changed && !session->closed_files_are_stale;
}

static void drop_unwanted_roots(Session *session) {
    for (OpenRoot **link = &session->roots, *root; (root = *link);) {
        if (root->is_open || root->surveyed) {
            link = &root->next;
        } else {
            *link = root->next;
            open_root_free(root);
        }
    }
}

void session_settle(Request *request) {
    Session *session = request->session;
    if (session_is_settled(session))
        return;
    session_follow_disk(request);
    drop_unwanted_roots(session);
    for (OpenRoot *root = session->roots; root; root = root->next) {
        if (!root->is_stale)
            continue;
        if (root->is_open)
            publish_diagnostics(request, root);
        else
            open_root_load(root, NULL);
        open_root_report(root);
    }
    tell_config_problems(request);
    publish_closed_files(request);
    session->closed_files_are_stale = false;
}

void session_release(Session *session) {
    for (OpenFile *file; (file = session->files); open_file_free(file))
        unlink_file(session, file);
    for (OpenRoot *root; (root = session->roots); open_root_free(root))
        session->roots = root->next;
    arena_release(&session->survey.arena);
    json_decref(session->folders);
    json_decref(session->published);
    json_decref(session->told_problems);
}
