#include "factory/data/columns.h"
#include "factory/data/map.h"
#include "rule/rule.h"

static bool may_write_files(StoreKind kind) {
    return kind == STORE_FILE || kind == STORE_UNKNOWN;
}

// One that would not find the part files. A name that is wholly unknown says nothing. With
// too many to compare, it is the sink's own use.
static const DataUse *reader_of_name(Check *check, const Step *sink) {
    DataUses uses = step_uses(sink);
    VEC_EACH (const DataUse *, use, uses) {
        if (!(use->access & DATA_WRITES))
            continue;
        DataUses others;
        const DataMap *map =
            (use->data.kind == DATA_FILES ? analysis_file_map : analysis_data_map)(check->analysis);
        if (!data_map_meeting_few(check->arena, map, use, ~(uint32_t)DATA_WRITES, &others))
            return use;
        VEC_EACH (const DataUse *, other, others)
            if (!data_is_vague(other->data) && !data_takes_part_files(other->data, use->data))
                return other;
    }
    return NULL;
}

static void check_step(Check *check, const Step *sink) {
    const Node *names = step_property(sink, "partitionFileNames");
    const Node *list = names ? node_bare(names->first) : NULL;
    if (!node_is(list, NODE_ARRAY) || node_child_count(list) != 1 || sink->row_limit ||
        !may_write_files(sink->store.kind))
        return;
    Finding *finding = report(check, at_node(sink, names),
                              "sink %s writes all rows to a single file", quote(check, sink->name));
    if (step_is(sink->ordered_by, KIND(STEP_SORT))) {
        finding_demote(finding);
        finding_relate(finding, at_step(sink->ordered_by), "the order that the file keeps");
        finding_help(finding, "One sorted file needs one partition. If its readers can do without "
                              "the order, drop the sort and write one file a partition.");
        return;
    }
    finding_help(finding,
                 "Write one file a partition (File name option: Default or Pattern). If a "
                 "reader needs one file, merge the parts afterwards with a Copy activity.");
    const DataUse *reader = reader_of_name(check, sink);
    if (reader) {
        if (reader->step != sink)
            finding_relate(finding, at_use(reader),
                           "this needs the file's name, so change it first");
        return;
    }
    Fix *fix =
        finding_fix(finding, unsafe("The sink will write several files named part-... instead."),
                    "Let sink %s write one file a partition", quote(check, sink->name));
    const Node *single = sink->partitioning.is_single ? sink->partitioning.clause : NULL;
    bool names_come_first = !single || names->span.start < single->span.start;
    const Node *settings[] = {names_come_first ? names : single, names_come_first ? single : names};
    step_remove_items(fix, sink, settings, COUNT_OF(settings));
}

const Rule rule_single_file_sink = {
    .name = "single-file-sink",
    .group = GROUP_PERFORMANCE,
    .reads_whole_factory = true,
    .fixes = FIXES_UNSAFE,
    .fix_discards_work = true,
    .consequence = "All rows are gathered on one node before the write, which is slow and fails "
                   "when they outgrow it.",
    .steps = KIND(STEP_SINK),
    .check_step = check_step,
    .is_seldom_mended = true,
};
