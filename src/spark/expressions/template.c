// The `spark` column of grammar/functions.tsv. It is empty for what we cannot translate or leave to
// the step, and "C" for what special.c writes. Otherwise it lists variants, parted by ";", and the
// first that fits is used:
//
//     [[over] guard,guard[...] =>] SQL [-- doubt]
//
// A guard is "_", or alternatives parted by "|": a type, or a word of `fits_word`. "..." repeats
// the last guard, and "over" asks for a window step. Without guards, a variant fits when its
// highest $n is the number of arguments. SQL that starts with "!" is a refusal.
//
//     $1            an argument; $1i, $1l and $1s cast it to integer, long and string
//     $*, $2*       all arguments, or those from the second on
//     $over $order  what follows an aggregate, and a window function
//     $now          the clock
//     $item $acc    a lambda's variable; $each is #item, with the position if that is used
//     $toDate       another function, of the same arguments
//     $$            a dollar sign
#include "base/buffer.h"
#include "flow/columns/typing.h"
#include "spark/expressions/term.h"

// Cuts `*rest` at the first `separator`, and returns what came after it.
static Str cut_tail(Str *rest, const char *separator) {
    size_t at = str_find(*rest, str(separator));
    if (at == STR_NOT_FOUND)
        return (Str){0};
    Str tail = str_from(*rest, at + strlen(separator));
    *rest = str_slice(*rest, 0, at);
    return tail;
}

// Text that means the same as a regular expression.
static bool is_plain(const Term *term) {
    Str text = {0};
    if (!term_literal(term, &text))
        return false;
    for (size_t i = 0; i < text.length; i++)
        if (strchr("\\^$.|?*+()[]{}", text.bytes[i]))
            return false;
    return true;
}

static bool fits_type(Str word, const Type *type) {
    if (!type || type->kind == TYPE_NULL)
        return type || name_is(word, "unknown");
    if (name_is(word, "scalar"))
        return type->kind < TYPE_ARRAY;
    if (name_is(word, "integral"))
        return type_is_whole(type);
    return name_is(word, type_kind_name(type->kind)) ||
           name_is(word, type_kind_name(type_family(type->kind)));
}

static bool have_one_kind(const Type *a, const Type *b) {
    return a && type_is_exact(a) && type_is(b, a->kind);
}

static bool fits_word(Str word, Terms arguments, size_t index) {
    const Term *term = arguments.items[index];
    const Type *before = index ? arguments.items[index - 1]->type : NULL;
    int64_t number = 0;
    if (name_is(word, "_"))
        return true;
    if (name_is(word, "several") || term->is_several)
        return name_is(word, "several") && term->is_several;
    if (name_is(word, "constant"))
        return !term->reads_row;
    if (name_is(word, "positive"))
        return node_integer(term->node, &number) && number > 0 && number <= INT32_MAX;
    if (is_digit(word.bytes[0]))
        return !term->parts.count && str_equal(term->text, word);
    if (name_is(word, "plain"))
        return is_plain(term);
    if (name_is(word, "english"))
        return is_english(term);
    if (name_is(word, "same")) // as the argument before
        return have_one_kind(before, term->type);
    if (name_is(word, "element")) // of the argument before
        return before && have_one_kind(before->element, term->type);
    return fits_type(word, term->type);
}

static bool fits_guards(const Writer *writer, Str guards, Terms arguments) {
    if (str_starts_with(guards, "over ")) {
        if (!writer->context->window.length)
            return false;
        guards = str_from(guards, strlen("over "));
    }
    bool repeats = name_ends_with(guards, "...");
    guards = str_next_field(&guards, '.');
    size_t index = 0;
    for (; guards.length && index < arguments.count; index++) {
        bool fits = false;
        for (Str words = str_next_field(&guards, ','); words.length && !fits;)
            fits = fits_word(str_next_field(&words, '|'), arguments, index);
        if (!fits)
            return false;
    }
    return !guards.length && (repeats || index == arguments.count);
}

static bool fits_count(Str sql, size_t count) {
    size_t highest = 0;
    for (size_t i = 0; i + 1 < sql.length; i++) {
        if (sql.bytes[i] != '$')
            continue;
        Str rest = str_from(sql, ++i);
        if (str_starts_with(rest, "*") || str_starts_with(rest, "to") ||
            str_starts_with(str_from(rest, is_digit(rest.bytes[0])), "*"))
            return true;
        if (is_digit(rest.bytes[0]) && (size_t)(rest.bytes[0] - '0') > highest)
            highest = (size_t)(rest.bytes[0] - '0');
    }
    return highest == count;
}

static bool has_outer_operator(Str sql) {
    int depth = 0;
    for (size_t i = 0; i < sql.length; i++) {
        depth += (sql.bytes[i] == '(') - (sql.bytes[i] == ')');
        if (!depth && (sql.bytes[i] == ' ' || sql.bytes[i] == '-'))
            return true;
    }
    return false;
}

// The operator of "$1 + $2" and its like, which group from the left.
static Str chain_operator(Str sql) {
    if (!str_starts_with(sql, "$1 ") || !name_ends_with(sql, " $2"))
        return (Str){0};
    Str symbol = str_slice(sql, strlen("$1 "), sql.length - strlen(" $2"));
    if (name_in(symbol, "+ -"))
        return str("+");
    return name_in(symbol, "|| * AND OR & | ^") ? symbol : (Str){0};
}

static bool stands_alone(Str before, Str after) {
    bool is_opened = !before.length || name_ends_with(before, "(") ||
                     name_ends_with(before, ", ") || name_ends_with(before, "-> ");
    return is_opened &&
           (!after.length || strchr(",)", after.bytes[0]) || str_starts_with(after, " AS "));
}

