// A profile for people: the flow, the time, the bottleneck and what to do, then the detail.
#include "report/profile/profile.h"
#include "report/terminal.h"

#include <math.h>

enum { TEXT_WIDTH = 92 };

static void print_heading(const Report *report, const char *heading) {
    buffer_add_byte(report->out, '\n');
    print_styled(report, STYLE_BOLD, str(heading));
    buffer_add_byte(report->out, '\n');
}

static void print_between(const Report *report, const char *before, Str name, const char *after) {
    buffer_print(report->out, before);
    print_styled(report, STYLE_PLAIN, name);
    buffer_print(report->out, after);
}

static void print_paragraph(const Report *report, const char *lead, Str text) {
    buffer_print(report->out, lead);
    print_wrapped(report, text, strlen(lead), TEXT_WIDTH);
    buffer_add_byte(report->out, '\n');
}

static void print_list(const Report *report, const char *heading, StrVec items) {
    if (items.count)
        print_heading(report, heading);
    VEC_EACH (Str, item, items)
        print_paragraph(report, "  - ", item);
}

static void print_identity(const Report *report, const Profile *profile, Str searched) {
    const MeasuredRun *run = profile->run;
    if (run->activity.length) {
        print_between(report, "Activity \"", run->activity, "\"");
        if (run->pipeline.length)
            print_between(report, " of pipeline \"", run->pipeline, "\"");
        print_between(report, run->status.length ? ": " : "", run->status, "\n");
    }
    if (!profile->match.flows.count)
        print_between(report, "No data flow under \"", searched,
                      "\" matches this run, so there are no findings.\n"
                      "Name the factory's folder after the run's file.\n");
    else if (!profile->flow)
        buffer_format(report->out,
                      "%u data flows match this run. For findings, name one's file after the "
                      "run's:\n",
                      profile->match.flows.count);
    VEC_EACH (MatchedFlow, flow, profile->match.flows) {
        print_between(report, profile->flow ? "Data flow \"" : "  \"", flow.name, "\"");
        print_between(report, " in ", flow.path, "\n");
    }
    if (profile->flow && profile->match.fit == FIT_CHANGED)
        buffer_print(report->out, "It is the closest match: its steps differ from the run's.\n");
}

static void print_rows(const Report *report, const char *before, double rows, const char *after,
                       Str name) {
    buffer_print(report->out, before);
    print_count(report, rows, 0);
    buffer_print(report->out, rows == 1 ? " row" : " rows");
    print_between(report, after, name, "");
}

static void print_totals(const Report *report, const Profile *profile) {
    buffer_format(report->out, "  %-13s%36s", "total", duration_text(profile->timing.total).text);
    if (!isnan(profile->run->core_hours))
        buffer_format(report->out, "       %.2f core-hours billed", profile->run->core_hours);
    buffer_add_byte(report->out, '\n');
}

static void print_row_counts(const Report *report, const MeasuredRun *run) {
    if (run->sinks.count)
        print_heading(report, "Rows");
    VEC_EACH (MeasuredSink, sink, run->sinks) {
        if (isnan(sink.rows))
            print_between(report, "  unknown for ", sink.name, "");
        else
            print_rows(report, "  ", sink.rows, " written to ", sink.name);
        VEC_EACH (MeasuredSource, source, sink.sources)
            if (!isnan(source.rows))
                print_rows(report, "\n    ", source.rows, " read from ", source.name);
        buffer_add_byte(report->out, '\n');
    }
}

static void print_details_of(const Report *report, Str step, MeasuredDetails details,
                             size_t *printed) {
    VEC_EACH (MeasuredDetail, detail, details) {
        if (!(*printed)++)
            print_heading(report, "Work around reading and writing");
        buffer_format(report->out, "  %11s", duration_text(detail.time).text);
        print_between(report, "  ", detail.key, "");
        print_between(report, " of ", step, "\n");
    }
}

static void print_details(const Report *report, const MeasuredRun *run) {
    size_t printed = 0;
    VEC_EACH (MeasuredSink, sink, run->sinks) {
        VEC_EACH (MeasuredSource, source, sink.sources)
            print_details_of(report, source.name, source.details, &printed);
        print_details_of(report, sink.name, sink.details, &printed);
    }
}

static void print_bottleneck(const Report *report, const Timing *timing) {
    const TimedPart *part = timing->bottleneck;
    buffer_add_byte(report->out, '\n');
    print_styled(report, STYLE_BOLD, str("Bottleneck: "));
    if (!part) {
        buffer_print(report->out, "unknown; the run records no time for any sink\n");
        return;
    }
    print_styled(report, STYLE_WARNING, str(phase_name(part->phase)));
    buffer_print(report->out, " (");
    print_part(report, part);
    buffer_format(report->out, "), %.0f%% of the time\n", part->time / timing->total * 100);
    if (part->stage && part->stage->slowest_partition > 0)
        buffer_format(report->out, "  Its slowest partition took %s.\n",
                      duration_text(part->stage->slowest_partition).text);
    if (part->phase == PHASE_WRITING && part->sink->post_time > 0)
        buffer_format(report->out, "  Post-processing, such as merging files, took %s of that.\n",
                      duration_text(part->sink->post_time).text);
    for (Phase phase = 0; phase < PHASE_COUNT; phase++)
        if (timing->phase_times[phase] > timing->phase_times[part->phase])
            buffer_format(report->out, "  Added up, the %s parts take longer: %s.\n",
                          phase_name(phase), duration_text(timing->phase_times[phase]).text);
}

static void print_findings(const Report *report, const char *heading, Diagnostics findings,
                           bool with_help) {
    if (findings.count)
        print_heading(report, heading);
    VEC_EACH (const Diagnostic *, finding, findings) {
        buffer_print(report->out, "  ");
        print_one_line(report, finding);
        Str help = str(with_help && finding->help ? finding->help : "");
        if (help.length)
            print_paragraph(report, "    help: ", str_next_field(&help, '\n'));
        // The further lines are script, to be copied as they stand.
        while (help.length)
            print_between(report, "            ", str_next_field(&help, '\n'), "\n");
    }
}

static void print_profile(const Report *report, const Profile *profile, Str searched) {
    print_identity(report, profile, searched);
    if (profile->timing.parts.count) {
        print_heading(report, "Where the time went");
        print_time_chart(report, &profile->timing);
        print_totals(report, profile);
    }
    const TimedPart *bottleneck = profile->timing.bottleneck;
    print_bottleneck(report, &profile->timing);
    if (profile->flow && bottleneck && !profile->bottleneck_findings.count &&
        (bottleneck->steps.count || !bottleneck->sink))
        buffer_print(report->out, "  No rule finds waste there.\n");
    print_findings(report, "Findings on the bottleneck", profile->bottleneck_findings, true);
    print_list(report, "What to try", profile->advice);
    print_findings(report, "Other findings on speed and cost", profile->other_findings, false);
    print_details(report, profile->run);
    print_row_counts(report, profile->run);
    if (profile->partitioned_steps.count) {
        print_heading(report, "Partitions");
        print_partition_table(report, profile->partitioned_steps);
    }
    print_list(report, "Missing from this run", profile->gaps);
}

void write_profiles_as_text(const Report *report, Profiles profiles, Str searched) {
    VEC_EACH (Profile, profile, profiles) {
        if (profiles.count > 1)
            buffer_format(report->out, "%s=== Run %zu of %u ===\n", profile_index ? "\n" : "",
                          profile_index + 1, profiles.count);
        print_profile(report, &profile, searched);
    }
}
