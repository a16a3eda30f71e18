// Byte edits, and the edits to JSON and script that are made of them.
#include "rewrite/json_edit.h"
#include "rewrite/script_edit.h"
#include "support/flow_container.h"
#include "support/invariants.h"
#include "support/test.h"

static Arena arena;

static Str apply(Str text, Edits edits) {
    Buffer out = {0};
    assert_true(edits_sort(&edits));
    edits_apply(text, edits, &out);
    return buffer_finish(&out, &arena);
}

static bool go_together(Span first, Span second) {
    Edit items[] = {{first, str("x")}, {second, str("y")}};
    return edits_sort(&(Edits){items, 2, 2});
}

static void edits_may_meet_but_not_overlap(void **state) {
    (void)state;
    assert_true(go_together((Span){2, 4}, (Span){0, 2}));
    assert_true(go_together((Span){2, 4}, (Span){2, 2}));
    assert_false(go_together((Span){2, 4}, (Span){0, 3}));
    assert_false(go_together((Span){2, 4}, (Span){3, 3}));
    assert_false(go_together((Span){2, 2}, (Span){2, 2}));
}

static Edits random_edits(Random *random, size_t length) {
    Edits edits = {0};
    for (size_t at = random_below(random, 9); at <= length; at += random_below(random, 9)) {
        size_t end = at + random_below(random, 4);
        Edit edit = {span_of(at, end < length ? end : length), {"123", random_below(random, 4)}};
        VEC_PUSH(&arena, edits, edit);
        at = end + (end == at || end > length);
        if (edit.span.start == length)
            break;
    }
    return edits;
}

static void changes_lead_from_the_first_text_to_the_last(void **state) {
    (void)state;
    Str first = str("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");
    for (uint64_t seed = 0; seed < 500; seed++) {
        Random random = {seed};
        Str text = first;
        Changes changes = {0};
        for (int round = 0; round < 4; round++) {
            Edits edits = random_edits(&random, text.length);
            text = apply(text, edits);
            changes = changes_extend(&arena, changes, edits);
            Edits at_once = {0};
            VEC_EACH (Change, change, changes)
                VEC_PUSH(&arena, at_once, (Edit){change.before, str_span(text, change.after)});
            assert_string_equal(apply(first, at_once).bytes, text.bytes);
        }
    }
}

static void changes_that_do_not_touch_stay_apart(void **state) {
    (void)state;
    Edit first = {{1, 2}, str("xxx")};
    Edit second = {{8, 9}, str("")};
    Changes changes = changes_extend(&arena, (Changes){0}, (Edits){&first, 1, 1});
    changes = changes_extend(&arena, changes, (Edits){&second, 1, 1});
    static const Change expected[] = {{{1, 2}, {1, 4}}, {{6, 7}, {8, 8}}};
    assert_int_equal(changes.count, 2);
    assert_memory_equal(changes.items, expected, sizeof expected);
}

static Fix fix_of(const char *json) {
    Document *document = ARENA_NEW(&arena, Document);
    document->source.text = parser_input(&arena, str(json));
    document->json = json_parse(&arena, document->source.text).root;
    return (Fix){&arena, document};
}

static const char *result_of(const Fix *fix) {
    return apply(fix->document->source.text, fix->edits).bytes;
}

static void a_member_is_set_in_the_layout_around_it(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"{\"K\": 0, \"a\": 0}", "{\"K\": 1, \"a\": 0}"},
        {"{\"k\": null}", "{\"k\": 1}"},
        {"{}", "{\"k\": 1}"},
        {"{\"a\":0}", "{\"a\":0,\"k\":1}"},
        {"{\r\n\t\"a\" :  0\r\n}", "{\r\n\t\"a\" :  0,\r\n\t\"k\" :  1\r\n}"},
        {"{\"a\": // why:\n0}", "{\"a\": // why:\n0,\"k\": 1}"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Fix fix = fix_of(cases[i][0]);
        json_set_member(&fix, fix.document->json, "k", str("1"));
        assert_string_equal(result_of(&fix), cases[i][1]);
    }
    Fix fix = fix_of("[0]");
    json_set_member(&fix, fix.document->json, "k", str("1"));
    assert_true(fix.is_impossible);
}

