#include "review/diff/files.h"

#include "base/path.h"
#include "load/reader.h"
#include "syntax/secrets/redaction.h"

// As in managedVirtualNetwork/default/managedPrivateEndpoint.
enum { DEEPEST_FOLDER = 3 };

static const struct {
    const char *folder;
    const char *noun;
} folders[] = {
    {"adfcdc", "change data capture"},
    {"bigDataPool", "Spark pool"},
    {"credential", "credential"},
    {"factory", "factory"},
    {"kqlscript", "KQL script"},
    {"linkConnection", "link connection"},
    {"managedPrivateEndpoint", "private endpoint"},
    {"managedVirtualNetwork", "virtual network"},
    {"notebook", "notebook"},
    {"sparkConfiguration", "Spark configuration"},
    {"sparkJobDefinition", "Spark job"},
    {"sqlPool", "SQL pool"},
    {"sqlscript", "SQL script"},
};

static const char *noun_of_folder(Str name) {
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        if (name_is(name, folders[i].folder))
            return folders[i].noun;
    return NULL;
}

static bool lies_in_factory(Arena *arena, Str folder) {
    for (size_t depth = 0; depth < DEEPEST_FOLDER; depth++) {
        folder = path_parent(arena, folder);
        for (ResourceKind kind = RESOURCE_FLOW; kind < RESOURCE_KIND_COUNT; kind++)
            if (file_exists(path_join(arena, folder, str(resource_kind_folder(kind)))))
                return true;
    }
    return false;
}

void parse_anyway(Document *document) {
    if (document->form != FORM_UNRELATED || document->problem.message)
        return;
    Str text = document->source.text;
    bool is_script = document_is_script(document);
    document->secrets = secrets_learn(&document->arena, text, is_script);
    if (document->json || is_script)
        return;
    JsonTree tree = json_parse_sparing(&document->arena, text, NULL);
    document->json = tree.root;
    document->problem = tree.problem;
}

const char *claim_file(const Root *root, Document *document) {
    Arena *arena = &document->arena;
    const InputFile *file = document->file;
    Str folder = path_parent(arena, path_join(arena, root->real_path, file->path_in_root));
    const char *noun = noun_of_folder(path_name(folder));
    if (document->form != FORM_UNRELATED)
        return noun && !document->resources.count ? noun : "file";
    bool is_ours =
        file->is_named ||
        name_in(path_name(file->path), "publish_config.json template-parameters-definition.json "
                                       "arm-template-parameters-definition.json");
    // Other programs' files are not worth parsing.
    if (!is_ours && !noun && !document->json && !name_is(path_name(file->path), "manifest.json"))
        return NULL;
    parse_anyway(document);
    const Json *json = document->json;
    bool is_resource = json_is(json_get(json, "name"), VALUE_STRING) &&
                       json_is(json_get(json, "properties"), VALUE_OBJECT);
    bool is_manifest = json_path(json, "requires.linkedservices");
    if (is_ours || is_manifest || (is_resource && noun) ||
        ((is_resource || noun) && lies_in_factory(arena, folder)))
        return noun ? noun : "file";
    return NULL;
}
