#include "spark/expression.h"

#include "base/limits.h"
#include "base/utf8.h"
#include "flow/columns/typing.h"
#include "spark/expressions/term.h"
#include "spark/text.h"
#include "syntax/secrets/secrets.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>

// One tree under translation: the expression, a local's value or a library function's body.
typedef struct {
    Typing typing; // first, so that known_type can find the rest
    Writer *writer;
    Terms inputs;       // i1, i2, ... of a library function
    const Term **terms; // by node id, from `first_id`
    uint32_t first_id;
    uint32_t last_id;
} Tree;

static const Term *translate_tree(Writer *writer, const Flow *flow, const Node *root, Terms inputs);

static const Term *term_at(const Tree *tree, const Node *node) {
    bool is_inside = node->id >= tree->first_id && node->id <= tree->last_id;
    return is_inside ? tree->terms[node->id - tree->first_id] : NULL;
}

static const Type *known_type(const Typing *typing, const Node *node) {
    const Term *term = term_at((const Tree *)typing, node);
    return term ? term->type : node_type(typing->flow, node);
}

static const char *shown(Writer *writer, Str name) {
    return arena_copy(writer->arena, abbreviate(writer->arena, name)).bytes;
}

static const Term *number_literal(Writer *writer, const Node *node, const Type *type) {
    Str digits = node->text;
    bool is_hex = name_starts_with(digits, "0x");
    if (name_ends_with(digits, "L") || (!is_hex && is_letter(digits.bytes[digits.length - 1])))
        digits.length--;
    const char *text = arena_copy(writer->arena, digits).bytes;
    if (is_hex || type->kind == TYPE_INTEGER || type->kind == TYPE_LONG) {
        char *end = NULL;
        errno = 0;
        int64_t value = strtoll(text, &end, is_hex ? 16 : 10);
        if (!errno && !*end)
            return term_of(writer, str(arena_format(writer->arena, "%" PRId64 "%s", value,
                                                    type->kind == TYPE_LONG ? "L" : "")));
    } else {
        // Without a suffix Spark would read a decimal.
        bool is_float = name_ends_with(node->text, "f");
        if (isfinite(is_float ? strtof(text, NULL) : strtod(text, NULL)))
            return term_of(writer, ARENA_JOIN(writer->arena, digits, str(is_float ? "F" : "D")));
    }
    return refuse(writer, "the number %s does not fit its type", shown(writer, node->text));
}

// The a, b, ... of struct(a, b, ...).
static void add_several(Writer *writer, Terms *terms, const Term *several) {
    Str list = str_slice(several->text, strlen("struct("), several->length - 1);
    size_t start = 0;
    size_t index = 0;
    int depth = 0;
    char quote = 0;
    for (size_t i = 0; list.length && i <= list.length; i++) {
        int c = i < list.length ? list.bytes[i] : ',';
        if (quote) {
            i += quote == '\'' && c == '\\';
            quote = (char)(c == quote ? 0 : quote);
        } else if (c == '\'' || c == '`') {
            quote = (char)c;
        } else if (c == ',' && !depth) {
            Term *term = term_of(writer, str_trim(str_slice(list, start, i)));
            if (several->type && index < several->type->fields.count)
                term->type = several->type->fields.items[index++].type;
            term->doubt = several->doubt;
            term->reads_row = true;
            VEC_PUSH(writer->arena, *terms, term);
            start = i + 1;
        } else {
            depth += (c == '(') - (c == ')');
        }
    }
}

static Terms operands(const Tree *tree, const Node *node, bool spreads) {
    Terms terms = {0};
    NODE_EACH (child, node) {
        const Term *term = term_at(tree, child);
        if (spreads && term->is_several && term->length > strlen("struct()"))
            add_several(tree->writer, &terms, term);
        else
            VEC_PUSH(tree->writer->arena, terms, term);
    }
    return terms;
}

static const Term *apply_named(Writer *writer, const char *name, Terms arguments) {
    return apply_function(writer, builtin_function(str(name)), arguments);
}

static const Term *operation(const Tree *tree, const Node *node) {
    Terms terms = operands(tree, node, false);
    switch (node->op) {
    case OP_EQUAL_NULL_SAFE: {
        Term *term = term_copy(tree->writer, apply_template(tree->writer, "$1 <=> $2", terms));
        term->doubt = "a comparison with ===, which is not documented for nulls";
        return term;
    }
    case OP_XOR:
        return apply_named(tree->writer, "bitwiseXor", terms);
    case OP_BIT_AND:
        return apply_named(tree->writer, "bitwiseAnd", terms);
    case OP_BIT_OR:
        return apply_named(tree->writer, "bitwiseOr", terms);
    default:
        return apply_named(tree->writer, node_function_name(node).bytes, terms);
    }
}

