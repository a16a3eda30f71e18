#include "support/editor_cases.h"

#define LISTED(sources, steps, script)                                                             \
    "{\"name\": \"Generated\", \"properties\": {\"type\": \"MappingDataFlow\", "                   \
    "\"typeProperties\": {\"sources\": [" sources "], \"sinks\": [{\"name\": \"Out\"}], "          \
    "\"transformations\": [" steps "], \"script\": \"" script "\"}}}"
#define SOURCE(name) "{\"name\": \"" name "\", \"description\": \"kept\"}"
#define SIMPLE                                                                                     \
    LISTED(SOURCE("A"), "{\"name\": \"B\"}",                                                       \
           "source(output(id as integer)) ~> A\\r\\nA filter(lost > 1) ~> B\\r\\nB sink() ~> Out")

typedef struct {
    Editor *editor;
    const char *uri;
    const char *revision;
} Opened;

static Opened open_script(Sandbox *sandbox, const char *json) {
    select_rules(sandbox, "\"unknown-column\", \"sort-before-join\"");
    Editor *editor = edit_file(sandbox, FLOW, json);
    const char *uri = string_at(
        editor_request(editor, "dflint/scriptOf", editor_at_offset(editor, FLOW, 0)), "result.uri");
    json_t *read = editor_request(editor, "dflint/readScript", json_pack("{ss}", "uri", uri));
    editor_open(editor, uri, string_at(read, "result.script"));
    return (Opened){editor, uri, string_at(read, "result.revision")};
}

// Returns the refusal, or "".
static const char *save(Opened opened) {
    return string_at(
        editor_request(opened.editor, "dflint/writeScript",
                       json_pack("{ss ss ss}", "uri", opened.uri, "revision", opened.revision,
                                 "script", editor_text(opened.editor, opened.uri))),
        "error.message");
}

static void assert_saves(Opened opened, const char *expected) {
    assert_string_equal(save(opened), "");
    editor_close(opened.editor, FLOW);
    assert_string_equal(editor_text(opened.editor, FLOW), expected);
    editor_stop(opened.editor);
}

static void features_work_in_the_script_and_the_json_at_once(void **state) {
    Opened opened = open_script(*state, SIMPLE);
    Editor *editor = opened.editor;
    assert_string_equal(editor_findings(editor, opened.uri), "unknown-column <lost>\n");
    editor_replace(editor, opened.uri, "lost > 1", "id > 1 &&\n\"a\" == gone");
    assert_string_equal(editor_findings(editor, opened.uri), "unknown-column <gone>\n");
    assert_string_equal(editor_findings(editor, FLOW), "unknown-column <lost>\n");
    json_t *place = editor_ask(editor, "definition", opened.uri, "(i|d >");
    assert_string_equal(editor_text_in(editor, string_at(place, "uri"), member_at(place, "range")),
                        "id");
    json_t *rename = editor_at(editor, opened.uri, "~> |A");
    json_object_set_new(rename, "newName", json_string("Rows"));
    editor_apply(editor,
                 member_at(editor_request(editor, "textDocument/rename", rename), "result"));
    assert_contains(
        string_at(editor_request(editor, "dflint/graph", editor_at(editor, opened.uri, "|")),
                  "result.svg"),
        "Rows");
    assert_saves(opened,
                 LISTED(SOURCE("Rows"), "{\"name\": \"B\"}",
                        "source(output(id as integer)) ~> Rows\\r\\nRows filter(id > 1 &&\\r\\n"
                        "\\\"a\\\" == gone) ~> B\\r\\nB sink() ~> Out"));
}

static void columns_are_found_and_renamed_in_the_script(void **state) {
    Opened opened = open_script(*state, SIMPLE);
    Editor *editor = opened.editor;
    editor_replace(editor, opened.uri, "filter(lost > 1) ~> B\nB sink()",
                   "derive(twice = id * 2) ~> B\nB sink(mapColumn(twice))");
    json_t *places = editor_ask(editor, "references", opened.uri, "(tw|ice =");
    assert_true(json_array_size(places) > 0);
    json_t *rename = editor_at(editor, opened.uri, "(tw|ice =");
    for (size_t i = 0; i < json_array_size(places); i++) {
        json_t *place = json_array_get(places, i);
        assert_string_equal(string_at(place, "uri"), string_at(rename, "textDocument.uri"));
        assert_string_equal(
            editor_text_in(editor, string_at(place, "uri"), member_at(place, "range")), "twice");
    }
    json_object_set_new(rename, "newName", json_string("doubled"));
    editor_apply(editor,
                 member_at(editor_request(editor, "textDocument/rename", rename), "result"));
    assert_saves(
        opened,
        LISTED(SOURCE("A"), "{\"name\": \"B\"}",
               "source(output(id as integer)) ~> A\\r\\nA derive(doubled = id * 2) ~> B\\r\\n"
               "B sink(mapColumn(twice = doubled)) ~> Out"));
}

static void the_lists_follow_added_and_removed_steps(void **state) {
    Opened opened = open_script(*state, SIMPLE);
    editor_replace(opened.editor, opened.uri, "filter(lost > 1) ~> B\nB",
                   "sort(asc(id)) ~> C\nC sort(asc(id)) ~> D\nD");
    assert_saves(opened, LISTED(SOURCE("A"), "{\"name\": \"C\"},{\"name\": \"D\"}",
                                "source(output(id as integer)) ~> A\\r\\nA sort(asc(id)) ~> C\\r\\n"
                                "C sort(asc(id)) ~> D\\r\\nD sink() ~> Out"));
}

static void a_script_with_a_secret_is_saved_as_it_was(void **state) {
    const char *json = LISTED("", "", "source(query: 'Server=s;Password=Zx81kQp02mW;') ~> A\\n\\r");
    assert_saves(open_script(*state, json), json);
}

static void other_changes_are_never_overwritten(void **state) {
    Sandbox *sandbox = *state;
    Opened opened = open_script(sandbox, SIMPLE);
    editor_replace(opened.editor, opened.uri, "lost", "id");
    editor_replace(opened.editor, FLOW, "kept", "typed");
    assert_contains(save(opened), "unsaved changes");
    editor_close(opened.editor, FLOW);
    RUN_OK(sandbox, "sed -i s/lost/theirs/ " FLOW);
    assert_contains(save(opened), "has changed");
    RUN_OK(sandbox, "grep -q theirs " FLOW " && sed -i 's/theirs/lost/; s/kept/outside/' " FLOW);
    assert_string_equal(save(opened), "");
    RUN_OK(sandbox, "grep -q 'outside.*filter(id' " FLOW);
    editor_stop(opened.editor);
}

static void a_question_without_an_id_is_ignored(void **state) {
    Opened opened = open_script(*state, SIMPLE);
    Editor *editor = opened.editor;
    RUN_OK(*state, "echo {} >" FLOW);
    editor_notify(editor, "workspace/didChangeWatchedFiles", NULL);
    editor_notify(editor, "textDocument/hover", editor_at(editor, opened.uri, "|"));
    assert_true(json_is_null(editor_ask(editor, "hover", opened.uri, "|")));
    editor_stop(editor);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(features_work_in_the_script_and_the_json_at_once),
        SANDBOX_TEST(columns_are_found_and_renamed_in_the_script),
        SANDBOX_TEST(the_lists_follow_added_and_removed_steps),
        SANDBOX_TEST(a_script_with_a_secret_is_saved_as_it_was),
        SANDBOX_TEST(other_changes_are_never_overwritten),
        SANDBOX_TEST(a_question_without_an_id_is_ignored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
