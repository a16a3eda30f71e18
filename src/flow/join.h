// The condition of a join, lookup or exists, taken apart.
#pragma once

#include "flow/flow.h"

typedef enum { JOIN_UNKNOWN, JOIN_INNER, JOIN_LEFT, JOIN_RIGHT, JOIN_FULL, JOIN_CROSS } JoinType;

// Of a join, unknown when joinType is absent, empty or computed. Of a lookup or an exists,
// which keep no unmatched row of the right side, JOIN_LEFT.
JoinType join_type(const Step *join);
// Neither fuzzy nor ignoring spaces.
bool join_compares_exactly(const Step *step);

// The parts that "&&" joins at the top of the condition, in order and without their parentheses.
Nodes join_terms(Arena *arena, const Step *step);

// From the start of the condition to its end. Empty when there is none.
Span join_condition_span(const Step *step);

// Whether the term reads columns of both inputs.
bool term_spans_sides(const Flow *flow, const Node *term);

// Whether it is `a == b`, with one input's columns on each side. Gives the operands.
bool term_is_key(const Flow *flow, const Node *term, const Node **left, const Node **right);

// The input, 0 or 1, that a filter could take this term over on with the same rows; otherwise -1.
int term_filterable_input(const Step *step, const Node *term);

// Whether no row of the other input can match more than one row of this one, 0 or 1.
bool join_side_is_unique(Arena *arena, const Step *step, size_t side);

// Whether a join, lookup or exists matches on equal columns alone, and so needs no broadcast.
bool join_has_only_keys(Arena *arena, const Step *step);
