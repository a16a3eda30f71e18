// dflint diff on whole factories: what it compares, and which changes it puts first.
#include "support/sandbox.h"
#include "support/test.h"

// In these, ` stands for a double quote.
#define TO(name) "{`referenceName`:`" name "`}"
#define AFTER(name) "`dependsOn`:[{`activity`:`" name "`,`dependencyConditions`:[`Succeeded`]}]"
#define TABLE(name)                                                                                \
    "`type`:`AzureSqlTable`,`linkedServiceName`:" TO("Sql") ",`typeProperties`:{`table`:" name "}"

static const struct {
    const char *path;
    const char *properties;
} factory[] =
    {
        {"linkedService/Sql", "`type`:`AzureSqlDatabase`,`typeProperties`:{`server`:`db.invalid`,"
                              "`database`:`shop`,`password`:`Tr0ub4dor8`}"},
        {"dataset/Orders",
         TABLE("`Orders`") ",`schema`:[{`name`:`id`,`type`:`int`},"
                           "{`name`:`total`,`type`:`money`}],`folder`:{`name`:`Raw`}"},
        {"dataset/Facts", TABLE("`Facts`")},
        {"dataset/Any", TABLE("`@dataset().t`") ",`parameters`:{`t`:{`type`:`string`}}"},
        // clang-format off
    {"dataflow/Load",
     "`type`:`MappingDataFlow`,`typeProperties`:{"
     "`sources`:[{`name`:`In`,`dataset`:" TO("Orders") "}],"
     "`sinks`:[{`name`:`Out`,`dataset`:" TO("Facts") "}],"
     "`scriptLines`:[`source(output(id as long, total as double)) ~> In`,"
     "`In sink(truncate: false, mapColumn(id, amount = total)) ~> Out`]}"},
    {"pipeline/Main",
     "`parameters`:{`to`:{`type`:`string`,`defaultValue`:`Spare`}},`activities`:["
     "{`name`:`Stage`,`type`:`Copy`,`inputs`:[{`referenceName`:`Any`,`parameters`:{`t`:`Raw`}}],"
     "`outputs`:[" TO("Orders") "],`typeProperties`:{`sink`:{`type`:`AzureSqlSink`},"
     "`translator`:{`mappings`:[{`source`:{`name`:`a`},`sink`:{`name`:`id`}},"
     "{`source`:{`name`:`b`},`sink`:{`name`:`total`}}]}}},\n"
     "{`name`:`Pause`,`type`:`Wait`," AFTER("Stage") ",`typeProperties`:{`waitTimeInSeconds`:1}},\n"
     "{`name`:`Run`,`type`:`ExecuteDataFlow`," AFTER("Pause") ","
     "`typeProperties`:{`dataflow`:" TO("Load") "}},\n"
     "{`name`:`Publish`,`type`:`Copy`," AFTER("Run") ",`inputs`:[" TO("Facts") "],"
     "`outputs`:[{`referenceName`:`Any`,`parameters`:{"
     "`t`:`@concat(pipeline().globalParameters.area, pipeline().parameters.to)`}}],"
     "`typeProperties`:{`source`:{`sqlReaderQuery`:`select id,\\namount\\nfrom dbo.Facts\\n"
     "where id > 0\\nand id < 1000000\\nand id <> 77\\norder by id`}}}]"},
    {"trigger/Nightly",
     "`type`:`ScheduleTrigger`,`runtimeState`:`Started`,"
     "`pipelines`:[{`pipelineReference`:" TO("Main") ",`parameters`:{`to`:`Report`}}],"
     "`typeProperties`:{`recurrence`:{`frequency`:`Day`,`interval`:1,"
     "`startTime`:`2024-01-01T02:00:00Z`}}"},
        // clang-format on
        {"factory/shop", "`globalParameters`:{`area`:{`type`:`string`,`value`:`Eu`}}"},
        {"integrationRuntime/Big",
         "`type`:`Managed`,`typeProperties`:{`computeProperties`:{`location`:`West`}}"},
        {"dataflow/Query",
         "`type`:`WranglingDataFlow`,`typeProperties`:{`script`:`let a = 1 in a`}"},
        {"notebook/Clean", "`cells`:[{`source`:[`import os\\n`,`print(1)`]}]"},
        {"credential/Robot",
         "`type`:`ServicePrincipal`,`typeProperties`:{`password`:`Zx81Qw7kkP`}"},
        {"managedVirtualNetwork/default/managedPrivateEndpoint/Lake", "`groupId`:`dfs`"},
};

