// A root folder, loaded: its documents and the factories that they form. The Git folders and loose
// resources are one factory, each template is another, and linked templates share one.
#pragma once

#include "load/document.h"
#include "load/factory.h"

typedef struct {
    const Root *root;
    Document **documents; // one for each of the root's files
    size_t document_count;
    bool *focus; // by document: where the rules need to run; NULL for everywhere
    Arena links;
    VEC(Factory *) factories; // the Git folders' is the first
} Project;

// Loads the documents in parallel and links them.
void project_load(Project *project, const Root *root);

// The same, but each file that `waits`, by index, is not read yet.
void project_load_deferring(Project *project, const Root *root, const bool *waits);

// Reads the deferred documents that are `wanted`, by index, and all of those Deferred sets, and
// links again. Returns whether there were any. `wanted` may be NULL.
bool project_load_deferred(Project *project, const bool *wanted, unsigned sets);

// Links again after a caller has swapped documents. Whatever was analysed before is then stale.
void project_link(Project *project);
void project_release(Project *project);

// One of ArmTemplate_0.json, ArmTemplate_1.json and so on, into which Azure splits a large export.
bool is_linked_template(const Document *document);
