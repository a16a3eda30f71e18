#include "load/neighbourhood.h"

#include "base/parallel.h"
#include "base/path.h"
#include "load/references.h"
#include "load/skim.h"

typedef struct {
    Project *project;
    const bool *is_selected; // by document
    Arena arena;
    bool *is_needed; // by document, as is the project's focus
    bool has_grown;
    unsigned needed_sets; // of Deferred
} Search;

static size_t file_of(const Resource *resource) {
    return resource->document->file->index;
}

static bool is_narrow(const Root *root, const bool *is_selected) {
    size_t selected = 0;
    VEC_EACH (const InputFile *, file, root->files) {
        if (is_selected[file->index] && file->folder_kind != RESOURCE_FLOW &&
            file->folder_kind != RESOURCE_PIPELINE)
            return false;
        selected += is_selected[file->index];
    }
    return selected * 4 < root->files.count;
}

static bool can_wait(const InputFile *file) {
    if (file_format(file->path) != FORMAT_JSON)
        return false;
    return file->folder_kind == RESOURCE_FLOW || file->folder_kind == RESOURCE_DATASET ||
           file->folder_kind == RESOURCE_PIPELINE ||
           (!file->folder_kind && has_export_name(file->path));
}

// Other flows may call a flowlet or a library, and only the right name proves that none does.
static bool has_unseen_users(const Document *document) {
    VEC_EACH (const Resource *, resource, document->resources)
        if (resource->is_broken || resource_flow_kind(resource) != FLOW_MAPPING ||
            !name_equal(resource->name, path_stem(document->file->path)))
            return true;
    return document->form != FORM_RESOURCES;
}

typedef VEC(size_t) Files;

// Marks the pending files, those that call them, and so on.
static void mark_with_callers(Arena *arena, Files pending, const Files *callers, bool *is_marked) {
    VEC_EACH (size_t, file, pending) {
        if (is_marked[file])
            continue;
        is_marked[file] = true;
        VEC_EACH (size_t, caller, callers[file])
            VEC_PUSH(arena, pending, caller);
    }
}

typedef struct {
    const Document *document;
    Arena arena;
    Skim skim;
} Skimming;

static void skim_one(void *context, size_t index) {
    Skimming *one = (Skimming *)context + index;
    one->skim = skim_pipeline(&one->arena, one->document->file);
}

// Any pipeline that runs a flow may share a selected one's runtime. Its callers say when it runs,
// and with what values.
static void load_pipelines_that_matter(Search *search) {
    Project *project = search->project;
    Arena *arena = &search->arena;
    VEC(Skimming) all = {0};
    for (size_t i = 0; i < project->document_count; i++)
        if (project->documents[i]->file->folder_kind == RESOURCE_PIPELINE)
            VEC_PUSH(arena, all, (Skimming){project->documents[i]});
    parallel_for(all.count, skim_one, all.items);
    Files *callers = ARENA_ARRAY(arena, Files, project->document_count);
    Files pending = {0};
    VEC_EACH (Skimming, one, all) {
        size_t file = one.document->file->index;
        bool matters = one.skim.must_be_read || !one.document->is_deferred;
        VEC_EACH (Str, name, one.skim.callees) {
            const Resource *called =
                factory_find(project->factories.items[0], RESOURCE_PIPELINE, name);
            // One that is missing, or in a loose file, may be any.
            matters |= !called || !called->document->is_deferred;
            if (called)
                VEC_PUSH(arena, callers[file_of(called)], file);
        }
        if (matters)
            VEC_PUSH(arena, pending, file);
        arena_release(&one.arena);
    }
    bool *matters = ARENA_ARRAY(arena, bool, project->document_count);
    mark_with_callers(arena, pending, callers, matters);
    project_load_deferred(project, matters, 0);
}

// Those that run a selected flow or pipeline, at any depth, or that run something missing, which
// may be a selected file's former name.
static void focus_on_callers(Search *search) {
    Project *project = search->project;
    Files *callers = ARENA_ARRAY(&search->arena, Files, project->document_count);
    Files pending = {0};
    VEC_EACH (const Resource *, resource, project->factories.items[0]->resources) {
        if (search->is_selected[file_of(resource)])
            VEC_PUSH(&search->arena, pending, file_of(resource));
        for (size_t i = 0; resource->pipeline && i < resource->pipeline->activities.count; i++) {
            const Json *settings = resource->pipeline->activities.items[i]->settings;
            const Json *flow = json_get(settings, "dataflow");
            Reference called =
                reference_read(&search->arena, resource, flow ? RESOURCE_FLOW : RESOURCE_PIPELINE,
                               flow ? flow : json_get(settings, "pipeline"));
            if (called.target)
                VEC_PUSH(&search->arena, callers[file_of(called.target)], file_of(resource));
            else if (called.json && !called.is_dynamic)
                search->is_needed[file_of(resource)] = true;
        }
    }
    mark_with_callers(&search->arena, pending, callers, project->focus);
    for (size_t i = 0; i < project->document_count; i++) {
        ResourceKind kind = project->root->files.items[i]->folder_kind;
        project->focus[i] |=
            search->is_needed[i] || kind == RESOURCE_NONE || kind >= RESOURCE_RUNTIME;
        search->is_needed[i] = project->focus[i];
    }
}

