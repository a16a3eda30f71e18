// Made-up secrets, in every spelling and position of a factory, appear in no output.
#include "base/platform.h"
#include "report/report.h"
#include "support/editor.h"
#include "support/random.h"
#include "support/sandbox.h"
#include "support/test.h"

// A secret is made of groups such as "J7w", any two characters of which give it away.
#define CAPITALS "JW"
#define SMALL_LETTERS "wy"

// It follows the literal of each secret, and must not be masked.
#define BEYOND "beyond"

typedef enum { QUOTE_JSON, QUOTE_SCRIPT, QUOTE_DOUBLED } Quoting;

typedef struct {
    const char *before;
    const char *after;
    const char *symbols; // that the secret may have within
} Spelled;

#define ANY "!@#$%^&*()-_=+[]{}<>;:,./?|~ '\"\\"

static const Spelled spellings[] = {
    {"Server=a.example;User ID=etl;Password=", ";Encrypt=true", ANY},
    {"Driver={ODBC};Uid=etl;Pwd={", "};Database=a", ANY},
    {"Server=a; pwd = ", "", ANY},
    {"host=a user=etl password=", " port=1", ANY},
    {"host=a\r\nuser=etl\r\npassword=", "\r\nport=1", ANY},
    {"AccountName=a;AccountKey=", "==;EndpointSuffix=example", "+/"},
    {"https://a.example/b?sv=1&sig=", "&se=2", "%"},
    {"https://a.example/api?code=", "", "-_"},
    {"client_id=a&client_secret=", "&scope=b", "~._-"},
    {"sftp://etl:", "@a.example/in", "@!$%&*+=#?/:"},
    {"<login><password>", "</password></login>", "!@#$%^&*()-_=+;:,./?|~"},
    {"jdbc:oracle:thin:etl/", "@a.example:1521/db", "@!$#_/"},
    {"Basic ", "=", "+/"},
    {"Accept: a\nAuthorization: Bearer ", "", "._-"},
    {"tool --password ", " --verbose", ANY},
    {"curl -s -u etl:", " https://a.example", ANY},
    {"sqlcmd -S a -U etl -P ", " -i a.sql", ANY},
    {"bcp a out b.csv -Uetl -P", "", ANY},
    {"mysql -h a -p", " sales", ANY},
    {"az login -u etl -p ", "", ANY},
};

static const char *const labels[] = {"password", "db_pwd",        "clientSecret", "x-api-key",
                                     "sasToken", "Authorization", "accountKey"};

typedef struct {
    Arena *arena;
    Random random;
    bool escapes_as_dotnet;
    bool is_broken;
    size_t beyond_count;
} Planter;

#define FORMAT(...) arena_format(planter->arena, __VA_ARGS__)

static const char *made_up(Planter *planter, const char *symbols) {
    Buffer secret = {0};
    Random *random = &planter->random;
    for (size_t count = 3 + random_below(random, 6); count--;) {
        buffer_format(&secret, "%c%zu%c", CAPITALS[random_below(random, 2)],
                      random_below(random, 10), SMALL_LETTERS[random_below(random, 2)]);
        if (count && secret.length >= 9 && random_one_in(random, 2))
            buffer_add_byte(&secret, symbols[random_below(random, strlen(symbols))]);
    }
    return buffer_finish(&secret, planter->arena).bytes;
}

static const char *quoted(Planter *planter, Quoting quoting, const char *text) {
    char quote = quoting == QUOTE_JSON ? '"' : '\'';
    Buffer out = {0};
    buffer_add_byte(&out, quote);
    for (; *text; text++) {
        if (quoting == QUOTE_JSON &&
            (*text < ' ' || (planter->escapes_as_dotnet && strchr("\"'<>&+=", *text)))) {
            buffer_format(&out, "\\u%04X", *text);
            continue;
        }
        if (*text == quote || (*text == '\\' && quoting != QUOTE_DOUBLED))
            buffer_add_byte(&out, quoting == QUOTE_DOUBLED ? '\'' : '\\');
        buffer_add_byte(&out, *text);
    }
    buffer_add_byte(&out, quote);
    return buffer_finish(&out, planter->arena).bytes;
}

