/* The half of text.h that turns a line into words and numbers. strtod() is no use here, since it
 * follows the locale and wants a terminator. */
#include "files/text.h"

#include <inttypes.h>
#include <math.h>

enum { LONGEST_QUOTE = 24 };

typedef struct quotation {
    char text[LONGEST_QUOTE + sizeof "..."];
} quotation;

/* The start of a word, fit to be shown whatever bytes it holds. */
static quotation quote(rp_span word) {
    quotation result = {{0}};
    const size_t size = rp_span_size(word);
    for (size_t i = 0; i < size && i < LONGEST_QUOTE; i++)
        result.text[i] = (char)(word.begin[i] >= ' ' && word.begin[i] <= '~' ? word.begin[i] : '?');
    for (size_t i = LONGEST_QUOTE; size > LONGEST_QUOTE && i + 1 < sizeof result.text; i++)
        result.text[i] = '.';
    return result;
}

rp_status rp_text_expected(rp_text *text, const char *what, rp_span found) {
    if (found.begin == found.end)
        return RP_TEXT_MALFORMED(text, "expected %s, found the end of the %s", what,
                                 found.begin ? "line" : "file");
    const quotation shown = quote(found);
    return RP_TEXT_MALFORMED(text, "expected %s, found \"%s\"", what, shown.text);
}

static rp_status refuse_number(rp_text *text, const char *what, const char *rule, rp_span word) {
    if (word.begin == word.end) return rp_text_expected(text, what, word);
    const quotation shown = quote(word);
    return RP_TEXT_MALFORMED(text, "%s must be %s, not \"%s\"", what, rule, shown.text);
}

rp_span rp_text_word(rp_text *text) {
    const char *at = text->line.begin, *const end = text->line.end;
    while (at != end && rp_is_space(*at)) at++;
    const char *const begin = at;
    while (at != end && !rp_is_space(*at)) at++;
    text->line.begin = at;
    return (rp_span){begin, at};
}

rp_status rp_text_end_of_line(rp_text *text) {
    const rp_span word = rp_text_word(text);
    if (word.begin == word.end || *word.begin == '#') return RP_OK;
    return rp_text_expected(text, "the end of the line", word);
}

static bool take(rp_span *span, char wanted) {
    if (span->begin == span->end || rp_lower_case(*span->begin) != wanted) return false;
    span->begin++;
    return true;
}

/* True for a minus. */
static bool take_sign(rp_span *span) { return !take(span, '+') && take(span, '-'); }

static bool take_digit(rp_span *span, unsigned *digit) {
    if (span->begin == span->end || *span->begin < '0' || *span->begin > '9') return false;
    *digit = (unsigned)(*span->begin++ - '0');
    return true;
}

/* False where there is no digit, or the number passes 63 bits. */
static bool take_integer(rp_span *span, int64_t *value) {
    const bool negative = take_sign(span);
    const char *const first = span->begin;
    uint64_t size = 0;
    for (unsigned digit = 0; take_digit(span, &digit); size = 10 * size + digit)
        if (size > INT64_MAX / 10) return false;
    if (span->begin == first || size > INT64_MAX) return false;
    *value = negative ? -(int64_t)size : (int64_t)size;
    return true;
}

rp_status rp_text_integer(rp_text *text, const char *what, int64_t low, int64_t high,
                          int64_t *value) {
    const rp_span word = rp_text_word(text);
    rp_span rest = word;
    if (take_integer(&rest, value) && rest.begin == rest.end && *value >= low && *value <= high)
        return RP_OK;
    char rule[80];
    (void)snprintf(rule, sizeof rule, "a whole number from %" PRId64 " to %" PRId64, low, high);
    return refuse_number(text, what, rule, word);
}

/* Correctly rounded for up to 15 digits and a power of ten of up to 22, and else very close. */
static double times_power_of_ten(double digits, double exponent) {
    return exponent < 0 ? digits / pow(10, -exponent) : digits * pow(10, exponent);
}

rp_status rp_text_decimal(rp_text *text, const char *what, double *value, double *precision) {
    const rp_span word = rp_text_word(text);
    rp_span rest = word;
    const bool negative = take_sign(&rest);
    double digits = 0;
    size_t decimals = 0;
    bool sound = false;
    unsigned digit = 0;
    for (; take_digit(&rest, &digit); sound = true) digits = 10 * digits + digit;
    if (take(&rest, '.'))
        for (; take_digit(&rest, &digit); sound = true, decimals++) digits = 10 * digits + digit;
    int64_t exponent = 0;
    if (take(&rest, 'e') && !take_integer(&rest, &exponent)) sound = false;

    *value = times_power_of_ten(negative ? -digits : digits, (double)exponent - (double)decimals);
    if (precision) *precision = times_power_of_ten(1, (double)exponent - (double)decimals);
    if (sound && rest.begin == rest.end && isfinite(*value)) return RP_OK;
    return refuse_number(text, what, "a number such as 12.5", word);
}
