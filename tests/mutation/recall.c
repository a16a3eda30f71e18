// Usage: recall FOLDER SEED [RULE]
// Plants each kind of fault once in every file that can take it, and prints how many are found.
#include "base/parallel.h"
#include "mutation/fault.h"
#include "support/random.h"

struct Planter {
    Arena *arena;
    Random *random;
    const Document *document;
    VEC(Fix *) offers;
};

typedef struct {
    size_t planted;
    size_t found;
} Score;

Fix *planter_offer(Planter *planter) {
    Fix *fix = ARENA_NEW(planter->arena, Fix);
    *fix = (Fix){.arena = planter->arena, .document = planter->document};
    VEC_PUSH(planter->arena, planter->offers, fix);
    return fix;
}

Str planter_misspell(Planter *planter, Str name) {
    // An extra letter, and one that seldom makes another name of the same flow.
    size_t at = name.length ? 1 + random_below(planter->random, name.length) : 0;
    while (at < name.length && (unsigned char)name.bytes[at] >= 0x80)
        at++;
    const char *text =
        arena_format(planter->arena, "%.*s%c%.*s", STR_ARG(str_slice(name, 0, at)),
                     "qzjx"[random_below(planter->random, 4)], STR_ARG(str_from(name, at)));
    return script_spell_name(planter->arena, str(text));
}

static void offer_in_flow(Planter *planter, const Fault *fault, const Flow *flow) {
    VEC_EACH (const Step *, step, flow->steps) {
        if (fault->in_step)
            fault->in_step(planter, step);
        for (size_t i = 0; fault->in_node && i < step->expressions.count; i++)
            NODE_WALK (node, step->expressions.items[i].root)
                fault->in_node(planter, step, node);
    }
}

static void offer_in_settings(Planter *planter, const Fault *fault, const Analysis *analysis,
                              const Resource *resource) {
    FormulaRange formulas =
        fault->in_formula ? analysis_formulas(analysis, resource)->list : (FormulaRange){0};
    FORMULA_EACH (formula, formulas)
        NODE_WALK (node, formula_is_active(formula) && formula_is_whole(formula)
                             ? formula->tree.root
                             : NULL)
            if (node->kind == NODE_CALL)
                fault->in_formula(planter, formula, node);
    Calls calls =
        fault->in_argument ? resource_calls(planter->arena, analysis, resource) : (Calls){0};
    VEC_EACH (Call, call, calls) {
        JSON_EACH (argument, call.arguments) {
            const Parameter *parameter = map_get(
                &resource_parameters(analysis, call.callee.target)->by_name, json_key(argument));
            if (parameter)
                fault->in_argument(planter, &call, argument, parameter);
        }
    }
}

static void offer_in_data(Planter *planter, const Fault *fault, const Analysis *analysis,
                          const Resource *resource) {
    DataUses uses =
        fault->in_use ? resource_own_uses(planter->arena, analysis, resource, NULL) : (DataUses){0};
    VEC_EACH (const DataUse *, use, uses)
        fault->in_use(planter, use, analysis);
    DataJobs jobs =
        fault->in_job && resource->pipeline ? resource_jobs(analysis, resource) : (DataJobs){0};
    VEC_EACH (const DataJob *, job, jobs)
        for (size_t i = 0; i < job->uses.count; i++)
            fault->in_job(planter, &job->uses.items[i], analysis);
}

// NULL when the document has no place for the fault.
static Document *plant(const Inspection *inspection, const Document *document, const Fault *fault,
                       Random *random) {
    Arena arena = {0};
    Planter planter = {&arena, random, document};
    VEC_EACH (const Resource *, resource, document->resources) {
        const Flow *flow = inspection_flow(inspection, resource);
        if (flow)
            offer_in_flow(&planter, fault, flow);
        offer_in_settings(&planter, fault, inspection_analysis(inspection, resource), resource);
        offer_in_data(&planter, fault, inspection_analysis(inspection, resource), resource);
        if (fault->in_resource && resource->json)
            fault->in_resource(&planter, inspection_analysis(inspection, resource), resource);
    }
    Fix *fix = planter.offers.count
                   ? planter.offers.items[random_below(random, planter.offers.count)]
                   : NULL;
    Document *changed = NULL;
    if (fix && !fix->is_impossible && fix->edits.count && edits_sort(&fix->edits))
        changed = document_edited(document, fix->edits);
    arena_release(&arena);
    return changed;
}

