#include "base/own_json.h"

#include "base/utf8.h"

json_t *json_of_text(Str text) {
    if (utf8_first_invalid(text) == STR_NOT_FOUND)
        return json_stringn_nocheck(text.length ? text.bytes : "", text.length);
    Buffer valid = {0};
    for (size_t at = 0; at < text.length;)
        valid.length += utf8_write(utf8_next(text, &at), buffer_reserve(&valid, UTF8_MAX_BYTES));
    json_t *json = json_stringn_nocheck(valid.bytes, valid.length);
    buffer_release(&valid);
    return json;
}

json_t *json_of_texts(StrVec texts) {
    json_t *array = json_array();
    VEC_EACH (Str, text, texts)
        json_array_append_new(array, json_of_text(text));
    return array;
}

json_t *json_of_optional(Str text) {
    return text.length ? json_of_text(text) : json_null();
}

json_t *json_of_message(const char *text) {
    return text ? json_of_text(str(text)) : json_null();
}

static int add_dumped(const char *bytes, size_t size, void *out) {
    buffer_add(out, (Str){bytes, size});
    return 0;
}

void buffer_add_json(Buffer *out, json_t *json, size_t flags) {
    json_dump_callback(json, add_dumped, out, flags | JSON_ENSURE_ASCII | JSON_ENCODE_ANY);
    json_decref(json);
}

Str text_of_json(const json_t *json) {
    return json_is_string(json) ? (Str){json_string_value(json), json_string_length(json)}
                                : (Str){0};
}
