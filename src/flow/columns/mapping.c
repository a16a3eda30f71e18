#include "flow/columns/mapping.h"

#include "base/limits.h"
#include "flow/columns/pattern.h"
#include "flow/columns/resolve.h"
#include "flow/passes.h"

Columns columns_blurred(ColumnPool *pool, Columns columns, bool keep_types) {
    if (keep_types && !columns.has_constants)
        return columns;
    Columns blurred = {.is_partial = columns.is_partial, .drifts = columns.drifts};
    for (size_t i = 0; i < columns.count && pool->remaining; i++) {
        Column column = column_copy(columns_at(columns, i));
        column.is_constant = false;
        column.type = keep_types ? column.type : NULL;
        columns_add(pool, &blurred, column);
    }
    return blurred;
}

// With skipDuplicateMapInputs, a second mapping of one input may leave its name to a later one.
static bool may_be_skipped(Mapping *mapping, const Column *mapped) {
    ColumnPool *pool = mapping->pool;
    if (!mapping->skips_repeated_inputs || !mapped->previous)
        return false;
    pool->pattern_work += mapped->slot;
    for (size_t i = 0; i < mapped->slot && pool->pattern_work <= MAX_COLUMN_PATTERN_WORK; i++)
        if (columns_at(mapping->output, i)->previous == mapped->previous)
            return true;
    return pool->pattern_work > MAX_COLUMN_PATTERN_WORK;
}

static void emit(Mapping *mapping, Column column) {
    bool needs_lookup = mapping->mode != MAPPING_COMPUTES || column.is_uncertain;
    const Column *taken = needs_lookup ? columns_find(mapping->output, column.name) : NULL;
    if (mapping->mode == MAPPING_COMPUTES) {
        if (taken && column.is_uncertain) {
            // It is there either way, with the old value or the new.
            column.type = type_merge(column.type, taken->type);
            column.is_uncertain = taken->is_uncertain;
        }
        columns_put(mapping->pool, &mapping->output, column);
    } else if (!taken || mapping->mode == MAPPING_SELECTS_ALL) {
        columns_add(mapping->pool, &mapping->output, column);
    } else if (taken->is_uncertain || may_be_skipped(mapping, taken)) {
        column.is_uncertain |= !taken->is_uncertain;
        column.type = type_merge(column.type, taken->type);
        column.is_constant = false;
        columns_put(mapping->pool, &mapping->output, column);
    }
}

static Column new_column(const Mapping *mapping, Str name, const Type *type,
                         const Node *definition) {
    return (Column){.name = name,
                    .type = type_is(type, TYPE_NULL) ? NULL : type,
                    .alias = &mapping->step->outputs.items[0],
                    .origin = mapping->step,
                    .definition = definition};
}

void mapping_define(Mapping *mapping, Str name, const Type *type, const Node *definition) {
    emit(mapping, new_column(mapping, name, type, definition));
}

// Only in a bound flow do the types say which arrays a flatten unrolls.
static bool hides_unrolling(const Mapping *mapping) {
    return mapping->step->kind == STEP_FLATTEN && !mapping->step->flow->binding;
}

void mapping_pass(Mapping *mapping, const Column *column, Str name, bool is_uncertain) {
    Column copy = column_copy(column);
    copy.name = name;
    copy.is_uncertain |= is_uncertain;
    copy.alias = &mapping->step->outputs.items[0];
    if (!str_equal(name, column->name))
        copy.origin = mapping->step;
    // Unrolling turns an array into its elements.
    if (hides_unrolling(mapping) && copy.type && copy.type->kind >= TYPE_ARRAY) {
        copy.type = NULL;
        copy.is_constant = false;
    }
    emit(mapping, copy);
}

// Columns that we cannot name appear, and may replace any that we know.
static void lose_track(Mapping *mapping, const Node *item) {
    step_under_analysis(mapping->step)->undecided = item;
    if (mapping->mode == MAPPING_COMPUTES)
        mapping->output = columns_blurred(mapping->pool, mapping->output, false);
    mapping->output.is_partial = true;
}

static void apply_value(Mapping *mapping, Str name, const Node *value, const Node *item) {
    const Flow *flow = mapping->step->flow;
    const Column *column = node_column(flow, value);
    if (column && !(node_uses(flow, value) & USES_UNROLLED) &&
        (mapping->mode != MAPPING_COMPUTES || value == item)) {
        mapping_pass(mapping, column, name, false);
        return;
    }
    bool is_unrolled = mapping->step->kind == STEP_FLATTEN;
    Column made =
        new_column(mapping, name, hides_unrolling(mapping) ? NULL : node_type(flow, value), item);
    made.is_constant = !is_unrolled && node_is_constant(flow, value);
    emit(mapping, made);
}

