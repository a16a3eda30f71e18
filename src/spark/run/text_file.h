// A user's text file, copied for Spark a piece at a time: as UTF-8, with no byte-order mark.
#pragma once

#include "base/platform.h"

// From `foreign_line`, the first that is not UTF-8, bytes are copied as they are. It is 0 when
// there is none. Spark expects one kind of line ending, so CRLF becomes LF unless `keeps_returns`.
// Returns what went wrong, or NULL.
const char *text_file_copy(const char *path, size_t skipped_lines, bool keeps_returns, FILE *copy,
                           size_t *foreign_line);
