// A pipeline's parameters, variables and activities.
#include "rewrite/rename.h"

typedef struct {
    Renaming *renaming;
    const Analysis *analysis;
    Member member;
} Search;

const char *member_noun(MemberKind kind) {
    static const char *const nouns[] = {"parameter", "variable", "activity"};
    return nouns[kind];
}

const Json *member_declaration(const Analysis *analysis, Member member) {
    const Formulas *formulas = analysis_formulas(analysis, member.pipeline);
    if (member.kind != MEMBER_ACTIVITY)
        return map_get(member.kind == MEMBER_PARAMETER ? &formulas->parameters
                                                       : &formulas->variables,
                       str_trim(member.name));
    const Activity *activity = map_get(&formulas->activities, member.name);
    return activity ? json_get(activity->json, "name") : NULL;
}

// Logic Apps has further functions that take an activity's name, and pipelines share its engine.
static bool reads_activity(const Node *node) {
    return node->kind == NODE_CALL && name_in(node->text, "activity result actions body outputs");
}

const Node *member_read_by(const Formula *formula, const Node *call, MemberKind *kind) {
    FormulaFunctionKind function = formula_call_kind(formula, call);
    if (function == FORMULA_PIPELINE) {
        *kind = MEMBER_PARAMETER;
        return access_name(parameter_access(formula, call));
    }
    *kind = function == FORMULA_VARIABLES ? MEMBER_VARIABLE : MEMBER_ACTIVITY;
    return (function == FORMULA_VARIABLES || reads_activity(call)) &&
                   node_is(call->first, NODE_STRING)
               ? call->first
               : NULL;
}

// Whether a written name is the member's. One that is already the new name would change meaning.
static bool is_member(const Search *search, Str name) {
    if (name_equal(str_trim(name), str_trim(search->member.name)))
        return true;
    if (name.length && name_equal(str_trim(name), search->renaming->name))
        renaming_refuse(search->renaming, "The pipeline already uses that name for another %s.",
                        member_noun(search->member.kind));
    return false;
}

static void refuse_computed(const Search *search) {
    renaming_refuse(search->renaming,
                    "An expression computes which %s it reads, or reads them all, so it could "
                    "depend on this name.",
                    member_noun(search->member.kind));
}

static void rename_in_formula(const Search *search, const Formula *formula) {
    Renaming *renaming = search->renaming;
    if (!formula->text.length)
        renaming_refuse(renaming, "A deployment decides some of this pipeline's text, which could "
                                  "use the name.");
    else if (!formula_is_whole(formula))
        renaming_refuse(renaming, "Fix the pipeline's expressions first: not every use of the name "
                                  "can be found.");
    NODE_WALK (node, formula->tree.root) {
        MemberKind kind = MEMBER_PARAMETER;
        const Node *name = member_read_by(formula, node, &kind);
        if (kind != search->member.kind)
            continue;
        if (name && is_member(search, name->text))
            rename_text(renaming, formula_embedded(renaming->arena, formula),
                        formula_name_span(name), renaming->name);
        else if (!name && reads_activity(node))
            refuse_computed(search);
    }
}

// Column mappings and schemas are not searched for expressions, though they can hold some.
static void refuse_use_in_columns(void *context, const Json *value) {
    const Search *search = context;
    if (value->kind != VALUE_ARRAY || json_first(value))
        return;
    Str text = str_span(search->member.pipeline->document->source.text, value->span);
    if (str_contains(text, "@") && name_find(text, search->member.name) != STR_NOT_FOUND)
        renaming_refuse(search->renaming, "An expression in a list of columns may use this name.");
}

// An older dataset or linked service reads the parameters of whichever pipeline uses it.
static void refuse_use_elsewhere(const Search *search) {
    VEC_EACH (const Resource *, other, analysis_resources(search->analysis)) {
        if (other->kind != RESOURCE_DATASET && other->kind != RESOURCE_LINKED_SERVICE)
            continue;
        FormulaRange formulas = analysis_formulas(search->analysis, other)->list;
        FORMULA_EACH (formula, formulas) {
            NODE_WALK (node, formula->tree.root) {
                MemberKind kind = MEMBER_PARAMETER;
                const Node *name = member_read_by(formula, node, &kind);
                if (name && kind == search->member.kind &&
                    name_equal(name->text, search->member.name))
                    renaming_refuse(search->renaming,
                                    "The %s \"%.*s\" reads this name, for any pipeline.",
                                    resource_kind_noun(other->kind), STR_ARG(other->name));
            }
        }
    }
}

