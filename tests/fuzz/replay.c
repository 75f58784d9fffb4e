/* Makes a fuzz target into a test, which runs it on the files that are named. */
#include <stdio.h>
#include <stdlib.h>

#include "fuzz/target.h"

static void replay(void **state) {
    for (char **path = *state; *path; path++) {
        print_message("%s\n", *path);
        FILE *const file = fopen(*path, "rb");
        assert_non_null(file);
        static uint8_t bytes[1 << 16];
        const size_t size = fread(bytes, 1, sizeof bytes, file);
        assert_true(feof(file));
        assert_int_equal(fclose(file), 0);
        try_input(bytes, size);
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {cmocka_unit_test_prestate(replay, argv + 1)};
    return argc > 1 ? cmocka_run_group_tests(tests, nullptr, nullptr) : EXIT_FAILURE;
}