// Declared types that are not exact, such as `any`, leave the value as it is.
static const Term *as_declared(Writer *writer, const Term *term, const Type *type) {
    return sql_type(writer->arena, type).length ? term_cast(writer, term, type) : term;
}

static const Term *library_call(const Tree *tree, const Node *call, const Function *function) {
    Writer *writer = tree->writer;
    Terms inputs = {0};
    const Node *declared = function->definition->body->first;
    NODE_EACH (argument, call) {
        const Type *type = type_from_node(tree->typing.arena, declared);
        VEC_PUSH(writer->arena, inputs, as_declared(writer, term_at(tree, argument), type));
        declared = declared->next;
    }
    if (writer->library_call)
        return refuse(writer, "library functions cannot call each other");
    writer->library_call = call;
    writer->lambda_base = lambda_depth(call);
    const Term *body = translate_tree(writer, function->definition->flow, declared->next, inputs);
    writer->library_call = NULL;
    writer->lambda_base = 0;
    writer->node = call;
    return as_declared(writer, body, function->result_type);
}

static const Term *call(const Tree *tree, const Node *node) {
    Writer *writer = tree->writer;
    const Function *function = node_function(tree->typing.flow, node);
    if (!function)
        return refuse(writer, "%s() is not a known function", shown(writer, node->text));
    bool is_variadic = function->max_arguments == ANY_NUMBER_OF_ARGUMENTS;
    size_t count = node_child_count(node);
    // Public scripts give concat() and concatWS() one argument less than the reference asks for.
    size_t least =
        function->min_arguments - (is_variadic && name_starts_with(function->name, "concat"));
    if (count < least || count > function->max_arguments ||
        (node_is_call(node, "associate") && count % 2))
        return refuse(writer, "%s() cannot take %zu argument%s", shown(writer, node->text), count,
                      plural(count));
    if (function->kind == FUNCTION_LIBRARY)
        return library_call(tree, node, function);
    return apply_function(writer, function, operands(tree, node, is_variadic));
}

// SQL parts a value from its label, so that the output filter may not know it again.
static const Term *string_literal(Writer *writer, const Node *node) {
    const EmbeddedText *script = &writer->context->step->flow->text;
    if (!writer->context->masks_secrets || writer->library_call ||
        !secrets_overlap(&script->secrets, node->span))
        return term_string(writer, node->text);
    Str source = secrets_mask(writer->arena, &script->secrets, script->map.text, node->span);
    source = str_from(source, source.bytes[0] == '\'' || source.bytes[0] == '"');
    Str text = arena_copy(writer->arena, node->text);
    size_t kept = 0;
    while (kept < text.length && kept < source.length && text.bytes[kept] == source.bytes[kept])
        kept++;
    memset((char *)text.bytes + kept, '*', text.length - kept);
    return term_string(writer, text);
}

static const Term *interpolation(const Tree *tree, const Node *node) {
    Terms texts = {0};
    NODE_EACH (part, node)
        VEC_PUSH(tree->writer->arena, texts,
                 apply_named(tree->writer, "toString", TERMS(term_at(tree, part))));
    if (texts.count > 1)
        return term_call(tree->writer, "concat", texts);
    return texts.count ? texts.items[0] : term_string(tree->writer, str(""));
}

static const Term *collection(const Tree *tree, const Node *node) {
    bool is_map = node_is(node->first, NODE_ENTRY);
    NODE_EACH (item, node)
        if ((item->kind == NODE_ENTRY) != is_map)
            return refuse(tree->writer, "an array mixes values with map entries");
    return apply_named(tree->writer, is_map ? "associate" : "array", operands(tree, node, true));
}

static const Term *structure(const Tree *tree, const Node *node) {
    Terms terms = {0};
    NODE_EACH (item, node) {
        const Node *name = item->kind == NODE_ASSIGNMENT ? item->first : item;
        if (name->kind != NODE_NAME && name->kind != NODE_FIELD && name->kind != NODE_QUALIFIED)
            return refuse(tree->writer, "a field of the structure has no plain name");
        VEC_PUSH(tree->writer->arena, terms, term_string(tree->writer, name->text));
        VEC_PUSH(tree->writer->arena, terms, term_at(tree, item));
    }
    return term_call(tree->writer, "named_struct", terms);
}

static const Term *field(const Tree *tree, const Node *node) {
    Writer *writer = tree->writer;
    const Term *owner = term_at(tree, node->first);
    if (!sql_can_name(node->text))
        return apply_template(writer, "$1[$2]", TERMS(owner, term_string(writer, node->text)));
    return apply_template(writer, "$1.$2",
                          TERMS(owner, term_of(writer, sql_name(writer->arena, node->text))));
}

