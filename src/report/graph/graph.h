// A graph as Mermaid, DOT or SVG.
#pragma once

#include "base/limits.h"
#include "review/graph.h"

// Without a Markdown fence. No name can end a fence or become a build agent's command.
// Returns how many lines between boxes it wrote.
size_t write_graph_as_mermaid(Buffer *out, const Graph *graph);
void write_graph_as_dot(Buffer *out, const Graph *graph);

// A fragment is for an HTML page: it has no ids and no style of its own, and its nodes link to
// their anchors. Either form still needs disarm_log_commands, with SPELL_AS_ENTITY.
typedef enum { SVG_DOCUMENT, SVG_FRAGMENT } SvgForm;
void write_graph_as_svg(Buffer *out, const Graph *graph, SvgForm form);

// The rules for fragments, all under .flow-graph, to go once in a page. The dark ones only
// override colours, and go after the light ones within the page's own condition.
void write_graph_css(Buffer *out, bool is_dark);

// How a node with a finding or a mark stands out. Marks are for Mermaid, which has no dark colours.
typedef struct {
    const char *name;
    const char *fill;
    const char *stroke;
    const char *dark_fill;
    const char *dark_stroke;
} GraphAccent;

enum { GRAPH_ACCENT_COUNT = 6 };
extern const GraphAccent graph_accents[GRAPH_ACCENT_COUNT]; // by severity, then by mark

// For its mark, or else for its gravest finding, or else NULL.
const GraphAccent *graph_accent(const GraphNode *node);

// The colours of a table or a file.
extern const GraphAccent graph_data_colours;

// How each kind of edge is drawn.
typedef struct {
    const char *name;
    bool is_dashed;
    const char *stroke; // NULL for the usual colour
    const char *dark_stroke;
} GraphEdgeStyle;

extern const GraphEdgeStyle graph_edge_styles[EDGE_KIND_COUNT];
