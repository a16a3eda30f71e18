#include "report/diff/wording.h"

#include "base/limits.h"
#include "base/utf8.h"
#include "report/terminal.h"
#include "review/diff/parts.h"

#include <math.h>

const char *diff_verb(GraphMark mark, Str old_name) {
    if (old_name.length)
        return "renamed";
    return mark ? graph_mark_name(mark) : "unchanged";
}

// What a path starts with, and what people call that.
static const struct {
    const char *prefix;
    const char *noun;
    bool is_column;
} places[] = {
    {"schema[", "column", true},
    {"structure[", "column", true},
    {"translator.mappings[", "mapped column", true},
    {"parameters.", "parameter"},
    {"variables.", "variable"},
    {"globalParameters.", "global parameter"},
    {"pipelines[", "pipeline"},
    {"cases[", "case"},
    {"cells[", "cell"},
};

// A path, taken apart: "schema[Id].type" is the column Id and its ".type".
typedef struct {
    const char *noun; // NULL for any other path
    bool is_column;
    Str name;
    Str rest;
} Subject;

static Subject subject_of(Delta change) {
    Str topic = str(change.topic);
    if (name_in(topic, "output input mapColumn column"))
        return (Subject){change.topic,
                         !name_is(topic, "mapColumn") || !change.key.length ||
                             str_equal(change.key, change.old_value) ||
                             str_equal(change.key, change.new_value),
                         change.key};
    for (size_t i = 0; i < COUNT_OF(places) && name_is(topic, "setting"); i++) {
        if (!str_starts_with(change.key, places[i].prefix))
            continue;
        Str rest = str_from(change.key, strlen(places[i].prefix));
        bool is_list = name_ends_with(str(places[i].prefix), "[");
        size_t end = str_find(rest, str(is_list ? "]." : "."));
        end = end == STR_NOT_FOUND ? rest.length - (is_list && rest.length) : end;
        return (Subject){places[i].noun, places[i].is_column, str_slice(rest, 0, end),
                         str_from(rest, end < rest.length ? end + is_list : end)};
    }
    return (Subject){0};
}

static Str label_of(Arena *arena, Delta change) {
    Str topic = str(change.topic);
    Subject subject = subject_of(change);
    if (subject.noun) {
        Str name = ARENA_JOIN(arena, str(subject.noun), str(" "), subject.name);
        if (name_is(subject.rest, ".defaultValue"))
            return ARENA_JOIN(arena, str("default of "), name);
        if (!subject.rest.length || name_is(subject.rest, ".value"))
            return name;
        return ARENA_JOIN(arena, name, str(", "), str_from(subject.rest, 1));
    }
    if (name_in(topic, "property setting"))
        return name_is(change.key, "folder.name") ? str("folder")
               : change.key.length                ? change.key
                                                  : topic;
    // A clause starts with its key.
    if (name_is(topic, "clause") || !change.key.length)
        return topic;
    const char *link = name_is(topic, "dependency") ? " on "
                       : name_is(topic, "order")    ? " of "
                                                    : " ";
    return ARENA_JOIN(arena, topic, str(link), change.key);
}

// What Studio writes into every new activity, dataset or step.
static bool is_routine(Arena *arena, Delta change) {
    static const char defaults[] =
        "timeout=0.12:00:00 timeout=7.00:00:00 retry=0 retryIntervalInSeconds=30 secureInput=false "
        "secureOutput=false queryTimeout=02:00:00 scriptBlockExecutionTimeout=02:00:00 "
        "partitionOption=None enableStaging=false enablePartitionDiscovery=false "
        "typeConversion=true allowDataTruncation=true treatBooleanAsNumber=false "
        "sqlWriterUseTableLock=false disableMetricsCollection=false escapeChar=\\ quoteChar=\" "
        "allowSchemaDrift=true validateSchema=false ignoreNoFilesFound=false "
        "skipDuplicateMapInputs=true skipDuplicateMapOutputs=true deletable=false insertable=true "
        "updateable=false upsertable=false isolationLevel='READ_UNCOMMITTED' "
        "errorHandlingOption='stopOnFirstError' umask=0022 preCommands=[] postCommands=[] "
        "matchType='exact' ignoreSpaces=false broadcast='auto'";
    size_t start = change.key.length;
    while (start && change.key.bytes[start - 1] != '.')
        start--;
    return name_in(str(change.topic), "setting property") &&
           (name_in(change.key, "location.type translator.type") ||
            name_ends_with(change.key, "Settings.type") ||
            name_in(ARENA_JOIN(arena, str_from(change.key, start), str("="), change.new_value),
                    defaults));
}

