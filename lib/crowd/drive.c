/* One unit's move: from its waypoint and what it senses to a step, and how that leaves it. */
#include "crowd/motion.h"

/* Ticks for which a heading toward a distant waypoint serves. More saves time, and reacts later. */
enum { HEADING_LIFE = 4 };

static int32_t speed_of(const rp_crowd *crowd, const rp_walker *walker) {
    int32_t speed = walker->body.speed;
    const rp_cell cell = rp_cell_of(rp_to_grid(walker->layer, walker->body.position));
    const int32_t weight = crowd->def.terrain_slows ? *rp_weight_at(rp_grid_of(walker), cell) : 0;
    /* A step of one part could not be taken at an angle. */
    if (weight > walker->lightest)
        speed = RP_MAX(speed * walker->lightest / weight, RP_MIN(speed, 2));
    return walker->has_slot && walker->stance == RP_MARCHING
               ? rp_speed_in_formation(crowd, walker, speed)
               : speed;
}

/* An alarm turns a whole queue to its right, so that two streams shear past each other where their
 * fronts alone would lock. The more it is held up, the further it turns, and at last it backs off.
 */
static void choose_heading(const rp_crowd *crowd, rp_walker *walker, rp_point way,
                           bool looks_ahead) {
    rp_progress *const progress = &walker->progress;
    const int32_t distance = rp_length(way);
    progress->heading = progress->course = distance > 0 ? rp_scale(way, RP_ONE, distance) : way;
    if (looks_ahead || rp_is_zero(progress->trend))
        progress->trend = rp_is_zero(walker->course.onward)
                              ? progress->course
                              : rp_with_length(rp_sum(way, walker->course.onward), RP_ONE);
    if (distance < 2 * walker->body.radius) return;
    if (looks_ahead) progress->outlook = rp_look_ahead(crowd, walker, distance);
    if (progress->alarm == 0 && progress->outlook.lean == 0) return;
    const int32_t alarm = RP_MIN(progress->alarm, RP_ONE);
    const int32_t right =
        (progress->outlook.lean * (RP_ONE - alarm * T(67,12) / 16) + alarm * T(64,1820)) / RP_ONE;
    const int32_t onward = RP_ONE -
                           alarm * (T(68,400) + progress->delay * T(70,9) / 16) / RP_ONE -
                           (progress->alarm - alarm) * T(71,43) / 16;
    const rp_point turned = rp_sum(rp_part_of(progress->course, onward),
                                   rp_part_of(rp_right_of(progress->course), right));
    progress->heading = rp_scale(turned, RP_ONE, rp_length(turned) + 1);
}

/* Far from walls, it looks for them only now and then. */
static void touch_walls(rp_walker *walker, rp_contacts *contacts) {
    enum {
        MARGIN = 2 * RP_CROWD_CELL
    }; /* more looks less often, and finds open ground less often */
    const rp_point centre = rp_to_grid(walker->layer, walker->body.position);
    const int32_t radius = rp_radius_in_grid(walker), speed = walker->body.speed;
    int16_t *const leeway = &walker->progress.leeway;
    if (*leeway >= 0 && *leeway <= speed)
        *leeway = rp_square_is_open(rp_grid_of(walker), centre, radius + speed + MARGIN)
                      ? (int16_t)(speed + MARGIN)
                      : -RP_BEAT;
    if (*leeway < 0)
        rp_touch_walls(contacts, rp_grid_of(walker),
                       (rp_disc){centre, walker->progress.heading, radius, radius + speed});
    *leeway = (int16_t)(*leeway < 0 ? *leeway + 1 : *leeway - speed);
}



static void settle(const rp_crowd *crowd, rp_walker *walker) {
    walker->stance = RP_AT_REST;
    walker->progress = (rp_progress){};
    if (walker->course.sees_end)
        walker->course.slack = RP_MAX(walker->course.slack, rp_beyond_ground(crowd, walker));
}

