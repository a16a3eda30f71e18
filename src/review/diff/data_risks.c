// What each activity writes and empties, before and after.
#include "base/parallel.h"
#include "factory/data/columns.h"
#include "review/diff/parts.h"
#include "review/diff/risks.h"

typedef struct {
    Pair *cause;
    Risk risk;
} Blame;

// One pipeline, or a data flow that nothing runs.
typedef struct {
    Arena arena;
    Pair *pair;
    Pair *globals; // the file of global parameters, if it changed
    VEC(Blame) blames;
} Search;

// The different data that one activity writes or empties.
typedef struct {
    DataUses uses;
    Map written; // by data_key, as is the next
    Map emptied;
} Effects;

const char *data_phrase(Arena *arena, DataName data) {
    bool has_word = text_is_known(data.name);
    for (size_t i = 0; i < data.name.length; i++)
        has_word |= is_word_byte(data.name.bytes[i]);
    if (!has_word)
        return data.kind == DATA_TABLE ? "a table of unknown name" : "files of unknown name";
    Str label = data_label(arena, data);
    label.length -= name_ends_with(label, "/**") ? strlen("**") : 0;
    return arena_format(arena, "%s %.*s", data_noun(data), STR_ARG(label));
}

static const Side *side_of(const Search *search, size_t side) {
    return search->pair->versions[side]->side;
}

static Pair *changed_pair(const Search *search, size_t side, const Resource *resource) {
    Pair *pair = resource ? version_of(side_of(search, side), resource)->pair : NULL;
    return pair && pair->diff.mark && !pair->diff.is_cosmetic ? pair : NULL;
}

static Pair *changed_caller(const Search *search, size_t side, Invocations invocations) {
    VEC_EACH (const Invocation *, run, invocations) {
        for (; run; run = run->caller) {
            Pair *pair = changed_pair(search, side, run->pipeline);
            pair = pair ? pair : changed_pair(search, side, run->trigger);
            if (pair)
                return pair;
        }
    }
    return NULL;
}

// The nearest change that can explain it. Either use may be NULL.
static Pair *cause_of(const Search *search, const DataUse *before, const DataUse *after) {
    size_t side = after ? NEW : OLD;
    const DataUse *use = after ? after : before;
    bool is_moved = before && after;
    bool is_new_activity = pair_resource(search->pair, side)->pipeline &&
                           !activity_partner(search->pair, side, use->job->activity);
    const Resource *suspects[] = {
        is_moved && !name_equal(before->data.store, after->data.store) ? use->service : NULL,
        is_moved && resource_partner(side_of(search, NEW), use->dataset) == before->dataset
            ? use->dataset
            : NULL,
        use->step && !is_new_activity ? use->step->flow->resource : NULL,
        use->job->resource,
        use->job->flow ? use->job->flow->resource : NULL,
    };
    for (size_t i = 0; i < COUNT_OF(suspects); i++)
        if (changed_pair(search, side, suspects[i]))
            return changed_pair(search, side, suspects[i]);
    Pair *cause = after ? changed_caller(search, NEW, after->job->invocations) : NULL;
    cause = cause || !before ? cause : changed_caller(search, OLD, before->job->invocations);
    cause = cause ? cause : changed_pair(search, side, use->dataset);
    return cause ? cause : search->globals;
}

// A step speaks for all the activities that run it, unless what they pass is the cause.
static const char *actor_of(Search *search, const DataUse *use, const Pair *cause) {
    Arena *arena = &search->arena;
    const Resource *changed = pair_latest(cause)->resource;
    const Activity *activity = use->job->activity;
    const char *step = use->step ? actor_name(arena, step_noun(use->step), use->step->name,
                                              use->step->flow->resource)
                                 : NULL;
    if (!activity || (step && changed && changed->kind != RESOURCE_PIPELINE &&
                      changed->kind != RESOURCE_TRIGGER))
        return step;
    const char *name = actor_name(arena, "activity", activity->name, use->job->resource);
    return step ? arena_format(arena, "%s, through %s %.*s,", name, step_noun(use->step),
                               STR_ARG(use->step->name))
                : name;
}

