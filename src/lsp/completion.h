// What completion in script and completion in JSON share.
#pragma once

#include "lsp/features.h"

// LSP's CompletionItemKind.
enum {
    ITEM_FUNCTION = 3,
    ITEM_FIELD = 5,
    ITEM_VARIABLE = 6,
    ITEM_MODULE = 9,
    ITEM_VALUE = 12,
    ITEM_KEYWORD = 14
};

typedef struct {
    Request *request;
    const Resource *resource;
    const Flow *flow; // NULL for other resources
    json_t *items;
    json_t *range; // of the word that an item replaces
} Completion;

// Items are sorted in the order that they are added.
void completion_add(Completion *completion, Str text, int kind, const char *detail);
void completion_add_choices(Completion *completion, const char *spaced_choices);

// The start of the word before an offset. `also` counts as a letter.
size_t word_start(Str text, size_t end, char also);

// In a string of the resource's JSON: references, settings and pipeline expressions.
void complete_in_json(Completion *completion, size_t offset);
