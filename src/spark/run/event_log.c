#include "spark/run/event_log.h"

#include "base/files.h"
#include "base/own_json.h"

#define DESCRIPTION "spark.job.description"

typedef struct {
    Work *work;
    int64_t rows;
} Stage;

void measuring_start(Job *job, Work *work) {
    session_format(job->session, job->arena, "SET " DESCRIPTION "=%u", job->measured.count);
    VEC_PUSH(job->arena, job->measured, work);
}

void measuring_stop(Job *job) {
    session_run(job->session, job->arena, str("SET " DESCRIPTION "=unmeasured"));
}

static Str stage_key(Arena *arena, const json_t *id) {
    return str(arena_format(arena, "%lld", (long long)json_integer_value(id)));
}

static void start_job(const Job *job, Arena *arena, Map *stages, const json_t *event) {
    int64_t index = 0;
    Str description =
        text_of_json(json_object_get(json_object_get(event, "Properties"), DESCRIPTION));
    if (!str_to_integer(description, &index) || index < 0 || index >= job->measured.count)
        return;
    job->measured.items[index]->is_logged = true;
    const json_t *ids = json_object_get(event, "Stage IDs");
    for (size_t i = 0; i < json_array_size(ids); i++) {
        Stage *stage = ARENA_NEW(arena, Stage);
        stage->work = job->measured.items[index];
        map_add(arena, stages, stage_key(arena, json_array_get(ids, i)), stage);
    }
}

static int64_t metric(const json_t *event, const char *group, const char *name) {
    const json_t *metrics = json_object_get(json_object_get(event, "Task Metrics"), group);
    return json_integer_value(json_object_get(metrics, name));
}

static void end_task(Stage *stage, const json_t *event) {
    Work *work = stage->work;
    int64_t rows = metric(event, "Input Metrics", "Records Read") +
                   metric(event, "Shuffle Read Metrics", "Total Records Read");
    stage->rows += rows;
    work->largest_task = rows > work->largest_task ? rows : work->largest_task;
    work->largest_stage = stage->rows > work->largest_stage ? stage->rows : work->largest_stage;
    work->shuffle_bytes += metric(event, "Shuffle Write Metrics", "Shuffle Bytes Written");
    work->files += metric(event, "Output Metrics", "Records Written") > 0;
}

const char *event_log_read(Job *job) {
    Str path = session_finish_log(job->session);
    FILE *log = NULL;
    const char *failure = path.length ? stream_open(path.bytes, &log) : "Spark wrote none";
    if (failure)
        return failure;
    Arena arena = {0};
    Map stages = {0};
    Buffer line = {0};
    while (!was_interrupted() && stream_read_line(log, &line)) {
        Str text = {line.bytes, line.length};
        bool starts_job = str_starts_with(text, "{\"Event\":\"SparkListenerJobStart\"");
        if (!starts_job && !str_starts_with(text, "{\"Event\":\"SparkListenerTaskEnd\""))
            continue;
        json_t *event = json_loadb(line.bytes, line.length, JSON_ALLOW_NUL, NULL);
        Stage *stage = map_get(&stages, stage_key(&arena, json_object_get(event, "Stage ID")));
        if (!event)
            failure = "an event is not JSON";
        else if (starts_job)
            start_job(job, &arena, &stages, event);
        else if (stage)
            end_task(stage, event);
        json_decref(event);
    }
    buffer_release(&line);
    arena_release(&arena);
    return stream_close(log, failure);
}
