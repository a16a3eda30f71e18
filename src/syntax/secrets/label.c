#include "syntax/secrets/label.h"

#include "syntax/secrets/literal.h"
#include "syntax/secrets/shape.h"

typedef struct {
    const char *text;
    // Five bytes that every use has, and little else does. "*" is any byte, and "|" parts variants.
    const char *windows;
    int offset; // of the five from the start of the stem
    LabelKind kind;
    // Whether the stem at `*span` is a label. It may move the span's end.
    bool (*is_label)(Str text, Span *span);
} Stem;

static bool continues_word(Str text, size_t at) {
    return at < text.length && is_word_byte(text.bytes[at]);
}

static Str before(Str text, const Span *span) {
    return str_slice(text, 0, span->start);
}

// `words` are in lower case, with a space between them.
static bool ends_with_any(Str text, const char *words) {
    char last = ascii_lower(byte_at(text, text.length - 1));
    for (const char *end = words; last > ' ' && (end = strchr(end, last)); end++) {
        if (end[1] > ' ')
            continue;
        size_t length = 1;
        while (end + 1 - length > words && *(end - length) != ' ')
            length++;
        if (length <= text.length &&
            name_equal(str_from(text, text.length - length), (Str){end + 1 - length, length}))
            return true;
    }
    return false;
}

static bool starts_word(Str text, const Span *span) {
    return !span->start || !is_letter(text.bytes[span->start - 1]) ||
           ends_with_any(before(text, span), "\\n \\r \\t");
}

// "password2" and "SqlPassword_Prod" hold one, where "PasswordHash" and "token_type" do not.
static bool ends_name(Str text, Span *span) {
    enum { LONGEST_SUFFIX = 16 };
    size_t end = span->end;
    end += byte_is_in(text, end, "_-") && continues_word(text, end + 1);
    size_t start = end;
    while (end < text.length && end - start < LONGEST_SUFFIX && is_letter(text.bytes[end]))
        end++;
    if (end > start && !name_in(str_slice(text, start, end),
                                "value text string param dev test qa uat prod prd content"))
        return false;
    end = skip_any(text, end, "0123456789");
    span->end = (uint32_t)end;
    return !continues_word(text, end);
}

static bool is_whole_word(Str text, Span *span) {
    return !continues_word(text, span->end) && starts_word(text, span);
}

// "dbPass" and "SFTP_PASS", but not "bypass" or "FirstPass".
static bool is_short_password(Str text, Span *span) {
    Str owner = before(text, span);
    owner.length -= owner.length && byte_is_in(owner, owner.length - 1, "-_");
    return ends_with_any(owner, "db database sql oracle mongo ftp ssh smtp mail proxy user admin "
                                "login api app server service") &&
           ends_name(text, span);
}

static bool is_any_use(Str text, Span *span) {
    (void)text;
    (void)span;
    return true;
}

static bool is_in_query(Str text, Span *span) {
    return byte_is_in(text, span->end, "=\\") &&
           ends_with_any(before(text, span), "? & \\u0026 &amp;");
}

static bool is_signature(Str text, Span *span) {
    return byte_is_in(text, span->end, "=\\") && starts_word(text, span);
}

static bool is_token(Str text, Span *span) {
    return !ends_with_any(before(text, span),
                          "continuation page page_ next next_ skip publickey") &&
           ends_name(text, span);
}

// Most keys are those of tables.
static bool is_secret_key(Str text, Span *span) {
    Str kind = before(text, span);
    if (!kind.length)
        return false;
    kind.length -= strchr("-_. ", kind.bytes[kind.length - 1]) != NULL;
    // Hadoop's fs.azure.account.key.NAME.dfs.core.windows.net
    if (name_ends_with(kind, "azure.account") && str_starts_with(str_from(text, span->end), ".")) {
        while (continues_word(text, span->end) || byte_at(text, span->end) == '.')
            span->end++;
        return true;
    }
    return is_in_query(text, span) ||
           (ends_with_any(kind, "account access api app subscription function functions principal "
                                "private secret storage auth master shared encryption sas services "
                                "openai license signing consumer") &&
            ends_name(text, span));
}

static bool is_identified_by(Str text, Span *span) {
    bool is_followed = name_starts_with(str_from(text, span->end), " by");
    span->end += is_followed ? (uint32_t)strlen(" by") : 0;
    return is_followed;
}

// Only a URL with a colon or a user before its path can hold a secret.
static bool may_have_login(Str text, Span *span) {
    size_t end = skip_until(text, span->end, "@" AUTHORITY_ENDS);
    return (byte_at(text, end) == '@' && byte_at(text, end + 1) != '{') ||
           byte_at(text, skip_until(text, end, AUTHORITY_ENDS)) == ':';
}

// The backslash may escape a quote.
#define PROGRAM_ENDS " \"'\\"

