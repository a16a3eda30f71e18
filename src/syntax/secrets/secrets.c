#include "syntax/secrets/secrets.h"

#include "syntax/secrets/search.h"

void search_hide(Search *search, size_t start, size_t end) {
    Str text = str_slice(search->reader.text, 0, end);
    // A line at a time, since the file may have quotes and a comma between two lines.
    for (size_t at = skip_any(text, start, "\r\n"); at < end; at = skip_any(text, at, "\r\n")) {
        size_t line_end = skip_until(text, at, "\r\n");
        VEC_PUSH(search->arena, search->secrets->hidden, span_of(at, line_end));
        at = line_end;
    }
}

static Str keep(Search *search, Str text) {
    text.length =
        text.length < MAX_REMEMBERED_SECRET_BYTES ? text.length : MAX_REMEMBERED_SECRET_BYTES;
    return arena_copy(search->arena, text);
}

static bool add_value(Search *search, Claim claim, Span span, Str value) {
    Verdict verdict = secret_verdict(value, claim.kind, claim.evidence);
    if (verdict == VERDICT_HARMLESS)
        return false;
    // In a warehouse, AccountKey is a column.
    bool may_be_data =
        claim.is_guess || (claim.is_comparison && name_ends_with(claim.name, "AccountKey"));
    Secret secret = {span, keep(search, claim.name), verdict == VERDICT_REAL && !may_be_data,
                     claim.is_unlabelled, .value = keep(search, value)};
    if (claim.lead_start != STR_NOT_FOUND)
        secret.lead = ARENA_JOIN(search->arena, claim.lead,
                                 str_slice(search->reader.text, claim.lead_start, span.start));
    VEC_PUSH(search->arena, search->secrets->list, secret);
    search_hide(search, span.start, span.end);
    return true;
}

bool search_add(Search *search, Claim claim, Span span) {
    return add_value(search, claim, span, str_span(search->reader.text, span));
}

bool search_add_literal(Search *search, Claim claim, Literal literal) {
    Buffer decoded = {0};
    literal_decode(search->reader.text, literal, &decoded, NULL);
    bool is_added = add_value(search, claim, literal.contents, buffer_text(&decoded));
    buffer_release(&decoded);
    return is_added;
}

void search_hide_tail(Search *search, size_t start, size_t end) {
    VEC_LAST(search->secrets->list).tail = keep(search, str_slice(search->reader.text, start, end));
    search_hide(search, start, end);
    search->hidden_to = end;
}

static bool is_expression(Str text) {
    if (!str_starts_with(text, "@") && !str_starts_with(text, "["))
        return false;
    size_t name_end = skip_word(text, 1);
    return str_starts_with(text, "@{") ||
           (byte_at(text, name_end) == '(' && str_contains(text, ")") &&
            reads_as_words(str_slice(text, 0, name_end)));
}

static void search_text(Search *search, size_t at);

// Moves what was found since `before` from the decoded literal to the text that holds it.
static void lift(const Search *search, Literal literal, Secrets before, bool is_script) {
    Secrets *secrets = search->secrets;
    if (secrets->list.count == before.list.count)
        return;
    size_t size = (size_t)literal.contents.end - literal.contents.start + 1;
    uint32_t *origins = checked_realloc(NULL, size * sizeof *origins);
    Buffer decoded = {0};
    literal_decode(search->reader.text, literal, &decoded, origins);
    for (size_t i = before.list.count; i < secrets->list.count; i++) {
        Secret *secret = &secrets->list.items[i];
        secret->span = (Span){origins[secret->span.start], origins[secret->span.end]};
        secret->is_in_script |= is_script;
    }
    for (size_t i = before.hidden.count; i < secrets->hidden.count; i++) {
        Span *span = &secrets->hidden.items[i];
        *span = (Span){origins[span->start], origins[span->end]};
    }
    buffer_release(&decoded);
    free(origins);
}

