#include "vehicle/price.h"

/* A segment is at most so many times the body's size, and turns at most so many radians. Shorter
 * ones give shortcuts more places to begin, and each takes time at every cycle. */
constexpr double SEGMENT_SIZES = 0.8;
constexpr double SEGMENT_TURN = 0.4;

/* How far the body moves between two readings of the weights, in its own sizes. Less prices more
 * truly and spares sweeps, and takes longer. */
constexpr double PROBE_SPACING = 0.27;

/* How far an escape may lead, in metres beyond the body's own length. */
constexpr double ESCAPE_DISTANCE = 0.5;

/* How many times its margin a body needs beside it to steer. */
constexpr double ROOM_TO_STEER = 4;

/* Sweeps that may be put off at once. More spares some on a long curve, and takes more stack. */
enum { MOST_DOUBTS = 16 };

/* Spreads probes along the body. Returns how far from the nearest any part of it is, in metres. */
static double place_probes(rp_pricer *pricer, const rp_outline *outline) {
    const double inset = fmax(outline->inscribed_radius - outline->radius, 0);
    const double back = outline->least.x + inset, span = outline->most.x - inset - back;
    const double gaps = rp_clamped(ceil(span / (0.75 * pricer->size)), 1, RP_MOST_PROBES - 2);
    const double too_near = pricer->size / 8; /* to the centre, for another to be of use */
    double covered = 0, last = -INFINITY;
    pricer->probes[0] = 0;
    pricer->probe_count = 1;
    for (int32_t i = 0; i <= (int32_t)gaps; i++) {
        double x = back + span * i / gaps;
        if (fabs(x - outline->centre.x) < too_near)
            x = outline->centre.x;
        else
            pricer->probes[pricer->probe_count++] =
                (x - outline->centre.x) * pricer->sweeper.cells_per_metre;
        covered = fmax(covered, i == 0 ? x - outline->least.x : (x - last) / 2);
        last = x;
    }
    const double aside =
        fmax(outline->most.y - outline->centre.y, outline->centre.y - outline->least.y);
    return hypot(fmax(covered, outline->most.x - last), aside) + outline->radius;
}

void rp_pricer_init(rp_pricer *pricer, const rp_inflated_map *map, const rp_outline *outline,
                    const rp_kinematics *kinematics, rp_meter *meter) {
    const double size =
        fmax(fmax(2 * outline->inscribed_radius, outline->lever / 2), 4 * map->costs.resolution);
    *pricer = (rp_pricer){.sweeper = rp_sweeper_on(map, outline, RP_PLANNING_MARGIN, meter),
                          .kinematics = kinematics,
                          .grid = map->weights.grid,
                          .size = size,
                          .probe_spacing = PROBE_SPACING * size,
                          .per_weight = 1.0 / rp_free_weight(map)};
    const double reach = place_probes(pricer, outline) + pricer->probe_spacing / 2;
    const double cells = reach * pricer->sweeper.cells_per_metre + sqrt(0.5) + RP_PLANNING_MARGIN;
    const uint8_t weight = rp_weight_of_cost(map, rp_least_cost_within(&map->inflation, cells));
    pricer->sweep_weight = weight == RP_BLOCKED ? UINT8_MAX : weight;
}

static rp_vector centre_in_frame(const rp_pricer *pricer, rp_axle in_frame) {
    const rp_vector centre = rp_rotated(pricer->sweeper.outline->centre, in_frame.heading);
    return rp_moved(in_frame.at, centre, pricer->sweeper.cells_per_metre);
}

rp_cell rp_centre_cell(const rp_pricer *pricer, rp_axle axle) {
    const rp_vector centre = centre_in_frame(pricer, rp_in_frame(&pricer->sweeper, axle));
    const rp_rect frame = pricer->grid->frame;
    return (rp_cell){frame.x - 1 + (int32_t)rp_clamped(centre.x + 1, 0, frame.width + 1),
                     frame.y - 1 + (int32_t)rp_clamped(centre.y + 1, 0, frame.height + 1)};
}

void rp_refresh_under(const rp_pricer *pricer, rp_inflated_map *map, rp_axle from,
                      rp_motion motion) {
    if (map->weights.stale.count == 0) return;
    const double travel = rp_travel(motion, rp_length(pricer->sweeper.outline->centre)) / 2;
    double cells = 0;
    for (uint32_t i = 0; i < pricer->probe_count; i++)
        cells = rp_greater(cells, fabs(pricer->probes[i]));
    cells = rp_greater(cells + 2, RP_ESCAPE_CELLS) + travel * pricer->sweeper.cells_per_metre;
    const rp_cell middle = rp_centre_cell(pricer, rp_after(from, rp_part_of(motion, 0.5)));
    rp_inflated_map_refresh_within(map,
                                   rp_rect_widen((rp_rect){middle.x, middle.y, 1, 1},
                                                 (int32_t)rp_lesser(cells + 1, RP_GRID_MAX_SIDE)));
}

static bool is_open(const rp_grid *grid, rp_cell cell) {
    return rp_rect_holds(grid->bounds, cell) && *rp_weight_at(grid, cell) != RP_BLOCKED;
}

