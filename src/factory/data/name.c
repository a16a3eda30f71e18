#include "factory/data/name.h"

#include "base/buffer.h"
#include "base/limits.h"

static bool has_wildcard(Str name) {
    return str_contains(name, "*") || str_contains(name, "?");
}

bool data_is_vague(DataName data) {
    if (text_is_known(data.name))
        return false;
    Str rest = data.name;
    // A schema, a container or an extension is shared by too much.
    if (data.kind == DATA_TABLE ? str_contains(rest, ".") : !str_starts_with(rest, UNKNOWN_TEXT))
        str_next_field(&rest, data.kind == DATA_TABLE ? '.' : '/');
    rest = str_next_field(&rest, '.');
    for (size_t i = 0; i < rest.length; i++)
        if (is_word_byte(rest.bytes[i]) && rest.bytes[i] != '_')
            return false;
    return true;
}

bool data_is_one_file(DataName data) {
    return data.kind == DATA_FILES && !name_ends_with(data.name, "/") && !has_wildcard(data.name);
}

// With wildcards as unknown parts. "a/**/b" covers "a/b" too. `room` has one byte more than a name.
static Str as_pattern(Str name, char *room) {
    for (size_t i = 0; i < name.length; i++) {
        bool is_wild = name.bytes[i] == '*' || name.bytes[i] == '?' ||
                       (name.bytes[i] == '/' && name_ends_with(str_slice(name, 0, i), "**"));
        room[i] = (char)(is_wild ? UNKNOWN_PART : name.bytes[i]);
    }
    room[name.length] = UNKNOWN_PART;
    return (Str){room, name.length + name_ends_with(name, "/")};
}

static bool has_word_in_stem(Str file) {
    for (size_t i = 0; i < file.length && file.bytes[i] != '.'; i++)
        if (is_word_byte(file.bytes[i]))
            return true;
    return false;
}

bool data_picks_by_name(DataName data) {
    return data.kind == DATA_FILES && has_word_in_stem(data_file_name(data));
}

// Only "**" stands for more than one folder.
static bool can_reach(Str path, Str other) {
    size_t least = str_count(path, '/') - str_contains(path, "**/");
    return least <= str_count(other, '/') || str_contains(other, "**");
}

// People write a file's name into the folder's setting too.
static bool is_file_as_folder(Str file, Str folder) {
    if (name_ends_with(folder, "/**"))
        folder.length -= strlen("**");
    return folder.length == file.length + 1 && name_ends_with(folder, "/") &&
           name_equal(file, str_slice(folder, 0, file.length));
}

// One name could match both *orders* and *stores*, but nobody means it to.
static bool pick_other_files(Str a, Str b) {
    char room[MAX_DATA_NAME_BYTES + 1];
    return has_wildcard(a) && has_wildcard(b) && has_word_in_stem(a) && has_word_in_stem(b) &&
           !pattern_covers(as_pattern(a, room), b) && !pattern_covers(as_pattern(b, room), a);
}

static bool paths_meet(DataName a, DataName b) {
    char rooms[2][MAX_DATA_NAME_BYTES + 1];
    if (is_file_as_folder(a.name, b.name) || is_file_as_folder(b.name, a.name))
        return true;
    return !pick_other_files(data_file_name(a), data_file_name(b)) &&
           patterns_meet(as_pattern(a.name, rooms[0]), as_pattern(b.name, rooms[1])) &&
           (!text_is_known(a.name) || !text_is_known(b.name) ||
            (can_reach(a.name, b.name) && can_reach(b.name, a.name)));
}

// Blob storage and the lake tell "Sales" from "sales", and a Windows share does not.
static bool differ_in_case(Str a, Str b) {
    for (size_t i = 0; i < a.length && i < b.length; i++)
        if (a.bytes[i] != b.bytes[i])
            return name_equal(str_slice(a, i, i + 1), str_slice(b, i, i + 1));
    return false;
}

