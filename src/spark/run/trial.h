// One flow on its samples: its views defined in Spark, and each failure laid at its step.
#pragma once

#include "spark/run/table.h"

typedef struct {
    Str path;
    Table table;
} Sample;

typedef struct {
    Binding binding;
    Map by_source;
} Samples;

// Every function here that returns false has added a failure.
bool samples_load(Job *job, const Subject *subject, FlowResult *result, Samples *samples);

typedef struct {
    Job *job;
    const Samples *samples;
    Remarks *failures;
    Arena arena;
    Translation translation;
} Trial;

// Set the first three and zero the rest. Release it either way.
bool trial_start(Trial *trial, const Flow *flow);
void trial_release(Trial *trial);

// Notes each column of a sample in which some text is not of the declared type, and so is null.
void trial_note_misfits(Trial *trial, Remarks *notes);

// Whether it is an output of a step of the flow itself, not of a flowlet in it.
bool trial_owns(const Trial *trial, const View *view);

bool view_is_sink(const View *view);

// The view with its mark first, under the flow's names. It lasts until the next call.
bool trial_table(Trial *trial, const View *view, Table *table);

// Whether `error`, which came of reading the view, is NULL. Spark runs many steps as one, so the
// step at fault is the first that fails in the same way when it is run alone.
bool trial_check(Trial *trial, const View *view, const char *error);
