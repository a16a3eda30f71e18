#include "spark/run/sample.h"

#include "base/files.h"
#include "base/limits.h"
#include "base/path.h"
#include "spark/run/dialect.h"
#include "spark/run/text_file.h"
#include "spark/text.h"

static void add_option(Buffer *options, Arena *arena, const char *name, Str value) {
    buffer_format(options, ", %s %.*s", name, STR_ARG(sql_string(arena, value)));
}

static bool has_own_row_delimiter(const Dialect *dialect) {
    return str_trim(dialect->row_delimiter).length &&
           !name_in(dialect->row_delimiter, "\\n \\r\\n");
}

static const char *csv_options(Arena *arena, const Dialect *dialect, bool is_foreign) {
    Buffer options = {0};
    buffer_format(&options, ", header '%s', multiLine 'true', maxColumns '100000'",
                  dialect->has_header ? "true" : "false");
    // Spark reads escapes in this one.
    add_option(&options, arena, "sep",
               name_is(dialect->delimiter, "\\") ? str("\\\\") : dialect->delimiter);
    add_option(&options, arena, "quote", dialect->quote);
    add_option(&options, arena, "escape", dialect->escape);
    add_option(&options, arena, "nullValue", dialect->null);
    if (is_foreign)
        add_option(&options, arena, "encoding", dialect->encoding);
    if (has_own_row_delimiter(dialect))
        add_option(&options, arena, "lineSep", dialect->row_delimiter);
    return buffer_finish(&options, arena).bytes;
}

// The first that holds anything, with its line break. A very long one is cut short, and has none.
static Str first_line_of(Arena *arena, Str path) {
    FILE *file = NULL;
    Buffer start = {0};
    if (!stream_open(path.bytes, &file)) {
        stream_read_block(file, &start);
        fclose(file);
    }
    Str rest = buffer_finish(&start, arena);
    Str line = {0};
    while (rest.length && !str_trim(line).length) {
        line = rest;
        str_next_field(&rest, '\n');
        line.length -= rest.length;
    }
    return line;
}

// Where the comma is the decimal mark, Excel saves semicolons, and then 1,5 may be a number too.
static const char *check_delimiter(Arena *arena, const Dialect *dialect, const Step *source,
                                   Str first_line) {
    static const char *const usual[][2] = {
        {";", "semicolons"}, {"\t", "tabs"}, {",", "commas"}, {"|", "bars"}};
    if (name_starts_with(first_line, "sep="))
        return "its first line is Excel's \"sep=\"; remove that line";
    // A lone column may have any of these in its values or, between quotes, in its name.
    Str after_quote = str_from(first_line, 1);
    str_next_field(&after_quote, '"');
    bool is_one_column = dialect->has_header || !source
                             ? str_starts_with(first_line, "\"") && !str_trim(after_quote).length
                             : step_columns(source).count == 1;
    if (is_one_column || str_find(first_line, dialect->delimiter) != STR_NOT_FOUND ||
        name_is(dialect->delimiter, "\x1f"))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(usual); i++)
        if (str_contains(first_line, usual[i][0]))
            return arena_format(arena,
                                "its fields are separated by %s, but \"%.*s\" is expected; save it "
                                "with that, and with a point as the decimal mark",
                                usual[i][1], STR_ARG(dialect->delimiter));
    return NULL;
}

static const char *copy_file(Arena *arena, Str path, Str copy, const Dialect *dialect,
                             bool *is_foreign) {
    FILE *file = NULL;
    const char *failure = stream_create(copy.bytes, &file);
    if (failure)
        return failure;
    size_t line = 0;
    failure = name_ends_with(path, ".parquet")
                  ? stream_add_file(file, path.bytes)
                  : text_file_copy(path.bytes, (size_t)dialect->skipped_lines,
                                   has_own_row_delimiter(dialect), file, &line);
    *is_foreign = line > 0;
    if (!failure && line &&
        (!dialect->encoding.length || name_starts_with(dialect->encoding, "UTF")))
        failure =
            arena_format(arena, "line %zu is not UTF-8; in Excel, save it as \"CSV UTF-8\"", line);
    return stream_close(file, failure);
}

