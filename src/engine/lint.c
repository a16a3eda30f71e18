#include "engine/lint.h"

#include "base/parallel.h"
#include "policy/suppression.h"

typedef struct {
    const Rule *rule;
    const OptionValue *options;
} ChosenRule;

typedef VEC(ChosenRule) Rules;

// The chosen rules by callback, so that a step or a node only meets those that want it.
typedef struct {
    Rules documents;
    Rules resources;
    Rules flows;
    Rules activities;
    Rules runs;
    Rules formulas;
    Rules calls;
    Rules steps[STEP_KIND_COUNT];
    Rules nodes[NODE_TYPE_NAME];
} Dispatch;

// The work on one resource, or on all documents. Its findings stay in its arena.
typedef struct {
    Arena arena;
    const Resource *resource;
    Findings findings;
    Markers markers;
} Task;

typedef struct {
    Arena *arena;
    const Project *project;
    Analyses analyses;
    LintRequest request;
    Dispatch dispatch;
    VEC(Task *) tasks;
} Pass;

// What a rule allocates is kept only if it reports something.
#define RUN_RULES(check, rules, callback, ...)                                                     \
    VEC_EACH (ChosenRule, chosen, rules) {                                                         \
        Arena mark = *(check)->arena;                                                              \
        size_t known = (check)->findings.count;                                                    \
        (check)->options = chosen.options;                                                         \
        ((check)->rule = chosen.rule)->callback(check, __VA_ARGS__);                               \
        if ((check)->findings.count == known && (check)->arena->chunks != mark.chunks)             \
            arena_rewind((check)->arena, mark);                                                    \
    }

static void enlist(Arena *arena, Rules *rules, ChosenRule chosen, bool is_wanted) {
    if (is_wanted)
        VEC_PUSH(arena, *rules, chosen);
}

static void add_to_dispatch(Arena *arena, Dispatch *dispatch, ChosenRule chosen) {
    const Rule *rule = chosen.rule;
    enlist(arena, &dispatch->documents, chosen, rule->check_document);
    enlist(arena, &dispatch->resources, chosen, rule->check_resource);
    enlist(arena, &dispatch->flows, chosen, rule->check_flow);
    enlist(arena, &dispatch->activities, chosen, rule->check_activity);
    enlist(arena, &dispatch->runs, chosen, rule->check_run);
    enlist(arena, &dispatch->formulas, chosen, rule->check_formula);
    enlist(arena, &dispatch->calls, chosen, rule->check_call);
    for (size_t kind = 0; rule->steps && kind < COUNT_OF(dispatch->steps); kind++)
        enlist(arena, &dispatch->steps[kind], chosen, rule->steps & KIND(kind));
    for (size_t kind = 0; rule->nodes && kind < COUNT_OF(dispatch->nodes); kind++)
        enlist(arena, &dispatch->nodes[kind], chosen, rule->nodes & NODE_KIND(kind));
}

static void check_expression(Check *check, const Dispatch *dispatch, const Step *step,
                             Expression expression) {
    check->expression = expression;
    NODE_WALK (node, expression.root)
        if (node->kind < COUNT_OF(dispatch->nodes))
            RUN_RULES(check, dispatch->nodes[node->kind], check_node, step, node);
}

static void check_flow(Check *check, const Dispatch *dispatch, const Flow *flow) {
    RUN_RULES(check, dispatch->flows, check_flow, flow);
    VEC_EACH (const Step *, step, flow->steps) {
        RUN_RULES(check, dispatch->steps[step->kind], check_step, step);
        VEC_EACH (Expression, expression, step->expressions)
            check_expression(check, dispatch, step, expression);
    }
}

static void check_pipeline(Check *check, const Dispatch *dispatch, const Pipeline *pipeline) {
    VEC_EACH (const Activity *, activity, pipeline->activities)
        if (!activity->is_inactive)
            RUN_RULES(check, dispatch->activities, check_activity, activity);
    FlowRuns runs = analysis_runs(check->analysis, pipeline->resource);
    VEC_EACH (const FlowRun *, run, runs)
        RUN_RULES(check, dispatch->runs, check_run, run);
}

static void check_settings(Check *check, const Dispatch *dispatch, const Resource *resource) {
    FormulaRange formulas = dispatch->formulas.count
                                ? analysis_formulas(check->analysis, resource)->list
                                : (FormulaRange){0};
    FORMULA_EACH (formula, formulas)
        if (formula_is_active(formula))
            RUN_RULES(check, dispatch->formulas, check_formula, formula);
    Arena scratch = {0};
    Calls calls =
        dispatch->calls.count ? resource_calls(&scratch, check->analysis, resource) : (Calls){0};
    VEC_EACH (Call, call, calls)
        RUN_RULES(check, dispatch->calls, check_call, &call);
    arena_release(&scratch);
}

static bool is_in_focus(const Pass *pass, const Document *document) {
    return !pass->request.focus || pass->request.focus[document->file->index];
}

static void check_documents(Check *check, const Pass *pass) {
    for (size_t i = 0; i < pass->project->document_count; i++) {
        const Document *document = pass->project->documents[i];
        if (document->form != FORM_UNRELATED && is_in_focus(pass, document))
            RUN_RULES(check, pass->dispatch.documents, check_document, document);
    }
}

