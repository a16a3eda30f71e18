// What the output filter recognises of a secret, and what is withheld because of one.
#include "base/own_json.h"
#include "base/utf8.h"
#include "report/ci_log.h"
#include "report/escape_markdown.h"
#include "report/escape_xml.h"
#include "support/editor.h"
#include "support/sandbox.h"
#include "support/test.h"
#include "syntax/secrets/redaction.h"

#define SECRET "Zq81xMadeUp77Value42"

static const char *filtered(Arena *arena, const char *script, const char *output) {
    Secrets secrets = secrets_find(arena, str(script), true);
    Redactor redactor = {0};
    redactor_learn(&redactor, &secrets);
    Str copy = arena_copy(arena, str(output));
    redactor_mask(&redactor, (char *)copy.bytes, copy.length);
    redactor_release(&redactor);
    return copy.bytes;
}

static void the_filter_masks_secrets_and_leaves_names(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"password: '" SECRET "'", "no column " SECRET ".", "no column ********************."},
        {"password: '" SECRET "'", "...q81xMadeUp7...", "...***********..."},
        {"password: '" SECRET "'", "f('Zq8...", "f('***..."},
        {"'Pwd=letmein;Database=Sales'", "'Pwd=letmein;Database=Sales', x",
         "'Pwd=**********************', x"},
        {"'Password=let' + 'mein'", "is Password=letmein", "is Password=*******"},
        {"concat('Pwd=',\n 'abc', 'def')", "'Pwd=abcdef'", "'Pwd=******'"},
        {"'Pwd=' + 'abc' + 'def'", "'Pwd=' || 'abc' || 'def'", "'Pwd=' || '************'"},
        {"'Password=letmein'", "Password=le...", "Password=**..."},
        {"password: 'Contoso2024'", "is \"Contoso2024\"", "is \"***********\""},
        {"password: 'Contoso2024'", "Contoso and Contoso2024_Load", NULL},
        {"password: 'AdventureWorks1!'", "dataset AdventureWorks1", NULL},
        {"'Password=sunshine'", "v = 'sunshine', w = \"sunshine\"",
         "v = '********', w = \"********\""},
        {"'x=1;Password=a1!b'", "f('a', 'a1!b', 'c')", "f('a', '****', 'c')"},
        {"'x=1;Pwd=1234'", "[\"\\u00271234\\u0027 \\\\\\\"1234\\\\\\\"\"]",
         "[\"\\u0027****\\u0027 \\\\\\\"****\\\\\\\"\"]"},
        {"'Password=sunshine'", "sunshine = 'sunshine hours' + 'no sunshine'", NULL},
        {"'Password=severity'", "{\"severity\": \"error\"}", NULL},
        {"pwd: 'Zq81xMa\",\"b\":1'", "[\"Zq81xMa\",\"b\":1]", "[\"*******\",\"b\":1]"},
        {"'Password=123456'", "{\"line\": 123456}", NULL},
        {"'Pwd=" SECRET ";Server=x7k2p9q4.example'", "Server x7k2p9q4.example", NULL},
        {"'Pwd=a1!b;AccountKey=" SECRET "'", "the value of AccountKey", NULL},
        {"secret: 'sales-connection'", "linked service sales-connection", NULL},
    };
    Arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(filtered(&arena, cases[i][0], cases[i][1]),
                            cases[i][2] ? cases[i][2] : cases[i][1]);
    arena_release(&arena);
}

// An excerpt of a long line may start anywhere.
static void the_filter_masks_a_secret_whose_start_is_cut_off(void **state) {
    (void)state;
    Arena arena = {0};
    for (const char *rest = SECRET; *rest; rest++) {
        const char *stars = arena_format(&arena, "%.*s", (int)strlen(rest), "********************");
        assert_string_equal(
            filtered(&arena, "password: '" SECRET "'", arena_format(&arena, "x ...%s, y", rest)),
            arena_format(&arena, "x ...%s, y", stars));
    }
    assert_string_equal(filtered(&arena, "password: 'Contoso2024'", "...2024_Load, 2024"),
                        "...2024_Load, 2024");
    arena_release(&arena);
}

