/* Blocks of buildings with squares and muddy parks among them, and obstacles in the streets. */
#include "live/scenes/journey/journey.h"
#include "live/sim/terrain.h"

constexpr int SMALLEST_PLOT = 46;
constexpr int STREET = 20;
constexpr int CITY_SIDE = 1024;
constexpr int MOST_PLOTS_WAITING = 64;

static void lay_block(world *it, box plot) {
    const double use = world_random(it, 0, 1);
    if (use < 0.12) {
        lay_shape(it, (shape){box_grown(plot, -8), 8}, HEAVY);
    } else if (use < 0.24) { /* a square, with a fountain */
        lay_shape(it, disc(box_centre(plot), MIN(plot.width, plot.height) / 4), WALL);
    } else {
        lay_box(it, plot, WALL);
        if (use < 0.6) return;
        const double x = plot.x + (use < 0.8) * plot.width / 2;
        const double y = plot.y + floor(world_random(it, 0, 2)) * plot.height / 2;
        lay_box(it, (box){x, y, plot.width / 2, plot.height / 2}, GROUND);
    }
}

/* Cuts the land in two, again and again, so that few streets run far. */
static void lay_blocks(world *it) {
    box waiting[MOST_PLOTS_WAITING] = {
        box_grown((box){0, 0, it->width, it->height}, -STREET / 2.0)};
    for (size_t count = 1; count > 0;) {
        const box plot = waiting[--count];
        const double side = MAX(plot.width, plot.height);
        if (side < 2 * SMALLEST_PLOT || count + 2 > MOST_PLOTS_WAITING) {
            lay_block(it, box_grown(plot, -STREET / 2.0));
            continue;
        }
        const double cut = round(world_random(it, SMALLEST_PLOT, side - SMALLEST_PLOT));
        const bool wide = plot.width > plot.height;
        waiting[count++] =
            wide ? (box){plot.x, plot.y, cut, plot.height} : (box){plot.x, plot.y, plot.width, cut};
        waiting[count++] = wide ? (box){plot.x + cut, plot.y, side - cut, plot.height}
                                : (box){plot.x, plot.y + cut, plot.width, side - cut};
    }
}

static bool build_town(world *it, int32_t width, int32_t height, size_t obstacles, problem *why) {
    if (!world_make_map(it, &grid_navigation, width, height, why)) return false;
    lay_blocks(it);
    if (!world_open(it, why)) return false;
    scatter_obstacles(it, obstacles, 4, 8, 0.4);
    return true;
}

static bool build_traffic(world *it, problem *why) {
    return build_town(it, SCENE_WIDTH, SCENE_HEIGHT, 64, why);
}

static bool build_city(world *it, problem *why) {
    return build_town(it, CITY_SIDE, CITY_SIDE, MOST_OBSTACLES, why);
}

const scene traffic_scene = {
    .name = "traffic",
    .build = build_traffic,
};

const scene city_scene = {
    .name = "city",
    .build = build_city,
};
