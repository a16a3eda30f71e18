// What a run without options may do to files, and when it may pass.
#include "support/demo.h"
#include "support/test.h"

#define DATA "\"$PROJECT/tests/data\""
#define COMMIT "git init -q . && git add -A && git commit -qm start"
#define SOURCES "source(output(id as long, v as long)) ~> A\nsource(output(bid as long)) ~> B\n"
#define TABLE_SINK "sink(format: 'table', store: 'sqlserver') ~> Out\n"

static void no_case_gets_its_harmful_fix(void **state) {
    Ran ran = sandbox_run(*state, "dflint check --diff " DATA "/unsafe-fixes");
    assert_status(ran, 0);
    assert_string_equal(ran.out, "");
    ran = sandbox_run(
        *state, "cd " DATA "/unsafe-fixes && dflint check --diff --unsafe-fixes "
                "--select single-file-sink,sort-before-join,snowflake-logging-blocks-pushdown "
                "sorted-single-file marker-moves partition-moves-* pipeline-*");
    assert_status(ran, 0);
    assert_contains(
        sandbox_run(*state, "dflint check " DATA "/unsafe-fixes/sorted-single-file").out,
        "note[single-file-sink]");
    ran = sandbox_run(*state,
                      "dflint check --diff --unsafe-fixes " DATA "/unsafe-fixes/cache-sink-output");
    assert_contains(ran.out, "\"None\"");
}

// The hook does not at first read the stray dataset, whose file has another name.
static void one_named_flow_is_fixed_as_in_its_factory(void **state) {
    RUN_OK(*state, "cp -r " DATA "/unsafe-fixes/pipeline-reads-step adf && rm adf/pipeline/*");
    assert_status(sandbox_run(*state, "dflint check --diff adf/dataflow/Flow.json"), 1);
    RUN_OK(*state, "sed s/AzureSqlTable/Parquet/ adf/dataset/ds_K.json >adf/dataset/stray.json");
    assert_status(sandbox_run(*state, "dflint check --diff adf/dataflow/Flow.json"), 0);
}

static void work_is_discarded_only_by_name(void **state) {
    const char *script = SOURCES
        "A derive(x = 1) ~> D\nD sink(mapColumn(id), partitionFileNames: ['a.csv']) ~> Out\n";
    sandbox_write(*state, "f.dfs", str(script));
    sandbox_write(*state, ".dflint.json",
                  str("{\"select\": [\"dead-step\", \"unused-column\", \"single-file-sink\"]}"));
    Ran ran = sandbox_run(*state, "dflint check --fix --unsafe-fixes; dflint check --fix "
                                  "--unsafe-fixes --select all,performance");
    assert_contains(ran.out, "1 can be fixed only with --select dead-step --fix --unsafe-fixes");
    assert_string_equal(sandbox_read(*state, "f.dfs").bytes, script);
    RUN_OK(*state,
           "dflint check --fix --unsafe-fixes --fail-on never --select performance,dead-step");
    assert_lacks(sandbox_read(*state, "f.dfs").bytes, "~> B");
    assert_contains(sandbox_read(*state, "f.dfs").bytes, "a.csv");
}

// Without the sort, the partitioning stands right before a shuffle.
static void a_fix_that_another_leads_to_is_counted(void **state) {
    sandbox_write(*state, "f.dfs",
                  str(SOURCES
                      "A filter(v > 0, partitionBy('hash', 1)) ~> F\nF sort(asc(v, true)) ~> S\n"
                      "S aggregate(groupBy(id), v = sum(v)) ~> G\nG " TABLE_SINK));
    assert_contains(sandbox_run(*state, "dflint check").out, "\n2 can be fixed safely");
    assert_contains(sandbox_run(*state, "dflint check --fix").out, "Applied 2 fixes to 1 file");
}

// Either sort can go, but then the other is all that tells the two sides apart.
static void fixes_that_rely_on_one_step_take_turns(void **state) {
    sandbox_write(*state, "f.dfs",
                  str("A sort(asc(v, true)) ~> S\n" SOURCES
                      "A sort(asc(id, true)) ~> T\nJ " TABLE_SINK "S, T exists(true()) ~> J\n"));
    assert_contains(sandbox_run(*state, "dflint check").out, "\n1 can be fixed safely");
    assert_contains(sandbox_run(*state, "dflint check --fix").out, "Applied 1 fix to");
}

