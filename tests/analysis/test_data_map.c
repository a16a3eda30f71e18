// The names that the map gives to data, for the factories in data_map.cases, and when two meet.
#include "base/parallel.h"
#include "base/platform.h"
#include "cli/factories.h"
#include "factory/data/map.h"
#include "support/case.h"
#include "support/lone_flow.h"

static StrVec uses_in(Arena *arena, const Case *given) {
    CaseFiles files = case_files_of(arena, given->inputs);
    LoneFlow lone;
    lone_files_open(&lone, files.items, files.count);
    StrVec lines = {0};
    VEC_EACH (const DataJob *, job, analysis_data_map(lone.inspection.analyses.items[0])->jobs)
        VEC_EACH (DataUse, use, job->uses)
            VEC_PUSH(arena, lines,
                     ARENA_JOIN(arena, str(data_access_name(use.access)), str(" "),
                                data_label(arena, use.data), str(" in "),
                                data_label(arena, (DataName){.name = use.data.store})));
    lone_flow_close(&lone);
    return lines;
}

static void names_are_as_the_cases_expect(void **state) {
    (void)state;
    Arena arena = {0};
    Str text = {0};
    assert_null(file_read(&arena, "tests/analysis/data_map.cases", &text));
    Cases cases = cases_parse(&arena, NULL, text);
    assert_true(cases.count > 0);
    VEC_EACH (Case, given, cases) {
        StrVec found = uses_in(&arena, &given);
        for (size_t i = 0; i < found.count || i < given.expected.count; i++)
            if (i >= found.count || i >= given.expected.count ||
                !str_equal(found.items[i], given.expected.items[i]))
                fail_msg("data_map.cases:%zu: use %zu is %s", given.line, i + 1,
                         i < found.count ? found.items[i].bytes : "missing");
    }
    arena_release(&arena);
}

static void paths_meet_where_they_share_a_file(void **state) {
    (void)state;
    static const struct {
        const char *a, *b;
        Answer answer;
    } cases[] = {
        {"c/a/x.csv", "c/a/x.csv", ANSWER_YES},
        {"c/a/x.csv", "C/A/X.CSV", ANSWER_UNKNOWN},
        {"c/a/x.csv", "c/a/y.csv", ANSWER_NO},
        {"c/a/", "c/a/x.csv", ANSWER_YES},
        {"c/a/", "c/a/b/x.csv", ANSWER_NO},
        {"c/a/**", "c/a/b/x.csv", ANSWER_YES},
        {"c/a/**", "c/ab/x.csv", ANSWER_NO},
        {"c/a/**/*.csv", "c/a/x.csv", ANSWER_YES},
        {"c/a/*.csv", "c/a/x.json", ANSWER_NO},
        {"c/*/x.csv", "c/a/", ANSWER_YES},
        {"c/a/*one*", "c/a/*two*", ANSWER_NO},
        {"c/a/*one*", "c/a/**/*one_*", ANSWER_YES},
        {"c/a/x.csv/**", "c/a/x.csv", ANSWER_YES},
        {"c/" UNKNOWN_TEXT "/x.csv", "c/a/b/x.csv", ANSWER_UNKNOWN},
        {"c/" UNKNOWN_TEXT "/x.csv", "d/a/x.csv", ANSWER_NO},
    };
    Arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        DataUse uses[] = {
            {.data = {DATA_FILES, str("lake"), str(cases[i].a)}, .access = DATA_READS},
            {.data = {DATA_FILES, str("lake"), str(cases[i].b)}, .access = DATA_READS}};
        for (size_t side = 0; side < 2; side++) {
            const DataUse *other = &uses[!side];
            DataMap map = data_map_of(&arena, (DataUses){&other, 1});
            if (data_overlaps(uses[side].data, other->data) != cases[i].answer ||
                data_map_overlapping(&arena, &map, uses[side].data).count !=
                    (cases[i].answer != ANSWER_NO))
                fail_msg("%s and %s", cases[i].a, cases[i].b);
        }
    }
    arena_release(&arena);
}

static void the_threads_that_load_a_factory_stay_to_draw_its_map(void **state) {
    (void)state;
    Factories factories;
    assert_true(factories_load(&factories, str("corpus/demo")));
    assert_int_equal(parallel_thread_count(), parallel_default_jobs());
    assert_true(data_map_on_all_cores(factories.analyses.items[0])->jobs.count > 0);
    parallel_stop();
    factories_release(&factories);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_threads_that_load_a_factory_stay_to_draw_its_map),
        cmocka_unit_test(names_are_as_the_cases_expect),
        cmocka_unit_test(paths_meet_where_they_share_a_file)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
