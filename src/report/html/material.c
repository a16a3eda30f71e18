#include "report/html/material.h"

#include "base/limits.h"
#include "base/parallel.h"
#include "report/html/drawing.h"
#include "report/html/overview.h"
#include "report/html/snippet.h"

// One of a finding's related places, in a flow's script.
typedef struct {
    const Finding *finding;
    size_t related;
    Str *place; // of its FlowMention
} Visit;

// A resource with findings or visits, or a file for those findings that lie in no resource.
typedef struct {
    Arena arena;
    const Resource *resource; // may be NULL
    const Document *document;
    const Flow *flow; // may be NULL
    Findings findings;
    VEC(HtmlMaterial *) materials; // one for each finding
    Diagnostics diagnostics;
    VEC(Visit) visits;
    Str *json;
} Subject;

typedef struct {
    Arena *arena;
    Arena scratch;
    const Inspection *inspection;
    Map by_owner;
    VEC(Subject *) subjects;
    const Overview *overview;
    Arena overview_arena;
} Gathering;

static bool shows_script(const Flow *flow) {
    return flow && flow->script->text.length && flow->script->text.length <= MAX_SHOWN_SCRIPT_BYTES;
}

// Lines and columns from 0, as JavaScript counts them.
static json_t *range_json(PositionIndex *positions, Span span) {
    Position start = position_at(positions, span.start);
    Position end = position_at(positions, span.end);
    return json_pack("[iiii]", (int)start.line - 1, (int)start.utf16_column - 1, (int)end.line - 1,
                     (int)end.utf16_column - 1);
}

static Place visited_place(Visit visit) {
    return visit.finding->related.items[visit.related].place;
}

static json_t *graph_json(Arena *scratch, const Subject *subject) {
    Graph graph = graph_of_flow(scratch, subject->flow);
    VEC_EACH (const Diagnostic *, diagnostic, subject->diagnostics)
        graph_add_finding(&graph, diagnostic);
    // Another resource's finding counts once on a step, however many of its places lie there.
    const void **counted = ARENA_ARRAY(scratch, const void *, graph.nodes.count);
    VEC_EACH (Visit, visit, subject->visits) {
        const Step *step = visited_place(visit).step;
        if (!step || visit.finding->place.resource == subject->resource ||
            counted[step->index] == visit.finding)
            continue;
        counted[step->index] = visit.finding;
        graph.nodes.items[step->index]->findings[visit.finding->severity]++;
    }
    return drawing_json(scratch, &graph);
}

static json_t *subject_json(Arena *scratch, const Subject *subject, PositionIndex *positions) {
    const Resource *resource = subject->resource;
    const Flow *flow = subject->flow;
    json_t *json =
        json_pack("{ss so so so}", "kind", resource ? resource_kind_noun(resource->kind) : "file",
                  "name", json_of_optional(resource ? resource->name : (Str){0}), "path",
                  json_of_text(subject->document->file->path), "path_in_root",
                  json_of_text(subject->document->file->path_in_root));
    if (!flow)
        return json;
    json_t *names = json_array();
    VEC_EACH (const Step *, step, flow->steps)
        json_array_append_new(names, json_of_text(step->name));
    json_object_set_new(json, "names", names);
    if (flow->steps.count && flow->steps.count <= MAX_DRAWN_STEPS)
        json_object_set_new(json, "graph", graph_json(scratch, subject));
    if (!shows_script(flow))
        return json;
    json_t *steps = json_array();
    VEC_EACH (const Step *, step, flow->steps)
        json_array_append_new(steps, step->statement ? range_json(positions, step->statement->span)
                                                     : json_null());
    json_object_set_new(json, "steps", steps);
    return json;
}

static json_t *view_json(const Snippets *snippets, const Subject *subject, size_t index,
                         PositionIndex *positions) {
    const Finding *finding = subject->findings.items[index];
    bool has_snippets = index < MAX_FINDINGS_WITH_SNIPPETS;
    Place place = finding->place;
    const Flow *flow = snippets->flow;
    json_t *json = json_object();
    if (place.flow == flow && shows_script(flow))
        json_object_set_new(json, "range", range_json(positions, place.text_span));
    else if (has_snippets)
        json_object_set_new(json, "excerpt", snippet_of_place(snippets, place));
    if (place.step && place.step->flow == flow)
        json_object_set_new(json, "step", json_integer((json_int_t)place.step->index));
    if (finding->fix && has_snippets &&
        !edits_may_repeat_secret(finding->fix->document, finding->fix->edits))
        json_object_set_new(json, "hunks", snippets_of_fix(snippets, finding->fix));
    return json;
}

static json_t *visit_json(const Subject *subject, Visit visit, PositionIndex *positions) {
    Place place = visited_place(visit);
    json_t *json = json_pack("{sI}", "related", (json_int_t)visit.related);
    if (place.step)
        json_object_set_new(json, "step", json_integer((json_int_t)place.step->index));
    if (place.flow && shows_script(subject->flow))
        json_object_set_new(json, "range", range_json(positions, place.text_span));
    return json;
}

// Scripts are half of the page, and jansson takes them a character at a time. So it gets only what
// is rare in them.
static void add_escaped(Buffer *out, Str text) {
    static const char escapes[128] = {['\n'] = 'n', ['\t'] = 't', ['"'] = '"', ['\\'] = '\\'};
    const unsigned char *bytes = (const unsigned char *)text.bytes;
    for (size_t at = 0, end = 0; at < text.length; at = end) {
        while (end < text.length && bytes[end] >= ' ' && bytes[end] < 128 && !escapes[bytes[end]])
            end++;
        if (end > at) {
            buffer_add(out, str_slice(text, at, end));
        } else if (bytes[end++] < 128 && escapes[bytes[at]]) {
            buffer_add(out, (Str){(char[]){'\\', escapes[bytes[at]]}, 2});
        } else {
            while (end < text.length && bytes[end] >= 128)
                end++;
            Buffer rare = {0};
            buffer_add_json(&rare, json_of_text(str_slice(text, at, end)), 0);
            buffer_add(out, str_slice(buffer_text(&rare), 1, rare.length - 1));
            buffer_release(&rare);
        }
    }
}

