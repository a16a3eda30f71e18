#include "support/lone_flow.h"

#include "flow/values/values.h"

void lone_files_open(LoneFlow *lone, const CaseFile *files, size_t count) {
    *lone = (LoneFlow){0};
    for (size_t i = 0; i < count; i++)
        workspace_add_memory(&lone->workspace, files[i].path, files[i].bytes);
    workspace_finish(&lone->workspace);
    inspection_open(&lone->inspection, lone->workspace.roots.items[0], NULL, SCOPE_WHOLE);
    inspection_analyse(&lone->inspection);
}

const Flow *lone_first_flow(LoneFlow *lone) {
    Inspection *inspection = &lone->inspection;
    return inspection_flow(inspection, inspection->project.documents[0]->resources.items[0]);
}

const Flow *lone_flow_open(LoneFlow *lone, Str script) {
    lone_files_open(lone, &(CaseFile){.path = str("flow.dfs"), .bytes = script}, 1);
    return lone_first_flow(lone);
}

void lone_flow_close(LoneFlow *lone) {
    inspection_close(&lone->inspection);
    arena_release(&lone->workspace.arena);
}

const char *folded_spelling(Arena *arena, Str expression) {
    LoneFlow lone;
    const Flow *flow =
        lone_flow_open(&lone, ARENA_JOIN(arena, str("source() ~> rows\nrows derive(x = "),
                                         expression, str(") ~> made")));
    Datum datum = {0};
    bool is_known =
        flow->is_readable &&
        value_constant(node_value(flow, VEC_LAST(flow->steps)->body->first->first->next), &datum);
    const char *spelling = is_known ? datum_spelling(arena, datum) : NULL;
    lone_flow_close(&lone);
    return spelling;
}
