#include "support/large_cases.h"

#include "support/flow_container.h"

#define SOURCE "source(output(id as integer)) ~> s0\n"
#define ONE_PARTITION "partitionBy('hash', 1)"

// Each flow ends in a fault, so that a check which gave up on the way does not pass.
static void add_ending(Buffer *out, size_t last) {
    buffer_format(out, "s%zu derive(id = id + 1, " ONE_PARTITION ") ~> last\n", last);
    buffer_print(out, "last sink() ~> written\n");
}

static void chain(Buffer *out, size_t size) {
    buffer_print(out, SOURCE);
    for (size_t i = 0; i < size; i++)
        buffer_format(out, "s%zu derive(id = id + %zu) ~> s%zu\n", i, i + 1, i + 1);
    add_ending(out, size);
}

static void widening_chain(Buffer *out, size_t size) {
    buffer_print(out, SOURCE);
    for (size_t i = 0; i < size; i++)
        buffer_format(out, "s%zu derive(c%zu = id + %zu) ~> s%zu\n", i, i, i + 1, i + 1);
    add_ending(out, size);
}

static void union_ladder(Buffer *out, size_t size) {
    buffer_print(out, SOURCE);
    for (size_t i = 0; i < size; i++) {
        buffer_format(out, "s%zu filter(id > %zu) ~> a%zu s%zu filter(id < 0) ~> b%zu\n", i, i, i,
                      i, i);
        buffer_format(out, "a%zu, b%zu union(byName: true) ~> s%zu\n", i, i, i + 1);
    }
    add_ending(out, size);
}

static void add_join_ladder(Buffer *out, size_t size, const char *right_side) {
    buffer_print(out, SOURCE);
    for (size_t i = 0; i < size; i++) {
        buffer_format(out, "s%zu filter(s0@id > 0) ~> a%zu s%zu %s ~> b%zu\n", i, i, i, right_side,
                      i);
        buffer_format(out, "a%zu, b%zu join(s0@id == b%zu@k, joinType: 'inner') ~> s%zu\n", i, i, i,
                      i + 1);
    }
    add_ending(out, size);
}

static void join_ladder(Buffer *out, size_t size) {
    add_join_ladder(out, size, "select(mapColumn(k = s0@id))");
}

// Each rung doubles the columns.
static void doubling_ladder(Buffer *out, size_t size) {
    add_join_ladder(out, size, "derive(k = s0@id)");
}

static void wide_flow(Buffer *out, size_t size) {
    enum { STEP_COUNT = 200 };
    buffer_print(out, "source(output(id as integer");
    for (size_t i = 1; i < size; i++)
        buffer_format(out, ", c%zu as string", i);
    buffer_print(out, ")) ~> s0\n");
    static const char *const steps[] = {"derive(c1 = upper(c2))", "filter(c3 != c1)",
                                        "select(mapColumn(each(match(true()))))"};
    for (size_t i = 0; i < STEP_COUNT; i++)
        buffer_format(out, "s%zu %s ~> s%zu\n", i, steps[i % COUNT_OF(steps)], i + 1);
    add_ending(out, STEP_COUNT);
}

// Each comparison holds all those before it.
static void chained_comparisons(Buffer *out, size_t size) {
    buffer_print(out, SOURCE "s0 filter(id > 0");
    for (size_t i = 0; i < size; i++)
        buffer_print(out, " == id > 1");
    buffer_print(out, ") ~> s1\n");
    add_ending(out, 1);
}

static void many_unrolled(Buffer *out, size_t size) {
    buffer_print(out, "source() ~> s0\ns0 foldDown(unrollMultiple(doc.lines");
    for (size_t i = 0; i < size; i++)
        buffer_format(out, ", doc.a%zu", i);
    buffer_print(out, "), mapColumn(id");
    for (size_t i = 0; i < size; i++)
        buffer_format(out, ", doc.c%zu", i);
    buffer_print(out, ")) ~> s1\n");
    add_ending(out, 1);
}