// Withdraws the fixes that cannot be written, and the claims of safety that their flow forbids.
static void review_fixes(Findings findings) {
    const Flow *judged = NULL;
    Safety safety = {0};
    VEC_EACH (Finding *, finding, findings) {
        Fix *fix = finding->fix;
        if (fix && (fix->is_impossible || !fix->edits.count || !edits_sort(&fix->edits))) {
            finding->fix = NULL;
        } else if (fix && fix->safety == FIX_SAFE && fix->flow) {
            safety = fix->flow == judged ? safety : safety_of_changing_script(fix->flow);
            judged = fix->flow;
            fix->safety = safety.level;
            fix->caveat = safety.caveat;
        }
    }
}

static void run_task(void *context, size_t index) {
    const Pass *pass = context;
    Task *task = pass->tasks.items[index];
    const Resource *resource = task->resource;
    Check check = {.arena = &task->arena, .resource = resource};
    if (resource) {
        check.analysis = pass->analyses.items[resource->factory->index];
        RUN_RULES(&check, pass->dispatch.resources, check_resource, resource);
        const Flow *flow = analysis_flow(check.analysis, resource);
        if (flow)
            check_flow(&check, &pass->dispatch, flow);
        if (resource->pipeline)
            check_pipeline(&check, &pass->dispatch, resource->pipeline);
        check_settings(&check, &pass->dispatch, resource);
        task->markers = markers_of(&task->arena, resource, flow);
    } else {
        check_documents(&check, pass);
    }
    review_fixes(check.findings);
    task->findings = check.findings;
    if (!task->findings.count && !task->markers.count)
        arena_release(&task->arena);
}

static void add_task(Pass *pass, const Resource *resource) {
    Task *task = ARENA_NEW(pass->arena, Task);
    task->resource = resource;
    VEC_PUSH(pass->arena, pass->tasks, task);
}

static Findings run_pass(Pass *pass) {
    const Config *config = pass->request.config;
    for (size_t i = 0; i < rule_count; i++)
        if (pass->request.rules.contains[i])
            add_to_dispatch(
                pass->arena, &pass->dispatch,
                (ChosenRule){rule_registry[i].rule, config ? config->options[i] : NULL});
    add_task(pass, NULL);
    VEC_EACH (const Factory *, factory, pass->project->factories)
        VEC_EACH (const Resource *, resource, factory->resources)
            if (!resource->is_broken && is_in_focus(pass, resource->document))
                add_task(pass, resource);
    parallel_for(pass->tasks.count, run_task, pass);
    Findings findings = {0};
    VEC_EACH (Task *, task, pass->tasks) {
        VEC_EACH (Finding *, finding, task->findings)
            VEC_PUSH(pass->arena, findings, finding);
        arena_adopt(pass->arena, &task->arena);
    }
    return findings;
}

static int compare_findings(const void *a, const void *b) {
    const Finding *first = *(Finding *const *)a;
    const Finding *second = *(Finding *const *)b;
    size_t first_file = first->place.document->file->index;
    size_t second_file = second->place.document->file->index;
    if (first_file != second_file)
        return first_file < second_file ? -1 : 1;
    if (first->place.span.start != second->place.span.start)
        return first->place.span.start < second->place.span.start ? -1 : 1;
    int order = strcmp(first->rule->name, second->rule->name);
    return order ? order : strcmp(first->message, second->message);
}

static void findings_sort(Findings *findings) {
    VEC_SORT(*findings, compare_findings);
}

// A marker is not unused just because its rule was not selected, so those rules get a pass too.
static void try_unselected_rules(const Pass *first, Suppressions *markers) {
    bool *focus = ARENA_ARRAY(first->arena, bool, first->project->document_count);
    Pass pass = {first->arena,
                 first->project,
                 first->analyses,
                 {.config = first->request.config, .focus = focus}};
    bool is_needed = false;
    VEC_EACH (const Marker *, marker, markers->own)
        for (size_t i = 0; i < rule_count && !marker->is_used; i++)
            if (marker->rules.contains[i] && !first->request.rules.contains[i])
                is_needed = pass.request.rules.contains[i] =
                    focus[marker->place.document->file->index] = true;
    Findings findings = is_needed ? run_pass(&pass) : (Findings){0};
    VEC_EACH (const Finding *, finding, findings)
        is_suppressed(markers, finding);
}

static void judge_markers(const Pass *pass, Suppressions *markers, Findings *findings) {
    for (size_t i = 0; i < rule_count && markers->own.count; i++) {
        Check check = {.arena = pass->arena, .rule = rule_registry[i].rule};
        if (!check.rule->check_marker || !pass->request.rules.contains[i])
            continue;
        try_unselected_rules(pass, markers);
        VEC_EACH (const Marker *, marker, markers->own)
            check.rule->check_marker(&check, marker);
        VEC_EACH (Finding *, finding, check.findings)
            VEC_PUSH(pass->arena, *findings, finding);
        findings_sort(findings);
    }
}

Lint lint_run(Arena *arena, const Project *project, Analyses analyses, LintRequest request) {
    Pass pass = {arena, project, analyses, request};
    Lint lint = {.all = run_pass(&pass)};
    findings_sort(&lint.all);
    Suppressions markers = {.arena = arena};
    VEC_EACH (const Task *, task, pass.tasks)
        suppressions_add(&markers, task->resource, task->markers);
    VEC_EACH (Finding *, finding, lint.all)
        if (!is_suppressed(&markers, finding))
            VEC_PUSH(arena, lint.unsuppressed, finding);
    judge_markers(&pass, &markers, &lint.unsuppressed);
    VEC_EACH (Finding *, finding, lint.unsuppressed)
        finding->own_severity = finding->severity;
    return lint;
}
