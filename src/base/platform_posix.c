// Linux, macOS and the like.
#include "base/child.h"
#include "base/once.h"
#include "base/path.h"
#include "base/platform.h"
#include "base/platform_parts.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <locale.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#include <wchar.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

enum { MEBIBYTE = 1024 * 1024 };

// NOLINTNEXTLINE(readability-non-const-parameter): on Windows it sets the count.
char **platform_start(int *count, char **words) {
    (void)count;
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
#ifdef __GLIBC__
    // The heap grows in large steps and is never given back, so one factory's memory serves the
    // next.
    mallopt(M_TOP_PAD, 64 * MEBIBYTE);
    mallopt(M_TRIM_THRESHOLD, -1);
    mallopt(M_MMAP_THRESHOLD, MEBIBYTE);
#endif
    return words;
}

bool standard_input_arrives(int milliseconds) {
    return poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, milliseconds) > 0;
}

const char *environment_value(Arena *arena, const char *name) {
    (void)arena;
    return getenv(name);
}

static FileKind kind_of_mode(mode_t mode) {
    return S_ISDIR(mode) ? FILE_FOLDER : S_ISREG(mode) ? FILE_REGULAR : FILE_SPECIAL;
}

static const char *kind_at(int folder, const char *path, FileKind *kind, bool *is_link) {
    struct stat status;
    if (fstatat(folder, path, &status, AT_SYMLINK_NOFOLLOW) != 0)
        return last_error();
    *is_link = S_ISLNK(status.st_mode);
    if (*is_link && fstatat(folder, path, &status, 0) != 0)
        return last_error();
    *kind = kind_of_mode(status.st_mode);
    return NULL;
}

const char *file_kind(const char *path, FileKind *kind, bool *is_link) {
    return kind_at(AT_FDCWD, path, kind, is_link);
}

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

static uint64_t nanoseconds(struct timespec time) {
    return (uint64_t)time.tv_sec * NANOSECONDS_A_SECOND + (uint64_t)time.tv_nsec;
}

FileStamp file_stamp(Arena *arena, const char *path) {
    (void)arena;
    struct stat status;
    if (lstat(path, &status) != 0)
        return (FileStamp){0};
    return (FileStamp){nanoseconds(status.st_mtim), nanoseconds(status.st_ctim),
                       (uint64_t)status.st_size};
}

const char *folder_list(Arena *arena, const char *path, FolderEntries *entries) {
    DIR *folder = opendir(path);
    if (!folder)
        return last_error();
    for (const struct dirent *item; (item = readdir(folder));) {
        if (name_in(str(item->d_name), ". .."))
            continue;
        FolderEntry entry = {arena_copy(arena, str(item->d_name)), FILE_REGULAR, false};
        if (item->d_type == DT_DIR)
            entry.kind = FILE_FOLDER;
        else if (item->d_type != DT_REG)
            kind_at(dirfd(folder), item->d_name, &entry.kind, &entry.is_link);
        VEC_PUSH(arena, *entries, entry);
    }
    closedir(folder);
    return NULL;
}

const char *file_real_path(Arena *arena, const char *path, Str *real) {
    char *resolved = realpath(path, NULL);
    if (!resolved)
        return last_error();
    *real = arena_copy(arena, str(resolved));
    free(resolved);
    return NULL;
}

bool file_is_same(const char *first, const char *second) {
    struct stat one;
    struct stat other;
    return stat(first, &one) == 0 && stat(second, &other) == 0 && one.st_dev == other.st_dev &&
           one.st_ino == other.st_ino;
}

Str file_stored_spelling(Arena *arena, Str path) {
    (void)arena;
    return path;
}

