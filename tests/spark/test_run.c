// `dflint run` against a mock of spark-sql. What only Spark can show is in on_spark.c.
#include "support/demo.h"
#include "support/test.h"

#define MOCK_PROGRAM "\"$PROJECT/tests/spark/mock-spark-sql\""
#define SURROUNDINGS "MOCK=\"$PWD/mock\" TMPDIR=\"$PWD/temporary\" "
#define RUN SURROUNDINGS "dflint run flows --data data --spark " MOCK_PROGRAM

#define SOURCE "source(output(id as integer, name as string)) ~> In\n"
#define PLAIN SOURCE "In derive(name = upper(name)) ~> Loud\nLoud sink() ~> Out\n"
#define TWO_ROWS                                                                                   \
    "SELECT count(\\*)\trows\t12\\n\n"                                                             \
    "SELECT to_json(array(\\*))\trows\t[\"1\",\"A\"]\\n[\"2\",null]\\n\n"

static void add_flow(Sandbox *sandbox, const char *name, const char *script) {
    sandbox_write(sandbox, arena_format(&sandbox->arena, "flows/%s.dfs", name), str(script));
    sandbox_write(sandbox, arena_format(&sandbox->arena, "data/%s/In.csv", name),
                  str("id,name\n1,a\n2,\n"));
}

static void prepare(Sandbox *sandbox, const char *script, const char *answers) {
    add_flow(sandbox, "One", script);
    sandbox_write(sandbox, "mock/answers", str(answers));
    RUN_OK(sandbox, "mkdir -p temporary");
}

static Ran expect(Sandbox *sandbox, const char *options, int status) {
    Ran ran = sandbox_run(sandbox, RUN " %s", options);
    assert_status(ran, status);
    assert_string_equal(RUN_OK(sandbox, "ls -A temporary"), "");
    return ran;
}

static void it_shows_the_first_rows_and_counts_the_rest(void **state) {
    prepare(*state, PLAIN, TWO_ROWS);
    Ran ran = expect(*state, "", 0);
    assert_contains(ran.out, "  Sink Out: 12 rows\n    id  name\n    1   A\n    2   NULL\n"
                             "    and 10 more rows\n");
    assert_contains(ran.out, "approximate Azure");
    assert_contains(ran.err, "running One (1 of 1)");
    json_t *json = parse_or_fail(str(expect(*state, "--format json", 0).out));
    const json_t *sink = json_array_get(json_object_get(json_array_get(json, 0), "outputs"), 0);
    assert_int_equal(json_integer_value(json_object_get(sink, "row_count")), 12);
    assert_true(json_is_null(json_array_get(json_array_get(json_object_get(sink, "rows"), 1), 1)));
    json_decref(json);
}

static void text_that_is_not_of_its_type_is_named(void **state) {
    prepare(*state, PLAIN, "SELECT count(if\trows\t3\\t[\"n/a\"]\\n\n" TWO_ROWS);
    assert_contains(expect(*state, "", 0).out,
                    "data/One/In.csv has 3 values in column \"id\" that cannot be read as integer, "
                    "such as \"n/a\"");
}

static void all_flows_share_one_local_spark(void **state) {
    prepare(*state, PLAIN, TWO_ROWS);
    add_flow(*state, "Two", PLAIN);
    RUN_OK(*state, "HADOOP_CONF_DIR=theirs SPARK_CONF_DIR=theirs SPARK_LOCAL_IP=theirs " RUN);
    const char *starts = RUN_OK(*state, "cat mock/starts");
    assert_int_equal(count_occurrences(starts, "--master local[*]"), 1);
    assert_contains(starts, "spark.ui.enabled=false");
    assert_contains(starts, "spark.driver.bindAddress=127.0.0.1");
    assert_contains(starts, "catalogImplementation=in-memory");
    assert_lacks(RUN_OK(*state, "cat mock/environment"), "=theirs");
    assert_contains(RUN_OK(*state, "cat mock/folder"), "/temporary/dflint-");
}

static void without_spark_it_says_how_to_install_it(void **state) {
    prepare(*state, PLAIN, "");
    Ran ran = sandbox_run(*state, "program=$(command -v dflint) && SPARK_HOME= PATH=/nowhere "
                                  "\"$program\" run flows --data data");
    assert_status(ran, 2);
    assert_contains(ran.err, "pip install pyspark==3.5");
    RUN_OK(*state, "mkdir -p home/bin && cp " MOCK_PROGRAM " home/bin/spark-sql && " SURROUNDINGS
                   "SPARK_HOME=\"$PWD/home\" dflint run flows --data data");
}