static void follow(Search *search, const Resource *from, Reference reference) {
    // A file that we have not read may hold it under another name.
    if (!reference.target && !reference.is_dynamic && reference.name.length &&
        (!from->pipeline || search->is_selected[file_of(from)]))
        search->needed_sets |=
            reference.kind == RESOURCE_PIPELINE ? DEFERRED_PIPELINES
            : reference.kind == RESOURCE_FLOW || reference.kind == RESOURCE_DATASET
                ? DEFERRED_OTHERS
                : 0;
    if (!reference.target)
        return;
    size_t file = file_of(reference.target);
    search->has_grown |= !search->is_needed[file];
    search->is_needed[file] = true;
    // A pipeline's datasets are read for their parameters, and not checked.
    search->project->focus[file] |= !from->pipeline || reference.kind != RESOURCE_DATASET;
}

// The other pipelines of such a trigger run beside it.
static bool starts_caller(Links links, const bool *is_caller) {
    VEC_EACH (Link, link, links)
        if (link.reference.kind == RESOURCE_PIPELINE && link.reference.target &&
            is_caller[file_of(link.reference.target)])
            return true;
    return false;
}

// What such a file stood for may be in any other, so references must be followed again.
static bool look_past_misnamed(Search *search) {
    const Project *project = search->project;
    unsigned sets = 0;
    for (size_t i = 0; i < project->document_count; i++)
        if (search->is_needed[i] && document_is_misnamed(project->documents[i]))
            sets |= deferred_set_of(project->documents[i]->file);
    bool is_new = sets & ~search->needed_sets;
    search->needed_sets |= sets;
    search->has_grown |= is_new;
    if (is_new)
        project_load_deferred(search->project, NULL, sets);
    return is_new;
}

// Each turn reads what the last one's documents refer to: flows, then their datasets.
static void load_what_is_used(Search *search) {
    enum { MOST_TURNS = 12 }; // each links the factory anew
    Project *project = search->project;
    bool *is_followed = ARENA_ARRAY(&search->arena, bool, project->document_count);
    const bool *is_caller = memcpy(arena_alloc(&search->arena, project->document_count),
                                   project->focus, project->document_count);
    size_t turns = 0;
    do {
        search->has_grown = false;
        VEC_EACH (const Resource *, resource, project->factories.items[0]->resources) {
            size_t file = file_of(resource);
            if (!search->is_needed[file] || is_followed[file] || resource->document->is_deferred)
                continue;
            is_followed[file] = resource == VEC_LAST(resource->document->resources);
            Links links = resource_links(&search->arena, resource);
            if (resource->kind == RESOURCE_TRIGGER && !starts_caller(links, is_caller))
                continue;
            VEC_EACH (Link, link, links)
                follow(search, resource, link.reference);
        }
        search->needed_sets |= ++turns == MOST_TURNS ? DEFERRED_ALL : 0;
        search->has_grown |= project_load_deferred(project, search->is_needed, search->needed_sets);
        if (look_past_misnamed(search))
            memset(is_followed, 0, project->document_count);
    } while (search->has_grown);
}

static bool needs_everything(const Project *project, const bool *is_selected) {
    for (size_t i = 0; i < project->document_count; i++)
        if (is_selected[i] && has_unseen_users(project->documents[i]))
            return true;
    return false;
}

void project_load_around(Project *project, const Root *root, const bool *is_selected) {
    if (!is_narrow(root, is_selected)) {
        project_load(project, root);
        return;
    }
    Search search = {project, is_selected};
    bool *waits = ARENA_ARRAY(&search.arena, bool, root->files.count);
    VEC_EACH (const InputFile *, file, root->files)
        waits[file->index] = !is_selected[file->index] && can_wait(file);
    project_load_deferring(project, root, waits);
    if (needs_everything(project, is_selected)) {
        project_load_deferred(project, NULL, DEFERRED_ALL);
    } else {
        search.is_needed = ARENA_ARRAY(&search.arena, bool, project->document_count);
        project->focus =
            memset(checked_realloc(NULL, project->document_count), 0, project->document_count);
        load_pipelines_that_matter(&search);
        focus_on_callers(&search);
        load_what_is_used(&search);
    }
    arena_release(&search.arena);
}