Str cut_short(Arena *arena, Str text, size_t limit) {
    if (text.length <= limit)
        return text;
    while (limit && utf8_is_continuation(text.bytes[limit]))
        limit--;
    return ARENA_JOIN(arena, str_slice(text, 0, limit), str("..."));
}

static Str value_to_print(Arena *arena, Str value, size_t limit) {
    if (value.bytes && (!value.length || str_trim(value).length != value.length))
        value = ARENA_JOIN(arena, str("\""), value, str("\""));
    return cut_short(arena, value, limit);
}

static StrVec first_lines(Arena *arena, StrVec lines, size_t limit) {
    StrVec kept = {0};
    // One more line takes no more room than its count.
    limit += lines.count == limit + 1;
    for (size_t i = 0; i < lines.count && i < limit; i++) {
        Str line = cut_short(arena, lines.items[i], MAX_COMMENT_VALUE_BYTES);
        char *spaced = arena_alloc(arena, line.length);
        for (size_t at = 0; at < line.length; at++)
            spaced[at] = (char)(line.bytes[at] == '\t' ? ' ' : line.bytes[at]);
        VEC_PUSH(arena, kept, (Str){spaced, line.length});
    }
    if (lines.count > limit)
        VEC_PUSH(arena, kept,
                 str(arena_format(arena, "... and %zu more lines", lines.count - limit)));
    return kept;
}

static Str remark_on(Arena *arena, Delta change) {
    if (change.hides_change)
        return str("what is masked as a secret has changed");
    if (!change.old_value.bytes || !change.new_value.bytes)
        return (Str){0};
    if (strcmp(change.topic, "text") == 0 && str_equal(change.old_value, change.new_value))
        return change.new_value;
    if (str_equal(without_space(arena, change.old_value), without_space(arena, change.new_value)))
        return str("only white space has changed");
    return (Str){0};
}

static void add_entry(Arena *arena, Entries *entries, GraphMark mark, Delta change) {
    Entry entry = {label_of(arena, change), .remark = remark_on(arena, change),
                   .is_lone = !change.old_value.bytes || !change.new_value.bytes};
    size_t line_limit = mark == MARK_ADDED ? MAX_DIFF_NEW_LINES : MAX_DIFF_LINES;
    for (size_t i = 0; i < change.hunks.count && i < MAX_DIFF_LINES; i++) {
        Hunk hunk = change.hunks.items[i];
        for (size_t side = OLD; side <= NEW; side++)
            hunk.texts[side] = first_lines(arena, hunk.texts[side], line_limit);
        VEC_PUSH(arena, entry.hunks, hunk);
    }
    bool look_alike = !entry.is_lone && is_same_text(change.old_value, change.new_value);
    bool is_said = look_alike && entry.remark.length &&
                   (!change.hides_change || change.new_value.length > MAX_DIFF_VALUE_BYTES);
    if (!entry.hunks.count && !is_said) {
        size_t limit = mark == MARK_ADDED ? MAX_DIFF_VALUE_BYTES : MAX_COMMENT_VALUE_BYTES;
        entry.values[OLD] = value_to_print(arena, change.old_value, limit);
        entry.values[NEW] = value_to_print(arena, change.new_value, limit);
    }
    VEC_PUSH(arena, *entries, entry);
    size_t rest = change.hunks.count - entry.hunks.count;
    if (rest)
        VEC_PUSH(arena, *entries,
                 (Entry){.remark =
                             str(arena_format(arena, "and %zu more place%s", rest, plural(rest)))});
}

// The columns of one list that one side alone has.
typedef struct {
    StrVec names;
    bool is_printed;
} ColumnGroup;

static ColumnGroup *group_of(Arena *arena, Map *groups, Delta change) {
    Subject subject = subject_of(change);
    if (!subject.is_column || (change.old_value.bytes && change.new_value.bytes) ||
        (subject.rest.length && !(subject.name.length && is_digit(subject.name.bytes[0]))))
        return NULL;
    void **slot =
        map_slot(arena, groups,
                 ARENA_JOIN(arena, str(change.old_value.bytes ? "-" : "+"), str(subject.noun)));
    if (!*slot)
        *slot = ARENA_NEW(arena, ColumnGroup);
    return *slot;
}

static Entry entry_of_group(Arena *arena, const ColumnGroup *group, GraphMark mark, Delta first) {
    const char *noun = subject_of(first).noun;
    Buffer names = {0};
    VEC_EACH (Str, name, group->names) {
        buffer_print(&names, name_index ? ", " : "");
        buffer_add(&names, name);
    }
    noun = name_in(str(noun), "output input") ? arena_format(arena, "%s column", noun)
           : name_is(str(noun), "mapColumn")  ? "mapped column"
                                              : noun;
    Entry entry = {str(arena_format(arena, "%u %ss", group->names.count, noun)), .is_lone = true};
    entry.values[first.old_value.bytes ? OLD : NEW] =
        cut_short(arena, buffer_finish(&names, arena),
                  mark == MARK_ADDED ? MAX_ABBREVIATED_BYTES : MAX_COMMENT_VALUE_BYTES);
    return entry;
}