// Each pattern is tried on every column, and matches none.
static void column_patterns(Buffer *out, size_t size) {
    buffer_print(out, "source(output(id as integer");
    for (size_t i = 1; i < size; i++)
        buffer_format(out, ", c%zu as string", i);
    buffer_print(out, ")) ~> s0\ns0 derive(id = id + 1");
    for (size_t i = 0; i < size; i++)
        buffer_format(out, ", each(match(startsWith(name, 'x%zu')), $$ = trim($$))", i);
    buffer_print(out, ") ~> s1\n");
    add_ending(out, 1);
}

static void join_terms(Buffer *out, size_t size) {
    buffer_print(out, SOURCE "source(output(k as integer)) ~> a\ns0, a join(id == k");
    for (size_t i = 0; i < size; i++)
        buffer_format(out, " && k %% %zu != 1", i + 2);
    buffer_print(out, ", joinType: 'inner') ~> s1\n");
    add_ending(out, 1);
}

static void long_sum(Buffer *out, size_t size) {
    buffer_print(out, SOURCE "s0 derive(total = id");
    for (size_t i = 1; i < size; i++)
        buffer_print(out, " + id");
    buffer_print(out, ") ~> s1\n");
    add_ending(out, 1);
}

static void long_conditions(Buffer *out, size_t size) {
    buffer_print(out, SOURCE "s0 filter(id != 0");
    for (size_t i = 1; i < size; i++)
        buffer_format(out, " && (id != %zu || id %% %zu == 0)", i, i + 1);
    buffer_print(out, ") ~> s1\ns1 derive(kind = case(");
    for (size_t i = 1; i < size; i++)
        buffer_format(out, "id %% %zu == 1, %zu, ", i + 1, i);
    buffer_print(out, "0)) ~> s2\n");
    add_ending(out, 2);
}

static void dead_outputs(Buffer *out, size_t size) {
    buffer_print(out, SOURCE "s0 derive(kind = 0) ~> s1\ns1 split(");
    for (size_t i = 1; i <= size; i++)
        buffer_format(out, "kind == %zu,\n", i);
    buffer_print(out, "disjoint: true) ~> parts@(");
    for (size_t i = 1; i <= size; i++)
        buffer_format(out, "%spart%zu", i > 1 ? ", " : "", i);
    buffer_print(out, ")\nparts@part1 sink() ~> written\n");
}

// 1,000 bytes a finding.
static void one_line(Buffer *out, size_t size) {
    buffer_print(out, "source(output(id as integer)) ~> s0 ");
    for (size_t i = 0; i < size; i++)
        buffer_format(out, "s%zu filter(toString(id) != '%0900zu', " ONE_PARTITION ") ~> s%zu ", i,
                      i, i + 1);
    buffer_format(out, "s%zu sink() ~> written", size);
}

static void fan_out(Buffer *out, size_t size) {
    buffer_print(out, SOURCE);
    for (size_t i = 0; i < size; i++)
        buffer_format(out, "s0 filter(id == %zu) ~> a%zu a%zu sink() ~> b%zu\n", i, i, i, i);
    add_ending(out, 0);
}

static void fan_in(Buffer *out, size_t size) {
    buffer_print(out, SOURCE);
    for (size_t i = 0; i < size; i++)
        buffer_format(out, "source(output(id as integer)) ~> a%zu\n", i);
    for (size_t i = 0; i < size; i++)
        buffer_format(out, "a%zu, ", i);
    buffer_print(out, "s0 union(byName: true) ~> s1\n");
    add_ending(out, 1);
}

static void sorted_joins(Buffer *out, size_t size) {
    buffer_print(out, SOURCE);
    for (size_t i = 0; i < size; i++) {
        buffer_format(out, "source(output(k as integer)) ~> a%zu a%zu sort(asc(k, true)) ~> b%zu\n",
                      i, i, i);
        buffer_format(out, "s%zu, b%zu exists(id == k, negate: false) ~> s%zu\n", i, i, i + 1);
    }
    add_ending(out, size);
}

static void stream_cycle(Buffer *out, size_t size) {
    buffer_print(out, SOURCE);
    buffer_format(out, "s0, s%zu union(byName: true) ~> s1\n", size);
    for (size_t i = 1; i < size; i++)
        buffer_format(out, "s%zu filter(id > %zu) ~> s%zu\n", i, i, i + 1);
    add_ending(out, size);
}

