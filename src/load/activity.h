// A pipeline's activities, nested ones included.
#pragma once

#include "base/map.h"
#include "load/resource.h"

enum { AZURE_MAX_ACTIVITY_NAME = 55 };

typedef struct Activity Activity;
typedef VEC(const Activity *) Activities;

typedef struct {
    const Json *json; // the name of the activity that is waited for
    Str name;
    const Activity *target; // NULL when no activity of the same list has that name
    const Json *conditions; // dependencyConditions, or NULL
} Dependency;

struct Activity {
    const Pipeline *pipeline;
    size_t index; // in the pipeline's activities
    Str name;
    Str type;
    const Json *json;
    const Json *settings;       // typeProperties
    const Activity *parent;     // the ForEach, Until, If or Switch around it
    Str branch;                 // of an If or Switch: "if true", "in case X", "by default"
    const Activities *siblings; // its list, itself included
    VEC(Dependency) dependencies;
    bool is_inactive; // it or a parent is switched off, so it neither runs nor is validated
};

struct Pipeline {
    const Resource *resource;
    Activities activities;   // in file order, a container before its contents
    Activities flow_runners; // the active ones that run a data flow
};

const Pipeline *pipeline_read(Arena *arena, const Resource *resource);

// A value under the activity's typeProperties. The keys are separated by dots.
Setting activity_setting(const Activity *activity, const char *keys);

// Whether `member` of `parent` is a setting that a script has left beside the activity's
// typeProperties, which have their own. It takes NULL for the activity.
bool is_stray_setting(const Activity *activity, const Json *parent, const Json *member);
