// Helpers for the JSON that dflint itself writes, all of it through jansson.
#pragma once

#include "base/buffer.h"
#include "base/vec.h"

#include <jansson.h>

// Never fails: bytes that are not UTF-8, as a path may have, become U+FFFD.
json_t *json_of_text(Str text);
json_t *json_of_texts(StrVec texts);

// null for NULL, or for empty text.
json_t *json_of_optional(Str text);
json_t *json_of_message(const char *text);

// Adds `json` to `out` in ASCII, which survives any Windows console or pipe, and releases it.
void buffer_add_json(Buffer *out, json_t *json, size_t flags);

// Empty unless `json` is a string. It lives as long as `json`.
Str text_of_json(const json_t *json);
