// dflint impact TARGET [PATH]
#include "report/impact.h"

#include "base/limits.h"
#include "cli/console.h"
#include "cli/factories.h"
#include "report/graph/graph.h"
#include "review/impact/drawing.h"

static const Option options[] = {
    {"column", "NAME", "Follow only this column of the target"},
    {"upstream", NULL, "Show where it comes from, and not what it feeds"},
    {"format", "text|json|mermaid", "How to print the uses (default: text)"},
    {"output", "FILE", "Write them to FILE"},
    {NULL},
};

static int print_impacts(const Arguments *arguments, Impacts impacts) {
    Str format = option_value(arguments, "format", "text");
    Buffer out = {0};
    if (name_is(format, "mermaid")) {
        Graph graph = graph_of_impacts(arguments->arena, impacts);
        write_graph_as_mermaid(&out, &graph);
        return deliver_safely(arguments, &out, SPELL_AS_ENTITY, EXIT_CLEAN);
    }
    (name_is(format, "json") ? write_impact_as_json : write_impact_as_text)(&out, impacts);
    return deliver_safely(arguments, &out, name_is(format, "json") ? SPELL_AS_JSON : SPELL_AS_TEXT,
                          EXIT_CLEAN);
}

// A dataset's schema may be out of date, so the column is followed all the same.
static void warn_of_unknown_column(Impact *impact) {
    Suggestion suggestion = {.wanted = impact->column};
    if (!impact->column.length || !impact_lacks_column(impact, &suggestion))
        return;
    warn("the schema in the datasets has no column \"%s\"%s", impact->column.bytes,
         suggestion.best.length
             ? arena_format(impact->arena, "; did you mean \"%.*s\"?", STR_ARG(suggestion.best))
             : "");
}

static int follow(const Arguments *arguments, const Factories *factories) {
    Arena *arena = arguments->arena;
    Str target = arguments->operands.items[0];
    Suggestion suggestion = {.wanted = target};
    Impacts impacts = {0};
    VEC_EACH (const Analysis *, analysis, factories->analyses) {
        Impact *impact = ARENA_NEW(arena, Impact);
        *impact = (Impact){arena, analysis, option_value(arguments, "column", ""),
                           option_is_given(arguments, "upstream")};
        if (!impact_add_target(impact, target)) {
            impact_suggest_target(impact, &suggestion);
            continue;
        }
        warn_of_unknown_column(impact);
        impact_follow(impact);
        if (impact->is_past_limit)
            return fail("\"%s\" leads to more than %d uses, which is the limit", target.bytes,
                        MAX_IMPACT_USES);
        if (analysis_data_map(analysis)->is_partial)
            warn("part of the factory could not be read, so uses may be missing; \"dflint check\" "
                 "says why");
        VEC_PUSH(arena, impacts, impact);
    }
    if (impacts.count)
        return print_impacts(arguments, impacts);
    if (suggestion.best.length)
        return fail("the factory has no table, file or resource \"%s\"; did you mean \"%.*s\"?",
                    target.bytes, STR_ARG(suggestion.best));
    return fail("the factory has no table, file or resource \"%s\"; write schema.table, "
                "container/folder/file, or a dataset's name",
                target.bytes);
}

static int run_impact(const Arguments *arguments) {
    Factories factories;
    Str path = operand_or_current_folder(arguments, 1);
    int status = factories_load(&factories, path) ? follow(arguments, &factories) : EXIT_TROUBLE;
    factories_release(&factories);
    return status;
}

const Command command_impact = {
    .name = "impact",
    .operands = "TARGET [PATH]",
    .min_operands = 1,
    .max_operands = 2,
    .summary = "List what uses a table, file, resource or column, and what that feeds",
    .options = options,
    .run = run_impact,
};
