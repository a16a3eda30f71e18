// dflint graph, on a pipeline and on a factory's data.
#include "base/limits.h"
#include "support/case_files.h"
#include "support/demo.h"
#include "support/test.h"

#define GRAPH "dflint graph --select syntax-error "
#define AFTER(name, condition) "{`activity`:`" name "`,`dependencyConditions`:[`" condition "`]}"
#define WAIT(name, after) "{`name`:`" name "`,`type`:`Wait`,`dependsOn`:[" after "]}"
#define SCRIPT(name, sql)                                                                          \
    "{`name`:`" name "`,`type`:`Script`,`linkedServiceName`:{`referenceName`:`sql`},"              \
    "`typeProperties`:{`scripts`:[{`text`:`" sql "`}]}}"

// A backtick stands for a double quote.
static void put(Sandbox *sandbox, const char *kind, const char *name, const char *text) {
    Arena *arena = &sandbox->arena;
    Buffer json = {0};
    for (; *text; text++)
        buffer_format(&json, "%c", *text == '`' ? '"' : *text);
    Section section = {str(kind), str(name), buffer_finish(&json, arena)};
    CaseFile file = case_file_of(arena, section, (Sections){0});
    sandbox_write(sandbox, arena_format(arena, "f/%.*s", STR_ARG(file.path)), file.bytes);
}

static void put_pipeline(Sandbox *sandbox, const char *activities) {
    put(sandbox, "linkedService", "sql", "{`type`:`AzureSqlDatabase`}");
    put(sandbox, "pipeline", "Main", arena_format(&sandbox->arena, "[%s]", activities));
}

// The same picture as Mermaid, Graphviz and SVG.
typedef struct {
    const char *mermaid, *dot, *svg;
} Drawings;

static Drawings draw(Sandbox *sandbox, const char *what) {
    Ran ran[] = {
        sandbox_run(sandbox, GRAPH "%s", what),
        sandbox_run(sandbox, GRAPH "%s --format dot", what),
        sandbox_run(sandbox,
                    GRAPH "%s --format svg >f.svg && xmllint --huge --noout f.svg && cat f.svg",
                    what),
    };
    for (size_t i = 0; i < COUNT_OF(ran); i++)
        assert_status(ran[i], 0);
    return (Drawings){ran[0].out, ran[1].out, ran[2].out};
}

static void a_pipeline_shows_its_conditions(void **state) {
    put_pipeline(
        *state,
        SCRIPT("Load", "insert into Totals select * from Orders") "," WAIT(
            "Next",
            AFTER("Load",
                  "Succeeded")) "," WAIT("Alarm",
                                         AFTER(
                                             "Load",
                                             "Failed")) "," WAIT("Tidy",
                                                                 AFTER(
                                                                     "Gone",
                                                                     "Completed")) ","
                                                                                   "{`name`:`Off`,`"
                                                                                   "type`:`Wait`,`"
                                                                                   "state`:`"
                                                                                   "Inactive`}");
    Drawings drawn = draw(*state, "f/pipeline/Main.json");
    assert_contains(drawn.mermaid,
                    "Load<br/>Script<br/>reads dbo#46;Orders<br/>writes dbo#46;Totals");
    assert_contains(drawn.mermaid, "n0 --> n1\n  n0 -->|\"failed\"| n2\n  linkStyle 1 ");
    assert_contains(drawn.mermaid, "n5[\"Gone<br/>no such activity here\"]");
    assert_contains(drawn.dot, "n5 -> n3 [weight=8, label=\"completed\"");
    assert_contains(drawn.dot, "Off\\nWait, inactive\", style=\"filled,dotted\"");
    assert_contains(drawn.svg, ">failed<");
    assert_contains(drawn.svg, "class=\"step faded\"");
    assert_string_equal(RUN_OK(*state, GRAPH "f --pipeline main"), drawn.mermaid);
    Ran ran = sandbox_run(*state, GRAPH "f --pipeline Mainn");
    assert_status(ran, 2);
    assert_contains(ran.err, "did you mean \"Main\"?");
}

