// Hearing only of what is new: the baseline and --base.
#include "support/demo.h"
#include "support/test.h"

#define COPY_DEMO "cp -r \"$PROJECT/corpus/demo\" adf"
#define COMMIT "git init -q . && git add -A && git commit -qm start"
#define REINDENT "sed -i 's/\\t/  /g; 1s/^/\\n\\n/' adf/*/*.json"
#define ADD_BAD_SINK                                                                               \
    "sed -i \"s/sink(allowSchemaDrift: true,/&partitionFileNames:['x'],/\" adf/dataflow/New.json"
#define NEW_FLOW                                                                                   \
    "{\"name\":\"New\",\"properties\":{\"type\":\"MappingDataFlow\",\"typeProperties\":{"          \
    "\"script\":"                                                                                  \
    "\"source() ~> In\\nIn sink(allowSchemaDrift: true, umask: 0022) ~> Out\"}}}"

static void assert_only_new_is_reported(Sandbox *sandbox, const char *flags) {
    assert_status(sandbox_run(sandbox, REINDENT), 0);
    Ran ran = sandbox_run(sandbox, "dflint check %s", flags);
    assert_status(ran, 0);
    assert_contains(ran.out, "no findings");
    assert_contains(ran.out, "findings that are not new");
    assert_string_equal(ran.err, "");
    ran = sandbox_run(sandbox, ADD_BAD_SINK " && dflint check --format concise %s | cut -d: -f1,5",
                      flags);
    assert_string_equal(ran.out, "adf/dataflow/New.json: sink \"Out\" writes all rows to a single "
                                 "file [single-file-sink]\n");
    // What is known is not rewritten either.
    ran = sandbox_run(sandbox,
                      "dflint check --diff --unsafe-fixes --select all,single-file-sink --ignore "
                      "style %s | grep '^+++'",
                      flags);
    assert_string_equal(ran.out, "+++ b/adf/dataflow/New.json\n");
}

static Sandbox *demo(void **state) {
    Sandbox *sandbox = *state;
    assert_status(sandbox_run(sandbox, COPY_DEMO), 0);
    sandbox_write(sandbox, "adf/dataflow/New.json", str(NEW_FLOW));
    return sandbox;
}

static void a_baseline_survives_new_layout(void **state) {
    Sandbox *sandbox = demo(state);
    assert_status(sandbox_run(sandbox, "dflint baseline --output known.json"), 0);
    assert_contains(sandbox_read(sandbox, "known.json").bytes,
                    "\n{\"factory\": \"adf\", \"kind\": \"dataflow\", \"resource\": \"Orders\", "
                    "\"element\": \"ByCustomer\", \"rule\": \"sort-before-join\", \"severity\": "
                    "\"warning\", \"count\": 1, \"hints\": \"b3\"},\n");
    assert_only_new_is_reported(sandbox, "--baseline known.json");
}

static void a_revision_serves_as_well(void **state) {
    Sandbox *sandbox = demo(state);
    assert_status(sandbox_run(sandbox, COMMIT " && cp .git/index ../index"), 0);
    assert_only_new_is_reported(sandbox, "--base HEAD");
    assert_status(sandbox_run(sandbox, "cmp .git/index ../index"), 0);
    assert_status(sandbox_run(sandbox, "cd adf/dataflow && dflint check --base HEAD Orders.json"),
                  0);
}

static void a_new_finding_does_not_revive_an_old_one_that_shares_a_column(void **state) {
    sandbox_write(*state, "f.dfs",
                  str("source(output(a as integer)) ~> In\nIn derive(\n"
                      "old = a == null()) ~> Tested\nTested sink() ~> Out\n"));
    assert_status(sandbox_run(*state, COMMIT " && dflint baseline --output known.json && "
                                             "sed -i 's/derive(/&new = a == null(),/' f.dfs"),
                  0);
    Ran ran = sandbox_run(*state, "for past in '--baseline known.json' '--base HEAD'; do "
                                  "dflint check --format concise $past | cut -d: -f2; done");
    assert_string_equal(ran.out, "2\n2\n");
    assert_lacks(ran.err, "stale");
}

static void the_config_names_it_from_any_folder(void **state) {
    Sandbox *sandbox = demo(state);
    sandbox_write(sandbox, ".dflint.json", str("{\"baseline\": \"ci/known.json\"}"));
    assert_status(sandbox_run(sandbox, "mkdir ci && dflint baseline adf --output ci/known.json"),
                  0);
    assert_status(
        sandbox_run(sandbox, "cp -r . ../moved && cd ../moved/adf/pipeline && dflint check . .."),
        0);
}

static void one_more_than_the_count_is_new(void **state) {
    Sandbox *sandbox = *state;
    sandbox_write(sandbox, "a.dfs",
                  str("source(output(a as long)) ~> I\nI filter(a == null()) ~> F\nF sink() ~> O"));
    Ran ran = sandbox_run(
        sandbox, "dflint baseline --output known.json && sed -i 's/a == null()/& || &/' a.dfs && "
                 "dflint check --baseline known.json --format concise | wc -l");
    assert_string_equal(ran.out, "1\n");
}

