/* Each map grows with the number of units, so that they are as crowded at any size. */
#include "scene.h"

#include <math.h>

#include "need.h"
#include "support/random.h"

constexpr double FILE_WIDTH = 1.5; /* from one soldier to the next */
constexpr int32_t BLOCK = 12;      /* from one house to the next */
constexpr int32_t HOUSE = 7;       /* at most, which leaves streets that the largest unit fits */

static spot shifted(spot from, double x, double y) { return (spot){from.x + x, from.y + y}; }

/* So that no two units meet exactly head on. */
static spot nudged(scene *it, spot from) {
    const double x = random_between(&it->seed, -250, 250) / 1000.;
    return shifted(from, x, random_between(&it->seed, -250, 250) / 1000.);
}

static void open_map(scene *it, int32_t width, int32_t height) {
    it->width = width;
    it->height = height;
    it->walls = zeroed((size_t)(width / BLOCK) * (size_t)(height / BLOCK) + 2, sizeof *it->walls);
}

static uint32_t add_order(scene *it, rp_rect goal, double near, int32_t size) {
    it->orders[it->order_count] = (errand){goal, near, size};
    return it->order_count++;
}

static void add_houses(scene *it, rp_rect town) {
    for (int32_t y = town.y; y + BLOCK <= town.y + town.height; y += BLOCK)
        for (int32_t x = town.x; x + BLOCK <= town.x + town.width; x += BLOCK) {
            rp_rect house = {};
            house.width = random_between(&it->seed, 3, HOUSE);
            house.height = random_between(&it->seed, 3, HOUSE);
            house.x = x + random_between(&it->seed, 0, HOUSE - house.width);
            house.y = y + random_between(&it->seed, 0, HOUSE - house.height);
            it->walls[it->wall_count++] = house;
        }
}

/* Armies, which march between square camps */

typedef struct field {
    rp_rect west, middle, east;
    int32_t side, march;
} field;

static uint32_t files_of(uint32_t soldiers) { return (uint32_t)ceil(sqrt(soldiers)); }

static field open_field(scene *it, int32_t side) {
    const int32_t march = 3 * side;
    open_map(it, march + 3 * side, 3 * side);
    it->walk = march / SPEED;
    return (field){{side, side, side, side},
                   {side + march / 2, side, side, side},
                   {side + march, side, side, side},
                   side,
                   march};
}

static field field_for(scene *it, uint32_t soldiers) {
    return open_field(it, (int32_t)ceil(files_of(soldiers) * FILE_WIDTH));
}

static uint32_t order_to_camp(scene *it, rp_rect camp, int32_t size) {
    return add_order(it, camp, size + camp.width / 10., size);
}

static void add_army(scene *it, uint32_t soldiers, rp_rect camp, uint32_t order, int32_t march) {
    const uint32_t files = files_of(soldiers);
    for (uint32_t i = 0; i < soldiers; i++) {
        const uint32_t file = i % files, rank = i / files;
        const spot post = {camp.x + FILE_WIDTH * (file + .5), camp.y + FILE_WIDTH * (rank + .5)};
        const spot start = nudged(it, post);
        it->units[it->unit_count++] = (recruit){start, shifted(start, march, 0), 1, order};
    }
}

static void add_choke(scene *it, int32_t wanted) {
    const int32_t opening = wanted > 3 ? wanted : 3;
    const rp_rect gap = it->gap =
        (rp_rect){it->width / 2 - 2, (it->height - opening) / 2, 4, opening};
    const int32_t below = gap.y + gap.height;
    it->walls[it->wall_count++] = (rp_rect){gap.x, 0, gap.width, gap.y};
    it->walls[it->wall_count++] = (rp_rect){gap.x, below, gap.width, it->height - below};
}

static void swap(scene *it, uint32_t units) {
    const field land = field_for(it, units - units / 2);
    add_army(it, units - units / 2, land.west, order_to_camp(it, land.east, 1), land.march);
    add_army(it, units / 2, land.east, order_to_camp(it, land.west, 1), -land.march);
}

static void choke(scene *it, uint32_t units) {
    const field land = field_for(it, units);
    add_army(it, units, land.west, order_to_camp(it, land.east, 1), land.march);
    add_choke(it, land.side / 8);
}

static void two_way_choke(scene *it, uint32_t units) {
    swap(it, units);
    add_choke(it, it->orders[0].goal.height / 4);
}

static void through_friends(scene *it, uint32_t units) {
    const field land = field_for(it, units - units / 2);
    add_army(it, units - units / 2, land.west, order_to_camp(it, land.east, 1), land.march);
    add_army(it, units / 2, land.middle, NO_ORDER, 0);
}

/* Maps the square from -1 to 1 onto the unit disc, evenly and keeping neighbours together. */
static spot onto_disc(spot p) {
    constexpr double EIGHTH_TURN = 0.7853981633974483;
    if (fabs(p.x) > fabs(p.y))
        return (spot){p.x * cos(EIGHTH_TURN * p.y / p.x), p.x * sin(EIGHTH_TURN * p.y / p.x)};
    const double angle = p.y == 0 ? 0 : EIGHTH_TURN * p.x / p.y;
    return (spot){p.y * sin(angle), p.y * cos(angle)};
}

