/* Adding, changing, ordering and reading units. */
#include "crowd/crowd.h"
#include "game/arrival.h"

static bool is_on_map(const rp_crowd *crowd, rp_point point) {
    return rp_rect_holds(crowd->game->land.bounds, rp_cell_of(point));
}

static bool fits_class(const rp_layer *layer, int32_t radius) {
    return 2 * radius <= layer->unit_class.size * RP_CROWD_CELL;
}

static rp_status check_body(const rp_crowd *crowd, uint32_t unit, const rp_body *body) {
    if (!body || body->radius < RP_CROWD_MIN_RADIUS || body->speed < 0 || body->acceleration < 0 ||
        body->turn_rate < 0 || !rp_layer_named(&crowd->game->land, body->unit_class))
        return RP_INVALID_ARGUMENT;
    const rp_unit *const ordered = rp_unit_numbered(crowd->game, unit);
    if (unit >= RP_GAME_MAX_UNITS || body->radius > RP_CROWD_MAX_RADIUS ||
        body->speed > RP_CROWD_MAX_SPEED || body->acceleration > 2 * RP_CROWD_MAX_SPEED ||
        body->turn_rate > RP_CROWD_TURN / 2 ||
        (ordered &&
         !fits_class(rp_destination_of(crowd->game, ordered)->terms.layer, body->radius)))
        return RP_TOO_LARGE;
    return is_on_map(crowd, body->position) ? RP_OK : RP_START_OUTSIDE;
}

void rp_set_class(const rp_crowd *crowd, rp_walker *walker, uint32_t unit_class) {
    walker->body.unit_class = unit_class;
    walker->layer = rp_layer_named(&crowd->game->land, unit_class);
    uint8_t least = UINT8_MAX;
    for (size_t kind = 0; kind < RP_TERRAIN_KINDS; kind++)
        least = RP_MIN(least, rp_rank_of(walker->layer->unit_class.weights[kind]));
    walker->lightest = (uint8_t)(least + 1);
}

void rp_forget_course(rp_crowd *crowd, rp_walker *walker) {
    rp_drop_detour(crowd, walker);
    walker->course = (rp_course){};
    walker->progress = (rp_progress){.drive = walker->progress.drive};
}

static void request_update(rp_crowd *crowd, uint32_t order) {
    if (order < crowd->groups.count) crowd->dockets.items[order].wait = 0;
}

void rp_take_order(rp_crowd *crowd, uint32_t unit) {
    rp_walker *const walker = rp_walker_numbered(crowd, unit);
    const rp_unit *const ordered = rp_unit_numbered(crowd->game, unit);
    const uint32_t former = walker ? walker->order : RP_NOBODY;
    /* An order that has no units may be closed or changed without notice. */
    if (former < crowd->groups.count && crowd->game->roster.orders.items[former].units.count == 0)
        rp_clear_group(crowd, former);
    if (!walker) return;
    walker->order = ordered ? ordered->order : RP_NOBODY;
    walker->stance = ordered ? RP_MARCHING : RP_AT_EASE;
    walker->goals = 0;
    walker->has_slot = false;
    walker->slot = (rp_point){};
    rp_forget_course(crowd, walker);
    if (!ordered) return;
    const uint32_t unit_class = crowd->game->roster.orders.items[ordered->order].unit_class;
    if (unit_class != walker->body.unit_class) rp_set_class(crowd, walker, unit_class);
    request_update(crowd, ordered->order);
}

static void mark_stray(rp_crowd *crowd, rp_walker *walker) {
    if (!walker->is_stray) crowd->strays.items[crowd->strays.count++] = rp_number_of(crowd, walker);
    walker->is_stray = crowd->reshuffled = true;
    walker->progress.calm = walker->progress.steady = false;
    walker->progress.wall_clearance = 0;
}