/* Where it tries to go, as a fraction of its speed. It also sets what it will show of that. */
static rp_point choose_drive(rp_walker *walker, const rp_senses *senses, bool marching) {
    rp_progress *const progress = &walker->progress;
    rp_point drive = progress->intent = marching ? progress->heading : (rp_point){};
    if (marching) {
        const int32_t restraint = RP_MIN(senses->queue, RP_ONE) *
                                  RP_MAX(progress->delay - T(113,400), 0) / RP_ONE * T(112,40) /
                                  16;
        drive = rp_part_of(
            rp_sum(drive, rp_part_of(rp_right_of(drive),
                                     rp_clamp(senses->veer * T(8,9) / 16, -RP_ONE, RP_ONE))),
            RP_MAX(RP_ONE - restraint, -T(114,200)));
    }
    progress->lent_rank = 0;
    if (walker->stance != RP_HOLDING && !rp_is_within(senses->yield, T(24,48))) {
        const rp_point yield = rp_at_most(senses->yield, RP_ONE);
        const int32_t rest = RP_MAX(RP_ONE - rp_length(yield) * T(25,19) / 16, 0);
        drive = rp_sum(rp_part_of(drive, rest), yield);
        progress->intent = rp_at_most(
            rp_sum(rp_part_of(progress->intent, rest), rp_scale(yield, T(23,24), 16)), RP_ONE);
        if (senses->pusher & RP_RANK_LOANS) progress->lent_rank = senses->pusher - 1;
    }
    if (marching) drive = rp_sum(drive, rp_scale(senses->space, T(16,8), 16));
    drive = rp_at_most(drive, RP_ONE);
    return rp_sum(drive, rp_part_of(rp_less(progress->drive, drive), RP_MIN(T(26,410) + progress->delay * T(117,5) / 16, 920)));
}

/* Getting out of a wall or another body comes before all else. */
static void escape(const rp_crowd *crowd, rp_walker *walker, rp_contacts *contacts,
                   uint32_t walls) {
    rp_progress *const progress = &walker->progress;
    const rp_point out =
        rp_find_escape(contacts, walls,
                       walker->stance != RP_HOLDING || progress->stalled > crowd->def.patience / 2,
                       rp_hash(rp_number_of(crowd, walker), crowd->ticks));
    if (rp_is_zero(out)) return;
    progress->intent = progress->drive =
        rp_at_most(rp_sum(rp_part_of(progress->drive, RP_ONE / 4), out), RP_ONE);
    progress->lent_rank = RP_MAX(progress->lent_rank, RP_RANK_LOANS);
}

static void note_headway(rp_walker *walker, int32_t speed, const rp_senses *senses) {
    enum { MEMORY = 16 }; /* ticks, over which its delay is averaged */
    rp_progress *const progress = &walker->progress;
    const int32_t gained =
        (int32_t)(rp_dot(walker->velocity,
                         progress->alarm > 0 ? progress->heading : progress->course) /
                  RP_ONE);
    const int32_t lost = RP_ONE - rp_clamp(gained * RP_ONE / RP_MAX(speed, 1), 0, RP_ONE);
    progress->delay = (int16_t)(progress->delay + (lost - progress->delay) / MEMORY);
    const int32_t enough = RP_MIN(walker->body.radius, 4 * speed);
    progress->gain = RP_MAX(progress->gain + gained, -4 * enough);
    const bool made_headway = progress->gain > enough;
    progress->gain = made_headway ? 0 : progress->gain;
    progress->stalled = (int16_t)(made_headway ? 0 : RP_MIN(progress->stalled + 1, INT16_MAX));
    progress->waited = (int16_t)RP_MIN(progress->stalled, senses->waited + 1);
}

static void note_pressure(rp_walker *walker, int32_t speed, const rp_senses *senses) {
    rp_progress *const progress = &walker->progress;
    const bool is_pushed = progress->lent_rank > 0;
    progress->alarm = (int16_t)RP_MAX(RP_MAX(progress->outlook.alarm, senses->alarm - T(65,6)),
                                      progress->alarm - T(69,125));
    if (is_pushed && progress->outlook.alarm > T(72,788) && progress->delay > T(73,547))
        progress->alarm = 2 * RP_ONE;
    if (progress->outlook.alarm > 0 && progress->waited > T(105,24))
        progress->standoff = T(106,128);
    if (progress->standoff > 0) {
        progress->standoff--;
        progress->alarm = progress->outlook.has_right_of_way ? 0 : 2 * RP_ONE;
    }
    const bool is_cornered = is_pushed && rp_is_within(walker->velocity, speed / 8);
    progress->cornered =
        (int16_t)(progress->cornered < 0 || is_cornered ? progress->cornered + 1 : 0);
    if (progress->cornered > T(101,48)) progress->cornered = (int16_t)-T(102,256);
}

