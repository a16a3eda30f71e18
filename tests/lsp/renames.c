// Random renames in a folder of factories. Each one that is accepted is made in memory, and must
// leave the findings, each sink's columns and what each name refers to as they were.
#include "cli/factories.h"
#include "flow/lineage.h"
#include "lsp/symbol.h"
#include "support/random.h"

#include <stdio.h>

typedef enum { COLUMN, STEP, FLOW_PARAMETER, PARAMETER, VARIABLE, ACTIVITY, SORT_COUNT } Sort;

static const char *const sort_names[] = {
    "column", "step", "flow parameter", "pipeline parameter", "variable", "activity"};

typedef struct {
    Inspection *inspection;
    size_t document;
    size_t resource;
    size_t offset;
} Cursor;

typedef VEC(Cursor) Cursors;

typedef struct {
    const char *text;
    size_t count;
} Reason;

typedef struct {
    Arena arena;
    Random random;
    Cursors cursors[SORT_COUNT];
    size_t accepted[SORT_COUNT];
    size_t refused[SORT_COUNT];
    size_t failures;
    VEC(Reason) reasons;
    Map descriptions; // by inspection
} Trial;

static void add_cursor(Trial *trial, Cursor cursor, Sort sort, size_t offset) {
    cursor.offset = offset;
    VEC_PUSH(&trial->arena, trial->cursors[sort], cursor);
}

static size_t offset_of(const Flow *flow, const Node *node) {
    return text_map_to_file(&flow->text.map, node_name_span(flow->script, node)).start;
}

// Every name that a user could put the cursor on, but for the schemas of sources and sinks.
static void list_in_flow(Trial *trial, Cursor cursor, const Flow *flow) {
    for (const Node *node = flow->script->parameters; node; node = node->next)
        add_cursor(trial, cursor, FLOW_PARAMETER, offset_of(flow, node));
    VEC_EACH (const Step *, step, flow->steps) {
        if (step->kind == STEP_FUNCTION)
            continue;
        add_cursor(trial, cursor, STEP, offset_of(flow, step->statement->name));
        NODE_WALK (node, step->body)
            if (node->kind <= NODE_QUALIFIED)
                add_cursor(trial, cursor, COLUMN, offset_of(flow, node));
    }
}

static void list_in_pipeline(Trial *trial, Cursor cursor, const Resource *resource) {
    JSON_EACH (member, json_get(resource->properties, "parameters"))
        add_cursor(trial, cursor, PARAMETER, json_member_span(member).start + 1);
    JSON_EACH (member, json_get(resource->properties, "variables"))
        add_cursor(trial, cursor, VARIABLE, json_member_span(member).start + 1);
    VEC_EACH (const Activity *, activity, resource->pipeline->activities)
        if (json_get(activity->json, "name"))
            add_cursor(trial, cursor, ACTIVITY, json_get(activity->json, "name")->span.start + 1);
}

static void list_cursors(Trial *trial, Inspection *inspection) {
    for (size_t i = 0; i < inspection->project.document_count; i++) {
        VEC_EACH (const Resource *, resource, inspection->project.documents[i]->resources) {
            Cursor cursor = {inspection, i, resource_index};
            if (inspection_flow(inspection, resource))
                list_in_flow(trial, cursor, inspection_flow(inspection, resource));
            else if (resource->pipeline)
                list_in_pipeline(trial, cursor, resource);
        }
    }
}

// By the position of the step that made it and its place there, which no rename moves.
static void describe_column(Buffer *out, const Column *column) {
    column = column->made_as;
    // In groupBy(a = b), `a` counts as computed, though it is only `b`.
    while (node_column(column->origin->flow, column_expression(column)))
        column = node_column(column->origin->flow, column_expression(column))->made_as;
    const Step *step = column->alias->step;
    buffer_format(out, " %zu.%u", step->index, column->slot);
}

