// Options, help, mistakes and exit statuses.
#include "base/version.h"
#include "support/demo.h"
#include "support/test.h"

static void help_and_version(void **state) {
    assert_string_equal(RUN_OK(*state, "dflint --version"), "dflint " DFLINT_VERSION "\n");
    assert_contains(RUN_OK(*state, "dflint --help"), "check [PATH...]");
    const char *help = RUN_OK(*state, "dflint check --help");
    assert_contains(help, "--unsafe-fixes");
    assert_string_equal(RUN_OK(*state, "dflint help check"), help);
    assert_status(sandbox_run(*state, "dflint"), 2);
}

static void mistakes_are_named_and_exit_2(void **state) {
    static const char *const cases[][2] = {
        {"chek", "did you mean \"check\"?"},
        {"help chek", "did you mean \"check\"?"},
        {"check --fixx", "did you mean --fix?"},
        {"check --fix=yes", "--fix takes no value"},
        {"check --help=yes", "--help takes no value"},
        {"check -é", "unknown option -"},
        {"check -z", "unknown option -z"},
        {"check --select", "--select needs a value"},
        {"check --select sort-befor-join", "\"sort-before-join\""},
        {"check --ignore nonsense", "--ignore: "},
        {"check --format xml", "not \"xml\""},
        {"check --fail-on fatal", "error|warning|note|never"},
        {"check --jobs 0", "--jobs takes a number"},
        {"check --jobs many", "--jobs takes a number"},
        {"check absent", "could not read absent: No such file"},
        {"check --fix ''", "a path is empty"},
        {"check . --stdin-filename a.json", "add \"-\""},
        {"check --output absent/report", "could not write absent/report"},
        {"rule sort-befor-join", "\"sort-before-join\""},
        {"rule a b", "usage: dflint rule"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Ran ran = sandbox_run(*state, "dflint %s", cases[i][0]);
        assert_status(ran, 2);
        assert_contains(ran.err, cases[i][1]);
        assert_string_equal(ran.out, "");
    }
}

static void demo_shows_every_founding_rule_and_each_is_explained(void **state) {
    Sandbox *sandbox = *state;
    Ran ran = sandbox_run(sandbox, "dflint check \"$PROJECT\"/corpus/demo");
    assert_status(ran, 1);
    const char *list = RUN_OK(sandbox, "dflint rule");
    for (Str names = str(FOUNDING_RULES); names.length;) {
        const char *name = arena_copy(&sandbox->arena, str_next_field(&names, ',')).bytes;
        assert_contains(ran.out, arena_format(&sandbox->arena, "[%s]: ", name));
        assert_contains(list, name);
        assert_contains(RUN_OK(sandbox, "dflint rule %s", name),
                        arena_format(&sandbox->arena, "# %s\n", name));
    }
}

static void clean_has_no_findings(void **state) {
    assert_contains(RUN_OK(*state, "dflint check --fail-on note \"$PROJECT\"/corpus/clean"),
                    "no findings");
}

static void rules_are_chosen_by_name_and_group(void **state) {
    static const char *const cases[][3] = {
        // The options, a rule that runs, and one that does not.
        {"--select sort-before-join", "[sort-before-join]", "[verbose-logging]"},
        {"--select correctness", "[staging-location-missing]", "[sort-before-join]"},
        {"--select all --ignore performance", "[staging-location-missing]", "[single-partition]"},
        {"--ignore 'verbose-logging, single-partition'", "[missing-staging]", "[single-partition]"},
        {"--select correctness --extend-select verbose-logging", "[verbose-logging]",
         "[sort-before-join]"},
        {"--select single-partition --select missing-staging", "[single-partition]",
         "[sort-before-join]"},
        {"--select sort-before-join --ignore performance", "[sort-before-join]",
         "[single-partition]"},
        {"--ignore all --extend-select sort-before-join", "[sort-before-join]",
         "[single-partition]"},
    };
    copy_demo(*state, ".");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Ran ran = sandbox_run(*state, "dflint check --format concise %s", cases[i][0]);
        assert_contains(ran.out, cases[i][1]);
        assert_lacks(ran.out, cases[i][2]);
    }
}

static void fail_on_sets_the_threshold(void **state) {
    static const struct {
        const char *options;
        int status;
    } cases[] = {
        {"sort-before-join", 1},
        {"sort-before-join --fail-on note", 1},
        {"sort-before-join --fail-on error", 0},
        {"staging-location-missing --fail-on error", 1},
        {"staging-location-missing --fail-on never", 0},
        {"sort-before-join --fail-on never . absent", 2},
        {"sort-before-join --fix", 0},
    };
    copy_demo(*state, ".");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_status(sandbox_run(*state, "dflint check --select %s", cases[i].options),
                      cases[i].status);
}

static void output_does_not_depend_on_jobs(void **state) {
    copy_demo(*state, "a");
    RUN_OK(*state, "for name in b c d e f g h; do cp -R a $name; done");
    static const char *const modes[] = {"", "--select all", "--format json",
                                        "--diff --unsafe-fixes"};
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        Ran one = sandbox_run(*state, "dflint check --jobs 1 %s", modes[i]);
        Ran many = sandbox_run(*state, "dflint check --jobs 8 %s", modes[i]);
        assert_contains(one.out, i ? "h/dataflow/Orders.json" : "a/dataflow/Orders.json");
        assert_string_equal(one.out, many.out);
        assert_string_equal(one.err, many.err);
    }
}

static void a_named_file_is_checked_within_its_factory(void **state) {
    copy_demo(*state, ".");
    // Only the dataset says that this sink is Synapse.
    Ran ran = sandbox_run(*state, "cd dataflow && " CHECK " SalesFacts.json");
    assert_contains(ran.out, "[missing-staging]");
    assert_lacks(ran.out, "Orders.json");
    ran = sandbox_run(*state, CHECK " --format concise dataflow/StoreRanking.json");
    assert_contains(ran.out, "pipeline/MorningReports.json:");
    assert_contains(ran.out, "[staging-location-missing]");
    assert_lacks(ran.out, "[verbose-logging]");
}

static void overlapping_paths_count_once(void **state) {
    copy_demo(*state, "f");
    assert_string_equal(
        sandbox_run(*state, CHECK " f ./f/ f/dataflow \"$PWD\"/f/dataflow/Orders.json").out,
        sandbox_run(*state, CHECK " f").out);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(help_and_version),
        SANDBOX_TEST(mistakes_are_named_and_exit_2),
        SANDBOX_TEST(demo_shows_every_founding_rule_and_each_is_explained),
        SANDBOX_TEST(clean_has_no_findings),
        SANDBOX_TEST(rules_are_chosen_by_name_and_group),
        SANDBOX_TEST(fail_on_sets_the_threshold),
        SANDBOX_TEST(output_does_not_depend_on_jobs),
        SANDBOX_TEST(a_named_file_is_checked_within_its_factory),
        SANDBOX_TEST(overlapping_paths_count_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
