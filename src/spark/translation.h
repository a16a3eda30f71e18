// A data flow as Spark SQL: one view for each output of each step.
#pragma once

#include "flow/binding.h"
#include "rule/place.h"
#include "spark/view.h"

// What the flow reads: a view that the user makes, with the columns as text or already typed.
typedef struct {
    const Step *step;
    Str view;                // as SQL
    Conversions conversions; // known only with a sample
} SourceView;

typedef struct {
    Flow *flow; // bound to the samples and parameters
    VEC(SourceView) sources;
    // Each after those that it reads. The view of a sink has its name and, as the only ones, the
    // columns that it writes, under their own names, but for `mark`.
    VEC(const View *) views;
    StrVec variables; // parameters without a value that the SQL reads as ${name}
    Refusals refusals;
    // The first pivot that is refused because the data decides its columns. With the rows of the
    // query as its Binding.pivot_keys, it can be translated.
    const Step *open_pivot;
    Str pivot_query;
} Translation;

// `clock` is as in ExpressionContext. Release the result before the analysis.
Translation translate_flow(Arena *arena, const Flow *flow, const Binding *binding, Str clock);
void translation_release(Translation *translation);

Place refusal_place(const Translation *translation, Refusal refusal);

// The SET statements that every translation needs first, each without its ";".
extern const char *const spark_settings[];
extern const size_t spark_setting_count;
