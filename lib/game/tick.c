/* Shares a tick's budget among the routers that are due.
 *
 * It goes in rounds. Each router's share is fixed before a round begins, and what is left is shared
 * out again after all have ended, so nothing depends on which thread gets where first. */
#include "game/game.h"
#include "planner/loan.h"

enum {
    /* Each of these gets up to so much of a budget: a first glance at every router, the index, and
     * the line that goes by deadline. More for any leaves less to a player's click. */
    SIDE_SHARE = 4,
    /* With no budget, a round ends once its searches are expected to fill this share of the memory
     * limit, at so many bytes for each unit of work. A larger share passes the limit by more. */
    MEMORY_SHARE = 4,
    BYTES_PER_UNIT = 2496,
    /* That the first workspace keeps between ticks; the nth keeps an nth as many. More saves
     * allocation for long searches. */
    MOST_WORKSPACE_TILES = 2048
};

typedef struct tick {
    rp_game *game;
    rp_tick_def def;
    uint64_t budget, spent; /* work */
    size_t tasks;           /* of the round under way */
    bool glance, failed;
} tick;

/* Rounds */

static void serve_task(void *context, size_t task) {
    const tick *const now = context;
    rp_game *const game = now->game;
    for (size_t i = task; i < game->batch.count; i += now->tasks) {
        rp_router *const router = game->batch.items[i];
        rp_job *const job = &router->job;
        rp_meter meter = rp_meter_with_limit(job->share, 0);
        const rp_service service = {&game->land, &game->roster, &game->workspaces[task],
                                    &meter,      game->ticks,   now->glance};
        job->outcome = rp_router_serve(router, &service);
        job->share = meter.spent;
        /* A search may also pause to wait for a map that flickers. */
        job->can_go_on =
            job->outcome == RP_PAUSED && (now->glance || meter.exhausted || !router->searching);
    }
}

static void spend(tick *now, uint64_t work) {
    now->spent += work;
    now->game->clock += work;
}

/* A search that outruns its estimate goes to the back, with twice as much. */
static void settle_account(tick *now, rp_router *router) {
    rp_game *const game = now->game;
    rp_job *const job = &router->job;
    spend(now, job->share);
    router->layer->family->credit += router->long_work;
    rp_charge_router(game, router);
    now->failed |= job->outcome == RP_NO_MEMORY;
    job->due = job->outcome != RP_DONE;
    job->left -= RP_MIN(job->left, job->share);
    if (!job->due) {
        rp_post_watch(game, router);
    } else if (job->left < RP_WORK_PER_UNIT) {
        job->left = job->estimate = RP_MIN(2 * job->estimate, UINT32_MAX);
        job->deadline = game->clock + job->estimate;
    }
}

static void run_round(tick *now) {
    rp_game *const game = now->game;
    now->tasks = now->def.parallel_for ? RP_MIN(game->batch.count, RP_MOST_TASKS) : 1;
    if (now->tasks > 1)
        now->def.parallel_for(now->def.context, serve_task, now, now->tasks);
    else if (now->tasks == 1)
        serve_task(now, 0);
    for (size_t i = 0; i < game->batch.count; i++) settle_account(now, game->batch.items[i]);
    now->failed |= !rp_enforce_limit(game, false);
}

static void add_to_batch(rp_game *game, rp_router *router, uint64_t share) {
    router->job.share = share;
    game->batch.items[game->batch.count++] = router;
}

static void refresh_landmarks(tick *now, uint64_t most) {
    rp_meter meter = rp_meter_with_limit(most, 0);
    now->failed |= rp_refresh_landmarks(&now->game->index, &meter) == RP_NO_MEMORY;
    spend(now, meter.spent);
}

/* With no budget */

static void serve_all(tick *now) {
    rp_game *const game = now->game;
    const uint64_t room = game->land.def.memory_limit / MEMORY_SHARE / BYTES_PER_UNIT;
    for (size_t next = 0, count = game->due.count; next < count;) {
        game->batch.count = 0;
        for (uint64_t expected = 0; next < count && expected <= room; next++) {
            expected += game->due.items[next]->job.estimate / RP_WORK_PER_UNIT;
            add_to_batch(game, game->due.items[next], RP_NO_LIMIT);
        }
        run_round(now);
        refresh_landmarks(now, RP_NO_LIMIT);
    }
}

/* Under a budget */

static uint64_t left_until(const tick *now, uint64_t end) { return end - RP_MIN(now->spent, end); }

/* Most routers need no more than this. */
static void glance_at_all(tick *now) {
    rp_game *const game = now->game;
    const uint64_t share = left_until(now, now->budget) / SIDE_SHARE / game->due.count;
    game->batch.count = 0;
    for (size_t i = 0; i < game->due.count; i++)
        if (rp_has_begun(game->due.items[i]))
            add_to_batch(game, game->due.items[i], RP_MIN(share, RP_WORK_PER_UNIT));
    now->glance = true;
    run_round(now);
    now->glance = false;
}

/* That of its most urgent order: the priority, and then when it was given if it has yet to be
 * answered. */
