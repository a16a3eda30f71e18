// A data flow, analysed: its steps, how they connect, and what is known of each. It is computed
// once and then only read. Where something cannot be known, the answer says so and rules are
// silent.
#pragma once

#include "flow/columns/columns.h"
#include "flow/columns/fact.h"
#include "flow/columns/function.h"
#include "flow/step_kinds.h"
#include "flow/store.h"
#include "load/flow_storage.h"

typedef struct Analysis Analysis;
typedef struct Flow Flow;
typedef struct Libraries Libraries;

typedef VEC(const Step *) Steps;

// The positions of columns that no two rows agree in.
typedef VEC(uint32_t) Key;

// One output of a step. A sink has one too, for the columns that it writes.
struct Stream {
    const Step *step;
    const Node *name; // in the step's @(...) list; NULL for an only output
    Columns columns;

    // Read these through values/values.h.
    const struct ScriptValue **values; // by position; NULL when nothing is known
    VEC(Key) keys;
    bool is_empty;
};

// One name in a step's list of inputs.
typedef struct {
    const Step *reader;
    size_t index; // 0 is a join's left side
    const Node *node;
    const Step *step;     // NULL when no step has that name
    const Stream *stream; // NULL also when the step has no such output, or this closes a cycle
    bool closes_cycle;
} Input;

typedef enum {
    PARTITION_KEEP, // no partitionBy
    PARTITION_UNKNOWN,
    PARTITION_HASH,
    PARTITION_ROUND_ROBIN,
    PARTITION_RANGE,
    PARTITION_KEY,
    PARTITION_EXTERNAL,
} PartitionScheme;

typedef struct {
    PartitionScheme scheme;
    const Node *clause;
    int64_t count;    // 0 when computed, and for key partitioning
    const Node *keys; // siblings
    bool is_single;
} Partitioning;

struct Step {
    const Flow *flow;
    size_t index; // in the flow's steps
    StepKind kind;
    Str name;
    const Statement *statement;
    const Node *body;       // kind(items); NULL for a broken step
    const StepEntry *entry; // in the JSON's lists, or NULL
    VEC(Input) inputs;
    VEC(Stream) outputs; // at least one
    VEC(const Input *) readers;
    Steps cache_readers; // of a cache sink: the steps that call name#...

    Partitioning partitioning;
    Store store;                // of a source, a sink or an external call
    Reference flowlet;          // of a compose step
    const Flow *flowlet_flow;   // NULL when the flowlet is not in view, or calls itself
    Columns *passed_to_flowlet; // in a bound flow, by input
    const Node *undecided;      // a pattern or a name whose columns could not be worked out
    VEC(Expression) expressions;
    Uses uses; // of all its expressions together

    bool nulls_are_tested; // some isNull() looks at a value that this step can make null

    // From row_count.c.
    StepKinds kinds_above; // with STEP_BROKEN for an input that does not resolve
    StepKinds kinds_below;
    int64_t row_limit;        // provably no more rows than this leave it; 0 when unknown
    bool hidden_reader_below; // a step below may read columns that no expression names
    const Input *next_join;   // a join, lookup or exists that it feeds through row-wise steps

    // From row_order.c. An order outlasts every step that is not known to lose it.
    const Step *ordered_by;     // the step, perhaps itself, whose row order its output still has
    bool may_be_ordered;        // the same, or a parameter could make it so
    bool reads_order;           // it can tell if row order or partitioning changes
    bool may_read_order;        // the same, or a parameter could make it so
    bool order_read_below;      // some step below it may
    bool order_reaches_sink;    // its row order is kept all the way to a sink or flowlet output
    bool order_is_used;         // its row order is read or written before a shuffle loses it
    bool order_breaks_ties;     // its row order reaches a later sort, whose own order is used
    const Step *order_lost_at;  // where it is lost, if that happens unread on every path from it
    bool has_source_partitions; // but for its own partitionBy, rows may lie as a source read them
    bool partitions_reach_sink; // its partitions may be the ones that a sink writes
};

