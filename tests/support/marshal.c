#include "support/marshal.h"

#include <math.h>
#include <stdlib.h>

#include "support/random.h"
#include "support/testing.h"

constexpr double CELL_SIDE = RP_CROWD_CELL;
constexpr double HAIR = 1e-6;
/* What rounding to whole parts may add to the length of a vector. */
constexpr double ROUNDING = 1.5;
/* And to the angle between two facings, as they are read back. */
constexpr double ANGLE_ROUNDING = 32;

/* The map, from its terrain and its list of buildings, and not from the library's grids. */
typedef struct chart {
    rp_game_def def;
    uint32_t *barred; /* for each cell, a bit for each player */
} chart;

typedef struct sighting {
    rp_body_info info;
    rp_unit_state state;
    bool buried;
} sighting;

typedef struct inquiry {
    const arena *field;
    chart map;
    sighting before[MOST_BODIES], after[MOST_BODIES];
} inquiry;

double distance_between(rp_point a, rp_point b) {
    const double dx = (double)a.x - b.x, dy = (double)a.y - b.y;
    return sqrt(dx * dx + dy * dy);
}

static double length_of(rp_point a) { return distance_between(a, (rp_point){}); }
static double dot(rp_point a, rp_point b) { return (double)a.x * b.x + (double)a.y * b.y; }
static double cross(rp_point a, rp_point b) { return (double)a.x * b.y - (double)a.y * b.x; }
static bool is_same_point(rp_point a, rp_point b) { return a.x == b.x && a.y == b.y; }
static bool is_zero(rp_point a) { return a.x == 0 && a.y == 0; }

double angle_between(rp_point a, rp_point b) {
    return fabs(atan2(cross(a, b), dot(a, b))) / acos(-1) * (double)RP_CROWD_TURN / 2;
}

/* Walls */

static chart read_chart(const rp_game *game) {
    rp_game_info info;
    assert_ok(rp_game_read(game, &info));
    const chart map = {info.def,
                       calloc((size_t)info.def.width * (size_t)info.def.height, sizeof(uint32_t))};
    const size_t count = rp_game_read_buildings(game, nullptr, 0);
    rp_building *const buildings = calloc(count + 1, sizeof *buildings);
    if (!map.barred || !buildings) abort();
    rp_game_read_buildings(game, buildings, count);
    for (size_t i = 0; i < count; i++) {
        const rp_rect rect = buildings[i].rect;
        for (int32_t y = rect.y; y < rect.y + rect.height; y++)
            for (int32_t x = rect.x; x < rect.x + rect.width; x++)
                map.barred[y * map.def.width + x] |= ~buildings[i].open_to;
    }
    free(buildings);
    return map;
}

static const rp_unit_class *class_of(const chart *map, const rp_body *body) {
    return &map->def.classes[body->unit_class % RP_PLAYER_CLASS(0, 1)];
}

static bool is_wall(const chart *map, const rp_body *body, int32_t x, int32_t y) {
    if (x < 0 || y < 0 || x >= map->def.width || y >= map->def.height) return true;
    const int32_t cell = y * map->def.width + x;
    return map->barred[cell] >> body->unit_class / RP_PLAYER_CLASS(0, 1) & 1 ||
           class_of(map, body)->weights[map->def.terrain[cell]] == RP_BLOCKED;
}

static int32_t cell_at(double coordinate) { return (int32_t)floor(coordinate / CELL_SIDE); }

static double gap_to_cell(double coordinate, int32_t cell) {
    const double gap = fabs(coordinate - (cell + 0.5) * CELL_SIDE) - CELL_SIDE / 2;
    return gap > 0 ? gap : 0;
}

static bool has_wall_within(const chart *map, const rp_body *body, double x, double y,
                            double range) {
    const int32_t left = cell_at(x - range), right = cell_at(x + range), last = cell_at(y + range);
    for (int32_t row = cell_at(y - range); row <= last; row++)
        for (int32_t column = left; column <= right; column++)
            if (is_wall(map, body, column, row) &&
                hypot(gap_to_cell(x, column), gap_to_cell(y, row)) < range - HAIR)
                return true;
    return false;
}