static Str subject_text(Arena *scratch, Subject *subject, PositionIndex *positions) {
    Buffer out = {0};
    buffer_print(&out, "{\"script\":\"");
    if (shows_script(subject->flow))
        add_escaped(&out, positions->text);
    buffer_print(&out, "\",");
    buffer_add_json(&out, subject_json(scratch, subject, positions), JSON_COMPACT | JSON_EMBED);
    buffer_print(&out, "}");
    return buffer_finish(&out, &subject->arena);
}

static void render_subject(Subject *subject) {
    Arena scratch = {0};
    const Flow *flow = subject->flow;
    PositionIndex positions = {
        &scratch,
        flow ? secrets_mask_all(&scratch, &flow->text.secrets, flow->script->text) : (Str){0}};
    Snippets snippets = snippets_start(&scratch, flow);
    *subject->json = subject_text(&scratch, subject, &positions);
    VEC_EACH (HtmlMaterial *, material, subject->materials)
        material->view = json_as_text(&subject->arena,
                                      view_json(&snippets, subject, material_index, &positions));
    VEC_EACH (Visit, visit, subject->visits)
        *visit.place = json_as_text(&subject->arena, visit_json(subject, visit, &positions));
    arena_release(&scratch);
}

// The overview takes longest, so it starts first.
static void render(void *context, size_t job) {
    Gathering *all = context;
    if (job)
        render_subject(all->subjects.items[job - 1]);
    else
        all->overview = overview_of(&all->overview_arena, all->inspection);
}

static Subject *subject_of(Gathering *all, const Resource *resource, const Document *document) {
    Str key = pointer_key(&all->scratch, resource ? (const void *)resource : document, NULL);
    Subject *subject = map_get(&all->by_owner, key);
    if (subject)
        return subject;
    subject = ARENA_NEW(&all->scratch, Subject);
    *subject = (Subject){.resource = resource,
                         .document = document,
                         .flow = resource ? inspection_flow(all->inspection, resource) : NULL,
                         .json = ARENA_NEW(all->arena, Str)};
    map_add(&all->scratch, &all->by_owner, key, subject);
    VEC_PUSH(&all->scratch, all->subjects, subject);
    return subject;
}

static void add_mentions(Gathering *all, const Finding *finding, HtmlMaterial *material) {
    VEC_EACH (Related, related, finding->related) {
        const Flow *flow = related.place.step ? related.place.step->flow : related.place.flow;
        if (!flow)
            continue;
        Subject *subject = subject_of(all, flow->resource, flow->resource->document);
        if (subject->flow != flow)
            continue;
        Str *place = ARENA_NEW(all->arena, Str);
        VEC_PUSH(&all->scratch, subject->visits, (Visit){finding, related_index, place});
        VEC_PUSH(all->arena, material->mentions, (FlowMention){subject->json, place});
    }
}

// A finding on a data flow activity leads to that flow, where the page has it anyway.
static void mention_flows_run(Gathering *all, const Subject *pipeline) {
    static const Str whole = {"{}", 2};
    Map flows = {.match_case = true};
    FlowRuns runs =
        analysis_runs(inspection_analysis(all->inspection, pipeline->resource), pipeline->resource);
    for (size_t i = 0; i < runs.count; i++) {
        const FlowRun *run = runs.items[i];
        Subject *flow = map_get(&all->by_owner, pointer_key(&all->scratch, run->flow.target, NULL));
        if (flow)
            map_add(&all->scratch, &flows, pointer_key(&all->scratch, run->activity, NULL), flow);
    }
    VEC_EACH (const Finding *, finding, pipeline->findings) {
        HtmlMaterial *material = pipeline->materials.items[finding_index];
        const Subject *flow =
            map_get(&flows, pointer_key(&all->scratch, finding->place.activity, NULL));
        if (flow && !material->mentions.count)
            VEC_PUSH(all->arena, material->mentions, (FlowMention){flow->json, &whole});
    }
}

const void *html_prepare(Arena *arena, const Inspection *inspection, Findings findings,
                         Diagnostics diagnostics) {
    Gathering all = {arena, .inspection = inspection, .by_owner.match_case = true};
    VEC_EACH (Finding *, finding, findings) {
        if (finding->is_known)
            continue;
        Subject *subject = subject_of(&all, finding->place.resource, finding->place.document);
        HtmlMaterial *material = ARENA_NEW(arena, HtmlMaterial);
        material->subject = subject->json;
        diagnostics.items[finding_index]->material = material;
        VEC_PUSH(&all.scratch, subject->findings, finding);
        VEC_PUSH(&all.scratch, subject->materials, material);
        VEC_PUSH(&all.scratch, subject->diagnostics, diagnostics.items[finding_index]);
        add_mentions(&all, finding, material);
    }
    VEC_EACH (const Subject *, subject, all.subjects)
        if (subject->resource && subject->resource->pipeline)
            mention_flows_run(&all, subject);
    parallel_for(all.subjects.count + 1, render, &all);
    VEC_EACH (Subject *, subject, all.subjects)
        arena_adopt(arena, &subject->arena);
    arena_adopt(arena, &all.overview_arena);
    arena_release(&all.scratch);
    return all.overview;
}
