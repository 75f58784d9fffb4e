/* What the two headquarters and the user tell the armies to do. */
#include "live/scenes/armies/armies.h"

enum {
    TICKS_BETWEEN_WORKS = 25,
    MOST_OWN_BUILDINGS = 44,
    TICKS_BETWEEN_SIGHTINGS = 6,
    STORM_RANGE = 12,
    HUNT_RANGE = 5
};

static bool give_command(armies *war, uint32_t number, rp_goal goal) {
    war->commands[number].goal = goal;
    return rp_game_set_order(war->field.game, number, war->commands[number].arm, &goal, 1) == RP_OK;
}

void assign_soldier(armies *war, uint32_t index, uint32_t number) {
    rp_crowd *const crowd = war->field.crowd;
    const rp_status status = number == NO_COMMAND ? rp_crowd_stop(crowd, index, true)
                                                  : rp_crowd_set_order(crowd, index, number);
    if (status != RP_OK) return;
    const uint32_t former = war->soldiers[index].command;
    war->soldiers[index].command = number;
    if (number != NO_COMMAND) war->commands[number].soldiers++;
    if (former == NO_COMMAND || --war->commands[former].soldiers > 0) return;
    if (former >= SQUADS) rp_game_close_order(war->field.game, former);
    if (former == war->shown) war->shown = NO_COMMAND;
}

/* The headquarters */

static int32_t find_quarry(world *it, uint32_t squad) {
    const armies *const war = it->state;
    for (;;) {
        const size_t index = random_index(it, war->soldier_count);
        const soldier *const other = &war->soldiers[index];
        if (side_of(other->squad) != side_of(squad) &&
            (other->arm == BOATS) == (war->commands[squad].arm == BOATS))
            return (int32_t)index;
    }
}

void plan_for_squad(world *it, uint32_t squad) {
    armies *const war = it->state;
    command *const plan = &war->commands[squad];
    plan->expires = it->tick + (uint64_t)world_random(it, 700, 1400);
    plan->quarry = -1;
    for (int tries = 0; plan->arm == INFANTRY && war->field.building_count > 0 && tries < 8;
         tries++) {
        const building *const target =
            &war->field.buildings[random_index(it, war->field.building_count)];
        if (target->side != 1 - side_of(squad)) continue;
        give_command(war, squad, (rp_goal){target->area, STORM_RANGE});
        return;
    }
    plan->quarry = find_quarry(it, squad);
    give_command(war, squad, goal_round(soldier_centre(war, (uint32_t)plan->quarry), HUNT_RANGE));
}

void call_off_storming(world *it, rp_rect razed) {
    armies *const war = it->state;
    for (command *plan = war->commands; plan < war->commands + SQUADS; plan++)
        if (plan->goal.area.x == razed.x && plan->goal.area.y == razed.y) plan->expires = 0;
}

static bool is_clear(const world *it, rp_rect area) {
    const rp_grid *const ground = rp_game_grid(battlefield_of(it)->game, INFANTRY);
    for (int32_t y = area.y - 2; y < area.y + area.height + 2; y++)
        for (int32_t x = area.x - 2; x < area.x + area.width + 2; x++)
            if (rp_grid_weight(ground, (rp_cell){x, y}) != 1) return false;
    return true;
}

void build_somewhere(world *it, int side) {
    for (int tries = 0; tries < 20; tries++) {
        const double inland = world_random(it, 90, it->width / 2.0 - 50);
        rp_rect area = {.x = (int32_t)(side ? it->width - inland - 10 : inland)};
        area.y = (int32_t)world_random(it, 0, it->height);
        area.width = (int32_t)world_random(it, 6, 15);
        area.height = (int32_t)world_random(it, 6, 15);
        if (!is_clear(it, area)) continue;
        place_building(it, area, side);
        return;
    }
}

static void build_or_demolish(world *it) {
    const armies *const war = it->state;
    const size_t index = random_index(it, MAX(war->field.building_count, MOST_OWN_BUILDINGS));
    if (index < war->field.building_count && war->field.buildings[index].side != USERS_SIDE &&
        random_index(it, 3) == 0)
        raze_building(it, index);
    else if (index >= war->field.building_count)
        build_somewhere(it, (int)random_index(it, SIDES));
}

