#include "factory/safety.h"

#include "base/hazard.h"
#include "factory/analysis.h"
#include "factory/run_log.h"
#include "flow/library.h"
#include "load/template.h"

static bool order_may_be_observed(const Step *step) {
    if (HAZARD(!step->flow->is_whole) || HAZARD(step->may_read_order) ||
        HAZARD(step->order_read_below))
        return true;
    // Spark sorts a single partition in place, so the sorted rows are still written by one task.
    if (HAZARD(step->partitioning.is_single && (step->kinds_below & KIND(STEP_SORT))))
        return true;
    // An order that goes into a table decides its IDENTITY numbers.
    return step->may_be_ordered && (HAZARD(step->order_is_used) || HAZARD(step->order_breaks_ties));
}

Safety safety_of_removing_partitioning(const Step *step) {
    if (step->kind == STEP_SINK && step->store.kind == STORE_FILE)
        return unsafe("The sink will write several files instead of one.");
    if (order_may_be_observed(step))
        return unsafe("Row order changes, and so may the number of files that a sink writes.");
    if (HAZARD(step_repartitions(step) && step->has_source_partitions))
        return unsafe("The rows stay in the partitions that they were read in. A large compressed "
                      "file is only one, and may then run out of memory.");
    if (HAZARD(step->partitions_reach_sink))
        return unsafe("The database gets another number of writers at once, and may not keep up.");
    return PROVED_SAFE;
}

Safety safety_of_renaming_streams(const Flow *flow) {
    if (HAZARD(flow->uses & USES_STREAM_NAME))
        return unsafe("A pattern in this flow goes by the names of streams.");
    return HAZARD(flow->kind == FLOW_FLOWLET)
               ? unsafe("The flows that use this flowlet may go by the names of its streams.")
               : PROVED_SAFE;
}

Safety safety_of_removing_sort(const Step *sort) {
    if (!order_may_be_observed(sort))
        return safety_of_renaming_streams(sort->flow);
    if (sort->order_reaches_sink)
        return unsafe("Rows reach the sink in another order, which changes any IDENTITY numbers.");
    return unsafe("Row order can survive by luck, and a step or sink below could show that it "
                  "changed, as in the order of a file's lines.");
}

static bool has_template_value(const Flow *flow) {
    VEC_EACH (Piece, piece, flow->text.map.pieces)
        if (HAZARD(piece.form == PIECE_COMPUTED))
            return true;
    const Template *template = flow->storage.owner->template;
    VEC_EACH (StepEntry, entry, flow->storage.entries)
        if (HAZARD(template_is_expression(template, json_text(json_get(entry.json, "name")))))
            return true;
    return false;
}

// A second resource of the name may be in any file, so all are read first.
static bool may_mean_another(const Flow *flow, Reference reference) {
    if (!reference.target)
        return false;
    factory_depend_on(flow->resource->factory, DEFERRED_OTHERS);
    return HAZARD(reference.is_dynamic) || HAZARD(reference.target->has_namesake) ||
           HAZARD(reference.target->factory->has_computed_name[reference.kind]);
}

static bool has_doubtful_sink(const Flow *flow) {
    VEC_EACH (const Step *, step, flow->steps)
        if (step->kind == STEP_SINK &&
            may_mean_another(flow,
                             step->store.dataset.json ? step->store.dataset : step->store.service))
            return true;
    return false;
}

static bool has_doubtful_library(const Flow *flow) {
    if (!(flow->uses & USES_LIBRARY))
        return false;
    factory_depend_on(flow->resource->factory, DEFERRED_OTHERS);
    Functions functions = flow->libraries->functions;
    const Flow *judged = NULL;
    VEC_EACH (const Function *, function, functions) {
        const Flow *library = function->definition->flow;
        if (HAZARD(library_function(flow->libraries, function->name) != function) ||
            (library != judged && HAZARD(has_template_value(library))))
            return true;
        judged = library;
    }
    return false;
}

Safety safety_of_changing_script(const Flow *flow) {
    if (has_template_value(flow))
        return unsafe("Part of the flow comes from a template's parameter or variable, and a "
                      "deployment may give it another value.");
    if (has_doubtful_sink(flow) || has_doubtful_library(flow))
        return unsafe("A template's parameter, or a second resource of the same name, decides "
                      "what this flow writes to or calls.");
    if (HAZARD(flow->resource->factory->is_partial))
        return unsafe("Part of the factory could not be read, and may bear on this flow.");
    if (flow_stages_may_be_read(flow))
        return unsafe("A pipeline may read the stages in this flow's log, and they change.");
    return PROVED_SAFE;
}

// Whether the step passes the key's columns on under the same names.
static bool keeps_key(const Step *above, const Node *key) {
    NODE_WALK (node, key) {
        const Column *column = node_column(above->flow, node);
        const Column *before =
            column ? columns_find(step_input_columns(above, 0), column->name) : NULL;
        if (column && (!before || before->made_as != column->made_as))
            return false;
    }
    return !(node_uses(above->flow, key) & USES_HIDDEN);
}

bool partitioning_can_move_up(const Step *step) {
    const Step *above = step_upstream(step, 0);
    if (HAZARD(above->readers.count != 1) || HAZARD(above->partitioning.clause != NULL) ||
        HAZARD(above->may_read_order))
        return false;
    if (above->kind == STEP_SOURCE)
        return !HAZARD(step_property(above, "limit") != NULL);
    // It is not documented whether a step repartitions before or after its own work.
    for (const Node *key = step->partitioning.keys; key; key = key->next)
        if (HAZARD(!keeps_key(above, key)))
            return false;
    return !HAZARD(!step_has(above, ROW_WISE));
}