static void a_spark_that_does_not_start_is_quoted(void **state) {
    prepare(*state, PLAIN, "SET\texit\tJAVA_HOME is not set\\n\n");
    assert_contains(expect(*state, "", 2).err, "JAVA_HOME is not set");
}

static void a_difference_shows_the_rows(void **state) {
    prepare(*state, PLAIN,
            TWO_ROWS "SELECT sum(greatest\trows\t3\\t1\\n\n"
                     "n < 0\trows\t3\\t[\"7\",\"G\",\"\"]\\n\n"
                     "n > 0\trows\t1\\t[\"1\",\"A\",\"\"]\\n\n");
    sandbox_write(*state, "data/One/Out.expected.csv", str("name,id\nG,7\n"));
    assert_contains(expect(*state, "", 1).out,
                    "      3 rows expected but missing:\n        id  name\n"
                    "        7   G     (3 times)\n      1 row not expected:\n");
}

static void expected_rows_need_the_sinks_columns_and_a_sink(void **state) {
    prepare(*state, PLAIN, TWO_ROWS);
    sandbox_write(*state, "data/One/Out.expected.csv", str("id,title\n"));
    const char *out = expect(*state, "", 1).out;
    assert_contains(out, "Column expected but missing: title\n      Column not expected: name\n");
    RUN_OK(*state, "mv data/One/Out.expected.csv data/One/Ot.expected.csv");
    assert_contains(expect(*state, "", 2).out, "Ot.expected.csv is for a sink that the flow does");
}

static void doubtful_columns_are_marked_and_not_compared(void **state) {
    prepare(*state, SOURCE "In derive(name = uuid()) ~> Keyed\nKeyed sink() ~> Out\n", TWO_ROWS);
    sandbox_write(*state, "data/One/Out.expected.csv", str("id\n1\n"));
    const char *out = expect(*state, "", 0).out;
    assert_contains(out, "id  name~\n");
    assert_contains(out, "Not compared: name~");
    assert_contains(expect(*state, "--compare-doubtful", 1).out, "Column not expected: name");
}

#define ABORTED                                                                                    \
    "\terror\tJob aborted: Lost task 0.0 (localhost executor driver): a.SparkException: x\\n"      \
    "Caused by: java.lang.RuntimeException: too loud\\n\n"

static void a_failure_names_its_step_and_spares_other_flows(void **state) {
    prepare(*state, PLAIN, "CACHE LAZY*`boom x`" ABORTED "struct(\\*)*FROM*Bad" ABORTED TWO_ROWS);
    add_flow(*state, "Bang",
             SOURCE "In derive({boom x} = 1) ~> Bad\nBad filter(id > 0) ~> F\nF sink() ~> Out\n");
    const char *out = expect(*state, "", 2).out;
    assert_contains(out, "flows/Bang.dfs:2:28: error: step \"Bad\": Spark failed: too loud\n");
    assert_contains(out, "Sink Out: 12 rows");
    assert_contains(out, "Ran 2 data flows, of which 1 failed.");
}

static void spark_starts_again_after_a_flow_ends_it(void **state) {
    prepare(*state, PLAIN, "Fatal\texit\tOutOfMemoryError\\n\n" TWO_ROWS);
    add_flow(*state, "Big", SOURCE "In filter(id > 0) ~> Fatal\nFatal sink() ~> Out\n");
    const char *out = expect(*state, "", 2).out;
    assert_contains(out, "spark-sql ended: OutOfMemoryError");
    assert_contains(out, "Sink Out: 12 rows");
}

static void a_launcher_that_fails_is_quoted_by_its_cause(void **state) {
    prepare(*state, PLAIN,
            "In\texit\tTraceback (most recent call last):\\n  File x\\nImportError: no "
            "pyspark\\n\n" TWO_ROWS);
    assert_contains(expect(*state, "", 2).out, "ImportError: no pyspark");
}

static void an_interrupt_leaves_nothing(void **state) {
    prepare(*state, PLAIN, "DESCRIBE\thang\t\n");
    Ran ran = sandbox_run(*state, SURROUNDINGS "dflint run flows --data data --spark " MOCK_PROGRAM
                                               " & for i in $(seq 300); do test -f mock/hanging && "
                                               "break; sleep 0.1; done; kill $!; wait $!");
    assert_status(ran, 143);
    assert_string_equal(RUN_OK(*state, "ls -A temporary"), "");
}