// As if a new rule quoted it, cut short anywhere, with no thought for secrets.
static void the_filter_sees_through_every_escape(void **state) {
    (void)state;
    static const char script[] = "password: 'Q1&J<2\"Q%2BJ\\'3\\\\Q\\tJé@Q#4J_'";
    Str value = str("Q1&J<2\"Q%2BJ'3\\Q\tJé@Q#4J_");
    Arena arena = {0};
    for (size_t length = 1; length <= value.length; length++) {
        if (utf8_is_continuation(value.bytes[length]))
            continue;
        Str quoted = ARENA_JOIN(&arena, str("found "), str_slice(value, 0, length),
                                str(length < value.length ? "..." : ""));
        Buffer outputs[6] = {0};
        buffer_add_json(&outputs[0], json_of_text(quoted), 0);
        buffer_add_printable(&outputs[1], quoted);
        buffer_add_xml(&outputs[2], quoted);
        buffer_add_markdown(&outputs[3], quoted);
        buffer_add_command_text(&outputs[4], quoted, "%25", "");
        buffer_add_command_text(&outputs[5], quoted, "%AZP25", ";]");
        for (size_t i = 0; i < COUNT_OF(outputs); i++) {
            const char *output = filtered(&arena, script, buffer_finish(&outputs[i], &arena).bytes);
            assert_contains(output, "found *");
            assert_lacks(output, "Q");
            assert_lacks(output, "J");
            json_t *json = json_loads(output, JSON_DECODE_ANY, NULL);
            assert_true(i || json);
            json_decref(json);
        }
    }
    arena_release(&arena);
}

// `run` also writes to Spark and its temporary folder, and stores rows, which must stay exact.
static void only_the_filtered_exits_write(void **state) {
    Ran ran =
        sandbox_run(*state, "cd \"$PROJECT\" && grep -rlE '(stream|file)_write\\(' src rules | "
                            "grep -vE '/(platform[^/]*|console.c|transport.c)$' | "
                            "grep -vE '^src/(base/files|spark/run/(session|table|text_file)).c$'");
    assert_string_equal(ran.out, "");
}

static void no_format_shows_one(void **state) {
    Sandbox *sandbox = *state;
    sandbox_write(
        sandbox, "pipeline/Load.json",
        str("{\"name\":\"Load\",\"properties\":{\"activities\":[{\"name\":\"Run\",\"type\":"
            "\"ExecuteDataFlow\",\"typeProperties\":{\"traceLevel\":\"Fine\"}}],\"parameters\":{"
            "\"token\":{\"defaultValue\":\"" SECRET "\"}}}}"));
    sandbox_write(sandbox, "linkedService/Broken.json",
                  str("{\"name\":\"Broken\",\"properties\":{\"password\":\"" SECRET "\",}}"));
    sandbox_write(sandbox, "flow.dfs",
                  str("parameters{ password as string ('" SECRET
                      "') }\nsource(output(a as long)) ~> In\n"
                      "In filter(a == 'https://a.example?sig=" SECRET "') ~> F\nF sink() ~> Out"));
    Ran ran = sandbox_run(
        sandbox, "for format in $(dflint check --help | sed -n 's/.*--format //p' | tr '|' ' '); "
                 "do dflint check --select all --format $format 2>&1; done");
    assert_contains(ran.out, "warning[secret-in-git]");
    assert_contains(ran.out, "[type-mismatch]");
    assert_contains(ran.out, "trailing comma");
    assert_lacks(ran.out, "MadeUp");

    ran = sandbox_run(sandbox, "dflint check --diff");
    assert_status(ran, 2);
    assert_contains(ran.err, "would show a secret on line 1;");
    assert_lacks(ran.out, "MadeUp");
}

