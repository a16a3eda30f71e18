#include "spark/text.h"

#include "base/limits.h"
#include "base/utf8.h"

// Spark reserves fewer while ANSI mode is off, but a reader expects these in backticks too.
static const char reserved_words[] =
    "all and anti any array as asc authorization between both by case cast check cluster collate "
    "column constraint create cross cube current_date current_time current_timestamp current_user "
    "desc distinct distribute div else end escape except exists false fetch filter for foreign "
    "from full grant group grouping having if ilike in inner intersect interval into is join "
    "lateral leading left like limit minus natural not null offset on only or order outer over "
    "overlaps partition pivot primary references regexp right rlike rollup select semi "
    "session_user some sort table tablesample then time to trailing true union unique unknown "
    "unpivot user using values when where window with";

// Control characters, line separators and direction overrides.
static bool is_invisible(uint32_t c) {
    return c < ' ' || (c >= 0x7f && c < 0xa0) || (c >= 0x2028 && c <= 0x202e) ||
           (c >= 0x2066 && c <= 0x2069) || c == 0xfeff || c == UTF8_REPLACEMENT;
}

Str sql_string(Arena *arena, Str text) {
    Buffer out = {0};
    buffer_add_byte(&out, '\'');
    for (size_t at = 0; at < text.length;) {
        size_t start = at;
        uint32_t c = utf8_next(text, &at);
        if (c == '\'' || c == '\\')
            buffer_format(&out, "\\%c", (char)c);
        else if (c == '\n' || c == '\t')
            buffer_print(&out, c == '\n' ? "\\n" : "\\t");
        else if (is_invisible(c) || c == ';' || str_starts_with(str_from(text, start), "${"))
            buffer_format(&out, "\\u%04X", c);
        else
            buffer_add(&out, str_slice(text, start, at));
    }
    buffer_add_byte(&out, '\'');
    return buffer_finish(&out, arena);
}

bool sql_can_name(Str name) {
    static const char *const marks[] = {";", "'", "\"", "\\", "${", "--", "/*", "*/"};
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (str_contains(name, marks[i]))
            return false;
    for (size_t at = 0; at < name.length;)
        if (is_invisible(utf8_next(name, &at)))
            return false;
    return name.length > 0;
}

Str sql_backticks(Arena *arena, Str name) {
    Buffer out = {0};
    buffer_add_byte(&out, '`');
    for (size_t i = 0; i < name.length; i++)
        buffer_repeat(&out, name.bytes[i], name.bytes[i] == '`' ? 2 : 1);
    buffer_add_byte(&out, '`');
    return buffer_finish(&out, arena);
}

Str sql_name(Arena *arena, Str name) {
    bool is_bare = name.length && !is_digit(name.bytes[0]) && !name_in(name, reserved_words);
    for (size_t i = 0; i < name.length; i++)
        is_bare &= is_letter(name.bytes[i]) || is_digit(name.bytes[i]) || name.bytes[i] == '_';
    return is_bare ? arena_copy(arena, name) : sql_backticks(arena, name);
}

static bool write_type(Arena *arena, Buffer *out, const Type *type, size_t depth) {
    static const char *const names[TYPE_LAMBDA + 1] = {
        [TYPE_STRING] = "STRING", [TYPE_BOOLEAN] = "BOOLEAN",     [TYPE_BINARY] = "BINARY",
        [TYPE_BYTE] = "TINYINT",  [TYPE_SHORT] = "SMALLINT",      [TYPE_INTEGER] = "INT",
        [TYPE_LONG] = "BIGINT",   [TYPE_FLOAT] = "FLOAT",         [TYPE_DOUBLE] = "DOUBLE",
        [TYPE_DATE] = "DATE",     [TYPE_TIMESTAMP] = "TIMESTAMP", [TYPE_ARRAY] = "ARRAY<",
        [TYPE_MAP] = "MAP<",      [TYPE_COMPLEX] = "STRUCT<",
    };
    if (!type_is_exact(type) || depth > MAX_NESTING || out->length > MAX_SPARK_EXPRESSION_BYTES)
        return false;
    if (type->kind == TYPE_DECIMAL) {
        buffer_format(out, "DECIMAL(%d,%d)", type->precision, type->scale);
        return type->precision > 0;
    }
    buffer_print(out, names[type->kind]);
    if (type->kind < TYPE_ARRAY)
        return true;
    if (type->kind == TYPE_MAP) {
        if (!write_type(arena, out, type->key, depth + 1))
            return false;
        buffer_print(out, ", ");
    }
    VEC_EACH (Field, field, type->fields) {
        if (!sql_can_name(field.name))
            return false;
        buffer_format(out, "%s%s: ", field_index ? ", " : "", sql_name(arena, field.name).bytes);
        if (!write_type(arena, out, field.type, depth + 1))
            return false;
    }
    bool is_whole = type->fields.count || write_type(arena, out, type->element, depth + 1);
    buffer_print(out, ">");
    return is_whole;
}

Str sql_type(Arena *arena, const Type *type) {
    Buffer out = {0};
    if (!write_type(arena, &out, type, 0))
        out.length = 0;
    return buffer_finish(&out, arena);
}
