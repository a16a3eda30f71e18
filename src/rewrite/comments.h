// Which step a comment belongs to. Markers go by this, so a fix must not change it.
#pragma once

#include "flow/flow.h"

#define MARKER_PREFIX "dflint:"

bool may_hold_marker(Str text);

// The step that it is in or above, unless it trails the last line of another or follows them all.
// NULL above or in the parameters, and in a script without steps.
const Step *comment_step(const Flow *flow, Span comment);

// Where the step starts, counting its comments.
size_t step_start_with_comments(const Step *step);

bool step_has_comment_marker(const Step *step);

// Whether a comment's marker could cover another step if this one were taken out.
bool removal_moves_marker(const Step *step);
