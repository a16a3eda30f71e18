// `dflint run` on real Spark, which $SPARK names. A start is slow, so each test asks much of one.
#include "spark/run/session.h"
#include "support/demo.h"
#include "support/test.h"
#include "support/transcript.h"

#define RUN "dflint run flows --data data --spark \"$SPARK\""

static void put(Sandbox *sandbox, const char *path, const char *text) {
    sandbox_write(sandbox, path, str(text));
}

static void the_walk_through_runs_as_written(void **state) {
    Sandbox *sandbox = *state;
    RUN_OK(sandbox, "mkdir corpus && cp -R \"$PROJECT/corpus/demo\" corpus");
    Str blocks = str(RUN_OK(sandbox, "sed -n '/^```console/,/^```$/{/^```/!p}' "
                                     "\"$PROJECT/docs/spark.md\""));
    size_t commands =
        play_transcript(sandbox, "unset SPARK_HOME; PATH=\"$(dirname \"$SPARK\"):$PATH\"", blocks);
    assert_true(commands >= 4);
    assert_string_equal(RUN_OK(sandbox, "ls -A"), "corpus\nmy-data\n");
}

static void write_parquet(Sandbox *sandbox, const char *query, const char *path) {
    Session session;
    const char *error = session_start(
        &session, spark_find(&sandbox->arena, str(RUN_OK(sandbox, "printf %%s \"$SPARK\""))),
        false);
    assert_null(error);
    assert_non_null(session_run(&session, &sandbox->arena, str("SELECT nothing")).error);
    assert_null(session_format(&session, &sandbox->arena,
                               "INSERT OVERWRITE DIRECTORY 'made' USING parquet %s", query)
                    .error);
    RUN_OK(sandbox, "mkdir -p \"$(dirname %s)\" && cp '%s'/made/part-* %s", path,
           session.folder.bytes, path);
    session_stop(&session);
}

static void add_readers(Sandbox *sandbox) {
    const char *drifting = "source(allowSchemaDrift: true) ~> In\n"
                           "In sink(allowSchemaDrift: true) ~> Out\n";
    put(sandbox, "flows/Parquet.dfs", drifting);
    write_parquet(sandbox, "SELECT 1.50 AS `unit price`, DATE '2024-02-29' AS day",
                  "data/Parquet/In.parquet");
    put(sandbox, "data/Parquet/Out.expected.csv", "day,unit price\n2024-02-29,1.5\n");
    put(sandbox, "flows/Json.dfs", drifting);
    put(sandbox, "data/Json/In.json", "\xef\xbb\xbf[\r\n{\"a\": {\"b\": [1]}},\r\n{\"c\": true}]");
    put(sandbox, "data/Json/Out.expected.csv", "a,c\n\"{\"\"b\"\":[1]}\",\n,TRUE\n");
    put(sandbox, "flows/Text.dfs", drifting);
    put(sandbox, "data/Text/In.csv",
        "\xef\xbb\xbf"
        "a b,é\r\n\"x,\"\"y\"\"\r\nz\",${env:HOME};\r\n, 😀\\\r\n");
    RUN_OK(sandbox, "cp data/Text/In.csv data/Text/Out.expected.csv");
    put(sandbox, "flows/Pivot.dfs",
        "source(output({Owner's} as string, k as string, n as integer)) ~> In\n"
        "In pivot(groupBy({Owner's}), pivotBy(k), n_ = sum(n), columnNaming: '$N$V') ~> Wide\n"
        "Wide sink() ~> Out\n");
    put(sandbox, "data/Pivot/In.csv", "Owner's,k,n\nx,a,1\nx,b;c,2\ny,a,3\n");
    put(sandbox, "data/Pivot/Out.expected.csv", "Owner's,n_a,n_b;c\nx,1,2\ny,3,\n");
    put(sandbox, "flows/Bars.dfs",
        "source(output(id as integer, name as string), format: 'delimited', columnDelimiter: '|', "
        "columnNamesAsHeader: false, nullValue: 'nil', skipLines: 1) ~> In\n"
        "In derive(at = currentUTC(), key = uuid()) ~> Stamped\n"
        "Stamped alterRow(deleteIf(isNull(name))) ~> Marked\n"
        "Marked sink(deletable: true, insertable: true, keys: ['id']) ~> Out\n");
    put(sandbox, "data/Bars/In.csv", "a report\n1|a,b\n2|nil\n");
    put(sandbox, "data/Bars/Out.expected.csv",
        "@mark,id,name,at\ninsert,1,\"a,b\",2025-01-01 00:00:00\ndelete,2,,2025-01-01 00:00:00\n");
}

