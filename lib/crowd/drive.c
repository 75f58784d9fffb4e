/* One unit's move: from its waypoint and what it senses to a step, and how that leaves it. */
#include "crowd/motion.h"

/* Of a rank's fields, from the least telling up. */
enum {
    LOT_SHIFT = 6,
    ORDER_SHIFT = 13,
    CORNERED_SHIFT = 21,
    MASS_SHIFT = 22,
    BURIED_RANK = INT32_MAX
};

/* Units of one order draw lots anew after so many ticks, in case two have drawn alike. */
enum { TICKS_PER_LOT = 64 };

static int32_t rank_of(const rp_crowd *crowd, const rp_walker *walker) {
    if (walker->course.bearing == RP_WAY_OUT) return BURIED_RANK;
    if (walker->stance != RP_MARCHING) return walker->progress.lent_rank;
    const uint64_t lot =
        rp_hash(rp_number_of(crowd, walker), crowd->game->ticks / TICKS_PER_LOT) >> 57;
    const int32_t own =
        walker->body.mass << MASS_SHIFT | (walker->progress.cornered < 0) << CORNERED_SHIFT |
        (uint8_t)~walker->order << ORDER_SHIFT | (int32_t)lot << LOT_SHIFT | RP_RANK_LOANS;
    return RP_MAX(own, walker->progress.lent_rank);
}

static bool is_gentle(const rp_walker *walker) {
    return walker->stance == RP_MARCHING && walker->course.near_ground &&
           walker->progress.stalled < T(20, 16);
}

void rp_put_up_signs(const rp_crowd *crowd, const rp_walker *walker, uint32_t place) {
    const rp_signs *const signs = &crowd->signs;
    const rp_body *const body = &walker->body;
    const rp_progress *const progress = &walker->progress;
    const int32_t level = rp_level_of(body->radius);
    const uint64_t goals = walker->order == RP_NOBODY ? 0 : rp_group_of(crowd, walker)->goals;
    signs->x[place] = body->position.x;
    signs->y[place] = body->position.y;
    signs->row_names[place] = rp_row_name(level, rp_bin_index(level, body->position.y));
    signs->items[place] = (rp_unit_sign){
        {[RP_SIGN_X] = body->position.x,
         [RP_SIGN_Y] = body->position.y,
         [RP_SIGN_TRAITS] = body->radius | body->team << RP_TRAIT_TEAM_SHIFT |
                            (walker->stance == RP_SETTLED_DOWN ? RP_TRAIT_SETTLED : 0) |
                            (walker->stance == RP_MARCHING ? RP_TRAIT_MARCHING : 0) |
                            (is_gentle(walker) ? RP_TRAIT_GENTLE : 0),
         [RP_SIGN_VELOCITY] = rp_pack(walker->velocity.x, walker->velocity.y),
         [RP_SIGN_INTENT] = rp_pack(progress->intent.x, progress->intent.y),
         [RP_SIGN_RANK] = rank_of(crowd, walker),
         [RP_SIGN_WAITED] = rp_pack(progress->waited, progress->alarm),
         [RP_SIGN_GOALS] = (int32_t)goals}};
}

static int32_t speed_of(const rp_crowd *crowd, const rp_walker *walker) {
    const int32_t weight = *rp_weight_at(rp_grid_of(walker), rp_cell_of_walker(walker));
    int32_t speed = walker->body.speed;
    if (crowd->def.terrain_slows && weight > walker->lightest)
        speed = RP_MAX(speed * walker->lightest / weight, RP_MIN(speed, 2));
    return walker->has_slot && walker->stance == RP_MARCHING
               ? rp_speed_in_formation(crowd, walker, speed)
               : speed;
}

static void settle(const rp_crowd *crowd, rp_walker *walker) {
    walker->stance = RP_SETTLED_DOWN;
    walker->progress = (rp_progress){};
    if (walker->course.sees_end)
        walker->course.slack = RP_MAX(walker->course.slack, rp_beyond_ground(crowd, walker));
}

static bool should_settle(const rp_crowd *crowd, const rp_walker *walker, const rp_senses *senses,
                          int32_t distance) {
    const rp_course *const course = &walker->course;
    if (course->bearing == RP_HOMING && distance <= 2) return true;
    if (course->on_ground && senses->meets_settled && walker->progress.stalled >= T(27, 0))
        return true;
    if (course->in_goal && walker->progress.stalled > T(86, 16)) return true;
    return (senses->meets_kin || (senses->meets_settled && course->near_ground)) &&
           walker->progress.stalled > RP_MIN(T(21, 80), crowd->def.patience - 1);
}

/* Where it would go, as a fraction of its speed. */
static rp_point march(rp_walker *walker, rp_point heading, const rp_senses *senses) {
    rp_progress *const progress = &walker->progress;
    const int32_t forward = rp_clamp(senses->headway, -T(36, 220), RP_ONE) *
                            (RP_ONE - progress->outlook.brake) / RP_ONE;
    const int32_t veer = rp_clamp(senses->veer, -T(22, 1024), T(22, 1024)) *
                         RP_MIN(RP_MAX(forward, 0) + T(37, 407), RP_ONE) / RP_ONE;
    progress->intent =
        rp_at_most(rp_sum(heading, rp_part_of(rp_right_of(heading), veer * T(38, 1) / 16)), RP_ONE);
    return rp_sum(rp_part_of(heading, forward), rp_part_of(rp_right_of(heading), veer));
}

