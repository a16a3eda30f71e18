#include "review/diff/pipeline.h"

#include "base/limits.h"
#include "pipeline/activity_order.h"
#include "pipeline/loops.h"
#include "review/diff/parts.h"
#include "review/diff/settings.h"

typedef struct {
    Pair *pair;
    Arena scratch;
    Outliner outliner;
    Activities activities[2];
    const Outline **outlines[2]; // by activity index
    const ActivityOrder *new_order;
} Matching;

// What two activities must share to be taken for one. Each is tried on what the one before left.
typedef enum { SAME_NAME, SAME_SETTINGS, SAME_PLACE, LIKENESS_COUNT } Likeness;

static const Activity *partner_of(const Matching *matching, size_t side, const Activity *activity) {
    return activity_partner(matching->pair, side, activity);
}

// One that was renamed is compared under its old name.
static Str lasting_name(const Matching *matching, size_t side, const Activity *activity) {
    const Activity *partner = side == NEW ? partner_of(matching, NEW, activity) : NULL;
    return (partner ? partner : activity)->name;
}

static Str lasting_dependency(const Matching *matching, size_t side, Dependency dependency) {
    return dependency.target ? lasting_name(matching, side, dependency.target) : dependency.name;
}

// Leaves out of the outlines what is compared in words.
static void omit_structure(Outliner *outliner, const Activity *activity) {
    outliner_omit(outliner, activity->json);
    outliner_omit_members(outliner, activity->json, "name type");
    JSON_EACH (entry, json_get(activity->json, "dependsOn")) {
        bool is_usual = json_get(entry, "activity");
        JSON_EACH (member, entry)
            is_usual &= member->kind == VALUE_NULL ||
                        name_in(json_key(member), "activity dependencyConditions");
        if (is_usual)
            outliner_omit(outliner, entry);
    }
}

static const Outline *prepare_side(Matching *matching, size_t side) {
    const Resource *resource = pair_resource(matching->pair, side);
    if (!resource)
        return NULL;
    Activities all = matching->activities[side] = resource->pipeline->activities;
    matching->outlines[side] = ARENA_ARRAY(&matching->scratch, const Outline *, all.count);
    matching->pair->activity_partners[side] =
        ARENA_ARRAY(&matching->pair->arena, const Activity *, all.count);
    VEC_EACH (const Activity *, activity, all)
        omit_structure(&matching->outliner, activity);
    VEC_EACH (const Activity *, activity, all)
        matching->outlines[side][activity->index] =
            outline_of(&matching->outliner, resource->document, activity->json);
    return outline_of_resource(&matching->outliner, resource,
                               pair_resource(matching->pair, NEW - side));
}

static Str signature(Matching *matching, size_t side, const Activity *activity, Likeness likeness) {
    if (likeness == SAME_NAME)
        return activity->name;
    Buffer text = {0};
    buffer_format(&text, "%.*s\n", STR_ARG(activity->type));
    if (likeness == SAME_SETTINGS) {
        const Outline *outline = matching->outlines[side][activity->index];
        buffer_format(&text, "%zu", outline ? outline->meaning + 1 : 0);
    } else {
        buffer_add(&text,
                   activity->parent ? lasting_name(matching, side, activity->parent) : str(""));
        buffer_format(&text, "\n%.*s", STR_ARG(activity->branch));
        VEC_EACH (Dependency, dependency, activity->dependencies)
            buffer_format(&text, "\n%.*s", STR_ARG(lasting_dependency(matching, side, dependency)));
    }
    return buffer_finish(&text, &matching->scratch);
}

// By place, only an activity that has no rival on either side is paired.
static void pair_activities(Matching *matching, Likeness likeness) {
    Arena *scratch = &matching->scratch;
    Map by_key[2] = {0};
    Map counts[2] = {0};
    StrVec keys = {0};
    for (size_t side = OLD; side <= NEW; side++) {
        VEC_EACH (const Activity *, activity, matching->activities[side]) {
            if (partner_of(matching, side, activity))
                continue;
            Str key =
                numbered_key(scratch, &counts[side], signature(matching, side, activity, likeness));
            map_add(scratch, &by_key[side], key, activity);
            if (side == NEW)
                VEC_PUSH(scratch, keys, key);
        }
    }
    VEC_EACH (Str, key, keys) {
        const Activity *before = map_get(&by_key[OLD], key);
        const Activity *after = map_get(&by_key[NEW], key);
        const size_t *rivals[2] = {map_get(&counts[OLD], key), map_get(&counts[NEW], key)};
        bool is_alone = rivals[OLD] && rivals[NEW] && *rivals[OLD] == 1 && *rivals[NEW] == 1;
        if (before && (likeness != SAME_PLACE || is_alone)) {
            matching->pair->activity_partners[OLD][before->index] = after;
            matching->pair->activity_partners[NEW][after->index] = before;
        }
    }
}

static int compare_texts(const void *a, const void *b) {
    return name_compare(*(const Str *)a, *(const Str *)b);
}

// "Failed or Skipped"
static Str conditions_of(Arena *arena, Dependency dependency) {
    StrVec names = {0};
    JSON_EACH (condition, dependency.conditions)
        VEC_PUSH(arena, names, json_text(condition));
    VEC_SORT(names, compare_texts);
    Buffer text = {0};
    VEC_EACH (Str, name, names)
        buffer_format(&text, "%s%.*s", name_index ? " or " : "", STR_ARG(name));
    return buffer_finish(&text, arena);
}

