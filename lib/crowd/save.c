/* The crowd's part of a save. Loading goes through the public calls, which check every value. */
#include "crowd/crowd.h"

/* How a unit stands, as a save gives it. */
enum { PLAIN, HOLDS_GROUND, HAS_ARRIVED };

rp_stance rp_stance_to_keep(const rp_crowd *crowd, const rp_walker *walker) {
    const bool goes_on = walker->stance == RP_AT_REST &&
                         (rp_falls_short(&walker->course) || rp_rests_on_old_goals(crowd, walker));
    return goes_on ? RP_MARCHING : walker->stance;
}

static void put_point(rp_writer *out, rp_point point) { rp_put_pair(out, point.x, point.y); }

void rp_save_crowd(const rp_crowd *crowd, rp_writer *out) {
    rp_put_pair(out, crowd->def.patience, crowd->def.terrain_slows);
    for (uint32_t unit = 0; unit < crowd->walkers.count; unit++) {
        const rp_walker *const walker = rp_walker_numbered(crowd, unit);
        if (!walker) continue;
        const rp_body *const body = &walker->body;
        const rp_stance stance = rp_stance_to_keep(crowd, walker);
        rp_put(out, unit);
        put_point(out, body->position);
        rp_put_pair(out, body->radius, body->speed);
        rp_put_pair(out, body->acceleration, body->turn_rate);
        put_point(out, body->facing);
        rp_put(out, walker->order == RP_NOBODY
                        ? body->unit_class
                        : crowd->game->roster.orders.items[walker->order].unit_class);
        rp_put_pair(out, body->team, body->mass);
        put_point(out, walker->velocity);
        rp_put(out, stance == RP_HOLDING   ? HOLDS_GROUND
                    : stance == RP_AT_REST ? HAS_ARRIVED
                                           : PLAIN);
        rp_put(out, walker->has_slot);
        put_point(out, walker->slot);
    }
    rp_put(out, RP_NOBODY);
}

static rp_point get_point(rp_reader *in, int32_t most) {
    const int32_t x = rp_get_between(in, -most, most);
    return (rp_point){x, rp_get_between(in, -most, most)};
}

static rp_status get_walker(rp_reader *in, rp_crowd *crowd, uint32_t unit) {
    rp_body body = {.position = get_point(in, INT32_MAX)};
    body.radius = rp_get_between(in, RP_CROWD_MIN_RADIUS, RP_CROWD_MAX_RADIUS);
    body.speed = rp_get_between(in, 0, RP_CROWD_MAX_SPEED);
    body.acceleration = (int32_t)rp_get(in);
    body.turn_rate = (int32_t)rp_get(in);
    body.facing = get_point(in, RP_LONGEST_FACING);
    body.unit_class = rp_get(in);
    body.team = (uint8_t)rp_get_between(in, 0, UINT8_MAX);
    body.mass = (uint8_t)rp_get_between(in, 0, UINT8_MAX);
    /* Its order may since have been given a class that is too small for it. */
    const int32_t radius = body.radius;
    body.radius = RP_CROWD_MIN_RADIUS;
    RP_TRY(rp_crowd_add(crowd, unit, &body));
    rp_walker *const walker = &crowd->walkers.items[unit];
    walker->body.radius = RP_MAX(radius, RP_CROWD_MIN_RADIUS);
    in->failed |= walker->body.unit_class != body.unit_class ||
                  !rp_is_zero(rp_less(walker->body.facing, body.facing));
    walker->velocity = get_point(in, body.speed);
    const int32_t stance = rp_get_between(in, PLAIN, HAS_ARRIVED);
    const bool has_slot = rp_get_between(in, 0, 1);
    const rp_point slot = get_point(in, has_slot ? RP_CROWD_MAX_OFFSET : 0);
    if (has_slot) RP_TRY(rp_crowd_set_slot(crowd, unit, slot));
    in->failed |= stance == (walker->order == RP_NOBODY ? HAS_ARRIVED : HOLDS_GROUND) ||
                  !rp_is_within(walker->velocity, body.speed);
    if (stance != PLAIN && !in->failed)
        walker->stance = stance == HOLDS_GROUND ? RP_HOLDING : RP_AT_REST;
    return RP_OK;
}

static rp_status get_crowd(rp_reader *in, rp_game *game, rp_crowd **crowd) {
    rp_crowd_def def = rp_crowd_defaults();
    if (in->version < RP_SAVE_WITH_CROWD) return rp_crowd_create(game, &def, crowd);
    def.patience = (int32_t)rp_get(in);
    def.terrain_slows = rp_get_between(in, 0, 1);
    RP_TRY(rp_crowd_create(game, &def, crowd));
    if (!rp_make_groups(*crowd)) return RP_OUT_OF_MEMORY;
    for (uint32_t least = 0, unit; rp_get_number(in, &least, &unit);)
        RP_TRY(get_walker(in, *crowd, unit));
    in->failed |= in->left > 0;
    return RP_OK;
}

rp_status rp_crowd_load(const void *bytes, size_t size, const rp_game_def *machine, rp_game **game,
                        rp_crowd **crowd) {
    if (game) *game = nullptr;
    if (crowd) *crowd = nullptr;
    if (!game || !crowd) return RP_INVALID_ARGUMENT;
    rp_reader in;
    RP_TRY(rp_load(bytes, size, machine, &in, game));
    const rp_status status = rp_verdict_on_save(&in, get_crowd(&in, *game, crowd));
    if (status == RP_OK) return RP_OK;
    rp_crowd_destroy(*crowd);
    rp_game_destroy(*game);
    *crowd = nullptr;
    *game = nullptr;
    return status;
}