/* It takes no notice of others, since a step aside could be into another wall. */
static void walk_out(rp_walker *walker) {
    const rp_point way = rp_less(walker->course.waypoint, walker->body.position);
    walker->velocity = rp_at_most(way, walker->body.speed);
    walker->body.position = rp_sum(walker->body.position, walker->velocity);
    walker->progress = (rp_progress){.intent = rp_with_length(way, RP_ONE)};
}

/* The last step is exact, and those before it let a body that must brake do so. */
static rp_point wanted_step(const rp_walker *walker, int32_t speed, rp_point way, bool marching) {
    if (!marching) return rp_part_of(walker->progress.drive, speed);
    speed = rp_safe_speed(&walker->body, speed, way, walker->course.bearing == RP_HOMING);
    return rp_is_within(way, speed + 1) && walker->progress.lent_rank == 0
               ? rp_at_most(way, speed)
               : rp_part_of(walker->progress.drive, speed);
}

/* A body that is as wide as a door fits only along the very middle of the cells. */
static rp_point line_up(const rp_walker *walker) {
    const rp_point course = walker->progress.course;
    const rp_point off =
        rp_less(rp_stand_at(walker->layer, rp_cell_of_walker(walker)), walker->body.position);
    return rp_gap(course.x, 0) > rp_gap(course.y, 0) ? (rp_point){0, off.y} : (rp_point){off.x, 0};
}

void rp_drive(const rp_crowd *crowd, rp_walker *walker, uint32_t place) {
    if (walker->course.bearing == RP_WAY_OUT) {
        walk_out(walker);
        return;
    }
    rp_progress *const progress = &walker->progress;
    const rp_point way = rp_less(walker->course.waypoint, walker->body.position);
    const int32_t speed = speed_of(crowd, walker);
    bool marching = walker->stance == RP_MARCHING && walker->course.bearing != RP_LOST;
    const uint64_t phase = crowd->ticks + crowd->bins.entries.items[place].unit;
    if (marching && (phase % HEADING_LIFE == 0 || rp_is_zero(progress->course) ||
                     rp_is_within(way, 4 * HEADING_LIFE * speed)))
        choose_heading(crowd, walker, way, phase % RP_BEAT == 0);

    rp_contacts contacts; /* too large to clear */
    contacts.kernel = crowd->kernel;
    contacts.count = 0;
    contacts.overlaps = contacts.overflowed = false;
    touch_walls(walker, &contacts);
    const uint32_t walls = contacts.count;
    const rp_observer self = {&walker->body, place, marching ? progress->heading : (rp_point){},
                              speed};
    rp_senses senses;
    crowd->kernel->sense(&crowd->bins, &crowd->signs, &self, &senses, &contacts);

    if (marching && rp_should_settle(crowd, walker, &senses)) {
        settle(crowd, walker);
        marching = false;
    }
    if (progress->waited >= crowd->def.patience)
        senses.veer = 0; /* or it would pace to and fro for ever */
    progress->drive = choose_drive(walker, &senses, marching);
    if (walker->stance == RP_HOLDING)
        progress->stalled =
            (int16_t)(contacts.overlaps ? RP_MIN(progress->stalled + 1, INT16_MAX) : 0);
    if (contacts.overlaps) escape(crowd, walker, &contacts, walls);
    const bool is_wedged = progress->stalled > RP_BEAT && walls > 1 &&
                           rp_is_zero(walker->velocity) && !contacts.overlaps &&
                           2 * rp_radius_in_grid(walker) > RP_CROWD_CELL - speed;
    const rp_point nudge = is_wedged ? rp_at_most(line_up(walker), speed) : (rp_point){};
    rp_take_step(walker, &contacts,
                 rp_is_zero(nudge) ? wanted_step(walker, speed, way, marching) : nudge);
    if (marching) {
        note_headway(walker, speed, &senses);
        note_pressure(walker, speed, &senses);
        const bool lingers =
            walker->course.near_ground && (progress->lingered > 0 || senses.meets_settled ||
                                           rp_is_within(way, 3 * walker->body.radius));
        progress->lingered = (int16_t)(lingers ? RP_MIN(progress->lingered + 1, INT16_MAX) : 0);
    }
    progress->calm = walker->stance != RP_MARCHING && rp_is_zero(progress->drive) &&
                     rp_is_zero(walker->velocity) && !contacts.overlaps;
}
