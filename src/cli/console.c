#include "cli/console.h"

#include "base/utf8.h"
#include "syntax/secrets/redaction.h"

void print_aside(Buffer *text) {
    redact(text);
    stream_write(stderr, buffer_text(text));
    buffer_release(text);
}

static void print_message(const char *format, va_list arguments) {
    Arena arena = {0};
    Buffer line = {0};
    buffer_print(&line, "dflint: ");
    buffer_add_printable(&line, str(arena_vformat(&arena, format, arguments)));
    disarm_log_commands(&line, SPELL_AS_TEXT);
    buffer_add_byte(&line, '\n');
    print_aside(&line);
    arena_release(&arena);
}

void warn(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_message(format, arguments);
    va_end(arguments);
}

int fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_message(format, arguments);
    va_end(arguments);
    return EXIT_TROUBLE;
}

// To standard output without a `path`.
static int write_out(const char *path, Buffer *out, int status) {
    const char *failure =
        path ? file_write(path, buffer_text(out)) : stream_write(stdout, buffer_text(out));
    buffer_release(out);
    return failure ? fail("could not write %s: %s", path ? path : "the output", failure) : status;
}

int print_and_release(Buffer *out, int status) {
    redact(out);
    return write_out(NULL, out, status);
}

int deliver_output(const Arguments *arguments, Buffer *out, int status) {
    redact(out);
    return write_out(option_path(arguments, "output").bytes, out, status);
}

static Str environment(const Arguments *arguments, const char *name) {
    const char *value = environment_value(arguments->arena, name);
    return str(value ? value : "");
}

static bool goes_to_terminal(const Arguments *arguments) {
    return !option_is_given(arguments, "output") && stream_is_terminal(stdout);
}

bool output_uses_colour(const Arguments *arguments) {
    Str choice = option_value(arguments, "color", "auto");
    if (!name_is(choice, "auto"))
        return name_is(choice, "always");
    if (environment(arguments, "NO_COLOR").length)
        return false;
    if (environment(arguments, "FORCE_COLOR").length && !option_is_given(arguments, "output"))
        return !name_is(environment(arguments, "FORCE_COLOR"), "0");
    return goes_to_terminal(arguments) && !name_is(environment(arguments, "TERM"), "dumb");
}

// For text that must reach a pipe unchanged: on a terminal, spells out its control characters.
static void protect_terminal(const Arguments *arguments, Buffer *out) {
    if (!goes_to_terminal(arguments))
        return;
    Str text = buffer_text(out);
    Buffer safe = {0};
    size_t start = 0;
    for (size_t at = 0; at < text.length; at++) {
        char byte = text.bytes[at];
        if (byte == '\n' || byte == '\t' || str_starts_with(str_from(text, at), "\r\n")) {
            buffer_add_printable(&safe, str_slice(text, start, at));
            buffer_add_byte(&safe, byte);
            start = at + 1;
        }
    }
    buffer_add_printable(&safe, str_from(text, start));
    buffer_release(out);
    *out = safe;
}

int deliver_patch(const Arguments *arguments, Buffer *out, int status) {
    protect_terminal(arguments, out);
    return write_out(option_path(arguments, "output").bytes, out, status);
}

int print_fixed_file(const Arguments *arguments, Buffer *out, int status) {
    protect_terminal(arguments, out);
    return write_out(NULL, out, status);
}

static bool has_colour_option(const Command *command) {
    const Option *option = command->options;
    while (option->name && strcmp(option->name, "color") != 0)
        option++;
    return option->name != NULL;
}

int deliver_safely(const Arguments *arguments, Buffer *out, Spelling spelling, int status) {
    if (!has_colour_option(arguments->command) || !output_uses_colour(arguments))
        protect_terminal(arguments, out);
    disarm_log_commands(out, spelling);
    return deliver_output(arguments, out, status);
}

void print_notices(const Outcome *outcome) {
    VEC_EACH (Notice, notice, outcome->notices)
        warn("%s", notice.message);
    if (!outcome->tally.files && !outcome_has_failure(outcome))
        warn("%s", outcome_lack(outcome));
}
