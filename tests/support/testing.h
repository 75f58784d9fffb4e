/* cmocka, after the headers that it needs. */
#ifndef TESTS_SUPPORT_TESTING_H
#define TESTS_SUPPORT_TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <replan/replan.h>

#define assert_status(got, expected)                                                               \
    assert_string_equal(rp_status_name(got), rp_status_name(expected))
#define assert_ok(call) assert_status(call, RP_OK)

/* For a call that may meet the one allocation that is set to fail. */
#define assert_ok_at_second_try(call)                                                              \
    do {                                                                                           \
        const rp_status first_ = (call);                                                           \
        assert_ok(first_ == RP_OUT_OF_MEMORY ? (call) : first_);                                   \
    } while (0)

#endif
