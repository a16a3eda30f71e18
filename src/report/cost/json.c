#include "report/cost/cost.h"
#include "report/place_lines.h"

#include <math.h>

static json_t *figure(double number) {
    return isnan(number) ? json_null() : json_real(round(number * 10) / 10);
}

static json_t *with_hours(json_t *object, const Bill *bill, double hours) {
    json_object_set_new(object, "vcore_hours", figure(hours));
    if (bill->price > 0)
        json_object_set_new(object, "money",
                            isnan(hours) ? json_null()
                                         : json_real(round(hours * bill->price * 100) / 100));
    return object;
}

static json_t *trigger_json(const Bill *bill, const TriggerBill *trigger) {
    const Firing *firing = trigger->estimate.firing;
    double firings = firing->schedule.runs_per_month;
    return with_hours(
        json_pack("{so sb sb so so sI sI so so so so so sb}", "name",
                  json_of_text(firing->trigger->name), "started", firing->schedule.is_started,
                  "ended", firing->schedule.has_ended, "schedule",
                  json_of_optional(recurrence_words(bill->arena, firing->schedule.recurrence)),
                  "runs_per_month", figure(firings), "flow_runs", (json_int_t)firing->flow_runs,
                  "longest_chain", (json_int_t)trigger->chain, "chain_minutes",
                  figure(trigger->minutes), "most_cores", json_integer(trigger->most_cores),
                  "cold_starts", figure(trigger->estimate.cold_starts * firings),
                  "idle_vcore_hours", figure(trigger->estimate.idle_hours * firings),
                  "vcore_hours_per_firing", figure(trigger->estimate.hours), "measured",
                  firing->runs.count && trigger->measured_runs == firing->runs.count),
        bill, trigger->hours);
}

static json_t *flow_json(const Bill *bill, const FlowBill *flow) {
    return with_hours(
        json_pack("{so so sI so so so so sb sb}", "name", json_of_text(flow->name),
                  "runs_per_month", figure(flow->started.runs), "most_cores",
                  (json_int_t)flow->most_cores, "cold_starts", figure(flow->started.cold_starts),
                  "idle_vcore_hours", figure(flow->started.idle_hours), "stopped_runs_per_month",
                  figure(flow->dormant.runs), "stopped_vcore_hours", figure(flow->dormant.hours),
                  "runs_on_events", flow->has_event, "measured", flow->is_measured),
        bill, flow->started.hours);
}

static json_t *place_json(PlaceLines *lines, Place place) {
    return json_pack("{so sI}", "path", json_of_text(place.document->file->path), "line",
                     (json_int_t)line_of_place(lines, place));
}

json_t *bill_json(const Bill *bill) {
    json_t *json = with_hours(json_pack("{s[] s[] s[] s[] s[] s[] so}", "assumptions", "triggers",
                                        "flows", "savings", "stopped_savings", "advice",
                                        "stopped_vcore_hours", figure(bill->total.dormant)),
                              bill, bill->total.started);
    VEC_EACH (Str, text, bill->assumptions)
        json_array_append_new(json_object_get(json, "assumptions"), json_of_text(text));
    for (size_t i = 0; i < bill->triggers.count; i++)
        json_array_append_new(json_object_get(json, "triggers"),
                              trigger_json(bill, &bill->triggers.items[i]));
    VEC_EACH (const FlowBill *, flow, bill->flows)
        json_array_append_new(json_object_get(json, "flows"), flow_json(bill, flow));
    PlaceLines lines = {bill->arena};
    VEC_EACH (Saving, saving, bill->savings) {
        json_t *entry = with_hours(place_json(&lines, saving.place), bill, saving.hours);
        json_object_update_new(entry, json_pack("{ss so ss sb}", "rule", saving.rule, "message",
                                                json_of_message(saving.message), "fix",
                                                saving.remedy, "measured", saving.is_measured));
        json_array_append_new(
            json_object_get(json, saving.is_started ? "savings" : "stopped_savings"), entry);
    }
    VEC_EACH (Advice, advice, bill->advice) {
        json_t *entry = place_json(&lines, advice.place);
        json_object_set_new(entry, "message", json_of_message(advice.text));
        json_array_append_new(json_object_get(json, "advice"), entry);
    }
    return json;
}