static void samples_may_be_saved_in_any_unicode(void **state) {
    prepare(*state, PLAIN, TWO_ROWS);
    // Long enough for characters and line ends to lie across the pieces in which it is read.
    RUN_OK(*state, "(echo id,name; yes '1,é😀😀' | head -n 99999) >clean");
    const char *const savings[] = {"printf '\\357\\273\\277'; cat clean", "sed '3!s/$/\\r/' clean",
                                   "printf '\\377\\376'; iconv -f UTF-8 -t UTF-16LE clean",
                                   "printf '\\376\\377'; iconv -f UTF-8 -t UTF-16BE clean"};
    for (size_t i = 0; i < COUNT_OF(savings); i++) {
        RUN_OK(*state, "(%s) >data/One/In.csv", savings[i]);
        expect(*state, "", 0);
        RUN_OK(*state, "cmp clean mock/dflint_sample_1.csv");
    }
}

static void an_ambiguous_sample_is_refused_with_the_cause(void **state) {
    prepare(*state, PLAIN, TWO_ROWS);
    const char *const cases[][2] = {{"id;name\n1;a\n", "separated by semicolons"},
                                    {"id\tname\n", "separated by tabs"},
                                    {"sep=,\nid,name\n", "Excel's \"sep=\""},
                                    {"id,name\n1,a\n2,\xe9\n", "line 3 is not UTF-8"},
                                    {"1,a\n2,b\n", "none of the source's columns"},
                                    {"\n", "it is empty"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        sandbox_write(*state, "data/One/In.csv", str(cases[i][0]));
        assert_contains(expect(*state, "", 2).out, cases[i][1]);
    }
    RUN_OK(*state, "rm data/One/In.csv");
    assert_contains(expect(*state, "", 2).out, "it has no sample; add In.csv");
}

static void rows_cannot_drive_a_terminal_or_show_a_secret(void **state) {
    prepare(
        *state, SOURCE "In derive(password = name) ~> Copied\nCopied sink() ~> Out\n",
        "SELECT to_json\trows\t[\"\\\\u001b[2J\",\"##vso[task.complete]\",\"Zq8!kkw31x\"]\\n\n");
    const char *const formats[] = {"--color always", "--format json"};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        const char *out = expect(*state, formats[i], 0).out;
        assert_contains(out, "[2J");
        assert_lacks(out, "\033[2J");
        assert_lacks(out, "##vso[");
        assert_lacks(out, "Zq8!kkw31x");
    }
}

static void it_writes_a_header_and_the_parts_in_order(void **state) {
    prepare(*state, PLAIN, TWO_ROWS);
    expect(*state, "--write new/rows", 0);
    assert_string_equal(RUN_OK(*state, "cat new/rows/One/Out.csv"), "id,name\n1,a\n2,b\n");
    assert_contains(expect(*state, "--write data --step In", 2).out, "is the source's sample");
}

static void it_shows_partitions_and_tries_a_key(void **state) {
    prepare(*state, SOURCE "In filter(id > 0, partitionBy('hash', 4, id)) ~> F\nF sink() ~> Out\n",
            "spark_partition_id\trows\t2\\t9\\n0\\t3\\n\n"
            "pmod(hash(name), 4)\trows\t1\\t12\\n\n" TWO_ROWS);
    assert_contains(expect(*state, "", 0).out, "12     4     2     3.0");
    const char *out = expect(*state, "--step F --by name", 0).out;
    assert_contains(out, "The largest partition of F by name has 100% of the rows.");
    assert_contains(expect(*state, "--step F --by nme", 2).out, "did you mean \"name\"?");
    assert_contains(expect(*state, "--by name", 2).err, "--by needs --step");
    assert_contains(expect(*state, "--step Ot", 2).err, "did you mean \"Out\"?");
}

#define JOB(stages, description)                                                                   \
    "{\"Event\":\"SparkListenerJobStart\",\"Stage IDs\":" stages                                   \
    ",\"Properties\":{\"spark.job.description\":\"" description "\"}}\n"
#define TASK(stage, rows, shuffled, written)                                                       \
    "{\"Event\":\"SparkListenerTaskEnd\",\"Stage ID\":" #stage ",\"Task Metrics\":{"               \
    "\"Input Metrics\":{\"Records Read\":" #rows "},\"Shuffle Write Metrics\":{\"Shuffle Bytes "   \
    "Written\":" #shuffled "},\"Output Metrics\":{\"Records Written\":" #written "}}}\n"

