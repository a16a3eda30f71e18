#include "report/lineage.h"

#include "base/limits.h"
#include "base/own_json.h"
#include "base/utf8.h"

static const char *const origin_kinds[] = {"source", "constant", "generated", "parameter",
                                           "unknown"};

static void add_named(Buffer *out, const char *before, Str name, const char *after) {
    buffer_print(out, before);
    buffer_add_printable(out, name);
    buffer_print(out, after);
}

// A generic flow has as many tables as its callers give it.
static void add_more(Buffer *out, size_t count) {
    if (count > MAX_SHOWN_RELATED)
        buffer_format(out, " and %zu more", count - MAX_SHOWN_RELATED);
    buffer_print(out, count ? ")\n" : "\n");
}

static void add_origin(Buffer *out, TracedOrigin traced) {
    const Origin *origin = traced.origin;
    if (origin->kind == ORIGIN_SOURCE) {
        add_named(out, "    from ", origin->step, "@");
        add_named(out, "", origin->detail, "");
        for (size_t i = 0; i < traced.stored.count && i < MAX_SHOWN_RELATED; i++) {
            StoredName name = traced.stored.items[i];
            buffer_print(out, i ? ", " : " (");
            add_named(out, name.is_certain ? "" : "perhaps ", name.column, " of ");
            add_named(out, "", name.data, "");
        }
        add_more(out, traced.stored.count);
    } else if (origin->kind == ORIGIN_PARAMETER) {
        add_named(out, "    from parameter $", origin->detail, "");
        add_named(out, " in ", origin->step, "\n");
    } else {
        buffer_format(out, "    %s in ", origin_kinds[origin->kind]);
        add_named(out, "", origin->step, "");
        add_named(out, origin->detail.length ? ": " : "", origin->detail, "\n");
    }
}

static void add_column(Buffer *out, ColumnLineage lineage) {
    add_named(out, "  ", lineage.column->name,
              lineage.column->is_uncertain ? " (if a pattern matches)\n" : "\n");
    VEC_EACH (TracedOrigin, origin, lineage.origins)
        add_origin(out, origin);
    VEC_EACH (Str, step, lineage.steps)
        add_named(out, step_index ? ", " : "    through ", step,
                  step_index + 1 == lineage.steps.count ? "\n" : "");
}

void write_lineage_as_text(Buffer *out, const Lineage *lineage) {
    VEC_EACH (SinkLineage, sink, lineage->sinks) {
        buffer_format(out, "%s%s", sink_index ? "\n" : "", step_noun(sink.step));
        add_named(out, " ", sink.step->name, "");
        for (size_t i = 0; i < sink.data.count && i < MAX_SHOWN_RELATED; i++)
            add_named(out, i ? ", " : " (", sink.data.items[i], "");
        add_more(out, sink.data.count);
        VEC_EACH (ColumnLineage, column, sink.columns)
            add_column(out, column);
        if (sink.may_have_more)
            buffer_format(out, "  (unknown: any %scolumns that only appear at run time)\n",
                          sink.columns.count ? "other " : "");
    }
}

static json_t *json_of_stored(StoredNames names) {
    json_t *json = json_array();
    VEC_EACH (StoredName, name, names)
        json_array_append_new(json,
                              json_pack("{so so sb}", "data", json_of_text(name.data), "column",
                                        json_of_text(name.column), "certain", name.is_certain));
    return json;
}

static json_t *json_of_column(Arena *arena, ColumnLineage lineage) {
    static const char *const detail_keys[] = {"column", NULL, "by", "parameter", "reason"};
    json_t *origins = json_array();
    VEC_EACH (TracedOrigin, traced, lineage.origins) {
        const Origin *origin = traced.origin;
        json_t *json = json_pack("{ss so}", "kind", origin_kinds[origin->kind], "step",
                                 json_of_text(origin->step));
        if (detail_keys[origin->kind])
            json_object_set_new(json, detail_keys[origin->kind], json_of_text(origin->detail));
        if (origin->kind == ORIGIN_SOURCE)
            json_object_set_new(json, "stored", json_of_stored(traced.stored));
        json_array_append_new(origins, json);
    }
    const Column *column = lineage.column;
    return json_pack("{so so sb so so}", "name", json_of_text(column->name), "type",
                     json_of_message(column->type ? type_spelling(arena, column->type) : NULL),
                     "certain", !column->is_uncertain, "origins", origins, "steps",
                     json_of_texts(lineage.steps));
}

void write_lineage_as_json(Buffer *out, const Lineage *lineage) {
    Arena arena = {0};
    json_t *sinks = json_array();
    VEC_EACH (SinkLineage, sink, lineage->sinks) {
        json_t *columns = json_array();
        VEC_EACH (ColumnLineage, column, sink.columns)
            json_array_append_new(columns, json_of_column(&arena, column));
        json_array_append_new(sinks,
                              json_pack("{so so so sb}", "name", json_of_text(sink.step->name),
                                        "data", json_of_texts(sink.data), "columns", columns,
                                        "may_have_more_columns", sink.may_have_more));
    }
    buffer_add_json(
        out,
        json_pack("{so so}", "flow", json_of_text(lineage->flow->resource->name), "sinks", sinks),
        JSON_INDENT(2));
    buffer_add_byte(out, '\n');
    arena_release(&arena);
}
