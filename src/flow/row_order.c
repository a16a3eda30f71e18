// Whose order a stream carries, how its rows are spread, and who could notice a change in either.
#include "base/hazard.h"
#include "flow/passes.h"
#include "flow/query.h"
#include "flow/sink.h"
#include "flow/values/values.h"
#include "syntax/sql/scanner.h"

static bool goes_on_after_errors(const Step *sink) {
    return step_property(sink, "errorHandlingOption") &&
           !name_is(step_text(sink, "errorHandlingOption"), "stopOnFirstError");
}

// Text that differs here may be one key to a database that ignores case or trailing spaces, and a
// fraction or a time may be rounded.
static bool is_exact_key(const Type *type) {
    return type_is_whole(type) || type_is(type, TYPE_DATE);
}

static bool changes_each_row_once(Arena *arena, const Step *sink) {
    KeyColumns keys = sink_key_columns(arena, sink);
    VEC_EACH (const Column *, key, keys)
        if (HAZARD(!is_exact_key(key->type)))
            return false;
    return !HAZARD(!keys.count) &&
           !HAZARD(!stream_is_unique_on(&sink->outputs.items[0], keys.items, keys.count));
}

// Rejected rows go to files, whose number and order follow the partitions.
static bool sink_reads_order(Arena *arena, const Step *sink) {
    return HAZARD(!store_is_relational(sink->store.kind)) ||
           (HAZARD(sink_changes_rows(sink) != ANSWER_NO) && !changes_each_row_once(arena, sink)) ||
           HAZARD(step_flag(sink, "outputRejectedData") != ANSWER_NO) ||
           HAZARD(step_flag(sink, "outputAssertFailedRows") != ANSWER_NO) ||
           HAZARD(goes_on_after_errors(sink));
}

static bool has_sort_key(const Step *step) {
    NODE_EACH (item, step->body)
        if (node_is_sort_key(item) && !HAZARD(node_is_constant(step->flow, item->first)))
            return true;
    return false;
}

// An aggregate whose only use of order is to pick from groups that have one row.
static bool picks_from_single_rows(Arena *arena, const Step *step) {
    if (step->kind != STEP_AGGREGATE ||
        HAZARD(step->uses & (USES_HIDDEN | USES_LIBRARY | USES_CACHE)))
        return false;
    VEC_EACH (Expression, expression, step->expressions) {
        NODE_WALK (node, expression.root) {
            const Function *function = node_function(step->flow, node);
            if (function && !function->is_deterministic &&
                HAZARD(!name_in(function->name, "first last collect collectUnique")))
                return false;
        }
    }
    KeyColumns keys = {0};
    NODE_EACH (key, step_clause(step, "groupBy"))
        VEC_PUSH(arena, keys, node_column(step->flow, key));
    return !HAZARD(!stream_is_unique_on(step_input(step, 0), keys.items, keys.count));
}

static bool reads_order(Arena *arena, const Step *step) {
    if ((HAZARD(step->uses & USES_ORDER) && !picks_from_single_rows(arena, step)) ||
        HAZARD(!step_has(step, IGNORES_ORDER)))
        return true;
    // Without a key, rows are ranked as they arrive.
    if (step_has(step, SORTS) && step->kind != STEP_SORT && HAZARD(!has_sort_key(step)))
        return true;
    // A parameter may be an expression, such as first(a).
    if (step_has(step, SORTS | REGROUPS) && step_has(step, MAY_AGGREGATE) &&
        HAZARD(step->uses & USES_PARAMETER))
        return true;
    switch (step->kind) {
    case STEP_SINK:
        return sink_reads_order(arena, step);
    case STEP_SORT:
        return HAZARD(step_flag(step, "partitionLevel") != ANSWER_NO);
    case STEP_LOOKUP:
        return HAZARD(lookup_picks_one(step));
    case STEP_ASSERT:
        return HAZARD(step_clause(step, "expectUnique") != NULL);
    case STEP_WINDOW:
        // A frame of rows falls differently among ties, and the default frame may be one.
        return HAZARD(step->uses & USES_AGGREGATE);
    default:
        return false;
    }
}

// A setting is worked out before any row is read.
static bool has_parameter_in_row_expression(const Step *step) {
    VEC_EACH (Expression, expression, step->expressions)
        if (expression.role != ROLE_PROPERTY &&
            (node_uses(step->flow, expression.root) & USES_PARAMETER))
            return true;
    return false;
}

bool step_repartitions(const Step *step) {
    return step->partitioning.clause && !step->partitioning.is_single;
}

// A computed count may be 1, and key partitioning may keep the order within each key.
static bool surely_scatters(const Step *step) {
    Partitioning partitioning = step->partitioning;
    return step_repartitions(step) && !HAZARD(partitioning.count < 2) &&
           !HAZARD(partitioning.scheme < PARTITION_HASH || partitioning.scheme > PARTITION_RANGE);
}

static bool broadcast_is(const Step *join, const char *choices) {
    return name_in(step_text(join, "broadcast"), choices);
}