static bool is_clear_at(const chart *map, const rp_body *body, rp_point at) {
    return !has_wall_within(map, body, at.x, at.y, body->radius);
}

/* The corners of a large class's square, which is also kept from walls, stick out of the disc. */
static bool is_near_wall(const chart *map, const rp_body *body, rp_point at, double gap) {
    const double corner = (class_of(map, body)->size - 1) * CELL_SIDE / sqrt(2);
    return has_wall_within(map, body, at.x, at.y, corner + body->radius + gap);
}

/* To walls, a body is its class's square with rounded corners. */
static bool is_grounded_at(const chart *map, const rp_body *body, rp_point at) {
    const int32_t size = class_of(map, body)->size;
    const double inset = (size - 1) * CELL_SIDE / 2,
                 radius = fmax(body->radius - inset, RP_CROWD_MIN_RADIUS);
    for (int32_t y = 0; y < size; y++)
        for (int32_t x = 0; x < size; x++)
            if (has_wall_within(map, body, at.x - inset + x * CELL_SIDE,
                                at.y - inset + y * CELL_SIDE, radius))
                return true;
    return false;
}

/* One that is in a wall may ignore its limits and other bodies, to get out. */
static bool is_in_wall(const inquiry *q, uint32_t unit) {
    return q->before[unit].buried ||
           is_grounded_at(&q->map, &q->after[unit].info.body, q->before[unit].info.body.position);
}

/* Whether its class's square has a wall in it, so that the game would have it step out. */
static bool is_buried_at(const chart *map, const rp_body *body, rp_point at) {
    const int32_t size = class_of(map, body)->size;
    const double inset = (size - 1) * CELL_SIDE / 2;
    const int32_t left = cell_at(at.x - inset), top = cell_at(at.y - inset);
    for (int32_t y = top; y < top + size; y++)
        for (int32_t x = left; x < left + size; x++)
            if (is_wall(map, body, x, y)) return true;
    return false;
}

bool touches_wall(const arena *field, uint32_t unit) {
    rp_body_info info;
    assert_ok(rp_crowd_read(field->crowd, unit, &info));
    const chart map = read_chart(field->game);
    const bool clear = is_clear_at(&map, &info.body, info.body.position);
    free(map.barred);
    return !clear;
}

/* Bodies */

static void sight_all(const arena *field, sighting *all) {
    assert_in_range(field->unit_end, 0, MOST_BODIES);
    for (uint32_t unit = 0; unit < field->unit_end; unit++) {
        all[unit] = (sighting){.state = rp_crowd_state(field->crowd, unit)};
        assert_int_equal(rp_crowd_read(field->crowd, unit, &all[unit].info),
                         all[unit].state == RP_UNIT_ABSENT ? RP_INVALID_ARGUMENT : RP_OK);
    }
}

static bool are_within(const sighting *a, const sighting *b, double gap) {
    const rp_body *const one = &a->info.body, *const other = &b->info.body;
    const double dx = one->position.x - other->position.x,
                 reach = one->radius + other->radius + gap;
    if (dx >= reach || dx <= -reach) return false;
    const double dy = one->position.y - other->position.y;
    return dx * dx + dy * dy < reach * reach && a->state != RP_UNIT_ABSENT &&
           b->state != RP_UNIT_ABSENT;
}

uint32_t count_overlaps(const arena *field) {
    sighting all[MOST_BODIES];
    sight_all(field, all);
    uint32_t count = 0;
    for (uint32_t unit = 0; unit < field->unit_end; unit++)
        for (uint32_t other = 0; other < unit; other++)
            count += are_within(&all[unit], &all[other], 0);
    return count;
}

void check_neighbours(const arena *field, rp_point centre, int32_t range, size_t room) {
    uint32_t listed[MOST_BODIES + 1];
    assert_in_range(room, 0, MOST_BODIES);
    listed[room] = UINT32_MAX;
    const size_t count = rp_crowd_neighbours(field->crowd, centre, range, listed, room);
    size_t found = 0;
    for (uint32_t unit = 0; unit < field->unit_end; unit++) {
        rp_body_info info;
        if (rp_crowd_read(field->crowd, unit, &info) != RP_OK ||
            distance_between(info.body.position, centre) > (double)range + info.body.radius)
            continue;
        if (found < room && found < count) assert_int_equal(listed[found], unit);
        found++;
    }
    assert_int_equal(count, found);
    assert_int_equal(listed[room], UINT32_MAX);
}