bool rp_find_open_cell(const rp_pricer *pricer, rp_axle axle, int32_t reach, rp_cell *cell) {
    const rp_cell centre = *cell = rp_centre_cell(pricer, axle);
    if (is_open(pricer->grid, centre)) return true;
    int32_t least = INT32_MAX;
    for (int32_t y = -reach; y <= reach; y++)
        for (int32_t x = -reach; x <= reach; x++) {
            const rp_cell near = {centre.x + x, centre.y + y};
            if (x * x + y * y >= least || !is_open(pricer->grid, near)) continue;
            least = x * x + y * y;
            *cell = near;
        }
    return least != INT32_MAX;
}

bool rp_can_stand_at(rp_pricer *pricer, rp_axle axle) {
    return rp_body_fits(&pricer->sweeper, axle) &&
           rp_find_open_cell(pricer, axle, 0, &pricer->sweeper.blocker);
}

/* Whether the body is too near an obstacle to steer away from it with the usual margin. */
static bool is_cramped(const rp_pricer *pricer, rp_axle axle) {
    rp_pricer roomy = *pricer;
    roomy.sweeper.margin = ROOM_TO_STEER * RP_PLANNING_MARGIN;
    return !rp_can_stand_at(&roomy, axle);
}

bool rp_pricer_start_at(rp_pricer *pricer, rp_axle axle) {
    pricer->escapes = is_cramped(pricer, axle);
    if (!pricer->escapes) return true;
    pricer->escape = pricer->sweeper;
    pricer->escape_from = axle.at;
    const bool fits = rp_allow_for_drift(&pricer->escape, axle, ROOM_TO_STEER);
    pricer->sweeper.blocker = pricer->escape.blocker;
    return fits && rp_find_open_cell(pricer, axle, RP_ESCAPE_CELLS, &pricer->sweeper.blocker);
}

bool rp_is_near_escape(const rp_pricer *pricer, rp_axle axle) {
    return pricer->escapes && rp_apart(axle.at, pricer->escape_from) <=
                                  ESCAPE_DISTANCE + 2 * pricer->sweeper.outline->lever;
}

/* The weight at a point of the frame, less one, so that a blocked cell is the greatest. */
static inline uint8_t rank_at(const rp_grid *grid, rp_vector point) {
    return rp_is_in_frame(grid, point)
               ? rp_rank_of(grid->weights[(ptrdiff_t)point.y * grid->stride + (ptrdiff_t)point.x])
               : UINT8_MAX;
}

static bool is_beside_open(const rp_grid *grid, rp_vector point) {
    for (unsigned direction = 0; direction < RP_DIRECTIONS; direction++)
        if (rank_at(grid, (rp_vector){point.x + RP_DX[direction], point.y + RP_DY[direction]}) !=
            UINT8_MAX)
            return true;
    return false;
}

typedef struct readings {
    double mean_weight;
    uint8_t heaviest; /* as a rank */
    bool centre_blocked;
} readings;

static readings read_probes(rp_pricer *pricer, rp_axle from, rp_motion motion) {
    const rp_sweeper *const sweeper = &pricer->sweeper;
    const uint32_t count =
        (uint32_t)(rp_travel(motion, sweeper->outline->lever) / pricer->probe_spacing) + 1;
    const rp_motion step = {motion.length * sweeper->cells_per_metre / count, motion.turn / count};
    const rp_stride stride = rp_stride_of(step);
    rp_axle axle = rp_after(rp_in_frame(sweeper, from), rp_part_of(step, 0.5));
    readings found = {};
    uint32_t sum = count;
    for (uint32_t i = 0; i < count; i++, axle = rp_take_stride(axle, stride)) {
        const rp_vector centre = centre_in_frame(pricer, axle);
        uint8_t rank = rank_at(pricer->grid, centre);
        found.centre_blocked |=
            rank == UINT8_MAX && !(pricer->lenient && is_beside_open(pricer->grid, centre));
        pricer->met_unknown |= rank == rp_rank_of(RP_UNKNOWN_WEIGHT);
        for (uint32_t probe = 1; probe < pricer->probe_count; probe++) {
            const uint8_t other =
                rank_at(pricer->grid, rp_moved(centre, axle.heading, pricer->probes[probe]));
            pricer->met_unknown |= other == rp_rank_of(RP_UNKNOWN_WEIGHT);
            rank = RP_MAX(rank, other);
        }
        found.heaviest = RP_MAX(found.heaviest, rank);
        sum += rank;
    }
    rp_meter_charge(sweeper->meter, 4 + (uint64_t)count);
    found.mean_weight = (double)sum / count;
    return found;
}

/* Only a body that is in an obstacle is allowed its drift, so once it is out it stays out. */
static bool is_an_escape(const rp_pricer *pricer, rp_axle from, rp_motion motion) {
    if (!rp_is_near_escape(pricer, from) || !is_cramped(pricer, from)) return false;
    rp_sweeper sweeper = pricer->sweeper;
    sweeper.margin = pricer->escape.margin;
    if (!rp_body_fits(&sweeper, from)) sweeper.drift = pricer->escape.drift;
    return rp_motion_is_clear(&sweeper, from, motion);
}