// The JSON cases are lists of resources that end in this flow.
static void add_last_resource(Buffer *out) {
    Arena arena = {0};
    Buffer script = {0};
    chain(&script, 0);
    buffer_add(out, flow_in_container(&arena, buffer_finish(&script, &arena), CONTAINER_SCRIPT,
                                      (Spelling){0}));
    buffer_print(out, "]");
    arena_release(&arena);
}

static void flowlet_cycle(Buffer *out, size_t size) {
    buffer_print(out, "[");
    for (size_t i = 0; i < size; i++)
        buffer_format(
            out,
            "{\"name\":\"f%zu\",\"properties\":{\"type\":\"Flowlet\",\"typeProperties\":{"
            "\"transformations\":[{\"name\":\"a\"},{\"name\":\"b\",\"flowlet\":{"
            "\"referenceName\":\"f%zu\"}},{\"name\":\"c\"}],\"script\":\"input(output(id as "
            "integer), order: 0) ~> a a compose(mapColumn(id), composition: 'f%zu') ~> b@(c) "
            "b@c output() ~> c\"}}},\n",
            i, (i + 1) % size, (i + 1) % size);
    add_last_resource(out);
}

// The last flowlet calls none, and each other calls the next so many times.
static void add_nested_flowlets(Buffer *out, size_t size, size_t calls) {
    buffer_print(out, "[");
    for (size_t i = 0; i < size; i++) {
        buffer_format(out,
                      "{\"name\":\"f%zu\",\"properties\":{\"type\":\"Flowlet\",\"typeProperties\":{"
                      "\"script\":\"input(output(id as integer), order: 0) ~> a a ",
                      i);
        for (size_t call = 0; call < calls && i + 1 < size; call++)
            buffer_format(out, "compose(mapColumn(id), composition: 'f%zu') ~> b%zu@(c) b%zu@c ",
                          i + 1, call, call);
        buffer_print(out, "derive(id = id + 1) ~> d d output() ~> c\"}}},\n");
    }
    add_last_resource(out);
}

static void flowlet_chain(Buffer *out, size_t size) {
    add_nested_flowlets(out, size, 1);
}

static void flowlet_tree(Buffer *out, size_t size) {
    add_nested_flowlets(out, size, 2);
}

// A trigger starts the first pipeline each minute. Each runs the flow, and then calls the next.
static void add_triggered_pipelines(Buffer *out, size_t size, bool is_cycle) {
    buffer_print(out,
                 "[{\"name\":\"t\",\"properties\":{\"type\":\"ScheduleTrigger\",\"runtimeState\":"
                 "\"Started\",\"pipelines\":[{\"pipelineReference\":{\"referenceName\":\"p0\","
                 "\"type\":\"PipelineReference\"}}],\"typeProperties\":{\"recurrence\":{"
                 "\"frequency\":\"Minute\",\"interval\":1}}}},\n");
    for (size_t i = 0; i < size; i++) {
        buffer_format(out,
                      "{\"name\":\"p%zu\",\"properties\":{\"activities\":[{\"name\":\"a\",\"type\":"
                      "\"ExecuteDataFlow\",\"typeProperties\":{\"dataflow\":{\"referenceName\":"
                      "\"Generated\",\"type\":\"DataFlowReference\"}}}",
                      i);
        if (is_cycle || i + 1 < size)
            buffer_format(out,
                          ",{\"name\":\"b\",\"type\":\"ExecutePipeline\",\"dependsOn\":[{"
                          "\"activity\":\"a\",\"dependencyConditions\":[\"Succeeded\"]}],"
                          "\"typeProperties\":{\"waitOnCompletion\":true,\"pipeline\":{"
                          "\"referenceName\":\"p%zu\",\"type\":\"PipelineReference\"}}}",
                          (i + 1) % size);
        buffer_print(out, "]}},\n");
    }
    add_last_resource(out);
}

static void triggered_chain(Buffer *out, size_t size) {
    add_triggered_pipelines(out, size, false);
}

