// Windows, which takes its text in UTF-16.
#include "base/platform_windows.h"

#include "base/path.h"
#include "base/platform.h"
#include "base/platform_parts.h"
#include "base/utf8.h"

#include <errno.h>
#include <fcntl.h>
#include <shellapi.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utf8proc.h>

enum { SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };

wchar_t *widen(Arena *arena, Str text) {
    wchar_t *wide = ARENA_ARRAY(arena, wchar_t, text.length + 1);
    MultiByteToWideChar(CP_UTF8, 0, text.bytes, (int)text.length, wide, (int)text.length);
    return wide;
}

Str narrow(Arena *arena, const wchar_t *wide) {
    size_t room = 3 * wcslen(wide) + 1;
    char *text = ARENA_ARRAY(arena, char, room);
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, (int)room, NULL, NULL);
    return str(text);
}

const char *windows_error(void) {
    DWORD code = GetLastError();
    switch (code) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
        return "No such file or directory";
    case ERROR_ACCESS_DENIED:
        return "Permission denied";
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
        return "another program is using it";
    case ERROR_INVALID_NAME:
        return "Windows does not allow that name (a \\ just before a closing quote can cause this)";
    }
    // Callers keep a reason for as long as they like, so these rare ones are never freed.
    Arena kept = {0};
    wchar_t words[512] = L"";
    FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS |
                       FORMAT_MESSAGE_MAX_WIDTH_MASK,
                   NULL, code, 0, words, COUNT_OF(words), NULL);
    return arena_format(&kept, "%s(Windows error %lu)", narrow(&kept, words).bytes, code);
}

HANDLE handle_of(FILE *stream) {
    return (HANDLE)_get_osfhandle(fileno(stream));
}

// isatty would take NUL for a terminal.
bool stream_is_terminal(FILE *stream) {
    DWORD mode = 0;
    return GetConsoleMode(handle_of(stream), &mode);
}

// A pipe cannot be waited on, so it is asked again and again.
bool standard_input_arrives(int milliseconds) {
    ULONGLONG deadline = GetTickCount64() + (ULONGLONG)milliseconds;
    for (DWORD size = 0; PeekNamedPipe(handle_of(stdin), NULL, 0, NULL, &size, NULL) && !size;
         Sleep(1))
        if (GetTickCount64() >= deadline)
            return false;
    return true;
}

char **platform_start(int *count, char **words) {
    // On a console, text mode is what makes Ctrl+Z end the input.
    if (!stream_is_terminal(stdin))
        _setmode(fileno(stdin), _O_BINARY);
    _setmode(fileno(stdout), _O_BINARY);
    _setmode(fileno(stderr), _O_BINARY);
    DWORD mode = 0;
    if (GetConsoleMode(handle_of(stdout), &mode))
        SetConsoleMode(handle_of(stdout), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    static Arena arena;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), count);
    words = ARENA_ARRAY(&arena, char *, (size_t)*count + 1);
    for (int i = 0; i < *count; i++)
        words[i] = (char *)narrow(&arena, wide[i]).bytes;
    LocalFree(wide);
    return words;
}

const char *environment_value(Arena *arena, const char *name) {
    const wchar_t *value = _wgetenv(widen(arena, str(name)));
    return value ? narrow(arena, value).bytes : NULL;
}

// A console gets UTF-16, which shows properly whatever its code page.
bool put_bytes(FILE *stream, Str bytes) {
    enum { PIECE_UNITS = 8192 };
    if (!stream_is_terminal(stream))
        return fwrite(bytes.bytes, 1, bytes.length, stream) == bytes.length;
    Arena arena = {0};
    const wchar_t *rest = widen(&arena, bytes);
    bool is_written = true;
    for (DWORD count = 0; *rest && is_written; rest += count) {
        count = (DWORD)wcsnlen(rest, PIECE_UNITS);
        count += IS_LOW_SURROGATE(rest[count]);
        is_written = WriteConsoleW(handle_of(stream), rest, count, &count, NULL);
    }
    arena_release(&arena);
    errno = EIO;
    return is_written;
}