static void a_copy_is_fixed_only_when_named(void **state) {
    const char *flow =
        "{\"name\": \"F\", \"properties\": {\"type\": \"MappingDataFlow\", \"typeProperties\": "
        "{\"sinks\": [{\"name\": \"Out\"}], \"script\": \"source(output(v as long)) ~> A A "
        "sort(asc(v, true)) ~> S "
        "S aggregate(n = sum(v)) ~> G G sink(format: 'table', store: 'sqlserver') ~> Out\"}}}";
    sandbox_write(*state, "adf/dataflow/F.json", str(flow));
    RUN_OK(*state, "mkdir out && sed 's|^{|{\"resources\": [{\"type\": "
                   "\"Microsoft.DataFactory/factories/dataflows\", |; "
                   "s|$|]}|' adf/dataflow/F.json | tee before >out/ARMTemplateForFactory.json");
    const char *out = sandbox_run(*state, "dflint check --select sort-order-lost").out;
    assert_contains(out, "Checked 1 data flow and");
    assert_contains(out, "\n1 can be fixed safely");
    assert_contains(RUN_OK(*state, "dflint check --select sort-order-lost --fix"),
                    "Applied 1 fix to 1 file");
    assert_lacks(RUN_OK(*state, "dflint check --select sort-order-lost --fix && cmp before out/*"),
                 "fix");
    assert_contains(RUN_OK(*state, "dflint check --select sort-order-lost --fix adf out/*"),
                    "Applied 1 fix");
}

#define SORTED_FLOW(name, sink)                                                                    \
    "\"name\": \"" name "\", \"properties\": {\"type\": \"MappingDataFlow\", \"typeProperties\": " \
    "{\"sinks\": [{\"name\": \"" sink "\"}], \"script\": \"source(output(v as long)) ~> A A "      \
    "sort(asc(v, true)) ~> S S aggregate(n = sum(v)) ~> G "                                        \
    "G sink(format: 'table', store: 'sqlserver') ~> " sink "\"}}"
#define EXPORTED(flow) "{\"type\": \"Microsoft.DataFactory/factories/dataflows\", " flow "}"

static void what_has_no_original_is_reported(void **state) {
    sandbox_write(*state, "a/dataflow/dataflow1.json",
                  str("{" SORTED_FLOW("dataflow1", "Out") "}"));
    sandbox_write(*state, "a/dataflow/F.json", str("{" SORTED_FLOW("F", "Out") "}"));
    sandbox_write(*state, "b/ARMTemplateForFactory.json",
                  str("{\"resources\": [" EXPORTED(SORTED_FLOW("dataflow1", "Theirs")) "]}"));
    sandbox_write(*state, "c/ARMTemplateForFactory.json",
                  str("{\"resources\": [" EXPORTED(SORTED_FLOW("F", "Out")) "," EXPORTED(
                      SORTED_FLOW("Own", "Out")) "]}"));
    const char *out =
        sandbox_run(*state, "dflint check --select sort-order-lost --format concise").out;
    assert_int_equal(count_occurrences(out, "b/ARMTemplateForFactory.json"), 1);
    assert_int_equal(count_occurrences(out, "c/ARMTemplateForFactory.json"), 1);
}

static void a_report_replaces_no_resource(void **state) {
    copy_demo(*state, "adf");
    sandbox_write(*state, "adf/factory/f.json", str("{\"name\": \"f\", \"location\": \"x\"}"));
    sandbox_write(*state, "script.txt", str(PLAIN_JOIN));
    sandbox_write(*state, "runs.json", str("[]"));
    RUN_OK(*state, "ln adf/dataflow/Orders.json hard.txt && ln -s adf/dataflow/Orders.json "
                   "link.txt && echo '{' >adf/pipeline/Broken.json && "
                   "echo {} >.dflint.json && " COMMIT);
    static const char *const commands[] = {"check --fix --output adf/dataflow/Orders.json",
                                           "check --output link.txt",
                                           "check --output hard.txt",
                                           "check --output adf/pipeline/Broken.json",
                                           "check --output adf/factory/f.json",
                                           "check script.txt --output ./script.txt",
                                           "baseline --output adf/dataflow/Orders.json",
                                           "baseline --output .dflint.json",
                                           "graph script.txt --output adf/dataflow/Orders.json",
                                           "lineage script.txt --output script.txt",
                                           "cost adf --runs runs.json --runs - --output runs.json",
                                           "diff adf adf --output adf/dataflow/Orders.json"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        Ran ran = sandbox_run(*state, "dflint %s", commands[i]);
        assert_status(ran, 2);
        assert_contains(ran.err, "will not replace");
    }
    assert_string_equal(RUN_OK(*state, "git status --short"), "");
    RUN_OK(*state,
           "for format in full sarif json full html json; do "
           "dflint check adf --fail-on never --format $format --output report.json || exit; done");
}

