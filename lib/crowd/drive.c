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
    const int32_t right = (progress->outlook.lean * (RP_ONE - alarm * RP_ALARM_OVER_LEAN / 16) +
                           alarm * RP_ALARM_TURN) /
                          RP_ONE;
    const int32_t onward =
        RP_ONE - alarm * (RP_ALARM_CHECK + progress->delay * RP_DELAY_CHECK / 16) / RP_ONE -
        (progress->alarm - alarm) * RP_WAIT_CHECK / 16;
    const rp_point turned = rp_sum(rp_part_of(progress->course, onward),
                                   rp_part_of(rp_right_of(progress->course), right));
    progress->heading = rp_scale(turned, RP_ONE, rp_length(turned) + 1);
}

/* Far from walls, it looks for them only now and then. */
static void touch_walls(rp_walker *walker, rp_contacts *contacts) {
    /* More looks less often, and finds open ground less often. */
    enum { MARGIN = 2 * RP_CROWD_CELL };
    const rp_point centre = rp_to_grid(walker->layer, walker->body.position);
    const int32_t radius = rp_radius_in_grid(walker), speed = walker->body.speed;
    int16_t *const wall_clearance = &walker->progress.wall_clearance;
    if (*wall_clearance >= 0 && *wall_clearance <= speed)
        *wall_clearance = rp_square_is_open(rp_grid_of(walker), centre, radius + speed + MARGIN)
                              ? (int16_t)(speed + MARGIN)
                              : -RP_UPDATE_PERIOD;
    if (*wall_clearance < 0 && !rp_square_is_open(rp_grid_of(walker), centre, radius + speed))
        rp_touch_walls(contacts, rp_grid_of(walker),
                       (rp_disc){centre, walker->progress.heading, radius, radius + speed});
    *wall_clearance =
        (int16_t)(*wall_clearance < 0 ? *wall_clearance + 1 : *wall_clearance - speed);
}

static void settle(const rp_crowd *crowd, rp_walker *walker) {
    walker->stance = RP_AT_REST;
    walker->progress = (rp_progress){};
    if (walker->course.sees_end)
        walker->course.slack = RP_MAX(walker->course.slack, rp_beyond_ground(crowd, walker));
}

/* In a queue that is held up, it hangs back from those ahead of it, and even gives ground.
 * Otherwise the front could not sort itself out at a narrow door. */
static rp_point march(const rp_walker *walker, const rp_senses *senses, bool is_stuck) {
    const rp_progress *const progress = &walker->progress;
    if (progress->backs_away) return rp_part_of(progress->heading, -RP_ONE / 2);
    const int32_t veer = is_stuck ? 0 : rp_clamp(senses->veer * RP_VEER_GAIN / 16, -RP_ONE, RP_ONE);
    const int32_t restraint = RP_MIN(senses->queue, RP_ONE) *
                              RP_MAX(progress->delay - RP_QUEUE_DELAY, 0) / RP_ONE *
                              RP_RESTRAINT_GAIN / 16;
    const rp_point passing =
        rp_sum(progress->heading, rp_part_of(rp_right_of(progress->heading), veer));
    return rp_part_of(passing, RP_MAX(RP_ONE - restraint, -RP_MOST_RETREAT));
}

/* Sets where it tries to go, and what it shows of that. */
static void choose_drive(const rp_crowd *crowd, rp_walker *walker, const rp_senses *senses,
                         bool marching) {
    rp_progress *const progress = &walker->progress;
    rp_point drive =
        marching ? march(walker, senses, progress->waited >= crowd->def.patience) : (rp_point){};
    progress->intent = marching && !progress->backs_away ? progress->heading : drive;
    progress->lent_rank = 0;
    if (walker->stance == RP_HOLDING) {
        progress->drive = drive;
        return;
    }
    if (!rp_is_within(senses->yield, RP_LEAST_PUSH)) {
        const rp_point yield = rp_at_most(senses->yield, RP_ONE);
        const int32_t rest = RP_ONE - rp_length(yield) * RP_DEFERENCE / 16;
        const rp_point shown = rp_scale(
            yield, marching || senses->pusher & RP_RANK_INSISTS ? RP_STRONG_RELAY : RP_WEAK_RELAY,
            16);
        drive = rp_sum(rp_part_of(drive, rest), yield);
        progress->intent = rp_at_most(rp_sum(rp_part_of(progress->intent, rest), shown), RP_ONE);
        if (senses->pusher & RP_RANK_LOANS) progress->lent_rank = senses->pusher - 1;
    }
    drive = rp_at_most(marching ? rp_sum(drive, rp_scale(senses->space, RP_SPACE_GAIN, 16)) : drive,
                       RP_ONE);
    const int32_t inertia = RP_MIN(RP_INERTIA + progress->delay * RP_INERTIA_GAIN / 16, 900);
    progress->drive = rp_sum(drive, rp_part_of(rp_less(progress->drive, drive), inertia));
}

