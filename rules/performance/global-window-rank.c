#include "flow/values/values.h"
#include "rule/rule.h"

static bool is_numbering(const Node *node) {
    return node_is(node, NODE_CALL) && !node->first &&
           name_in(node->text, "rank denseRank rowNumber");
}

static const Node *first_numbering(const Step *window) {
    VEC_EACH (Expression, expression, window->expressions)
        NODE_WALK (node, expression.root)
            if (is_numbering(node))
                return node;
    return NULL;
}

typedef struct {
    const Node *output; // column = call
    Str keys;           // the asc and desc terms, ready to be items
    bool has_real_key;
} PlainWindow;

// False unless the window does nothing but put that one call into a new column.
static bool read_plain_window(Check *check, const Step *window, const Node *call,
                              PlainWindow *plain) {
    Buffer keys = {0};
    bool is_plain = true;
    NODE_EACH (item, window->body) {
        if (node_is_sort_key(item)) {
            buffer_format(&keys, "%s%s%.*s", keys.length ? "," : "",
                          keys.length ? script_line_break(check->arena, window->flow, 1) : "",
                          STR_ARG(flow_source(window->flow, item)));
            plain->has_real_key |= !node_is_constant(window->flow, item->first);
        } else if (item->kind == NODE_ASSIGNMENT && node_bare(item->first->next) == call) {
            plain->output = item;
        } else if (node_is_call(item, "over")) {
            NODE_EACH (key, item)
                is_plain &= key->kind != NODE_ASSIGNMENT;
        } else {
            is_plain &= item == window->partitioning.clause;
        }
    }
    plain->keys = buffer_finish(&keys, check->arena);
    return is_plain && plain->output && plain->output->first->kind == NODE_NAME &&
           step_input(window, 0) &&
           !columns_find(step_input_columns(window, 0), plain->output->first->text);
}

static const char *caveat_of(const Node *call, const PlainWindow *plain) {
    if (!node_is_call(call, "rowNumber"))
        return "It is not confirmed that Rank orders nulls and letter case as a window does, and "
               "the rows may leave in another order and in more partitions.";
    return plain->has_real_key ? "It is not confirmed that surrogate keys follow the sort before "
                                 "them, so rows may get other numbers."
                               : "Rows may get other numbers, and leave in more partitions.";
}

static void replace_window(Check *check, Finding *finding, const Step *window, const Node *call) {
    Arena *arena = check->arena;
    PlainWindow plain = {0};
    bool is_rank = !node_is_call(call, "rowNumber");
    if (!read_plain_window(check, window, call, &plain) || (is_rank && !plain.keys.length))
        return;
    // The formats below would cut a name at its NUL.
    Str body = flow_source(window->flow, window->body);
    if (memchr(body.bytes, '\0', body.length))
        return;
    const char *next = arena_format(arena, ",%s", script_line_break(arena, window->flow, 1));
    const char *column = arena_copy(arena, flow_source(window->flow, plain.output->first)).bytes;
    NewStep chain[2];
    size_t count = 0;
    if (is_rank) {
        bool is_dense = node_is_call(call, "denseRank");
        chain[count++] = (NewStep){
            step_fresh_name(arena, window, "Rank"),
            str(arena_format(arena, "rank(%s%soutput(%s as long)%s%s)", plain.keys.bytes, next,
                             column, is_dense ? next : "", is_dense ? "dense: true" : ""))};
    } else {
        if (plain.has_real_key)
            chain[count++] = (NewStep){step_fresh_name(arena, window, "Sort"),
                                       str(arena_format(arena, "sort(%s)", plain.keys.bytes))};
        chain[count++] = (NewStep){
            step_fresh_name(arena, window, "Key"),
            str(arena_format(arena, "keyGenerate(output(%s as long)%sstartAt: 1L%sstepValue: 1L)",
                             column, next, next))};
    }
    Fix *fix = finding_fix(finding, unsafe(caveat_of(call, &plain)), "Replace window %s with %s",
                           quote(check, window->name),
                           is_rank      ? "a rank"
                           : count == 1 ? "a surrogate key"
                                        : "a sort and a surrogate key");
    step_insert_before(fix, window, 0, chain, count);
    // Both steps give a long. The window's name stays on the step that makes it an integer again.
    const Node *partitioning = window->partitioning.clause;
    Str kept = partitioning ? flow_source(window->flow, partitioning) : (Str){0};
    step_replace_node(fix, window, window->body,
                      str(arena_format(arena, "derive(%s = toInteger(%s)%s%.*s)", column, column,
                                       partitioning ? next : "", STR_ARG(kept))));
}

static bool has_upper_bound(Check *check, const Step *filter, const Node *call) {
    const Flow *flow = filter->flow;
    Nodes terms = node_terms(check->arena, filter->body->first, OP_AND);
    VEC_EACH (const Node *, term, terms) {
        unsigned orderings = operator_orderings(node_operator(term));
        if (!orderings || !term->first || !term->first->next)
            continue;
        for (const Node *side = term->first; side; side = side->next) {
            const Column *column = node_column(flow, side);
            const Node *made = column && column->made_as ? column->made_as->definition : NULL;
            const Node *bound = side->next ? side->next : term->first;
            if (made && made->kind == NODE_ASSIGNMENT && node_bare(made->first->next) == call &&
                !(node_uses(flow, bound) & USES_VARYING_COLUMN) &&
                !(orderings & (side->next ? ORDER_GREATER : ORDER_LESS)))
                return true;
        }
    }
    return false;
}

// The filter that keeps only the first places, if all the window's rows go to it.
static const Step *top_filter(Check *check, const Step *step, const Node *call) {
    while (step->readers.count == 1 && step_has(step->readers.items[0]->reader, ROW_WISE)) {
        step = step->readers.items[0]->reader;
        if (step->kind == STEP_FILTER && step->body->first && has_upper_bound(check, step, call))
            return step;
    }
    return NULL;
}

static void check_step(Check *check, const Step *window) {
    const Node *call = first_numbering(window);
    if (!call || !step_has_one_group(window) || window->row_limit == 1)
        return;
    Finding *finding =
        report(check, at_node(window, call), "window %s computes %s over the whole data set",
               quote(check, window->name), describe_node(check, window, call));
    const Step *filter = window->flow->is_whole ? top_filter(check, window, call) : NULL;
    if (filter) {
        finding_demote(finding);
        finding_relate(finding, at_step(filter), "keeps only the first places");
        finding_help(finding, "Keep the window unless a run shows it to be slow. There is no fix "
                              "because Spark can drop the other rows before it moves any, which a "
                              "replacement may prevent.");
        return;
    }
    finding_help(finding,
                 "Use the %s transformation, which Microsoft advises for a whole data set.",
                 node_is_call(call, "rowNumber") ? "Surrogate key" : "Rank");
    replace_window(check, finding, window, call);
}

const Rule rule_global_window_rank = {
    .name = "global-window-rank",
    .group = GROUP_PERFORMANCE,
    .fixes = FIXES_UNSAFE,
    .consequence = "A window without groups moves the rows to one partition on one core.",
    .steps = KIND(STEP_WINDOW),
    .check_step = check_step,
};
