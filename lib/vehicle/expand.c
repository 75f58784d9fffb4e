/* Growing a tree of poses. */
#include "vehicle/search.h"

#include "vehicle/tuning.h"

constexpr int32_t WORK_PER_CHILD = RP_WORK_PER_NODE / 2;
constexpr int32_t MEETING_SECTORS = 8;

void rp_choose_scales(rp_scale *scales, const rp_pricer *pricer, double radius) {
    /* In radians. That they are not multiples gives a tree many headings. */
    static const double turns[] = {0.13, 0.3, 0.5, 0.785};

    const double shortest = fmax(RP_SHORTEST_STEP * pricer->size, 0.05 * radius);
    const double longest = fmax(RP_LONGEST_STEP * pricer->size, 0.7 * radius);
    for (int32_t i = 0; i <= RP_COARSEST; i++) {
        const double step = shortest * pow(longest / shortest, i / (double)RP_COARSEST);
        const double turn = fmin(turns[i], step / radius);
        /* Each motion must lead out of its own bin. */
        scales[i] = (rp_scale){step, turn, i == 0 ? pricer->kinematics->least_radius : radius,
                               1.42 / step, 1.001 / turn};
    }
    const double stride = RP_SURVEYING_STEPS * longest, turn = 1.04;
    scales[RP_SURVEYING] = (rp_scale){stride, turn, stride / turn, 1.42 / stride, 1.001 / turn};
}

/* Bins */

static uint64_t bin_key(rp_vector point, double bins_per_metre, uint32_t kind) {
    constexpr int32_t BITS = 24;
    constexpr int32_t MIDDLE = 1 << (BITS - 1);
    constexpr int32_t MASK = (1 << BITS) - 1;
    const uint64_t x = (uint64_t)(int64_t)(point.x * bins_per_metre + MIDDLE) & MASK;
    const uint64_t y = (uint64_t)(int64_t)(point.y * bins_per_metre + MIDDLE) & MASK;
    return ((uint64_t)kind << BITS | y) << BITS | x;
}

static rp_vector from_start(const rp_pose_search *search, rp_vector point) {
    return rp_offset(search->ends.from.at, point);
}

/* Each kind of child has bins of its own. Otherwise the few that line up with an aisle, or edge
 * away from a wall, would be lost among the others. */
typedef enum child_kind { STEERED, FOLLOWING, EDGING_LEFT, EDGING_RIGHT, CHILD_KINDS } child_kind;

static uint64_t node_key(const rp_pose_search *search, rp_axle axle, uint32_t scale,
                         child_kind kind) {
    const rp_scale *const bins = &search->scales[scale];
    const uint32_t sector = (uint32_t)((axle.yaw + RP_PI) * bins->bins_per_radian) + 1;
    return bin_key(from_start(search, axle.at), bins->bins_per_metre,
                   (sector * RP_SCALES + scale) * CHILD_KINDS + (uint32_t)kind);
}

/* With MEETING_SECTORS for its sector, it stands for any heading. */
static uint64_t place_key(const rp_pose_search *search, rp_vector point, uint32_t sector) {
    return bin_key(from_start(search, point), search->scales[RP_COARSEST].bins_per_metre, sector);
}

static rp_outcome note(rp_tree *tree, uint64_t key, uint32_t index) {
    uint32_t *held = rp_pages_find(&tree->places, key);
    if (held && rp_node_at(tree, *held)->g <= rp_node_at(tree, index)->g) return RP_DONE;
    if (!held) {
        const uint32_t page = rp_pages_add(&tree->places, key);
        if (page == RP_NO_PAGE) return RP_NO_MEMORY;
        held = rp_page_at(&tree->places, page);
    }
    *held = index;
    return RP_DONE;
}

