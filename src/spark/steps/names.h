// The parts of an expression that only its step can translate.
#pragma once

#include "spark/steps/query.h"

// The `bind` of a Query's context.
bool bind_in_step(ExpressionContext *context, const Node *node, Sql *sql);

Sql translate(Query *query, const Node *expression);

// The same for a condition, whose doubt is one about the rows.
const char *translate_condition(Query *query, const Node *condition);

// The same for what rows are grouped, ordered or tested by, whose doubt goes to `key_doubt`.
const char *translate_key(Query *query, const Node *key);

// One of the fields that each(parent, match(...)) goes through.
Sql field_of_pattern(Query *query, const Column *field);
