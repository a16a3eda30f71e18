#include "syntax/secrets/value.h"

#include "syntax/secrets/literal.h"

enum { SHORTEST_DOUBTFUL = 8, SHORTEST_KEY = 16, SHORTEST_HEX_KEY = 32 };

typedef struct {
    size_t letters;
    size_t capitals;
    size_t digits;
    size_t separators;   // as between the words of a name
    size_t punctuation;  // as in code and paths
    size_t symbols;      // any other
    size_t words;        // "SalesDW2" has three
    size_t inner_digits; // a name has its number at the end
} Makeup;

static bool is_capital(char byte) {
    return byte != ascii_lower(byte);
}

static Makeup makeup_of(Str value) {
    Makeup makeup = {0};
    char last = ' ';
    for (size_t i = 0; i < value.length; last = value.bytes[i++]) {
        char byte = value.bytes[i];
        char next = byte_at(value, i + 1);
        if (byte == '-' || byte == '_' || is_space(byte)) {
            makeup.separators++;
        } else if (!is_word_byte(byte)) {
            ++*(byte_is_in(value, i, ".,:;=/\\()[]{}<>'\"@$") ? &makeup.punctuation
                                                              : &makeup.symbols);
        } else {
            ++*(is_digit(byte) ? &makeup.digits : &makeup.letters);
            makeup.capitals += is_capital(byte);
            makeup.inner_digits += is_digit(last) && is_letter(byte);
            makeup.words +=
                !is_word_byte(last) || last == '_' || is_digit(last) != is_digit(byte) ||
                (is_capital(byte) && (!is_capital(last) || (is_letter(next) && !is_capital(next))));
        }
    }
    return makeup;
}

bool reads_as_words(Str text) {
    Makeup makeup = makeup_of(text);
    // In generated text a word has two characters on average. A few short ones, as in "t.c1", pass.
    return !makeup.symbols && makeup.inner_digits < 2 &&
           (2 * (makeup.letters + makeup.digits) >= 5 * makeup.words ||
            (makeup.words <= 3 && !makeup.inner_digits));
}

size_t next_setting(Str tail) {
    for (size_t at = 0; at < tail.length; at++) {
        if (tail.bytes[at] == '@' && !at)
            return at;
        if (!byte_is_in(tail, at, ";& \n"))
            continue;
        size_t end = at + 1;
        while (is_letter(byte_at(tail, end)) || byte_is_in(tail, end, " _"))
            end++;
        if (byte_at(tail, end) == '=')
            return at;
        at = end - 1;
    }
    return tail.length;
}

static bool holds_any(Str value, const char *parts) {
    for (Str rest = str(parts); rest.length;)
        if (name_find(value, str_next_field(&rest, ' ')) != STR_NOT_FOUND)
            return true;
    return false;
}

static bool starts_with_any(Str value, const char *starts) {
    for (Str rest = str(starts); rest.length;)
        if (str_find(str_slice(value, 0, value.length < 2 ? value.length : 2),
                     str_next_field(&rest, ' ')) == 0)
            return true;
    return false;
}

// Filled in at deployment or at run time, or written in a secret's place.
static bool is_placeholder(Str value, Makeup makeup, Evidence evidence) {
    if (!makeup.letters && (!makeup.digits || (value.length == 3 && value.bytes[0] == '{')))
        return makeup.punctuation + makeup.symbols < SHORTEST_PASSWORD ||
               skip_any(value, 0, "*.#") == value.length;
    if (starts_with_any(value, "@{ {$")) {
        size_t end = value.length;
        while (end && value.bytes[end - 1] != '}')
            end--;
        return !end || reads_as_words(str_from(value, end));
    }
    size_t start = skip_any(value, 0, "#%");
    while (start && value.length > start && byte_is_in(value, value.length - 1, "#%"))
        value.length--;
    if (!reads_as_words(str_from(value, start)))
        return false;
    if (starts_with_any(value, "${ $( #{ {{ %( __ <") || name_in(value, "null none true false"))
        return true;
    // "$ummer2024" and ODBC's "{letmein}" are no variables.
    bool is_marked = start || starts_with_any(value, "$ @ [ {");
    bool is_certain = evidence == EVIDENCE_CERTAIN;
    return !makeup.digits &&
           ((is_marked && !(is_certain && value.bytes[0] == '{')) ||
            holds_any(value, "xxx your example changeme redacted masked placeholder dummy") ||
            ((is_marked || !is_certain) && holds_any(value, "secret password pwd token")));
}