Answer data_overlaps(DataName a, DataName b) {
    if (a.kind != b.kind || a.kind == DATA_OPAQUE || !patterns_meet(a.store, b.store) ||
        !(a.kind == DATA_TABLE ? patterns_meet(a.name, b.name) : paths_meet(a, b)))
        return ANSWER_NO;
    if (a.kind == DATA_FILES && differ_in_case(a.name, b.name))
        return ANSWER_UNKNOWN;
    return data_is_certain(a) && data_is_certain(b) ? ANSWER_YES : ANSWER_UNKNOWN;
}

Str data_file_name(DataName data) {
    size_t start = data.name.length;
    while (start && data.name.bytes[start - 1] != '/')
        start--;
    return name_ends_with(data.name, "/**") ? (Str){0} : str_from(data.name, start);
}

DataName data_folder(DataName file) {
    file.name.length -= data_file_name(file).length;
    return file;
}

// The parts get their format's usual extension, which is taken to be the one that the file has.
bool data_takes_part_files(DataName reader, DataName file) {
    Str wanted = data_file_name(reader);
    bool is_wildcard = str_starts_with(wanted, "*.") || str_starts_with(wanted, "**.");
    return (!wanted.length && !is_file_as_folder(file.name, reader.name)) ||
           (is_wildcard &&
            (name_ends_with(wanted, "*.csv") || name_ends_with(wanted, "*.parquet") ||
             name_ends_with(wanted, "*.json")));
}

bool data_same_name(DataName a, DataName b) {
    return name_equal(a.name, b.name) && !(a.kind == DATA_FILES && differ_in_case(a.name, b.name));
}

Str data_key(Arena *arena, DataName data) {
    const char kind[] = {(char)('0' + data.kind)};
    // Where a path has its capitals, four to a character.
    Str capitals = {0};
    if (data.kind == DATA_FILES) {
        unsigned char *marks = ARENA_ARRAY(arena, unsigned char, data.name.length / 4 + 1);
        for (size_t i = 0; i < data.name.length; i++) {
            unsigned is_capital = data.name.bytes[i] != ascii_lower(data.name.bytes[i]);
            marks[i / 4] |= (unsigned char)('0' | is_capital << i % 4);
        }
        capitals = (Str){(const char *)marks, (data.name.length + 3) / 4};
    }
    return ARENA_JOIN(arena, data.name, str("\n"), capitals, data.store, (Str){kind, 1});
}

Str data_label(Arena *arena, DataName data) {
    if (text_is_known(data.name))
        return data.name;
    Buffer label = {0};
    for (size_t i = 0; i < data.name.length; i++)
        buffer_add(&label, data.name.bytes[i] == UNKNOWN_PART ? str("{?}")
                                                              : str_slice(data.name, i, i + 1));
    return buffer_finish(&label, arena);
}

const char *data_noun(DataName data) {
    if (data.kind != DATA_FILES)
        return data.kind == DATA_TABLE ? "table" : "code";
    return name_ends_with(data.name, "/") || name_ends_with(data.name, "/**") ? "folder"
           : has_wildcard(data.name)                                          ? "files"
                                                                              : "file";
}

Str data_path(Arena *arena, Str container, Str folder, Str file, bool has_subfolders) {
    file = name_in(file, "* *.*") ? (Str){0} : file;
    bool is_deep = has_subfolders && (!file.length || has_wildcard(file));
    Str joined = ARENA_JOIN(arena, str_trim(container), str("/"), str_trim(folder), str("/"),
                            str(!is_deep      ? ""
                                : file.length ? "**/"
                                              : "**"),
                            str_trim(file));
    char *path = (char *)joined.bytes;
    size_t length = 0;
    for (size_t i = 0; i < joined.length; i++) {
        char byte = (char)(joined.bytes[i] == '\\' ? '/' : joined.bytes[i]);
        if (byte != '/' || (length && path[length - 1] != '/'))
            path[length++] = byte;
    }
    return length > MAX_DATA_NAME_BYTES ? str(UNKNOWN_TEXT)
           : length                     ? (Str){path, length}
                                        : str("/");
}