static void finding_nothing_fails_in_every_format(void **state) {
    sandbox_write(*state, "app/package.json", str("{\"name\": \"app\"}"));
    for (Str formats = str("full concise json sarif github azure gitlab junit markdown html");
         formats.length;) {
        Str format = str_next_field(&formats, ' ');
        Ran ran = sandbox_run(*state, "dflint check app --format %.*s", STR_ARG(format));
        assert_status(ran, 2);
        assert_contains(ran.out, " to check");
    }
    sandbox_write(*state, "dataflow/F.json",
                  str("{\"name\": \"F\", \"properties\": {\"type\": \"WranglingDataFlow\"}}"));
    assert_status(sandbox_run(*state, "dflint check --diff"), 2);
    assert_contains(sandbox_run(*state, "dflint check dataflow/F.json").err, "but Power Query");
    assert_status(sandbox_run(*state, "dflint check app/package.json"), 0);
    sandbox_write(*state, ".dflint.json", str("{\"exclude\": [\"app\"]}"));
    assert_status(sandbox_run(*state, "dflint check"), 2);
    sandbox_write(*state, "app/f.dfs", str(SORTED_JOIN));
    assert_status(sandbox_run(*state, "dflint check"), 0);
    sandbox_write(*state, "dataflow/F.json", str("{"));
    assert_status(sandbox_run(*state, "dflint check"), 1);
    assert_contains(sandbox_run(*state, "dflint check --diff").err, "does not parse");
}

static void a_graver_or_other_finding_is_new(void **state) {
    static const char *const cases[] = {"column", "join"};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        RUN_OK(*state,
               "rm -rf adf .git && cp -r " DATA "/new-findings/%s-before adf && " COMMIT
               " && dflint baseline --output known.json",
               cases[i]);
        RUN_OK(*state, "dflint check --base HEAD --fail-on note && dflint check --baseline "
                       "known.json --fail-on note");
        RUN_OK(*state, "cp -r " DATA "/new-findings/%s-after/* adf", cases[i]);
        assert_status(sandbox_run(*state, "dflint check --base HEAD"), 1);
        assert_status(sandbox_run(*state, "dflint check --baseline known.json"), 1);
    }
}

static void one_finding_about_many_names_knows_each(void **state) {
    sandbox_write(*state, "f.dfs",
                  str(SOURCES "A filter(a + b + c + d + e > 0) ~> F\nF " TABLE_SINK));
    RUN_OK(*state, "dflint baseline --output known.json");
    RUN_OK(*state, "sed -i 's/a + b + //' f.dfs && dflint check --baseline known.json");
    assert_status(
        sandbox_run(*state,
                    "sed -i 's/+ e/+ e + a + z/' f.dfs && dflint check --baseline known.json"),
        1);
}

static void a_fault_in_another_column_is_new_and_a_milder_one_is_not(void **state) {
    sandbox_write(*state, "f.dfs",
                  str(SOURCES "A, B join(id == 1 && bid > 0, joinType: 'inner') ~> J\n"
                              "J derive(x = toDate('1', 'yyyy-mm-dd')) ~> F\nF " TABLE_SINK));
    RUN_OK(*state, "dflint baseline --output known.json && sed -i 's/id == 1/id == bid/' f.dfs && "
                   "dflint check --baseline known.json --fail-on note");
    assert_status(
        sandbox_run(*state, "sed -i 's/x =/y =/' f.dfs && dflint check --baseline known.json"), 1);
}

static void a_baseline_of_format_1_opens_whole(void **state) {
    RUN_OK(*state, "cp -r \"$PROJECT/corpus/demo\" adf && cp -r adf other && cp " DATA
                   "/baseline-1.json known.json");
    Ran ran = sandbox_run(*state, CHECK " --baseline known.json --fail-on note");
    assert_status(ran, 0);
    assert_string_equal(ran.err, "");
    // Recording one factory anew keeps the old entries of the other.
    RUN_OK(*state, "dflint baseline adf --output known.json && grep '\"version\": 2' known.json");
    RUN_OK(*state, CHECK " --baseline known.json --fail-on note");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(no_case_gets_its_harmful_fix),
        SANDBOX_TEST(one_named_flow_is_fixed_as_in_its_factory),
        SANDBOX_TEST(work_is_discarded_only_by_name),
        SANDBOX_TEST(a_fix_that_another_leads_to_is_counted),
        SANDBOX_TEST(fixes_that_rely_on_one_step_take_turns),
        SANDBOX_TEST(a_copy_is_fixed_only_when_named),
        SANDBOX_TEST(what_has_no_original_is_reported),
        SANDBOX_TEST(a_report_replaces_no_resource),
        SANDBOX_TEST(finding_nothing_fails_in_every_format),
        SANDBOX_TEST(a_graver_or_other_finding_is_new),
        SANDBOX_TEST(one_finding_about_many_names_knows_each),
        SANDBOX_TEST(a_fault_in_another_column_is_new_and_a_milder_one_is_not),
        SANDBOX_TEST(a_baseline_of_format_1_opens_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
