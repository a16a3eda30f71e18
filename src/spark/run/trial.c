#include "spark/run/trial.h"

#include "spark/run/sample.h"
#include "spark/text.h"

static void check_declared(Job *job, const Step *source, const Sample *sample, FlowResult *result) {
    Columns declared = step_columns(source);
    size_t missing = 0;
    Str first = {0};
    for (size_t i = 0; i < declared.count; i++)
        if (!table_column(&sample->table, columns_at(declared, i)->name) && !missing++)
            first = columns_at(declared, i)->name;
    if (missing && missing == declared.count)
        remark(job->arena, &result->failures, at_step(source),
               "%s has none of the source's columns, such as \"%.*s\"; its first is \"%s\"",
               sample->path.bytes, STR_ARG(first), sample->table.columns.items[0].name.bytes);
    else if (missing)
        remark(job->arena, &result->notes, at_step(source), "%s lacks the column \"%.*s\"%s",
               sample->path.bytes, STR_ARG(first),
               missing > 1 ? arena_format(job->arena, " and %zu more", missing - 1) : "");
}

static void load_sample(Job *job, const Subject *subject, const Step *source, FlowResult *result,
                        Samples *samples) {
    Arena *arena = job->arena;
    Sample *sample = ARENA_NEW(arena, Sample);
    const char *const endings[] = {".csv", ".json", ".parquet"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        Str path = subject_file(arena, subject, source->name, endings[i]);
        if (path.length && sample->path.length)
            remark(arena, &result->failures, at_step(source), "both %s and %s are its sample",
                   sample->path.bytes, path.bytes);
        sample->path = path.length ? path : sample->path;
    }
    Str name = arena_copy(arena, source->name);
    if (!sample->path.length || !map_add(arena, &samples->by_source, name, sample))
        return;
    const char *view = arena_format(arena, "dflint_sample_%u", samples->by_source.count);
    const char *failure = sample_load(job, sample->path, source, view, &sample->table);
    if (failure) {
        remark(arena, &result->failures, at_step(source), "could not read %s: %s",
               sample->path.bytes, failure);
        return;
    }
    check_declared(job, source, sample, result);
    SampleColumns *columns = ARENA_NEW(arena, SampleColumns);
    *columns = sample_columns(arena, &sample->table);
    map_add(arena, &samples->binding.samples, name, columns);
}

bool samples_load(Job *job, const Subject *subject, FlowResult *result, Samples *samples) {
    *samples = (Samples){.binding.parameters = job->parameters};
    Flows flows = flow_with_flowlets(job->arena, subject_flow(subject));
    VEC_EACH (const Flow *, flow, flows)
        VEC_EACH (const Step *, step, flow->steps)
            if (step->kind == STEP_SOURCE)
                load_sample(job, subject, step, result, samples);
    return !result->failures.count;
}

static bool is_runnable(Trial *trial, const Flow *flow) {
    Arena *arena = trial->job->arena;
    const Translation *translation = &trial->translation;
    size_t failure_count = trial->failures->count;
    VEC_EACH (SourceView, source, translation->sources)
        if (!map_get(&trial->samples->by_source, source.step->name))
            remark(arena, trial->failures, at_step(source.step),
                   "it has no sample; add %.*s.csv, .json or .parquet to the flow's folder",
                   STR_ARG(source.step->name));
    VEC_EACH (Str, name, translation->variables)
        remark(arena, trial->failures, at_resource(flow->resource),
               "parameter \"%.*s\" has no value; give one with --parameter %.*s=EXPRESSION",
               STR_ARG(name), STR_ARG(name));
    VEC_EACH (Refusal, refusal, translation->refusals)
        remark(arena, trial->failures, refusal_place(translation, refusal),
               "cannot translate it: %s", refusal.reason);
    return trial->failures->count == failure_count;
}