/* A body that is as wide as a door fits only along the very middle of the cells. */
static rp_point line_up(const rp_walker *walker) {
    const rp_point course = walker->progress.course;
    const rp_point off =
        rp_less(rp_stand_at(walker->layer, rp_cell_of_walker(walker)), walker->body.position);
    return rp_gap(course.x, 0) > rp_gap(course.y, 0) ? (rp_point){0, off.y} : (rp_point){off.x, 0};
}

static rp_point marching_step(const rp_walker *walker, int32_t speed, const rp_contacts *contacts) {
    const rp_progress *const progress = &walker->progress;
    const bool is_wedged = progress->stalled > RP_UPDATE_PERIOD && contacts->walls > 1 &&
                           rp_is_zero(walker->velocity) &&
                           2 * rp_radius_in_grid(walker) > RP_CROWD_CELL - speed;
    if (is_wedged && !rp_is_zero(line_up(walker))) return rp_at_most(line_up(walker), speed);
    const rp_point way = rp_less(walker->course.waypoint, walker->body.position);
    speed = rp_safe_speed(&walker->body, speed, way, walker->course.bearing == RP_HOMING);
    const bool is_last = rp_is_within(way, speed + 1) && progress->lent_rank == 0;
    return is_last ? rp_at_most(way, speed) : rp_part_of(progress->drive, speed);
}

/* One that has given up still walks on, if nothing at all is in its way. */
static rp_point idle_step(const rp_walker *walker, int32_t speed, const rp_contacts *contacts,
                          bool marching) {
    if (!marching || !rp_is_zero(walker->progress.drive))
        return rp_part_of(walker->progress.drive, speed);
    const rp_point onward =
        rp_at_most(rp_less(walker->course.waypoint, walker->body.position), speed);
    return contacts->kernel->first_broken(contacts, onward) == contacts->count ? onward
                                                                               : (rp_point){};
}

enum { FORBEARANCE = 60 }; /* ticks */

/* Getting out of a wall or another body comes before all else. It gives the others time to move
 * first, if it holds its ground or is hemmed in. True if it has made its step. */
static bool escape(const rp_crowd *crowd, rp_walker *walker, rp_contacts *contacts) {
    rp_progress *const progress = &walker->progress;
    progress->overlapped = (uint8_t)RP_MIN(progress->overlapped + 1, FORBEARANCE);
    const bool has_waited = progress->overlapped == FORBEARANCE;
    rp_point out = rp_way_out_of_walls(contacts);
    const bool is_in_wall = !rp_is_zero(out);
    if (!is_in_wall && (walker->stance != RP_HOLDING || has_waited))
        out = rp_way_out_of_bodies(contacts, rp_hash(rp_number_of(crowd, walker), crowd->ticks));
    if (rp_is_zero(out)) return false;
    progress->intent = progress->drive =
        rp_at_most(rp_sum(rp_part_of(progress->drive, is_in_wall ? 0 : RP_ONE / 4), out), RP_ONE);
    progress->lent_rank =
        is_in_wall ? INT32_MAX : RP_MAX(progress->lent_rank, RP_RANK_INSISTS | RP_RANK_LOANS);
    if (!is_in_wall) return false;
    if (has_waited) rp_ignore_bodies(contacts);
    const rp_point step = rp_shorten(
        contacts, rp_at_most(rp_part_of(progress->drive, walker->body.speed), walker->body.speed));
    if (rp_is_zero(step)) return false;
    rp_move_by(walker, step);
    return true;
}

/* It takes no notice of others, since a step aside could be into another wall. */
static void walk_out(rp_walker *walker) {
    const rp_point way = rp_less(walker->course.waypoint, walker->body.position);
    rp_move_by(walker, rp_at_most(way, walker->body.speed));
    walker->progress = (rp_progress){.intent = rp_with_length(way, RP_ONE)};
}

/* False if it has had to choose anew. */
static bool keep_heading(const rp_crowd *crowd, rp_walker *walker, int32_t speed) {
    const rp_point way = rp_less(walker->course.waypoint, walker->body.position);
    const uint64_t phase = crowd->ticks + rp_number_of(crowd, walker);
    if (phase % HEADING_LIFE != 0 && !rp_is_zero(walker->progress.course) &&
        !rp_is_within(way, 4 * HEADING_LIFE * speed))
        return true;
    choose_heading(crowd, walker, way, phase % RP_UPDATE_PERIOD == 0);
    return false;
}