// One document a line, which Spark can read in parts, or else an array or a single document.
// Taken for a single one, a file of lines would lose all but its first.
static bool has_json_lines(Str first_line) {
    Str text = str_trim(first_line);
    return name_starts_with(text, "{") &&
           (name_ends_with(text, "}") || !name_ends_with(first_line, "\n"));
}

static const char *define(Job *job, const char *name, const char *schema, const char *format,
                          const char *options) {
    return session_format(job->session, job->arena,
                          "CREATE OR REPLACE TEMPORARY VIEW %s %s USING %s OPTIONS (path '%s.%s', "
                          "mode 'FAILFAST'%s)",
                          name, schema, format, name, format, options)
        .error;
}

// Without a header, the columns are the declared ones in order. A header's names lose the spaces
// around them.
static const char *name_columns(Job *job, const Step *source, const Dialect *dialect,
                                const char *options, Table *table) {
    Arena *arena = job->arena;
    Columns declared = source ? step_columns(source) : (Columns){0};
    Buffer schema = {0};
    for (size_t i = 0; i < table->columns.count; i++) {
        Str *name = &table->columns.items[i].name;
        if (!dialect->has_header)
            *name = i < declared.count ? columns_at(declared, i)->name
                                       : str(arena_format(arena, "_col%zu_", i));
        *name = arena_copy(arena, *name);
        // A declared name may end in the spaces that Spark's description does not show.
        for (size_t j = 0; j < declared.count; j++)
            if (name_equal(str_trim(columns_at(declared, j)->name), str_trim(*name)) &&
                !columns_find(declared, *name))
                *name = arena_copy(arena, columns_at(declared, j)->name);
        buffer_format(&schema, "%s%.*s STRING", i ? ", " : "(",
                      STR_ARG(table_sql_name(arena, *name)));
    }
    buffer_add_byte(&schema, ')');
    return define(job, table->view, buffer_finish(&schema, arena).bytes, "csv", options);
}

const char *sample_load(Job *job, Str path, const Step *source, const char *name, Table *table) {
    Arena *arena = job->arena;
    *table = (Table){name};
    bool is_csv = name_ends_with(path, ".csv");
    const char *format = is_csv ? "csv" : name_ends_with(path, ".json") ? "json" : "parquet";
    Dialect dialect = dialect_of(arena, is_csv ? source : NULL, &job->parameters);
    if (dialect.undecided)
        return arena_format(arena,
                            "a parameter decides its %s, and has no one known value; give it one, "
                            "or save the sample as .json or .parquet",
                            dialect.undecided);
    // Only a field without quotes is then a null.
    dialect.null = source ? dialect.null : str("\x1f");
    Str copy = str(arena_format(arena, "%s/%s.%s", job->session->folder.bytes, name, format));
    bool is_foreign = false;
    const char *failure = copy_file(arena, path, copy, &dialect, &is_foreign);
    if (failure)
        return failure;
    Str first_line = first_line_of(arena, copy);
    if (!str_trim(first_line).length)
        return is_csv && dialect.has_header ? "it is empty, and has no header" : "it is empty";
    const char *options = is_csv                       ? csv_options(arena, &dialect, is_foreign)
                          : has_json_lines(first_line) ? ""
                                                       : ", multiLine 'true'";
    failure = is_csv ? check_delimiter(arena, &dialect, source, first_line) : NULL;
    failure = failure ? failure : define(job, name, "", format, options);
    failure = failure ? failure : table_describe(job, table);
    if (!failure && !table->columns.count)
        return "it has no columns";
    // Excel drops the quotes of "", and its UTF-8 has a byte-order mark. A lone null needs quotes.
    table->blurs_empty_text =
        table->columns.count == 1 || str_starts_with(first_line_of(arena, path), "\xef\xbb\xbf");
    if (!failure && is_csv)
        return name_columns(job, source, &dialect, options, table);
    VEC_EACH (ResultColumn, column, table->columns)
        if (!sql_can_name(column.name))
            return arena_format(arena, "Spark SQL cannot name its column \"%s\"",
                                column.name.bytes);
    return failure;
}

