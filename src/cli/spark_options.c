#include "cli/spark_options.h"

#include "cli/console.h"
#include "syntax/position.h"
#include "syntax/secrets/redaction.h"

Str parameter_option_name(Str *text) {
    Str name = str_next_field(text, '=');
    return str_from(name, str_starts_with(name, "$"));
}

// Its name may say that the value is a secret. Returns the value, masked.
static Str learn_secrets(Arena *arena, Str name, Str value) {
    Str labelled = ARENA_JOIN(arena, name, str(": "), value);
    Secrets secrets = secrets_learn(arena, labelled, true);
    return secrets_mask(arena, &secrets, labelled,
                        span_of(labelled.length - value.length, labelled.length));
}

bool read_parameter_options(const Arguments *arguments, Binding *binding) {
    StrVec given = option_values(arguments, "parameter");
    VEC_EACH (Str, text, given) {
        Str *value = ARENA_NEW(arguments->arena, Str);
        *value = text;
        Str name = parameter_option_name(value);
        if (!name.length || script_parse_expression(arguments->arena, *value)->problems.count) {
            warn("--parameter %.*s needs \"=\" and an expression; text goes in single quotes, as "
                 "in \"name='text'\"",
                 STR_ARG(name));
            return false;
        }
        Str masked = learn_secrets(arguments->arena, name, *value);
        *value = binding->masks_secrets ? masked : *value;
        *map_slot(arguments->arena, &binding->parameters, name) = value;
    }
    return true;
}

void print_refusals(Arena *arena, const Translation *translation) {
    VEC_EACH (Refusal, refusal, translation->refusals) {
        const Step *step = refusal.step;
        Place place = refusal_place(translation, refusal);
        PositionIndex index = {arena, place.document->source.text};
        Position at = position_at(&index, place.span.start);
        const char *what =
            step ? arena_format(arena, "%s \"%.*s\"", step_noun(step), STR_ARG(step->name))
                 : "the flow";
        warn("%s:%u:%u: cannot translate %s: %s", place.document->file->path.bytes, at.line,
             at.column, what, refusal.reason);
    }
}
