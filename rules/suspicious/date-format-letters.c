#include "rule/known_text.h"
#include "rule/rule.h"

// A format's runs of letters, without what stands between them.
typedef struct {
    Str text;
    VEC(DatePart) runs;
    bool has[128];   // by letter
    bool has_month;  // an "M" outside the time of day
    bool has_minute; // an "m" inside it
} Runs;

// Where a format stands.
typedef struct {
    const Step *step;
    const Node *node;
    bool is_for_dates;       // toString() also takes the formats of numbers
    const Node *reader;      // the call that reads text by it, or NULL
    const Node *declaration; // the cast's column that does, or NULL
} Site;

typedef struct {
    const char *meaning; // NULL when the run looks meant
    Str meant;           // empty when that is not evident
} Slip;

static bool is_one_of(char letter, const char *letters) {
    return letter && strchr(letters, letter);
}

// Also for the index before the first.
static char letter_at(const Runs *format, size_t index) {
    return (char)(index < format->runs.count ? format->runs.items[index].letter : 0);
}

static bool is_in_minutes_place(const Runs *format, size_t index) {
    if (!is_one_of(letter_at(format, index), "mM"))
        return false;
    DatePart run = format->runs.items[index];
    char after = letter_at(format, index + 1);
    if (date_part_width(run) > 2 || after == 'I')
        return false;
    if (!is_one_of(letter_at(format, index - 1), "HhKk"))
        return after == 's' && (run.letter == 'm' || format->text.bytes[run.span.end] == ':');
    return run.letter == 'm' || !is_one_of(after, "yYdD") ||
           format->text.bytes[run.span.start - 1] == ':';
}

static Runs runs_of(Arena *arena, const DateFormat *parsed) {
    Runs format = {.text = parsed->text};
    VEC_EACH (DatePart, part, parsed->parts)
        if (part.letter)
            VEC_PUSH(arena, format.runs, part);
    for (size_t i = 0; i < format.runs.count; i++) {
        char letter = letter_at(&format, i);
        format.has[(unsigned char)letter] = true;
        format.has_month |= letter == 'M' && !is_in_minutes_place(&format, i);
        format.has_minute |= letter == 'm' && is_in_minutes_place(&format, i);
    }
    return format;
}

// As in toString(day, 'YYYY') + '-' + toString(weekOfYear(day)).
static bool has_week_nearby(Site site) {
    enum { NEAR_BYTES = 1000 };
    const Node *around = site.node;
    for (int i = 0; i < 4 && around->parent && around->kind != NODE_ASSIGNMENT; i++)
        around = around->parent;
    Span own = site.node->span;
    Span near = around->span;
    if (own.start - near.start > NEAR_BYTES)
        near.start = own.start - NEAR_BYTES;
    if (near.end - own.end > NEAR_BYTES)
        near.end = own.end + NEAR_BYTES;
    Str source = str_span(site.step->flow->script->text, near);
    return str_contains(source, "weekOfYear") || str_contains(source, "ww") ||
           str_contains(source, "'w'");
}

// What the run means, if its neighbours show that the letter's other case was meant; or NULL.
static const char *unintended_meaning(Site site, const Runs *format, size_t index) {
    DatePart run = format->runs.items[index];
    char before = letter_at(format, index - 1);
    char after = letter_at(format, index + 1);
    bool has_any_month = format->has['M'] || format->has['m'];
    bool is_short = date_part_width(run) <= 2;
    switch (run.letter) {
    case 'Y':
        return !format->has['w'] && (has_any_month || (site.is_for_dates && !has_week_nearby(site)))
                   ? "the year that the week belongs to"
                   : NULL;
    case 'D':
        return has_any_month && is_short ? "the day of the year" : NULL;
    case 'm':
        return !format->has_month && !is_in_minutes_place(format, index) &&
                       (is_one_of(before, "yYdD") || is_one_of(after, "yYdD"))
                   ? "the minute"
                   : NULL;
    case 'M':
        return !format->has_minute && is_in_minutes_place(format, index) ? "the month" : NULL;
    case 'S':
        return is_short && !format->has['s'] && is_in_minutes_place(format, index - 1)
                   ? "the millisecond"
                   : NULL;
    case 's':
        return before == 's' && date_part_width(run) == 3 ? "the second again" : NULL;
    case 'h':
        return format->has['a'] || format->has['t'] ? NULL : "the hour from 1 to 12";
    default:
        return NULL;
    }
}

