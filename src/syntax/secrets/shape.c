#include "syntax/secrets/shape.h"

#include "syntax/secrets/search.h"

#define BASE64 "+/"
#define URL_BASE64 "-_"
#define PEM_DASHES "-----"

enum { SHORTEST_SIGNATURE = 43, SHORTEST_PEM_BODY = 64 };

const Shape secret_shapes[] = {
    {"an Entra client secret", "*7Q~*", 2, 37, 37, "-_~."},
    {"an Entra client secret", "*8Q~*", 2, 40, 40, "-_~."},
    {"an Azure Storage key", "*+ASt", 75, 88, 88, BASE64},
    {"a Cosmos DB key", "ACDb*", 76, 88, 88, BASE64},
    {"a Service Bus key", "*+ASb", 32, 44, 44, BASE64},
    {"an Event Hubs key", "*+AEh", 32, 44, 44, BASE64},
    {"an Azure Functions key", "AzFu*", 44, 54, 56, URL_BASE64},
    {"an Azure key", "JQQJ9", 52, 84, 88, ""},
    // Older keys of Storage and Cosmos DB have no signature, and a SHA-512 digest looks the same.
    {"an Azure key", "*A==*|*Q==*|*g==*|*w==*", 84, 88, 88, BASE64, SHAPE_DOUBTFUL},
    {"a Databricks token", "dapi*", 0, 36, 36, ""},
    {"a GitHub token", "ghp_*|gho_*|ghu_*|ghs_*|ghr_*", 0, 40, 40, "_"},
    {"a GitHub token", "b_pat", 5, 93, 93, "_"},
    // It opens nothing without its secret key.
    {"an AWS access key ID", "AKIA*", 0, 20, 20, "", SHAPE_DOUBTFUL},
    {"a JSON Web Token", ".eyJ*", .shortest = SHORTEST_SIGNATURE, .kind = SHAPE_WEB_TOKEN},
    {"a private key", "-BEGI", .kind = SHAPE_PEM},
};

const size_t secret_shape_count = COUNT_OF(secret_shapes);

static bool is_key_byte(Str text, size_t at, const char *symbols) {
    return is_letter(byte_at(text, at)) || is_digit(byte_at(text, at)) ||
           byte_is_in(text, at, symbols);
}

static size_t skip_key_bytes(Str text, size_t at, const char *symbols) {
    while (is_key_byte(text, at, symbols))
        at++;
    return at;
}

static bool has_marker(Str text, size_t at, const char *markers) {
    for (;; markers += MARKER_BYTES + 1) {
        size_t same = 0;
        while (same < MARKER_BYTES &&
               (markers[same] == '*' || markers[same] == byte_at(text, at + same)))
            same++;
        if (same == MARKER_BYTES || !markers[MARKER_BYTES])
            return same == MARKER_BYTES;
    }
}

static bool is_in_word_of(Str text, size_t at, size_t length) {
    const char *symbols = BASE64 URL_BASE64 "~.=\\";
    size_t start = at;
    size_t end = at;
    while (end - start < length && start && is_key_byte(text, start - 1, symbols))
        start--;
    while (end - start < length && is_key_byte(text, end, symbols))
        end++;
    return end - start == length;
}

const Shape *shape_marked_at(Str text, size_t at) {
    for (const Shape *shape = secret_shapes; shape < secret_shapes + secret_shape_count; shape++)
        if (has_marker(text, at, shape->markers) && is_in_word_of(text, at, shape->shortest))
            return shape;
    return NULL;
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