// Invoke-Sqlcmd has other options than sqlcmd, and MySQL is not the program mysql.
static bool is_program(Str text, Span *span) {
    Str name = str_span(text, *span);
    size_t end = span->end;
    if (!starts_word(text, span) || name_ends_with(before(text, span), "-"))
        return false;
    if (name_in(name, "mysql mongo")) {
        while (is_letter(byte_at(text, end)))
            end++;
        if (name.bytes[0] != 'm' || !name_in(str_slice(text, span->start, end),
                                             "mysql mysqldump mysqladmin mysqlimport mongo mongosh "
                                             "mongodump mongorestore mongoimport mongoexport"))
            return false;
    }
    return byte_is_in(text, end, PROGRAM_ENDS) || starts_at(text, end, ".exe");
}

static bool is_login_command(Str text, Span *span) {
    Str program = before(text, span);
    while (byte_is_in(program, program.length - 1, PROGRAM_ENDS ",\t\r\n"))
        program.length--;
    // An escaped quote is looked at again once it is decoded.
    return is_program(text, span) &&
           ends_with_any(program, "az acr docker podman registry \\u0027");
}

static bool is_conversion(Str text, Span *span) {
    return name_ends_with(before(text, span), "ConvertTo-");
}

static bool escapes_letter(Str text, Span *span) {
    return byte_is_in(text, span->end, "4567");
}

static const Stem stems[] = {
    {"password", "passw", 0, LABEL_PASSWORD, ends_name},
    {"passwd", "passw", 0, LABEL_PASSWORD, ends_name},
    {"passphrase", "passp", 0, LABEL_PASSWORD, ends_name},
    {"pwd", "*pwd*", -1, LABEL_PASSWORD, ends_name},
    {"pswd", "pswd*", 0, LABEL_PASSWORD, ends_name},
    {"identified", "ed by", 8, LABEL_PASSWORD, is_identified_by},
    {"pass", "pass*", 0, LABEL_PASSWORD, is_short_password},
    {"pass", "pass*", 0, LABEL_KEY, is_whole_word},
    {"secret", "ecret", 1, LABEL_KEY, ends_name},
    {"token", "token", 0, LABEL_KEY, is_token},
    {"key", "*key*", -1, LABEL_KEY, is_secret_key},
    {"authorization", "autho", 0, LABEL_KEY, ends_name},
    {"principalCredential", "palcr", 6, LABEL_KEY, ends_name},
    {"accessSignature", "signa", 6, LABEL_KEY, ends_name},
    {"cookie", "cooki", 0, LABEL_KEY, is_whole_word},
    {"pfx", "*pfx*", -1, LABEL_KEY, is_whole_word},
    {"sig", "sig=*|sig\\*", 0, LABEL_KEY, is_signature},
    {"code", "code=|code\\", 0, LABEL_KEY, is_in_query},
    {"basic", "basic", 0, LABEL_SCHEME, is_whole_word},
    {"bearer", "beare", 0, LABEL_SCHEME, is_whole_word},
    {"://", "*://*", -1, LABEL_URL, may_have_login},
    {"hooks.slack.com/", "slack", 6, LABEL_WEBHOOK, is_any_use},
    {"/IncomingWebhook/", "gwebh", 8, LABEL_WEBHOOK, is_any_use},
    {"discord.com/api/webhooks/", "i/web", 14, LABEL_WEBHOOK, is_any_use},
    {"jdbc:", "jdbc:", 0, LABEL_LOGIN, is_any_use},
    {"sqlplus ", "lplus", 2, LABEL_LOGIN, is_any_use},
    {"curl", "curl*", 0, LABEL_PROGRAM, is_program},
    {"sqlcmd", "qlcmd", 1, LABEL_PROGRAM, is_program},
    {"bcp", "bcp *|bcp.e|bcp\"*|bcp'*|bcp\\*", 0, LABEL_PROGRAM, is_program},
    {"osql", "osql*", 0, LABEL_PROGRAM, is_program},
    {"mysql", "mysql", 0, LABEL_PROGRAM, is_program},
    {"mongo", "mongo", 0, LABEL_PROGRAM, is_program},
    {"sshpass", "sshpa", 0, LABEL_PROGRAM, is_program},
    {"login", "ogin |ogin\"|ogin'|ogin\\", 1, LABEL_PROGRAM, is_login_command},
    {"secureString", "cures", 2, LABEL_PROGRAM, is_conversion},
    {"secureString", "cures", 2, LABEL_SECURE_TYPE, is_whole_word},
    {":\\/\\/", ":\\/\\/", 0, LABEL_ESCAPE, is_any_use},
    {"\\u00", "\\u004|\\u005|\\u006|\\u007", 0, LABEL_ESCAPE, escapes_letter},
    {"\\u002b", "u002b", 1, LABEL_ESCAPE, is_any_use},
    {"\\u003d\\u003d", "3d\\u0", 4, LABEL_ESCAPE, is_any_use},
};

// Of any five bytes, three in a row start at a multiple of three. So the search reads one such
// triple in three, and looks up the stems whose window has it.
enum { STRIDE = 3, WINDOW = MARKER_BYTES, BYTE_CLASSES = 32, HASH_BITS = 12 };