static int64_t urgency_of(const rp_game *game, const rp_router *router) {
    constexpr int64_t per_priority = INT64_C(1) << 48;
    const rp_ring orders = router->destination->active_orders;
    int64_t most = INT64_MIN;
    for (uint32_t i = 0, number = orders.first; i < orders.count; i++) {
        const rp_order *const order = &game->roster.orders.items[number];
        const int64_t given_in =
            order->given_in > router->settled_in ? (int64_t)order->given_in : 0;
        most = RP_MAX(most, order->priority * per_priority + given_in);
        number = order->link.after;
    }
    return most;
}

static void join_line(rp_game *game, const rp_router *router, bool by_urgency, uint64_t clock) {
    const rp_job *const job = &router->job;
    if (!job->due || !job->can_go_on) return;
    const int64_t wait = ((int64_t)job->deadline - (int64_t)clock) / RP_WORK_PER_UNIT;
    const uint32_t tie = (uint32_t)(RP_MIN(RP_MAX(wait, INT32_MIN), INT32_MAX) - INT32_MIN);
    const int64_t key = by_urgency ? -urgency_of(game, router) : 0;
    rp_heap_sift_up(&game->line, game->line.count++, (rp_heap_entry){key, tie, job->slot});
}

/* No step costs more than a unit, so a share of that much is sure to be of use. */
static void serve_line(tick *now, bool by_urgency, uint64_t end) {
    rp_game *const game = now->game;
    const uint64_t clock = game->clock;
    game->line.count = 0;
    for (size_t i = 0; i < game->due.count; i++)
        join_line(game, game->due.items[i], by_urgency, clock);
    while (game->line.count > 0 && left_until(now, end) >= RP_WORK_PER_UNIT) {
        game->batch.count = 0;
        for (uint64_t left = left_until(now, end);
             game->line.count > 0 && left >= RP_WORK_PER_UNIT;) {
            rp_router *const router = game->routers.items[game->line.items[0].item];
            rp_heap_pop(&game->line);
            add_to_batch(game, router, RP_MIN(router->job.left, left));
            left -= router->job.share;
        }
        run_round(now);
        for (size_t i = 0; i < game->batch.count; i++)
            join_line(game, game->batch.items[i], by_urgency, clock);
    }
}

/* Where a side share is less than a unit, it comes to one every few ticks. */
static void serve_within_budget(tick *now) {
    const uint64_t units = (now->def.work + now->game->ticks % SIDE_SHARE) / SIDE_SHARE;
    const uint64_t side_share = units * RP_WORK_PER_UNIT;
    glance_at_all(now);
    serve_line(now, false, RP_MIN(now->spent + side_share, now->budget));
    refresh_landmarks(now, RP_MIN(side_share, left_until(now, now->budget) / 2));
    serve_line(now, true, now->budget);
}

/* The tick */

/* Keeps only the routers that must go on. */
static void close_due_list(rp_game *game) {
    const size_t count = game->due.count;
    game->due.count = 0;
    for (size_t i = 0; i < count; i++) {
        rp_router *const router = game->due.items[i];
        router->job.is_listed = router->job.due;
        if (router->job.due) game->due.items[game->due.count++] = router;
    }
}

static size_t count_pending_orders(const rp_game *game) {
    size_t orders = 0;
    for (size_t i = 0; i < game->due.count; i++)
        orders += game->due.items[i]->destination->active_orders.count;
    return orders;
}

static void trim_workspaces(rp_game *game) {
    for (size_t i = 0; i < RP_MOST_TASKS; i++)
        if (game->workspaces[i].planner)
            rp_planner_shrink(game->workspaces[i].planner, MOST_WORKSPACE_TILES / (i + 1));
}

rp_status rp_game_tick(rp_game *game, const rp_tick_def *def, rp_tick_stats *stats) {
    if (stats) *stats = (rp_tick_stats){};
    if (!game) return RP_INVALID_ARGUMENT;
    tick now = {.game = game, .def = def ? *def : (rp_tick_def){}};
    now.budget = rp_tick_limit(def);
    now.spent = now.budget == RP_NO_LIMIT ? 0 : game->debt;
    if (game->ticks++ == 0) {
        rp_sort_roster(&game->roster);
        now.failed = rp_game_index_begin(&game->index) != RP_DONE;
    }
    now.failed |= rp_refresh_hierarchies(&game->index) != RP_DONE;
    now.failed |= !rp_wake_routers(game);
    if (now.budget == RP_NO_LIMIT)
        serve_all(&now);
    else if (game->due.count > 0)
        serve_within_budget(&now);
    close_due_list(game);
    now.failed |= !rp_shed_idle_searches(game);
    now.failed |= !rp_enforce_limit(game, true);
    trim_workspaces(game);

    game->land.news.count = 0;
    game->land.news.joined = game->land.news.lightened = false;
    const uint64_t paid = RP_MIN(now.spent, now.budget);
    game->debt = now.spent - paid;
    if (stats) *stats = (rp_tick_stats){rp_units_of(paid), count_pending_orders(game)};
    return now.failed ? RP_OUT_OF_MEMORY : game->due.count > 0 ? RP_PENDING : RP_OK;
}
