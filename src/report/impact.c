#include "report/impact.h"

#include "base/limits.h"
#include "base/own_json.h"
#include "base/utf8.h"
#include "factory/cost/recurrence.h"
#include "report/place_lines.h"

typedef struct {
    Arena arena;
    Buffer *out;
    PlaceLines lines;
    bool is_upstream;
} Writer;

static void add_text(Writer *writer, const char *before, Str text) {
    if (!text.length)
        return;
    buffer_print(writer->out, before);
    buffer_add_printable(writer->out, text);
}

static Str title_of(Writer *writer, const ImpactSection *section) {
    return section->resource ? section->resource->name : data_label(&writer->arena, section->data);
}

static const char *noun_of(const ImpactSection *section) {
    return section->resource ? resource_kind_noun(section->resource->kind)
                             : data_noun(section->data);
}

static void add_entry(Writer *writer, const ImpactSection *section, const ImpactEntry *entry) {
    Place place = entry->place;
    Str use = str(entry->use);
    buffer_format(writer->out, "  %s %s", entry->is_certain ? " " : "?",
                  resource_kind_noun(place.resource->kind));
    add_text(writer, " ", place.resource->name);
    if (place.resource->kind == RESOURCE_TRIGGER && !trigger_is_started(place.resource))
        buffer_print(writer->out, " (stopped)");
    add_text(writer, ": ", place.element);
    buffer_format(writer->out, " %s%s", entry->use,
                  name_in(use, "filters joins keys")                 ? " on"
                  : name_in(use, "groups sorts partitions")          ? " by"
                  : name_is(use, "computes") && !writer->is_upstream ? " with"
                                                                     : "");
    add_text(writer, " ", entry->column);
    if (entry->data)
        add_text(writer,
                 !entry->column.length   ? " "
                 : name_is(use, "reads") ? " from "
                                         : " to ",
                 str(entry->data));
    else if (!entry->column.length && section)
        buffer_print(writer->out, " it");
    add_text(writer, "  (", place.document->file->path);
    buffer_format(writer->out, ":%u)\n", line_of_place(&writer->lines, place));
}

static void add_section(Writer *writer, const ImpactSection *section) {
    buffer_format(writer->out, "%s%s%s", writer->out->length ? "\n" : "",
                  section->is_certain ? "" : "? ", noun_of(section));
    add_text(writer, " ", title_of(writer, section));
    add_text(writer, " in ", section->data.service);
    add_text(writer, ", column ", section->column);
    buffer_print(writer->out, "\n");
    size_t vague = 0;
    VEC_EACH (const ImpactEntry *, entry, section->entries)
        if (!entry->is_vague)
            add_entry(writer, section, entry);
    VEC_EACH (const ImpactEntry *, entry, section->entries)
        if (entry->is_vague && ++vague <= MAX_SHOWN_RELATED)
            add_entry(writer, section, entry);
    if (vague > MAX_SHOWN_RELATED)
        buffer_format(
            writer->out,
            "  ? %zu more whose names are known only at run time; --format json lists them\n",
            vague - MAX_SHOWN_RELATED);
    if (!section->entries.count)
        buffer_format(writer->out, "    Nothing in the factory %s it.\n",
                      writer->is_upstream ? "writes" : "uses");
}

static void add_opaque(Writer *writer, DataUses opaque) {
    if (!opaque.count)
        return;
    buffer_print(writer->out,
                 "\nCode that dflint cannot see into, and that may use this data too\n");
    for (size_t i = 0; i < opaque.count && i < MAX_SHOWN_RELATED; i++) {
        Place place = at_use(opaque.items[i]);
        add_entry(writer, NULL,
                  &(ImpactEntry){
                      place, "calls",
                      arena_copy(&writer->arena, data_label(&writer->arena, opaque.items[i]->data))
                          .bytes});
    }
    if (opaque.count > MAX_SHOWN_RELATED)
        buffer_format(writer->out, "  ? %u more; --format json lists them\n",
                      opaque.count - MAX_SHOWN_RELATED);
}

void write_impact_as_text(Buffer *out, Impacts impacts) {
    Writer writer = {.out = out, .lines.arena = &writer.arena};
    VEC_EACH (const Impact *, impact, impacts) {
        writer.is_upstream = impact->is_upstream;
        // The end of a trail is named on the line that leads to it.
        VEC_EACH (const ImpactSection *, section, impact->sections)
            if (section->entries.count ||
                (!section->depth && (!section->resource || impact->sections.count == 1)))
                add_section(&writer, section);
        buffer_print(out, impact->runners.count ? "\nWhat runs these\n" : "");
        VEC_EACH (const ImpactEntry *, entry, impact->runners)
            add_entry(&writer, NULL, entry);
        add_opaque(&writer, impact->opaque);
    }
    if (str_contains(buffer_text(out), "? "))
        buffer_print(out, "\n\"?\" marks what is not certain, and {?} a part of a name that only "
                          "the run decides.\n");
    arena_release(&writer.arena);
}

static json_t *json_of_entry(Writer *writer, const ImpactSection *section,
                             const ImpactEntry *entry) {
    Place place = entry->place;
    json_t *json = json_pack(
        "{ss so so ss so si sb so so}", "kind", resource_kind_noun(place.resource->kind),
        "resource", json_of_text(place.resource->name), "element", json_of_optional(place.element),
        "use", entry->use, "path", json_of_text(place.document->file->path), "line",
        (int)line_of_place(&writer->lines, place), "certain", entry->is_certain, "data",
        entry->data || !section ? json_of_message(entry->data)
                                : json_of_text(title_of(writer, section)),
        "column", json_of_optional(entry->column));
    if (section)
        json_object_set_new(json, "depth", json_integer((json_int_t)section->depth));
    return json;
}

void write_impact_as_json(Buffer *out, Impacts impacts) {
    Writer writer = {.out = out, .lines.arena = &writer.arena};
    json_t *entries = json_array();
    VEC_EACH (const Impact *, impact, impacts) {
        VEC_EACH (const ImpactSection *, section, impact->sections)
            VEC_EACH (const ImpactEntry *, entry, section->entries)
                json_array_append_new(entries, json_of_entry(&writer, section, entry));
        VEC_EACH (const ImpactEntry *, entry, impact->runners)
            json_array_append_new(entries, json_of_entry(&writer, NULL, entry));
        VEC_EACH (const DataUse *, use, impact->opaque)
            json_array_append_new(
                entries,
                json_of_entry(
                    &writer, NULL,
                    &(ImpactEntry){
                        at_use(use), "opaque",
                        arena_copy(&writer.arena, data_label(&writer.arena, use->data)).bytes}));
    }
    buffer_add_json(out, entries, JSON_INDENT(2));
    buffer_add_byte(out, '\n');
    arena_release(&writer.arena);
}