rp_outcome rp_note_place(rp_pose_search *search, rp_tree *tree, uint32_t index, uint32_t *met) {
    const rp_axle axle = rp_node_at(tree, index)->axle;
    const uint32_t sector =
        (uint32_t)((axle.yaw / (2 * RP_PI) + 1) * MEETING_SECTORS + 0.5) % MEETING_SECTORS;
    const uint64_t key = place_key(search, axle.at, sector);
    const uint32_t *const other =
        rp_pages_find(tree->from_goal ? &search->forward.places : &search->backward.places, key);
    *met = other ? *other : RP_NO_PAGE;
    RP_DO(note(tree, key, index));
    return note(tree, place_key(search, axle.at, MEETING_SECTORS), index);
}

/* Nodes */

rp_outcome rp_queue_node(rp_tree *tree, uint32_t index, double delay) {
    rp_pose_node *const node = rp_node_at(tree, index);
    node->stamp = ++tree->stamps;
    const double key = (node->g + RP_HEURISTIC_WEIGHT * node->h + delay) * RP_KEY_SCALE;
    const rp_heap_entry entry = {(int64_t)rp_lesser(key, 1e18), node->stamp, index};
    return rp_heap_push(&tree->queue, tree->nodes.memory, entry) ? RP_DONE : RP_NO_MEMORY;
}

rp_outcome rp_add_root(rp_tree *tree, rp_axle axle) {
    const uint32_t index =
        rp_pages_add(&tree->nodes, tree->nodes.count); /* which is no bin's key */
    if (index == RP_NO_PAGE) return RP_NO_MEMORY;
    *rp_node_at(tree, index) = (rp_pose_node){
        .axle = axle, .parent = RP_NO_PAGE, .partner = RP_NO_PAGE, .scale = RP_COARSEST};
    return rp_queue_node(tree, index, 0);
}

typedef struct expansion {
    rp_pose_search *search;
    rp_tree *tree;
    rp_pricer *pricer;
    const rp_pose_node *node;
    uint32_t index;
    uint8_t top_scale;
    uint32_t obstructions; /* motions that were not clear */
} expansion;

typedef struct child {
    rp_motion motion;
    rp_axle axle;
    uint64_t key;
} child;

/* Its bin is seldom in the cache, so it pays to make a child some time before it is added. */
static child child_by(const expansion *it, rp_motion motion, child_kind kind) {
    const rp_axle axle = rp_after(it->node->axle, rp_part_of(motion, it->tree->from_goal ? -1 : 1));
    const uint64_t key = node_key(it->search, axle, it->node->scale, kind);
    rp_pages_prefetch(&it->tree->nodes, key);
    return (child){motion, axle, key};
}

static rp_outcome add_child(expansion *it, const child *made) {
    const rp_motion motion = made->motion;
    const rp_axle axle = made->axle;
    rp_tree *const tree = it->tree;
    const rp_pose_node *const parent = it->node;
    const rp_join *const ends = &it->search->ends;
    const rp_kinematics *const vehicle = it->pricer->kinematics;
    rp_meter_charge(it->pricer->sweeper.meter, WORK_PER_CHILD);
    if (it->search->fence < INFINITY &&
        rp_apart(axle.at, ends->from.at) + rp_apart(axle.at, ends->to.at) > it->search->fence)
        return RP_DONE;

    const rp_gear at_root = tree->from_goal ? ends->after : ends->before;
    const rp_gear gear = parent->parent == RP_NO_PAGE ? at_root : rp_gear_of(parent->motion);
    const double before = parent->g + rp_shift_cost(vehicle, gear, rp_gear_of(motion));
    uint32_t index = rp_pages_index(&tree->nodes, made->key);
    const rp_pose_node *const rival = index == RP_NO_PAGE ? nullptr : rp_node_at(tree, index);
    if (rival && (rival->settled || before + rp_free_cost(vehicle, motion) >= rival->g))
        return RP_DONE;

    rp_cell cell;
    const bool open =
        rp_find_open_cell(it->pricer, axle, it->pricer->escapes ? RP_ESCAPE_CELLS : 0, &cell);
    const double cost =
        open ? rp_price_motion(it->pricer, tree->from_goal ? axle : parent->axle, motion)
             : INFINITY;
    it->obstructions += cost == INFINITY;
    if (before + cost >= (rival ? rival->g : INFINITY)) return RP_DONE;

    if (!rival) index = rp_pages_add(&tree->nodes, made->key);
    if (index == RP_NO_PAGE) return RP_NO_MEMORY;
    /* Guessing high where the field has not been keeps the search from widening it for nothing. */
    const double known = rp_peek_cost_to_go(tree->to_go, it->pricer, cell);
    *rp_node_at(tree, index) =
        (rp_pose_node){.axle = axle,
                       .motion = motion,
                       .g = before + cost,
                       .h = known == INFINITY ? parent->h + cost : known,
                       .parent = it->index,
                       .partner = RP_NO_PAGE,
                       .scale = (uint8_t)RP_MIN(parent->scale + 1, it->top_scale)};
    return rp_queue_node(tree, index, 0);
}

