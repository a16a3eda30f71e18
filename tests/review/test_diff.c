// dflint diff, between files, folders and Git revisions.
#include "support/sandbox.h"
#include "support/test.h"

#define SOURCE "source(output(a as long, b as string)) ~> In "
#define DEMO "cp -r \"$PROJECT/corpus/demo\" "
#define COMMITTED_DEMO DEMO "adf && git init -q && git add -A && git commit -qm one && "

static Ran compared(Sandbox *sandbox, const char *before, const char *after, const char *format) {
    sandbox_write(sandbox, "old.dsl", str(before));
    sandbox_write(sandbox, "new.dsl", str(after));
    return sandbox_run(sandbox, "dflint diff old.dsl new.dsl --select sort-before-join --format %s",
                       format);
}

static void assert_lists(Sandbox *sandbox, const char *before, const char *after,
                         const char *lines) {
    Ran ran = compared(sandbox, before, after, "text");
    assert_status(ran, 1);
    assert_contains(ran.out, arena_format(&sandbox->arena, "data flow new\n%s\n1 resource", lines));
}

static void ignores_layout_comments_and_order(void **state) {
    assert_status(compared(*state, SOURCE "In sink(x: 1, y: 'a\r\nb') ~> Out",
                           "/* c */ {In} sink(y:'a\nb',\nx:1)~>Out " SOURCE, "text"),
                  0);
    Ran ran = sandbox_run(*state, "for f in \"$PROJECT\"/corpus/demo/dataflow/*; do dflint show "
                                  "\"$f\" >s.dsl && dflint diff \"$f\" s.dsl || exit 1; done");
    assert_status(ran, 0);
}

static void a_rename_rewires_nothing(void **state) {
    assert_lists(*state, SOURCE "In filter(In@a > 1) ~> F F derive(c = byName('a', 'F')) ~> D",
                 "source(output(a as long, b as string)) ~> Src Src filter(Src@a > 1) ~> G "
                 "G derive(c = byName('a', 'G')) ~> D",
                 "  renamed source In to Src\n  renamed filter F to G\n");
    assert_lists(*state, SOURCE "In filter(a > 1) ~> F F sink() ~> Out",
                 SOURCE "In filter(a > 2) ~> G G sink() ~> Out",
                 "  renamed filter F to G\n    - condition: a > 1\n    + condition: a > 2\n");
}

static void lists_steps_parameters_and_columns(void **state) {
    assert_lists(*state, "parameters{p as long (1)}" SOURCE "In sort(asc(a)) ~> S S sink() ~> Out",
                 "parameters{p as long (2)}" SOURCE
                 "In derive(a = 'x', c = b) ~> D D sink() ~> Out",
                 "  - default of parameter p: (1)\n  + default of parameter p: (2)\n"
                 "  removed sort S\n  added derived column D\n    + inputs: In\n"
                 "    + expression a: 'x'\n    + expression c: b\n"
                 "  changed sink Out\n    - inputs: S\n    + inputs: D\n"
                 "    - column a: long\n    + column a: string\n    + column c: string\n");
    assert_lists(*state, SOURCE "In sort(asc(a), asc(b)) ~> S",
                 SOURCE "In sort(asc(b), asc(a)) ~> S",
                 "  changed sort S\n    - order: asc(a), asc(b)\n    + order: asc(b), asc(a)\n");
}

static void never_calls_broken_script_unchanged(void **state) {
    assert_status(compared(*state, SOURCE "In filter(a >", SOURCE "In filter(b >", "text"), 1);
}

static void lists_fixes_between_folders(void **state) {
    Ran ran = sandbox_run(*state, DEMO "a && " DEMO "b && dflint diff a b");
    assert_status(ran, 0);
    ran = sandbox_run(*state, "dflint check --fix b >log; sed -i "
                              "'s/\"coreCount\": [0-9]*/\"coreCount\": 272/' b/pipeline/*; "
                              "dflint diff a b");
    assert_status(ran, 1);
    assert_contains(ran.out, "  removed sort ByCustomer\n");
    assert_contains(ran.out, "  resolves warning: sort \"ByCustomer\"");
    assert_contains(ran.out, "    + compute.coreCount: 272\n");
    assert_contains(sandbox_run(*state, "dflint diff b a").out, "introduces warning: sort \"ByC");
    ran = sandbox_run(*state, "echo '{\"ignore\":[\"sort-before-join\"]}' >b/.dflint.json; "
                              "dflint diff a b");
    assert_lacks(ran.out, "[sort-before-join]");
}

static void lists_the_loop_around_a_flow(void **state) {
    sandbox_write(*state, "a.json",
                  str("{\"name\":\"P\",\"properties\":{\"activities\":[{\"name\":\"Each\",\"type\":"
                      "\"ForEach\",\"typeProperties\":{\"batchCount\":4,\"activities\":["
                      "{\"name\":\"Run\",\"type\":\"ExecuteDataFlow\"}]}}]}}"));
    Ran ran = sandbox_run(*state, "sed s/4/9/ a.json >b.json; dflint diff a.json b.json");
    assert_contains(ran.out, "activity Each\n    - batchCount: 4\n");
}