static const char *json(Planter *planter, const char *text) {
    return quoted(planter, QUOTE_JSON, text);
}

static const char *whole(Planter *planter, Spelled spelled) {
    return FORMAT("%s%s%s", spelled.before, made_up(planter, spelled.symbols), spelled.after);
}

// One literal, or one for the label and two for the value.
static const char *operands(Planter *planter, Spelled spelled, Quoting quoting, const char *joint) {
    if (!joint)
        return quoted(planter, quoting, whole(planter, spelled));
    return FORMAT("%s%s%s%s'J7w'%s%s", quoted(planter, quoting, spelled.before), joint,
                  quoted(planter, quoting, made_up(planter, spelled.symbols)), joint, joint,
                  quoted(planter, quoting, spelled.after));
}

// The label, and then a choice between two values.
static const char *choice(Planter *planter, Spelled spelled, Quoting quoting, const char *call) {
    return FORMAT("concat(%s, %s%s, %s), %s)", quoted(planter, quoting, spelled.before), call,
                  quoted(planter, quoting, made_up(planter, spelled.symbols)),
                  quoted(planter, quoting, made_up(planter, spelled.symbols)),
                  quoted(planter, quoting, spelled.after));
}

static const char *beyond(Planter *planter) {
    planter->beyond_count++;
    return BEYOND;
}

// Members of a JSON object, each followed by a comma.
static const char *members(Planter *planter, const char *between) {
    Buffer out = {0};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        Spelled spelled = spellings[i];
        const char *one = operands(planter, spelled, QUOTE_DOUBLED, NULL);
        const char *const values[] = {
            whole(planter, spelled),
            FORMAT("@concat(%s, ';%s')", one, beyond(planter)),
            FORMAT("@{concat(%s)}%s", operands(planter, spelled, QUOTE_DOUBLED, ", "),
                   beyond(planter)),
            FORMAT("[concat(%s, ';%s')]", operands(planter, spelled, QUOTE_DOUBLED, ","),
                   beyond(planter)),
            FORMAT("@%s", choice(planter, spelled, QUOTE_DOUBLED,
                                 FORMAT("if(equals(a, '%s'), ", beyond(planter)))),
            FORMAT("EXEC load %s, '%s'", operands(planter, spelled, QUOTE_DOUBLED, NULL),
                   beyond(planter)),
            FORMAT("SET @a = %s -- %s",
                   operands(planter, spelled, QUOTE_DOUBLED, i % 2 ? " + " : " /* a */ + "),
                   beyond(planter)),
            FORMAT("{\"a\": %s, \"%s\": 1}", json(planter, whole(planter, spelled)),
                   beyond(planter)),
        };
        for (size_t j = 0; j < COUNT_OF(values); j++)
            buffer_format(&out, "\"v%zu_%zu\": %s,%s", i, j, json(planter, values[j]), between);
    }
    buffer_format(&out, "\"url\": \"ftp://etl:1234/%s@a.example\",%s", made_up(planter, "/?"),
                  between);
    buffer_format(&out, "\"git\": \"https://%s@a.example/b\",%s", made_up(planter, "_-"), between);
    if (planter->is_broken)
        buffer_format(&out, "\"password\": %s, \"%s\": 1,%s", made_up(planter, "!@#$%,;:}"),
                      beyond(planter), between);
    static const char *const objects[][2] = {
        {"", ""},
        {"{\"type\": \"SecureString\", \"value\": ", "}"},
        {"{\"defaultValue\": ", ", \"type\": \"string\"}"},
        {"{\"value\": {\"value\": ", ", \"type\": \"Expression\"}}"},
    };
    for (size_t i = 0; i < COUNT_OF(labels) * COUNT_OF(objects); i++) {
        const char *const *object = objects[i % COUNT_OF(objects)];
        buffer_format(&out, "\"n%zu\": {\"%s\": %s%s%s, \"%s\": 1},%s", i,
                      labels[i / COUNT_OF(objects)], object[0],
                      json(planter, made_up(planter, ANY)), object[1], beyond(planter), between);
    }
    return buffer_finish(&out, planter->arena).bytes;
}

