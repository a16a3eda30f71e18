#include "cli/command.h"

#include "base/path.h"

StrVec option_values(const Arguments *arguments, const char *name) {
    for (const Option *option = arguments->command->options; option->name; option++)
        if (strcmp(option->name, name) == 0)
            return arguments->values[option - arguments->command->options];
    return (StrVec){0};
}

bool option_is_given(const Arguments *arguments, const char *name) {
    return option_values(arguments, name).count > 0;
}

Str option_value(const Arguments *arguments, const char *name, const char *fallback) {
    StrVec values = option_values(arguments, name);
    return values.count ? VEC_LAST(values) : str(fallback);
}

Str option_path(const Arguments *arguments, const char *name) {
    return option_is_given(arguments, name)
               ? path_tidy(arguments->arena, option_value(arguments, name, ""))
               : (Str){0};
}

Str operand_or_current_folder(const Arguments *arguments, size_t index) {
    return index < arguments->operands.count ? arguments->operands.items[index] : str(".");
}
