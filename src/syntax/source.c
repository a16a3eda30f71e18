#include "syntax/source.h"

#include "base/utf8.h"

static const char *const byte_order_marks[] = {
    [CHARSET_UTF8] = "\xef\xbb\xbf",
    [CHARSET_UTF16_LE] = "\xff\xfe",
    [CHARSET_UTF16_BE] = "\xfe\xff",
};

static Str finish_with_two_nuls(Buffer *buffer, Arena *arena) {
    buffer_add_byte(buffer, '\0');
    Str text = buffer_finish(buffer, arena);
    text.length--;
    return text;
}

Charset take_byte_order_mark(Str *bytes) {
    for (size_t charset = 0; charset < COUNT_OF(byte_order_marks); charset++) {
        if (str_starts_with(*bytes, byte_order_marks[charset])) {
            *bytes = str_from(*bytes, strlen(byte_order_marks[charset]));
            return (Charset)charset;
        }
    }
    return CHARSET_UTF8;
}

Problem source_decode(Arena *arena, Str saved, Source *source) {
    *source = (Source){.saved = saved, .text = saved};
    source->charset = take_byte_order_mark(&source->text);
    source->has_mark = source->text.length < saved.length;
    const char *message = NULL;
    if (source->charset != CHARSET_UTF8) {
        Buffer text = {0};
        if (!charset_convert(source->charset, CHARSET_UTF8, source->text, &text))
            message = "invalid UTF-16: half a character";
        source->text = finish_with_two_nuls(&text, arena);
    } else {
        size_t invalid = utf8_first_invalid(source->text);
        if (invalid != STR_NOT_FOUND) {
            message = arena_format(arena, "invalid UTF-8: byte 0x%02X",
                                   (unsigned char)source->text.bytes[invalid]);
            source->text.length = invalid;
        }
    }
    return (Problem){.span = span_of(source->text.length, source->text.length),
                     .message = message,
                     .help = "Save the file as UTF-8, or as UTF-16 with a byte-order mark."};
}

Str source_encode(Arena *arena, const Source *source, Str text) {
    Buffer bytes = {0};
    if (source->has_mark)
        buffer_print(&bytes, byte_order_marks[source->charset]);
    if (source->charset == CHARSET_UTF8)
        buffer_add(&bytes, text);
    else
        charset_convert(CHARSET_UTF8, source->charset, text, &bytes);
    return finish_with_two_nuls(&bytes, arena);
}

const char *line_ending_of(Str text) {
    size_t end = str_find(text, str("\n"));
    return end != STR_NOT_FOUND && end > 0 && text.bytes[end - 1] == '\r' ? "\r\n" : "\n";
}
