// Values on their way from a trigger, through pipelines, to an activity.
#include "factory/invocations.h"
#include "support/lone_flow.h"
#include "support/test.h"

#define CALL(pipeline, value)                                                                      \
    "{\"name\": \"Call\", \"type\": \"ExecutePipeline\", \"pipeline\": {\"referenceName\": "       \
    "\"" pipeline "\"}, \"parameters\": {\"p\": \"" value "\"}}"
#define LOOP(items, body)                                                                          \
    "{\"name\": \"Loop\", \"type\": \"ForEach\", \"items\": \"" items "\", \"activities\": [" body \
    "]}"
#define SET(name, value, after)                                                                    \
    "{\"name\": \"" name                                                                           \
    "\", \"type\": \"SetVariable\", \"variableName\": \"v\", \"value\": \"" value                  \
    "\", \"dependsOn\": [" after "]}"
#define AFTER(name) "{\"activity\": \"" name "\"}"
#define READ(text, after) "{\"name\": \"Read\", \"text\": \"" text "\", \"dependsOn\": [" after "]}"
#define READ_PARAMETER READ("@pipeline().parameters.p", "")

typedef struct {
    const char *expected; // what "Read" in the pipeline Inner can get, with "*" for what is unknown
    const char *inner;
    const char *outer;
    const char *trigger_value; // for Outer
} Case;

static void add_pipeline(Arena *arena, Sections *sections, const char *name,
                         const char *activities) {
    const char *properties =
        arena_format(arena,
                     "{\"activities\": [%s], \"parameters\": {\"p\": {\"defaultValue\": \"of "
                     "%s\"}}, \"variables\": {\"v\": {\"defaultValue\": \"unset\"}}}",
                     activities, name);
    sections_put(arena, sections, (Section){str("pipeline"), str(name), str(properties)});
}

static const char *texts_of(Arena *arena, Case given) {
    Sections sections = {0};
    add_pipeline(arena, &sections, "Inner", given.inner);
    add_pipeline(arena, &sections, "Outer", given.outer ? given.outer : "");
    sections_put(
        arena, &sections,
        (Section){
            str("file"), str("f.json"),
            str("{\"properties\": {\"globalParameters\": {\"g\": {\"value\": \"global\"}}}}")});
    if (given.trigger_value)
        sections_put(arena, &sections,
                     (Section){str("trigger"), str("T"),
                               str(arena_format(
                                   arena,
                                   "{\"pipelines\": [{\"pipelineReference\": {\"referenceName\": "
                                   "\"Outer\"}, \"parameters\": {\"p\": \"%s\"}}]}",
                                   given.trigger_value))});
    CaseFiles files = case_files_of(arena, sections);
    LoneFlow lone;
    lone_files_open(&lone, files.items, files.count);
    const Resource *inner =
        factory_find(lone.inspection.project.factories.items[0], RESOURCE_PIPELINE, str("Inner"));
    const Activity *read = VEC_LAST(inner->pipeline->activities);
    StrVec texts = setting_texts(arena, inspection_analysis(&lone.inspection, inner), read,
                                 json_get(read->json, "text"));
    Buffer out = {0};
    VEC_EACH (Str, text, texts) {
        buffer_print(&out, text_index ? ", " : "");
        for (size_t i = 0; i < text.length; i++)
            buffer_add(&out, text.bytes[i] == UNKNOWN_PART ? str("*") : str_slice(text, i, i + 1));
    }
    lone_flow_close(&lone);
    return buffer_finish(&out, arena).bytes;
}

static void carries_values(void **state) {
    (void)state;
    static const Case cases[] = {
        {"of Inner", READ_PARAMETER},
        {"of Outer", READ_PARAMETER, CALL("Inner", "@pipeline().parameters.p")},
        {"in/sales", READ_PARAMETER, CALL("Inner", "in/@{pipeline().parameters.p}"), "sales"},
        {"in/*", READ_PARAMETER, CALL("Inner", "in/@{pipeline().parameters.p}"),
         "@triggerBody().fileName"},
        {"a, b", READ_PARAMETER,
         LOOP("@split(pipeline().parameters.p, ';')", CALL("Inner", "@item()")), "a;b;a"},
        {"t*", READ_PARAMETER, LOOP("@range(0, 501)", CALL("Inner", "t@{item()}"))},
        {"1, 2", LOOP("@range(1, 2)", READ("@item()", ""))},
        {"global", READ("@pipeline().globalParameters.g", "")},
        {"of Inner, *", CALL("Inner", "@concat(pipeline().parameters.p, 'x')") "," READ_PARAMETER},
        {"unset", READ("@variables('v')", "")},
        {"2",
         SET("B", "2", AFTER("A")) "," SET("A", "1", "") "," READ("@variables('v')", AFTER("B"))},
        {"1", SET("A", "1", "") "," SET("B", "2", AFTER("Read")) "," READ("@variables('v')",
                                                                          AFTER("A"))},
        {"*", SET("A", "1", "") "," READ("@variables('v')", "")},
        {"*", SET("A", "1", "") "," SET("B", "2", "") "," READ("@variables('v')",
                                                               AFTER("A") "," AFTER("B"))},
        {"*", LOOP("@range(0, 2)", SET("A", "1", "")) "," READ("@variables('v')", AFTER("Loop"))},
    };
    Arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(texts_of(&arena, cases[i]), cases[i].expected);
    arena_release(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(carries_values)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
