// Keys that are known by their shape, and so need no label. The shapes of Azure's keys are those in
// github.com/microsoft/security-utilities, and the others those of github.com/gitleaks/gitleaks.
#pragma once

#include "syntax/secrets/literal.h"

#define BASE64 "+/"
#define URL_BASE64 "-_"

enum { MARKER_BYTES = 5, SHORTEST_SIGNATURE = 43 };

typedef enum {
    SHAPE_KEY,
    SHAPE_DOUBTFUL, // masked, but not reported
    SHAPE_WEB_TOKEN,
    SHAPE_PEM,
} ShapeKind;

typedef struct {
    const char *name;    // for a message
    const char *markers; // "*" is any byte, and "|" parts variants
    size_t offset;       // of the marker in the key
    size_t shortest;
    size_t longest;
    const char *symbols; // that it may have besides letters and digits; "=" only pads its end
    ShapeKind kind;
} Shape;

extern const Shape secret_shapes[];
extern const size_t secret_shape_count;

// The shape whose marker is at `at`, within a long enough word; otherwise NULL. `text` may still
// have JSON's escapes, so this is only a reason to look closer.
const Shape *shape_marked_at(Str text, size_t at);

static inline bool is_key_byte(Str text, size_t at, const char *symbols) {
    return is_letter(byte_at(text, at)) || is_digit(byte_at(text, at)) ||
           byte_is_in(text, at, symbols);
}
