#include "engine/outcome.h"

void outcome_notice(Outcome *outcome, bool is_failure, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(&outcome->arena, format, arguments);
    va_end(arguments);
    VEC_PUSH(&outcome->arena, outcome->notices, (Notice){message, is_failure});
}

const char *outcome_lack(const Outcome *outcome) {
    return outcome->is_all_excluded ? "found nothing to check that the config does not exclude"
           : outcome->tally.power_query_files ? "found nothing to check but Power Query flows"
                                              : NOTHING_TO_CHECK;
}

void outcome_absorb(Outcome *outcome, Outcome *part) {
    Arena *arena = &outcome->arena;
    VEC_EACH (Diagnostic *, diagnostic, part->diagnostics)
        VEC_PUSH(arena, outcome->diagnostics, diagnostic);
    VEC_EACH (const void *, material, part->materials)
        VEC_PUSH(arena, outcome->materials, material);
    VEC_EACH (Notice, notice, part->notices)
        VEC_PUSH(arena, outcome->notices, notice);
    VEC_EACH (ChangedFile, changed, part->changed_files)
        VEC_PUSH(arena, outcome->changed_files, changed);
    outcome->tally.files += part->tally.files;
    outcome->tally.power_query_files += part->tally.power_query_files;
    outcome->tally.fixes += part->tally.fixes;
    outcome->was_refused |= part->was_refused;
    arena_adopt(arena, &part->arena);
}

bool outcome_has_failure(const Outcome *outcome) {
    VEC_EACH (Notice, notice, outcome->notices)
        if (notice.is_failure)
            return true;
    return false;
}
