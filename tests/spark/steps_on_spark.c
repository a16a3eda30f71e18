#include "spark/steps_on_spark.h"

#include "base/buffer.h"
#include "spark/observed.h"
#include "spark/step_cases.h"
#include "support/case_files.h"
#include "support/lone_flow.h"

#include <stdio.h>

static StrVec lines_of(Arena *arena, Str text) {
    StrVec lines = {0};
    while (text.length)
        VEC_PUSH(arena, lines, str_next_field(&text, '\n'));
    return lines;
}

// As text, as from a sample file. Each has two columns.
static const char *create_source(Session *session, Arena *arena, const char *name, Str csv) {
    Str header = str_next_field(&csv, '\n');
    Buffer values = {0};
    StrVec lines = lines_of(arena, csv);
    VEC_EACH (Str, line, lines) {
        Str first = str_next_field(&line, ',');
        buffer_format(&values, "%s(nullif('%.*s', ''), '%.*s')", line_index ? ", " : "",
                      STR_ARG(first), STR_ARG(line));
    }
    return session_format(session, arena, "CREATE OR REPLACE TEMPORARY VIEW %s(%.*s) AS VALUES %s",
                          name, STR_ARG(header), buffer_finish(&values, arena).bytes)
        .error;
}

static const char *compare_rows(Arena *arena, const Observed *sink, Str expected) {
    Buffer found = {0};
    VEC_EACH (ViewColumn, column, sink->view->columns)
        buffer_format(&found, "%s%.*s", column_index ? "," : "", STR_ARG(column.name));
    bool is_right = str_equal(str_next_field(&expected, '\n'), buffer_text(&found));
    StrVec wanted = lines_of(arena, expected);
    sort_lines(wanted);
    StrVec lines = observed_lines(arena, sink, NULL);
    VEC_EACH (Str, line, lines)
        buffer_format(&found, " | %.*s", STR_ARG(line));
    const char *text = buffer_finish(&found, arena).bytes;
    return is_right && same_lines(lines, wanted) ? NULL : text;
}

static const char *run_flow(Session *session, Arena *arena, const Flow *flow, Str expected) {
    const Binding binding = {0};
    Translation translation = translate_flow(arena, flow, &binding, (Str){0});
    const char *fault = translation.refusals.count ? translation.refusals.items[0].reason : NULL;
    Observed sink = {.wants_rows = true};
    VEC_EACH (const View *, view, translation.views) {
        fault = fault ? fault : session_run(session, arena, view->statement).error;
        sink.view = name_is(view->name, "Out") ? view : sink.view;
    }
    fault = fault ? fault : observe(session, arena, (Observations){&sink, 1});
    fault = fault ? fault : compare_rows(arena, &sink, expected);
    translation_release(&translation);
    return fault;
}

static const char *run_case(Session *session, Arena *arena, const StepCase *test) {
    Sections sections = {0};
    Str script = str(arena_format(arena, STEP_SOURCES "%s\nL sink() ~> Out", test->steps));
    sections_put(arena, &sections, (Section){str("flow"), str("Main"), script});
    sections_put(arena, &sections, (Section){str("flowlet"), str("Twice"), str(STEP_FLOWLET)});
    CaseFiles files = case_files_of(arena, sections);
    LoneFlow lone;
    lone_files_open(&lone, files.items, files.count);
    const char *fault = run_flow(session, arena, lone_first_flow(&lone), str(test->rows));
    lone_flow_close(&lone);
    return fault;
}

bool steps_are_right_on_spark(Session *session) {
    Arena arena = {0};
    const char *error = create_source(session, &arena, "S", str(S_ROWS));
    error = error ? error : create_source(session, &arena, "T", str(T_ROWS));
    size_t right = 0;
    for (size_t i = 0; i < COUNT_OF(step_cases); i++) {
        const char *fault = error ? error : run_case(session, &arena, &step_cases[i]);
        if (fault)
            printf("wrong step\t%s\t%s\n", step_cases[i].steps, fault);
        right += !fault;
    }
    printf("%zu of %zu step cases give their rows.\n", right, COUNT_OF(step_cases));
    arena_release(&arena);
    return right == COUNT_OF(step_cases);
}
