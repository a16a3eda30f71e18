// Completion goes by the text around the cursor, since a step that is being typed does not parse.
#include "lsp/completion.h"
#include "flow/library.h"
#include "flow/options.h"
#include "rewrite/json_edit.h"

void completion_add(Completion *completion, Str text, int kind, const char *detail) {
    Arena *arena = &completion->request->arena;
    Buffer escaped = {0};
    if (completion->resource->json)
        json_escape(&escaped, text, completion->flow ? &completion->flow->text.map.escapes : NULL);
    else
        buffer_add(&escaped, text);
    // clang-format off
    json_array_append_new(completion->items, json_pack("{so si so ss s{sO so}}",
        "label", json_of_text(text),
        "kind", kind,
        "detail", json_of_message(detail),
        "sortText", arena_format(arena, "%06zu", json_array_size(completion->items)),
        "textEdit", "range", completion->range, "newText", json_of_text(buffer_finish(&escaped, arena))));
    // clang-format on
}

void completion_add_choices(Completion *completion, const char *spaced_choices) {
    for (Str rest = str(spaced_choices); rest.length;)
        completion_add(completion, str_next_field(&rest, ' '), ITEM_VALUE, "value");
}

typedef VEC(const Column *) ColumnList;

static void gather(Arena *arena, ColumnList *list, Columns columns) {
    for (size_t i = 0; i < columns.count; i++)
        VEC_PUSH(arena, *list, columns_at(columns, i));
}

// A name that several columns have comes with its stream, unless that is typed already.
static void add_columns(Completion *completion, ColumnList columns, bool may_qualify) {
    Arena *arena = &completion->request->arena;
    Map seen = {0};
    Map repeated = {0};
    VEC_EACH (const Column *, column, columns)
        if (!map_add(arena, &seen, column->name, column))
            map_add(arena, &repeated, column->name, column);
    VEC_EACH (const Column *, column, columns) {
        Str name = script_spell_name(arena, column->name);
        if (may_qualify && column->alias && map_get(&repeated, column->name))
            name = ARENA_JOIN(arena, stream_name(arena, column->alias), str("@"), name);
        completion_add(completion, name, ITEM_FIELD, type_spelling(arena, column->type));
    }
}

static void add_parameters(Completion *completion) {
    Arena *arena = &completion->request->arena;
    for (const Node *parameter = completion->flow->script->parameters; parameter;
         parameter = parameter->next)
        completion_add(completion,
                       ARENA_JOIN(arena, str("$"), script_spell_name(arena, parameter->text)),
                       ITEM_VARIABLE, type_spelling(arena, node_type(completion->flow, parameter)));
}

static void add_functions(Completion *completion, bool of_cache) {
    Arena *arena = &completion->request->arena;
    Functions library = completion->flow->libraries->functions;
    for (size_t i = 0; i < library.count + builtin_function_count; i++) {
        const Function *function =
            i < library.count ? library.items[i] : &builtin_functions[i - library.count];
        if ((function->kind == FUNCTION_CACHED_LOOKUP) == of_cache)
            completion_add(completion, function->name, ITEM_FUNCTION,
                           function_signature(arena, function));
    }
}

static void add_streams(Completion *completion, const Step *except) {
    VEC_EACH (const Step *, step, completion->flow->steps)
        for (size_t i = 0; i < step->outputs.count && step != except && step->kind != STEP_SINK;
             i++)
            completion_add(completion,
                           stream_name(&completion->request->arena, &step->outputs.items[i]),
                           ITEM_MODULE, step_noun(step));
}

// `text` is "name" or "name@output".
static Columns columns_of(const Flow *flow, Str text) {
    Str step = str_next_field(&text, '@');
    const Stream *stream = stream_named(flow, step, text);
    return stream ? stream->columns : (Columns){0};
}

size_t word_start(Str text, size_t end, char also) {
    while (end > 0 && (is_word_byte(text.bytes[end - 1]) || text.bytes[end - 1] == also))
        end--;
    return end;
}

// `head` is what comes before the step's first bracket: "left, right join".
static void add_input_columns(Completion *completion, Str head) {
    head = str_trim(head);
    head.length = word_start(head, head.length, '_');
    ColumnList columns = {0};
    while (head.length) {
        Str input = str_trim(str_next_field(&head, ','));
        gather(&completion->request->arena, &columns,
               columns_of(completion->flow, str_from(input, word_start(input, input.length, '@'))));
    }
    add_columns(completion, columns, true);
}

// Where the statement at `offset` starts, whether or not it parses, and after any comments.
static size_t statement_start(const Flow *flow, const Step *step, size_t offset) {
    if (step && step->body && offset <= step->statement->span.end)
        return step->statement->span.start;
    size_t start = !step                                ? flow->script->header.end
                   : offset > step->statement->span.end ? step->statement->span.end
                                                        : step->statement->span.start;
    start = start < offset ? start : offset;
    const Script *script = flow->script;
    for (size_t i = script_comment_after(script, start); i < script->comments.count; i++) {
        Span comment = script->comments.items[i];
        if (comment.start >= start && comment.end <= offset &&
            !str_trim(str_slice(script->text, start, comment.start)).length)
            start = comment.end;
    }
    return start;
}

// Where the typed part of a statement leaves the cursor.
typedef struct {
    bool takes_nothing; // in a string or a comment, or where the step gets its name
    size_t open_name;   // the "{" of an unfinished name, or STR_NOT_FOUND
} Surroundings;

