/* Where the robot must go first, and so which room it is in. */
#include "coverage/coverage.h"

rp_vector rp_entry_of(const rp_coverage *coverage) {
    const rp_costmap *const frame = &coverage->chart.frame;
    const rp_pose dock = coverage->where.dock;
    return rp_moved(rp_point_of(frame, dock), rp_heading_of(frame, dock.yaw),
                    -rp_cells_in(coverage, coverage->def.approach.length));
}

/* A robot leaves the dock by the line that it came in on. */
static bool leads_out_of_dock(rp_coverage *coverage) {
    rp_robot_state *const where = &coverage->where;
    const rp_robot *const robot = coverage->robot;
    const rp_vector dock = rp_point_of(&coverage->chart.frame, where->dock),
                    entry = rp_entry_of(coverage);
    const double slack = rp_cells_in(coverage, coverage->def.arrival_distance + where->stride);
    const double fraction = rp_nearest_fraction(entry, dock, where->at);
    coverage->undocking &=
        fraction * rp_apart(entry, dock) > slack &&
        rp_apart(where->at, rp_between(entry, dock, fraction)) <= robot->map.inflation.radius;
    rp_cell blocker;
    where->lead.point = entry;
    return coverage->undocking && rp_is_on_map(&coverage->chart.frame, entry) &&
           rp_is_on_map(&coverage->chart.frame, dock) &&
           rp_approach_is_clear(robot, entry, where->at, where->at, &blocker) &&
           rp_find_foothold(&robot->map, entry, &where->lead.cell);
}

static bool leads_to(rp_coverage *coverage, rp_pose pose) {
    const rp_inflated_map *const map = &coverage->robot->map;
    rp_robot_state *const where = &coverage->where;
    const rp_vector point = rp_point_of(&coverage->chart.frame, pose);
    if (!rp_is_usable(coverage, point) || !rp_line_is_clear(map, RP_OBSTACLES, where->at, point))
        return false;
    where->lead.point = point;
    return rp_find_foothold(map, point, &where->lead.cell);
}

/* A line may be clear through a gap in which no cell's centre has room. A robot that it has taken
 * beyond one would be shut in, for all that the grid knows. It goes on, or else back. */
static bool finds_way_to_room(rp_coverage *coverage) {
    const rp_robot_state *const where = &coverage->where;
    const rp_pose *const poses = coverage->poses.list.items;
    const size_t count = coverage->phase == RP_CLEANING ? coverage->poses.list.count : 0;
    for (size_t i = 1; i < count; i++) {
        const double ahead = (poses[i].x - where->pose.x) * (poses[i].x - poses[i - 1].x) +
                             (poses[i].y - where->pose.y) * (poses[i].y - poses[i - 1].y);
        if (ahead > 0 && leads_to(coverage, poses[i])) return true;
    }
    return leads_to(coverage, where->last_lead);
}

/* In cells, each way. More finds a way from further into a niche, and tries more lines. */
constexpr int32_t NUDGE = 2;

/* The share of its clearance that the robot may lose on the way. */
constexpr double LEEWAY = 0.005;

/* In a passage that the body only just fits, the line of centres that have room is too thin for an
 * escape to hit. A robot that has slipped off it goes straight to the nearest. */
static bool finds_nudge(rp_coverage *coverage) {
    const rp_inflated_map *const map = &coverage->robot->map;
    rp_robot_state *const where = &coverage->where;
    const rp_obstacles obstacles = rp_obstacles_on(map);
    const double clearance =
        rp_nearest_obstacle(&obstacles, where->at, where->at, map->inflation.radius).distance;
    const rp_rect near =
        rp_rect_clip(rp_rect_between(rp_cell_at(map, where->at), rp_cell_at(map, where->at)), NUDGE,
                     coverage->chart.bounds);
    double least = INFINITY;
    for (int32_t i = 0; clearance > RP_HAIR && i < near.width * near.height; i++) {
        const rp_cell cell = {near.x + i % near.width, near.y + i / near.width};
        const rp_vector centre = rp_centre_of(map, cell);
        if (rp_apart(where->at, centre) >= least || !rp_chart_has_room(&coverage->chart, cell) ||
            *rp_weight_at(map->weights.grid, cell) == RP_BLOCKED ||
            rp_sweep_meets(&obstacles, where->at, centre, (1 - LEEWAY) * clearance))
            continue;
        least = rp_apart(where->at, centre);
        where->lead = (rp_escape){.point = centre, .cell = cell};
    }
    return isfinite(least);
}

/* A robot that overlaps something is led out to the side that it came from, if it can be. */
static bool finds_escape(rp_coverage *coverage) {
    rp_robot_state *const where = &coverage->where;
    rp_escapes escapes;
    for (int pass = 0; pass < 2; pass++) {
        /* The robot's own course leads home, which in a tight passage would turn it round. */
        const rp_escape_query query = {
            .at = where->at, .yaw = where->pose.yaw, .ahead = true, .best_only = pass == 0};
        rp_find_escapes(coverage->robot, query, &escapes);
        for (size_t i = 0; i < escapes.count; i++) {
            where->lead = escapes.items[i];
            if (rp_chart_has_room(&coverage->chart, where->lead.cell)) return true;
        }
    }
    where->astray = finds_way_to_room(coverage) || finds_nudge(coverage);
    if (!where->astray) where->lead = escapes.items[0];
    return where->astray || escapes.count > 0;
}

rp_status rp_find_footing(rp_coverage *coverage) {
    rp_robot_state *const where = &coverage->where;
    where->at = rp_point_of(&coverage->chart.frame, where->pose);
    if (!rp_is_on_map(&coverage->chart.frame, where->at)) return RP_START_OUTSIDE;
    where->astray = false;
    where->backs_out = leads_out_of_dock(coverage);
    if (!where->backs_out && !finds_escape(coverage)) return RP_START_BLOCKED;
    where->last_lead = rp_pose_of(&coverage->chart.frame, where->lead.point);
    rp_chart_update(&coverage->chart, where->lead.cell);
    return RP_OK;
}
