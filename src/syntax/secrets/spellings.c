// The ways in which a value can follow its label.
#include "syntax/secrets/search.h"

size_t wait_for_value(Search *search, Claim claim) {
    Str text = search->reader.text;
    if (claim.lead_start != STR_NOT_FOUND)
        claim.lead = ARENA_JOIN(search->arena, claim.lead, str_from(text, claim.lead_start));
    claim.name = arena_copy(search->arena, claim.name);
    search->waiting = claim;
    return text.length;
}

// Where a password ends is only a guess, so the rest of its literal is hidden with it.
size_t take_bare(Search *search, Claim claim, size_t start, size_t end) {
    Str text = search->reader.text;
    // A template's format() has the value in a later argument.
    if (starts_at(text, start, "{0}"))
        wait_for_value(search, claim);
    bool is_in_literal = search->reader.syntax != SYNTAX_JSON;
    if (!search_add(search, claim, span_of(start, end))) {
        // A harmless value may have a label in it. Text that is all labels must not be quadratic.
        search->reread += end - start;
        return search_may_reread(search) ? start : end;
    }
    if (search->hidden_to <= end)
        search_hide_tail(search, end, is_in_literal ? text.length : skip_until(text, end, "\r\n"));
    search->last_bare = claim;
    search->last_tail = str_from(text, end);
    return end;
}

Claim user_claim(size_t lead_start) {
    return (Claim){LABEL_KEY, str("token"), EVIDENCE_NEARBY, .lead_start = lead_start};
}

void take_user(Search *search, Claim claim, size_t start, size_t end) {
    take_bare(search, user_claim(claim.lead_start), start, end);
}

size_t bare_end(Str text, size_t at, const char *enders) {
    if (byte_at(text, at) == '{' || starts_at(text, at, "@{")) {
        size_t close = skip_until(text, at + 2, "{}");
        at = byte_at(text, close) == '}' ? close : at;
    }
    return skip_until(text, at, enders);
}

// `password=value`, or `password: value` as in a header.
static size_t read_setting(Search *search, Claim claim, size_t label_start, size_t at) {
    Str text = search->reader.text;
    size_t before = label_start;
    while (before && is_space(text.bytes[before - 1]))
        before--;
    char opener = (char)(before ? text.bytes[before - 1] : ';');
    bool is_tight = text.bytes[at - 1] == '=' && is_word_byte(text.bytes[at - 2]);
    bool is_equals = is_tight || !str_contains(str_slice(text, label_start, at), ":");
    // "Proxy Password" and "OAuth Client Secret" are keywords too.
    bool is_listed = opener == ';' || (is_letter(opener) && is_tight &&
                                       byte_at(text, bare_end(text, at, ";=\n")) == ';');
    const char *enders = BLANKS ";";
    if ((opener == '?' || opener == '&') && is_tight) {
        claim.evidence = EVIDENCE_CERTAIN;
        enders = BLANKS "&";
    } else if (is_listed && is_equals) {
        claim.evidence = opener == ';' ? EVIDENCE_CERTAIN : EVIDENCE_ASSIGNED;
        enders = claim.kind == LABEL_KEY ? BLANKS ";&" : ";\r\n";
    } else if (!is_tight || strchr(".@(,", opener)) {
        // SQL and other code assign and compare columns in the same way.
        claim.evidence = EVIDENCE_NEARBY;
    }
    // "Authorization: Token abc"
    size_t scheme_end = skip_word(text, at);
    if (name_is(claim.name, "Authorization") && byte_at(text, scheme_end) == ' ')
        return starts_at(text, at, "Basic ") || starts_at(text, at, "Bearer ")
                   ? at
                   : take_bare(search, claim, scheme_end + 1,
                               bare_end(text, scheme_end + 1, BLANKS));
    return take_bare(search, claim, at, bare_end(text, at, enders));
}