static void branches_are_drawn_inside_their_activity(void **state) {
    put_pipeline(*state, "{`name`:`Choose`,`type`:`IfCondition`,`typeProperties`:{"
                         "`expression`:{`value`:`@true`,`type`:`Expression`},"
                         "`ifFalseActivities`:[" WAIT("No", "") "],`ifTrueActivities`:[" WAIT(
                             "Yes", "") "]}}," WAIT("Last", AFTER("Choose", "Succeeded")));
    Drawings drawn = draw(*state, "f --pipeline Main");
    assert_contains(drawn.mermaid,
                    "subgraph b2[\"if true\"]\n  direction LR\n  n2[\"Yes<br/>Wait\"]\n"
                    "  end\n  subgraph b1[\"if false\"]");
    assert_contains(drawn.mermaid, "n0 --> n3\n  n0 --- n2\n  n0 --- n1\n");
    assert_contains(drawn.dot, "Choose\\lIfCondition\\lif @true\\l");
    assert_contains(drawn.dot, "e0 -> n3 [weight=8, ltail=cluster_n0]");
    assert_int_equal(count_occurrences(drawn.svg, "class=\"inside\""), 2);
}

#define ALL AFTER("A", "Succeeded") "," AFTER("B", "Succeeded") "," AFTER("C", "Succeeded")

static void many_that_wait_for_many_share_a_junction(void **state) {
    put_pipeline(*state, WAIT("A", "") "," WAIT("B", "") "," WAIT("C", "") "," WAIT(
                             "X", ALL) "," WAIT("Y", ALL) "," WAIT("Z", ALL));
    const char *mermaid = RUN_OK(*state, GRAPH "f --pipeline Main");
    assert_contains(mermaid, "after all 3");
    assert_int_equal(count_occurrences(mermaid, "-->"), 6);
}

static void findings_are_named_on_their_activities(void **state) {
    put_pipeline(*state, SCRIPT("A", "select 1") "," WAIT("B", AFTER("Gone", "Succeeded")));
    const char *mermaid = RUN_OK(*state, "dflint graph f --pipeline Main");
    assert_contains(mermaid, "A<br/>Script\"");
    assert_contains(mermaid, "B<br/>Wait<br/>2 errors");
}

static void the_deepest_nesting_is_drawn(void **state) {
    enum { DEPTH = MAX_NESTING / 3 - 3 };
    put_pipeline(
        *state,
        expand_repeats(&((Sandbox *)*state)->arena,
                       str(arena_format(
                           &((Sandbox *)*state)->arena,
                           "‹%d×{`name`:`L`,`type`:`Until`,`typeProperties`:{`activities`:[›" WAIT(
                               "W", "") "‹%d×]}}›",
                           DEPTH, DEPTH)))
            .bytes);
    assert_int_equal(count_occurrences(draw(*state, "f --pipeline Main").svg, "<rect"), DEPTH + 1);
}

static void data_runs_from_source_to_target(void **state) {
    put_pipeline(
        *state,
        SCRIPT("Second", "insert into Totals select * from Facts") "," SCRIPT(
            "First",
            "insert "
            "into Facts "
            "select * "
            "from "
            "Orders") "," SCRIPT("Clear", "truncate table Scratch") "," SCRIPT("Call",
                                                                               "exec dbo.Refresh"));
    Drawings drawn = draw(*state, "f");
    static const char *const nodes[] = {"n0 [label=\"dbo.Orders\\ntable on sql\"",
                                        "n1 [label=\"First\\nScript in Main\"",
                                        "n2 [label=\"dbo.Facts",
                                        "n3 [label=\"Second",
                                        "n4 [label=\"dbo.Totals",
                                        "n5 [label=\"dbo.Refresh",
                                        "its data is not known",
                                        "lookups: dbo.Scratch."};
    for (size_t i = 0; i < COUNT_OF(nodes); i++)
        assert_contains(drawn.dot, nodes[i]);
    static const char *const edges[] = {"n0 --> n1", "n1 --> n2", "n2 --> n3", "n3 --> n4"};
    for (size_t i = 0; i < COUNT_OF(edges); i++)
        assert_contains(drawn.mermaid, edges[i]);
    assert_int_equal(count_occurrences(drawn.svg, "class=\"edge"), COUNT_OF(edges));
    assert_int_equal(count_occurrences(drawn.svg, "<rect"), 6);
}

