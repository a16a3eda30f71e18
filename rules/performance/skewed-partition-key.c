#include "flow/values/values.h"
#include "rule/rule.h"

// Key partitioning asks for no count. The smallest cluster has this many worker cores.
enum { FEWEST_CORES = 4 };

// 0 when unknown.
static int64_t most_values(const Step *step, const Node *key) {
    if (node_uses(step->flow, key) & (USES_PARAMETER | USES_HIDDEN))
        return 0;
    if (node_is_constant(step->flow, key))
        return 1;
    const Value *value = node_value(step->flow, key);
    int64_t count = value && value->options.count ? (int64_t)value->options.count
                    : type_is(node_type(step->flow, key), TYPE_BOOLEAN) ? 2
                                                                        : 0;
    return count ? count + (value_nulls(value) != NULLS_NEVER) : 0;
}

// Then the partitioning is not what decides the skew, and repartition-before-shuffle looks at it.
static bool is_only_shuffled_again(const Step *step) {
    VEC_EACH (const Input *, input, step->readers)
        if (!step_is(input->reader,
                     KIND(STEP_JOIN) | KIND(STEP_AGGREGATE) | KIND(STEP_WINDOW) | KIND(STEP_SORT)))
            return false;
    return step->readers.count > 0;
}

static void check_step(Check *check, const Step *step) {
    Partitioning partitioning = step->partitioning;
    bool by_key = partitioning.scheme == PARTITION_KEY;
    if ((!by_key && partitioning.scheme != PARTITION_HASH) || !partitioning.keys ||
        step->row_limit == 1 || is_only_shuffled_again(step))
        return;
    // On files it lays out folders.
    if (by_key && step->kind == STEP_SINK && !store_is_relational(step->store.kind))
        return;
    int64_t wanted = by_key ? FEWEST_CORES : partitioning.count;
    int64_t values = 1;
    for (const Node *key = partitioning.keys; key; key = key->next) {
        values *= most_values(step, key);
        if (!values || values >= wanted || values > INT32_MAX)
            return;
    }
    Finding *finding =
        report(check, at_node(step, partitioning.clause),
               "%s partitions by a key that has at most %lld value%s", describe_step(check, step),
               (long long)values, plural((size_t)values));
    finding_help(finding,
                 "Partition by a column with many values, or choose \"Use current partitioning\".");
    Fix *fix = finding_fix(
        finding,
        unsafe("Rows with one key no longer stay together, and a sink may write more files."),
        "Remove the partitioning from %s", quote(check, step->name));
    step_remove_item(fix, step, partitioning.clause);
}

const Rule rule_skewed_partition_key = {
    .name = "skewed-partition-key",
    .group = GROUP_PERFORMANCE,
    .fixes = FIXES_UNSAFE,
    .consequence = "A few partitions get every row, and a stage lasts as long as its largest.",
    .steps = ALL_STEPS & ~KIND(STEP_SOURCE),
    .check_step = check_step,
};
