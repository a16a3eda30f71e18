// The text that `dflint sql` prints for steps. It needs no Spark.
#include "spark/step_cases.h"
#include "support/demo.h"
#include "support/lone_flow.h"
#include "support/test.h"

static Ran sql_of(Sandbox *sandbox, const char *script, const char *options) {
    write_flow(sandbox, "Twice", "Flowlet", STEP_FLOWLET);
    write_flow(sandbox, "Main", "MappingDataFlow", script);
    return sandbox_run(sandbox, "dflint sql dataflow/Main.json %s", options);
}

static Ran sql_of_steps(Sandbox *sandbox, const char *steps, const char *options) {
    return sql_of(sandbox, arena_format(&sandbox->arena, STEP_SOURCES "%s\nL sink() ~> Out", steps),
                  options);
}

static void each_kind_of_step_has_its_sql(void **state) {
    for (size_t i = 0; i < COUNT_OF(step_cases); i++) {
        Ran ran = sql_of_steps(*state, step_cases[i].steps, "");
        assert_status(ran, 0);
        assert_contains(ran.out, step_cases[i].sql);
        assert_contains(ran.out, "TEMPORARY VIEW Out AS");
    }
}

static void what_cannot_be_translated_is_named_with_its_place(void **state) {
    static const char *const cases[][2] = {
        {"S call(output(body as string), store: 'restservice') ~> L",
         "external call \"L\": an external call"},
        {"S take(3) ~> L", "does not know this kind of step"},
        {"S pivot(pivotBy(k), {} = sum(n)) ~> L", "the values of its key are not listed"},
        {"S derive(x = toString(byName(k))) ~> L", "which columns byName() finds"},
        {"S select(mapColumn(each(match(type == 'number')))) ~> L", "which columns this makes"},
        {"S derive(x = missing) ~> L", "no column \"missing\""},
        {"S, T join(fuzzyCompare(S@k, v, 80.00), joinType: 'inner', matchType: 'fuzzy') ~> L",
         "matches fuzzily"},
        {"source() ~> U U filter(true()) ~> L", "source \"U\": it declares no columns"},
        {"Nowhere filter(true()) ~> L", "the script is not complete"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Ran ran = sql_of_steps(*state, cases[i][0], "");
        assert_status(ran, 2);
        assert_string_equal(ran.out, "");
        assert_contains(ran.err, "dataflow/Main.json:");
        assert_contains(ran.err, cases[i][1]);
    }
}

static void parameters_take_a_value_or_stay_variables(void **state) {
    const char *script = "parameters{day as date, test as boolean (true())}\n"
                         "source(output(d as date, n as long)) ~> S S filter(d > $day && $test) ~> "
                         "F F sink() ~> Out";
    Ran ran = sql_of(*state, script, "");
    assert_contains(ran.out, "'${day}'");
    assert_contains(ran.out, "spark-sql -d day=");
    ran =
        sql_of(*state, script, "--parameter \"day=toDate('2024-01-31')\" --parameter 'test=n > 7'");
    assert_contains(ran.out, "2024-01-31");
    assert_contains(ran.out, "(n > 7)");
    assert_lacks(ran.out, "${");
    assert_contains(sql_of(*state, script, "--parameter 'dya=1'").err, "has no parameter \"dya\"");
    assert_contains(sql_of(*state, script, "--parameter 'day=1 +'").err,
                    "needs \"=\" and an expression");
    assert_contains(sql_of(*state, script, "--parameter 'test=$test'").err, "uses itself");
}

static void names_and_text_end_no_statement(void **state) {
    Ran ran =
        sql_of(*state,
               "source(output({a;b} as string, {x` --} as string)) ~> S\n"
               "S derive({c'\"/*} = {a;b} + '; DROP TABLE t; ${env:HOME}') ~> D D sink() ~> Out",
               "> out.sql");
    assert_status(ran, 0);
    // Every semicolon that is not in a string ends a line.
    assert_string_equal(
        sandbox_run(*state,
                    "sed -e 's/\\\\.//g' -e \"s/'[^']*'//g\" out.sql | grep -v '^-- ' | grep "
                    "-e ';.' -e '--' -e '/\\*' -e '[\"]'")
            .out,
        "");
    assert_lacks(sandbox_read(*state, "out.sql").bytes, "${");
}

static void doubtful_columns_are_marked(void **state) {
    Ran ran = sql_of_steps(*state,
                           "S derive(h = md5(k)) ~> D D derive(short = left(h, 4)) ~> E E "
                           "filter(random(1) > 0.5) ~> L",
                           "");
    assert_contains(ran.out, "short may differ in Azure");
    assert_contains(ran.out, "-- The rows may differ in Azure");
    assert_lacks(ran.out, "-- k may");
}

static void doubt_passes_through_keys_and_assertions(void **state) {
    static const char *const steps[] = {
        "D rank(asc(h, true), output(x as long))",
        "D window(over(h), x = count())",
        "D window(over(k), asc(h, true), x = denseRank())",
        "D pivot(groupBy(k), pivotBy(h, ['x']), {} = sum(n), columnNaming: '$V')",
        "D assert(expectTrue(h == 'a', false, 'id')) ~> A A derive(x = hasError('id'))",
        "D assert(expectTrue(n > 1, false, 'id', h == 'a')) ~> A A derive(x = isError())",
        "D assert(expectUnique(h, false, 'id')) ~> A T, A union() ~> U U derive(x = isError())",
        "D cast(output(h as integer), errors: true) ~> A A derive(x = isError())",
    };
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        Sandbox *sandbox = *state;
        const char *script = arena_format(
            &sandbox->arena, STEP_SOURCES "S derive(h = md5(k)) ~> D %s ~> L L sink() ~> Out",
            steps[i]);
        assert_contains(sql_of(sandbox, script, "").out, "-- x may differ in Azure: a hash");
    }
}

