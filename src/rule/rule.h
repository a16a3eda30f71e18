// What a rule is, and all that it needs to report. docs/development.md walks through one.
#pragma once

#include "base/matcher.h"
#include "factory/analysis.h"
#include "factory/calls.h"
#include "rewrite/json_edit.h"
#include "rewrite/step_edit.h"
#include "rule/finding.h"

typedef enum {
    GROUP_CORRECTNESS,
    GROUP_SECURITY,
    GROUP_SUSPICIOUS,
    GROUP_PERFORMANCE,
    GROUP_COST,
    GROUP_STYLE,
    GROUP_COUNT,
} Group;

// What a finding leads to, the worst first.
typedef enum {
    HARM_OF_GROUP,
    HARM_BROKEN,
    HARM_LEAKED,
    HARM_WRONG_DATA,
    HARM_DOUBTFUL, // a note that something may be broken
    HARM_COST,
    HARM_STYLE,
} Harm;

typedef enum { FIXES_NONE, FIXES_UNSAFE, FIXES_SAFE_OR_UNSAFE } FixAvailability;

typedef struct Marker Marker;

typedef enum { OPTION_PATTERN, OPTION_NUMBER } OptionType;

// What a config may set for the rule, beside its severity.
typedef struct {
    const char *name; // NULL ends the list
    OptionType type;
    const char *description;
} RuleOption;

typedef struct {
    bool is_set;
    Str text;
    double number;
    const Regex *pattern;
} OptionValue;

#define NODE_KIND(kind) ((uint32_t)1 << (kind))

// A rule sets the callbacks that it needs. They run on any thread and keep no state.
struct Rule {
    const char *name;
    Group group;
    Severity severity;        // when it differs from the group's
    Harm harm;                // likewise
    bool is_seldom_mended;    // by docs/precision.md, so it ranks lower
    bool is_opt_in;           // off unless it is named, or "all" is selected
    bool marks_unused;        // editors fade what it reports
    bool reads_whole_factory; // too slow for every key, so editors run it when typing stops
    FixAvailability fixes;
    bool fix_discards_work;  // so it is applied only when --select names the rule
    const char *consequence; // what goes wrong, in a sentence

    const RuleOption *options;

    void (*check_document)(Check *check, const Document *document);
    void (*check_resource)(Check *check, const Resource *resource); // not a broken one
    void (*check_flow)(Check *check, const Flow *flow);
    void (*check_activity)(Check *check, const Activity *activity); // active ones only
    void (*check_run)(Check *check, const FlowRun *run);
    void (*check_formula)(Check *check, const Formula *formula); // not in an inactive activity
    void (*check_call)(Check *check, const Call *call);
    void (*check_marker)(Check *check, const Marker *marker); // after all the other rules

    StepKinds steps;
    void (*check_step)(Check *check, const Step *step);

    uint32_t nodes; // NODE_KIND bits; called for those nodes in every expression of every step
    void (*check_node)(Check *check, const Step *step, const Node *node);
};

// A rule's view of the run.
struct Check {
    Arena *arena; // for text and fixes; it lives as long as the findings
    const Analysis *analysis;
    const Resource *resource; // that is being checked, or NULL
    Expression expression;    // that holds the node, in check_node
    const Rule *rule;
    const OptionValue *options; // of that rule, from the config; may be NULL
    Findings findings;
};

// Its own severity, or its group's.
Severity rule_severity(const Rule *rule);
const char *group_name(Group group);

// One of the rule's own options; all zero when the config does not set it.
OptionValue rule_option(const Check *check, const char *name);

// The message is one lower-case line without a full stop. If it does not name the place's step,
// that is added.
Finding *report(Check *check, Place place, const char *format, ...) PRINTF_LIKE(3);

// For a rule's check_document, check_flow or check_formula: reports the problems of one kind.
void report_document_problem(Check *check, const Document *document, ProblemKind kind);
void report_flow_problems(Check *check, const Flow *flow, ProblemKind kind);
void report_formula_problems(Check *check, const Formula *formula, ProblemKind kind);

// "name", with its quotes, and cut short if it is absurdly long.
const char *quote(Check *check, Str name);

// sort "ByCustomer"
const char *describe_step(Check *check, const Step *step);

// The node's script on one line, cut short, without quotes.
const char *describe_node(Check *check, const Step *step, const Node *node);

// The same for the embedded text at a place.
const char *describe_text(Check *check, Place place);

// activity "Load", and dataset "Orders" for source "In"
const char *describe_caller(Check *check, const Call *call);
const char *describe_callee(Check *check, const Call *call);

// table "dbo.Orders"; sink "Out" of data flow "Orders", or activity "Load"
const char *describe_data(Check *check, DataName data);
const char *describe_user(Check *check, const DataUse *use);
