#include "live/scenes/forklift/picture.h"

enum { INK_PAINT = 0x2a93ad, INK_STEEL = 0xc4ccdd, INK_WOOD = 0x9a7448 };

constexpr double OUTLINE_SPACING = 0.4; /* metres */
constexpr double ARROW_SECONDS = 1;

static point pixel_at(const app *it, double x, double y) {
    return to_pixel(it->view, floor_point((rp_pose){x, y, 0}));
}

static box pixels_of_area(const app *it, box area) {
    return to_pixel_box(it->view, in_floor_cells((shape){area, 0}).core);
}

static void draw_pallet(const body_picture *body, rp_pose pose) {
    draw_body_part(body, pose, PALLET, INK_WOOD);
    const double side = PALLET.width / 2;
    for (int across = 0; across < 2; across++)
        for (int along = 0; along < 2; along++) {
            const box quarter = {PALLET.x + along * side, PALLET.y + across * side, side, side};
            draw_body_part(body, pose, box_grown(quarter, -0.035), INK_LOAD);
        }
}

/* Only where the rack still stands, since the user may have erased it. */
static void draw_goods(const app *it, canvas *page, box rack) {
    for (int slot = 0; slot < RACK_SLOTS; slot++) {
        const box square = {rack.x + slot * rack.height, rack.y, rack.height, rack.height};
        const box crate = box_grown(square, -0.1);
        const shape under = in_floor_cells((shape){crate, 0});
        const rp_rect cells = cells_in(under.core);
        if (walls_under(it->world, under) < cells.width * cells.height) continue;
        draw_rounded_box(page, pixels_of_area(it, crate), it->view.scale, crate_ink(slot, cells.y));
    }
}

static void draw_bays(const app *it, canvas *page) {
    const shift *const job = it->world->state;
    for (const bay *each = job->floor.bays; each < job->floor.bays + BAYS; each++) {
        const box area = pixels_of_area(it, box_grown(each->area, -0.1));
        if (each == job->target) draw_box(page, area, faded(INK_GOAL, 0.1));
        draw_frame(page, area, hairline(it), faded(INK_GOAL, each == job->target ? 0.9 : 0.3));
    }
}

static void draw_leg(const app *it, canvas *page, const rp_pose *from, const rp_pose *to,
                     double thickness, colour ink) {
    draw_line(page, pixel_at(it, from->x, from->y), pixel_at(it, to->x, to->y),
              thickness * it->unit, ink);
}

/* Reversing is the wider, so that it shows beside the rollout that follows it. */
static void draw_vehicle_path(const app *it, const body_picture *body,
                              const rp_vehicle_path *path) {
    draw_swept_body(body, path->poses, path->count, OUTLINE_SPACING);
    for (size_t i = 0; i + 1 < path->count; i++)
        draw_leg(it, body->page, &path->poses[i], &path->poses[i + 1], path->reversing[i] ? 6 : 2.5,
                 path->reversing[i] ? INK_REVERSING : INK_PATH);
}

static void draw_rollout(const app *it, canvas *page, const rp_rollout *tried, double thickness,
                         colour ink) {
    for (size_t i = 0; i + 1 < tried->count; i++)
        draw_leg(it, page, &tried->poses[i], &tried->poses[i + 1], thickness, ink);
    if (tried->count == 0) return;
    const rp_pose end = tried->poses[tried->count - 1];
    draw_disc(page, pixel_at(it, end.x, end.y), (thickness + 1) * it->unit, ink);
}

static void draw_rollouts(const app *it, canvas *page, const rp_command *command) {
    const rp_rollout *const all = command->rollouts;
    for (size_t i = 0; i < command->rollout_count; i++)
        draw_rollout(it, page, &all[i], 1.2, all[i].clear ? INK_CLEAR : INK_BLOCKED);
    for (size_t i = 0; i < command->rollout_count; i++)
        if (all[i].chosen) draw_rollout(it, page, &all[i], 2.5, INK_TAKEN);
}

static void draw_truck(const body_picture *body, rp_pose pose) {
    static const struct {
        box part;
        colour ink;
    } parts[] = {
        {{0.55, -0.24, 0.45, 0.08}, INK_STEEL}, /* the forks */
        {{0.55, 0.16, 0.45, 0.08}, INK_STEEL},
        {{-0.2, -0.35, 0.72, 0.7}, INK_PAINT},
        {{-0.11, -0.35, 0.22, 0.09}, INK_BACKDROP}, /* the wheels on the axle */
        {{-0.11, 0.26, 0.22, 0.09}, INK_BACKDROP},
        {{0.05, -0.2, 0.36, 0.4}, INK_WALL},      /* the cab */
        {{0.52, -0.3, 0.08, 0.6}, INK_WALL_EDGE}, /* the mast */
    };
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        draw_body_part(body, pose, parts[i].part, parts[i].ink);
}

static void draw_person(const app *it, canvas *page, const rp_moving_obstacle *person,
                        bool mapped) {
    const point at = pixel_at(it, person->x, person->y);
    const point ahead = pixel_at(it, person->x + ARROW_SECONDS * person->velocity_x,
                                 person->y + ARROW_SECONDS * person->velocity_y);
    const double radius = person->radius / FLOOR_CELL * it->view.scale;
    const double reach = distance(at, ahead);
    draw_line(page, at, ahead, 2 * it->unit, INK_OBSTACLE);
    if (reach > radius) {
        const point neck = between(ahead, at, 7 * it->unit / reach);
        const point wing = {0.6 * (ahead.y - neck.y), 0.6 * (neck.x - ahead.x)};
        for (int side = -1; side <= 1; side += 2)
            draw_line(page, ahead, (point){neck.x + side * wing.x, neck.y + side * wing.y},
                      2 * it->unit, INK_OBSTACLE);
    }
    if (mapped) draw_ring(page, at, radius + 3 * it->unit, 1.5 * it->unit, INK_WALL_EDGE);
    draw_disc(page, at, radius, mix(INK_OBSTACLE, INK_GROUND, 110));
    draw_disc(page, at, 0.55 * radius, INK_OBSTACLE);
}

void draw_warehouse(const app *it, canvas *page) {
    const world *const on = it->world;
    const shift *const job = on->state;
    const autopilot *const pilot = &on->driver.pilot;
    const body_picture body = {page, it->view, &on->frame, forklift_footprint(job->loaded)};
    for (size_t i = 0; i < RACKS; i++) draw_goods(it, page, job->floor.racks[i]);
    draw_bays(it, page);
    draw_vehicle_path(it, &body, &pilot->path);
    draw_truck(&body, pilot->pose);
    for (const bay *each = job->floor.bays; each < job->floor.bays + BAYS; each++)
        if (each->full) draw_pallet(&body, each->stand);
    if (job->loaded) draw_pallet(&body, pilot->pose);
    draw_body(&body, pilot->pose, it->unit, faded(INK_PATH, 0.8));
    draw_rollouts(it, page, &pilot->command);
    for (size_t i = 0; i < WALKERS; i++)
        draw_person(it, page, &job->people[i], job->walkers[i].mapped);
    draw_goal(page, to_pixel(it->view, on->goal), 7 * it->unit);
    draw_edit_aim(it, page);
}
