#include "vehicle/search.h"

#include "vehicle/tuning.h"

enum {
    WORK_PER_CURVES = RP_WORK_PER_UNIT / 2,
    /* That a goal with any yaw is tried at. More fit a tighter place, and each is a root. */
    GOAL_HEADINGS = 32,
    MOST_NODES = 1 << 21 /* of both trees, at about 150 bytes each */
};

static void init_tree(rp_tree *tree, rp_memory *memory) {
    rp_pages_init(&tree->nodes, memory, sizeof(rp_pose_node));
    rp_pages_init(&tree->places, memory, sizeof(uint64_t));
}

static void destroy_tree(rp_tree *tree) {
    RP_ARRAY_RELEASE(tree->nodes.memory, tree->queue);
    rp_pages_destroy(&tree->nodes);
    rp_pages_destroy(&tree->places);
}

static void clear_tree(rp_tree *tree) {
    rp_pages_clear(&tree->nodes);
    rp_pages_clear(&tree->places);
    tree->queue.count = tree->stamps = tree->expansions = tree->stalls = 0;
    tree->least_h = INFINITY;
    tree->pruned = false;
}

void rp_pose_search_init(rp_pose_search *search, rp_inflated_map *map) {
    const rp_grid *const grid = map->weights.grid;
    rp_memory *const memory = map->memory;
    *search = (rp_pose_search){.backward.from_goal = true};
    init_tree(&search->forward, memory);
    init_tree(&search->backward, memory);
    rp_passages_init(&search->passages, map);
    rp_flood_init(&search->flood, grid, memory);
    rp_field_init(&search->to_start.field, grid, memory, true);
}

void rp_pose_search_destroy(rp_pose_search *search) {
    destroy_tree(&search->forward);
    destroy_tree(&search->backward);
    rp_pages_destroy(&search->passages.tried);
    rp_flood_destroy(&search->flood);
    rp_field_destroy(&search->to_start.field);
}

/* The ends */

static rp_goal cells_round(rp_cell cell, int32_t range) {
    return (rp_goal){{cell.x, cell.y, 1, 1}, range};
}

static rp_goal goal_cells(const rp_pricer *pricer, const rp_join *ends) {
    if (!ends->any_yaw) return cells_round(rp_centre_cell(pricer, ends->to), 1);
    const rp_vector centre = pricer->sweeper.outline->centre;
    const rp_axle over_goal = {rp_moved(ends->to.at, centre, -1), {1, 0}, 0};
    return cells_round(rp_centre_cell(pricer, over_goal),
                       (int32_t)(rp_length(centre) * pricer->sweeper.cells_per_metre + 2.5));
}

static uint32_t goal_headings(const rp_join *ends) { return ends->any_yaw ? GOAL_HEADINGS : 1; }

static rp_axle goal_at(const rp_join *ends, uint32_t heading) {
    return rp_after(ends->to, (rp_motion){0, 2 * RP_PI * heading / (double)GOAL_HEADINGS});
}

bool rp_can_end_at(rp_pricer *pricer, rp_join *ends) {
    for (uint32_t i = 0; i < goal_headings(ends); i++) {
        if (!rp_can_stand_at(pricer, goal_at(ends, i))) continue;
        ends->to = goal_at(ends, i);
        return true;
    }
    return false;
}

static rp_outcome aim_fields(rp_pose_search *search, const rp_pricer *pricer) {
    rp_meter *const meter = pricer->sweeper.meter;
    RP_DO(rp_aim_cost_to_go(search->forward.to_go, search->goal_cells, search->start_cell, meter));
    return rp_aim_cost_to_go(&search->to_start, cells_round(search->start_cell, 1),
                             rp_goal_corner(search->goal_cells), meter);
}

static rp_outcome restart_trees(rp_pose_search *search, rp_pricer *pricer, double radius) {
    const rp_join *const ends = &search->ends;
    rp_choose_scales(search->scales, pricer, radius);
    clear_tree(&search->forward);
    clear_tree(&search->backward);
    search->backward.stalls = RP_HEAD_START;
    for (uint32_t i = 0; i < goal_headings(ends); i++)
        if (rp_can_stand_at(pricer, goal_at(ends, i)))
            RP_DO(rp_add_root(&search->backward, goal_at(ends, i)));
    return rp_add_root(&search->forward, ends->from);
}

