// One self-contained page. The findings travel in it as JSON, and its script lays out a resource
// when that is opened. docs/html-report.md describes it.
#include "base/limits.h"
#include "base/own_json.h"
#include "base/parallel.h"
#include "base/version.h"
#include "report/escape_xml.h"
#include "report/graph/graph.h"
#include "report/groups.h"
#include "report/html/material.h"
#include "report/html/overview.h"
#include "report/html/provenance.h"
#include "report/repository.h"
#include "report/terminal.h"

// The build embeds the files of these names.
extern const char html_page_html[], html_page_css[];
extern const char html_code_js[], html_address_js[], html_graph_js[], html_detail_js[];
extern const char html_factory_js[], html_page_js[];

static void add_summary(const Report *report) {
    Buffer summary = {0};
    print_summary(&(Report){report->outcome, &summary});
    for (Str rest = buffer_text(&summary); rest.length;) {
        buffer_print(report->out, "<span>");
        buffer_add_xml(report->out, str_next_field(&rest, '\n'));
        buffer_print(report->out, "</span>\n");
    }
    buffer_release(&summary);
}

typedef struct {
    Arena arena;
    Map numbers;
    Buffer *out;
} Subjects;

// Writes it when it is first met.
static size_t subject_number(Subjects *subjects, const Str *subject) {
    Str key = pointer_key(&subjects->arena, subject, NULL);
    size_t *number = map_get(&subjects->numbers, key);
    if (!number) {
        number = ARENA_NEW(&subjects->arena, size_t);
        *number = subjects->numbers.count;
        map_add(&subjects->arena, &subjects->numbers, key, number);
        buffer_print(subjects->out, *number ? ",\n" : "");
        buffer_add(subjects->out, *subject);
    }
    return *number;
}

// Each subject once, then for each finding [subject, view, fingerprint, runs, mentions].
static void write_materials(const Report *report) {
    Subjects subjects = {.numbers.match_case = true, .out = report->out};
    Repository repository = {0};
    Buffer views = {0};
    buffer_print(report->out, "{\"subjects\":[");
    VEC_EACH (const Diagnostic *, diagnostic, report->outcome->diagnostics) {
        const HtmlMaterial *material = diagnostic->material;
        const char *runs = describe_runs(&subjects.arena, diagnostic->traffic);
        buffer_format(&views, "%s[%zu,%.*s,\"%s\",\"%s\",[", diagnostic_index ? ",\n" : "",
                      subject_number(&subjects, material->subject), STR_ARG(material->view),
                      next_fingerprint(&repository, diagnostic), runs ? runs : "");
        for (size_t i = 0; i < material->mentions.count; i++) {
            const FlowMention *mention = &material->mentions.items[i];
            buffer_format(&views, "%s[%zu,%.*s]", i ? "," : "",
                          subject_number(&subjects, mention->subject), STR_ARG(*mention->place));
        }
        buffer_print(&views, "]]");
    }
    buffer_print(report->out, "],\n\"views\":[");
    buffer_add(report->out, buffer_text(&views));
    buffer_print(report->out, "]}");
    buffer_release(&views);
    arena_release(&repository.arena);
    arena_release(&subjects.arena);
}

// [overview, revision] for each factory. Beside a Git folder, a template is taken for its copy
// unless it has findings of its own.
static void write_factories(const Report *report) {
    Arena arena = {0};
    Map with_findings = {.match_case = true};
    VEC_EACH (Diagnostic *, diagnostic, report->outcome->diagnostics)
        *map_slot(&arena, &with_findings, pointer_key(&arena, diagnostic->root, NULL)) = diagnostic;
    bool has_original = false;
    VEC_EACH (const Overview *, overview, report->outcome->materials)
        has_original |= !overview->is_template;
    json_t *revisions = json_object();
    const char *separator = "";
    buffer_print(report->out, "[");
    VEC_EACH (const Overview *, overview, report->outcome->materials) {
        if (overview->is_template && has_original &&
            !map_get(&with_findings, pointer_key(&arena, overview->root, NULL)))
            continue;
        buffer_format(report->out, "%s[%.*s,", separator, STR_ARG(overview->json));
        buffer_add_json(report->out,
                        revision_json(revisions, overview->root, report->options->base.revision),
                        JSON_COMPACT | JSON_ENCODE_ANY);
        buffer_print(report->out, "]");
        separator = ",\n";
    }
    buffer_print(report->out, "]");
    json_decref(revisions);
    arena_release(&arena);
}

