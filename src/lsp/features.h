// One handler for each request that the server answers. Each returns its result, or NULL for none.
#pragma once

#include "lsp/session.h"

// A finding links to its rule's page under this scheme, and the server supplies the text.
#define RULE_SCHEME "dflint-rule"
#define FIX_ALL_KIND "source.fixAll.dflint"

json_t *handle_rule_page(Request *request);
json_t *handle_code_action(Request *request);
json_t *handle_hover(Request *request);
json_t *handle_completion(Request *request);

// navigation.c
json_t *handle_definition(Request *request);
json_t *handle_document_symbol(Request *request);
json_t *handle_references(Request *request);
json_t *handle_prepare_rename(Request *request);
json_t *handle_rename(Request *request);