const char *open_to_read(const char *path, int *file) {
    // Without O_NONBLOCK, opening a FIFO waits for a writer.
    // musl's open makes a second system call for O_CLOEXEC, and its openat does not.
    *file = openat(AT_FDCWD, path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    return *file < 0 ? last_error() : NULL;
}

const char *open_to_write(const char *path, FILE **file) {
    *file = fopen(path, "wb");
    return *file ? NULL : last_error();
}

FILE *open_temporary(void) {
    return tmpfile();
}

bool put_bytes(FILE *stream, Str bytes) {
    return fwrite(bytes.bytes, 1, bytes.length, stream) == bytes.length;
}

static const char *fill_replacement(int file, const struct stat *original, Str bytes) {
    const char *failure = write_all(file, bytes);
    if (failure)
        return failure;
    // Only root may give a file away. Anyone else becomes the owner, as with any editor.
    if (fchown(file, original->st_uid, original->st_gid) != 0 && geteuid() == 0 && errno != EPERM)
        return last_error();
    return fchmod(file, original->st_mode & 07777U) == 0 && fsync(file) == 0 ? NULL : last_error();
}

const char *file_replace(const char *path, Str expected, Str bytes) {
    struct stat original;
    if (lstat(path, &original) != 0)
        return last_error();
    if (!S_ISREG(original.st_mode))
        return NOT_REGULAR;
    if (!(original.st_mode & S_IWUSR) || access(path, W_OK) != 0)
        return READ_ONLY;
    Arena arena = {0};
    char *temporary =
        arena_format(&arena, "%s/.dflint-XXXXXX", path_parent(&arena, str(path)).bytes);
    int file = mkstemp(temporary);
    const char *failure = file < 0 ? last_error() : fill_replacement(file, &original, bytes);
    if (file >= 0 && close(file) != 0 && !failure)
        failure = last_error();
    if (!failure)
        failure = confirm_unchanged(&arena, path, expected);
    if (!failure && rename(temporary, path) != 0)
        failure = last_error();
    if (failure && file >= 0)
        unlink(temporary);
    arena_release(&arena);
    return failure;
}

bool stream_is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

// The program's own locale stays "C", so that patterns match bytes on every machine.
int character_width(uint32_t character) {
    static Once unicode;
    static locale_t locale;
    if (once_claim(&unicode)) {
        locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
        once_set(&unicode, &locale);
    }
    locale_t previous = uselocale(locale);
    int width = wcwidth((wchar_t)character);
    uselocale(previous);
    return width;
}

bool charset_convert(Charset from, Charset to, Str bytes, Buffer *out) {
    static const char *const names[] = {"UTF-8", "UTF-16LE", "UTF-16BE"};
    iconv_t converter = iconv_open(names[to], names[from]);
    if ((intptr_t)converter == -1)
        return false;
    char *input = (char *)bytes.bytes;
    size_t room = bytes.length * 2;
    char *output = buffer_reserve(out, room);
    bool converted = iconv(converter, &input, &bytes.length, &output, &room) != (size_t)-1;
    out->length = (size_t)(output - out->bytes);
    iconv_close(converter);
    return converted;
}

extern char **environ;

StrVec environment_entries(Arena *arena) {
    StrVec entries = {0};
    for (char **entry = environ; *entry; entry++)
        VEC_PUSH(arena, entries, str(*entry));
    return entries;
}

const char *spawn_and_wait(const char *const *words, StrVec environment, FILE *const *streams,
                           int *status) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < STREAM_COUNT; i++)
        posix_spawn_file_actions_adddup2(&actions, fileno(streams[i]), i);
    Arena arena = {0};
    VEC(char *) passed = {0};
    VEC_EACH (Str, entry, environment)
        VEC_PUSH(&arena, passed, (char *)entry.bytes);
    VEC_PUSH(&arena, passed, NULL);
    pid_t child = 0;
    int error = posix_spawnp(&child, words[0], &actions, NULL, (char *const *)words, passed.items);
    arena_release(&arena);
    posix_spawn_file_actions_destroy(&actions);
    if (error)
        return strerror(error);
    return waitpid(child, status, 0) == child ? NULL : last_error();
}

size_t processor_count(void) {
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (size_t)count : 1;
}

