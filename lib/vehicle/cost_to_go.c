#include "vehicle/cost_to_go.h"

#include "field/spot.h"

rp_outcome rp_aim_cost_to_go(rp_cost_to_go *to_go, rp_goal goal, rp_cell focus, rp_meter *meter) {
    rp_field *const field = &to_go->field;
    if (!RP_ARRAY_EQUALS(field->goals, &goal, 1)) rp_field_reset(field, field->grid);
    to_go->paused = false;
    RP_DO(rp_field_set_goals(field, (rp_goals){&goal, 1}, focus, meter));
    rp_field_aim(field, focus);
    return RP_DONE;
}

static double in_metres(const rp_pricer *pricer, int64_t cost) {
    return (double)cost * pricer->per_weight /
           ((double)RP_GRID_COST_SCALE * pricer->sweeper.cells_per_metre);
}

rp_outcome rp_solve_cost_to_go(rp_cost_to_go *to_go, const rp_pricer *pricer, rp_cell cell,
                               double *cost) {
    rp_query query = rp_query_on(pricer->sweeper.meter);
    query.resumed = to_go->paused;
    const rp_outcome outcome = rp_field_solve(&to_go->field, cell, &query);
    to_go->paused = outcome == RP_PAUSED;
    *cost = outcome == RP_DONE ? in_metres(pricer, query.cost) : INFINITY;
    if (outcome == RP_TOO_DEEP) return RP_OVERFLOWED;
    return outcome == RP_UNREACHABLE ? RP_DONE : outcome;
}

bool rp_has_way_down(const rp_cost_to_go *to_go, rp_cell cell) {
    return is_marked(&to_go->field, spot_of(&to_go->field, cell));
}

double rp_peek_cost_to_go(const rp_cost_to_go *to_go, const rp_pricer *pricer, rp_cell cell) {
    const int64_t g = rp_field_g(&to_go->field, cell);
    return g == RP_INFINITE ? INFINITY : in_metres(pricer, g - to_go->field.goal_g);
}

rp_vector rp_look_along_field(const rp_cost_to_go *to_go, const rp_pricer *pricer, rp_cell cell,
                              double distance) {
    const double scale = pricer->sweeper.cells_per_metre;
    rp_cell ahead = cell;
    rp_spot at = spot_of(&to_go->field, cell);
    for (double left = distance * scale;
         left > 0 && is_marked(&to_go->field, at) && marked_step(at) != RP_ARRIVED;) {
        const unsigned direction = marked_step(at);
        ahead = rp_neighbour(ahead, direction);
        at = step_from(at, direction);
        left -= rp_is_diagonal(direction) ? sqrt(2) : 1;
    }
    return rp_rotated((rp_vector){(ahead.x - cell.x) / scale, (ahead.y - cell.y) / scale},
                      pricer->sweeper.x_axis);
}
