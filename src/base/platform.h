// All that dflint asks of the operating system. A function that can fail returns the reason, in
// words for the user, or NULL.
#pragma once

#include "base/buffer.h"
#include "base/vec.h"

#include <stdio.h>

#ifdef _WIN32
#define SHELL_EXPANDS_WILDCARDS false
#else
#define SHELL_EXPANDS_WILDCARDS true
#endif

// Call first. A closed pipe or a file size limit then fails the write instead of killing us.
// Takes main's arguments and returns them in UTF-8.
char **platform_start(int *count, char **words);

// In UTF-8. NULL when the variable is not set.
const char *environment_value(Arena *arena, const char *name);
// Each is NAME=VALUE, and ends in a NUL.
StrVec environment_entries(Arena *arena);
// The same but for the space-separated variables in `withheld`.
StrVec environment_without(Arena *arena, const char *withheld);

typedef enum { FILE_REGULAR, FILE_FOLDER, FILE_SPECIAL } FileKind;

typedef struct {
    Str name;
    FileKind kind; // of the target, for a link; a broken link counts as regular
    bool is_link;
    bool is_hidden; // by an attribute, whatever its name
} FolderEntry;

typedef VEC(FolderEntry) FolderEntries;

const char *file_kind(const char *path, FileKind *kind, bool *is_link);
const char *folder_list(Arena *arena, const char *path, FolderEntries *entries);

// What Git notes of a file to tell whether it has changed. Times are nanoseconds since 1970.
typedef struct {
    uint64_t modified;
    uint64_t changed; // on Windows, when it was created
    uint64_t size;
} FileStamp;

enum { NANOSECONDS_A_SECOND = 1000000000 };

// Of a link itself. All zero when there is no such file.
FileStamp file_stamp(Arena *arena, const char *path);

// The absolute path with every link followed.
const char *file_real_path(Arena *arena, const char *path, Str *real);

// Whether both exist and are one file or folder, which their names cannot tell.
bool file_is_same(const char *first, const char *second);

// Windows takes many spellings of one name. This gives a tidy `path` the ones on the disk, as far
// as it exists, without following links.
Str file_stored_spelling(Arena *arena, Str path);

// The reason that the readers give for input past MAX_FILE_BYTES. Compare by address.
extern const char file_too_large[];

// The bytes are followed by two NULs, which is how flex wants its input.
const char *file_read(Arena *arena, const char *path, Str *bytes);
const char *standard_input_read(Arena *arena, Str *bytes);
// Waits that long for input, or for its end. The stream must have no buffer.
bool standard_input_arrives(int milliseconds);

// Swaps in `bytes` in one step, with the file's mode, provided that it still holds `expected`.
const char *file_replace(const char *path, Str expected, Str bytes);
const char *file_write(const char *path, Str bytes);

const char *stream_write(FILE *stream, Str bytes);
bool stream_is_terminal(FILE *stream);

// The cells that a character takes in a terminal. Negative when that is not known.
int character_width(uint32_t character);

typedef enum { CHARSET_UTF8, CHARSET_UTF16_LE, CHARSET_UTF16_BE } Charset;

// Adds the converted text to `out`. On failure that is the part before the invalid character.
bool charset_convert(Charset from, Charset to, Str bytes, Buffer *out);

typedef struct {
    int status;
    Str output;
    Str errors;
} ProcessResult;

// Runs a program from PATH to its end, without a shell. `words` ends with NULL. It gets our
// environment but for the space-separated variables in `withheld`.
const char *process_run(Arena *arena, const char *const *words, const char *withheld, Str input,
                        ProcessResult *result);

size_t processor_count(void);

// Of any kind. `path` ends in a NUL.
bool file_exists(Str path);