static size_t separator_end(Str text, size_t at) {
    static const char *const separators[] = {
        "===", "==", "!=", "<>", "<=>", ":=", "->", "=>", "=", ":", "as string"};
    // DECLARE @password nvarchar(50) = 'value'
    size_t type_end = skip_word(text, at);
    if (name_in(str_slice(text, at, type_end), "varchar nvarchar sysname")) {
        size_t equals = skip_any(text, type_end, BLANKS "()0123456789maxMAX");
        return byte_at(text, equals) == '=' ? equals + 1 : at;
    }
    for (size_t i = 0; i < COUNT_OF(separators); i++)
        if (starts_at(text, at, separators[i]))
            return at + strlen(separators[i]);
    return at;
}

static bool is_being_compared(Str text, size_t label_start) {
    Str before = str_slice(text, 0, label_start);
    before.length -= name_ends_with(before, "$");
    return name_ends_with(before, "equals(") || name_ends_with(before, "equalsIgnoreCase(");
}

// "password": value, where the value has lost its quotes or is a number.
static size_t read_unquoted(Search *search, Claim claim, size_t at) {
    Literal value = search_unquoted_at(search, at);
    // Within a string it may be code, such as a dictionary in Python.
    if (search->reader.syntax != SYNTAX_JSON)
        claim.evidence = EVIDENCE_NEARBY;
    return value.end && search_add(search, claim, value.contents) ? value.end : at;
}

// `label_start` is STR_NOT_FOUND for a label in quotes.
static size_t read_assignment(Search *search, Claim claim, size_t label_start, size_t from) {
    Str text = search->reader.text;
    bool is_code = search->reader.syntax == SYNTAX_SCRIPT || label_start == STR_NOT_FOUND;
    size_t separator = from + byte_is_in(text, from, "}]`");
    separator = is_code ? skip_gap(search, separator) : skip_blanks(text, separator);
    size_t end = separator_end(text, separator);
    // Elsewhere a password without quotes may look like a comment.
    size_t at = is_code ? skip_gap(search, end) : skip_blanks(text, end);
    // As in "--password value" and SQL's IDENTIFIED BY value.
    bool needs_none = str_starts_with(claim.name, "-") || name_ends_with(claim.name, " by");
    claim.has_separator = end > separator || (needs_none && at > from);
    claim.is_comparison =
        end > separator + 1 && text.bytes[end - 1] == '=' && text.bytes[separator] != ':';
    if (at + (byte_at(text, at) == '{') == text.length)
        return wait_for_value(search, claim);
    if (!claim.has_separator) {
        // equals(password, 'value'), or PostgreSQL's PASSWORD 'value'
        bool is_next_argument = text.bytes[at] == ',' && (label_start == STR_NOT_FOUND ||
                                                          is_being_compared(text, label_start));
        if (!is_next_argument && (is_code || at == from || claim.kind != LABEL_PASSWORD))
            return from;
        claim.evidence = is_next_argument && !needs_none ? EVIDENCE_NEARBY : claim.evidence;
        end = read_expression_value(search, claim, at + is_next_argument);
        return end > at + is_next_argument ? end : from;
    }
    bool is_member = text.bytes[end - 1] == ':' && label_start == STR_NOT_FOUND;
    if (is_member && text.bytes[at] == '{') {
        search_open_object(search, claim);
        return at + 1;
    }
    size_t after = read_expression_value(search, claim, at);
    if (after == at && is_member && search->reader.syntax != SYNTAX_SCRIPT)
        return read_unquoted(search, claim, at);
    if (after > at || is_code)
        return after;
    if (end > separator)
        // A password may itself start with "=" or ">".
        return read_setting(
            search, claim, label_start,
            separator == from && text.bytes[from] == '=' && end > from + 1 ? from + 1 : at);
    claim.evidence = str_starts_with(claim.name, "-") ? claim.evidence : EVIDENCE_NEARBY;
    return take_bare(search, claim, at, bare_end(text, at, BLANKS ";"));
}

// Basic value, Bearer value
static size_t read_scheme(Search *search, Claim claim, size_t from) {
    Str text = search->reader.text;
    size_t at = skip_any(text, from, " \t");
    // "Basic" is also a word.
    claim.evidence = EVIDENCE_NEARBY;
    claim.has_separator = at > from;
    if (at == text.length)
        return wait_for_value(search, claim);
    if (at == from || search->reader.syntax == SYNTAX_SCRIPT)
        return from;
    size_t after = read_expression_value(search, claim, at);
    if (after > at)
        return after;
    size_t end = bare_end(text, at, BLANKS);
    if (name_is(claim.name, "Bearer") &&
        skip_until(str_slice(text, 0, end), at, "0123456789") < end)
        claim.evidence = EVIDENCE_ASSIGNED;
    return take_bare(search, claim, at, end);
}