static void take_body(rp_crowd *crowd, rp_walker *walker, const rp_body *body) {
    const uint32_t unit_class =
        walker->order == RP_NOBODY ? body->unit_class : walker->body.unit_class;
    walker->body = *body;
    rp_point *const facing = &walker->body.facing;
    while (!rp_rect_holds(rp_rect_widen((rp_rect){0, 0, 1, 1}, RP_LONGEST_FACING),
                          (rp_cell){facing->x, facing->y}))
        *facing = rp_scale(*facing, 1, 2);
    if (rp_is_zero(*facing)) facing->x = RP_CROWD_CELL;
    rp_set_class(crowd, walker, unit_class);
    mark_stray(crowd, walker);
}

rp_status rp_crowd_add(rp_crowd *crowd, uint32_t unit, const rp_body *body) {
    if (!crowd || rp_walker_numbered(crowd, unit)) return RP_INVALID_ARGUMENT;
    RP_TRY(check_body(crowd, unit, body));
    if (!RP_ARRAY_RESERVE(crowd->memory, crowd->walkers, (size_t)unit + 1) ||
        !RP_ARRAY_RESERVE(crowd->memory, crowd->strays, (size_t)unit + 1))
        return RP_OUT_OF_MEMORY;
    while (crowd->walkers.count <= unit)
        crowd->walkers.items[crowd->walkers.count++] = (rp_walker){};
    rp_walker *const walker = &crowd->walkers.items[unit];
    *walker = (rp_walker){.stance = RP_AT_EASE, .is_stray = walker->is_stray, .order = RP_NOBODY};
    crowd->count++;
    take_body(crowd, walker, body);
    rp_take_order(crowd, unit);
    return RP_OK;
}

rp_status rp_crowd_place(rp_crowd *crowd, uint32_t unit, rp_point position) {
    rp_walker *const walker = rp_walker_numbered(crowd, unit);
    if (!walker) return RP_INVALID_ARGUMENT;
    if (!is_on_map(crowd, position)) return RP_START_OUTSIDE;
    walker->body.position = position;
    walker->velocity = walker->progress.drive = (rp_point){};
    rp_forget_course(crowd, walker);
    mark_stray(crowd, walker);
    if (walker->order == RP_NOBODY) return RP_OK;
    walker->stance = RP_MARCHING;
    rp_report_cell(crowd, walker);
    return RP_OK;
}

rp_status rp_crowd_change(rp_crowd *crowd, uint32_t unit, const rp_body *body) {
    rp_walker *const walker = rp_walker_numbered(crowd, unit);
    if (!walker) return RP_INVALID_ARGUMENT;
    RP_TRY(check_body(crowd, unit, body));
    const bool moved = !rp_is_zero(rp_less(body->position, walker->body.position)) ||
                       (walker->order == RP_NOBODY && body->unit_class != walker->body.unit_class);
    take_body(crowd, walker, body);
    walker->velocity = rp_at_most(walker->velocity, body->speed);
    return moved ? rp_crowd_place(crowd, unit, body->position) : RP_OK;
}

rp_status rp_crowd_stop(rp_crowd *crowd, uint32_t unit, bool hold_ground) {
    rp_walker *const walker = rp_walker_numbered(crowd, unit);
    if (!walker) return RP_INVALID_ARGUMENT;
    (void)rp_game_remove_unit(crowd->game, unit); /* it need not have had an order */
    walker->stance = hold_ground ? RP_HOLDING : RP_AT_EASE;
    walker->progress = (rp_progress){};
    return RP_OK;
}

rp_status rp_crowd_remove(rp_crowd *crowd, uint32_t unit) {
    RP_TRY(rp_crowd_stop(crowd, unit, false));
    crowd->walkers.items[unit].stance = RP_NO_BODY;
    crowd->count--;
    crowd->reshuffled = true;
    return RP_OK;
}