static void add_faulty(Sandbox *sandbox) {
    const char *script = "source(output(id as decimal(5,2), rule as string)) ~> In\n"
                         "In filter(regexMatch('a', rule)) ~> Matched\n"
                         "Matched derive(id = id) ~> Same\nSame sink() ~> Out\n";
    put(sandbox, "flows/BadPattern.dfs", script);
    put(sandbox, "data/BadPattern/In.csv", "id,rule\n1,(\n");
    put(sandbox, "flows/BadLine.dfs", script);
    put(sandbox, "data/BadLine/In.csv", "id,rule\n1,a,extra\n");
    put(sandbox, "flows/Close.dfs", script);
    put(sandbox, "data/Close/In.csv", "id,rule\n1,a\n2,a\n2,a\n");
    put(sandbox, "data/Close/Out.expected.csv", "id,rule\n1.001,a\n2,a\n");
}

static void samples_tests_and_failures(void **state) {
    add_readers(*state);
    add_faulty(*state);
    // Settings that would stop Spark from starting, were they read.
    put(*state, "conf/spark-defaults.conf", "spark.driver.memory none\n");
    put(*state, "conf/hive-site.xml", "not XML");
    Ran ran =
        sandbox_run(*state, "mkdir temporary && TMPDIR=\"$PWD/temporary\" SPARK_CONF_DIR="
                            "\"$PWD/conf\" HADOOP_CONF_DIR=\"$PWD/conf\" " RUN " --write out");
    assert_status(ran, 2);
    assert_contains(ran.out, "Ran 8 data flows, of which 2 failed. Tests: 5 passed, 1 failed.");
    assert_contains(ran.out, "step \"Matched\": Spark failed: ");
    assert_contains(ran.out,
                    "step \"In\": could not read data/BadLine/In.csv: line 2 has too many");
    assert_contains(ran.out, "1 row expected but missing:");
    assert_contains(ran.out, "2 rows not expected:");
    assert_contains(ran.out, "Not compared: key~");
    assert_string_equal(RUN_OK(*state, "cat out/Text/Out.csv"),
                        "a b,é\n\"x,\"\"y\"\"\nz\",${env:HOME};\n, 😀\\\n");
    assert_string_equal(RUN_OK(*state, "ls -A . temporary"),
                        ".:\nconf\ndata\nflows\nout\ntemporary\n\ntemporary:\n");
}

static void empty_text_is_no_null(void **state) {
    static const char *const files[][2] = {
        {"Right", "id,t\n1,\"\"\n\"\",\n"},
        {"Wrong", "id,t\n1,\n,\"\"\n"},
        {"Excel", "\xef\xbb\xbfid,t\r\n1,\r\n,\r\n"},
    };
    Sandbox *sandbox = *state;
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        put(sandbox, "flow",
            "source(output(id as integer, t as string)) ~> In\n"
            "In derive(t = iif(id == 1, '', toString(null()))) ~> D\n"
            "D alterRow(deleteIf(id == 3)) ~> M\nM sink(deletable: false) ~> Out\n");
        put(sandbox, "in", "id,t\n1,a\n,b\n3,c\n");
        put(sandbox, "expected", files[i][1]);
        RUN_OK(sandbox,
               "n=%s; mkdir -p flows data/$n && mv flow flows/$n.dfs && mv in data/$n/In.csv && mv "
               "expected data/$n/Out.expected.csv",
               files[i][0]);
    }
    Ran ran = sandbox_run(sandbox, RUN " --write out");
    assert_status(ran, 1);
    assert_contains(ran.out, "Tests: 2 passed, 1 failed.");
    assert_contains(ran.out, "Differs from data/Wrong/");
    assert_string_equal(RUN_OK(sandbox, "cat out/Right/Out.csv"), "id,t\n1,\"\"\n,\n");
}

