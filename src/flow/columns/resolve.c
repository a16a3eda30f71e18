#include "flow/columns/resolve.h"

#include "base/hazard.h"
#include "flow/columns/late.h"
#include "flow/columns/typing.h"
#include "flow/library.h"
#include "flow/passes.h"

void column_note_read(const Step *reader, const Column *column) {
    if (column && column->made_as->alias->step->flow == reader->flow)
        ((Column *)column->made_as)->is_read = true;
}

static bool qualifier_names(const Node *qualifier, const Stream *alias) {
    const Node *output = qualifier->first;
    return name_equal(qualifier->text, alias->step->name) &&
           (!output || (alias->name && name_equal(output->text, alias->name->text)));
}

typedef struct {
    const Column *column;
    Uses side;
    size_t count;
    size_t certain_count;
} Matches;

// `qualifier` may be NULL.
static Matches find_matches(const Scope *scope, Str name, const Node *qualifier) {
    Matches matches = {0};
    for (size_t side = 0; side < COUNT_OF(scope->sides); side++) {
        // An assertion is about its first input, and only looks things up in the second.
        if (matches.count && !qualifier && scope->step->kind == STEP_ASSERT)
            break;
        const Column *column = columns_find(scope->sides[side], name);
        for (; column; column = column_namesake(column)) {
            if (qualifier && !qualifier_names(qualifier, column->alias))
                continue;
            column_note_read(scope->step, column);
            matches.column = column;
            matches.side |= side ? USES_RIGHT : USES_LEFT;
            matches.count++;
            // Whether "id" and "ID" clash is not documented.
            matches.certain_count += !column->is_uncertain && str_equal(column->name, name);
        }
    }
    return matches;
}

// The columns of the stream that a qualifier names. Unknown when there is no such stream.
static Columns qualifier_columns(const Scope *scope, const Node *qualifier) {
    const Step *step = flow_step(scope->flow, qualifier->text);
    for (size_t i = 0; step && i < step->outputs.count; i++)
        if (qualifier_names(qualifier, &step->outputs.items[i]))
            return step->outputs.items[i].columns;
    return columns_unknown();
}

// For a qualifier that no column goes by, as that of a union or a filter, which only pass columns
// on. Among several of the name, it picks the one that came through its stream.
static Matches find_passed_on(const Scope *scope, Str name, const Node *qualifier) {
    Matches all = find_matches(scope, name, NULL);
    const Column *passed = columns_find(qualifier_columns(scope, qualifier), name);
    if (all.count < 2 || !passed || column_namesake(passed))
        return all;
    Matches matches = {0};
    for (size_t side = 0; side < COUNT_OF(scope->sides); side++) {
        const Column *column = columns_find(scope->sides[side], name);
        for (; column; column = column_namesake(column))
            if (column->made_as == passed->made_as && column->alias == passed->alias)
                matches = (Matches){column, side ? USES_RIGHT : USES_LEFT, matches.count + 1};
    }
    return matches.count == 1 ? matches : all;
}

// A mapping writes a qualified column as {stream@name}.
static Matches find_braced_qualified(const Scope *scope, Str text) {
    Node output = {.kind = NODE_STREAM};
    Node qualifier = {.kind = NODE_STREAM, .text = str_next_field(&text, '@')};
    Matches matches = find_matches(scope, text, &qualifier);
    if (!matches.count && str_contains(text, "@")) {
        output.text = str_next_field(&text, '@');
        qualifier.first = &output;
        matches = find_matches(scope, text, &qualifier);
    }
    return matches.count ? matches : find_passed_on(scope, text, &qualifier);
}

// What Spark calls the columns of text without a header.
static bool is_positional_name(Str name) {
    size_t digit = name_starts_with(name, "_col") ? 4
                   : name_starts_with(name, "_c") ? 2
                                                  : name.length;
    return digit < name.length && is_digit(name.bytes[digit]);
}

static void mention_stream(Scope *scope, Str name) {
    const Step *step = flow_step(scope->flow, name);
    if (step)
        map_add(&scope->flow->arena, &scope->flow->mentioned_names, name, step);
}

// Whether the step that a qualifier names certainly has no such column.
static bool stream_lacks(const Scope *scope, Str stream, Str name) {
    const Step *step = flow_step(scope->flow, stream);
    return step && step->outputs.count == 1 && !step_columns(step).is_partial &&
           !columns_find(step_columns(step), name);
}

