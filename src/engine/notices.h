// What a check says beside its findings: what it could not read, and what is stale.
#pragma once

#include "engine/outcome.h"

void add_archive_notice(Outcome *outcome, Str path);

// Counts the files that are checked, and names those that could not be read.
void account_for_files(Outcome *outcome, const Inspection *inspection);

// Whether its findings are about text that could not be parsed, and so was not checked or fixed.
bool reports_unparsed_text(const Rule *rule);

void warn_of_unread_parts(Outcome *outcome, const Inspection *inspection, bool prints_findings);
void warn_of_stale_entries(Outcome *outcome, Inspection *inspection);
