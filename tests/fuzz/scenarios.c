/* The input is a Moving AI .scen file. */
#include <math.h>

#include "fuzz/readers.h"

static bool lies_within(rp_cell cell, const rp_scenario *scenario) {
    return cell.x >= 0 && cell.y >= 0 && cell.x < scenario->width && cell.y < scenario->height;
}

void try_input(const uint8_t *bytes, size_t size) {
    ledger accounts = {};
    const rp_allocator allocator = ledger_allocator(&accounts);
    rp_scenarios *list;
    rp_file_error error;
    const rp_status status =
        rp_scenarios_parse((const char *)bytes, size, &allocator, &list, &error);
    assert_outcome_is_clear(status, list, &error);
    for (size_t i = 0; list && i < list->count; i++) {
        const rp_scenario *const scenario = &list->items[i];
        assert_in_range(strlen(scenario->map), 1, size);
        assert_true(lies_within(scenario->start, scenario) &&
                    lies_within(scenario->goal, scenario));
        assert_true(isfinite(scenario->length) && scenario->length >= 0);
        assert_true(isfinite(scenario->tolerance) && scenario->tolerance >= 0);
    }
    rp_scenarios_destroy(list);
    assert_memory_was_modest(&accounts, size, 32);
}