Entries entries_to_print(Arena *arena, GraphMark mark, Deltas changes) {
    Entries entries = {0};
    if (mark == MARK_REMOVED)
        return entries;
    Map groups = {0};
    VEC_EACH (Delta, change, changes) {
        ColumnGroup *group = group_of(arena, &groups, change);
        Str name = subject_of(change).name;
        if (group && !(group->names.count && str_equal(VEC_LAST(group->names), name)))
            VEC_PUSH(arena, group->names, name);
    }
    size_t settings = 0;
    VEC_EACH (Delta, change, changes) {
        ColumnGroup *group = group_of(arena, &groups, change);
        if (group && group->names.count > (mark == MARK_ADDED ? 1 : MAX_DIFF_COLUMNS)) {
            if (!group->is_printed)
                VEC_PUSH(arena, entries, entry_of_group(arena, group, mark, change));
            group->is_printed = true;
        } else if (mark != MARK_ADDED ||
                   (!is_routine(arena, change) && (strcmp(change.topic, "setting") != 0 ||
                                                   ++settings <= MAX_DIFF_NEW_SETTINGS))) {
            add_entry(arena, &entries, mark, change);
        }
    }
    size_t rest = settings > MAX_DIFF_NEW_SETTINGS ? settings - MAX_DIFF_NEW_SETTINGS : 0;
    if (rest)
        VEC_PUSH(arena, entries,
                 (Entry){.remark = str(
                             arena_format(arena, "and %zu more setting%s", rest, plural(rest)))});
    return entries;
}

const char *hunk_place(Arena *arena, Entry entry, Hunk hunk) {
    return entry.is_lone || !hunk.is_among_lines
               ? ""
               : arena_format(arena, ", line %zu", hunk.lines[hunk.texts[NEW].count ? NEW : OLD]);
}

StrVec risks_to_print(Arena *arena, const Diff *diff) {
    StrVec lines = {0};
    for (RiskKind kind = 0; kind < RISK_KIND_COUNT; kind++) {
        VEC_EACH (const ResourceDiff *, resource, diff->resources) {
            size_t count = 0;
            VEC_EACH (Risk, risk, resource->risks)
                if (risk.kind == kind && ++count <= MAX_DIFF_RISKS)
                    VEC_PUSH(arena, lines, str(risk.message));
            if (count > MAX_DIFF_RISKS)
                VEC_PUSH(arena, lines,
                         str(arena_format(arena, "and %zu more of this kind from %s %.*s",
                                          count - MAX_DIFF_RISKS, resource->noun,
                                          STR_ARG(resource->name))));
        }
    }
    return lines;
}

static void print_cost_change(Buffer *out, const char *whose, double before, double after) {
    Arena scratch = {0};
    if (fabs(after - before) >= 0.05)
        buffer_format(
            out,
            "%s an estimated %s vCore-hours a month, %s from %s (assuming %d minutes a run).\n",
            whose, figure_text(&scratch, after), after > before ? "up" : "down",
            figure_text(&scratch, before), ASSUMED_RUN_MINUTES);
    arena_release(&scratch);
}

void print_diff_summary(Buffer *out, const Diff *diff) {
    size_t counts[MARK_REMOVED + 1] = {0};
    size_t introduced = 0;
    size_t resolved = 0;
    VEC_EACH (const ResourceDiff *, resource, diff->resources) {
        counts[resource->mark]++;
        introduced += resource->introduced.count;
        resolved += resource->resolved.count;
    }
    size_t excluded = diff->excluded_files;
    if (diff->resources.count)
        buffer_format(out,
                      "%zu resource%s changed, %zu added, %zu removed; "
                      "%zu finding%s introduced, %zu resolved.\n",
                      counts[MARK_CHANGED], plural(counts[MARK_CHANGED]), counts[MARK_ADDED],
                      counts[MARK_REMOVED], introduced, plural(introduced), resolved);
    else if (!excluded)
        buffer_print(out, "No differences in Data Factory or Synapse files.\n");
    print_cost_change(out, "Started schedules now cost", diff->hours[0].started,
                      diff->hours[1].started);
    print_cost_change(out, "Stopped schedules would cost", diff->hours[0].dormant,
                      diff->hours[1].dormant);
    if (excluded)
        buffer_format(out, "Did not compare %zu changed file%s that the config excludes.\n",
                      excluded, plural(excluded));
}
