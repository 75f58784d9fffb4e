/* What holds of every reader, whatever it is given. */
#ifndef TESTS_FUZZ_READERS_H
#define TESTS_FUZZ_READERS_H

#include <stdlib.h>
#include <string.h>

#include "fuzz/target.h"
#include "support/ledger.h"

/* There is a result or a message, and never both. */
static inline void assert_outcome_is_clear(rp_status status, const void *result,
                                           const rp_file_error *error) {
    assert_int_equal(status == RP_OK, result != nullptr);
    assert_int_equal(status == RP_OK, error->message[0] == '\0');
    assert_non_null(memchr(error->message, '\0', sizeof error->message));
    assert_true(status != RP_INVALID_ARGUMENT && status != RP_OUT_OF_MEMORY);
}

static inline void assert_memory_was_modest(const ledger *accounts, size_t size, size_t per_byte) {
    assert_int_equal(accounts->held, 0);
    assert_in_range(accounts->peak, 0, 200000 + per_byte * size);
}

/* The same text with a tab for each space, and a space and CRLF to end each line. Free it. */
static inline char *retyped(const uint8_t *bytes, size_t *size) {
    char *const text = malloc(3 * *size + 1), *end = text;
    assert_non_null(text);
    for (size_t i = 0; i < *size; i++) {
        if (bytes[i] == '\n') {
            *end++ = ' ';
            *end++ = '\r';
        }
        *end++ = (char)(bytes[i] == ' ' ? '\t' : bytes[i]);
    }
    *size = (size_t)(end - text);
    return text;
}

#endif
