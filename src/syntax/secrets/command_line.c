// Options such as -P, which announce a password only on the command line of a certain program.
#include "syntax/secrets/search.h"

typedef enum {
    VALUE_ANYWHERE, // joined to the option, or the next word
    VALUE_JOINED,
    VALUE_LOGIN, // name:password
    VALUE_FIRST, // it may also be the first word, without the option
} ValueForm;

struct Program {
    const char *names;   // their stems in label.c
    const char *options; // each with the byte that must follow it, if any
    ValueForm form;
    const char *flags; // that may share the option's dash
};

static const Program programs[PROGRAM_COUNT] = {
    {"curl", "-u|-U|--user |--user=|--proxy-user ", VALUE_LOGIN, "fikLsSv"},
    {"sqlcmd bcp osql", "-P|/P ", VALUE_ANYWHERE, ""},
    {"mysql", "-p", VALUE_JOINED, ""},
    {"sshpass", "-p", VALUE_ANYWHERE, ""},
    {"login mongo", "-p |-p=", VALUE_ANYWHERE, ""},
    {"SecureString", "-String ", VALUE_FIRST, ""},
};

// The end of the program's option at `at`; otherwise 0.
static size_t option_end(const Program *program, Str text, size_t at) {
    if (!byte_is_in(text, at, "-/") || (at && !byte_is_in(text, at - 1, " \t'\"")) ||
        starts_at(text, at, "-password"))
        return 0;
    size_t name = skip_any(text, at + 1, program->flags);
    for (Str rest = str(program->options); rest.length;) {
        Str option = str_next_field(&rest, '|');
        size_t end = name + option.length - 1;
        if (text.bytes[at] == option.bytes[0] && end <= text.length &&
            str_equal(str_slice(text, name, end), str_from(option, 1)))
            return end;
    }
    return 0;
}

static bool ends_line(Str text, size_t at) {
    size_t last = at - 1 - (byte_at(text, at - 1) == '\r');
    return text.bytes[at] == '\n' && !byte_is_in(text, last, "\\^`");
}

void expect_option(Search *search, const Program *program, size_t at, bool is_in_code) {
    Str text = search->reader.text;
    size_t *looked_to = &search->options_to[program - programs];
    char quote = 0;
    for (at = at > *looked_to ? at : *looked_to; at < text.length; at++) {
        size_t end = option_end(program, text, at);
        if (end) {
            search->option = (Label){LABEL_OPTION, span_of(at, end)};
            search->program = program;
        }
        char byte = text.bytes[at];
        if (end || starts_at(text, at, " && ") || starts_at(text, at, " | ") ||
            starts_at(text, at, "~>") ||
            (!quote && ((byte == ';' && is_space(byte_at(text, at + 1))) ||
                        (!is_in_code && ends_line(text, at)))))
            break;
        if (byte == (quote ? quote : '"') || (byte == '\'' && !quote))
            quote = (char)(quote ? 0 : byte);
    }
    *looked_to = at;
    if (at >= text.length)
        search->unfinished_program = program;
}

static Claim password_claim(size_t lead_start) {
    return (Claim){LABEL_PASSWORD, str("password"), EVIDENCE_ASSIGNED, .has_separator = true,
                   .lead_start = lead_start};
}

static size_t read_argument(Search *search, Claim claim, size_t at) {
    Str text = search->reader.text;
    if (at == text.length)
        return wait_for_value(search, claim);
    size_t after = byte_is_in(text, at, "'\"@") ? read_expression_value(search, claim, at) : at;
    return after > at ? after : take_bare(search, claim, at, bare_end(text, at, BLANKS));
}

static const Program *program_of(Str text, Label label) {
    const Program *program = programs;
    while (!name_in(str_span(text, label.span), program->names))
        program++;
    return program;
}

size_t read_program(Search *search, Label label) {
    Str text = search->reader.text;
    // It is part of a path, or of a string that has lost its other quote.
    if (byte_is_in(text, skip_word(text, label.span.end), "\"'\\"))
        return label.span.end;
    const Program *program = program_of(text, label);
    expect_option(search, program, label.span.end, false);
    size_t first = skip_any(text, label.span.end, " ");
    return program->form == VALUE_FIRST && first > label.span.end && byte_at(text, first) != '-'
               ? read_argument(search, password_claim(label.span.start), first)
               : label.span.end;
}

