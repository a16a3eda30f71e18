#include "spark/run/run.h"

#include "base/path.h"
#include "spark/run/event_log.h"
#include "spark/run/fixes.h"
#include "spark/run/sample.h"
#include "spark/run/skew.h"

#define EXPECTED ".expected.csv"

static void test_rows(Trial *trial, const Step *sink, const Table *rows, Preview *preview) {
    Job *job = trial->job;
    Table expected;
    const char *error =
        sample_load(job, preview->expected_path, NULL, "dflint_expected", &expected);
    error = error ? error : table_compare(job, &expected, rows, true, &preview->difference);
    if (!error)
        return;
    remark(job->arena, trial->failures, at_step(sink), "could not read %s: %s",
           preview->expected_path.bytes, sample_explain(job->arena, preview->expected_path, error));
    preview->expected_path = (Str){0};
    preview->difference = (Difference){0};
}

static bool is_file_name(Str name) {
    return !name_in(name, ". ..") && !strpbrk(name.bytes, "/\\:");
}

static void write_rows(Trial *trial, const Subject *subject, const Step *step, const Table *rows,
                       Preview *preview) {
    Arena *arena = trial->job->arena;
    Str folder = path_join(arena, trial->job->write_folder, path_name(subject->folder));
    Str path = path_join(arena, folder, ARENA_JOIN(arena, preview->name, str(".csv")));
    Str real[2] = {{0}};
    file_real_path(arena, folder.bytes, &real[0]);
    file_real_path(arena, subject->folder.bytes, &real[1]);
    const char *error = NULL;
    if (!is_file_name(preview->name))
        error = "the step's name is not a file's";
    else if (str_equal(real[0], real[1]) && map_get(&trial->samples->by_source, preview->name))
        error = "that is the source's sample";
    else
        error = table_write(trial->job, rows, path);
    if (error)
        remark(arena, trial->failures, at_step(step), "could not write %s: %s", path.bytes, error);
    else
        preview->written_path = path;
}

// The rows are worked out once, so that the preview, the test and the file agree on random values.
static bool show_view(Trial *trial, const Subject *subject, const View *view, FlowResult *result) {
    Job *job = trial->job;
    Arena *arena = job->arena;
    const Step *step = view->stream->step;
    Preview preview = {arena_copy(arena, stream_name(arena, view->stream)), view_is_sink(view)};
    preview.row_doubt = doubt_copy(arena, view->row_doubt);
    Table rows;
    if (!trial_table(trial, view, &rows))
        return false;
    const char *error = session_format(job->session, arena, "CACHE LAZY TABLE dflint_rows AS %s",
                                       table_as_text(job, &rows))
                            .error;
    rows.view = "dflint_rows";
    bool is_shown = trial_check(trial, view, error ? error : table_preview(job, &rows, &preview));
    if (is_shown && preview.is_sink)
        preview.expected_path = subject_file(arena, subject, step->name, EXPECTED);
    if (preview.expected_path.length)
        test_rows(trial, step, &rows, &preview);
    if (is_shown && job->write_folder.length)
        write_rows(trial, subject, step, &rows, &preview);
    if (is_shown)
        VEC_PUSH(arena, result->previews, preview);
    session_run(job->session, arena, str("DROP VIEW IF EXISTS dflint_rows"));
    return is_shown;
}

// Such a test would never run, and so never fail.
static void check_expected_files(Trial *trial, const Subject *subject, const Flow *flow) {
    VEC_EACH (FolderEntry, file, subject->files) {
        if (!name_ends_with(file.name, EXPECTED))
            continue;
        Str name = str_slice(file.name, 0, file.name.length - strlen(EXPECTED));
        bool is_known = false;
        VEC_EACH (const View *, view, trial->translation.views)
            is_known |= view_is_sink(view) && name_equal(view->stream->step->name, name);
        if (!is_known)
            remark(trial->job->arena, trial->failures, at_resource(flow->resource),
                   "%s/%s is for a sink that the flow does not have", subject->folder.bytes,
                   file.name.bytes);
    }
}

