// The data that --format html carries. tests/browser tests the page itself.
#include "base/own_json.h"
#include "support/demo.h"
#include "support/test.h"

#define HTML CHECK " --format html --fail-on never"
#define SECRET "Tr0ub4dor77"

// The JSON of one of the page's data elements. The caller releases it.
static json_t *data_of(const char *page, const char *opening) {
    assert_contains(page, opening);
    Str rest = str(strstr(page, opening) + strlen(opening));
    return parse_or_fail(str_next_field(&rest, '<'));
}

static json_t *material_of(const char *page) {
    return data_of(page, "id=\"material-data\">");
}

static const json_t *view_part(const json_t *material, size_t finding, const char *key) {
    const json_t *view = json_array_get(json_object_get(material, "views"), finding);
    return json_object_get(json_array_get(view, 1), key);
}

static const char *first_hunk(const json_t *material, const char *side) {
    const json_t *hunk = json_array_get(view_part(material, 0, "hunks"), 0);
    assert_non_null(json_object_get(hunk, side));
    return json_string_value(json_object_get(hunk, side));
}

static void holds_the_findings_of_json_whatever_the_jobs(void **state) {
    copy_demo(*state, "a");
    copy_demo(*state, "b");
    const char *page = RUN_OK(*state, HTML " --jobs 1");
    assert_string_equal(page, RUN_OK(*state, HTML " --jobs 4"));
    assert_contains(page, "default-src 'none'");
    json_t *shown = data_of(page, "id=\"finding-data\">");
    json_t *found = parse_or_fail(str(RUN_OK(*state, CHECK " --format json --fail-on never")));
    json_t *material = material_of(page);
    assert_true(json_array_size(found) > 0);
    assert_true(json_equal(shown, found));
    assert_int_equal(json_array_size(json_object_get(material, "views")), json_array_size(found));
    json_decref(shown);
    json_decref(found);
    json_decref(material);
}

#define HEAD "source(output(id as integer)) ~> A"
#define MIDDLE "source(output(ref as integer)) ~> B"
#define SORT "A sort(asc(id, true)) ~> S"
#define JOIN ", B join(id == ref, joinType:'inner') ~> J"
#define SINK "J sink() ~> Out"
#define FLOW(member)                                                                               \
    "{\"name\": \"F\", \"properties\": {\"type\": \"MappingDataFlow\", \"typeProperties\": "       \
    "{" member "}}}"

static void shows_a_fix_as_script_however_the_file_keeps_it(void **state) {
    static const char *const files[][2] = {
        {"F.dsl", HEAD "\n" MIDDLE "\n" SORT "\nS" JOIN "\n" SINK},
        {"F.json", FLOW("\"script\": \"" HEAD "\\n" MIDDLE "\\n" SORT "\\nS" JOIN "\\n" SINK "\"")},
        {"G.json", FLOW("\"scriptLines\": [\"" HEAD "\",\n\"" MIDDLE "\",\n\"" SORT "\",\n\"S" JOIN
                        "\",\n\"" SINK "\"]")},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        sandbox_write(*state, files[i][0], str(files[i][1]));
        json_t *material = material_of(RUN_OK(*state, HTML " %s", files[i][0]));
        assert_string_equal(first_hunk(material, "before"), files[0][1]);
        assert_string_equal(first_hunk(material, "after"), HEAD "\n" MIDDLE "\nA" JOIN "\n" SINK);
        assert_int_equal(json_integer_value(json_array_get(view_part(material, 0, "range"), 0)), 2);
        json_decref(material);
    }
}

static void masks_secrets_in_script_excerpts_and_diffs(void **state) {
    sandbox_write(*state, "F.dsl",
                  str(HEAD "\nsource(output(ref as integer), password: '" SECRET "') ~> B\n" SORT
                           "\nS" JOIN "\n" SINK));
    sandbox_write(*state, "linkedService/L.json",
                  str("{\"name\": \"L\", \"properties\": {\"type\": \"AzureSqlDatabase\", "
                      "\"typeProperties\": {\"connectionString\": \"Password=" SECRET ";\"}}}"));
    const char *page = RUN_OK(*state, "dflint check --select all --format html --fail-on never");
    assert_lacks(page, SECRET);
    assert_contains(page, "password: '***********'");
    assert_contains(page, "Password=");
}

static void names_cannot_end_an_element_or_command_an_agent(void **state) {
    sandbox_write(*state, "<!--<b>.dsl",
                  str(HEAD "\n" MIDDLE "\nA sort(asc(id, true)) ~> {</script><b>##vso[a]\033}\n"
                           "{</script><b>##vso[a]\033}" JOIN "\n" SINK));
    const char *page = RUN_OK(*state, HTML);
    assert_contains(page, "\\u003c/script>\\u003cb>");
    assert_lacks(page, "<b>");
    assert_lacks(page, "<!--");
    assert_lacks(page, "##vso[");
    assert_lacks(page, "\033");
}

