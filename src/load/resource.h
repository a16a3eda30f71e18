// A data flow, pipeline, dataset, linked service, runtime or trigger, whatever file it came from.
#pragma once

#include "load/template.h"
#include "syntax/json.h"

typedef struct Document Document;
typedef struct Factory Factory;
typedef struct Pipeline Pipeline;

typedef enum {
    RESOURCE_NONE,
    RESOURCE_FLOW, // also flowlets, function libraries and Power Query flows
    RESOURCE_PIPELINE,
    RESOURCE_DATASET,
    RESOURCE_LINKED_SERVICE,
    RESOURCE_RUNTIME,
    RESOURCE_TRIGGER,
    RESOURCE_KIND_COUNT,
} ResourceKind;

// What a factory is known to keep in its folders, even if none is left: a commit has changed some.
typedef struct {
    bool kinds[RESOURCE_KIND_COUNT];
    bool global_parameters;
} KeptInGit;

typedef enum { FLOW_MAPPING, FLOW_FLOWLET, FLOW_LIBRARY } FlowKind;

typedef struct Resource {
    ResourceKind kind;
    Str name;
    Str type; // properties.type, such as "MappingDataFlow" or "AzureSqlTable"
    const Document *document;
    const Template *template; // NULL outside ARM templates
    const Pipeline *pipeline; // for a pipeline that is not broken
    bool has_computed_name;   // a template's parameter or variable may give it another
    bool is_broken;           // its file does not parse, so only the name is known

    // All NULL for a raw script and for a broken resource.
    const Json *json;
    const Json *properties;
    const Json *settings; // typeProperties

    // Set when the factory is linked.
    const Factory *factory;
    size_t index;                    // in the factory's resources
    bool has_namesake;               // another file defines one of this kind and name
    const struct Resource *original; // the one that its name refers to: itself, unless it is a copy
} Resource;

typedef VEC(const Resource *) Resources;

// A value that may be left out, or decided at deployment or at run time.
typedef enum { SETTING_ABSENT, SETTING_LITERAL, SETTING_DYNAMIC } SettingState;

typedef struct {
    SettingState state;
    const Json *json;
    Str text; // of a literal scalar, or the source of an expression
} Setting;

// {"referenceName": ..., "parameters": {...}}
typedef struct {
    ResourceKind kind;
    const Json *json; // NULL when there is no reference
    const Json *name_json;
    Str name;
    bool is_dynamic;        // the name is not certain, so a missing target proves nothing
    const Resource *target; // NULL when it is not in view
} Reference;

Setting resource_setting(const Resource *resource, const Json *value);
bool setting_is(Setting setting, const char *literal);
bool setting_integer(Setting setting, int64_t *value);

// Whether it holds data flow script, as opposed to Power Query or nothing that we could read.
bool resource_has_script(const Resource *resource);

// A pipeline, a data flow or a trigger. The other kinds only describe where data or compute is.
static inline bool resource_does_work(const Resource *resource) {
    return resource->kind == RESOURCE_PIPELINE || resource->kind == RESOURCE_FLOW ||
           resource->kind == RESOURCE_TRIGGER;
}

// By its declared type. FLOW_MAPPING for every other resource, and for NULL.
FlowKind resource_flow_kind(const Resource *resource);

// The Azure CLI moves what is in typeProperties up one level.
const Json *settings_of(const Json *properties);

// "data flow", "linked service" and so on.
const char *resource_kind_noun(ResourceKind kind);

// The kind's folder in a Git-integrated factory: "dataflow", "linkedService" and so on.
const char *resource_kind_folder(ResourceKind kind);
ResourceKind resource_kind_of_folder(Str name);

// From the last part of an ARM type, such as "dataflows".
ResourceKind resource_kind_of_arm_type(Str type);
