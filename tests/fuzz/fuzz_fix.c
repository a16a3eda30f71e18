// Check, report and fix with every rule. The input may be raw script, a resource or a template.
#include "fuzz/fuzz.h"
#include "report/report.h"

// Returns whether a fix is on offer.
static bool report_in_every_format(Str contents) {
    Workspace workspace = {0};
    workspace_add_memory(&workspace, str("dataflow/Generated"), contents)->is_named = true;
    workspace_finish(&workspace);
    EngineOptions options = {.flags.is_isolated = true,
                             .detail = {3, true, format_html.detail.prepare}};
    selection_add_list(&workspace.arena, &options.flags.selection.extend, str("all"));
    Outcome outcome;
    engine_run(&workspace, &options, &outcome);
    for (Str names = str(FORMAT_NAMES); names.length;) {
        Buffer out = {0};
        report_write(format_named(str_next_field(&names, '|')),
                     &(Report){&outcome, &out, .options = &options});
        buffer_release(&out);
    }
    bool has_fix = false;
    VEC_EACH (const Diagnostic *, diagnostic, outcome.diagnostics)
        has_fix |= diagnostic->fix != NULL;
    arena_release(&outcome.arena);
    arena_release(&workspace.arena);
    return has_fix;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    Arena arena = {0};
    Str contents = arena_copy(&arena, (Str){(const char *)bytes, length});
    bool has_fix = report_in_every_format(contents);
    if (has_fix) {
        FixLevel level = length % 2 ? APPLY_SAFE : APPLY_ALL;
        check_with_all_rules(&arena, contents, level, true);
        abort_on(fix_violation(&arena, contents, level));
    }
    arena_release(&arena);
    return 0;
}
