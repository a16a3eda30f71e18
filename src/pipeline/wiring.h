// What follows from the conditions on a pipeline's dependencies. An activity runs when each of its
// dependencies has ended in one of the ways that it lists, and is skipped otherwise.
#pragma once

#include "load/activity.h"

// Why an activity can never run: `dependency` needs `cause` to end in one of the `needed` ways,
// but its dependencies up to `rival` leave only others `possible`. Without a rival, `cause` never
// ends in those ways.
typedef struct {
    const Activity *activity;
    const Dependency *dependency;
    const Dependency *rival;
    const Activity *cause;
    Endings needed;
    Endings possible;
} Contradiction;

typedef VEC(Contradiction) Contradictions;

// Each is certain, but some go unseen. An activity that only waits for such a one is left out, and
// so is one that could run if an inactive activity were switched on.
Contradictions pipeline_contradictions(Arena *arena, const Pipeline *pipeline);

// Of the activities that `matters` accepts, those whose failure leaves their list a success, when
// all else that runs succeeds.
Activities pipeline_hidden_failures(Arena *arena, const Pipeline *pipeline,
                                    bool (*matters)(const Activity *));
