// What some data is called, whichever dataset or query leads to it.
#pragma once

#include "base/answer.h"
#include "base/arena.h"
#include "base/pattern.h"

typedef enum {
    DATA_TABLE,  // "dbo.Orders"; also a collection, an entity or a REST resource
    DATA_FILES,  // "raw/sales/a.csv", "raw/sales/*.csv"; a folder ends in "/", or "/**" with its
                 // subfolders
    DATA_OPAQUE, // a stored procedure, a notebook or other code, whose data is not known
} DataKind;

// The store and the name may hold UNKNOWN_PART. Letter case counts only in a path.
typedef struct {
    DataKind kind;
    Str store; // equal for two linked services of one database or account; never shown
    Str name;
    Str service; // the linked service that led to it, which stands for the store in output
} DataName;

static inline bool data_is_certain(DataName data) {
    return text_is_known(data.store) && text_is_known(data.name);
}

// Whether so little is known that it could be anything in its store or container.
bool data_is_vague(DataName data);

// Whether it is one file, as opposed to a folder or a wildcard.
bool data_is_one_file(DataName data);

// Whether it is files that have a word in their name, as opposed to all or all of one extension.
bool data_picks_by_name(DataName data);

// Whether the two have a table or a file in common. Unknown where an unknown part decides, or
// the letter case of a path.
Answer data_overlaps(DataName a, DataName b);

// Whether a reader of `file` would still get it all, were it written as part-... files in its
// folder.
bool data_takes_part_files(DataName reader, DataName file);

// The last part of a path, which is empty for a folder.
Str data_file_name(DataName data);
DataName data_folder(DataName file);

// Whatever their stores.
bool data_same_name(DataName a, DataName b);

// Equal for equal data, in a Map that ignores case.
Str data_key(Arena *arena, DataName data);

// The name, with "{?}" for each unknown part.
Str data_label(Arena *arena, DataName data);

// "table", "file", "folder", "files" or "code".
const char *data_noun(DataName data);

// The parts joined with single slashes. Any may be empty.
Str data_path(Arena *arena, Str container, Str folder, Str file, bool has_subfolders);
