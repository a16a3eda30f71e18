// The default format. Findings are grouped by rule, the worst first. Among many, a rule gets one
// example and a count: Studio's defaults trip some rules hundreds of times.
#include "base/limits.h"
#include "base/utf8.h"
#include "report/groups.h"
#include "report/terminal.h"
#include "review/severity_counts.h"

enum { TEXT_COLUMNS = 100, RULES_A_SCREEN = 3 };

static void print_gutter(const Report *report, int width, const char *label, const char *bar) {
    char gutter[32];
    snprintf(gutter, sizeof gutter, "%*s %s", width, label, bar);
    print_styled(report, STYLE_FRAME, str(gutter));
}

static void print_underline(const Report *report, ExcerptLine line, Style style) {
    size_t width = utf8_width(str_span(line.text, line.marked));
    Buffer carets = {0};
    buffer_repeat(&carets, '^', width ? width : 1);
    buffer_repeat(report->out, ' ', 1 + utf8_width(str_slice(line.text, 0, line.marked.start)));
    print_styled(report, style, buffer_text(&carets));
    buffer_add_byte(report->out, '\n');
    buffer_release(&carets);
}

static void print_excerpt(const Report *report, const Diagnostic *diagnostic, int width) {
    uint32_t numbered = 0;
    VEC_EACH (ExcerptLine, line, diagnostic->excerpt) {
        if (line_index == 0 || line.follows_gap) {
            print_gutter(report, width, "", line_index ? ":" : "|");
            buffer_add_byte(report->out, '\n');
        }
        char number[16] = "";
        if (line.line != numbered)
            snprintf(number, sizeof number, "%u", line.line);
        numbered = line.line;
        print_gutter(report, width, number, "|");
        buffer_format(report->out, " %.*s\n", STR_ARG(line.text));
        if (line.has_mark) {
            print_gutter(report, width, "", "|");
            print_underline(report, line, severity_style(diagnostic->severity));
        }
    }
}

static size_t print_label(const Report *report, int width, const char *label) {
    print_gutter(report, width, "", "= ");
    print_styled(report, STYLE_BOLD, str(label));
    buffer_add_byte(report->out, ' ');
    return (size_t)width + strlen(label) + 4;
}

// The first line is prose and is wrapped. Any further lines are script or JSON.
static void print_remark(const Report *report, int width, const char *label, Str text) {
    size_t indent = print_label(report, width, label);
    print_wrapped(report, str_next_field(&text, '\n'), indent, TEXT_COLUMNS);
    while (text.length) {
        buffer_add_byte(report->out, '\n');
        buffer_repeat(report->out, ' ', indent + 2);
        print_styled(report, STYLE_PLAIN, str_next_field(&text, '\n'));
    }
    buffer_add_byte(report->out, '\n');
}

static void print_remarks(const Report *report, Arena *arena, const Diagnostic *diagnostic,
                          int width) {
    VEC_EACH (RelatedLocation, related, diagnostic->related) {
        print_label(report, width, "see:");
        if (related_index == MAX_SHOWN_RELATED) {
            buffer_format(report->out, "and %u more\n",
                          diagnostic->related.count - MAX_SHOWN_RELATED);
            break;
        }
        print_location(report, related.location);
        buffer_print(report->out, ": ");
        print_styled(report, STYLE_PLAIN, str(related.message));
        buffer_add_byte(report->out, '\n');
    }
    print_remark(report, width, "why:", str(diagnostic->rule->consequence));
    if (diagnostic->help)
        print_remark(report, width, "help:", str(diagnostic->help));
    const FixOffer *fix = diagnostic->fix;
    if (fix && fix->safety == FIX_SAFE)
        print_remark(report, width, "safe fix:", str(arena_format(arena, "%s.", fix->title)));
    else if (fix)
        print_remark(report, width,
                     "unsafe fix:", str(arena_format(arena, "%s. %s", fix->title, fix->caveat)));
}

static int gutter_width(const Diagnostic *diagnostic) {
    Excerpt excerpt = diagnostic->excerpt;
    uint32_t last_line = diagnostic->location.start.line;
    VEC_EACH (ExcerptLine, line, excerpt)
        last_line = line.line > last_line ? line.line : last_line;
    return snprintf(NULL, 0, "%u", last_line);
}

static void print_heading(const Report *report, Arena *arena, const Diagnostic *diagnostic,
                          int width) {
    print_styled(report, severity_style(diagnostic->severity),
                 str(arena_format(arena, "%s[%s]:", severity_name(diagnostic->severity),
                                  diagnostic->rule->name)));
    buffer_add_byte(report->out, ' ');
    print_styled(report, STYLE_BOLD, str(diagnostic->message));
    buffer_add_byte(report->out, '\n');
    print_gutter(report, width - 1, "", "--> ");
    print_location(report, diagnostic->location);
    const char *runs = describe_runs(arena, diagnostic->traffic);
    if (runs)
        buffer_format(report->out, " (%s)", runs);
    buffer_add_byte(report->out, '\n');
}

static void print_in_full(const Report *report, Arena *arena, const Diagnostic *diagnostic) {
    int width = gutter_width(diagnostic);
    print_heading(report, arena, diagnostic, width);
    print_excerpt(report, diagnostic, width);
    print_remarks(report, arena, diagnostic, width);
}

