// Naming one file reads only part of its factory, and must still find what a whole check finds.
#include "load/neighbourhood.h"
#include "support/demo.h"
#include "support/test.h"

static bool concerns(const json_t *finding, Str path) {
    const json_t *related = json_object_get(finding, "related");
    bool is_named = str_equal(str(json_string_value(json_object_get(finding, "path"))), path);
    for (size_t i = 0; i < json_array_size(related); i++)
        is_named |= concerns(json_array_get(related, i), path);
    return is_named;
}

// A rank is a place among one run's findings.
static json_t *without_ranks(json_t *findings) {
    for (size_t i = 0; i < json_array_size(findings); i++)
        assert_int_equal(json_object_del(json_array_get(findings, i), "rank"), 0);
    return findings;
}

static void assert_each_file_agrees(Sandbox *sandbox, const char *flags) {
    json_t *whole =
        parse_or_fail(str(sandbox_run(sandbox, "dflint check adf --format json %s", flags).out));
    assert_true(json_array_size(without_ranks(whole)) > 0);
    for (Str paths = str(RUN_OK(sandbox, "ls adf/dataflow/* adf/pipeline/*")); paths.length;) {
        Str path = str_next_field(&paths, '\n');
        json_t *expected = json_array();
        for (size_t i = 0; i < json_array_size(whole); i++)
            if (concerns(json_array_get(whole, i), path))
                json_array_append(expected, json_array_get(whole, i));
        Ran ran =
            sandbox_run(sandbox, "dflint check '%.*s' --format json %s", STR_ARG(path), flags);
        json_t *found = parse_or_fail(str(ran.out));
        if (!json_equal(without_ranks(found), expected))
            fail_msg("%.*s alone gives other findings:\n%s", STR_ARG(path), ran.out);
        json_decref(found);
        json_decref(expected);
    }
    json_decref(whole);
}

static void the_demo_agrees(void **state) {
    Sandbox *sandbox = *state;
    copy_demo(sandbox, "adf");
    assert_each_file_agrees(sandbox, "");
    assert_each_file_agrees(sandbox, "--select all");
}

// Each damage makes a finding depend on a file that the named one does not refer to by its name.
static void a_damaged_factory_agrees(void **state) {
    Sandbox *sandbox = *state;
    RUN_OK(sandbox,
           "cp -r \"$PROJECT/corpus/clean\" adf && "
           "sed -i 's/\"udfLibraries\"/\"unlisted\"/; s/trim(/trimm(/' adf/dataflow/*.json && "
           "for file in adf/dataset/*.json; do mv \"$file\" \"${file%%.json}2.json\"; done");
    assert_each_file_agrees(sandbox, "");
}

static void write_caller(Sandbox *sandbox, const char *file, const char *name, const char *callee) {
    Arena *arena = &sandbox->arena;
    const char *text = arena_format(
        arena,
        "{\"name\":\"%s\",\"properties\":{\"activities\":[{\"name\":\"Call\",\"type\":"
        "\"ExecutePipeline\",\"typeProperties\":{\"pipeline\":{\"referenceName\":\"%s\"},"
        "\"parameters\":{\"nope\":1}}}]}}",
        name, callee);
    sandbox_write(sandbox, arena_format(arena, "adf/pipeline/%s.json", file), str(text));
}

// Only Apart and its caller Aside lead to no data flow.
static void write_callers(Sandbox *sandbox) {
    copy_demo(sandbox, "adf");
    write_caller(sandbox, "Inner", "Inner", "NightlySales");
    write_caller(sandbox, "Outer", "Outer", "inner");
    write_caller(sandbox, "Escaped", "Escaped", "Inn\\u0065r");
    write_caller(sandbox, "Misfiled", "Renamed", "Outer");
    write_caller(sandbox, "Top", "Top", "Renamed");
    write_caller(sandbox, "Lost", "Lost", "Gone");
    write_caller(sandbox, "Aside", "Aside", "Apart");
    sandbox_write(sandbox, "adf/pipeline/Apart.json",
                  str("{\"name\":\"Apart\",\"properties\":{\"activities\":[]}}"));
}

static void callers_at_any_depth_agree(void **state) {
    write_callers(*state);
    assert_each_file_agrees(*state, "");
    assert_each_file_agrees(*state, "--select all");
}

static void files_under_another_name_agree(void **state) {
    write_callers(*state);
    write_caller(*state, "First", "First", "Second");
    write_caller(*state, "Second", "Third", "Apart");
    write_caller(*state, "z", "Second", "Apart");
    RUN_OK(*state, "sed 's/\"activities/\"parameters\":{\"nope\":{\"type\":\"int\"}},&/' "
                   "adf/pipeline/Apart.json >adf/pipeline/ACopy.json");
    assert_each_file_agrees(*state, "--ignore invalid-resource-name");
}

// Its linked service is not in view, so nothing else tells that it reaches the web.
static void a_dataset_that_reads_logs_is_not_overlooked(void **state) {
    write_callers(*state);
    RUN_OK(*state, "sed -i 's/\"Coarse\"/\"Fine\"/' adf/pipeline/*.json");
    sandbox_write(*state, "adf/dataset/Log.json",
                  str("{\"name\":\"Log\",\"properties\":{\"type\":\"RestResource\","
                      "\"typeProperties\":{\"relativeUrl\":\"x/queryActivityruns\"}}}"));
    assert_each_file_agrees(*state, "--select verbose-logging");
}

static void pipelines_that_lead_to_no_flow_stay_unread(void **state) {
    Sandbox *sandbox = *state;
    write_callers(sandbox);
    // A file under another name makes it read them all.
    RUN_OK(sandbox, "rm adf/pipeline/Misfiled.json");
    Workspace workspace = {0};
    Arena *arena = &workspace.arena;
    workspace_add_path(&workspace,
                       str(arena_format(arena, "%s/adf/dataflow/Orders.json", sandbox->path)));
    workspace_finish(&workspace);
    const Root *root = workspace.roots.items[0];
    bool *is_selected = ARENA_ARRAY(arena, bool, root->files.count);
    VEC_EACH (const InputFile *, file, root->files)
        is_selected[file->index] = file->is_selected;
    Project project;
    project_load_around(&project, root, is_selected);
    VEC_EACH (const InputFile *, file, root->files)
        if (file->folder_kind == RESOURCE_PIPELINE)
            assert_int_equal(
                project.documents[file->index]->is_deferred,
                name_in(file->path_in_root, "pipeline/Apart.json pipeline/Aside.json"));
    project_release(&project);
    arena_release(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {SANDBOX_TEST(the_demo_agrees),
                                       SANDBOX_TEST(callers_at_any_depth_agree),
                                       SANDBOX_TEST(files_under_another_name_agree),
                                       SANDBOX_TEST(a_dataset_that_reads_logs_is_not_overlooked),
                                       SANDBOX_TEST(pipelines_that_lead_to_no_flow_stay_unread),
                                       SANDBOX_TEST(a_damaged_factory_agrees)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
