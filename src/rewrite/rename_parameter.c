#include "rewrite/rename.h"

typedef struct {
    Renaming *renaming;
    const Flow *flow;
    Str old;
    const Resource *searched; // whose JSON is being walked
} Search;

static void rename_uses(Search *search, const Node *root) {
    Renaming *renaming = search->renaming;
    NODE_WALK (node, root) {
        if (node->kind == NODE_PARAMETER && name_equal(node->text, search->old))
            rename_text(renaming, &search->flow->text, node_name_span(search->flow->script, node),
                        renaming->name);
        else if (node->kind == NODE_PARAMETER && name_equal(node->text, renaming->name))
            renaming_refuse(renaming, "The script already uses a parameter of that name.");
        else if (node_is_call(node, "expr"))
            renaming_refuse(renaming, "This flow runs text as script with expr(), and that text "
                                      "could name the parameter.");
    }
}

// A value that is passed to a flow, or from it to a dataset or a flowlet, is script too.
static void refuse_use_in_value(void *context, const Json *value) {
    Search *search = context;
    Str rest = json_text(value);
    if (name_in(json_key(value), "script description"))
        return;
    for (str_next_field(&rest, '$'); rest.length; str_next_field(&rest, '$')) {
        Str word = str_from(rest, str_starts_with(rest, "{"));
        size_t length = search->old.length;
        if (word.length >= length && name_equal(str_slice(word, 0, length), search->old) &&
            (word.length == length || !is_word_byte(word.bytes[length])))
            renaming_refuse(search->renaming, "A value that \"%.*s\" passes names this parameter.",
                            STR_ARG(search->searched->name));
    }
}

static void refuse_argument_in_script(Search *search, const Flow *caller) {
    for (size_t i = 0; caller && i < caller->steps.count; i++) {
        const Step *step = caller->steps.items[i];
        NODE_EACH (item, step->flowlet_flow == search->flow ? step->body : NULL)
            if (item->kind == NODE_PROPERTY && name_equal(item->text, search->old))
                renaming_refuse(search->renaming,
                                "Step \"%.*s\" of \"%.*s\" sets this parameter of the flowlet.",
                                STR_ARG(step->name), STR_ARG(caller->resource->name));
    }
}

void rename_flow_parameter(Renaming *renaming, const Flow *flow, const Node *declaration) {
    Search search = {renaming, flow, declaration->text, flow->resource};
    refuse_unless_word(renaming, "parameter");
    refuse_unreadable_script(renaming, flow);
    for (const Node *other = flow->script->parameters; other; other = other->next) {
        if (name_equal(other->text, search.old)) {
            rename_text(renaming, &flow->text, node_name_span(flow->script, other), renaming->name);
            renaming_mark_declaration(renaming);
        } else if (name_equal(other->text, renaming->name)) {
            renaming_refuse(renaming, "Another parameter has that name.");
        }
        rename_uses(&search, other);
    }
    VEC_EACH (const Step *, step, flow->steps)
        rename_uses(&search, step->body);
    VEC_EACH (StepEntry, entry, flow->storage.entries)
        json_walk(entry.json, refuse_use_in_value, &search);
    Callers callers = callers_of_flow(renaming->arena, flow);
    rename_arguments(renaming, flow->analysis, flow->resource, callers, search.old);
    VEC_EACH (Caller, each, callers) {
        search.searched = each.caller;
        // In a calling flow, "$" names that flow's own parameters.
        if (each.caller->pipeline)
            json_walk(each.link.reference.json, refuse_use_in_value, &search);
        refuse_argument_in_script(&search, analysis_flow(flow->analysis, each.caller));
    }
}
