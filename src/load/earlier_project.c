#include "load/earlier_project.h"

#include "base/parallel.h"
#include "load/reader.h"

// NULL when the present has no such file, or may have other bytes in it.
static const Document *same_document(const Project *present, const InputFile *earlier) {
    const InputFile *file = map_get(&present->root->files_by_path, earlier->path_in_root);
    const Document *document = file ? present->documents[file->index] : NULL;
    bool is_same =
        file &&
        (file->contents.bytes == earlier->contents.bytes ||
         (earlier->contents.length && str_equal(earlier->contents, document->source.saved)));
    return is_same ? document : NULL;
}

bool project_is_same_as(const Project *present, const Root *earlier) {
    VEC_EACH (const InputFile *, file, earlier->files)
        if (!same_document(present, file))
            return false;
    return earlier->files.count == present->document_count;
}

typedef struct {
    Project *earlier;
    const Project *present;
} Loading;

static void load_document(void *context, size_t index) {
    const Loading *loading = context;
    const InputFile *file = loading->earlier->root->files.items[index];
    const Document *same = same_document(loading->present, file);
    loading->earlier->documents[index] = same ? document_twin(same, file) : document_load(file);
}

void project_load_earlier(Project *earlier, const Root *root, const Project *present) {
    *earlier = (Project){.root = root, .document_count = root->files.count};
    earlier->documents = checked_realloc(NULL, root->files.count * sizeof(Document *));
    parallel_for(root->files.count, load_document, &(Loading){earlier, present});
    project_link(earlier);
}
