#include "review/severity_counts.h"

bool add_severity_counts(Buffer *out, const size_t counts[SEVERITY_ERROR + 1], const char *lead,
                         const char *separator) {
    size_t start = out->length;
    for (Severity severity = SEVERITY_ERROR; severity > SEVERITY_OFF; severity--)
        if (counts[severity])
            buffer_format(out, "%s%zu %s%s", out->length > start ? separator : lead,
                          counts[severity], severity_name(severity), plural(counts[severity]));
    return out->length > start;
}
