// The filter that all output passes through. Every file that is read adds its secrets, and the
// filter masks whatever can be recognised of them, in any of the escapes that dflint writes. So a
// rule or a command may quote users' text without a thought for secrets.
#pragma once

#include "base/buffer.h"
#include "syntax/secrets/secrets.h"

// Ready for use when zeroed.
typedef struct {
    uint64_t *entries;
    size_t count;
    size_t capacity;
} Redactor;

void redactor_learn(Redactor *redactor, const Secrets *secrets);
void redactor_release(Redactor *redactor);

// Puts a "*" for each byte that it masks. Returns whether there was any.
bool redactor_mask(const Redactor *redactor, char *bytes, size_t length);

// The program has one redactor of its own. Any thread may add to it.
void redaction_learn(const Secrets *secrets);

// Finds the secrets of a text that was just read, and adds them.
Secrets secrets_learn(Arena *arena, Str text, bool is_script);

// The rest is for when no other thread runs.
void redaction_forget(void);
bool redact(Buffer *text);

// A masked copy, which ends in a NUL, or else `text` itself.
Str redacted(Arena *arena, Str text);

// For text that must stay exact, and so is left out instead.
bool would_be_redacted(Str text);
