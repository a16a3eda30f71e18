#include "lsp/server.h"

#include "base/version.h"
#include "lsp/diagnostics.h"
#include "lsp/features.h"
#include "lsp/folders.h"
#include "lsp/script_file.h"
#include "lsp/synchronise.h"
#include "syntax/secrets/redaction.h"

enum { SYNC_INCREMENTAL = 2, WATCH_CREATE_AND_DELETE = 5, IDLE_MILLISECONDS = 200 };

static bool list_has(const json_t *list, const char *text) {
    for (size_t i = 0; i < json_array_size(list); i++)
        if (name_is(text_of_json(json_array_get(list, i)), text))
            return true;
    return false;
}

static json_t *handle_initialize(Request *request) {
    static const char *const encodings[] = {"utf-16", "utf-8", "utf-32"};
    Session *session = request->session;
    const json_t *client = member_at(request->parameters, "capabilities");
    Str preferred = text_of_json(json_array_get(member_at(client, "general.positionEncodings"), 0));
    for (ColumnUnits units = 0; units < COUNT_OF(encodings); units++)
        session->units = name_is(preferred, encodings[units]) ? units : session->units;
    session->renders_markdown =
        list_has(member_at(client, "textDocument.hover.contentFormat"), "markdown");
    session->can_watch_files =
        json_is_true(member_at(client, "workspace.didChangeWatchedFiles.dynamicRegistration"));
    session->is_initialized = true;
    folders_start(session, request->parameters);
    // clang-format off
    return json_pack("{s{ss s{sb si sb} s{s[ss]} sb sb sb sb s{sb} s{s[ssssss]} s{s{s[s]} s{sb sb}}} s{ss ss}}",
        "capabilities",
            "positionEncoding", encodings[session->units],
            "textDocumentSync", "openClose", true, "change", SYNC_INCREMENTAL, "save", true,
            "codeActionProvider", "codeActionKinds", "quickfix", FIX_ALL_KIND,
            "hoverProvider", true,
            "definitionProvider", true,
            "referencesProvider", true,
            "documentSymbolProvider", true,
            "renameProvider", "prepareProvider", true,
            "completionProvider", "triggerCharacters", "$", "@", "#", ".", "'", "\"",
            "workspace", "textDocumentContent", "schemes", RULE_SCHEME,
                "workspaceFolders", "supported", true, "changeNotifications", true,
        "serverInfo", "name", "dflint", "version", DFLINT_VERSION);
    // clang-format on
}

static json_t *handle_initialized(Request *request) {
    if (request->session->can_watch_files)
        send_request("client/registerCapability",
                     json_pack("{s[{ss ss s{s[{ss}{ss}{ss si}]}}]}", "registrations", "id", "files",
                               "method", "workspace/didChangeWatchedFiles", "registerOptions",
                               "watchers", "globPattern", "**/*.{json,mdf,dsl,dfs}", "globPattern",
                               "**/.gitignore",
                               // A folder that moves is one event, with none for its files.
                               "globPattern", "**/*", "kind", WATCH_CREATE_AND_DELETE));
    session_settle(request);
    return NULL;
}

static json_t *handle_shutdown(Request *request) {
    request->session->is_shut_down = true;
    return NULL;
}

static json_t *handle_open(Request *request) {
    const json_t *item = member_at(request->parameters, "textDocument");
    if (request->file)
        session_close(request, request->file);
    if (text_of_json(member_at(item, "uri")).length)
        session_open(request, open_file_new(item));
    return NULL;
}

static json_t *handle_change(Request *request) {
    OpenFile *file = request->file;
    const json_t *changes = member_at(request->parameters, "contentChanges");
    for (size_t i = 0; i < json_array_size(changes); i++)
        open_file_change(file, request->session->units, json_array_get(changes, i));
    file->version = json_integer_value(member_at(request->parameters, "textDocument.version"));
    open_root_turn_to(file, request->session->files);
    file->root->is_stale = true;
    publish_edited_file(request);
    return NULL;
}

static json_t *handle_close(Request *request) {
    session_close(request, request->file);
    return NULL;
}

// Also on each save, for editors that watch no files. A config may serve any of the roots.
static json_t *handle_disk_change(Request *request) {
    request->session->disk_has_changed |=
        folders_may_have_changed(&request->arena, request->parameters);
    return NULL;
}

static json_t *handle_folders_change(Request *request) {
    folders_change(request->session, request->parameters);
    return NULL;
}

// Answered once all diagnostics are sent, for a client that cannot wait for them otherwise.
static json_t *handle_settle(Request *request) {
    session_settle(request);
    return NULL;
}

// Of the open file that the message names.
typedef enum { NEEDS_NO_FILE, CHANGES_FILE, ASKS_ABOUT_FILE } FileUse;

typedef struct {
    const char *name;
    json_t *(*handle)(Request *request);
    FileUse file_use;
} Method;

