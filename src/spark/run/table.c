#include "spark/run/table.h"

#include "base/files.h"
#include "base/limits.h"
#include "base/own_json.h"
#include "base/path.h"
#include "spark/text.h"
#include "syntax/secrets/redaction.h"

Str table_sql_name(Arena *arena, Str name) {
    if (sql_can_name(name))
        return sql_name(arena, name);
    Buffer spelled = {0};
    buffer_print(&spelled, "_x");
    for (size_t i = 0; i < name.length; i++)
        buffer_format(&spelled, "%02x", (unsigned char)ascii_lower(name.bytes[i]));
    return buffer_finish(&spelled, arena);
}

static const char *name_of(Arena *arena, ResultColumn column) {
    return table_sql_name(arena, column.name).bytes;
}

const char *table_with_own_names(Job *job, const Table *table) {
    Buffer fields = {0};
    bool are_own = true;
    VEC_EACH (ResultColumn, column, table->columns) {
        are_own &= sql_can_name(column.name);
        buffer_format(&fields, "%s%.*s, %s", fields.length ? ", " : "",
                      STR_ARG(sql_string(job->arena, column.name)), name_of(job->arena, column));
    }
    const char *list = buffer_finish(&fields, job->arena).bytes;
    return are_own ? arena_format(job->arena, "SELECT * FROM %s", table->view)
                   : arena_format(job->arena, "SELECT inline(array(named_struct(%s))) FROM %s",
                                  list, table->view);
}

const char *table_describe(Job *job, Table *table) {
    Arena *arena = job->arena;
    Reply reply = session_format(job->session, arena, "DESCRIBE %s", table->view);
    VEC_EACH (Str, row, reply.rows) {
        // It pads names with spaces, so one that ends in a space has lost it.
        Str name = str_next_field(&row, '\t');
        while (name.length && name.bytes[name.length - 1] == ' ')
            name.length--;
        Str type = str_trim(str_next_field(&row, '\t'));
        VEC_PUSH(arena, table->columns,
                 (ResultColumn){arena_copy(arena, name), arena_copy(arena, type)});
    }
    return reply.error;
}

const ResultColumn *table_column(const Table *table, Str name) {
    for (size_t i = 0; i < table->columns.count; i++)
        if (name_equal(table->columns.items[i].name, name))
            return &table->columns.items[i];
    return NULL;
}

const char *table_as_text(Job *job, const Table *table) {
    Buffer query = {0};
    VEC_EACH (ResultColumn, column, table->columns) {
        const char *name = name_of(job->arena, column);
        buffer_print(&query, column_index ? ", " : "SELECT ");
        if (str_contains(column.type, "<"))
            buffer_format(&query, "to_json(%s, map('ignoreNullFields', 'false'))", name);
        else if (name_is(column.type, "binary"))
            buffer_format(&query, "hex(%s)", name);
        else
            buffer_format(&query, "CAST(%s AS STRING)", name);
        buffer_format(&query, " AS %s", name);
    }
    buffer_format(&query, " FROM %s", table->view);
    return buffer_finish(&query, job->arena).bytes;
}

// A value may be a secret by the name of its column, as it would be by its key in a file.
static ResultRow read_row(Arena *arena, ResultColumns columns, Str array, int64_t copies) {
    ResultRow row = {.copies = copies};
    json_t *cells = json_loadb(array.bytes, array.length, JSON_ALLOW_NUL, NULL);
    json_t *labelled = json_object();
    VEC_EACH (ResultColumn, column, columns) {
        json_t *cell = json_array_get(cells, column_index);
        VEC_PUSH(arena, row.cells,
                 json_is_string(cell) ? arena_copy(arena, text_of_json(cell)) : (Str){0});
        json_object_set(labelled, column.name.bytes, cell);
    }
    Buffer text = {0};
    buffer_add_json(&text, labelled, 0);
    secrets_learn(arena, arena_copy_padded(arena, buffer_text(&text)), false);
    buffer_release(&text);
    json_decref(cells);
    return row;
}

static int64_t next_number(Str *row) {
    int64_t number = 0;
    str_to_integer(str_next_field(row, '\t'), &number);
    return number;
}

