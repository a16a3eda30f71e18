// sql_summarize: a text's statements, and those among them that define or drop something.
#include "base/limits.h"
#include "syntax/sql/reader.h"

// Passes over the rest of a statement that changes no table, or that was not understood.
static void skip_statement(Reader *reader) {
    const Scope nothing = {0};
    size_t open_cases = 0;
    for (const Token *start = reader->at; !(reader->at->traits & CLOSES);
         sql_pass_over(reader, &nothing)) {
        Token *token = reader->at;
        open_cases += is(token, "CASE");
        if (open_cases && (is(token, "END") || is(token, "ELSE")))
            open_cases -= is(token, "END");
        else if (sql_starts_statement(token) && // but for ON DELETE CASCADE and the like
                 (token == start || !is_any(token, "UPDATE DELETE") ||
                  !is_any(token - 1, "ON FOR KEY DO COMMIT ,")))
            return;
        else if (token->traits & UNKNOWN)
            reader->summary->is_partial |= !(token[-1].traits & INFIX) &&
                                           !(token[1].traits & (INFIX | POSTFIX)) &&
                                           !is(token - 1, ".");
    }
}

static void skip_unread(Reader *reader) {
    reader->summary->is_partial = reader->is_lost = true;
    skip_statement(reader);
}

static Relation *shaped_table(Reader *reader, const Name *name, SqlAccess access) {
    Relation *table = sql_table(reader, NULL, name, access);
    if (table->stored)
        table->stored->table->is_shaped = true;
    return table;
}

// Makes a table out of `rows`.
static void create_table(Reader *reader, const Name *name, SqlAccess access, Relation *rows) {
    if (name->parts[0].bytes[0] != '#' && !rows->is_temporary) {
        Relation *table = shaped_table(reader, name, access);
        if (table->stored)
            sql_publish(reader, rows, table->stored->table);
        return;
    }
    rows->is_temporary = true;
    *map_slot(&reader->scratch, &reader->temporaries, name->parts[0]) = rows;
}

static void create_temporary(Reader *reader, const Name *name, StrVec columns) {
    Relation *rows = sql_renamed(reader, sql_new_relation(reader, false), columns);
    rows->is_partial = !columns.count;
    rows->is_temporary = true;
    create_table(reader, name, SQL_WRITES, rows);
}

static void read_select(Reader *reader, const Scope *scope) {
    bool is_cursor = is(reader->at - 1, "FOR");
    Relation *rows = sql_read_query(reader, scope);
    if (reader->into.count)
        create_table(reader, &reader->into, SQL_WRITES, rows);
    else if (!reader->assigns && !is_cursor)
        sql_publish(reader, rows, NULL);
}

static void skip_existence_test(Reader *reader) {
    if (ACCEPT(reader, "IF"))
        while (ACCEPT_ANY(reader, "NOT EXISTS"))
            continue;
}

// Reads "name ON table (columns)".
static void read_index(Reader *reader) {
    skip_existence_test(reader);
    Name name;
    skip_if(reader, !is(reader->at, "ON") && !is(reader->at, ";"));
    if (ACCEPT(reader, "ON") && sql_read_table_name(reader, &name))
        sql_read_column_list(reader, sql_table(reader, NULL, &name, SQL_WRITES), SQL_SORTS);
    skip_statement(reader);
}

static void read_table_definition(Reader *reader, SqlAccess access, bool is_temporary) {
    skip_existence_test(reader);
    Name name;
    if (!sql_read_table_name(reader, &name)) {
        skip_unread(reader);
        return;
    }
    Token *list = reader->at;
    // Options may come before AS.
    for (; !sql_starts_statement(reader->at) && !is(reader->at, "AS"); skip(reader))
        reader->summary->is_partial |=
            (reader->at->traits & UNKNOWN) || is_any(reader->at, "LIKE CLONE");
    bool has_query = ACCEPT(reader, "AS");
    Token *rest = reader->at;
    is_temporary |= name.parts[0].bytes[0] == '#';
    Relation *table = has_query || is_temporary ? NULL : shaped_table(reader, &name, access);
    reader->at = list;
    StrVec columns = sql_read_column_list(reader, table, SQL_SETS);
    reader->at = rest;
    if (has_query) {
        Relation *rows = sql_read_query(reader, NULL);
        rows = columns.count ? sql_renamed(reader, rows, columns) : rows;
        rows->is_temporary = is_temporary;
        create_table(reader, &name, access, rows);
    } else if (is_temporary) {
        create_temporary(reader, &name, columns);
    }
}

