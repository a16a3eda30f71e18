// What the two forms of `diff` for people share: which lines to print, and in what words.
#pragma once

#include "review/diff/changes.h"

// One change, or several of one sort, cut to a readable size.
typedef struct {
    Str label;     // "inputs", "column Total"
    Str values[2]; // NULL bytes for one that is absent, and for both when there are hunks
    Hunks hunks;   // their last line may count those that are left out
    bool is_lone;  // only one side has it
    Str remark;    // printed after the label, or alone; may be empty
} Entry;

typedef VEC(Entry) Entries;

// Of what is gone, none. Of what is new, not the settings that Studio gives everything.
Entries entries_to_print(Arena *arena, GraphMark mark, Deltas changes);

// The "..." must follow the text directly, for the filter of secrets to know one that is cut in
// two.
Str cut_short(Arena *arena, Str text, size_t limit);

// ", line 12", of the new value unless the hunk only removes. Empty where it would say nothing.
const char *hunk_place(Arena *arena, Entry entry, Hunk hunk);

// "changed", "renamed" and so on; for MARK_NONE, "unchanged".
const char *diff_verb(GraphMark mark, Str old_name);

// The risks of all resources, the gravest first. Many of one kind and cause are counted.
StrVec risks_to_print(Arena *arena, const Diff *diff);

// Whole sentences, with a line break.
void print_diff_summary(Buffer *out, const Diff *diff);