// `deed` follows the name of who does it.
static void blame(Search *search, const DataUse *before, const DataUse *after, Risk deed) {
    Arena *arena = &search->arena;
    Pair *cause = cause_of(search, before, after);
    if (!cause)
        return;
    const Version *changed = pair_latest(cause);
    const DataUse *use = after ? after : before;
    ResourceKind kind = changed->resource ? changed->resource->kind : RESOURCE_NONE;
    const char *reason = "";
    if (!changed->resource)
        reason = ", because the global parameters changed";
    else if (kind != RESOURCE_FLOW && cause != search->pair)
        reason = arena_format(arena, ", because %s %s",
                              actor_name(arena, "", (Str){0}, changed->resource),
                              cause->diff.mark == MARK_ADDED     ? "is new"
                              : cause->diff.mark == MARK_REMOVED ? "is removed"
                                                                 : "changed");
    deed.message =
        arena_format(arena, "%s %s%s", actor_of(search, use, cause), deed.message, reason);
    VEC_PUSH(arena, search->blames, (Blame){cause, deed});
}

static const char *verb_of(const DataUse *use, uint32_t access) {
    if (access & DATA_EMPTIES && use->data.kind == DATA_FILES &&
        (use->access & DATA_READS || strcmp(data_noun(use->data), "folder") != 0))
        return "removes";
    return data_access_name(access & (DATA_WRITES | DATA_EMPTIES));
}

// A vault's secret, or a linked service that is not understood, may stand for any store.
static bool is_store_in_doubt(const DataUse *use) {
    Str store = use->data.store;
    return !use->service || !text_is_known(store) || str_contains(store, " ") ||
           name_equal(str_next_field(&store, '/'), use->data.service);
}

static void note_other_store(Search *search, const DataUse *before, const DataUse *after,
                             Risk deed) {
    Arena *arena = &search->arena;
    bool is_same_service = name_equal(before->data.service, after->data.service) ||
                           (after->service && resource_partner(side_of(search, NEW),
                                                               after->service) == before->service);
    bool is_in_doubt = is_store_in_doubt(before) || is_store_in_doubt(after);
    const Pair *service = changed_pair(search, NEW, after->service);
    // It was only added, removed or renamed.
    if (is_same_service && is_in_doubt &&
        (!before->service || !after->service || (service && !service->diff.changes.count)))
        return;
    const char *place = after->data.kind == DATA_TABLE ? "database" : "store";
    deed.is_certain = !is_in_doubt;
    deed.message =
        is_same_service
            ? arena_format(arena, "%s in %s %s", deed.message,
                           is_in_doubt ? "what may be another" : "another", place)
            : arena_format(arena, "%s through linked service %.*s (was %.*s)", deed.message,
                           STR_ARG(after->data.service), STR_ARG(before->data.service));
    blame(search, before, after, deed);
}

static void note_redirection(Search *search, const DataUse *before, const DataUse *after) {
    Arena *arena = &search->arena;
    // It was unfinished or its dataset is gone, or it has only become known.
    if (data_is_vague(before->data) && !data_is_vague(after->data) &&
        !(after->access & DATA_EMPTIES))
        return;
    if (data_is_vague(after->data) && !after->dataset && !after->service)
        return;
    Risk deed = {after->access & DATA_EMPTIES ? RISK_EMPTIED : RISK_REDIRECTED,
                 arena_format(arena, "now %s %s", verb_of(after, after->access),
                              data_phrase(arena, after->data)),
                 data_overlaps(before->data, after->data) != ANSWER_UNKNOWN};
    if (data_same_name(before->data, after->data)) {
        note_other_store(search, before, after, deed);
        return;
    }
    const char *earlier = data_phrase(arena, before->data);
    deed.message = strcmp(earlier, data_phrase(arena, after->data)) == 0
                       ? arena_format(arena, "%s (perhaps not the same as before)", deed.message)
                       : arena_format(arena, "%s (was %s)", deed.message, earlier);
    blame(search, before, after, deed);
}

static void add_effect(Arena *arena, Effects *effects, const DataUse *use) {
    if (!(use->access & (DATA_WRITES | DATA_EMPTIES)))
        return;
    Str key = data_key(arena, use->data);
    bool is_new = use->access & DATA_WRITES && map_add(arena, &effects->written, key, use);
    is_new |= use->access & DATA_EMPTIES && map_add(arena, &effects->emptied, key, use);
    if (is_new)
        VEC_PUSH(arena, effects->uses, use);
}

