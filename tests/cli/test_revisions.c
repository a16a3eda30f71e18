// Where the work tree is not one whole repository: submodules and sparse checkouts.
#include "support/demo.h"
#include "support/test.h"

#define GIT "git -c protocol.file.allow=always "
#define COMMIT "git add -A && git commit -qm step"
#define NEW_REPOSITORY(name) "git init -qb main " name " && cd " name " && "
#define ADD_DEMO(folder) "cp -r \"$PROJECT/corpus/demo\" " folder " && "
#define COPY_FLOW(root, name)                                                                      \
    "sed '0,/Orders/s//" name "/' " root "/dataflow/Orders.json >" root "/dataflow/" name ".json"
#define NEWS CHECK " --format concise --base "

// The submodule "sub" has the factory "adf". It gains the flow Added in the last commit of "super".
static Sandbox *with_submodule(void **state) {
    RUN_OK(*state, NEW_REPOSITORY("origin") ADD_DEMO("adf") COMMIT);
    RUN_OK(*state, NEW_REPOSITORY("super") "git commit -qm empty --allow-empty && " GIT
                                           "submodule -q add ../origin sub && " COMMIT);
    RUN_OK(*state,
           "cd super/sub && " COPY_FLOW(
               "adf", "Added") " && " COMMIT
                               " && git commit -qm later --allow-empty && cd .. && " COMMIT);
    return *state;
}

static void assert_only_added_is_new(Ran ran) {
    assert_status(ran, 1);
    assert_contains(ran.out, "Added");
    assert_lacks(ran.out, "Orders.json");
    assert_lacks(ran.out, "SalesFacts");
    assert_lacks(ran.err, "dflint: ");
}

static void a_submodule_is_compared_by_the_recorded_commit(void **state) {
    static const char *const lines[] = {
        "cd super && " NEWS "HEAD~1",
        "cd super && " NEWS "HEAD~1 sub/adf/dataflow/*",
        NEWS "HEAD~1 super",
        "cd super && dflint diff --base HEAD~1",
        "cd super && dflint diff --base HEAD~1 sub",
        "cd super && dflint diff --base HEAD~1 sub/adf/dataflow",
        "dflint diff --base HEAD~1 super",
        // As in a hook.
        "cd super && GIT_DIR=.git GIT_INDEX_FILE=$PWD/.git/index " NEWS "HEAD~1",
        "cd super && GIT_DIR=$PWD/.git dflint diff --base HEAD~1",
        // Within the submodule, or by an ID, the revision is its own.
        "cd super/sub && " NEWS "HEAD~2",
        NEWS "HEAD~2 super/sub",
        "cd super && " NEWS "$(git -C sub rev-parse HEAD~2) sub",
    };
    Sandbox *sandbox = with_submodule(state);
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        assert_only_added_is_new(sandbox_run(sandbox, "%s", lines[i]));
    RUN_OK(sandbox, "cd super && " NEWS "HEAD && dflint diff --base HEAD");
    RUN_OK(sandbox, "cd super/sub && " NEWS "HEAD~1");
}

static void a_file_that_a_walk_skips_was_not_there_before(void **state) {
    RUN_OK(*state,
           NEW_REPOSITORY("one") ADD_DEMO("adf") "echo x >adf/dataflow/._Orders.json && " COMMIT);
    assert_lacks(RUN_OK(*state, "cd one && dflint diff --base HEAD"), "._Orders");
    assert_lacks(RUN_OK(*state, "cd one && dflint diff --base HEAD adf/dataflow/._Orders.json"),
                 "added data flow");
}

static void submodules_nest(void **state) {
    Sandbox *sandbox = with_submodule(state);
    RUN_OK(sandbox,
           NEW_REPOSITORY("top") "mv ../super . && git -C super update-ref refs/heads/last HEAD && "
                                 "git -C super reset -q HEAD~1 && " COMMIT
                                 " && git -C super reset -q last");
    assert_only_added_is_new(sandbox_run(sandbox, "cd top && " NEWS "HEAD"));
    assert_only_added_is_new(sandbox_run(sandbox, "cd top && dflint diff --base HEAD"));
    // A clone that only lies in a work tree has revisions of its own.
    RUN_OK(sandbox, "cd top && git rm -qf --cached super && git commit -qm out && " NEWS "HEAD");
}

static void all_of_a_new_submodule_is_new(void **state) {
    Sandbox *sandbox = with_submodule(state);
    assert_contains(sandbox_run(sandbox, "cd super && " NEWS "HEAD~2").out, "Orders.json");
    assert_contains(sandbox_run(sandbox, "cd super && dflint diff --base HEAD~2").out,
                    "added data flow Orders");
}

