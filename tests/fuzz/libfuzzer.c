/* Hands libFuzzer's inputs to a target, for REPLAN_FUZZ_SECONDS. Time is the processor's, since
 * libFuzzer's own limits would count waiting on a busy machine as fuzzing, or as a hang. */
#include <signal.h>
#include <stdlib.h>
#include <sys/time.h>
#include <time.h>

#include "fuzz/target.h"

enum { SECONDS_FOR_ONE_INPUT = 60 };

static void report_hang(int) { abort(); }

static bool time_is_up() {
    const char *const seconds = getenv("REPLAN_FUZZ_SECONDS");
    return seconds && clock() / CLOCKS_PER_SEC >= strtol(seconds, nullptr, 10);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const struct itimerval limit = {.it_value = {.tv_sec = SECONDS_FOR_ONE_INPUT}};
    assert_true(signal(SIGPROF, report_hang) != SIG_ERR);
    assert_int_equal(setitimer(ITIMER_PROF, &limit, nullptr), 0);
    try_input(bytes, size);
    if (time_is_up()) assert_int_equal(raise(SIGUSR1), 0); /* asks libFuzzer to finish */
    return 0;
}
