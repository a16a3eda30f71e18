#include "support/editor_cases.h"

#define SORT_FINDING "sort-before-join <sort(asc(id, true))>\n"
#define SECRET "Zq8vT3xLm9Kp2Wd7"

static const char *const features[] = {"hover",  "definition",     "codeAction", "prepareRename",
                                       "rename", "documentSymbol", "completion"};

static void ask_everything(Editor *editor, const char *name, size_t offset, bool with_completion) {
    for (size_t i = 0; i < COUNT_OF(features) - !with_completion; i++) {
        json_t *parameters = editor_at_offset(editor, name, offset);
        json_object_set_new(parameters, "newName", json_string("Fresh"));
        json_t *response = editor_request(
            editor, arena_format(&editor->arena, "textDocument/%s", features[i]), parameters);
        assert_true(member_at(response, "result") || strcmp(features[i], "rename") == 0);
    }
}

static void assert_still_serves(Sandbox *sandbox, Editor *editor) {
    select_rules(sandbox, "\"sort-before-join\"");
    editor_open(editor, SCRIPT, SORTED_JOIN);
    assert_string_equal(editor_findings(editor, SCRIPT), SORT_FINDING);
    editor_stop(editor);
}

static void every_prefix_of_a_flow_is_served(void **state) {
    static const char script[] =
        "parameters{ p as string ('x') }\nsource(output(id as integer, {a b} as (c as long))) ~> "
        "A\n"
        "A split(id > 1, disjoint: false) ~> S@(hi, lo) // why\n"
        "S@hi derive(t := $p, u = \"{:t}\" + {a b}.c + K#lookup(id).id) ~> D\n"
        "D, S@lo union(byName: true) ~> U\nU sort(asc(S@hi@id)) ~> O\nA sink(store: 'cache') ~> K";
    Random random = {1};
    Editor *editor = edit_file(*state, SCRIPT, "");
    editor_open(editor, FLOW, flow_json(*state, "source() ~> Z\nHERE\nZ sink() ~> Out"));
    size_t start = str_find(str(editor_text(editor, FLOW)), str("HERE"));
    editor_replace(editor, FLOW, "HERE", "");
    for (size_t at = 0; script[at]; at++) {
        editor_splice(editor, SCRIPT, at, at, (char[]){script[at], 0});
        editor_splice(editor, FLOW, start + at, start + at,
                      (char[]){(char)(strchr("\n\"", script[at]) ? ' ' : script[at]), 0});
        for (size_t i = 0; i < 2; i++) {
            const char *name = i ? FLOW : SCRIPT;
            editor_findings(editor, name); // which checks that each range is in the text
            ask_everything(editor, name, i * start + at + 1, at % 8 == i);
            ask_everything(editor, name, i * start + random_below(&random, at + 1), false);
        }
        editor_forget(editor);
    }
    assert_still_serves(*state, editor);
}

static void every_prefix_of_its_json_is_served(void **state) {
    const char *text = PIPELINE_WITH("", "");
    sandbox_write(*state, FLOW, str(flow_json(*state, SORTED_JOIN)));
    Editor *editor = edit_file(*state, PIPELINE, "");
    for (size_t at = 0; text[at]; at++) {
        editor_splice(editor, PIPELINE, at, at, (char[]){text[at], 0});
        assert_int_equal(strstr(editor_findings(editor, PIPELINE), "syntax-error") != NULL,
                         text[at + 1] != 0);
        ask_everything(editor, PIPELINE, at, true);
    }
    assert_still_serves(*state, editor);
}

