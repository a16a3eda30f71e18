// The sets of columns that are unique in each stream. Safe fixes rest on these.
#include "base/hazard.h"
#include "base/limits.h"
#include "flow/join.h"
#include "flow/values/carry.h"
#include "flow/values/values.h"

typedef struct {
    Flow *flow;
    const Step *step;
    Stream *output;
} Keying;

static bool has_slot(Key key, uint32_t slot) {
    VEC_EACH (uint32_t, held, key)
        if (held == slot)
            return true;
    return false;
}

static bool includes(Key key, Key part) {
    VEC_EACH (uint32_t, slot, part)
        if (!has_slot(key, slot))
            return false;
    return true;
}

static bool is_unique(const Stream *stream, Key columns) {
    VEC_EACH (Key, key, stream->keys)
        if (includes(columns, key))
            return true;
    return false;
}

bool stream_is_unique_on(const Stream *stream, const Column *const *columns, size_t count) {
    uint32_t slots[MAX_KEY_COLUMNS];
    Key named = {slots};
    for (size_t i = 0; i < count && named.count < MAX_KEY_COLUMNS; i++)
        if (stream_holds(stream, columns[i]))
            slots[named.count++] = columns[i]->slot;
    return stream && is_unique(stream, named);
}

// A column that has one value tells no rows apart, so the others do.
static void add_key(const Keying *at, Key columns) {
    Key key = {0};
    VEC_EACH (uint32_t, slot, columns) {
        Datum constant;
        const Column *column = columns_at(at->output->columns, slot);
        if (!value_constant(stream_value(at->output, column), &constant))
            VEC_PUSH(&at->flow->arena, key, slot);
    }
    if (at->output->keys.count < MAX_STREAM_KEYS && key.count <= MAX_KEY_COLUMNS &&
        !is_unique(at->output, key))
        VEC_PUSH(&at->flow->arena, at->output->keys, key);
}

// Whether that column of the output has the values of `from`, a column of an input.
static bool is_copy(const Step *step, const Column *column, size_t side, const Column *from) {
    Carried carried = carried_into(step, column);
    if (carried.value && !(node_uses(step->flow, carried.value) & USES_HIDDEN))
        carried.column = node_column(step->flow, carried.value);
    // Which value a name has that is assigned beside its use is not documented.
    const Column *beside = carried.value ? columns_find(step_columns(step), from->name) : NULL;
    return carried.column == from && carried.side == side &&
           (!beside || beside == column || carried_into(step, beside).column == from);
}

static const Column *find_copy(const Keying *at, size_t side, const Column *from, bool backward) {
    Columns output = at->output->columns;
    for (size_t i = 0; i < output.count && at->flow->value_budget; i++, at->flow->value_budget--) {
        const Column *column = columns_at(output, backward ? output.count - 1 - i : i);
        if (is_copy(at->step, column, side, from))
            return column;
    }
    return NULL;
}

// A key may be there twice, under its old name and a new one.
static void carry_keys(const Keying *at, size_t side) {
    const Stream *input = step_input(at->step, side);
    for (size_t i = 0; input && i < (size_t)input->keys.count * 2; i++) {
        Key key = input->keys.items[i / 2];
        Key carried = {0};
        VEC_EACH (uint32_t, slot, key) {
            const Column *copy = find_copy(at, side, columns_at(input->columns, slot), i % 2);
            if (copy)
                VEC_PUSH(&at->flow->arena, carried, copy->slot);
        }
        if (carried.count == key.count)
            add_key(at, carried);
    }
}

// The output's columns for the items of groupBy or over. False when one of them is not there.
static bool group_columns(const Keying *at, const char *clause, Key *key) {
    NODE_EACH (item, step_clause(at->step, clause)) {
        bool is_assigned = item->kind == NODE_ASSIGNMENT;
        const Column *read = is_assigned ? NULL : node_column(at->flow, item);
        const Column *made = NULL;
        if (is_assigned)
            made = columns_find(at->output->columns, item->first->text);
        else if (read && !(node_uses(at->flow, item) & USES_HIDDEN))
            made = find_copy(at, 0, read, false);
        // Two keys of one name, or an output that takes a key's name, hide a key.
        if (!made || HAZARD(is_assigned && made->definition != item))
            return false;
        VEC_PUSH(&at->flow->arena, *key, made->slot);
    }
    return true;
}

static void add_row_numbers(const Keying *at) {
    NODE_EACH (item, at->step->body) {
        if (item->kind != NODE_ASSIGNMENT ||
            !node_is_call(node_bare(item->first->next), "rowNumber"))
            continue;
        const Column *number = columns_find(at->output->columns, item->first->text);
        Key key = {0};
        if (!number || number->definition != item || !group_columns(at, "over", &key))
            continue;
        VEC_PUSH(&at->flow->arena, key, number->slot);
        add_key(at, key);
    }
}

static void add_generated(const Keying *at) {
    const Node *declaration = node_child(step_clause(at->step, "output"), 0);
    const Column *column =
        declaration ? columns_find(at->output->columns, declaration->text) : NULL;
    const Node *stride = step_property(at->step, "stepValue");
    int64_t by = 1;
    if (!column || HAZARD(stride && !(node_integer(stride->first, &by) && by)))
        return;
    uint32_t slot = column->slot;
    add_key(at, (Key){&slot, 1});
}

static void trace_joined(const Keying *at) {
    const Step *step = at->step;
    JoinType type = join_type(step);
    // The side that is filled with nulls has those more than once.
    if (!HAZARD(type != JOIN_INNER && type != JOIN_LEFT) &&
        (lookup_adds_no_rows(step) || join_side_is_unique(&at->flow->arena, step, 1)))
        carry_keys(at, 0);
    if ((type == JOIN_INNER || type == JOIN_RIGHT) &&
        join_side_is_unique(&at->flow->arena, step, 0))
        carry_keys(at, 1);
}

static void trace_stream(const Keying *at) {
    const Step *step = at->step;
    Key group = {0};
    if (step_has(step, REGROUPS)) {
        if (step->kind == STEP_AGGREGATE && group_columns(at, "groupBy", &group))
            add_key(at, group);
    } else if (step_table[step->kind].columns == COLUMNS_JOINED) {
        trace_joined(at);
    } else if (!HAZARD(!step_has(step, ADDS_NO_ROWS))) {
        carry_keys(at, 0);
    }
    if (step->kind == STEP_WINDOW)
        add_row_numbers(at);
    else if (step->kind == STEP_KEY_GENERATE)
        add_generated(at);
}

void trace_keys(Flow *flow, Step *step) {
    // A parameter or expr() may hold unfold().
    bool computes = step_table[step->kind].columns == COLUMNS_ASSIGNED || step_has(step, REGROUPS);
    if (HAZARD(step->uses & USES_UNFOLD) || HAZARD(computes && step_has_hidden_reads(step)) ||
        HAZARD(step_may_overwrite(step)) || !step_has(step, NAMES_WHAT_IT_READS))
        return;
    for (size_t i = 0; i < step->outputs.count; i++)
        trace_stream(&(Keying){flow, step, &step->outputs.items[i]});
}
