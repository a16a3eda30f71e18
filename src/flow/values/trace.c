// Carries what is known of each column's values through the steps.
#include "base/limits.h"
#include "flow/columns/late.h"
#include "flow/join.h"
#include "flow/passes.h"
#include "flow/values/assume.h"
#include "flow/values/carry.h"
#include "flow/values/evaluate.h"

typedef struct {
    Flow *flow;
    const Step *step;
    Stream *output;
    const Assumption *known; // of the rows that get there
    const Value *padding;    // the null that the step fills in
    const Value *padded;     // that, or anything
    bool pads[2];            // which inputs' columns it may do that for
    Nodes unrolled;          // the arrays of a flatten
    bool marks_copies_apart; // an alter row may mark only one of the rows that repeat a value
} Passage;

static Value *changed(const Passage *at, const Value *value) {
    Value *copy = ARENA_NEW(&at->flow->arena, Value);
    if (value)
        *copy = *value;
    return copy;
}

// Evidence is about some of the rows, and those may be the ones that the step drops.
static bool may_drop_rows(const Step *step) {
    if (step_table[step->kind].columns == COLUMNS_JOINED)
        return join_type(step) != JOIN_LEFT && join_type(step) != JOIN_FULL;
    return step_has(step, TAKES_CONDITIONS | REGROUPS);
}

static bool multiplies_rows(const Step *step) {
    return step_is(step, KIND(STEP_FLATTEN) | KIND(STEP_UNPIVOT)) || step->uses & USES_UNFOLD;
}

// Whether the flatten gives each row its own value of this path.
static bool is_unrolled(const Passage *at, const Node *path) {
    path = node_bare(path);
    VEC_EACH (const Node *, array, at->unrolled)
        if (path_starts_with(path, array))
            return true;
    while (path->kind == NODE_FIELD)
        path = path->first;
    return !at->unrolled.count || !node_column(at->flow, path);
}

static const Value *passed_value(const Passage *at, Carried from) {
    const Value *value = stream_value(step_input(at->step, from.side), from.column);
    for (const Assumption *known = at->known; known; known = known->older) {
        Uses uses = node_uses(at->flow, known->subject);
        if (node_column(at->flow, known->subject) == from.column && !(uses & USES_HIDDEN) &&
            ((uses & USES_RIGHT) != 0) == from.side) {
            value = known->value;
            break;
        }
    }
    if (value && (value->nulled_by || value->repeated_by) &&
        (at->marks_copies_apart || may_drop_rows(at->step))) {
        Value *doubted = changed(at, value);
        doubted->repeated_by = NULL;
        doubted->nulled_by = at->marks_copies_apart ? value->nulled_by : NULL;
        value = doubted;
    }
    if (!multiplies_rows(at->step))
        return value;
    // What has no plain type may be the array that is unrolled.
    if (!from.column->type || from.column->type->kind >= TYPE_ARRAY)
        return NULL;
    Value *repeated = changed(at, value);
    repeated->repeated_by = at->step;
    return repeated;
}

// The step that repeats every column that the expression reads, if there is nothing else in it.
static const Step *repeating_step(const Flow *flow, const Node *expression) {
    const Step *step = NULL;
    if (node_uses(flow, expression) & ~(Uses)(USES_COLUMN | USES_VARYING_COLUMN | USES_LEFT))
        return NULL;
    NODE_WALK (node, expression) {
        const Column *column = node_column(flow, node);
        const Value *value = node_value(flow, node);
        if (!column || column->is_constant)
            continue;
        if (!value || !value->repeated_by || (step && step != value->repeated_by))
            return NULL;
        step = value->repeated_by;
    }
    return step;
}

static bool marks_copies_apart(const Step *alter_row) {
    VEC_EACH (Expression, expression, alter_row->expressions)
        if (expression.role == ROLE_CONDITION &&
            !node_is_constant(alter_row->flow, expression.root) &&
            !repeating_step(alter_row->flow, expression.root))
            return true;
    return false;
}

