#include "base/child.h"
#include "base/path.h"
#include "base/platform.h"
#include "base/platform_parts.h"
#include "base/platform_windows.h"

#include <fcntl.h>
#include <io.h>
#include <stdatomic.h>

static atomic_bool received;
// It holds the child and all that the child starts, and ends them when we end.
static HANDLE job;

static BOOL WINAPI on_interrupt(DWORD event) {
    received = true;
    TerminateJobObject(job, 1);
    // Windows ends us as soon as this returns from a closed window.
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT)
        Sleep(INFINITE);
    return TRUE;
}

void interrupts_defer(void) {
    SetConsoleCtrlHandler(on_interrupt, TRUE);
}

void interrupts_resume(void) {
    SetConsoleCtrlHandler(on_interrupt, FALSE);
    if (received)
        ExitProcess(STATUS_CONTROL_C_EXIT);
}

bool was_interrupted(void) {
    return received;
}

// Backslashes count as escapes only before a quote, the closing one included.
static void add_quoted(Buffer *line, const char *word) {
    buffer_add_byte(line, '"');
    size_t backslashes = 0;
    for (; *word; word++) {
        buffer_repeat(line, '\\', *word == '"' ? backslashes + 1 : 0);
        backslashes = *word == '\\' ? backslashes + 1 : 0;
        buffer_add_byte(line, *word);
    }
    buffer_repeat(line, '\\', backslashes);
    buffer_print(line, "\" ");
}

static wchar_t *command_line_of(Arena *arena, const char *const *words) {
    Buffer line = {0};
    for (; *words; words++)
        add_quoted(&line, *words);
    return widen(arena, buffer_finish(&line, arena));
}

static wchar_t *environment_block_of(Arena *arena, StrVec environment) {
    Buffer block = {0};
    VEC_EACH (Str, entry, environment)
        buffer_add(&block, (Str){entry.bytes, entry.length + 1});
    return widen(arena, buffer_finish(&block, arena));
}

// Left to itself, Windows would look in the current folder first, which a pull request can fill.
static const wchar_t *find_program(Arena *arena, const char *name) {
    const char *folders = environment_value(arena, "PATH");
    for (Str rest = str(folders ? folders : ""); rest.length;) {
        Str folder = str_next_field(&rest, ';');
        folder = path_tidy(arena, str_from(folder, str_starts_with(folder, "\"")));
        const char *path = arena_format(arena, "%s/%s.exe", folder.bytes, name);
        FileKind kind = FILE_FOLDER;
        bool is_link = false;
        if (path_is_absolute(folder) && !file_kind(path, &kind, &is_link) && kind == FILE_REGULAR)
            return widen(arena, full_path(arena, path));
    }
    return NULL;
}

const char *spawn_and_wait(const char *const *words, StrVec environment, FILE *const *streams,
                           int *status) {
    Arena arena = {0};
    const wchar_t *program = find_program(&arena, words[0]);
    wchar_t *wide_line = command_line_of(&arena, words);
    wchar_t *wide_block = environment_block_of(&arena, environment);
    STARTUPINFOW start = {sizeof start, .dwFlags = STARTF_USESTDHANDLES,
                          .hStdInput = handle_of(streams[0]), .hStdOutput = handle_of(streams[1]),
                          .hStdError = handle_of(streams[2])};
    PROCESS_INFORMATION child = {0};
    const char *failure = program ? NULL : "it is not in any folder on PATH";
    if (program && !CreateProcessW(program, wide_line, NULL, NULL, TRUE, CREATE_UNICODE_ENVIRONMENT,
                                   wide_block, NULL, &start, &child))
        failure = windows_error();
    arena_release(&arena);
    if (failure)
        return failure;
    DWORD code = 0;
    WaitForSingleObject(child.hProcess, INFINITE);
    failure = GetExitCodeProcess(child.hProcess, &code) ? NULL : windows_error();
    *status = (int)code;
    CloseHandle(child.hThread);
    CloseHandle(child.hProcess);
    return failure;
}

