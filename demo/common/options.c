#include "common/options.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { HELP_INDENT = 24, HELP_WIDTH = 80 };

bool same_ignoring_case(const char *a, const char *b) {
    for (; *a && tolower((unsigned char)*a) == tolower((unsigned char)*b); a++) b++;
    return !*a && !*b;
}

const char *algorithm_choices(int index) { return rp_algorithm_name((rp_algorithm)index); }

static const option *find_option(const option *table, const char *name, size_t size) {
    for (; table->name; table++)
        if (strlen(table->name) == size && memcmp(table->name, name, size) == 0) return table;
    return nullptr;
}

/* `*rest` is the list of arguments after this one, which ends in a null. */
static bool read_option(const char *argument, char ***rest, arguments *read, problem *why) {
    if (strcmp(argument, "-h") == 0) argument = "--help";
    const char *const name = argument[1] == '-' ? argument + 2 : argument;
    const char *const equals = name + strcspn(name, "=");
    const option *const found = find_option(read->table, name, (size_t)(equals - name));
    if (!found) return FAIL_USAGE(why, "there is no option %s; see --help", argument);

    const char **const value = &read->values[found - read->table];
    if (!found->value && *equals) return FAIL_USAGE(why, "--%s takes no value", found->name);
    if (!found->value)
        *value = "";
    else if (*equals)
        *value = equals + 1;
    else if (**rest && strncmp(**rest, "--", 2) != 0)
        *value = *(*rest)++;
    else
        return FAIL_USAGE(why, "--%s needs a value: --%s %s", found->name, found->name,
                          found->value);
    return true;
}

static bool read_word(const char *word, arguments *read, problem *why) {
    if (read->word_count == MOST_WORDS)
        return FAIL_USAGE(why, "\"%s\" is one argument too many; see --help", word);
    read->words[read->word_count++] = word;
    return true;
}

bool read_arguments(int argc, char **argv, const option *table, arguments *read, problem *why) {
    *read = (arguments){.table = table};
    bool sound = true;
    problem later;
    for (char **rest = argv + (argc > 0); *rest;) {
        const char *const argument = *rest++;
        problem *const first = sound ? why : &later;
        const bool is_option = argument[0] == '-' && argument[1];
        sound &= is_option ? read_option(argument, &rest, read, first)
                           : read_word(argument, read, first);
    }
    return sound;
}

static void print_choices(const option *it, int column) {
    for (int i = 0; it->choices(i); i++) {
        if (column + (int)strlen(it->choices(i)) + 2 > HELP_WIDTH)
            column = printf("\n%*s", HELP_INDENT - 1, "") - 1;
        column += printf(" %s%s", it->choices(i), it->choices(i + 1) ? "," : "");
    }
}

void print_options(const option *table) {
    for (const option *it = table; it->name; it++) {
        int column = printf("  --%s %s", it->name, it->value ? it->value : "");
        column += printf("%*s%s", HELP_INDENT - column, "", it->help);
        if (it->choices) print_choices(it, column);
        printf("\n");
    }
}

static bool parse_number(const char *text, double low, double high, double *value) {
    char *end = nullptr;
    *value = strtod(text, &end);
    return end != text && !*end && *value >= low && *value <= high;
}

bool option_number(const arguments *given, int which, double low, double high, double *value,
                   problem *why) {
    const char *const text = given->values[which];
    if (!text || parse_number(text, low, high, value)) return true;
    return FAIL_USAGE(why, "--%s must be a number from %g to %g, not \"%s\"",
                      given->table[which].name, low, high, text);
}

bool option_whole_number(const arguments *given, int which, int64_t low, int64_t high,
                         int64_t *value, problem *why) {
    const char *const text = given->values[which];
    double number = 0;
    if (!text) return true;
    if (!parse_number(text, (double)low, (double)high, &number) || number != floor(number))
        return FAIL_USAGE(why,
                          "--%s must be a whole number from %" PRId64 " to %" PRId64 ", not \"%s\"",
                          given->table[which].name, low, high, text);
    *value = (int64_t)number;
    return true;
}

bool option_choice(const arguments *given, int which, int *value, problem *why) {
    const option *const it = &given->table[which];
    const char *const text = given->values[which];
    if (!text) return true;
    for (*value = 0; it->choices(*value); ++*value)
        if (same_ignoring_case(text, it->choices(*value))) return true;

    (void)FAIL_USAGE(why, "--%s cannot be \"%.100s\"; it is one of", it->name, text);
    for (int i = 0; it->choices(i); i++) {
        const size_t used = strlen(why->message);
        (void)snprintf(why->message + used, sizeof why->message - used, "%s %s", i ? "," : "",
                       it->choices(i));
    }
    return false;
}