/* The rules */

static void require(const inquiry *q, uint32_t unit, bool holds, const char *breach) {
    if (holds) return;
    const rp_body *const body = &q->after[unit].info.body;
    const rp_body_info *const before = &q->before[unit].info;
    fail_msg("in tick %d, unit %u %s: from (%d, %d) to (%d, %d), after a step of (%d, %d); radius "
             "%d, speed %d, acceleration %d, turn rate %d, class %u, state %d then %d",
             q->field->ticks, unit, breach, before->body.position.x, before->body.position.y,
             body->position.x, body->position.y, before->velocity.x, before->velocity.y,
             body->radius, body->speed, body->acceleration, body->turn_rate, body->unit_class,
             (int)q->before[unit].state, (int)q->after[unit].state);
}

static void check_state(const inquiry *q, uint32_t unit) {
    const sighting *const before = &q->before[unit], *const after = &q->after[unit];
    const rp_body *const old = &before->info.body, *const body = &after->info.body;
    require(q, unit,
            old->radius == body->radius && old->speed == body->speed &&
                old->acceleration == body->acceleration && old->turn_rate == body->turn_rate &&
                old->team == body->team && old->mass == body->mass,
            "has another body");
    require(q, unit, is_same_point(rp_crowd_position(q->field->crowd, unit), body->position),
            "has two positions");
    require(q, unit, fabs(length_of(body->facing) - CELL_SIDE) < 4, "has a facing of odd length");

    rp_unit_info ordered;
    const bool stands = after->state == RP_UNIT_IDLE || after->state == RP_UNIT_HOLDING;
    if (rp_game_read_unit(q->field->game, unit, &ordered) == RP_OK) {
        require(q, unit, !stands, "ignores its order");
    } else if (!before->buried) {
        require(q, unit, stands, "has no order, yet follows one");
        require(q, unit, before->state == after->state || before->state == RP_UNIT_STUCK,
                "changed its stance unasked");
    }
    if (!before->buried && (stands || after->state == RP_UNIT_ARRIVED))
        require(q, unit, is_same_point(after->info.waypoint, body->position), "heads somewhere");
}

static bool has_body_within(const inquiry *q, uint32_t unit, int steps) {
    const sighting *const self = &q->before[unit];
    for (uint32_t other = 0; other < q->field->unit_end; other++)
        if (other != unit &&
            are_within(self, &q->before[other],
                       steps * (self->info.body.speed + q->before[other].info.body.speed)))
            return true;
    return false;
}

static void check_step(const inquiry *q, uint32_t unit) {
    const sighting *const before = &q->before[unit], *const after = &q->after[unit];
    const rp_body *const body = &after->info.body;
    const rp_point from = before->info.body.position, to = body->position;
    const rp_point step = {to.x - from.x, to.y - from.y};
    require(q, unit, is_same_point(step, after->info.velocity), "misreports its velocity");
    if (is_zero(step)) return;
    require(q, unit,
            to.x >= 0 && to.y >= 0 && cell_at(to.x) < q->map.def.width &&
                cell_at(to.y) < q->map.def.height,
            "left the map");
    require(q, unit, length_of(step) <= body->speed + HAIR, "went too fast");
    require(q, unit, before->buried || !is_buried_at(&q->map, body, to), "was buried by its step");
    /* One whose square is in a wall may slide along that, though its disc was clear of it. */
    if (is_in_wall(q, unit) || !is_clear_at(&q->map, body, from)) return;

    const int samples = 1 + (int)(2 * length_of(step) / body->radius);
    for (int i = 1; i <= samples; i++)
        require(q, unit,
                !has_wall_within(&q->map, body, from.x + (double)step.x * i / samples,
                                 from.y + (double)step.y * i / samples, body->radius),
                "went into a wall");
    /* One that was under way may have to brake first, and one that was put on others walks clear.
     */
    if (before->state == RP_UNIT_HOLDING && is_zero(before->info.velocity))
        require(q, unit, is_near_wall(&q->map, body, from, 0) || has_body_within(q, unit, 0),
                "gave up its ground");
}