Str lambda_name(Writer *writer, const Node *call, Str variable) {
    size_t depth = writer->lambda_base + lambda_depth(call);
    const char *level = depth ? arena_format(writer->arena, "_%zu", depth + 1) : "";
    // Spark counts from 0, so its variable is not the script's #index.
    if (name_is(variable, "index"))
        variable = str("offset");
    return str(arena_format(writer->arena, "`#%.*s%s`", STR_ARG(variable), level));
}

static Str each_variables(Writer *writer) {
    Str item = lambda_name(writer, writer->node, str("item"));
    Str name = {0};
    NODE_WALK (node, writer->node)
        if (node->kind == NODE_LAMBDA_VARIABLE && name_starts_with(node->text, "index") &&
            lambda_call(node, &name) == writer->node)
            return ARENA_JOIN(writer->arena, str("("), item, str(", "),
                              lambda_name(writer, writer->node, name), str(")"));
    return item;
}

static void add_word(Writer *writer, Term *out, Str word, Terms arguments) {
    const ExpressionContext *context = writer->context;
    if (name_in(word, "over order")) {
        Str window = name_is(word, "over") ? context->window : context->window_order;
        if (!window.length && name_is(word, "order"))
            refuse(writer, "a window function stands outside a window step");
        if (window.length)
            term_print(writer, out, ARENA_JOIN(writer->arena, str(" "), window));
        else if (context->aggregate_when.length)
            term_print(writer, out,
                       ARENA_JOIN(writer->arena, str(" FILTER (WHERE "), context->aggregate_when,
                                  str(")")));
        out->reads_row = true;
        out->doubt = out->doubt ? out->doubt : context->key_doubt;
    } else if (name_is(word, "now")) {
        term_print(writer, out,
                   context->clock.length ? context->clock
                                         : str("date_trunc('MILLISECOND', current_timestamp())"));
        out->doubt = context->clock.length ? out->doubt : "the clock";
    } else if (name_is(word, "each")) {
        term_print(writer, out, each_variables(writer));
    } else if (str_starts_with(word, "to")) {
        term_add_operand(writer, out, apply_function(writer, builtin_function(word), arguments));
    } else {
        term_print(writer, out, lambda_name(writer, writer->node, word));
    }
}

static const Term *argument_for(Writer *writer, Str word, Terms arguments) {
    const Term *term = arguments.items[word.bytes[0] - '1'];
    if (word.length == 1)
        return term;
    TypeKind kind = word.bytes[1] == 'i' ? TYPE_INTEGER : TYPE_LONG;
    return term_cast(writer, term, type_of_kind(word.bytes[1] == 's' ? TYPE_STRING : kind));
}

static Term *expand(Writer *writer, Str sql, Terms arguments) {
    Term *out = term_of(writer, str(""));
    out->is_compound = has_outer_operator(sql);
    out->chain = chain_operator(sql);
    for (Str rest = sql; rest.length;) {
        term_print(writer, out, str_next_field(&rest, '$'));
        if (!rest.length)
            break;
        Str before = str_slice(sql, 0, sql.length - rest.length - 1);
        size_t end = skip_word(rest, 0);
        end += !end || str_starts_with(str_from(rest, end), "*");
        Str word = str_slice(rest, 0, end);
        rest = str_from(rest, end);
        if (name_is(word, "$")) {
            term_print(writer, out, word);
        } else if (name_ends_with(word, "*")) {
            term_add_list(writer, out, arguments, end > 1 ? (size_t)(word.bytes[0] - '1') : 0);
        } else if (!is_digit(word.bytes[0])) {
            add_word(writer, out, word, arguments);
        } else {
            const Term *part = argument_for(writer, word, arguments);
            if (!before.length && !rest.length)
                return term_copy(writer, part);
            if (stands_alone(before, rest) ||
                (!before.length && out->chain.length && str_equal(out->chain, part->chain)))
                term_add(writer, out, part);
            else
                term_add_operand(writer, out, part);
        }
    }
    return out;
}

const Term *apply_template(Writer *writer, const char *template, Terms arguments) {
    return expand(writer, str(template), arguments);
}

static const Term *refuse_arguments(Writer *writer, const Function *function, Terms arguments) {
    Buffer types = {0};
    VEC_EACH (const Term *, term, arguments)
        buffer_format(&types, "%s%s", term_index ? ", " : "",
                      term->type ? type_kind_name(term->type->kind) : "unknown type");
    const char *list = buffer_finish(&types, writer->arena).bytes;
    if (writer->node->op)
        return refuse(writer, "\"%s\" has no translation for (%s)",
                      operator_symbol(writer->node->op), list);
    return refuse(writer, "%s() has no translation for these arguments (%s)", function->name.bytes,
                  list);
}

const Term *apply_function(Writer *writer, const Function *function, Terms arguments) {
    Str variants = str(function->spark);
    if (!variants.length)
        return refuse(writer, "%s() has no translation", function->name.bytes);
    if (name_is(variants, "C"))
        return apply_special(writer, function, arguments);
    while (variants.length) {
        Str guards = str_trim(str_next_field(&variants, ';'));
        Str doubt = cut_tail(&guards, " -- ");
        Str sql = cut_tail(&guards, " => ");
        if (sql.length ? !fits_guards(writer, guards, arguments)
                       : !fits_count(guards, arguments.count))
            continue;
        if (str_starts_with(sql, "!"))
            return refuse(writer, "%s() %.*s has no translation", function->name.bytes,
                          STR_ARG(str_from(sql, 1)));
        Term *term = expand(writer, sql.length ? sql : guards, arguments);
        if (doubt.length) {
            term->doubt = arena_copy(writer->context->arena, doubt).bytes;
            term->reads_row = true;
        }
        return term;
    }
    return refuse_arguments(writer, function, arguments);
}
