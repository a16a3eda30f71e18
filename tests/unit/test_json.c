// The reader of users' JSON: trees, spans, and the cause of each fault.
#include "base/limits.h"
#include "support/invariants.h"
#include "support/test.h"

static Arena arena;

static JsonTree parse(Str text) {
    assert_null(json_violation(&arena, text));
    return json_parse(&arena, parser_input(&arena, text));
}

static void assert_text(Str text, const char *expected) {
    assert_string_equal(arena_copy(&arena, text).bytes, expected);
}

static void values_know_their_place(void **state) {
    (void)state;
    Str text = str(" { \"A\" : { \"b\\u0043\": [ 1.5e3 , \"x\\ny\" ] } ,\"n\":null } ");
    const Json *root = parse(text).root;
    const Json *array = json_path(root, "a.bc");
    assert_text(str_span(text, json_member_span(array)), "\"b\\u0043\": [ 1.5e3 , \"x\\ny\" ]");
    assert_text(str_span(text, array->span), "[ 1.5e3 , \"x\\ny\" ]");
    assert_text(json_text(json_first(array)), "1.5e3");
    assert_text(json_text(json_first(array)->next), "x\ny");
    assert_true(str_equal(str_span(text, root->span), str_trim(text)));
    assert_null(json_get(root, "n"));
    assert_non_null(json_member(root, str("n")));
    assert_null(json_path(root, "a.missing.deeper"));
}

static void it_accepts_more_than_jansson_on_purpose(void **state) {
    (void)state;
    assert_text(json_text(parse(str("\"\\ud83d!\\ude00\"")).root), "\xef\xbf\xbd!\xef\xbf\xbd");
    assert_text(json_text(parse(str("1e999")).root), "1e999");
    assert_int_equal(json_key(json_first(parse(str("{\"\\u0000\":1}")).root)).length, 1);
    JsonTree tree = parse(str("[1, /* ] */ 2 // ,\n]"));
    assert_text(json_text(json_first(tree.root)->next), "2");
    assert_int_equal(tree.first_comment.start, 4);
}

