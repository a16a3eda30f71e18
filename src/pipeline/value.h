// What is known of a value before the run. It is JSON, in whose strings UNKNOWN_PART stands for any
// text. A string that is nothing else stands for any value at all.
#pragma once

#include "base/pattern.h"
#include "syntax/json.h"

extern const Json unknown_value;

static inline bool value_is_unknown(const Json *value) {
    return json_text(value).length == 1 && json_text(value).bytes[0] == UNKNOWN_PART;
}

// The number of items of an array, also of one that is unknown because it is too long to hold.
// 0 for anything else.
size_t value_length(const Json *value);

// As "@{...}" writes it. An array or an object is unknown.
Str value_text(const Json *value);

const Json *value_scalar(Arena *arena, JsonKind kind, Str text);

// The texts of the values, one after another.
const Json *value_concat(Arena *arena, const Json *const *values, size_t count);

// An array or an object with copies of the values, under `keys` unless that is NULL.
const Json *value_collection(Arena *arena, const Json *const *values, const Str *keys,
                             size_t count);

// owner[key]
const Json *value_at(const Json *owner, const Json *key);

// The result of one of the functions that names and paths are built with. Any other is unknown.
const Json *value_of_function(Arena *arena, Str name, const Json *const *arguments, size_t count);
