#include "spark/run/text_file.h"

#include "base/child.h"
#include "base/files.h"
#include "base/utf8.h"
#include "syntax/source.h"

typedef struct {
    FILE *copy;
    size_t skipped_lines;
    bool keeps_returns;
    bool holds_return; // the last piece ended in one, which is not written yet
    size_t line_breaks;
    size_t foreign_line;
} Copier;

// How much of it surely ends between two characters.
static size_t whole_length(Str bytes, Charset charset) {
    size_t length = bytes.length;
    if (charset == CHARSET_UTF8) {
        while (length && bytes.length - length < UTF8_MAX_BYTES &&
               utf8_is_continuation(bytes.bytes[--length])) {
        }
        return length;
    }
    length -= length % 2;
    size_t high = length - (charset == CHARSET_UTF16_LE ? 1 : 2);
    return length && ((unsigned char)bytes.bytes[high] & 0xfcU) == 0xd8U ? length - 2 : length;
}

static const char *write_piece(Copier *copier, Str text) {
    const char *failure = NULL;
    while (text.length && !failure) {
        if (copier->holds_return && text.bytes[0] != '\n')
            failure = stream_write(copier->copy, str("\r"));
        size_t length = text.length;
        Str run = str_next_field(&text, copier->keeps_returns ? '\0' : '\r');
        copier->holds_return = run.length < length;
        failure = failure ? failure : stream_write(copier->copy, run);
    }
    return failure;
}

static const char *copy_piece(Copier *copier, Str text) {
    while (text.length && copier->line_breaks < copier->skipped_lines) {
        size_t length = text.length;
        copier->line_breaks += str_next_field(&text, '\n').length < length;
    }
    if (!text.length)
        return NULL;
    if (memchr(text.bytes, '\0', text.length))
        return "it is not text, or is UTF-16 without a byte-order mark; save it as UTF-8";
    size_t invalid = copier->foreign_line ? STR_NOT_FOUND : utf8_first_invalid(text);
    if (invalid != STR_NOT_FOUND)
        copier->foreign_line =
            copier->line_breaks + str_count(str_slice(text, 0, invalid), '\n') + 1;
    copier->line_breaks += str_count(text, '\n');
    return write_piece(copier, text);
}

const char *text_file_copy(const char *path, size_t skipped_lines, bool keeps_returns, FILE *copy,
                           size_t *foreign_line) {
    FILE *from = NULL;
    const char *failure = stream_open(path, &from);
    if (failure)
        return failure;
    Copier copier = {copy, skipped_lines, keeps_returns};
    Buffer pending = {0};
    Buffer converted = {0};
    Charset charset = CHARSET_UTF8;
    for (bool is_first = true, has_more = true; has_more && !failure; is_first = false) {
        has_more = stream_read_block(from, &pending) && !was_interrupted();
        Str bytes = buffer_text(&pending);
        charset = is_first ? take_byte_order_mark(&bytes) : charset;
        size_t length = has_more ? whole_length(bytes, charset) : bytes.length;
        Str text = str_slice(bytes, 0, length);
        converted.length = 0;
        if (charset != CHARSET_UTF8 && length &&
            !charset_convert(charset, CHARSET_UTF8, text, &converted))
            failure = "it is marked as UTF-16, but is not";
        text = charset == CHARSET_UTF8 ? text : buffer_text(&converted);
        failure = failure ? failure : copy_piece(&copier, text);
        memmove(pending.bytes, bytes.bytes + length, bytes.length - length);
        pending.length = bytes.length - length;
    }
    *foreign_line = copier.foreign_line;
    buffer_release(&pending);
    buffer_release(&converted);
    return stream_close(from, failure);
}
