// Telling the editor of findings: at once for the file that is typed in, and for all when it rests.
#pragma once

#include "lsp/session.h"

json_t *diagnostic_json(Request *request, const Finding *finding);

// For the request's file, and for the root's other open files where they changed.
void publish_diagnostics(Request *request, OpenRoot *root);

// After an edit: the findings that need no look at the whole factory, and the others as they last
// were, so that none blinks.
void publish_edited_file(Request *request);

// closed_files.c: from the roots' reports, for each file whose findings have changed.
void publish_closed_files(Request *request);
// Before an open file's own are first sent, as the editor may spell its URI otherwise.
void withdraw_closed_file(Request *request, const OpenFile *file);

// What open and closed files share. Each takes over the JSON that it is given.
typedef struct {
    const Rule *rule;
    Severity severity;
    const char *message;
    const char *help;
} Wording;

json_t *worded_diagnostic(Arena *arena, Wording wording, json_t *range, json_t *related);
void send_diagnostics(Str uri, json_t *version, json_t *list);
