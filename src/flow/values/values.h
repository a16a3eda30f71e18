// What is known of the values in a flow, and of the rows that they tell apart. Parameters, late
// binding and whatever a source reads are unknown.
#pragma once

#include "flow/flow.h"
#include "flow/values/value.h"

// On every row that reaches the node's step.
static inline const Value *node_value(const Flow *flow, const Node *node) {
    return node ? node_fact(flow, node)->value : NULL;
}

static inline bool stream_holds(const Stream *stream, const Column *column) {
    return stream && column && column->slot < stream->columns.count &&
           columns_at(stream->columns, column->slot) == column;
}

// NULL also for a column that the stream does not hold.
static inline const Value *stream_value(const Stream *stream, const Column *column) {
    return stream && stream->values && stream_holds(stream, column) ? stream->values[column->slot]
                                                                    : NULL;
}

// Whether no two rows of the stream agree in all these columns. Two nulls agree.
bool stream_is_unique_on(const Stream *stream, const Column *const *columns, size_t count);

// Whether the flow's own logic lets no row into the stream.
static inline bool stream_is_empty(const Stream *stream) {
    return stream && stream->is_empty;
}
