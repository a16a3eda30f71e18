// Types of columns and expressions. A NULL type is unknown, and every function here takes it.
#pragma once

#include "base/map.h"
#include "syntax/script.h"

typedef enum {
    TYPE_ANY,
    TYPE_NULL,
    TYPE_STRING,
    TYPE_BOOLEAN,
    TYPE_BINARY,
    TYPE_BYTE,
    TYPE_SHORT,
    TYPE_INTEGER,
    TYPE_LONG,
    TYPE_INTEGRAL, // one of the four above
    TYPE_FLOAT,
    TYPE_DOUBLE,
    TYPE_DECIMAL,
    TYPE_NUMBER, // any of the numeric types
    TYPE_DATE,
    TYPE_TIMESTAMP,
    TYPE_DATETIME, // either of the two above
    TYPE_ARRAY,
    TYPE_MAP,
    TYPE_COMPLEX,
    // Only in signatures.
    TYPE_COLLECTION,
    TYPE_LAMBDA,
} TypeKind;

typedef struct Type Type;

typedef struct {
    Str name;
    const Type *type;
} Field;

struct Type {
    TypeKind kind;
    int precision; // of a decimal; 0 when unknown
    int scale;
    const Type *key;     // of a map
    const Type *element; // of an array or a map
    VEC(Field) fields;   // of a structure; none when they are unknown
    Map fields_by_name;
};

// A type with no more detail than its kind. NULL for TYPE_ANY and the kinds of signatures.
const Type *type_of_kind(TypeKind kind);
const Type *type_array_of(Arena *arena, const Type *element);
const Type *type_decimal(Arena *arena, int64_t precision, int64_t scale);
Type *type_new(Arena *arena, TypeKind kind);
void type_add_field(Arena *arena, Type *structure, Str name, const Type *type);

// From one of the NODE_TYPE_ nodes.
const Type *type_from_node(Arena *arena, const Node *node);

static inline bool type_is(const Type *type, TypeKind kind) {
    return type && type->kind == kind;
}

static inline bool type_is_whole(const Type *type) {
    return type && type->kind >= TYPE_BYTE && type->kind <= TYPE_INTEGRAL;
}

// TYPE_NUMBER for numbers, TYPE_DATETIME for dates and timestamps, otherwise the kind itself.
TypeKind type_family(TypeKind kind);

// False when the kind stands for several types.
bool type_is_exact(const Type *type);

// The type of a value that is either of the two.
const Type *type_merge(const Type *a, const Type *b);
const Field *type_field(const Type *structure, Str name);

// "integer", "array", "complex": as a pattern's `type` sees it.
const char *type_kind_name(TypeKind kind);

// As script writes it: "decimal(10,2)", "string[]", "(a as long)". "any" when unknown.
const char *type_spelling(Arena *arena, const Type *type);
