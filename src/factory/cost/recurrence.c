#include "factory/cost/recurrence.h"

#include "base/buffer.h"

enum { LISTED_TIMES = 6, SHORTEST_WINDOW_MINUTES = 5 };

static const char *const frequencies[] = {"minute", "hour", "day", "week", "month"};
static const char *const week_days[WEEK_DAYS] = {"Monday", "Tuesday",  "Wednesday", "Thursday",
                                                 "Friday", "Saturday", "Sunday"};

typedef struct {
    const Resource *trigger;
    Recurrence read;
} Reader;

const Json *trigger_recurrence(const Resource *trigger) {
    const Json *recurrence = json_get(trigger->settings, "recurrence");
    return recurrence                                 ? recurrence
           : json_get(trigger->settings, "frequency") ? trigger->settings
                                                      : NULL;
}

bool trigger_is_started(const Resource *trigger) {
    return setting_is(resource_setting(trigger, json_get(trigger->properties, "runtimeState")),
                      "Started");
}

bool is_iso_date(Str text) {
    static const char form[] = "0000-00-00";
    bool fits = text.length >= strlen(form);
    for (size_t i = 0; fits && form[i]; i++)
        fits = form[i] == '-' ? text.bytes[i] == '-' : is_digit(text.bytes[i]);
    return fits;
}

// What a template's parameter decides is unclear, but no fault.
static void refuse(Reader *reader, const Json *json, const char *expected) {
    reader->read.is_unclear = true;
    if (reader->read.fault || resource_setting(reader->trigger, json).state == SETTING_DYNAMIC)
        return;
    reader->read.fault = json;
    reader->read.expected = expected;
}

static int64_t read_number(Reader *reader, const Json *json, int64_t least, int64_t most,
                           const char *expected) {
    int64_t number = 0;
    Str text = json_text(json);
    // Some tools write every number with a fraction.
    text.length -= name_ends_with(text, ".0") ? strlen(".0") : 0;
    if (str_to_integer(text, &number) && number >= least && number <= most &&
        (number || least >= 0))
        return number;
    refuse(reader, json, expected);
    return least;
}

static int read_word(Reader *reader, const Json *json, const char *const *words, int count,
                     const char *expected) {
    for (int i = 0; i < count; i++)
        if (name_is(json_text(json), words[i]))
            return i;
    refuse(reader, json, expected);
    return 0;
}

static int read_week_day(Reader *reader, const Json *json) {
    return read_word(reader, json, week_days, WEEK_DAYS, "a day from Monday to Sunday");
}

static void read_entry(Reader *reader, Str list, const Json *json) {
    Recurrence *read = &reader->read;
    if (name_is(list, "minutes")) {
        read->minutes |= (Choices)1
                         << read_number(reader, json, 0, HOUR_MINUTES - 1, "a minute from 0 to 59");
    } else if (name_is(list, "hours")) {
        read->hours |=
            (Choices)1 << read_number(reader, json, 0, DAY_HOURS - 1, "an hour from 0 to 23");
    } else if (name_is(list, "weekDays")) {
        read->week_days |= (Choices)1 << read_week_day(reader, json);
    } else if (name_is(list, "monthDays")) {
        read->month_days |=
            (Choices)1 << (LONGEST_MONTH + read_number(reader, json, -LONGEST_MONTH, LONGEST_MONTH,
                                                       "a day from 1 to 31, or from -1 to -31"));
    } else if (name_is(list, "monthlyOccurrences") && json_get(json, "day")) {
        const Json *rank = json_get(json, "occurrence");
        int64_t week = rank ? read_number(reader, rank, -MONTH_WEEKS, MONTH_WEEKS,
                                          "a week from 1 to 5, or from -1 to -5")
                            : 0;
        read->occurrences[read_week_day(reader, json_get(json, "day"))] |= (Choices)1
                                                                           << (MONTH_WEEKS + week);
    } else {
        read->is_unclear = true;
    }
}

static void read_schedule(Reader *reader, const Json *schedule) {
    if (schedule && schedule->kind != VALUE_OBJECT && schedule->kind != VALUE_NULL)
        refuse(reader, schedule, "an object");
    JSON_EACH (list, json_is(schedule, VALUE_OBJECT) ? schedule : NULL) {
        if (list->kind != VALUE_ARRAY && list->kind != VALUE_NULL)
            reader->read.is_unclear = true;
        JSON_EACH (json, list->kind == VALUE_ARRAY ? list : NULL)
            read_entry(reader, json_key(list), json);
    }
}

