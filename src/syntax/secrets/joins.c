// The rest of a value that is put together from several literals, as in 'Pwd=' + 'abc' + 'def'.
#include "syntax/secrets/search.h"

Str call_around(Search *search, size_t at) {
    Str text = search->reader.text;
    Calls *calls = &search->calls;
    if (at < calls->read_to && !search_may_reread(search))
        return (Str){0};
    if (at < calls->read_to || !calls->read_to) {
        search->reread += calls->read_to;
        calls->reader = (LiteralReader){text, search->reader.syntax};
        calls->read_to = calls->open.count = 0;
    }
    while (calls->read_to < at) {
        size_t next = calls->read_to;
        Literal literal = literal_at(&calls->reader, next);
        calls->read_to = literal.end ? literal.end : next + 1;
        if (text.bytes[next] == ')' && calls->open.count)
            calls->open.count--;
        if (text.bytes[next] != '(')
            continue;
        while (next && text.bytes[next - 1] == ' ')
            next--;
        size_t start = next;
        while (start && is_word_byte(text.bytes[start - 1]))
            start--;
        VEC_PUSH(search->arena, calls->open, str_slice(text, start, next));
    }
    return calls->open.count ? VEC_LAST(calls->open) : (Str){0};
}

// Where the operand starts that is joined to the one that ends at `at`; otherwise 0.
static size_t next_joined(Search *search, size_t at) {
    Str text = search->reader.text;
    if (search->reader.syntax == SYNTAX_JSON)
        return 0;
    at = skip_gap(search, at);
    while (byte_at(text, at) == ')' && gives_argument_away(call_around(search, at)))
        at = skip_gap(search, at + 1);
    if (starts_at(text, at, "||") && search->reader.syntax == SYNTAX_OTHER)
        return skip_wrappers(search, at + 2);
    bool is_joined = byte_is_in(text, at, "+&") ||
                     (byte_at(text, at) == ',' && name_is(call_around(search, at), "concat"));
    return is_joined ? skip_wrappers(search, at + 1) : 0;
}

// Whether it starts with what parts a value from the text after it.
static bool follows_value(Claim claim, Str piece) {
    if (byte_at(piece, 0) == '@')
        return claim.kind == LABEL_URL || claim.kind == LABEL_LOGIN;
    return !next_setting(piece) ||
           (byte_is_in(piece, 0, ";&\"}<" BLANKS) && reads_as_words(str_from(piece, 1)));
}

bool may_go_on(Claim claim, Str rest) {
    size_t host = byte_at(rest, 0) == '@' && !follows_value(claim, rest);
    return next_setting(str_from(rest, host)) == rest.length - host &&
           !byte_is_in(rest, rest.length - 1, ";&" BLANKS);
}

// Each piece is hidden once one before it is, however little it looks like a secret.
static void take_piece(Search *search, Claim claim, Literal piece, size_t first) {
    Secrets *secrets = search->secrets;
    bool has_begun = secrets->list.count > first;
    claim.is_guess |= has_begun && secrets->list.items[first].looks_real;
    if (!search_add_literal(search, claim, piece) && has_begun)
        search_hide(search, piece.contents.start, piece.contents.end);
}

void take_joined(Search *search, Claim claim, size_t at, size_t first) {
    Str text = search->reader.text;
    if (search->joined.start <= at && at <= search->joined.end)
        return;
    search->joined = span_of(at, at);
    claim.lead_start = STR_NOT_FOUND;
    Buffer rest = {0};
    for (bool goes_on = true; goes_on && (at = next_joined(search, at));) {
        LiteralReader ahead = search->reader;
        Literal piece = operand_at(&ahead, at);
        if (!piece.end) {
            goes_on = take_branches(search, claim, at, &at);
            continue;
        }
        Str raw = str_span(text, piece.contents);
        if (!claim.is_whole && raw.length && follows_value(claim, raw))
            break;
        if (search->secrets->list.count > first)
            literal_decode(text, piece, &rest, NULL);
        take_piece(search, claim, piece, first);
        at = search->joined.end = piece.end;
        goes_on = claim.is_whole || may_go_on(claim, raw);
    }
    // So that it is also known where output has the value in one piece.
    if (rest.length) {
        Secret *secret = &search->secrets->list.items[first];
        secret->tail = ARENA_JOIN(search->arena, secret->tail, buffer_text(&rest));
    }
    buffer_release(&rest);
}