static bool take(Str *text, const char *prefix) {
    bool is_there = str_starts_with(*text, prefix);
    *text = is_there ? str_from(*text, strlen(prefix)) : *text;
    return is_there;
}

// 0 when no line is that one.
static size_t number_of_line(Str path, Str wanted) {
    FILE *file = NULL;
    if (stream_open(path.bytes, &file))
        return 0;
    Buffer line = {0};
    size_t number = 0;
    bool is_found = false;
    for (; !is_found && stream_read_line(file, &line); number++)
        is_found = line.length && str_equal(str_trim(buffer_text(&line)), wanted);
    buffer_release(&line);
    fclose(file);
    return is_found ? number : 0;
}

const char *sample_explain(Arena *arena, Str path, const char *error) {
    Str record = str(error);
    if (str_contains(record, "MALFORMED_RECORD_IN_PARSING"))
        return "one of its records is malformed";
    if (!take(&record, "[MALFORMED_CSV_RECORD] Malformed CSV record:"))
        return error;
    record = str_trim(record);
    size_t number = number_of_line(path, record);
    return arena_format(arena, "%s %s", number ? arena_format(arena, "line %zu", number) : "a line",
                        record.length ? "has too many or too few fields" : "holds only spaces");
}

static const Type *read_simple_type(Arena *arena, Str *text) {
    static const struct {
        const char *name;
        TypeKind kind;
    } kinds[] = {
        {"string", TYPE_STRING}, {"boolean", TYPE_BOOLEAN},     {"binary", TYPE_BINARY},
        {"tinyint", TYPE_BYTE},  {"smallint", TYPE_SHORT},      {"int", TYPE_INTEGER},
        {"bigint", TYPE_LONG},   {"float", TYPE_FLOAT},         {"double", TYPE_DOUBLE},
        {"date", TYPE_DATE},     {"timestamp", TYPE_TIMESTAMP}, {"timestamp_ntz", TYPE_TIMESTAMP}};
    int64_t precision = 0;
    int64_t scale = 0;
    if (take(text, "decimal(") && str_to_integer(str_next_field(text, ','), &precision) &&
        str_to_integer(str_next_field(text, ')'), &scale))
        return type_decimal(arena, precision, scale);
    size_t length = 0;
    while (length < text->length && text->bytes[length] != ',' && text->bytes[length] != '>')
        length++;
    Str name = str_slice(*text, 0, length);
    *text = str_from(*text, length);
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (name_is(name, kinds[i].name))
            return type_of_kind(kinds[i].kind);
    return NULL;
}

// As in "struct<a:bigint,b:array<double>>".
// NOLINTNEXTLINE(misc-no-recursion): no deeper than MAX_NESTING.
static const Type *read_type(Arena *arena, Str *text, size_t depth) {
    Type *type = NULL;
    if (depth > MAX_NESTING) {
        *text = (Str){0};
    } else if (take(text, "array<")) {
        type = type_new(arena, TYPE_ARRAY);
        type->element = read_type(arena, text, depth + 1);
    } else if (take(text, "map<")) {
        type = type_new(arena, TYPE_MAP);
        type->key = read_type(arena, text, depth + 1);
        take(text, ",");
        type->element = read_type(arena, text, depth + 1);
    } else if (take(text, "struct<")) {
        type = type_new(arena, TYPE_COMPLEX);
        for (; text->length && text->bytes[0] != '>'; take(text, ",")) {
            Str name = str_next_field(text, ':');
            type_add_field(arena, type, name, read_type(arena, text, depth + 1));
        }
    } else {
        return read_simple_type(arena, text);
    }
    take(text, ">");
    return type;
}

SampleColumns sample_columns(Arena *arena, const Table *table) {
    SampleColumns columns = {0};
    VEC_EACH (ResultColumn, column, table->columns)
        VEC_PUSH(arena, columns, (Field){column.name, read_type(arena, &column.type, 0)});
    return columns;
}
