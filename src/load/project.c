#include "load/project.h"

#include "base/parallel.h"
#include "base/path.h"
#include "load/reader.h"

bool is_linked_template(const Document *document) {
    Str stem = path_stem(document->file->path);
    int64_t number = 0;
    return name_starts_with(stem, "ArmTemplate_") &&
           str_to_integer(str_from(stem, strlen("ArmTemplate_")), &number);
}

static Factory *add_factory(Project *project) {
    Factory *factory = ARENA_NEW(&project->links, Factory);
    factory->index = project->factories.count;
    VEC_PUSH(&project->links, project->factories, factory);
    return factory;
}

// The first resource of a name owns it.
typedef enum { TURN_GIT, TURN_MISNAMED, TURN_LOOSE, TURN_SCRIPT, TURN_COUNT } Turn;

static Turn turn_of(const Document *document) {
    return document->form == FORM_SCRIPT                  ? TURN_SCRIPT
           : document->file->folder_kind == RESOURCE_NONE ? TURN_LOOSE
           : document_is_misnamed(document)               ? TURN_MISNAMED
                                                          : TURN_GIT;
}

// A broken file in dataset/ or pipeline/ is only ours when other files make this a factory.
static void claim_broken_files(Project *project) {
    bool is_factory = false;
    for (size_t i = 0; i < project->document_count; i++) {
        const Document *document = project->documents[i];
        is_factory |= document->form == FORM_RESOURCES && turn_of(document) < TURN_LOOSE;
    }
    for (size_t i = 0; i < project->document_count && is_factory; i++) {
        Document *document = project->documents[i];
        if (document->problem.message && turn_of(document) < TURN_LOOSE)
            document->form = FORM_RESOURCES;
    }
}

void project_link(Project *project) {
    arena_release(&project->links);
    memset(&project->factories, 0, sizeof project->factories);
    claim_broken_files(project);
    Factory *plain = add_factory(project);
    Factory *linked = add_factory(project);
    LeftOut left_out = project->root->left_out;
    plain->is_partial = left_out.resources;
    plain->is_in_git = project->root->is_in_git;
    linked->is_partial = left_out.loose_files;
    Turn *turns = ARENA_ARRAY(&project->links, Turn, project->document_count);
    for (size_t i = 0; i < project->document_count; i++)
        turns[i] = turn_of(project->documents[i]);
    for (Turn turn = 0; turn < TURN_COUNT; turn++) {
        for (size_t i = 0; i < project->document_count; i++) {
            const Document *document = project->documents[i];
            if (turns[i] != turn)
                continue;
            Factory *factory = is_linked_template(document)      ? linked
                               : document->form == FORM_TEMPLATE ? add_factory(project)
                                                                 : plain;
            bool may_be_ours = document->form != FORM_UNRELATED || document->read_failure;
            if (may_be_ours && !document->resources.count && document->form != FORM_PARAMETERS)
                factory->is_partial = true;
            if (document->global_parameters)
                VEC_PUSH(&project->links, plain->global_parameters, document->global_parameters);
            factory->queries_runs |= document->queries_runs;
            // Beside resources in loose files, one that is left out may be another.
            if (left_out.loose_files && turn == TURN_LOOSE && document->form == FORM_RESOURCES)
                factory->is_partial = true;
            factory->deferred |= document->is_deferred ? deferred_set_of(document->file) : 0;
            VEC_EACH (Resource *, resource, document->resources)
                factory_add(&project->links, factory, resource);
        }
    }
}

typedef struct {
    Project *project;
    const bool *waits;
    const size_t *indexes; // NULL for all in order
} Loading;

static void load_document(void *context, size_t turn) {
    const Loading *loading = context;
    size_t index = loading->indexes ? loading->indexes[turn] : turn;
    const InputFile *file = loading->project->root->files.items[index];
    bool waits = loading->waits && loading->waits[index];
    loading->project->documents[index] = waits ? document_deferred(file) : document_load(file);
}

void project_load_deferring(Project *project, const Root *root, const bool *waits) {
    *project = (Project){.root = root, .document_count = root->files.count};
    project->documents = checked_realloc(NULL, project->document_count * sizeof(Document *));
    parallel_for(project->document_count, load_document, &(Loading){project, waits});
    project_link(project);
}

void project_load(Project *project, const Root *root) {
    project_load_deferring(project, root, NULL);
}

bool project_load_deferred(Project *project, const bool *wanted, unsigned sets) {
    VEC(size_t) indexes = {0};
    for (size_t i = 0; i < project->document_count; i++) {
        if (project->documents[i]->is_deferred &&
            ((wanted && wanted[i]) || sets & deferred_set_of(project->documents[i]->file))) {
            document_free(project->documents[i]);
            VEC_PUSH(&project->links, indexes, i);
        }
    }
    if (!indexes.count)
        return false;
    parallel_for(indexes.count, load_document, &(Loading){project, NULL, indexes.items});
    project_link(project);
    return true;
}

void project_release(Project *project) {
    for (size_t i = 0; i < project->document_count; i++)
        document_free(project->documents[i]);
    free(project->documents);
    free(project->focus);
    arena_release(&project->links);
    *project = (Project){0};
}
