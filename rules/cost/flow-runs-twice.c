#include "factory/cost/firing.h"
#include "rule/rule.h"

typedef struct {
    const Resource *trigger;
    const FlowRun *first; // it may be the same run, when its pipeline is started twice
} Repeat;

static void add_value(void *key, const Json *json) {
    buffer_format(key, "%zu:%.*s=%zu:%.*s,", json_key(json).length, STR_ARG(json_key(json)),
                  json_text(json).length, STR_ARG(json_text(json)));
}

// All that the activity passes to the flow, without white space. Empty if any of it is computed.
static Str call_key(Arena *arena, const FlowRun *run) {
    const Resource *pipeline = run->activity->pipeline->resource;
    Str text = str_span(pipeline->document->source.text, run->flow.json->span);
    if (!run->flow.target || run->flow.is_dynamic || str_contains(text, "@") ||
        str_contains(text, "\"["))
        return (Str){0};
    Buffer key = {0};
    json_walk(run->flow.json, add_value, &key);
    return buffer_finish(&key, arena);
}

// By the pointer of each run that repeats another.
static const void *survey_repeats(Arena *arena, const Analysis *analysis) {
    Map *repeats = ARENA_NEW(arena, Map);
    repeats->match_case = true;
    Firings firings = analysis_firings(analysis);
    VEC_EACH (const Firing *, firing, firings) {
        Map firsts = {.match_case = true};
        VEC_EACH (FiredRun, fired, firing->runs) {
            Str key = fired.plain_count > 0 && fired.run->flow.json ? call_key(arena, fired.run)
                                                                    : (Str){0};
            if (!key.length || (map_add(arena, &firsts, key, fired.run) && fired.plain_count < 2))
                continue;
            Repeat *repeat = ARENA_NEW(arena, Repeat);
            *repeat = (Repeat){firing->trigger, map_get(&firsts, key)};
            map_add(arena, repeats, pointer_key(arena, fired.run, NULL), repeat);
        }
    }
    return repeats;
}

static void check_run(Check *check, const FlowRun *run) {
    const Repeat *repeat = map_get(analysis_survey(check->analysis, survey_repeats),
                                   pointer_key(check->arena, run, NULL));
    if (!repeat)
        return;
    Finding *finding =
        report(check, at_activity(run->activity, NULL),
               "one firing of trigger %s runs data flow %s more than once, with the same values",
               quote(check, repeat->trigger->name), quote(check, run->flow.name));
    finding_relate(finding, at_activity(repeat->first->activity, NULL),
                   repeat->first == run ? "its pipeline is started more than once"
                                        : "this runs it too");
    finding_help(
        finding,
        "Unless its input changes in between, run it once and make the rest wait for that run.");
}

const Rule rule_flow_runs_twice = {
    .name = "flow-runs-twice",
    .group = GROUP_COST,
    .reads_whole_factory = true,
    .severity = SEVERITY_NOTE,
    .consequence = "The same work is billed twice.",
    .check_run = check_run,
};
