// generate FILE: prints the man page or the completions that are installed under that name.
#include "cli/generate/generate.h"

#include "cli/commands.h"
#include "cli/console.h"
#include "rule/registry.h"

Offer offer_for_value(const Option *option) {
    if (strchr(option->value, '|'))
        return OFFER_CHOICES;
    if (name_is(str(option->value), "LIST"))
        return OFFER_RULE_LIST;
    return name_in(str(option->value), "FILE DIR PROGRAM") ? OFFER_FILES : OFFER_NOTHING;
}

Offer offer_for_operands(const Command *command) {
    if (strcmp(command->name, "rule") == 0)
        return OFFER_RULE;
    return command->max_operands ? OFFER_FILES : OFFER_NOTHING;
}

void add_command_names(Buffer *out) {
    for (const Command *const *command = commands; *command; command++)
        buffer_format(out, "%s%s", command == commands ? "" : " ", (*command)->name);
}

void add_option_names(Buffer *out, const Command *command) {
    for (const Option *option = command->options; option->name; option++)
        buffer_format(out, "--%s ", option->name);
    buffer_print(out, "--help");
}

void add_choices(Buffer *out, const Option *option) {
    add_replacing(out, option->value, "|", (const char *[]){" "});
}

void add_rule_names(Buffer *out) {
    for (size_t i = 0; i < rule_count; i++)
        buffer_format(out, "%s%s", i ? " " : "", rule_registry[i].rule->name);
}

void add_group_names(Buffer *out) {
    buffer_print(out, "all");
    for (Group group = 0; group < GROUP_COUNT; group++)
        buffer_format(out, " %s", group_name(group));
}

void add_replacing(Buffer *out, const char *text, const char *special,
                   const char *const *replacements) {
    for (; *text; text++) {
        const char *found = strchr(special, *text);
        if (found)
            buffer_print(out, replacements[found - special]);
        else
            buffer_add_byte(out, *text);
    }
}

int main(int count, char **words) {
    static const struct {
        const char *name;
        void (*generate)(Buffer *out);
    } files[] = {{"dflint.1", generate_man_page},
                 {"dflint.bash", generate_bash},
                 {"_dflint", generate_zsh},
                 {"dflint.ps1", generate_powershell}};
    for (size_t i = 0; count == 2 && i < COUNT_OF(files); i++) {
        if (strcmp(words[1], files[i].name) != 0)
            continue;
        Buffer out = {0};
        files[i].generate(&out);
        return print_and_release(&out, EXIT_CLEAN);
    }
    return fail("usage: generate dflint.1|dflint.bash|_dflint|dflint.ps1");
}