static Str with_quotes(Sandbox *sandbox, const char *text) {
    Str copy = arena_copy(&sandbox->arena, str(text));
    for (char *byte = (char *)copy.bytes; (byte = strchr(byte, '`'));)
        *byte = '"';
    return copy;
}

static void write_factory(Sandbox *sandbox) {
    Arena *arena = &sandbox->arena;
    for (size_t i = 0; i < COUNT_OF(factory); i++)
        sandbox_write(sandbox, arena_format(arena, "a/%s.json", factory[i].path),
                      with_quotes(sandbox, arena_format(arena, "{`name`:`%s`,`properties`:{%s}}",
                                                        strrchr(factory[i].path, '/') + 1,
                                                        factory[i].properties)));
}

// Compares the factory with a copy in which sed has edited some files.
static Ran edited(Sandbox *sandbox, const char *files, const char *script, const char *format) {
    sandbox_write(sandbox, "edit.sed", with_quotes(sandbox, script));
    return sandbox_run(sandbox,
                       "rm -rf b; cp -r a b && sed -i -f edit.sed b/%s.json && ! diff -r a b >log "
                       "|| exit 9; dflint diff a b --select sort-before-join --format %s",
                       files, format);
}

typedef struct {
    const char *files;
    const char *script;
    const char *expected;
} Edit;

// None of them may count as dangerous.
static void lists_every_kind_of_change(void **state) {
    static const Edit edits[] = {
        {"dataset/Orders", "s/money/real/",
         "  - column total, type: money\n  + column total, type: real\n"},
        {"dataset/Orders", "s/`int`}/&,{`name`:`day`,`type`:`date`}/",
         "Orders\n  + column day: date\n\n"},
        {"dataset/Orders", "s/`id`/`x`/;s/`total`/`id`/;s/`x`/`total`/",
         "+ order of schema: total, id\n"},
        {"pipeline/Main", "s/`b`/`c`/", "Stage\n    - mapped column total, source.name: b\n"},
        {"pipeline/Main", "s/Seconds`:1/Seconds`:`1`/", "+ waitTimeInSeconds: \"1\"\n"},
        {"pipeline/Main", "s/Pause/Rest/g", "Main\n  renamed activity Pause to Rest\n\n"},
        {"pipeline/Main", "s/`Spare`/[]/", "+ default of parameter to: []\n"},
        {"pipeline/Main", "s/id > 0/id > 5/;s/by id/by 2/",
         "Query, line 4:\n      - where id > 0\n      + where id > 5\n"
         "    source.sqlReaderQuery, line 7:\n      - order by id\n      + order by 2\n\n"},
        {"pipeline/Main",
         "s/`Wait`/`IfCondition`/;s/`waitTimeInSeconds`:1/`ifFalseActivities`:[{`name`:`N`}]/",
         "+ inside: Pause, if false\n"},
        {"dataflow/Load", "s/`sinks`:./&{`name`:`Unfinished`},/",
         "+ sinks[Unfinished]: Unfinished\n"},
        {"dataflow/Load", "s/`sinks`/`transformations`/", "+ listed in: transformations\n"},
        {"dataflow/Query", "s/a = 1/a = 2/", "data flow Query\n  - script: let a = 1 in a\n"},
        {"integrationRuntime/Big", "s/West/East/", "+ computeProperties.location: East\n"},
        {"factory/shop", "s/`area`/`n`:{`type`:`int`,`value`:3},&/",
         "factory shop\n  + global parameter n: int, 3\n"},
        {"notebook/Clean", "s/(1)/(2)/", "changed notebook Clean\n  - cell 1, source: import os"},
        {"managed*/*/*/Lake", "s/dfs/blob/", "changed private endpoint Lake\n  - groupId: dfs\n"},
        {"pipeline/Main", "2s/^/<<<<<<< ours\\n/",
         "+ text: does not parse\n  contents, line 2:\n    + <<<<<<< ours\n"},
        {"notebook/Clean", "s/.*/oops/", "+ text: does not parse\n"},
        {"linkedService/Sql", "s/4dor8/4dor9/",
         "password: what is masked as a secret has changed\n"},
        {"credential/Robot", "s/kkP/kkQ/", "password: what is masked as a secret has changed\n"},
        // The order still holds through the activities between.
        {"pipeline/Main", "s/`activity`:`Run`/`activity`:`Stage`},{&/", "+ dependency on Stage"},
        {"*/*", "s/`Sql`/`Db`/", "renamed linked service Sql to Db\n"},
    };
    write_factory(*state);
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        Ran ran = edited(*state, edits[i].files, edits[i].script, "text");
        assert_status(ran, 1);
        assert_contains(ran.out, edits[i].expected);
        assert_lacks(ran.out, "! ");
    }
}

