// The help and the fix that several rules share, so that each is judged safe in one place.
#pragma once

#include "rule/rule.h"

void offer_to_remove_partitioning(Check *check, Finding *finding, const Step *step);
void offer_to_remove_sort(Check *check, Finding *finding, const Step *sort);
// `value` is script, such as "'auto'".
void offer_to_set_broadcast(Finding *finding, const Step *step, const char *value);

// `level` is "Coarse" or "None". The finding has its help already.
void offer_to_lower_logging(Check *check, Finding *finding, const FlowRun *run, const char *level);