static rp_outcome try_motion(expansion *it, rp_motion motion, child_kind kind) {
    const child made = child_by(it, motion, kind);
    return add_child(it, &made);
}

/* Steers by pure pursuit for a point down the field, or turns on the spot to face it. */
static rp_outcome follow_field(expansion *it, rp_cell cell, double step) {
    const rp_kinematics *const vehicle = it->pricer->kinematics;
    const double distance = fmax(1.5 * fmax(step, it->pricer->size), vehicle->radius);
    const rp_vector down = rp_look_along_field(it->tree->to_go, it->pricer, cell, distance);
    const rp_vector aim = rp_rotated_back(down, it->node->axle.heading);
    const double square = rp_dot(aim, aim), time = it->tree->from_goal ? -1 : 1;
    if (square < step * step) return RP_DONE;
    const double bearing = atan2(time * aim.y, time * aim.x);
    if (vehicle->spins && fabs(bearing) > 0.02)
        RP_DO(try_motion(it, (rp_motion){0, time * bearing}, FOLLOWING));
    if (fabs(bearing) > RP_PI / 2 && !vehicle->reverses) return RP_DONE;
    const double length = fabs(bearing) > RP_PI / 2 ? -step : step;
    const double tightest = 1 / it->search->scales[RP_COARSEST].radius;
    const double curvature = rp_clamped(2 * aim.y / square, -tightest, tightest);
    return try_motion(it, (rp_motion){length, length * curvature}, FOLLOWING);
}

/* Beside a wall, a tight turn either way puts one end of the body into it. */
static rp_outcome edge_away(expansion *it, rp_motion arc) {
    constexpr int32_t GENTLER = 5;
    const int32_t tries = rp_is_near_escape(it->pricer, it->node->axle) ? 5 : 3;
    for (int32_t i = 0; i < tries; i++) {
        const uint32_t before = it->obstructions;
        arc.turn /= GENTLER;
        RP_DO(try_motion(it, arc, arc.turn > 0 ? EDGING_LEFT : EDGING_RIGHT));
        if (it->obstructions == before) break;
    }
    return RP_DONE;
}

typedef struct fan {
    child straight, left, right;
} fan;

/* Forwards with a `sign` of 1, and backwards with -1. */
static fan fan_of(const expansion *it, const rp_scale *scale, double sign) {
    const double arc = sign * scale->turn * scale->radius;
    return (fan){child_by(it, (rp_motion){sign * scale->step, 0}, STEERED),
                 child_by(it, (rp_motion){arc, scale->turn}, STEERED),
                 child_by(it, (rp_motion){arc, -scale->turn}, STEERED)};
}

static rp_outcome steer(expansion *it, const fan *ways) {
    const uint32_t before = it->obstructions;
    RP_DO(add_child(it, &ways->straight));
    const bool is_clear_ahead = it->obstructions == before;
    RP_DO(add_child(it, &ways->left));
    RP_DO(add_child(it, &ways->right));
    if (!is_clear_ahead || it->obstructions - before < 2 || it->node->scale == 0) return RP_DONE;
    const double step = ways->straight.motion.length;
    RP_DO(edge_away(it, (rp_motion){step, ways->left.motion.turn}));
    return edge_away(it, (rp_motion){step, ways->right.motion.turn});
}