static void layout_is_no_difference(void **state) {
    static const Edit edits[] = {
        {"*/*", "s/`:/` :\\r\\n\\t/g"},
        {"*/*", "s/^{`name`:`[A-Za-z]*`,`properties`:{/"
                "&`lastPublishTime`:`2024`,`annotations`:[],`description`:``,/"},
        {"*/*", "1s/^{/{`etag`:`1`,`type`:null,/"},
        {"dataset/Orders", "s/\\(`name`:`id`\\),\\(`type`:`int`\\)/\\2,\\1/"},
        {"dataset/Any", "s/`@dataset().t`/{`value`:&,`type`:`Expression`}/"},
        {"pipeline/Main", "2{h;d};3G"},
        {"pipeline/Main", "s/Seconds`:1/&.0/"},
        {"pipeline/Main", "s/`typeProperties`:{\\(`wait[^}]*\\)}/\\1/"},
        {"dataflow/Load", "s/`scriptLines`:./`script`:/;s/In`,`In/In In/;s/Out`]/Out`/"},
    };
    write_factory(*state);
    for (size_t i = 0; i < COUNT_OF(edits); i++)
        assert_status(edited(*state, edits[i].files, edits[i].script, "text"), 0);
}

#define WEEKLY "s/`Day`/`Week`,`schedule`:"
#define MONTHLY "s/`Day`/`Month`,`schedule`:"

static void puts_dangerous_changes_first(void **state) {
    static const Edit edits[] = {
        {"pipeline/Main", "s/`AzureSqlSink`/&,`preCopyScript`:`TRUNCATE TABLE Orders`/",
         "activity Stage of pipeline Main now empties table dbo.Orders"},
        {"dataflow/Load", "s/false/true/",
         "sink Out of data flow Load now empties table dbo.Facts"},
        {"dataset/Facts", "s/`table`:`Facts/&2/",
         "sink Out of data flow Load now writes table dbo.Facts2 (was table dbo.Facts), because "
         "dataset Facts changed"},
        {"linkedService/Sql", "s/shop/live/",
         "activity Stage of pipeline Main now writes table dbo.Orders in another database, because "
         "linked service Sql changed"},
        {"trigger/Nightly", "s/Report/Live/",
         "activity Publish of pipeline Main now writes table dbo.EuLive (was table dbo.EuReport), "
         "because trigger Nightly changed"},
        {"factory/shop", "s/Eu/Us/",
         "activity Publish of pipeline Main now writes table dbo.UsReport (was table "
         "dbo.EuReport), because the global parameters changed"},
        {"dataflow/Load", "s/, amount = total//",
         "sink Out of data flow Load no longer writes column amount of table dbo.Facts, which is "
         "read by activity Publish of pipeline Main"},
        {"pipeline/Main", "s/`total`/`sum`/",
         "activity Stage of pipeline Main no longer writes column total of table dbo.Orders, which "
         "is read by data flow Load"},
        {"dataset/Orders", "s/`total`/`sum`/",
         "dataset Orders no longer declares column total of table dbo.Orders, which is read by "
         "data flow Load"},
        {"trigger/Nightly", "s/Day/Minute/",
         "trigger Nightly now fires every minute (was every day at 02:00)"},
        {"trigger/Nightly",
         WEEKLY "{`weekDays`:[`Friday`,`Monday`],`hours`:[18,6],`minutes`:[5]}/;s/:1,/:2,/",
         "trigger Nightly now fires every 2 weeks on Monday and Friday at 06:05 and 18:05 (was "
         "every day at 02:00)"},
        {"trigger/Nightly", MONTHLY "{`monthlyOccurrences`:[{`day`:`Friday`,`occurrence`:-1}]}/",
         "trigger Nightly now fires every month on the last Friday at 02:00 (was every day at "
         "02:00)"},
        {"trigger/Nightly", "s/`Day`/`Year`/",
         "the frequency of trigger Nightly is now Year (was Day)"},
        {"trigger/Nightly", "s/Started/Stopped/", "trigger Nightly is now stopped"},
        {"pipeline/Main", "3s/`Pause`/`Stage`/",
         "activity Run of pipeline Main no longer waits for Pause"},
        {"pipeline/Main", "2d;3s/`dependsOn[^}]*}],//",
         "activity Run of pipeline Main no longer waits for Stage"},
        {"pipeline/Main", "2s/Succeeded/Completed/",
         "activity Pause of pipeline Main now runs when Stage ends as Completed (was Succeeded)"},
    };
    Sandbox *sandbox = *state;
    write_factory(sandbox);
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        Ran ran = edited(sandbox, edits[i].files, edits[i].script, "text");
        Str rest = str(ran.out);
        assert_string_equal(arena_copy(&sandbox->arena, str_next_field(&rest, '\n')).bytes,
                            arena_format(&sandbox->arena, "! %s", edits[i].expected));
    }
    Ran ran = sandbox_run(
        sandbox,
        "rm a/trigger/*; rm -r b; cp -r a b; sed -i s/Spare/Live/ b/pipeline/*; dflint diff a b");
    assert_contains(ran.out, "now writes table dbo.EuLive (was table dbo.EuSpare)\n");
}