static const Value *assigned_value(const Passage *at, const Node *expression) {
    const Value *value = node_value(at->flow, expression);
    const Step *repeating = multiplies_rows(at->step) || may_drop_rows(at->step)
                                ? NULL
                                : repeating_step(at->flow, expression);
    if (repeating == (value ? value->repeated_by : NULL))
        return value;
    Value *marked = changed(at, value);
    marked->repeated_by = repeating;
    return marked;
}

// Of a column that the step makes without an expression that we can evaluate.
static const Value *made_value(const Passage *at, const Column *column) {
    const Step *step = at->step;
    const Node *item = column->origin == step ? column->definition : NULL;
    if (!item || node_is_call(item->parent, "each"))
        return NULL;
    if (step->kind == STEP_FLATTEN)
        return is_unrolled(at, item->kind == NODE_ASSIGNMENT ? item->first->next : item)
                   ? NULL
                   : changed(at, &(Value){.repeated_by = step});
    if (!step_is(step, KIND(STEP_RANK) | KIND(STEP_KEY_GENERATE)))
        return NULL;
    Value *number = changed(at, &(Value){NULLS_NEVER, .settled_by = step});
    number->low.at = step->kind == STEP_RANK ? datum_integer(1) : number->low.at;
    return number;
}

static const Value *united_value(const Passage *at, const Column *column) {
    Answer by_name = step_flag(at->step, "byName");
    const Value *value = NULL;
    for (size_t i = 0; i < at->step->inputs.count; i++) {
        Columns input = step_input_columns(at->step, i);
        bool is_open = input.is_partial || input.drifts;
        const Column *like = by_name == ANSWER_YES        ? columns_find(input, column->name)
                             : column->slot < input.count ? columns_at(input, column->slot)
                                                          : NULL;
        if (!at->flow->value_budget || !by_name ||
            (like ? column_namesake(like) != NULL : is_open) || (by_name == ANSWER_NO && is_open))
            return NULL;
        at->flow->value_budget--;
        const Value *part = like ? stream_value(step_input(at->step, i), like) : at->padding;
        value = i ? value_either(&at->flow->arena, value, part) : part;
    }
    return value_converted(&at->flow->arena, value, column->type);
}

static const Value *output_value(Passage *at, const Column *column) {
    if (at->step->kind == STEP_UNION)
        return united_value(at, column);
    Carried from = carried_into(at->step, column);
    if (!from.column)
        return from.value ? assigned_value(at, from.value) : made_value(at, column);
    const Value *value = passed_value(at, from);
    if (!at->pads[from.side])
        return value;
    if (value)
        return value_either(&at->flow->arena, at->padding, value);
    if (!at->padded)
        at->padded = value_either(&at->flow->arena, at->padding, NULL);
    return at->padded;
}

static void fill_stream(Passage *at) {
    Flow *flow = at->flow;
    Columns columns = at->output->columns;
    size_t cost = (size_t)columns.count *
                  (1 + (at->known ? at->known->count / 8 : 0) + at->unrolled.count / 8);
    if (at->output->is_empty || cost > flow->value_budget)
        return;
    flow->value_budget -= cost;
    for (size_t i = 0; i < columns.count; i++) {
        const Value *value = output_value(at, columns_at(columns, i));
        if (value && !at->output->values)
            at->output->values = ARENA_ARRAY(&flow->arena, const Value *, columns.count);
        if (value)
            at->output->values[i] = value;
    }
}

static const Node *only_condition(const Step *step) {
    const Node *condition = NULL;
    VEC_EACH (Expression, expression, step->expressions) {
        if (expression.role == ROLE_CONDITION && condition)
            return NULL;
        condition = expression.role == ROLE_CONDITION ? expression.root : condition;
    }
    return condition;
}

