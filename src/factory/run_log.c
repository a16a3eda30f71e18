#include "factory/run_log.h"

#include "base/hazard.h"
#include "factory/analysis.h"
#include "load/skim.h"

typedef struct {
    bool is_queried;  // through the API, which gives the output of any activity of any pipeline
    bool is_doubtful; // a run that we cannot see, or cannot tie to its flow, may be read
    bool is_any_read;
    Map words;           // of every path that is read in an output: "flow index, word"
    bool *reads_details; // by resource index
} LogReaders;

static Answer output_is_read(const Analysis *analysis, const FlowRun *run) {
    const Activity *activity = run->activity;
    const Reads *reads = analysis_reads(analysis, activity->pipeline->resource);
    if (HAZARD(reads->any_output) || HAZARD(reads->loop_results && activity->parent) ||
        HAZARD(map_get(&reads->outputs, activity->name) != NULL))
        return ANSWER_YES;
    Setting name = resource_setting(activity->pipeline->resource, json_get(activity->json, "name"));
    return HAZARD(reads->any_template_text) ||
                   HAZARD(name.state == SETTING_DYNAMIC && reads->outputs.count)
               ? ANSWER_UNKNOWN
               : ANSWER_NO;
}

static Str word_key(Arena *arena, size_t flow, Str word) {
    return str(arena_format(arena, "%zu %.*s", flow, STR_ARG(word)));
}

// A flowlet's steps are logged by its callers, so each name is also kept under no flow.
static void note_names(Arena *arena, LogReaders *readers, size_t flow, const Node *call) {
    for (const Node *owner = call; owner; owner = formula_access(owner)) {
        const Node *name = formula_key_in(owner);
        if (!name)
            continue;
        map_add(arena, &readers->words, word_key(arena, flow, name->text), "");
        map_add(arena, &readers->words, word_key(arena, SIZE_MAX, name->text), "");
    }
}

static void note_run(Arena *arena, const Analysis *analysis, LogReaders *readers,
                     const FlowRun *run) {
    if (output_is_read(analysis, run) == ANSWER_NO)
        return;
    const Reads *reads = analysis_reads(analysis, run->activity->pipeline->resource);
    const Nodes *calls = map_get(&reads->outputs, run->activity->name);
    bool reads_details = !calls || HAZARD(reads->any_output || reads->loop_results);
    size_t flow = run->flow.target ? run->flow.target->index : SIZE_MAX;
    for (size_t i = 0; calls && i < calls->count; i++) {
        reads_details |= HAZARD(!access_is(formula_last_access(calls->items[i]), "rowsWritten"));
        note_names(arena, readers, flow, calls->items[i]);
    }
    readers->is_any_read |= reads_details;
    readers->is_doubtful |= reads_details && HAZARD(run->flow.is_dynamic);
    if (run->flow.target)
        readers->reads_details[flow] |= reads_details;
}

static const void *survey_log_readers(Arena *arena, const Analysis *analysis) {
    LogReaders *readers = ARENA_NEW(arena, LogReaders);
    Resources resources = analysis_resources(analysis);
    const Factory *factory = analysis_factory(analysis, 0);
    if (HAZARD(skim_for_run_queries(factory)))
        factory_depend_on(factory, DEFERRED_OTHERS);
    readers->is_queried = HAZARD(factory->queries_runs);
    readers->reads_details = ARENA_ARRAY(arena, bool, resources.count);
    VEC_EACH (const Resource *, resource, resources) {
        readers->is_doubtful |= HAZARD(resource->kind == RESOURCE_PIPELINE && resource->is_broken);
        if (!resource->pipeline)
            continue;
        FlowRuns runs = analysis_runs(analysis, resource);
        VEC_EACH (const FlowRun *, run, runs)
            note_run(arena, analysis, readers, run);
    }
    return readers;
}

static const LogReaders *log_readers(const Analysis *analysis) {
    return analysis_survey(analysis, survey_log_readers);
}

Answer run_log_is_read(const Analysis *analysis, const FlowRun *run) {
    return log_readers(analysis)->is_queried ? ANSWER_YES : output_is_read(analysis, run);
}

bool flow_stages_may_be_read(const Flow *flow) {
    // A pipeline that is not read yet may be a broken one.
    factory_depend_on(flow->resource->factory, DEFERRED_PIPELINES);
    const LogReaders *readers = log_readers(flow->analysis);
    return HAZARD(readers->is_queried) || readers->is_doubtful ||
           HAZARD(readers->reads_details[flow->resource->original->index]) ||
           HAZARD(flow->kind == FLOW_FLOWLET && readers->is_any_read);
}

bool step_is_read_in_log(const Step *step) {
    const Flow *flow = step->flow;
    size_t index = flow->kind == FLOW_FLOWLET ? SIZE_MAX : flow->resource->original->index;
    Arena scratch = {0};
    bool is_named =
        map_get(&log_readers(flow->analysis)->words, word_key(&scratch, index, step->name));
    arena_release(&scratch);
    return is_named;
}
