// The estimate for people: the same tables as text and as Markdown.
#include "base/limits.h"
#include "base/utf8.h"
#include "report/cost/cost.h"
#include "report/escape_markdown.h"
#include "report/place_lines.h"
#include "report/terminal.h"

#include <math.h>

enum { COLUMNS = 8, BAR_WIDTH = 12 };

// The name, the figures, and what they rest on.
typedef struct {
    const char *cells[COLUMNS];
    double hours;
    const char *remark; // may be NULL
} Row;

typedef VEC(Row) Rows;

typedef struct {
    const Report *report;
    const Bill *bill;
    Arena *arena;
    PlaceLines *lines;
    bool is_markdown;
} Page;

static void add_text(const Page *page, Style style, const char *text) {
    if (page->is_markdown)
        buffer_add_markdown(page->report->out, str(text));
    else
        print_styled(page->report, style, str(text));
}

static void add_heading(const Page *page, const char *text) {
    buffer_print(page->report->out, page->is_markdown ? "\n#### " : "\n");
    add_text(page, STYLE_BOLD, text);
    buffer_print(page->report->out, page->is_markdown ? "\n\n" : "\n");
}

static const char *hours_text(const Page *page, double hours) {
    const char *text = figure_text(page->arena, hours);
    return page->bill->price > 0 && !isnan(hours)
               ? arena_format(page->arena, "%s = %s", text,
                              figure_text(page->arena, hours * page->bill->price))
               : text;
}

static const char *hours_phrase(const Page *page, double hours) {
    const char *text =
        arena_format(page->arena, "%s vCore-hours a month", figure_text(page->arena, hours));
    return page->bill->price > 0 ? arena_format(page->arena, "%s, or %s at your price", text,
                                                figure_text(page->arena, hours * page->bill->price))
                                 : text;
}

static void add_bar(const Page *page, double share) {
    Buffer bar = {0};
    for (size_t i = 0; i < BAR_WIDTH; i++)
        buffer_print(&bar, (double)i < round(share * BAR_WIDTH) ? "█"
                           : page->is_markdown                  ? ""
                                                                : " ");
    add_text(page, STYLE_FRAME, buffer_finish(&bar, page->arena).bytes);
}

static void add_row(const Page *page, Row row, const size_t *widths, double most, Style style) {
    Buffer *out = page->report->out;
    for (size_t i = 0; i < COLUMNS; i++) {
        size_t padding = page->is_markdown ? 0 : widths[i] - utf8_width(str(row.cells[i]));
        buffer_print(out, page->is_markdown ? "| " : i ? "  " : "");
        if (i == COLUMNS - 1) {
            add_bar(page, row.hours > 0 ? row.hours / most : 0);
            buffer_print(out, page->is_markdown ? " | " : "  ");
        }
        buffer_repeat(out, ' ', i && i < COLUMNS - 1 ? padding : 0);
        add_text(page, style, row.cells[i]);
        if (!i && row.remark && page->is_markdown)
            add_text(page, style, arena_format(page->arena, " (%s)", row.remark));
        buffer_repeat(out, ' ', page->is_markdown ? 1 : i ? 0 : padding);
    }
    buffer_print(out, page->is_markdown ? "|\n" : "\n");
    if (row.remark && !page->is_markdown) {
        add_text(page, STYLE_FRAME, arena_format(page->arena, "  %s", row.remark));
        buffer_add_byte(out, '\n');
    }
}

static void add_rest(const Page *page, size_t count, size_t most) {
    if (count > most)
        buffer_format(page->report->out, "%sand %zu more, which --format json lists\n",
                      page->is_markdown ? "\n" : "", count - most);
}

static void add_table(const Page *page, const char *title, const char *first, const char *second,
                      Rows rows) {
    Row head = {{title, first, second, "cores", "cold starts", "idle hours",
                 page->bill->price > 0 ? "vCore-hours = money" : "vCore-hours", "durations"}};
    size_t widths[COLUMNS] = {0};
    size_t shown = rows.count < MAX_COST_ROWS ? rows.count : MAX_COST_ROWS;
    double most = 0;
    for (size_t at = 0; at <= shown; at++) {
        Row row = at < shown ? rows.items[at] : head;
        most = fmax(most, row.hours);
        for (size_t i = 0; i < COLUMNS; i++)
            widths[i] = utf8_width(str(row.cells[i])) > widths[i] ? utf8_width(str(row.cells[i]))
                                                                  : widths[i];
    }
    if (!shown)
        return;
    buffer_add_byte(page->report->out, '\n');
    add_row(page, head, widths, most, STYLE_BOLD);
    buffer_print(page->report->out,
                 page->is_markdown ? "|---|--:|--:|--:|--:|--:|--:|---|---|\n" : "");
    for (size_t at = 0; at < shown; at++)
        add_row(page, rows.items[at], widths, most, STYLE_PLAIN);
    add_rest(page, rows.count, MAX_COST_ROWS);
}

static const char *name_text(const Page *page, Str name) {
    Buffer text = {0};
    buffer_add_printable(&text, abbreviate(page->arena, name));
    return buffer_finish(&text, page->arena).bytes;
}

static const char *trigger_remark(const Page *page, const TriggerBill *trigger) {
    const Schedule *schedule = &trigger->estimate.firing->schedule;
    Str words = recurrence_words(page->arena, schedule->recurrence);
    Buffer text = {0};
    if (words.length)
        buffer_format(&text, "%s%s", words.bytes, schedule->has_ended ? ", ended" : "");
    else
        buffer_format(&text, "%s: %s vCore-hours a firing",
                      schedule->recurrence.json ? "schedule unclear" : "on events",
                      figure_text(page->arena, trigger->estimate.hours));
    if (trigger->chain > 1)
        buffer_format(&text, "; longest chain %.0f flows, %.0f minutes", trigger->chain,
                      trigger->minutes);
    if (trigger->estimate.firing->has_open_loop)
        buffer_print(&text, "; has a loop of unknown length");
    return buffer_finish(&text, page->arena).bytes;
}

