// What grammar/json.l and grammar/json.y share with json_reader.c. Others use json.h.
#pragma once

#include "base/buffer.h"
#include "base/limits.h"
#include "syntax/json.h"

typedef enum {
    JSON_FAULT_NONE,
    JSON_FAULT_UNEXPECTED,
    JSON_FAULT_IN_STRING,
    JSON_FAULT_OPEN_COMMENT,
    JSON_FAULT_TOO_DEEP,
    JSON_FAULT_LONG_KEY,
    JSON_FAULT_DUPLICATE_KEY,
} JsonFault;

typedef struct {
    Arena *arena;
    Str text;
    const char *end;  // of the text
    Buffer unescaped; // of the string that is being read
    JsonTree tree;
    bool allows_raw_white_space;
    size_t first_raw_white_space; // 0 for none
    uint32_t depth;
    Json *open;  // the innermost container; until it is closed, its `next` is the one around it
    Json *last;  // in that container, or NULL
    Json *keyed; // has its key, and waits for the next value; its span starts at the key until then
    // An array that is checked but may not be kept, and the arena as it was before its items.
    JsonSparing *is_spared;
    const Json *hollow;
    Arena before_hollow;

    // The message is worded after the parse, when the scanner has restored the text.
    JsonFault fault;
    Span fault_span;
    const char *expected;
} JsonReader;

// In grammar/json.l.
void json_scan_and_parse(JsonReader *reader);

// Keeps the first fault only.
void json_reader_fail(JsonReader *reader, JsonFault fault, Span span);
bool json_reader_keys_are_distinct(JsonReader *reader, const Json *first);
void json_reader_leave_hollow(JsonReader *reader, Json *array);

static inline Json *json_reader_key(JsonReader *reader, Str key, size_t start) {
    Json *json = arena_alloc(reader->arena, sizeof *json);
    *json = (Json){.span.start = (uint32_t)start};
    json_set_key(json, key);
    if (reader->last)
        reader->last->next = json;
    else if (reader->open)
        reader->open->as.first = json;
    else
        reader->tree.root = json;
    return reader->keyed = reader->last = json;
}

static inline Json *json_reader_value(JsonReader *reader, JsonKind kind, Span span, Str text) {
    Json *json = reader->keyed ? reader->keyed : json_reader_key(reader, (Str){0}, span.start);
    reader->keyed = NULL;
    if (span.start - json->span.start > MAX_KEY_BYTES)
        json_reader_fail(reader, JSON_FAULT_LONG_KEY,
                         span_of(json->span.start, json->span.start + 1));
    json->kind = kind;
    json->lead = (uint16_t)(span.start - json->span.start);
    json->span = span;
    json_set_text(json, text);
    return json;
}

// At a colon that does not touch its key. After anything but a string, the grammar refuses it.
static inline void json_reader_take_as_key(JsonReader *reader) {
    if (!reader->keyed && json_is(reader->last, VALUE_STRING)) {
        json_set_key(reader->last, json_text(reader->last));
        reader->keyed = reader->last;
    }
}

static inline void json_reader_enter(JsonReader *reader, JsonKind kind, Span bracket) {
    Json *container = json_reader_value(reader, kind, bracket, (Str){0});
    if (kind == VALUE_ARRAY && reader->is_spared && !reader->hollow && reader->open &&
        reader->is_spared(json_key(reader->open), json_key(container))) {
        reader->hollow = container;
        reader->before_hollow = *reader->arena;
    }
    container->next = reader->open;
    reader->open = container;
    reader->last = NULL;
    reader->depth++;
}

// False after recording a fault. Whether the bracket may stand here is for the grammar to say.
static inline bool json_reader_leave(JsonReader *reader, size_t end) {
    Json *container = reader->open;
    if (!container)
        return true;
    reader->open = container->next;
    reader->last = container;
    reader->depth--;
    container->next = NULL;
    container->span.end = (uint32_t)end;
    if (container == reader->hollow)
        json_reader_leave_hollow(reader, container);
    const Json *first = container->as.first;
    return container->kind == VALUE_ARRAY || !first || !first->next ||
           json_reader_keys_are_distinct(reader, first);
}