static void a_sample_as_people_save_it(void **state) {
    static const char *const files[][2] = {
        {"Endings", "id,day,pwd\r\n1,2024-01-31,\n2,,\r\n"},
        {"Returns", "id,day,pwd\r1,2024-01-31,\r2,,\r"},
        {"Excel", "id,day,pwd\n1,31/01/2024,Tr0ub4dor8\n2, ,\n"},
        {"Serial", "id,day,pwd\n1,45322,\n2,9999-12-31,\n"},
        {"Comma", "id,day,pwd\n1,,Tr0ub4dor8,x\n"},
        {"Spaces", "id,day,pwd\n1,2024-01-31,\n  \n2,,\n"},
    };
    Sandbox *sandbox = *state;
    Arena *arena = &sandbox->arena;
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        put(sandbox, arena_format(arena, "flows/%s.dfs", files[i][0]),
            "source(output(id as integer, day as date, pwd as long)) ~> In\nIn sink() ~> Out\n");
        put(sandbox, arena_format(arena, "data/%s/In.csv", files[i][0]), files[i][1]);
        put(sandbox, arena_format(arena, "data/%s/Out.expected.csv", files[i][0]), files[0][1]);
    }
    Ran ran = sandbox_run(sandbox, RUN);
    assert_contains(ran.out, "of which 2 failed. Tests: 2 passed, 2 failed.");
    assert_contains(ran.out, "data/Excel/In.csv has 1 value in column \"day\" that cannot be read "
                             "as date, such as \"31/01/2024\"");
    assert_contains(ran.out, "data/Serial/In.csv has 1 value in column \"day\" that cannot be read "
                             "as date, such as \"45322\"; Spark takes each for a year");
    assert_int_equal(count_occurrences(ran.out, "cannot be read as"), 3);
    assert_lacks(ran.out, "Tr0ub4dor8");
    assert_contains(ran.out, "data/Spaces/In.csv: line 3 holds only spaces");
    assert_contains(ran.out, "data/Comma/In.csv: line 2 has too many or too few fields\n");
}

static void three_million_rows_fit_in_the_default_memory(void **state) {
    put(*state, "flows/Big.dfs",
        "source(output(id as long, shop as integer, note as string)) ~> In\n"
        "In sort(desc(id, true)) ~> Sorted\nSorted sink() ~> Out\n");
    RUN_OK(*state, "mkdir -p data/Big && cd data/Big && (echo id,shop,note; seq 3000000 | awk "
                   "'{ print $1 \",\" $1 %% 97 \",the note of order \" $1 }') >In.csv && "
                   "cp In.csv Out.expected.csv");
    const char *out = RUN_OK(*state, RUN " --write out");
    assert_contains(out, "Sink Out: 3,000,000 rows");
    assert_contains(out, "Tests: 1 passed, 0 failed.");
    assert_string_equal(RUN_OK(*state, "sed -n '2p; $=' out/Big/Out.csv"),
                        "3000000,81,the note of order 3000000\n3000001\n");
}

// An argument picks tests by name, with "*" for any text.
int main(int count, char **words) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(the_walk_through_runs_as_written),
        SANDBOX_TEST(samples_tests_and_failures),
        SANDBOX_TEST(empty_text_is_no_null),
        SANDBOX_TEST(a_sample_as_people_save_it),
        SANDBOX_TEST(three_million_rows_fit_in_the_default_memory),
    };
    if (count > 1)
        cmocka_set_test_filter(words[1]);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