// All the rows of `from` go to the table that is named next.
static void read_move(Reader *reader, const Name *from, SqlAccess access, bool keeps_schema) {
    const Relation *rows = sql_table(reader, NULL, from, SQL_READS);
    if (rows->stored) {
        SqlTable *left = ARENA_NEW(reader->arena, SqlTable);
        *left = *rows->stored->table;
        left->access = access;
        VEC_PUSH(reader->arena, reader->summary->tables, left);
    }
    Name to;
    if (!sql_read_table_name(reader, &to)) {
        skip_unread(reader);
        return;
    }
    if (keeps_schema && to.count == 1) {
        memcpy(to.parts + 1, from->parts + 1, sizeof to.parts - sizeof *to.parts);
        to.count = from->count;
    }
    Relation *moved = sql_new_relation(reader, false);
    sql_add_all_columns(reader, moved, rows);
    sql_append(reader, &moved->tables, rows->tables);
    create_table(reader, &to, SQL_WRITES, moved);
}

static void read_alter_table(Reader *reader) {
    skip_existence_test(reader);
    Name name;
    if (!sql_read_table_name(reader, &name)) {
        skip_unread(reader);
        return;
    }
    Token *verb = reader->at;
    skip_if(reader, !is(verb, ";"));
    bool is_partition = is(verb, "SWITCH") && ACCEPT(reader, "PARTITION");
    if (is_partition)
        sql_read_expression(reader, (Use){&(Scope){0}});
    if (is_any(verb, "SWITCH RENAME") && ACCEPT(reader, "TO")) {
        read_move(reader, &name, is_partition ? SQL_WRITES : SQL_EMPTIES, is(verb, "RENAME"));
    } else {
        Relation *table = shaped_table(reader, &name, SQL_WRITES);
        table->is_partial |= table->is_temporary;
        if (ACCEPT(reader, "COLUMN") || (is(verb, "ADD") && (reader->at[1].traits & UNIT))) {
            skip_existence_test(reader);
            while (sql_read_name(reader, &name)) {
                sql_own_column(reader, table, &name, SQL_SETS);
                if (!ACCEPT(reader, ","))
                    break;
            }
        }
    }
    skip_statement(reader);
}

static void read_emptied_tables(Reader *reader) {
    skip_existence_test(reader);
    do {
        Name name;
        if (!sql_read_table_name(reader, &name)) {
            skip_unread(reader);
            return;
        }
        const Token *end = reader->at;
        sql_skip_hints(reader); // which name partitions
        sql_table(reader, NULL, &name, reader->at == end ? SQL_EMPTIES : SQL_WRITES);
    } while (ACCEPT(reader, ","));
    while (ACCEPT_ANY(reader, "CASCADE CONSTRAINTS PURGE RESTART IDENTITY"))
        continue;
}

