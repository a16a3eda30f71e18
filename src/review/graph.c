#include "review/graph.h"

#include "review/severity_counts.h"

void graph_add_detail(Arena *arena, GraphNode *node, Str detail) {
    if (detail.length)
        VEC_PUSH(arena, node->details, arena_copy(arena, detail));
}

GraphNode *graph_add_node(Arena *arena, Graph *graph, Str name, Str noun) {
    GraphNode *node = ARENA_NEW(arena, GraphNode);
    node->index = graph->nodes.count;
    node->name = arena_copy(arena, name);
    VEC_PUSH(arena, graph->nodes, node);
    map_add(arena, &graph->nodes_by_name, node->name, node);
    graph_add_detail(arena, node, noun);
    return node;
}

GraphGroups graph_parts(Arena *arena, const Graph *graph) {
    if (graph->parts.count)
        return graph->parts;
    GraphGroups parts = {0};
    VEC_PUSH(arena, parts, (GraphGroup){0});
    VEC_EACH (const GraphNode *, node, graph->nodes)
        VEC_PUSH(arena, parts.items[0].nodes, node);
    return parts;
}

static Str store_name(const Step *step) {
    if (step->kind == STEP_COMPOSE)
        return step->flowlet.name;
    if (step->store.kind == STORE_CACHE)
        return str("cache");
    return step->store.dataset.name.length ? step->store.dataset.name : step->store.service.name;
}

GraphNode *graph_add_step(Arena *arena, Graph *graph, const Step *step) {
    bool is_broken = step->kind == STEP_BROKEN;
    GraphNode *node = graph_add_node(arena, graph, step->name,
                                     str(is_broken ? "does not parse" : step_noun(step)));
    node->shape = KIND(step->kind) & STORE_STEPS ? SHAPE_STORE : SHAPE_WORK;
    node->outline = is_broken ? OUTLINE_BROKEN : OUTLINE_PLAIN;
    graph_add_detail(arena, node, store_name(step));
    VEC_EACH (Stream, stream, step->outputs)
        if (stream.name)
            VEC_PUSH(arena, node->outputs, arena_copy(arena, stream.name->text));
    return node;
}

static GraphNode *graph_node(const Graph *graph, Str name) {
    return map_get(&graph->nodes_by_name, name);
}

static void add_input(Arena *arena, Graph *graph, const Input *input) {
    GraphNode *from = graph_node(graph, input->node->text);
    if (!from)
        from = graph_add_node(arena, graph, input->node->text, str("no such step"));
    const Node *output = input->node->first;
    VEC_PUSH(arena, graph->edges,
             (GraphEdge){from->index, input->reader->index,
                         output ? arena_copy(arena, output->text) : (Str){0}, input->index});
}

Graph graph_of_flow(Arena *arena, const Flow *flow) {
    Graph graph = {.name = arena_copy(arena, flow->resource->name)};
    VEC_EACH (const Step *, step, flow->steps)
        graph_add_step(arena, &graph, step);
    VEC_EACH (const Step *, step, flow->steps) {
        VEC_EACH (Input, input, step->inputs)
            add_input(arena, &graph, &input);
        VEC_EACH (const Step *, reader, step->cache_readers)
            VEC_PUSH(arena, graph.edges,
                     (GraphEdge){step->index, reader->index, .kind = EDGE_CACHE});
    }
    return graph;
}

void graph_add_finding(Graph *graph, const Diagnostic *diagnostic) {
    Str element = diagnostic->identity.element;
    GraphNode *node = element.length ? graph_node(graph, element) : NULL;
    if (node)
        node->findings[diagnostic->severity]++;
}

Severity graph_node_severity(const GraphNode *node) {
    Severity severity = SEVERITY_ERROR;
    while (severity > SEVERITY_OFF && !node->findings[severity])
        severity--;
    return severity;
}

const char *graph_mark_name(GraphMark mark) {
    static const char *const names[] = {"", "added", "changed", "removed"};
    return names[mark];
}

Str graph_node_status(Arena *arena, const GraphNode *node) {
    Buffer status = {0};
    buffer_print(&status, graph_mark_name(node->mark));
    add_severity_counts(&status, node->findings, node->mark ? ", " : "", ", ");
    return buffer_finish(&status, arena);
}

StrVec graph_node_lines(Arena *arena, const GraphNode *node) {
    StrVec lines = {0};
    VEC_EACH (Str, detail, node->details)
        VEC_PUSH(arena, lines, detail);
    Str status = graph_node_status(arena, node);
    if (status.length)
        VEC_PUSH(arena, lines, status);
    return lines;
}