void run_headquarters(world *it) {
    armies *const war = it->state;
    if (it->tick % TICKS_BETWEEN_WORKS == 0) build_or_demolish(it);
    for (uint32_t squad = 0; squad < SQUADS; squad++) {
        const command *const plan = &war->commands[squad];
        if (it->tick >= plan->expires)
            plan_for_squad(it, squad);
        else if (plan->quarry >= 0 && (it->tick + squad) % TICKS_BETWEEN_SIGHTINGS == 0)
            give_command(war, squad,
                         goal_round(soldier_centre(war, (uint32_t)plan->quarry), HUNT_RANGE));
    }
}

/* The user */

/* Shows the command that most of the selection follow, if any does. */
static void show_selection(armies *war) {
    uint32_t followers[MOST_COMMANDS] = {}, most = 0, shown = NO_COMMAND;
    for (const soldier *each = war->soldiers; each < war->soldiers + war->soldier_count; each++) {
        if (!each->selected || each->command == NO_COMMAND || ++followers[each->command] <= most)
            continue;
        most++;
        shown = each->command;
    }
    war->shown = shown;
}

void select_soldiers(armies *war, box area) {
    for (uint32_t i = 0; i < war->soldier_count; i++)
        war->soldiers[i].selected = box_holds(area, soldier_centre(war, i));
    show_selection(war);
}

uint32_t count_selected(const armies *war) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < war->soldier_count; i++) count += war->soldiers[i].selected;
    return count;
}

static bool is_selected(const soldier *which, arm kind) {
    return which->selected && which->arm == kind;
}

static uint32_t count_of_arm(const armies *war, arm kind) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < war->soldier_count; i++) count += is_selected(&war->soldiers[i], kind);
    return count;
}

/* From the middle of the selection, and of length 1. */
static point heading_to(const armies *war, point to) {
    point sum = {};
    for (uint32_t i = 0; i < war->soldier_count; i++) {
        if (!war->soldiers[i].selected) continue;
        const point at = soldier_centre(war, i);
        sum = (point){sum.x + to.x - at.x, sum.y + to.y - at.y};
    }
    const double size = length(sum.x, sum.y);
    return size > 0 ? (point){sum.x / size, sum.y / size} : (point){1, 0};
}

/* An order is for one class, so a mixed selection takes several. */
static void order_arm(armies *war, arm kind, point to, point ahead) {
    uint32_t number = SQUADS;
    while (number < MOST_COMMANDS && war->commands[number].soldiers > 0) number++;
    if (count_of_arm(war, kind) == 0 || number == MOST_COMMANDS) return;
    war->commands[number] = (command){.arm = kind, .quarry = -1};
    if (!give_command(war, number, goal_round(to, 0))) return;
    for (uint32_t i = 0; i < war->soldier_count; i++)
        if (is_selected(&war->soldiers[i], kind)) assign_soldier(war, i, number);
    if (war->in_formation) form_ranks(war, number, ahead);
}

/* Tanks form up in front of any infantry, so that their slots do not clash. */
static point post_for_tanks(const world *it, point to, point ahead) {
    const armies *const war = it->state;
    const uint32_t on_foot = count_of_arm(war, INFANTRY);
    if (!war->in_formation || on_foot == 0) return to;
    const double lead =
        (depth_of_ranks(INFANTRY, on_foot) + depth_of_ranks(TANKS, count_of_arm(war, TANKS))) / 2;
    return (point){clamp(to.x + lead * ahead.x, 0, it->width - 1),
                   clamp(to.y + lead * ahead.y, 0, it->height - 1)};
}

void order_selection(world *it, point to) {
    armies *const war = it->state;
    if (count_selected(war) == 0 || !rect_holds(world_bounds(it), cell_at(to))) return;
    const point ahead = heading_to(war, to);
    for (arm kind = INFANTRY; kind < ARM_COUNT; kind++)
        order_arm(war, kind, kind == TANKS ? post_for_tanks(it, to, ahead) : to, ahead);
    show_selection(war);
    it->stale = true;
}

void hold_selection(world *it) {
    armies *const war = it->state;
    for (uint32_t i = 0; i < war->soldier_count; i++)
        if (war->soldiers[i].selected) assign_soldier(war, i, NO_COMMAND);
    it->stale = true;
}

void toggle_formation(world *it) {
    armies *const war = it->state;
    war->in_formation = !war->in_formation;
}
