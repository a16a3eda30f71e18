#include "policy/marker.h"

#include "rewrite/comments.h"

static void add_marker(Arena *arena, Markers *markers, Marker model, Str name) {
    Marker *marker = ARENA_NEW(arena, Marker);
    *marker = model;
    marker->name = name;
    marker->is_valid = name.length && !rule_set_change(arena, &marker->rules, name, true);
    VEC_PUSH(arena, *markers, marker);
}

static void read_markers(Arena *arena, Markers *markers, Marker model, Str text) {
    bool may_close = true; // so that unclosed markers do not each search the rest
    for (size_t at; (at = name_find(text, str(MARKER_PREFIX))) != STR_NOT_FOUND;) {
        text = str_trim(str_from(text, at + strlen(MARKER_PREFIX)));
        // Prose may mention dflint too.
        if (!name_starts_with(text, "ignore") && !name_starts_with(text, "disable"))
            continue;
        Str rest = name_starts_with(text, "ignore") ? str_trim(str_from(text, strlen("ignore")))
                                                    : (Str){0};
        bool is_open = str_starts_with(rest, "[");
        may_close = may_close && (!is_open || str_contains(rest, "]"));
        bool is_closed = is_open && may_close;
        Str list = is_closed ? str_from(str_next_field(&rest, ']'), 1) : (Str){0};
        text = is_closed ? rest : text;
        do {
            add_marker(arena, markers, model, str_trim(str_next_field(&list, ',')));
        } while (list.length);
    }
}

static const Json *marked_description(const Json *owner) {
    const Json *description = json_get(owner, "description");
    return may_hold_marker(json_text(description)) ? description : NULL;
}

static void read_comments(Arena *arena, Markers *markers, const Flow *flow) {
    VEC_EACH (Span, comment, flow->script->comments) {
        Str text = str_span(flow->script->text, comment);
        if (!may_hold_marker(text))
            continue;
        const Step *step = comment_step(flow, comment);
        Marker model = {step ? at_span(step, comment) : at_script(flow, comment),
                        .covers_header_only = !step};
        read_markers(arena, markers, model, text);
    }
}

Markers markers_of(Arena *arena, const Resource *resource, const Flow *flow) {
    Markers markers = {0};
    // A raw script goes by the descriptions of the JSON beside it.
    const Resource *owner = flow ? flow->storage.owner : resource;
    const Json *description = marked_description(owner->properties);
    if (description)
        read_markers(arena, &markers, (Marker){at_json(owner, description)},
                     json_text(description));
    for (size_t i = 0; resource->pipeline && i < resource->pipeline->activities.count; i++) {
        const Activity *activity = resource->pipeline->activities.items[i];
        description = marked_description(activity->json);
        if (description)
            read_markers(arena, &markers, (Marker){at_activity(activity, description)},
                         json_text(description));
    }
    if (!flow)
        return markers;
    VEC_EACH (const Step *, step, flow->steps) {
        description = step->entry ? marked_description(step->entry->json) : NULL;
        if (description)
            read_markers(arena, &markers, (Marker){at_entry(step, description)},
                         json_text(description));
    }
    read_comments(arena, &markers, flow);
    return markers;
}
