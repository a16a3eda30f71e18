// dflint run [PATH] --data DIR
#include "spark/run/run.h"
#include "base/files.h"
#include "base/parallel.h"
#include "base/path.h"
#include "base/suggest.h"
#include "cli/console.h"
#include "cli/factories.h"
#include "cli/spark_options.h"
#include "report/run/run.h"

static const Option options[] = {
    {"data", "DIR", "The samples and expected rows, in a folder for each data flow"},
    PARAMETER_OPTION,
    {"write", "DIR", "Store each sink's rows as DIR/<flow>/<sink>.csv"},
    {"step", "NAME", "Show this step instead of the sinks"},
    {"by", "COLUMNS", "Try these columns as the step's partition key; separate with commas"},
    {"compare-fixes", NULL, "Run each fix before and after, and compare the rows and the work"},
    {"compare-doubtful", NULL, "Also compare columns that may differ in Azure, such as hashes"},
    {"spark", "PROGRAM", "The spark-sql to run (default: from SPARK_HOME or PATH)"},
    {"format", "text|json", "How to print the results (default: text)"},
    {"color", "auto|always|never", "When to use colour (default: auto)"},
    {NULL},
};

static const char how_to_install[] =
    "\"dflint run\" needs Apache Spark 3.5 and Java 8, 11 or 17. Install Spark with "
    "\"pip install pyspark==3.5.*\", or both with "
    "\"conda install -c conda-forge pyspark=3.5 openjdk=17\". "
    "Then put spark-sql on PATH, set SPARK_HOME, or name it with --spark";

static const char *check_usage(const Arguments *arguments) {
    const char *const valued[] = {"data", "write", "step", "by", "spark"};
    for (size_t i = 0; i < COUNT_OF(valued); i++)
        if (!option_value(arguments, valued[i], "absent").length)
            return arena_format(arguments->arena, "--%s is empty", valued[i]);
    if (!option_is_given(arguments, "data"))
        return "name the samples with --data DIR; a source's rows go in DIR/<flow>/<source>.csv";
    if (option_is_given(arguments, "by") && !option_is_given(arguments, "step"))
        return "--by needs --step, to say whose rows to partition";
    return NULL;
}

static Resources flows_in(Arena *arena, const Factories *factories) {
    Resources flows = {0};
    VEC_EACH (const Analysis *, analysis, factories->analyses) {
        Resources resources = analysis_resources(analysis);
        VEC_EACH (const Resource *, resource, resources)
            if (resource->kind == RESOURCE_FLOW && resource_flow_kind(resource) != FLOW_LIBRARY)
                VEC_PUSH(arena, flows, resource);
    }
    return flows;
}

static Inspection *inspection_of(const Factories *factories, const Resource *flow) {
    size_t index = flow->document->file->index;
    VEC_EACH (Inspection *, inspection, factories->inspections)
        if (index < inspection->project.document_count &&
            inspection->project.documents[index] == flow->document)
            return inspection;
    return NULL;
}

// Returns false, having said why, when the folder's flow cannot be run.
static bool add_subject(Arena *arena, const Factories *factories, Resources flows, Str folder,
                        Subjects *subjects) {
    Suggestion suggestion = {.wanted = path_name(folder)};
    const Resource *found = NULL;
    bool is_known = false;
    VEC_EACH (const Resource *, flow, flows) {
        suggestion_offer(&suggestion, flow->name);
        if (!name_equal(flow->name, suggestion.wanted))
            continue;
        is_known = true;
        if (!flow->document->file->is_selected)
            continue;
        if (found) {
            warn("%s is for a data flow that both %s and %s define; name one of those files",
                 folder.bytes, found->document->file->path.bytes, flow->document->file->path.bytes);
            return false;
        }
        found = flow;
    }
    if (!is_known && suggestion.best.length)
        warn("%s is named after no data flow; did you mean \"%.*s\"?", folder.bytes,
             STR_ARG(suggestion.best));
    if (!found)
        return true;
    if (!resource_has_script(found)) {
        warn("%s holds no data flow script that can be read; \"dflint check\" says why",
             found->document->file->path.bytes);
        return false;
    }
    Subject subject = {inspection_of(factories, found), found->document->file->index,
                       arena_copy(arena, found->name), folder};
    const char *failure = folder_list_sorted(arena, folder, &subject.files);
    if (failure)
        warn("could not read %s: %s", folder.bytes, failure);
    else
        VEC_PUSH(arena, *subjects, subject);
    return !failure;
}

// Returns EXIT_TROUBLE when some flow had to be left out, or none is left.
static int find_subjects(const Arguments *arguments, const Factories *factories,
                         Subjects *subjects) {
    Arena *arena = arguments->arena;
    Str data = option_path(arguments, "data");
    FolderEntries entries = {0};
    const char *failure = folder_list_sorted(arena, data, &entries);
    if (failure)
        return fail("could not read %s: %s", data.bytes, failure);
    Resources flows = flows_in(arena, factories);
    int status = EXIT_CLEAN;
    VEC_EACH (FolderEntry, entry, entries)
        if (entry.kind == FILE_FOLDER &&
            !add_subject(arena, factories, flows, path_join(arena, data, entry.name), subjects))
            status = EXIT_TROUBLE;
    if (!subjects->count && !status)
        return fail("%s has no folder for any of the data flows; a source's rows go in "
                    "%s/<flow>/<source>.csv, .json or .parquet",
                    data.bytes, data.bytes);
    return status;
}

