#include "load/template.h"

#include "base/limits.h"
#include "base/utf8.h"
#include "load/template_format.h"
#include "syntax/secrets/secrets.h"

typedef struct {
    Arena *arena;
    const Template *template;
    size_t budget;
    size_t depth;
} Evaluation;

// Reads a JSON string in place, so that every part knows its bytes in the file.
typedef struct {
    Evaluation *evaluation;
    Str file; // up to the closing quote
    size_t at;
} Cursor;

static Template *new_scope(Arena *arena, Str file_text, const Json *json) {
    Str version = json_text(json_get(json, "languageVersion"));
    Template *template = ARENA_NEW(arena, Template);
    *template = (Template){file_text, json_get(json, "parameters"), json_get(json, "variables"),
                           .nests_with_inner_scope = version.length && !name_is(version, "1.0")};
    return template;
}

const Template *template_of_file(Arena *arena, Str file_text, const Json *root) {
    return new_scope(arena, file_text, root);
}

const Template *template_of_deployment(Arena *arena, const Template *parent,
                                       const Json *deployment) {
    Template *template = new_scope(arena, parent->file_text, json_get(deployment, "template"));
    Str scope = json_text(json_path(deployment, "expressionEvaluationOptions.scope"));
    if (name_is(scope, "inner") || (parent->nests_with_inner_scope && !name_is(scope, "outer"))) {
        template->deployment = deployment;
        template->caller = parent;
    } else {
        *template = *parent;
        template->is_evaluated_twice = true;
    }
    return template;
}

bool template_doubles_bracket(const Template *template, Str text) {
    return template && str_starts_with(text, "[[") && name_ends_with(text, "]");
}

static Str literal_value(const Template *template, Str text) {
    return str_from(text, template_doubles_bracket(template, text));
}

bool template_is_expression(const Template *template, Str text) {
    if (!template || !str_starts_with(text, "[") || !name_ends_with(text, "]"))
        return false;
    // What the parent leaves for the second evaluation is an expression too, of unknown value.
    text = template->is_evaluated_twice ? literal_value(template, text) : text;
    Str inside = str_trim(str_from(text, 1));
    size_t word = skip_word(inside, 0);
    return word > 0 && str_starts_with(str_trim(str_from(inside, word)), "(");
}

static uint32_t peek(const Cursor *cursor) {
    size_t at = cursor->at;
    return at < cursor->file.length ? json_next_character(cursor->file, &at) : 0;
}

static uint32_t advance(Cursor *cursor) {
    return cursor->at < cursor->file.length ? json_next_character(cursor->file, &cursor->at) : 0;
}

static void skip_space(Cursor *cursor) {
    while (peek(cursor) < 0x80 && is_space((char)peek(cursor)))
        advance(cursor);
}

static bool accept(Cursor *cursor, char expected) {
    skip_space(cursor);
    return peek(cursor) == (uint32_t)expected && advance(cursor);
}

static bool spend(Evaluation *evaluation, size_t amount) {
    evaluation->budget -= amount < evaluation->budget ? amount : evaluation->budget;
    return evaluation->budget > 0;
}

// After the opening quote.
static bool read_literal(Cursor *cursor, TemplatePart *part) {
    Buffer value = {0};
    size_t start = cursor->at;
    bool closed = false;
    while (!closed && cursor->at < cursor->file.length) {
        part->file = span_of(start, cursor->at);
        uint32_t character = advance(cursor);
        closed = character == '\'' && (peek(cursor) != '\'' || !advance(cursor));
        if (!closed)
            value.length += utf8_write(character, buffer_reserve(&value, UTF8_MAX_BYTES));
    }
    part->kind = PART_LITERAL;
    part->value = buffer_finish(&value, cursor->evaluation->arena);
    return closed;
}

// One computed part for all of `parts`, unknown if any of them is.
static TemplatePart merge(Evaluation *evaluation, TemplateParts parts) {
    TemplatePart merged = {.kind = PART_COMPUTED,
                           .type = parts.count == 1 ? parts.items[0].type : VALUE_STRING};
    Buffer value = {0};
    VEC_EACH (TemplatePart, part, parts) {
        bool affordable = spend(evaluation, part.value.length);
        if (part.kind == PART_UNKNOWN || !affordable)
            merged.kind = PART_UNKNOWN;
        if (affordable)
            buffer_add(&value, part.value);
    }
    merged.value = buffer_finish(&value, evaluation->arena);
    return merged;
}

static TemplatePart unknown_part(Evaluation *evaluation, Str name) {
    name = abbreviate(evaluation->arena, name);
    return (TemplatePart){.kind = PART_UNKNOWN,
                          .value = str(arena_format(evaluation->arena, "{%.*s}", STR_ARG(name)))};
}

static TemplateParts evaluate(Evaluation *evaluation, const Json *string);

// Where a parameter or a variable gets its value.
typedef struct {
    const Json *declaration;
    const Json *value; // NULL when only the deployment knows it
    const Template *scope;
} Binding;

static Binding bind_parameter(const Template *scope, Str name) {
    const Json *declaration = json_member(scope->parameters, name);
    const Json *arguments = json_get(scope->deployment, "parameters");
    if (json_get(scope->deployment, "parametersLink") || json_is(arguments, VALUE_STRING))
        return (Binding){0};
    const Json *argument = json_member(arguments, name);
    if (!argument)
        return (Binding){declaration, json_get(declaration, "defaultValue"), scope};
    bool is_secret = name_starts_with(json_text(json_get(declaration, "type")), "secure");
    return (Binding){argument, is_secret ? NULL : json_get(argument, "value"), scope->caller};
}