static void resolve_name(Scope *scope, const Node *node, Fact *fact) {
    const Node *qualifier = node->kind == NODE_QUALIFIED ? node->first : NULL;
    Matches matches = find_matches(scope, node->text, qualifier);
    bool is_partial = scope->sides[0].is_partial || scope->sides[1].is_partial;
    // A side whose columns we do not all know may have this name too.
    bool is_guess = !qualifier && is_partial && step_is(scope->step, JOIN_STEPS);
    bool is_qualified = qualifier || (!matches.count && str_contains(node->text, "@"));
    if (qualifier) {
        mention_stream(scope, qualifier->text);
        // A flowlet's columns may keep the names of its own steps.
        if (!flow_step(scope->flow, qualifier->text) && scope->flow->is_whole &&
            !(scope->flow->kinds & OPAQUE_STEPS))
            fact_under_analysis(scope->flow, qualifier)->resolution = NAME_MISSING;
        // Which steps rename a stream is not documented, so another qualifier is no fault.
        is_guess = !matches.count;
        if (is_guess && !stream_lacks(scope, qualifier->text, node->text))
            matches = find_passed_on(scope, node->text, qualifier);
    } else if (is_qualified) {
        Str rest = node->text;
        mention_stream(scope, str_next_field(&rest, '@'));
        matches = find_braced_qualified(scope, node->text);
        is_guess = is_partial;
    }
    fact->uses |= USES_COLUMN | (is_guess || matches.count != 1 ? USES_HIDDEN : 0);
    if (matches.count == 1) {
        fact->resolution = NAME_RESOLVED;
        fact->target = matches.column;
        fact->uses |= matches.side | (matches.column->is_constant ? 0 : USES_VARYING_COLUMN);
        fact->type = is_guess ? NULL : matches.column->type;
    } else if (matches.certain_count > 1 && !is_qualified) {
        fact->resolution = NAME_AMBIGUOUS;
    } else if (!matches.count && !is_partial && !is_positional_name(node->text)) {
        fact->resolution = NAME_MISSING;
        VEC_PUSH(&scope->flow->arena, scope->missing, node);
    }
}

const Column *resolve_column(Scope *scope, const Node *name) {
    Fact *fact = fact_under_analysis(scope->flow, name);
    resolve_name(scope, name, fact);
    return fact->target;
}

static void resolve_word(Scope *scope, const Node *node, Fact *fact) {
    bool value = false;
    if (node->parent && node->parent->kind == NODE_ASSIGNMENT && node->parent->first == node)
        return; // the name of a field in a structure
    if (node_boolean(node, &value) || node_is_null(node)) {
        fact->type = type_of_kind(node_is_null(node) ? TYPE_NULL : TYPE_BOOLEAN);
    } else if (scope->in_pattern && name_in(node->text, "name type stream origin position")) {
        fact->uses |= USES_HIDDEN | (name_in(node->text, "stream origin") ? USES_STREAM_NAME : 0);
    } else {
        resolve_name(scope, node, fact);
    }
}

static Uses uses_of_builtin(const Function *function, const Node *call) {
    Str name = function->name;
    Uses uses = function->is_deterministic ? 0 : USES_NONDETERMINISM;
    if (uses && !name_in(name, "currentDate currentTimestamp currentUTC uuid"))
        uses |= USES_ORDER;
    switch (function->kind) {
    case FUNCTION_AGGREGATE:
        return uses | USES_AGGREGATE;
    case FUNCTION_WINDOW:
        return uses | USES_WINDOW;
    case FUNCTION_CACHED_LOOKUP:
        return uses | USES_CACHE | USES_ORDER;
    case FUNCTION_META: {
        const Node *stream = node_stream_argument(call);
        bool is_computed = name_is(name, "expr") || (stream && stream->kind != NODE_STRING);
        return uses | USES_HIDDEN | (is_computed ? USES_STREAM_NAME : 0);
    }
    default:
        if (function->min_arguments == 0 &&
            (name_starts_with(name, "is") || name_in(name, "hasError assertErrorMessages")))
            return USES_ROW_MARK;
        return name_is(name, "unfold") ? USES_UNFOLD : uses;
    }
}

static void resolve_call(Scope *scope, const Node *call, Fact *fact) {
    const Function *function = builtin_function(call->text);
    if (function) {
        fact->uses |= uses_of_builtin(function, call);
    } else if (name_is(call->text, "ERROR_FUNCTION")) {
        fact->uses |= USES_UNFINISHED;
        return;
    } else if (name_in(call->text, "each match patternMatch fuzzyCompare")) {
        fact->uses |= name_is(call->text, "fuzzyCompare") ? 0 : USES_HIDDEN;
        return;
    } else if ((function = library_function(scope->flow->libraries, call->text))) {
        const Uses of_arguments = USES_COLUMN | USES_VARYING_COLUMN | USES_LEFT;
        fact->uses |= USES_LIBRARY | (function->definition->uses & ~of_arguments);
    } else {
        fact->uses |= USES_HIDDEN | USES_ORDER | USES_NONDETERMINISM;
    }
    fact->target = function;
    fact->resolution = function ? NAME_RESOLVED : NAME_MISSING;
}

static void resolve_cache_call(Scope *scope, const Node *node, Fact *fact) {
    Step *sink = step_under_analysis(flow_step(scope->flow, node->text));
    fact->uses |= USES_CACHE;
    fact->target = sink;
    fact->resolution = sink                       ? NAME_RESOLVED
                       : scope->flow->is_readable ? NAME_MISSING
                                                  : NAME_UNDECIDED;
    if (sink && (!sink->cache_readers.count || VEC_LAST(sink->cache_readers) != scope->step))
        VEC_PUSH(&scope->flow->arena, sink->cache_readers, scope->step);
}

