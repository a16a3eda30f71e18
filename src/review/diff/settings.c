#include "review/diff/settings.h"

#include "base/limits.h"
#include "review/diff/parts.h"

typedef struct {
    Arena *arena;
    Arena *scratch;
    Deltas *changes;
} Comparison;

static FlatSetting as_saved(Arena *arena, Str path, const Outline *outline) {
    const Document *document = outline->document;
    Span span = outline->json->span;
    return (FlatSetting){path, str_span(document->source.text, span),
                         secrets_mask(arena, &document->secrets, document->source.text, span)};
}

// A scalar, or a list of nothing else.
static bool is_plain(const Outline *outline) {
    VEC_EACH (const Outline *, child, outline->children)
        if (outline->json->kind == VALUE_OBJECT || child->json->kind >= VALUE_ARRAY)
            return false;
    return true;
}

static FlatSetting plain_setting(Arena *arena, Str path, const Outline *outline) {
    const Json *json = outline->json;
    if (json->kind == VALUE_NULL || (json->kind >= VALUE_ARRAY && !outline->children.count)) {
        Str text = str(json->kind == VALUE_NULL ? "null" : json->kind == VALUE_ARRAY ? "[]" : "{}");
        return (FlatSetting){path, text, text};
    }
    if (json->kind != VALUE_ARRAY)
        return setting_of_scalar(arena, outline->document, path, json);
    Buffer value = {0};
    Buffer shown = {0};
    const char *separator = "";
    VEC_EACH (const Outline *, child, outline->children) {
        FlatSetting item = plain_setting(arena, path, child);
        buffer_print(&value, separator);
        buffer_add(&value, item.value);
        buffer_print(&shown, separator);
        buffer_add(&shown, item.shown);
        // A notebook's lines have their breaks, and those of a script do not.
        separator = name_ends_with(item.value, "\n")         ? ""
                    : name_is(json_key(json), "scriptLines") ? "\n"
                                                             : ", ";
    }
    return (FlatSetting){path, buffer_finish(&value, arena), buffer_finish(&shown, arena)};
}

static void add_change(const Comparison *comparison, Str path, const Outline *const sides[2]) {
    Arena *scratch = comparison->scratch;
    FlatSetting settings[2] = {0};
    for (size_t i = OLD; i <= NEW; i++)
        if (sides[i])
            settings[i] = (is_plain(sides[i]) ? plain_setting : as_saved)(scratch, path, sides[i]);
    // 1 and "1" look the same until they are spelled as JSON.
    if (sides[OLD] && sides[NEW] && is_same_text(settings[OLD].value, settings[NEW].value))
        for (size_t i = OLD; i <= NEW; i++)
            settings[i] = as_saved(scratch, path, sides[i]);
    Delta change = delta_of(comparison->arena, "setting", sides[OLD] ? &settings[OLD] : NULL,
                            sides[NEW] ? &settings[NEW] : NULL);
    change.is_cosmetic = name_in(path, "description annotations folder folder.name");
    VEC_PUSH(comparison->arena, *comparison->changes, change);
}

static void compare_values(const Comparison *comparison, Str path, const Outline *before,
                           const Outline *after);

// A column, a mapping or a parameter that only one side has takes one line.
static void add_lone_entry(const Comparison *comparison, Str path, const Outline *entry,
                           size_t side) {
    Deltas leaves = {0};
    Arena *scratch = comparison->scratch;
    compare_values(&(Comparison){scratch, scratch, &leaves}, str(""), NULL, entry);
    Buffer text = {0};
    VEC_EACH (Delta, leaf, leaves) {
        buffer_print(&text, leaf_index ? ", " : "");
        if (leaf.key.length && !name_in(leaf.key, "type value"))
            buffer_add(&text, ARENA_JOIN(scratch, leaf.key, str(": ")));
        buffer_add(&text, leaf.new_value);
    }
    Str shown = buffer_finish(&text, scratch);
    FlatSetting setting = {path, shown, leaves.count ? shown : entry->key};
    VEC_PUSH(comparison->arena, *comparison->changes,
             delta_of(comparison->arena, "setting", side == OLD ? &setting : NULL,
                      side == NEW ? &setting : NULL));
}

static bool is_named_entry(const Outline *parent, const Outline *child) {
    if (child->json->kind != VALUE_OBJECT || child->weight > MAX_DIFF_VALUE_BYTES)
        return false;
    return parent->json->kind == VALUE_ARRAY
               ? child->key.length > 0
               : name_in(parent->key, "parameters variables globalParameters "
                                      "storedProcedureParameters");
}

// One side's children, as parts to be paired.
typedef struct {
    const Outline *parent;
    Outlines outlines;
    size_t skipped; // at the start of a list
    Parts parts;
} Children;

static const Outline *level_of(const Outline *outline, Str key) {
    for (size_t i = 0; outline && i < outline->children.count; i++)
        if (outline->children.items[i]->is_level &&
            name_equal(outline->children.items[i]->key, key))
            return outline->children.items[i];
    return NULL;
}

