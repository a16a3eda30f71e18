// The value as an operand of an expression: in brackets, behind comments, or as one of the
// branches of a choice.
#include "syntax/secrets/search.h"

// Calls whose result still gives their argument away.
#define WRAPPERS "concat string toString trim base64 toBase64 uriComponent encodeUriComponent"
// Calls whose result is one of their arguments.
#define CHOICES "if iif case coalesce iifNull isNull ifNull nvl"

// The end of the comment that opens at `at`; otherwise `at`.
static size_t skip_comment(Search *search, size_t at) {
    Literal comment = !search->is_comment && search_may_reread(search)
                          ? literal_comment_at(search->reader, at)
                          : (Literal){0};
    if (!comment.end)
        return at;
    // One that is not closed was looked for up to the end of the text.
    search->reread +=
        (comment.end > comment.contents.end || !starts_at(search->reader.text, at, "/*")
             ? comment.end
             : search->reader.text.length) -
        at;
    // It may hold a secret of its own.
    if (at >= search->comments_to) {
        search->comments_to = comment.end;
        search_take_literal(search, (Claim){0}, comment);
    }
    return comment.end;
}

size_t skip_gap(Search *search, size_t at) {
    for (;;) {
        at = skip_blanks(search->reader.text, at);
        size_t end = byte_is_in(search->reader.text, at, "/-") ? skip_comment(search, at) : at;
        if (end == at)
            return at;
        at = end;
    }
}

// The name of the call that starts at `at`, which is empty for a mere bracket. `*end` is after the
// bracket, or zero when there is none.
static Str call_at(Str text, size_t at, size_t *end) {
    size_t start = at + byte_is_in(text, at, "@[");
    size_t name_end = skip_word(text, start);
    size_t bracket = skip_any(text, name_end, " ");
    *end = byte_at(text, bracket) == '(' && (name_end > start || start == at) ? bracket + 1 : 0;
    return *end ? str_slice(text, start, name_end) : (Str){0};
}

static bool is_wrapper(Str name) {
    return !name.length || name_in(name, WRAPPERS);
}

bool gives_argument_away(Str name) {
    return is_wrapper(name) || name_in(name, CHOICES);
}

size_t skip_wrappers(Search *search, size_t at) {
    Str text = search->reader.text;
    for (;;) {
        at = skip_gap(search, at);
        size_t end = 0;
        Str name = call_at(text, at, &end);
        if (starts_at(text, at, "@{"))
            at += 2;
        else if (end && is_wrapper(name))
            at = end;
        else
            return at + (starts_at(text, at, "N'") ? 1 : 0);
    }
}

Literal operand_at(LiteralReader *reader, size_t at) {
    Str text = reader->text;
    Literal literal = byte_at(text, at) == '/' ? (Literal){0} : literal_at(reader, at);
    return literal.end && literal.quote == '"' && byte_at(text, literal.end) == ':' ? (Literal){0}
                                                                                    : literal;
}

bool is_next_setting(Str operand) {
    return byte_is_in(operand, 0, ";&") && reads_as_words(operand);
}

// Flags such as has_password and columns such as AccountKey choose between 'Y' and 'Unknown'.
static bool is_ordinary_branch(Claim claim, Str value) {
    if (value.length < SHORTEST_PASSWORD || is_next_setting(value))
        return true;
    return claim.kind != LABEL_PASSWORD && skip_until(value, 0, "0123456789") == value.length &&
           reads_as_words(value);
}

// What a bracket makes of the arguments in it.
typedef enum {
    BRACKET_OPAQUE,  // none is the value
    BRACKET_WRAPPER, // they are, up to the first that is not written out
    BRACKET_CHOICE,  // each is, unless it is a condition
    BRACKET_SQL_CASE,
} Bracket;

typedef struct {
    Search *search;
    LiteralReader reader; // a copy, since what it notes holds only for later text
    Claim claim;
    Buffer open;    // a Bracket a byte
    bool is_wanted; // a literal here would be the value
    bool has_taken;
} Branches;

static Bracket innermost(const Branches *branches) {
    Buffer open = branches->open;
    return open.length ? (Bracket)open.bytes[open.length - 1] : BRACKET_OPAQUE;
}

