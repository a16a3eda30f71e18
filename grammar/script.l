/* Scanner for data flow script. No word is reserved. "{" opens a name, except in the header's
   "parameters{" and inside double quotes, where it opens an expression. */
%option reentrant bison-bridge prefix="script_grammar_" extra-type="ScriptReader *"
%option 8bit full noread never-interactive nodefault noyywrap nounput noinput nounistd
%option noyyalloc noyyrealloc noyyfree
%x QUOTED

%top{
#include "base/limits.h"
#include "script.tab.h"
#define YYSTYPE SCRIPT_GRAMMAR_STYPE
}

%{
#define OFFSET ((size_t)(yytext - yyextra->scanned))
#define SPAN span_of(OFFSET, OFFSET + (size_t)yyleng)

#define TOKEN(kind) return yylval->token = take_token(yyextra, SPAN), kind
#define LEAF(kind, node_kind, text)                                                                \
    return yylval->node = make_node(yyextra, node_kind, take_token(yyextra, SPAN), text, NULL), kind
#define TEXT(quotes) str_slice(yyextra->script->text, SPAN.start + quotes, SPAN.end - quotes)

// A token of one character that takes the white space after it, which saves a turn of the scanner.
#define SPACED_TOKEN() return yylval->token = take_token(yyextra, span_of(OFFSET, OFFSET + 1)), yytext[0]
// As an unknown token, so that the parser still finishes the step before it.
#define FAIL(fault)                                                                                \
    return script_reader_fail(yyextra, fault, span_of(OFFSET, OFFSET + 1)), SCRIPT_GRAMMAR_UNDEF
#define OPEN_BRACKET()                                                                             \
    if (++yyextra->depth > MAX_NESTING)                                                            \
    FAIL(SCRIPT_FAULT_TOO_DEEP)

static inline Span take_token(ScriptReader *reader, Span span) {
    reader->previous_token = reader->token;
    return reader->token = span;
}

static Node *make_simple_declaration(ScriptReader *reader, Span span) {
    uint32_t type_start = span.end;
    while (reader->scanned[type_start - 1] != ' ')
        type_start--;
    Node *type = make_leaf(reader, NODE_TYPE_NAME, (Span){type_start, span.end});
    return make_prefixed(reader, NODE_DECLARATION, span_of(span.start, type_start - strlen(" as ")), type);
}

static Str string_value(ScriptReader *reader, Str raw, Span whole, bool has_escapes) {
    if (!reader->suspect_string.end && str_contains(raw, "~>"))
        reader->suspect_string = whole;
    return has_escapes ? script_unescape(reader->arena, raw) : raw;
}
%}