static void a_syntax_error_does_not_quote_one(void **state) {
    sandbox_write(*state, "dataflow/A.json", str("{\"password\": Qz81xMade}"));
    sandbox_write(*state, "dataflow/B.json", str("{\"a\": \"Pwd=let\"Qz\"}"));
    Ran ran = sandbox_run(*state, "exec 2>&1; dflint check; dflint graph dataflow/A.json; "
                                  "dflint profile dataflow/A.json .");
    assert_contains(ran.out, "found part of a secret");
    assert_lacks(ran.out, "\"Q");
}

// The filter cannot know these again: they are plain words, and SQL parts them from their labels.
static void sql_masks_by_position(void **state) {
    sandbox_write(*state, "a.dfs",
                  str("parameters{password as string ('letmein')}\n"
                      "source(output(id as long)) ~> In\n"
                      "In derive(pwd = 'letmein', a = 'Pwd=' + iif(id > 1, 'letmein', 'letme'), "
                      "b = $password, c = 'Server=a;Pwd=letme') ~> D\nD sink() ~> Out"));
    Ran ran = sandbox_run(*state, "dflint sql a.dfs");
    assert_contains(ran.out, "Pwd=*****'");
    assert_lacks(ran.out, "letme");
    sandbox_write(*state, "b.dfs",
                  str("parameters{password as string}\nsource(output(id as long)) ~> In\n"
                      "In derive(b = $password) ~> D\nD sink() ~> Out"));
    ran = sandbox_run(*state, "dflint sql b.dfs --parameter \"password='sunshine'\"");
    assert_contains(ran.out, "'********' AS b");
}

static void a_template_does_not_copy_one_into_a_script(void **state) {
    Sandbox *sandbox = *state;
    sandbox_write(
        sandbox, "ARMTemplateForFactory.json",
        str("{\"$schema\":\"https://schema.management.azure.com/schemas/2015-01-01/"
            "deploymentTemplate.json#\",\"parameters\":{\"plain\":{\"type\":\"string\","
            "\"defaultValue\":"
            "\"Shown\"},\"p\":{\"type\":\"secureString\",\"defaultValue\":\"" SECRET "\"}},"
            "\"resources\":[{\"name\":\"f/F\",\"type\":\"Microsoft.DataFactory/factories/"
            "dataflows\","
            "\"properties\":{\"type\":\"MappingDataFlow\",\"typeProperties\":{\"sinks\":[{\"name\":"
            "\"Out\","
            "\"dataset\":{\"referenceName\":\"[concat(parameters('plain'), parameters('p'))]\"}}],"
            "\"script\":\"source() ~> In\\nIn sink() ~> Out\"}}}]}"));
    const char *graph =
        sandbox_run(sandbox, "dflint graph ARMTemplateForFactory.json --format dot").out;
    assert_contains(graph, "Shown");
    assert_lacks(graph, "Zq81");
}

#define SORTED(first, last)                                                                        \
    first "\nsource(output(a as long)) ~> A\nsource(output(b as long)) ~> B\n\n\n\n"               \
          "A sort(asc(a, true)) ~> S\nS, B join(a == b, broadcast: 'off') ~> J\n" last "\n"

