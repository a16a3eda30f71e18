// The words that announce a secret, such as "password" and "Bearer". Every byte that dflint reads
// passes through this search, and only text in which it finds one is looked at any further.
#pragma once

#include "base/str.h"

typedef enum {
    LABEL_NONE,
    LABEL_PASSWORD,    // whose value a person may have chosen
    LABEL_KEY,         // a key, token or secret, whose value is generated
    LABEL_SCHEME,      // "Basic" or "Bearer"
    LABEL_URL,         // the "://" before "user:password@" or "token@"
    LABEL_WEBHOOK,     // an address whose path is the secret
    LABEL_LOGIN,       // what comes before Oracle's "user/password@"
    LABEL_PROGRAM,     // such as curl, whose options may be labels
    LABEL_OPTION,      // one of those; the search below does not find it
    LABEL_SECURE_TYPE, // "SecureString"
    LABEL_SHAPE,       // no word, but the marker of a key in shape.h
    LABEL_ESCAPE,      // a character written as \uXXXX, which may be part of any of these
} LabelKind;

typedef struct {
    LabelKind kind;
    Span span; // the whole word; without a label, the end of the text
} Label;

// What ends a URL's user, or its host.
#define AUTHORITY_ENDS ":/;?\" \n"

// The first label from `from` on. `text` may still have JSON's escapes.
Label secret_label_next(Str text, size_t from);
