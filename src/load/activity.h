// A pipeline's activities, nested ones included.
#pragma once

#include "base/map.h"
#include "load/resource.h"

enum { AZURE_MAX_ACTIVITY_NAME = 55 };

// The types of activity that dflint knows something about, as bits. Any other is 0.
typedef enum {
    ACTIVITY_COPY = 1 << 0,
    ACTIVITY_LOOKUP = 1 << 1,
    ACTIVITY_DELETE = 1 << 2,
    ACTIVITY_GET_METADATA = 1 << 3,
    ACTIVITY_VALIDATION = 1 << 4,
    ACTIVITY_SCRIPT = 1 << 5,
    ACTIVITY_RUN_FLOW = 1 << 6,
    ACTIVITY_RUN_PIPELINE = 1 << 7,
    ACTIVITY_FOR_EACH = 1 << 8,
    ACTIVITY_UNTIL = 1 << 9,
    ACTIVITY_IF = 1 << 10,
    ACTIVITY_SWITCH = 1 << 11,
    ACTIVITY_FILTER = 1 << 12,
    ACTIVITY_SET_VARIABLE = 1 << 13,
    ACTIVITY_APPEND_VARIABLE = 1 << 14,
    ACTIVITY_FAIL = 1 << 15,
    ACTIVITY_WAIT = 1 << 16,
    ACTIVITY_LOOP = ACTIVITY_FOR_EACH | ACTIVITY_UNTIL,
    ACTIVITY_CONDITION = ACTIVITY_IF | ACTIVITY_SWITCH,
} ActivityKind;

enum { ENDS_SUCCEEDED = 1, ENDS_FAILED = 2, ENDS_SKIPPED = 4, ENDS_ANYHOW = 7 };
typedef unsigned Endings;

// What one condition of a dependency, such as "Completed", accepts. 0 for any other word.
Endings endings_named(Str condition);

typedef struct Activity Activity;
typedef VEC(const Activity *) Activities;

typedef struct {
    const Json *json; // the name of the activity that is waited for
    Str name;
    const Activity *target; // NULL when no activity of the same list has that name
    const Json *conditions; // dependencyConditions, or NULL
    Endings endings;        // that those accept; any, when they are absent, computed or misspelt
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
    ActivityKind kind;
    bool is_inactive; // it or a parent is switched off, so it neither runs nor is validated
};

struct Pipeline {
    const Resource *resource;
    Activities activities;   // in file order, a container before its contents
    Activities flow_runners; // the active ones that run a data flow
};

// Whether it is of one of the ActivityKinds. False for NULL.
static inline bool activity_is(const Activity *activity, unsigned kinds) {
    return activity && activity->kind & kinds;
}

const Pipeline *pipeline_read(Arena *arena, const Resource *resource);

// The innermost activity around a place in the file, or NULL. It takes NULL.
const Activity *activity_at(const Pipeline *pipeline, size_t offset);

// A value under the activity's typeProperties. The keys are separated by dots.
Setting activity_setting(const Activity *activity, const char *keys);

// Whether `member` of `parent` is a setting that a script has left beside the activity's
// typeProperties, which have their own. It takes NULL for the activity.
static inline bool is_stray_setting(const Activity *activity, const Json *parent,
                                    const Json *member) {
    return activity && parent == activity->json && parent != activity->settings &&
           json_member(activity->settings, json_key(member));
}
