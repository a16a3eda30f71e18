// A user's file as a view in Spark, which reads a copy in its own folder.
#pragma once

#include "spark/run/table.h"

// For `source`, a CSV file is read with the settings of its dataset. NULL stands for commas, a
// header and "" as empty text. `name` is ours, and a bare word. Returns what is wrong with the
// file, or NULL.
const char *sample_load(Job *job, Str path, const Step *source, const char *name, Table *table);

SampleColumns sample_columns(Arena *arena, const Table *table);

// Spark's error on reading one, without the record that it quotes, which may hold a secret.
const char *sample_explain(Arena *arena, Str path, const char *error);