typedef struct {
    const Step *step;
    const Node *node;
} Mention;

typedef VEC(Field) SampleColumns; // a type is NULL when unknown

// What one run knows beyond the files; see binding.h.
typedef struct {
    // By the name of a source, to its SampleColumns. A source without an entry has the columns that
    // it declares, and no others.
    Map samples;
    // By name, to a Str of script. A parameter without an entry has its default.
    Map parameters;
    Map pivot_keys; // by the name of a pivot that lists no values, to the StrVec of those in the
                    // data
    Map inputs;     // as `samples`, for the inputs of a flowlet
    bool masks_secrets; // in its translation, which is then for people and not for Spark
} Binding;

struct Flow {
    Arena arena;
    const Analysis *analysis; // of its factory; nothing in this folder looks into it
    const Libraries *libraries;
    const Binding *binding; // NULL but in a bound flow
    Map bound_values;       // there, from a parameter's name to its value's expression
    const Resource *resource;
    FlowKind kind;
    EmbeddedText text;
    FlowStorage storage;
    const Script *script;
    bool is_readable; // the whole script was read and parsed
    bool is_whole;    // and no name is taken twice, and every step has its inputs

    Steps steps;   // as the script has them
    Steps ordered; // every step after its inputs
    Map steps_by_name;
    Map parameters;      // name to NODE_DECLARATION
    Map mentioned_names; // streams that an expression names, as a qualifier or in a string
    StepKinds kinds;
    Uses uses;
    VEC(Mention) unresolved;    // every NAME_MISSING or NAME_AMBIGUOUS, upstream first
    Fact **facts;               // by node id; NULL for the many nodes outside expressions
    const Step *untracked_from; // where MAX_TRACKED_COLUMNS was reached
    size_t value_budget;        // what is left of MAX_TRACKED_VALUES
    const Step *staged_step;    // one that needs a staging location, here or in a flowlet
    const Step *snowflake_sink; // here or in a flowlet
    const Step *output_sink;    // a cache sink that hands its rows to the pipeline; likewise
};

// The first step of that name, or NULL.
const Step *flow_step(const Flow *flow, Str name);
Str flow_source(const Flow *flow, const Node *node);

static inline bool step_is(const Step *step, StepKinds kinds) {
    return step && (KIND(step->kind) & kinds);
}

// Whether its kind has any of the traits. False for NULL.
static inline bool step_has(const Step *step, uint32_t traits) {
    return step && (step_table[step->kind].traits & traits);
}

StepKind step_kind_of_keyword(Str keyword);
const char *step_keyword(StepKind kind);

// What users call it: "sort", "derived column", "conditional split".
const char *step_noun(const Step *step);
Span step_name_span(const Step *step);
Span step_keyword_span(const Step *step);

const Node *step_item(const Step *step, NodeKind kind, Str name);

// The `name: value` item, or NULL. Its child is the value. Inline, so that the compiler measures a
// literal.
static inline const Node *step_property(const Step *step, const char *name) {
    return step_item(step, NODE_PROPERTY, str(name));
}

// The first `name(...)` item, or NULL.
static inline const Node *step_clause(const Step *step, const char *name) {
    return step_item(step, NODE_CALL, str(name));
}

// A boolean property: ANSWER_NO when absent, unknown when computed.
static inline Answer step_flag(const Step *step, const char *name) {
    const Node *property = step_property(step, name);
    bool value = false;
    if (property && !node_boolean(property->first, &value))
        return ANSWER_UNKNOWN;
    return value ? ANSWER_YES : ANSWER_NO;
}

// A literal string property; empty when absent or computed.
static inline Str step_text(const Step *step, const char *name) {
    const Node *property = step_property(step, name);
    Str text = {0};
    node_string(property ? property->first : NULL, &text);
    return text;
}