// Such a pipeline is looked into only when something around it changed.
static void an_unchanged_pipeline_without_flows_is_affected(void **state) {
    static const Edit edits[] = {
        {"dataset/Orders", "s/`table`:`Orders/&2/", "because dataset Orders changed\n"},
        {"linkedService/Sql", "s/shop/live/", "because linked service Sql changed\n"},
        {"trigger/Nightly", "s/Report/Live/", "because trigger Nightly changed\n"},
        {"factory/shop", "s/Eu/Us/", "because the global parameters changed\n"},
    };
    write_factory(*state);
    assert_status(sandbox_run(*state, "rm -r a/dataflow && sed -i 3d a/pipeline/Main.json"), 0);
    for (size_t i = 0; i < COUNT_OF(edits); i++)
        assert_contains(edited(*state, edits[i].files, edits[i].script, "text").out,
                        edits[i].expected);
}

// Each folder holds the one file in which it differs from base.
static void explains_changes_as_studio_saves_them(void **state) {
    static const struct {
        const char *folder;
        const char *risk;
        const char *change;
    } cases[] = {
        {"copy-truncates", "! activity Cp of pipeline Main now empties table dbo.Orders\n",
         "    + sink.preCopyScript: TRUNCATE TABLE dbo.Orders\n"},
        {"linked-service-db", "! sink Out of data flow Load now writes table dbo.Fact in another",
         "  - database: d\n  + database: prod\n"},
        {"trigger-every-minute", "! trigger Nightly now fires every minute",
         "  - schedule: every day at 00:00\n  + schedule: every minute\n"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Ran ran = sandbox_run(*state,
                              "d=$PROJECT/tests/data/diff; rm -rf b; cp -r \"$d/base\" b; "
                              "cp -r \"$d/%s/.\" b; dflint diff \"$d/base\" b",
                              cases[i].folder);
        assert_status(ran, 1);
        assert_contains(ran.out, cases[i].risk);
        assert_contains(ran.out, cases[i].change);
        assert_contains(ran.out, "\n1 resource changed, 0 added, 0 removed;");
    }
}

static void two_unknown_names_may_differ(void **state) {
    write_factory(*state);
    sandbox_run(*state, "sed -i 's/table\":\"Facts/schema\":\"@guid()\",\"table\":\"@guid()/' "
                        "a/dataset/Facts.json");
    Ran ran = edited(*state, "dataset/Facts", "s/@guid()/@{guid()}-/", "text");
    assert_contains(ran.out, "now writes a table of unknown name (perhaps not the same as before)");
}

static void an_unread_column_is_no_danger(void **state) {
    write_factory(*state);
    Ran ran = edited(*state, "*/*", "s/, amount = total//;s/,.namount//", "text");
    assert_contains(ran.out, "- column amount: double\n");
    assert_lacks(ran.out, "no longer writes column amount of table dbo.Facts");
}

static void every_format_has_all_of_it(void **state) {
    static const struct {
        const char *format;
        const char *in_order[6];
    } cases[] = {
        {"text",
         {"now empties", "now fires", "dataflow/Load", "masked as a secret", "+ where id > 5",
          "+ folder: Cooked"}},
        {"markdown",
         {"now empties", "now fires", "dataflow/Load", "masked as a secret", "line 4:", "Cooked"}},
        {"json",
         {"\"emptied\"", "now fires", "credential/Robot", "\"secret_changed\"", "\"new_line\"",
          "Cooked"}},
    };
    write_factory(*state);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Ran ran = edited(*state, "*/*",
                         "s/`name`:`Raw`/`name`:`Cooked`/;s/Day/Hour/;s/false/true/;s/kkP/kkQ/;s/"
                         "4dor8/4dor9/;s/id > 0/id > 5/",
                         cases[i].format);
        assert_lacks(ran.out, "Zx81");
        assert_lacks(ran.out, "Tr0ub");
        for (size_t part = 0; part < COUNT_OF(cases[i].in_order); part++) {
            assert_contains(ran.out, cases[i].in_order[part]);
            ran.out = strstr(ran.out, cases[i].in_order[part]);
        }
    }
}

