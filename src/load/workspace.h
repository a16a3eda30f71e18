// The files to read for some paths, grouped by the folder whose factory they belong to.
#pragma once

#include "load/file_format.h"
#include "load/git/ignore.h"
#include "load/resource.h"

typedef struct {
    Str path;                 // to open and to print; ends in a NUL
    Str path_in_root;         // "dataflow/Orders.json"
    ResourceKind folder_kind; // what its folder holds, going by the folder's name
    bool is_selected;         // within the named paths; the others are only context
    bool is_named;            // named itself, not through a folder
    bool is_behind_link;      // writing to it could reach outside the named paths
    bool is_read_only;        // it is checked, but never fixed
    Str contents;             // when set, read in place of the disk
    size_t index;             // in its root, once the workspace is finished
} InputFile;

// The folder above dataflow/ and pipeline/, or any other folder with files to read.
typedef struct {
    Str path;
    Str real_path;
    VEC(InputFile *) files; // sorted by workspace_finish
    Map files_by_path;
    bool is_complete;   // every file that could be context is listed
    bool takes_ignored; // something named in it is ignored by Git, so such files are context too
    Str named_folder;   // real: the first named one that led to it, or else its own
    bool is_given;      // files were handed to it in place of those that the disk lacks
    LeftOut left_out;   // by a sparse checkout
    KeptInGit is_in_git;
} Root;

// A named folder, or the top of a work tree below one.
typedef struct {
    Str path;
    Str real_path;
    Str named_folder; // real
} WalkedTree;

typedef struct {
    const char *message;
    bool is_failure; // something that was asked for could not be done
} Notice;

typedef VEC(Notice) Notices;

// Ready for use when zeroed. Release it through its arena.
typedef struct {
    Arena arena;
    VEC(Root *) roots;
    Map roots_by_path;
    Notices notices;
    Str current_folder;
    Ignores ignores;
    VEC(WalkedTree) trees;
    // A zip that the walk passed, and something that Git ignores, in case nothing else turns up.
    Str first_archive;
    Str first_ignored;
} Workspace;

// Adds a file, or all that could be a resource below a folder and that Git does not ignore.
void workspace_add_path(Workspace *workspace, Str path);

// Adds a named file whose bytes come from elsewhere. It need not exist.
InputFile *workspace_add_unsaved(Workspace *workspace, Str path, Str contents);

// Adds a file without touching the disk. Such a root gets no context from the disk either.
InputFile *workspace_add_memory(Workspace *workspace, Str path, Str contents);

// Adds a file of a folder's tree as Git stores it. Without `contents`, the disk has the same.
// It is selected if it lies within the real path `wanted`.
const InputFile *workspace_add_stored(Workspace *workspace, Str path, Str real_path, Str contents,
                                      Str wanted);

// Adds the root of a file that need not exist, and selects nothing.
Root *workspace_add_root_of(Workspace *workspace, Str path, Str real_path);

// Adds the rest of each factory as context, and sorts.
void workspace_finish(Workspace *workspace);

// False for hidden folders and node_modules.
bool folder_is_walked(Str name);
// By its name alone.
bool file_is_walked(Str name);
