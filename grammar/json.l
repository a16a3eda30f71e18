/* Scanner for users' JSON, which is known to be valid UTF-8. It builds the tree, and the grammar
   checks the order of its tokens. Flex's tables cost some seven cycles a byte, and most bytes are
   indentation or the inside of a string. So a rule matches the start of those, and its action takes
   the rest in strides. A token also costs much, so a row of simple items is one. */
%option reentrant prefix="json_grammar_" extra-type="JsonReader *"
%option 8bit full noread never-interactive nodefault noyywrap nounput noinput nounistd
%option noyyalloc noyyrealloc noyyfree

%top{
#include "base/limits.h"
#include "json.tab.h"
#include "syntax/json_strides.h"
#define YY_DECL int json_grammar_lex(JSON_GRAMMAR_STYPE *no_value, yyscan_t yyscanner)
}

%{
#define OFFSET ((size_t)(yytext - yyextra->text.bytes))
#define SPAN span_of(OFFSET, OFFSET + (size_t)yyleng)
#define FAIL(fault, span) return json_reader_fail(yyextra, fault, span), JSON_GRAMMAR_error
#define WHOLE ((Str){yytext, (size_t)yyleng})

// These two macros use the scanner's private fields, whose meaning was checked in flex 2.6 only.
// With whole tokens matched through the public interface, a check takes a fifth more work.
#if YY_FLEX_MAJOR_VERSION != 2 || YY_FLEX_MINOR_VERSION != 6
#error "grammar/json.l needs flex 2.6"
#endif
// Flex has put a NUL after the match. Lifting it lets an action read on, up to EXTEND_TO.
#define READ_ON() (*yy_cp = yyg->yy_hold_char)
#define EXTEND_TO(end) (yyg->yy_c_buf_p = (char *)(end), yyg->yy_hold_char = *yyg->yy_c_buf_p)
#define FINISH(token)                                                                              \
    do {                                                                                           \
        READ_ON();                                                                                 \
        Token found = (token);                                                                     \
        EXTEND_TO(json_after_space(yyextra, found.end));                                           \
        return found.kind;                                                                         \
    } while (0)

typedef struct {
    int kind;
    const char *end;
} Token;

static inline Span span_between(const JsonReader *reader, const char *start, const char *end) {
    return span_of((size_t)(start - reader->text.bytes), (size_t)(end - reader->text.bytes));
}

// The token that ends a value takes a comma right after it, where one may stand.
static inline Token with_comma(const JsonReader *reader, const char *end, int alone, int joined) {
    return *end == ',' && reader->open ? (Token){joined, end + 1} : (Token){alone, end};
}

static inline Token scalar(JsonReader *reader, JsonKind kind, Str text) {
    const char *end = text.bytes + text.length;
    json_reader_value(reader, kind, span_between(reader, text.bytes, end), text);
    return with_comma(reader, end, TOKEN_SCALAR, TOKEN_SCALAR_AND_COMMA);
}

// A string, true or false at `at`. Returns its end, or NULL for anything else.
static inline const char *simple_value(JsonReader *reader, const char *at, Str *text) {
    if (*at == '"') {
        const char *end = json_read_string(reader, at, text);
        return *end == '"' ? end + 1 : NULL;
    }
    Str rest = {at, (size_t)(reader->end - at)};
    *text = (Str){at, str_starts_with(rest, "true") ? 4 : str_starts_with(rest, "false") ? 5 : 0};
    return text->length ? at + text->length : NULL;
}

static inline void add_simple(JsonReader *reader, const char *at, const char *end, Str text) {
    json_reader_value(reader, *at == '"' ? VALUE_STRING : VALUE_BOOLEAN,
                      span_between(reader, at, end), text);
}

// A key without escapes that touches its colon. Returns the place of its value, or NULL.
static inline const char *simple_key(const JsonReader *reader, const char *quote, Str *key) {
    if (*quote != '"')
        return NULL;
    const char *end = json_plain_run_end(reader, quote + 1);
    *key = (Str){quote + 1, (size_t)(end - quote - 1)};
    return end[0] == '"' && end[1] == ':' ? end + 2 + (end[2] == ' ') : NULL;
}

// Opens the array or object at `bracket`, and takes the simple items at its start. If it has no
// others, it is closed again, and is to the grammar what a scalar is.
static inline Token container(JsonReader *reader, const char *bracket) {
    bool is_object = *bracket == '{';
    char closer = is_object ? '}' : ']';
    json_reader_enter(reader, is_object ? VALUE_OBJECT : VALUE_ARRAY,
                      span_between(reader, bracket, bracket));
    const char *item = json_after_space(reader, bracket + 1);
    while (*item != closer) {
        Str key = {0};
        Str text;
        const char *value = is_object ? simple_key(reader, item, &key) : item;
        const char *end = value ? simple_value(reader, value, &text) : NULL;
        const char *next = end ? json_after_space(reader, end + (*end == ',')) : NULL;
        if (!next || *next != (*end == ',' ? '"' : closer))
            return (Token){*bracket, item};
        json_reader_key(reader, key, (size_t)(item - reader->text.bytes));
        add_simple(reader, value, end, text);
        item = next;
    }
    bool is_valid = json_reader_leave(reader, (size_t)(item + 1 - reader->text.bytes));
    return (Token){is_valid ? TOKEN_SCALAR : JSON_GRAMMAR_error, item + 1};
}

// From the `key` at `quote`. It stops before anything that could be a fault, which is met as the
// next token, once this one is known to fit.
static inline Token members(JsonReader *reader, const char *quote, const char *value, Str key) {
    for (;;) {
        json_reader_key(reader, key, (size_t)(quote - reader->text.bytes));
        Str text;
        const char *end = NULL;
        if ((*value == '{' || *value == '[') && reader->depth < MAX_NESTING) {
            Token inner = container(reader, value);
            if (inner.kind == *value)
                inner.kind = *value == '{' ? TOKEN_KEY_AND_OBJECT : TOKEN_KEY_AND_ARRAY;
            if (inner.kind != TOKEN_SCALAR)
                return inner;
            end = inner.end;
        } else if ((end = simple_value(reader, value, &text))) {
            add_simple(reader, value, end, text);
        } else {
            return (Token){TOKEN_KEY, value};
        }
        if (*end != ',')
            return (Token){TOKEN_MEMBER, end};
        quote = json_after_space(reader, end + 1);
        if (!(value = simple_key(reader, quote, &key)))
            return (Token){TOKEN_MEMBER_AND_COMMA, quote};
    }
}

static inline Token string(JsonReader *reader, const char *quote) {
    Str text;
    const char *end = json_read_string(reader, quote, &text);
    if (*end != '"') {
        json_reader_fail(reader, JSON_FAULT_IN_STRING, span_between(reader, quote, end));
        return (Token){JSON_GRAMMAR_error, quote + 1};
    }
    if (*++end == ':')
        return members(reader, quote, end + 1 + (end[1] == ' '), text);
    bool is_value = reader->keyed || json_is(reader->open, VALUE_ARRAY);
    add_simple(reader, quote, end, text);
    return is_value ? with_comma(reader, end, TOKEN_STRING, TOKEN_SCALAR_AND_COMMA)
                    : (Token){TOKEN_STRING, end};
}

static inline Token bracketed(JsonReader *reader, const char *bracket) {
    Token token = container(reader, bracket);
    return token.kind == TOKEN_SCALAR
               ? with_comma(reader, token.end, TOKEN_SCALAR, TOKEN_SCALAR_AND_COMMA)
               : token;
}
%}