// The side that is not broadcast stays where it is. An automatic broadcast promises nothing.
static bool may_be_streamed(const Input *input) {
    const Step *join = input->reader;
    return step_property(join, "broadcast") &&
           !broadcast_is(join, input->index ? "auto none off right" : "auto none off left");
}

// Whether the rows of that input may leave the step in the order in which they came.
static bool may_keep_order(const Input *input) {
    const Step *reader = input->reader;
    if (step_has(reader, SORTS | REGROUPS) || surely_scatters(reader))
        return false;
    return !step_has(reader, MATCHES) || HAZARD(may_be_streamed(input));
}

// Whether the reader lays that input's rows out anew, whatever their size.
static bool input_is_surely_shuffled(const Input *input) {
    const Step *reader = input->reader;
    if (step_has(reader, MATCHES))
        return !HAZARD(!broadcast_is(reader, "off"));
    return step_has(reader, SORTS | REGROUPS);
}

static void trace_from_above(Flow *flow, Step *step) {
    step->reads_order = reads_order(&flow->arena, step);
    step->may_read_order = step->reads_order || HAZARD(has_parameter_in_row_expression(step));
    step->has_source_partitions = !step->inputs.count;
    VEC_EACH (Input, input, step->inputs) {
        const Step *from = input.stream ? input.stream->step : NULL;
        if (from && !step->ordered_by && may_keep_order(&input))
            step->ordered_by = from->ordered_by;
        step->has_source_partitions |= from && from->has_source_partitions &&
                                       !from->partitioning.clause &&
                                       !input_is_surely_shuffled(&input);
    }
    // A flowlet may have sorted, and a surrogate key numbers rows in the order that they have.
    Str query = step->kind == STEP_SOURCE ? source_query(&flow->arena, step) : (Str){0};
    if (HAZARD(sql_is_ordered(query)) ||
        (!step->ordered_by && HAZARD(!step_has(step, SETS_NO_ORDER))))
        step->ordered_by = step;
    step->may_be_ordered = step->ordered_by || HAZARD(!text_is_known(query));
    VEC_EACH (Input, input, step->inputs)
        step->may_be_ordered |=
            input.stream && input.stream->step->may_be_ordered && may_keep_order(&input);
}

static bool uses_order_of(const Input *input) {
    const Step *reader = input->reader;
    // Such a lookup keeps the first match that it meets, so people sort its right side on purpose.
    if (lookup_picks_one(reader) && input->index == 1)
        return !name_in(step_text(reader, "pickup"), "first last");
    if ((reader->reads_order && reader->kind != STEP_LOOKUP) || reader->kind == STEP_SINK)
        return true;
    // Whether a step repartitions before or after its work is not documented.
    bool is_passed_on =
        step_has(reader, MATCHES) ? may_be_streamed(input) : !step_has(reader, SORTS | REGROUPS);
    return is_passed_on && reader->order_is_used;
}

// The step that undoes the order in which rows arrive at `reader`, on every path from there.
static const Step *loses_order(const Step *reader) {
    if (reader->partitioning.is_single && !step_has(reader, SORTS | REGROUPS))
        return NULL; // someone is keeping it on purpose
    // A file sink's key partitioning lays out folders, and may keep the order within each.
    if (reader->kind == STEP_SINK && step_repartitions(reader))
        return reader->partitioning.scheme == PARTITION_KEY ? NULL : reader;
    if (reader->reads_order || reader->inputs.count > 1)
        return NULL;
    return step_has(reader, SORTS | REGROUPS | IS_STORE) ? reader : reader->order_lost_at;
}

static const Step *where_order_is_lost(const Step *step) {
    if (step_repartitions(step))
        return step;
    VEC_EACH (const Input *, input, step->readers)
        if (!loses_order(input->reader))
            return NULL;
    return step->readers.count ? loses_order(step->readers.items[0]->reader) : NULL;
}

static bool breaks_ties(const Step *reader) {
    if (step_has(reader, SORTS))
        return reader->order_is_used || reader->order_breaks_ties;
    return !step_has(reader, REGROUPS) && reader->order_breaks_ties;
}

static void trace_from_below(Step *step) {
    step->order_lost_at = where_order_is_lost(step);
    step->order_reaches_sink = step_is(step, KIND(STEP_SINK) | KIND(STEP_OUTPUT));
    step->partitions_reach_sink = step->order_reaches_sink;
    VEC_EACH (const Input *, input, step->readers) {
        const Step *reader = input->reader;
        step->order_read_below |= reader->may_read_order || HAZARD(reader->order_read_below);
        step->order_is_used |= uses_order_of(input);
        step->order_breaks_ties |= breaks_ties(reader);
        step->order_reaches_sink |= reader->order_reaches_sink && may_keep_order(input);
        step->partitions_reach_sink |= HAZARD(reader->partitions_reach_sink) &&
                                       !reader->partitioning.clause &&
                                       !input_is_surely_shuffled(input);
    }
}

void flow_trace_order(Flow *flow) {
    VEC_EACH (const Step *, step, flow->ordered)
        trace_from_above(flow, step_under_analysis(step));
    for (size_t i = flow->ordered.count; i-- > 0;)
        trace_from_below(step_under_analysis(flow->ordered.items[i]));
}