static Slip slip_at(Arena *arena, Site site, const Runs *format, size_t index) {
    DatePart run = format->runs.items[index];
    size_t width = date_part_width(run);
    const char *meaning = unintended_meaning(site, format, index);
    if (meaning)
        return (Slip){meaning,
                      {memset(arena_alloc(arena, width), run.letter ^ ('a' - 'A'), width), width}};
    // Java counts milliseconds, so only three digits carry over.
    if (is_one_of(run.letter, "fF") && is_one_of(letter_at(format, index - 1), "sS"))
        return (Slip){"a fraction of a second only in .NET", str(width == 3 ? "SSS" : "")};
    // Spark 3 knows more letters for zones, and the quarter.
    if (date_part_is_legal(run) || is_one_of(run.letter, "VOxXQq") || !site.is_for_dates)
        return (Slip){0};
    if (run.letter == 't' && width == 2)
        return (Slip){"AM or PM only in .NET", str("a")};
    if (run.letter == 'T' && width == 1 && is_one_of(letter_at(format, index + 1), "HhKk")) {
        bool touches_quote = format->text.bytes[run.span.end] == '\'' ||
                             (run.span.start && format->text.bytes[run.span.start - 1] == '\'');
        return (Slip){"not in quotes", str(touches_quote ? "" : "'T'")};
    }
    return (Slip){"not a letter that Java knows"};
}

// False if what is read is known, and is not certain to fit.
static bool may_fit(Check *check, Site site, const DateFormat *format) {
    const Flow *flow = site.step->flow;
    KnownText known = {0};
    if (site.reader)
        known = known_text_of_node(check->arena, flow, site.reader->first);
    else if (site.declaration)
        known = known_text_of_cast(check->arena, site.step, site.declaration);
    VEC_EACH (Str, text, known.texts) {
        DateFit fit = date_format_read(format, text).fit;
        if (fit != DATE_EXACT && fit != DATE_FITS)
            return false;
    }
    return true;
}

static void offer_repair(Check *check, Finding *finding, Site site, Str repaired) {
    DateFormat format = date_format_parse(check->arena, repaired);
    if (!format.is_legal) {
        finding_help(finding, "Use the letters of Java's SimpleDateFormat, and put other text in "
                              "quotes, as in 'yyyy-MM-dd\\'T\\'HH:mm:ss.SSS'.");
    } else if (!may_fit(check, site, &format)) {
        finding_help(finding, "%s would not fit the value either. Write the format that it has.",
                     quote(check, repaired));
    } else {
        finding_help(finding, "Did you mean %s?", quote(check, repaired));
        if (node_is(site.node, NODE_STRING))
            step_replace_node(finding_fix(finding, unsafe("Dates are read or written differently."),
                                          "Write %s", quote(check, repaired)),
                              site.step, site.node, script_quote(check->arena, repaired));
    }
}

