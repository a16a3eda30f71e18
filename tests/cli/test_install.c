// make install, and what it installs under the real man, bash and zsh.
#include "cli/command.h"
#include "cli/commands.h"
#include "rule/registry.h"
#include "support/demo.h"
#include "support/test.h"

#define MAKE "make -s -C \"$PROJECT\" DESTDIR=\"$PWD/a stage\" PREFIX=/opt/x "
#define SHARE "a\\ stage/opt/x/share"

static void install_and_uninstall_match(void **state) {
    Sandbox *sandbox = *state;
    assert_string_equal(RUN_OK(sandbox, "umask 077 && " MAKE "install && cd 'a stage/opt/x' && "
                                        "find . -type f -printf '%%p %%m\\n' -o ! -perm 755 -print "
                                        "| LC_ALL=C sort"),
                        "./bin/dflint 755\n"
                        "./share/bash-completion/completions/dflint 644\n"
                        "./share/dflint/dflint.ps1 644\n"
                        "./share/man/man1/dflint.1 644\n"
                        "./share/zsh/site-functions/_dflint 644\n");
    assert_contains(RUN_OK(sandbox, "'a stage/opt/x/bin/dflint' rule sort-before-join"), "Group:");
    assert_string_equal(RUN_OK(sandbox, "touch 'a stage/opt/x/bin/other' && " MAKE
                                        "uninstall && find . -type f -o -name '*dflint*'"),
                        "./a stage/opt/x/bin/other\n");
}

static void the_build_takes_the_users_compiler_and_flags(void **state) {
    const char *plan = RUN_OK(*state, MAKE "-n install BUILD=\"$PWD/b\" CC=my-cc CFLAGS=-my-c "
                                           "LDFLAGS=-my-ld | grep -e '-o .*/b/dflint '");
    assert_true(str_starts_with(str(plan), "my-cc "));
    assert_contains(plan, " -my-c -my-ld ");
}

static void the_man_page_has_every_command_option_and_rule(void **state) {
    Sandbox *sandbox = *state;
    RUN_OK(sandbox, MAKE "install");
    Ran ran = sandbox_run(sandbox, "MANWIDTH=400 man --warnings -M \"$PWD\"/" SHARE "/man dflint");
    assert_status(ran, 0);
    assert_string_equal(ran.err, "");
    for (const Command *const *command = commands; *command; command++) {
        assert_contains(ran.out, arena_format(&sandbox->arena, "dflint %s [", (*command)->name));
        for (const Option *option = (*command)->options; option->name; option++) {
            assert_contains(ran.out, arena_format(&sandbox->arena, " --%s", option->name));
            assert_contains(ran.out, option->help);
        }
    }
    for (size_t i = 0; i < rule_count; i++)
        assert_contains(ran.out, rule_registry[i].rule->name);
}

static void assert_tab_completes(Sandbox *sandbox, const char *shell_and_setup) {
    RUN_OK(sandbox, MAKE "install && touch 'my flow.json'");
    Buffer typed = {0};
    Buffer expected = {0};
    buffer_print(&typed, "che --vers 'help bas' 'check --unsafe' 'check . --format sar' "
                         "'check --color=ne' 'check --select perf' "
                         "'check --ignore style,sort-before-j' 'rule sort-before-j' 'rule my' "
                         "'check --fix my' 'check --config my' 'check --jobs my' "
                         "'run --spark my' 'run --data my'");
    buffer_print(&expected, "check\n--version\nhelp baseline\ncheck --unsafe-fixes\n"
                            "check . --format sarif\ncheck --color=never\n"
                            "check --select performance\ncheck --ignore style,sort-before-join\n"
                            "rule sort-before-join\nrule my\ncheck --fix my flow.json\n"
                            "check --config my flow.json\ncheck --jobs my\n"
                            "run --spark my flow.json\nrun --data my flow.json\n");
    for (const Command *const *command = commands; *command; command++) {
        buffer_format(&typed, " '%s --hel'", (*command)->name);
        buffer_format(&expected, "%s --help\n", (*command)->name);
    }
    assert_string_equal(RUN_OK(sandbox,
                               "timeout 120 zsh -f \"$PROJECT/tests/dist/press-tab.zsh\" %s %s",
                               shell_and_setup, buffer_finish(&typed, &sandbox->arena).bytes),
                        buffer_finish(&expected, &sandbox->arena).bytes);
}

static void bash_completes(void **state) {
    assert_tab_completes(*state, "'bash --norc' '. " SHARE "/bash-completion/completions/dflint'");
}

static void zsh_completes(void **state) {
    assert_tab_completes(*state, "'zsh -f' 'fpath=($PWD/" SHARE "/zsh/site-functions $fpath); "
                                 "autoload compinit; compinit -uD'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(install_and_uninstall_match),
        SANDBOX_TEST(the_build_takes_the_users_compiler_and_flags),
        SANDBOX_TEST(the_man_page_has_every_command_option_and_rule),
        SANDBOX_TEST(bash_completes),
        SANDBOX_TEST(zsh_completes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