static void write_run(const Report *report) {
    Arena arena = {0};
    RuleGroups groups = group_by_rule(&arena, report->outcome);
    json_t *rules = json_array();
    VEC_EACH (RuleGroup, group, groups)
        json_array_append_new(rules, json_pack("{ss ss so}", "name", group.rule->name, "severity",
                                               severity_name(group.severity), "consequence",
                                               json_of_message(group.rule->consequence)));
    json_t *notices = json_array();
    VEC_EACH (Notice, notice, report->outcome->notices)
        json_array_append_new(notices, json_of_message(notice.message));
    buffer_add_json(report->out,
                    json_pack("{ss so so so s{si si si}}", "version", DFLINT_VERSION, "options",
                              options_json(report->options), "rules", rules, "notices", notices,
                              "limits", "colouredLength", MAX_COLOURED_LENGTH, "diffCells",
                              MAX_DIFF_CELLS, "firstThings", MAX_FIRST_THINGS),
                    JSON_COMPACT);
    arena_release(&arena);
}

typedef struct {
    const char *id;
    void (*write)(const Report *report);
    const Report *report;
    Buffer out;
} DataElement;

// Without a "<", no text can end the element.
static void write_element(void *context, size_t index) {
    DataElement *element = (DataElement *)context + index;
    Buffer json = {0};
    Report report = *element->report;
    report.out = &json;
    element->write(&report);
    buffer_format(&element->out, "<script type=\"application/json\" id=\"%s\">", element->id);
    for (Str rest = buffer_text(&json); rest.length;) {
        buffer_add(&element->out, str_next_field(&rest, '<'));
        buffer_print(&element->out, rest.length ? "\\u003c" : "");
    }
    buffer_print(&element->out, "</script>\n");
    buffer_release(&json);
}

// Side by side, since the first one waits for Git.
static void add_data(const Report *report) {
    DataElement elements[] = {{"factory-data", write_factories, report},
                              {"finding-data", format_json.write, report},
                              {"material-data", write_materials, report},
                              {"run-data", write_run, report}};
    parallel_for(COUNT_OF(elements), write_element, elements);
    for (size_t i = 0; i < COUNT_OF(elements); i++) {
        buffer_add(report->out, buffer_text(&elements[i].out));
        buffer_release(&elements[i].out);
    }
}

// Copies the page's skeleton up to a comment, and drops that.
static void copy_until(Buffer *out, Str *skeleton, const char *comment) {
    size_t at = str_find(*skeleton, str(comment));
    buffer_add(out, str_slice(*skeleton, 0, at));
    *skeleton = str_from(*skeleton, at + strlen(comment));
}

static void write_html(const Report *report) {
    Buffer *out = report->out;
    Str skeleton = str(html_page_html);
    copy_until(out, &skeleton, "<!-- style -->");
    buffer_print(out, "<style>\n");
    write_graph_css(out, false);
    buffer_print(out, "@media (prefers-color-scheme: dark) {\n");
    write_graph_css(out, true);
    buffer_format(out, "}\n%s</style>", html_page_css);
    copy_until(out, &skeleton, "<!-- summary -->");
    add_summary(report);
    copy_until(out, &skeleton, "<!-- scripts -->");
    add_data(report);
    buffer_format(out, "<script>\n'use strict';\n%s%s%s%s%s%s</script>", html_code_js,
                  html_address_js, html_graph_js, html_detail_js, html_factory_js, html_page_js);
    buffer_add(out, skeleton);
}

const Format format_html = {.name = "html",
                            .write = write_html,
                            .detail = {.prepare = html_prepare},
                            .spelling = SPELL_AS_JSON};
