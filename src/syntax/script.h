// Data flow script as a tree. Spans are offsets into the decoded script. The tree knows shapes
// only; what a step kind, clause or property means is decided in flow/.
#pragma once

#include "syntax/problem.h"

typedef enum {
    NODE_NAME,             // amount, {unit price}
    NODE_QUALIFIED,        // orders@amount: text is the last part, the child is the stream
    NODE_STREAM,           // orders, split@large: text is the step, the child names its output
    NODE_PARAMETER,        // $day
    NODE_PATTERN_VARIABLE, // $$, $0, $#: text includes the "$"
    NODE_LAMBDA_VARIABLE,  // #item
    NODE_LOCAL_USE,        // :total
    NODE_NUMBER,
    NODE_STRING,        // text is unescaped
    NODE_INTERPOLATION, // "a{b}": the children are strings and expressions
    NODE_CALL,          // a function, a clause such as groupBy(...), or a step's kind
    NODE_CACHE_CALL,    // sink#lookup(k): text is the sink, the child is the call
    NODE_UNARY,
    NODE_BINARY,
    NODE_INDEX,     // a[1]
    NODE_FIELD,     // a.b: text is the field
    NODE_TYPED,     // a ? type
    NODE_GROUP,     // (a)
    NODE_ARRAY,     // [a, b], and a map when the children are entries
    NODE_ENTRY,     // key -> value
    NODE_STRUCTURE, // @(a = 1)

    NODE_ASSIGNMENT,  // target = value
    NODE_PROPERTY,    // name: value
    NODE_LOCAL,       // name := value
    NODE_DECLARATION, // name as type; in the header a group with the default may follow the type
    NODE_FUNCTION,    // in a library: the argument types, the result type, then the body

    NODE_TYPE_NAME, // string, decimal(10,2)
    NODE_TYPE_ARRAY,
    NODE_TYPE_MAP,
    NODE_TYPE_STRUCTURE, // the children are declarations
    NODE_TYPE_FORMAT,    // date 'yyyyMMdd': the type, then the string
} NodeKind;

typedef enum {
    OP_NONE,
    OP_OR,
    OP_AND,
    OP_BIT_OR,
    OP_XOR,
    OP_BIT_AND,
    OP_EQUAL,
    OP_EQUAL_NULL_SAFE, // ===
    OP_EQUAL_ANY_CASE,  // <=>
    OP_NOT_EQUAL,
    OP_LESS,
    OP_LESS_OR_EQUAL,
    OP_GREATER,
    OP_GREATER_OR_EQUAL,
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_REMAINDER,
    OP_NOT,
    OP_NEGATE,
    OP_OPTIONAL, // a?.b, in a pipeline expression
} Operator;

typedef struct Node {
    NodeKind kind : 8;
    Operator op : 8;
    uint32_t id; // below the script's node_count, for side tables
    Span span;
    Str text; // a name without its braces or sigil, or a literal's value
    struct Node *parent;
    struct Node *first;
    struct Node *next;
} Node;

typedef VEC(const Node *) Nodes;

// inputs kind(items) ~> name@(outputs)
typedef struct {
    Span span;
    const Node *inputs; // NODE_STREAM siblings
    const Node *body;   // NODE_CALL; NULL when the statement did not parse
    const Node *name;
    const Node *outputs; // NODE_NAME siblings
} Statement;

typedef struct {
    Str text;
    Span header;            // parameters{...}, or empty
    const Node *parameters; // NODE_DECLARATION siblings
    VEC(Statement) statements;
    Nodes functions;
    SpanVec comments;
    Problems problems;
    uint32_t node_count;
} Script;

typedef enum { SCRIPT_FLOW, SCRIPT_LIBRARY, SCRIPT_EXPRESSION } ScriptKind;

// `text` is followed by two NULs. The scanner writes to it and restores it. A lone expression is
// returned as the script's one function.
Script *script_parse(Arena *arena, Str text, ScriptKind kind);

// The same for a lone expression in any text, which is copied.
Script *script_parse_expression(Arena *arena, Str text);

#define NODE_EACH(child, node)                                                                     \
    for (const Node *child = (node) ? (node)->first : NULL; child; child = child->next)

// Visits `root` and all below it, children first. A long sum is a deep tree, so never recurse.
#define NODE_WALK(node, root)                                                                      \
    for (const Node *node = node_deepest(root); node; node = node_after(node, root))

static inline const Node *node_deepest(const Node *node) {
    while (node && node->first)
        node = node->first;
    return node;
}

static inline const Node *node_after(const Node *node, const Node *root) {
    if (node == root)
        return NULL;
    return node->next ? node_deepest(node->next) : node->parent;
}

static inline bool node_is(const Node *node, NodeKind kind) {
    return node && node->kind == kind;
}

static inline bool node_is_call(const Node *node, const char *name) {
    return node_is(node, NODE_CALL) && name_is(node->text, name);
}

// NULL when there are fewer children. Counts from 0.
const Node *node_child(const Node *node, size_t index);
const Node *node_last_child(const Node *node);
size_t node_child_count(const Node *node);

// Looks through parentheses.
static inline const Node *node_bare(const Node *node) {
    while (node_is(node, NODE_GROUP) && node->first && !node->first->next)
        node = node->first;
    return node;
}

// Literals, through parentheses. Each returns false for anything else, NULL included.
bool node_string(const Node *node, Str *text);
bool node_integer(const Node *node, int64_t *value);
bool node_boolean(const Node *node, bool *value);
bool node_is_null(const Node *node);

// The bytes of the name that `node` starts with, or ends with for a field or a qualified column.
Span node_name_span(const Script *script, const Node *node);

const char *operator_symbol(Operator op);

// A name as script writes it: in braces unless it is a bare word.
Str script_spell_name(Arena *arena, Str name);

// `text` as a single-quoted script string.
Str script_quote(Arena *arena, Str text);

// The index of the first comment that ends after `offset`.
size_t script_comment_after(const Script *script, size_t offset);