// Those bits of the use's access that `others` do not have for its data.
static uint32_t access_beyond(Arena *arena, const DataUse *use, const Effects *others) {
    Str key = data_key(arena, use->data);
    return use->access & ((map_get(&others->written, key) ? 0 : DATA_WRITES) |
                          (map_get(&others->emptied, key) ? 0 : DATA_EMPTIES));
}

// What two uses must share for one to have taken the other's place.
typedef enum { SAME_STEP_AND_NAME, SAME_STEP, SAME_ACTIVITY, PLACE_COUNT } PlaceKind;

static Str place_of(Arena *arena, const DataUse *use, PlaceKind kind) {
    const char role[] = {use->access & DATA_WRITES ? 'w' : 'e', use->is_main ? 'm' : 'a'};
    return ARENA_JOIN(arena, (Str){role, sizeof role},
                      use->step && kind != SAME_ACTIVITY ? use->step->name : str(""), str("\n"),
                      kind == SAME_STEP_AND_NAME ? use->data.name : str(""));
}

// Takes the uses that pair up out of both lists.
static void pair_moved(Search *search, DataUses lists[2], PlaceKind kind) {
    Arena *arena = &search->arena;
    Map seen[2] = {0};
    Map lost = {0};
    for (size_t side = OLD; side <= NEW; side++) {
        for (size_t i = 0; i < lists[side].count; i++) {
            const DataUse **use = &lists[side].items[i];
            if (!*use)
                continue;
            Str key = numbered_key(arena, &seen[side], place_of(arena, *use, kind));
            const DataUse **before = side == NEW ? map_get(&lost, key) : NULL;
            if (side == OLD)
                map_add(arena, &lost, key, (const void *)use);
            if (before) {
                note_redirection(search, *before, *use);
                *before = *use = NULL;
            }
        }
    }
}

// `removed` has the effects of the activities that are gone, which this one may have taken over.
static void compare_effects(Search *search, const Effects *const sides[2], const Effects *removed) {
    Arena *arena = &search->arena;
    DataUses moved[2] = {0};
    DataUses widened = {0};
    Map places = {0};
    for (size_t side = OLD; side <= NEW; side++) {
        VEC_EACH (const DataUse *, use, sides[side]->uses) {
            uint32_t beyond = access_beyond(arena, use, sides[NEW - side]);
            if (beyond == (use->access & (DATA_WRITES | DATA_EMPTIES)))
                VEC_PUSH(arena, moved[side], use);
            else if (side == NEW && beyond)
                VEC_PUSH(arena, widened, use);
            if (side == NEW && use->is_main)
                map_add(arena, &places, place_of(arena, use, SAME_STEP), use);
        }
    }
    for (PlaceKind kind = 0; kind < PLACE_COUNT; kind++)
        pair_moved(search, moved, kind);
    VEC_EACH (const DataUse *, use, moved[NEW])
        if (use)
            VEC_PUSH(arena, widened, use);
    VEC_EACH (const DataUse *, use, widened)
        if (access_beyond(arena, use, sides[OLD]) & access_beyond(arena, use, removed) &
            DATA_EMPTIES)
            blame(search, NULL, use,
                  (Risk){RISK_EMPTIED,
                         arena_format(arena, "now %s %s", verb_of(use, DATA_EMPTIES),
                                      data_phrase(arena, use->data)),
                         data_is_certain(use->data)});
    // A caller that had a target of its own now shares another's.
    VEC_EACH (const DataUse *, use, moved[OLD])
        if (use && use->job->invocations.count && data_is_certain(use->data) &&
            map_get(&places, place_of(arena, use, SAME_STEP)))
            blame(search, use, NULL,
                  (Risk){RISK_REDIRECTED,
                         arena_format(arena, "no longer writes %s", data_phrase(arena, use->data)),
                         true});
}

// By activity index; a flow has one.
static Effects *effects_of(Search *search, size_t side) {
    Arena *arena = &search->arena;
    const Resource *resource = pair_resource(search->pair, side);
    size_t count = resource && resource->pipeline ? resource->pipeline->activities.count : 1;
    Effects *effects = ARENA_ARRAY(arena, Effects, count);
    if (!resource)
        return effects;
    const Analysis *analysis = pair_analysis(search->pair, side);
    const Flow *flow = analysis_flow(analysis, resource);
    DataUses uses = flow ? flow_uses(flow) : (DataUses){0};
    VEC_EACH (const DataUse *, use, uses)
        add_effect(arena, effects, use);
    DataJobs jobs = resource->pipeline ? resource_jobs(analysis, resource) : (DataJobs){0};
    VEC_EACH (const DataJob *, job, jobs)
        for (size_t i = 0; i < job->uses.count; i++)
            add_effect(arena, &effects[job->activity->index], &job->uses.items[i]);
    return effects;
}