rp_status rp_crowd_set_order(rp_crowd *crowd, uint32_t unit, uint32_t order) {
    rp_walker *const walker = rp_walker_numbered(crowd, unit);
    const rp_order *const open = walker ? rp_order_numbered(crowd->game, order) : nullptr;
    if (!open) return RP_INVALID_ARGUMENT;
    const rp_layer *const layer = open->destination->terms.layer;
    if (!fits_class(layer, walker->body.radius)) return RP_TOO_LARGE;
    if (walker->order == order && walker->has_slot) rp_take_order(crowd, unit);
    return walker->order == order ? RP_OK
                                  : rp_game_set_unit(crowd->game, unit, order,
                                                     rp_cell_under(layer, walker->body.position));
}

rp_status rp_crowd_set_slot(rp_crowd *crowd, uint32_t unit, rp_point offset) {
    rp_walker *const walker = rp_walker_numbered(crowd, unit);
    if (!walker || walker->order == RP_NOBODY) return RP_INVALID_ARGUMENT;
    if (RP_MAX(offset.x, offset.y) > RP_CROWD_MAX_OFFSET ||
        RP_MIN(offset.x, offset.y) < -RP_CROWD_MAX_OFFSET)
        return RP_TOO_LARGE;
    if (walker->has_slot && rp_is_zero(rp_less(offset, walker->slot))) return RP_OK;
    rp_take_order(crowd, unit);
    walker->has_slot = true;
    walker->slot = offset;
    return RP_OK;
}

rp_point rp_crowd_position(const rp_crowd *crowd, uint32_t unit) {
    const rp_walker *const walker = rp_walker_numbered(crowd, unit);
    return walker ? walker->body.position : (rp_point){-1, -1};
}

bool rp_rests_on_old_goals(const rp_crowd *crowd, const rp_walker *walker) {
    if (walker->order >= crowd->groups.count) return false;
    const rp_group *const group = rp_group_of(crowd, walker);
    if (!group->drifted && group->version == walker->course.version) return false;
    const rp_destination *const destination =
        rp_destination_of(crowd->game, rp_unit_of(crowd, walker));
    if (walker->has_slot || rp_narrows_goals(&destination->terms.options)) return true;
    for (size_t i = 0; i < destination->goal_count; i++) {
        const rp_goal goal = rp_layer_widen(walker->layer, destination->goals[i]);
        if (rp_goals_hold((rp_goals){&goal, 1}, rp_cell_of_walker(walker))) return false;
    }
    return true;
}

rp_unit_state rp_crowd_state(const rp_crowd *crowd, uint32_t unit) {
    const rp_walker *const walker = rp_walker_numbered(crowd, unit);
    if (!walker) return RP_UNIT_ABSENT;
    const rp_course *const course = &walker->course;
    if (rp_is_walled_in(walker)) return RP_UNIT_STUCK;
    switch (walker->stance) {
    case RP_MARCHING:
        return walker->progress.waited >= rp_patience_of(crowd, &walker->body) ? RP_UNIT_STUCK
                                                                               : RP_UNIT_MOVING;
    case RP_AT_REST:
        if (rp_rests_on_old_goals(crowd, walker)) return RP_UNIT_MOVING;
        return rp_falls_short(course) ? RP_UNIT_STUCK : RP_UNIT_ARRIVED;
    default: return walker->stance == RP_HOLDING ? RP_UNIT_HOLDING : RP_UNIT_IDLE;
    }
}

rp_status rp_crowd_read(const rp_crowd *crowd, uint32_t unit, rp_body_info *info) {
    const rp_walker *const walker = rp_walker_numbered(crowd, unit);
    if (!walker || !info) return RP_INVALID_ARGUMENT;
    const rp_bearing bearing = walker->course.bearing;
    const bool is_heading =
        bearing == RP_WAY_OUT || (walker->stance == RP_MARCHING && bearing != RP_LOST);
    *info = (rp_body_info){walker->body, walker->velocity,
                           is_heading ? walker->course.waypoint : walker->body.position};
    info->body.facing = rp_with_length(walker->body.facing, RP_CROWD_CELL);
    return RP_OK;
}