static void faults_have_a_place_and_a_cause(void **state) {
    (void)state;
    static const struct {
        const char *text;
        Span span;
        const char *message;
    } cases[] = {
        {" \n", {0, 0}, "the file is empty"},
        {"{\"a\": [1\n", {8, 8}, "the file is cut short"},
        {"[\"ab\\u00", {8, 8}, "the file is cut short inside a string"},
        {"[\"a\n\"]", {3, 3}, "a JSON string is not closed on its line"},
        {"[\"C:\\data\"]", {4, 5}, "invalid escape in a JSON string"},
        {"[\"a\tb\"]", {3, 4}, "character U+0009 inside a JSON string"},
        {"[1,\n]", {2, 3}, "trailing comma, which JSON does not allow"},
        {"{\"a\":1, }", {6, 7}, "trailing comma, which JSON does not allow"},
        {"{\"a\":1,\"\\u0061\":2}", {7, 15}, "duplicate key \"\\u0061\""},
        {"{\n<<<<<<< HEAD", {2, 9}, "unresolved merge conflict marker"},
        {"[1 /* x", {3, 5}, "a comment is not closed"},
        {"[1 \"a\"]", {3, 4}, "invalid JSON: expected \",\" or \"]\", found a string"},
        {"{\"a\":1 ]", {7, 8}, "invalid JSON: expected \",\" or \"}\", found \"]\""},
        {"{a:1}", {1, 2}, "invalid JSON: expected a key in double quotes, found \"a\""},
        {"{\"a\" 1}", {5, 6}, "invalid JSON: expected \":\", found \"1\""},
        {"[“a”]", {1, 4}, "invalid JSON: expected a value, found a typographic quote (U+201C)"},
        {"{\"a\":\"b\",}", {8, 9}, "trailing comma, which JSON does not allow"},
        {"[true,]", {5, 6}, "trailing comma, which JSON does not allow"},
        {"[\"a\"}", {4, 5}, "invalid JSON: expected \",\" or \"]\", found \"}\""},
        {"{\"a\":true,\"b\"}", {13, 14}, "invalid JSON: expected \":\", found \"}\""},
        {"{} {}", {3, 4}, "invalid JSON: expected the end of the file, found \"{\""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        JsonTree tree = parse(str(cases[i].text));
        assert_null(tree.root);
        assert_string_equal(tree.problem.message, cases[i].message);
        assert_int_equal(tree.problem.span.start, cases[i].span.start);
        assert_int_equal(tree.problem.span.end, cases[i].span.end);
    }
}

static void a_duplicate_is_found_among_any_number_of_keys(void **state) {
    (void)state;
    const char *members = "\"k\":0";
    for (int i = 0; i < 60; i++) {
        members = arena_format(&arena, "%s,\"k%d\":0", members, i);
        assert_non_null(parse(str(arena_format(&arena, "{%s,\"K\":0}", members))).root);
        assert_string_equal(
            parse(str(arena_format(&arena, "{%s,\"k\":0}", members))).problem.message,
            "duplicate key \"k\"");
    }
}

static void nesting_is_read_up_to_the_limit(void **state) {
    (void)state;
    const char *text = "[]";
    for (int depth = 1; depth < MAX_NESTING; depth++)
        text = arena_format(&arena, depth % 2 ? "{\"a\":0,\"b\" :%s}" : "[0,%s]", text);
    assert_non_null(parse(str(text)).root);
    text = arena_format(&arena, "[%s]", text);
    Problem problem = parse(str(text)).problem;
    assert_int_equal(problem.kind, PROBLEM_LIMIT);
    assert_string_equal(problem.message, "JSON is nested more than 1000 deep");
    assert_int_equal(problem.span.start, str_find(str(text), str("[]")));
}

static void a_key_is_read_up_to_the_limit(void **state) {
    (void)state;
    int longest = MAX_KEY_BYTES - (int)strlen("\"\": ");
    const Json *member =
        json_first(parse(str(arena_format(&arena, "{\"%*s\": 1}", longest, "k"))).root);
    assert_int_equal(json_key(member).length, longest);
    assert_int_equal(json_member_span(member).start, 1);
    const char *const too_long[] = {"{\"%*s\":  1}", "{\"%*s\" : [1]}", "{\"long\":%*s\"\"}"};
    for (size_t i = 0; i < COUNT_OF(too_long); i++) {
        Problem problem = parse(str(arena_format(&arena, too_long[i], longest, ""))).problem;
        assert_int_equal(problem.kind, PROBLEM_LIMIT);
        assert_int_equal(problem.span.start, 1);
    }
}

static bool is_inner_list(Str outer_key, Str key) {
    return name_is(outer_key, "outer") && name_is(key, "list");
}

static void a_spared_array_is_checked_and_kept_only_with_an_expression(void **state) {
    (void)state;
    static const struct {
        const char *text, *path;
        bool is_kept;
    } cases[] = {
        {"{\"outer\": {\"list\": [{\"a\": \"x\\n\"}, 1], \"after\": \"y\\n\"}}", "outer.list",
         false},
        {"{\"outer\": {\"list\": [{\"a\": \"@x()\"}], \"after\": \"y\\n\"}}", "outer.list", true},
        {"{\"list\": [1], \"outer\": {\"after\": \"y\\n\"}}", "list", true},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Str text = parser_input(&arena, str(cases[i].text));
        const Json *root = json_parse_sparing(&arena, text, is_inner_list).root;
        assert_int_equal(json_first(json_path(root, cases[i].path)) != NULL, cases[i].is_kept);
        assert_text(json_text(json_path(root, "outer.after")), "y\n");
    }
    Str twice = parser_input(&arena, str("{\"outer\": {\"list\": [{\"a\": true, \"a\": true}]}}"));
    assert_string_equal(json_parse_sparing(&arena, twice, is_inner_list).problem.message,
                        "duplicate key \"a\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_know_their_place),
        cmocka_unit_test(it_accepts_more_than_jansson_on_purpose),
        cmocka_unit_test(faults_have_a_place_and_a_cause),
        cmocka_unit_test(a_duplicate_is_found_among_any_number_of_keys),
        cmocka_unit_test(a_key_is_read_up_to_the_limit),
        cmocka_unit_test(a_spared_array_is_checked_and_kept_only_with_an_expression),
        cmocka_unit_test(nesting_is_read_up_to_the_limit),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_release(&arena);
    return failures;
}
