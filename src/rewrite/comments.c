#include "rewrite/comments.h"

#include "base/hazard.h"

bool may_hold_marker(Str text) {
    return name_find(text, str(MARKER_PREFIX)) != STR_NOT_FOUND;
}

static bool breaks_line(const Flow *flow, size_t start, size_t end) {
    return str_contains(str_slice(flow->script->text, start, end), "\n");
}

const Step *comment_step(const Flow *flow, Span comment) {
    Steps steps = flow->steps;
    if (comment.start < flow->script->header.end || !steps.count)
        return NULL;
    size_t next = 0;
    FIRST_INDEX_WHERE(next, steps.count, steps.items[next]->statement->span.end > comment.start);
    if (next == steps.count)
        return VEC_LAST(steps);
    size_t start = steps.items[next]->statement->span.start;
    bool trails = next && comment.end <= start &&
                  !breaks_line(flow, steps.items[next - 1]->statement->span.end, comment.start) &&
                  breaks_line(flow, comment.end, start);
    return steps.items[next - trails];
}

size_t step_start_with_comments(const Step *step) {
    const Script *script = step->flow->script;
    size_t start = step->statement->span.start;
    for (size_t i = script_comment_after(script, start);
         i-- > 0 && comment_step(step->flow, script->comments.items[i]) == step;)
        start = script->comments.items[i].start;
    return start;
}

// Whether a marker between the step's two neighbours belongs to `owner`.
static bool has_marker_around(const Step *step, const Step *owner) {
    const Flow *flow = step->flow;
    const Script *script = flow->script;
    size_t end = step->index + 1 < flow->steps.count
                     ? flow->steps.items[step->index + 1]->statement->span.start
                     : script->text.length;
    for (size_t i = script_comment_after(script, step_start_with_comments(step));
         i < script->comments.count && script->comments.items[i].start < end; i++) {
        Span comment = script->comments.items[i];
        if (may_hold_marker(str_span(script->text, comment)) &&
            comment_step(flow, comment) == owner)
            return true;
    }
    return false;
}

bool step_has_comment_marker(const Step *step) {
    return has_marker_around(step, step);
}

bool removal_moves_marker(const Step *step) {
    const Flow *flow = step->flow;
    if (HAZARD(step_has_comment_marker(step)))
        return true;
    if (!step->index || step->index + 1 == flow->steps.count)
        return false;
    // The next step's marker would come to trail the line that this step shares with the last.
    return !breaks_line(flow, flow->steps.items[step->index - 1]->statement->span.end,
                        step->statement->span.start) &&
           HAZARD(has_marker_around(step, flow->steps.items[step->index + 1]));
}