NUMBER   -?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?

%%

[{[] {
    if (yyextra->depth == MAX_NESTING)
        FAIL(JSON_FAULT_TOO_DEEP, SPAN);
    FINISH(bracketed(yyextra, yytext));
}
[}\]] {
    if (!json_reader_leave(yyextra, OFFSET + 1))
        return JSON_GRAMMAR_error;
    int joined = *yytext == '}' ? TOKEN_OBJECT_END_AND_COMMA : TOKEN_ARRAY_END_AND_COMMA;
    FINISH(with_comma(yyextra, yy_cp, *yytext, joined));
}
"," FINISH(((Token){',', yy_cp}));
":" {
    json_reader_take_as_key(yyextra);
    FINISH(((Token){':', yy_cp}));
}

\"         FINISH(string(yyextra, yytext));
{NUMBER}   FINISH(scalar(yyextra, VALUE_NUMBER, WHOLE));
true|false FINISH(scalar(yyextra, VALUE_BOOLEAN, WHOLE));
null       FINISH(scalar(yyextra, VALUE_NULL, WHOLE));

"//"[^\r\n\0]*|"/*"([^*\0]|\*+[^*/\0])*\*+"/" {
    if (!yyextra->tree.first_comment.end)
        yyextra->tree.first_comment = span_of(OFFSET, OFFSET + 2);
}
"/*"       FAIL(JSON_FAULT_OPEN_COMMENT, SPAN);

[ \t\r\n] {
    READ_ON();
    EXTEND_TO(json_after_space(yyextra, yy_cp));
}
.          return JSON_GRAMMAR_UNDEF;

%%

// The parser asks only on a fault, so that tokens need not record where they are.
size_t json_token_offset(yyscan_t scanner) {
    return (size_t)(yyget_text(scanner) - yyget_extra(scanner)->text.bytes);
}

#include "scanner_support.h"

void json_scan_and_parse(JsonReader *reader) {
    scan_and_parse(reader, reader->text, json_grammar_parse);
}
