#include "review/show/settings.h"

#include "load/document.h"
#include "syntax/secrets/literal.h"

typedef struct {
    Arena *arena;
    FlatSettings *settings;
    const Document *document;
} Flattening;

FlatSetting setting_of_scalar(Arena *arena, const Document *document, Str key, const Json *json) {
    Str masked = secrets_mask(arena, &document->secrets, document->source.text, json->span);
    FlatSetting setting = {key, json_text(json), json_text(json)};
    if (json->kind == VALUE_STRING &&
        !str_equal(masked, str_span(document->source.text, json->span))) {
        Buffer shown = {0};
        literal_decode(masked,
                       (Literal){span_of(1, masked.length - 1), .escapes = ESCAPES_BACKSLASH},
                       &shown, NULL);
        setting.shown = buffer_finish(&shown, arena);
    }
    return setting;
}

static void add_value(Flattening *flattening, Str key, const Json *json, const char *skipped) {
    if (json->kind != VALUE_NULL && json->kind < VALUE_ARRAY)
        VEC_PUSH(flattening->arena, *flattening->settings,
                 setting_of_scalar(flattening->arena, flattening->document, key, json));
    const Json *essence = json_get(json, "referenceName");
    if (!essence && name_is(json_text(json_get(json, "type")), "Expression"))
        essence = json_get(json, "value");
    size_t position = 0;
    JSON_EACH (child, json) {
        if (json->kind == VALUE_OBJECT &&
            (name_in(json_key(child), skipped) || (essence && name_is(json_key(child), "type"))))
            continue;
        Arena *arena = flattening->arena;
        Str name = json_text(json_get(child, "name"));
        Str path = key;
        if (json->kind == VALUE_ARRAY)
            path = str(name.length ? arena_format(arena, "%.*s[%.*s]", STR_ARG(key), STR_ARG(name))
                                   : arena_format(arena, "%.*s[%zu]", STR_ARG(key), ++position));
        else if (child != essence)
            path = str(arena_format(arena, "%.*s%s%.*s", STR_ARG(key), key.length ? "." : "",
                                    STR_ARG(json_key(child))));
        add_value(flattening, path, child, "");
    }
}

void settings_flatten(Arena *arena, FlatSettings *settings, const Resource *resource,
                      const Json *json, const char *skipped) {
    if (json)
        add_value(&(Flattening){arena, settings, resource->document}, str(""), json, skipped);
}

FlatSettings settings_of_resource(Arena *arena, const Resource *resource) {
    FlatSettings settings = {0};
    const char *skipped =
        resource_has_script(resource)
            ? "typeProperties type lastPublishTime script scriptLines sources transformations sinks"
            : "typeProperties lastPublishTime";
    settings_flatten(arena, &settings, resource, resource->properties, skipped);
    if (resource->settings != resource->properties)
        settings_flatten(arena, &settings, resource, resource->settings, skipped);
    return settings;
}
