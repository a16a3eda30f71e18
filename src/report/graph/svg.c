#include "report/graph/graph.h"

#include "base/utf8.h"
#include "report/escape_xml.h"
#include "report/graph/layout.h"

enum { CORNER = 6, ARROW = 7, BASELINE = 12 };

static const char shapes[] =
    ".flow-graph text{font:13px ui-monospace,Consolas,Menlo,'DejaVu Sans Mono',monospace;"
    "white-space:pre}\n"
    ".flow-graph .name,.flow-graph .status,.flow-graph .branch{font-weight:700}\n"
    ".flow-graph .detail,.flow-graph .status,.flow-graph .branch{font-size:12px}\n"
    ".flow-graph .line{fill:none;stroke-width:1.5}\n"
    ".flow-graph .dashed .line,.flow-graph .dashed rect{stroke-dasharray:5 3}\n"
    ".flow-graph .faded rect{stroke-dasharray:1 3}\n"
    ".flow-graph .faded text{opacity:.75;font-style:italic;font-weight:400}\n"
    ".flow-graph a:focus-visible rect,.flow-graph a:hover rect{stroke-width:4}\n";

void write_graph_css(Buffer *out, bool is_dark) {
    const char *line = is_dark ? "#8b949e" : "#6e7781";
    const char *paper = is_dark ? "#0d1117" : "#fff";
    buffer_print(out, is_dark ? "" : shapes);
    buffer_format(out, ".flow-graph{background:%s}\n", paper);
    buffer_format(out, ".flow-graph rect{fill:%s;stroke:%s}\n", is_dark ? "#161b22" : "#f6f8fa",
                  line);
    buffer_format(out, ".flow-graph text{fill:%s}\n", is_dark ? "#e6edf3" : "#1f2328");
    buffer_format(out, ".flow-graph .detail{fill:%s}\n", is_dark ? "#b1bac4" : "#4b535d");
    buffer_format(out, ".flow-graph .line{stroke:%s}\n.flow-graph .arrow{fill:%s}\n", line, line);
    buffer_format(
        out,
        ".flow-graph .inside,.flow-graph .faded rect{fill:%s}\n.flow-graph .inside{stroke:%s}\n",
        paper, is_dark ? "#30363d" : "#d0d7de");
    const GraphAccent *data = &graph_data_colours;
    buffer_format(out, ".flow-graph .%s rect{fill:%s;stroke:%s}\n", data->name,
                  is_dark ? data->dark_fill : data->fill,
                  is_dark ? data->dark_stroke : data->stroke);
    for (const GraphEdgeStyle *style = graph_edge_styles;
         style < graph_edge_styles + EDGE_KIND_COUNT; style++) {
        const char *stroke = is_dark ? style->dark_stroke : style->stroke;
        if (stroke)
            buffer_format(out,
                          ".flow-graph .%s .line,.flow-graph .%s rect{stroke:%s}\n"
                          ".flow-graph .%s .arrow,.flow-graph .%s text{fill:%s}\n",
                          style->name, style->name, stroke, style->name, style->name, stroke);
    }
    for (const GraphAccent *accent = graph_accents; accent < graph_accents + SEVERITY_ERROR;
         accent++) {
        const char *name = accent->name;
        const char *stroke = is_dark ? accent->dark_stroke : accent->stroke;
        buffer_format(out, ".flow-graph .%s rect{fill:%s;stroke:%s;stroke-width:2}\n", name,
                      is_dark ? accent->dark_fill : accent->fill, stroke);
        buffer_format(out, ".flow-graph .%s .status{fill:%s}\n", name, stroke);
    }
}

// From the pen's place at height `y`, along to the turn's lane and up or down it to `to_y`.
static void add_turn(Buffer *out, long x, long y, const Turn *turn, long to_x, long to_y) {
    long radius = labs(to_y - y) / 2 < CORNER ? labs(to_y - y) / 2 : CORNER;
    long before = turn->x > x ? radius : -radius;
    long down = to_y > y ? radius : -radius;
    long after = to_x > turn->x ? radius : -radius;
    buffer_format(out, "H%ldq%ld 0 %ld %ldV%ldq0 %ld %ld %ld", turn->x - before, before, before,
                  down, to_y - down, down, after, down);
}

static void add_class(Buffer *out, const char *name) {
    buffer_format(out, "%s%s", *name ? " " : "", name);
}

static void add_edge_classes(Buffer *out, GraphEdgeKind kind) {
    add_class(out, graph_edge_styles[kind].name);
    add_class(out, graph_edge_styles[kind].is_dashed ? "dashed" : "");
}

