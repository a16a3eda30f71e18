#include "rule/rule.h"

// The line's bytes are copied from the file, so that it keeps its escapes.
static void add_line(Buffer *out, const Flow *flow, Span line) {
    const TextMap *map = &flow->text.map;
    Str text = str_span(map->text, line);
    buffer_add_byte(out, '"');
    // A template would take the line for an expression.
    if (flow->resource->template && str_starts_with(text, "[") && name_ends_with(text, "]"))
        buffer_add_byte(out, '[');
    buffer_add(out, str_span(map->file_text, text_map_to_file(map, line)));
    buffer_add_byte(out, '"');
}

// The last line break in front of a member, and its indentation. Empty within a line.
static Str break_before(Str file_text, const Json *member) {
    Str space = json_space_before(file_text, member);
    size_t start = space.length;
    while (start && space.bytes[start - 1] != '\n')
        start--;
    if (!start)
        return str("");
    return str_from(space, start - (start > 1 && space.bytes[start - 2] == '\r' ? 2 : 1));
}

static void write_lines(Fix *fix, const Flow *flow, Span key) {
    const TextMap *map = &flow->text.map;
    const Json *settings = flow->resource->settings;
    Str margin = break_before(map->file_text, flow->storage.script);
    Str outer = break_before(map->file_text, settings);
    Str level = outer.length && outer.length < margin.length ? str_from(margin, outer.length)
                                                             : str(margin.length ? "\t" : "");
    Buffer out = {0};
    for (size_t start = 0; start <= map->text.length;) {
        Str rest = str_from(map->text, start);
        size_t end = start + str_next_field(&rest, '\n').length;
        buffer_format(&out, "%c%.*s%.*s", start ? ',' : '[', STR_ARG(margin), STR_ARG(level));
        add_line(&out, flow, span_of(start, end));
        start = end + 1;
    }
    buffer_format(&out, "%.*s]", STR_ARG(margin));
    fix_edit(fix, key, str("\"scriptLines\""));
    fix_edit(fix, flow->storage.script->span, buffer_finish(&out, fix->arena));
    const Json *empty = json_member(settings, str("scriptLines"));
    if (empty)
        json_remove_child(fix, settings, empty);
}

static void check_flow(Check *check, const Flow *flow) {
    const EmbeddedText *text = &flow->text;
    const Json *script = flow->storage.script;
    if (!script || !name_is(json_key(script), "script") || flow->storage.has_script_per_step ||
        text->map.pieces.count != 1 || text->map.pieces.items[0].form != PIECE_STRING ||
        text->map.escapes.raw_white_space || !str_contains(str_trim(text->map.text), "\n"))
        return;
    Place place = at_json(flow->resource, script);
    Str after_quote = str_from(text->map.file_text, place.span.start + 1);
    place.span.end = place.span.start + (uint32_t)str_next_field(&after_quote, '"').length + 2;
    Finding *finding = report(check, place, "the script of %s is saved on one line",
                              quote(check, flow->resource->name));
    finding_help(finding, "Save it as \"scriptLines\", which Git compares line by line.");
    write_lines(finding_fix(finding, PROVED_SAFE, "Write the script as scriptLines"), flow,
                place.span);
}

const Rule rule_one_line_script = {
    .name = "one-line-script",
    .group = GROUP_STYLE,
    .fixes = FIXES_SAFE_OR_UNSAFE,
    .consequence = "Every change shows as the whole script, and any two changes conflict.",
    .check_flow = check_flow,
};