static void pass_matched(Passage *at) {
    const Step *step = at->step;
    bool filters = step->kind == STEP_FILTER ||
                   (step->kind == STEP_EXISTS && step_flag(step, "negate") == ANSWER_NO);
    JoinType type = filters ? JOIN_INNER : join_type(step);
    bool is_inner = type == JOIN_INNER || type == JOIN_CROSS;
    if (type == JOIN_UNKNOWN)
        return;
    at->pads[0] = !is_inner && type != JOIN_LEFT;
    at->pads[1] = !is_inner && type != JOIN_RIGHT;
    const Node *condition = is_inner ? only_condition(step) : NULL;
    Reasoner reasoner = {&at->flow->arena, step};
    if (condition && join_compares_exactly(step))
        at->output->is_empty |= !assume(&reasoner, condition, TRUTH_TRUE, &at->known);
    fill_stream(at);
}

static void pass_split(Passage *at) {
    Step *step = step_under_analysis(at->step);
    bool takes_first = split_takes_first(step);
    Reasoner reasoner = {&at->flow->arena, step};
    const Assumption *unmatched = NULL;
    bool can_miss = true;
    size_t index = 0;
    VEC_EACH (Expression, expression, step->expressions) {
        if (expression.role != ROLE_CONDITION || index == step->outputs.count)
            continue;
        at->output = &step->outputs.items[index++];
        at->known = takes_first ? unmatched : NULL;
        at->output->is_empty |= (takes_first && !can_miss) ||
                                !assume(&reasoner, expression.root, TRUTH_TRUE, &at->known);
        fill_stream(at);
        can_miss = can_miss && assume(&reasoner, expression.root, TRUTH_NOT_TRUE, &unmatched);
    }
    if (index + 1 != step->outputs.count)
        return;
    at->output = &step->outputs.items[index];
    at->known = unmatched;
    at->output->is_empty |= !can_miss;
    fill_stream(at);
}

static void trace_outputs(Flow *flow, Step *step) {
    Passage at = {flow, step, &step->outputs.items[0]};
    const Stream *input = step_input(step, 0);
    bool stays_empty =
        stream_is_empty(input) && step_has(step, ADDS_NO_ROWS) && !step_has(step, REGROUPS);
    for (size_t i = 0; i < step->outputs.count; i++)
        step->outputs.items[i].is_empty = stays_empty;
    if (!input || !step_has(step, UNDERSTOOD) || step_may_overwrite(step))
        return;
    at.marks_copies_apart = step->kind == STEP_ALTER_ROW && marks_copies_apart(step);
    if (step->kind == STEP_FLATTEN)
        at.unrolled = unrolled_paths(&flow->arena, step);
    if (step->inputs.count > 1)
        at.padding = changed(&at, &(Value){NULLS_ALWAYS, .nulled_by = step});
    if (step->kind == STEP_SPLIT)
        pass_split(&at);
    else if (step_has(step, TAKES_CONDITIONS))
        pass_matched(&at);
    else
        fill_stream(&at);
}

static void evaluate_all(Flow *flow, Arena *scratch, const Step *step, bool of_partitioning) {
    const Node *partitioning = step->partitioning.clause;
    bool is_inexact = step_has(step, MATCHES) && !join_compares_exactly(step);
    Literals literals = {.strings.match_case = true, .numbers.match_case = true};
    VEC_EACH (Expression, expression, step->expressions)
        if (expression.role != ROLE_PROPERTY &&
            !(is_inexact && expression.role == ROLE_CONDITION) &&
            (partitioning && expression.root->parent == partitioning) == of_partitioning)
            evaluate_expression(flow, scratch, step, &literals, expression.root);
}

void flow_trace_values(Flow *flow) {
    Arena scratch = {0};
    flow->value_budget = MAX_TRACKED_VALUES;
    VEC_EACH (const Step *, step, flow->ordered) {
        evaluate_all(flow, &scratch, step, false);
        trace_outputs(flow, step_under_analysis(step));
        trace_keys(flow, step_under_analysis(step));
        if (step->partitioning.keys)
            evaluate_all(flow, &scratch, step, true);
    }
    arena_release(&scratch);
}
