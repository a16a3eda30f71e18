#include "factory/cost/schedule.h"

#include "flow/values/calendar.h"

#include <math.h>
#include <stdio.h>
#include <time.h>

enum { DAY_MINUTES = DAY_HOURS * HOUR_MINUTES };
static const double MONTH_DAYS = 365.0 / 12;

// `day` counts from 1, and `week_day` from Monday.
static bool is_chosen_day(const Recurrence *recurrence, int day, int week_day, int length) {
    Choices weeks = recurrence->occurrences[week_day];
    return is_chosen(recurrence->month_days, LONGEST_MONTH + day) ||
           is_chosen(recurrence->month_days, LONGEST_MONTH + day - length - 1) ||
           is_chosen(weeks, MONTH_WEEKS) ||
           is_chosen(weeks, MONTH_WEEKS + 1 + (day - 1) / WEEK_DAYS) ||
           is_chosen(weeks, MONTH_WEEKS - 1 - (length - day) / WEEK_DAYS);
}

// Over the months of a year, each begun on every day of the week.
static double chosen_days_a_month(const Recurrence *recurrence) {
    static const int months_of_length[] = {[28] = 1, [30] = 4, [31] = 7};
    int days = 0;
    for (int length = 28; length <= LONGEST_MONTH; length++)
        for (int first = 0; first < WEEK_DAYS; first++)
            for (int day = 1; day <= length; day++)
                days += months_of_length[length] *
                        is_chosen_day(recurrence, day, (first + day - 1) % WEEK_DAYS, length);
    return days ? days / (12.0 * WEEK_DAYS) : 1;
}

static double days_a_month(const Recurrence *recurrence) {
    double interval = (double)recurrence->interval;
    switch (recurrence->frequency) {
    case EVERY_WEEK:
        return MONTH_DAYS / WEEK_DAYS * fmax(1, __builtin_popcountll(recurrence->week_days)) /
               interval;
    case EVERY_MONTH:
        return chosen_days_a_month(recurrence) / interval;
    case EVERY_DAY:
        return MONTH_DAYS / interval;
    default:
        return MONTH_DAYS;
    }
}

// What the schedule leaves out comes from the start time, for which 00:00 stands here.
static bool fires_at(const Recurrence *recurrence, int hour, int minute) {
    bool is_finer = recurrence->frequency <= EVERY_HOUR || recurrence->minutes;

    int64_t minute_step =
        recurrence->frequency == EVERY_MINUTE ? recurrence->interval : HOUR_MINUTES;
    return (recurrence->hours ? is_chosen(recurrence->hours, hour) : is_finer || !hour) &&
           (recurrence->minutes ? is_chosen(recurrence->minutes, minute)
                                : minute % minute_step == 0);
}

static void add_gap(Arena *arena, Schedule *schedule, double minutes) {
    for (size_t i = 0; i < schedule->gaps.count; i++) {
        if (schedule->gaps.items[i].minutes == minutes) {
            schedule->gaps.items[i].share++;
            return;
        }
    }
    VEC_PUSH(arena, schedule->gaps, (Gap){minutes, 1});
}

static void expand(Arena *arena, Schedule *schedule) {
    const Recurrence *recurrence = &schedule->recurrence;
    double days = days_a_month(recurrence);
    if (recurrence->frequency <= EVERY_HOUR && !recurrence->hours && !recurrence->minutes) {
        double gap =
            (double)recurrence->interval * (recurrence->frequency == EVERY_HOUR ? HOUR_MINUTES : 1);
        schedule->runs_per_month = days * DAY_MINUTES / gap;
        add_gap(arena, schedule, gap);
        return;
    }
    // The same times come round every few hours, or else on each day that it fires.
    bool is_hourly = recurrence->frequency == EVERY_HOUR && !recurrence->hours;
    double rounds = is_hourly ? days * DAY_HOURS / (double)recurrence->interval : days;
    int first = -1;
    int last = 0;
    double count = 0;
    for (int time = 0; time < (is_hourly ? HOUR_MINUTES : DAY_MINUTES); time++) {
        if (!fires_at(recurrence, time / HOUR_MINUTES, time % HOUR_MINUTES))
            continue;
        if (count++ > 0)
            add_gap(arena, schedule, time - last);
        first = first < 0 ? time : first;
        last = time;
    }
    // From one round's last firing to the next one's first, on average.
    add_gap(arena, schedule, DAY_MINUTES * MONTH_DAYS / rounds - (last - first));
    for (size_t i = 0; i < schedule->gaps.count; i++)
        schedule->gaps.items[i].share /= count;
    // An interval that does not divide an hour does not begin anew in each chosen hour.
    if (recurrence->frequency == EVERY_MINUTE && !recurrence->minutes)
        count =
            __builtin_popcountll(recurrence->hours) * HOUR_MINUTES / (double)recurrence->interval;
    schedule->runs_per_month = rounds * count;
}

// By the day: a few hours between time zones do not matter here.
static bool is_past(Str end) {
    Civil today;
    if (!is_iso_date(end) || !instant_civil((int64_t)time(NULL) * 1000, &today))
        return false;
    char text[32];
    snprintf(text, sizeof text, "%04d-%02d-%02d", today.year, today.month, today.day);
    return str_compare(end, str(text)) < 0;
}

Schedule trigger_schedule(Arena *arena, const Resource *trigger) {
    Schedule schedule = {recurrence_read(trigger), trigger_is_started(trigger),
                         .runs_per_month = NAN};
    schedule.has_ended = is_past(json_text(json_get(schedule.recurrence.json, "endTime")));
    if (schedule.recurrence.json && !schedule.recurrence.is_unclear)
        expand(arena, &schedule);
    return schedule;
}