static void compares_with_a_revision(void **state) {
    assert_status(sandbox_run(*state, COMMITTED_DEMO "dflint diff --base HEAD"), 0);
    Ran ran = sandbox_run(*state, "rm adf/dataflow/Orders.json; dflint diff --base HEAD");
    assert_contains(ran.out, "adf/dataflow/Orders.json: removed data flow Orders\n");
    assert_status(sandbox_run(*state, "dflint diff --base HEAD adf/dataflow/Orders.json"), 1);
    assert_status(sandbox_run(*state, "dflint diff --base HEAD adf/dataset"), 0);
    ran = sandbox_run(*state, "git checkout -q . && mv adf moved && dflint diff --base HEAD");
    assert_contains(ran.out, "adf/dataflow/Orders.json: removed data flow Orders\n");
    assert_contains(ran.out, "moved/dataflow/Orders.json: added data flow Orders\n");
    assert_status(sandbox_run(*state, "dflint diff --base nowhere"), 2);
    assert_status(sandbox_run(*state, "dflint diff --base HEAD nowhere"), 2);
    assert_status(sandbox_run(*state, "dflint diff moved"), 2);
}

static void line_ends_are_no_difference(void **state) {
    Ran ran = sandbox_run(*state, "printf 'source(\\n~> In\\n' >broken.dsl && " COMMITTED_DEMO
                                  "sed -i 's/$/\\r/' broken.dsl adf/*/*.json && "
                                  "dflint diff --base HEAD");
    assert_status(ran, 0);
    ran = sandbox_run(*state, "cp broken.dsl other.dsl && dflint diff --base HEAD");
    assert_contains(ran.out, "added data flow other");
    assert_lacks(ran.out, "broken.dsl");
    assert_status(sandbox_run(*state, "echo x >>broken.dsl; dflint diff --base HEAD broken.dsl"),
                  1);
}

static void lists_findings_of_unchanged_flows(void **state) {
    Ran ran = sandbox_run(*state, COMMITTED_DEMO "git rm -q adf/dataset/CustomerTable.json && "
                                                 "dflint diff --base HEAD");
    assert_contains(ran.out, "unchanged data flow Orders\n  introduces error: ");
}

static void users_text_stays_text(void **state) {
    static const char *const formats[] = {"text", "markdown", "json"};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        Ran ran = compared(*state, SOURCE "In derive(c = 'Password=Tr0ub4dor8;') ~> D",
                           SOURCE "In derive(c = 'Password=Tr0ub4dor9;') ~> D "
                                  "D filter(b == '\n::error::') ~> {<img>```\x1b[2J##vso[x]}",
                           formats[i]);
        assert_contains(ran.out, "Password=");
        assert_lacks(ran.out, "Tr0ub4dor");
        assert_lacks(ran.out, "\x1b");
        assert_lacks(ran.out, "##vso[");
        assert_lacks(ran.out, "\n::");
        if (name_is(str(formats[i]), "markdown")) {
            assert_lacks(ran.out, "<img>");
            assert_contains(ran.out, "```mermaid\n");
        }
    }
}

static void a_comment_has_a_bounded_size(void **state) {
    sandbox_write(*state, "old.dsl", str(SOURCE));
    Ran ran = sandbox_run(*state, "{ cat old.dsl; seq 5000 | sed 's/.*/In filter(a > &) ~> F&/'; } "
                                  ">new.dsl; dflint diff old.dsl new.dsl --format markdown");
    assert_true(strlen(ran.out) < 65536);
    assert_contains(ran.out, "more lines, which `dflint diff` prints");
    assert_contains(ran.out, "</details>");
}

static void a_comment_cuts_no_secret_open(void **state) {
    Arena *arena = &((Sandbox *)*state)->arena;
    const char *old = SOURCE "In derive(c = 'Password=Zq7xKp9vLm2Rt4Wy8;') ~> D";
    Ran ran =
        compared(*state, old,
                 arena_format(arena, "%s D derive(d = 1) ~> {%0394d Zq7xKp9vLm2Rt4Wy8}", old, 0),
                 "markdown");
    assert_contains(ran.out, "0 *****...</code>");
    assert_lacks(ran.out, "Zq7");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(ignores_layout_comments_and_order),
        SANDBOX_TEST(a_rename_rewires_nothing),
        SANDBOX_TEST(lists_steps_parameters_and_columns),
        SANDBOX_TEST(never_calls_broken_script_unchanged),
        SANDBOX_TEST(lists_fixes_between_folders),
        SANDBOX_TEST(lists_the_loop_around_a_flow),
        SANDBOX_TEST(compares_with_a_revision),
        SANDBOX_TEST(line_ends_are_no_difference),
        SANDBOX_TEST(lists_findings_of_unchanged_flows),
        SANDBOX_TEST(users_text_stays_text),
        SANDBOX_TEST(a_comment_has_a_bounded_size),
        SANDBOX_TEST(a_comment_cuts_no_secret_open),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
