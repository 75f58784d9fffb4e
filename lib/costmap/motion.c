#include "costmap/motion.h"

/* How much nearer a place must be to be taken from beyond a stop, in metres. The two sides of a
 * cusp lie close together, so with less, noise skips a manoeuvre. More holds on to one longer. */
constexpr double STOP_HANDICAP = 0.02;

rp_waypoint rp_find_place(const rp_segment *path, rp_waypoint last, rp_axle body,
                          rp_place_search within) {
    rp_waypoint best = last;
    double least = INFINITY, handicap = 0;
    for (size_t i = last.segment; i < within.end && within.ahead > 0; i++) {
        const rp_segment *const segment = &path[i];
        const double first = i == last.segment ? last.fraction : 0;
        if (i > last.segment && rp_gear_of(segment->motion) != rp_gear_of(segment[-1].motion))
            handicap += STOP_HANDICAP;
        /* The nearest point of its chord, with yaw as a third axis. */
        const rp_vector chord = rp_offset(segment->from.at, segment[1].from.at);
        const rp_vector offset = rp_offset(segment->from.at, body.at);
        const double turn = within.lever * segment->motion.turn;
        const double yaw =
            within.lever * rp_wrapped(body.yaw - segment->from.yaw - segment->motion.turn / 2) +
            turn / 2;
        const double square = rp_dot(chord, chord) + turn * turn;
        const double fraction =
            square > 0 ? rp_clamped((rp_dot(chord, offset) + turn * yaw) / square, first, 1) : 1;
        const double aside = yaw - fraction * turn;
        const rp_vector miss = rp_moved(offset, chord, -fraction);
        const double gap = sqrt(rp_dot(miss, miss) + aside * aside) + handicap;
        if (gap < least) {
            least = gap;
            best = (rp_waypoint){i, fraction};
        }
        within.ahead -= (1 - first) * rp_travel(segment->motion, within.lever);
    }
    return best;
}
