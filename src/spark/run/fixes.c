#include "spark/run/fixes.h"

#include "rule/rule.h"
#include "spark/run/event_log.h"

typedef struct {
    FixTrial trial;
    size_t document;
    Edits edits;
} Candidate;

typedef VEC(Candidate) Candidates;

typedef struct {
    Str name;
    Table table;
    const char *row_doubt;
} StoredSink;

typedef VEC(StoredSink) StoredSinks;

static Candidate candidate_of(Arena *arena, const Finding *finding) {
    const Fix *fix = finding->fix;
    Candidate candidate = {{finding->rule->name, arena_copy(arena, str(fix->title)).bytes,
                            fix->safety == FIX_SAFE, spot_of(arena, finding->place)},
                           finding->place.document->file->index};
    VEC_EACH (Edit, edit, fix->edits)
        VEC_PUSH(arena, candidate.edits, (Edit){edit.span, arena_copy(arena, edit.text)});
    edits_sort(&candidate.edits);
    return candidate;
}

static Candidates candidates_of(Arena *arena, const Subject *subject) {
    Findings findings = inspection_findings(subject->inspection);
    Flows flows = flow_with_flowlets(arena, subject_flow(subject));
    Candidates candidates = {0};
    VEC_EACH (const Finding *, finding, findings)
        VEC_EACH (const Flow *, flow, flows)
            if (finding->fix && finding->fix->flow == flow)
                VEC_PUSH(arena, candidates, candidate_of(arena, finding));
    return candidates;
}

static const char *view_of_folder(Job *job, const char *name) {
    return session_format(job->session, job->arena,
                          "CREATE OR REPLACE TEMPORARY VIEW %s USING parquet OPTIONS (path '%s')",
                          name, name)
        .error;
}

// One file is read by one task, which would hide what a fix does to the spread of work.
static Samples spread_samples(Job *job, const Subject *subject, const Samples *samples,
                              Remarks *failures) {
    Arena *arena = job->arena;
    Samples spread = {samples->binding};
    Flows flows = flow_with_flowlets(arena, subject_flow(subject));
    VEC_EACH (const Flow *, flow, flows)
        VEC_EACH (const Step *, step, flow->steps) {
            const Sample *sample = map_get(&samples->by_source, step->name);
            Sample *copy = ARENA_NEW(arena, Sample);
            if (!sample || !map_add(arena, &spread.by_source, arena_copy(arena, step->name), copy))
                continue;
            *copy = *sample;
            copy->table.view = arena_format(arena, "%s_spread", sample->table.view);
            const char *error =
                session_format(job->session, arena,
                               "INSERT OVERWRITE DIRECTORY '%s' USING parquet "
                               "SELECT /*+ REPARTITION(%d) */ * FROM %s",
                               copy->table.view, SAMPLE_PARTITIONS, sample->table.view)
                    .error;
            error = error ? error : view_of_folder(job, copy->table.view);
            if (error)
                remark(arena, failures, at_step(step), "could not read %s: %s", sample->path.bytes,
                       error);
        }
    return spread;
}

static bool store_sink(Trial *trial, const View *view, const char *folder, Work *work,
                       Table *table) {
    Job *job = trial->job;
    if (!trial_table(trial, view, table))
        return false;
    measuring_start(job, work);
    const char *error =
        session_format(job->session, job->arena, "INSERT OVERWRITE DIRECTORY '%s' USING parquet %s",
                       folder, table_as_text(job, table))
            .error;
    measuring_stop(job);
    table->view = folder;
    return trial_check(trial, view, error ? error : view_of_folder(job, folder));
}

static StoredSinks store_sinks(Trial trial, const Flow *flow, const char *side, Work *work) {
    Arena *arena = trial.job->arena;
    StoredSinks sinks = {0};
    bool is_well = trial_start(&trial, flow);
    VEC_EACH (const View *, view, trial.translation.views) {
        if (!is_well || !view_is_sink(view))
            continue;
        StoredSink sink = {arena_copy(arena, view->stream->step->name)};
        sink.row_doubt = doubt_copy(arena, view->row_doubt);
        is_well = store_sink(&trial, view, arena_format(arena, "dflint_%s_%u", side, sinks.count),
                             work, &sink.table);
        VEC_PUSH(arena, sinks, sink);
    }
    trial_release(&trial);
    return sinks;
}

static void compare_sinks(Job *job, StoredSinks before, StoredSinks after, FixTrial *fix) {
    VEC_EACH (StoredSink, old, before) {
        const StoredSink *new = NULL;
        VEC_EACH (StoredSink, sink, after)
            new = name_equal(sink.name, old.name) ? &after.items[sink_index] : new;
        SinkChange change = {old.name, .row_doubt = old.row_doubt};
        const char *error = NULL;
        if (new)
            error = table_compare(job, &old.table, &new->table, false, &change.difference);
        else
            VEC_EACH (ResultColumn, column, old.table.columns)
                VEC_PUSH(job->arena, change.difference.lost_columns, column.name);
        if (error)
            VEC_PUSH(job->arena, fix->failures,
                     (Remark){fix->spot, arena_format(job->arena, "Spark failed: %s", error)});
        VEC_PUSH(job->arena, fix->sinks, change);
    }
}

static FixTrial try_fix(Job *job, const Subject *subject, const Samples *samples,
                        StoredSinks before, Candidate candidate) {
    Inspection *inspection = subject->inspection;
    FixTrial fix = candidate.trial;
    fix.after = ARENA_NEW(job->arena, Work);
    Document *original = inspection_swap(
        inspection, candidate.document,
        document_edited(inspection->project.documents[candidate.document], candidate.edits));
    const Flow *flow = subject_flow(subject);
    StoredSinks after = {0};
    if (flow)
        after = store_sinks((Trial){job, samples, &fix.failures}, flow, "after", fix.after);
    if (!fix.failures.count)
        compare_sinks(job, before, after, &fix);
    document_free(inspection_swap(inspection, candidate.document, original));
    return fix;
}

void compare_fixes(Job *job, const Subject *subject, const Samples *samples, FlowResult *result) {
    Candidates candidates = candidates_of(job->arena, subject);
    if (!candidates.count)
        return;
    Samples spread = spread_samples(job, subject, samples, &result->failures);
    Work *work = ARENA_NEW(job->arena, Work);
    StoredSinks before = {0};
    if (!result->failures.count)
        before = store_sinks((Trial){job, &spread, &result->failures}, subject_flow(subject),
                             "before", work);
    VEC_EACH (Candidate, candidate, candidates) {
        if (result->failures.count || job->session->death)
            break;
        job->progress("%s: fix %zu of %u (%s)", subject->name.bytes, candidate_index + 1,
                      candidates.count, candidate.trial.rule);
        candidate.trial.before = work;
        VEC_PUSH(job->arena, result->fixes, try_fix(job, subject, &spread, before, candidate));
    }
}
