/* A coverage's memory. Each allocation of a job fails in turn: the call says so, nothing leaks, and
 * a second try is right. */
#include "support/cleaner.h"

static bool has_failed(const cleaner *c) {
    return c->accounts.fail_at > 0 && c->accounts.allocations >= c->accounts.fail_at;
}

/* A call runs out of memory exactly when the allocation that fails is one of its own. */
#define assert_at_second_try(c, call)                                                              \
    do {                                                                                           \
        const bool had_failed_ = has_failed(c);                                                    \
        rp_status status_ = (call);                                                                \
        if (has_failed(c) && !had_failed_) {                                                       \
            assert_status(status_, RP_OUT_OF_MEMORY);                                              \
            if ((c)->coverage)                                                                     \
                assert_string_equal(rp_coverage_error((c)->coverage), rp_status_text(status_));    \
            status_ = (call);                                                                      \
        }                                                                                          \
        assert_ok(status_);                                                                        \
    } while (0)

static void sync_map(cleaner *c) {
    assert_at_second_try(c, rp_coverage_sync(c->coverage, &c->floor.map));
}

static rp_status plan_to_the_end(cleaner *c) {
    rp_status status = RP_PENDING;
    for (int32_t calls = 0; calls < 1000 && status == RP_PENDING; calls++)
        status = rp_coverage_plan(c->coverage, c->pose, c->dock, c->range, &c->path);
    return status;
}

static void plan(cleaner *c) {
    sync_map(c);
    assert_at_second_try(c, plan_to_the_end(c));
}

/* It is not always the same route: a second try at the first cycle finds the dock's floor swept. */
static void assert_route_covers(cleaner *c, double share) {
    assert_at_second_try(c, rp_coverage_route(c->coverage, &c->path));
    const size_t count = c->path.count - c->path.escaping;
    assert_int_equal(first_collision(&c->inspector, c->path.poses + c->path.escaping, count),
                     count);
    sweep_path(&c->inspector, c->path.poses, c->path.count);
    assert_between(findings(c).share, share, 1);
}

static void fail_each_allocation(cleaner *c, void (*job)(cleaner *)) {
    for (size_t fail_at = 1;; fail_at++) {
        reset_cleaner(c);
        c->accounts.fail_at = fail_at;
        free_floor(&c->floor);
        c->floor = new_floor(3, 2, 0.1, (rp_pose){});
        paint_box(&c->floor, 1.5, 0, 1.6, 1.3, RP_COST_LETHAL);
        paint_box(&c->floor, 2.3, 1, 2.4, 1.1, RP_COST_LETHAL);
        c->pose = c->dock;
        c->range = INFINITY;
        job(c);
        if (has_failed(c)) continue;
        assert_true(fail_at > 20);
        return;
    }
}

static void create(cleaner *c) {
    assert_at_second_try(c, rp_coverage_create(&c->def, &c->coverage));
    c->inspector = new_inspector(&c->floor.map, &c->def);
}

static void plan_among_zones(cleaner *c) {
    static const rp_pose all[] = {{0, 0, 0}, {4.53, 0, 0}, {0, 4.53, 0}};
    static const rp_pose rug[] = {{0.71, 1.21, 0}, {0.89, 1.22, 0}, {0.82, 1.39, 0}};
    static const rp_coverage_zone zones[] = {{all, 3, false}, {rug, 3, true}};
    c->def.zones = zones;
    c->def.zone_count = 2;
    c->def.thoroughness = 1;
    c->def.approach.length = 0.3;
    create(c);
    plan(c);
    assert_route_covers(c, 1);
}

static void a_first_route_is_whole_at_the_second_try(void **state) {
    fail_each_allocation(*state, plan_among_zones);
}

static void change_and_restore(cleaner *c) {
    c->def.range_reserve = 1;
    c->def.horizon = 2;
    c->step = 0.4;
    create(c);
    rp_coverage_set_budget(c->coverage, (rp_budget){.work = 30});
    for (int i = 0; i < 4; i++) {
        plan(c);
        drive_step(c);
    }
    uint8_t states[30 * 20];
    rp_coverage_areas areas;
    plan(c);
    c->floor.map.origin.x -= 1e-9;
    sync_map(c);
    assert_at_second_try(c, rp_coverage_read(c->coverage, &areas, states, sizeof states));
    rp_costmap record = c->floor.map;
    record.data = states;
    assert_at_second_try(c, rp_coverage_restore(c->coverage, &record));

    c->range = 4;
    rp_coverage_resume(c->coverage);
    plan(c);
    assert_at_second_try(c, rp_coverage_restore(c->coverage, &record));
    c->range = INFINITY;
    rp_coverage_resume(c->coverage);
    plan(c);
    paint_box(&c->floor, 0.7, 1.5, 0.8, 1.6, RP_COST_LETHAL);
    c->floor.map.origin.x = 0;
    sync_map(c);
    assert_route_covers(c, 0.85);
    c->range = 0;
    plan(c);
    assert_int_equal(c->path.phase, RP_RETURNING);
}

static void changes_and_a_restore_under_a_budget_survive(void **state) {
    fail_each_allocation(*state, change_and_restore);
}

static void steady_cycles_hardly_allocate(void **state) {
    cleaner *c = *state;
    c->def.horizon = 1;
    start_on(c, &c->floor.map);
    run_for(c, 15);
    const size_t allocations = c->accounts.allocations;
    run_for(c, 10);
    assert_in_range(c->accounts.allocations - allocations, 0, 2);
}

/* It has enough strokes for each array to grow more than once. */
static void plan_in_a_flat(cleaner *c) {
    c->home = new_flat((flat_def){4, 6, 4, 0.1, 30});
    c->floor.map = c->home.map;
    c->pose = c->dock = c->home.dock;
    c->def.thoroughness = 1;
    create(c);
    plan(c);
    assert_route_covers(c, 1);
}

static void a_route_through_a_flat_is_whole_at_the_second_try(void **state) {
    fail_each_allocation(*state, plan_in_a_flat);
}

int main() {
    const struct CMUnitTest tests[] = {
        CLEANER_TEST(a_first_route_is_whole_at_the_second_try),
        CLEANER_TEST(changes_and_a_restore_under_a_budget_survive),
        CLEANER_TEST(steady_cycles_hardly_allocate),
        CLEANER_TEST(a_route_through_a_flat_is_whole_at_the_second_try),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
