#include "crowd/motion.h"

enum { LEAST_SPEED = 8 }; /* a shorter step has no clear direction */

/* The length of a facing while it turns: enough for the least rate to show. */
enum { FINE_BITS = 20, FINE = 1 << FINE_BITS };

/* It counts on two thirds of each rate, since rounding takes some. */
int32_t rp_safe_speed(const rp_body *body, int32_t speed, rp_point way, bool stops) {
    const int64_t rate = body->acceleration;
    if (stops && rate > 0)
        speed = (int32_t)RP_MIN(speed,
                                RP_MAX(rp_square_root(4 * rate * rp_length(way) / 3) - rate, rate));
    if (body->turn_rate == 0) return speed;
    /* The arc from its facing to the point has a radius of d^2 over twice the offset aside. */
    const int64_t aside = rp_dot(rp_right_of(rp_with_length(body->facing, RP_ONE)), way) / RP_ONE;
    const int64_t radius = RP_MIN(rp_dot(way, way) / (2 * RP_MAX(aside, -aside) + 1), INT32_MAX);
    return (int32_t)RP_MIN(speed,
                           RP_MAX(4 * radius * body->turn_rate / RP_CROWD_TURN, LEAST_SPEED));
}

/* The direction of an angle up to half a turn, by the power series of cosine and sine. */
static rp_point direction_of(int32_t angle) {
    constexpr int64_t whole_turn = 6588397; /* 2 pi FINE */
    const int64_t radians = angle * whole_turn / RP_CROWD_TURN;
    int64_t sums[2] = {};
    for (int64_t power = 0, term = FINE; term != 0; term = term * radians / FINE / ++power)
        sums[power % 2] += power % 4 < 2 ? term : -term;
    return (rp_point){(int32_t)sums[0], (int32_t)sums[1]};
}

static rp_point turn_toward(const rp_body *body, rp_point wanted) {
    const rp_point facing = rp_with_length(body->facing, FINE), aim = rp_with_length(wanted, FINE);
    const rp_point most = direction_of(body->turn_rate);
    const int64_t cosine = rp_dot(facing, aim) / FINE,
                  sine = rp_dot(rp_right_of(facing), aim) / FINE;
    const bool is_slight = most.x > most.y; /* then the sine is the finer measure */
    if (is_slight ? cosine > 0 && RP_MAX(sine, -sine) <= most.y : cosine >= most.x) return aim;
    return rp_sum(rp_scale(facing, most.x, FINE),
                  rp_scale(rp_right_of(facing), sine < 0 ? -most.y : most.y, FINE));
}

/* It never turns through the point that is straight back from its course. Else, jostled now one way
 * and now the other, it could go round and round. One that is held fast has no choice. */
static rp_point without_spinning(const rp_walker *walker, rp_point wanted) {
    const rp_point course = walker->progress.course, right = rp_right_of(course);
    const rp_point facing = rp_with_length(walker->body.facing, RP_ONE),
                   aim = rp_with_length(wanted, RP_ONE);
    const int64_t aside = rp_dot(aim, right);
    if (walker->progress.waited > 4 * RP_UPDATE_PERIOD) return wanted;
    if (rp_dot(rp_sum(facing, aim), course) >= 0 || rp_dot(facing, right) * aside >= 0)
        return wanted;
    return rp_dot(aim, course) > 0
               ? course
               : rp_less(aim, rp_scale(right, 2 * aside, (int64_t)RP_ONE * RP_ONE));
}

/* It slows for a sharp turn, or it could circle its waypoint for ever. */
static rp_point roll(rp_walker *walker, const rp_contacts *contacts, rp_point wanted) {
    rp_body *const body = &walker->body;
    const rp_point open = rp_slide(contacts, wanted);
    /* A mere nudge is not worth turning for, unless it is onward or the unit is held fast. */
    const bool is_eager =
        rp_dot(open, walker->progress.course) > 0 || walker->progress.waited > RP_UPDATE_PERIOD;
    if (!rp_is_within(open, is_eager ? rp_length(wanted) / 8 : body->speed / 3))
        body->facing = turn_toward(body, without_spinning(walker, open));
    const rp_point facing = rp_with_length(body->facing, FINE);
    const int64_t alignment = RP_MAX(rp_dot(rp_with_length(open, RP_ONE), facing) / FINE, 0);
    int32_t speed = (int32_t)((rp_length(open) * alignment * alignment + RP_ONE * RP_ONE / 2) /
                              RP_ONE / RP_ONE);
    const int32_t before = rp_length(walker->velocity);
    if (body->acceleration > 0)
        speed = rp_clamp(speed, before - body->acceleration, before + body->acceleration);
    /* Along a contact, rounding alone must not stop it. */
    const rp_point step = rp_at_most(rp_scale(facing, speed, FINE), body->speed),
                   slid = rp_slide(contacts, step);
    const rp_point shift = rp_less(slid, step);
    return rp_dot(shift, shift) <= 2 && rp_dot(slid, facing) > 0 ? slid
                                                                 : rp_shorten(contacts, step);
}

static rp_point walk(rp_walker *walker, const rp_contacts *contacts, rp_point wanted) {
    rp_body *const body = &walker->body;
    if (!rp_is_within(wanted, body->speed / 4)) body->facing = wanted;
    if (body->acceleration == 0) return rp_slide(contacts, wanted);
    const rp_point change = rp_less(rp_slide(contacts, wanted), walker->velocity);
    rp_point allowed = rp_at_most(change, body->acceleration);
    if (rp_is_zero(allowed)) /* rounding has left nothing */
        allowed = rp_gap(change.x, 0) > rp_gap(change.y, 0) ? (rp_point){rp_sign(change.x), 0}
                                                            : (rp_point){0, rp_sign(change.y)};
    return rp_slide(contacts, rp_at_most(rp_sum(walker->velocity, allowed), body->speed));
}

void rp_take_step(rp_walker *walker, const rp_contacts *contacts, rp_point wanted) {
    wanted = rp_at_most(wanted, walker->body.speed);
    rp_move_by(walker, walker->body.turn_rate > 0 ? roll(walker, contacts, wanted)
                                                  : walk(walker, contacts, wanted));
}
