/* Reads a text file, from disk or from memory, as lines of words.
 *
 * A reader for a format looks like this:
 *
 *     rp_status status = rp_text_open(&text, rp_text_file(path), allocator, error);
 *     while (status == RP_OK && rp_text_next_line(&text)) status = read_one_line(&text);
 *     return rp_text_close(&text, status);
 */
#ifndef RP_FILES_TEXT_H
#define RP_FILES_TEXT_H

#include "base/memory.h"
#include "files/error.h"

#define RP_BYTE_ORDER_MARK "\xef\xbb\xbf"

/* Some characters, with no terminator. They last until the next line is read. */
typedef struct rp_span {
    const char *begin, *end;
} rp_span;

typedef struct rp_text_source {
    const char *path, *bytes; /* one of them is null */
    size_t size;
} rp_text_source;

typedef struct rp_text {
    rp_span line;         /* what is left of the current line */
    size_t line_number;   /* of the current line, from 1 */
    rp_memory memory;     /* the format's reader may use it too */
    rp_file_error *error; /* may be null */

    rp_span unread;
    FILE *file; /* null once there is no more to read from disk */
    RP_ARRAY(char) buffer;
    char newline;
    rp_status failure; /* why the lines ended early */
} rp_text;

static inline rp_text_source rp_text_file(const char *path) {
    return (rp_text_source){.path = path};
}

static inline rp_text_source rp_text_bytes(const char *bytes, size_t size) {
    return (rp_text_source){.bytes = size == 0 ? "" : bytes, .size = size};
}

/* Clears `error`. Call rp_text_close() whether or not this succeeds. */
rp_status rp_text_open(rp_text *text, rp_text_source source, rp_allocator allocator,
                       rp_file_error *error);

/* Returns the status for the caller, with a message in `error` for any failure. That is `status`,
 * unless the lines ended early, since what a reader then finds missing is not the cause. */
rp_status rp_text_close(rp_text *text, rp_status status);

/* Moves to the next line that is neither blank nor a # comment, and trims the space round it.
 * False at the end of the file, and where no more of it can be read. */
bool rp_text_next_line(rp_text *text);

/* Refuses the file for a fault in the current line, with a message as for printf. */
#define RP_TEXT_REFUSE(text, status, ...)                                                          \
    RP_FILE_FAIL((text)->error, status, (text)->line_number, __VA_ARGS__)
#define RP_TEXT_MALFORMED(text, ...) RP_TEXT_REFUSE(text, RP_MALFORMED_FILE, __VA_ARGS__)

/* Refuses the file with "expected <what>, found <word>". */
rp_status rp_text_expected(rp_text *text, const char *what, rp_span found);

/* These take from the front of the current line. `what` names the value: "the width". */

/* Empty at the end of the line. */
rp_span rp_text_word(rp_text *text);
rp_status rp_text_integer(rp_text *text, const char *what, int64_t low, int64_t high,
                          int64_t *value);
/* A finite number with a decimal point, whatever the locale, and perhaps an exponent. `precision`,
 * unless null, gets the worth of its last digit. */
rp_status rp_text_decimal(rp_text *text, const char *what, double *value, double *precision);
/* Refuses a line that has more words. */
rp_status rp_text_end_of_line(rp_text *text);

static inline size_t rp_span_size(rp_span span) { return (size_t)(span.end - span.begin); }

static inline bool rp_is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

static inline char rp_lower_case(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static inline rp_span rp_span_trim(rp_span span) {
    while (span.begin < span.end && rp_is_space(*span.begin)) span.begin++;
    while (span.begin < span.end && rp_is_space(span.end[-1])) span.end--;
    return span;
}

/* Whether a word is `keyword`, which is in lower case, in any case. */
static inline bool rp_span_is(rp_span word, const char *keyword) {
    for (; word.begin < word.end; word.begin++, keyword++)
        if (!*keyword || rp_lower_case(*word.begin) != *keyword) return false;
    return !*keyword;
}

#endif
