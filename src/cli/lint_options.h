// The options that choose rules, for every subcommand that lints.
#pragma once

#include "cli/command.h"
#include "engine/engine.h"

// clang-format off
#define LINT_OPTIONS \
    {"select", "LIST", "Run only these rules or groups, or \"all\"; separate with commas"}, \
    {"extend-select", "LIST", "Run these as well"}, \
    {"ignore", "LIST", "Do not run these"}, \
    {"config", "FILE", "Use this config instead of the nearest " CONFIG_FILE_NAME}, \
    {"isolated", NULL, "Use no config"}, \
    {"jobs", "N", "How many threads to use (default: one a core, up to 8)"}
// clang-format on

// Reads those options, and --fail-on and --baseline where the command has them, and starts the
// threads. Returns what is wrong, or else NULL.
const char *start_linting(const Arguments *arguments, Flags *flags);