Str full_path(Arena *arena, const char *path) {
    const wchar_t *given = widen(arena, str(path));
    DWORD room = GetFullPathNameW(given, 0, NULL, NULL);
    wchar_t *full = ARENA_ARRAY(arena, wchar_t, room + 1);
    GetFullPathNameW(given, room, full, NULL);
    return narrow(arena, full);
}

// The form that starts with \\?\ has no limit of 260 characters.
wchar_t *system_path(Arena *arena, const char *path) {
    Str full = full_path(arena, path);
    if (!full.length || str_starts_with(full, "\\\\.\\") || str_starts_with(full, "\\\\?\\"))
        return widen(arena, full);
    bool is_remote = str_starts_with(full, "\\\\");
    return widen(arena, str(arena_format(arena, "\\\\?\\%s%s", is_remote ? "UNC" : "",
                                         full.bytes + is_remote)));
}

// Virus scanners, indexers and sync clients hold files for a moment. This waits a second in all.
bool wait_for_lock(DWORD *pause) {
    enum { LONGEST_PAUSE_MILLISECONDS = 512 };
    if (*pause > LONGEST_PAUSE_MILLISECONDS)
        return false;
    Sleep(*pause);
    *pause *= 2;
    return true;
}

static const char *open_handle(const char *path, DWORD access, DWORD creation, HANDLE *handle) {
    Arena arena = {0};
    const wchar_t *name = system_path(&arena, path);
    DWORD flags = creation == OPEN_EXISTING ? FILE_FLAG_BACKUP_SEMANTICS : 0; // to open folders
    DWORD pause = 1;
    do
        *handle = CreateFileW(name, access, SHARE_ALL, NULL, creation, flags, NULL);
    while (*handle == INVALID_HANDLE_VALUE && GetLastError() == ERROR_SHARING_VIOLATION &&
           wait_for_lock(&pause));
    const char *failure = *handle == INVALID_HANDLE_VALUE ? windows_error() : NULL;
    arena_release(&arena);
    return failure;
}

static const char *descriptor_of(HANDLE handle, int *file) {
    *file = _open_osfhandle((intptr_t)handle, _O_BINARY);
    if (*file >= 0)
        return NULL;
    CloseHandle(handle);
    return last_error();
}

static const char *stream_of(HANDLE handle, FILE **stream) {
    int file = -1;
    const char *failure = descriptor_of(handle, &file);
    if (!failure && !(*stream = fdopen(file, "wb"))) {
        failure = last_error();
        close(file);
    }
    return failure;
}

const char *open_to_read(const char *path, int *file) {
    HANDLE handle = NULL;
    const char *failure = open_handle(path, GENERIC_READ, OPEN_EXISTING, &handle);
    if (failure)
        return failure;
    BY_HANDLE_FILE_INFORMATION details;
    if (GetFileInformationByHandle(handle, &details) &&
        (details.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY)) {
        CloseHandle(handle);
        return NOT_REGULAR;
    }
    return descriptor_of(handle, file);
}

// CREATE_ALWAYS would refuse a hidden file.
const char *open_to_write(const char *path, FILE **file) {
    HANDLE handle = NULL;
    const char *failure = open_handle(path, GENERIC_WRITE, OPEN_ALWAYS, &handle);
    if (!failure && GetFileType(handle) == FILE_TYPE_DISK && !SetEndOfFile(handle)) {
        failure = windows_error();
        CloseHandle(handle);
    }
    return failure ? failure : stream_of(handle, file);
}