static void a_folder_that_became_a_submodule_is_compared_with_its_past(void **state) {
    Sandbox *sandbox = with_submodule(state);
    RUN_OK(sandbox, NEW_REPOSITORY("plain") "mkdir sub && " ADD_DEMO("sub/adf") COMMIT
           " && git rm -qr sub && " GIT "submodule -q add ../super/sub sub");
    assert_only_added_is_new(sandbox_run(sandbox, "cd plain && " NEWS "HEAD"));
    assert_only_added_is_new(sandbox_run(sandbox, "cd plain && dflint diff --base HEAD"));
}

static void what_a_submodule_lacks_is_said(void **state) {
    static const char *const lines[] = {NEWS "HEAD~1", "dflint diff --base HEAD~1"};
    Sandbox *sandbox = with_submodule(state);
    RUN_OK(sandbox, "git clone -q super clone");
    assert_contains(sandbox_run(sandbox, "cd clone && dflint diff --base HEAD~1").err,
                    "the submodule sub is not checked out");
    assert_contains(sandbox_run(sandbox, "cd clone && dflint diff --base HEAD~1 sub").err,
                    "the submodule sub is not checked out");
    RUN_OK(sandbox, "git clone -q --depth 1 file://$PWD/super/sub clone/sub");
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        Ran ran = sandbox_run(sandbox, "cd clone && %s", lines[i]);
        assert_status(ran, 2);
        assert_contains(ran.err, "records for its submodule; fetch that commit");
    }
    // A name that the superproject lacks is not looked for in the submodule.
    Ran ran = sandbox_run(sandbox, "cd super && " NEWS "origin/main");
    assert_status(ran, 2);
    assert_contains(ran.err, "could not read revision \"origin/main\"");
}

static void files_outside_a_sparse_checkout_are_not_removed(void **state) {
    static const char *const choices[] = {"a", "--sparse-index a", "a/dataflow",
                                          "--no-cone '/*' '!Customer*' '!/b'"};
    Sandbox *sandbox = *state;
    RUN_OK(sandbox, "git init -q && " ADD_DEMO("a") ADD_DEMO("b") COMMIT
           " && " COPY_FLOW("b", "Added") " && " COMMIT);
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        RUN_OK(sandbox, "git sparse-checkout set --no-sparse-index %s && test ! -d b", choices[i]);
        RUN_OK(sandbox, "dflint diff --base HEAD && dflint diff --base HEAD a/dataflow && "
                        "dflint diff --base HEAD b && dflint check --base HEAD");
        // What did change out there is listed, as git lists it.
        assert_only_added_is_new(sandbox_run(sandbox, "dflint diff --base HEAD~1"));
        Ran ran = sandbox_run(sandbox, "rm a/dataflow/Orders.json && dflint diff --base HEAD");
        assert_contains(ran.out, "removed data flow Orders");
        assert_int_equal(count_occurrences(ran.out, "removed data"), 1);
        RUN_OK(sandbox, "git checkout -q a/dataflow/Orders.json");
    }
}

static void a_removed_submodule_is_listed_as_removed(void **state) {
    static const char *const removals[] = {
        "git rm -q sub",
        "rm -r sub",
        "git rm -q sub && mkdir sub",
        "git rm -q sub && " COMMIT,
        // Its name is then no longer its path.
        "git mv sub moved && " COMMIT " && git tag -f base && git rm -q moved",
    };
    Sandbox *sandbox = with_submodule(state);
    RUN_OK(sandbox, "git -C super tag base");
    for (size_t i = 0; i < COUNT_OF(removals); i++) {
        RUN_OK(sandbox, "rm -rf copy && cp -r super copy && cd copy && %s", removals[i]);
        Ran ran = sandbox_run(sandbox, "cd copy && dflint diff --base base");
        assert_status(ran, 1);
        assert_contains(ran.out, "removed data flow Added");
        assert_string_equal(ran.err, "");
    }
    assert_contains(sandbox_run(sandbox, "cd copy && dflint diff --base base moved/adf").out,
                    "removed data flow Added");
    Ran ran = sandbox_run(sandbox, "cd copy && rm -rf .git/modules && dflint diff --base base");
    assert_status(ran, 2);
    assert_contains(ran.err, "could not read the removed submodule moved");
    // It does not stand in the way of another path.
    ran = sandbox_run(sandbox, "cd copy && dflint diff --base base other");
    assert_contains(ran.err, "other is neither in the work tree nor in base");
}

static void a_removed_submodule_takes_its_own_along(void **state) {
    Sandbox *sandbox = with_submodule(state);
    RUN_OK(sandbox,
           "git -C super/sub push -q origin HEAD:refs/heads/later && " NEW_REPOSITORY("top") GIT
           "submodule -q add ../super && " GIT "submodule -q update --init --recursive && " COMMIT
           " && git rm -q super");
    assert_contains(sandbox_run(sandbox, "cd top && dflint diff --base HEAD").out,
                    "removed data flow Added");
}

