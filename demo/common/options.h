/* Command lines of the form `--name VALUE` or `--name=VALUE`, read by a table. */
#ifndef DEMO_COMMON_OPTIONS_H
#define DEMO_COMMON_OPTIONS_H

#include "common/problem.h"

enum { MOST_OPTIONS = 40, MOST_WORDS = 2 };

typedef struct option {
    const char *name;  /* without its dashes; null ends a table */
    const char *value; /* what the help calls its value; null for a flag */
    const char *help;
    const char *(*choices)(int index); /* optional: the values allowed, then null */
    unsigned scope;                    /* for the program's own use */
} option;

typedef struct arguments {
    const option *table;
    const char *values[MOST_OPTIONS]; /* by place in the table; null where not given */
    const char *words[MOST_WORDS];    /* whatever is not an option */
    size_t word_count;
} arguments;

/* Reads on past a mistake, so that --help and --json are seen wherever they stand. */
bool read_arguments(int argc, char **argv, const option *table, arguments *read, problem *why);

void print_options(const option *table);

/* These leave `*value` alone where the option was not given. */
bool option_number(const arguments *given, int which, double low, double high, double *value,
                   problem *why);
bool option_whole_number(const arguments *given, int which, int64_t low, int64_t high,
                         int64_t *value, problem *why);
bool option_choice(const arguments *given, int which, int *value, problem *why);

const char *algorithm_choices(int index);

bool same_ignoring_case(const char *a, const char *b);

#endif