static void an_unknown_name_joins_nothing(void **state) {
    put(*state, "dataset", "Any",
        "{`type`:`AzureSqlTable`,`linkedServiceName`:{`referenceName`:`sql`},"
        "`typeProperties`:{`table`:{`value`:`@guid()`,`type`:`Expression`}}}");
    put_pipeline(*state, "{`name`:`Move`,`type`:`Copy`,"
                         "`inputs`:[{`referenceName`:`Any`,`type`:`DatasetReference`}],"
                         "`outputs`:[{`referenceName`:`Any`,`type`:`DatasetReference`}]}");
    const char *mermaid = RUN_OK(*state, GRAPH "f");
    assert_contains(mermaid, "What is dashed is uncertain");
    assert_contains(mermaid, "n0 -.-> n1\n  n1 -.-> n2\n");
}

static void an_empty_picture_says_why(void **state) {
    put_pipeline(*state, "");
    assert_contains(draw(*state, "f").svg, "No flow or activity is seen to move rows");
    assert_contains(draw(*state, "f --pipeline Main").svg, "This pipeline has no activities.");
}

static void a_misspelt_rule_is_refused_for_a_folder_too(void **state) {
    put_pipeline(*state, "");
    Ran ran = sandbox_run(*state, GRAPH "f --select dead-stepp");
    assert_status(ran, 2);
    assert_contains(ran.err, "dead-stepp");
}

// Script i fills a table of schema `out<i % schemas>` from one of `in<i % schemas>`.
static void put_loads(Sandbox *sandbox, int count, int schemas) {
    Buffer list = {0};
    for (int i = 0; i < count; i++)
        buffer_format(&list, "%s" SCRIPT("S%d", "insert into out%d.T%d select * from in%d.T%d"),
                      i ? "," : "", i, i % schemas, i, i % schemas, i);
    put_pipeline(sandbox, buffer_finish(&list, &sandbox->arena).bytes);
}

static void work_that_is_alike_is_folded_past_the_limit(void **state) {
    put_loads(*state, MAX_UNFOLDED_BOXES / 3, 1);
    assert_int_equal(count_occurrences(draw(*state, "f").svg, "<rect"), MAX_UNFOLDED_BOXES);
    put_loads(*state, MAX_UNFOLDED_BOXES / 3 + 1, 1);
    Drawings drawn = draw(*state, "f");
    assert_contains(drawn.dot, "153 boxes are folded into 3");
    assert_contains(drawn.dot, "51 tables in in0\\non sql\\n- T0\\n- T1\\n- T2\\nand 48 more");
    assert_contains(drawn.mermaid, "51 Script activities");
}

static void data_in_many_schemas_gets_an_overview(void **state) {
    put_loads(*state, 1200, 30);
    assert_lacks(RUN_OK(*state, GRAPH "f"), "overview");
    put_loads(*state, 1200, 300);
    Drawings drawn = draw(*state, "f");
    assert_contains(
        drawn.dot,
        "folds 3600 boxes into 2, by folder, schema or store, and leaves out minor lines.");
    assert_contains(drawn.mermaid,
                    "1200 Script activities<br/>in Main<br/>also reads where it writes");
    assert_contains(drawn.svg, ">such as in0.T0<");
}

static void an_overview_counts_what_it_leaves_out(void **state) {
    Sandbox *sandbox = *state;
    Buffer list = {0};
    for (int i = 0; i < 100; i++) {
        put(sandbox, "linkedService", arena_format(&sandbox->arena, "db%d", i),
            "{`type`:`AzureSqlDatabase`}");
        buffer_format(
            &list,
            "%s{`name`:`S%d`,`type`:`Script`,`linkedServiceName`:{`referenceName`:`db%d`},"
            "`typeProperties`:{`scripts`:[{`text`:`insert into a.T select * from b.T`}]}}",
            i ? "," : "", i, i);
    }
    put_pipeline(sandbox, buffer_finish(&list, &sandbox->arena).bytes);
    const char *dot = RUN_OK(sandbox, GRAPH "f --format dot");
    assert_int_equal(count_occurrences(dot, "Script in Main"), MAX_OVERVIEW_WORK);
    assert_contains(dot, "leaves out 240 more");
}

#define HOSTILE "<b>\\`]|\\n::x\\u001b##vso[y]"