static void a_patch_is_exact_or_withheld(void **state) {
    Sandbox *sandbox = *state;
    sandbox_write(sandbox, "far.dfs",
                  str(SORTED("parameters{pwd as string ('" SECRET "')}", "J sink() ~> K")));
    sandbox_write(sandbox, "near.dfs", str(SORTED("", "J sink(password: 'abc') ~> K")));
    sandbox_write(sandbox, "copy.dfs", str(SORTED("", "J sink(note: '" SECRET "') ~> K")));
    Ran ran = sandbox_run(sandbox, "dflint check --diff --unsafe-fixes >patch; git apply patch");
    assert_status(ran, 0);
    assert_contains(ran.err, "near.dfs: its patch would show a secret on line 9;");
    assert_contains(ran.err, "copy.dfs: its patch would show a secret on line 9;");
    assert_lacks(sandbox_read(sandbox, "far.dfs").bytes, "sort(");
    ran = sandbox_run(sandbox, "dflint check --fix --unsafe-fixes - <near.dfs");
    assert_contains(ran.out, "password: 'abc'");
    assert_lacks(ran.out, "sort(");
    sandbox_run(sandbox, "dflint check --fix --unsafe-fixes");
    assert_contains(sandbox_read(sandbox, "copy.dfs").bytes, SECRET);
    assert_lacks(sandbox_read(sandbox, "copy.dfs").bytes, "sort(");
}

// The fix moves the comparison into a new step.
#define JOINED(column, value)                                                                      \
    "source(output(a as long, " column " as string), allowSchemaDrift: false) ~> A\n"              \
    "source(output(b as long), allowSchemaDrift: false) ~> B\n"                                    \
    "A, B join(a == b && " column " == '" value "', joinType: 'inner') ~> J\nJ sink() ~> K\n"

static const char *offered_actions(Editor *editor, const char *name, const char *text) {
    editor_open(editor, name, text);
    json_t *parameters =
        json_pack("{s{ss} s{so so} s{}}", "textDocument", "uri", editor_uri(editor, name), "range",
                  "start", editor_position(editor, name, 0), "end",
                  editor_position(editor, name, strlen(text)), "context");
    return editor_dump(editor, editor_request(editor, "textDocument/codeAction", parameters));
}

static void an_edit_is_exact_or_left_out(void **state) {
    Sandbox *sandbox = *state;
    sandbox_write(sandbox, "code.dfs", str(JOINED("code", "a")));
    sandbox_write(sandbox, "token.dfs", str(JOINED("token", SECRET)));
    const char *sarif = "dflint check --format sarif --select literal-join-condition";
    assert_contains(sandbox_run(sandbox, "%s code.dfs", sarif).out, "insertedContent");
    assert_lacks(sandbox_run(sandbox, "%s token.dfs", sarif).out, "insertedContent");
    Editor *editor = editor_start(sandbox->path, "utf-16");
    assert_contains(offered_actions(editor, "untitled:a.dfs", JOINED("code", "a")),
                    "into a filter");
    const char *actions = offered_actions(editor, "untitled:a.dfs", JOINED("token", SECRET));
    assert_contains(actions, "newText");
    assert_lacks(actions, "filter(");
    assert_lacks(actions, "MadeUp");
    editor_stop(editor);
}

// Too short to be known again in output.
static void a_fix_does_not_repeat_a_short_one(void **state) {
    Sandbox *sandbox = *state;
    sandbox_write(sandbox, "Flow.dfs", str(JOINED("pwd", "q7!")));
    sandbox_write(sandbox, "dataflow/F.json",
                  str("{\"name\": \"F\", \"properties\": {\"type\": \"MappingDataFlow\", "
                      "\"typeProperties\": {\"script\": "
                      "\"parameters{pwd as string}\\nsource(a: $pwd) ~> A\\nA sink() ~> K\"}}}"));
    const char *pipeline = "{\"name\": \"P\", \"properties\": {\"activities\": [{\"name\": "
                           "\"Run\", \"type\": \"ExecuteDataFlow\", "
                           "\"typeProperties\": {\"dataflow\": {\"referenceName\": \"F\", "
                           "\"parameters\": {\"pwd\": \"q7!\"}}}}]}}";
    sandbox_write(sandbox, "pipeline/P.json", str(pipeline));
    Ran ran = sandbox_run(sandbox, "dflint check --format sarif; dflint check --format html; "
                                   "dflint check --diff --unsafe-fixes");
    assert_contains(ran.out, "Add the quotes");
    assert_lacks(ran.out, "q7!");
    Editor *editor = editor_start(sandbox->path, "utf-16");
    const char *actions = offered_actions(editor, "pipeline/P.json", pipeline);
    assert_contains(actions, "string-parameter-unquoted");
    assert_lacks(actions, "q7!");
    editor_stop(editor);
}