static void describe_step_facts(Arena *arena, Buffer *out, const Step *step) {
    Columns columns = step_columns(step);
    buffer_format(out, "\nstep %zu: %u %d %d", step->index, columns.count, columns.is_partial,
                  columns.drifts);
    for (size_t i = 0; i < step->inputs.count; i++)
        buffer_format(out, " <%zu", step_upstream(step, i) ? step_upstream(step, i)->index + 1 : 0);
    for (size_t i = 0; i < columns.count && step_is(step, KIND(STEP_SINK) | KIND(STEP_OUTPUT));
         i++) {
        const Column *column = columns_at(columns, i);
        buffer_format(out, " %.*s:%s", STR_ARG(column->name), type_spelling(arena, column->type));
        describe_column(out, column);
    }
    NODE_WALK (node, step->body) {
        if (node->kind <= NODE_QUALIFIED && node_column(step->flow, node))
            buffer_format(out, " %u", node_column(step->flow, node)->slot);
        if (node->kind == NODE_PARAMETER && node_definition(step->flow, node))
            buffer_format(out, " $%u", node_definition(step->flow, node)->id);
    }
}

static void describe_reads(Buffer *out, const Analysis *analysis, const Resource *pipeline) {
    FormulaRange formulas = analysis_formulas(analysis, pipeline)->list;
    buffer_print(out, "\nreads");
    FORMULA_EACH (formula, formulas) {
        NODE_WALK (node, formula->tree.root) {
            Member member = {pipeline};
            const Node *name = member_read_by(formula, node, &member.kind);
            member.name = name ? name->text : (Str){0};
            if (name)
                buffer_print(out, member_declaration(analysis, member) ? "+" : "-");
        }
    }
    VEC_EACH (const Activity *, activity, pipeline->pipeline->activities)
        VEC_EACH (Dependency, dependency, activity->dependencies)
            buffer_format(out, " %zu", dependency.target ? dependency.target->index + 1 : 0);
}

static int compare_texts(const void *a, const void *b) {
    return str_compare(*(const Str *)a, *(const Str *)b);
}

// All that a rename must keep, a line for each thing.
static Str describe(Arena *arena, Inspection *inspection) {
    StrVec lines = {0};
    Findings findings = inspection_lint(inspection).all;
    // What gets a name of its own rightly loses the finding about its default name.
    VEC_EACH (const Finding *, finding, findings)
        if (strcmp(finding->rule->name, "default-name") != 0)
            VEC_PUSH(arena, lines,
                     str(arena_format(arena, "\n%s %s %s", finding->rule->name,
                                      severity_name(finding->severity),
                                      finding->place.document->file->path_in_root.bytes)));
    VEC_SORT(lines, compare_texts);
    Buffer out = {0};
    VEC_EACH (Str, line, lines)
        buffer_add(&out, line);
    for (size_t i = 0; i < inspection->project.document_count; i++) {
        VEC_EACH (const Resource *, resource, inspection->project.documents[i]->resources) {
            const Flow *flow = inspection_flow(inspection, resource);
            for (size_t j = 0; flow && j < flow->steps.count; j++)
                describe_step_facts(arena, &out, flow->steps.items[j]);
            if (resource->pipeline)
                describe_reads(&out, inspection_analysis(inspection, resource), resource);
        }
    }
    return buffer_finish(&out, arena);
}

// Reasons are counted without the names in them, and without the kind of step.
static void count_reason(Trial *trial, Sort sort, const char *refusal) {
    const char *quote = strchr(refusal, '"');
    const char *end = quote ? strchr(quote + 1, '"') : NULL;
    const char *text = arena_format(&trial->arena, "%s: %s%s", sort_names[sort], end ? "..." : "",
                                    end ? end + 1 : refusal);
    trial->refused[sort]++;
    size_t i = 0;
    while (i < trial->reasons.count && strcmp(trial->reasons.items[i].text, text) != 0)
        i++;
    if (i == trial->reasons.count)
        VEC_PUSH(&trial->arena, trial->reasons, (Reason){text});
    trial->reasons.items[i].count++;
}