static void malformed_messages_get_an_error(void **state) {
    static const struct {
        const char *bytes;
        int code;
    } cases[] = {{"Content-Length: 1\r\n\r\n{", RPC_PARSE_ERROR},
                 {"Content-Length: 0\r\n\r\n", RPC_PARSE_ERROR},
                 {"Content-Length: 3\r\n\r\n\"\xff\"", RPC_PARSE_ERROR},
                 {"Content-Length: 2\r\n\r\n{\"too\": \"short\"}", RPC_PARSE_ERROR},
                 {"Content-Length: 99999999999\r\n\r\n{}", RPC_PARSE_ERROR},
                 {"noise\r\n\r\nContent-Length: x\r\n\r\ncontent-length:2\nOther: 1\n\n[]",
                  RPC_INVALID_REQUEST},
                 {"Content-Length: 12\r\n\r\n{\"method\":1}", RPC_INVALID_REQUEST},
                 {"Content-Length: 21\r\n\r\n{\"method\":\"x\",\"id\":1}", RPC_METHOD_NOT_FOUND}};
    Editor *editor = edit_file(*state, SCRIPT, SORTED_JOIN);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_null(stream_write(editor->to_server, str(cases[i].bytes)));
        assert_int_equal(json_integer_value(member_at(editor_receive(editor), "error.code")),
                         cases[i].code);
        editor_notify(editor, "$/cancelRequest", json_pack("{ss}", "id", "ours"));
    }
    assert_still_serves(*state, editor);
}

static void wrong_types_are_survived(void **state) {
    static const char *const methods[] = {"didOpen",    "didChange",  "didSave",
                                          "hover",      "definition", "codeAction",
                                          "completion", "rename",     "didClose"};
    static const char *const members[][2] = {{"", "textDocument"},      {"textDocument", "uri"},
                                             {"textDocument", "text"},  {"textDocument", "version"},
                                             {"", "position"},          {"position", "line"},
                                             {"position", "character"}, {"", "range"},
                                             {"", "newName"},           {"", "context"},
                                             {"", "contentChanges"}};
    json_t *values =
        parse_or_fail(str("[null, -1, 9223372036854775807, 1.5, \"\", \"/\", [null, {\"text\": 1}, "
                          "{\"text\": \"\", \"range\": "
                          "{\"start\": {\"line\": 99}, \"end\": 1}}], {\"only\": [1, \"\"]}]"));
    Editor *editor = edit_file(*state, SCRIPT, SORTED_JOIN);
    for (size_t i = 0; i < json_array_size(values) * COUNT_OF(members); i++) {
        const char *const *member = members[i % COUNT_OF(members)];
        editor_open(editor, SCRIPT, SORTED_JOIN);
        json_t *parameters = editor_at(editor, SCRIPT, "|A sort");
        json_object_set(member_at(parameters, member[0]), member[1],
                        json_array_get(values, i / COUNT_OF(members)));
        // From the second on, and the first last, so that most meet the flow's text.
        for (size_t m = 1; m <= COUNT_OF(methods); m++)
            editor_request(
                editor,
                arena_format(&editor->arena, "textDocument/%s", methods[m % COUNT_OF(methods)]),
                json_incref(parameters));
        json_decref(parameters);
    }
    json_decref(values);
    assert_still_serves(*state, editor);
}

static void any_uri_is_served_under_its_own_spelling(void **state) {
    Sandbox *sandbox = *state;
    Editor *editor = editor_start(sandbox->path, "utf-16");
    static const char *const names[] = {"a%20b/%C3%A9.dfs",
                                        "a b/\u00fc%.dfs",
                                        "file:///c%3A/dflint%20test/a.dfs",
                                        "file:///C:/dflint-test/a.dfs",
                                        "untitled:Untitled-1",
                                        "git:/repo/a.dfs?%7B%22ref%22%7D",
                                        "x:"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        editor_open(editor, names[i], SORTED_JOIN);
        assert_contains(editor_findings(editor, names[i]), SORT_FINDING);
        assert_string_equal(string_at(editor_ask(editor, "definition", names[i], "|A sort"), "uri"),
                            editor_uri(editor, names[i]));
    }
    sandbox_write(sandbox, "a b\u00e9/" FLOW, str(flow_json(sandbox, SORTED_JOIN)));
    editor_open(editor, "a%20b%C3%A9/" PIPELINE, PIPELINE_WITH("", ""));
    assert_string_equal(
        string_at(editor_ask(editor, "definition", "a%20b%C3%A9/" PIPELINE, "|Generated"), "uri"),
        editor_uri(editor, "a%20b%C3%A9/" FLOW));
    assert_still_serves(sandbox, editor);
}