// Only cmd.exe runs a script. It drops the outer pair of quotes.
static const char *start_in_job(const char *const *words, StrVec environment, const char *folder,
                                STARTUPINFOW *start, PROCESS_INFORMATION *process) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {0};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    job = job ? job : CreateJobObjectW(NULL, NULL);
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    Arena arena = {0};
    wchar_t system[MAX_PATH] = L"";
    GetSystemDirectoryW(system, COUNT_OF(system));
    const char *shell = arena_format(&arena, "%s\\cmd.exe", narrow(&arena, system).bytes);
    Str words_quoted = narrow(&arena, command_line_of(&arena, words));
    const char *line = arena_format(&arena, "cmd.exe /d /s /c \"%s\"", words_quoted.bytes);
    bool is_started = CreateProcessW(
        widen(&arena, str(shell)), widen(&arena, str(line)), NULL, NULL, TRUE,
        CREATE_UNICODE_ENVIRONMENT | CREATE_SUSPENDED | CREATE_NO_WINDOW,
        environment_block_of(&arena, environment), widen(&arena, str(folder)), start, process);
    const char *failure = is_started ? NULL : windows_error();
    arena_release(&arena);
    if (failure)
        return failure;
    AssignProcessToJobObject(job, process->hProcess);
    ResumeThread(process->hThread);
    CloseHandle(process->hThread);
    return NULL;
}

const char *child_start(Child *child, const char *const *words, StrVec environment,
                        const char *folder, const char *errors) {
    SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
    STARTUPINFOW start = {sizeof start, .dwFlags = STARTF_USESTDHANDLES};
    Arena arena = {0};
    start.hStdError = CreateFileW(system_path(&arena, errors), GENERIC_WRITE,
                                  FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                  &inherited, CREATE_ALWAYS, 0, NULL);
    arena_release(&arena);
    HANDLE input = NULL;
    HANDLE output = NULL;
    PROCESS_INFORMATION process = {0};
    bool is_ready = start.hStdError != INVALID_HANDLE_VALUE &&
                    CreatePipe(&start.hStdInput, &input, &inherited, 0) &&
                    CreatePipe(&output, &start.hStdOutput, &inherited, 0) &&
                    SetHandleInformation(input, HANDLE_FLAG_INHERIT, 0) &&
                    SetHandleInformation(output, HANDLE_FLAG_INHERIT, 0);
    const char *failure =
        is_ready ? start_in_job(words, environment, folder, &start, &process) : windows_error();
    CloseHandle(start.hStdInput);
    CloseHandle(start.hStdOutput);
    CloseHandle(start.hStdError);
    if (failure) {
        CloseHandle(input);
        CloseHandle(output);
        return failure;
    }
    *child = (Child){fdopen(_open_osfhandle((intptr_t)input, _O_BINARY), "wb"),
                     fdopen(_open_osfhandle((intptr_t)output, _O_BINARY | _O_RDONLY), "rb"),
                     (intptr_t)process.hProcess};
    return NULL;
}

void child_end(Child *child, bool kills) {
    if (kills)
        TerminateJobObject(job, 1);
    fclose(child->input);
    while (getc(child->output) != EOF) {
    }
    fclose(child->output);
    WaitForSingleObject((HANDLE)child->id, INFINITE);
    CloseHandle((HANDLE)child->id);
    *child = (Child){0};
}

const char *folder_make_temporary(Arena *arena, Str *path) {
    wchar_t parent[MAX_PATH + 2] = L"";
    GetTempPathW(COUNT_OF(parent), parent);
    for (unsigned serial = 0;; serial++) {
        const char *name = arena_format(arena, "%sdflint-%lu-%u", narrow(arena, parent).bytes,
                                        GetCurrentProcessId(), serial);
        if (CreateDirectoryW(system_path(arena, name), NULL))
            return file_real_path(arena, name, path);
        if (GetLastError() != ERROR_ALREADY_EXISTS)
            return windows_error();
    }
}

const char *folder_make(const char *path) {
    Arena arena = {0};
    bool is_there =
        CreateDirectoryW(system_path(&arena, path), NULL) || GetLastError() == ERROR_ALREADY_EXISTS;
    const char *failure = is_there ? NULL : windows_error();
    arena_release(&arena);
    return failure;
}

void file_remove(const char *path) {
    Arena arena = {0};
    const wchar_t *name = system_path(&arena, path);
    DWORD pause = 1;
    while (!RemoveDirectoryW(name) && !DeleteFileW(name) &&
           GetLastError() == ERROR_SHARING_VIOLATION && wait_for_lock(&pause)) {
    }
    arena_release(&arena);
}
