#include "vehicle/passages.h"

#include "field/spot.h"

/* The poses that a cell is tried with. More lose fewer gaps that only just fit, and take longer to
 * show that one does not. */
constexpr int32_t HEADINGS = 64;
constexpr int32_t PLACES_ACROSS = 3;

typedef struct tried_cell {
    rp_cell cell;
    bool closed;
} tried_cell;

void rp_passages_init(rp_passages *passages, rp_inflated_map *map) {
    *passages = (rp_passages){.map = map};
    rp_pages_init(&passages->tried, map->memory, sizeof(tried_cell));
}

static rp_vector place_in(const rp_inflated_map *map, rp_cell cell, int32_t x, int32_t y) {
    const rp_vector point =
        rp_moved(rp_centre_of(map, cell), (rp_vector){x, y}, 1.0 / PLACES_ACROSS);
    return rp_position_of(rp_pose_of(&map->costs, point));
}

/* It begins from the heading that last fitted, which along a way most often does again. */
static bool fits_on(rp_pricer *pricer, rp_cell cell, rp_axle *last) {
    constexpr int32_t STRIDE = 25; /* headings, so that those far apart are tried first */
    const rp_stride turn = rp_stride_of((rp_motion){0, 2 * RP_PI * STRIDE / HEADINGS});
    rp_axle axle = *last;
    for (int32_t place = 0; place < PLACES_ACROSS * PLACES_ACROSS; place++) {
        const int32_t x = (place + 1) % PLACES_ACROSS - 1,
                      y = (place / PLACES_ACROSS + 1) % PLACES_ACROSS - 1;
        const rp_vector centre = place_in(pricer->sweeper.map, cell, x, y);
        for (int32_t i = 0; i < HEADINGS; i++, axle = rp_take_stride(axle, turn)) {
            axle.at =
                rp_moved(centre, rp_rotated(pricer->sweeper.outline->centre, axle.heading), -1);
            if (!rp_body_fits(&pricer->sweeper, axle)) continue;
            *last = axle;
            return true;
        }
    }
    return false;
}

typedef struct inspection {
    rp_passages *passages;
    rp_pricer *pricer;
    rp_cell ends[2];
    rp_axle last_fit;
} inspection;

/* The body is known to stand at the ends, however tightly. */
static bool needs_trying(const inspection *it, rp_cell cell) {
    const uint8_t weight = rp_grid_weight(it->pricer->grid, cell);
    return weight != RP_BLOCKED && weight >= it->pricer->sweep_weight &&
           rp_span(cell, it->ends[0]) > RP_ESCAPE_CELLS &&
           rp_span(cell, it->ends[1]) > RP_ESCAPE_CELLS &&
           !rp_pages_find(&it->passages->tried, rp_cell_key(cell));
}

static rp_outcome try_cell(inspection *it, rp_cell cell) {
    rp_passages *const passages = it->passages;
    if (!needs_trying(it, cell)) return RP_DONE;
    if (!rp_meter_pay(it->pricer->sweeper.meter, RP_WORK_PER_STEP)) return RP_PAUSED;
    const uint32_t page = rp_pages_add(&passages->tried, rp_cell_key(cell));
    if (page == RP_NO_PAGE) return RP_NO_MEMORY;
    const bool closed = !fits_on(it->pricer, cell, &it->last_fit);
    *(tried_cell *)rp_page_at(&passages->tried, page) = (tried_cell){cell, closed};
    passages->closed += closed;
    if (closed)
        (void)rp_grid_update(passages->map->weights.grid,
                             &(rp_cell_change){cell.x, cell.y, RP_BLOCKED}, 1);
    return RP_DONE;
}

/* The cells round one that is closed are tried too, which spares the field a repair for each. */
static rp_outcome try_way(inspection *it, const rp_field *field) {
    for (rp_spot at = spot_of(field, it->ends[0]);
         is_marked(field, at) && marked_step(at) != RP_ARRIVED;
         at = step_from(at, marked_step(at))) {
        const uint32_t before = it->passages->closed;
        RP_DO(try_cell(it, cell_at(at)));
        for (unsigned direction = 0; direction < RP_DIRECTIONS && it->passages->closed > before;
             direction++)
            RP_DO(try_cell(it, rp_neighbour(cell_at(at), direction)));
    }
    return RP_DONE;
}

rp_outcome rp_close_passages(rp_passages *passages, rp_cost_to_go *to_goal, rp_pricer *pricer,
                             const rp_join *ends) {
    inspection it = {passages, pricer, {{}, rp_centre_cell(pricer, ends->to)}, ends->from};
    if (!rp_find_open_cell(pricer, ends->from, RP_ESCAPE_CELLS, &it.ends[0])) return RP_UNREACHABLE;
    for (;;) {
        double cost;
        RP_DO(rp_solve_cost_to_go(to_goal, pricer, it.ends[0], &cost));
        if (cost == INFINITY) return RP_UNREACHABLE;
        const uint32_t before = passages->closed;
        RP_DO(try_way(&it, &to_goal->field));
        if (passages->closed == before) return RP_DONE;
    }
}

void rp_reopen_passages(rp_passages *passages) {
    for (uint32_t i = 0; i < passages->tried.count; i++) {
        const tried_cell *const tried = rp_page_at(&passages->tried, i);
        if (tried->closed)
            rp_derived_touch(&passages->map->weights, (rp_rect){tried->cell.x, tried->cell.y, 1, 1},
                             0);
    }
    rp_inflated_map_refresh(passages->map);
    rp_pages_clear(&passages->tried);
    passages->closed = 0;
}
