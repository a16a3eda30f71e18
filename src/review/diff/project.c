#include "review/diff/project.h"

#include "base/parallel.h"
#include "base/path.h"
#include "load/authored.h"
#include "load/earlier_project.h"
#include "review/diff/files.h"
#include "review/diff/parts.h"
#include "review/diff/resource.h"
#include "review/diff/risks.h"

typedef struct {
    Arena scratch;
    Side sides[2];
    Pairs pairs;
    bool is_one_file;
} Comparison;

static Version *add_version(Side *side, Document *document, const Resource *resource) {
    Version *version = ARENA_NEW(&side->arena, Version);
    *version = (Version){side, document, resource,
                         .is_checked = side->policy->is_checked[document->file->index]};
    if (!resource)
        version->noun = claim_file(side->root, document);
    else if (document->form != FORM_UNRELATED)
        version->noun = resource_noun(resource);
    VEC_PUSH(&side->arena, side->versions, version);
    return version;
}

static void load_sides(Side sides[2]) {
    for (size_t i = OLD; i <= NEW; i++)
        sides[i].inspection = (Inspection){.policy = sides[i].policy, .scope = SCOPE_WHOLE};
    Project *present = &sides[NEW].inspection.project;
    if (sides[NEW].root)
        project_load(present, sides[NEW].root);
    if (sides[OLD].root && sides[NEW].root)
        project_load_earlier(&sides[OLD].inspection.project, sides[OLD].root, present);
    else if (sides[OLD].root)
        project_load(&sides[OLD].inspection.project, sides[OLD].root);
}

static void check_side(void *context, size_t index) {
    Side *side = (Side *)context + index;
    if (!side->root)
        return;
    Arena *arena = &side->arena;
    Findings findings = inspection_findings(&side->inspection);
    const Project *project = &side->inspection.project;
    side->by_resource = ARENA_ARRAY(arena, Version **, project->factories.count);
    VEC_EACH (const Factory *, factory, project->factories)
        side->by_resource[factory->index] = ARENA_ARRAY(arena, Version *, factory->resources.count);
    side->by_file = ARENA_ARRAY(arena, Version *, project->document_count);
    for (size_t i = 0; i < project->document_count; i++) {
        Document *document = project->documents[i];
        side->by_file[i] = add_version(side, document, NULL);
        VEC_EACH (const Resource *, resource, document->resources)
            side->by_resource[resource->factory->index][resource->index] =
                add_version(side, document, resource);
    }
    VEC_EACH (Finding *, finding, findings) {
        Place place = finding->place;
        Version *version = place.resource ? version_of(side, place.resource)
                                          : side->by_file[place.document->file->index];
        VEC_PUSH(arena, version->findings, finding);
    }
}

static void release_side(void *context, size_t index) {
    Side *side = (Side *)context + index;
    inspection_close(&side->inspection);
    arena_release(&side->arena);
}

// Each key is tried on what the one before left alone. An empty key pairs with nothing.
typedef enum { BY_NAME, BY_CONTENTS, BY_FILE, KEY_COUNT } KeyKind;

// What a resource keeps when it is renamed.
static Str contents_of(Arena *arena, const Version *version) {
    const Resource *resource = version->resource;
    const Flow *flow = resource ? inspection_flow(&version->side->inspection, resource) : NULL;
    if (flow || !resource || !resource->properties)
        return flow ? flow->script->text : (Str){0};
    return without_space(arena,
                         str_span(version->document->source.text, resource->properties->span));
}

static Str version_key(Comparison *comparison, const Version *version, KeyKind kind) {
    const Resource *resource = version->resource;
    const Document *document = version->document;
    bool is_the_file = comparison->is_one_file && version->is_checked;
    Str file = is_the_file ? str("") : document->file->path_in_root;
    Str name = resource ? resource->name : file;
    bool is_named_in_factory =
        resource && (document->form == FORM_RESOURCES || is_linked_template(document));
    if (kind == BY_CONTENTS)
        name = contents_of(&comparison->scratch, version);
    else if (kind == BY_FILE)
        name = resource && document->resources.count == 1 ? str("only") : (Str){0};
    if (kind != BY_NAME && !name.length)
        return name;
    if (is_named_in_factory && kind != BY_FILE && !is_the_file)
        file = str(document->form == FORM_TEMPLATE ? "linked" : "");
    return str(arena_format(&comparison->scratch, "%d %d\n%.*s\n%.*s", version->is_checked,
                            resource ? (int)resource->kind : -1, STR_ARG(file), STR_ARG(name)));
}

static void pair_versions(Comparison *comparison, KeyKind kind) {
    Arena *arena = &comparison->scratch;
    Map old_versions = {0};
    for (size_t i = OLD; i <= NEW; i++) {
        const Side *side = &comparison->sides[i];
        Map seen = {0};
        VEC_EACH (Version *, version, side->versions) {
            Str key = version->partner ? (Str){0} : version_key(comparison, version, kind);
            if (!key.length)
                continue;
            key = numbered_key(arena, &seen, key);
            if (i == OLD)
                map_add(arena, &old_versions, key, version);
            else
                version->partner = map_get(&old_versions, key);
            if (version->partner)
                version->partner->partner = version;
        }
    }
}