// NULL when there is no such input, or it does not resolve.
static inline const Stream *step_input(const Step *step, size_t index) {
    return index < step->inputs.count ? step->inputs.items[index].stream : NULL;
}

const Step *step_upstream(const Step *step, size_t index);
Columns step_input_columns(const Step *step, size_t index);

// Of its first output.
Columns step_columns(const Step *step);

// "orders" or "split@large".
Str stream_name(Arena *arena, const Stream *stream);

// Whether it has a partitionBy other than the single partition.
bool step_repartitions(const Step *step);

// Whether an aggregate, pivot or window has no keys to group by, or only constant ones.
bool step_has_one_group(const Step *step);

// Whether the strings of this NODE_PROPERTY are names of columns, as in keys: ['id'].
bool property_names_columns(const Node *property);

// Whether it reads columns without naming them: by a pattern, late binding, position or parameter.
bool step_has_hidden_reads(const Step *step);

// Whether it does more than pass rows on: calls out, moves files, advances a checkpoint, aborts.
bool step_has_side_effect(const Step *step);

// Whether a split is known to send each row only to its first match.
bool split_takes_first(const Step *split);
// A lookup that may keep one of several matches.
bool lookup_picks_one(const Step *step);
// A lookup that provably gives one row for each on its left.
bool lookup_adds_no_rows(const Step *step);

// What is known of each node.
static inline const Fact *node_fact(const Flow *flow, const Node *node) {
    static const Fact none;
    return flow->facts[node->id] ? flow->facts[node->id] : &none;
}

static inline const Type *node_type(const Flow *flow, const Node *node) {
    return node ? node_fact(flow, node)->type : NULL;
}

static inline Uses node_uses(const Flow *flow, const Node *node) {
    return node ? node_fact(flow, node)->uses : 0;
}

// Provably the same on every row.
bool node_is_constant(const Flow *flow, const Node *node);

// The column that the node names, through parentheses. NULL for anything else.
const Column *node_column(const Flow *flow, const Node *node);

// The built-in or library function that a NODE_CALL calls, or NULL.
const Function *node_function(const Flow *flow, const Node *node);

// The declaration of a parameter, or the NODE_LOCAL that a NODE_LOCAL_USE reads. Otherwise NULL.
const Node *node_definition(const Flow *flow, const Node *node);

// The sink that a NODE_CACHE_CALL reads, or NULL.
const Step *node_cache_sink(const Flow *flow, const Node *node);

// The operator of a binary or unary node, or of a call such as equals(a, b) or and(a, b).
Operator node_operator(const Node *node);

// In a call of byName, columns or the like, the argument that names a stream; otherwise NULL.
const Node *node_stream_argument(const Node *call);

// The operands of a chain of `op`, in order and without their parentheses.
Nodes node_terms(Arena *arena, const Node *chain, Operator op);

// Whether two expressions of one step say the same, but for outer parentheses and qualifiers.
bool node_same(const Flow *flow, const Node *a, const Node *b);
// Adds the nodes that it compares to `work`. False once that passes MAX_CONDITION_WORK.
bool node_same_counting(const Flow *flow, const Node *a, const Node *b, size_t *work);

// An asc(...) or desc(...) among a step's items.
static inline bool node_is_sort_key(const Node *item) {
    return node_is_call(item, "asc") || node_is_call(item, "desc");
}
// Whether it is an &&, || or ! that is an operand of another such.
bool node_continues_chain(const Node *node);

// The name of the function that a call, an operator or an index applies.
Str node_function_name(const Node *node);

// How the operands compare when the comparison is true, as Ordering bits. Zero for other operators.
unsigned operator_orderings(Operator op);

// In a bound flow, the expression that a NODE_PARAMETER stands for; otherwise NULL.
const Node *parameter_bound_value(const Flow *flow, const Node *parameter);
