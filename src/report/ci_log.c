#include "report/ci_log.h"

#include "base/utf8.h"

static bool may_be_blank(char byte) {
    return byte == ' ' || byte == '\t' || byte == '\v' || byte == '\f' ||
           (unsigned char)byte >= 0x80;
}

// GitHub's runner also ends a line at a lone CR, and first trims white space, of any script.
static bool starts_line(Str text, size_t at) {
    while (at > 0 && may_be_blank(text.bytes[at - 1]))
        at--;
    return at == 0 || text.bytes[at - 1] == '\n' || text.bytes[at - 1] == '\r';
}

static bool starts_command(Str text, size_t at) {
    Str rest = str_from(text, at);
    if (rest.length < 2 || rest.bytes[0] != rest.bytes[1])
        return false;
    if (rest.bytes[0] == '#')
        return str_starts_with(rest, "##[") || name_starts_with(rest, "##vso[");
    return rest.bytes[0] == ':' && starts_line(text, at);
}

void disarm_log_commands(Buffer *text, Spelling spelling) {
    Str original = buffer_text(text);
    Buffer safe = {0};
    size_t copied = 0;
    for (size_t at = 0; at < original.length && spelling != SPELL_NOTHING; at++) {
        if (!starts_command(original, at))
            continue;
        buffer_add(&safe, str_slice(original, copied, ++at));
        unsigned byte = (unsigned char)original.bytes[at];
        if (spelling == SPELL_AS_ENTITY)
            buffer_format(&safe, "&#%u;", byte);
        else
            buffer_format(&safe, spelling == SPELL_AS_JSON ? "\\u%04x" : "\\x%02x", byte);
        copied = at + 1;
    }
    if (!copied)
        return;
    buffer_add(&safe, str_from(original, copied));
    buffer_release(text);
    *text = safe;
}

void buffer_add_command_text(Buffer *out, Str text, const char *percent, const char *reserved) {
    Buffer line = {0};
    buffer_add_printable(&line, text);
    disarm_log_commands(&line, SPELL_AS_TEXT);
    for (size_t i = 0; i < line.length; i++) {
        char byte = line.bytes[i];
        if (byte == '%')
            buffer_print(out, percent);
        else if (strchr(reserved, byte))
            buffer_format(out, "%%%02X", (unsigned char)byte);
        else
            buffer_add_byte(out, byte);
    }
    buffer_release(&line);
}
