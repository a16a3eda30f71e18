#include "policy/baseline.h"

#include "base/path.h"
#include "policy/stored_json.h"

static Str text_of(Arena *arena, const json_t *entry, const char *key) {
    return arena_copy(arena, text_of_json(json_object_get(entry, key)));
}

static bool read_entry(Arena *arena, const json_t *json, Baseline *baseline) {
    json_int_t count = json_integer_value(json_object_get(json, "count"));
    BaselineEntry entry = {text_of(arena, json, "factory")};
    entry.accepts = (Acceptance){{text_of(arena, json, "rule"), text_of(arena, json, "kind"),
                                  text_of(arena, json, "resource"), text_of(arena, json, "element"),
                                  text_of(arena, json, "file")},
                                 .count = (size_t)count,
                                 .hints = text_of(arena, json, "hints")};
    // No entry of format 1 has a severity.
    const json_t *severity = json_object_get(json, "severity");
    if (severity && (!severity_named(text_of_json(severity), &entry.accepts.severity) ||
                     !entry.accepts.severity || entry.accepts.severity == SEVERITY_NEVER))
        return false;
    entry.accepts.about = severity ? text_of(arena, json, "about") : (Str){0};
    void **slot = map_slot(arena, &baseline->factories, entry.factory);
    if (!*slot && name_is_masked(entry.factory))
        VEC_PUSH(arena, baseline->masked_factories, entry.factory);
    BaselineEntries *entries = *slot = *slot ? *slot : ARENA_NEW(arena, BaselineEntries);
    VEC_PUSH(arena, *entries, entry);
    VEC_PUSH(arena, baseline->entries, entry);
    return count > 0 && entry.factory.length && entry.accepts.identity.rule.length;
}

const char *baseline_read(Arena *arena, Str path, Baseline *baseline) {
    *baseline = (Baseline){.path = path};
    const char *problem = NULL;
    json_t *json = stored_json_read(arena, path, (Str){0}, &problem);
    if (!json)
        return arena_format(arena, "%s (\"dflint baseline --output %s\" writes it anew)", problem,
                            path.bytes);
    file_real_path(arena, path_parent(arena, path).bytes, &baseline->folder);
    json_int_t version = json_integer_value(json_object_get(json, "version"));
    const json_t *findings = json_object_get(json, "findings");
    if (version > BASELINE_VERSION)
        problem = arena_format(arena, "%s has format version %d, which needs a newer dflint",
                               path.bytes, (int)version);
    else if (version < 1 || !json_is_array(findings))
        problem = arena_format(arena, "%s is not a baseline: it needs \"version\" and \"findings\"",
                               path.bytes);
    for (size_t i = 0; i < json_array_size(findings) && !problem; i++)
        if (!json_is_null(json_array_get(findings, i)) &&
            !read_entry(arena, json_array_get(findings, i), baseline))
            problem = arena_format(arena,
                                   "%s: entry %zu needs \"factory\", \"rule\" and a \"count\" "
                                   "above 0, and any \"severity\" must be error, warning or note",
                                   path.bytes, i + 1);
    json_decref(json);
    return problem;
}

// Case is ignored, as on Windows, unless the file system has a folder for each spelling.
static bool is_other_folder(Arena *arena, const Baseline *baseline, Str factory, const Root *root) {
    Str folder = path_join(arena, baseline->folder, factory);
    return file_exists(folder) && !file_is_same(folder.bytes, root->real_path.bytes);
}

BaselineEntries baseline_entries(Arena *arena, const Baseline *baseline, const Root *root) {
    Str factory = path_between(arena, baseline->folder, root->real_path);
    const BaselineEntries *entries = map_get(&baseline->factories, factory);
    VEC_EACH (Str, masked, baseline->masked_factories)
        if (!entries && name_fits_mask(factory, masked))
            entries = map_get(&baseline->factories, masked);
    BaselineEntries own = {0};
    if (!entries)
        return own;
    VEC_EACH (BaselineEntry, entry, *entries)
        if (str_equal(entry.factory, factory) ||
            !is_other_folder(arena, baseline, entry.factory, root))
            VEC_PUSH(arena, own, entry);
    return own;
}

// By resource before rule, so that branches which touch different resources change different lines.
static int compare_entries(const void *a, const void *b) {
    const Acceptance *first = &((const BaselineEntry *)a)->accepts;
    const Acceptance *second = &((const BaselineEntry *)b)->accepts;
    int order =
        str_compare(((const BaselineEntry *)a)->factory, ((const BaselineEntry *)b)->factory);
    order = order ? order : str_compare(first->identity.file, second->identity.file);
    order = order ? order : str_compare(first->identity.kind, second->identity.kind);
    order = order ? order : name_compare(first->identity.resource, second->identity.resource);
    order = order ? order : name_compare(first->identity.element, second->identity.element);
    order = order ? order : str_compare(first->identity.rule, second->identity.rule);
    order = order ? order : name_compare(first->about, second->about);
    return order ? order : (int)first->severity - (int)second->severity;
}

// Entries that differ only in case are merged, and qsort must not choose whose spelling stays.
static int compare_spellings(const void *a, const void *b) {
    const Acceptance *first = &((const BaselineEntry *)a)->accepts;
    const Acceptance *second = &((const BaselineEntry *)b)->accepts;
    int order = compare_entries(a, b);
    order = order ? order : str_compare(first->identity.resource, second->identity.resource);
    order = order ? order : str_compare(first->identity.element, second->identity.element);
    order = order ? order : str_compare(first->about, second->about);
    return order ? order : str_compare(first->hints, second->hints);
}

static json_t *optional(Str text) {
    return text.length ? json_of_text(text) : NULL;
}

static json_t *entry_json(BaselineEntry entry) {
    Identity identity = entry.accepts.identity;
    // clang-format off
    return json_pack("{so so* so* so* so* so so* ss* sI so*}",
        "factory", json_of_text(entry.factory),
        "file", optional(identity.file),
        "kind", optional(identity.kind),
        "resource", optional(identity.resource),
        "element", optional(identity.element),
        "rule", json_of_text(identity.rule),
        "about", optional(entry.accepts.about),
        "severity", entry.accepts.severity ? severity_name(entry.accepts.severity) : NULL,
        "count", (json_int_t)entry.accepts.count,
        "hints", optional(entry.accepts.hints));
    // clang-format on
}

void baseline_write(Buffer *out, BaselineEntries entries) {
    VEC_SORT(entries, compare_spellings);
    buffer_format(out, "{\"version\": %d, \"findings\": [\n", BASELINE_VERSION);
    Buffer hints = {0};
    for (size_t i = 0; i < entries.count; i++) {
        buffer_add(&hints, entries.items[i].accepts.hints);
        if (i + 1 < entries.count &&
            compare_entries(&entries.items[i], &entries.items[i + 1]) == 0) {
            entries.items[i + 1].accepts.count += entries.items[i].accepts.count;
            continue;
        }
        entries.items[i].accepts.hints = buffer_text(&hints);
        buffer_add_json(out, entry_json(entries.items[i]), 0);
        buffer_print(out, ",\n");
        hints.length = 0;
    }
    buffer_release(&hints);
    // With this last, every entry ends in a comma, so any choice of lines in a merge is valid JSON.
    buffer_print(out, "null]}\n");
}