// An "x" goes at the start of each string in turn, keys included.
static void no_string_goes_unseen(void **state) {
    Sandbox *sandbox = *state;
    write_factory(sandbox);
    for (size_t i = 0; i < COUNT_OF(factory); i++) {
        size_t quotes = 0;
        for (const char *byte = factory[i].properties; *byte; byte++)
            quotes += *byte == '`';
        Ran ran = sandbox_run(sandbox,
                              "f=%s.json; mkdir -p \"b/${f%%/*}\"; for n in $(seq 7 2 %zu); do "
                              "tr -d '\\n' <a/$f | sed \"s/\\\"/&x/$n\" >b/$f; "
                              "dflint diff a/$f b/$f >log; test $? = 1 || cat b/$f; done",
                              factory[i].path, quotes + 6);
        assert_string_equal(ran.out, "");
    }
}

static void a_long_line_is_cut_to_its_changes(void **state) {
    Ran ran = sandbox_run(*state,
                          "echo \"source(query: 'select $(seq -s ', ' 3000)') ~> In\" >a.dsl; "
                          "sed 's/ 7,/ seven,/;s/ 2500,//' a.dsl >b.dsl; dflint diff a.dsl b.dsl");
    assert_contains(ran.out, "6, seven, 8");
    assert_contains(ran.out, "2499, 2501");
    assert_true(strlen(ran.out) < 700);
}

static void compares_the_rest_of_a_template(void **state) {
    sandbox_write(*state, "a/arm.json",
                  with_quotes(*state,
                              "{`parameters`:{`env`:{`defaultValue`:`dev`}},`resources`:["
                              "{`name`:`f/P`,`type`:`Microsoft.DataFactory/factories/pipelines`,"
                              "`condition`:true,`properties`:{`activities`:[]}},"
                              "{`name`:`f/C`,`type`:`Microsoft.DataFactory/factories/credentials`,"
                              "`properties`:{`type`:`ManagedIdentity`}}]}"));
    Ran ran = edited(*state, "arm", "s/dev/live/;s/true/false/;s/Managed/Other/", "text");
    assert_contains(ran.out, "+ default of parameter env: live\n");
    assert_contains(ran.out, "+ resources[f/C].properties.type: OtherIdentity\n");
    assert_contains(ran.out, "changed pipeline P\n  - condition: true\n");
}

static void says_what_it_did_not_compare(void **state) {
    Ran ran = sandbox_run(*state, "mkdir a b; dflint diff a b");
    assert_status(ran, 2);
    assert_contains(ran.err, "found no Data Factory or Synapse files to compare in a or b\n");
    assert_string_equal(ran.out, "");
    assert_status(
        sandbox_run(*state, "echo {} | tee a/package.json >b/package.json; dflint diff a b"), 2);
    assert_status(sandbox_run(*state, "echo [] >b/package.json; dflint diff a b"), 2);
    assert_status(sandbox_run(*state, "echo [1] >c.json; dflint diff c.json b/package.json"), 1);
    write_factory(*state);
    ran = sandbox_run(*state, "cp -r a/*/ b; echo '{\"exclude\":[\"trigger\"]}' >b/.dflint.json; "
                              "sed -i s/Day/Hour/ b/trigger/*; dflint diff a b");
    assert_status(ran, 0);
    assert_string_equal(ran.out, "Did not compare 1 changed file that the config excludes.\n");
    ran = sandbox_run(*state, "dflint diff a/trigger b/trigger");
    assert_status(ran, 2);
    assert_contains(ran.err, "that the config does not exclude");
    ran = sandbox_run(*state, "mv b/dataset/Any.json b/dataset/Other.json; dflint diff a b");
    assert_contains(ran.out, "- file: dataset/Any.json\n  + file: dataset/Other.json\n");
}