static HANDLE create_in(Arena *arena, Str folder, SECURITY_ATTRIBUTES *security, DWORD flags,
                        const wchar_t **name) {
    static atomic_uint serial;
    HANDLE handle = NULL;
    do {
        *name = system_path(arena, arena_format(arena, "%s/.dflint-%lu-%u", folder.bytes,
                                                GetCurrentProcessId(), serial++));
        handle = CreateFileW(*name, GENERIC_READ | GENERIC_WRITE, SHARE_ALL, security, CREATE_NEW,
                             flags, NULL);
    } while (handle == INVALID_HANDLE_VALUE && GetLastError() == ERROR_FILE_EXISTS);
    return handle;
}

// tmpfile would write to the top of the drive, which users may not. A child inherits the file.
FILE *open_temporary(void) {
    Arena arena = {0};
    wchar_t folder[MAX_PATH + 2] = L"";
    GetTempPathW(COUNT_OF(folder), folder);
    const wchar_t *name = NULL;
    SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
    HANDLE handle = create_in(&arena, narrow(&arena, folder), &inherited,
                              FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, &name);
    arena_release(&arena);
    FILE *stream = NULL;
    if (handle != INVALID_HANDLE_VALUE)
        stream_of(handle, &stream);
    return stream;
}

static bool find_entry(Arena *arena, const char *path, WIN32_FIND_DATAW *found) {
    HANDLE search = FindFirstFileW(system_path(arena, path), found);
    return search != INVALID_HANDLE_VALUE && FindClose(search);
}

// Junctions and symbolic links. OneDrive's files are reparse points too, but not links. A point
// whose kind the file system does not give counts as one, so that a walk cannot loop.
static bool is_link_entry(const WIN32_FIND_DATAW *found) {
    return (found->dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) &&
           (!found->dwReserved0 || IsReparseTagNameSurrogate(found->dwReserved0));
}

static FileKind kind_of_attributes(DWORD attributes) {
    return attributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_FOLDER : FILE_REGULAR;
}

const char *file_kind(const char *path, FileKind *kind, bool *is_link) {
    Arena arena = {0};
    DWORD attributes = GetFileAttributesW(system_path(&arena, path));
    const char *failure = attributes == INVALID_FILE_ATTRIBUTES ? windows_error() : NULL;
    WIN32_FIND_DATAW found;
    *is_link = !failure && (attributes & FILE_ATTRIBUTE_REPARSE_POINT) &&
               find_entry(&arena, path, &found) && is_link_entry(&found);
    Str target = {0};
    if (*is_link)
        failure = file_real_path(&arena, path, &target);
    if (!failure)
        *kind = kind_of_attributes(attributes);
    arena_release(&arena);
    return failure;
}

static uint64_t nanoseconds(FILETIME time) { // from steps of 100 since 1601
    return (((uint64_t)time.dwHighDateTime << 32) + time.dwLowDateTime - 116444736000000000U) * 100;
}

FileStamp file_stamp(Arena *arena, const char *path) {
    WIN32_FILE_ATTRIBUTE_DATA data;
    if (!GetFileAttributesExW(system_path(arena, path), GetFileExInfoStandard, &data))
        return (FileStamp){0};
    return (FileStamp){nanoseconds(data.ftLastWriteTime), nanoseconds(data.ftCreationTime),
                       ((uint64_t)data.nFileSizeHigh << 32) + data.nFileSizeLow};
}

const char *folder_list(Arena *arena, const char *path, FolderEntries *entries) {
    WIN32_FIND_DATAW found;
    HANDLE search =
        FindFirstFileW(system_path(arena, path_join(arena, str(path), str("*")).bytes), &found);
    // The top of an empty drive lacks even ".".
    if (search == INVALID_HANDLE_VALUE)
        return GetLastError() == ERROR_FILE_NOT_FOUND ? NULL : windows_error();
    do {
        FolderEntry entry = {narrow(arena, found.cFileName),
                             kind_of_attributes(found.dwFileAttributes), is_link_entry(&found),
                             (found.dwFileAttributes & FILE_ATTRIBUTE_HIDDEN) != 0};
        if (!name_in(entry.name, ". .."))
            VEC_PUSH(arena, *entries, entry);
    } while (FindNextFileW(search, &found));
    const char *failure = GetLastError() == ERROR_NO_MORE_FILES ? NULL : windows_error();
    FindClose(search);
    return failure;
}

