// Counts of findings in words.
#pragma once

#include "base/buffer.h"
#include "rule/rule.h"

// Adds `lead` and "1 error, 2 notes". Without any finding it adds nothing, and returns false.
bool add_severity_counts(Buffer *out, const size_t counts[SEVERITY_ERROR + 1], const char *lead,
                         const char *separator);
