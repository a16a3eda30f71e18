#include "load/activity.h"

#include "base/map.h"
#include "load/template.h"

typedef struct {
    Arena *arena;
    Pipeline *pipeline;
} PipelineReader;

static void read_list(PipelineReader *reader, const Json *list, const Activity *parent, Str branch);

static void read_contents(PipelineReader *reader, const Activity *activity) {
    static const char *const lists[][2] = {{"activities", ""},
                                           {"ifTrueActivities", "if true"},
                                           {"ifFalseActivities", "if false"},
                                           {"defaultActivities", "by default"}};
    JSON_EACH (member, activity->settings) {
        if (member->kind != VALUE_ARRAY)
            continue;
        for (size_t i = 0; i < COUNT_OF(lists); i++)
            if (name_is(json_key(member), lists[i][0]))
                read_list(reader, member, activity, str(lists[i][1]));
        JSON_EACH (branch, name_is(json_key(member), "cases") ? member : NULL)
            read_list(
                reader, json_get(branch, "activities"), activity,
                ARENA_JOIN(reader->arena, str("in case "), json_text(json_get(branch, "value"))));
    }
}

static ActivityKind kind_named(Str type) {
    static const struct {
        const char *type;
        ActivityKind kind;
    } kinds[] = {
        {"ExecutePipeline", ACTIVITY_RUN_PIPELINE},
        {"Copy", ACTIVITY_COPY},
        {"SetVariable", ACTIVITY_SET_VARIABLE},
        {"Script", ACTIVITY_SCRIPT},
        {"IfCondition", ACTIVITY_IF},
        {"Lookup", ACTIVITY_LOOKUP},
        {"Fail", ACTIVITY_FAIL},
        {"ExecuteDataFlow", ACTIVITY_RUN_FLOW},
        {"ForEach", ACTIVITY_FOR_EACH},
        {"Wait", ACTIVITY_WAIT},
        {"Delete", ACTIVITY_DELETE},
        {"GetMetadata", ACTIVITY_GET_METADATA},
        {"AppendVariable", ACTIVITY_APPEND_VARIABLE},
        {"Validation", ACTIVITY_VALIDATION},
        {"Until", ACTIVITY_UNTIL},
        {"Filter", ACTIVITY_FILTER},
        {"Switch", ACTIVITY_SWITCH},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (name_is(type, kinds[i].type))
            return kinds[i].kind;
    return 0;
}

Endings endings_named(Str condition) {
    return name_is(condition, "Succeeded")   ? ENDS_SUCCEEDED
           : name_is(condition, "Failed")    ? ENDS_FAILED
           : name_is(condition, "Completed") ? ENDS_SUCCEEDED | ENDS_FAILED
           : name_is(condition, "Skipped")   ? ENDS_SKIPPED
                                             : 0;
}

static Endings endings_of(const Json *conditions) {
    Endings endings = 0;
    JSON_EACH (condition, conditions) {
        Endings named = endings_named(json_text(condition));
        endings |= named ? named : ENDS_ANYHOW;
    }
    return endings ? endings : ENDS_ANYHOW;
}

static Activity *read_activity(PipelineReader *reader, const Json *json, const Activity *parent) {
    const Template *template = reader->pipeline->resource->template;
    Activity *activity = ARENA_NEW(reader->arena, Activity);
    *activity = (Activity){
        .pipeline = reader->pipeline,
        .index = reader->pipeline->activities.count,
        .name = template_name(reader->arena, template, json_get(json, "name")),
        .type = json_text(json_get(json, "type")),
        .json = json,
        .settings = settings_of(json),
        .parent = parent,
        .is_inactive = (parent && parent->is_inactive) ||
                       name_is(json_text(json_get(json, "state")), "Inactive"),
    };
    activity->kind = kind_named(activity->type);
    JSON_EACH (entry, json_get(json, "dependsOn")) {
        const Json *conditions = json_get(entry, "dependencyConditions");
        const Json *name = json_get(entry, "activity");
        if (name)
            VEC_PUSH(reader->arena, activity->dependencies,
                     (Dependency){name, template_name(reader->arena, template, name), NULL,
                                  conditions, endings_of(conditions)});
    }
    VEC_PUSH(reader->arena, reader->pipeline->activities, activity);
    if (!activity->is_inactive && activity_is(activity, ACTIVITY_RUN_FLOW))
        VEC_PUSH(reader->arena, reader->pipeline->flow_runners, activity);
    read_contents(reader, activity);
    return activity;
}

static void read_list(PipelineReader *reader, const Json *list, const Activity *parent,
                      Str branch) {
    Activities *siblings = ARENA_NEW(reader->arena, Activities);
    uint64_t memory[128];
    Arena scratch = ARENA_ON_STACK(memory);
    Map by_name = {0};
    JSON_EACH (json, list) {
        if (json->kind != VALUE_OBJECT)
            continue;
        Activity *activity = read_activity(reader, json, parent);
        activity->branch = branch;
        activity->siblings = siblings;
        VEC_PUSH(reader->arena, *siblings, activity);
        map_add(&scratch, &by_name, activity->name, activity);
    }
    VEC_EACH (const Activity *, activity, *siblings) {
        for (size_t i = 0; i < activity->dependencies.count; i++) {
            Dependency *dependency = &activity->dependencies.items[i];
            dependency->target = map_get(&by_name, dependency->name);
        }
    }
    arena_release(&scratch);
}

const Pipeline *pipeline_read(Arena *arena, const Resource *resource) {
    PipelineReader reader = {arena, ARENA_NEW(arena, Pipeline)};
    reader.pipeline->resource = resource;
    read_list(&reader, json_get(resource->properties, "activities"), NULL, (Str){0});
    return reader.pipeline;
}

Setting activity_setting(const Activity *activity, const char *keys) {
    return resource_setting(activity->pipeline->resource, json_path(activity->settings, keys));
}

const Activity *activity_at(const Pipeline *pipeline, size_t offset) {
    Activities all = pipeline ? pipeline->activities : (Activities){0};
    size_t past = 0;
    FIRST_INDEX_WHERE(past, all.count, all.items[past]->json->span.start >= offset);
    const Activity *activity = past ? all.items[past - 1] : NULL;
    while (activity && activity->json->span.end <= offset)
        activity = activity->parent;
    return activity;
}
