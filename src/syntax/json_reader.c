// Runs the JSON grammar and words its faults.
#include "syntax/json_reader.h"

#include "base/limits.h"
#include "base/map.h"
#include "base/utf8.h"
#include "syntax/secrets/secrets.h"

// Up to this many keys, comparing every pair beats building a table.
enum { FEW_KEYS = 24 };

void json_reader_fail(JsonReader *reader, JsonFault fault, Span span) {
    if (reader->fault == JSON_FAULT_NONE) {
        reader->fault = fault;
        reader->fault_span = span;
    }
}

static const Json *repeated_among_many(const Json *first) {
    Arena arena = {0};
    Map seen = {.match_case = true};
    const Json *member = first;
    while (member && map_add(&arena, &seen, json_key(member), member))
        member = member->next;
    arena_release(&arena);
    return member;
}

static const Json *repeated_key(const Json *first) {
    size_t count = 0;
    for (const Json *member = first; member; member = member->next) {
        if (++count > FEW_KEYS)
            return repeated_among_many(first);
        for (const Json *earlier = first; earlier != member; earlier = earlier->next)
            if (str_equal(json_key(earlier), json_key(member)))
                return member;
    }
    return NULL;
}

bool json_reader_keys_are_distinct(JsonReader *reader, const Json *first) {
    const Json *repeated = repeated_key(first);
    if (repeated && !reader->fault) {
        size_t start = json_member_span(repeated).start;
        size_t end = start + 1;
        while (reader->text.bytes[end] != '"')
            json_next_character(reader->text, &end);
        json_reader_fail(reader, JSON_FAULT_DUPLICATE_KEY, span_of(start, end + 1));
    }
    return !repeated;
}

void json_reader_leave_hollow(JsonReader *reader, Json *array) {
    reader->hollow = NULL;
    if (str_contains(str_span(reader->text, array->span), "@"))
        return;
    array->as.first = NULL;
    arena_rewind(reader->arena, reader->before_hollow);
}

static Problem truncation(const JsonReader *reader, const char *inside) {
    size_t end = reader->text.length;
    while (end > 0 && is_space(reader->text.bytes[end - 1]))
        end--;
    if (end == 0)
        return (Problem){.message = "the file is empty",
                         .help = "Restore it from Git, or delete it."};
    return (Problem){.span = span_of(end, end),
                     .message = arena_format(reader->arena, "the file is cut short%s", inside),
                     .help = "Its end is missing, or a closing bracket is. Restore it from Git."};
}

// `at` is where the string stops being valid.
static Problem string_problem(const JsonReader *reader, size_t at) {
    Str rest = str_trim(str_from(reader->text, at));
    bool ends_in_escape =
        str_starts_with(rest, "\\") && rest.length < 6 && !str_contains(rest, "\"");
    if (rest.length == 0 || ends_in_escape)
        return truncation(reader, " inside a string");
    char byte = reader->text.bytes[at];
    if (byte == '\n' || byte == '\r')
        return (Problem){.span = span_of(at, at),
                         .message = "a JSON string is not closed on its line",
                         .help = "Add the closing quote, or write a line break as \\n."};
    if (byte == '\\')
        return (Problem){.span = span_of(at, at + 1),
                         .message = "invalid escape in a JSON string",
                         .help = "Write a backslash as \\\\."};
    return (Problem){.span = span_of(at, at + 1),
                     .message = arena_format(reader->arena, "%s inside a JSON string",
                                             describe_character(reader->arena, reader->text, at)),
                     .help = "Write control characters as escapes, such as \\t."};
}

// One character is too little for the output filter to recognise.
static const char *describe_token(const JsonReader *reader, Span span) {
    if (reader->text.bytes[span.start] == '"')
        return "a string";
    Arena scratch = {0};
    Secrets secrets = secrets_find(&scratch, reader->text, false);
    bool is_secret = secrets_overlap(&secrets, span);
    arena_release(&scratch);
    return is_secret ? "part of a secret"
                     : describe_character(reader->arena, reader->text, span.start);
}

static Problem unexpected_token_problem(const JsonReader *reader) {
    Str text = reader->text;
    size_t at = reader->fault_span.start;
    if (at >= text.length)
        return truncation(reader, "");
    Problem problem = conflict_marker_problem(text, at);
    if (problem.message)
        return problem;
    size_t before = at;
    while (before > 0 && is_space(text.bytes[before - 1]))
        before--;
    char byte = text.bytes[at];
    if (before > 0 && text.bytes[before - 1] == ',' && (byte == '}' || byte == ']'))
        return (Problem){.span = span_of(before - 1, before),
                         .message = "trailing comma, which JSON does not allow",
                         .help = "Delete the comma."};
    size_t end = at;
    utf8_next(text, &end);
    problem.span = span_of(at, end);
    problem.message = arena_format(reader->arena, "invalid JSON: expected %s, found %s",
                                   reader->expected, describe_token(reader, problem.span));
    if (byte == '\0')
        problem.help = "If the file is UTF-16, save it with a byte-order mark, or as UTF-8.";
    return problem;
}

static Problem fault_problem(const JsonReader *reader) {
    Problem problem = {.span = reader->fault_span};
    switch (reader->fault) {
    case JSON_FAULT_IN_STRING:
        return string_problem(reader, problem.span.end);
    case JSON_FAULT_OPEN_COMMENT:
        problem.message = "a comment is not closed";
        return problem;
    case JSON_FAULT_TOO_DEEP:
        problem.kind = PROBLEM_LIMIT;
        problem.message =
            arena_format(reader->arena, "JSON is nested more than %d deep", MAX_NESTING);
        return problem;
    case JSON_FAULT_LONG_KEY:
        problem.kind = PROBLEM_LIMIT;
        problem.message =
            arena_format(reader->arena, "a JSON key is longer than %d bytes", MAX_KEY_BYTES);
        return problem;
    case JSON_FAULT_DUPLICATE_KEY: {
        Str key = abbreviate(reader->arena, str_span(reader->text, problem.span));
        problem.message = arena_format(reader->arena, "duplicate key %.*s", STR_ARG(key));
        problem.help = "Programs disagree on which value counts. Delete one of them.";
        return problem;
    }
    default:
        return unexpected_token_problem(reader);
    }
}

static JsonTree read_tree(JsonReader reader) {
    reader.end = reader.text.bytes + reader.text.length;
    json_scan_and_parse(&reader);
    buffer_release(&reader.unescaped);
    if (reader.fault != JSON_FAULT_NONE)
        return (JsonTree){.problem = fault_problem(&reader)};
    if (reader.first_raw_white_space)
        reader.tree.raw_white_space = string_problem(&reader, reader.first_raw_white_space);
    return reader.tree;
}

JsonTree json_parse(Arena *arena, Str text) {
    return read_tree((JsonReader){.arena = arena, .text = text});
}

JsonTree json_parse_sparing(Arena *arena, Str text, JsonSparing *is_spared) {
    return read_tree((JsonReader){
        .arena = arena, .text = text, .is_spared = is_spared, .allows_raw_white_space = true});
}
