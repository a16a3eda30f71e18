// --fix, --unsafe-fixes and --diff.
#include "support/demo.h"
#include "support/test.h"

// The folder "a" holds the files. Git applies the patch there, and --fix works on a copy.
static void assert_patch_equals_fix(Sandbox *sandbox) {
    RUN_OK(sandbox, "cp -R a b && cp -R a original");
    assert_status(sandbox_run(sandbox, "cd a && " CHECK " --diff --unsafe-fixes > ../patch"), 1);
    RUN_OK(sandbox, "diff -r a original && cd a && git apply ../patch");
    RUN_OK(sandbox, FIX_ALL " --fail-on never b && diff -r a b");
    assert_string_equal(RUN_OK(sandbox, CHECK " --diff --unsafe-fixes a"), "");
    RUN_OK(sandbox, "rm -r a b original");
}

static void git_takes_the_patch_however_files_are_saved(void **state) {
    static const char *const resaves[] = {
        "cat",
        "awk '{printf \"%s\\r\\n\", $0}'",
        "{ printf '\\357\\273\\277'; cat; }",
        "{ cat; echo; }",
        "tr -d '\\n'",
        "{ printf '\\357\\273\\277'; tr -d '\\n'; }",
    };
    for (size_t i = 0; i < COUNT_OF(resaves); i++) {
        copy_demo(*state, "a");
        RUN_OK(*state, "for f in a/dataflow/* a/pipeline/*; do %s <$f >new; mv new $f; done",
               resaves[i]);
        assert_patch_equals_fix(*state);
    }
}

static void git_takes_the_patch_whatever_the_path(void **state) {
    static const char *const paths[] = {"a/my flows/one two.dsl", "a/données/売上.dsl",
                                        "a/é é/\"q\".dsl", "a/tab\there.dsl", "a/-dash.dsl"};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        sandbox_write(*state, paths[i], str(SORTED_JOIN));
    assert_patch_equals_fix(*state);
}

static void git_takes_the_patch_from_a_subfolder(void **state) {
    sandbox_write(*state, "adf/flow.dsl", str(SORTED_JOIN));
    RUN_OK(*state, "git init -q . && cd adf && " CHECK " --diff \"$PWD\" | git apply");
    assert_string_equal(sandbox_read(*state, "adf/flow.dsl").bytes, PLAIN_JOIN);
}

static void a_patch_that_git_will_refuse_is_announced(void **state) {
    sandbox_write(*state, "plain.dsl", str(SORTED_JOIN));
    RUN_OK(*state, "iconv -f UTF-8 -t UTF-16 plain.dsl > wide.dsl");
    assert_contains(sandbox_run(*state, CHECK " --diff wide.dsl").err, "wide.dsl is UTF-16");
    assert_contains(sandbox_run(*state, "mkdir in && cd in && " CHECK " --diff ../plain.dsl").err,
                    "../plain.dsl is outside the current folder");
    assert_lacks(sandbox_run(*state, CHECK " --diff plain.dsl").err, "git apply");
}

static void unsafe_fixes_wait_to_be_asked_for(void **state) {
    copy_demo(*state, ".");
    Ran ran = sandbox_run(*state, CHECK " --fix");
    assert_status(ran, 1);
    assert_contains(ran.out, "can be fixed with --fix --unsafe-fixes");
    assert_lacks(findings_in(*state, "."), "(safe fix)");
    assert_contains(sandbox_run(*state, CHECK " --unsafe-fixes").out, "[single-file-sink]");
    assert_lacks(sandbox_run(*state, FIX_ALL).out, "can be fixed");
    assert_lacks(findings_in(*state, "."), "safe fix)");
}

static void a_second_run_replaces_no_file(void **state) {
    copy_demo(*state, "f");
    const char *fix = "dflint check --fix --unsafe-fixes --fail-on never f";
    assert_contains(RUN_OK(*state, "%s", fix), "Applied ");
    const char *before = RUN_OK(*state, "ls -AiR f; cksum f/*/*");
    assert_lacks(before, ".dflint-");
    assert_lacks(RUN_OK(*state, "%s", fix), "Applied ");
    assert_string_equal(RUN_OK(*state, "ls -AiR f; cksum f/*/*"), before);
}

static void the_mode_is_kept(void **state) {
    sandbox_write(*state, "flow.dsl", str(SORTED_JOIN));
    RUN_OK(*state, "chmod 751 flow.dsl && umask 077 && " CHECK " --fix");
    assert_string_equal(sandbox_read(*state, "flow.dsl").bytes, PLAIN_JOIN);
    assert_contains(RUN_OK(*state, "ls -l flow.dsl"), "-rwxr-x--x");
}

static void only_named_files_are_rewritten(void **state) {
    copy_demo(*state, "f");
    assert_status(sandbox_run(*state, FIX_ALL " f/dataflow/StoreRanking.json"), 1);
    const char *changed = sandbox_run(*state, "diff -rq f \"$PROJECT\"/corpus/demo").out;
    assert_contains(changed, "StoreRanking.json");
    assert_int_equal(count_occurrences(changed, "\n"), 1);
}

static void diff_fails_on_what_does_not_parse(void **state) {
    static const char *const files[][2] = {
        {"a/dataflow/F.json", "{"},
        {"b/F.dfs", "source() ~> In\nIn filter(a >) ~> F\nF sink() ~> Out"},
        {"c/pipeline/P.json", "{\"name\": \"P\", \"properties\": {\"activities\": [{\"name\": "
                              "\"W\", \"type\": \"Wait\", "
                              "\"typeProperties\": {\"waitTimeInSeconds\": {\"type\": "
                              "\"Expression\", \"value\": \"@add(1,\"}}}]}}"}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        sandbox_write(*state, files[i][0], str(files[i][1]));
        Ran ran = sandbox_run(*state, "dflint check --diff %.1s", files[i][0]);
        assert_status(ran, 1);
        assert_string_equal(ran.out, "");
        assert_contains(ran.err, "does not parse");
    }
    assert_status(sandbox_run(*state, "dflint check --diff a b c --fail-on never"), 0);
    assert_status(sandbox_run(*state, "dflint check --diff a b c --ignore syntax-error"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(git_takes_the_patch_however_files_are_saved),
        SANDBOX_TEST(git_takes_the_patch_whatever_the_path),
        SANDBOX_TEST(git_takes_the_patch_from_a_subfolder),
        SANDBOX_TEST(a_patch_that_git_will_refuse_is_announced),
        SANDBOX_TEST(unsafe_fixes_wait_to_be_asked_for),
        SANDBOX_TEST(a_second_run_replaces_no_file),
        SANDBOX_TEST(the_mode_is_kept),
        SANDBOX_TEST(only_named_files_are_rewritten),
        SANDBOX_TEST(diff_fails_on_what_does_not_parse),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
