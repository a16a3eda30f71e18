// Whether what follows a label is a secret, going by how it is made up.
#pragma once

#include "syntax/secrets/label.h"

enum { SHORTEST_PASSWORD = 4 };

// How firmly the place of a value says that it is a secret.
typedef enum {
    EVIDENCE_NEARBY,   // it only stands next to the label, or may be the name of a column
    EVIDENCE_ASSIGNED, // it may still be the name of a Key Vault secret
    EVIDENCE_CERTAIN,  // in a connection string, a URL or a SecureString
} Evidence;

typedef enum {
    VERDICT_HARMLESS,
    VERDICT_DOUBTFUL, // masked, but not reported
    VERDICT_REAL,
} Verdict;

Verdict secret_verdict(Str value, LabelKind kind, Evidence evidence);

// Whether it is made of words and numbers, with no other punctuation than names and code have.
bool reads_as_words(Str text);

// Where the host or another setting starts in what follows a value; otherwise its end.
size_t next_setting(Str tail);
