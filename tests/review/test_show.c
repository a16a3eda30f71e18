// dflint show, alone and as a Git textconv.
#include "support/sandbox.h"
#include "support/test.h"

#define FLOW(script)                                                                               \
    "{\"name\":\"Load\",\"properties\":{\"type\":\"MappingDataFlow\",\"typeProperties\":{"         \
    "\"sources\":[{\"name\":\"In\",\"description\":\"one\\ntwo */\",\"dataset\":{"                 \
    "\"referenceName\":\"Orders\",\"type\":\"DatasetReference\"}}],\"script\":\"" script "\"}}}"
#define DERIVING(value) FLOW("source() ~> In\\nIn derive(a = 1, b = " value ") ~> Out")

static const char *shown(Sandbox *sandbox, const char *path, const char *text) {
    sandbox_write(sandbox, path, str(text));
    Ran ran = sandbox_run(sandbox, "dflint show %s", path);
    assert_status(ran, 0);
    assert_string_equal(ran.err, "");
    return ran.out;
}

static void lays_out_a_flow(void **state) {
    assert_string_equal(shown(*state, "a.json",
                              FLOW("parameters{d as decimal( 10, 2 )(1)}source(output({id} as "
                                   "long),a:true)~>In /* why */ In filter(id>$d)~>Big")),
                        "// === data flow: Load\n\n"
                        "parameters{\n    d as decimal(10,2) (1)\n}\n\n"
                        "// dataset: Orders\n// description: one\n//   two */\n"
                        "source(\n    output(\n        id as long\n    ),\n    a: true\n) ~> In\n\n"
                        "/* why */\nIn filter(id > $d) ~> Big\n");
}

static void keeps_every_shape(void **state) {
    static const char *const scripts[] = {
        "a, b@c join(a@x == b@c@{y z}) ~> {s 1}@(one, two)\n",
        "a derive(x = -k#lookup(:t, $$).f[1] ? string[]) ~> b\n",
        "a derive(x = @(p = ['k' -> 1], q = [], r = !(#item))) ~> b\n",
        "a derive(x = \"a{b /* c */ +1}\" + `q` + 'it\\'s') ~> b\n",
        "a cast(m as (d as date 'yy', e as [string, long])) ~> b\n",
        "a derive(t := {true} - -1 == true || null()) ~> b\n",
    };
    for (size_t i = 0; i < COUNT_OF(scripts); i++)
        assert_string_equal(shown(*state, "a.dsl", scripts[i]), scripts[i]);
}

static void keeps_a_name_with_a_nul(void **state) {
    sandbox_write(*state, "a.json", str(DERIVING("$p + {x\\u0000y}")));
    assert_contains(sandbox_run(*state, "dflint show a.json | tr '\\0' 0").out, "$p + {x0y}\n");
}

static void shows_a_library_and_every_flow_of_a_template(void **state) {
    const char *out =
        shown(*state, "t.json",
              "{\"resources\":[{\"name\":\"f/Lib\",\"type\":\"Microsoft.DataFactory/factories/"
              "dataflows\","
              "\"properties\":{\"type\":\"UDFLibrary\",\"typeProperties\":{\"script\":"
              "\"f(long,long)as long=i1+i2,g()as long=1\"}}},{\"name\":\"f/Let\",\"type\":"
              "\"Microsoft.DataFactory/factories/dataflows\",\"properties\":{\"type\":\"Flowlet\","
              "\"typeProperties\":{\"script\":\"input()~>In\"}}}]}");
    assert_contains(out, "Lib\n\nf(long, long) as long = i1 + i2,\n\ng() as long = 1\n");
    assert_contains(out, "// === flowlet: Let\n\ninput() ~> In\n");
}

static void prints_what_is_no_flow_unchanged(void **state) {
    static const char *const texts[] = {"", "{\"a\": [1,", "\xff\x01 binary", FLOW("source( ~> In"),
                                        "{\"password\": \"@pipeline().parameters.p\"}"};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_string_equal(shown(*state, "a.json", texts[i]), texts[i]);
    assert_status(sandbox_run(*state, "dflint show missing.json"), 2);
}

static void masks_secrets_and_disarms_commands(void **state) {
    assert_lacks(shown(*state, "a.json", DERIVING("'Password=Tr0ub4dor9;'")), "Tr0ub4dor9");
    assert_lacks(shown(*state, "a.json", "{\"c\": \"Password=Tr0ub4dor9;\""), "Tr0ub4dor9");
    const char *broken =
        shown(*state, "a.json", FLOW("source(password:\\n 'Tr0ub4dor9') ~> In In filter( ~> F"));
    assert_contains(broken, "password:\\n '**********') ~> In In filter( ~> F");
    assert_lacks(shown(*state, "a.json", DERIVING("'##vso[task.complete]'")), "##vso[");
    assert_string_equal(shown(*state, "a.txt", "a::b\n\t::error::\r::error::\n\f\v ::error::"),
                        "a::b\n\t:\\u003aerror::\r:\\u003aerror::\n\f\v :\\u003aerror::");
}

static void orders_settings_of_one_name_by_value(void **state) {
    assert_contains(shown(*state, "a.json",
                          "{\"properties\":{\"type\":\"MappingDataFlow\",\"note\":\"b\","
                          "\"typeProperties\":{\"note\":\"a\",\"script\":\"source() ~> In\"}}}"),
                    "// note: a\n// note: b\n");
}

static void prints_a_very_long_sum(void **state) {
    Ran ran = sandbox_run(*state, "{ printf 'a derive(x = 1'; yes +1 | head -n 200000; "
                                  "echo ') ~> b'; } | dflint show - | grep -c '+ 1'");
    assert_string_equal(ran.out, "200000\n");
}

static void works_as_the_documented_textconv(void **state) {
    sandbox_write(*state, "adf/dataflow/Load.json", str(DERIVING("2")));
    assert_status(sandbox_run(*state, "git init -q && git add -A && git commit -qm one && "
                                      "grep -E '^(echo .*gitattributes|git config diff)' "
                                      "\"$PROJECT/docs/review.md\" | sh"),
                  0);
    sandbox_write(*state, "adf/dataflow/Load.json", str(DERIVING("3")));
    Ran ran = sandbox_run(*state, "git diff | grep '^[-+] '");
    assert_string_equal(ran.out, "-    b = 2\n+    b = 3\n");
    assert_contains(sandbox_run(*state, "git log -p").out, "+// dataset: Orders\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(lays_out_a_flow),
        SANDBOX_TEST(keeps_every_shape),
        SANDBOX_TEST(keeps_a_name_with_a_nul),
        SANDBOX_TEST(shows_a_library_and_every_flow_of_a_template),
        SANDBOX_TEST(prints_what_is_no_flow_unchanged),
        SANDBOX_TEST(masks_secrets_and_disarms_commands),
        SANDBOX_TEST(orders_settings_of_one_name_by_value),
        SANDBOX_TEST(prints_a_very_long_sum),
        SANDBOX_TEST(works_as_the_documented_textconv),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