// Spark makes it text if the undeclared source has it as text.
static void a_union_with_unknown_columns_claims_no_type(void **state) {
    (void)state;
    LoneFlow lone;
    const Flow *flow = lone_flow_open(&lone, str("source() ~> A\nsource(output(n as long)) ~> B\n"
                                                 "A, B union(byName: true) ~> U"));
    assert_null(columns_find(step_columns(VEC_LAST(flow->steps)), str("n"))->type);
    lone_flow_close(&lone);
}

static void a_policy_in_capitals_gives_the_usual_mark(void **state) {
    assert_contains(sql_of_steps(*state, "S alterRow(UPSERTIF(n > 1)) ~> L", "").out,
                    "THEN 'upsert'");
}

static void a_table_takes_only_the_marks_that_it_allows(void **state) {
    static const char *const cases[][2] = {
        {"deletable: false", "WHEN 'delete' THEN false"},
        {"store: 'sqlserver', format: 'table'", "WHEN 'delete' THEN false"},
        {"format: 'delta', upsertable: true, insertable: false", "ELSE false END"},
        {"format: 'delta', deletable: false"},
        {"format: 'parquet'"},
        {""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *script = arena_format(
            &((Sandbox *)*state)->arena,
            "source(output(k as long)) ~> S\nS alterRow(deleteIf(k > 0)) ~> M\nM sink(%s) ~> Out",
            cases[i][0]);
        Ran ran = sql_of(*state, script, "");
        assert_status(ran, 0);
        if (cases[i][1])
            assert_contains(ran.out, cases[i][1]);
        else
            assert_lacks(ran.out, "WHERE");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(each_kind_of_step_has_its_sql),
        SANDBOX_TEST(what_cannot_be_translated_is_named_with_its_place),
        SANDBOX_TEST(parameters_take_a_value_or_stay_variables),
        SANDBOX_TEST(names_and_text_end_no_statement),
        SANDBOX_TEST(doubtful_columns_are_marked),
        SANDBOX_TEST(doubt_passes_through_keys_and_assertions),
        SANDBOX_TEST(a_policy_in_capitals_gives_the_usual_mark),
        cmocka_unit_test(a_union_with_unknown_columns_claims_no_type),
        SANDBOX_TEST(a_table_takes_only_the_marks_that_it_allows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
