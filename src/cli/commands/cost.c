// dflint cost [PATH]
#include "report/cost/cost.h"
#include "cli/console.h"
#include "cli/factories.h"
#include "cli/run_file.h"

#include <math.h>

static const Option options[] = {
    {"runs", "FILE", "Past activity runs, for the durations; may be given several times"},
    {"minutes", "N",
     "How long a run takes that was not measured, its cluster's start included (default: 8)"},
    {"price", "N", "The price of a vCore-hour, to show money too"},
    {"format", "text|json|markdown", "How to print the estimate (default: text)"},
    {"output", "FILE", "Write the estimate to FILE"},
    {"color", "auto|always|never", "When to use colour (default: auto)"},
    {NULL},
};

static bool read_amount(const Arguments *arguments, const char *option, double *amount) {
    if (!option_is_given(arguments, option))
        return true;
    const char *text = option_value(arguments, option, "").bytes;
    char *end = NULL;
    *amount = strtod(text, &end);
    if (!*end && *amount > 0 && *amount <= 1e6)
        return true;
    warn("--%s takes a number above 0, with a point for decimals, and not \"%s\"", option, text);
    return false;
}

static bool read_runs(const Arguments *arguments, const Factories *factories, Bill *bill) {
    StrVec paths = option_values(arguments, "runs");
    VEC_EACH (Str, path, paths) {
        Arena file = {0};
        Str text = {0};
        MeasuredRuns runs = run_file_read(&file, path, &text);
        timings_add(bill->arena, &bill->timings, &factories->workspace, runs, text);
        arena_release(&file);
        if (!runs.count)
            return false;
    }
    if (paths.count && !bill->timings.used)
        warn("none of those runs succeeded, has a duration and fits one data flow");
    return !paths.count || bill->timings.used;
}

static bool is_among(const Factories *factories, const Analysis *wanted) {
    VEC_EACH (const Analysis *, analysis, factories->analyses)
        if (analysis == wanted)
            return true;
    return false;
}

// The config says which savings are wanted, as it does for their findings.
static bool add_factories(const Factories *factories, Bill *bill) {
    PolicyLoader loader = {&(Flags){.skips_baseline = true}};
    const char *problem = NULL;
    VEC_EACH (const Inspection *, inspection, factories->inspections) {
        Policy policy;
        problem = policy_load(&loader, inspection->project.root, &policy);
        if (problem)
            break;
        bill->policy = &policy;
        VEC_EACH (const Analysis *, analysis, inspection->analyses)
            if (is_among(factories, analysis))
                bill_add(bill, analysis, factories->findings);
        bill->policy = NULL;
    }
    if (problem)
        warn("%s", problem);
    policy_loader_release(&loader);
    return !problem;
}

static int print_bill(const Arguments *arguments, const Bill *bill) {
    Buffer out = {0};
    Report report = {.out = &out, .uses_colour = output_uses_colour(arguments)};
    Str format = option_value(arguments, "format", "text");
    if (name_is(format, "json")) {
        buffer_add_json(&out, bill_json(bill), JSON_INDENT(2) | JSON_REAL_PRECISION(15));
        buffer_add_byte(&out, '\n');
        return deliver_safely(arguments, &out, SPELL_AS_JSON, EXIT_CLEAN);
    }
    bool is_markdown = name_is(format, "markdown");
    (is_markdown ? write_bill_as_markdown : write_bill_as_text)(&report, bill);
    return deliver_safely(arguments, &out, is_markdown ? SPELL_AS_ENTITY : SPELL_AS_TEXT,
                          EXIT_CLEAN);
}

static int run_cost(const Arguments *arguments) {
    Bill bill = {arguments->arena, ASSUMED_RUN_MINUTES};
    if (!read_amount(arguments, "minutes", &bill.minutes) ||
        !read_amount(arguments, "price", &bill.price))
        return EXIT_TROUBLE;
    // Azure bills whole minutes.
    bill.minutes = ceil(bill.minutes);
    Factories factories;
    int status = EXIT_TROUBLE;
    if (factories_load_with(&factories, operand_or_current_folder(arguments, 0), saving_rules) &&
        read_runs(arguments, &factories, &bill) && add_factories(&factories, &bill)) {
        bill_finish(&bill);
        status = print_bill(arguments, &bill);
        if (bill.unread.count)
            status = fail("%s does not parse, so the estimate is not complete",
                          bill.unread.items[0].bytes);
    }
    factories_release(&factories);
    return status;
}

const Command command_cost = {
    .name = "cost",
    .operands = "[PATH]",
    .max_operands = 1,
    .summary = "Estimate a month of vCore-hours, and what could be saved",
    .options = options,
    .run = run_cost,
};
