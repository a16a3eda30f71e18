#include "flow/columns/items.h"

#include "flow/passes.h"

static void resolve_list(Scope *scope, const Node *first, Role role);

static bool is_plain_literal(const Node *value) {
    bool flag = false;
    return value->kind == NODE_STRING || value->kind == NODE_NUMBER || node_boolean(value, &flag);
}

// each(match(condition), name = value, ...)
static void resolve_pattern(Scope *scope, const Node *each, Role role) {
    bool was_in_pattern = scope->in_pattern;
    scope->in_pattern = true;
    scope->step->uses |= USES_HIDDEN;
    NODE_EACH (item, each) {
        if (node_is_call(item, "match") || node_is_call(item, "patternMatch")) {
            resolve_list(scope, item->first, ROLE_PATTERN);
        } else if (item->kind == NODE_ASSIGNMENT) {
            if (item->first->kind != NODE_NAME)
                resolve_expression(scope, item->first, ROLE_PATTERN);
            resolve_expression(scope, item->first->next, role);
        } else if (node_is_call(item, "each")) {
            resolve_pattern(scope, item, role);
        } else {
            resolve_expression(scope, item, ROLE_KEY);
        }
    }
    scope->in_pattern = was_in_pattern;
}

static void resolve_entry(Scope *scope, const Node *item, Role role) {
    if (node_is_call(item, "each")) {
        resolve_pattern(scope, item, role);
    } else if (item->kind == NODE_ASSIGNMENT) {
        if (item->first->kind != NODE_NAME && item->first->kind != NODE_FIELD)
            resolve_expression(scope, item->first, ROLE_PATTERN);
        resolve_expression(scope, item->first->next, role);
    } else if (item->kind != NODE_DECLARATION && item->kind != NODE_PROPERTY) {
        resolve_expression(scope, item, role);
    }
}

static void resolve_list(Scope *scope, const Node *first, Role role) {
    for (const Node *item = first; item; item = item->next)
        resolve_entry(scope, item, role);
}

// Returns false for a call that is no clause.
static bool resolve_clause(Scope *scope, const Node *clause) {
    Str name = clause->text;
    if (name_in(name, "output input partitionBy"))
        return true;
    if (name_is(name, "mapColumn")) {
        resolve_list(scope, clause->first, ROLE_VALUE);
    } else if (name_in(name, "groupBy over asc desc pivotBy ungroupBy unroll unrollMultiple")) {
        resolve_list(scope, clause->first, ROLE_KEY);
    } else if (name_in(name, "insertIf updateIf upsertIf deleteIf")) {
        resolve_list(scope, clause->first, ROLE_CONDITION);
    } else if (name_in(name, "expectTrue expectUnique expectExists") && clause->first) {
        resolve_entry(scope, clause->first,
                      name_is(name, "expectUnique") ? ROLE_KEY : ROLE_CONDITION);
        resolve_list(scope, clause->first->next, ROLE_VALUE);
    } else {
        return false;
    }
    return true;
}

// A local may use the ones before it, and everything else may use them all.
static void resolve_locals(Scope *scope) {
    NODE_EACH (item, scope->step->body) {
        if (item->kind != NODE_LOCAL)
            continue;
        resolve_expression(scope, item->first, ROLE_LOCAL);
        Fact *fact = fact_under_analysis(scope->flow, item);
        fact->type = node_type(scope->flow, item->first);
        fact->uses = node_uses(scope->flow, item->first);
        map_add(&scope->flow->arena, &scope->locals, item->text, item);
    }
}

void resolve_items(Scope *scope) {
    const Step *step = scope->step;
    bool takes_conditions = step_has(step, TAKES_CONDITIONS);
    resolve_locals(scope);
    NODE_EACH (item, step->body) {
        if (item->kind == NODE_PROPERTY) {
            if (!is_plain_literal(item->first))
                resolve_expression(scope, item->first, ROLE_PROPERTY);
        } else if (item->kind == NODE_ASSIGNMENT || node_is_call(item, "each")) {
            resolve_entry(scope, item, ROLE_VALUE);
        } else if (item->kind == NODE_LOCAL ||
                   (item->kind == NODE_CALL && resolve_clause(scope, item))) {
            continue;
        } else if (takes_conditions || node_is_call(item, "ERROR_FUNCTION")) {
            resolve_entry(scope, item, ROLE_CONDITION);
        } else {
            // A clause newer than dflint may read any column, in any order.
            scope->step->uses |= USES_HIDDEN | USES_ORDER;
        }
    }
}

static bool lies_within(const Node *inner, const Node *outer) {
    return outer && outer->span.start <= inner->span.start && inner->span.end <= outer->span.end;
}

void resolve_against_output(Scope *scope, Columns output) {
    const Node *partitioning = scope->step->partitioning.clause;
    if (partitioning) {
        // Whether it acts before or after the step's own work is not documented.
        Scope after = *scope;
        after.sides[0] = output;
        after.sides[1] = (Columns){0};
        after.missing = (Nodes){0};
        resolve_list(&after, partitioning->first, ROLE_KEY);
        VEC_EACH (const Node *, name, after.missing) {
            fact_under_analysis(scope->flow, name)->resolution = NAME_UNDECIDED;
            resolve_column(scope, name);
        }
    }
    // Nor is it documented whether an expression can read a column defined beside it.
    if (step_is(scope->step, KIND(STEP_SELECT) | KIND(STEP_SINK) | KIND(STEP_FLATTEN)))
        return;
    VEC_EACH (const Node *, name, scope->missing) {
        const Column *column = columns_find(output, name->text);
        if (column && column->definition && !lies_within(name, column->definition))
            fact_under_analysis(scope->flow, name)->resolution = NAME_UNDECIDED;
    }
}

void resolve_mapping(Scope *scope, const Node *list) {
    resolve_list(scope, list->first, ROLE_VALUE);
}