static void hostile_names_stay_text(void **state) {
    put_pipeline(*state,
                 "{`name`:`" HOSTILE "`,`type`:`Switch`,`typeProperties`:{`on`:`" HOSTILE "`,"
                 "`cases`:[{`value`:`" HOSTILE "`,`activities`:[" SCRIPT(
                     HOSTILE "2",
                     "insert into [<b>\\u001b##vso[a]]] select * from Orders where "
                     "password='Xk29fjq81Lm'") "]}]}}," WAIT("W", AFTER(HOSTILE "3", HOSTILE)));
    static const char *const subjects[] = {"f", "f --pipeline Main"};
    for (size_t i = 0; i < COUNT_OF(subjects); i++) {
        Drawings drawn = draw(*state, subjects[i]);
        assert_contains(drawn.mermaid, "#60;b#62;#34;#93;#124;");
        assert_lacks(drawn.mermaid, "<b>");
        assert_contains(drawn.dot, "<b>\\\"]|");
        assert_lacks(drawn.dot, "<b>\"");
        assert_contains(drawn.svg, "&lt;b&gt;&quot;]|");
        const char *outputs[] = {drawn.mermaid, drawn.dot, drawn.svg};
        for (size_t j = 0; j < COUNT_OF(outputs); j++) {
            assert_lacks(outputs[j], "##vso[");
            assert_lacks(outputs[j], "\n::");
            assert_lacks(outputs[j], "\x1b");
            assert_lacks(outputs[j], "Xk29");
        }
    }
}

static void a_secret_in_an_expression_is_not_drawn(void **state) {
    put_pipeline(
        *state,
        "{`name`:`Until`,`type`:`Until`,`typeProperties`:{`expression`:{`type`:`Expression`,"
        "`value`:`@equals(variables('v'), 'Server=db;User "
        "ID=me;Password=Xk29fjq81LmXk29fjq81Lm')`}}}");
    Drawings drawn = draw(*state, "f --pipeline Main");
    assert_contains(drawn.mermaid, "Until");
    assert_lacks(drawn.mermaid, "Xk2");
    assert_lacks(drawn.dot, "Xk2");
    assert_lacks(drawn.svg, "Xk2");
}

static void paths_that_differ_in_case_are_two(void **state) {
    put(*state, "dataset", "Any",
        "{`type`:`Binary`,`linkedServiceName`:{`referenceName`:`sql`},`parameters`:{`f`:{}},"
        "`typeProperties`:{`location`:{`container`:`raw`,`fileName`:`@dataset().f`}}}");
    put_pipeline(*state,
                 "{`name`:`Move`,`type`:`Copy`,"
                 "`inputs`:[{`referenceName`:`Any`,`parameters`:{`f`:`Sales.csv`}}],"
                 "`outputs`:[{`referenceName`:`Any`,`parameters`:{`f`:`sales.csv`}}]}," SCRIPT(
                     "Load", "insert into Totals select * from TOTALS"));
    const char *dot = RUN_OK(*state, GRAPH "f --format dot");
    assert_contains(dot, "raw/Sales.csv");
    assert_contains(dot, "raw/sales.csv");
    assert_int_equal(count_occurrences(dot, "Totals") + count_occurrences(dot, "TOTALS"), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_pipeline_shows_its_conditions),
        SANDBOX_TEST(branches_are_drawn_inside_their_activity),
        SANDBOX_TEST(many_that_wait_for_many_share_a_junction),
        SANDBOX_TEST(findings_are_named_on_their_activities),
        SANDBOX_TEST(the_deepest_nesting_is_drawn),
        SANDBOX_TEST(data_runs_from_source_to_target),
        SANDBOX_TEST(an_unknown_name_joins_nothing),
        SANDBOX_TEST(an_empty_picture_says_why),
        SANDBOX_TEST(a_misspelt_rule_is_refused_for_a_folder_too),
        SANDBOX_TEST(work_that_is_alike_is_folded_past_the_limit),
        SANDBOX_TEST(data_in_many_schemas_gets_an_overview),
        SANDBOX_TEST(an_overview_counts_what_it_leaves_out),
        SANDBOX_TEST(hostile_names_stay_text),
        SANDBOX_TEST(a_secret_in_an_expression_is_not_drawn),
        SANDBOX_TEST(paths_that_differ_in_case_are_two),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