// Data flows lead too far to follow here.
static bool may_refer_to_change(const Search *search, size_t side, const Resource *resource) {
    Links links =
        analysis_links(inspection_analysis(&side_of(search, side)->inspection, resource), resource);
    VEC_EACH (Link, link, links) {
        const Resource *target = link.reference.target;
        if (link.reference.kind == RESOURCE_PIPELINE)
            continue;
        if (link.reference.kind == RESOURCE_FLOW || changed_pair(search, side, target) ||
            (target && resource->pipeline && may_refer_to_change(search, side, target)))
            return true;
    }
    return false;
}

// Whether cause_of could find one. It spares reading the SQL of most pipelines.
static bool may_have_cause(const Search *search) {
    const Pair *pair = search->pair;
    if (!pair->is_same || pair->diff.mark || search->globals || !pair_resource(pair, NEW)->pipeline)
        return true;
    for (size_t side = OLD; side <= NEW; side++) {
        const Resource *pipeline = pair_resource(pair, side);
        if (may_refer_to_change(search, side, pipeline) ||
            changed_caller(search, side, pipeline_invocations(pair_analysis(pair, side), pipeline)))
            return true;
    }
    return false;
}

static void search_pair(void *context, size_t index) {
    Search *search = (Search *)context + index;
    if (!may_have_cause(search))
        return;
    const Pair *pair = search->pair;
    const Effects *effects[2] = {effects_of(search, OLD), effects_of(search, NEW)};
    const Resource *before = pair_resource(pair, OLD);
    const Pipeline *pipeline = pair_resource(pair, NEW)->pipeline;
    const Effects none = {0};
    Effects removed = {0};
    if (!pipeline) {
        compare_effects(search, effects, &none);
        return;
    }
    for (size_t i = 0; before && i < before->pipeline->activities.count; i++)
        if (!activity_partner(pair, OLD, before->pipeline->activities.items[i]))
            VEC_EACH (const DataUse *, use, effects[OLD][i].uses)
                add_effect(&search->arena, &removed, use);
    VEC_EACH (const Activity *, activity, pipeline->activities) {
        const Activity *partner = activity_partner(pair, NEW, activity);
        const Effects *sides[2] = {partner ? &effects[OLD][partner->index] : &none,
                                   &effects[NEW][activity->index]};
        compare_effects(search, sides, &removed);
    }
}

static bool has_jobs_to_compare(const Pair *pair) {
    const Resource *before = pair_resource(pair, OLD);
    const Resource *after = pair_resource(pair, NEW);
    if (!after || after->is_broken || after->original != after || (before && before->is_broken))
        return false;
    if (after->pipeline)
        return !before || pair->is_same || pair->activity_partners[NEW];
    if (after->kind != RESOURCE_FLOW)
        return false;
    // One that has only lost its activity does nothing new.
    bool was_run = before && analysis_runs(pair_analysis(pair, OLD), before).count;
    return !analysis_runs(pair_analysis(pair, NEW), after).count && (!was_run || pair->diff.mark);
}

void find_data_risks(Pairs pairs) {
    Arena scratch = {0};
    VEC(Search) searches = {0};
    Pair *globals = NULL;
    VEC_EACH (Pair *, pair, pairs)
        if (pair->diff.mark && pair_latest(pair)->document->global_parameters)
            globals = pair;
    VEC_EACH (Pair *, pair, pairs)
        if (has_jobs_to_compare(pair))
            VEC_PUSH(&scratch, searches, (Search){.pair = pair, .globals = globals});
    parallel_for(searches.count, search_pair, searches.items);
    Map said = {.match_case = true};
    VEC_EACH (Search, search, searches) {
        VEC_EACH (Blame, blame, search.blames)
            if (map_add(&scratch, &said, str(blame.risk.message), blame.cause))
                pair_add_risk(blame.cause, blame.risk.kind, blame.risk.is_certain, "%s",
                              blame.risk.message);
        arena_adopt(&scratch, &search.arena);
    }
    arena_release(&scratch);
}