// Searches what the literal holds. `claim` is that on its value, if any. Returns the claim that its
// end leaves open.
static Claim search_literal(Search *search, Literal literal, Syntax syntax, Claim claim) {
    Buffer decoded = {0};
    literal_decode(search->reader.text, literal, &decoded, NULL);
    Str text = buffer_text(&decoded);
    bool is_code = is_expression(text);
    Search inner = {{text, is_code ? SYNTAX_EXPRESSION : syntax},
                    search->arena,
                    search->secrets,
                    search->depth + 1,
                    .is_comment = literal.quote == COMMENT_QUOTE};
    if (is_code || !claim.kind || !add_value(search, claim, literal.contents, text)) {
        Secrets before = *search->secrets;
        claim.lead_start = STR_NOT_FOUND;
        if (search->option.kind && search->option.span.start >= literal.contents.start &&
            search->option.span.start < literal.contents.end)
            expect_option(&inner, search->program, 0, false);
        search_text(&inner, is_code && claim.kind ? read_expression_value(&inner, claim, 0) : 0);
        lift(search, literal, before, syntax == SYNTAX_SCRIPT);
    }
    if (inner.unfinished_program && search->reader.syntax != SYNTAX_JSON)
        expect_option(search, inner.unfinished_program, literal.end, true);
    if (!inner.waiting.kind && inner.last_bare.kind &&
        may_go_on(inner.last_bare, inner.last_tail)) {
        inner.waiting = inner.last_bare;
        inner.waiting.name = keep(search, inner.last_bare.name);
        inner.waiting.has_begun = true;
    }
    buffer_release(&decoded);
    if (inner.waiting.lead_start != STR_NOT_FOUND)
        inner.waiting.lead_start = literal.contents.end;
    return inner.waiting;
}

void search_take_literal(Search *search, Claim claim, Literal literal) {
    if (search->depth < MAX_LITERAL_NESTING)
        search_literal(search, literal, SYNTAX_OTHER, claim);
    else
        search_add(search, claim, literal.contents);
}

// Only a part of a connection string or a URL is secret, and that part has a label of its own.
static bool is_connection_string(Str text) {
    size_t equals = skip_until(text, 0, "=;");
    return str_contains(text, "://") ||
           (byte_at(text, equals) == '=' && is_word_byte(byte_at(text, equals + 1)) &&
            reads_as_words(str_slice(text, 0, equals)) &&
            skip_until(text, equals, "; ") < text.length);
}

static void settle_value(Search *search, Frame *frame) {
    Literal value = frame->value;
    frame->value = (Literal){0};
    if (!value.end)
        return;
    Str raw = str_span(search->reader.text, value.contents);
    Claim claim = frame->claim;
    claim.lead_start = STR_NOT_FOUND;
    if (frame->is_secure && (claim.kind == LABEL_PASSWORD || !is_connection_string(raw))) {
        claim.kind = LABEL_PASSWORD;
        claim.evidence = EVIDENCE_CERTAIN;
    } else if (claim.kind == LABEL_SECURE_TYPE) {
        claim.kind = LABEL_NONE;
    }
    if (claim.kind || frame->value_has_label)
        search_take_literal(search, claim, value);
}

static void mark_object(Search *search, Claim claim) {
    if (!search->frames.count)
        return;
    Frame *frame = &VEC_LAST(search->frames);
    frame->is_secure |= claim.kind == LABEL_SECURE_TYPE;
    if (!frame->claim.kind || frame->claim.kind == LABEL_SECURE_TYPE)
        frame->claim = claim;
    if (claim.kind && !search->marked_frames)
        search->marked_frames = search->frames.count;
}

void search_open_object(Search *search, Claim claim) {
    VEC_PUSH(search->arena, search->frames, (Frame){0});
    mark_object(search, claim);
}

static void close_object(Search *search) {
    if (!search->frames.count)
        return;
    settle_value(search, &VEC_LAST(search->frames));
    if (search->marked_frames == search->frames.count--)
        search->marked_frames = 0;
}

