#include "cli/lint_options.h"

#include "base/limits.h"
#include "base/parallel.h"

static const char *read_selection(const Arguments *arguments, Selection *selection) {
    const struct {
        const char *option;
        StrVec *names;
    } lists[] = {{"select", &selection->select},
                 {"extend-select", &selection->extend},
                 {"ignore", &selection->ignore}};
    selection->has_select = option_is_given(arguments, "select");
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        StrVec values = option_values(arguments, lists[i].option);
        VEC_EACH (Str, value, values) {
            const char *problem = selection_add_list(arguments->arena, lists[i].names, value);
            if (problem)
                return arena_format(arguments->arena, "--%s: %s", lists[i].option, problem);
        }
    }
    return NULL;
}

const char *start_linting(const Arguments *arguments, Flags *flags) {
    *flags = (Flags){.config_path = option_path(arguments, "config"),
                     .is_isolated = option_is_given(arguments, "isolated"),
                     .baseline_path = option_path(arguments, "baseline")};
    severity_named(option_value(arguments, "fail-on", "off"), &flags->fail_on);
    const char *problem = read_selection(arguments, &flags->selection);
    if (problem)
        return problem;
    if (flags->is_isolated && flags->config_path.length)
        return "--config and --isolated cannot be used together";
    // An unset shell variable must not turn --fix loose on the current folder.
    VEC_EACH (Str, path, arguments->operands)
        if (!path.length)
            return "a path is empty; the current folder is \".\"";
    int64_t jobs = (int64_t)parallel_default_jobs();
    if (option_is_given(arguments, "jobs") &&
        (!str_to_integer(option_value(arguments, "jobs", ""), &jobs) || jobs < 1 ||
         jobs > MAX_JOBS))
        return arena_format(arguments->arena, "--jobs takes a number from 1 to %d", MAX_JOBS);
    parallel_start((size_t)jobs);
    return NULL;
}