/* Segments whose weights do not show them to be clear. Sweeping them is put off, since the weights
 * further on often rule the whole motion out. */
typedef struct doubts {
    rp_segment items[MOST_DOUBTS];
    size_t count;
} doubts;

/* Sweeps them. The last comes first, as a motion begins where the body is known to fit. */
static bool are_cleared(rp_pricer *pricer, doubts *unswept) {
    while (unswept->count > 0) {
        const rp_segment *const it = &unswept->items[--unswept->count];
        if (!rp_motion_is_clear(&pricer->sweeper, it->from, it->motion) &&
            !is_an_escape(pricer, it->from, it->motion))
            return false;
    }
    return true;
}

static double quote_segment(rp_pricer *pricer, rp_axle from, rp_motion motion, doubts *unswept) {
    const readings found = read_probes(pricer, from, motion);
    if (found.centre_blocked) {
        if (!is_an_escape(pricer, from, motion)) return INFINITY;
    } else if (found.heaviest >= rp_rank_of(pricer->sweep_weight)) {
        if (unswept->count == MOST_DOUBTS && !are_cleared(pricer, unswept)) return INFINITY;
        unswept->items[unswept->count++] = (rp_segment){.from = from, .motion = motion};
    }
    return rp_free_cost(pricer->kinematics, motion) * found.mean_weight * pricer->per_weight;
}

static size_t segments_in(const rp_pricer *pricer, rp_motion motion) {
    if (rp_gear_of(motion) == RP_NO_GEAR) return 0;
    return (size_t)rp_greater(fabs(motion.length) / (SEGMENT_SIZES * pricer->size),
                              fabs(motion.turn) / SEGMENT_TURN) +
           1;
}

static double quote_motion(rp_pricer *pricer, rp_axle from, rp_motion motion, double most,
                           doubts *unswept) {
    const size_t count = segments_in(pricer, motion);
    if (count == 0) return 0;
    const rp_motion piece = rp_part_of(motion, 1 / (double)count);
    const rp_stride stride = rp_stride_of(piece);
    const double least = rp_free_cost(pricer->kinematics, piece);
    double cost = 0;
    for (size_t left = count; left > 0; left--, from = rp_take_stride(from, stride)) {
        if (cost + (double)left * least > most) return INFINITY;
        cost += quote_segment(pricer, from, piece, unswept);
        if (cost == INFINITY) break;
    }
    return cost;
}

double rp_price_segment(rp_pricer *pricer, rp_axle from, rp_motion motion) {
    doubts unswept;
    unswept.count = 0;
    const double cost = quote_segment(pricer, from, motion, &unswept);
    return are_cleared(pricer, &unswept) ? cost : INFINITY;
}

double rp_price_motion(rp_pricer *pricer, rp_axle from, rp_motion motion) {
    doubts unswept;
    unswept.count = 0;
    const double cost = quote_motion(pricer, from, motion, INFINITY, &unswept);
    return cost < INFINITY && are_cleared(pricer, &unswept) ? cost : INFINITY;
}

/* It begins from the cost in free space, and adds what the map does to each motion. */
double rp_price_curve(rp_pricer *pricer, rp_axle from, const rp_curve *curve, double most) {
    doubts unswept;
    unswept.count = 0;
    double cost = curve->cost;
    for (size_t i = 0; i < RP_CURVE_MOTIONS && cost < most; i++) {
        const rp_motion motion = curve->motions[i];
        cost -= rp_free_cost(pricer->kinematics, motion);
        cost += quote_motion(pricer, from, motion, most - cost, &unswept);
        from = rp_after(from, motion);
    }
    return cost < most && are_cleared(pricer, &unswept) ? cost : INFINITY;
}

rp_outcome rp_append_motions(rp_pricer *pricer, rp_segments *list, rp_axle from,
                             const rp_motion *motions, size_t count) {
    for (size_t i = 0; i < count; from = rp_after(from, motions[i++])) {
        const size_t pieces = segments_in(pricer, motions[i]);
        if (!RP_ARRAY_RESERVE(pricer->sweeper.map->memory, *list, list->count + pieces))
            return RP_NO_MEMORY;
        for (size_t j = 0; j < pieces; j++) {
            const rp_axle begins =
                rp_after(from, rp_part_of(motions[i], (double)j / (double)pieces));
            const rp_motion piece = rp_part_of(motions[i], 1 / (double)pieces);
            list->items[list->count++] =
                (rp_segment){begins, piece, rp_price_segment(pricer, begins, piece)};
        }
    }
    return RP_DONE;
}

double rp_cost_of_run(const rp_kinematics *vehicle, const rp_segment *run, size_t count,
                      rp_gear before, rp_gear after) {
    double cost = 0;
    for (size_t i = 0; i < count; before = rp_gear_of(run[i++].motion))
        cost += run[i].cost + rp_shift_cost(vehicle, before, rp_gear_of(run[i].motion));
    return cost + rp_shift_cost(vehicle, before, after);
}
