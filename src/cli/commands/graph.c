// dflint graph [PATH]
#include "report/graph/graph.h"
#include "cli/console.h"
#include "cli/factories.h"
#include "cli/lint_options.h"
#include "cli/named_flow.h"
#include "review/graph/factory.h"
#include "review/graph/pipeline.h"

static const Option options[] = {
    {"format", "mermaid|dot|svg", "How to draw it (default: mermaid)"},
    FLOW_OPTION,
    {"pipeline", "NAME", "Which pipeline, in a template or a folder"},
    {"output", "FILE", "Write the graph to FILE"},
    LINT_OPTIONS,
    {NULL},
};

static void add_findings(Graph *graph, const Resource *resource, Diagnostics diagnostics) {
    VEC_EACH (const Diagnostic *, diagnostic, diagnostics)
        if (name_is(diagnostic->identity.kind, resource_kind_folder(resource->kind)) &&
            name_equal(diagnostic->identity.resource, resource->name) &&
            str_equal(diagnostic->location.path, resource->document->file->path))
            graph_add_finding(graph, diagnostic);
}

static int print_graph(const Arguments *arguments, const Graph *graph, int status) {
    Str format = option_value(arguments, "format", "mermaid");
    Buffer out = {0};
    if (name_is(format, "svg")) {
        write_graph_as_svg(&out, graph, SVG_DOCUMENT);
    } else if (name_is(format, "dot")) {
        write_graph_as_dot(&out, graph);
    } else {
        size_t edges = write_graph_as_mermaid(&out, graph);
        if (edges > MAX_MERMAID_EDGES || out.length > MAX_MERMAID_CHARACTERS)
            warn("this graph is larger than Mermaid draws by default; try --format svg");
    }
    return deliver_safely(arguments, &out, SPELL_AS_ENTITY, status);
}

static int draw(const Arguments *arguments, const NamedFlow *named, const EngineOptions *engine) {
    Outcome outcome;
    engine_run(&named->workspace, engine, &outcome);
    int status = outcome_has_failure(&outcome) ? EXIT_TROUBLE : EXIT_CLEAN;
    if (!outcome.was_refused) {
        const Resource *resource = named->resource;
        Graph graph = named->flow
                          ? graph_of_flow(arguments->arena, named->flow)
                          : graph_of_pipeline(arguments->arena,
                                              inspection_analysis(&named->inspection, resource),
                                              resource->pipeline);
        add_findings(&graph, resource, outcome.diagnostics);
        status = print_graph(arguments, &graph, status);
    }
    print_notices(&outcome);
    arena_release(&outcome.arena);
    return status;
}

static int draw_file(const Arguments *arguments, const EngineOptions *engine, Str path) {
    NamedFlow named;
    int status = named_flow_or_pipeline_load(&named, arguments, path)
                     ? draw(arguments, &named, engine)
                     : EXIT_TROUBLE;
    named_flow_release(&named);
    return status;
}

static int draw_data(const Arguments *arguments, const Factories *factories, Str path) {
    Graph graph = graph_of_factories(arguments->arena, path, factories->analyses.items,
                                     factories->analyses.count);
    return print_graph(arguments, &graph, EXIT_CLEAN);
}

static int draw_one_of(const Arguments *arguments, const EngineOptions *engine,
                       const Factories *factories, Str path) {
    Resources resources = {0};
    VEC_EACH (const Analysis *, analysis, factories->analyses)
        VEC_EACH (const Resource *, resource, analysis_resources(analysis))
            VEC_PUSH(arguments->arena, resources, resource);
    const Resource *chosen =
        choose_resource(arguments, path.bytes, resources,
                        option_is_given(arguments, "flow") ? RESOURCE_FLOW : RESOURCE_PIPELINE);
    return chosen ? draw_file(arguments, engine, chosen->document->file->path) : EXIT_TROUBLE;
}

static int run_graph(const Arguments *arguments) {
    bool names_flow = option_is_given(arguments, "flow");
    bool names_pipeline = option_is_given(arguments, "pipeline");
    if (names_flow && names_pipeline)
        return fail("give --flow or --pipeline, not both");
    EngineOptions engine = {.keeps_copies = true};
    const char *problem = start_linting(arguments, &engine.flags);
    if (problem)
        return fail("%s", problem);
    Str path = operand_or_current_folder(arguments, 0);
    FileKind kind;
    bool is_link;
    if (!path.length || file_kind(path.bytes, &kind, &is_link) || kind != FILE_FOLDER)
        return draw_file(arguments, &engine, path);
    Factories factories;
    int status = !factories_load(&factories, path) ? EXIT_TROUBLE
                 : names_flow || names_pipeline ? draw_one_of(arguments, &engine, &factories, path)
                                                : draw_data(arguments, &factories, path);
    factories_release(&factories);
    return status;
}

const Command command_graph = {
    .name = "graph",
    .operands = "[PATH]",
    .max_operands = 1,
    .summary = "Draw a data flow, a pipeline, or a factory's data from source to target",
    .options = options,
    .run = run_graph,
};