static bool has_label_before(Search *search, size_t from, size_t end) {
    if (search->next_word.span.start < from)
        search->next_word = secret_label_next(search->reader.text, from);
    Span option = search->option.span;
    bool is_option_next =
        search->option.kind && option.start >= from && option.start < search->next_word.span.start;
    search->next_label = is_option_next ? search->option : search->next_word;
    return search->next_label.span.start < end;
}

Literal search_unquoted_at(Search *search, size_t at) {
    Str text = search->reader.text;
    Literal value = search_may_reread(search) ? literal_unquoted_at(text, at) : (Literal){0};
    Str raw = str_span(text, value.contents);
    search->reread += raw.length;
    bool is_code = search->reader.syntax != SYNTAX_JSON && skip_until(raw, 0, " (") < raw.length;
    return raw.length < SHORTEST_PASSWORD || is_code ? (Literal){0} : value;
}

// The value at `at` of a member without a label in its key.
static size_t read_member(Search *search, size_t at) {
    Str text = search->reader.text;
    if (search->frames.count &&
        (name_is(search->key, "value") || name_is(search->key, "defaultValue"))) {
        at = skip_gap(search, at);
        Frame *frame = &VEC_LAST(search->frames);
        if (byte_at(text, at) == '{') {
            search_open_object(search, frame->claim);
            return at + 1;
        }
        Literal value = literal_at(&search->reader, at);
        if (!value.end && search->reader.syntax == SYNTAX_JSON)
            value = search_unquoted_at(search, at);
        // A merge conflict leaves two.
        settle_value(search, frame);
        frame->value = value;
        frame->value_has_label = has_label_before(search, at, value.end);
        return value.end ? value.end : at;
    }
    Literal script = {0};
    if (name_is(search->key, "script"))
        script = literal_at(&search->reader, at);
    else if (name_is(search->key, "scriptLines") && byte_at(text, at) == '[')
        script = literal_lines_at(&search->reader, skip_blanks(text, at + 1));
    if (script.end && has_label_before(search, at, script.end))
        search_literal(search, script, SYNTAX_SCRIPT, (Claim){0});
    return script.end ? script.end : at;
}

static size_t read_literal(Search *search, Literal literal) {
    Str text = search->reader.text;
    Str raw = str_span(text, literal.contents);
    size_t colon = skip_blanks(text, literal.end);
    bool is_key = byte_at(text, colon) == ':' && search->reader.syntax != SYNTAX_SCRIPT;
    search->key = is_key ? raw : search->key;
    if (search->next_label.span.start >= literal.end)
        return is_key ? read_member(search, skip_blanks(text, colon + 1)) : literal.end;
    if (name_is(raw, "SecureString")) {
        mark_object(search, (Claim){LABEL_SECURE_TYPE, raw});
        return literal.end;
    }
    if (search->next_label.kind == LABEL_PROGRAM)
        take_listed_options(search, search->next_label, literal);
    Claim open = search_literal(search, literal, SYNTAX_OTHER, (Claim){0});
    if (!open.kind)
        return literal.end;
    if (open.has_begun) {
        take_joined(search, open, literal.end, search->secrets->list.count - 1);
        return literal.end;
    }
    // {"name": "password", "value": ...}
    if (!is_key && !open.has_separator && open.kind != LABEL_SCHEME &&
        name_in(search->key, "name key variableName parameterName"))
        mark_object(search, open);
    take_named_element(search, open, literal);
    return read_after_literal(search, open, literal.end);
}

static size_t next_mark(Str text, size_t at, size_t end) {
    static const bool marks[256] = {
        ['"'] = true, ['\''] = true, ['`'] = true, ['/'] = true, ['{'] = true, ['}'] = true};
    while (at < end && !marks[(unsigned char)text.bytes[at]])
        at++;
    return at;
}

