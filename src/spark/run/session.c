#include "spark/run/session.h"

#include "base/files.h"
#include "base/path.h"

#define PROGRAM_NAME "spark-sql" SCRIPT_ENDING
#define ERRORS_FILE "errors.txt"
#define EVENTS_FOLDER "events"
#define NO_HADOOP_SETTINGS "<configuration/>\n"

// Each could lead to a cluster, a metastore, another address or a folder of the user's.
#define WITHHELD                                                                                   \
    "SPARK_CONF_DIR SPARK_LOCAL_IP SPARK_LOCAL_HOSTNAME SPARK_PUBLIC_DNS SPARK_LOCAL_DIRS "        \
    "SPARK_EXECUTOR_DIRS LOCAL_DIRS SPARK_REMOTE SPARK_CONNECT_MODE_ENABLED SPARK_SUBMIT_OPTS "    \
    "MASTER DEPLOY_MODE HADOOP_CONF_DIR YARN_CONF_DIR HIVE_CONF_DIR HIVE_HOME"

// The folder comes first on Spark's class path, so these hide any others of their names.
static const struct {
    const char *path;
    const char *text;
} configuration[] = {
    {"conf/hive-site.xml", NO_HADOOP_SETTINGS},
    {"conf/core-site.xml", NO_HADOOP_SETTINGS},
    {"conf/log4j2.properties", "rootLogger.level = off\n"
                               "rootLogger.appenderRef.none.ref = none\n"
                               "appender.none.type = Null\n"
                               "appender.none.name = none\n"},
};

// The home folder is where spark-sql keeps a history of statements, and looks for .hiverc.
// Most runs are over before Java's slower, optimising compiler would pay for itself.
// Without it Java keeps 48 MB for compiled code, not 240, and Spark makes new code for each query.
#define DEFAULTS_FOR_HOME                                                                          \
    "spark.driver.extraJavaOptions \"-Duser.home=%s\" -Djava.io.tmpdir=tmp -Dfile.encoding=UTF-8 " \
    "-Duser.language=en -Duser.country=US -Duser.timezone=UTC -Djline.terminal=none -Xss16m "      \
    "-XX:-UsePerfData -XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=240m\n"                    \
    "spark.hadoop.hive.exec.scratchdir tmp/hive\n"                                                 \
    "spark.eventLog.dir " EVENTS_FOLDER "\n"                                                       \
    "spark.eventLog.compress false\n"                                                              \
    "spark.eventLog.rolling.enabled false\n"                                                       \
    "spark.ui.showConsoleProgress false\n"                                                         \
    "spark.sql.ui.explainMode simple\n"                                                            \
    "spark.sql.ui.retainedExecutions 10\n"                                                         \
    "spark.sql.debug.maxToStringFields 100000\n"                                                   \
    "spark.sql.view.maxNestedViewDepth 10000\n"                                                    \
    "spark.sql.adaptive.enabled false\n"                                                           \
    "spark.sql.shuffle.partitions 8\n"

static Str program_at(Arena *arena, Str folder, Str name) {
    Str path = path_join(arena, path_tidy(arena, folder), name);
    FileKind kind = FILE_FOLDER;
    bool is_link = false;
    Str real = {0};
    // The program itself may be a link that goes by its own name or folder.
    if (file_kind(path.bytes, &kind, &is_link) || kind != FILE_REGULAR ||
        file_real_path(arena, path_parent(arena, path).bytes, &real))
        return (Str){0};
    return path_join(arena, real, path_name(path));
}

static Str program_on_path(Arena *arena, Str name) {
    const char *folders = environment_value(arena, "PATH");
    Str found = {0};
    for (Str rest = str(folders ? folders : ""); rest.length && !found.length;) {
        Str folder = path_tidy(arena, str_next_field(&rest, PATH_LIST_SEPARATOR));
        if (path_is_absolute(folder))
            found = program_at(arena, folder, name);
    }
    return found;
}