static void compare(Trial *trial, const char *what, Str before, Str after) {
    if (str_equal(before, after))
        return;
    Str old = {0};
    Str new = {0};
    while (str_equal(old, new) && (before.length || after.length)) {
        old = str_next_field(&before, '\n');
        new = str_next_field(&after, '\n');
    }
    printf("CHANGED by %s\n  before: %.*s\n  after:  %.*s\n", what, STR_ARG(old), STR_ARG(new));
    trial->failures++;
}

static void make_and_undo(Trial *trial, Inspection *inspection, Renaming *renaming,
                          const char *what) {
    void **before =
        map_slot(&trial->arena, &trial->descriptions, pointer_key(&trial->arena, inspection, NULL));
    if (!*before)
        *before = (void *)describe(&trial->arena, inspection).bytes;
    VEC(Document *) originals = {0};
    VEC_EACH (const Fix *, fix, renaming->fixes)
        VEC_PUSH(renaming->arena, originals,
                 inspection_swap(inspection, fix->document->file->index,
                                 document_edited(fix->document, fix->edits)));
    compare(trial, what, str(originals.count ? *before : "no edit"),
            describe(renaming->arena, inspection));
    VEC_EACH (Document *, original, originals)
        document_free(inspection_swap(inspection, original->file->index, original));
}

// False when nothing that can be renamed is under the cursor, as on `true`.
static bool try_rename(Trial *trial, Sort sort) {
    Cursors cursors = trial->cursors[sort];
    Cursor cursor = cursors.items[random_below(&trial->random, cursors.count)];
    Arena arena = {0};
    inspection_analyse(cursor.inspection);
    const Document *document = cursor.inspection->project.documents[cursor.document];
    const Resource *resource = document->resources.items[cursor.resource];
    const Analysis *analysis = inspection_analysis(cursor.inspection, resource);
    Symbol symbol = symbol_at(&arena, analysis, resource, cursor.offset);
    bool has_space = (sort == COLUMN || sort == ACTIVITY) && random_one_in(&trial->random, 3);
    Renaming renaming = {&arena, str(has_space ? "Fresh name" : "FreshName")};
    bool is_tried = symbol_rename(&renaming, analysis, symbol);
    if (is_tried && renaming_finish(&renaming)) {
        count_reason(trial, sort, renaming.refusal);
    } else if (is_tried) {
        trial->accepted[sort]++;
        make_and_undo(trial, cursor.inspection, &renaming,
                      arena_format(&arena, "%s \"%.*s\" at byte %zu of %s", sort_names[sort],
                                   STR_ARG(symbol.name), cursor.offset,
                                   document->file->path.bytes));
    }
    arena_release(&arena);
    return is_tried;
}

static int compare_reasons(const void *a, const void *b) {
    return (int)((const Reason *)b)->count - (int)((const Reason *)a)->count;
}

int main(int argument_count, char **arguments) {
    static const size_t wanted[SORT_COUNT] = {700, 150, 150, 130, 100, 130};
    Factories factories;
    if (argument_count != 3 || !factories_load_with(&factories, str(arguments[1]), "all"))
        return 2;
    Trial trial = {.random = {strtoull(arguments[2], NULL, 10)},
                   .descriptions = {.match_case = true}};
    VEC_EACH (Inspection *, inspection, factories.inspections)
        list_cursors(&trial, inspection);
    for (Sort sort = 0; sort < SORT_COUNT; sort++) {
        size_t done = 0;
        for (size_t i = 0; trial.cursors[sort].count && done < wanted[sort] && i < 9 * wanted[sort];
             i++)
            done += try_rename(&trial, sort);
        printf("%-18s %4zu accepted, %4zu refused\n", sort_names[sort], trial.accepted[sort],
               trial.refused[sort]);
        fflush(stdout);
    }
    VEC_SORT(trial.reasons, compare_reasons);
    VEC_EACH (Reason, reason, trial.reasons)
        printf("%4zu %s\n", reason.count, reason.text);
    printf("%zu changed a finding, a sink or what a name refers to\n", trial.failures);
    return trial.failures > 0;
}