static void a_changed_submodule_that_is_not_checked_out_fails(void **state) {
    static const char *const lines[] = {"dflint check --fail-on never", "dflint diff"};
    Sandbox *sandbox = with_submodule(state);
    RUN_OK(sandbox, "git clone -q super clone && cd clone && touch sub/.DS_Store && " ADD_DEMO(
                        "own") "true");
    for (size_t i = 0; i < 2 * COUNT_OF(lines); i++) {
        // Its commit changed in the last commit, and it was added in the one before.
        Ran ran = sandbox_run(sandbox, "cd clone && %s --base HEAD~%zu", lines[i / 2], i % 2 + 1);
        assert_status(ran, 2);
        assert_int_equal(count_occurrences(ran.err, "the submodule sub is not checked out, so"), 1);
    }
    assert_contains(sandbox_run(sandbox, NEWS "HEAD~1 clone").err, "submodule clone/sub is not");
    RUN_OK(sandbox, "cd clone && %s --base HEAD && %s --base HEAD~1 own", lines[0], lines[0]);
    RUN_OK(sandbox, "cd clone && echo '{\"exclude\": [\"sub\"]}' >.dflint.json && %s --base HEAD~1",
           lines[0]);
    RUN_OK(sandbox,
           "cd clone && rm -r .dflint.json sub/.DS_Store && git sparse-checkout set --no-cone /own "
           "&& %s "
           "--base HEAD~1",
           lines[0]);
}

#define MISSING "dflint check --select missing-resource "

static void a_factory_that_is_checked_out_in_part_is_partial(void **state) {
    static const char *const choices[] = {
        "--cone --no-sparse-index a/dataflow b",
        "--cone --sparse-index a/dataflow b",
        "--no-cone --no-sparse-index '/*' '!/a/dataset/Order*'",
        "--cone --no-sparse-index a/dataflow b && git update-index --split-index",
    };
    Sandbox *sandbox = *state;
    RUN_OK(sandbox, "git init -q && " ADD_DEMO("a")
                        ADD_DEMO("b") "rm b/dataset/Order* && echo {} >b/other.json && " COMMIT);
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        RUN_OK(sandbox, "git sparse-checkout set %s", choices[i]);
        RUN_OK(sandbox, MISSING "a && " MISSING "a/dataflow/Orders.json && cd a && " MISSING);
        assert_status(sandbox_run(sandbox, MISSING "b"), 1);
        assert_lacks(sandbox_run(sandbox, "dflint check --diff a/dataflow").out, "sort(");
    }
    RUN_OK(sandbox,
           "git sparse-checkout set --no-cone '/*' '!other.json' && test ! -e b/other.json");
    assert_status(sandbox_run(sandbox, MISSING "b"), 1);
    assert_contains(sandbox_run(sandbox, "dflint check --diff a/dataflow").out, "sort(");
    // A file that someone deleted is missing.
    assert_status(sandbox_run(sandbox, "rm a/dataset/Order* && " MISSING "a"), 1);
}

// A partial clone would have to download them.
static void unchanged_factories_outside_a_sparse_checkout_are_not_read(void **state) {
    RUN_OK(*state,
           "git init -q && " ADD_DEMO("a") "mkdir b && echo 'source() ~> S' >b/f.dfs && " COMMIT
                                           " && git sparse-checkout set a && "
                                           "rm -f .git/objects/$(git rev-parse HEAD:b/f.dfs | sed "
                                           "'s|..|&/|') && dflint diff --base HEAD");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_submodule_is_compared_by_the_recorded_commit),
        SANDBOX_TEST(a_file_that_a_walk_skips_was_not_there_before),
        SANDBOX_TEST(submodules_nest),
        SANDBOX_TEST(all_of_a_new_submodule_is_new),
        SANDBOX_TEST(a_folder_that_became_a_submodule_is_compared_with_its_past),
        SANDBOX_TEST(what_a_submodule_lacks_is_said),
        SANDBOX_TEST(files_outside_a_sparse_checkout_are_not_removed),
        SANDBOX_TEST(a_removed_submodule_is_listed_as_removed),
        SANDBOX_TEST(a_removed_submodule_takes_its_own_along),
        SANDBOX_TEST(a_changed_submodule_that_is_not_checked_out_fails),
        SANDBOX_TEST(a_factory_that_is_checked_out_in_part_is_partial),
        SANDBOX_TEST(unchanged_factories_outside_a_sparse_checkout_are_not_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