Recurrence recurrence_read(const Resource *trigger) {
    Reader reader = {trigger, {trigger_recurrence(trigger), .interval = 1}};
    const Json *json = reader.read.json;
    const Json *frequency = json_get(json, "frequency");
    const Json *interval = json_get(json, "interval");
    if (!json)
        return reader.read;
    if (frequency)
        reader.read.frequency =
            (Frequency)read_word(&reader, frequency, frequencies, COUNT_OF(frequencies),
                                 "Minute, Hour, Day, Week or Month");
    else
        refuse(&reader, json, "an object with a frequency");
    if (interval)
        reader.read.interval =
            read_number(&reader, interval, 1, INT32_MAX, "a whole number from 1");
    if (interval && name_is(trigger->type, "TumblingWindowTrigger") && !reader.read.is_unclear &&
        reader.read.frequency == EVERY_MINUTE && reader.read.interval < SHORTEST_WINDOW_MINUTES) {
        reader.read.fault = interval;
        reader.read.expected = "at least 5 minutes, for a tumbling window";
    }
    read_schedule(&reader, json_get(json, "schedule"));
    return reader.read;
}

static const char *before_item(Choices choices, int index, const char *lead) {
    bool is_first = !(choices & (((Choices)1 << index) - 1));
    return is_first ? lead : choices >> index == 1 ? " and " : ", ";
}

static void add_numbers(Buffer *text, const char *one, const char *several, Choices choices,
                        int least) {
    for (int i = 0; i < 64; i++)
        if (is_chosen(choices, i))
            buffer_format(text, "%s%d",
                          before_item(choices, i, choices & (choices - 1) ? several : one),
                          least + i);
}

static void add_days(Buffer *text, Recurrence recurrence) {
    static const char *const ranks[] = {"the fifth last",  "the fourth last", "the third last",
                                        "the second last", "the last",        "every",
                                        "the first",       "the second",      "the third",
                                        "the fourth",      "the fifth"};
    for (int day = 0; day < WEEK_DAYS; day++)
        if (is_chosen(recurrence.week_days, day))
            buffer_format(text, "%s%s", before_item(recurrence.week_days, day, " on "),
                          week_days[day]);
    if (recurrence.month_days == (Choices)1 << (LONGEST_MONTH - 1))
        buffer_print(text, " on the last day");
    else
        add_numbers(text, " on day ", " on days ", recurrence.month_days, -LONGEST_MONTH);
    const char *lead = " on ";
    for (int day = 0; day < WEEK_DAYS; day++) {
        for (int rank = 0; rank < (int)COUNT_OF(ranks); rank++) {
            if (!is_chosen(recurrence.occurrences[day], rank))
                continue;
            buffer_format(text, "%s%s %s", lead, ranks[rank], week_days[day]);
            lead = " and ";
        }
    }
}

// What the schedule leaves out comes from the start time, but minutes alone mean every hour.
static void add_times(Buffer *text, Recurrence recurrence) {
    Choices hours = recurrence.hours;
    Choices minutes = recurrence.minutes;
    Str start = json_text(json_get(recurrence.json, "startTime"));
    size_t at = strlen("2024-01-01T");
    int64_t hour = 0;
    int64_t minute = 0;
    if (recurrence.frequency >= EVERY_DAY && !minutes && is_iso_date(start) &&
        start.length >= at + 5 && str_to_integer(str_slice(start, at, at + 2), &hour) &&
        hour >= 0 && hour < DAY_HOURS &&
        str_to_integer(str_slice(start, at + 3, at + 5), &minute) && minute >= 0 &&
        minute < HOUR_MINUTES) {
        minutes = (Choices)1 << minute;
        hours = hours ? hours : (Choices)1 << hour;
    }
    int count = __builtin_popcountll(hours) * __builtin_popcountll(minutes);
    if (count && count <= LISTED_TIMES) {
        for (int time = 0, listed = 0; time < DAY_HOURS * HOUR_MINUTES; time++)
            if (is_chosen(hours, time / HOUR_MINUTES) && is_chosen(minutes, time % HOUR_MINUTES))
                buffer_format(text, "%s%02d:%02d",
                              !listed++         ? " at "
                              : listed == count ? " and "
                                                : ", ",
                              time / HOUR_MINUTES, time % HOUR_MINUTES);
        return;
    }
    add_numbers(text, " at minute ", " at minutes ", minutes, 0);
    add_numbers(text, " in hour ", " in hours ", hours, 0);
    if (minutes && !hours && recurrence.frequency >= EVERY_DAY)
        buffer_print(text, " of every hour");
}

Str recurrence_words(Arena *arena, Recurrence recurrence) {
    if (!recurrence.json || recurrence.is_unclear)
        return (Str){0};
    Buffer text = {0};
    buffer_print(&text, "every ");
    if (recurrence.interval > 1)
        buffer_format(&text, "%lld ", (long long)recurrence.interval);
    buffer_format(&text, "%s%s", frequencies[recurrence.frequency],
                  plural((size_t)recurrence.interval));
    add_days(&text, recurrence);
    add_times(&text, recurrence);
    return buffer_finish(&text, arena);
}