static void resolve_variable(Scope *scope, const Node *node, Fact *fact) {
    bool is_local = node->kind == NODE_LOCAL_USE;
    const Node *definition =
        map_get(is_local ? &scope->locals : &scope->flow->parameters, node->text);
    fact->target = definition;
    fact->uses |= is_local ? USES_LOCAL : USES_PARAMETER;
    // It may hold `stream == 'a'`.
    fact->uses |= HAZARD(scope->in_pattern && !is_local) ? USES_STREAM_NAME : 0;
    if (definition) {
        fact->resolution = NAME_RESOLVED;
        fact->type = node_type(scope->flow, definition);
        fact->uses |= node_uses(scope->flow, definition);
    } else {
        // A header that did not parse may have declared it.
        fact->resolution = is_local || scope->flow->is_readable ? NAME_MISSING : NAME_UNDECIDED;
        fact->uses |= USES_HIDDEN;
    }
}

static void resolve_node(Scope *scope, const Node *node) {
    Fact *fact = fact_under_analysis(scope->flow, node);
    *fact = (Fact){0};
    NODE_EACH (child, node)
        fact->uses |= node_uses(scope->flow, child);
    switch (node->kind) {
    case NODE_NAME:
        resolve_word(scope, node, fact);
        return;
    case NODE_QUALIFIED:
        resolve_name(scope, node, fact);
        return;
    case NODE_PARAMETER:
    case NODE_LOCAL_USE:
        resolve_variable(scope, node, fact);
        return;
    case NODE_PATTERN_VARIABLE:
        fact->uses |= USES_HIDDEN;
        fact->type = !scope->matched ? NULL
                     : name_is(node->text, "$$")
                         ? scope->matched->type
                         : type_of_kind(name_is(node->text, "$#") ? TYPE_INTEGER : TYPE_STRING);
        return;
    case NODE_STRING:
        mention_stream(scope, node->text);
        break;
    case NODE_CALL:
        resolve_call(scope, node, fact);
        break;
    case NODE_CACHE_CALL:
        resolve_cache_call(scope, node, fact);
        break;
    default:
        break;
    }
    fact->type = infer_type(scope->flow, node);
}

static void add_bound_type(const Scope *scope, const Node *node) {
    Flow *flow = scope->flow;
    Fact *fact = fact_under_analysis(flow, node);
    InputColumns found;
    if (node_is(node, NODE_CALL) && name_in(node->text, "byName byPosition") &&
        late_bound_columns(&flow->arena, scope->step, node, scope->matched, &found))
        fact->type = found.count ? found.items[0].column->type : type_of_kind(TYPE_NULL);
    if (scope->step->kind != STEP_FLATTEN || !type_is(fact->type, TYPE_ARRAY))
        return;
    Nodes paths = unrolled_paths(&flow->arena, scope->step);
    VEC_EACH (const Node *, path, paths) {
        if (path_starts_with(path, node)) {
            fact->type = fact->type->element;
            fact->uses |= USES_UNROLLED;
            fact->is_unrolled = true;
            return;
        }
    }
}

static void resolve_tree(Scope *scope, const Node *root) {
    NODE_WALK (node, root) {
        resolve_node(scope, node);
        if (scope->flow->binding)
            add_bound_type(scope, node);
    }
}

static bool holds_pattern(const Node *root) {
    NODE_WALK (node, root)
        if (node_is_call(node, "match"))
            return true;
    return false;
}

void resolve_expression(Scope *scope, const Node *root, Role role) {
    bool was_in_pattern = scope->in_pattern;
    // A structure can be built by a pattern: @(each(match(...), ...)).
    scope->in_pattern = was_in_pattern || (root->first && holds_pattern(root));
    resolve_tree(scope, root);
    scope->in_pattern = was_in_pattern;
    scope->step->uses |= node_uses(scope->flow, root);
    VEC_PUSH(&scope->flow->arena, scope->step->expressions, (Expression){root, role});
}

Scope scope_of_step(Step *step) {
    Scope scope = {
        .flow = (Flow *)step->flow, .step = step, .sides = {step_input_columns(step, 0)}};
    if (step_is(step, JOIN_STEPS) || (step->kind == STEP_ASSERT && step->inputs.count > 1))
        scope.sides[1] = step_input_columns(step, 1);
    // The columns of further inputs are in scope too, but are not followed.
    scope.sides[1].is_partial |=
        step->inputs.count > (step_is(step, JOIN_STEPS | KIND(STEP_ASSERT)) ? 2 : 1);
    return scope;
}

void resolve_again(Step *step, const Node *expression, const Column *matched) {
    Scope scope = scope_of_step(step);
    scope.matched = matched;
    scope.in_pattern = matched != NULL;
    VEC_EACH (Expression, local, step->expressions) {
        if (local.role != ROLE_LOCAL)
            break;
        map_add(&scope.flow->arena, &scope.locals, local.root->parent->text, local.root->parent);
    }
    resolve_tree(&scope, expression);
}