rp_outcome rp_begin_pose_search(rp_pose_search *search, rp_pricer *pricer, const rp_join *ends,
                                rp_cost_to_go *to_goal, double fence) {
    search->ends = *ends;
    search->fence = fence;
    search->flooded = search->inspected = false;
    search->most_stalls = RP_THOROUGH_EXPANSIONS;
    search->best.cost = INFINITY;
    search->deadline = UINT32_MAX;
    search->goal_cells = goal_cells(pricer, ends);
    search->forward.to_go = to_goal;
    search->backward.to_go = &search->to_start;
    rp_flood_clear(&search->flood);
    if (!rp_find_open_cell(pricer, ends->from, RP_ESCAPE_CELLS, &search->start_cell))
        return RP_UNREACHABLE;

    RP_DO(aim_fields(search, pricer));
    return restart_trees(search, pricer, pricer->kinematics->radius);
}

/* Joining the trees */

static uint32_t expansions_of(const rp_pose_search *search) {
    return search->forward.expansions + search->backward.expansions;
}

/* Tries curves from a node of the start's tree to one of the goal's, or to the goal itself. Returns
 * the least that any would cost in free space. */
static double try_joining(rp_pose_search *search, rp_pricer *pricer, uint32_t from_start,
                          uint32_t from_goal) {
    const rp_pose_node *const first = rp_node_at(&search->forward, from_start);
    rp_join join = search->ends;
    double paid = first->g;
    join.from = first->axle;
    if (first->parent != RP_NO_PAGE) join.before = rp_gear_of(first->motion);
    if (from_goal != RP_NO_PAGE) {
        const rp_pose_node *const last = rp_node_at(&search->backward, from_goal);
        paid += last->g;
        join.to = last->axle;
        join.any_yaw = false;
        if (last->parent != RP_NO_PAGE) join.after = rp_gear_of(last->motion);
    }
    rp_meter_charge(pricer->sweeper.meter, WORK_PER_CURVES);
    const rp_curves curves = rp_find_curves(pricer->kinematics, &join, pricer->kinematics->radius);
    for (size_t i = 0; i < RP_BEST_CURVES; i++) {
        const double cost =
            rp_price_curve(pricer, join.from, &curves.items[i], search->best.cost - paid);
        if (cost == INFINITY) continue;
        if (search->best.cost == INFINITY)
            search->deadline =
                expansions_of(search) + expansions_of(search) / 4 + RP_IMPROVING_EXPANSIONS;
        search->best = (rp_meeting){from_start, from_goal, curves.items[i], paid + cost};
    }
    return curves.items[0].cost;
}

static uint32_t ancestor_of(const rp_tree *tree, uint32_t index, double distance) {
    for (const rp_pose_node *node = rp_node_at(tree, index);
         distance > 0 && node->parent != RP_NO_PAGE; node = rp_node_at(tree, index)) {
        distance -= fabs(node->motion.length);
        index = node->parent;
    }
    return index;
}

/* A curve between two poses that nearly agree is a loop, so each tree first backs off a little. */
static void bridge(rp_pose_search *search, rp_pricer *pricer, uint32_t from_start,
                   uint32_t from_goal) {
    const double distance = fmax(pricer->kinematics->radius, pricer->size);
    for (int32_t times = 1; times <= 2; times++) {
        from_start = ancestor_of(&search->forward, from_start, distance);
        from_goal = ancestor_of(&search->backward, from_goal, distance);
        rp_pose_node *const first = rp_node_at(&search->forward, from_start);
        if (first->partner != from_goal) try_joining(search, pricer, from_start, from_goal);
        first->partner = from_goal;
    }
}