static const int interrupts[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
static struct sigaction earlier_actions[COUNT_OF(interrupts)];
static volatile sig_atomic_t received;
static volatile sig_atomic_t running;

static void kill_running(void) {
    // It has no group yet for a moment after it starts.
    if (running && kill(-running, SIGKILL) != 0)
        kill(running, SIGKILL);
}

static void on_interrupt(int number) {
    int error = errno;
    received = number;
    kill_running();
    errno = error;
}

void interrupts_defer(void) {
    struct sigaction action = {.sa_handler = on_interrupt, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < COUNT_OF(interrupts); i++) {
        sigaction(interrupts[i], NULL, &earlier_actions[i]);
        if (earlier_actions[i].sa_handler != SIG_IGN)
            sigaction(interrupts[i], &action, NULL);
    }
}

void interrupts_resume(void) {
    for (size_t i = 0; i < COUNT_OF(interrupts); i++)
        sigaction(interrupts[i], &earlier_actions[i], NULL);
    if (received)
        raise(received);
}

bool was_interrupted(void) {
    return received != 0;
}

// A session of its own keeps it off our terminal, and lets one signal reach all that it starts.
static void become(const char *const *words, char *const *environment, const char *folder,
                   const int *streams) {
    setsid();
    for (int i = 0; i < STREAM_COUNT; i++)
        dup2(streams[i], i);
    if (chdir(folder) == 0)
        execve(words[0], (char *const *)words, environment);
    write_all(STDERR_FILENO, str(last_error()));
    _exit(EXIT_FAILURE);
}

const char *child_start(Child *child, const char *const *words, StrVec environment,
                        const char *folder, const char *errors) {
    enum { ITS_INPUT, OUR_INPUT, OUR_OUTPUT, ITS_OUTPUT, ITS_ERRORS, END_COUNT };
    int ends[END_COUNT] = {-1, -1, -1, -1, open(errors, O_WRONLY | O_CREAT | O_TRUNC, 0600)};
    bool is_ready = ends[ITS_ERRORS] >= 0 && pipe(ends) == 0 && pipe(ends + OUR_OUTPUT) == 0;
    for (size_t i = 0; i < END_COUNT && is_ready; i++)
        fcntl(ends[i], F_SETFD, FD_CLOEXEC);
    Arena arena = {0};
    char **passed = ARENA_ARRAY(&arena, char *, environment.count + 1);
    VEC_EACH (Str, entry, environment)
        passed[entry_index] = (char *)entry.bytes;
    pid_t id = is_ready ? fork() : -1;
    if (id == 0)
        become(words, passed, folder, (int[]){ends[ITS_INPUT], ends[ITS_OUTPUT], ends[ITS_ERRORS]});
    const char *failure = id < 0 ? last_error() : NULL;
    arena_release(&arena);
    for (size_t i = 0; i < END_COUNT; i++)
        if (ends[i] >= 0 && (failure || (i != OUR_INPUT && i != OUR_OUTPUT)))
            close(ends[i]);
    if (failure)
        return failure;
    *child = (Child){fdopen(ends[OUR_INPUT], "wb"), fdopen(ends[OUR_OUTPUT], "rb"), id};
    running = id;
    if (received)
        kill_running();
    return NULL;
}

void child_end(Child *child, bool kills) {
    if (kills)
        kill_running();
    fclose(child->input);
    while (getc(child->output) != EOF) {
    }
    fclose(child->output);
    waitpid((pid_t)child->id, NULL, 0);
    running = 0;
    *child = (Child){0};
}

const char *folder_make_temporary(Arena *arena, Str *path) {
    const char *parent = getenv("TMPDIR");
    char *name = arena_format(arena, "%s/dflint-XXXXXX", parent && *parent ? parent : "/tmp");
    return mkdtemp(name) ? file_real_path(arena, name, path) : last_error();
}

const char *folder_make(const char *path) {
    return mkdir(path, 0777) == 0 || errno == EEXIST ? NULL : last_error();
}

void file_remove(const char *path) {
    remove(path);
}