static Surroundings surroundings_of(Str text, size_t at, size_t end) {
    const char *closer = NULL;
    size_t opened = at;
    size_t interpolations = 0;
    for (text.length = end; at < end; at++) {
        Str rest = str_from(text, at);
        char byte = text.bytes[at];
        if (closer && str_starts_with(rest, closer)) {
            at += strlen(closer) - 1;
            closer = NULL;
        } else if (closer && *closer == '"' && byte == '{') {
            interpolations++;
            closer = NULL;
        } else if (closer) {
            at += byte == '\\' && strchr("'\"", *closer);
        } else if (byte == '}' && interpolations) {
            interpolations--;
            closer = "\"";
        } else if (str_starts_with(rest, "~>")) {
            return (Surroundings){true};
        } else {
            static const char *const pairs[][2] = {
                {"'", "'"}, {"\"", "\""}, {"{", "}"}, {"/*", "*/"}, {"//", "\n"}};
            for (size_t i = 0; i < COUNT_OF(pairs); i++)
                closer = str_starts_with(rest, pairs[i][0]) ? pairs[i][1] : closer;
            opened = at;
        }
    }
    bool is_name = closer && *closer == '}';
    return (Surroundings){closer && !is_name, is_name ? opened : STR_NOT_FOUND};
}

static void set_range(Completion *completion, Span span) {
    completion->range = request_range(completion->request, completion->resource->document,
                                      text_map_to_file(&completion->flow->text.map, span));
}

// In the quotes of `option: 'value'`, in the statement that starts at `first`.
static void complete_option(Completion *completion, size_t first, size_t offset) {
    Str text = completion->flow->script->text;
    size_t start = word_start(text, offset, '_');
    if (start <= first || text.bytes[start - 1] != '\'')
        return;
    Str typed = str_trim(str_slice(text, first, start - 1));
    if (!name_ends_with(typed, ":"))
        return;
    Str option = str_trim(str_slice(typed, 0, typed.length - 1));
    option = str_from(option, word_start(option, option.length, '_'));
    Str head = str_trim(str_next_field(&typed, '('));
    StepKind kind = step_kind_of_keyword(str_from(head, word_start(head, head.length, '_')));
    set_range(completion, span_of(start, skip_word(text, offset)));
    for (const OptionChoices *row = option_choices; row->property; row++)
        if (name_is(option, row->property) && (row->kinds & KIND(kind)))
            completion_add_choices(completion, row->choices);
}

// The rest of a name in braces, if they close. An editor adds the "}" as the "{" is typed.
static size_t braced_name_end(Str text, size_t offset) {
    size_t end = offset + strcspn(text.bytes + offset, "{}(),'\"\n");
    return text.bytes[end] == '}' ? end + 1 : skip_word(text, offset);
}

static void complete_at(Completion *completion, size_t offset) {
    const Flow *flow = completion->flow;
    Str text = flow->script->text;
    const Step *step = step_from(flow, offset);
    size_t first = statement_start(flow, step, offset);
    Surroundings around = surroundings_of(text, first, offset);
    if (around.takes_nothing)
        complete_option(completion, first, offset);
    if (around.takes_nothing || offset < flow->script->header.end)
        return;
    Str typed = str_slice(text, first, offset);
    bool is_in_items = str_contains(typed, "(");
    bool is_in_braces = around.open_name != STR_NOT_FOUND;
    size_t start =
        is_in_braces ? around.open_name : word_start(text, offset, is_in_items ? '$' : '@');
    char before = (char)(start ? text.bytes[start - 1] : ' ');
    // No name follows these, though typing them asks for completion.
    if (!is_in_braces && strchr(".'\"", before))
        return;
    size_t end = is_in_braces ? braced_name_end(text, offset) : skip_word(text, offset);
    set_range(completion, span_of(start, end));
    // The protocol wants a range on one line.
    if (str_contains(str_slice(text, start, end), "\n"))
        return;
    if (!is_in_items) {
        add_streams(completion, step && offset <= step->statement->span.end ? step : NULL);
        for (StepKind kind = STEP_SOURCE; kind < STEP_FUNCTION; kind++)
            completion_add(completion, str(step_keyword(kind)), ITEM_KEYWORD, "transformation");
    } else if (start < offset && text.bytes[start] == '$') {
        add_parameters(completion);
    } else if (before == '@') {
        ColumnList columns = {0};
        gather(&completion->request->arena, &columns,
               columns_of(flow, str_slice(text, word_start(text, start - 1, '@'), start - 1)));
        add_columns(completion, columns, false);
    } else if (before == '#') {
        // Without a sink's name before it, it starts #item.
        if (word_start(text, start - 1, '_') < start - 1)
            add_functions(completion, true);
    } else {
        add_input_columns(completion, str_next_field(&typed, '('));
        add_parameters(completion);
        add_functions(completion, false);
    }
}

json_t *handle_completion(Request *request) {
    size_t offset = request_offset(request, "position");
    const Resource *resource = request_resource(request, offset);
    const Flow *flow = resource ? request_flow(request, resource) : NULL;
    Completion completion = {request, resource, flow, json_array(), NULL};
    if (flow && text_map_from_file(&flow->text.map, offset, &offset))
        complete_at(&completion, offset);
    else if (resource)
        complete_in_json(&completion, offset);
    json_decref(completion.range);
    return completion.items;
}
