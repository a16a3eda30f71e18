// Users' JSON as a tree with spans. Accessors take NULL, so a missing level needs no test.
#pragma once

#include "syntax/problem.h"

// jansson owns the names that start with JSON_ and json_object, json_array or json_string.
typedef enum {
    VALUE_NULL,
    VALUE_BOOLEAN,
    VALUE_NUMBER,
    VALUE_STRING,
    VALUE_ARRAY,
    VALUE_OBJECT
} JsonKind;

// Nodes are most of what a factory takes in memory, so they are packed. Use the accessors.
typedef struct Json {
    JsonKind kind : 3;
    unsigned text_length : 29;
    uint16_t key_length;
    uint16_t lead; // from the start of its key to its own
    Span span;
    const char *key_bytes;
    union {
        const char *text;   // of a scalar; a string's is unescaped
        struct Json *first; // of an array or an object
    } as;
    struct Json *next;
} Json;

typedef VEC(const Json *) JsonValues;

typedef struct {
    const Json *root; // NULL when there is a problem
    Problem problem;
    Span first_comment; // empty without comments, which only ARM templates may have
    // The first line break or tab that a string holds unescaped, which only they may have too.
    Problem raw_white_space;
} JsonTree;

// `text` is valid UTF-8 and followed by two NULs. The scanner writes to it and restores it.
JsonTree json_parse(Arena *arena, Str text);

// Whether the array under `key`, in the object under `outer_key`, need not be kept.
typedef bool JsonSparing(Str outer_key, Str key);

// The same for what may be a template: see `raw_white_space`. An array that is spared is only
// checked, and looks empty, unless it may hold a pipeline expression. `is_spared` may be NULL.
JsonTree json_parse_sparing(Arena *arena, Str text, JsonSparing *is_spared);

static inline bool json_is(const Json *json, JsonKind kind) {
    return json && json->kind == kind;
}

static inline const Json *json_first(const Json *json) {
    return json && json->kind >= VALUE_ARRAY ? json->as.first : NULL;
}

#define JSON_EACH(child, json)                                                                     \
    for (const Json *child = json_first(json); child; child = child->next)

// The text of a string, number or boolean; otherwise empty.
static inline Str json_text(const Json *json) {
    return json && json->kind != VALUE_NULL && json->kind < VALUE_ARRAY
               ? (Str){json->as.text, json->text_length}
               : (Str){0};
}

// Empty for what is no member of an object.
static inline Str json_key(const Json *json) {
    return (Str){json->key_bytes, json->key_length};
}

// A key is at most MAX_KEY_BYTES long, and a text is far shorter than its field allows.
static inline void json_set_key(Json *json, Str key) {
    json->key_bytes = key.bytes;
    json->key_length = (uint16_t)key.length;
}

static inline void json_set_text(Json *json, Str text) {
    json->as.text = text.bytes;
    json->text_length = text.length & 0x1fffffffU;
}

// From the start of the key, if it has one, to the end of the value.
static inline Span json_member_span(const Json *member) {
    return (Span){member->span.start - member->lead, member->span.end};
}

// Keys compare without case, as they do in Azure.
static inline const Json *json_member(const Json *object, Str key) {
    if (json_is(object, VALUE_OBJECT))
        JSON_EACH (member, object)
            if (name_equal(json_key(member), key))
                return member;
    return NULL;
}

// As json_member, but a null counts as absent: the Azure CLI writes one for every unset property.
static inline const Json *json_get(const Json *object, const char *key) {
    const Json *member = json_member(object, str(key));
    return json_is(member, VALUE_NULL) ? NULL : member;
}

// Follows keys separated by dots.
const Json *json_path(const Json *object, const char *keys);

// Calls `visit` on `json` and on everything inside it, parents first.
void json_walk(const Json *json, void (*visit)(void *context, const Json *value), void *context);

// What a backslash and this letter stand for; 0 for "u" and for what is no escape.
static inline char json_short_escape(char letter) {
    static const char meanings[128] = {['n'] = '\n', ['t'] = '\t', ['r'] = '\r',  ['b'] = '\b',
                                       ['f'] = '\f', ['"'] = '"',  ['\\'] = '\\', ['/'] = '/'};
    return (char)((unsigned char)letter < sizeof meanings ? meanings[(unsigned char)letter] : 0);
}

// Reads one character of a string's raw contents at `*at`, unescaped, and moves past it.
uint32_t json_next_character(Str raw, size_t *at);
