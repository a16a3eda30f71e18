#include "cli/output_file.h"

#include "base/path.h"
#include "base/platform.h"
#include "load/document.h"
#include "load/reader.h"
#include "policy/config.h"
#include "policy/stored_json.h"

static Str real_file(Arena *arena, Str path) {
    Str real = {0};
    FileKind kind = FILE_SPECIAL;
    bool is_link = false;
    path = path_tidy(arena, path);
    if (!file_kind(path.bytes, &kind, &is_link) && kind == FILE_REGULAR)
        file_real_path(arena, path.bytes, &real);
    return real;
}

// Also the kinds that dflint does not check, such as notebooks and networks.
static bool is_shaped_like_resource(const Json *json) {
    JSON_EACH (member, json_get(json, "name") ? json : NULL)
        if (name_in(json_key(member), "properties type location identity apiVersion"))
            return true;
    return false;
}

// An earlier report may quote a resource, but does not start as one. A link may have any name.
static bool holds_resource(Arena *arena, Str path) {
    InputFile file = {path, path, resource_kind_of_folder(path_name(path_parent(arena, path)))};
    Document *document = document_load(&file);
    Str text = str_trim(document->source.text);
    bool is_object = str_starts_with(text, "{");
    bool is_resource =
        document->form && (is_object || file_format(path) == FORMAT_SCRIPT || document->json);
    if (document->problem.message && file.folder_kind && file_format(path) == FORMAT_JSON)
        is_resource = true;
    is_resource |=
        is_object && is_shaped_like_resource(json_parse(arena, document->source.text).root);
    document_free(document);
    return is_resource;
}

// Any config may name it.
static bool holds_baseline(Arena *arena, Str path) {
    const char *problem = NULL;
    json_t *json = stored_json_read(arena, path, (Str){0}, &problem);
    bool is_baseline = json_is_integer(json_object_get(json, "version")) &&
                       json_is_array(json_object_get(json, "findings"));
    json_decref(json);
    return is_baseline;
}

const char *output_file_objection(const Arguments *arguments) {
    Arena *arena = arguments->arena;
    Str path = option_is_given(arguments, "output")
                   ? real_file(arena, option_value(arguments, "output", ""))
                   : (Str){0};
    if (!path.length)
        return NULL;
    if (holds_resource(arena, path))
        return "it holds a factory's resource";
    if (name_in(path_name(path),
                CONFIG_FILE_NAME " publish_config.json arm-template-parameters-definition.json "
                                 "template-parameters-definition.json"))
        return "it is a config";
    if (strcmp(arguments->command->name, "baseline") != 0 && holds_baseline(arena, path))
        return "it is a baseline";
    StrVec inputs = {0};
    VEC_EACH (Str, operand, arguments->operands)
        VEC_PUSH(arena, inputs, operand);
    for (const Option *option = arguments->command->options; option->name; option++) {
        if (!option->value || !name_is(str(option->value), "FILE") ||
            strcmp(option->name, "output") == 0)
            continue;
        StrVec values = option_values(arguments, option->name);
        VEC_EACH (Str, value, values)
            VEC_PUSH(arena, inputs, value);
    }
    VEC_EACH (Str, input, inputs)
        if (str_equal(path, real_file(arena, input)))
            return "this command reads it";
    return NULL;
}
