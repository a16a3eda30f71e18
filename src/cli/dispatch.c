#include "cli/dispatch.h"

#include "base/parallel.h"
#include "base/suggest.h"
#include "cli/console.h"
#include "cli/help.h"
#include "cli/output_file.h"

#include <getopt.h>

// getopt_long returns an option's index plus this, clear of every short option.
enum { FIRST_OPTION = 256 };

static bool is_allowed(const Option *option, Str value) {
    if (!option->value || !strchr(option->value, '|'))
        return true;
    for (Str choices = str(option->value); choices.length;)
        if (str_equal(str_next_field(&choices, '|'), value))
            return true;
    return false;
}

static int refuse_option(const Command *command, const char *word) {
    Str given = str(word);
    given = str_next_field(&given, '=');
    Suggestion suggestion = {.wanted = str_from(given, strspn(word, "-"))};
    for (const Option *option = command->options; option->name; option++)
        suggestion_offer(&suggestion, str(option->name));
    if (str_equal(suggestion.best, suggestion.wanted) && str_starts_with(given, "--"))
        return fail("%.*s takes no value", STR_ARG(given));
    if (suggestion.best.length)
        return fail("unknown option %s; did you mean --%.*s?", word, STR_ARG(suggestion.best));
    return fail("unknown option %s; see \"dflint %s --help\"", word, command->name);
}

static struct option *getopt_table(Arguments *arguments) {
    const Option *options = arguments->command->options;
    size_t count = 0;
    while (options[count].name)
        count++;
    arguments->values = ARENA_ARRAY(arguments->arena, StrVec, count);
    struct option *table = ARENA_ARRAY(arguments->arena, struct option, count + 2);
    for (size_t i = 0; i < count; i++)
        table[i] =
            (struct option){options[i].name, options[i].value ? required_argument : no_argument,
                            NULL, FIRST_OPTION + (int)i};
    table[count] = (struct option){"help", no_argument, NULL, 'h'};
    return table;
}

static int parse_and_run(Arguments *arguments, int count, char **words) {
    const Command *command = arguments->command;
    const struct option *table = getopt_table(arguments);
    for (int code; (code = getopt_long(count, words, ":h", table, NULL)) != -1;) {
        if (code == 'h')
            return print_command_help(command);
        if (code == ':')
            return fail("%s needs a value", words[optind - 1]);
        if (code < FIRST_OPTION && optopt == 'h')
            return fail("--help takes no value");
        // A byte that is not ASCII may be negative.
        if (code < FIRST_OPTION && optopt && optopt < FIRST_OPTION)
            return fail("unknown option -%c; see \"dflint %s --help\"", optopt, command->name);
        if (code < FIRST_OPTION)
            return refuse_option(command, words[optind - 1]);
        const Option *option = &command->options[code - FIRST_OPTION];
        Str value = str(optarg ? optarg : "");
        if (!is_allowed(option, value))
            return fail("--%s takes %s, not \"%s\"", option->name, option->value, value.bytes);
        VEC_PUSH(arguments->arena, arguments->values[code - FIRST_OPTION], value);
    }
    for (int i = optind; i < count; i++)
        VEC_PUSH(arguments->arena, arguments->operands, str(words[i]));
    size_t operands = arguments->operands.count;
    if (operands < command->min_operands || operands > command->max_operands)
        return fail("usage: dflint %s %s", command->name, command->operands);
    const char *objection = output_file_objection(arguments);
    if (objection)
        return fail("will not replace %s: %s", option_value(arguments, "output", "").bytes,
                    objection);
    return command->run(arguments);
}

int command_run(const Command *command, int count, char **words) {
    Arena arena = {0};
    Arguments arguments = {.arena = &arena, .command = command};
    int status = parse_and_run(&arguments, count, words);
    parallel_stop();
    arena_release(&arena);
    return status;
}