static bool run_for(Trial *trial, const Step *step, Str statement) {
    const char *error = session_run(trial->job->session, &trial->arena, statement).error;
    if (error)
        remark(trial->job->arena, trial->failures, at_step(step), "Spark refused it: %s", error);
    return !error;
}

static bool define_views(Trial *trial) {
    Arena *arena = &trial->arena;
    VEC_EACH (SourceView, source, trial->translation.sources) {
        const Sample *sample = map_get(&trial->samples->by_source, source.step->name);
        if (!run_for(trial, source.step,
                     ARENA_JOIN(arena, str("CREATE OR REPLACE TEMPORARY VIEW "), source.view,
                                str(" AS "),
                                str(table_with_own_names(trial->job, &sample->table)))))
            return false;
    }
    VEC_EACH (const View *, view, trial->translation.views)
        if (!run_for(trial, view->stream->step, view->statement))
            return false;
    return true;
}

// The values of the key that decide the open pivot's columns.
static bool learn_pivot_keys(Trial *trial, Binding *binding) {
    Arena *arena = &trial->arena;
    const Translation *translation = &trial->translation;
    Reply reply = session_format(trial->job->session, arena,
                                 "SELECT to_json(array(key)) FROM (%s) ORDER BY key",
                                 translation->pivot_query.bytes);
    if (reply.error) {
        remark(trial->job->arena, trial->failures, at_step(translation->open_pivot),
               "Spark refused it: %s", reply.error);
        return false;
    }
    StrVec *keys = ARENA_NEW(arena, StrVec);
    VEC_EACH (Str, row, reply.rows)
        VEC_PUSH(arena, *keys,
                 json_text(json_first(json_parse(arena, arena_copy_padded(arena, row)).root)));
    map_add(arena, &binding->pivot_keys, arena_copy(arena, translation->open_pivot->name), keys);
    return true;
}

static bool has_all_inputs(const Trial *trial) {
    VEC_EACH (SourceView, source, trial->translation.sources)
        if (!map_get(&trial->samples->by_source, source.step->name))
            return false;
    return !trial->translation.variables.count;
}

bool trial_start(Trial *trial, const Flow *flow) {
    Arena *arena = &trial->arena;
    Binding *binding = ARENA_NEW(arena, Binding);
    *binding = trial->samples->binding;
    for (;; translation_release(&trial->translation)) {
        trial->translation =
            translate_flow(arena, flow, binding, str("TIMESTAMP '" FIXED_CLOCK "'"));
        if (!trial->translation.open_pivot || !has_all_inputs(trial))
            return is_runnable(trial, flow) && define_views(trial);
        if (!define_views(trial) || !learn_pivot_keys(trial, binding))
            return false;
    }
}

void trial_release(Trial *trial) {
    translation_release(&trial->translation);
    arena_release(&trial->arena);
}

static void note_misfits(Trial *trial, SourceView source, const char *test, const char *outcome,
                         Remarks *notes) {
    Arena *arena = trial->job->arena;
    const Sample *sample = map_get(&trial->samples->by_source, source.step->name);
    const Misfit *misfits = source.conversions.count
                                ? table_misfits(trial->job, source.view, source.conversions, test)
                                : NULL;
    for (size_t i = 0; misfits && i < source.conversions.count; i++) {
        const Column *column = source.conversions.items[i].column;
        if (misfits[i].count)
            remark(arena, notes, at_node(source.step, column->definition),
                   "%s has %lld value%s in column \"%.*s\" that cannot be read as %s, such as "
                   "\"%.*s\"; %s",
                   sample->path.bytes, (long long)misfits[i].count,
                   plural((size_t)misfits[i].count), STR_ARG(column->name),
                   type_spelling(arena, column->type), STR_ARG(misfits[i].example), outcome);
    }
}

