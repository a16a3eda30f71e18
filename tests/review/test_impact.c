// dflint impact, on the factories in impact.cases. A case's title is the command's arguments.
#include "base/own_json.h"
#include "base/platform.h"
#include "support/case.h"
#include "support/sandbox.h"

static Cases cases_in(Arena *arena, const char *path) {
    Str text = {0};
    assert_null(file_read(arena, path, &text));
    return cases_parse(arena, NULL, text);
}

static void write_factory(Sandbox *sandbox, const Case *given) {
    sandbox_run(sandbox, "rm -rf f");
    CaseFiles files = case_files_of(&sandbox->arena, given->inputs);
    VEC_EACH (CaseFile, file, files)
        sandbox_write(sandbox, arena_format(&sandbox->arena, "f/%.*s", STR_ARG(file.path)),
                      file.bytes);
}

// Without places, indentation, empty lines and the legend.
static const char *essence_of(Arena *arena, Str output) {
    Buffer out = {0};
    while (output.length) {
        Str line = str_trim(str_next_field(&output, '\n'));
        size_t place = str_find(line, str("  (f/"));
        if (line.length && !str_starts_with(line, "\""))
            buffer_format(&out, "%.*s\n",
                          STR_ARG(place == STR_NOT_FOUND ? line : str_slice(line, 0, place)));
    }
    return buffer_finish(&out, arena).bytes;
}

static void lists_what_the_cases_expect(void **state) {
    Sandbox *sandbox = *state;
    Cases cases = cases_in(&sandbox->arena, "tests/review/impact.cases");
    assert_true(cases.count > 0);
    VEC_EACH (Case, given, cases) {
        write_factory(sandbox, &given);
        Ran ran = sandbox_run(sandbox, "dflint impact %.*s f", STR_ARG(given.title));
        assert_status(ran, 0);
        Buffer lines = {0};
        VEC_EACH (Str, line, given.expected)
            buffer_format(&lines, "%.*s\n", STR_ARG(line));
        const char *found = essence_of(&sandbox->arena, str(ran.out));
        if (strcmp(found, buffer_finish(&lines, &sandbox->arena).bytes) != 0)
            fail_msg("impact.cases:%zu gives\n%s", given.line, found);
    }
}

static void writes_json_and_mermaid(void **state) {
    Sandbox *sandbox = *state;
    write_factory(sandbox, cases_in(&sandbox->arena, "tests/review/impact.cases").items);
    json_t *entries = json_loads(
        sandbox_run(sandbox, "dflint impact dbo.Orders f --column status --format json").out, 0,
        NULL);
    json_t *expected =
        json_pack("{ss ss ss ss ss si sb ss ss si}", "kind", "data flow", "resource", "Clean",
                  "element", "Paid", "use", "filters", "path", "f/dataflow/Clean.json", "line", 34,
                  "certain", 1, "data", "dbo.Orders", "column", "status", "depth", 0);
    assert_true(json_equal(json_array_get(entries, 2), expected));
    json_decref(entries);
    json_decref(expected);
    const char *graph = sandbox_run(sandbox, "dflint impact dbo.Orders f --format mermaid").out;
    assert_contains(graph, "flowchart LR");
    assert_contains(graph, "Nightly");
}

static void refuses_what_the_factory_does_not_know(void **state) {
    Sandbox *sandbox = *state;
    write_factory(sandbox, cases_in(&sandbox->arena, "tests/review/impact.cases").items);
    Ran ran = sandbox_run(sandbox, "dflint impact dbo.Ordres f");
    assert_status(ran, 2);
    assert_contains(ran.err, "did you mean \"dbo.Orders\"?");
    assert_contains(sandbox_run(sandbox, "dflint impact dbo.Orders f --column amuont").err,
                    "no column \"amuont\"; did you mean \"amount\"?");
    assert_string_equal(sandbox_run(sandbox, "dflint impact dbo.Orders f --column AMOUNT").err, "");
    assert_string_equal(sandbox_run(sandbox, "dflint impact dbo.Facts f --column any").err, "");
    assert_status(sandbox_run(sandbox, "mkdir empty && dflint impact dbo.Orders empty"), 2);
}

static void keeps_names_as_text(void **state) {
    sandbox_write(*state, "pipeline/P.json",
                  str("{\"name\": \"P\", \"properties\": {\"activities\": [{\"name\": "
                      "\"##vso[x]\\u001b\", \"type\": \"Script\", \"typeProperties\": "
                      "{\"scripts\": [{\"text\": \"insert into [\\u001b##vso[a]]] select * from "
                      "Orders where password='Xk29fjq81Lm'\"}]}}]}}"));
    const char *const formats[] = {"text", "json", "mermaid"};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        Ran ran = sandbox_run(*state, "dflint impact Orders --format %s", formats[i]);
        assert_contains(ran.out, "vso");
        assert_lacks(ran.out, "##vso[");
        assert_lacks(ran.out, "\x1b");
        assert_lacks(ran.out, "Xk29");
    }
}

static void lineage_names_tables(void **state) {
    Sandbox *sandbox = *state;
    write_factory(sandbox, cases_in(&sandbox->arena, "tests/review/impact.cases").items);
    const char *text = sandbox_run(sandbox, "dflint lineage f/dataflow/Clean.json").out;
    assert_contains(text, "sink Silver (data/silver/)");
    assert_contains(text, "from Orders@amount (amount of dbo.Orders)");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(lists_what_the_cases_expect),
        SANDBOX_TEST(writes_json_and_mermaid),
        SANDBOX_TEST(refuses_what_the_factory_does_not_know),
        SANDBOX_TEST(keeps_names_as_text),
        SANDBOX_TEST(lineage_names_tables),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