// From `at`, after the user, up to the last "@" of the address. `if_parted` is the evidence for one
// with a slash or a space in it.
static size_t read_login_password(Search *search, Claim claim, size_t at, Evidence if_parted) {
    Str text = search->reader.text;
    claim.name = str("password");
    claim.has_separator = true;
    if (at == text.length)
        return wait_for_value(search, claim);
    size_t end = at;
    bool is_plain = true;
    claim.evidence = if_parted;
    for (size_t i = at; i < text.length && text.bytes[i] != '\n'; i++) {
        if (starts_at(text, i, "://") || starts_at(text, i, "jdbc:") ||
            starts_at(text, i, "sqlplus ") || (end > at && is_space(text.bytes[i])))
            break;
        if (text.bytes[i] == '@' && (is_plain || end == at)) {
            end = i;
            claim.evidence = is_plain ? EVIDENCE_CERTAIN : claim.evidence;
        }
        is_plain &= !byte_is_in(text, i, " /");
    }
    return take_bare(search, claim, at, end);
}

// Whether the text before `from` is the scheme of a protocol whose URLs often have a login.
static bool takes_login(Str text, size_t from) {
    size_t end = from - strlen("://");
    size_t start = end;
    while (start && is_letter(text.bytes[start - 1]))
        start--;
    return name_in(str_slice(text, start, end),
                   "ftp ftps sftp ssh smtp amqp amqps redis mysql postgres postgresql mongodb");
}

// Digits after "://name:" are a port, unless what follows leads to an "@" and is no path or
// setting. `from` is where the name starts.
static Verdict digits_as_password(Str text, size_t from, Span digits) {
    bool has_dotted_name = str_contains(str_slice(text, from, digits.start), ".");
    bool is_login = takes_login(text, from);
    int64_t port = 0;
    bool is_no_port = !str_to_integer(str_span(text, digits), &port) || port > UINT16_MAX;
    bool is_odd = false;
    size_t at = digits.end;
    size_t parts = 0;
    for (; byte_is_in(text, at, "/;?,&:%=."); parts++) {
        size_t end = skip_until(text, at + 1, "/;?,&:%=.@\"'" BLANKS);
        is_odd |= !reads_as_words(str_slice(text, at + 1, end));
        // Before a port there is a host, whose path may well hold a generated name.
        if ((!is_odd && byte_at(text, end) == '=') || (has_dotted_name && parts) ||
            starts_at(text, at, "://"))
            return VERDICT_HARMLESS;
        at = end;
    }
    is_odd |= is_no_port ||
              (is_login && !name_in(str_span(text, digits),
                                    "21 22 25 990 2121 2222 3306 5432 5671 5672 6379 27017"));
    if (!is_odd || byte_at(text, at) != '@' || !is_word_byte(byte_at(text, at + 1)))
        return VERDICT_HARMLESS;
    return (is_login || is_no_port) && !has_dotted_name && parts == 1 ? VERDICT_REAL
                                                                      : VERDICT_DOUBTFUL;
}

// Other schemes have a person's name there, and those of Azure's storage a container.
static void take_url_user(Search *search, Claim claim, size_t from) {
    Str text = search->reader.text;
    Str scheme = str_slice(text, 0, from);
    Str authority = str_slice(text, 0, skip_until(text, from, "/?\"" BLANKS));
    size_t host = skip_until(authority, from, "@") + 1;
    if ((name_ends_with(scheme, "https://") || name_ends_with(scheme, "http://")) &&
        host <= authority.length && byte_at(text, host) != '{' &&
        !str_contains(str_from(authority, host), ".blob.") &&
        !str_contains(str_from(authority, host), ".dfs."))
        take_user(search, claim, from, skip_until(text, from, ":@"));
}