static size_t page_size_for_one_line(Sandbox *sandbox, size_t findings) {
    Buffer script = {0};
    buffer_print(&script, HEAD " " MIDDLE);
    for (size_t i = 0; i < findings; i++)
        buffer_format(&script, " " SORT "%zu S%zu" JOIN "%zu", i, i, i);
    sandbox_write(sandbox, "F.dsl", buffer_finish(&script, &sandbox->arena));
    const char *page = RUN_OK(sandbox, HTML);
    assert_int_equal(count_occurrences(page, "\"hunks\":"), findings);
    return strlen(page);
}

static void grows_in_step_with_the_findings_on_one_line(void **state) {
    assert_true(page_size_for_one_line(*state, 200) < 2 * page_size_for_one_line(*state, 100));
}

static const json_t *member_of_subject(const json_t *material, size_t index, const char *key) {
    return json_object_get(json_array_get(json_object_get(material, "subjects"), index), key);
}

static void holds_the_script_character_for_character(void **state) {
    static const char script[] =
        "/* \"\\\t\001\177 é😀\r\n*/" HEAD "\n" MIDDLE "\n" SORT "\nS" JOIN "\n" SINK " /*é*/";
    sandbox_write(*state, "F.dsl", str(script));
    json_t *material = material_of(RUN_OK(*state, HTML));
    assert_string_equal(json_string_value(member_of_subject(material, 0, "script")), script);
    json_decref(material);
}

static void holds_a_flow_that_only_a_pipelines_finding_names(void **state) {
    copy_demo(*state, "a");
    json_t *material = material_of(RUN_OK(
        *state, "dflint check --format html --fail-on never --select staging-location-missing"));
    assert_string_equal(json_string_value(member_of_subject(material, 1, "name")), "StoreRanking");
    const json_t *svg = json_object_get(member_of_subject(material, 1, "graph"), "svg");
    assert_int_equal(count_occurrences(json_string_value(svg), "step error"), 1);
    json_decref(material);
}

static const json_t *factory_part(const json_t *factories, const char *key) {
    return json_object_get(json_array_get(json_array_get(factories, 0), 0), key);
}

static void holds_the_estimate_of_cost_only_for_a_whole_factory(void **state) {
    copy_demo(*state, "a");
    json_t *whole = data_of(RUN_OK(*state, HTML " a"), "id=\"factory-data\">");
    json_t *bill = parse_or_fail(str(RUN_OK(*state, "dflint cost a --format json")));
    assert_true(json_array_size(json_object_get(bill, "flows")) > 0);
    assert_true(json_equal(json_object_get(factory_part(whole, "cost"), "flows"),
                           json_object_get(bill, "flows")));
    assert_non_null(json_object_get(factory_part(whole, "data"), "graph"));
    json_t *part = data_of(
        RUN_OK(*state,
               "dflint check --format html --select dead-step a/dataflow/StoreRanking.json"),
        "id=\"factory-data\">");
    assert_string_equal(json_string_value(factory_part(part, "name")), "a");
    assert_null(factory_part(part, "cost"));
    assert_null(factory_part(part, "data"));
    json_decref(whole);
    json_decref(bill);
    json_decref(part);
}

static void says_whether_files_differ_from_the_commit(void **state) {
    static const char *const cases[][2] = {
        {"touch adf/*/*.json && echo >adf/notes.txt && echo {} >other.json", "false"},
        {"sed -i '$!s/$/\\r/' adf/dataflow/Orders.json", "false"},
        {"echo >>adf/dataflow/Orders.json", "true"},
        {"echo >>adf/dataflow/Orders.json && git add -A", "true"},
        {"cp adf/dataflow/Orders.json adf/dataflow/New.json", "true"},
        {"git rm -q adf/trigger/Nightly.json", "true"},
    };
    copy_demo(*state, "adf");
    RUN_OK(*state, "git init -q . && git add -A && git commit -qm start");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(
            RUN_OK(*state,
                   "git reset -q --hard && git clean -qf && %s && " HTML
                   " adf | sed -n 's/.*\"has_edits\":\\([a-z]*\\).*/\\1/p' | tr -d '\\n'",
                   cases[i][0]),
            cases[i][1]);
}

// An escape that is right in JSON would break a line of CSS that starts with "::".
static void the_pages_own_text_is_not_taken_for_a_command(void **state) {
    copy_demo(*state, "a");
    const char *page = RUN_OK(*state, HTML);
    assert_lacks(page, ":\\u003a");
    assert_lacks(page, "#\\u0023");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(holds_the_findings_of_json_whatever_the_jobs),
        SANDBOX_TEST(shows_a_fix_as_script_however_the_file_keeps_it),
        SANDBOX_TEST(masks_secrets_in_script_excerpts_and_diffs),
        SANDBOX_TEST(names_cannot_end_an_element_or_command_an_agent),
        SANDBOX_TEST(grows_in_step_with_the_findings_on_one_line),
        SANDBOX_TEST(holds_the_script_character_for_character),
        SANDBOX_TEST(holds_a_flow_that_only_a_pipelines_finding_names),
        SANDBOX_TEST(holds_the_estimate_of_cost_only_for_a_whole_factory),
        SANDBOX_TEST(says_whether_files_differ_from_the_commit),
        SANDBOX_TEST(the_pages_own_text_is_not_taken_for_a_command),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
