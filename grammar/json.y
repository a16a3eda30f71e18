/* Grammar for users' JSON. It stops at the first fault; syntax/json_reader.c words it. */
%require "3.6"
%define api.pure full
%define api.prefix {json_grammar_}
%define parse.error custom
%expect 0
%param {void *scanner}
%parse-param {JsonReader *reader}

%code requires {
#include "syntax/json_reader.h"
}

%code provides {
int json_grammar_lex(JSON_GRAMMAR_STYPE *value, void *scanner);
size_t json_token_offset(void *scanner);
}

%code {
static void yyerror(void *scanner, JsonReader *reader, const char *message);
}

/* The scanner joins what mostly stands together, so that there are few tokens. Each of those that
   start with a key may have whole members and their commas before it, and an opening bracket
   such members or elements after it. */
%token TOKEN_STRING TOKEN_SCALAR TOKEN_SCALAR_AND_COMMA
%token TOKEN_KEY TOKEN_KEY_AND_OBJECT TOKEN_KEY_AND_ARRAY TOKEN_MEMBER TOKEN_MEMBER_AND_COMMA
%token TOKEN_OBJECT_END_AND_COMMA TOKEN_ARRAY_END_AND_COMMA

%%

document: value

value: TOKEN_STRING | TOKEN_SCALAR | '{' object | '[' array
value_and_comma: TOKEN_SCALAR_AND_COMMA | '{' object_and_comma | '[' array_and_comma

/* After the opening bracket. */
object: '}' | members member '}'
object_and_comma: TOKEN_OBJECT_END_AND_COMMA | members member TOKEN_OBJECT_END_AND_COMMA
array: ']' | elements value ']'
array_and_comma: TOKEN_ARRAY_END_AND_COMMA | elements value TOKEN_ARRAY_END_AND_COMMA

elements: %empty | elements value ',' | elements value_and_comma

members:
    %empty
  | members member ','
  | members TOKEN_MEMBER_AND_COMMA
  | members TOKEN_KEY value_and_comma
  | members TOKEN_STRING ':' value_and_comma
  | members TOKEN_KEY_AND_OBJECT object_and_comma
  | members TOKEN_KEY_AND_ARRAY array_and_comma

member:
    TOKEN_MEMBER
  | TOKEN_KEY value
  | TOKEN_STRING ':' value
  | TOKEN_KEY_AND_OBJECT object
  | TOKEN_KEY_AND_ARRAY array

%%

static const char *describe_expected(const yypcontext_t *context) {
    yysymbol_kind_t symbols[YYNTOKENS];
    int count = yypcontext_expected_tokens(context, symbols, YYNTOKENS);
    bool expects[YYNTOKENS] = {false};
    for (int i = 0; i < count; i++)
        expects[symbols[i]] = true;
    if (expects[YYSYMBOL_TOKEN_SCALAR])
        return "a value";
    if (expects[YYSYMBOL_TOKEN_KEY])
        return "a key in double quotes";
    if (expects[YYTRANSLATE(':')])
        return "\":\"";
    if (expects[YYTRANSLATE('}')])
        return "\",\" or \"}\"";
    return expects[YYTRANSLATE(']')] ? "\",\" or \"]\"" : "the end of the file";
}

static int yyreport_syntax_error(const yypcontext_t *context, void *scanner, JsonReader *reader) {
    bool at_end = yypcontext_token(context) == YYSYMBOL_YYEOF;
    size_t offset = at_end ? reader->text.length : json_token_offset(scanner);
    reader->expected = describe_expected(context);
    json_reader_fail(reader, JSON_FAULT_UNEXPECTED, span_of(offset, offset));
    return 0;
}

// Only called when the parser's stack is full.
static void yyerror(void *scanner, JsonReader *reader, const char *message) {
    (void)message;
    size_t offset = json_token_offset(scanner);
    json_reader_fail(reader, JSON_FAULT_TOO_DEEP, span_of(offset, offset));
}