static void triggered_cycle(Buffer *out, size_t size) {
    add_triggered_pipelines(out, size, true);
}

enum { PIPELINES_WITH_RUNS = 100 };

static void many_runs(Buffer *out, size_t size) {
    (void)size;
    add_triggered_pipelines(out, PIPELINES_WITH_RUNS, false);
}

Str large_case_runs(Arena *arena, size_t first, size_t count) {
    Buffer out = {0};
    for (size_t i = first; i < first + count; i++)
        buffer_format(
            &out,
            "%s{\"activityRunId\":\"%zu\",\"pipelineName\":\"p%zu\",\"activityName\":\"a\","
            "\"activityType\":\"ExecuteDataFlow\",\"status\":\"Succeeded\","
            "\"durationInMs\":%zu,\"output\":{\"runStatus\":{"
            "\"computeAcquisitionDuration\":200000,\"metrics\":{\"written\":{"
            "\"rowsWritten\":5,\"sinkProcessingTime\":9000}}}}}\n",
            i == first ? "[" : ",", i, i % PIPELINES_WITH_RUNS, 300000 + i);
    buffer_print(&out, "]");
    return buffer_finish(&out, arena);
}

static void pipeline_cycle(Buffer *out, size_t size) {
    buffer_print(out, "[");
    for (size_t i = 0; i < size; i++)
        buffer_format(out,
                      "{\"name\":\"p%zu\",\"properties\":{\"activities\":[{\"name\":\"a\",\"type\":"
                      "\"ExecutePipeline\",\"typeProperties\":{\"pipeline\":{\"referenceName\":\"p%"
                      "zu\"}}}]}},\n",
                      i, (i + 1) % size);
    add_last_resource(out);
}

static void many_activities(Buffer *out, size_t size) {
    buffer_print(
        out,
        "[{\"name\":\"p\",\"properties\":{\"activities\":[{\"name\":\"a0\",\"type\":\"Wait\"}");
    for (size_t i = 0; i < size; i++)
        buffer_format(
            out,
            ",\n{\"name\":\"a%zu\",\"type\":\"ExecuteDataFlow\",\"dependsOn\":[{\"activity\":"
            "\"a%zu\",\"dependencyConditions\":[\"Succeeded\"]}],\"typeProperties\":{\"dataflow\":{"
            "\"referenceName\":\"Generated\"},\"traceLevel\":\"Fine\"}}",
            i + 1, i);
    buffer_print(out, "]}},\n");
    add_last_resource(out);
}

// Each pipeline copies a table to the next one and to one log, and all hang on one parameter.
static void table_chain(Buffer *out, size_t size) {
    buffer_print(out,
                 "[{\"name\":\"d\",\"properties\":{\"type\":\"AzureSqlTable\","
                 "\"linkedServiceName\":{\"referenceName\":\"s\"},"
                 "\"parameters\":{\"t\":{}},\"typeProperties\":{\"table\":\"@dataset().t\"}}},\n");
    for (size_t i = 0; i < size; i++)
        buffer_format(
            out,
            "{\"name\":\"p%zu\",\"properties\":{\"parameters\":{\"t\":{\"defaultValue\":\"t\"}},"
            "\"activities\":[{\"name\":\"a\",\"type\":\"Copy\","
            "\"inputs\":[{\"referenceName\":\"d\",\"type\":\"DatasetReference\",\"parameters\":{"
            "\"t\":\"@{pipeline().parameters.t}%zu\"}}],"
            "\"outputs\":[{\"referenceName\":\"d\",\"type\":\"DatasetReference\",\"parameters\":{"
            "\"t\":\"t%zu\"}}],"
            "\"typeProperties\":{\"source\":{\"type\":\"AzureSqlSource\"},\"sink\":{\"type\":"
            "\"AzureSqlSink\"}}},"
            "{\"name\":\"b\",\"type\":\"Script\",\"linkedServiceName\":{\"referenceName\":\"s\"},"
            "\"typeProperties\":{\"scripts\":[{\"type\":\"Query\",\"text\":\"insert into log "
            "select count(*) from t%zu\"}]}}]}},\n",
            i, i, i + 1, i);
    add_last_resource(out);
}

