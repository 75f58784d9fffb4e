/* Shares a tick's budget among the orders.
 *
 * It goes in rounds. Each order's share is fixed before a round begins, and what is left is shared
 * out again after all have ended, so nothing depends on which thread gets where first. */
#include "game/game.h"

#define UNLIMITED UINT64_MAX

static void run_job(void *context, size_t index) {
    const rp_game *const game = context;
    rp_job *const job = &game->jobs.items[game->schedule.items[index]];
    rp_meter meter = rp_meter_start((rp_budget){0});
    rp_meter_begin_turn(&meter, job->allowed);
    job->status = rp_order_serve(job->order, &meter);
    job->spent = meter.spent;
}

/* Lists the orders that have anything to do, from the one that is first in line. */
static void list_jobs(rp_game *game, bool unlimited) {
    const size_t count = game->orders.count;
    const size_t first = game->first_in_line < count ? game->first_in_line : 0;
    game->jobs.count = 0;
    for (size_t i = 0; i < count; i++) {
        const size_t number = first + i < count ? first + i : first + i - count;
        rp_order *const order = game->orders.items[number];
        if (!order) continue;
        rp_order_begin_tick(order, unlimited);
        if (order->stage != RP_ANSWERED)
            game->jobs.items[game->jobs.count++] =
                (rp_job){.order = order, .number = (uint32_t)number};
    }
}

/* No step costs more than a unit, so a share of that much is sure to be of use. Where there is not
 * enough for all, they take turns from tick to tick. */
static void share_out(rp_game *game, uint64_t left) {
    const uint64_t share = RP_MAX(left / game->jobs.count, RP_TICKS_PER_UNIT);
    bool short_of_work = false;
    for (size_t i = 0; i < game->jobs.count; i++) {
        rp_job *const job = &game->jobs.items[i];
        if (left < share && !short_of_work) {
            short_of_work = true;
            game->first_in_line = job->number;
        }
        job->allowed = short_of_work ? 0 : share;
        left -= job->allowed;
    }
}

/* Large fields go first, so that no thread is left with one at the end. */
static void schedule_jobs(rp_game *game) {
    const size_t count = game->jobs.count;
    uint64_t tiles = 0;
    for (size_t i = 0; i < count; i++) tiles += game->jobs.items[i].order->crowd.tiles.count;
    size_t front = 0, back = count;
    for (size_t i = 0; i < count; i++) {
        const bool large = game->jobs.items[i].order->crowd.tiles.count > 2 * tiles / count;
        game->schedule.items[large ? front++ : --back] = i;
    }
}

static void run_round(rp_game *game, const rp_tick_def *def) {
    schedule_jobs(game);
    if (def->parallel_for && game->jobs.count > 1)
        def->parallel_for(def->context, run_job, game, game->jobs.count);
    else
        for (size_t i = 0; i < game->jobs.count; i++) run_job(game, i);
}

/* Keeps the jobs that must go on. Returns the ticks that all spent. */
static uint64_t collect_jobs(rp_game *game, bool *failed) {
    uint64_t spent = 0;
    size_t kept = 0;
    for (size_t i = 0; i < game->jobs.count; i++) {
        const rp_job job = game->jobs.items[i];
        spent += job.spent;
        *failed |= job.status == RP_OUT_OF_MEMORY;
        if (job.status == RP_PENDING) game->jobs.items[kept++] = job;
    }
    game->jobs.count = kept;
    return spent;
}

static size_t count_pending(const rp_game *game) {
    size_t pending = 0;
    for (size_t i = 0; i < game->orders.count; i++) {
        const rp_order *const order = game->orders.items[i];
        pending += order && (order->stage != RP_ANSWERED || order->has_new_goals);
    }
    return pending;
}

rp_status rp_game_tick(rp_game *game, const rp_tick_def *def, rp_tick_stats *stats) {
    if (stats) *stats = (rp_tick_stats){0};
    if (!game) return RP_INVALID_ARGUMENT;
    const rp_tick_def how = def ? *def : (rp_tick_def){0};
    const bool unlimited = how.work == 0 || how.work >= UNLIMITED / RP_TICKS_PER_UNIT;
    const uint64_t budget = unlimited ? UNLIMITED : how.work * RP_TICKS_PER_UNIT;
    uint64_t spent = 0;
    bool failed = false;
    if (!game->has_begun) rp_game_begin(game);
    list_jobs(game, unlimited);
    while (game->jobs.count > 0 && budget - spent >= RP_TICKS_PER_UNIT) {
        const size_t before = game->jobs.count;
        share_out(game, budget - spent);
        run_round(game, &how);
        spent += collect_jobs(game, &failed);
        if (game->jobs.count == before)
            break; /* each has used its share, so only crumbs are left */
    }
    const size_t pending = count_pending(game);
    if (stats)
        *stats = (rp_tick_stats){(spent + RP_TICKS_PER_UNIT - 1) / RP_TICKS_PER_UNIT, pending};
    return failed ? RP_OUT_OF_MEMORY : pending > 0 ? RP_PENDING : RP_OK;
}