static void case_counts_in_a_path_but_not_in_a_table(void **state) {
    write_factory(*state);
    assert_lacks(edited(*state, "dataset/Facts", "s/table`:`Facts/table`:`FACTS/", "text").out,
                 "now writes");
    sandbox_run(*state, "sed -i 's/table\":\"Facts/folderPath\":\"Sales/' a/dataset/Facts.json");
    assert_contains(edited(*state, "dataset/Facts", "s/Sales/sales/", "text").out,
                    "now writes folder sales/ (was folder Sales/)");
}

static void a_finding_that_a_copy_repeats_counts_once(void **state) {
    sandbox_write(
        *state, "a/adf/dataflow/F.json",
        with_quotes(*state,
                    "{`name`:`F`,`properties`:{`type`:`MappingDataFlow`,`typeProperties`:{`script`:"
                    "`source(output(n as long)) ~> A A filter(n > 0) ~> B B sink() ~> C`}}}"));
    static const char *const places[] = {"adf", "out"};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        assert_status(
            sandbox_run(
                *state,
                "rm -rf b c a/*/ARM* && mkdir -p a/out && sed "
                "'s|^{|{\"resources\":[{\"type\":\"Microsoft.DataFactory/factories/dataflows\",|; "
                "s|$|]}|' a/adf/dataflow/F.json >a/%s/ARMTemplateForFactory.json && cp -r a b && "
                "cp -r a c && sed -i 's/n > 0/n == null()/' b/*/ARM* b/adf/*/F.json c/*/ARM*",
                places[i]),
            0);
        assert_string_equal(
            sandbox_run(*state, "for pair in 'a b' 'b a' 'a c'; do dflint diff $pair --select "
                                "null-comparison --format json | jq -jc '[.[] | (.introduced + "
                                ".resolved)[] as $f | .path[-6:]]'; done")
                .out,
            "[\"F.json\"][\"F.json\"][\"y.json\"]");
    }
}

static void a_call_that_still_waits_is_no_danger(void **state) {
    write_factory(*state);
    sandbox_write(
        *state, "a/pipeline/Outer.json",
        with_quotes(
            *state,
            "{`name`:`Outer`,`properties`:{`activities`:[{`name`:`Call`,`type`:`ExecutePipeline`,`"
            "typeProperties`:{`waitOnCompletion`:true,`pipeline`:" TO("Main") "}}]}}"));
    const char *danger = "! activity Call of pipeline Outer no longer waits";
    assert_contains(edited(*state, "pipeline/Outer", "s/true/false/", "text").out, danger);
    assert_contains(edited(*state, "pipeline/Outer", "s/`wait[^,]*,//", "text").out, danger);
    Ran ran = edited(*state, "pipeline/Outer", "s/true/`true`/", "text");
    assert_status(ran, 1);
    assert_lacks(ran.out, danger);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(lists_every_kind_of_change),
        SANDBOX_TEST(layout_is_no_difference),
        SANDBOX_TEST(puts_dangerous_changes_first),
        SANDBOX_TEST(an_unchanged_pipeline_without_flows_is_affected),
        SANDBOX_TEST(explains_changes_as_studio_saves_them),
        SANDBOX_TEST(two_unknown_names_may_differ),
        SANDBOX_TEST(an_unread_column_is_no_danger),
        SANDBOX_TEST(every_format_has_all_of_it),
        SANDBOX_TEST(no_string_goes_unseen),
        SANDBOX_TEST(a_long_line_is_cut_to_its_changes),
        SANDBOX_TEST(compares_the_rest_of_a_template),
        SANDBOX_TEST(says_what_it_did_not_compare),
        SANDBOX_TEST(case_counts_in_a_path_but_not_in_a_table),
        SANDBOX_TEST(a_finding_that_a_copy_repeats_counts_once),
        SANDBOX_TEST(a_call_that_still_waits_is_no_danger),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
