#include "rewrite/json_edit.h"

#include "base/utf8.h"
#include "load/template.h"
#include "syntax/position.h"

static void add_unicode_escape(Buffer *out, uint32_t character, bool upper_case) {
    if (character > 0xffff) {
        add_unicode_escape(out, 0xd800 + ((character - 0x10000) >> 10), upper_case);
        character = 0xdc00 + (character & 0x3ffU);
    }
    buffer_format(out, upper_case ? "\\u%04X" : "\\u%04x", character);
}

void json_escape(Buffer *out, Str text, const EscapeHabits *habits) {
    static const char special[] = "\"\\\n\r\t";
    static const char letters[] = "\"\\nrt";
    static const EscapeHabits plain = {0};
    habits = habits ? habits : &plain;
    for (size_t at = 0; at < text.length;) {
        size_t start = at;
        uint32_t character = utf8_next(text, &at);
        bool is_ascii = character < COUNT_OF(habits->ascii);
        bool by_habit = is_ascii ? habits->ascii[character] : habits->non_ascii;
        const char *escape = is_ascii && character ? strchr(special, (int)character) : NULL;
        if (habits->raw_white_space && is_space(text.bytes[start]))
            buffer_add_byte(out, text.bytes[start]);
        else if (escape && !by_habit)
            buffer_format(out, "\\%c", letters[escape - special]);
        else if (by_habit || character < ' ')
            add_unicode_escape(out, character, habits->upper_case);
        else
            buffer_add(out, str_slice(text, start, at));
    }
}

Str json_quote(Arena *arena, Str text) {
    Buffer out = {0};
    buffer_add_byte(&out, '"');
    json_escape(&out, text, NULL);
    buffer_add_byte(&out, '"');
    return buffer_finish(&out, arena);
}

static Str space_ending_at(Str text, size_t end) {
    size_t start = end;
    while (start > 0 && is_space(text.bytes[start - 1]))
        start--;
    return str_slice(text, start, end);
}

Str json_space_before(Str file_text, const Json *child) {
    return space_ending_at(file_text, json_member_span(child).start);
}

// The colon of a member, with the spaces around it.
static Str colon_of(Str text, const Json *member) {
    size_t start = member->span.start - space_ending_at(text, member->span.start).length;
    // A colon at the end of a line may belong to a comment.
    if (text.bytes[start - 1] != ':' ||
        line_end(str_slice(text, 0, member->span.start), start) < member->span.start)
        return str(": ");
    start -= 1 + space_ending_at(text, start - 1).length;
    return str_slice(text, start, member->span.start);
}

static const Json *last_child(const Json *container) {
    JSON_EACH (child, container)
        if (!child->next)
            return child;
    return NULL;
}

void json_set_member(Fix *fix, const Json *object, const char *key, Str value) {
    Str text = fix->document->source.text;
    const Json *member = json_member(object, str(key));
    const Json *last = last_child(object);
    if (!json_is(object, VALUE_OBJECT)) {
        fix->is_impossible = true;
    } else if (member) {
        fix_edit(fix, member->span, value);
    } else if (last) {
        Str space = json_space_before(text, last);
        Str colon = colon_of(text, last);
        fix_edit(fix, span_of(last->span.end, last->span.end),
                 str(arena_format(fix->arena, ",%.*s\"%s\"%.*s%.*s", STR_ARG(space), key,
                                  STR_ARG(colon), STR_ARG(value))));
    } else {
        fix_edit(fix, span_of(object->span.start + 1, object->span.start + 1),
                 str(arena_format(fix->arena, "\"%s\": %.*s", key, STR_ARG(value))));
    }
}

// The comma after `child`. A template may have comments in between, and commas in those.
static size_t comma_after(Str text, const Json *child) {
    size_t at = child->span.end;
    while (text.bytes[at] != ',') {
        Str rest = str_from(text, at);
        if (str_starts_with(rest, "/*"))
            at += str_find(str_from(rest, 2), str("*/")) + 3;
        else if (str_starts_with(rest, "//"))
            at += strcspn(rest.bytes, "\r\n");
        at++;
    }
    return at;
}

static bool is_blank(Str text, size_t start, size_t end) {
    return str_trim(str_slice(text, start, end)).length == 0;
}

void json_remove_child(Fix *fix, const Json *container, const Json *child) {
    Str text = fix->document->source.text;
    Span removed = json_member_span(child);
    if (child == json_first(container) && !child->next) {
        Span inside = span_of(container->span.start + 1, container->span.end - 1);
        bool is_alone =
            is_blank(text, inside.start, removed.start) && is_blank(text, removed.end, inside.end);
        fix_edit(fix, is_alone ? inside : removed, (Str){0});
        return;
    }
    const Json *with_comma = child->next ? child : json_first(container);
    while (with_comma != child && with_comma->next != child)
        with_comma = with_comma->next;
    size_t comma = comma_after(text, with_comma);
    if (child->next && is_blank(text, removed.end, comma)) {
        removed.end = (uint32_t)comma + 1;
        while (is_space(text.bytes[removed.end]))
            removed.end++;
    } else if (!child->next && is_blank(text, comma + 1, removed.start)) {
        removed.start = (uint32_t)comma;
    } else {
        fix_edit(fix, span_of(comma, comma + 1), (Str){0});
    }
    fix_edit(fix, removed, (Str){0});
}

void json_insert_object(Fix *fix, const Json *sibling, StrVec members) {
    Str text = fix->document->source.text;
    const Json *model = json_first(sibling);
    Buffer out = {0};
    buffer_add_byte(&out, '{');
    for (size_t i = 0; i + 1 < members.count; i += 2) {
        Str space = json_space_before(text, model);
        Str colon = colon_of(text, model);
        buffer_format(&out, "%s%.*s\"%.*s\"%.*s\"%.*s\"", i ? "," : "", STR_ARG(space),
                      STR_ARG(members.items[i]), STR_ARG(colon), STR_ARG(members.items[i + 1]));
    }
    buffer_add(&out, space_ending_at(text, sibling->span.end - 1));
    buffer_print(&out, "},");
    buffer_add(&out, json_space_before(text, sibling));
    fix_edit(fix, span_of(sibling->span.start, sibling->span.start),
             buffer_finish(&out, fix->arena));
}

void json_extend_description(Fix *fix, const Resource *resource, const Json *owner, Str addition) {
    const Json *description = json_get(owner, "description");
    Str text = json_text(description);
    if (description &&
        (description->kind != VALUE_STRING || template_is_expression(resource->template, text))) {
        fix->is_impossible = true;
        return;
    }
    if (!text.length) {
        json_set_member(fix, owner, "description", json_quote(fix->arena, addition));
        return;
    }
    Buffer added = {0};
    buffer_add_byte(&added, ' ');
    json_escape(&added, addition, NULL);
    // In a template, text that starts with "[" and ends with "]" would be an expression.
    buffer_print(&added, str_starts_with(text, "[") && name_ends_with(addition, "]") ? "." : "");
    fix_edit(fix, span_of(description->span.end - 1, description->span.end - 1),
             buffer_finish(&added, fix->arena));
}
