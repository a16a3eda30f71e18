#include "syntax/formula.h"

#include "base/buffer.h"
#include "base/limits.h"
#include "base/utf8.h"
#include "syntax/formula_reader.h"

// Where the next "@{" is that no "@" escapes, or the end.
static size_t next_opening(Str text, size_t from) {
    for (size_t at; (at = str_find(str_from(text, from), str("@"))) != STR_NOT_FOUND;) {
        Str rest = str_from(text, from += at);
        if (str_starts_with(rest, "@{"))
            return from;
        from += str_starts_with(rest, "@@{") ? 3 : 1;
    }
    return text.length;
}

static bool is_whole_formula(Str text) {
    return text.length > 1 && text.bytes[0] == '@' && text.bytes[1] != '@' && text.bytes[1] != '{';
}

bool is_formula(Str text) {
    return is_whole_formula(text) || next_opening(text, 0) < text.length;
}

static Str unescape(Arena *arena, Str text, bool is_at_start) {
    if (!str_contains(text, "@@"))
        return text;
    Buffer plain = {0};
    for (size_t at = 0; at < text.length; at++)
        if (!str_starts_with(str_from(text, at), !at && is_at_start ? "@@" : "@@{"))
            buffer_add_byte(&plain, text.bytes[at]);
    return buffer_finish(&plain, arena);
}

Str formula_plain_text(Arena *arena, Str text) {
    return unescape(arena, text, true);
}

static const char *help_for(Str token, FormulaFault fault) {
    if (str_starts_with(token, "@"))
        return "Write \"@\" once, at the start. To put values into text, use @{...} for each.";
    if (str_starts_with(token, "\""))
        return "A pipeline expression writes text in single quotes.";
    if (token.length && strchr("+-*/=<>!&|%", token.bytes[0]))
        return "A pipeline expression has no operators. Use functions such as concat(), add() and "
               "equals(), or put each value into text with @{...}.";
    if (fault == FORMULA_FAULT_NO_VALUE && str_starts_with(token, "["))
        return "Make an array with createArray().";
    return fault == FORMULA_FAULT_AFTER_VALUE && token.length
               ? "Look for a missing comma, or a bracket too many. Inside text, write a quote as "
                 "''."
               : NULL;
}

static Problem describe_fault(const FormulaReader *reader, Span opening) {
    Arena *arena = reader->tree_arena;
    Problem problem = {.span = reader->token};
    Str token = str_span(reader->text, problem.span);
    if (reader->fault == FORMULA_FAULT_TOO_DEEP) {
        problem.kind = PROBLEM_LIMIT;
        problem.message =
            arena_format(arena, "the expression nests more than %d deep", MAX_NESTING);
        problem.help = "Work out part of it in a variable.";
    } else if (reader->fault == FORMULA_FAULT_OPEN_STRING) {
        problem.message = "the expression has a string that is not closed";
        problem.help = "Inside text, write a quote as ''.";
    } else if (!token.length && !reader->depth && reader->is_in_braces) {
        problem = (Problem){.span = opening,
                            .message = "this \"@{\" is not closed",
                            .help = "End it with \"}\", or write \"@@{\" for the two characters."};
    } else {
        const char *expected =
            reader->fault == FORMULA_FAULT_NO_VALUE  ? "a value"
            : reader->fault == FORMULA_FAULT_NO_NAME ? "the name of a property"
            : reader->depth && reader->token.end == reader->text.length && !token.length
                ? "a closing bracket"
            : reader->depth ? "a comma or a closing bracket"
                            : "the end of the expression";
        const char *found = !token.length ? "the end of the expression"
                            : token.length == 1
                                ? describe_character(arena, reader->text, problem.span.start)
                            : token.bytes[0] == '\''
                                ? "a string"
                                : arena_format(arena, "\"%s\"", abbreviate(arena, token).bytes);
        problem.message = arena_format(arena, "expected %s, but found %s", expected, found);
        problem.help = help_for(token, reader->fault);
    }
    return problem;
}