/* Gives a node its true h, and joins it to what it can. */
static rp_outcome settle(rp_pose_search *search, rp_tree *tree, rp_pricer *pricer, uint32_t index,
                         double by_field) {
    rp_pose_node *const node = rp_node_at(tree, index);
    node->settled = true;
    node->h = by_field;
    const rp_vector other_end = tree->from_goal ? search->ends.from.at : search->ends.to.at;
    if (rp_apart(node->axle.at, other_end) <
        RP_ANALYTIC_STEPS * search->scales[RP_COARSEST].step + 2 * pricer->kinematics->radius)
        node->h = fmax(node->h, tree->from_goal ? try_joining(search, pricer, 0, index)
                                                : try_joining(search, pricer, index, RP_NO_PAGE));
    uint32_t met;
    RP_DO(rp_note_place(search, tree, index, &met));
    if (met != RP_NO_PAGE)
        bridge(search, pricer, tree->from_goal ? met : index, tree->from_goal ? index : met);
    return RP_DONE;
}

/* Searching */

/* Deals with the node at the top of a tree's queue. */
static rp_outcome grow(rp_pose_search *search, rp_tree *tree, rp_pricer *pricer) {
    const rp_heap_entry top = tree->queue.items[0];
    const rp_pose_node *const node = rp_node_at(tree, top.item);
    rp_cell cell = {};
    double by_field = INFINITY;
    if (node->stamp == top.tie && rp_find_open_cell(pricer, node->axle, RP_ESCAPE_CELLS, &cell)) {
        /* What was known will do for a heuristic, and spares a paused search the map's changes. */
        if (rp_has_way_down(tree->to_go, cell))
            by_field = rp_peek_cost_to_go(tree->to_go, pricer, cell);
        if (by_field == INFINITY || (node->parent == RP_NO_PAGE && !node->settled))
            RP_DO(rp_solve_cost_to_go(tree->to_go, pricer, cell, &by_field));
    }
    rp_heap_pop(&tree->queue);
    rp_meter_charge(pricer->sweeper.meter, RP_WORK_PER_NODE);
    if (by_field == INFINITY) return RP_DONE;
    if (!node->settled) {
        const double guess = node->h;
        RP_DO(settle(search, tree, pricer, top.item, by_field));
        if (node->h > guess + 0.1 * pricer->size) return rp_queue_node(tree, top.item, 0);
    }
    tree->expansions++;
    tree->stalls++;
    if (node->h < tree->least_h - 0.1 * pricer->size) {
        tree->least_h = node->h;
        tree->stalls = 0;
    }
    return rp_expand_node(search, tree, pricer, top.item, cell);
}

static bool have_both_stalled(const rp_pose_search *search) {
    return RP_MIN(search->forward.stalls, search->backward.stalls) > RP_STALLS_TO_INSPECT;
}

/* The tree that is getting somewhere goes on. Where neither is, they take turns, so that an end
 * that is shut in is soon found out. That is likelier of the tree on less ground, so in a long
 * stall it gets more of them. */
static rp_tree *next_tree(rp_pose_search *search) {
    uint64_t backward = search->backward.stalls, forward = search->forward.stalls;
    if (have_both_stalled(search)) {
        backward *= search->backward.places.count;
        forward *= search->forward.places.count;
    }
    return backward < forward ? &search->backward : &search->forward;
}

/* The trees begin again if that has changed the field. */
static rp_outcome inspect_passages(rp_pose_search *search, rp_pricer *pricer) {
    RP_DO(rp_close_passages(&search->passages, search->forward.to_go, pricer, &search->ends));
    search->inspected = true;
    if (search->passages.closed == 0) return RP_DONE;
    rp_field_reset(&search->forward.to_go->field, pricer->grid);
    rp_field_reset(&search->to_start.field, pricer->grid);
    RP_DO(aim_fields(search, pricer));
    return restart_trees(search, pricer, search->scales[RP_COARSEST].radius);
}

