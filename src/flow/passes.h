// The passes that build a Flow, in the order that flow_set.c runs them. Rules do not include this.
#pragma once

#include "flow/flow.h"

// graph.c: reads and parses the script, makes the steps, connects and orders them.
Flow *flow_read(const Resource *resource);

// propagate.c: the columns of every stream, and the facts of every expression.
void flow_trace_columns(Flow *flow);

// The same step by step, and before a compose step the columns that it passes on, for binding.c.
ColumnPool flow_start_columns(Flow *flow);
void flow_trace_step_columns(Flow *flow, ColumnPool *pool, Step *step);
void flow_map_to_flowlet(Flow *flow, ColumnPool *pool, Step *compose);

// values/trace.c: what is known of the values of each column and expression, and the keys of each
// stream.
void flow_trace_values(Flow *flow);

// row_count.c: row counts, and what lies above and below each step.
void flow_trace_rows(Flow *flow);

// row_order.c: row order and partitions.
void flow_trace_order(Flow *flow);

static inline Fact *fact_under_analysis(Flow *flow, const Node *node) {
    Fact **fact = &flow->facts[node->id];
    if (!*fact)
        *fact = ARENA_NEW(&flow->arena, Fact);
    return *fact;
}

// The passes fill in steps that the flow lists as constant for everyone else.
static inline Step *step_under_analysis(const Step *step) {
    return (Step *)step;
}