// The grammar takes any word for a value.
static bool find_stray_word(const FormulaReader *reader, Problem *problem) {
    NODE_WALK (node, reader->result) {
        if (node->kind != NODE_NAME || name_in(node->text, "true false null"))
            continue;
        *problem = (Problem){
            .span = node->span,
            .message = arena_format(reader->tree_arena, "\"%s\" is neither a call nor a value",
                                    abbreviate(reader->tree_arena, node->text).bytes),
            .help = "Put text in single quotes. A function needs its brackets, as in item()."};
        return true;
    }
    return false;
}

// NULL after recording a problem.
static Node *read_expression(FormulaReader *reader, Span opening, Problems *problems) {
    reader->result = NULL;
    reader->fault = FORMULA_FAULT_NONE;
    reader->depth = 0;
    formula_scan_and_parse(reader, opening.end);
    Problem problem = reader->fault ? describe_fault(reader, opening) : (Problem){0};
    if (!reader->fault && !find_stray_word(reader, &problem))
        return reader->result;
    VEC_PUSH(reader->tree_arena, *problems, problem);
    return NULL;
}

static Node *read_interpolation(FormulaReader *reader, Problems *problems) {
    Str text = reader->text;
    Node *parts = NULL;
    reader->is_in_braces = true;
    for (size_t at = 0; at < text.length;) {
        size_t opening = problems->count < MAX_SYNTAX_ERRORS ? next_opening(text, at) : text.length;
        if (opening > at) {
            parts = list_push(parts, formula_node(reader, NODE_STRING, span_of(at, opening),
                                                  span_of(at, opening), NULL));
            parts->text = unescape(reader->tree_arena, parts->text, !at);
        }
        if (opening == text.length)
            break;
        Node *part = read_expression(reader, span_of(opening, opening + 2), problems);
        at = reader->fault ? next_opening(text, opening + 2) : reader->token.end;
        parts = list_push(
            parts,
            part ? part : formula_node(reader, NODE_GROUP, span_of(opening, at), (Span){0}, NULL));
    }
    return formula_node(reader, NODE_INTERPOLATION, span_of(0, text.length), (Span){0}, parts);
}

FormulaTree formula_parse(Arena *arena, Str text) {
    // Enough for the scanner and a typical text, which then need no heap.
    uint64_t memory[256];
    Arena scratch = ARENA_ON_STACK(memory);
    FormulaReader reader = {&scratch, arena, text, arena_alloc(&scratch, text.length + 2)};
    memcpy(reader.scanned, text.bytes, text.length);
    for (char *nul = reader.scanned;
         (nul = memchr(nul, '\0', text.length - (size_t)(nul - reader.scanned)));)
        *nul = '\1';
    reader.scanned[text.length] = reader.scanned[text.length + 1] = '\0';
    FormulaTree tree = {0};
    tree.root = is_whole_formula(text) ? read_expression(&reader, span_of(0, 1), &tree.problems)
                                       : read_interpolation(&reader, &tree.problems);
    tree.node_count = reader.node_count;
    arena_release(&scratch);
    return tree;
}

const Node *formula_access(const Node *node) {
    const Node *parent = node ? node->parent : NULL;
    return (node_is(parent, NODE_FIELD) || node_is(parent, NODE_INDEX)) && parent->first == node
               ? parent
               : NULL;
}

const Node *formula_last_access(const Node *node) {
    while (formula_access(node))
        node = node->parent;
    return node;
}

const Node *access_name(const Node *access) {
    if (node_is(access, NODE_INDEX))
        return access->first->next->kind == NODE_STRING ? access->first->next : NULL;
    return node_is(access, NODE_FIELD) ? access : NULL;
}

bool access_is(const Node *access, const char *names) {
    const Node *name = access_name(access);
    return name && name->text.length && name_in(name->text, names);
}

const Node *formula_key_in(const Node *owner) {
    if (node_is_call(owner->parent, "contains") && node_is(owner->next, NODE_STRING))
        return owner->next;
    return access_name(formula_access(owner));
}

Span formula_name_span(const Node *name) {
    if (name->kind == NODE_STRING)
        return (Span){name->span.start + 1, name->span.end - 1};
    size_t start = name->kind == NODE_FIELD ? name->span.end - name->text.length : name->span.start;
    return span_of(start, start + name->text.length);
}