const char *file_real_path(Arena *arena, const char *path, Str *real) {
    HANDLE handle = NULL;
    const char *failure = open_handle(path, 0, OPEN_EXISTING, &handle);
    if (failure)
        return failure;
    DWORD room = GetFinalPathNameByHandleW(handle, NULL, 0, 0);
    wchar_t *final = ARENA_ARRAY(arena, wchar_t, room + 2);
    // Some virtual drives cannot answer.
    bool is_known = room && GetFinalPathNameByHandleW(handle, final, room + 1, 0);
    CloseHandle(handle);
    *real = path_tidy(arena, is_known ? narrow(arena, final) : full_path(arena, path));
    return NULL;
}

static bool read_details(const char *path, BY_HANDLE_FILE_INFORMATION *details) {
    HANDLE handle = NULL;
    if (open_handle(path, 0, OPEN_EXISTING, &handle))
        return false;
    bool is_known = GetFileInformationByHandle(handle, details);
    CloseHandle(handle);
    return is_known;
}

bool file_is_same(const char *first, const char *second) {
    BY_HANDLE_FILE_INFORMATION one;
    BY_HANDLE_FILE_INFORMATION other;
    return read_details(first, &one) && read_details(second, &other) &&
           one.dwVolumeSerialNumber == other.dwVolumeSerialNumber &&
           one.nFileIndexHigh == other.nFileIndexHigh && one.nFileIndexLow == other.nFileIndexLow;
}

Str file_stored_spelling(Arena *arena, Str path) {
    // "C:flows" starts from that drive's current folder.
    if (path.length > 1 && path.bytes[1] == ':' && !path_is_absolute(path))
        path = path_tidy(arena, full_path(arena, path.bytes));
    size_t top = path_top_length(path);
    Str stored = top ? arena_copy(arena, str_slice(path, 0, top)) : str(".");
    for (Str rest = str_from(path, top); rest.length;) {
        Str name = str_next_field(&rest, '/');
        if (!name.length)
            continue;
        Str given = path_join(arena, stored, name);
        WIN32_FIND_DATAW found;
        bool is_found = !name_in(name, ". ..") && !strpbrk(given.bytes, "*?<>\"") &&
                        find_entry(arena, given.bytes, &found);
        stored = is_found ? path_join(arena, stored, narrow(arena, found.cFileName)) : given;
    }
    return stored;
}

// The new file has the permissions and attributes of the old from its first moment.
static const char *write_replacement(Arena *arena, const char *path, DWORD attributes, Str bytes,
                                     const wchar_t **temporary) {
    const wchar_t *original = system_path(arena, path);
    DWORD size = 0;
    GetFileSecurityW(original, DACL_SECURITY_INFORMATION, NULL, 0, &size);
    SECURITY_ATTRIBUTES security = {sizeof security, arena_alloc(arena, size + 1), FALSE};
    bool has_permissions = GetFileSecurityW(original, DACL_SECURITY_INFORMATION,
                                            security.lpSecurityDescriptor, size, &size);
    DWORD kept = FILE_ATTRIBUTE_HIDDEN | FILE_ATTRIBUTE_SYSTEM | FILE_ATTRIBUTE_ENCRYPTED |
                 FILE_ATTRIBUTE_NOT_CONTENT_INDEXED;
    const wchar_t *name = NULL;
    HANDLE handle = create_in(arena, path_parent(arena, str(path)),
                              has_permissions ? &security : NULL, attributes & kept, &name);
    if (handle == INVALID_HANDLE_VALUE)
        return windows_error();
    *temporary = name;
    int file = -1;
    const char *failure = descriptor_of(handle, &file);
    if (failure)
        return failure;
    failure = write_all(file, bytes);
    if (!failure && !FlushFileBuffers(handle))
        failure = windows_error();
    return close(file) == 0 || failure ? failure : last_error();
}