static void a_child_goes_with_its_comma_and_comments_stay(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"[\n 0\n]", "[]"},
        {"[ 0, 1 ]", "[ 1 ]"},
        {"[1,\n 0,\n 2]", "[1,\n 2]"},
        {"{\"a\":1,\n \"b\":0\n}", "{\"a\":1\n}"},
        {"[0 /* , */, 1]", "[ /* , */ 1]"},
        {"[1, // a, b\n0]", "[1 // a, b\n]"},
        {"[/* a */0]", "[/* a */]"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Fix fix = fix_of(cases[i][0]);
        JSON_EACH (child, fix.document->json)
            if (name_is(json_text(child), "0"))
                json_remove_child(&fix, fix.document->json, child);
        assert_string_equal(result_of(&fix), cases[i][1]);
    }
}

static void an_object_is_laid_out_as_its_sibling(void **state) {
    (void)state;
    Fix fix = fix_of("[\n {\n  \"name\": \"b\"\n }\n]");
    Str members[] = {str("name"), str("a"), str("k"), str("v")};
    json_insert_object(&fix, json_first(fix.document->json), (StrVec){members, 4, 4});
    assert_string_equal(
        result_of(&fix),
        "[\n {\n  \"name\": \"a\",\n  \"k\": \"v\"\n },\n {\n  \"name\": \"b\"\n }\n]");
}

static void escapes_follow_the_habits_of_the_file(void **state) {
    (void)state;
    Str text = str("\"\\\n\1>😀");
    assert_string_equal(json_quote(&arena, text).bytes, "\"\\\"\\\\\\n\\u0001>😀\"");
    Buffer out = {0};
    json_escape(&out, text,
                &(EscapeHabits){.ascii['>'] = true, .non_ascii = true, .upper_case = true});
    assert_string_equal(buffer_finish(&out, &arena).bytes,
                        "\\\"\\\\\\n\\u0001\\u003E\\uD83D\\uDE00");
    assert_string_equal(script_quote(&arena, str("a'\\\n")).bytes, "'a\\'\\\\\\n'");
}

static Flow flow_in(Str file) {
    static const Resource resource;
    Flow flow = {.text = {&resource, script_in_file(&arena, file)}, .is_readable = true};
    flow.script = script_parse(&arena, flow.text.map.text, SCRIPT_FLOW);
    return flow;
}

static void script_is_replaced_in_every_container_and_keeps_its_comments(void **state) {
    (void)state;
    for (Container container = 0; container < CONTAINER_COUNT; container++) {
        Spelling spelling = {.is_indented = true, .escapes_like_dotnet = true};
        Str file = flow_in_container(&arena, str("f('a', /* c */\n b) ~> s"), container, spelling);
        Flow flow = flow_in(file);
        Fix fix = {&arena};
        script_replace(&fix, &flow, (Span){2, 17}, str("'\"',\n y"));
        Str expected =
            flow_in_container(&arena, str("f('\"',\n y /* c */) ~> s"), container, spelling);
        assert_string_equal(apply(file, fix.edits).bytes, expected.bytes);
    }
}

static void script_is_not_replaced_across_other_text(void **state) {
    (void)state;
    Flow flow =
        flow_in(str("{\"resources\":[{\"type\":\"Microsoft.DataFactory/factories/dataflows\","
                    "\"properties\":{\"script\":\"[concat('f(a', 'b) ~> s')]\"}}]}"));
    Fix fix = {&arena};
    script_replace(&fix, &flow, (Span){2, 3}, str("x"));
    assert_false(fix.is_impossible);
    script_replace(&fix, &flow, (Span){2, 4}, str("x"));
    assert_true(fix.is_impossible);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edits_may_meet_but_not_overlap),
        cmocka_unit_test(changes_lead_from_the_first_text_to_the_last),
        cmocka_unit_test(changes_that_do_not_touch_stay_apart),
        cmocka_unit_test(a_member_is_set_in_the_layout_around_it),
        cmocka_unit_test(a_child_goes_with_its_comma_and_comments_stay),
        cmocka_unit_test(an_object_is_laid_out_as_its_sibling),
        cmocka_unit_test(escapes_follow_the_habits_of_the_file),
        cmocka_unit_test(script_is_replaced_in_every_container_and_keeps_its_comments),
        cmocka_unit_test(script_is_not_replaced_across_other_text),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_release(&arena);
    return failures;
}
