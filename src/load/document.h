// One file, read: its text, its JSON tree and the resources in it.
#pragma once

#include "load/workspace.h"
#include "syntax/secrets/secrets.h"
#include "syntax/source.h"

typedef enum {
    FORM_UNRELATED,
    FORM_RESOURCES, // one resource as Git holds it, or one or more as an API returns them
    FORM_TEMPLATE,
    FORM_PARAMETERS, // a factory's global parameters, or the values for an exported template
    FORM_SCRIPT,
    FORM_ARCHIVE,
} DocumentForm;

struct Document {
    Arena arena;
    const InputFile *file;
    DocumentForm form;
    Source source;
    Secrets secrets;
    const Json *json;
    const Json *global_parameters; // the object that declares them, if it is here
    Problem problem;               // why its contents could not be read
    const char *read_failure;      // why the file could not be opened
    bool queries_runs;             // see mentions_run_query
    bool is_deferred; // not read yet: it stands for a resource of the file's name, as if broken
    VEC(Resource *) resources;
};

void document_free(Document *document);

// The reader leaves a dataset's "schema" and "structure" and a Copy's "mappings" empty. This reads
// one in full. Anything else is returned as it is.
const Json *document_fill_hollow(Arena *arena, const Document *document, const Json *json);

// Whether it lies in a resource folder, and is not simply the resource that its name announces.
bool document_is_misnamed(const Document *document);

// Whether the text names the API that gives any activity's output.
bool mentions_run_query(Str text);

// Whether it is named as Azure names the templates that it generates, linked ones included.
bool has_export_name(Str path);