static bool is_generated(Str value, Makeup makeup) {
    return value.length >= SHORTEST_KEY && makeup.inner_digits &&
           (makeup.capitals > 2 || value.length >= SHORTEST_HEX_KEY) &&
           makeup.separators * 7 < value.length && !reads_as_words(value);
}

static Verdict password_verdict(Str value, Makeup makeup, Evidence evidence) {
    bool is_words = reads_as_words(value);
    bool is_word_and_number = makeup.digits && makeup.letters && !makeup.separators &&
                              !makeup.punctuation && !holds_any(value, "password pwd");
    if (evidence == EVIDENCE_CERTAIN) {
        bool is_sample = !makeup.digits && holds_any(value, "secret password pwd");
        return value.length >= SHORTEST_PASSWORD && !is_sample ? VERDICT_REAL : VERDICT_DOUBTFUL;
    }
    // Punctuation that no name, path or call has, as in "P@ssword".
    bool is_odd = !is_words || (makeup.digits && holds_any(value, "@ $"));
    if (evidence == EVIDENCE_NEARBY && !is_odd && !is_word_and_number)
        return VERDICT_HARMLESS;
    // The name of a Key Vault secret has only letters, digits and dashes.
    bool is_real = value.length >= SHORTEST_DOUBTFUL - 2 && makeup.letters &&
                   !str_contains(value, " ") &&
                   (is_word_and_number || (is_odd && makeup.symbols + makeup.punctuation));
    return (is_real && evidence == EVIDENCE_ASSIGNED) || is_generated(value, makeup)
               ? VERDICT_REAL
               : VERDICT_DOUBTFUL;
}

static Verdict key_verdict(Str value, Makeup makeup, Evidence evidence) {
    if (is_generated(value, makeup))
        return VERDICT_REAL;
    bool is_long = value.length >= SHORTEST_DOUBTFUL;
    if (evidence == EVIDENCE_NEARBY)
        return is_long && !reads_as_words(value) ? VERDICT_DOUBTFUL : VERDICT_HARMLESS;
    bool is_mixed = makeup.letters && makeup.digits + makeup.symbols;
    return is_long || (is_mixed && value.length >= SHORTEST_PASSWORD) ? VERDICT_DOUBTFUL
                                                                      : VERDICT_HARMLESS;
}

Verdict secret_verdict(Str value, LabelKind kind, Evidence evidence) {
    // The quotes that a pipeline puts around a data flow's argument.
    if (value.length > 1 && str_starts_with(value, "'") && name_ends_with(value, "'"))
        value = str_slice(value, 1, value.length - 1);
    if (name_starts_with(value, "Bearer ") || name_starts_with(value, "Basic "))
        str_next_field(&value, ' ');
    Makeup makeup = makeup_of(value);
    bool is_address = name_starts_with(value, "https://") || name_starts_with(value, "http://");
    if (is_address || is_placeholder(value, makeup, evidence))
        return VERDICT_HARMLESS;
    Verdict verdict = kind == LABEL_KEY || kind == LABEL_SCHEME
                          ? key_verdict(value, makeup, evidence)
                          : password_verdict(value, makeup, evidence);
    bool is_partly_filled_in = holds_any(value, "redacted *** ... @{ ${ {$ $( #{ {{");
    return verdict == VERDICT_REAL && is_partly_filled_in ? VERDICT_DOUBTFUL : verdict;
}
