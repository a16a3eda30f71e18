// The difference as a pull-request comment.
#include "base/limits.h"
#include "report/diff/diff.h"
#include "report/diff/wording.h"
#include "report/escape_markdown.h"
#include "report/graph/graph.h"

enum {
    LEAST_SECTION_BYTES = 4000,
    UNFOLDED_RESOURCES = 5,
};

// One resource's part of the comment. A line that would pass the limit is taken back.
typedef struct {
    Arena arena;
    Buffer *out;
    size_t limit;
    size_t kept;
    size_t dropped_lines;
} Section;

static void end_line(Section *section) {
    buffer_add_byte(section->out, '\n');
    if (section->out->length > section->limit || section->dropped_lines) {
        section->out->length = section->kept;
        section->dropped_lines++;
    }
    section->kept = section->out->length;
}

static void print_code(Buffer *out, Str text) {
    buffer_add_markdown_code(out, text.length ? text : str("''"));
}

static void print_name(Buffer *out, Str name) {
    Arena scratch = {0};
    print_code(out, cut_short(&scratch, name, MAX_COMMENT_VALUE_BYTES));
    arena_release(&scratch);
}

static void print_heading(Buffer *out, ElementDiff element) {
    buffer_format(out, "%s ", diff_verb(element.mark, element.old_name));
    buffer_add_markdown(out, str(element.noun));
    buffer_add_byte(out, ' ');
    if (element.old_name.length) {
        print_name(out, element.old_name);
        buffer_print(out, " to ");
    }
    print_name(out, element.name);
}

static void print_hunk(Section *section, const char *indent, Entry entry, Hunk hunk) {
    Buffer *out = section->out;
    buffer_format(out, "%s- %s ", indent,
                  !entry.is_lone          ? "changes"
                  : hunk.texts[NEW].count ? "gains"
                                          : "loses");
    buffer_add_markdown(out, entry.label);
    buffer_format(out, "%s:", hunk_place(&section->arena, entry, hunk));
    end_line(section);
    for (size_t side = OLD; side <= NEW; side++) {
        VEC_EACH (Str, line, hunk.texts[side]) {
            buffer_format(out, "%s  - %s ", indent, side == OLD ? "&minus;" : "&#43;");
            if (line.length)
                print_code(out, line);
            end_line(section);
        }
    }
}

static void print_values(Section *section, const char *indent, GraphMark mark, Entry entry) {
    Buffer *out = section->out;
    const char *verb = !entry.is_lone ? "changes" : entry.values[NEW].bytes ? "gains" : "loses";
    buffer_format(out, "%s- %s ", indent, mark == MARK_ADDED ? "with" : verb);
    buffer_add_markdown(out, entry.label);
    buffer_print(out, ": ");
    if (entry.values[OLD].bytes)
        print_code(out, entry.values[OLD]);
    buffer_print(out, entry.is_lone ? "" : " &rarr; ");
    if (entry.values[NEW].bytes)
        print_code(out, entry.values[NEW]);
    end_line(section);
}

static void print_changes(Section *section, const char *indent, GraphMark mark, Deltas changes) {
    Entries entries = entries_to_print(&section->arena, mark, changes);
    VEC_EACH (Entry, entry, entries) {
        if (entry.values[OLD].bytes || entry.values[NEW].bytes)
            print_values(section, indent, mark, entry);
        VEC_EACH (Hunk, hunk, entry.hunks)
            print_hunk(section, indent, entry, hunk);
        if (entry.remark.length) {
            buffer_format(section->out, "%s- ", indent);
            buffer_add_markdown(section->out, entry.label);
            buffer_format(section->out, "%s%.*s", entry.label.length ? ": " : "",
                          STR_ARG(entry.remark));
            end_line(section);
        }
    }
}

static void close_section(Section *section) {
    if (section->dropped_lines)
        buffer_format(section->out, "- and %zu more line%s, which `dflint diff` prints\n",
                      section->dropped_lines, plural(section->dropped_lines));
    arena_release(&section->arena);
}

static void print_risks(Buffer *out, const Diff *diff) {
    Section section = {.out = out, .limit = MAX_COMMENT_BYTES / 2};
    StrVec risks = risks_to_print(&section.arena, diff);
    buffer_print(out, risks.count ? "\n**Look at these first**\n\n" : "");
    section.kept = out->length;
    VEC_EACH (Str, risk, risks) {
        buffer_print(out, "- ");
        buffer_add_markdown(out, risk);
        end_line(&section);
    }
    close_section(&section);
}

static void print_findings(Section *section, const char *verb, Diagnostics diagnostics) {
    VEC_EACH (const Diagnostic *, diagnostic, diagnostics) {
        buffer_format(section->out, "- **%s %s** `%s`: ", verb, severity_name(diagnostic->severity),
                      diagnostic->rule->name);
        buffer_add_markdown(section->out, str(diagnostic->message));
        end_line(section);
    }
}

static void print_graph(Section *section, const Graph *graph) {
    Buffer *out = section->out;
    size_t start = out->length;
    if (!graph->nodes.count)
        return;
    buffer_print(out, "\n```mermaid\n");
    write_graph_as_mermaid(out, graph);
    buffer_print(out, "```\n");
    if (out->length > section->limit || out->length - start > MAX_MERMAID_CHARACTERS ||
        graph->edges.count > MAX_MERMAID_EDGES) {
        out->length = start;
        buffer_print(out, "\nThe graph is too large for this comment; `dflint graph` draws it.\n");
    }
}

static void print_resource(Buffer *out, const ResourceDiff *resource, size_t limit, bool is_open) {
    buffer_format(out, "\n<details%s><summary>", is_open ? " open" : "");
    print_heading(
        out, (ElementDiff){resource->mark, resource->noun, resource->name, resource->old_name});
    buffer_print(out, " in ");
    print_name(out, resource->path);
    buffer_print(out, "</summary>\n\n");
    Section section = {.out = out, .limit = limit, .kept = out->length};
    print_findings(&section, "introduces", resource->introduced);
    print_changes(&section, "", resource->mark, resource->changes);
    VEC_EACH (ElementDiff, element, resource->elements) {
        if (resource->mark == MARK_REMOVED)
            break;
        buffer_print(out, "- ");
        print_heading(out, element);
        end_line(&section);
        print_changes(&section, "  ", element.mark, element.changes);
    }
    print_findings(&section, "resolves", resource->resolved);
    close_section(&section);
    print_graph(&section, &resource->graph);
    buffer_print(out, "\n</details>\n");
}

void write_diff_as_markdown(const Report *report, const Diff *diff) {
    Buffer *out = report->out;
    buffer_print(out, "### Factory changes\n\n");
    print_diff_summary(out, diff);
    print_risks(out, diff);
    size_t count = diff->resources.count;
    size_t shown = 0;
    for (; shown < count && out->length + LEAST_SECTION_BYTES < MAX_COMMENT_BYTES; shown++) {
        size_t start = out->length;
        size_t share = (MAX_COMMENT_BYTES - start) / (count - shown);
        print_resource(out, diff->resources.items[shown],
                       start + (share > LEAST_SECTION_BYTES ? share : LEAST_SECTION_BYTES),
                       count <= UNFOLDED_RESOURCES);
        if (out->length > MAX_COMMENT_BYTES + LEAST_SECTION_BYTES) {
            out->length = start;
            break;
        }
    }
    if (shown < count)
        buffer_format(out,
                      "\nThis comment leaves out %zu of %zu resources. `dflint diff` lists them "
                      "all.\n",
                      count - shown, count);
}