// Every request is answered before the next is read, so there is never one to cancel.
static const Method methods[] = {
    {"textDocument/didChange", handle_change, CHANGES_FILE},
    {"textDocument/didOpen", handle_open},
    {"textDocument/didClose", handle_close, CHANGES_FILE},
    {"textDocument/didSave", handle_disk_change},
    {"textDocument/codeAction", handle_code_action, ASKS_ABOUT_FILE},
    {"textDocument/hover", handle_hover, ASKS_ABOUT_FILE},
    {"textDocument/completion", handle_completion, ASKS_ABOUT_FILE},
    {"textDocument/definition", handle_definition, ASKS_ABOUT_FILE},
    {"textDocument/documentSymbol", handle_document_symbol, ASKS_ABOUT_FILE},
    {"textDocument/references", handle_references, ASKS_ABOUT_FILE},
    {"textDocument/prepareRename", handle_prepare_rename, ASKS_ABOUT_FILE},
    {"textDocument/rename", handle_rename, ASKS_ABOUT_FILE},
    {"workspace/didChangeWatchedFiles", handle_disk_change},
    {"workspace/didChangeConfiguration", handle_disk_change},
    {"workspace/textDocumentContent", handle_rule_page},
    {"workspace/didChangeWorkspaceFolders", handle_folders_change},
    {"dflint/scriptOf", handle_script_of, ASKS_ABOUT_FILE},
    {"dflint/readScript", handle_read_script},
    {"dflint/writeScript", handle_write_script},
    {"dflint/graph", handle_graph, ASKS_ABOUT_FILE},
    {"dflint/settle", handle_settle},
    {"initialize", handle_initialize},
    {"initialized", handle_initialized},
    {"shutdown", handle_shutdown},
};

static const Method *method_named(Str name) {
    for (size_t i = 0; i < COUNT_OF(methods); i++)
        if (str_equal(name, str(methods[i].name)))
            return &methods[i];
    return NULL;
}

// The error code for a request that cannot be served now, or 0.
static int refusal(const Session *session, const Method *method, const char **reason) {
    bool starts = method && method->handle == handle_initialize;
    if (!session->is_initialized && !starts) {
        *reason = "The server is not initialized.";
        return RPC_NOT_INITIALIZED;
    }
    if (session->is_shut_down || (session->is_initialized && starts)) {
        *reason = session->is_shut_down ? "The server is shut down."
                                        : "The server is already initialized.";
        return RPC_INVALID_REQUEST;
    }
    *reason = "dflint does not support this method.";
    return method ? 0 : RPC_METHOD_NOT_FOUND;
}

// Returns whether there is a text to answer from.
static bool prepare_file(Request *request) {
    OpenFile *file = request->file;
    session_follow_disk(request);
    open_root_turn_to(file, request->session->files);
    return !file->script || script_flow(file);
}

static void dispatch(Session *session, const json_t *message) {
    const json_t *id = member_at(message, "id");
    const json_t *name = member_at(message, "method");
    if (!json_is_string(name)) {
        // The answer to a request of ours needs none itself.
        if (!member_at(message, "result") && !member_at(message, "error"))
            send_error(id, message ? RPC_INVALID_REQUEST : RPC_PARSE_ERROR,
                       message ? "This is not a request." : "This is not JSON.");
        return;
    }
    const Method *method = method_named(text_of_json(name));
    Request request = {.session = session, .parameters = member_at(message, "params")};
    const json_t *uri = member_at(request.parameters, "textDocument.uri");
    request.file = session_file(session, text_of_json(uri));
    const char *reason = NULL;
    int code = refusal(session, method, &reason);
    if (!code && method->file_use && !json_is_string(uri)) {
        code = RPC_INVALID_PARAMS;
        reason = "The request names no document.";
    }
    bool can_answer = !code && (!method->file_use || request.file);
    bool is_question = can_answer && method->file_use == ASKS_ABOUT_FILE;
    if (is_question)
        can_answer = id && prepare_file(&request);
    json_t *result = can_answer ? method->handle(&request) : NULL;
    if (is_question)
        result = script_translate_result(&request, text_of_json(name), result);
    if (id && (code || request.failure))
        send_error(id, code ? code : RPC_REQUEST_FAILED, code ? reason : request.failure);
    else if (id)
        send_result(id, json_incref(result));
    json_decref(result);
    arena_release(&request.arena);
}

static bool has_template_loaded(const Session *session) {
    for (const OpenRoot *root = session->roots; root; root = root->next)
        for (size_t i = 0; i < root->inspection.project.document_count; i++)
            if (root->inspection.project.documents[i]->form == FORM_TEMPLATE)
                return true;
    return false;
}

// What was a secret for a moment, while it was being typed, must not stay masked.
static void forget_old_secrets(const Session *session) {
    // Those that a template puts together are in no document, and would not be learnt again.
    if (has_template_loaded(session))
        return;
    redaction_forget();
    for (const OpenRoot *root = session->roots; root; root = root->next)
        for (size_t i = 0; i < root->inspection.project.document_count; i++)
            redaction_learn(&root->inspection.project.documents[i]->secrets);
}

static bool read_message(Session *session, json_t **message) {
    if (!session->is_shut_down && !session_is_settled(session) &&
        !standard_input_arrives(IDLE_MILLISECONDS)) {
        Request request = {.session = session};
        session_settle(&request);
        arena_release(&request.arena);
    }
    return transport_read(message);
}

int serve(void) {
    // What lay in a buffer would not be seen to have arrived.
    setvbuf(stdin, NULL, _IONBF, 0);
    Session session = {0};
    json_t *message = NULL;
    while (read_message(&session, &message) &&
           !name_is(text_of_json(member_at(message, "method")), "exit")) {
        dispatch(&session, message);
        forget_old_secrets(&session);
        json_decref(message);
    }
    json_decref(message);
    session_release(&session);
    return !session.is_shut_down;
}
