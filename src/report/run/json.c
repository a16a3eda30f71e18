// A run for programs. Values are text or null, so that no digit of a decimal is lost.
#include "base/own_json.h"
#include "report/profile/profile.h"
#include "report/run/run.h"

static json_t *names_json(StrVec names) {
    json_t *array = json_array();
    VEC_EACH (Str, name, names)
        json_array_append_new(array, name.bytes ? json_of_text(name) : json_null());
    return array;
}

static json_t *columns_json(ResultColumns columns) {
    json_t *array = json_array();
    VEC_EACH (ResultColumn, column, columns)
        json_array_append_new(array, json_pack("{so so so}", "name", json_of_text(column.name),
                                               "type", json_of_text(column.type), "doubt",
                                               json_of_message(column.doubt)));
    return array;
}

static json_t *surplus_json(Surplus surplus) {
    json_t *rows = json_array();
    VEC_EACH (ResultRow, row, surplus.first)
        json_array_append_new(rows, json_pack("{so sI}", "values", names_json(row.cells), "copies",
                                              (json_int_t)row.copies));
    return json_pack("{sI so}", "count", (json_int_t)surplus.count, "rows", rows);
}

// Adds the members of `more`, and releases it.
static json_t *with(json_t *object, json_t *more) {
    json_object_update_new(object, more);
    return object;
}

// clang-format off
static json_t *difference_json(const Difference *difference) {
    return json_pack("{sb so so so so so so}",
        "same", !differs(difference),
        "compared", columns_json(difference->compared),
        "not_compared", columns_json(difference->left_out),
        "missing_columns", names_json(difference->lost_columns),
        "extra_columns", names_json(difference->new_columns),
        "missing", surplus_json(difference->lost),
        "extra", surplus_json(difference->added));
}

static json_t *preview_json(const Preview *preview) {
    json_t *rows = json_array();
    VEC_EACH (ResultRow, row, preview->first)
        json_array_append_new(rows, names_json(row.cells));
    json_t *test = !preview->expected_path.length ? json_null() : with(
        json_pack("{so}", "path", json_of_text(preview->expected_path)),
        difference_json(&preview->difference));
    return json_pack("{so sb sI so so so so so}",
        "name", json_of_text(preview->name),
        "sink", preview->is_sink,
        "row_count", (json_int_t)preview->row_count,
        "doubt", json_of_message(preview->row_doubt),
        "columns", columns_json(preview->columns),
        "rows", rows,
        "test", test,
        "written", json_of_optional(preview->written_path));
}

static json_t *spot_json(Spot spot) {
    return json_pack("{so si si so}",
        "path", json_of_text(spot.path),
        "line", (int)spot.at.line,
        "column", (int)spot.at.column,
        "step", json_of_optional(spot.step));
}

static json_t *remarks_json(Remarks remarks) {
    json_t *array = json_array();
    VEC_EACH (Remark, remark, remarks)
        json_array_append_new(array, with(spot_json(remark.spot),
            json_pack("{so}", "message", json_of_message(remark.message))));
    return array;
}

static json_t *work_json(const Work *work) {
    return !work->is_logged ? json_null() : json_pack("{sI sI sf}",
        "shuffle_bytes", (json_int_t)work->shuffle_bytes,
        "files", (json_int_t)work->files,
        "largest_task_share", largest_task_share(work));
}

static json_t *fix_json(const FixTrial *fix) {
    json_t *sinks = json_array();
    VEC_EACH (SinkChange, sink, fix->sinks)
        json_array_append_new(sinks, with(
            json_pack("{so so}", "name", json_of_text(sink.name),
                      "doubt", json_of_message(sink.row_doubt)),
            difference_json(&sink.difference)));
    bool has_run = !fix->failures.count;
    return with(spot_json(fix->spot), json_pack("{ss so sb so so so so so}",
        "rule", fix->rule,
        "title", json_of_message(fix->title),
        "safe", fix->is_safe,
        "kept_rows", has_run ? json_boolean(fix_keeps_rows(fix)) : json_null(),
        "sinks", sinks,
        "before", work_json(fix->before),
        "after", has_run ? work_json(fix->after) : json_null(),
        "errors", remarks_json(fix->failures)));
}

static json_t *partition_rows_json(PartitionRows partitions) {
    Arena arena = {0};
    MeasuredStep step = partitions_as_step(&arena, partitions);
    const Spread *spread = step.spread;
    json_t *json = with(partitions_json(step), json_pack("{so so so}",
        "largest_share", spread->rows > 0 ? json_real(spread->largest / spread->rows) : json_null(),
        "by", json_of_optional(partitions.key),
        "doubt", json_of_message(partitions.doubt)));
    arena_release(&arena);
    return json;
}

static json_t *flow_json(const FlowResult *result) {
    json_t *outputs = json_array();
    VEC_EACH (Preview, preview, result->previews)
        json_array_append_new(outputs, preview_json(&preview));
    json_t *partitions = json_array();
    VEC_EACH (PartitionRows, rows, result->partitions)
        json_array_append_new(partitions, partition_rows_json(rows));
    json_t *fixes = json_array();
    VEC_EACH (FixTrial, fix, result->fixes)
        json_array_append_new(fixes, fix_json(&fix));
    return json_pack("{so so so so so so so}",
        "flow", json_of_text(result->name),
        "path", json_of_text(result->path),
        "outputs", outputs,
        "partitions", partitions,
        "fixes", fixes,
        "notes", remarks_json(result->notes),
        "errors", remarks_json(result->failures));
}
// clang-format on

void write_run_as_json(const Report *report, FlowResults results) {
    json_t *flows = json_array();
    VEC_EACH (const FlowResult *, result, results)
        json_array_append_new(flows, flow_json(result));
    buffer_add_json(report->out, flows, JSON_INDENT(2) | JSON_REAL_PRECISION(6));
    buffer_add_byte(report->out, '\n');
}