static void one_that_is_read_twice_is_reported_once(void **state) {
    (void)state;
    Arena arena = {0};
    assert_int_equal(
        secrets_find(&arena, str("pwd = iif(a, 'https://a.example?sig=" SECRET "', b)"), true)
            .list.count,
        1);
    arena_release(&arena);
}

static void the_editor_forgets_a_secret_that_is_gone(void **state) {
    Sandbox *sandbox = *state;
    sandbox_write(sandbox, "a.dfs", str("source(password: 'Orders2024') ~> Orders2024"));
    Editor *editor = editor_start(sandbox->path, "utf-16");
    editor_open(editor, "a.dfs", NULL);
    assert_lacks(editor_dump(editor, editor_ask(editor, "hover", "a.dfs", "~> O|")), "Orders");
    editor_replace(editor, "a.dfs", "password", "table");
    assert_contains(editor_dump(editor, editor_ask(editor, "hover", "a.dfs", "~> O|")),
                    "Orders2024");
    editor_stop(editor);
}

// A finding quotes the secret where it has no label.
#define REPEATED(quote, value)                                                                     \
    "source(output(a as long), query: " quote "Pwd=" value quote ") ~> In\\n"                      \
    "In filter(a == " quote value quote ") ~> F\\nF sink() ~> Out"

// The file itself has the label and the value in different places.
static void the_editor_keeps_a_secret_that_a_template_puts_together(void **state) {
    Sandbox *sandbox = *state;
    sandbox_write(
        sandbox, "a.json",
        str("{\"variables\": {\"v\": \"" SECRET "\"}, \"resources\": [{\"name\": \"f/F\", "
            "\"type\": \"Microsoft.DataFactory/factories/dataflows\", \"properties\": {\"type\": "
            "\"MappingDataFlow\", \"typeProperties\": {\"script\": \"[concat('" REPEATED(
                "''", "', variables('v'), '") "')]\"}}}]}"));
    Editor *editor = editor_start(sandbox->path, "utf-16");
    editor_open(editor, "a.json", NULL);
    editor_replace(editor, "a.json", "{", "{ ");
    assert_contains(editor_findings(editor, "a.json"), "type-mismatch");
    assert_lacks(editor_dump(editor, editor->heard), "Zq81");
    editor_stop(editor);
}

// The copy is not read again when its findings come to be shown.
static void the_editor_keeps_the_secrets_of_closed_files(void **state) {
    Sandbox *sandbox = *state;
    Str flow = str("{\"name\": \"F\", \"properties\": {\"type\": \"MappingDataFlow\", "
                   "\"typeProperties\": {\"script\": \"" REPEATED("'", SECRET) "\"}}}");
    sandbox_write(sandbox, "shop/dataflow/F.json", flow);
    sandbox_write(sandbox, "shop/export/F.json", flow);
    Editor *editor = editor_start_in_workspace(sandbox->path);
    assert_lacks(editor_dump(editor, editor->heard), "export/F.json");
    sandbox_run(sandbox, "rm -r shop/dataflow");
    editor_notify(editor, "workspace/didChangeWatchedFiles", NULL);
    assert_contains(editor_findings(editor, "shop/export/F.json"), "type-mismatch");
    assert_lacks(editor_dump(editor, editor->heard), "Zq81");
    editor_stop(editor);
}

#define GLOBALS "{\"apiKey\": {\"type\": \"string\", \"value\": \"" SECRET "\"}}"

