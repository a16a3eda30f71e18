// Whether Azure partitions before or after a step's own work is not documented. Here it is after,
// unless a key is not a column of the output.
#include "flow/binding.h"
#include "flow/columns/pattern.h"
#include "flow/values/values.h"
#include "spark/steps/kinds.h"
#include "spark/steps/names.h"

static bool keys_are_in_output(const Query *query) {
    for (const Node *key = query->step->partitioning.keys; key; key = key->next)
        if (!stream_holds(&query->step->outputs.items[0], node_column(query->step->flow, key)))
            return false;
    return true;
}

static const char *hint_of(Query *query, const char *keys) {
    Partitioning partitioning = query->step->partitioning;
    Datum count = datum_integer(partitioning.count);
    if (partitioning.scheme == PARTITION_UNKNOWN ||
        (!count.whole && partitioning.scheme != PARTITION_KEY &&
         !(pattern_value(query->arena, (Candidate){query->step->flow},
                         node_child(partitioning.clause, 1), &count) &&
           count.kind == DATUM_INTEGER)))
        sql_refuse(&query->context, partitioning.clause, "this partitioning has no translation");
    const char *number =
        count.whole > 0 ? arena_format(query->arena, "%lld", (long long)count.whole) : "";
    return arena_format(query->arena, "/*+ REPARTITION%s(%s%s%s) */",
                        partitioning.scheme == PARTITION_RANGE && *keys ? "_BY_RANGE" : "", number,
                        *number && *keys ? ", " : "", keys);
}

void partition_input(Query *query) {
    if (keys_are_in_output(query))
        return;
    if (!query->inputs[0] || query->step->inputs.count > 1) {
        sql_refuse(&query->context, query->step->partitioning.clause,
                   "a computed partition key has no translation here");
        return;
    }
    Buffer names = {0};
    Buffer values = {0};
    size_t count = 0;
    for (const Node *key = query->step->partitioning.keys; key; key = key->next) {
        flow_rebind(query->step, key, NULL);
        const char *name = helper_name(query, arena_format(query->arena, "_key%zu", ++count));
        buffer_format(&names, "%s%s", names.length ? ", " : "", name);
        buffer_format(&values, ", %s AS %s", translate(query, key).text.bytes, name);
    }
    query->from = SQL(query, "(SELECT %s *%s FROM %s)",
                      hint_of(query, buffer_finish(&names, query->arena).bytes),
                      buffer_finish(&values, query->arena).bytes, query->from.bytes);
    query->has_more_columns = query->is_partitioned = true;
}

Str partitioned(Query *query, Str text) {
    // A source that is read in several parts has the same rows.
    if (!query->step->partitioning.clause || query->is_partitioned ||
        query->step->partitioning.scheme == PARTITION_EXTERNAL)
        return text;
    Buffer keys = {0};
    for (const Node *key = query->step->partitioning.keys; key; key = key->next) {
        const Column *column = node_column(query->step->flow, key);
        if (column && column->slot < query->output->view.columns.count)
            buffer_format(&keys, "%s%s", keys.length ? ", " : "",
                          query->output->view.columns.items[column->slot].sql.bytes);
    }
    return SQL(query, "SELECT %s * FROM (%s\n)",
               hint_of(query, buffer_finish(&keys, query->arena).bytes),
               indented(query->arena, text).bytes);
}
