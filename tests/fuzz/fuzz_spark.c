// Any script as Spark SQL: it is refused, or no statement can be cut short by a user's text.
#include "fuzz/fuzz.h"
#include "spark/translation.h"
#include "support/lone_flow.h"

// As spark-sql splits its input, which knows quotes but not backticks.
static const char *statement_violation(Str statement) {
    bool is_quoted = false;
    for (size_t i = 0; i < statement.length; i++) {
        char byte = statement.bytes[i];
        if (!is_quoted &&
            (byte == ';' || byte == '"' || str_starts_with(str_from(statement, i), "--")))
            return "a statement can be cut short";
        i += is_quoted && byte == '\\';
        is_quoted ^= byte == '\'';
    }
    return is_quoted ? "a statement ends inside a string" : NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    Arena arena = {0};
    Str script = arena_copy(&arena, (Str){(const char *)bytes, length});
    LoneFlow lone;
    lone_files_open(&lone, &(CaseFile){.path = str("flow.dfs"), .bytes = script}, 1);
    VEC_EACH (const Resource *, resource, lone.inspection.project.documents[0]->resources) {
        const Flow *flow = inspection_flow(&lone.inspection, resource);
        if (!flow)
            continue;
        Translation translation = translate_flow(&arena, flow, &(Binding){{0}}, (Str){0});
        for (size_t i = 0; !translation.refusals.count && i < translation.views.count; i++)
            abort_on(statement_violation(translation.views.items[i]->statement));
        translation_release(&translation);
    }
    lone_flow_close(&lone);
    arena_release(&arena);
    return 0;
}
