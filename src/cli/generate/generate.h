// The man page and the shells' completions, made from the same tables as --help. The files in this
// folder are a program that the build runs; they are no part of dflint.
#pragma once

#include "cli/help.h"

// What an operand, or an option's value, can be completed with.
typedef enum {
    OFFER_NOTHING,
    OFFER_FILES,
    OFFER_CHOICES,
    OFFER_RULE,
    OFFER_RULE_LIST, // rules, groups and "all", with commas between
} Offer;

Offer offer_for_value(const Option *option);
Offer offer_for_operands(const Command *command);

// These add words with spaces between.
void add_command_names(Buffer *out);
void add_option_names(Buffer *out, const Command *command);
void add_choices(Buffer *out, const Option *option);
void add_rule_names(Buffer *out);
void add_group_names(Buffer *out);

// Adds `text` with each of the `special` bytes spelled as the replacement at its index.
void add_replacing(Buffer *out, const char *text, const char *special,
                   const char *const *replacements);

void generate_man_page(Buffer *out);
void generate_bash(Buffer *out);
void generate_zsh(Buffer *out);
void generate_powershell(Buffer *out);