/* Any non-ASCII character may be a letter, except no-break spaces and typographic punctuation. */
TAIL     [\x80-\xbf]
LETTER   [A-Za-z_]|\xc2[\xa1-\xbf]|[\xc3-\xdf]{TAIL}|\xe2[\x81-\xbf]{TAIL}|[\xe0\xe1\xe3-\xf4]{TAIL}+
WORD     ({LETTER}|[0-9])+
BRACED   \{[^}\n]*\}
SPACE    ([ \t\r\n\f]|\xc2\xa0)
DIGITS   {SPACE}*[0-9]+{SPACE}*
NUMBER   ([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?[lLfFdD]?|0[xX][0-9a-fA-F]+[lL]?
SCALAR   string|integer|short|long|double|float|boolean|date|timestamp|"decimal("[0-9]+,[0-9]+")"
ESCAPED  \\(.|\n)

%%

%{
    if (yyextra->start != STARTED) {
        static const int first_tokens[] = {FLOW_START, LIBRARY_START, EXPRESSION_START, ARROW_START};
        ScriptStart start = yyextra->start;
        yyextra->start = STARTED;
        return first_tokens[start];
    }
%}

{SPACE}+ ;
"/*"([^*]|\*+[^*/])*\*+"/"|"//"[^\r\n]* VEC_PUSH(yyextra->arena, yyextra->script->comments, SPAN);
"/*" FAIL(SCRIPT_FAULT_OPEN_COMMENT);

"parameters"{SPACE}*"{" TOKEN(HEADER_OPEN);
    /* One token, so that it cannot be taken for a parameter with a default. */
"decimal"{SPACE}*"("{DIGITS},{DIGITS}")" TOKEN(DECIMAL_TYPE);

    /* Most of a script is lists of columns, so the usual declaration is one token. */
([A-Za-z_][A-Za-z0-9_]*|{BRACED})" as "{SCALAR}/, {
    return yylval->node = make_simple_declaration(yyextra, take_token(yyextra, SPAN)), DECLARATION;
}

"as"                  TOKEN(AS);
" as "                return yylval->token = take_token(yyextra, span_of(OFFSET + 1, OFFSET + 3)), AS;
{NUMBER}              TOKEN(NUMBER);
{WORD}|{BRACED}       TOKEN(NAME);
"{"                   FAIL(SCRIPT_FAULT_OPEN_NAME);
"$"([$#]|[0-9]+)      LEAF(PATTERN_VARIABLE, NODE_PATTERN_VARIABLE, TEXT(0));
"$"({WORD}|{BRACED})  TOKEN(PARAMETER);
"#"{WORD}             TOKEN(HASH_NAME);

'([^'\\]|{ESCAPED})*'|\"([^"\\{]|{ESCAPED})*\" {
    LEAF(STRING, NODE_STRING, string_value(yyextra, TEXT(1), SPAN, true));
}
`[^`]*` LEAF(STRING, NODE_STRING, string_value(yyextra, TEXT(1), SPAN, false));
['`] FAIL(SCRIPT_FAULT_OPEN_STRING);

\" {
    OPEN_BRACKET();
    if (!yyextra->open_interpolations)
        yyextra->outer_quote = SPAN;
    BEGIN(QUOTED);
    TOKEN(QUOTE_OPEN);
}
<QUOTED>([^"\\{]|{ESCAPED})+ {
    Span whole = span_join(yyextra->outer_quote, SPAN);
    LEAF(QUOTED_TEXT, NODE_STRING, string_value(yyextra, TEXT(0), whole, true));
}
<QUOTED>"{" {
    yyextra->open_interpolations++;
    BEGIN(INITIAL);
    TOKEN('{');
}
<QUOTED>\" {
    yyextra->depth--;
    BEGIN(INITIAL);
    TOKEN(QUOTE_CLOSE);
}
<QUOTED>\\ FAIL(SCRIPT_FAULT_OPEN_STRING);
"}" {
    if (yyextra->open_interpolations) {
        yyextra->open_interpolations--;
        BEGIN(QUOTED);
    }
    TOKEN('}');
}

"["{SPACE}*"]" TOKEN(EMPTY_BRACKETS);
[([] {
    OPEN_BRACKET();
    TOKEN(yytext[0]);
}
[)\]] {
    yyextra->depth -= yyextra->depth > 0;
    TOKEN(yytext[0]);
}

"~>"  TOKEN(ARROW);
"->"  TOKEN(MAPS_TO);
":="  TOKEN(DEFINES);
"||"  TOKEN(OR);
"&&"  TOKEN(AND);
"=="  TOKEN(EQUAL);
"===" TOKEN(EQUAL_NULL_SAFE);
"<=>" TOKEN(EQUAL_ANY_CASE);
"!="  TOKEN(NOT_EQUAL);
"<="  TOKEN(LESS_OR_EQUAL);
">="  TOKEN(GREATER_OR_EQUAL);
[,:][ \t\r\n]* SPACED_TOKEN();
[-+*/%<>=!&|^?.@] TOKEN(yytext[0]);

.{TAIL}* TOKEN(SCRIPT_GRAMMAR_UNDEF);

<<EOF>> {
    size_t end = yyextra->script->text.length;
    take_token(yyextra, span_of(end, end));
    return SCRIPT_GRAMMAR_EOF;
}

%%

#include "scanner_support.h"

void script_scan_and_parse(ScriptReader *reader, size_t offset) {
    Str rest = {reader->scanned + offset, reader->script->text.length - offset};
    scan_and_parse(reader, rest, script_grammar_parse);
}
