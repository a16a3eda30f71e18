// dflint cost, and what diff says of it.
#include "support/demo.h"
#include "support/test.h"

#define DAILY "\"frequency\": \"Day\", \"interval\": 1"
#define AFTER(name, condition)                                                                     \
    "\"dependsOn\": [{\"activity\": \"" name "\", \"dependencyConditions\": [\"" condition "\"]}]" \
    ", "
#define RUN_ON(name, flow, before, settings)                                                       \
    "{\"name\": \"" name "\", \"type\": \"ExecuteDataFlow\", " before                              \
    "\"typeProperties\": {" settings "\"dataflow\": {\"referenceName\": \"" flow                   \
    "\", \"type\": \"DataFlowReference\"}}}"
#define RUN(name, before) RUN_ON(name, name, before, "")
#define WARM                                                                                       \
    "\"integrationRuntime\": {\"referenceName\": \"Warm\", \"type\": "                             \
    "\"IntegrationRuntimeReference\"}, "
#define CALL(name, pipeline, before)                                                               \
    "{\"name\": \"" name "\", \"type\": \"ExecutePipeline\", " before                              \
    "\"typeProperties\": {\"waitOnCompletion\": true, "                                            \
    "\"pipeline\": {\"referenceName\": \"" pipeline "\", \"type\": \"PipelineReference\"}}}"
#define HOLDER(type, settings)                                                                     \
    "{\"name\": \"H\", \"type\": \"" type "\", \"typeProperties\": {" settings "}}"
#define EXPRESSION(text) "{\"type\": \"Expression\", \"value\": \"" text "\"}"
#define CHAIN                                                                                      \
    RUN("A", "")                                                                                   \
    ", " RUN("B", AFTER("A", "Succeeded")) ", " RUN("C", AFTER("B", "Succeeded")) ", " RUN(        \
        "D", AFTER("C", "Succeeded"))

static void write_resource(Sandbox *sandbox, const char *folder, const char *name,
                           const char *properties) {
    sandbox_write(sandbox, arena_format(&sandbox->arena, "f/%s/%s.json", folder, name),
                  str(arena_format(&sandbox->arena, "{\"name\": \"%s\", \"properties\": {%s}}",
                                   name, properties)));
}

static void write_pipeline(Sandbox *sandbox, const char *name, const char *activities) {
    write_resource(
        sandbox, "pipeline", name,
        arena_format(
            &sandbox->arena,
            "\"parameters\": {\"list\": {\"type\": \"array\", \"defaultValue\": [1, 2, 3]}, "
            "\"mode\": {\"type\": \"string\", \"defaultValue\": \"one\"}}, \"activities\": [%s]",
            activities));
}

static void write_trigger(Sandbox *sandbox, const char *state, const char *recurrence) {
    write_resource(sandbox, "trigger", "T",
                   arena_format(&sandbox->arena,
                                "\"type\": \"ScheduleTrigger\", \"runtimeState\": \"%s\", "
                                "\"pipelines\": [{\"pipelineReference\": "
                                "{\"referenceName\": \"Main\", \"type\": \"PipelineReference\"}}], "
                                "\"typeProperties\": {\"recurrence\": {%s}}",
                                state, recurrence));
}

static void write_factory(Sandbox *sandbox, const char *recurrence, const char *activities) {
    for (const char *name = "A\0B\0C\0D\0"; *name; name += 2)
        write_resource(sandbox, "dataflow", name,
                       "\"type\": \"MappingDataFlow\", \"typeProperties\": {\"script\": "
                       "\"source(output(n as long), store: 'sqlserver') ~> In "
                       "In filter(n > 0) ~> Kept Kept sink(store: 'sqlserver', "
                       "errorHandlingOption: 'allErrors') ~> Out\"}");
    write_resource(sandbox, "integrationRuntime", "Warm",
                   "\"type\": \"Managed\", \"typeProperties\": {\"computeProperties\": "
                   "{\"dataFlowProperties\": {\"coreCount\": 16, \"timeToLive\": 10}}}");
    write_pipeline(sandbox, "Main", activities);
    write_trigger(sandbox, "Started", recurrence);
}

static void assert_figures(Sandbox *sandbox, const char *options, const char *filter,
                           const char *expected) {
    assert_string_equal(
        RUN_OK(sandbox, "dflint cost f --format json %s | jq -jc '%s'", options, filter), expected);
}