static void two_uris_for_one_file_keep_their_own_text(void **state) {
    select_rules(*state, "\"sort-before-join\"");
    Editor *editor = edit_file(*state, SCRIPT, SORTED_JOIN);
    editor_open(editor, "%66low.dfs", PLAIN_JOIN);
    editor_replace(editor, SCRIPT, "source", "\n\nsource");
    assert_string_equal(editor_findings(editor, SCRIPT), SORT_FINDING);
    assert_string_equal(editor_findings(editor, "%66low.dfs"), "");
    editor_close(editor, "%66low.dfs");
    assert_still_serves(*state, editor);
}

static void deleted_folders_and_links_are_survived(void **state) {
    Sandbox *sandbox = *state;
    RUN_OK(sandbox, "cp -R \"$PROJECT\"/corpus/demo real && ln -s real link");
    Editor *editor = editor_start(sandbox->path, "utf-16");
    static const char *const names[] = {"real/pipeline/NightlySales.json",
                                        "link/dataflow/Orders.json"};
    editor_open(editor, names[0], NULL);
    editor_open(editor, names[1], NULL);
    static const char *const deleted[] = {"link", "real/dataflow", "real"};
    for (size_t i = 0; i < COUNT_OF(deleted); i++) {
        RUN_OK(sandbox, "rm -r %s", deleted[i]);
        editor_notify(editor, "workspace/didChangeWatchedFiles", NULL);
        editor_replace(editor, names[0], "{", "{ ");
        editor_replace(editor, names[1], "{", "{ ");
        assert_contains(editor_findings(editor, names[1]), "sort-before-join <sort(");
    }
    assert_still_serves(sandbox, editor);
}

static void a_folder_name_need_not_be_utf8(void **state) {
    Sandbox *sandbox = *state;
    // Some file systems refuse the name.
    if (sandbox_run(sandbox, "mkdir caf\xe9").status)
        skip();
    sandbox_write(sandbox, "caf\xe9/" SCRIPT, str(SORTED_JOIN));
    Editor *editor = editor_start(sandbox->path, "utf-16");
    editor_notify(editor, "workspace/didChangeWorkspaceFolders",
                  json_pack("{s{s[{ss}]}}", "event", "added", "uri", editor_uri(editor, "caf%E9")));
    assert_contains(editor_dump(editor, editor->diagnostics), "sort-before-join");
    editor_stop(editor);
}

static void no_response_holds_a_secret(void **state) {
    const char *script =
        "parameters{ password as string ('" SECRET "') }\n"
        "source(output(id as integer), query: 'Server=s;Password=" SECRET "') ~> A\n"
        "A filter(id == null() && 'Password=" SECRET ";' == null() && $password == 1) ~> B\n"
        "B derive(c = 'Password=" SECRET ";' 'Password=" SECRET ";') ~> C";
    select_rules(*state, "\"all\"");
    Editor *editor = edit_file(*state, SCRIPT, script);
    assert_contains(editor_findings(editor, SCRIPT), "null-comparison");
    for (size_t at = 0; at < strlen(script); at += 3)
        ask_everything(editor, SCRIPT, at, at % 24 == 0);
    assert_null(strstr(editor_dump(editor, editor->heard), SECRET));
    editor_stop(editor);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(every_prefix_of_a_flow_is_served),
        SANDBOX_TEST(every_prefix_of_its_json_is_served),
        SANDBOX_TEST(malformed_messages_get_an_error),
        SANDBOX_TEST(wrong_types_are_survived),
        SANDBOX_TEST(any_uri_is_served_under_its_own_spelling),
        SANDBOX_TEST(two_uris_for_one_file_keep_their_own_text),
        SANDBOX_TEST(deleted_folders_and_links_are_survived),
        SANDBOX_TEST(a_folder_name_need_not_be_utf8),
        SANDBOX_TEST(no_response_holds_a_secret),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
