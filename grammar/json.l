/* Scanner for users' JSON, which is known to be valid UTF-8. It builds the tree, and the grammar
   checks the order of its tokens. Flex's tables cost some seven cycles a byte, and most bytes are
   indentation or the inside of a string. So a rule matches the start of those, and its action takes
   the rest in strides. A token also costs much, so a row of simple members is one. */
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

static inline void open_container(JsonReader *reader, const char *at) {
    json_reader_enter(reader, *at == '[' ? VALUE_ARRAY : VALUE_OBJECT, span_between(reader, at, at));
}

// From the key that is `text`, between `quote` and `colon`. It stops before anything that could be
// a fault, which is met as the next token, once this one is known to fit.
static inline Token members(JsonReader *reader, const char *quote, const char *colon, Str text) {
    for (;;) {
        json_reader_key(reader, text, (size_t)(quote - reader->text.bytes));
        const char *value = colon + 1 + (colon[1] == ' ');
        if ((*value == '{' || *value == '[') && reader->depth < MAX_NESTING) {
            open_container(reader, value);
            return (Token){*value == '{' ? TOKEN_KEY_AND_OBJECT : TOKEN_KEY_AND_ARRAY, value + 1};
        }
        const char *end = *value == '"' ? json_read_plain_string(reader, value, &text) : NULL;
        if (!end)
            return (Token){TOKEN_KEY, value};
        json_reader_value(reader, VALUE_STRING, span_between(reader, value, end), text);
        if (*end != ',')
            return (Token){TOKEN_MEMBER, end};
        quote = json_after_space(reader, end + 1);
        colon = *quote == '"' ? json_read_plain_string(reader, quote, &text) : NULL;
        if (!colon || *colon != ':')
            return (Token){TOKEN_MEMBER_AND_COMMA, quote};
    }
}

static inline Token string(JsonReader *reader, const char *quote) {
    Str text;
    const char *end = json_read_string(reader, quote, &text);
    if (!end)
        return (Token){JSON_GRAMMAR_error, quote + 1};
    if (*end == ':')
        return members(reader, quote, end, text);
    bool is_value = reader->keyed || json_is(reader->open, VALUE_ARRAY);
    json_reader_value(reader, VALUE_STRING, span_between(reader, quote, end), text);
    return is_value ? with_comma(reader, end, TOKEN_STRING, TOKEN_SCALAR_AND_COMMA)
                    : (Token){TOKEN_STRING, end};
}
%}

NUMBER   -?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?

%%

[{[] {
    if (yyextra->depth == MAX_NESTING)
        FAIL(JSON_FAULT_TOO_DEEP, SPAN);
    open_container(yyextra, yytext);
    FINISH(((Token){*yytext, yy_cp}));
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