// Each pipeline calls the next one twice, with its parameter doubled.
static void call_tree(Buffer *out, size_t size) {
    buffer_print(out, "[");
    for (size_t i = 0; i < size; i++) {
        buffer_format(out,
                      "{\"name\":\"p%zu\",\"properties\":{\"parameters\":{\"t\":{\"defaultValue\":"
                      "\"t\"}},\"activities\":[",
                      i);
        for (size_t call = 0; call < 2; call++)
            buffer_format(out,
                          "{\"name\":\"a%zu\",\"type\":\"ExecutePipeline\",\"typeProperties\":{"
                          "\"pipeline\":{\"referenceName\":\"p%zu\"},"
                          "\"parameters\":{\"t\":\"@concat(pipeline().parameters.t, "
                          "pipeline().parameters.t)\"}}},",
                          call, i + 1);
        buffer_print(
            out,
            "{\"name\":\"b\",\"type\":\"Script\",\"linkedServiceName\":{\"referenceName\":\"s\"},"
            "\"typeProperties\":{\"scripts\":[{\"type\":\"Query\",\"text\":\"select * from "
            "@{pipeline().parameters.t}\"}]}}]}},\n");
    }
    add_last_resource(out);
}

const LargeCase large_cases[] = {
    {"chain", chain, 20000, "single-partition"},
    {"widening-chain", widening_chain, 20000, "single-partition"},
    {"union-ladder", union_ladder, 1000, "single-partition"},
    {"join-ladder", join_ladder, 1000, "single-partition"},
    {"doubling-ladder", doubling_ladder, 1000, "single-partition"},
    {"wide-flow", wide_flow, 10000, "single-partition"},
    {"column-patterns", column_patterns, 20000, "single-partition"},
    {"join-terms", join_terms, 20000, "literal-join-condition", .is_fixable = true},
    {"long-sum", long_sum, 100000, "single-partition"},
    {"long-conditions", long_conditions, 20000, "single-partition"},
    {"dead-outputs", dead_outputs, 40000, "dead-logic", .is_per_unit = true},
    {"chained-comparisons", chained_comparisons, 10000, "single-partition"},
    {"many-unrolled", many_unrolled, 20000, "single-partition"},
    {"one-line", one_line, 10000, "single-partition", .is_per_unit = true, .is_fixable = true},
    {"fan-out", fan_out, 10000, "single-partition"},
    {"fan-in", fan_in, 10000, "single-partition"},
    {"sorted-joins", sorted_joins, 6000, "sort-before-join", .is_per_unit = true,
     .is_fixable = true},
    {"stream-cycle", stream_cycle, 20000, "stream-cycle"},
    {"flowlet-cycle", flowlet_cycle, 10000, "single-partition", .command = "lineage --flow f0"},
    {"flowlet-chain", flowlet_chain, 10000, "single-partition", .command = "lineage --flow f0"},
    {"flowlet-tree", flowlet_tree, 1000, "single-partition", .command = "lineage --flow f0"},
    {"triggered-chain", triggered_chain, 10000, "single-partition", .command = "cost"},
    {"triggered-cycle", triggered_cycle, 10000, "single-partition", .command = "cost"},
    {"many-runs", many_runs, 1000000, "single-partition", .command = "cost", .has_runs = true},
    {"pipeline-cycle", pipeline_cycle, 10000, "single-partition"},
    {"table-chain", table_chain, 10000, "single-partition"},
    {"call-tree", call_tree, 1000, "single-partition"},
    {"many-activities", many_activities, 10000, "verbose-logging", .is_per_unit = true,
     .is_fixable = true},
};

const size_t large_case_count = COUNT_OF(large_cases);

Str large_case_file(Arena *arena, const LargeCase *large, size_t size) {
    Buffer out = {0};
    large->write(&out, size);
    Str text = buffer_finish(&out, arena);
    return str_starts_with(text, "[")
               ? text
               : flow_in_container(arena, text, CONTAINER_SCRIPT, (Spelling){0});
}