/* A unit may take only its share of a gap, so it brakes some steps before it would touch. */
static bool could_collide(const inquiry *q, uint32_t unit) {
    enum { STEPS = 4 };
    const rp_body *const body = &q->after[unit].info.body;
    return has_body_within(q, unit, STEPS) ||
           is_near_wall(&q->map, body, q->before[unit].info.body.position, body->speed + ROUNDING);
}

static void check_limits(const inquiry *q, uint32_t unit) {
    if (is_in_wall(q, unit)) return;
    const rp_body_info *const before = &q->before[unit].info, *const after = &q->after[unit].info;
    const rp_body *const body = &after->body;
    double change = distance_between(before->velocity, after->velocity);
    if (body->turn_rate > 0) {
        require(q, unit,
                angle_between(before->body.facing, body->facing) <=
                    body->turn_rate + ANGLE_ROUNDING,
                "turned too fast");
        const double speed = length_of(after->velocity);
        require(q, unit,
                dot(body->facing, after->velocity) >= 0 &&
                    fabs(cross(body->facing, after->velocity)) / CELL_SIDE <=
                        2 * ROUNDING + speed * ROUNDING / CELL_SIDE,
                "did not move the way that it faces");
        change = fabs(speed - length_of(before->velocity)) - ROUNDING;
    }
    if (body->acceleration > 0 && change > body->acceleration + ROUNDING)
        require(q, unit, could_collide(q, unit), "changed its velocity too fast");
}

/* Most of the marshal's time goes here, so pairs that are far apart along x are passed at once. */
static void check_gaps(const inquiry *q) {
    const uint32_t end = q->field->unit_end;
    double xs[MOST_BODIES], widest = 0;
    for (uint32_t unit = 0; unit < end; unit++) {
        xs[unit] = q->after[unit].info.body.position.x;
        widest = fmax(widest, q->after[unit].info.body.radius);
        const double left = xs[unit] - 2 * widest, right = xs[unit] + 2 * widest;
        for (uint32_t other = 0; other < unit; other++)
            if (xs[other] > left && xs[other] < right &&
                are_within(&q->after[unit], &q->after[other], 0) && !is_in_wall(q, unit) &&
                !is_in_wall(q, other))
                require(q, unit, are_within(&q->before[unit], &q->before[other], 0),
                        "came to overlap another");
    }
}

static void check_some_neighbours(const inquiry *q) {
    uint64_t seed = (uint64_t)q->field->ticks;
    const uint32_t unit = (uint32_t)random_below(&seed, (int32_t)q->field->unit_end);
    rp_point centre = q->after[unit].info.body.position;
    centre.x += random_between(&seed, -RP_CROWD_CELL, RP_CROWD_CELL);
    centre.y += random_between(&seed, -RP_CROWD_CELL, RP_CROWD_CELL);
    const int32_t range = random_below(&seed, 64 << random_below(&seed, 9));
    check_neighbours(q->field, centre, range, one_in(&seed, 3) ? 3 : MOST_BODIES);
}

rp_status tick_checked(arena *field) {
    inquiry q;
    q.field = field;
    sight_all(field, q.before);
    const rp_status status = rp_crowd_tick(field->crowd, &field->tick_def);
    field->ticks++;
    sight_all(field, q.after);
    q.map = read_chart(field->game);
    for (uint32_t unit = 0; unit < field->unit_end; unit++) {
        const bool absent = q.after[unit].state == RP_UNIT_ABSENT;
        require(&q, unit, absent == (q.before[unit].state == RP_UNIT_ABSENT), "came or went");
        if (absent) continue;
        /* By the class that it has now, which the tick may have taken from its order. */
        q.before[unit].buried =
            is_buried_at(&q.map, &q.after[unit].info.body, q.before[unit].info.body.position);
        check_state(&q, unit);
        check_step(&q, unit);
        check_limits(&q, unit);
    }
    check_gaps(&q);
    free(q.map.barred);
    if (field->unit_end > 0) check_some_neighbours(&q);
    return status;
}
