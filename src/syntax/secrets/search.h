// What secrets.c, which walks the text, shares with the files that read on from a label.
#pragma once

#include "base/limits.h"
#include "syntax/secrets/literal.h"
#include "syntax/secrets/secret.h"
#include "syntax/secrets/value.h"

#define BLANKS " \t\r\n"

// A label on the way to its value.
typedef struct {
    LabelKind kind;
    Str name;
    Evidence evidence;
    bool has_separator;
    bool is_comparison;
    Str lead;          // what was read of it in an earlier literal
    size_t lead_start; // where the rest of the lead starts; STR_NOT_FOUND for no lead
    bool is_guess;     // the text has an innocent reading too, so it is masked but not reported
    bool is_whole;     // nothing but the value follows in its expression, as in pwd = 'a' + 'b'
    bool is_unlabelled;
    bool has_begun; // the value has started in an earlier literal
} Claim;

// An open JSON object, whose "value" may be marked by its key or by any member.
typedef struct {
    Claim claim;
    bool is_secure;
    Literal value;
    bool value_has_label;
} Frame;

typedef struct Program Program;
enum { PROGRAM_COUNT = 6 };

// The brackets that are open at some place. They are followed only when a value asks.
typedef struct {
    LiteralReader reader;
    size_t read_to;
    StrVec open; // the name before each
} Calls;

// Of one text: the file, or a decoded literal.
typedef struct {
    LiteralReader reader;
    Arena *arena;
    Secrets *secrets;
    size_t depth;
    bool is_comment;
    Label next_word;  // of secret_label_next
    Label next_label; // that, or `option`
    size_t hidden_to;
    size_t comments_to; // those that were skipped before this have been searched
    size_t reread;      // bytes
    Claim waiting;      // the text ends before its value
    Claim last_bare;    // of the last value that has no quotes of its own
    Str last_tail;      // the text after that
    Str key;            // the last one
    VEC(Frame) frames;
    size_t marked_frames; // while this many are open, one of them waits for its value

    Label option; // the next of `program`
    const Program *program;
    const Program *unfinished_program; // the text ends within its command line
    size_t options_to[PROGRAM_COUNT];  // no option of each starts before this

    Calls calls;
    Span joined; // the literals that were last taken as the rest of a value
} Search;

// Whatever reads ahead and then goes back adds to `reread`, and stops once this is false. So text
// that is all labels takes linear time.
static inline bool search_may_reread(const Search *search) {
    return search->reread <= MAX_LITERAL_NESTING * search->reader.text.length;
}

// secrets.c

// Records and hides the value at `span`, if it may be a secret.
bool search_add(Search *search, Claim claim, Span span);

// The same for what the literal stands for.
bool search_add_literal(Search *search, Claim claim, Literal literal);

void search_hide(Search *search, size_t start, size_t end);

// Hides what follows the value that was just added.
void search_hide_tail(Search *search, size_t start, size_t end);

// Takes the literal as the claim's value.
void search_take_literal(Search *search, Claim claim, Literal literal);
void search_open_object(Search *search, Claim claim);

// The value of a JSON member, if it has no quotes and is long enough to be a secret.
Literal search_unquoted_at(Search *search, size_t at);

// spellings.c. Each returns where the search goes on.

// For a text that ends before the claim's value.
size_t wait_for_value(Search *search, Claim claim);

// The end of what `enders` part from its neighbours, with any braces that it starts with.
size_t bare_end(Str text, size_t at, const char *enders);

size_t take_bare(Search *search, Claim claim, size_t start, size_t end);

// The user of a login, if it is a token.
Claim user_claim(size_t lead_start);
void take_user(Search *search, Claim claim, size_t start, size_t end);

size_t read_after_label(Search *search, Label label);

// After a literal that ends with the claim's label, or with its label and its separator.
size_t read_after_literal(Search *search, Claim claim, size_t at);

// operands.c

// Past blanks and comments.
size_t skip_gap(Search *search, size_t at);

// Also past brackets, and calls such as concat.
size_t skip_wrappers(Search *search, size_t at);

// Whether the result of the call is, or shows, one of its arguments.
bool gives_argument_away(Str name);

// Not a comment, and not the key of the next member.
Literal operand_at(LiteralReader *reader, size_t at);

// What follows an empty password, as ";Server=a" does.
bool is_next_setting(Str operand);

// Takes each literal that the iif, case or coalesce at `start` can give. Returns where its
// arguments start, since its conditions are still to be searched; 0 when it took none. Otherwise
// `*after` is its end.
size_t take_branches(Search *search, Claim claim, size_t start, size_t *after);

// The literals of an expression that is the claim's value. Returns `at` when it starts with none.
size_t read_expression_value(Search *search, Claim claim, size_t at);

// joins.c

// The name before the innermost bracket that is open at `at`. Its bytes are NULL outside any.
Str call_around(Search *search, size_t at);

// Whether more of the value may follow a literal that ends with `rest`.
bool may_go_on(Claim claim, Str rest);

// Takes what is joined to the part of a value that ends at `at`. `first` is the index that the
// value has in the list, or would have. The search does not move on, since these may hold labels.
void take_joined(Search *search, Claim claim, size_t at, size_t first);

// command_line.c

// Looks for the program's next option. In code, which joins literals, a line break ends nothing.
void expect_option(Search *search, const Program *program, size_t at, bool is_in_code);

size_t read_program(Search *search, Label label);
size_t read_option(Search *search, Label option);

// If `name`, which holds the label, is an item of a list such as ["sqlcmd", "-P", "value"], takes
// the passwords among the items after it. The search does not move on.
void take_listed_options(Search *search, Label label, Literal name);

// unlabelled.c

size_t read_shape(Search *search, size_t marker);

// markup.c

// <password>value</password>, or <name>password</name><value>value</value>
void take_element(Search *search, Claim claim, Span label);

// <property name="password">value</property>
void take_named_element(Search *search, Claim claim, Literal name);