// The members of a level that the other side lacks count as those of its parent.
static void gather(Arena *arena, Outlines *list, const Outline *outline, const Outline *other) {
    VEC_EACH (const Outline *, child, outline->children) {
        if (child->is_level && !level_of(other, child->key))
            gather(arena, list, child, other);
        else
            VEC_PUSH(arena, *list, child);
    }
}

// Equal entries without names could otherwise pair up across the one that changed.
static void skip_equal_ends(Children sides[2]) {
    Outlines *old = &sides[OLD].outlines;
    Outlines *new = &sides[NEW].outlines;
    size_t head = 0;
    while (head < old->count && head < new->count &&
           old->items[head]->meaning == new->items[head]->meaning)
        head++;
    while (head < old->count &&
           head < new->count &&VEC_LAST(*old)->meaning == VEC_LAST(*new)->meaning) {
        old->count--;
        new->count--;
    }
    sides[OLD].skipped = sides[NEW].skipped = head;
}

static void make_parts(Arena *arena, Children *side) {
    for (size_t i = side->skipped; i < side->outlines.count; i++) {
        const Outline *child = side->outlines.items[i];
        Str meaning = {(const char *)&child->meaning, sizeof child->meaning};
        Str position = child->key.length ? child->key : str(arena_format(arena, "%zu", i + 1));
        VEC_PUSH(arena, side->parts,
                 (Part){"setting", {child->key, meaning, position}, side->parent->is_ordered});
    }
}

static const Outline *child_of(const Children *side, const Part *part) {
    return side->outlines.items[side->skipped + (size_t)(part - side->parts.items)];
}

static Str path_of(Arena *arena, Str path, const Children *side, const Part *part) {
    const Outline *child = child_of(side, part);
    if (side->parent->json->kind == VALUE_ARRAY)
        return ARENA_JOIN(arena, path, str("["), part->setting.shown, str("]"));
    // A reference counts as its name.
    if (child->is_level || name_is(child->key, "referenceName"))
        return path;
    return ARENA_JOIN(arena, path, str(path.length ? "." : ""), child->key);
}

static void add_lone_child(const Comparison *comparison, Str path, const Children sides[2],
                           size_t side, const Part *part) {
    const Outline *child = child_of(&sides[side], part);
    if (child->is_obvious && !sides[NEW - side].parent)
        return;
    path = path_of(comparison->scratch, path, &sides[side], part);
    if (is_named_entry(sides[side].parent, child))
        add_lone_entry(comparison, path, child, side);
    else
        compare_values(comparison, path, side == OLD ? child : NULL, side == NEW ? child : NULL);
}

static void compare_children(const Comparison *comparison, Str path,
                             const Outline *const parents[2]) {
    Arena *scratch = comparison->scratch;
    Children sides[2] = {{parents[OLD]}, {parents[NEW]}};
    for (size_t i = OLD; i <= NEW; i++)
        if (parents[i])
            gather(scratch, &sides[i].outlines, parents[i], parents[NEW - i]);
    if (parents[OLD] && parents[OLD]->is_ordered)
        skip_equal_ends(sides);
    make_parts(scratch, &sides[OLD]);
    make_parts(scratch, &sides[NEW]);
    Pairing pairing = pair_up(scratch, sides[OLD].parts, sides[NEW].parts);
    for (size_t side = OLD; side <= NEW; side++) {
        for (size_t i = 0; i < sides[side].parts.count; i++) {
            const Part *part = &sides[side].parts.items[i];
            const Part *partner = pairing.partners[side][i];
            if (!partner)
                add_lone_child(comparison, path, sides, side, part);
            else if (side == NEW && !str_equal(partner->setting.value, part->setting.value))
                compare_values(comparison, path_of(scratch, path, &sides[NEW], part),
                               child_of(&sides[OLD], partner), child_of(&sides[NEW], part));
        }
    }
    compare_order(comparison->arena, scratch, comparison->changes, path, &pairing);
}

static void compare_values(const Comparison *comparison, Str path, const Outline *before,
                           const Outline *after) {
    const Outline *const sides[2] = {before, after};
    bool are_plain = (!before || is_plain(before)) && (!after || is_plain(after));
    // Each value below would repeat the path.
    if (are_plain || path.length > MAX_QUOTED_BYTES) {
        add_change(comparison, path, sides);
    } else if (before && after && before->json->kind != after->json->kind) {
        compare_values(comparison, path, before, NULL);
        compare_values(comparison, path, NULL, after);
    } else {
        compare_children(comparison, path, sides);
    }
}

void compare_settings(Arena *arena, Deltas *changes, const Outline *before, const Outline *after) {
    if (before && after ? before->meaning == after->meaning : before == after)
        return;
    Arena scratch = {0};
    compare_values(&(Comparison){arena, &scratch, changes}, str(""), before, after);
    arena_release(&scratch);
}
