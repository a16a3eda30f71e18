// How many rows a stream can have, and what lies above and below it.
#include "flow/join.h"
#include "flow/passes.h"
#include "flow/query.h"
#include "syntax/sql/scanner.h"

static int64_t input_row_limit(const Step *step, size_t index) {
    const Step *input = step_upstream(step, index);
    return input ? input->row_limit : 0;
}

static int64_t source_row_limit(const Step *source, Str query) {
    const Node *limit = step_property(source, "limit");
    int64_t sampled = 0;
    if (limit && node_integer(limit->first, &sampled) && sampled > 0)
        return sql_row_limit(query) == 1 ? 1 : sampled;
    return sql_row_limit(query);
}

bool step_has_one_group(const Step *step) {
    NODE_EACH (key, step_clause(step, step->kind == STEP_WINDOW ? "over" : "groupBy")) {
        const Node *value = key->kind == NODE_ASSIGNMENT ? key->first->next : key;
        if (node_is_call(value, "each") || !node_is_constant(step->flow, value))
            return false;
    }
    return true;
}

static int64_t row_limit(const Step *step) {
    int64_t limit = input_row_limit(step, 0);
    if (step->uses & USES_UNFOLD)
        return 0;
    switch (step->kind) {
    case STEP_AGGREGATE:
    case STEP_PIVOT:
        return step_has_one_group(step) ? 1 : limit;
    case STEP_JOIN:
        return limit == 1 && input_row_limit(step, 1) == 1 && join_type(step) != JOIN_FULL;
    case STEP_LOOKUP:
        return lookup_adds_no_rows(step) || input_row_limit(step, 1) == 1 ? limit : 0;
    default:
        return step_has(step, ADDS_NO_ROWS) ? limit : 0;
    }
}

static void trace_from_above(Flow *flow, Step *step) {
    VEC_EACH (Input, input, step->inputs) {
        const Step *from = input.stream ? input.stream->step : NULL;
        step->kinds_above |= from ? from->kinds_above | KIND(from->kind) : KIND(STEP_BROKEN);
    }
    step->row_limit = step->kind == STEP_SOURCE
                          ? source_row_limit(step, source_query(&flow->arena, step))
                          : row_limit(step);
}

static void trace_from_below(Step *step) {
    VEC_EACH (const Input *, input, step->readers) {
        const Step *reader = input->reader;
        step->kinds_below |= reader->kinds_below | KIND(reader->kind);
        step->hidden_reader_below |= reader->hidden_reader_below || step_has_hidden_reads(reader);
        if (!step->next_join && step_has(reader, MATCHES))
            step->next_join = input;
        else if (!step->next_join && step_has(reader, ROW_WISE))
            step->next_join = reader->next_join;
    }
}

static bool needs_staging(const Step *step) {
    if (step->store.kind == STORE_SAP)
        return step->kind == STEP_SOURCE;
    return step->store.kind == STORE_SYNAPSE && step_flag(step, "staged") == ANSWER_YES;
}

static void note_stores(Flow *flow, const Step *step) {
    const Flow *flowlet = step->flowlet_flow;
    if (!flow->staged_step)
        flow->staged_step = needs_staging(step) ? step : flowlet ? flowlet->staged_step : NULL;
    bool writes_snowflake = step->kind == STEP_SINK && step->store.kind == STORE_SNOWFLAKE;
    if (!flow->snowflake_sink)
        flow->snowflake_sink = writes_snowflake ? step : flowlet ? flowlet->snowflake_sink : NULL;
    bool is_output = step->store.kind == STORE_CACHE && step_flag(step, "output") != ANSWER_NO;
    if (!flow->output_sink)
        flow->output_sink = is_output ? step : flowlet ? flowlet->output_sink : NULL;
}

void flow_trace_rows(Flow *flow) {
    VEC_EACH (const Step *, step, flow->ordered)
        trace_from_above(flow, step_under_analysis(step));
    for (size_t i = flow->ordered.count; i-- > 0;)
        trace_from_below(step_under_analysis(flow->ordered.items[i]));
    VEC_EACH (const Step *, step, flow->steps)
        note_stores(flow, step);
}