/* Until it next chooses its heading, a steady unit repeats its step if nothing is in the way. */
static bool may_coast(const rp_walker *walker, int32_t speed, rp_contacts *walls) {
    const rp_progress *const progress = &walker->progress;
    if (!progress->steady || walker->course.may_stop ||
        !rp_is_zero(rp_less(walker->velocity, rp_part_of(progress->drive, speed))))
        return false;
    if (walls->count == 0) return true;
    rp_end_contacts(walls);
    return !walls->overlaps && walls->kernel->first_broken(walls, walker->velocity) == walls->count;
}

/* Nothing is going on that its progress must count the ticks of, and it walks briskly on. */
static bool is_steady(const rp_walker *walker, rp_point last_step, int32_t speed) {
    const rp_progress *const progress = &walker->progress;
    const rp_point step = walker->velocity;
    return (progress->alarm | progress->lent_rank | progress->lingered | progress->standoff |
            progress->cornered) == 0 &&
           progress->stalled <= RP_TICKS_TO_INSIST && !rp_is_within(step, speed / 2) &&
           rp_is_within(step, walker->body.speed) &&
           rp_is_within(rp_less(step, last_step), rp_sixteenths(speed, RP_STEADY_CHANGE));
}

/* Where its contacts leave some bodies out, it takes back as much of its step as those need. */
static void mind_the_rest(rp_walker *walker, const rp_observer *self, const rp_contacts *contacts) {
    rp_point step = walker->velocity;
    walker->body.position = rp_less(walker->body.position, step);
    while (!rp_is_zero(step) && !contacts->kernel->all_allow(self, step))
        step = rp_shorten(contacts, rp_scale(step, 1, 2));
    rp_move_by(walker, step);
}

static void steer(const rp_crowd *crowd, rp_walker *walker, const rp_observer *self,
                  const rp_near *near, rp_contacts *contacts, bool marching) {
    rp_progress *const progress = &walker->progress;
    const rp_point last_step = walker->velocity;
    const int32_t speed = self->speed;
    rp_senses senses;
    crowd->kernel->sense(self, near, &senses, contacts);
    if (marching && rp_should_settle(crowd, walker, &senses)) {
        settle(crowd, walker);
        marching = false;
    }
    const bool presses_on = marching && !rp_has_given_up(crowd, walker);
    choose_drive(crowd, walker, &senses, presses_on);
    if (!contacts->overlaps) progress->overlapped = 0;
    const bool escapes = contacts->overlaps && escape(crowd, walker, contacts);
    if (!contacts->overlaps)
        rp_take_step(walker, contacts,
                     presses_on ? marching_step(walker, speed, contacts)
                                : idle_step(walker, speed, contacts, marching));
    else if (!escapes)
        rp_take_step(walker, contacts, rp_part_of(progress->drive, speed));
    if (near->overflowed && !(escapes && progress->overlapped == FORBEARANCE))
        mind_the_rest(walker, self, contacts);
    if (marching) rp_note_progress(crowd, walker, speed, &senses);
    progress->steady = presses_on && is_steady(walker, last_step, speed);
    progress->calm = walker->stance != RP_MARCHING && rp_is_zero(progress->drive) &&
                     rp_is_zero(walker->velocity) && !contacts->overlaps;
}

void rp_drive(const rp_crowd *crowd, rp_walker *walker, uint32_t place) {
    if (walker->course.bearing == RP_WAY_OUT) {
        walk_out(walker);
        return;
    }
    const int32_t speed = speed_of(crowd, walker);
    const bool marching = walker->stance == RP_MARCHING && walker->course.bearing != RP_LOST;
    const bool keeps_heading = marching && keep_heading(crowd, walker, speed);
    const bool rests =
        walker->stance != RP_MARCHING && walker->progress.calm && !crowd->map_changed;
    const rp_observer self = {&crowd->bins,
                              &crowd->snapshots,
                              &walker->body,
                              place,
                              marching ? walker->progress.heading : (rp_point){},
                              speed};
    rp_near near; /* these are too large to clear */
    rp_contacts contacts;
    rp_begin_contacts(&contacts, crowd->kernel);
    if (!rests) touch_walls(walker, &contacts);
    const bool repeats = rests || (keeps_heading && may_coast(walker, speed, &contacts));
    if (!crowd->kernel->glance(&self, repeats ? &walker->velocity : nullptr, &near)) {
        if (rests) touch_walls(walker, &contacts);
        steer(crowd, walker, &self, &near, &contacts, marching);
    } else if (marching) {
        rp_move_by(walker, walker->velocity);
        rp_note_coasting(crowd, walker, speed);
    }
}
