#include "pipeline/loops.h"

#include "load/factory.h"

const Activity *activity_loop(const Activity *activity) {
    return activity_around(activity, ACTIVITY_LOOP);
}

const Activity *activity_around(const Activity *activity, unsigned kinds) {
    const Activity *around = activity ? activity->parent : NULL;
    while (around && !activity_is(around, kinds))
        around = around->parent;
    return around;
}

Answer loop_is_parallel(const Activity *loop) {
    if (!activity_is(loop, ACTIVITY_FOR_EACH))
        return ANSWER_NO;
    Setting sequential = activity_setting(loop, "isSequential");
    Setting batch = activity_setting(loop, "batchCount");
    if (setting_is(sequential, "true") || setting_is(batch, "1"))
        return ANSWER_NO;
    bool is_computed = sequential.state == SETTING_DYNAMIC || batch.state == SETTING_DYNAMIC;
    return is_computed ? ANSWER_UNKNOWN : ANSWER_YES;
}

Activities activity_contents(const Activity *container) {
    Activities all = container->pipeline->activities;
    Activities contents = {.items = all.items + container->index + 1};
    while (container->index + 1 + contents.count < all.count &&
           contents.items[contents.count]->json->span.start < container->json->span.end)
        contents.count++;
    return contents;
}

const Resource *activity_called_pipeline(Arena *arena, const Activity *activity) {
    if (!activity_is(activity, ACTIVITY_RUN_PIPELINE))
        return NULL;
    return reference_resource(reference_read(arena, activity->pipeline->resource, RESOURCE_PIPELINE,
                                             json_get(activity->settings, "pipeline")));
}

bool pipeline_runs_one_at_a_time(const Resource *pipeline) {
    return setting_is(resource_setting(pipeline, json_get(pipeline->properties, "concurrency")),
                      "1");
}

Answer activity_waits(const Activity *activity) {
    if (!activity_is(activity, ACTIVITY_RUN_PIPELINE))
        return ANSWER_YES;
    Setting waits = activity_setting(activity, "waitOnCompletion");
    return waits.state == SETTING_DYNAMIC ? ANSWER_UNKNOWN
           : setting_is(waits, "true")    ? ANSWER_YES
                                          : ANSWER_NO;
}
