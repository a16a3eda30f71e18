// Nodes and edges, to be drawn. A graph points into no factory, so it may outlive one. That of a
// flow is made here, and those of a pipeline and of a factory's data under graph/.
#pragma once

#include "engine/diagnostic.h"

typedef enum { MARK_NONE, MARK_ADDED, MARK_CHANGED, MARK_REMOVED } GraphMark;

typedef enum {
    SHAPE_WORK,  // a step, an activity, a flow or a trigger
    SHAPE_STORE, // a flow's source or sink
    SHAPE_DATA,  // a table, a file or a folder
} GraphShape;

typedef enum {
    OUTLINE_PLAIN,
    OUTLINE_BROKEN, // a step that does not parse
    OUTLINE_DASHED, // it is not wholly known
    OUTLINE_FADED,  // it is switched off
} GraphOutline;

typedef struct GraphNode GraphNode;

// Nodes that are laid out together. No edge leaves a group, and a branch is never empty.
typedef struct {
    Str title;
    VEC(const GraphNode *) nodes;
} GraphGroup;

typedef VEC(GraphGroup) GraphGroups;

struct GraphNode {
    size_t index; // in the graph's nodes
    Str name;
    StrVec details; // the first says what it is, as in "derived column"
    GraphShape shape;
    GraphOutline outline;
    StrVec outputs;       // a split's or a flowlet's
    GraphGroups branches; // drawn inside it
    size_t findings[SEVERITY_ERROR + 1];
    GraphMark mark;
    Str anchor; // in SVG, the id that it links to; or empty

    // For choosing an anchor in a factory's data: the one flow or pipeline that it stands for.
    ResourceKind resource_kind;
    Str resource;
};

typedef enum {
    EDGE_PLAIN,
    EDGE_CACHE, // `to` calls the cache sink `from`
    EDGE_UNCERTAIN,
    EDGE_ON_FAILURE,
    EDGE_ON_SKIP,
    EDGE_ON_COMPLETION,
    EDGE_KIND_COUNT,
} GraphEdgeKind;

typedef struct {
    size_t from;
    size_t to;
    Str output;   // which of `from`'s outputs, or empty
    size_t input; // which of `to`'s inputs; one with 0 is the main one
    GraphEdgeKind kind;
    GraphMark mark;
} GraphEdge;

typedef enum { GRAPH_OF_FLOW, GRAPH_OF_PIPELINE, GRAPH_OF_DATA } GraphSubject;

// Ready for use when zeroed.
typedef struct {
    Str name;
    GraphSubject subject;
    VEC(GraphNode *) nodes;
    VEC(GraphEdge) edges;
    Map nodes_by_name;
    GraphGroups parts; // to be drawn apart. Without any, all nodes form one.
    StrVec notes;      // sentences that the picture shows
} Graph;

// These copy the text. An empty detail is left out.
GraphNode *graph_add_node(Arena *arena, Graph *graph, Str name, Str noun);
void graph_add_detail(Arena *arena, GraphNode *node, Str detail);

// Its parts, or the one that holds all its nodes.
GraphGroups graph_parts(Arena *arena, const Graph *graph);

// Node i is the flow's step i. Missing steps come after those.
Graph graph_of_flow(Arena *arena, const Flow *flow);

// Adds a node with no edges, for a step of any flow.
GraphNode *graph_add_step(Arena *arena, Graph *graph, const Step *step);

// Counts a finding of this flow or pipeline on its step or activity.
void graph_add_finding(Graph *graph, const Diagnostic *diagnostic);

// The gravest of its findings, or SEVERITY_OFF.
Severity graph_node_severity(const GraphNode *node);

// "added", "changed", "removed", or "".
const char *graph_mark_name(GraphMark mark);

// Its mark and findings in words, as in "changed, 1 error, 2 notes". Empty when it has neither.
Str graph_node_status(Arena *arena, const GraphNode *node);

// Its details, and then its status.
StrVec graph_node_lines(Arena *arena, const GraphNode *node);