static bool is_asked_for(Trial *trial, const View *view) {
    Str wanted = trial->job->step;
    return trial_owns(trial, view) &&
           (name_equal(view->stream->step->name, wanted) ||
            name_equal(stream_name(&trial->arena, view->stream), wanted));
}

static void show_views(Trial *trial, const Subject *subject, const Flow *flow, FlowResult *result) {
    Job *job = trial->job;
    bool is_well = true;
    VEC_EACH (const View *, view, trial->translation.views)
        if (is_well && (job->step.length ? is_asked_for(trial, view) : view_is_sink(view)))
            is_well = show_view(trial, subject, view, result);
    if (is_well && !result->previews.count)
        remark(job->arena, trial->failures, at_resource(flow->resource), "%s",
               job->step.length ? "that step has no rows to show"
                                : "it has no sink; name a step with --step");
    VEC_EACH (const View *, view, trial->translation.views) {
        if (!is_well || (job->step.length && !is_asked_for(trial, view)))
            continue;
        measure_own_partitions(trial, view, result);
        if (job->key.length)
            measure_key(trial, view, result);
    }
    check_expected_files(trial, subject, flow);
}

static FlowResult *run_flow(Job *job, const Subject *subject) {
    FlowResult *result = ARENA_NEW(job->arena, FlowResult);
    const Flow *flow = subject_flow(subject);
    result->name = subject->name;
    result->path = arena_copy(job->arena, flow->resource->document->file->path);
    Samples samples;
    if (!samples_load(job, subject, result, &samples))
        return result;
    Trial trial = {job, &samples, &result->failures};
    if (trial_start(&trial, flow)) {
        trial_note_misfits(&trial, &result->notes);
        show_views(&trial, subject, flow, result);
    }
    trial_release(&trial);
    if (job->compares_fixes && !result->failures.count)
        compare_fixes(job, subject, &samples, result);
    return result;
}

static const char *start_spark(Job *job, Str program) {
    job->progress("starting %s", program.bytes);
    const char *error = session_start(job->session, program, job->compares_fixes);
    Buffer settings = {0};
    for (size_t i = 0; i < spark_setting_count; i++)
        buffer_format(&settings, "%s;\n", spark_settings[i]);
    // Every sample is small enough to broadcast, which would hide the shuffles of real data.
    if (job->compares_fixes)
        buffer_format(&settings,
                      "SET spark.sql.autoBroadcastJoinThreshold=-1;\n"
                      "SET spark.sql.files.minPartitionNum=%d;\n",
                      SAMPLE_PARTITIONS);
    // Otherwise a line with too many or too few fields fails only for some queries.
    buffer_format(&settings,
                  "SET spark.sql.csv.parser.columnPruning.enabled=false;\n" SET_PARTITIONS "%d",
                  SAMPLE_PARTITIONS);
    error = error ? error : session_run(job->session, job->arena, buffer_text(&settings)).error;
    buffer_release(&settings);
    return error ? arena_format(job->arena, "could not start %s: %s", program.bytes, error) : NULL;
}

static const char *stop_spark(Job *job) {
    const char *error = job->measured.count ? event_log_read(job) : NULL;
    job->measured.count = 0;
    session_stop(job->session);
    return error ? arena_format(job->arena, "could not read Spark's event log: %s", error) : NULL;
}

const char *run_flows(Job *job, Str program, Subjects subjects, FlowResults *results) {
    const char *failure = start_spark(job, program);
    VEC_EACH (Subject, subject, subjects) {
        // A flow that ends Spark, as by using up its memory, must not take the others with it.
        if (!failure && job->session->death) {
            failure = stop_spark(job);
            failure = failure ? failure : start_spark(job, program);
        }
        if (failure)
            break;
        job->progress("running %s (%zu of %u)", subject.name.bytes, subject_index + 1,
                      subjects.count);
        VEC_PUSH(job->arena, *results, run_flow(job, &subject));
    }
    const char *unread = stop_spark(job);
    return failure ? failure : unread;
}