static Str saved_text(const Version *version) {
    const Json *json = version->resource ? version->resource->json : NULL;
    return json ? str_span(version->document->source.text, json->span)
                : version->document->file->contents;
}

// A file counts if either version is a factory's.
static const char *noun_of(const Pair *pair) {
    const char *noun = pair_latest(pair)->noun;
    return noun || !pair->versions[OLD] ? noun : pair->versions[OLD]->noun;
}

static bool is_compared(const Pair *pair) {
    return noun_of(pair) && pair_latest(pair)->is_checked;
}

static void add_pair(Comparison *comparison, Version *before, Version *after) {
    Pair *pair = ARENA_NEW(&comparison->scratch, Pair);
    *pair = (Pair){.versions = {before, after}};
    pair->is_same = before && after && is_same_text(saved_text(before), saved_text(after));
    Version *versions[2] = {before, after};
    for (size_t i = OLD; i <= NEW; i++) {
        if (!versions[i])
            continue;
        versions[i]->pair = pair;
        if (is_compared(pair) && !versions[i]->noun)
            parse_anyway(comparison->sides[i]
                             .inspection.project.documents[versions[i]->document->file->index]);
    }
    VEC_PUSH(&comparison->scratch, comparison->pairs, pair);
}

static void compare_pair(void *context, size_t index) {
    const Comparison *comparison = context;
    if (is_compared(comparison->pairs.items[index]))
        diff_pair(comparison->pairs.items[index], comparison->is_one_file);
}

static void keep_result(Diff *diff, Pair *pair) {
    const Version *latest = pair_latest(pair);
    const InputFile *file = latest->document->file;
    const char *noun = noun_of(pair);
    bool is_selected_file = noun && !latest->resource && file->is_selected;
    diff->outcome.tally.files += is_selected_file && latest->is_checked;
    diff->outcome.is_all_excluded |= is_selected_file && !latest->is_checked;
    diff->excluded_files += is_selected_file && !latest->is_checked && !pair->is_same;
    if (!noun || !(pair->diff.mark || pair->diff.introduced.count || pair->diff.resolved.count))
        return;
    Arena *arena = &diff->outcome.arena;
    ResourceDiff *kept = ARENA_NEW(arena, ResourceDiff);
    *kept = pair->diff;
    kept->path = file->path;
    kept->noun = noun;
    kept->name = arena_copy(arena, latest->resource            ? latest->resource->name
                                   : strcmp(noun, "file") == 0 ? file->path_in_root
                                                               : path_stem(file->path));
    VEC_PUSH(arena, diff->resources, kept);
    arena_adopt(arena, &pair->arena);
}

// A template beside Git folders is taken to be their copy.
static MonthlyHours monthly_hours(const Side *side) {
    MonthlyHours sums[2] = {0};
    bool has_folders = false;
    VEC_EACH (const Factory *, factory, side->inspection.project.factories) {
        bool is_template = factory->resources.count && factory->resources.items[0]->template;
        MonthlyHours hours = factory_monthly_hours(side->inspection.analyses.items[factory->index]);
        sums[is_template].started += hours.started;
        sums[is_template].dormant += hours.dormant;
        has_folders |= !is_template && factory->resources.count;
    }
    return sums[!has_folders];
}

void diff_roots(Diff *diff, const Root *const roots[2], const Policy policies[2],
                bool is_one_file) {
    Comparison comparison = {.is_one_file = is_one_file};
    for (size_t i = OLD; i <= NEW; i++)
        comparison.sides[i] = (Side){.root = roots[i], .policy = &policies[i]};
    load_sides(comparison.sides);
    parallel_for(COUNT_OF(comparison.sides), check_side, comparison.sides);
    for (KeyKind kind = 0; kind < KEY_COUNT; kind++)
        pair_versions(&comparison, kind);
    VEC_EACH (Version *, version, comparison.sides[NEW].versions)
        add_pair(&comparison, version->partner, version);
    VEC_EACH (Version *, version, comparison.sides[OLD].versions)
        if (!version->partner)
            add_pair(&comparison, version, NULL);
    parallel_for(comparison.pairs.count, compare_pair, &comparison);
    bool has_change = false;
    VEC_EACH (const Pair *, pair, comparison.pairs)
        has_change |= pair->diff.mark && !pair->diff.is_cosmetic;
    if (has_change) {
        find_data_risks(comparison.pairs);
        find_column_risks(comparison.pairs);
        for (size_t i = OLD; i <= NEW; i++)
            diff->hours[i] = monthly_hours(&comparison.sides[i]);
    }
    for (size_t i = OLD; i <= NEW; i++)
        if (roots[i])
            diff->sightings[i] =
                sight_resources(&diff->outcome.arena, &comparison.sides[i].inspection.project,
                                policies[i].is_checked);
    VEC_EACH (Pair *, pair, comparison.pairs) {
        keep_result(diff, pair);
        arena_release(&pair->arena);
    }
    parallel_for(COUNT_OF(comparison.sides), release_side, comparison.sides);
    arena_release(&comparison.scratch);
}
