// All that one run has to say.
#pragma once

#include "engine/diagnostic.h"

typedef struct {
    const InputFile *file;
    Str patch; // in a dry run
    Str bytes; // of a file that came from memory, and so was not written
} ChangedFile;

// Of what lies within the named paths.
typedef struct {
    size_t files;
    size_t power_query_files; // passed over, and not among `files`
    size_t flows;
    size_t pipelines;
    size_t unchecked_flows; // whose script is known only at deployment
    size_t fixes;
    int64_t extra_safe_fixes; // how many more --fix makes than there are findings with a safe fix
    size_t findings_in_copies;
    size_t known_findings; // left out because of the baseline or the base revision
} Tally;

#define NOTHING_TO_CHECK "found no Data Factory or Synapse files to check"

// Release it through its arena. It points into the workspace for paths.
typedef struct {
    Arena arena;
    Diagnostics diagnostics;     // by path, and ranked; with fixes, those that remain
    VEC(const void *) materials; // what the format's `prepare` returned, by root
    Notices notices;
    VEC(ChangedFile) changed_files;
    Tally tally;
    bool is_all_excluded; // all that was found is excluded by the config
    Str empty_path;       // the path in which there was nothing to check, when that is a failure
    bool was_refused;     // a config, a baseline or a revision was wrong, so there is only a notice
} Outcome;

void outcome_notice(Outcome *outcome, bool is_failure, const char *format, ...) PRINTF_LIKE(3);

// What to say when no file was checked.
const char *outcome_lack(const Outcome *outcome);

// Moves all that `part` holds to `outcome`.
void outcome_absorb(Outcome *outcome, Outcome *part);

// Whether something that was asked for could not be done.
bool outcome_has_failure(const Outcome *outcome);
