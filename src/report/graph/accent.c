#include "report/graph/graph.h"

const GraphAccent graph_accents[GRAPH_ACCENT_COUNT] = {
    {"note", "#e7f1fd", "#1a62b8", "#11253f", "#79b8ff"},
    {"warning", "#fff4d6", "#8a5a00", "#33280d", "#e3b341"},
    {"error", "#fde8e8", "#c0262d", "#3c1618", "#ff8d85"},
    {"added", "#e2f6e6", "#1c7335"},
    {"changed", "#f1e9fd", "#6f3fc4"},
    {"removed", "#eeeeee", "#646464"},
};

const GraphAccent *graph_accent(const GraphNode *node) {
    size_t place = node->mark ? (size_t)SEVERITY_ERROR + node->mark : graph_node_severity(node);
    return place ? &graph_accents[place - 1] : NULL;
}

const GraphAccent graph_data_colours = {"data", "#e4f5f2", "#1b7468", "#0f2a27", "#56c2b3"};

const GraphEdgeStyle graph_edge_styles[EDGE_KIND_COUNT] = {
    [EDGE_PLAIN] = {""},
    [EDGE_CACHE] = {"cache", true},
    [EDGE_UNCERTAIN] = {"uncertain", true},
    [EDGE_ON_FAILURE] = {"on-failure", false, "#c0262d", "#ff8d85"},
    [EDGE_ON_SKIP] = {"on-skip", true},
    [EDGE_ON_COMPLETION] = {"on-completion", false, "#1a62b8", "#79b8ff"},
};