static void each_recurrence_has_its_runs_a_month(void **state) {
    static const char *const cases[][2] = {
        {DAILY, "30.4"},
        {"\"frequency\": \"Minute\", \"interval\": 1", "43800"},
        {"\"frequency\": \"Minute\", \"interval\": 15, \"schedule\": {\"hours\": [9]}", "121.7"},
        {"\"frequency\": \"Minute\", \"interval\": 45, \"schedule\": {\"hours\": [9, 10, 11]}",
         "121.7"},
        {"\"frequency\": \"Hour\", \"interval\": 15", "48.7"},
        {DAILY ", \"schedule\": {\"hours\": [1, 13, 13], \"minutes\": [0, 30]}", "121.7"},
        {DAILY ", \"schedule\": {\"minutes\": [15]}", "730"},
        {"\"frequency\": \"Hour\", \"interval\": 48, \"schedule\": {\"minutes\": [30]}", "15.2"},
        {"\"frequency\": \"Hour\", \"interval\": 5, \"schedule\": {\"minutes\": [0, 30]}", "292"},
        {"\"frequency\": \"Week\", \"interval\": 2, \"schedule\": {\"weekDays\": [\"Monday\", "
         "\"friday\"]}",
         "4.3"},
        {"\"frequency\": \"Month\", \"interval\": 1, \"schedule\": {\"monthDays\": [31]}", "0.6"},
        {"\"frequency\": \"Month\", \"interval\": 1, \"schedule\": {\"monthDays\": [1, -1]}", "2"},
        {"\"frequency\": \"Month\", \"schedule\": {\"monthlyOccurrences\": [{\"day\": \"Friday\", "
         "\"occurrence\": -1}]}",
         "1"},
        {"\"frequency\": \"Month\", \"schedule\": {\"monthlyOccurrences\": [{\"day\": "
         "\"Friday\"}]}",
         "4.3"},
        {"\"frequency\": \"Daily\"", "null"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_factory(*state, cases[i][0], RUN("A", ""));
        assert_figures(*state, "", ".triggers[0].runs_per_month", cases[i][1]);
    }
}

// 10 minutes and a time to live of 10, on 16 cores at 0.274, cost 1.461.
static void microsofts_worked_example_comes_out(void **state) {
    write_factory(*state, "\"frequency\": \"Month\", \"interval\": 1", RUN_ON("A", "A", "", WARM));
    assert_figures(*state, "--minutes 10 --price 0.274",
                   "[.vcore_hours, .money, .triggers[0].idle_vcore_hours]", "[5.3,1.46,2.7]");
    assert_figures(*state, "--minutes 10", "has(\"money\")", "false");
}

static void calls_loops_and_branches_are_followed(void **state) {
    static const char *const cases[][2] = {
        {CHAIN, "[4,4]"},
        {RUN("A", "") ", " RUN("B", AFTER("A", "Failed")), "[1,1]"},
        {CALL("One", "Child", "") ", " CALL("Two", "Child", AFTER("One", "Completed")), "[4,2]"},
        {HOLDER(
             "ForEach",
             "\"isSequential\": true, \"items\": " EXPRESSION(
                 "@pipeline().parameters.list") ", \"activities\": [" CALL("One", "Child", "") "]"),
         "[6,3]"},
        {HOLDER("ForEach",
                "\"batchCount\": 2, \"items\": " EXPRESSION(
                    "@pipeline().parameters.list") ", \"activities\": [" RUN("A", "") "]"),
         "[3,2]"},
        {HOLDER("ForEach", "\"isSequential\": true, \"items\": " EXPRESSION(
                               "@range(0, 501)") ", \"activities\": [" RUN("A", "") "]"),
         "[501,501]"},
        {HOLDER("ForEach",
                "\"items\": " EXPRESSION(
                    "@range(1, length(range(0, 100000)))") ", \"activities\": [" RUN("A", "") "]"),
         "[100000,5000]"},
        {HOLDER("ForEach", "\"items\": " EXPRESSION(
                               "@variables('found')") ", \"activities\": [" RUN("A", "") "]"),
         "[1,1]"},
        {HOLDER("IfCondition",
                "\"expression\": " EXPRESSION("@variables('go')") ", \"ifTrueActivities\": [" RUN(
                    "A", "") "], \"ifFalseActivities\": [" CALL("One", "Child", "") "]"),
         "[2,1]"},
        {HOLDER("Switch",
                "\"on\": " EXPRESSION(
                    "@pipeline().parameters.mode") ", \"cases\": [{\"value\": "
                                                   "\"one\", \"activities\": [" RUN(
                                                       "A", "") "]}], "
                                                                "\"defaultActivities\": "
                                                                "[" CALL("One", "Child", "") "]"),
         "[1,1]"},
        {RUN("A", "") ", " CALL("Again", "Main", AFTER("A", "Succeeded")), "[1,1]"},
    };
    write_pipeline(*state, "Child", RUN("C", "") ", " RUN("D", ""));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_factory(*state, DAILY, cases[i][0]);
        assert_figures(*state, "", ".triggers[0] | [.flow_runs, .longest_chain]", cases[i][1]);
    }
    assert_contains(RUN_OK(*state, "dflint cost f"), "in a circle");
}