// Each secret stands where some rule quotes it, or copies it in a fix.
static const char *script(Planter *planter) {
    Buffer out = {0};
    buffer_format(&out, "parameters{\n\tpassword as string (%s),\n\t%s as string\n}\n",
                  quoted(planter, QUOTE_SCRIPT, made_up(planter, ANY)), beyond(planter));
    buffer_print(&out, "source(output(id as long, token as string, day as date), "
                       "allowSchemaDrift: false, store: 'sqlserver', format: 'table'");
    for (size_t i = 0; i < COUNT_OF(labels); i++)
        buffer_format(&out, ",\n\th%zu: ['%s' -> %s, 'a' -> '%s']", i, labels[i],
                      quoted(planter, QUOTE_SCRIPT, made_up(planter, ANY)), beyond(planter));
    buffer_format(&out,
                  ") ~> In\nsource(output(ref as long), allowSchemaDrift: false) ~> Refs\n"
                  "In filter(token == '%s') ~> Few\n"
                  "Few, Refs join(id == ref && token != '%s', joinType: 'inner') ~> S0\n",
                  made_up(planter, "-"), made_up(planter, "+"));
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        Spelled spelled = spellings[i];
        const char *sql = FORMAT("EXEC load %s", operands(planter, spelled, QUOTE_DOUBLED, NULL));
        buffer_format(&out, "S%zu derive(a = %s == null(), %s = 1,\n", i,
                      operands(planter, spelled, QUOTE_SCRIPT, NULL), beyond(planter));
        buffer_format(&out, "\tb = iifNull(id, 1, concat(%s)), c = (%s)[0],\n",
                      operands(planter, spelled, QUOTE_SCRIPT, ",\n"),
                      operands(planter, spelled, QUOTE_SCRIPT, " + "));
        buffer_format(&out, "\td = toDate(token, %s), e = day > %s,\n",
                      operands(planter, spelled, QUOTE_SCRIPT, NULL),
                      quoted(planter, QUOTE_SCRIPT, sql));
        static const char *const choices[] = {"iif(day == '" BEYOND "', ",
                                              "case(id > 1 || " BEYOND ", ",
                                              "coalesce(byName('" BEYOND "'), "};
        planter->beyond_count++;
        buffer_format(&out, "\tf = %s == null(), g = concat(%s)[0],\n",
                      choice(planter, spelled, QUOTE_SCRIPT, choices[i % COUNT_OF(choices)]),
                      operands(planter, spelled, QUOTE_SCRIPT, ", /* a */ "));
        buffer_format(&out, "\tpwd = iif(id > 1, %s, token),\n",
                      quoted(planter, QUOTE_SCRIPT, made_up(planter, ANY)));
        buffer_format(&out, "\t{db password} = %s, %s2 = missing) ~> S%zu\n",
                      quoted(planter, QUOTE_SCRIPT, made_up(planter, ANY)), beyond(planter), i + 1);
    }
    buffer_format(&out, "S%zu sink(keys: [%s]) ~> Out", COUNT_OF(spellings),
                  operands(planter, spellings[0], QUOTE_SCRIPT, NULL));
    return buffer_finish(&out, planter->arena).bytes;
}

static const char *script_lines(Planter *planter, const char *between) {
    Buffer out = {0};
    for (Str rest = str(script(planter)); rest.length;) {
        const char *line = arena_copy(planter->arena, str_next_field(&rest, '\n')).bytes;
        buffer_format(&out, "%s%s%s", json(planter, line), rest.length ? "," : "", between);
    }
    return buffer_finish(&out, planter->arena).bytes;
}