// CREATE, ALTER or DROP.
static void read_definition(Reader *reader) {
    const Token *verb = reader->at - 1;
    SqlAccess access = SQL_WRITES;
    bool is_temporary = false;
    for (const Token *word = reader->at; ACCEPT_ANY(
             reader, "OR REPLACE ALTER GLOBAL LOCAL TEMP TEMPORARY VOLATILE TRANSIENT UNLOGGED "
                     "EXTERNAL MATERIALIZED SECURE UNIQUE CLUSTERED NONCLUSTERED COLUMNSTORE");
         word++) {
        access = is(word, "REPLACE") ? SQL_EMPTIES : access;
        is_temporary |= is_any(word, "TEMP TEMPORARY VOLATILE");
    }
    const Token *kind = reader->at;
    if (ACCEPT_ANY(reader, "TABLE VIEW")) {
        if (is(verb, "DROP"))
            read_emptied_tables(reader);
        else if (is(verb, "ALTER") && is(kind, "TABLE"))
            read_alter_table(reader);
        else
            read_table_definition(reader, access, is_temporary);
    } else if (ACCEPT(reader, "INDEX")) {
        read_index(reader);
    } else if (!is(verb, "DROP") && is_any(kind, "PROC PROCEDURE FUNCTION TRIGGER PACKAGE")) {
        // Its body does not run now, and lasts to the end of the batch.
        while (!(reader->at->traits & CLOSES) && !is(reader->at, "GO"))
            skip(reader);
        reader->summary->is_partial = true;
    } else if (is(kind, "STATISTICS") || (is(verb, "CREATE") && is(kind, "SCHEMA"))) {
        skip_statement(reader);
    } else {
        skip_unread(reader);
    }
}

static void read_call(Reader *reader) {
    if ((reader->at->traits & VARIABLE) && is(reader->at + 1, "="))
        reader->at += 2;
    Name name;
    if (!(reader->at->traits & NAME) || !sql_read_table_name(reader, &name) ||
        name_in(name.parts[0], "sp_executesql IMMEDIATE"))
        reader->summary->is_partial = true;
    else
        sql_table(reader, NULL, &name, SQL_CALLS);
    skip_statement(reader);
}

// COPY INTO and BULK INSERT, from files.
static void read_load(Reader *reader) {
    Name name;
    if (ACCEPT_ANY(reader, "INTO INSERT") && sql_read_table_name(reader, &name)) {
        Relation *table = sql_table(reader, NULL, &name, SQL_WRITES);
        sql_read_column_list(reader, table, SQL_SETS);
        table->is_partial |= table->is_temporary;
        if (table->stored)
            sql_publish(reader, sql_new_relation(reader, true), table->stored->table);
    }
    skip_unread(reader);
}

static void read_declaration(Reader *reader) {
    Name name;
    if (!sql_read_name(reader, &name))
        return;
    ACCEPT(reader, "AS");
    if (ACCEPT(reader, "TABLE"))
        create_temporary(reader, &name, sql_read_column_list(reader, NULL, SQL_SETS));
    else
        reader->has_plain_variables |= (name.first->traits & NAME) && !is(reader->at, "CURSOR");
    skip_statement(reader);
}

// Statements that read and change no data, but for their subqueries.
static bool read_control(Reader *reader, const Token *verb) {
    Name name;
    if (is(verb, "DECLARE")) {
        read_declaration(reader);
    } else if (is(verb, "USE") && !is_any(reader->at, "ROLE WAREHOUSE SCHEMA")) {
        ACCEPT_ANY(reader, "DATABASE CATALOG");
        if (sql_read_name(reader, &name))
            reader->database = name.parts[name.count - 1];
    } else if (is_any(verb, "BEGIN END ELSE GO") &&
               !is_any(reader->at, "TRY CATCH TRAN TRANSACTION")) {
        skip_if(reader, reader->at->traits & VALUE);
    } else if (is_any(
                   verb,
                   "BEGIN END SET IF WHILE USE PRINT RETURN THROW RAISERROR COMMIT ROLLBACK OPEN "
                   "CLOSE FETCH DEALLOCATE WAITFOR BREAK CONTINUE UPDATE")) {
        if (is(verb, "SET") && (reader->at->traits & NAME) && is(reader->at + 1, "ON"))
            reader->at += 2;
        skip_statement(reader);
    } else {
        return false;
    }
    return true;
}

