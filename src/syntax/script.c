#include "syntax/script.h"

#include "base/buffer.h"

const Node *node_child(const Node *node, size_t index) {
    NODE_EACH (child, node)
        if (index-- == 0)
            return child;
    return NULL;
}

const Node *node_last_child(const Node *node) {
    NODE_EACH (child, node)
        if (!child->next)
            return child;
    return NULL;
}

size_t node_child_count(const Node *node) {
    size_t count = 0;
    NODE_EACH (child, node)
        count++;
    return count;
}

bool node_string(const Node *node, Str *text) {
    node = node_bare(node);
    if (!node_is(node, NODE_STRING))
        return false;
    *text = node->text;
    return true;
}

bool node_integer(const Node *node, int64_t *value) {
    node = node_bare(node);
    bool negative = node && node->op == OP_NEGATE;
    if (negative)
        node = node_bare(node->first);
    if (!node_is(node, NODE_NUMBER))
        return false;
    Str digits = node->text;
    digits.length -= name_ends_with(digits, "L");
    if (!str_to_integer(digits, value))
        return false;
    *value = negative ? -*value : *value;
    return true;
}

// true, false and null are written with or without parentheses. In braces they are columns.
static inline bool is_keyword(const Node *node, const char *word) {
    if (!node || node->first || !name_equal(node->text, str(word)))
        return false;
    return node->kind == NODE_CALL ||
           (node->kind == NODE_NAME && node->span.end - node->span.start == node->text.length);
}

bool node_boolean(const Node *node, bool *value) {
    node = node_bare(node);
    bool is_true = is_keyword(node, "true");
    if (!is_true && !is_keyword(node, "false"))
        return false;
    *value = is_true;
    return true;
}

bool node_is_null(const Node *node) {
    return is_keyword(node_bare(node), "null");
}

Span node_name_span(const Script *script, const Node *node) {
    size_t start = (size_t)(node->text.bytes - script->text.bytes);
    size_t end = start + node->text.length;
    bool braced = start > node->span.start && script->text.bytes[start - 1] == '{' &&
                  script->text.bytes[end] == '}';
    return span_of(start - braced, end + braced);
}

const char *operator_symbol(Operator op) {
    static const char *const symbols[] = {
        "",   "||", "&&", "|", "^", "&", "==", "===", "<=>", "!=", "<",
        "<=", ">",  ">=", "+", "-", "*", "/",  "%",   "!",   "-"};
    return symbols[op];
}

Str script_spell_name(Arena *arena, Str name) {
    bool bare = name.length > 0 && !is_digit(name.bytes[0]) && !name_in(name, "true false null");
    for (size_t i = 0; i < name.length && bare; i++)
        bare = is_word_byte(name.bytes[i]) && (unsigned char)name.bytes[i] < 0x80;
    return bare ? name : ARENA_JOIN(arena, str("{"), name, str("}"));
}

size_t script_comment_after(const Script *script, size_t offset) {
    size_t index = 0;
    FIRST_INDEX_WHERE(index, script->comments.count, script->comments.items[index].end > offset);
    return index;
}

Str script_quote(Arena *arena, Str text) {
    Buffer out = {0};
    buffer_add_byte(&out, '\'');
    for (size_t i = 0; i < text.length; i++) {
        char byte = text.bytes[i];
        if (byte == '\'' || byte == '\\' || byte == '\n')
            buffer_add_byte(&out, '\\');
        buffer_add_byte(&out, (char)(byte == '\n' ? 'n' : byte));
    }
    buffer_add_byte(&out, '\'');
    return buffer_finish(&out, arena);
}

Script *script_parse_expression(Arena *arena, Str text) {
    return script_parse(arena, arena_copy_padded(arena, text), SCRIPT_EXPRESSION);
}