// ://user:password@host
static size_t read_url(Search *search, Claim claim, size_t from) {
    Str text = search->reader.text;
    take_url_user(search, claim, from);
    size_t at = skip_until(text, from, AUTHORITY_ENDS) + 1;
    if (byte_at(text, at - 1) != ':')
        return from;
    size_t port_end = skip_any(text, at, "0123456789");
    if (port_end == at || (port_end < text.length && !byte_is_in(text, port_end, "/;?,\"' ")))
        return read_login_password(search, claim, at, EVIDENCE_NEARBY);
    Verdict verdict = digits_as_password(text, from, span_of(at, port_end));
    claim.is_guess = verdict == VERDICT_DOUBTFUL;
    return verdict ? read_login_password(search, claim, at, EVIDENCE_CERTAIN) : from;
}

static size_t read_webhook(Search *search, Claim claim, size_t from) {
    size_t end = skip_until(search->reader.text, from, "\"'" BLANKS);
    claim.kind = LABEL_KEY;
    return search_add(search, claim, span_of(from, end)) ? end : from;
}

// jdbc:oracle:thin:user/password@host
static size_t read_login(Search *search, Claim claim, size_t from) {
    Str text = search->reader.text;
    size_t at = skip_word(text, from);
    for (size_t parts = 0; parts < 2 && byte_at(text, at) == ':'; parts++)
        at = skip_word(text, at + 1);
    bool has_user = is_word_byte(byte_at(text, at - 1)) && byte_at(text, at) == '/';
    return has_user ? read_login_password(search, claim, at + 1, EVIDENCE_NEARBY) : from;
}

size_t read_after_label(Search *search, Label label) {
    Claim claim = {label.kind, str_span(search->reader.text, label.span), EVIDENCE_ASSIGNED,
                   .lead_start = label.span.start};
    switch (label.kind) {
    case LABEL_PASSWORD:
    case LABEL_KEY:
        take_element(search, claim, label.span);
        return read_assignment(search, claim, label.span.start, label.span.end);
    case LABEL_SCHEME:
        return read_scheme(search, claim, label.span.end);
    case LABEL_URL:
        return read_url(search, claim, label.span.end);
    case LABEL_WEBHOOK:
        return read_webhook(search, claim, label.span.end);
    case LABEL_LOGIN:
        return read_login(search, claim, label.span.end);
    case LABEL_PROGRAM:
        return read_program(search, label);
    case LABEL_OPTION:
        return read_option(search, label);
    case LABEL_SHAPE:
        return read_shape(search, label.span.start);
    default:
        return label.span.end;
    }
}

// Where the next argument or operand starts, after the one that ends at `at`; otherwise the end.
static size_t next_operand(Search *search, size_t at) {
    Str text = search->reader.text;
    at = skip_gap(search, at);
    size_t operator_end = starts_at(text, at, "||") ? at + 2 : at + byte_is_in(text, at, ",+&");
    return operator_end > at ? skip_wrappers(search, operator_end) : text.length;
}

size_t read_after_literal(Search *search, Claim claim, size_t at) {
    Str text = search->reader.text;
    size_t start = next_operand(search, at);
    Literal next = operand_at(&search->reader, start);
    // concat('Bearer', ' ', 'value')
    Str between = str_span(text, next.contents);
    if (between.length && skip_any(between, 0, " =:") == between.length) {
        claim.has_separator = true;
        at = next.end;
        start = next_operand(search, at);
        next = operand_at(&search->reader, start);
    }
    // header1Key = 'x-api-key', header1Value = 'value'
    size_t name = skip_any(text, at, "," BLANKS);
    if (!claim.has_separator &&
        name_ends_with(str_slice(text, name, skip_word(text, name)), "value"))
        at = skip_word(text, name);
    if (!claim.has_separator)
        return claim.kind == LABEL_SCHEME ? at : read_assignment(search, claim, STR_NOT_FOUND, at);
    if (at == text.length)
        return wait_for_value(search, claim);
    size_t first = search->secrets->list.count;
    size_t end = 0;
    if (!next.end && take_branches(search, claim, start, &end))
        take_joined(search, claim, end, first);
    if (!next.end || is_next_setting(str_span(text, next.contents)))
        return at;
    search_take_literal(search, claim, next);
    if (may_go_on(claim, str_span(text, next.contents)))
        take_joined(search, claim, next.end, first);
    return next.end;
}