Str spark_find(Arena *arena, Str given) {
    if (given.length) {
        Str path = path_tidy(arena, given);
        Str name = path_name(path);
        if (str_equal(path_stem(name), name))
            name = ARENA_JOIN(arena, name, str(SCRIPT_ENDING));
        return str_equal(path_name(path), given)
                   ? program_on_path(arena, name)
                   : program_at(arena, path_parent(arena, path), name);
    }
    const char *home = environment_value(arena, "SPARK_HOME");
    Str found = home && *home ? program_at(arena, str(home), str("bin/" PROGRAM_NAME)) : (Str){0};
    return found.length ? found : program_on_path(arena, str(PROGRAM_NAME));
}

static const char *path_of(Session *session, const char *name) {
    return path_join(&session->arena, session->folder, str(name)).bytes;
}

static const char *prepare_folder(Session *session) {
    const char *failure = folder_make_temporary(&session->arena, &session->folder);
    const char *const folders[] = {"conf", "tmp", EVENTS_FOLDER};
    for (size_t i = 0; i < COUNT_OF(folders) && !failure; i++)
        failure = folder_make(path_of(session, folders[i]));
    for (size_t i = 0; i < COUNT_OF(configuration) && !failure; i++)
        failure = file_write(path_of(session, configuration[i].path), str(configuration[i].text));
    if (failure)
        return failure;
    return file_write(path_of(session, "conf/spark-defaults.conf"),
                      str(arena_format(&session->arena, DEFAULTS_FOR_HOME, session->folder.bytes)));
}

// "java.lang.RuntimeException: boo" becomes "boo".
static Str without_classes(Str line) {
    for (;;) {
        Str rest = line;
        Str word = str_next_field(&rest, ' ');
        if (!rest.length || !name_ends_with(word, "Exception:"))
            return line;
        line = rest;
    }
}

// A task's failure comes wrapped in those of its stage and job, and the last cause says most.
static const char *gist_of(Arena *arena, Str errors) {
    Str gist = {0};
    bool is_python = false; // pip's launcher is, and says why last
    for (Str rest = errors; rest.length;) {
        Str line = str_trim(str_next_field(&rest, '\n'));
        size_t task_end = str_find(line, str("executor driver): "));
        is_python |= str_starts_with(line, "Traceback (");
        if (is_python)
            gist = str_contains(line, "Error: ") ? line : gist;
        else if (str_starts_with(line, "Caused by: "))
            gist = str_from(line, strlen("Caused by: "));
        else if (task_end != STR_NOT_FOUND)
            gist = str_from(line, task_end + strlen("executor driver): "));
        else if (!gist.length && !name_starts_with(line, "Picked up ") &&
                 !name_starts_with(line, "WARNING: "))
            gist = line;
    }
    // The place is in SQL that the user has not seen.
    size_t place = str_find(gist, str("; line "));
    gist = without_classes(place == STR_NOT_FOUND ? gist : str_slice(gist, 0, place));
    return gist.length ? arena_copy(arena, gist).bytes : "it gave no reason";
}

// What Spark has written to standard error since this was last asked.
static Str new_errors(Session *session, Arena *arena) {
    FILE *file = NULL;
    Buffer text = {0};
    if (!stream_open(path_join(arena, session->folder, str(ERRORS_FILE)).bytes, &file)) {
        fseek(file, (long)session->errors_read, SEEK_SET);
        while (stream_read_block(file, &text)) {
        }
        fclose(file);
    }
    session->errors_read += text.length;
    return buffer_finish(&text, arena);
}

static bool is_marker(const Session *session, Arena *arena, Str line, const char *name) {
    return name_ends_with(
        line, arena_format(arena, "dflint.%s\t%s", name, path_name(session->folder).bytes));
}

// The first line starts with the prompt, and is only an echo if spark-sql takes us for a terminal.
static bool read_rows(Session *session, Arena *arena, StrVec *rows) {
    Buffer line = {0};
    bool has_ended = false;
    for (bool is_first = true; !has_ended && stream_read_line(session->child.output, &line);
         is_first = false) {
        Str text = buffer_text(&line);
        has_ended = is_marker(session, arena, text, "end");
        size_t prompt_end = is_first ? str_find(text, str("> ")) : STR_NOT_FOUND;
        if (prompt_end != STR_NOT_FOUND)
            text = str_from(text, prompt_end + 2);
        if (!has_ended && !(is_first && str_starts_with(text, "source statement.sql")))
            VEC_PUSH(arena, *rows, arena_copy(arena, text));
    }
    buffer_release(&line);
    return has_ended;
}