static const Term *lambda_variable(Writer *writer, const Node *node) {
    Str name = {0};
    const Node *binder = lambda_call(node, &name);
    if (!binder)
        return refuse(writer, "it is not clear what #%s stands for", shown(writer, node->text));
    Term *variable = term_of(writer, lambda_name(writer, binder, name));
    variable->reads_row = true;
    return name_is(name, "index") ? apply_template(writer, "$1 + 1", TERMS(variable)) : variable;
}

static const Term *word(const Tree *tree, const Node *node) {
    bool truth = false;
    int64_t position = 0;
    if (node_boolean(node, &truth) || node_is_null(node)) {
        Term *term = term_of(tree->writer, str(node_is_null(node) ? "NULL"
                                               : truth            ? "true"
                                                                  : "false"));
        term->type = type_of_kind(node_is_null(node) ? TYPE_NULL : TYPE_BOOLEAN);
        return term;
    }
    if (name_starts_with(node->text, "i") && str_to_integer(str_from(node->text, 1), &position) &&
        position >= 1 && position <= tree->inputs.count)
        return tree->inputs.items[position - 1];
    return refuse(tree->writer, "the column \"%s\" is not known here",
                  shown(tree->writer, node->text));
}

static const Term *local(const Tree *tree, const Node *node) {
    const Node *definition = node_definition(tree->typing.flow, node);
    if (!definition)
        return refuse(tree->writer, "the local :%s is not defined",
                      shown(tree->writer, node->text));
    return translate_tree(tree->writer, tree->typing.flow, definition->first, tree->inputs);
}

// Its operands are done.
static const Term *translate_node(const Tree *tree, const Node *node, const Type *type) {
    Writer *writer = tree->writer;
    switch (node->kind) {
    case NODE_NUMBER:
        return number_literal(writer, node, type);
    case NODE_STRING:
        return string_literal(writer, node);
    case NODE_NAME:
    case NODE_QUALIFIED:
        return word(tree, node);
    case NODE_LAMBDA_VARIABLE:
        return lambda_variable(writer, node);
    case NODE_LOCAL_USE:
        return local(tree, node);
    case NODE_INTERPOLATION:
        return interpolation(tree, node);
    case NODE_CALL:
        return call(tree, node);
    case NODE_UNARY:
    case NODE_BINARY:
        return operation(tree, node);
    case NODE_INDEX:
        return apply_named(writer, "at", operands(tree, node, false));
    case NODE_FIELD:
        return field(tree, node);
    case NODE_TYPED:
        return as_declared(writer, term_at(tree, node->first), type);
    case NODE_ARRAY:
        return collection(tree, node);
    case NODE_ENTRY:
        return apply_template(writer, "$*", operands(tree, node, false));
    case NODE_STRUCTURE:
        return structure(tree, node);
    case NODE_ASSIGNMENT:
        if (node_is(node->parent, NODE_STRUCTURE))
            return term_at(tree, node->first->next);
        break;
    case NODE_GROUP:
        if (!node->first->next)
            return term_at(tree, node->first);
        break;
    default:
        break;
    }
    Str source = str_span(tree->typing.flow->script->text, node->span);
    return refuse(writer, "%s has no translation here", shown(writer, source));
}

static void finish_node(Tree *tree, const Node *node) {
    tree->writer->node = node;
    const Type *type = infer_type_with(&tree->typing, node);
    Term *term = term_copy(tree->writer, translate_node(tree, node, type));
    // A cast knows more than the analysis, as of a decimal's digits.
    if (type && (!term->type || node->kind == NODE_TYPED))
        term->type = type;
    term->node = node;
    tree->terms[node->id - tree->first_id] = term;
}

static Term *term_of_sql(Writer *writer, Sql sql, const Type *type) {
    Term *term = term_of(writer, sql.text);
    term->doubt = sql.doubt;
    term->type = sql.type ? sql.type : type;
    return term;
}

static bool bind_node(Tree *tree, const Node *node) {
    ExpressionContext *context = tree->writer->context;
    Sql sql = {0};
    size_t refusals = context->refusals->count;
    if (tree->writer->library_call || !context->bind || !context->bind(context, node, &sql))
        return false;
    tree->writer->is_refused |= context->refusals->count > refusals;
    Term *term = term_of_sql(tree->writer, sql, node_type(tree->typing.flow, node));
    term->node = node;
    term->reads_row = node->kind != NODE_PARAMETER;
    term->is_several = node->kind == NODE_CALL && str_starts_with(sql.text, "struct(") &&
                       name_in(node->text, "columns byNames byOrigins originColumns");
    tree->terms[node->id - tree->first_id] = term;
    return true;
}