static void stale_entries_are_reported(void **state) {
    Sandbox *sandbox = demo(state);
    Ran ran = sandbox_run(
        sandbox,
        "dflint baseline --output known.json && dflint check --fix --select sort-before-join; "
        "dflint check --baseline known.json");
    assert_status(ran, 0);
    assert_contains(ran.err,
                    "stale baseline entry: sort-before-join in dataflow \"Orders\", ByCustomer");
    assert_contains(ran.err, "1 stale entry");
    // Neither a hook's few files nor a few rules show that the rest is gone.
    assert_string_equal(
        sandbox_run(sandbox, "dflint check --baseline known.json adf/dataflow/New.json").err, "");
    assert_string_equal(
        sandbox_run(sandbox, "dflint check --baseline known.json --select correctness").err, "");
}

static void a_revision_is_read_from_within_a_hook(void **state) {
    Sandbox *sandbox = demo(state);
    assert_status(sandbox_run(sandbox, COMMIT " && git worktree add -q ../linked"), 0);
    sandbox_write(sandbox, ".git/hooks/pre-commit", str("#!/bin/sh\ndflint check --base HEAD\n"));
    Ran ran = sandbox_run(sandbox, "chmod +x .git/hooks/pre-commit && cd ../linked && "
                                   "git commit --allow-empty -m nothing");
    assert_status(ran, 0);
    assert_contains(ran.err, "findings that are not new");
}

static void recording_a_part_loses_nothing(void **state) {
    Sandbox *sandbox = demo(state);
    assert_status(
        sandbox_run(sandbox,
                    "cp -r adf other && dflint baseline --output known.json && "
                    "cp known.json ../whole && sed -i 2p known.json && "
                    "dflint baseline other --output known.json && cmp known.json ../whole"),
        0);
    Ran ran = sandbox_run(sandbox, "dflint baseline adf/dataflow --output known.json");
    assert_status(ran, 2);
    assert_contains(ran.err, "name the whole folder");
    assert_status(sandbox_run(sandbox, "cmp known.json ../whole && rm -r other && "
                                       "dflint baseline --output known.json"),
                  0);
    assert_lacks(sandbox_read(sandbox, "known.json").bytes, "\"other\"");
}

static void recording_some_rules_or_writing_a_report_loses_nothing(void **state) {
    copy_demo(*state, "adf");
    RUN_OK(*state, "dflint baseline --output b.json && cp b.json before && "
                   "echo '{\"baseline\": \"b.json\"}' >.dflint.json");
    RUN_OK(*state, "dflint baseline --select secret-in-git --output b.json && cmp before b.json");
    RUN_OK(*state, "dflint baseline --ignore performance --output b.json && cmp before b.json");
    assert_contains(sandbox_run(*state, "dflint check --output b.json").err, "it is a baseline");
    assert_contains(sandbox_run(*state, "dflint cost --output b.json").err, "it is a baseline");
    RUN_OK(*state, "cmp before b.json && grep -q single-partition b.json");
    RUN_OK(*state, "echo '{\"ignore\": [\"single-partition\"]}' >.dflint.json && "
                   "dflint baseline --output b.json && ! grep single-partition b.json");
}

static void branches_that_add_the_last_entry_merge(void **state) {
    Sandbox *sandbox = *state;
    sandbox_write(sandbox, "a.dfs",
                  str("source(output(a as long)) ~> I\nI filter(a == null()) ~> F\nF sink() ~> O"));
    sandbox_write(sandbox, ".gitattributes", str("known.json merge=union\n"));
    Ran ran = sandbox_run(
        sandbox, "set -e; dflint baseline --output known.json; " COMMIT "; git tag start; "
                 "for name in y z; do git checkout -qb $name start; cp a.dfs $name.dfs; "
                 "dflint baseline --output known.json; git add -A; git commit -qm $name; done; "
                 "git merge -q --no-edit y; dflint check --baseline known.json");
    assert_status(ran, 0);
    assert_contains(ran.out, "3 data flows");
}

