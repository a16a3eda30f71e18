// The extent of a key whose marker was found.
#include "syntax/secrets/search.h"
#include "syntax/secrets/shape.h"

#define PEM_DASHES "-----"

enum { SHORTEST_PEM_BODY = 64 };

static size_t skip_key_bytes(Str text, size_t at, const char *symbols) {
    while (is_key_byte(text, at, symbols))
        at++;
    return at;
}

// These return an empty span when the text around the marker has another shape.
static Span key_around(Str text, size_t marker, const Shape *shape) {
    if (marker < shape->offset)
        return (Span){0};
    size_t start = marker - shape->offset;
    bool follows_escape = start > 1 && text.bytes[start - 2] == '\\';
    if (start && is_key_byte(text, start - 1, shape->symbols) && !follows_escape)
        return (Span){0};
    size_t limit = start + shape->longest;
    Str room = str_slice(text, 0, limit < text.length ? limit : text.length);
    size_t end = skip_key_bytes(room, start, shape->symbols);
    end = end + 2 >= limit ? skip_any(room, end, "=") : end;
    return end - start >= shape->shortest && !is_key_byte(text, end, "") ? span_of(start, end)
                                                                         : (Span){0};
}

// header.claims.signature, of which the first two are JSON objects in base64.
static Span web_token_around(Str text, size_t marker) {
    size_t start = marker;
    while (start && is_key_byte(text, start - 1, URL_BASE64))
        start--;
    size_t header = str_find(str_slice(text, start, marker), str("eyJ"));
    size_t dot = skip_key_bytes(text, marker + 1, URL_BASE64);
    size_t end = skip_key_bytes(text, dot + 1, URL_BASE64);
    return header != STR_NOT_FOUND && byte_at(text, dot) == '.' && end - dot > SHORTEST_SIGNATURE
               ? span_of(start + header, end)
               : (Span){0};
}

// Hides what stands between the first line and the last.
static size_t read_pem(Search *search, Claim claim, size_t marker) {
    Str text = search->reader.text;
    size_t dashes = skip_until(text, marker + 1, "-");
    if (!name_ends_with(str_slice(text, marker, dashes), " PRIVATE KEY") ||
        !starts_at(text, dashes, PEM_DASHES))
        return marker + 1;
    size_t start = skip_blanks(text, dashes + strlen(PEM_DASHES));
    claim.has_separator = true;
    size_t end = start;
    // An encrypted key starts with headers such as "Proc-Type: 4,ENCRYPTED".
    while (is_key_byte(text, end, BASE64 BLANKS "=\\:,-") && !starts_at(text, end, PEM_DASHES))
        end++;
    if (end - start < SHORTEST_PEM_BODY)
        return end == text.length ? wait_for_value(search, claim) : start;
    Span body = span_of(start, start + str_trim(str_slice(text, start, end)).length);
    return search_add(search, claim, body) ? end : start;
}

size_t read_shape(Search *search, size_t marker) {
    Str text = search->reader.text;
    const Shape *shape = shape_marked_at(text, marker);
    Claim claim = {LABEL_KEY, str(shape->name), EVIDENCE_NEARBY, .lead_start = STR_NOT_FOUND};
    claim.is_unlabelled = true;
    claim.is_guess = shape->kind == SHAPE_DOUBTFUL;
    // An AWS key ID may well read as one word in capitals.
    claim.evidence = claim.is_guess ? EVIDENCE_ASSIGNED : claim.evidence;
    if (shape->kind == SHAPE_PEM)
        return read_pem(search, claim, marker);
    Span key = shape->kind == SHAPE_WEB_TOKEN ? web_token_around(text, marker)
                                              : key_around(text, marker, shape);
    return key.end > marker && search_add(search, claim, key) ? key.end : marker + 1;
}