static bool has_same_help(const Diagnostic *first, const Diagnostic *second) {
    return strcmp(first->help ? first->help : "", second->help ? second->help : "") == 0;
}

// The first few are shown in full, for as long as each has advice of its own.
static void print_whole_group(const Report *report, Arena *arena, const RuleGroup *group,
                              bool is_brief) {
    Diagnostic *const *all = group->diagnostics.items;
    size_t count = group->diagnostics.count;
    size_t shown = 0;
    while (!is_brief && shown < count && shown < MAX_SHOWN_IN_FULL &&
           (!shown || !has_same_help(all[shown - 1], all[shown]))) {
        print_in_full(report, arena, all[shown++]);
        buffer_add_byte(report->out, '\n');
    }
    if (shown == count)
        return;
    while (shown < count)
        print_one_line(report, all[shown++]);
    buffer_add_byte(report->out, '\n');
}

// "2 errors and 30 notes in 12 files", of all but the group's first.
static const char *describe_rest(Arena *arena, const RuleGroup *group) {
    size_t counts[SEVERITY_ERROR + 1] = {0};
    Map files = {.match_case = true};
    for (size_t i = 1; i < group->diagnostics.count; i++) {
        Diagnostic *diagnostic = group->diagnostics.items[i];
        counts[diagnostic->severity]++;
        *map_slot(arena, &files, diagnostic->location.path) = diagnostic;
    }
    Buffer text = {0};
    add_severity_counts(&text, counts, "", " and ");
    if (files.count == 1)
        buffer_print(&text, map_get(&files, group->diagnostics.items[0]->location.path)
                                ? " in this file"
                                : " in another file");
    else
        buffer_format(&text, " in %zu files", (size_t)files.count);
    return buffer_finish(&text, arena).bytes;
}

static void print_folded_group(const Report *report, Arena *arena, const RuleGroup *group,
                               bool is_brief) {
    const Diagnostic *worst = group->diagnostics.items[0];
    int width = gutter_width(worst);
    if (is_brief)
        print_heading(report, arena, worst, width);
    else
        print_in_full(report, arena, worst);
    if (group->diagnostics.count > 1) {
        print_label(report, width, "also:");
        buffer_format(report->out, "%s, listed by --select %s\n", describe_rest(arena, group),
                      group->rule->name);
    }
    buffer_add_byte(report->out, '\n');
}

// A note is not something to do first, while there is anything graver.
static void print_first_things(const Report *report, Arena *arena, RuleGroups groups,
                               Severity least) {
    static const char *const labels[] = {[HARM_BROKEN] = "Broken",
                                         [HARM_LEAKED] = "Leaked",
                                         [HARM_WRONG_DATA] = "Wrong data",
                                         [HARM_DOUBTFUL] = "May be broken",
                                         [HARM_COST] = "Cost",
                                         [HARM_STYLE] = "Style"};
    buffer_add_byte(report->out, '\n');
    print_styled(report, STYLE_BOLD, str("Fix these first:"));
    buffer_add_byte(report->out, '\n');
    size_t number = 0;
    VEC_EACH (RuleGroup, group, groups) {
        const Diagnostic *worst = group.diagnostics.items[0];
        if (group.severity < least || number == MAX_FIRST_THINGS)
            continue;
        buffer_format(report->out, "%zu. ", ++number);
        print_styled(report, severity_style(worst->severity), str(labels[worst->harm]));
        buffer_print(report->out, ": ");
        print_styled(report, STYLE_PLAIN, str(worst->message));
        if (start_of(worst->traffic) <= START_EVENT)
            buffer_format(report->out, " (%s)", describe_runs(arena, worst->traffic));
        buffer_print(report->out, "\n   ");
        print_location(report, worst->location);
        if (group.diagnostics.count > 1)
            buffer_format(report->out, " and %u more", group.diagnostics.count - 1);
        buffer_format(report->out, " [%s]\n", group.rule->name);
    }
}

static void write_full(const Report *report) {
    Arena arena = {0};
    RuleGroups groups = group_by_rule(&arena, report->outcome);
    size_t count = report->outcome->diagnostics.count;
    bool is_folded = !report->lists_all && count > MAX_UNFOLDED_FINDINGS;
    bool is_long = is_folded || groups.count > RULES_A_SCREEN;
    Severity least = SEVERITY_NOTE; // that a long report explains
    VEC_EACH (RuleGroup, group, groups)
        least = group.severity > SEVERITY_NOTE ? SEVERITY_WARNING : least;
    size_t explained = 0;
    VEC_EACH (RuleGroup, group, groups) {
        bool is_brief = is_long && !report->lists_all &&
                        (group.severity < least || explained++ >= MAX_RULES_IN_FULL);
        (is_folded ? print_folded_group : print_whole_group)(report, &arena, &group, is_brief);
    }
    if (is_folded && groups.count < count)
        buffer_print(report->out,
                     "Each rule shows its worst finding; --format concise lists them all.\n");
    print_summary(report);
    if (is_long && groups.count > 1)
        print_first_things(report, &arena, groups, least);
    arena_release(&arena);
}

const Format format_full = {.name = "full",
                            .write = write_full,
                            .detail.excerpts_per_rule = MAX_SHOWN_IN_FULL,
                            .includes_summary = true};