// The name of a field and the type after "?" are no operands.
static const Node *first_operand(const Node *node) {
    return node->kind == NODE_ASSIGNMENT                                   ? node->first->next
           : node->kind == NODE_QUALIFIED || node->kind == NODE_CACHE_CALL ? NULL
                                                                           : node->first;
}

static const Node *next_operand(const Node *node) {
    return node->parent->kind == NODE_TYPED ? NULL : node->next;
}

static void walk(Tree *tree, const Node *root) {
    const Node *node = root;
    while (!tree->writer->is_refused) {
        bool is_bound = bind_node(tree, node);
        if (!is_bound && first_operand(node)) {
            node = first_operand(node);
            continue;
        }
        if (!is_bound)
            finish_node(tree, node);
        while (node != root && !next_operand(node) && !tree->writer->is_refused) {
            node = node->parent;
            finish_node(tree, node);
        }
        if (node == root)
            return;
        node = next_operand(node);
    }
}

static const Term *translate_tree(Writer *writer, const Flow *flow, const Node *root,
                                  Terms inputs) {
    Tree tree = {
        {writer->context->arena, flow, known_type}, writer, inputs, NULL, root->id, root->id};
    NODE_WALK (node, root) {
        tree.first_id = node->id < tree.first_id ? node->id : tree.first_id;
        tree.last_id = node->id > tree.last_id ? node->id : tree.last_id;
        writer->work++;
    }
    if (writer->depth >= MAX_NESTING || writer->work > MAX_SPARK_EXPRESSION_BYTES)
        return refuse(writer,
                      "the expression is too large with its locals and functions written out");
    tree.terms = ARENA_ARRAY(writer->arena, const Term *, tree.last_id - tree.first_id + 1);
    writer->depth++;
    walk(&tree, root);
    writer->depth--;
    return writer->is_refused ? term_of(writer, str("NULL")) : term_at(&tree, root);
}

static Sql finish(Writer *writer, const Term *term) {
    Term *operand = term_of(writer, str(""));
    term_add_operand(writer, operand, term);
    Sql sql = {term_text(writer, operand, writer->context->arena), term->doubt, term->type};
    arena_release(writer->arena);
    return sql;
}

Sql sql_expression(ExpressionContext *context, const Node *root) {
    Arena scratch = {0};
    Writer writer = {context, &scratch, root};
    return finish(&writer, translate_tree(&writer, context->step->flow, root, (Terms){0}));
}

static const Term *convert(Writer *writer, const Term *value, const Type *type,
                           const Term *format) {
    static const char *const functions[TYPE_COMPLEX + 1] = {
        [TYPE_STRING] = "toString", [TYPE_DATE] = "toDate", [TYPE_TIMESTAMP] = "toTimestamp"};
    if (!type || (type->kind < TYPE_DECIMAL && type_is(value->type, type->kind)))
        return value;
    if (type_family(type->kind) == TYPE_NUMBER)
        return convert_to_number(writer, value, type, format, NULL);
    if (functions[type->kind])
        return apply_named(writer, functions[type->kind],
                           format ? TERMS(value, format) : TERMS(value));
    Str spelling = sql_type(writer->arena, type);
    if (type->kind >= TYPE_ARRAY && spelling.length && type_is(value->type, TYPE_STRING))
        return term_call(writer, "from_json", TERMS(value, term_string(writer, spelling)));
    // As in boolean 'Y', which names the text that is true.
    if (format && type->kind == TYPE_BOOLEAN)
        return refuse(writer, "a format for a boolean has no translation");
    return term_cast(writer, value, type);
}

Sql sql_conversion(ExpressionContext *context, Sql value, const Type *from, const Node *declared) {
    Arena scratch = {0};
    Writer writer = {context, &scratch, declared};
    const Type *type = type_from_node(context->arena, declared);
    // The analysis cannot tell the digits, and the reference gives these for a bare "decimal".
    if (type_is(type, TYPE_DECIMAL) && !type->precision)
        type = type_decimal(context->arena, 10, 0);
    Term *format = NULL;
    if (declared->kind == NODE_TYPE_FORMAT && declared->first->next->text.length) {
        format = term_string(&writer, declared->first->next->text);
        format->node = declared->first->next;
    }
    value.type = from ? from : value.type;
    Term *term =
        term_copy(&writer, convert(&writer, term_of_sql(&writer, value, NULL), type, format));
    term->type = type ? type : term->type;
    return finish(&writer, term);
}
