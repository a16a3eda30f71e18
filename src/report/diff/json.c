// The difference as one array of resources, for scripts. Nothing is cut short.
#include "base/own_json.h"
#include "report/diff/diff.h"
#include "report/diff/wording.h"

static json_t *value_json(Str value) {
    return value.bytes ? json_of_text(value) : json_null();
}

static json_t *change_json(Delta change) {
    json_t *json = json_pack("{so so so so}", "topic", json_of_message(change.topic), "key",
                             json_of_optional(change.key), "old", value_json(change.old_value),
                             "new", value_json(change.new_value));
    if (change.hides_change)
        json_object_set_new(json, "secret_changed", json_true());
    if (!change.hunks.count || !change.old_value.bytes || !change.new_value.bytes)
        return json;
    json_t *hunks = json_array();
    VEC_EACH (Hunk, hunk, change.hunks)
        json_array_append_new(hunks, json_pack("{si si so so}", "old_line", (int)hunk.lines[OLD],
                                               "new_line", (int)hunk.lines[NEW], "old",
                                               json_of_texts(hunk.texts[OLD]), "new",
                                               json_of_texts(hunk.texts[NEW])));
    json_object_set_new(json, "lines", hunks);
    return json;
}

static json_t *changes_json(Deltas changes) {
    json_t *array = json_array();
    VEC_EACH (Delta, change, changes)
        json_array_append_new(array, change_json(change));
    return array;
}

static json_t *risks_json(const ResourceDiff *resource) {
    static const char *const names[RISK_KIND_COUNT] = {"emptied", "redirected", "column",
                                                       "schedule", "dependency"};
    json_t *array = json_array();
    for (RiskKind kind = 0; kind < RISK_KIND_COUNT; kind++)
        VEC_EACH (Risk, risk, resource->risks)
            if (risk.kind == kind)
                json_array_append_new(array, json_pack("{ss so sb}", "kind", names[kind], "message",
                                                       json_of_message(risk.message), "certain",
                                                       risk.is_certain));
    return array;
}

static json_t *element_json(ElementDiff element) {
    return json_pack("{ss so so so so}", "status", diff_verb(element.mark, element.old_name),
                     "kind", json_of_message(element.noun), "name", json_of_text(element.name),
                     "old_name", json_of_optional(element.old_name), "changes",
                     changes_json(element.changes));
}

static json_t *findings_json(Diagnostics diagnostics) {
    json_t *array = json_array();
    VEC_EACH (const Diagnostic *, diagnostic, diagnostics)
        json_array_append_new(array,
                              json_pack("{ss ss so so si}", "rule", diagnostic->rule->name,
                                        "severity", severity_name(diagnostic->severity), "message",
                                        json_of_message(diagnostic->message), "element",
                                        json_of_optional(diagnostic->identity.element), "line",
                                        (int)diagnostic->location.start.line));
    return array;
}

void write_diff_as_json(const Report *report, const Diff *diff) {
    buffer_add_byte(report->out, '[');
    VEC_EACH (const ResourceDiff *, resource, diff->resources) {
        json_t *json = element_json((ElementDiff){resource->mark, resource->noun, resource->name,
                                                  resource->old_name, resource->changes});
        json_t *elements = json_array();
        VEC_EACH (ElementDiff, element, resource->elements)
            json_array_append_new(elements, element_json(element));
        json_object_set_new(json, "path", json_of_text(resource->path));
        json_object_set_new(json, "elements", elements);
        json_object_set_new(json, "introduced", findings_json(resource->introduced));
        json_object_set_new(json, "resolved", findings_json(resource->resolved));
        json_object_set_new(json, "risks", risks_json(resource));
        buffer_print(report->out, resource_index ? ",\n " : "");
        buffer_add_json(report->out, json, 0);
    }
    buffer_print(report->out, "]\n");
}
