// What the translation of an expression is given, and what it gives back.
#pragma once

#include "flow/flow.h"

// Something that cannot be translated. Nothing is guessed.
typedef struct {
    const Step *step;
    const Node *node;   // NULL for the step as a whole
    const char *reason; // one lower-case line that names it
} Refusal;

typedef VEC(Refusal) Refusals;

typedef struct {
    Str text; // it can stand as an operand without more parentheses
    // Why Azure may give another value, as "a hash" or "a random value". NULL when nothing does.
    const char *doubt;
    // From `bind` it may be NULL, which leaves the type to the analysis.
    const Type *type;
} Sql;

typedef struct ExpressionContext ExpressionContext;

struct ExpressionContext {
    Arena *arena;
    const Step *step; // its flow has the facts of the nodes
    Refusals *refusals;
    Str window;            // "OVER (...)" with its frame, in a window step; otherwise empty
    Str window_order;      // the same without a frame, for rank(), lag() and the like
    Str aggregate_when;    // in a pivot: every aggregate takes only the rows for which this holds
    const char *key_doubt; // of what the step groups, orders or tests rows by; see Sql
    Str clock;             // the timestamp that "now" is, as SQL; empty for the real clock
    bool masks_secrets;

    // Asked first about every node, for what only the step knows: columns, parameters, "$$" and its
    // kin, late binding, cache lookups, row marks and unfold(). False leaves the node to us.
    bool (*bind)(ExpressionContext *context, const Node *node, Sql *sql);
};

void sql_refuse(ExpressionContext *context, const Node *node, const char *format, ...)
    PRINTF_LIKE(3);
