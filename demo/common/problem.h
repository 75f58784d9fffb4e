/* Why a program cannot do what it was asked. */
#ifndef DEMO_COMMON_PROBLEM_H
#define DEMO_COMMON_PROBLEM_H

#include <replan/files.h>

#include <stdio.h>

typedef struct problem {
    rp_status status;
    char message[2048];
} problem;

/* A message that did not fit is still of use. */
static inline bool failed(int) { return false; }

/* Each of these records a problem and is false, so that a function can return it. */

/* The message is given as for printf. */
#define FAIL(why, with_status, ...)                                                                \
    ((why)->status = (with_status),                                                                \
     failed(snprintf((why)->message, sizeof(why)->message, __VA_ARGS__)))

#define FAIL_USAGE(why, ...) FAIL(why, RP_INVALID_ARGUMENT, __VA_ARGS__)

static inline bool fail_with(problem *why, rp_status status) {
    return FAIL(why, status, "%s", rp_status_text(status));
}

static inline bool fail_in_file(problem *why, rp_status status, const char *path,
                                const rp_file_error *error) {
    if (error->line == 0) return FAIL(why, status, "%.1024s: %s", path, error->message);
    return FAIL(why, status, "%.1024s:%zu: %s", path, error->line, error->message);
}

#endif
