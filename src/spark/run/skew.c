#include "spark/run/skew.h"

#include "base/limits.h"
#include "base/suggest.h"

// Spark's default, for a step that names no count.
enum { DEFAULT_PARTITIONS = 200 };

// `count` is 0 when only Spark knows it.
static void measure(Trial *trial, const View *view, const char *partition, int64_t count,
                    PartitionRows measured, FlowResult *result) {
    Job *job = trial->job;
    const Step *step = view->stream->step;
    if (count > MAX_MEASURED_PARTITIONS) {
        remark(job->arena, &result->notes, at_step(step),
               "more than %d partitions are not measured", MAX_MEASURED_PARTITIONS);
        return;
    }
    Reply reply = session_format(job->session, &trial->arena,
                                 "SELECT p, count(*) FROM (SELECT %s AS p FROM %.*s) WHERE p < %d "
                                 "GROUP BY p",
                                 partition, STR_ARG(view->name), MAX_MEASURED_PARTITIONS);
    if (!trial_check(trial, view, reply.error))
        return;
    do
        VEC_PUSH(job->arena, measured.rows, 0);
    while (measured.rows.count < count);
    VEC_EACH (Str, row, reply.rows) {
        int64_t index = 0;
        int64_t rows = 0;
        if (!str_to_integer(str_next_field(&row, '\t'), &index) || !str_to_integer(row, &rows) ||
            index < 0 || index >= MAX_MEASURED_PARTITIONS)
            continue;
        while (measured.rows.count <= index)
            VEC_PUSH(job->arena, measured.rows, 0);
        measured.rows.items[index] = (double)rows;
    }
    measured.step = arena_copy(job->arena, stream_name(job->arena, view->stream));
    const char *doubt = measured.doubt ? measured.doubt : view->row_doubt;
    measured.doubt = doubt_copy(job->arena, doubt);
    VEC_PUSH(job->arena, result->partitions, measured);
}

static const ViewColumn *column_named(Arena *arena, const View *view, Str name) {
    for (size_t i = 0; i < view->columns.count; i++) {
        const ViewColumn *column = &view->columns.items[i];
        const Stream *alias = column->column ? column->column->alias : NULL;
        if (name_equal(column->name, name) ||
            (alias &&
             name_equal(ARENA_JOIN(arena, alias->step->name, str("@"), column->name), name)))
            return column;
    }
    return NULL;
}

void measure_own_partitions(Trial *trial, const View *view, FlowResult *result) {
    Partitioning partitioning = view->stream->step->partitioning;
    if (partitioning.scheme == PARTITION_KEEP || partitioning.scheme == PARTITION_EXTERNAL)
        return;
    PartitionRows measured = {0};
    for (const Node *key = partitioning.keys; key; key = key->next)
        NODE_WALK (node, key) {
            const ViewColumn *column = column_named(&trial->arena, view, node->text);
            if (column && column->doubt && node->kind != NODE_STRING)
                measured.doubt = column->doubt;
        }
    bool is_by_key = partitioning.scheme == PARTITION_KEY;
    Session *session = trial->job->session;
    if (is_by_key)
        session_format(session, &trial->arena, SET_PARTITIONS "%d", DEFAULT_PARTITIONS);
    measure(trial, view, "spark_partition_id()",
            is_by_key ? DEFAULT_PARTITIONS : partitioning.count, measured, result);
    if (is_by_key)
        session_format(session, &trial->arena, SET_PARTITIONS "%d", SAMPLE_PARTITIONS);
}

void measure_key(Trial *trial, const View *view, FlowResult *result) {
    Arena *arena = trial->job->arena;
    const Step *step = view->stream->step;
    PartitionRows measured = {.key = trial->job->key};
    Str hashed = str("");
    for (Str rest = measured.key; rest.length;) {
        Suggestion suggestion = {.wanted = str_trim(str_next_field(&rest, ','))};
        const ViewColumn *column = column_named(arena, view, suggestion.wanted);
        if (!column) {
            VEC_EACH (ViewColumn, other, view->columns)
                suggestion_offer(&suggestion, other.name);
            remark(arena, &result->failures, at_step(step), "it has no column \"%.*s\"%s",
                   STR_ARG(suggestion.wanted),
                   suggestion.best.length
                       ? arena_format(arena, "; did you mean \"%.*s\"?", STR_ARG(suggestion.best))
                       : "");
            return;
        }
        measured.doubt = column->doubt ? column->doubt : measured.doubt;
        hashed = ARENA_JOIN(arena, hashed, str(hashed.length ? ", " : ""), column->sql);
    }
    int64_t count = step->partitioning.count > 1 ? step->partitioning.count : DEFAULT_PARTITIONS;
    // This is how Spark itself places a row.
    measure(trial, view,
            arena_format(arena, "pmod(hash(%.*s), %lld)", STR_ARG(hashed), (long long)count), count,
            measured, result);
}
