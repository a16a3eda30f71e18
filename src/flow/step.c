// Questions about one step that its own statement answers.
#include "flow/flow.h"

#define STEP_ROW(x, name, keyword, noun, inputs, columns, traits)                                  \
    {keyword, noun, inputs, COLUMNS_##columns, traits},
const StepRow step_table[STEP_KIND_COUNT] = {STEP_TABLE(STEP_ROW, )};

StepKind step_kind_of_keyword(Str keyword) {
    for (StepKind kind = 0; kind < STEP_KIND_COUNT && keyword.length; kind++)
        if (name_is(keyword, step_table[kind].keyword))
            return kind;
    return STEP_UNKNOWN;
}

const char *step_keyword(StepKind kind) {
    return step_table[kind].keyword;
}

const char *step_noun(const Step *step) {
    return step_table[step->kind].noun;
}

const Step *flow_step(const Flow *flow, Str name) {
    return map_get(&flow->steps_by_name, name);
}

Str flow_source(const Flow *flow, const Node *node) {
    return str_span(flow->script->text, node->span);
}

Span step_name_span(const Step *step) {
    return node_name_span(step->flow->script, step->statement->name);
}

Span step_keyword_span(const Step *step) {
    return step->body ? node_name_span(step->flow->script, step->body) : step_name_span(step);
}

const Node *step_item(const Step *step, NodeKind kind, Str name) {
    NODE_EACH (item, step->body)
        if (name_equal(item->text, name) && item->kind == kind)
            return item;
    return NULL;
}

const Step *step_upstream(const Step *step, size_t index) {
    const Stream *stream = step_input(step, index);
    return stream ? stream->step : NULL;
}

Columns step_input_columns(const Step *step, size_t index) {
    const Stream *stream = step_input(step, index);
    return stream ? stream->columns : columns_unknown();
}

Columns step_columns(const Step *step) {
    return step->outputs.items[0].columns;
}

Str stream_name(Arena *arena, const Stream *stream) {
    Str step = script_spell_name(arena, stream->step->name);
    if (!stream->name)
        return step;
    Str output = script_spell_name(arena, stream->name->text);
    return ARENA_JOIN(arena, step, str("@"), output);
}

// Despite its name, "disjoint: true" sends a row to every output whose condition holds.
bool split_takes_first(const Step *split) {
    return step_property(split, "disjoint") && step_flag(split, "disjoint") == ANSWER_NO;
}

bool lookup_picks_one(const Step *step) {
    return step->kind == STEP_LOOKUP && step_flag(step, "multiple") != ANSWER_YES;
}

bool lookup_adds_no_rows(const Step *step) {
    return step->kind == STEP_LOOKUP && step_flag(step, "multiple") == ANSWER_NO &&
           name_in(step_text(step, "pickup"), "any first last");
}

bool property_names_columns(const Node *property) {
    Str name = property->text;
    return name_in(name, "keys partitionKey rowRelativeUrl") || name_ends_with(name, "Column");
}

bool step_has_hidden_reads(const Step *step) {
    if (step->kind == STEP_UNION)
        return step_flag(step, "byName") != ANSWER_YES;
    VEC_EACH (Expression, expression, step->expressions)
        if ((node_uses(step->flow, expression.root) & USES_PARAMETER) &&
            (expression.role != ROLE_PROPERTY || property_names_columns(expression.root->parent)))
            return true;
    return (step->uses & USES_HIDDEN) || !step_has(step, NAMES_WHAT_IT_READS);
}

bool step_has_side_effect(const Step *step) {
    NODE_EACH (item, step->body) {
        bool is_on = true;
        node_boolean(item->first, &is_on);
        if (item->kind == NODE_PROPERTY && is_on &&
            name_in(item->text, "purgeFiles moveFiles abort enableCdc enableNativeCdc "
                                "enableChangeFeed procedureName"))
            return true;
    }
    return !step_has(step, NO_SIDE_EFFECT) || step->store.kind == STORE_SAP ||
           name_is(step_text(step, "format"), "procedure");
}
