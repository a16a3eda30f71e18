// .dflint.json and suppression markers.
#include "support/sandbox.h"
#include "support/test.h"

#define FLOW(name, description)                                                                    \
    "{\"name\":\"" name "\",\"properties\":{\"type\":\"MappingDataFlow\",\"typeProperties\":{"     \
    "\"sources\":[{\"name\":\"In\"}],\"sinks\":[{\"name\":\"Out\",\"description\":\"" description  \
    "\"}],\"script\":\"source(partitionBy('hash', 1)) ~> In\\n"                                    \
    "In sink(partitionFileNames:['a.csv']) ~> Out\"}}}"

static Sandbox *factory(void **state) {
    Sandbox *sandbox = *state;
    sandbox_write(sandbox, "adf/dataflow/load.json", str(FLOW("load", "")));
    sandbox_write(sandbox, "adf/dataflow/export_bank.json", str(FLOW("export_bank", "")));
    return sandbox;
}

// "file severity rule" for each finding.
static Ran check(Sandbox *sandbox, const char *config, const char *flags) {
    sandbox_write(sandbox, ".dflint.json", str(config));
    return sandbox_run(sandbox,
                       "dflint check --format concise %s >found; status=$?; "
                       "sed -E 's|.*/([a-z_]*).json:[0-9:]* ([a-z]*):.*\\[(.*)\\]|\\1 \\2 \\3|' "
                       "found; exit $status",
                       flags);
}

static void chooses_rules_and_severities(void **state) {
    Sandbox *sandbox = factory(state);
    static const char *const cases[][3] = {
        {"{\"ignore\": [\"performance\"]}", "", ""},
        {"{\"select\": [\"single-partition\"], \"exclude\": [\"export_*\"]}", "",
         "load warning single-partition\n"},
        {"{\"exclude\": [\"adf/**/LOAD.json\"], \"rules\": {\"single-partition\": \"off\", "
         "\"single-file-sink\": \"note\"}}",
         "", "export_bank note single-file-sink\n"},
        {"{\"ignore\": [\"single-partition\"], \"overrides\": [{\"files\": "
         "[\"adf/dataflow/export_*\"], "
         "\"ignore\": [\"single-file-sink\"]}]}",
         "", "load warning single-file-sink\n"},
        {"{\"ignore\": [\"performance\"], \"rules\": {\"single-file-sink\": {\"severity\": "
         "\"error\"}}}",
         "adf/dataflow/load.json", "load error single-file-sink\n"},
        // Flags win, but an excluded file stays out even when a hook names it.
        {"{\"rules\": {\"single-partition\": \"off\"}, \"exclude\": [\"export_*\"]}",
         "--select single-partition adf/dataflow/*", "load warning single-partition\n"},
        {"{\"ignore\": [\"all\"]}", "--isolated --ignore single-partition adf/dataflow/load.json",
         "load warning single-file-sink\n"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(check(sandbox, cases[i][0], cases[i][1]).out, cases[i][2]);
}

static void a_folder_may_start_with_two_dots(void **state) {
    Sandbox *sandbox = factory(state);
    assert_status(sandbox_run(sandbox, "mv adf ..adf"), 0);
    assert_status(check(sandbox, "{}", "..adf"), 1);
    assert_string_equal(check(sandbox, "{\"exclude\": [\"..adf/dataflow\"]}", "..adf").out, "");
}

static void the_nearest_config_decides(void **state) {
    Sandbox *sandbox = factory(state);
    assert_status(check(sandbox, "\xef\xbb\xbf{\"fail-on\": \"error\"}", ""), 0);
    assert_status(check(sandbox, "{\"fail-on\": \"error\"}", "--fail-on warning"), 1);
    sandbox_write(sandbox, "adf/.dflint.json", str("{}"));
    assert_status(check(sandbox, "{\"fail-on\": \"error\"}", ""), 1);
    assert_status(check(sandbox, "{\"fail-on\": \"error\"}", "--config .dflint.json"), 0);
}

static void a_wrong_config_stops_the_run(void **state) {
    Sandbox *sandbox = factory(state);
    static const char *const cases[][2] = {
        {"{\"exlude\": []}", "did you mean \"exclude\"?"},
        {"{\"ignore\": [\"single-file-snk\"]}", "did you mean \"single-file-sink\"?"},
        {"{\"rules\": {\"style\": \"off\"}}", "one rule, not a group"},
        {"{\"rules\": {\"dead-step\": \"warn\"}}",
         "must be \"error\", \"warning\", \"note\" or \"off\""},
        {"{\"rules\": {\"dead-step\": {\"severty\": \"note\"}}}", "did you mean \"severity\"?"},
        {"{\"select\": \"all\"}", "must be a list of strings"},
        {"{\"exclude\": [\"a\\\\b\"]}", "has a backslash"},
        {"{\"overrides\": [{\"ignore\": []}]}", "needs \"files\""},
        {"{\"baseline\": \"none.json\"}", "could not read"},
        {"{\n\"select\": [],\n}", ".dflint.json:2:13: trailing comma"},
        {"[]", "expected an object"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Ran ran = check(sandbox, cases[i][0], "--fix --unsafe-fixes");
        assert_status(ran, 2);
        assert_contains(ran.err, cases[i][1]);
    }
    assert_string_equal(sandbox_read(sandbox, "adf/dataflow/load.json").bytes, FLOW("load", ""));
}

static void unclosed_markers_are_read_in_one_pass(void **state) {
    Sandbox *sandbox = *state;
    Buffer script = {0};
    buffer_print(&script,
                 "source(partitionBy('hash', 1)) ~> A /* dflint: ignore[single-partition] ");
    for (size_t i = 0; i < 400000; i++)
        buffer_print(&script, "dflint: ignore[ ");
    buffer_print(&script, "*/");
    sandbox_write(sandbox, "flow.dfs", buffer_finish(&script, &sandbox->arena));
    assert_status(sandbox_run(sandbox, "ulimit -t 5 && dflint check --select single-partition"), 0);
}

static void a_marker_silences_and_protects_its_step(void **state) {
    Sandbox *sandbox = *state;
    sandbox_write(sandbox, "dataflow/load.json",
                  str(FLOW("load", "For the bank. dflint: ignore[single-file-sink] agreed")));
    assert_string_equal(check(sandbox, "{}", "").out, "load warning single-partition\n");
    assert_status(check(sandbox, "{}", "--fix --unsafe-fixes"), 0);
    assert_contains(sandbox_read(sandbox, "dataflow/load.json").bytes, "partitionFileNames");
    assert_lacks(sandbox_read(sandbox, "dataflow/load.json").bytes, "partitionBy");
}

static void a_resource_marker_covers_all_its_steps(void **state) {
    Sandbox *sandbox = factory(state);
    sandbox_run(sandbox, "sed -i 's/\"type\"/\"description\":\"dflint: ignore[performance]\",&/' "
                         "adf/dataflow/load.json");
    assert_string_equal(
        check(sandbox, "{}", "").out,
        "export_bank warning single-partition\nexport_bank warning single-file-sink\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(chooses_rules_and_severities),
        SANDBOX_TEST(a_folder_may_start_with_two_dots),
        SANDBOX_TEST(the_nearest_config_decides),
        SANDBOX_TEST(a_wrong_config_stops_the_run),
        SANDBOX_TEST(unclosed_markers_are_read_in_one_pass),
        SANDBOX_TEST(a_marker_silences_and_protects_its_step),
        SANDBOX_TEST(a_resource_marker_covers_all_its_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