static void search_text(Search *search, size_t at) {
    Str text = search->reader.text;
    bool has_objects = search->reader.syntax != SYNTAX_SCRIPT;
    search->next_word = secret_label_next(text, at);
    while (has_label_before(search, at, text.length) || search->marked_frames) {
        at = next_mark(text, at, search->next_label.span.start);
        if (at >= text.length)
            break;
        if (at == search->next_label.span.start) {
            at = read_after_label(search, search->next_label);
            continue;
        }
        Literal literal =
            search->depth < MAX_LITERAL_NESTING ? literal_at(&search->reader, at) : (Literal){0};
        if (text.bytes[at] == '{' && has_objects)
            search_open_object(search, (Claim){0});
        else if (text.bytes[at] == '}')
            close_object(search);
        at = literal.end ? read_literal(search, literal) : at + 1;
    }
    while (search->frames.count)
        close_object(search);
}

static int compare_spans(const void *a, const void *b) {
    return compare_sizes(((const Span *)a)->start, ((const Span *)b)->start);
}

// Of two at one place, the one that is reported comes first, and then the one with a label.
static int compare_secrets(const void *a, const void *b) {
    const Secret *first = a;
    const Secret *second = b;
    int order = compare_spans(a, b);
    order = order ? order : second->looks_real - first->looks_real;
    return order ? order : first->is_unlabelled - second->is_unlabelled;
}

static bool repeats(Secret secret, Secret last) {
    return secret.span.start == last.span.start ||
           (secret.is_unlabelled && last.looks_real && secret.span.end <= last.span.end);
}

// What was read ahead is found a second time.
static void sort_and_drop_repeats(Secrets *secrets) {
    VEC_SORT(secrets->list, compare_secrets);
    Secrets found = *secrets;
    secrets->list.count = 0;
    VEC_EACH (Secret, secret, found.list)
        if (!secrets->list.count || !repeats(secret, VEC_LAST(secrets->list)))
            secrets->list.items[secrets->list.count++] = secret;
}

Secrets secrets_find(Arena *arena, Str text, bool is_script) {
    Secrets secrets = {0};
    Syntax syntax = is_script ? SYNTAX_SCRIPT : SYNTAX_JSON;
    Search search = {{text, syntax}, arena, &secrets};
    // UTF-16 that could not be decoded is still shown, and its NULs hide nothing from a reader.
    if (text.length >= 4 && memchr(text.bytes, 0, 4))
        search_literal(&search, (Literal){span_of(0, text.length), .escapes = ESCAPES_NULS}, syntax,
                       (Claim){0});
    else
        search_text(&search, 0);
    sort_and_drop_repeats(&secrets);
    VEC_SORT(secrets.hidden, compare_spans);
    SpanVec found = secrets.hidden;
    secrets.hidden.count = 0;
    VEC_EACH (Span, span, found) {
        if (!secrets.hidden.count || VEC_LAST(secrets.hidden).end < span.start)
            secrets.hidden.items[secrets.hidden.count++] = span;
        else if (VEC_LAST(secrets.hidden).end < span.end)
            VEC_LAST(secrets.hidden).end = span.end;
    }
    return secrets;
}

size_t secrets_first_from(const Secrets *secrets, size_t offset) {
    size_t first = 0;
    FIRST_INDEX_WHERE(first, secrets->list.count, secrets->list.items[first].span.start >= offset);
    return first;
}

static size_t first_ending_after(SpanVec hidden, size_t offset) {
    size_t first = 0;
    FIRST_INDEX_WHERE(first, hidden.count, hidden.items[first].end > offset);
    return first;
}

bool secrets_overlap(const Secrets *secrets, Span span) {
    size_t first = first_ending_after(secrets->hidden, span.start);
    return first < secrets->hidden.count && secrets->hidden.items[first].start < span.end;
}

Str secrets_mask(Arena *arena, const Secrets *secrets, Str text, Span span) {
    SpanVec hidden = secrets->hidden;
    size_t first = first_ending_after(hidden, span.start);
    Str shown = str_span(text, span);
    for (size_t i = first; i < hidden.count && hidden.items[i].start < span.end; i++) {
        shown = i == first ? arena_copy(arena, shown) : shown;
        size_t start = hidden.items[i].start > span.start ? hidden.items[i].start : span.start;
        for (size_t at = start; at < hidden.items[i].end && at < span.end; at++)
            if (text.bytes[at])
                ((char *)shown.bytes)[at - span.start] = '*';
    }
    return shown;
}