static void gather(scene *it, uint32_t units) {
    const field land = field_for(it, units);
    const rp_rect point = {land.east.x + land.side / 2, land.east.y + land.side / 2, 1, 1};
    /* The disc that they would cover half of. */
    const double near = RADIUS_PER_SIZE * sqrt(2. * units), half = land.side / 2.;
    add_army(it, units, land.west, add_order(it, point, near, 1), 0);
    for (recruit *unit = it->units; unit < it->units + units; unit++) {
        const spot place = onto_disc((spot){(unit->start.x - land.west.x) / half - 1,
                                            (unit->start.y - land.west.y) / half - 1});
        unit->aim =
            (spot){point.x + .5 + .95 * near * place.x, point.y + .5 + .95 * near * place.y};
    }
    it->sites = land.middle;
}

/* The camp is cut into plots, each of which holds four small units or one larger. */
static void town(scene *it, uint32_t units) {
    constexpr int32_t PLOT = 3;
    const int32_t plots = (int32_t)ceil(sqrt(units / 3.));
    const field land = open_field(it, PLOT * plots);
    for (int32_t size = 1; size <= SIZES; size++) (void)order_to_camp(it, land.east, size);
    for (int32_t plot = 0; it->unit_count < units; plot++) {
        static constexpr int32_t MIX[] = {1, 2, 1, 1, 3, 1, 1, 2, 1, 1};
        const int32_t size = MIX[plot % (int32_t)(sizeof MIX / sizeof *MIX)];
        const int32_t x = land.west.x + PLOT * (plot % plots),
                      y = land.west.y + PLOT * (plot / plots);
        const int32_t across = size == 1 ? 2 : 1;
        const double room = (double)PLOT / across;
        for (int32_t i = 0; i < across * across && it->unit_count < units; i++) {
            const int32_t file = i % across, rank = i / across;
            const spot start = nudged(it, (spot){x + room * (file + .5), y + room * (rank + .5)});
            it->units[it->unit_count++] =
                (recruit){start, shifted(start, land.march, 0), size, (uint32_t)size - 1};
        }
    }
    add_houses(it, (rp_rect){2 * land.side + 4, 0, 2 * land.side - 4, it->height});
}

/* Workers, who each cross a part of a town to a cell of their own */

enum { NO_START = 1, NO_GOAL = 2 };

static uint8_t *survey_town(const scene *it) {
    uint8_t *const taken = zeroed((size_t)it->width * (size_t)it->height, 1);
    for (const rp_rect *wall = it->walls; wall < it->walls + it->wall_count; wall++)
        for (int32_t y = wall->y; y < wall->y + wall->height; y++)
            for (int32_t x = wall->x; x < wall->x + wall->width; x++)
                taken[y * it->width + x] = NO_START | NO_GOAL;
    return taken;
}

/* Only every other row and column, so that those who have stopped leave a way between them. */
static rp_cell claim_cell(scene *it, uint8_t *taken, uint8_t use, rp_cell around, int32_t range) {
    for (;;) {
        const int32_t x = (around.x + random_between(&it->seed, -range, range)) | 1;
        const int32_t y = (around.y + random_between(&it->seed, -range, range)) | 1;
        if (x < 0 || y < 0 || x >= it->width || y >= it->height) continue;
        if (taken[y * it->width + x] & use) continue;
        taken[y * it->width + x] |= use;
        return (rp_cell){x, y};
    }
}

static void workers(scene *it, uint32_t units) {
    constexpr double CELLS_EACH = 24;
    constexpr int32_t RANGE = 48;
    const int32_t side = BLOCK * (int32_t)ceil(sqrt(CELLS_EACH * units) / BLOCK);
    open_map(it, side, side);
    add_houses(it, (rp_rect){0, 0, side, side});
    uint8_t *const taken = survey_town(it);
    while (it->unit_count < units) {
        const rp_cell from =
            claim_cell(it, taken, NO_START, (rp_cell){side / 2, side / 2}, side / 2);
        const rp_cell to = claim_cell(it, taken, NO_GOAL, from, RANGE);
        const uint32_t order = add_order(it, (rp_rect){to.x, to.y, 1, 1}, 1, 1);
        it->units[it->unit_count++] =
            (recruit){{from.x + .5, from.y + .5}, {to.x + .5, to.y + .5}, 1, order};
        it->walk = fmax(it->walk, hypot(to.x - from.x, to.y - from.y) / SPEED);
    }
    free(taken);
}

static const struct {
    const char *name;
    void (*lay_out)(scene *it, uint32_t units);
    double most_walks;
} scenes[] = {
    {"swap", swap, 3},
    {"choke", choke, 3},
    {"two-way-choke", two_way_choke, 5},
    {"through-friends", through_friends, 3},
    {"gather", gather, 3},
    {"town", town, 3},
    {"workers", workers, 3},
};

const char *scene_name(size_t index) {
    return index < sizeof scenes / sizeof *scenes ? scenes[index].name : nullptr;
}

scene make_scene(size_t index, uint32_t units, uint64_t seed) {
    scene it = {.units = zeroed(units, sizeof *it.units),
                .orders = zeroed(units + SIZES, sizeof *it.orders),
                .most_walks = scenes[index].most_walks,
                .seed = seed};
    scenes[index].lay_out(&it, units);
    return it;
}

void free_scene(scene *it) {
    free(it->units);
    free(it->orders);
    free(it->walls);
}