const Misfit *table_misfits(Job *job, Str view, Conversions conversions, const char *test) {
    Arena *arena = job->arena;
    Buffer counts = {0};
    Buffer examples = {0};
    ResultColumns columns = {0};
    VEC_EACH (Conversion, conversion, conversions) {
        const char *misfit =
            arena_format(arena, "if(trim(%s) <> '' AND (%s) %s, %s, NULL)", conversion.text.bytes,
                         conversion.value.bytes, test, conversion.text.bytes);
        buffer_format(&counts, "count(%s), ", misfit);
        buffer_format(&examples, "%smin(%s)", conversion_index ? ", " : "", misfit);
        VEC_PUSH(arena, columns, (ResultColumn){arena_copy(arena, conversion.column->name)});
    }
    Reply reply = session_format(job->session, arena, "SELECT %sto_json(array(%s)) FROM %.*s",
                                 buffer_finish(&counts, arena).bytes,
                                 buffer_finish(&examples, arena).bytes, STR_ARG(view));
    if (!reply.rows.count)
        return NULL;
    Misfit *misfits = ARENA_ARRAY(arena, Misfit, columns.count);
    for (size_t i = 0; i < columns.count; i++)
        misfits[i].count = next_number(reply.rows.items);
    ResultRow row = read_row(arena, columns, reply.rows.items[0], 1);
    VEC_EACH (Str, cell, row.cells)
        misfits[cell_index].example = cell;
    return misfits;
}

const char *table_preview(Job *job, const Table *table, Preview *preview) {
    Arena *arena = job->arena;
    preview->columns = table->columns;
    Reply reply = session_format(job->session, arena, "SELECT count(*) FROM %s", table->view);
    if (reply.error)
        return reply.error;
    preview->row_count = reply.rows.count ? next_number(reply.rows.items) : 0;
    reply = session_format(job->session, arena, "SELECT to_json(array(*)) FROM %s LIMIT %d",
                           table->view, MAX_PREVIEW_ROWS);
    VEC_EACH (Str, row, reply.rows)
        VEC_PUSH(arena, preview->first, read_row(arena, table->columns, row, 1));
    return reply.error;
}

// One spelling for each value, so that 1.5 is 1.50. Text that the type would round stays as it is.
static void add_comparable(Buffer *query, Arena *arena, ResultColumn column, bool is_csv,
                           bool keeps_empty) {
    const char *name = name_of(arena, column);
    const char *typed = arena_format(arena, "try_cast(%s AS %s)", name, column.type.bytes);
    const char *value = NULL;
    if (name_in(column.type, "double float")) // the order of a sum moves its last digits
        value = arena_format(arena, "try_cast(format_string('%%.%de', %s + 0) AS DOUBLE)",
                             name_is(column.type, "float") ? 6 : 11, typed);
    else if (name_starts_with(column.type, "decimal"))
        value = arena_format(arena, "if(double(%s) = try_cast(%s AS DOUBLE), %s, NULL)", typed,
                             name, typed);
    else if (name_is(column.type, "date"))
        value =
            arena_format(arena, "if(%s = try_cast(%s AS TIMESTAMP), %s, NULL)", typed, name, typed);
    else if (name_in(column.type, "tinyint smallint int bigint boolean timestamp"))
        value = typed;
    const char *text = value ? arena_format(arena, "coalesce(string(%s), %s)", value, name) : name;
    text = is_csv ? arena_format(arena, "replace(%s, '\\r\\n', '\\n')", text) : text;
    // Some programs quote every field, and an empty number can only be a null.
    keeps_empty &= name_in(column.type, "string binary");
    buffer_format(query, is_csv && !keeps_empty ? "nullif(%s, ''), " : "%s, ", text);
}

static void match_columns(Job *job, const Table *expected, const Table *actual, bool is_csv,
                          Difference *difference) {
    Arena *arena = job->arena;
    VEC_EACH (ResultColumn, column, actual->columns) {
        const ResultColumn *other = table_column(expected, column.name);
        column.doubt = other && !column.doubt ? other->doubt : column.doubt;
        bool is_left_out = column.doubt && !job->compares_doubtful;
        if (other && !is_csv && !str_equal(other->type, column.type)) {
            VEC_PUSH(arena, difference->lost_columns,
                     ARENA_JOIN(arena, other->name, str(" as "), other->type));
            VEC_PUSH(arena, difference->new_columns,
                     ARENA_JOIN(arena, column.name, str(" as "), column.type));
        } else if (is_left_out && (other || is_csv)) {
            VEC_PUSH(arena, difference->left_out, column);
        } else if (other) {
            VEC_PUSH(arena, difference->compared, column);
        } else if (!is_csv || !name_is(column.name, MARK_COLUMN)) {
            VEC_PUSH(arena, difference->new_columns, column.name);
        }
    }
    VEC_EACH (ResultColumn, column, expected->columns)
        if (!table_column(actual, column.name))
            VEC_PUSH(arena, difference->lost_columns, column.name);
}