static Parts structure_of(Matching *matching, size_t side, const Activity *activity) {
    Arena *arena = &matching->scratch;
    Parts parts = {0};
    if (!activity)
        return parts;
    VEC_PUSH(arena, parts, (Part){"type", {str(""), activity->type, activity->type}});
    Str branch = ARENA_JOIN(arena, str(activity->branch.length ? ", " : ""), activity->branch);
    if (activity->parent)
        VEC_PUSH(arena, parts,
                 (Part){"setting",
                        {str("inside"),
                         ARENA_JOIN(arena, lasting_name(matching, side, activity->parent), branch),
                         ARENA_JOIN(arena, activity->parent->name, branch)}});
    VEC_EACH (Dependency, dependency, activity->dependencies) {
        // What the old side waits for goes by its new name.
        const Activity *renamed = side == OLD ? partner_of(matching, OLD, dependency.target) : NULL;
        const Activity *target = renamed ? renamed : dependency.target;
        Str conditions = conditions_of(arena, dependency);
        VEC_PUSH(arena, parts,
                 (Part){"dependency",
                        {target ? target->name : dependency.name, conditions, conditions}});
    }
    return parts;
}

static const char *activity_phrase(Arena *arena, const Activity *activity) {
    return actor_name(arena, "activity", activity->name, activity->pipeline->resource);
}

static void note_lost_order(Matching *matching, const Activity *after, const Activity *earlier) {
    if (!matching->new_order)
        matching->new_order = activity_order(&matching->scratch, after->pipeline);
    if (activity_precedes(matching->new_order, earlier, after) != ANSWER_YES &&
        !activity_is_within(after, earlier))
        pair_add_risk(matching->pair, RISK_DEPENDENCY, true, "%s no longer waits for %s",
                      activity_phrase(&matching->scratch, after),
                      spoken_name(&matching->scratch, earlier->name));
}

// An order that still holds through other activities is not lost. One that went through a removed
// activity is.
static void find_lost_orders(Matching *matching, const Activity *before, const Activity *after) {
    Arena scratch = {0};
    Map kept = {0};
    VEC_EACH (Dependency, dependency, after->dependencies)
        map_add(&scratch, &kept, lasting_dependency(matching, NEW, dependency), after);
    Activities waiting = {0};
    VEC_PUSH(&scratch, waiting, before);
    VEC_EACH (const Activity *, activity, waiting) {
        VEC_EACH (Dependency, dependency, activity->dependencies) {
            if (!dependency.target || !map_add(&scratch, &kept, dependency.name, after))
                continue;
            const Activity *earlier = partner_of(matching, OLD, dependency.target);
            if (earlier)
                note_lost_order(matching, after, earlier);
            else if (matching->activities[OLD].count <= MAX_ORDERED_ACTIVITIES)
                VEC_PUSH(&scratch, waiting, dependency.target);
        }
    }
    arena_release(&scratch);
}

static void find_looser_waits(Matching *matching, const Activity *before, const Activity *after,
                              Deltas changes) {
    Arena *scratch = &matching->scratch;
    VEC_EACH (Delta, change, changes)
        if (strcmp(change.topic, "dependency") == 0 && change.old_value.bytes &&
            change.new_value.bytes)
            pair_add_risk(matching->pair, RISK_DEPENDENCY, true,
                          "%s now runs when %s ends as %.*s (was %.*s)",
                          activity_phrase(scratch, after), spoken_name(scratch, change.key),
                          STR_ARG(change.new_value), STR_ARG(change.old_value));
    if (activity_is(before, ACTIVITY_RUN_PIPELINE) && activity_waits(before) == ANSWER_YES &&
        activity_waits(after) == ANSWER_NO)
        pair_add_risk(matching->pair, RISK_DEPENDENCY, true,
                      "%s no longer waits for the pipeline that it starts",
                      activity_phrase(scratch, after));
}

// One on the old side was removed.
static void compare_activity(Matching *matching, size_t side, const Activity *activity) {
    Arena *arena = &matching->pair->arena;
    Str name = arena_copy(arena, activity->name);
    const Activity *before = side == OLD ? activity : partner_of(matching, NEW, activity);
    const Activity *after = side == NEW ? activity : NULL;
    GraphMark mark = !before ? MARK_ADDED : after ? MARK_CHANGED : MARK_REMOVED;
    ElementDiff element = {mark, "activity", name};
    compare_parts(arena, &element.changes, structure_of(matching, OLD, before),
                  structure_of(matching, NEW, after));
    compare_settings(arena, &element.changes,
                     before ? matching->outlines[OLD][before->index] : NULL,
                     after ? matching->outlines[NEW][after->index] : NULL);
    if (before && after) {
        if (!str_equal(before->name, after->name))
            element.old_name = arena_copy(arena, before->name);
        find_lost_orders(matching, before, after);
        find_looser_waits(matching, before, after, element.changes);
    }
    if (element.changes.count || element.old_name.length)
        VEC_PUSH(arena, matching->pair->diff.elements, element);
}

void diff_pipelines(Pair *pair) {
    Matching matching = {pair};
    matching.outliner = outliner_start(&matching.scratch);
    const Outline *before = prepare_side(&matching, OLD);
    compare_settings(&pair->arena, &pair->diff.changes, before, prepare_side(&matching, NEW));
    for (Likeness likeness = 0; likeness < LIKENESS_COUNT; likeness++)
        pair_activities(&matching, likeness);
    VEC_EACH (const Activity *, activity, matching.activities[OLD])
        if (!partner_of(&matching, OLD, activity))
            compare_activity(&matching, OLD, activity);
    VEC_EACH (const Activity *, activity, matching.activities[NEW])
        compare_activity(&matching, NEW, activity);
    arena_release(&matching.scratch);
}