static void a_fix_is_measured_from_the_event_log(void **state) {
    const char *script = SOURCE "In filter(id > 0, partitionBy('hash', 1)) ~> F\nF sink() ~> Out\n";
    prepare(*state, script, TWO_ROWS);
    sandbox_write(*state, "mock/events",
                  str(JOB("[1,2]", "0") TASK(1, 2, 600, 0) TASK(1, 2, 600, 0) TASK(2, 4, 0, 4)
                          JOB("[3]", "unmeasured") TASK(3, 9, 9, 9) JOB("[4]", "1") TASK(4, 3, 0, 3)
                              TASK(4, 1, 0, 1)));
    const char *out = expect(*state, "--compare-fixes", 0).out;
    assert_contains(out, "[single-partition]");
    assert_contains(out, "Every sink kept its rows on this data.");
    assert_contains(out, "before           1,200 bytes      1 file          100%\n");
    assert_contains(out, "after                0 bytes     2 files           75%\n");
    assert_string_equal(RUN_OK(*state, "cat flows/One.dfs"), script);
    sandbox_write(*state, "mock/answers", str(TWO_ROWS "SELECT sum(greatest\trows\t1\\t0\\n\n"));
    assert_contains(expect(*state, "--compare-fixes", 1).out, "Sink Out changed.");
}

// A backtick stands for a double quote.
static void put(Sandbox *sandbox, const char *path, const char *json) {
    sandbox_write(sandbox, "json", str(json));
    RUN_OK(sandbox, "mkdir -p $(dirname flows/%s) && tr '`' '\"' <json >flows/%s", path, path);
}

static void put_caller(Sandbox *sandbox, const char *name, const char *delimiter) {
    put(sandbox, arena_format(&sandbox->arena, "pipeline/%s.json", name),
        arena_format(&sandbox->arena,
                     "{`name`:`%s`,`properties`:{`activities`:[{`name`:`Run`,"
                     "`type`:`ExecuteDataFlow`,`typeProperties`:{`dataflow`:{"
                     "`referenceName`:`One`,`datasetParameters`:{`In`:{`d`:`%s`}}}}}]}}",
                     name, delimiter));
}

static void assert_read_with(Sandbox *sandbox, const char *options, const char *expected) {
    RUN_OK(sandbox, "rm -f mock/statements; " RUN " %s; true", options);
    assert_contains(RUN_OK(sandbox, "cat mock/statements"), expected);
}

static void a_setting_of_a_sample_may_come_from_a_parameter(void **state) {
    prepare(*state,
            "parameters{d as string ('|'), h as boolean (false), n as integer}\n"
            "source(output(id as integer), format: 'delimited', columnDelimiter: ($d), "
            "columnNamesAsHeader: ($h), skipLines: ($n)) ~> In\nIn sink() ~> Out",
            TWO_ROWS);
    sandbox_write(*state, "data/One/In.csv", str("id\n1\n"));
    assert_contains(expect(*state, "", 2).out, "a parameter decides its skipLines");
    assert_read_with(*state, "--parameter n=1",
                     "header 'false', multiLine 'true', maxColumns '100000', sep '|'");
    assert_string_equal(RUN_OK(*state, "cat mock/dflint_sample_1.csv"), "1\n");
    assert_read_with(*state, "--parameter n=0 --parameter \"d='^'\"", "sep '^'");

    RUN_OK(*state, "rm flows/One.dfs");
    put(*state, "dataflow/One.json",
        "{`name`:`One`,`properties`:{`type`:`MappingDataFlow`,`typeProperties`:{"
        "`sources`:[{`name`:`In`,`dataset`:{`referenceName`:`Csv`,`parameters`:{`h`:false}}}],"
        "`script`:`source(output(id as integer)) ~> In\\nIn sink() ~> Out`}}}");
    put(*state, "dataset/Csv.json",
        "{`name`:`Csv`,`properties`:{`type`:`DelimitedText`,"
        "`parameters`:{`d`:{`defaultValue`:`|`},`h`:{}},`typeProperties`:{"
        "`columnDelimiter`:{`type`:`Expression`,`value`:`@dataset().d`},"
        "`firstRowAsHeader`:{`type`:`Expression`,`value`:`@dataset().h`}}}}");
    assert_read_with(*state, "", "header 'false', multiLine 'true', maxColumns '100000', sep '|'");
    put_caller(*state, "A", "^");
    assert_read_with(*state, "", "sep '^'");
    put_caller(*state, "B", "~");
    assert_contains(expect(*state, "", 2).out, "a parameter decides its columnDelimiter");
    put_caller(*state, "A", "@guid()");
    put_caller(*state, "B", "@guid()");
    assert_contains(expect(*state, "", 2).out, "a parameter decides its columnDelimiter");
}