static void note_progress(rp_walker *walker, const rp_observer *self, const rp_senses *senses) {
    enum { MEMORY = 16 };
    rp_progress *const progress = &walker->progress;
    const int32_t gained =
        (int32_t)(rp_dot(walker->velocity, T(28, 1) ? self->heading : progress->course) / RP_ONE);
    const int32_t enough = RP_MIN(walker->body.radius, 4 * self->speed);
    const int32_t lost = RP_ONE - rp_clamp(gained * RP_ONE / RP_MAX(self->speed, 1), 0, RP_ONE);
    progress->delay = (int16_t)(progress->delay + (lost - progress->delay) / MEMORY);
    progress->gain = RP_MAX(progress->gain + gained, -4 * enough);
    if (progress->gain > enough)
        progress->gain = progress->stalled = 0;
    else if (progress->stalled < INT16_MAX)
        progress->stalled++;
    progress->alarm = (int16_t)RP_MAX(RP_MAX(progress->outlook.alarm, senses->alarm - T(65, 14)),
                                      progress->alarm - T(69, 66));
    if (progress->lent_rank && progress->outlook.alarm > T(72, 788) && progress->delay > T(73, 402))
        progress->alarm = 2 * RP_ONE;
    progress->waited = (int16_t)RP_MIN(progress->stalled, senses->stalled + 1);
}

/* It takes no notice of others, since a step aside could be into another wall. */
static void walk_out(rp_walker *walker) {
    const rp_point way = rp_less(walker->course.waypoint, walker->body.position);
    walker->velocity = rp_at_most(way, walker->body.speed);
    walker->body.position = rp_sum(walker->body.position, walker->velocity);
    walker->progress = (rp_progress){.intent = rp_with_length(way, RP_ONE)};
}

void rp_drive(const rp_crowd *crowd, rp_walker *walker, uint32_t place) {
    if (walker->course.bearing == RP_WAY_OUT) {
        walk_out(walker);
        return;
    }
    rp_progress *const progress = &walker->progress;
    rp_observer self = {&walker->body, place, {}, speed_of(crowd, walker), {}};
    const bool marching = walker->stance == RP_MARCHING && walker->course.bearing != RP_LOST;
    const rp_point way =
        marching ? rp_less(walker->course.waypoint, walker->body.position) : (rp_point){};
    const int32_t distance = rp_length(way);
    if (distance > 0) {
        const rp_point course = progress->course = rp_scale(way, RP_ONE, distance);
        if ((crowd->game->ticks + rp_number_of(crowd, walker)) % RP_BEAT == 0)
            progress->outlook = rp_look_ahead(&crowd->currents, walker, course, distance,
                                              (int32_t)rp_group_of(crowd, walker)->goals);
        if (walker->course.on_ground) progress->alarm = 0;
        self.course = course;
        const int32_t alarm = RP_MIN(progress->alarm, RP_ONE);
        const int32_t sine = progress->outlook.sine * (RP_ONE - alarm * T(67, 8) / 16) / RP_ONE +
                             (walker->course.side < 0 ? -alarm : alarm) * T(64, 1162) / RP_ONE;
        const int32_t cosine = RP_ONE -
                               alarm * (T(68, 230) + progress->delay * T(70, 11) / 16) / RP_ONE -
                               (progress->alarm - alarm) * T(71, 33) / 16;
        self.heading = rp_with_length(
            rp_sum(rp_part_of(course, cosine), rp_part_of(rp_right_of(course), sine)), RP_ONE);
        if (distance < 2 * walker->body.radius) self.heading = course;
    }
    rp_senses senses;
    crowd->sense(&crowd->bins, &crowd->signs, &self, &senses);
    rp_contacts contacts;
    contacts.escape = (rp_point){};
    contacts.count = 0;
    rp_touch_walls(walker, walker->body.speed, &contacts);
    const rp_point wall_escape = contacts.escape;
    rp_touch_bodies(crowd->signs.items, place, &senses, &contacts);

    if (marching && should_settle(crowd, walker, &senses, distance)) settle(crowd, walker);
    const bool goes = marching && walker->stance == RP_MARCHING;
    rp_point drive = {};
    progress->intent = drive;
    if (goes) drive = march(walker, self.heading, &senses);
    progress->lent_rank = 0;
    if (walker->stance != RP_HOLDING) {
        const rp_point yield = rp_at_most(rp_scale(senses.yield, T(23, 4), 16), RP_ONE);
        if (!rp_is_within(yield, T(24, 64))) {
            const int32_t rest = RP_MAX(RP_ONE - rp_length(yield) * T(25, 19) / 16, 0);
            drive = rp_sum(rp_part_of(drive, rest), yield);
            progress->intent =
                rp_at_most(rp_sum(rp_part_of(progress->intent, rest), yield), RP_ONE);
            if (senses.pusher & RP_RANK_LOANS) progress->lent_rank = senses.pusher - 1;
        }
        drive = rp_sum(drive, senses.space);
    }
    drive = rp_at_most(drive, RP_ONE);
    drive = rp_sum(drive, rp_part_of(rp_less(progress->drive, drive), T(26, 410)));
    const rp_point escape = walker->stance == RP_HOLDING ? wall_escape : contacts.escape;
    if (!rp_is_zero(escape)) {
        drive = rp_at_most(rp_sum(rp_part_of(drive, RP_ONE / 4), escape), RP_ONE);
        progress->intent = drive;
        progress->lent_rank = RP_MAX(progress->lent_rank, RP_RANK_LOANS);
    }
    progress->drive = drive;
    int32_t speed = self.speed;
    if (goes && walker->course.bearing == RP_HOMING)
        speed = RP_MIN(speed, rp_braking_speed(&walker->body, distance));
    const bool last_step = goes && distance <= speed && progress->lent_rank == 0;
    rp_take_step(walker, &contacts, last_step ? way : rp_part_of(drive, speed));
    if (goes) note_progress(walker, &self, &senses);
    progress->calm =
        walker->stance != RP_MARCHING && rp_is_zero(drive) && rp_is_zero(walker->velocity);
}