static void a_frequent_trigger_keeps_its_cluster_warm(void **state) {
    write_factory(*state, "\"frequency\": \"Minute\", \"interval\": 10",
                  RUN_ON("A", "A", "", WARM));
    assert_figures(*state, "", "[.vcore_hours, .triggers[0].cold_starts]", "[11680,0]");
}

static void stopped_and_ended_triggers_stand_apart(void **state) {
    write_factory(*state, DAILY ", \"endTime\": \"12/31/2999 00:00:00\"", RUN("A", ""));
    assert_figures(*state, "", "[.vcore_hours, .triggers[0].ended]", "[32.4,false]");
    write_factory(*state, DAILY ", \"endTime\": \"2020-01-01T00:00:00\"", RUN("A", ""));
    assert_figures(*state, "", "[.vcore_hours, .stopped_vcore_hours, .triggers[0].ended]",
                   "[0,32.4,true]");
    write_trigger(*state, "Stopped", DAILY);
    const char *text = RUN_OK(*state, "dflint cost f");
    assert_contains(text, "Stopped or ended");
    assert_lacks(text, "Started triggers");
}

static void no_hour_is_saved_twice(void **state) {
    // Five runs of 8 minutes. Without the repeat they take 32, and on a warm cluster 8 + 3 * 4
    // + 10.
    write_factory(*state, DAILY, CHAIN ", " RUN_ON("E", "A", AFTER("D", "Succeeded"), ""));
    assert_figures(*state, "", "[.vcore_hours, (.savings[] | .rule, .vcore_hours)]",
                   "[162.2,\"flow-runs-twice\",32.4,\"sequential-flows-without-ttl\",8.1]");
    write_factory(
        *state, DAILY,
        HOLDER("ForEach",
               "\"items\": " EXPRESSION("@pipeline().parameters.list") ", \"activities\": [" RUN(
                   "A", "") "]"));
    assert_figures(*state, "", "[.savings[] | .rule, .vcore_hours]",
                   "[\"dataflow-in-foreach\",32.4]");
    write_factory(*state, DAILY, RUN_ON("A", "A", "", WARM));
    assert_figures(*state, "", "[.savings[] | .rule, .vcore_hours]", "[\"idle-cluster\",81.1]");
}

#define MEASURED(status, duration, write)                                                          \
    "{\"pipelineName\": \"Main\", \"activityName\": \"A\", \"activityType\": "                     \
    "\"ExecuteDataFlow\", \"status\": \"" status "\", " duration                                   \
    ", \"output\": {\"runStatus\": {\"computeAcquisitionDuration\": 180000, \"metrics\": "         \
    "{\"Out\": {\"sinkProcessingTime\": " write ", \"stages\": "                                   \
    "[{\"stage\": 1, \"time\": 1000, \"streams\": {\"Kept\": {\"type\": \"filter\", "              \
    "\"partitionCounts\": [5, 5]}}}]}}}}}"

static void measured_runs_replace_the_assumption(void **state) {
    write_factory(*state, DAILY,
                  RUN_ON("A", "A", "", "\"compute\": {\"coreCount\": 32}, ") ", " RUN("B", ""));
    sandbox_write(
        *state, "runs.json",
        str("[" MEASURED("Succeeded", "\"durationInMs\": 1141000", "900000") ", " MEASURED(
            "Succeeded", "\"Start\": \"2024-01-31T23:55:00Z\", \"End\": \"2024-02-01T00:05:00.1Z\"",
            "1000") ", " MEASURED("Failed", "\"durationInMs\": 9000000", "1000") "]"));
    assert_figures(*state, "--runs runs.json", "[.flows[] | .name, .vcore_hours, .measured]",
                   "[\"A\",243.3,true,\"B\",32.4,false]");
    const char *text = RUN_OK(*state, "dflint cost f --runs runs.json");
    assert_contains(text, "mixed");
    assert_contains(
        text, "has 32 cores, but no step of its runs had more than 2 partitions. Try 8 cores");
    assert_contains(text, "goes on after errors");
    assert_contains(text, "with its indexes on");
    assert_lacks(RUN_OK(*state, "dflint cost f"), "indexes");
}

