#include "base/utf8.h"

#include "base/bytes.h"
#include "base/limits.h"
#include "base/platform.h"

uint32_t utf8_next(Str text, size_t *at) {
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    uint32_t lead = (unsigned char)text.bytes[(*at)++];
    if (lead < 0x80)
        return lead;
    size_t more = lead >= 0xf0 ? 3 : lead >= 0xe0 ? 2 : 1;
    if (lead < 0xc2 || lead > 0xf4 || text.length - *at < more)
        return UTF8_REPLACEMENT;
    uint32_t character = lead & (0x3fU >> more);
    for (size_t i = 0; i < more; i++) {
        if (!utf8_is_continuation(text.bytes[*at + i]))
            return UTF8_REPLACEMENT;
        character = character << 6 | ((unsigned char)text.bytes[*at + i] & 0x3fU);
    }
    if (character < smallest[more] || character > 0x10ffff || character >> 11 == 0x1b)
        return UTF8_REPLACEMENT;
    *at += more;
    return character;
}

size_t utf8_write(uint32_t character, char *bytes) {
    static const uint32_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    size_t more = (size_t)(character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    for (size_t i = more; i > 0; i--, character >>= 6)
        bytes[i] = (char)(0x80U | (character & 0x3fU));
    bytes[0] = (char)(leads[more] | character);
    return more + 1;
}

size_t utf8_first_invalid(Str text) {
    for (size_t at = 0; at < text.length;) {
        enum { BLOCK = 4 * sizeof(Bytes) };
        for (; at + BLOCK <= text.length; at += BLOCK) {
            const char *block = text.bytes + at;
            Bytes all = bytes_at(block) | bytes_at(block + 16) | bytes_at(block + 32) |
                        bytes_at(block + 48);
            if (bytes_first(all >= 0x80) < sizeof all)
                break;
        }
        for (size_t end = at + BLOCK; at < end && at < text.length;) {
            if ((unsigned char)text.bytes[at] < 0x80) {
                at++;
                continue;
            }
            size_t start = at;
            if (utf8_next(text, &at) == UTF8_REPLACEMENT && at == start + 1)
                return start;
        }
    }
    return STR_NOT_FOUND;
}

size_t utf8_count(Str text) {
    size_t count = text.length;
    size_t at = 0;
    // A continuation byte has its top bit set and the next one clear.
    for (uint64_t word; at + sizeof word <= text.length; at += sizeof word) {
        memcpy(&word, text.bytes + at, sizeof word);
        uint64_t continuations = word & ~(word << 1) & 0x8080808080808080U;
        count -= continuations ? (size_t)__builtin_popcountll(continuations) : 0;
    }
    for (; at < text.length; at++)
        count -= utf8_is_continuation(text.bytes[at]);
    return count;
}

size_t utf8_width(Str text) {
    size_t width = 0;
    for (size_t at = 0; at < text.length;) {
        if ((unsigned char)text.bytes[at] < 0x80) {
            width++;
            at++;
            continue;
        }
        int cells = character_width(utf8_next(text, &at));
        width += cells < 0 ? 1 : (size_t)cells;
    }
    return width;
}

static bool is_unprintable(uint32_t c) {
    return c < 0x20 || (c >= 0x7f && c <= 0x9f) || (c >= 0x2028 && c <= 0x202e) ||
           (c >= 0x2066 && c <= 0x2069) || c == 0xfffe || c == 0xffff;
}

void buffer_add_printable(Buffer *buffer, Str text) {
    size_t copied = 0;
    for (size_t at = 0; at < text.length;) {
        if (text.bytes[at] >= ' ' && text.bytes[at] <= '~') {
            at++;
            continue;
        }
        size_t start = at;
        uint32_t character = utf8_next(text, &at);
        bool stray = character == UTF8_REPLACEMENT && at == start + 1;
        if (!stray && !is_unprintable(character))
            continue;
        buffer_add(buffer, str_slice(text, copied, start));
        copied = at;
        if (character == '\n')
            buffer_print(buffer, "\\n");
        else if (at == start + 1)
            buffer_format(buffer, "\\x%02x", (unsigned char)text.bytes[start]);
        else
            buffer_format(buffer, "\\u%04x", character);
    }
    buffer_add(buffer, str_from(text, copied));
}

Str abbreviate(Arena *arena, Str text) {
    Buffer line = {0};
    text = str_trim(text);
    for (size_t i = 0; i < text.length; i++) {
        char byte = text.bytes[i];
        if (line.length >= MAX_ABBREVIATED_BYTES && !utf8_is_continuation(byte)) {
            buffer_print(&line, "...");
            break;
        }
        if (!is_space(byte))
            buffer_add_byte(&line, byte);
        else if (!is_space(text.bytes[i - 1]))
            buffer_add_byte(&line, ' ');
    }
    return buffer_finish(&line, arena);
}
