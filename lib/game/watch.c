/* Which routers a tick must serve. The rest cost it nothing, but for a glance at 16 bytes each if
 * the map has been edited. */
#include "game/game.h"

enum {
    STRIPS = 63, /* the last bit stands for a join of components */
    /* What a search is expected to take, in units: to mend one that is in hand, and for a new one
     * beyond the square of its length in tiles. Too low a guess pauses it, and too high a one
     * leaves some of a round's budget to the next. */
    REPAIR_ESTIMATE = 16,
    LEAST_ESTIMATE = 8
};

constexpr uint64_t JOINS = UINT64_C(1) << STRIPS;

static uint64_t strips_of(int32_t first, int32_t length, int32_t side) {
    const int32_t width = side / STRIPS + 1;
    return (UINT64_C(2) << (first + length - 1) / width) - (UINT64_C(1) << first / width);
}

static rp_zones zones_of(const rp_land *land, rp_rect rect, bool joins) {
    rect = rp_rect_clip(rect, 0, land->bounds);
    return (rp_zones){strips_of(rect.x, rect.width, land->bounds.width) | (joins ? JOINS : 0),
                      strips_of(rect.y, rect.height, land->bounds.height) | (joins ? JOINS : 0)};
}

void rp_post_watch(rp_game *game, const rp_router *router) {
    rp_rect covered = router->watch.bounds;
    covered.width += router->layer->unit_class.size - 1;
    covered.height += router->layer->unit_class.size - 1;
    game->zones.items[router->job.slot] = zones_of(&game->land, covered, router->watch.joins);
}

void rp_wake(rp_game *game, rp_router *router) {
    if (router->job.due) return;
    router->job.due = true;
    router->job.estimate = 0;
    if (!router->job.is_listed) game->due.items[game->due.count++] = router;
    router->job.is_listed = true;
}

static void wake_by_news(rp_game *game) {
    const rp_news *const news = &game->land.news;
    rp_zones edited = news->lightened ? (rp_zones){UINT64_MAX, UINT64_MAX} : (rp_zones){};
    for (size_t i = 0; i < news->count; i++) {
        const rp_zones zones = zones_of(&game->land, news->edits[i].rect, news->joined);
        edited = (rp_zones){edited.columns | zones.columns, edited.rows | zones.rows};
    }
    const rp_zones *const zones = game->zones.items;
    for (size_t i = 0, count = game->zones.count; i < count; i++)
        if (zones[i].columns & edited.columns && zones[i].rows & edited.rows)
            rp_wake(game, game->routers.items[i]);
}

static bool add_router(rp_game *game, rp_destination *destination) {
    rp_memory *const memory = &game->memory;
    const size_t count = game->routers.count + 1;
    if (!RP_ARRAY_RESERVE(memory, game->routers, count) ||
        !RP_ARRAY_RESERVE(memory, game->zones, count) ||
        !RP_ARRAY_RESERVE(memory, game->due, count) ||
        !RP_ARRAY_RESERVE(memory, game->batch, count) ||
        !RP_ARRAY_RESERVE(memory, game->holders, count) ||
        !RP_ARRAY_RESERVE(memory, game->line, count) ||
        !RP_ARRAY_RESERVE(memory, game->evictions, count))
        return false;
    rp_router *const router = destination->router = rp_router_create(destination, memory);
    if (!router) return false;
    router->job.slot = (uint32_t)game->routers.count;
    game->routers.items[game->routers.count++] = router;
    game->zones.items[game->zones.count++] = (rp_zones){};
    return true;
}

static void remove_router(rp_game *game, rp_router *router) {
    const uint32_t slot = router->job.slot;
    router->bytes = 0;
    rp_charge_router(game, router);
    game->routers.items[slot] = game->routers.items[--game->routers.count];
    game->zones.items[slot] = game->zones.items[--game->zones.count];
    game->routers.items[slot]->job.slot = slot;
    if (router->destination) router->destination->router = nullptr;
    rp_router_destroy(router, &game->memory);
}

void rp_destroy_routers(rp_game *game) {
    while (game->routers.count > 0)
        remove_router(game, game->routers.items[game->routers.count - 1]);
    game->due.count = 0;
}

/* For units that may go some ticks without news. */
static void drop_answers(const rp_roster *roster, uint32_t order) {
    RP_FOR_UNITS_OF(at, roster, order) {
        at.unit->answer.freshness = RP_UNANSWERED;
        if (at.unit->route) at.unit->route->proven = false;
    }
}

/* An order that gets no router stays called. */
static bool answer_call(rp_game *game, uint32_t number) {
    rp_roster *const roster = &game->roster;
    const rp_order *const order = &roster->orders.items[number];
    if (order->units.count > 0) {
        rp_destination *const destination = order->destination;
        if (!destination->router || !rp_has_begun(destination->router))
            drop_answers(roster, number);
        if (!destination->router && !add_router(game, destination)) return false;
        rp_wake(game, destination->router);
    }
    roster->calls.items[number] = false;
    return true;
}

static bool wake_by_calls(rp_game *game) {
    const uint8_t *const calls = game->roster.calls.items;
    const size_t count = game->roster.calls.count;
    bool enough = true;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *const next = calls[i] ? calls + i : memchr(calls + i, true, count - i);
        if (!next) break;
        i = (size_t)(next - calls);
        enough &= answer_call(game, (uint32_t)i);
    }
    return enough;
}

static uint64_t estimate_for(const rp_game *game, const rp_router *router) {
    const rp_destination *const destination = router->destination;
    const rp_cell cell = rp_members_of(&game->roster, destination).unit->cell;
    if (router->bytes > 0 && !rp_goals_have_leapt(router->goal_box, destination->box, cell))
        return (uint64_t)REPAIR_ESTIMATE * RP_WORK_PER_UNIT;
    const uint64_t tiles =
        (uint32_t)rp_span(cell, rp_rect_nearest(destination->box, cell)) / RP_TILE_SIDE + 1;
    return (tiles * tiles + LEAST_ESTIMATE) * RP_WORK_PER_UNIT;
}

bool rp_wake_routers(rp_game *game) {
    const bool enough = wake_by_calls(game);
    if (game->land.news.count > 0) wake_by_news(game);
    const size_t count = game->due.count;
    game->due.count = 0;
    for (size_t i = 0; i < count; i++) {
        rp_router *const router = game->due.items[i];
        if (!router->destination || router->destination->active_orders.count == 0) {
            remove_router(game, router);
            continue;
        }
        game->due.items[game->due.count++] = router;
        rp_job *const job = &router->job;
        job->can_go_on = true;
        router->evicted &= game->held > game->land.def.memory_limit / 4 * 3;
        if (job->estimate > 0) continue;
        job->left = job->estimate = estimate_for(game, router);
        job->deadline = game->clock + job->estimate;
    }
    return enough;
}
