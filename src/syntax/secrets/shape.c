#include "syntax/secrets/shape.h"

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