// The statement goes through a file, since standard input is read by a line editor. A file is left
// at its first failure, so the marker in it shows success. The other marker shows the end.
Reply session_run(Session *session, Arena *arena, Str statement) {
    if (session->death)
        return (Reply){.error = session->death};
    Str mark = path_name(session->folder);
    const char *failure =
        file_write(path_join(arena, session->folder, str("statement.sql")).bytes,
                   ARENA_JOIN(arena, statement, str("\n;\nSET dflint.done="), mark, str(";\n")));
    if (failure)
        return (Reply){.error = arena_format(arena, "could not write to %s: %s",
                                             session->folder.bytes, failure)};
    stream_write(
        session->child.input,
        ARENA_JOIN(arena, str("source statement.sql;\nSET dflint.end="), mark, str(";\n")));
    StrVec rows = {0};
    bool has_ended = read_rows(session, arena, &rows);
    Str errors = new_errors(session, arena);
    if (!has_ended) {
        session->death =
            arena_format(&session->arena, "spark-sql ended: %s", gist_of(arena, errors));
        return (Reply){.error = session->death};
    }
    while (rows.count)
        if (is_marker(session, arena, rows.items[--rows.count], "done"))
            return (Reply){rows};
    return (Reply){.error = gist_of(arena, errors)};
}

Reply session_format(Session *session, Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Str statement = str(arena_vformat(arena, format, arguments));
    va_end(arguments);
    return session_run(session, arena, statement);
}

const char *session_start(Session *session, Str program, bool logs_events) {
    *session = (Session){0};
    Arena *arena = &session->arena;
    interrupts_defer();
    const char *failure = prepare_folder(session);
    if (failure)
        return session->death = arena_format(arena, "no temporary folder: %s", failure);
    StrVec environment = environment_without(arena, WITHHELD);
    VEC_PUSH(arena, environment, str("SPARK_LOCAL_IP=127.0.0.1"));
    VEC_PUSH(arena, environment, str("SPARK_LOCAL_HOSTNAME=localhost"));
    VEC_PUSH(arena, environment,
             str(arena_format(arena, "SPARK_CONF_DIR=%s", path_of(session, "conf"))));
    // What keeps Spark on this machine is given here, where nothing overrides it.
    // clang-format off
    const char *const words[] = {
        program.bytes, "-S", "--master", "local[*]",
        "--conf", "spark.ui.enabled=false",
        "--conf", "spark.driver.bindAddress=127.0.0.1",
        "--conf", "spark.driver.host=127.0.0.1",
        "--conf", "spark.sql.catalogImplementation=in-memory",
        "--conf", logs_events ? "spark.eventLog.enabled=true" : "spark.eventLog.enabled=false",
        NULL};
    // clang-format on
    session->death = child_start(&session->child, words, environment, session->folder.bytes,
                                 path_of(session, ERRORS_FILE));
    return session_run(session, arena, str("SET spark.sql.ansi.enabled=false")).error;
}

Str session_finish_log(Session *session) {
    if (session->child.input)
        child_end(&session->child, session->death != NULL);
    session->death = "spark-sql has ended";
    Str folder = str(path_of(session, EVENTS_FOLDER));
    FolderEntries entries = {0};
    folder_list(&session->arena, folder.bytes, &entries);
    VEC_EACH (FolderEntry, entry, entries)
        if (!str_starts_with(entry.name, "."))
            return path_join(&session->arena, folder, entry.name);
    return (Str){0};
}

void session_stop(Session *session) {
    if (session->child.input)
        child_end(&session->child, true);
    if (session->folder.length)
        folder_remove(session->folder);
    arena_release(&session->arena);
    *session = (Session){0};
    interrupts_resume();
}