static const char *flow(Planter *planter, const char *name, const char *key, const char *value) {
    return FORMAT(
        "{\"name\": \"%s\", \"type\": \"Microsoft.DataFactory/factories/dataflows\", "
        "\"properties\": {\"type\": \"MappingDataFlow\", \"typeProperties\": {\"sources\": [{"
        "\"name\": \"In\", \"dataset\": {\"referenceName\": %s}}], \"%s\": %s}}}",
        name, json(planter, whole(planter, spellings[0])), key, value);
}

static const char *const paths[] = {
    "dataflow/Lines.json", "dataflow/One.json",    "raw.dfs",        "ARMTemplateForFactory.json",
    "pipeline/Main.json",  "linkedService/L.json", "factory/f.json",
};
enum { FLOW_FILES = 4 };

static const char *file_text(Planter *planter, size_t index, const char *between) {
    if (index == 0)
        return flow(planter, "Lines", "scriptLines",
                    FORMAT("[%s]", script_lines(planter, between)));
    if (index == 1)
        return flow(planter, "One", "script", json(planter, script(planter)));
    if (index == 2)
        return script(planter);
    if (index == 3) {
        const char *code = FORMAT("[concat(%s)]", quoted(planter, QUOTE_DOUBLED, script(planter)));
        return FORMAT("{\"resources\": [%s]}",
                      flow(planter, "f/Built", "script", json(planter, code)));
    }
    static const char *const around[][2] = {
        {"\"activities\": [{\"name\": \"Run\", \"type\": \"ExecuteDataFlow\", \"typeProperties\": {"
         "\"dataflow\": {\"referenceName\": \"Lines\", \"parameters\": {",
         "}}, \"traceLevel\": \"Fine\"}}]"},
        {"\"type\": \"AzureSqlDatabase\", \"typeProperties\": {", "}"},
        {"\"globalParameters\": {", "}"},
    };
    return FORMAT("{\"name\": \"N\", \"properties\": {%s%s\"z\": 1%s}}",
                  around[index - FLOW_FILES][0], members(planter, between),
                  around[index - FLOW_FILES][1]);
}

static void assert_no_secret(const Sandbox *sandbox, const char *text, const char *what) {
    Str output = str(text);
    // The sandbox has a random name.
    const char *name = strrchr(sandbox->path, '-');
    for (char *at = (char *)text; (at = strstr(at, name));)
        memset(at, '-', strlen(name));
    for (size_t i = 1; i < output.length; i++) {
        char before = output.bytes[i - 1];
        char byte = output.bytes[i];
        size_t from = i > 80 ? i - 80 : 0;
        if ((before && strchr(CAPITALS, before) && is_digit(byte)) ||
            (is_digit(before) && byte && strchr(SMALL_LETTERS, byte)))
            fail_msg("%s shows a secret: %.120s", what, output.bytes + from);
    }
}

// Returns standard output and standard error as one, without the NULs of UTF-16.
static const char *run_checked(Sandbox *sandbox, const char *command) {
    Ran ran = sandbox_run(sandbox, "{ %s; echo status $?; } 2>&1 | tr -d '\\000'", command);
    assert_no_secret(sandbox, ran.out, command);
    assert_true(name_in(str_trim(str_from(str(ran.out), strlen(ran.out) - 2)), "0 1 2"));
    assert_lacks(ran.out, "Sanitizer");
    return ran.out;
}

static size_t count_of(const char *text, const char *part) {
    size_t count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

// The bits of the seed choose how the files are saved.
enum { DOTNET = 1, UTF16 = 2, ONE_LINE = 4, BROKEN = 8 };

static void plant(Sandbox *sandbox, const char *folder, uint64_t seed, const char **texts) {
    Planter planter = {&sandbox->arena, {seed}, seed & DOTNET, seed & BROKEN};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        planter.beyond_count = 0;
        texts[i] = file_text(&planter, i, seed & ONE_LINE ? "" : "\r\n\t");
        if (seed & BROKEN)
            texts[i] = arena_format(&sandbox->arena, "%s,", texts[i]);
        Buffer saved = {0};
        buffer_print(&saved, seed & UTF16 ? "\xff\xfe" : "");
        if (seed & UTF16)
            charset_convert(CHARSET_UTF8, CHARSET_UTF16_LE, str(texts[i]), &saved);
        else
            buffer_print(&saved, texts[i]);
        const char *path = arena_format(&sandbox->arena, "%s/%s", folder, paths[i]);
        sandbox_write(sandbox, path, buffer_finish(&saved, &sandbox->arena));
        const char *shown =
            run_checked(sandbox, arena_format(&sandbox->arena, "dflint show %s", path));
        assert_int_equal(count_of(shown, BEYOND), planter.beyond_count);
    }
}

