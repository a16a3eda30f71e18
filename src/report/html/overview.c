#include "report/html/overview.h"

#include "base/path.h"
#include "report/cost/cost.h"
#include "report/html/drawing.h"
#include "review/graph/factory.h"
#include "rule/registry.h"

typedef VEC(const Analysis *) Chosen;

static Chosen checked_factories(Arena *arena, const Inspection *inspection, bool of_templates) {
    Chosen chosen = {0};
    VEC_EACH (const Factory *, factory, inspection->project.factories) {
        bool is_checked = false;
        VEC_EACH (const Resource *, resource, factory->resources)
            is_checked |= inspection->policy->is_checked[resource->document->file->index];
        if (is_checked && (factory->resources.items[0]->template != NULL) == of_templates)
            VEC_PUSH(arena, chosen, inspection->analyses.items[factory->index]);
    }
    return chosen;
}

// Azure keeps it as factory/NAME.json. A folder that serves several factories goes by its own name.
static Str factory_name(const Root *root) {
    Str name = {0};
    size_t count = 0;
    VEC_EACH (const InputFile *, file, root->files)
        if (str_starts_with(file->path_in_root, "factory/") && !count++)
            name = path_stem(file->path_in_root);
    return count == 1 ? name : path_name(root->real_path.length ? root->real_path : root->path);
}

// The rules that ran, as a change to the default ones.
static json_t *policy_json(const Policy *policy) {
    json_t *added = json_array();
    json_t *dropped = json_array();
    int count = 0;
    for (size_t i = 0; i < rule_count; i++) {
        const Rule *rule = rule_registry[i].rule;
        bool is_on = policy->rules.contains[i];
        count += is_on;
        if (is_on != rule_is_on_by_default(rule))
            json_array_append_new(is_on ? added : dropped, json_string(rule->name));
    }
    return json_pack("{si so so so so}", "count", count, "added", added, "dropped", dropped,
                     "config", json_of_optional(policy->config ? policy->config->path : (Str){0}),
                     "baseline",
                     json_of_optional(policy->baseline ? policy->baseline->path : (Str){0}));
}

// Without savings, which would depend on the rules that were chosen.
static json_t *cost_json(Arena *scratch, Chosen chosen) {
    Bill bill = {scratch, ASSUMED_RUN_MINUTES};
    VEC_EACH (const Analysis *, analysis, chosen)
        bill_add(&bill, analysis, (Findings){0});
    bill_finish(&bill);
    return bill_json(&bill);
}

static json_t *data_json(Arena *scratch, Str name, Chosen chosen) {
    Graph graph = graph_of_factories(scratch, name, chosen.items, chosen.count);
    // The page sets these as text, which wraps and does not shrink with the picture.
    json_t *notes = json_array();
    VEC_EACH (Str, note, graph.notes)
        json_array_append_new(notes, json_of_text(note));
    graph.notes.count = 0;
    json_t *resources = json_array();
    VEC_EACH (const GraphNode *, node, graph.nodes)
        json_array_append_new(resources,
                              node->resource.length
                                  ? json_pack("[so]", resource_kind_noun(node->resource_kind),
                                              json_of_text(node->resource))
                                  : json_null());
    return json_pack("{so* so so}", "graph",
                     graph.nodes.count ? drawing_json(scratch, &graph) : NULL, "notes", notes,
                     "resources", resources);
}

const Overview *overview_of(Arena *arena, const Inspection *inspection) {
    Arena scratch = {0};
    const Root *root = inspection->project.root;
    Chosen chosen = checked_factories(&scratch, inspection, false);
    bool is_template = !chosen.count;
    if (is_template)
        chosen = checked_factories(&scratch, inspection, true);
    Overview *overview = NULL;
    if (chosen.count) {
        Str name = factory_name(root);
        json_t *json =
            json_pack("{so so so}", "name", json_of_text(name), "path", json_of_text(root->path),
                      "policy", policy_json(inspection->policy));
        // A check of a few named files has not read the rest.
        bool is_whole = true;
        VEC_EACH (const Analysis *, analysis, chosen)
            is_whole &= !analysis_resources(analysis).items[0]->factory->deferred;
        if (is_whole) {
            json_object_set_new(json, "cost", cost_json(&scratch, chosen));
            json_object_set_new(json, "data", data_json(&scratch, name, chosen));
        }
        overview = ARENA_NEW(arena, Overview);
        *overview = (Overview){root, is_template, json_as_text(arena, json)};
    }
    arena_release(&scratch);
    return overview;
}
