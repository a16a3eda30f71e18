#include "pipeline/formulas.h"

enum { LONG_FORMULA_BYTES = 2000 };

typedef struct {
    Arena *arena;
    Formulas *formulas;
    Map *parsed;
    Arena scratch; // holds the list until its length is known
    VEC(Formula) found;
    Activities activities;
    size_t next_activity;
} Search;

// Text such as "@id" in a setting that is not marked as an expression is more likely a name.
static bool looks_like_formula(Str text) {
    size_t at = skip_word(text, 1);
    return str_starts_with(text, "@'") || str_starts_with(str_trim(str_from(text, at)), "(");
}

// False when the string is plain text. A template may leave that to the deployment.
static bool text_of_string(Search *search, const Json *json, Str *text) {
    const Resource *resource = search->formulas->resource;
    *text = json_text(json);
    if (!resource->template || !str_starts_with(*text, "["))
        return is_formula(*text);
    const EmbeddedText *embedded = embedded_text_of(search->arena, resource, json);
    *text = embedded->map.text;
    bool is_decided = !embedded->problem.message;
    VEC_EACH (Piece, piece, embedded->map.pieces)
        is_decided &= piece.form != PIECE_COMPUTED;
    if (is_formula(*text))
        return true;
    *text = (Str){0};
    return !is_decided;
}

static FormulaTree tree_of(Search *search, Str text) {
    search->parsed->match_case = true;
    void **slot = map_slot(search->arena, search->parsed, text);
    if (!*slot) {
        FormulaTree *tree = *slot = ARENA_NEW(search->arena, FormulaTree);
        *tree = formula_parse(search->arena, text);
    }
    return *(const FormulaTree *)*slot;
}

// What names or describes a part of the resource is never evaluated. Within an activity's settings
// or among arguments, the same keys are values like any other.
static bool is_label(const Json *json, const Json *parent, const Activity *activity) {
    Str key = json_key(json);
    if (name_is(json_key(parent), "parameters"))
        return false;
    if (!name_in(key, "name description"))
        return name_in(key, "referenceName activity");
    const Json *settings = activity ? activity->settings : NULL;
    return !settings || parent == activity->json || json->span.start < settings->span.start ||
           json->span.start >= settings->span.end;
}

static void add_string(Search *search, const Json *json, const Json *parent,
                       const Activity *activity) {
    Str text = json_text(json);
    if (!text.length || (text.bytes[0] != '[' && !memchr(text.bytes, '@', text.length)) ||
        is_label(json, parent, activity) || !text_of_string(search, json, &text))
        return;
    bool is_marked = name_is(json_key(json), "value") &&
                     name_is(json_text(json_get(parent, "type")), "Expression");
    if (!is_marked && str_starts_with(text, "@") && !str_contains(text, "@{") &&
        !looks_like_formula(text))
        return;
    Formula formula = {search->formulas, json, is_marked ? parent : json, activity, text};
    if (text.length)
        formula.tree = tree_of(search, text);
    if (text.length > LONG_FORMULA_BYTES)
        formula.embedded = formula_embedded(search->arena, &formula);
    VEC_PUSH(&search->scratch, search->found, formula);
}

static void walk(Search *search, const Json *parent, const Activity *activity) {
    if (search->next_activity < search->activities.count &&
        search->activities.items[search->next_activity]->json == parent)
        activity = search->activities.items[search->next_activity++];
    JSON_EACH (json, parent) {
        if (search->formulas->resource->kind == RESOURCE_FLOW &&
            name_in(json_key(json), "script scriptLines udfs"))
            continue;
        if (json->kind == VALUE_STRING)
            add_string(search, json, parent, activity);
        else if (json_first(json) && !is_stray_setting(activity, parent, json))
            walk(search, json, activity);
    }
}

// Studio lets a name start with a space, which an expression then skips.
static Map members_by_name(Arena *arena, const Json *object) {
    Map by_name = {0};
    JSON_EACH (member, json_is(object, VALUE_OBJECT) ? object : NULL)
        map_add(arena, &by_name, str_trim(json_key(member)), member);
    return by_name;
}

static void index_activities(Arena *arena, Formulas *formulas, const Pipeline *pipeline) {
    formulas->order = activity_order(arena, pipeline);
    map_reserve(arena, &formulas->activities, pipeline->activities.count);
    VEC_EACH (const Activity *, activity, pipeline->activities) {
        map_add(arena, &formulas->activities, activity->name, activity);
        Str variable = json_text(assigned_variable(activity));
        if (!variable.length || activity->is_inactive)
            continue;
        void **slot = map_slot(arena, &formulas->assignments, variable);
        Activities *setters = *slot = *slot ? *slot : ARENA_NEW(arena, Activities);
        VEC_PUSH(arena, *setters, activity);
    }
}

const Json *assigned_variable(const Activity *activity) {
    // A pipeline's return value is set in the same way, and is not declared.
    return activity_is(activity, ACTIVITY_SET_VARIABLE | ACTIVITY_APPEND_VARIABLE) &&
                   !setting_is(activity_setting(activity, "setSystemVariable"), "true")
               ? json_get(activity->settings, "variableName")
               : NULL;
}

const Formulas *formulas_read(Arena *arena, Map *parsed, const Resource *resource) {
    Formulas *formulas = ARENA_NEW(arena, Formulas);
    formulas->resource = resource;
    Search search = {arena, formulas, parsed,
                     .activities =
                         resource->pipeline ? resource->pipeline->activities : (Activities){0}};
    // Default values and annotations are data.
    JSON_EACH (member, resource->properties) {
        if (name_in(json_key(member), "parameters variables annotations folder"))
            continue;
        if (member->kind == VALUE_STRING)
            add_string(&search, member, resource->properties, NULL);
        else
            walk(&search, member, NULL);
    }
    Formula *list = VEC_COPY_ITEMS(arena, search.found);
    formulas->list = (FormulaRange){list, search.found.count};
    arena_release(&search.scratch);
    formulas->parameters = members_by_name(arena, json_get(resource->properties, "parameters"));
    formulas->variables = members_by_name(arena, json_get(resource->properties, "variables"));
    if (resource->pipeline)
        index_activities(arena, formulas, resource->pipeline);
    for (size_t i = 0; i < search.found.count; i++)
        formula_infer_types(arena, &list[i]);
    return formulas;
}

static size_t first_from(FormulaRange list, size_t offset) {
    size_t at = 0;
    FIRST_INDEX_WHERE(at, list.count, list.items[at].json->span.start >= offset);
    return at;
}

FormulaRange formulas_within(const Formulas *formulas, const Json *json) {
    if (!json || !formulas->list.count)
        return (FormulaRange){0};
    size_t first = first_from(formulas->list, json->span.start);
    return (FormulaRange){formulas->list.items + first,
                          first_from(formulas->list, json->span.end) - first};
}

const Formula *formula_of(const Formulas *formulas, const Json *setting) {
    FormulaRange range = formulas_within(formulas, setting);
    return range.count == 1 && (range.items->holder == setting || range.items->json == setting)
               ? range.items
               : NULL;
}

const EmbeddedText *formula_embedded(Arena *arena, const Formula *formula) {
    return formula->embedded ? formula->embedded
                             : embedded_text_of(arena, formula->all->resource, formula->json);
}