static void run_with_formats(Sandbox *sandbox, const char *command, const char *formats) {
    for (Str rest = str(formats); rest.length;) {
        Str format = str_next_field(&rest, '|');
        run_checked(sandbox, arena_format(&sandbox->arena, "dflint %s --format %.*s", command,
                                          STR_ARG(format)));
    }
}

static void ask_the_editor(Sandbox *sandbox, const char *const *texts) {
    static const char *const methods[] = {"textDocument/hover", "textDocument/completion",
                                          "textDocument/documentSymbol", "textDocument/codeAction"};
    Editor *editor = editor_start(sandbox->path, "utf-16");
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        const char *name = arena_format(&sandbox->arena, "new/%s", paths[i]);
        editor_open(editor, name, texts[i]);
        const char *place = strstr(texts[i], "token != ");
        for (size_t j = 0; j < COUNT_OF(methods); j++) {
            json_t *parameters =
                editor_at_offset(editor, name, place ? (size_t)(place - texts[i]) : 0);
            json_object_set_new(parameters, "range",
                                json_pack("{sO sO}", "start",
                                          json_object_get(parameters, "position"), "end",
                                          json_object_get(parameters, "position")));
            editor_request(editor, methods[j], parameters);
        }
        editor_close(editor, name);
    }
    assert_no_secret(sandbox, editor_dump(editor, editor->heard), "the server");
    editor_stop(editor);
}

static void no_output_shows_any_part(void **state) {
    static const uint64_t seeds[] = {0, DOTNET | UTF16, DOTNET | ONE_LINE, BROKEN | ONE_LINE,
                                     BROKEN | UTF16};
    Sandbox *sandbox = *state;
    const char *texts[COUNT_OF(paths)];
    plant(sandbox, "old", 16, texts);
    Planter *planter = &(Planter){&sandbox->arena};
    sandbox_write(sandbox, "run.json",
                  str(FORMAT("{\"runStatus\": {\"metrics\": {%s: {\"sinkProcessingTime\": 9, "
                             "\"stages\": [{\"time\": 9, \"streams\": {\"S1\": {}}}]}}}}",
                             json(planter, whole(planter, spellings[0])))));
    for (size_t i = 0; i < COUNT_OF(seeds); i++) {
        plant(sandbox, "new", seeds[i], texts);
        const char *found = run_checked(sandbox, "dflint check new --select all --color always");
        assert_contains(found, seeds[i] & BROKEN ? "syntax-error" : "null-comparison");
        run_with_formats(sandbox, "check new --select all", FORMAT_NAMES);
        run_with_formats(sandbox, "diff old new", "text|markdown|json");
        run_with_formats(sandbox, "graph new/raw.dfs", "mermaid");
        run_with_formats(sandbox, "graph old/dataflow/Lines.json", "mermaid|dot|svg");
        run_with_formats(sandbox, "graph old", "mermaid|dot|svg");
        run_with_formats(sandbox, "lineage new/dataflow/One.json", "text|json");
        run_with_formats(sandbox, "profile run.json new", "text|json");
        run_checked(sandbox, "dflint check new --select all --diff --unsafe-fixes");
        run_checked(sandbox, "dflint check --fix - <new/raw.dfs 2>&1 >/dev/null");
        run_checked(sandbox, "dflint baseline new --select all --output known && cat known");
        ask_the_editor(sandbox, texts);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {SANDBOX_TEST(no_output_shows_any_part)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