static void reports_global_parameters(void **state) {
    static const char *const files[][2] = {
        {"factory/f.json",
         "{\"name\": \"f\", \"properties\": {\"globalParameters\": " GLOBALS "}}"},
        {"a/globals.json", "{\"resources\": [{\"type\": \"Microsoft.DataFactory/factories/"
                           "globalparameters\", \"properties\": " GLOBALS "}]}"},
        {"b/ARMTemplateParametersForFactory.json", "{\"parameters\": " GLOBALS "}"},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        sandbox_write(*state, files[i][0], str(files[i][1]));
        Ran ran = sandbox_run(*state, "dflint check --format concise | grep -F %s", files[i][0]);
        assert_contains(ran.out, "the value of \"apiKey\" is written out");
    }
}

static void what_is_kept_grows_no_faster_than_the_text(void **state) {
    (void)state;
    static const char *const parts[] = {"pwd=a1! ",
                                        "pwd=",
                                        "pwd='a ",
                                        "'pwd",
                                        "://a:",
                                        "pwd={",
                                        "{\"pwd\":",
                                        "/* pwd ",
                                        "token-",
                                        "Basic ",
                                        "pwd=@{",
                                        "pwd:",
                                        "a://b:c@",
                                        "jdbc:a/",
                                        "pwd=(",
                                        "?sig=",
                                        "pwd=iif(",
                                        "pwd=if(a,'b1c2',",
                                        "/*pwd*/",
                                        "pwd= -- ",
                                        "pwd=if(\"",
                                        "<pwd>",
                                        "<pwd>a</pwd>",
                                        "\"pwd\":a",
                                        "://a:1/",
                                        "curl ",
                                        "bcp -P a",
                                        "'bcp '+",
                                        "curl -u ",
                                        "curl'-u'-u",
                                        "mysql_",
                                        "'pwd=a1!'+",
                                        "'pwd='+iif(a,'b1c2',",
                                        "concat('pwd=a',",
                                        ".eyJa",
                                        "eyJa.eyJa.",
                                        "-BEGIN PRIVATE KEY-----",
                                        "a8Q~",
                                        "'bcp','-P','a1b2c3',",
                                        "'bcp',("};
    for (size_t i = 0; i < 3 * COUNT_OF(parts); i++) {
        Arena arena = {0};
        Buffer repeated = {0};
        buffer_print(&repeated, i % 3 == 2 ? "\"" : "");
        while (repeated.length < 100000)
            buffer_print(&repeated, parts[i / 3]);
        Str text = buffer_finish(&repeated, &arena);
        Secrets secrets = secrets_find(&arena, text, i % 3 == 1);
        size_t kept = 0;
        VEC_EACH (Secret, secret, secrets.list)
            kept += secret.lead.length + secret.value.length + secret.tail.length;
        assert_in_range(kept, 0, 3 * text.length);
        arena_release(&arena);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_filter_masks_secrets_and_leaves_names),
        cmocka_unit_test(the_filter_masks_a_secret_whose_start_is_cut_off),
        cmocka_unit_test(the_filter_sees_through_every_escape),
        SANDBOX_TEST(only_the_filtered_exits_write),
        SANDBOX_TEST(a_patch_is_exact_or_withheld),
        SANDBOX_TEST(an_edit_is_exact_or_left_out),
        SANDBOX_TEST(a_fix_does_not_repeat_a_short_one),
        cmocka_unit_test(one_that_is_read_twice_is_reported_once),
        SANDBOX_TEST(the_editor_forgets_a_secret_that_is_gone),
        SANDBOX_TEST(the_editor_keeps_a_secret_that_a_template_puts_together),
        SANDBOX_TEST(the_editor_keeps_the_secrets_of_closed_files),
        SANDBOX_TEST(reports_global_parameters),
        SANDBOX_TEST(what_is_kept_grows_no_faster_than_the_text),
        SANDBOX_TEST(no_format_shows_one),
        SANDBOX_TEST(sql_masks_by_position),
        SANDBOX_TEST(a_syntax_error_does_not_quote_one),
        SANDBOX_TEST(a_template_does_not_copy_one_into_a_script),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
