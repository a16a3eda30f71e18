// What is known of the values that a column or an expression takes. A NULL Value says nothing, and
// every function here takes it.
#pragma once

#include "base/answer.h"
#include "flow/values/datum.h"

typedef struct Step Step;

typedef enum { NULLS_MAYBE, NULLS_NEVER, NULLS_ALWAYS } Nulls;

typedef struct {
    Datum at; // DATUM_NULL when there is no bound
    bool is_strict;
} Bound;

typedef enum { LETTERS_ANY, LETTERS_UPPER, LETTERS_LOWER } Letters;

typedef struct ScriptValue {
    Nulls nulls;

    // Claims about every value that is not null.
    Data options;  // it is one of these; none when that is not known
    Data excluded; // it is none of these
    Bound low;
    Bound high;
    Letters letters;      // upper() or lower() made it, so it has no ASCII letter of the other case
    uint32_t most_length; // of a text, in characters; 0 when unknown
    Str date_format;      // it is a date or timestamp written in this format

    // Evidence for messages and rules, which claims nothing about a row.
    const Step *settled_by;  // the step that last narrowed it
    const Step *nulled_by;   // a step that gives it null on some rows, such as an outer join
    const Step *repeated_by; // the flatten or unpivot that copied it to several rows
} Value;

static inline Nulls value_nulls(const Value *value) {
    return value ? value->nulls : NULLS_MAYBE;
}

// The one value that it has on every row, null included.
bool value_constant(const Value *value, Datum *datum);

// False only if no row can have that value.
bool value_admits(const Value *value, Datum datum);

Value *value_of_datum(Arena *arena, Datum datum);

// What holds for a value that is either of the two.
const Value *value_either(Arena *arena, const Value *a, const Value *b);

// What holds when both do. False when they cannot. `b` need not outlast the call.
bool value_both(Arena *arena, const Value *a, const Value *b, const Value **both);

typedef enum { ORDER_LESS = 1, ORDER_EQUAL = 2, ORDER_GREATER = 4, ORDER_ANY = 7 } Ordering;

// One of those, or ORDER_ANY when the two cannot be compared as they are.
unsigned datum_ordering(Datum a, Datum b);

// The ways in which a value of `a` can compare with one of `b`, as a set of Ordering.
unsigned value_orderings(const Value *a, const Value *b);

// The same orderings, seen from the other operand.
unsigned ordering_mirrored(unsigned orderings);

// "is always 'a'", "is 'Y' or 'N'", "is in upper case": the claim that rules `datum` out.
const char *value_against(Arena *arena, const Value *value, Datum datum);
