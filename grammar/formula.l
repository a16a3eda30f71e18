/* Scanner for one pipeline expression, from just after its "@" or "@{". */
%option reentrant bison-bridge prefix="formula_grammar_" extra-type="FormulaReader *"
%option 8bit full noread never-interactive nodefault noyywrap nounput noinput nounistd
%option noyyalloc noyyrealloc noyyfree
%x AFTER_DOT

%top{
#include "base/limits.h"
#include "formula.tab.h"
#define YYSTYPE FORMULA_GRAMMAR_STYPE
}

%{
#define OFFSET ((size_t)(yytext - yyextra->scanned))
#define TOKEN(kind) return yylval->span = yyextra->token = span_of(OFFSET, OFFSET + (size_t)yyleng), kind
%}

SPACE [ \t\r\n]+|\xc2\xa0
WORD  [A-Za-z_\x80-\xff][A-Za-z0-9_\x80-\xff]*

%%

<*>{SPACE} ;

    /* A property's name may hold almost anything, as in parameters.run-date. */
<AFTER_DOT>[^ \t\r\n()\[\],.?'"{}@\0]+ BEGIN(INITIAL); TOKEN(FORMULA_WORD);
<AFTER_DOT>. BEGIN(INITIAL); yyless(0);

"." BEGIN(AFTER_DOT); TOKEN('.');
{WORD} TOKEN(FORMULA_WORD);
[-+]?([0-9]+(\.[0-9]+)?|\.[0-9]+)([eE][-+]?[0-9]+)? TOKEN(FORMULA_NUMBER);
'([^'\0]|'')*' TOKEN(FORMULA_STRING);
' TOKEN(FORMULA_OPEN_STRING);

[(\[] TOKEN(++yyextra->depth > MAX_NESTING ? FORMULA_TOO_DEEP : yytext[0]);
[)\]] yyextra->depth -= yyextra->depth > 0; TOKEN(yytext[0]);
[,?] TOKEN(yytext[0]);
"}" TOKEN(yyextra->is_in_braces ? FORMULA_GRAMMAR_EOF : FORMULA_GRAMMAR_UNDEF);
. TOKEN(FORMULA_GRAMMAR_UNDEF);

<*><<EOF>> {
    yyextra->token = span_of(yyextra->text.length, yyextra->text.length);
    return yyextra->is_in_braces ? FORMULA_GRAMMAR_UNDEF : FORMULA_GRAMMAR_EOF;
}

%%

#include "scanner_support.h"

void formula_scan_and_parse(FormulaReader *reader, size_t offset) {
    Str rest = {reader->scanned + offset, reader->text.length - offset};
    scan_and_parse(reader, rest, formula_grammar_parse);
}