// For each document, how many places in it the findings name.
static size_t *count_places(Arena *arena, Inspection *inspection) {
    size_t *counts = ARENA_ARRAY(arena, size_t, inspection->project.document_count);
    Findings findings = inspection_lint(inspection).all;
    VEC_EACH (const Finding *, finding, findings) {
        counts[finding->place.document->file->index]++;
        VEC_EACH (Related, related, finding->related)
            counts[related.place.document->file->index]++;
    }
    return counts;
}

static void measure(const Root *root, const Fault *fault, Random *random, Score *score) {
    Arena arena = {0};
    Policy policy = {0};
    rule_set_change(&arena, &policy.rules, str(fault->rule), true);
    Inspection inspection;
    inspection_open(&inspection, root, &policy, SCOPE_WHOLE);
    const size_t *before = count_places(&arena, &inspection);
    Document **planted = ARENA_ARRAY(&arena, Document *, root->files.count);
    for (size_t i = 0; i < root->files.count; i++)
        planted[i] = plant(&inspection, inspection.project.documents[i], fault, random);
    for (size_t i = 0; i < root->files.count; i++)
        if (planted[i])
            document_free(inspection_swap(&inspection, i, planted[i]));
    const size_t *after = count_places(&arena, &inspection);
    for (size_t i = 0; i < root->files.count; i++) {
        score->planted += planted[i] != NULL;
        score->found += planted[i] && after[i] > before[i];
        if (planted[i] && after[i] <= before[i] && getenv("SHOW_MISSES"))
            printf("missed %s in %s\n", fault->name, root->files.items[i]->path.bytes);
    }
    inspection_close(&inspection);
    arena_release(&arena);
}

int main(int count, char **words) {
    int64_t seed = 0;
    if (count < 3 || !str_to_integer(str(words[2]), &seed)) {
        fputs("usage: recall FOLDER SEED [RULE]\n", stderr);
        return 2;
    }
    parallel_start(processor_count());
    Workspace workspace = {0};
    workspace_add_path(&workspace, str(words[1]));
    workspace_finish(&workspace);
    VEC(const Fault *) faults = {0};
    const Fault *const tables[] = {name_faults,   data_faults,       logic_faults,
                                   date_faults,   formula_faults,    shuffle_faults,
                                   sink_faults,   expression_faults, pipeline_faults,
                                   tuning_faults, setting_faults};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        for (const Fault *fault = tables[i]; fault->name; fault++)
            if (count < 4 || strcmp(words[3], fault->rule) == 0)
                VEC_PUSH(&workspace.arena, faults, fault);
    Score *scores = ARENA_ARRAY(&workspace.arena, Score, faults.count);
    VEC_EACH (const Root *, root, workspace.roots) {
        VEC_EACH (const Fault *, fault, faults) {
            Random random = {(uint64_t)seed * workspace.roots.count + root_index};
            measure(root, fault, &random, &scores[fault_index]);
        }
    }
    printf("%-40s %-32s %7s %7s %7s\n", "fault", "rule", "planted", "found", "recall");
    VEC_EACH (const Fault *, fault, faults) {
        Score score = scores[fault_index];
        if (score.planted)
            printf("%-40s %-32s %7zu %7zu %6.1f%%\n", fault->name, fault->rule, score.planted,
                   score.found, 100.0 * (double)score.found / (double)score.planted);
    }
    parallel_stop();
    arena_release(&workspace.arena);
    return 0;
}
