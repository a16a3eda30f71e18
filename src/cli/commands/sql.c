// dflint sql FILE
#include "cli/console.h"
#include "cli/named_flow.h"
#include "cli/spark_options.h"

static const Option options[] = {
    FLOW_OPTION,
    PARAMETER_OPTION,
    {"output", "FILE", "Write the SQL to FILE"},
    {NULL},
};

static void write_translation(Buffer *out, const Translation *translation) {
    buffer_print(out, "-- Spark SQL 3.5. It approximates what Azure runs.\n");
    VEC_EACH (SourceView, source, translation->sources)
        buffer_format(out, "-- Reads the view %s.\n", source.view.bytes);
    VEC_EACH (Str, name, translation->variables)
        buffer_format(out, "-- Needs a value: spark-sql -d %.*s=...\n", STR_ARG(name));
    for (size_t i = 0; i < spark_setting_count; i++)
        buffer_format(out, "%s;\n", spark_settings[i]);
    VEC_EACH (const View *, view, translation->views) {
        buffer_add_byte(out, '\n');
        bool is_written = view->stream->step->kind == STEP_SINK;
        if (is_written && view->row_doubt)
            buffer_format(out, "-- The rows may differ in Azure: %s.\n", view->row_doubt);
        VEC_EACH (ViewColumn, column, view->columns)
            if (is_written && column.doubt)
                buffer_format(out, "-- %s may differ in Azure: %s.\n", column.sql.bytes,
                              column.doubt);
        buffer_format(out, "%s;\n", view->statement.bytes);
    }
}

static int print_sql(const Arguments *arguments, const Flow *flow, const Binding *binding) {
    StrVec given = option_values(arguments, "parameter");
    VEC_EACH (Str, text, given) {
        Str name = parameter_option_name(&text);
        if (!map_get(&flow->parameters, name))
            return fail("\"%.*s\" has no parameter \"%.*s\"", STR_ARG(flow->resource->name),
                        STR_ARG(name));
    }
    Translation translation = translate_flow(arguments->arena, flow, binding, (Str){0});
    int status = EXIT_TROUBLE;
    print_refusals(arguments->arena, &translation);
    if (!translation.refusals.count) {
        Buffer out = {0};
        write_translation(&out, &translation);
        status = deliver_safely(arguments, &out, SPELL_AS_JSON, EXIT_CLEAN);
    }
    translation_release(&translation);
    return status;
}

static int run_sql(const Arguments *arguments) {
    Binding binding = {.masks_secrets = true};
    if (!read_parameter_options(arguments, &binding))
        return EXIT_TROUBLE;
    NamedFlow named;
    int status = named_flow_load(&named, arguments) ? print_sql(arguments, named.flow, &binding)
                                                    : EXIT_TROUBLE;
    named_flow_release(&named);
    return status;
}

const Command command_sql = {
    .name = "sql",
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Print a data flow as Spark SQL, a view for each step",
    .options = options,
    .run = run_sql,
};