static void bad_options_are_refused(void **state) {
    write_factory(*state, DAILY, RUN("A", ""));
    assert_status(sandbox_run(*state, "dflint cost f --price 0,27"), 2);
    assert_status(sandbox_run(*state, "dflint cost f --minutes nan"), 2);
    assert_status(sandbox_run(*state, "dflint cost f --runs f/trigger/T.json"), 2);
    assert_status(sandbox_run(*state, "mkdir empty && dflint cost empty"), 2);
}

static void what_is_not_in_view_is_said(void **state) {
    write_factory(*state, DAILY ", \"schedule\": {\"hours\": [1.0]}",
                  RUN("A", "") ", " CALL("Go", "Gone", ""));
    assert_figures(*state, "", ".vcore_hours", "32.4");
    assert_contains(RUN_OK(*state, "dflint cost f"), "are not in these files");
    sandbox_write(*state, "f/pipeline/Main.json", str("{\"name\": \"Main\",}"));
    Ran ran = sandbox_run(*state, "dflint cost f");
    assert_status(ran, 2);
    assert_contains(ran.out, "f/pipeline/Main.json does not parse");
}

static void names_stay_text(void **state) {
    write_factory(*state, DAILY, RUN_ON("A", "<b>|\\u001b[31m##vso[x]", "", ""));
    assert_lacks(RUN_OK(*state, "dflint cost f"), "\033");
    assert_lacks(RUN_OK(*state, "dflint cost f"), "##vso[");
    assert_lacks(RUN_OK(*state, "dflint cost f --format markdown"), "<b>|");
}

static void diff_says_what_a_change_costs(void **state) {
    write_factory(*state, DAILY, RUN("A", ""));
    RUN_OK(*state, "cp -r f old");
    write_trigger(*state, "Started", "\"frequency\": \"Hour\", \"interval\": 1");
    const char *change = "an estimated 779 vCore-hours a month, up from 32.4";
    assert_contains(sandbox_run(*state, "dflint diff old f").out, change);
    assert_contains(sandbox_run(*state, "dflint diff old f --format markdown").out, change);
    write_trigger(*state, "Started", DAILY ", \"schedule\": {\"hours\": [3]}");
    assert_lacks(sandbox_run(*state, "dflint diff old f").out, "vCore");
}

static void a_rule_that_is_off_saves_nothing(void **state) {
    write_factory(*state, DAILY, CHAIN ", " RUN_ON("E", "A", AFTER("D", "Succeeded"), ""));
    static const char *const configs[] = {
        "{\"ignore\": [\"flow-runs-twice\"], \"baseline\": \"missing.json\"}",
        "{\"rules\": {\"flow-runs-twice\": \"off\"}}",
        "{\"overrides\": [{\"files\": [\"pipeline/*\"], \"ignore\": [\"flow-runs-twice\"]}]}"};
    for (size_t i = 0; i < COUNT_OF(configs); i++) {
        sandbox_write(*state, "f/.dflint.json", str(configs[i]));
        assert_figures(*state, "", "[.vcore_hours, .savings[].rule]",
                       "[162.2,\"sequential-flows-without-ttl\"]");
    }
    write_factory(*state, DAILY, RUN_ON("A", "A", "", "\"compute\": {\"coreCount\": 32}, "));
    sandbox_write(*state, "runs.json",
                  str("[" MEASURED("Succeeded", "\"durationInMs\": 1141000", "900000") "]"));
    assert_figures(*state, "--runs runs.json", "[.savings[].rule]", "[\"idle-cluster\"]");
    sandbox_write(*state, "f/.dflint.json", str("{\"ignore\": [\"idle-cluster\"]}"));
    assert_figures(*state, "--runs runs.json", ".savings", "[]");
    sandbox_write(*state, "f/.dflint.json", str("{\"ignor\": []}"));
    assert_status(sandbox_run(*state, "dflint cost f"), 2);
}