static TemplatePart look_up(Evaluation *evaluation, bool is_parameter, Str name) {
    const Template *scope = evaluation->template;
    const Json *variable = is_parameter ? NULL : json_member(scope->variables, name);
    Binding binding =
        is_parameter ? bind_parameter(scope, name) : (Binding){variable, variable, scope};
    const Json *value = binding.value;
    if (!value || value->kind == VALUE_NULL || value->kind >= VALUE_ARRAY)
        return unknown_part(evaluation, name);
    Str text = json_text(value);
    Str declaration = str_span(scope->file_text, json_member_span(binding.declaration));
    // Out of its declaration, nothing would mark a secret as one, and it would be printed.
    if (!spend(evaluation, text.length + 1) ||
        secrets_find(evaluation->arena, declaration, false).list.count)
        return unknown_part(evaluation, name);
    if (!template_is_expression(binding.scope, text))
        return (TemplatePart){PART_COMPUTED, .value = literal_value(scope, text),
                              .type = value->kind};
    evaluation->template = binding.scope;
    TemplateParts parts = evaluate(evaluation, value);
    evaluation->template = scope;
    return merge(evaluation, parts);
}

// format('{0}/{1}', a, b), which is how Bicep writes interpolation.
static TemplatePart apply_format(Evaluation *evaluation, TemplateParts arguments) {
    TemplateParts parts = {0};
    if (!template_format(evaluation->arena, arguments, &evaluation->budget, &parts))
        return unknown_part(evaluation, str("format"));
    TemplatePart text = merge(evaluation, parts);
    text.type = VALUE_STRING;
    return text;
}

static bool read_expression(Cursor *cursor, TemplateParts *parts);

// After the opening parenthesis. Unless `keep_parts`, each argument becomes one part.
static bool read_arguments(Cursor *cursor, bool keep_parts, TemplateParts *arguments) {
    if (accept(cursor, ')'))
        return true;
    do {
        TemplateParts argument = {0};
        if (!read_expression(cursor, keep_parts ? arguments : &argument))
            return false;
        if (!keep_parts) {
            TemplatePart merged = merge(cursor->evaluation, argument);
            VEC_PUSH(cursor->evaluation->arena, *arguments, merged);
        }
    } while (accept(cursor, ','));
    return accept(cursor, ')');
}

static Str read_word(Cursor *cursor) {
    size_t start = cursor->at;
    cursor->at = skip_word(cursor->file, start);
    return str_slice(cursor->file, start, cursor->at);
}

// Reads any ".name" and "[index]", which make the value one that we do not follow.
static bool read_accessors(Cursor *cursor, TemplatePart *part) {
    for (TemplateParts index = {0};; part->kind = PART_UNKNOWN) {
        if (accept(cursor, '.'))
            read_word(cursor);
        else if (!accept(cursor, '['))
            return true;
        else if (!read_expression(cursor, &index) || !accept(cursor, ']'))
            return false;
    }
}

static bool read_call(Cursor *cursor, TemplateParts *parts) {
    Evaluation *evaluation = cursor->evaluation;
    size_t start = cursor->at;
    Str name = read_word(cursor);
    TemplatePart part = {.kind = PART_COMPUTED, .value = name, .type = VALUE_NUMBER};
    if (accept(cursor, '(')) {
        if (name_is(name, "concat"))
            return read_arguments(cursor, true, parts);
        TemplateParts arguments = {0};
        if (!read_arguments(cursor, false, &arguments))
            return false;
        if (arguments.count == 1 && name_in(name, "parameters variables"))
            part = look_up(evaluation, name_is(name, "parameters"), arguments.items[0].value);
        else if (arguments.count > 0 && name_is(name, "format"))
            part = apply_format(evaluation, arguments);
        else
            part = unknown_part(evaluation, name);
    }
    bool well_formed = name.length > 0 && read_accessors(cursor, &part);
    part.file = span_of(start, cursor->at);
    VEC_PUSH(evaluation->arena, *parts, part);
    return well_formed;
}

static bool read_expression(Cursor *cursor, TemplateParts *parts) {
    Evaluation *evaluation = cursor->evaluation;
    if (accept(cursor, '\'')) {
        TemplatePart literal = {0};
        bool closed = read_literal(cursor, &literal);
        VEC_PUSH(evaluation->arena, *parts, literal);
        return closed;
    }
    bool well_formed = ++evaluation->depth <= MAX_NESTING && read_call(cursor, parts);
    evaluation->depth--;
    return well_formed;
}

static TemplateParts evaluate(Evaluation *evaluation, const Json *string) {
    Cursor cursor = {evaluation,
                     str_slice(evaluation->template->file_text, 0, string->span.end - 1),
                     string->span.start + 1};
    TemplateParts parts = {0};
    if (accept(&cursor, '[') && read_expression(&cursor, &parts) && accept(&cursor, ']'))
        return parts;
    TemplatePart whole = unknown_part(evaluation, str("expression"));
    whole.file = string->span;
    parts.count = 0;
    VEC_PUSH(evaluation->arena, parts, whole);
    return parts;
}

TemplateParts template_evaluate(Arena *arena, const Template *template, const Json *string) {
    Evaluation evaluation = {arena, template, MAX_TEMPLATE_EXPANSION_BYTES, 0};
    return evaluate(&evaluation, string);
}

Str template_name(Arena *arena, const Template *template, const Json *string) {
    if (!template_is_expression(template, json_text(string)))
        return literal_value(template, json_text(string));
    Arena scratch = {0};
    Evaluation evaluation = {&scratch, template, MAX_NAME_EXPANSION_BYTES, 0};
    Str name = arena_copy(arena, merge(&evaluation, evaluate(&evaluation, string)).value);
    arena_release(&scratch);
    return name;
}