// Only a few pages of the first table are ever touched. The second has a bit for each stem.
static unsigned char is_in_window[BYTE_CLASSES << 16];
static uint64_t stems_by_hash[1 << HASH_BITS];
_Static_assert(COUNT_OF(stems) < 64, "each stem needs a bit, and the shapes share one");
#define SHAPES_BIT ((uint64_t)1 << COUNT_OF(stems))

// Reads four bytes. Five bits of each fold letter case, and whatever else they merge only collides.
static inline uint32_t triple_at(const char *bytes) {
    uint32_t word = 0;
    memcpy(&word, bytes, sizeof word);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    word = __builtin_bswap32(word);
#endif
    return word & 0x1f1f1fU;
}

static inline unsigned probe(const char *bytes) {
    return is_in_window[triple_at(bytes)];
}

static uint64_t *stems_with(const char *bytes) {
    return &stems_by_hash[(triple_at(bytes) * 0x9e3779b1U) >> (32 - HASH_BITS)];
}

static void index_windows(const char *windows, uint64_t bit) {
    for (Str rest = str(windows); rest.length;) {
        Str window = str_next_field(&rest, '|');
        for (size_t start = 0; start + STRIDE <= WINDOW; start++) {
            char triple[4] = {0};
            char *any = memchr(memcpy(triple, window.bytes + start, STRIDE), '*', STRIDE);
            do {
                is_in_window[triple_at(triple)] = 1;
                *stems_with(triple) |= bit;
            } while (any && ++*any < '*' + BYTE_CLASSES);
        }
    }
}

__attribute__((constructor)) static void index_stems(void) {
    for (size_t i = 0; i < COUNT_OF(stems); i++)
        index_windows(stems[i].windows, (uint64_t)1 << i);
    for (size_t i = 0; i < secret_shape_count; i++)
        index_windows(secret_shapes[i].markers, SHAPES_BIT);
}

static Label label_at(Str text, size_t from, size_t at, const Stem *stem) {
    Span span = span_of(at, at + strlen(stem->text));
    if (span.end > text.length || !name_starts_with(str_from(text, at), stem->text) ||
        !stem->is_label(text, &span))
        return (Label){0};
    while (stem->kind <= LABEL_KEY && span.start > from &&
           (is_word_byte(text.bytes[span.start - 1]) || text.bytes[span.start - 1] == '-'))
        span.start--;
    return (Label){stem->kind, span};
}

static Label marker_near(Str text, size_t from, size_t triple) {
    for (size_t at = triple > from ? triple - (WINDOW - STRIDE) : from; at <= triple; at++)
        if (shape_marked_at(text, at))
            return (Label){LABEL_SHAPE, span_of(at, at + 1)};
    return (Label){0};
}

// A label among the `candidates`, a bit for each stem, whose window has the triple at `triple`.
static Label label_near(Str text, size_t from, size_t triple, uint64_t candidates) {
    for (; candidates; candidates &= candidates - 1) {
        if (candidates == SHAPES_BIT)
            return marker_near(text, from, triple);
        const Stem *stem = &stems[__builtin_ctzll(candidates)];
        ptrdiff_t last = (ptrdiff_t)triple - stem->offset;
        for (ptrdiff_t at = last - (WINDOW - STRIDE); at <= last; at++) {
            if (at < (ptrdiff_t)from || (byte_at(text, (size_t)at) | ' ') != (stem->text[0] | ' '))
                continue;
            Label label = label_at(text, from, (size_t)at, stem);
            if (label.kind)
                return label;
        }
    }
    return (Label){0};
}

// The first probe from `at` on that is worth a look, or else the last.
static size_t next_probe(Str text, size_t at) {
    enum { BLOCK = 8 * STRIDE };
    const char *next = text.bytes + at;
    const char *end = text.bytes + text.length;
    for (;; next += STRIDE) {
        while (end - next > BLOCK &&
               !(probe(next) | probe(next + 3) | probe(next + 6) | probe(next + 9) |
                 probe(next + 12) | probe(next + 15) | probe(next + 18) | probe(next + 21)))
            next += BLOCK;
        while (end - next > STRIDE && !probe(next))
            next += STRIDE;
        // In a window, the triple before or after is in it too.
        if (end - next <= STRIDE + 1 || probe(next - 1) | probe(next + 1))
            return (size_t)(next - text.bytes);
    }
}

Label secret_label_next(Str text, size_t from) {
    for (size_t at = from; at < text.length; at = next_probe(text, at + STRIDE)) {
        char triple[4] = {text.bytes[at], byte_at(text, at + 1), byte_at(text, at + 2)};
        Label label = label_near(text, from, at, *stems_with(triple));
        if (label.kind)
            return label;
        if (at + STRIDE >= text.length)
            break;
    }
    return (Label){LABEL_NONE, span_of(text.length, text.length)};
}
