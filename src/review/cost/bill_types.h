// What `dflint cost` works out: a month of each trigger and data flow, and what could be saved.
#pragma once

#include "policy/policy.h"
#include "review/cost/timings.h"
#include "rule/finding.h"

// Figures are for a month, and are NAN where the trigger has no schedule to give them.
typedef struct {
    Estimate estimate; // of one firing
    double hours;
    double chain; // of data flow runs, and its minutes
    double minutes;
    int64_t most_cores;
    size_t measured_runs; // of the firing's data flow activities
} TriggerBill;

typedef struct {
    double runs;
    double cold_starts;
    double idle_hours;
    double hours;
} Usage;

typedef struct {
    Str name;
    Usage started;
    Usage dormant; // if the stopped and ended schedules ran
    int64_t most_cores;
    bool is_measured; // in all its activities
    bool has_event;
} FlowBill;

typedef struct {
    const char *rule;
    Place place;
    const char *message;
    const char *remedy;
    double hours;
    bool is_started;
    bool is_measured;
} Saving;

typedef VEC(Saving) Savings;

typedef struct {
    Place place;
    const char *text;
} Advice;

typedef struct {
    Arena *arena;
    double minutes; // of a run that was not measured
    double price;   // of a vCore-hour; 0 for none
    Timings timings;
    const Policy *policy; // of the factory that is being added; NULL for no savings

    VEC(TriggerBill) triggers; // the dearest first, as are the next two
    VEC(FlowBill *) flows;
    Savings savings; // those of started triggers first
    VEC(Advice) advice;
    StrVec assumptions;
    MonthlyHours total;
    StrVec unread;          // files that do not parse, and that the estimate needs
    size_t unreached_flows; // that a pipeline runs, but no trigger in view
} Bill;