// Not ReplaceFile, which works in several steps and can fail between them.
static const char *move_over(Arena *arena, const wchar_t *temporary, const char *path,
                             Str expected) {
    const wchar_t *original = system_path(arena, path);
    DWORD pause = 1;
    do {
        const char *failure = confirm_unchanged(arena, path, expected);
        if (failure || MoveFileExW(temporary, original, MOVEFILE_REPLACE_EXISTING))
            return failure;
        if (GetLastError() != ERROR_ACCESS_DENIED && GetLastError() != ERROR_SHARING_VIOLATION)
            return windows_error();
    } while (wait_for_lock(&pause));
    return "another program is using it, or you may not change it";
}

const char *file_replace(const char *path, Str expected, Str bytes) {
    FileKind kind = FILE_REGULAR;
    bool is_link = false;
    const char *failure = file_kind(path, &kind, &is_link);
    if (failure || is_link || kind != FILE_REGULAR)
        return failure ? failure : NOT_REGULAR;
    Arena arena = {0};
    DWORD attributes = GetFileAttributesW(system_path(&arena, path));
    const wchar_t *temporary = NULL;
    failure = attributes & FILE_ATTRIBUTE_READONLY
                  ? READ_ONLY
                  : write_replacement(&arena, path, attributes, bytes, &temporary);
    if (!failure)
        failure = move_over(&arena, temporary, path, expected);
    if (failure && temporary)
        DeleteFileW(temporary);
    arena_release(&arena);
    return failure;
}

static void copy_units(Charset charset, const void *from, void *to, size_t size) {
    if (charset == CHARSET_UTF16_BE)
        _swab((char *)from, to, (int)size);
    else
        memcpy(to, from, size);
}

// Windows says whether text is invalid, but not where.
static size_t whole_units(const wchar_t *units, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (i + 1 < count && IS_SURROGATE_PAIR(units[i], units[i + 1]))
            i++;
        else if (IS_HIGH_SURROGATE(units[i]) || IS_LOW_SURROGATE(units[i]))
            return i;
    }
    return count;
}

int character_width(uint32_t character) {
    return utf8proc_charwidth((utf8proc_int32_t)character);
}

bool charset_convert(Charset from, Charset to, Str bytes, Buffer *out) {
    wchar_t *units = checked_realloc(NULL, (bytes.length + 1) * sizeof *units);
    size_t valid = 0;
    if (from == CHARSET_UTF8) {
        valid = utf8_first_invalid(bytes);
        valid = valid == STR_NOT_FOUND ? bytes.length : valid;
        size_t size = sizeof *units * (size_t)MultiByteToWideChar(CP_UTF8, 0, bytes.bytes,
                                                                  (int)valid, units, (int)valid);
        copy_units(to, units, buffer_reserve(out, size + 1), size);
        out->length += size;
    } else {
        size_t count = bytes.length / sizeof *units;
        copy_units(from, bytes.bytes, units, count * sizeof *units);
        count = whole_units(units, count);
        valid = count * sizeof *units;
        out->length += (size_t)WideCharToMultiByte(CP_UTF8, 0, units, (int)count,
                                                   buffer_reserve(out, 3 * count + 1),
                                                   (int)(3 * count), NULL, NULL);
    }
    free(units);
    return valid == bytes.length;
}

StrVec environment_entries(Arena *arena) {
    wchar_t *all = GetEnvironmentStringsW();
    StrVec entries = {0};
    for (const wchar_t *entry = all; entry && *entry; entry += wcslen(entry) + 1)
        VEC_PUSH(arena, entries, narrow(arena, entry));
    FreeEnvironmentStringsW(all);
    return entries;
}

size_t processor_count(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}