static Rows trigger_rows(const Page *page, bool live) {
    Rows rows = {0};
    Arena *arena = page->arena;
    VEC_EACH (TriggerBill, trigger, page->bill->triggers) {
        const Firing *firing = trigger.estimate.firing;
        double firings = firing->schedule.runs_per_month;
        if (schedule_is_live(&firing->schedule) != live || !firing->runs.count)
            continue;
        VEC_PUSH(arena, rows,
                 (Row){{name_text(page, firing->trigger->name), figure_text(arena, firings),
                        arena_format(arena, "%.0f", firing->flow_runs),
                        arena_format(arena, "%lld", (long long)trigger.most_cores),
                        figure_text(arena, trigger.estimate.cold_starts * firings),
                        figure_text(arena, trigger.estimate.idle_hours * firings),
                        hours_text(page, trigger.hours),
                        !trigger.measured_runs                       ? "assumed"
                        : trigger.measured_runs < firing->runs.count ? "mixed"
                                                                     : "measured"},
                       trigger.hours,
                       trigger_remark(page, &trigger)});
    }
    return rows;
}

static Rows flow_rows(const Page *page, bool live) {
    Rows rows = {0};
    Arena *arena = page->arena;
    VEC_EACH (const FlowBill *, flow, page->bill->flows) {
        Usage usage = live ? flow->started : flow->dormant;
        if (usage.runs > 0)
            VEC_PUSH(
                arena, rows,
                (Row){{name_text(page, flow->name), figure_text(arena, usage.runs),
                       figure_text(arena, usage.hours / usage.runs),
                       arena_format(arena, "%lld", (long long)flow->most_cores),
                       figure_text(arena, usage.cold_starts), figure_text(arena, usage.idle_hours),
                       hours_text(page, usage.hours), flow->is_measured ? "measured" : "assumed"},
                      usage.hours});
    }
    return rows;
}

static void add_item(const Page *page, const char *text, const Place *place, const char *more) {
    Buffer *out = page->report->out;
    buffer_print(out, "- ");
    add_text(page, STYLE_PLAIN, text);
    if (place) {
        buffer_print(out, page->is_markdown ? " " : "\n  ");
        add_text(page, STYLE_FRAME,
                 arena_format(page->arena, "%s:%u%s", place->document->file->path.bytes,
                              line_of_place(page->lines, *place), more));
    }
    buffer_add_byte(out, '\n');
}

static void add_saving_list(const Page *page, bool started, size_t most) {
    size_t count = 0;
    double sum = 0;
    VEC_EACH (Saving, saving, page->bill->savings) {
        count += saving.is_started == started;
        sum += saving.is_started == started ? saving.hours : 0;
    }
    if (count)
        add_heading(page, arena_format(page->arena, "%s: an estimated %s",
                                       started ? "Savings" : "Savings if the stopped triggers ran",
                                       hours_phrase(page, sum)));
    size_t shown = 0;
    VEC_EACH (Saving, saving, page->bill->savings)
        if (saving.is_started == started && shown++ < most)
            add_item(page,
                     arena_format(page->arena, "%s (%s): %s. %s", hours_text(page, saving.hours),
                                  saving.is_measured ? "measured" : "assumed", saving.message,
                                  saving.remedy),
                     &saving.place, arena_format(page->arena, " [%s]", saving.rule));
    add_rest(page, count, most);
}

static void write_bill(const Report *report, const Bill *bill, bool is_markdown) {
    Arena arena = {0};
    Page page = {report, bill, &arena, &(PlaceLines){&arena}, is_markdown};
    bool has_started = bill->total.started > 0;
    add_text(&page, STYLE_BOLD,
             arena_format(&arena, "Started schedules run data flows for an estimated %s.",
                          hours_phrase(&page, bill->total.started)));
    buffer_add_byte(report->out, '\n');
    if (!bill->flows.count)
        buffer_format(report->out, "%sNo trigger in these files runs a data flow.\n",
                      is_markdown ? "\n" : "");
    add_table(&page, "Started triggers", "firings", "flows each", trigger_rows(&page, true));
    add_table(&page, "Stopped or ended", "firings", "flows each", trigger_rows(&page, false));
    add_table(&page, has_started ? "Data flows" : "Data flows, if started", "runs", "hours each",
              flow_rows(&page, has_started));
    add_heading(&page, "This rests on");
    VEC_EACH (Str, text, bill->assumptions)
        add_item(&page, text.bytes, NULL, NULL);
    if (bill->advice.count)
        add_heading(&page, "Where the measured runs are slow");
    for (size_t i = 0; i < bill->advice.count && i < MAX_COST_ROWS; i++)
        add_item(&page, bill->advice.items[i].text, &bill->advice.items[i].place, "");
    add_rest(&page, bill->advice.count, MAX_COST_ROWS);
    add_saving_list(&page, false, has_started ? 3 : MAX_COST_ROWS);
    add_saving_list(&page, true, MAX_COST_ROWS);
    arena_release(&arena);
}

void write_bill_as_text(const Report *report, const Bill *bill) {
    write_bill(report, bill, false);
}

void write_bill_as_markdown(const Report *report, const Bill *bill) {
    write_bill(report, bill, true);
}