// Each of seven flows is spared two starts of 4 minutes, on 8 cores.
static void every_flow_of_a_loop_is_saved_on(void **state) {
    write_factory(
        *state, DAILY,
        HOLDER("ForEach",
               "\"items\": " EXPRESSION("@pipeline().parameters.list") ", \"activities\": [" CALL(
                   "One", "Child", "") "]"));
    write_pipeline(*state, "Child", CHAIN ", " RUN("E", "") ", " RUN("F", "") ", " RUN("G", ""));
    assert_figures(*state, "",
                   ".savings[] | select(.rule == \"dataflow-in-foreach\") | .vcore_hours", "227.1");
}

// Main calls a thousand chains. All but one of them repeat its four runs.
static void many_savings_are_priced_in_time(void **state) {
    enum { CHAINS = 1000 };
    Arena *arena = &((Sandbox *)*state)->arena;
    Buffer calls = {0};
    for (int i = 0; i < CHAINS; i++) {
        buffer_format(&calls, "%s" CALL("Go%d", "P%d", ""), i ? ", " : "", i, i);
        write_pipeline(*state, arena_format(arena, "P%d", i), CHAIN);
    }
    write_factory(*state, DAILY, buffer_finish(&calls, arena).bytes);
    assert_string_equal(RUN_OK(*state,
                               "ulimit -t 20; dflint cost f --format json | jq -j '[.savings[] | "
                               "select(.rule == \"flow-runs-twice\")] | length'"),
                        "3996");
}

static void advice_comes_from_the_longest_run_with_metrics(void **state) {
    write_factory(*state, DAILY, RUN("A", ""));
    sandbox_write(*state, "runs.json",
                  str("[{\"pipelineName\": \"Main\", \"activityName\": \"A\", \"activityType\": "
                      "\"ExecuteDataFlow\", \"durationInMs\": 9000000}, " MEASURED(
                          "Succeeded", "\"durationInMs\": 1141000", "900000") "]"));
    assert_contains(RUN_OK(*state, "dflint cost f --runs runs.json"), "goes on after errors");
}

static void a_long_file_is_read_once_for_its_lines(void **state) {
    Buffer runs = {0};
    buffer_repeat(&runs, '\n', 16000000);
    for (int i = 0; i < 3000; i++)
        buffer_format(&runs, "%s" RUN_ON("A%d", "A", "", ""), i ? ",\n" : "", i);
    write_factory(*state, DAILY, buffer_finish(&runs, &((Sandbox *)*state)->arena).bytes);
    assert_string_equal(
        RUN_OK(*state,
               "ulimit -t 20; dflint cost f --format json | jq -j '[.savings[].line] | max'"),
        "16003000");
}

static void one_run_stays_of_a_pipeline_started_twice(void **state) {
    write_factory(*state, DAILY, CALL("One", "Child", "") ", " CALL("Two", "Child", ""));
    write_pipeline(*state, "Child", RUN("A", ""));
    assert_figures(*state, "", "[.vcore_hours, (.savings[] | .rule, .vcore_hours)]",
                   "[64.9,\"flow-runs-twice\",32.4]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(each_recurrence_has_its_runs_a_month),
        SANDBOX_TEST(microsofts_worked_example_comes_out),
        SANDBOX_TEST(calls_loops_and_branches_are_followed),
        SANDBOX_TEST(a_frequent_trigger_keeps_its_cluster_warm),
        SANDBOX_TEST(stopped_and_ended_triggers_stand_apart),
        SANDBOX_TEST(no_hour_is_saved_twice),
        SANDBOX_TEST(measured_runs_replace_the_assumption),
        SANDBOX_TEST(bad_options_are_refused),
        SANDBOX_TEST(what_is_not_in_view_is_said),
        SANDBOX_TEST(names_stay_text),
        SANDBOX_TEST(diff_says_what_a_change_costs),
        SANDBOX_TEST(a_rule_that_is_off_saves_nothing),
        SANDBOX_TEST(every_flow_of_a_loop_is_saved_on),
        SANDBOX_TEST(many_savings_are_priced_in_time),
        SANDBOX_TEST(advice_comes_from_the_longest_run_with_metrics),
        SANDBOX_TEST(a_long_file_is_read_once_for_its_lines),
        SANDBOX_TEST(one_run_stays_of_a_pipeline_started_twice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
