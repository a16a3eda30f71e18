#include "load/reader.h"

#include "base/limits.h"
#include "base/path.h"
#include "load/container.h"
#include "syntax/secrets/redaction.h"

static Document *document_new(const InputFile *file) {
    Arena arena = {0};
    Document *document = ARENA_NEW(&arena, Document);
    document->arena = arena;
    document->file = file;
    document->source.text = document->source.saved = str("");
    return document;
}

// The file stands for one resource that has its name.
static Resource *add_nameless(Document *document, ResourceKind kind) {
    Resource *resource = ARENA_NEW(&document->arena, Resource);
    *resource =
        (Resource){.kind = kind, .name = path_stem(document->file->path), .document = document};
    VEC_PUSH(&document->arena, document->resources, resource);
    return resource;
}

static Str after_comments(Str text) {
    for (;;) {
        text = str_trim(text);
        Str closer = str(str_starts_with(text, "//") ? "\n" : "*/");
        size_t end = str_starts_with(text, "//") || str_starts_with(text, "/*")
                         ? str_find(text, closer)
                         : STR_NOT_FOUND;
        if (end == STR_NOT_FOUND)
            return text;
        text = str_from(text, end + closer.length);
    }
}

static bool reads_as_script(const InputFile *file, Str text) {
    // No text is what a failed export leaves. The JSON reader says so; as a script it would pass.
    if (!str_trim(text).length)
        return false;
    if (file_format(file->path) != FORMAT_OTHER)
        return file_format(file->path) == FORMAT_SCRIPT;
    text = after_comments(text);
    return !str_starts_with(text, "{") && !str_starts_with(text, "[");
}

bool document_is_script(const Document *document) {
    return reads_as_script(document->file, document->source.text);
}

// Whether a file that cannot be read should have been ours. Repositories are full of JSON Lines,
// JSON with comments and other tools' ".dsl" files, none of which is a fault.
static bool was_meant_for_us(const Document *document) {
    const InputFile *file = document->file;
    // The text stops at an invalid byte, and what marks the file as ours may come later.
    const Source *source = &document->source;
    Str text = source->charset == CHARSET_UTF8 ? source->saved : source->text;
    return file->is_named || file->folder_kind == RESOURCE_FLOW || has_export_name(file->path) ||
           (file->folder_kind != RESOURCE_NONE && str_contains(text, "\"name\"") &&
            str_contains(text, "\"properties\"")) ||
           str_contains(text, "\"typeProperties\"") || str_contains(text, "\"MappingDataFlow\"") ||
           str_contains(text, "Microsoft.DataFactory/") ||
           str_contains(text, "Microsoft.Synapse/workspaces/") ||
           (file_format(file->path) == FORMAT_SCRIPT && str_contains(text, "~>"));
}

// In a resource folder it stays unrelated until the factory turns out to be one: see project.c.
static void set_problem(Document *document, Problem problem) {
    document->problem = problem;
    document->resources.count = 0;
    document->form = was_meant_for_us(document) ? FORM_RESOURCES : FORM_UNRELATED;
    if (document->file->folder_kind != RESOURCE_NONE)
        add_nameless(document, document->file->folder_kind)->is_broken = true;
}

static bool holds_parameters(const Document *document) {
    const Json *json = document->json;
    Str type = json_text(json_get(json_first(json_get(json, "resources")), "type"));
    return json_path(json, "properties.globalParameters") ||
           name_starts_with(type, "Microsoft.DataFactory/factories") ||
           (has_export_name(document->file->path) && json_get(json, "parameters"));
}

// They are most of a factory's JSON, and few rules read them.
static bool is_column_list(Str outer_key, Str key) {
    if (name_is(key, "mappings"))
        return name_is(outer_key, "translator");
    return name_is(outer_key, "properties") &&
           (name_is(key, "schema") || name_is(key, "structure"));
}

static void read_json(Document *document) {
    Str text = document->source.text;
    bool may_be_ours = document->file->folder_kind != RESOURCE_NONE ||
                       str_contains(text, "roperties\"") || str_contains(text, "ctivities\"");
    if (!may_be_ours && !was_meant_for_us(document))
        return;
    JsonTree tree = json_parse_sparing(&document->arena, text, is_column_list);
    if (!tree.root) {
        set_problem(document, tree.problem);
        return;
    }
    document->json = tree.root;
    document->queries_runs = mentions_run_query(text);
    container_read(document);
    if (document->form == FORM_UNRELATED && holds_parameters(document)) {
        document->form = FORM_PARAMETERS;
        document->global_parameters = json_path(tree.root, "properties.globalParameters");
    }
    if (document->form != FORM_RESOURCES)
        return;
    if (tree.raw_white_space.message)
        set_problem(document, tree.raw_white_space);
    else if (tree.first_comment.end)
        set_problem(document, (Problem){.span = tree.first_comment,
                                        .message = "JSON allows no comments outside ARM templates",
                                        .help = "Move the text into a \"description\"."});
}

static void read_bytes(Document *document, Str bytes) {
    if (str_starts_with(bytes, "PK\3\4") || str_starts_with(bytes, "PK\5\6")) {
        document->form = FORM_ARCHIVE;
        return;
    }
    Problem problem = source_decode(&document->arena, bytes, &document->source);
    Str text = document->source.text;
    if (problem.message) {
        set_problem(document, problem);
    } else if (!reads_as_script(document->file, text)) {
        read_json(document);
    } else if (was_meant_for_us(document)) {
        document->form = FORM_SCRIPT;
        add_nameless(document, RESOURCE_FLOW);
    }
    if (document->form != FORM_UNRELATED || document->problem.message)
        document->secrets = secrets_learn(&document->arena, text, document_is_script(document));
}

Document *document_load(const InputFile *file) {
    Document *document = document_new(file);
    Str bytes = {0};
    const char *failure = NULL;
    if (file->contents.bytes) {
        // A copy, since the scanner wants to write to it and to find two NULs after it.
        bytes = source_encode(&document->arena, &document->source, file->contents);
    } else {
        failure = file_read(&document->arena, file->path.bytes, &bytes);
    }
    if (failure == file_too_large || bytes.length > MAX_FILE_BYTES) {
        set_problem(document, (Problem){.kind = PROBLEM_LIMIT,
                                        .message = "the file is larger than 128 MiB",
                                        .help = "Split it, or check the factory's Git folder."});
    } else if (failure) {
        document->read_failure = failure;
        if (file->folder_kind != RESOURCE_NONE)
            add_nameless(document, file->folder_kind)->is_broken = true;
    } else {
        read_bytes(document, bytes);
    }
    return document;
}

Document *document_with_text(const Document *document, Str text) {
    Document *changed = document_new(document->file);
    read_bytes(changed, source_encode(&changed->arena, &document->source, text));
    return changed;
}

Document *document_twin(const Document *original, const InputFile *file) {
    // Any other text may yet be scanned, which writes to it.
    if (!original->json || !original->resources.count || original->problem.message)
        return document_load(file);
    Document *twin = document_new(file);
    twin->source = original->source;
    twin->secrets = original->secrets;
    twin->json = original->json;
    twin->queries_runs = original->queries_runs;
    container_read(twin);
    return twin;
}

Document *document_deferred(const InputFile *file) {
    Document *document = document_new(file);
    document->is_deferred = true;
    if (file->folder_kind != RESOURCE_NONE)
        add_nameless(document, file->folder_kind)->is_broken = true;
    return document;
}