static void rename_declarations(const Search *search, const char *key) {
    const Json *declared = json_get(search->member.pipeline->properties, key);
    JSON_EACH (declaration, declared) {
        if (!is_member(search, json_key(declaration)))
            continue;
        rename_key(search->renaming, search->member.pipeline, declaration);
        renaming_mark_declaration(search->renaming);
    }
}

// Returns whether the setting names the member.
static bool rename_setting(const Search *search, const Json *json) {
    Setting setting = resource_setting(search->member.pipeline, json);
    if (setting.state == SETTING_DYNAMIC)
        refuse_computed(search);
    bool is_named = is_member(search, setting.text);
    if (is_named)
        rename_string(search->renaming, search->member.pipeline, json);
    return is_named;
}

static bool is_activity_name(Str name) {
    for (size_t i = 0; i < name.length; i++)
        if (!is_word_byte(name.bytes[i]) && name.bytes[i] != ' ' && name.bytes[i] != '-')
            return false;
    return name.length && name.length <= AZURE_MAX_ACTIVITY_NAME && is_word_byte(name.bytes[0]) &&
           is_word_byte(name.bytes[name.length - 1]);
}

static void rename_activity(const Search *search, const Reads *reads) {
    Renaming *renaming = search->renaming;
    const Resource *pipeline = search->member.pipeline;
    if (!is_activity_name(renaming->name))
        renaming_refuse(renaming,
                        "An activity's name is up to %d letters, digits and \"_\", with spaces "
                        "and \"-\" between them.",
                        AZURE_MAX_ACTIVITY_NAME);
    if (pipeline->factory->queries_runs)
        renaming_refuse(renaming, "This factory reads activity runs through the monitoring API, "
                                  "which gives their names.");
    size_t count = 0;
    VEC_EACH (const Activity *, activity, pipeline->pipeline->activities) {
        if (rename_setting(search, json_get(activity->json, "name"))) {
            renaming_mark_declaration(renaming);
            if (++count > 1)
                renaming_refuse(renaming, "Two activities have this name.");
            if (activity->parent && reads->loop_results)
                renaming_refuse(renaming, "The pipeline reads a loop's result(), which gives the "
                                          "names of the activities in it.");
        }
        VEC_EACH (Dependency, dependency, activity->dependencies)
            rename_setting(search, dependency.json);
    }
}

void rename_member(Renaming *renaming, const Analysis *analysis, Member member) {
    Search search = {renaming, analysis, member};
    const Resource *pipeline = member.pipeline;
    const Reads *reads = analysis_reads(analysis, pipeline);
    if (member.kind == MEMBER_ACTIVITY) {
        rename_activity(&search, reads);
    } else {
        refuse_unless_word(renaming, member_noun(member.kind));
        rename_declarations(&search, member.kind == MEMBER_PARAMETER ? "parameters" : "variables");
    }
    FormulaRange formulas = analysis_formulas(analysis, pipeline)->list;
    FORMULA_EACH (formula, formulas)
        rename_in_formula(&search, formula);
    if (member.kind == MEMBER_PARAMETER ? reads->any_parameter
                                        : member.kind == MEMBER_VARIABLE && reads->any_variable)
        refuse_computed(&search);
    if (member.kind == MEMBER_PARAMETER)
        rename_arguments(renaming, analysis, pipeline,
                         callers_of(renaming->arena, analysis, pipeline), str_trim(member.name));
    VEC_EACH (const Activity *, activity, pipeline->pipeline->activities)
        if (member.kind == MEMBER_VARIABLE)
            rename_setting(&search, assigned_variable(activity));
    json_walk(pipeline->properties, refuse_use_in_columns, &search);
    refuse_use_elsewhere(&search);
}