static rp_outcome find_meeting(rp_pose_search *search, rp_pricer *pricer) {
    for (;;) {
        if (!search->inspected && search->best.cost == INFINITY && have_both_stalled(search))
            RP_DO(inspect_passages(search, pricer));
        if (search->forward.queue.count == 0 || search->backward.queue.count == 0) break;
        rp_tree *const tree = next_tree(search);
        if ((double)tree->queue.items[0].key >= search->best.cost * RP_KEY_SCALE ||
            expansions_of(search) >= search->deadline)
            break;
        if (search->forward.nodes.count + search->backward.nodes.count > MOST_NODES)
            return search->best.cost == INFINITY ? RP_OVERFLOWED : RP_DONE;
        /* A node is charged for afterwards, so that the least budget is all left to the field. */
        if (!rp_meter_pay(pricer->sweeper.meter, 0)) return RP_PAUSED;
        RP_DO(grow(search, tree, pricer));
    }
    return search->best.cost == INFINITY ? RP_UNREACHABLE : RP_DONE;
}

static rp_outcome list_path(const rp_pose_search *search, rp_pricer *pricer, rp_segments *path) {
    const rp_meeting *const best = &search->best;
    path->count = 0;
    /* The start's tree is walked from the far end, so each motion's segments are put in backwards.
     */
    const rp_pose_node *const last_forward = rp_node_at(&search->forward, best->from_start);
    for (const rp_pose_node *node = last_forward; node->parent != RP_NO_PAGE;) {
        const rp_pose_node *const parent = rp_node_at(&search->forward, node->parent);
        const size_t before = path->count;
        RP_DO(rp_append_motions(pricer, path, parent->axle, &node->motion, 1));
        const rp_segments added = {path->items + before, path->count - before, 0};
        RP_ARRAY_REVERSE(added);
        node = parent;
    }
    RP_ARRAY_REVERSE(*path);
    RP_DO(
        rp_append_motions(pricer, path, last_forward->axle, best->curve.motions, RP_CURVE_MOTIONS));
    for (uint32_t index = best->from_goal; index != RP_NO_PAGE;) {
        const rp_pose_node *const node = rp_node_at(&search->backward, index);
        RP_DO(rp_append_motions(pricer, path, node->axle, &node->motion, 1));
        index = node->parent;
    }
    return RP_DONE;
}

/* A field would cover all that the goal reaches to learn that the start is shut in. */
static rp_outcome flood(rp_pose_search *search, rp_meter *meter) {
    if (!search->flooded)
        RP_DO(rp_flood_run(&search->flood, (rp_goals){&search->goal_cells, 1}, search->start_cell,
                           meter));
    search->flooded = true;
    return RP_DONE;
}

rp_outcome rp_estimate_cost(rp_pose_search *search, rp_pricer *pricer, double *cost) {
    rp_cell cell;
    RP_DO(flood(search, pricer->sweeper.meter));
    if (!rp_find_open_cell(pricer, search->ends.from, RP_ESCAPE_CELLS, &cell))
        return RP_UNREACHABLE;
    return rp_solve_cost_to_go(search->forward.to_go, pricer, cell, cost);
}

/* Whether a tree has run out on little ground, but only by passing over some of its nodes. */
static bool gave_up_early(const rp_pose_search *search, const rp_tree *tree) {
    return tree->queue.count == 0 && tree->pruned && tree->places.count <= RP_SMALL_GROUND &&
           search->most_stalls < RP_UTMOST_EXPANSIONS;
}

/* Sets up another attempt after one that found nothing, if that may find more. */
static bool loosens_search(rp_pose_search *search, const rp_pricer *pricer) {
    if (gave_up_early(search, &search->forward) || gave_up_early(search, &search->backward)) {
        search->most_stalls = RP_UTMOST_EXPANSIONS;
        return true;
    }
    /* An end that is shut in may yet be left with all of the steering. */
    return search->scales[RP_COARSEST].radius > pricer->kinematics->least_radius &&
           expansions_of(search) < 2 * RP_THOROUGH_EXPANSIONS;
}

rp_outcome rp_run_pose_search(rp_pose_search *search, rp_pricer *pricer, rp_segments *path) {
    RP_DO(flood(search, pricer->sweeper.meter));
    rp_outcome outcome = find_meeting(search, pricer);
    while (outcome == RP_UNREACHABLE && loosens_search(search, pricer)) {
        RP_DO(restart_trees(search, pricer, pricer->kinematics->least_radius));
        outcome = find_meeting(search, pricer);
    }
    return outcome == RP_DONE ? list_path(search, pricer, path) : outcome;
}
