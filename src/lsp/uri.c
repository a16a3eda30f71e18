#include "lsp/uri.h"

#include "base/path.h"
#include "base/platform.h"

static int hex_value(char digit) {
    digit = ascii_lower(digit);
    return is_digit(digit) ? digit - '0' : digit >= 'a' && digit <= 'f' ? digit - 'a' + 10 : -1;
}

static Str percent_decode(Arena *arena, Str text) {
    Buffer out = {0};
    for (size_t at = 0; at < text.length; at++) {
        int high =
            text.bytes[at] == '%' && at + 2 < text.length ? hex_value(text.bytes[at + 1]) : -1;
        int low = high >= 0 ? hex_value(text.bytes[at + 2]) : -1;
        // A NUL would cut the path short.
        bool is_escape = low >= 0 && high + low > 0;
        buffer_add_byte(&out, (char)(is_escape ? high * 16 + low : text.bytes[at]));
        at += is_escape ? 2 : 0;
    }
    return buffer_finish(&out, arena);
}

Str uri_to_path(Arena *arena, Str uri) {
    if (!name_starts_with(uri, "file:/"))
        return (Str){0};
    Str path = percent_decode(arena, str_from(uri, strlen("file:")));
    // With any other host it stays a network path.
    if (name_starts_with(path, "//localhost/"))
        path = str_from(path, strlen("//localhost"));
    else if (str_starts_with(path, "///"))
        path = str_from(path, 2);
    bool has_drive = PATHS_HAVE_DRIVES && path.length > 2 && path.bytes[2] == ':';
    return path_tidy(arena, str_from(path, has_drive));
}

Str uri_of_path(Arena *arena, Str path) {
    Str folder = str(".");
    if (!path_is_absolute(path))
        file_real_path(arena, ".", &folder);
    return path_as_uri(arena, path_join(arena, folder, path));
}

Str uri_file_name(Arena *arena, Str uri) {
    str_next_field(&uri, ':');
    Str name = path_name(percent_decode(arena, str_next_field(&uri, '?')));
    return name.length && !name_in(name, ". ..") ? name : str("untitled");
}
