#include "syntax/json_strides.h"

#include "base/utf8.h"

static bool is_unicode_escape(const char *at) {
    for (size_t i = 2; at[1] == 'u' && i < 6; i++)
        if (!at[i] || !strchr("0123456789abcdefABCDEF", at[i]))
            return false;
    return at[1] == 'u';
}

// Adds the characters up to the closing quote, or the first byte that strict JSON does not allow in
// a string, and returns its place.
static const char *add_strictly(const JsonReader *reader, const char *at, Buffer *out) {
    for (;;) {
        Bytes bytes = bytes_before(at, reader->end);
        size_t run = json_plain_run(bytes);
        char *room = buffer_reserve(out, 2 * sizeof bytes);
        memcpy(room, &bytes, sizeof bytes);
        out->length += run;
        at += run;
        if (run == sizeof bytes)
            continue;
        if (*at != '\\')
            return at;
        room[run] = json_short_escape(at[1]);
        if (room[run]) {
            out->length++;
            at += 2;
        } else if (is_unicode_escape(at)) {
            // The second half of a pair is read with the first only if it is whole.
            size_t most = at[6] == '\\' && is_unicode_escape(at + 6) ? 12 : 6;
            size_t length = 0;
            out->length += utf8_write(json_next_character((Str){at, most}, &length), room + run);
            at += length;
        } else {
            return at;
        }
    }
}

// Reads on from a raw line break or tab. Where the closing quote was forgotten, the next quote
// opens another string, so nothing that can follow a value comes after it. The fault is then
// `from`.
static const char *add_leniently(JsonReader *reader, const char *from, Buffer *out) {
    const char *end = from;
    while (is_space(*end)) {
        buffer_add_byte(out, *end);
        end = add_strictly(reader, end + 1, out);
    }
    if (*end == '\\')
        return end;
    const char *next = *end == '"' ? json_after_space(reader, end + 1) : "";
    if (!*next || !strchr(",}]/", *next))
        return from;
    if (!reader->first_raw_white_space)
        reader->first_raw_white_space = (size_t)(from - reader->text.bytes);
    return end;
}

const char *json_read_escapes(JsonReader *reader, const char *at, Str *text) {
    Buffer *out = &reader->unescaped;
    out->length = 0;
    buffer_add(out, *text);
    const char *end = add_strictly(reader, at, out);
    if (is_space(*end) && reader->allows_raw_white_space)
        end = add_leniently(reader, end, out);
    *text = arena_copy(reader->arena, buffer_text(out));
    return end;
}