static void open_bracket(Branches *branches, Bracket bracket) {
    bracket = branches->is_wanted ? bracket : BRACKET_OPAQUE;
    buffer_add_byte(&branches->open, (char)bracket);
    branches->is_wanted = bracket == BRACKET_WRAPPER || bracket == BRACKET_CHOICE;
}

static void read_branch_literal(Branches *branches, Literal literal) {
    Str text = branches->reader.text;
    branches->is_wanted &= !byte_is_in(text, skip_blanks(text, literal.end), "=!<>");
    if (!branches->is_wanted ||
        is_ordinary_branch(branches->claim, str_span(text, literal.contents)))
        return;
    branches->has_taken |= search_add_literal(branches->search, branches->claim, literal);
}

// Returns where the next token may start.
static size_t read_branch_token(Branches *branches, size_t at) {
    Str text = branches->reader.text;
    Literal literal = operand_at(&branches->reader, at + starts_at(text, at, "N'"));
    if (literal.end) {
        read_branch_literal(branches, literal);
        return literal.end;
    }
    size_t end = 0;
    Str name = call_at(text, at, &end);
    Str word = str_slice(text, at, skip_word(text, at));
    bool is_in_case = innermost(branches) == BRACKET_SQL_CASE;
    if (is_in_case && name_in(word, "then else")) {
        branches->is_wanted = true;
    } else if (end) {
        open_bracket(branches, is_wrapper(name)         ? BRACKET_WRAPPER
                               : name_in(name, CHOICES) ? BRACKET_CHOICE
                                                        : BRACKET_OPAQUE);
        return end;
    } else if (name_is(word, "case") && branches->reader.syntax == SYNTAX_OTHER) {
        open_bracket(branches, BRACKET_SQL_CASE);
    } else if (byte_is_in(text, at, "[")) {
        open_bracket(branches, BRACKET_OPAQUE);
    } else if (byte_is_in(text, at, ")]") || (is_in_case && name_is(word, "end"))) {
        branches->is_wanted &= innermost(branches) != BRACKET_OPAQUE;
        branches->open.length--;
    } else if (text.bytes[at] == ',') {
        branches->is_wanted |= innermost(branches) == BRACKET_CHOICE;
    } else {
        branches->is_wanted &= byte_is_in(text, at, "+|");
    }
    return at + (word.length ? word.length : 1);
}

size_t take_branches(Search *search, Claim claim, size_t start, size_t *after) {
    Str text = search->reader.text;
    size_t end = 0;
    bool is_call = name_in(call_at(text, start, &end), CHOICES);
    if (!is_call && search->reader.syntax == SYNTAX_OTHER &&
        name_is(str_slice(text, start, skip_word(text, start)), "case"))
        end = start + strlen("case");
    else if (!is_call)
        return 0;
    if (!search_may_reread(search))
        return 0;
    claim.lead_start = STR_NOT_FOUND;
    Branches branches = {search, search->reader, claim, .is_wanted = true};
    open_bracket(&branches, is_call ? BRACKET_CHOICE : BRACKET_SQL_CASE);
    size_t at = end;
    // A bracket that is not closed ends with its step.
    while (branches.open.length && (at = skip_gap(search, at)) < text.length &&
           !starts_at(text, at, "~>"))
        at = read_branch_token(&branches, at);
    buffer_release(&branches.open);
    search->reread += at - start;
    *after = at;
    return branches.has_taken ? end : 0;
}

size_t read_expression_value(Search *search, Claim claim, size_t at) {
    size_t start = skip_wrappers(search, at);
    Literal literal = operand_at(&search->reader, start);
    if (literal.end && literal.contents.start == search->reader.text.length)
        return wait_for_value(search, claim);
    size_t first = search->secrets->list.count;
    size_t end = literal.end;
    size_t next = end ? end : take_branches(search, claim, start, &end);
    if (!next)
        return at;
    if (literal.end)
        search_take_literal(search, claim, literal);
    claim.is_whole = true;
    take_joined(search, claim, end, first);
    return next;
}