static void a_long_first_line_of_json_is_one_of_many(void **state) {
    prepare(*state, PLAIN, "DESCRIBE dflint_sample\trows\tid\\tbigint\\n\n" TWO_ROWS);
    RUN_OK(*state, "rm data/One/In.csv && printf '{\"id\": 1, \"name\": \"%%0300000d\"}\\n' 1 2 "
                   ">data/One/In.json");
    assert_read_with(*state, "",
                     "USING json OPTIONS (path 'dflint_sample_1.json', mode 'FAILFAST')");
    sandbox_write(*state, "data/One/In.json", str("{\n\"id\": 1}"));
    assert_read_with(*state, "", "mode 'FAILFAST', multiLine 'true')");
}

static void two_pivots_do_not_share_their_values(void **state) {
    prepare(*state, PLAIN, "SELECT to_json(array(key))\trows\t[\"a\"]\\n\n" TWO_ROWS);
    RUN_OK(*state, "rm flows/One.dfs");
    put(*state, "dataflow/Wide.json",
        "{`name`:`Wide`,`properties`:{`type`:`Flowlet`,`typeProperties`:{`script`:"
        "`input(output(id as integer, name as string), order: 0) ~> Rows "
        "Rows pivot(pivotBy(name), {} = sum(id)) ~> P P output() ~> Done`}}}");
    const char *flow =
        "{`name`:`One`,`properties`:{`type`:`MappingDataFlow`,`typeProperties`:{"
        "`transformations`:[{`name`:`C`,`flowlet`:{`referenceName`:`Wide`}}],"
        "`script`:`source(output(id as integer, name as string)) ~> In "
        "In compose(mapColumn(id, name), composition: 'Wide') ~> C@(Done) C@Done sink() ~> Out "
        "In pivot(pivotBy(%s), {} = count()) ~> P P sink() ~> Counts`}}}";
    Arena *arena = &((Sandbox *)*state)->arena;
    put(*state, "dataflow/One.json", arena_format(arena, flow, "id, ['1']"));
    expect(*state, "", 0);
    put(*state, "dataflow/One.json", arena_format(arena, flow, "id"));
    assert_contains(expect(*state, "", 2).out, "list the values of its key");
}

static void java_has_room_for_the_code_of_many_flows(void **state) {
    prepare(*state, PLAIN, TWO_ROWS);
    expect(*state, "", 0);
    assert_contains(RUN_OK(*state, "cat mock/defaults"), "-XX:ReservedCodeCacheSize=");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(it_shows_the_first_rows_and_counts_the_rest),
        SANDBOX_TEST(text_that_is_not_of_its_type_is_named),
        SANDBOX_TEST(all_flows_share_one_local_spark),
        SANDBOX_TEST(without_spark_it_says_how_to_install_it),
        SANDBOX_TEST(a_spark_that_does_not_start_is_quoted),
        SANDBOX_TEST(a_difference_shows_the_rows),
        SANDBOX_TEST(expected_rows_need_the_sinks_columns_and_a_sink),
        SANDBOX_TEST(doubtful_columns_are_marked_and_not_compared),
        SANDBOX_TEST(a_failure_names_its_step_and_spares_other_flows),
        SANDBOX_TEST(spark_starts_again_after_a_flow_ends_it),
        SANDBOX_TEST(a_launcher_that_fails_is_quoted_by_its_cause),
        SANDBOX_TEST(an_interrupt_leaves_nothing),
        SANDBOX_TEST(samples_may_be_saved_in_any_unicode),
        SANDBOX_TEST(an_ambiguous_sample_is_refused_with_the_cause),
        SANDBOX_TEST(rows_cannot_drive_a_terminal_or_show_a_secret),
        SANDBOX_TEST(it_writes_a_header_and_the_parts_in_order),
        SANDBOX_TEST(it_shows_partitions_and_tries_a_key),
        SANDBOX_TEST(a_fix_is_measured_from_the_event_log),
        SANDBOX_TEST(a_setting_of_a_sample_may_come_from_a_parameter),
        SANDBOX_TEST(a_long_first_line_of_json_is_one_of_many),
        SANDBOX_TEST(two_pivots_do_not_share_their_values),
        SANDBOX_TEST(java_has_room_for_the_code_of_many_flows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