static void check_format(Check *check, Site site) {
    enum { MOST_NAMED = 4 };
    Str text;
    if (!argument_text(site.step->flow, site.node, &text))
        return;
    DateFormat parsed = date_format_parse(check->arena, text);
    Runs format = runs_of(check->arena, &parsed);
    Buffer meanings = {0};
    Buffer repaired = {0};
    size_t copied = 0;
    size_t count = 0;
    bool is_only_the_hour = true;
    bool has_unknown_letter = false;
    for (size_t i = 0; i < format.runs.count; i++) {
        DatePart run = format.runs.items[i];
        Slip slip = slip_at(check->arena, site, &format, i);
        // One is enough for a word that is not in quotes.
        if (!slip.meaning || (!slip.meant.length && has_unknown_letter))
            continue;
        has_unknown_letter |= !slip.meant.length;
        is_only_the_hour &= run.letter == 'h';
        if (count++ < MOST_NAMED)
            buffer_format(&meanings, "%s%s is %s", meanings.length ? ", and " : "",
                          quote(check, str_span(text, run.span)), slip.meaning);
        buffer_add(&repaired, str_slice(text, copied, run.span.start));
        buffer_add(&repaired, slip.meant.length ? slip.meant : str_span(text, run.span));
        copied = run.span.end;
    }
    if (parsed.has_open_quote && site.is_for_dates) {
        buffer_format(&meanings, "%sa quote is never closed", count++ ? ", and " : "");
        is_only_the_hour = false;
    }
    if (!count)
        return;
    buffer_add(&repaired, str_from(text, copied));
    Finding *finding = report(check, at_node(site.step, site.node), "in this date format %s",
                              buffer_finish(&meanings, check->arena).bytes);
    if (is_only_the_hour)
        finding_demote(finding);
    Str whole = buffer_finish(&repaired, check->arena);
    if (has_unknown_letter && date_format_parse(check->arena, whole).is_legal)
        finding_help(finding, "Java has only milliseconds, which are \"SSS\".");
    else
        offer_repair(check, finding, site, whole);
}

static void check_call(Check *check, const Step *step, const Node *call) {
    if (!call->first || !call->first->next)
        return;
    Site site = {step, node_bare(call->first->next), true, call};
    if (name_is(call->text, "toString")) {
        const Type *type = node_type(step->flow, call->first);
        Str text;
        site.reader = NULL;
        site.is_for_dates =
            type ? type_family(type->kind) == TYPE_DATETIME
                 : node_string(site.node, &text) && name_find(text, str("yy")) != STR_NOT_FOUND;
        // In the format of a number, letters are a unit.
        if (!site.is_for_dates && argument_text(step->flow, site.node, &text) &&
            (str_contains(text, "0") || str_contains(text, "#")))
            return;
    } else if (!name_is(call->text, "toDate") && !name_is(call->text, "toTimestamp") &&
               !name_is(call->text, "isDate") && !name_is(call->text, "isTimestamp")) {
        return;
    } else if (!call_reads_english(step->flow, call)) {
        site.reader = NULL;
    }
    check_format(check, site);
}

// As in output(day as date 'yyyy-MM-dd'), at any depth.
static void check_column(Check *check, const Step *step, const Node *column) {
    NODE_WALK (type, column->first)
        if (type->kind == NODE_TYPE_FORMAT && name_in(type->first->text, "date timestamp"))
            check_format(check,
                         (Site){step, node_last_child(type), true, NULL,
                                step->kind == STEP_CAST && type == column->first ? column : NULL});
}

static void check_projection(Check *check, const Step *step) {
    NODE_EACH (item, step->body) {
        if (node_is_call(item, "output")) {
            NODE_EACH (column, item)
                if (column->first && column->first->first)
                    check_column(check, step, column);
        } else if (item->kind == NODE_PROPERTY && node_is(item->first, NODE_ARRAY) &&
                   name_in(item->text, "dateFormats timestampFormats")) {
            NODE_EACH (format, item->first)
                check_format(check, (Site){step, format, true});
        }
    }
}

const Rule rule_date_format_letters = {
    .name = "date-format-letters",
    .group = GROUP_SUSPICIOUS,
    .consequence = "Dates are read or written wrongly, or not at all.",
    .fixes = FIXES_UNSAFE,
    .steps = KIND(STEP_SOURCE) | KIND(STEP_CAST),
    .check_step = check_projection,
    .nodes = NODE_KIND(NODE_CALL),
    .check_node = check_call,
};
