#include "report/terminal.h"

#include "base/utf8.h"
#include "engine/ranking.h"
#include "review/severity_counts.h"

#include <math.h>

Style severity_style(Severity severity) {
    return severity == SEVERITY_ERROR     ? STYLE_ERROR
           : severity == SEVERITY_WARNING ? STYLE_WARNING
                                          : STYLE_NOTE;
}

void print_styled(const Report *report, Style style, Str text) {
    static const char *const codes[] = {"",           "\033[1m",    "\033[34m",
                                        "\033[1;36m", "\033[1;33m", "\033[1;31m"};
    bool is_styled = report->uses_colour && style != STYLE_PLAIN;
    buffer_print(report->out, is_styled ? codes[style] : "");
    buffer_add_printable(report->out, text);
    buffer_print(report->out, is_styled ? "\033[0m" : "");
}

void print_wrapped(const Report *report, Str prose, size_t indent, size_t width) {
    for (size_t column = indent; prose.length;) {
        Str word = str_next_field(&prose, ' ');
        if (column > indent && column + 1 + utf8_width(word) > width) {
            buffer_add_byte(report->out, '\n');
            buffer_repeat(report->out, ' ', column = indent);
        } else if (column > indent) {
            buffer_add_byte(report->out, ' ');
            column++;
        }
        print_styled(report, STYLE_PLAIN, word);
        column += utf8_width(word);
    }
}

void print_location(const Report *report, Location location) {
    print_styled(report, STYLE_PLAIN, location.path);
    buffer_format(report->out, ":%u:%u", location.start.line, location.start.column);
}

void print_one_line(const Report *report, const Diagnostic *diagnostic) {
    print_location(report, diagnostic->location);
    buffer_print(report->out, ": ");
    print_styled(report, severity_style(diagnostic->severity),
                 str(severity_name(diagnostic->severity)));
    buffer_print(report->out, ": ");
    print_styled(report, STYLE_PLAIN, str(diagnostic->message));
    buffer_format(report->out, " [%s]\n", diagnostic->rule->name);
}

static const char *describe_rate(Arena *arena, double runs) {
    return runs < 0.95  ? "less than one run a month"
           : runs < 1.5 ? "about one run a month"
                        : arena_format(arena, "about %.0f runs a month", runs);
}

const char *describe_runs(Arena *arena, Traffic traffic) {
    switch (start_of(traffic)) {
    case START_SCHEDULE:
        return arena_format(arena, "%s%s", describe_rate(arena, traffic.started),
                            traffic.has_event ? ", and more on events" : "");
    case START_EVENT:
        return "run by events";
    case START_STOPPED:
        return arena_format(arena, "%s if its schedule were on",
                            describe_rate(arena, traffic.dormant));
    default:
        return NULL;
    }
}

static void print_counts(const Report *report, const size_t *by_severity) {
    const Tally *tally = &report->outcome->tally;
    Buffer *out = report->out;
    buffer_format(out, "Checked %zu data flow%s and %zu pipeline%s: ", tally->flows,
                  plural(tally->flows), tally->pipelines, plural(tally->pipelines));
    buffer_print(out, add_severity_counts(out, by_severity, "", ", ") ? ".\n" : "no findings.\n");
}

void print_summary(const Report *report) {
    const Outcome *outcome = report->outcome;
    Buffer *out = report->out;
    size_t by_severity[SEVERITY_ERROR + 1] = {0};
    size_t fixable[FIX_SAFETY_COUNT] = {[FIX_SAFE] = (size_t)outcome->tally.extra_safe_fixes};
    size_t waiting[MAX_RULES] = {0};
    VEC_EACH (const Diagnostic *, diagnostic, outcome->diagnostics) {
        by_severity[diagnostic->severity]++;
        if (diagnostic->fix && diagnostic->fix_waits_for_select)
            waiting[rule_index(diagnostic->rule)]++;
        else if (diagnostic->fix)
            fixable[diagnostic->fix->safety]++;
    }
    size_t fixes = outcome->tally.fixes;
    if (fixes)
        buffer_format(out, "Applied %zu fix%s to %u file%s.\n", fixes, fixes == 1 ? "" : "es",
                      outcome->changed_files.count, plural(outcome->changed_files.count));
    if (outcome->tally.files)
        print_counts(report, by_severity);
    else if (outcome->empty_path.length)
        buffer_print(out, "Found nothing to check.\n");
    size_t unchecked = outcome->tally.unchecked_flows;
    if (unchecked)
        buffer_format(out,
                      "Did not check %zu data flow%s whose script is known only at deployment.\n",
                      unchecked, plural(unchecked));
    size_t copies = outcome->tally.findings_in_copies;
    if (copies)
        buffer_format(out, "Left out %zu repeat%s in templates and exported copies.\n", copies,
                      plural(copies));
    size_t known = outcome->tally.known_findings;
    if (known)
        buffer_format(out, "Left out %zu finding%s that %s not new.\n", known, plural(known),
                      known == 1 ? "is" : "are");
    if (fixable[FIX_SAFE])
        buffer_format(out, "%zu can be fixed safely with --fix.\n", fixable[FIX_SAFE]);
    if (fixable[FIX_UNSAFE])
        buffer_format(out,
                      "%zu %scan be fixed with --fix --unsafe-fixes, which may change results.\n",
                      fixable[FIX_UNSAFE], fixable[FIX_SAFE] ? "more " : "");
    for (size_t i = 0; i < rule_count; i++)
        if (waiting[i])
            buffer_format(out, "%zu can be fixed only with --select %s --fix --unsafe-fixes.\n",
                          waiting[i], rule_registry[i].rule->name);
}

const char *figure_text(Arena *arena, double number) {
    if (isnan(number))
        return "-";
    if (number < 99.95)
        return arena_format(arena, number > 0 ? "%.1f" : "%.0f", number);
    Str digits = str(arena_format(arena, "%.0f", number));
    Buffer text = {0};
    for (size_t i = 0; i < digits.length; i++)
        buffer_format(&text, "%s%c", i && (digits.length - i) % 3 == 0 ? "," : "", digits.bytes[i]);
    return buffer_finish(&text, arena).bytes;
}