static void what_cannot_be_read_is_refused(void **state) {
    Sandbox *sandbox = demo(state);
    static const char *const cases[][2] = {
        {"echo '{\"version\": 3, \"findings\": []}' >k.json; dflint check --baseline k.json",
         "needs a newer dflint"},
        {"printf '{\"version\": 1,\\n<<<<<<< HEAD\\n' >k.json; dflint check --baseline k.json",
         "k.json:2:1: unresolved merge"},
        {"dflint baseline no-such-folder --output k.json", "no baseline was written"},
        {"dflint check --base HEAD", "not a git repository"},
        {COMMIT "; dflint check --base nope", "could not read revision \"nope\""},
        {"dflint check --base=--output=x", "is not a Git revision"},
        {"dflint check --base ''", "is not a Git revision"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Ran ran = sandbox_run(sandbox, "%s", cases[i][0]);
        assert_status(ran, 2);
        assert_contains(ran.err, cases[i][1]);
        assert_string_equal(ran.out, "");
    }
}

static void a_name_that_equals_a_password_is_accepted(void **state) {
    sandbox_write(
        *state, "Orders2024/Orders2024.dfs",
        str("parameters{password as string ('Orders2024'), pwd as string ('Stores2025')}\n"
            "source(output(a as long)) ~> In\nIn filter(a == null()) ~> Orders2024\n"
            "Orders2024 filter(a != null()) ~> Stores2025\nStores2025 sink() ~> Out"));
    sandbox_write(*state, "other/F.dfs", str("source() ~> In\nIn sink() ~> Out"));
    assert_status(
        sandbox_run(*state,
                    "for part in . . other; do dflint baseline $part --output known.json; done"),
        0);
    assert_lacks(sandbox_read(*state, "known.json").bytes, "202");
    Ran ran = sandbox_run(*state, "dflint check --baseline known.json");
    assert_status(ran, 0);
    assert_string_equal(ran.err, "");
    ran = sandbox_run(*state,
                      "echo '\nIn filter(a == null()) ~> Others2026\nOthers2026 sink() ~> More' "
                      ">>Orders2024/Orders2024.dfs && "
                      "dflint check --baseline known.json --format concise | grep -c null-comp");
    assert_string_equal(ran.out, "1\n");
}

static void the_new_one_of_two_alike_is_reported(void **state) {
    sandbox_write(*state, "a.dfs",
                  str("source(output(a as long)) ~> I\nI filter(\na == null() ||\nnull() == a) ~> "
                      "F\nF sink() ~> O"));
    assert_status(sandbox_run(*state,
                              "dflint baseline --output known.json && " COMMIT
                              " && sed -i '2a a != null() ||' a.dfs && sed -i 's/ == /==/' a.dfs"),
                  0);
    static const char *const ways[] = {"--baseline known.json", "--base HEAD"};
    for (size_t i = 0; i < COUNT_OF(ways); i++)
        assert_string_equal(
            sandbox_run(*state,
                        "dflint check --select null-comparison --format concise %s | cut -d: -f2",
                        ways[i])
                .out,
            "3\n");
}

static void factories_that_differ_in_case_keep_their_entries(void **state) {
    copy_demo(*state, "Sales");
    // Some file systems take the two for one.
    if (sandbox_run(*state, "test -e sales").status == 0)
        skip();
    copy_demo(*state, "sales");
    RUN_OK(*state, "dflint baseline Sales sales --output b.json");
    Str both = sandbox_read(*state, "b.json");
    RUN_OK(*state, "dflint baseline sales --output b.json");
    assert_string_equal(sandbox_read(*state, "b.json").bytes, both.bytes);
    RUN_OK(*state, "dflint baseline Sales sales --ignore sort-before-join --output b.json");
    assert_string_equal(sandbox_read(*state, "b.json").bytes, both.bytes);
    Ran ran = sandbox_run(*state, "dflint check Sales sales --baseline b.json");
    assert_status(ran, 0);
    assert_string_equal(ran.err, "");
}

static void a_factory_takes_entries_in_another_case_only_when_renamed(void **state) {
    copy_demo(*state, "Sales");
    if (sandbox_run(*state, "test -e sales").status == 0)
        skip();
    RUN_OK(*state, "dflint baseline Sales --output b.json");
    copy_demo(*state, "sales");
    assert_status(sandbox_run(*state, "dflint check sales --baseline b.json"), 1);
    RUN_OK(*state, "rm -r Sales && dflint check sales --baseline b.json");
    RUN_OK(*state, "ln -s sales Sales && dflint check sales --baseline b.json");
    RUN_OK(*state,
           "dflint baseline sales --output b.json && ! grep '\"factory\": *\"Sales' b.json");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_baseline_survives_new_layout),
        SANDBOX_TEST(a_revision_serves_as_well),
        SANDBOX_TEST(a_new_finding_does_not_revive_an_old_one_that_shares_a_column),
        SANDBOX_TEST(the_config_names_it_from_any_folder),
        SANDBOX_TEST(one_more_than_the_count_is_new),
        SANDBOX_TEST(stale_entries_are_reported),
        SANDBOX_TEST(a_revision_is_read_from_within_a_hook),
        SANDBOX_TEST(recording_a_part_loses_nothing),
        SANDBOX_TEST(recording_some_rules_or_writing_a_report_loses_nothing),
        SANDBOX_TEST(branches_that_add_the_last_entry_merge),
        SANDBOX_TEST(what_cannot_be_read_is_refused),
        SANDBOX_TEST(a_name_that_equals_a_password_is_accepted),
        SANDBOX_TEST(the_new_one_of_two_alike_is_reported),
        SANDBOX_TEST(factories_that_differ_in_case_keep_their_entries),
        SANDBOX_TEST(a_factory_takes_entries_in_another_case_only_when_renamed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