size_t read_option(Search *search, Label option) {
    Str text = search->reader.text;
    const Program *program = search->program;
    Claim claim = password_claim(option.span.start);
    size_t from = option.span.end;
    expect_option(search, program, from, false);
    size_t at = skip_any(text, from, " \t");
    if (program->form == VALUE_LOGIN) {
        at += byte_is_in(text, at, "'\"");
        size_t colon = bare_end(text, at, BLANKS ":'\"");
        if (byte_at(text, colon) != ':')
            return from;
        take_user(search, claim, at, colon);
        return read_argument(search, claim, colon + 1);
    }
    if (is_space(text.bytes[at - 1]) && (program->form == VALUE_JOINED || byte_at(text, at) == '-'))
        return from;
    return read_argument(search, claim, at);
}

// The comma or the bracket after the rest of an item; otherwise what shows that there is no list.
static size_t item_end(LiteralReader *reader, size_t at) {
    Str text = reader->text;
    size_t depth = 0;
    while (at < text.length && (depth || !byte_is_in(text, at, ",:)]}"))) {
        depth += byte_is_in(text, at, "([{");
        depth -= byte_is_in(text, at, ")]}");
        Literal literal = literal_at(reader, at);
        at = literal.end ? literal.end : at + 1;
    }
    return at;
}

// Other calls, such as concat('mysql', '-prod01'), do not keep their arguments apart.
static bool is_in_list(Search *search, Literal item) {
    Str text = search->reader.text;
    LiteralReader ahead = search->reader;
    size_t end = item_end(&ahead, item.end);
    while (byte_at(text, end) == ',')
        end = item_end(&ahead, end + 1);
    search->reread += end - item.end;
    return search->reader.syntax == SYNTAX_JSON || byte_at(text, end) == ']' ||
           name_in(call_around(search, item.end), "array createArray");
}

// Where the value starts in an item that is an option: at its end, when it is the next item.
// Otherwise 0.
static size_t listed_option_end(Search *search, const Program *program, Str item) {
    if (!byte_is_in(item, 0, "-/"))
        return 0;
    // The end of an item stands for the blank that some options need.
    size_t end = option_end(program, ARENA_JOIN(search->arena, item, str(" ")), 0);
    return end < item.length ? end : item.length;
}

static void take_listed_value(Search *search, const Program *program, Literal value) {
    if (program->form == VALUE_LOGIN) {
        Str text = str_slice(search->reader.text, 0, value.contents.end);
        size_t start = value.contents.start;
        size_t colon = bare_end(text, start, ":(");
        if (byte_at(text, colon) != ':')
            return;
        search_add(search, user_claim(STR_NOT_FOUND), span_of(start, colon));
        value.contents.start = (uint32_t)colon + 1;
    }
    search_take_literal(search, password_claim(STR_NOT_FOUND), value);
}

void take_listed_options(Search *search, Label label, Literal name) {
    Str text = search->reader.text;
    Str rest = str_slice(text, skip_word(text, label.span.end), name.contents.end);
    if ((rest.length && !name_is(rest, ".exe")) || !search_may_reread(search) ||
        byte_at(text, skip_blanks(text, name.end)) != ',' || !is_in_list(search, name))
        return;
    const Program *program = program_of(text, label);
    bool is_wanted = program->form == VALUE_FIRST;
    LiteralReader ahead = search->reader;
    for (size_t at = skip_blanks(text, name.end); byte_at(text, at) == ',';
         at = item_end(&ahead, at + 1)) {
        Literal item = operand_at(&ahead, skip_gap(search, at + 1));
        Str raw = str_span(text, item.contents);
        size_t joined = listed_option_end(search, program, raw);
        bool has_value = joined ? joined < raw.length : is_wanted && !str_starts_with(raw, "-");
        is_wanted = joined && !has_value && program->form != VALUE_JOINED;
        item.contents.start += (uint32_t)joined;
        if (item.end && has_value)
            take_listed_value(search, program, item);
    }
}