// Past the limit the flow's columns are no longer tracked, as when there are too many.
static void charge_for(ColumnPool *pool, const Node *expression, size_t columns) {
    NODE_WALK (node, expression)
        pool->pattern_work += columns;
    if (pool->pattern_work > MAX_COLUMN_PATTERN_WORK)
        pool->remaining = 0;
}

// One `name = value` of a pattern, for one column. False when the name cannot be worked out.
static bool apply_to_match(Mapping *mapping, const Node *assignment, const Column *column,
                           bool is_uncertain) {
    Str name = {0};
    charge_for(mapping->pool, assignment->first, 1);
    if (!pattern_name(mapping->pool->arena, (Candidate){mapping->step->flow, column},
                      assignment->first, &name))
        return false;
    const Node *value = node_bare(assignment->first->next);
    bool is_itself = value->kind == NODE_PATTERN_VARIABLE && name_is(value->text, "$$");
    if (is_itself && mapping->mode != MAPPING_COMPUTES) {
        mapping_pass(mapping, column, name, is_uncertain);
        return true;
    }
    if (mapping->step->flow->binding)
        resolve_again(step_under_analysis(mapping->step), value, column);
    const Type *type = is_itself ? column->type : node_type(mapping->step->flow, value);
    Column made = new_column(mapping, name, type, assignment);
    made.previous = column;
    made.is_uncertain = is_uncertain || column->is_uncertain;
    emit(mapping, made);
    return true;
}

// For each(parent, match(...)): the structure's fields, as columns that `parent` defines.
static Columns fields_of(Mapping *mapping, const Node *parent) {
    Columns fields = {0};
    VEC_EACH (Field, field, node_type(mapping->step->flow, parent)->fields)
        columns_add(mapping->pool, &fields, new_column(mapping, field.name, field.type, parent));
    return fields;
}

static void apply_pattern(Mapping *mapping, const Node *each) {
    Columns input = mapping->input;
    const Node *match = each->first;
    const Type *parent =
        mapping->step->flow->binding ? node_type(mapping->step->flow, match) : NULL;
    if (type_is(parent, TYPE_COMPLEX) && parent->fields.count && match->next) {
        input = fields_of(mapping, match);
        match = match->next;
    }
    bool by_expression = node_is_call(match, "patternMatch");
    mapping->output.drifts |= input.drifts;
    mapping->output.is_partial |= input.is_partial;
    bool is_followed = by_expression || node_is_call(match, "match");
    if (is_followed)
        charge_for(mapping->pool, match, input.count);
    bool positions_hold = !input.is_partial && !input.drifts;
    for (size_t i = 0; i < input.count && is_followed && mapping->pool->remaining; i++) {
        const Column *column = columns_at(input, i);
        positions_hold &= !column->is_uncertain;
        Answer matches = by_expression ? ANSWER_UNKNOWN
                                       : pattern_matches((Candidate){mapping->step->flow, column,
                                                                     positions_hold ? i + 1 : 0},
                                                         match->first);
        if (matches == ANSWER_NO)
            continue;
        if (matches == ANSWER_UNKNOWN)
            step_under_analysis(mapping->step)->undecided = each;
        if (!match->next)
            mapping_pass(mapping, column, column->name, matches == ANSWER_UNKNOWN);
        for (const Node *item = match->next; item && is_followed && mapping->pool->remaining;
             item = item->next)
            is_followed = item->kind == NODE_ASSIGNMENT &&
                          apply_to_match(mapping, item, column, matches == ANSWER_UNKNOWN);
    }
    // A pattern can give a drifted column a fixed name, which later steps then use, and which a
    // constant may have had.
    for (const Node *item = match ? match->next : NULL; item && input.drifts; item = item->next) {
        if (item->kind != NODE_ASSIGNMENT || item->first->kind == NODE_PATTERN_VARIABLE)
            continue;
        mapping->output.is_partial = true;
        if (mapping->mode == MAPPING_COMPUTES)
            mapping->output = columns_blurred(mapping->pool, mapping->output, true);
    }
    if (!is_followed)
        lose_track(mapping, each);
}

void mapping_apply(Mapping *mapping, const Node *item) {
    if (node_is_call(item, "each")) {
        apply_pattern(mapping, item);
        return;
    }
    bool is_assignment = item->kind == NODE_ASSIGNMENT;
    const Node *target = is_assignment ? item->first : node_bare(item);
    const Column *column = is_assignment ? NULL : node_column(mapping->step->flow, target);
    if (column)
        apply_value(mapping, column->name, item, item);
    else if (target->kind == NODE_NAME || (!is_assignment && target->kind == NODE_QUALIFIED) ||
             (!is_assignment && target->kind == NODE_FIELD))
        apply_value(mapping, target->text, is_assignment ? target->next : item, item);
    else
        lose_track(mapping, item);
    // In {stream@name} the name is only the last part, and it did not resolve.
    if (!column && !is_assignment && str_contains(target->text, "@"))
        mapping->output.is_partial = true;
}