static const char *fetch_surplus(Job *job, const char *balance, const char *sign,
                                 ResultColumns columns, Surplus *surplus) {
    if (!surplus->count)
        return NULL;
    Reply reply = session_format(job->session, job->arena,
                                 "SELECT abs(n), r FROM (%s) WHERE n %s 0 ORDER BY r LIMIT %d",
                                 balance, sign, MAX_PREVIEW_ROWS);
    VEC_EACH (Str, row, reply.rows) {
        int64_t copies = next_number(&row);
        VEC_PUSH(job->arena, surplus->first, read_row(job->arena, columns, row, copies));
    }
    return reply.error;
}

const char *table_compare(Job *job, const Table *expected, const Table *actual, bool is_csv,
                          Difference *difference) {
    Arena *arena = job->arena;
    match_columns(job, expected, actual, is_csv, difference);
    Buffer cells = {0};
    VEC_EACH (ResultColumn, column, difference->compared)
        add_comparable(&cells, arena, column, is_csv, !expected->blurs_empty_text);
    const char *row =
        arena_format(arena, "to_json(array(%s''))", buffer_finish(&cells, arena).bytes);
    const char *balance = arena_format(arena,
                                       "SELECT r, sum(n) AS n FROM (SELECT %s AS r, -1 AS n FROM "
                                       "%s UNION ALL SELECT %s, 1 FROM %s) GROUP BY r",
                                       row, expected->view, row, actual->view);
    Reply reply = session_format(
        job->session, arena, "SELECT sum(greatest(-n, 0)), sum(greatest(n, 0)) FROM (%s)", balance);
    if (reply.error || !reply.rows.count)
        return reply.error ? reply.error : "Spark gave no answer";
    difference->lost.count = next_number(reply.rows.items);
    difference->added.count = next_number(reply.rows.items);
    const char *error = fetch_surplus(job, balance, "<", difference->compared, &difference->lost);
    return error ? error
                 : fetch_surplus(job, balance, ">", difference->compared, &difference->added);
}

static void add_header_field(Buffer *header, Str name) {
    bool is_quoted = str_contains(name, ",") || str_contains(name, "\"");
    buffer_print(header, header->length ? "," : "");
    buffer_repeat(header, '"', is_quoted);
    for (size_t i = 0; i < name.length; i++)
        buffer_repeat(header, name.bytes[i], name.bytes[i] == '"' ? 2 : 1);
    buffer_repeat(header, '"', is_quoted);
}

static const char *join_parts(Arena *arena, Str header, Str folder, Str path) {
    FolderEntries parts = {0};
    FILE *file = NULL;
    const char *failure = folder_list_sorted(arena, folder, &parts);
    failure = failure ? failure : folders_make(arena, path_parent(arena, path));
    failure = failure ? failure : stream_create(path.bytes, &file);
    if (failure)
        return failure;
    failure = stream_write(file, header);
    VEC_EACH (FolderEntry, part, parts)
        if (!failure && str_starts_with(part.name, "part-"))
            failure = stream_add_file(file, path_join(arena, folder, part.name).bytes);
    failure = stream_close(file, failure ? failure : was_interrupted() ? "interrupted" : NULL);
    if (failure)
        file_remove(path.bytes);
    return failure;
}

const char *table_write(Job *job, const Table *table, Str path) {
    Arena *arena = job->arena;
    Buffer header = {0};
    Buffer fields = {0};
    VEC_EACH (ResultColumn, column, table->columns) {
        if (name_is(column.name, MARK_COLUMN))
            continue;
        add_header_field(&header, column.name);
        const char *name = name_of(arena, column);
        buffer_format(&fields,
                      ", if(%s RLIKE '[\",\\r\\n]|^ *$', concat('\"', replace(%s, '\"', '\"\"'), "
                      "'\"'), coalesce(%s, ''))",
                      name, name, name);
    }
    buffer_add_byte(&header, '\n');
    Str first_line = buffer_finish(&header, arena);
    // A lone null would be an empty line, which is no row.
    Reply reply = session_format(job->session, arena,
                                 "INSERT OVERWRITE DIRECTORY 'written' USING text SELECT "
                                 "coalesce(nullif(concat_ws(','%s), ''), '\"\"') FROM %s",
                                 buffer_finish(&fields, arena).bytes, table->view);
    if (reply.error)
        return reply.error;
    return join_parts(arena, first_line, path_join(arena, job->session->folder, str("written")),
                      path);
}