void trial_note_misfits(Trial *trial, Remarks *notes) {
    VEC_EACH (SourceView, source, trial->translation.sources) {
        note_misfits(trial, source, "IS NULL", "each is read as null", notes);
        SourceView dates = {source.step, source.view};
        VEC_EACH (Conversion, conversion, source.conversions)
            if (type_family(conversion.column->type->kind) == TYPE_DATETIME)
                VEC_PUSH(&trial->arena, dates.conversions, conversion);
        note_misfits(trial, dates, ">= DATE '10000-01-01'",
                     "Spark takes each for a year, though it may be Excel's count of days", notes);
    }
}

bool trial_owns(const Trial *trial, const View *view) {
    return view->stream->step->flow == trial->translation.flow;
}

bool view_is_sink(const View *view) {
    return view->stream->step->kind == STEP_SINK;
}

// A join can leave two columns of one name, which the flow tells apart as stream@name.
static Str shown_name(Arena *arena, const View *view, size_t index, const Table *so_far) {
    ViewColumn column = view->columns.items[index];
    Str name = column.name;
    VEC_EACH (ViewColumn, other, view->columns)
        if (other_index != index && name_equal(other.name, column.name) && column.column &&
            column.column->alias)
            name = ARENA_JOIN(arena, column.column->alias->step->name, str("@"), column.name);
    if (table_column(so_far, name))
        return str(arena_format(arena, "column %zu", index + 1));
    return arena_copy(arena, name);
}

bool trial_table(Trial *trial, const View *view, Table *table) {
    Job *job = trial->job;
    Arena *arena = job->arena;
    *table = (Table){"dflint_typed"};
    Buffer list = {0};
    if (view->mark.length) {
        VEC_PUSH(arena, table->columns, (ResultColumn){str(MARK_COLUMN)});
        buffer_format(&list, "%.*s AS `" MARK_COLUMN "`", STR_ARG(view->mark));
    }
    VEC_EACH (ViewColumn, column, view->columns) {
        Str name = shown_name(arena, view, column_index, table);
        const char *doubt = doubt_copy(arena, column.doubt);
        VEC_PUSH(arena, table->columns, (ResultColumn){name, .doubt = doubt});
        buffer_format(&list, "%s%.*s AS %.*s", list.length ? ", " : "", STR_ARG(column.sql),
                      STR_ARG(table_sql_name(arena, name)));
    }
    Str query = ARENA_JOIN(arena, str("CREATE OR REPLACE TEMPORARY VIEW dflint_typed AS SELECT "),
                           buffer_finish(&list, arena), str(" FROM "), view->name);
    Table described = {table->view};
    if (!run_for(trial, view->stream->step, query) ||
        !trial_check(trial, view, table_describe(job, &described)))
        return false;
    for (size_t i = 0; i < table->columns.count; i++)
        table->columns.items[i].type =
            i < described.columns.count ? described.columns.items[i].type : str("string");
    return true;
}

static bool fails_with(Trial *trial, Str view, const char *error) {
    Reply reply = session_format(trial->job->session, &trial->arena,
                                 "SELECT max(length(string(struct(*)))) FROM %.*s", STR_ARG(view));
    return reply.error && strcmp(reply.error, error) == 0;
}

bool trial_check(Trial *trial, const View *view, const char *error) {
    if (!error)
        return true;
    Job *job = trial->job;
    const Step *step = view->stream->step;
    if (!job->session->death) {
        job->progress("Spark failed; looking for the step at fault");
        VEC_EACH (const View *, earlier, trial->translation.views)
            if (earlier == view || fails_with(trial, earlier->name, error)) {
                step = earlier->stream->step;
                break;
            }
    }
    const Sample *sample =
        step->kind == STEP_SOURCE ? map_get(&trial->samples->by_source, step->name) : NULL;
    if (sample)
        remark(job->arena, trial->failures, at_step(step), "could not read %s: %s",
               sample->path.bytes, sample_explain(job->arena, sample->path, error));
    else
        remark(job->arena, trial->failures, at_step(step), "Spark failed: %s", error);
    return false;
}