static bool has_been_near(const rp_pose_search *search, const rp_tree *tree, rp_vector point) {
    const double half = 0.5 / search->scales[RP_COARSEST].bins_per_metre;
    for (int32_t corner = 0; corner < 4; corner++) {
        const rp_vector near = {point.x + (corner & 1 ? half : -half),
                                point.y + (corner & 2 ? half : -half)};
        if (rp_pages_find(&tree->places, place_key(search, near, MEETING_SECTORS))) return true;
    }
    return false;
}

/* How far the widest disc can go from a node in a straight line, up to some distance. */
static rp_vector look_along(const expansion *it, rp_vector direction, double distance) {
    const double stride =
        it->pricer->size / 2; /* too short to hop a wall, which that disc widens */
    rp_axle probe = it->node->axle;
    rp_cell cell;
    for (int32_t left = (int32_t)(distance / stride); left > 0; left--) {
        probe.at = rp_moved(probe.at, direction, stride);
        if (!rp_find_open_cell(it->pricer, probe, 0, &cell))
            return rp_moved(probe.at, direction, -stride);
    }
    return probe.at;
}

/* Whether ground that its tree has not been on lies down the field from a node, or in its sight. */
static bool leads_somewhere_new(const expansion *it, rp_cell cell) {
    enum { DIRECTIONS = 8 };
    const rp_axle axle = it->node->axle;
    const double distance = RP_NOVELTY_STEPS * it->search->scales[RP_COARSEST].step +
                            it->search->scales[RP_MIN(it->node->scale + 1, RP_SURVEYING)].step;
    const rp_vector down = rp_look_along_field(it->tree->to_go, it->pricer, cell, distance);
    if (!has_been_near(it->search, it->tree, rp_moved(axle.at, down, 1))) return true;
    rp_meter_charge(it->pricer->sweeper.meter, RP_WORK_PER_UNIT / 2);
    rp_vector direction = axle.heading;
    for (int32_t i = 0; i < DIRECTIONS; i++) {
        if (!has_been_near(it->search, it->tree, look_along(it, direction, distance))) return true;
        direction = rp_rotated(direction, (rp_vector){sqrt(0.5), sqrt(0.5)});
    }
    return false;
}

rp_outcome rp_expand_node(rp_pose_search *search, rp_tree *tree, rp_pricer *pricer, uint32_t index,
                          rp_cell cell) {
    rp_pose_node *const node = rp_node_at(tree, index);
    const bool is_lost = tree->stalls > search->most_stalls;
    tree->pruned |= is_lost;
    expansion it = {search, tree, pricer, node, index, is_lost ? RP_SURVEYING : RP_COARSEST, 0};
    if (is_lost && node->scale < RP_SURVEYING && !leads_somewhere_new(&it, cell)) {
        if (node->refinements > 0) return RP_DONE;
        node->scale = RP_SURVEYING;
    }
    const rp_kinematics *const vehicle = pricer->kinematics;
    const rp_scale *const scale = &search->scales[node->scale];
    const size_t gears = vehicle->reverses ? 2 : 1;
    fan fans[2];
    for (size_t i = 0; i < gears; i++) fans[i] = fan_of(&it, scale, i == 0 ? 1 : -1);
    if (node->scale < RP_SURVEYING) RP_DO(follow_field(&it, cell, scale->step));
    for (size_t i = 0; i < gears; i++) RP_DO(steer(&it, &fans[i]));
    for (int32_t side = 1; side >= -1 && vehicle->spins; side -= 2)
        RP_DO(try_motion(&it, (rp_motion){0, side * scale->turn}, STEERED));

    if (node->scale == 0 || (it.obstructions == 0 && node->parent != RP_NO_PAGE)) return RP_DONE;
    node->scale--;
    node->refinements++;
    const double delay =
        RP_REFINEMENT_DELAY * (RP_COARSEST - node->scale) + (is_lost ? RP_SURVEYING_DELAY : 0);
    return rp_queue_node(tree, index, delay * pricer->size);
}