static void read_statement(Reader *reader, Scope *scope) {
    sql_read_common_tables(reader, scope);
    Token *verb = reader->at;
    Name name;
    if (is(verb, "SELECT") || (verb->traits & HOLDS_QUERY)) {
        read_select(reader, scope);
    } else if (ACCEPT(reader, "INSERT")) {
        sql_read_insert(reader, scope);
    } else if (!is(verb + 1, "STATISTICS") && ACCEPT_ANY(reader, "UPDATE DELETE")) {
        sql_read_update_or_delete(reader, scope);
    } else if (ACCEPT(reader, "MERGE")) {
        sql_read_merge(reader, scope);
    } else if (ACCEPT(reader, "TRUNCATE")) {
        ACCEPT(reader, "TABLE");
        read_emptied_tables(reader);
    } else if (ACCEPT_ANY(reader, "CREATE ALTER DROP")) {
        read_definition(reader);
    } else if (ACCEPT_ANY(reader, "EXEC EXECUTE CALL")) {
        read_call(reader);
    } else if (ACCEPT_ANY(reader, "COPY BULK")) {
        read_load(reader);
    } else if (ACCEPT(reader, "RENAME")) {
        while (ACCEPT_ANY(reader, "OBJECT TABLE :"))
            continue;
        if (sql_read_table_name(reader, &name) && ACCEPT(reader, "TO"))
            read_move(reader, &name, SQL_EMPTIES, true);
        else
            skip_unread(reader);
    } else if (ACCEPT_ANY(reader, "GRANT REVOKE")) {
        while (!(reader->at->traits & CLOSES) && !ACCEPT_ANY(reader, "TO FROM ;"))
            skip(reader);
        skip_statement(reader);
    } else {
        skip(reader);
        if (!read_control(reader, verb))
            skip_unread(reader);
    }
}

static void read_statements(Reader *reader) {
    SqlSummary *summary = reader->summary;
    Scope scope = {0};
    while (!(reader->at->traits & CLOSES) && reader->links_left) {
        if (ACCEPT(reader, ";")) {
            reader->is_lost = false;
            continue;
        }
        // What looks like the next statement may still be a part of the one that was not
        // understood.
        if (!reader->is_lost)
            scope = (Scope){0};
        reader->sources.count = reader->reads.count = 0;
        reader->into.count = 0;
        reader->assigns = false;
        uint32_t earlier_rows = summary->rows.count;
        read_statement(reader, &scope);
        if (!sql_starts_statement(reader->at))
            skip_unread(reader);
        for (uint32_t i = earlier_rows; i < summary->rows.count; i++)
            summary->rows.items[i].is_partial |= reader->is_lost;
    }
}

static int compare_tables(const void *a, const void *b) {
    const SqlTable *first = *(const SqlTable *const *)a;
    const SqlTable *second = *(const SqlTable *const *)b;
    if (first->span.start == second->span.start)
        return (int)first->access - (int)second->access;
    return first->span.start < second->span.start ? -1 : 1;
}

const SqlSummary *sql_summarize(Arena *arena, Str text) {
    static const SqlSummary unread = {.is_partial = true};
    SqlSummary *summary = ARENA_NEW(arena, SqlSummary);
    Reader reader = {.arena = arena,
                     .text = text,
                     .summary = summary,
                     .links_left = (text.length + 1) * MAX_SQL_LINKS_PER_BYTE};
    Token *tokens = text.length <= MAX_SQL_BYTES ? sql_tokenize(&reader) : NULL;
    if (!tokens)
        return &unread;
    reader.at = tokens + 1;
    // A query may also be FetchXML or JSON.
    bool is_sql = !is_any(reader.at, "< {");
    if (is_sql)
        read_statements(&reader);
    summary->is_partial |= reader.is_broken;
    VEC_SORT(summary->tables, compare_tables);
    for (const Token *token = tokens; token < reader.at; token++)
        if (token->traits & MENTIONS_COLUMN)
            VEC_PUSH(arena, summary->columns, token->column);
    free(tokens);
    arena_release(&reader.scratch);
    return is_sql && reader.links_left ? summary : &unread;
}