static void add_wire(Buffer *out, const Wire *wire) {
    long x = wire->from->x + wire->from->width;
    long y = wire->from->track->y;
    buffer_print(out, "<g class=\"edge");
    add_edge_classes(out, wire->edge.kind);
    buffer_format(out, "\"><path class=\"line\" d=\"M%ld %ld", x, y);
    for (size_t i = 0; i < wire->turn_count; i++) {
        const Turn *turn = &wire->turns[i];
        long to_y = turn->to->y + turn->port;
        add_turn(out, x, y, turn, i + 1 < wire->turn_count ? turn[1].x : wire->to->x, to_y);
        x = turn->x;
        y = to_y;
    }
    buffer_format(out, "H%ld\"/><path class=\"arrow\" d=\"M%ld %ldl-%d -4v8z\"/></g>\n",
                  wire->to->x - ARROW, wire->to->x, y, ARROW);
}

static void add_line(Buffer *out, BoxLine line, long x, long y) {
    buffer_format(out, "<text class=\"%s\" x=\"%ld\" y=\"%ld\"", line.style, x, y);
    // Beyond ASCII the viewer may pick a font of any width.
    if (utf8_count(line.text) != line.text.length)
        buffer_format(out, " textLength=\"%zu\" lengthAdjust=\"spacingAndGlyphs\"",
                      utf8_width(line.text) * (CELL_WIDTH - 1));
    buffer_add_byte(out, '>');
    buffer_add_xml(out, line.text);
    buffer_print(out, "</text>");
}

// The filter of secrets reads through the break between two lines, and knows this form of it.
static void add_caption(Buffer *out, Caption caption, long x, long top) {
    VEC_EACH (BoxLine, line, caption.lines)
        add_line(out, line, x, top + (long)line_index * LINE_HEIGHT + BASELINE);
}

static void add_box(Buffer *out, const Box *box) {
    static const char *const outlines[] = {[OUTLINE_PLAIN] = "",
                                           [OUTLINE_BROKEN] = "dashed",
                                           [OUTLINE_DASHED] = "dashed",
                                           [OUTLINE_FADED] = "faded"};
    const GraphNode *node = box->node;
    bool is_link = node->anchor.length && !box->is_output;
    if (is_link) {
        buffer_print(out, "<a href=\"#");
        buffer_add_xml(out, node->anchor);
        buffer_print(out, "\">");
    }
    if (box->is_output) {
        buffer_print(out, "<g class=\"output");
        add_edge_classes(out, box->output_kind);
    } else {
        buffer_print(out, "<g class=\"step");
        add_class(out, node->shape == SHAPE_DATA ? graph_data_colours.name : "");
        add_class(out, outlines[node->outline]);
        add_class(out, graph_accent(node) ? graph_accent(node)->name : "");
    }
    buffer_format(out, "\"><rect x=\"%ld\" y=\"%ld\" width=\"%ld\" height=\"%ld\" rx=\"%d\"/>",
                  box->x, box_top(box), box->width, box->height,
                  box->is_output || node->shape != SHAPE_WORK ? 13 : 3);
    add_caption(out, box->caption, box->x + BOX_PADDING,
                box_top(box) + (box->is_output ? BOX_PADDING / 2 : BOX_PADDING));
    buffer_print(out, is_link ? "</g></a>\n" : "</g>\n");
}

static void add_layout(Buffer *out, const GraphLayout *layout) {
    VEC_EACH (const Wire *, wire, layout->wires)
        add_wire(out, wire);
    VEC_EACH (const Box *, box, layout->boxes) {
        add_box(out, box);
        VEC_EACH (const GraphLayout *, branch, box->branches) {
            buffer_format(out, "<path class=\"inside\" d=\"M%ld %ldh%ldv%ldh-%ldz\"/>", branch->x,
                          branch->y, branch->width, branch->height, branch->width);
            add_caption(out, branch->title, branch->x + MARGIN, branch->y + MARGIN / 2);
            buffer_add_byte(out, '\n');
            add_layout(out, branch);
        }
    }
}

void write_graph_as_svg(Buffer *out, const Graph *graph, SvgForm form) {
    static const char *const contents[] = {"Steps", "Activities", "Data"};
    Arena arena = {0};
    GraphSheet sheet = graph_sheet(&arena, graph);
    buffer_format(
        out,
        "<svg %sclass=\"flow-graph\" width=\"%ld\" height=\"%ld\" viewBox=\"0 0 %ld %ld\" "
        "role=\"group\" aria-label=\"%s of ",
        form == SVG_DOCUMENT ? "xmlns=\"http://www.w3.org/2000/svg\" " : "", sheet.width,
        sheet.height, sheet.width, sheet.height, contents[graph->subject]);
    buffer_add_xml(out, graph->name);
    buffer_print(out, "\">\n");
    if (form == SVG_DOCUMENT) {
        buffer_print(out, "<title>");
        buffer_add_xml(out, graph->name);
        buffer_print(out, "</title>\n<style>\n");
        write_graph_css(out, false);
        buffer_print(out, "@media (prefers-color-scheme:dark){\n");
        write_graph_css(out, true);
        buffer_print(out, "}\n</style>\n");
    }
    add_caption(out, sheet.notes, MARGIN, MARGIN);
    VEC_EACH (const GraphLayout *, part, sheet.parts)
        add_layout(out, part);
    buffer_print(out, "</svg>\n");
    arena_release(&arena);
}
