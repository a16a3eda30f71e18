#include "factory/data/columns.h"
#include "factory/data/map.h"
#include "rule/unresolved_names.h"

static bool writes_parts(const DataUse *writer) {
    return writer->step && !data_file_name(writer->data).length;
}

static bool job_reads(const DataJob *job, DataName data) {
    VEC_EACH (DataUse, use, job->uses)
        if (use.access & DATA_READS && data_overlaps(use.data, data) != ANSWER_NO)
            return true;
    return false;
}

// What the factory puts into the reader's folder. None when any of it could be the reader's file.
static DataUses writers_beside(Check *check, const DataMap *map, const DataUse *reader) {
    DataUse folder = *reader;
    folder.data = data_folder(reader->data);
    DataUses all;
    data_map_meeting_few(check->arena, map, &folder, DATA_WRITES, &all);
    DataUses beside = {0};
    VEC_EACH (const DataUse *, writer, all) {
        bool names_parts =
            writes_parts(writer) && !name_starts_with(data_file_name(reader->data), "part-");
        // A Copy that does not say what its files are called counts only in the reader's own run.
        bool is_nameless = !writer->step && !data_picks_by_name(writer->data);
        if (!names_parts && data_overlaps(writer->data, reader->data) != ANSWER_NO &&
            (!is_nameless || job_follows(check->arena, check->analysis, reader->job, writer->job)))
            return (DataUses){0};
        if (data_is_certain(writer->data) && !job_reads(writer->job, reader->data))
            VEC_PUSH(check->arena, beside, writer);
    }
    return beside;
}

static bool has_reader(Check *check, const DataMap *map, const DataUse *writer) {
    DataUses readers;
    if (!data_map_meeting_few(check->arena, map, writer, DATA_READS, &readers))
        return true;
    VEC_EACH (const DataUse *, reader, readers)
        if (uses_overlap(reader, writer) == ANSWER_YES)
            return true;
    return false;
}

// A Copy puts all sorts of files beside each other.
static bool is_near_miss(Str written, Str wanted) {
    Suggestion suggestion = {.wanted = wanted};
    suggestion_offer(&suggestion, written);
    return suggestion.best.length > 0;
}

// A file that nothing writes is mostly uploaded, so something must tie the reader to a writer.
static const DataUse *intended_writer(Check *check, const DataUse *reader) {
    const DataMap *map = analysis_file_map(check->analysis);
    Str wanted = data_file_name(reader->data);
    // Most files have a writer of exactly their name.
    const DataItem *item = map_get(&map->by_key, data_key(check->arena, reader->data));
    if (map->is_partial || !item || item->access & DATA_WRITES)
        return NULL;
    DataUses writers = writers_beside(check, map, reader);
    VEC_EACH (const DataUse *, writer, writers) {
        bool is_cleared = writer->step && step_flag(writer->step, "truncate") == ANSWER_YES;
        if (name_equal(writer->ignored_file, wanted) && writes_parts(writer) &&
            !job_reads(writer->job, data_folder(reader->data)))
            return writer;
        if ((writer->step || is_near_miss(data_file_name(writer->data), wanted)) &&
            job_follows(check->arena, check->analysis, reader->job, writer->job) &&
            (is_cleared || !has_reader(check, map, writer)))
            return writer;
    }
    return NULL;
}

static void check_reader(Check *check, const DataUse *reader, Map *reported) {
    if (!(reader->access & DATA_READS) || !data_is_one_file(reader->data) ||
        !data_is_certain(reader->data))
        return;
    const DataUse *writer = intended_writer(check, reader);
    if (!writer || !map_add(check->arena, reported, data_key(check->arena, reader->data), reader))
        return;
    Str written = data_file_name(writer->data);
    Finding *finding =
        report(check, at_use(reader), "%s reads %s, which nothing writes: %s writes %s",
               describe_user(check, reader), describe_data(check, reader->data),
               describe_user(check, writer),
               written.length ? quote(check, written) : "files named part-...");
    finding_about(finding, data_file_name(reader->data));
    finding_relate(finding, at_use(writer), "the writer");
    finding_help(finding,
                 written.length
                     ? "Use one name in both places."
                     : "Read the folder, or name the file in the sink's own \"File name option\".");
}

static void check_resource(Check *check, const Resource *resource) {
    DataUses uses =
        resource_own_uses(check->arena, check->analysis, resource, activity_may_use_files);
    Map reported = {0};
    VEC_EACH (const DataUse *, use, uses)
        check_reader(check, use, &reported);
}

const Rule rule_file_never_written = {
    .name = "file-never-written",
    .group = GROUP_SUSPICIOUS,
    .reads_whole_factory = true,
    .consequence = "The reader fails, or goes on reading an old file.",
    .check_resource = check_resource,
};
