// Which findings the user wants to hear of, and how loudly: the flags, the config, the markers and
// the baseline, worked out for one root.
#pragma once

#include "policy/baseline.h"
#include "policy/config.h"

// What the command line says. All zero means the defaults.
typedef struct {
    Selection selection;
    Severity fail_on;
    Str config_path;
    Str config_text;  // in place of any file
    bool is_isolated; // look for no config
    Str baseline_path;
    bool skips_baseline;
} Flags;

// The rules and severities for one file.
typedef struct {
    RuleSet rules;
    Severity severities[MAX_RULES]; // SEVERITY_OFF leaves a rule's own
} Levels;

typedef struct {
    const Config *config;  // may be NULL
    RuleSet rules;         // those that some file needs
    const Levels **levels; // by file index; NULL for an excluded file
    bool *is_checked;      // by file index: selected, and not excluded
    Severity fail_on;
    const Baseline *baseline; // may be NULL
    BaselineEntries entries;  // of this root
    Known recorded;           // in the baseline
    Known at_base;            // in the base revision
    RuleSet named;            // by --select itself, not through a group
} Policy;

// Reads each config and baseline once. Set `flags` and zero the rest. One thread at a time.
typedef struct {
    const Flags *flags;
    Arena arena;
    Map configs_by_path;
    Map baselines;
    VEC(Config *) configs;
} PolicyLoader;

// Where the root's config could be, nearest first.
StrVec config_candidates(Arena *arena, const Root *root);

// Returns what is wrong with the config or baseline, or NULL.
const char *policy_load(PolicyLoader *loader, const Root *root, Policy *policy);
void policy_loader_release(PolicyLoader *loader);

// Whether the rule is on for that file of the policy's root.
bool policy_wants(const Policy *policy, const Rule *rule, const InputFile *file);

// Copies of the findings that are to be reported, with their final severities. Those that the
// policy already knows are marked, not dropped.
Findings policy_select(Arena *arena, const Policy *policy, Findings findings);

// A fix that discards someone's work is applied only when --select names its rule.
bool policy_holds_back_fix(const Policy *policy, const Rule *rule);

// The baseline's entries that claim more findings than there are. `findings` are a whole root's.
BaselineEntries policy_stale_entries(Arena *arena, const Policy *policy, Findings findings);
