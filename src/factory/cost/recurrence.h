// When a trigger fires, as its JSON says.
#pragma once

#include "load/resource.h"

typedef enum { EVERY_MINUTE, EVERY_HOUR, EVERY_DAY, EVERY_WEEK, EVERY_MONTH } Frequency;

enum { DAY_HOURS = 24, HOUR_MINUTES = 60, WEEK_DAYS = 7, LONGEST_MONTH = 31, MONTH_WEEKS = 5 };

// A set of the whole numbers from some least one, a bit each.
typedef uint64_t Choices;

typedef struct {
    const Json *json; // NULL for a trigger that waits for events
    Frequency frequency;
    int64_t interval;
    Choices minutes;
    Choices hours;
    Choices week_days;              // from Monday
    Choices month_days;             // from -31; a negative one counts from the month's end
    Choices occurrences[WEEK_DAYS]; // of each day in a month, from -5; 0 is all of them

    bool is_unclear;      // a part is computed, unknown to us, or wrong
    const Json *fault;    // the first value that Azure refuses
    const char *expected; // in its place
} Recurrence;

// The object that has the frequency and the interval; NULL for a trigger that waits for events.
const Json *trigger_recurrence(const Resource *trigger);

bool trigger_is_started(const Resource *trigger);

// Whether it starts as 2024-01-31 does. In any other form, the day and the month may be swapped.
bool is_iso_date(Str text);

Recurrence recurrence_read(const Resource *trigger);

// "every 2 weeks on Monday and Friday at 02:00". It says all that the frequency, the interval and
// the schedule do, and is empty when it cannot.
Str recurrence_words(Arena *arena, Recurrence recurrence);

static inline bool is_chosen(Choices choices, int64_t index) {
    return choices >> index & 1;
}
