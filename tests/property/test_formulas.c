// Pipeline expressions that are built at random together with their values.
#include "engine/inspection.h"
#include "pipeline/scope.h"
#include "rewrite/json_edit.h"
#include "support/invariants.h"
#include "support/random.h"
#include "support/test.h"

enum { ROUNDS = 1500, DEPTH = 4 };

#define PARAMETER_VALUE "Sales/2024"

typedef struct {
    const char *source;
    const char *value;
} Sample;

static const char *gap(Random *random) {
    static const char *const gaps[] = {"", "", " ", "\n\t", "\r\n"};
    return RANDOM_ITEM(random, gaps);
}

static const char *in_upper_case(Arena *arena, const char *text) {
    char *upper = arena_format(arena, "%s", text);
    for (char *at = upper; *at; at++)
        *at = ascii_upper(*at);
    return upper;
}

static Sample random_sample(Arena *arena, Random *random, size_t depth) {
    static const Sample leaves[] = {
        {"''", ""},
        {"'it''s'", "it's"},
        {"'@{x}'", "@{x}"},
        {"'a}, (b'", "a}, (b"},
        {"string(add(2, -5))", "-3"},
        {"string(true)", "True"},
        {"pipeline().parameters.p", PARAMETER_VALUE},
        {"pipeline()?.parameters['P']", PARAMETER_VALUE},
        {"split(pipeline().parameters.p, '/')[1]", "2024"},
        {"json('{\"k\": [\"v\"]}').k[0]", "v"},
        {"substring(replace('a-b-c', '-', '__'), 1, 3)", "__b"},
        {"pipeline().Pipeline", "Main"},
    };
    if (!depth || random_one_in(random, 4))
        return RANDOM_ITEM(random, leaves);
    Sample a = random_sample(arena, random, depth - 1);
    Sample b = random_sample(arena, random, depth - 1);
    const char *both = arena_format(arena, "%s%s%s,%s%s", gap(random), a.source, gap(random),
                                    gap(random), b.source);
    switch (random_below(random, 6)) {
    case 0:
        return (Sample){arena_format(arena, "toUpper%s(%s)", gap(random), a.source),
                        in_upper_case(arena, a.value)};
    case 1:
        return (Sample){arena_format(arena, "if(equals(%s), 'same', %s)", both, b.source),
                        strcmp(a.value, b.value) != 0 ? b.value : "same"};
    case 2:
        return (Sample){arena_format(arena, "if(not(empty(%s)), %s)", a.source, both),
                        *a.value ? a.value : b.value};
    case 3:
        return (Sample){arena_format(arena, "join(createArray(%s), '|')", both),
                        arena_format(arena, "%s|%s", a.value, b.value)};
    case 4:
        return (Sample){arena_format(arena, "last(createArray(%s))", both), b.value};
    default:
        return (Sample){arena_format(arena, "CONCAT(%s)", both),
                        arena_format(arena, "%s%s", a.value, b.value)};
    }
}

static Sample random_formula(Arena *arena, Random *random) {
    Sample a = random_sample(arena, random, DEPTH);
    if (random_one_in(random, 2))
        return (Sample){arena_format(arena, "@%s", a.source), a.value};
    Sample b = random_sample(arena, random, DEPTH);
    return (Sample){arena_format(arena, "x@y @{%s}@@{z}@{%s%s}", a.source, b.source, gap(random)),
                    arena_format(arena, "x@y %s@{z}%s", a.value, b.value)};
}

static const char *evaluated(Arena *arena, const char *source, bool knows_parameter) {
    Workspace workspace = {0};
    workspace_add_memory(
        &workspace, str("pipeline/Main.json"),
        str(arena_format(arena,
                         "{\"name\": \"Main\", \"properties\": {\"activities\": [{\"text\": %s}], "
                         "\"parameters\": {\"p\": {\"defaultValue\": \"" PARAMETER_VALUE "\"}}}}",
                         json_quote(arena, str(source)).bytes)));
    workspace_finish(&workspace);
    Inspection inspection;
    inspection_open(&inspection, workspace.roots.items[0], NULL, SCOPE_WHOLE);
    const Resource *pipeline = inspection.project.documents[0]->resources.items[0];
    Scope scope = {formulas_read(arena, &(Map){0}, pipeline), .takes_defaults = knows_parameter};
    Str text = arena_copy(
        arena,
        scope_text(arena, &scope, json_get(pipeline->pipeline->activities.items[0]->json, "text")));
    inspection_close(&inspection);
    arena_release(&workspace.arena);
    return text.bytes;
}

static void values_are_right_and_patterns_cover_them(void **state) {
    (void)state;
    size_t patterns = 0;
    for (uint64_t seed = 0; seed < ROUNDS; seed++) {
        Arena arena = {0};
        Sample sample = random_formula(&arena, &(Random){seed});
        assert_null(formula_violation(&arena, str(sample.source)));
        assert_string_equal(evaluated(&arena, sample.source, true), sample.value);
        Str pattern = str(evaluated(&arena, sample.source, false));
        patterns += !text_is_known(pattern) && pattern.length > 1;
        if (!pattern_covers(pattern, str(sample.value)))
            fail_msg("%s gives %s, and not %s", sample.source, sample.value, pattern.bytes);
        arena_release(&arena);
    }
    assert_true(patterns > ROUNDS / 10);
}

static void damage_gives_problems_in_place(void **state) {
    (void)state;
    size_t broken = 0;
    for (uint64_t seed = 0; seed < ROUNDS; seed++) {
        Arena arena = {0};
        Random random = {seed};
        char *source = arena_format(&arena, "%s", random_formula(&arena, &random).source);
        Str text = str(source);
        source[random_below(&random, text.length)] = RANDOM_ITEM(&random, "'()[]{}@.,?+\"\xc3");
        assert_null(formula_violation(&arena, text));
        broken += formula_parse(&arena, text).problems.count > 0;
        arena_release(&arena);
    }
    assert_true(broken > ROUNDS / 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_are_right_and_patterns_cover_them),
        cmocka_unit_test(damage_gives_problems_in_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