static bool keep_those_with_step(Subjects *subjects, Str wanted) {
    Suggestion suggestion = {.wanted = str_next_field(&wanted, '@')};
    uint32_t kept = 0;
    VEC_EACH (Subject, subject, *subjects) {
        const Flow *flow = subject_flow(&subject);
        VEC_EACH (const Step *, step, flow->steps)
            suggestion_offer(&suggestion, step->name);
        if (flow_step(flow, suggestion.wanted))
            subjects->items[kept++] = subject;
    }
    subjects->count = kept;
    if (!kept && suggestion.best.length)
        warn("no data flow with samples has a step \"%.*s\"; did you mean \"%.*s\"?",
             STR_ARG(suggestion.wanted), STR_ARG(suggestion.best));
    else if (!kept)
        warn("no data flow with samples has a step \"%.*s\"", STR_ARG(suggestion.wanted));
    return kept > 0;
}

// The fixes are those that `check` would offer, known findings included.
static const char *load_policies(PolicyLoader *loader, Subjects subjects) {
    const char *problem = NULL;
    VEC_EACH (Subject, subject, subjects) {
        if (subject.inspection->policy || problem)
            continue;
        Policy *policy = ARENA_NEW(&loader->arena, Policy);
        problem = policy_load(loader, subject.inspection->project.root, policy);
        subject.inspection->policy = policy;
    }
    return problem;
}

// A misspelt name would leave the default in force unseen.
static bool are_parameters_known(const Arguments *arguments, const Factories *factories) {
    Resources flows = flows_in(arguments->arena, factories);
    StrVec given = option_values(arguments, "parameter");
    VEC_EACH (Str, text, given) {
        Str name = parameter_option_name(&text);
        bool is_known = false;
        for (size_t i = 0; i < flows.count && !is_known; i++) {
            const Flow *flow =
                inspection_flow(inspection_of(factories, flows.items[i]), flows.items[i]);
            is_known = flow && map_get(&flow->parameters, name);
        }
        if (!is_known) {
            warn("no data flow has a parameter \"%.*s\"", STR_ARG(name));
            return false;
        }
    }
    return true;
}

static int print_results(const Arguments *arguments, const Job *job, FlowResults results,
                         int status) {
    VEC_EACH (const FlowResult *, result, results)
        if (flow_result_failed(result))
            status = EXIT_TROUBLE;
        else if (flow_result_differs(result) && !status)
            status = EXIT_FINDINGS;
    Buffer out = {0};
    Report report = {.out = &out, .uses_colour = output_uses_colour(arguments)};
    bool is_json = name_is(option_value(arguments, "format", "text"), "json");
    if (is_json)
        write_run_as_json(&report, results);
    else
        write_run_as_text(&report, results, job->compares_fixes);
    return deliver_safely(arguments, &out, is_json ? SPELL_AS_JSON : SPELL_AS_TEXT, status);
}

static int run_subjects(const Arguments *arguments, Subjects subjects, int status) {
    Arena *arena = arguments->arena;
    Session session = {0};
    Job job = {arena,
               &session,
               .write_folder = option_path(arguments, "write"),
               .step = option_value(arguments, "step", ""),
               .key = option_value(arguments, "by", ""),
               .compares_fixes = option_is_given(arguments, "compare-fixes"),
               .compares_doubtful = option_is_given(arguments, "compare-doubtful"),
               .progress = warn};
    if (job.step.length && !keep_those_with_step(&subjects, job.step))
        return EXIT_TROUBLE;
    Binding binding = {0};
    if (!read_parameter_options(arguments, &binding))
        return EXIT_TROUBLE;
    job.parameters = binding.parameters;
    Str given = option_value(arguments, "spark", "");
    Str program = spark_find(arena, given);
    if (!program.length)
        return fail("could not find %s. %s", given.length ? given.bytes : "spark-sql",
                    how_to_install);
    PolicyLoader loader = {&(Flags){.skips_baseline = true}};
    FlowResults results = {0};
    const char *problem = job.compares_fixes ? load_policies(&loader, subjects) : NULL;
    problem = problem ? problem : run_flows(&job, program, subjects, &results);
    if (problem)
        status = fail("%s", problem);
    policy_loader_release(&loader);
    return results.count ? print_results(arguments, &job, results, status) : status;
}

static int run_run(const Arguments *arguments) {
    const char *problem = check_usage(arguments);
    if (problem)
        return fail("%s", problem);
    Factories factories;
    Subjects subjects = {0};
    int status = EXIT_TROUBLE;
    if (factories_load(&factories, operand_or_current_folder(arguments, 0)))
        status = find_subjects(arguments, &factories, &subjects);
    // Starting Spark and handling an interrupt rely on there being one thread.
    parallel_stop();
    if (subjects.count)
        status = are_parameters_known(arguments, &factories)
                     ? run_subjects(arguments, subjects, status)
                     : EXIT_TROUBLE;
    factories_release(&factories);
    return status;
}

const Command command_run_flows = {
    .name = "run",
    .operands = "[PATH]",
    .max_operands = 1,
    .summary = "Run data flows on sample rows with local Spark: preview, test, measure",
    .options = options,
    .run = run_run,
};
