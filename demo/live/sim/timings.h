/* How long each replan took, beside A* from scratch on the same query.
 *
 * A* may need longer than a frame. So it has its own copy of the map, and gets what is left of each
 * frame until it has finished; the queries that come up meanwhile are not put to it. */
#ifndef DEMO_LIVE_SIM_TIMINGS_H
#define DEMO_LIVE_SIM_TIMINGS_H

#include "live/sim/navigation.h"

constexpr int SAMPLES_KEPT = 272;

typedef struct sample {
    double seconds;
    double index_seconds; /* the part of that which went on refreshing an index */
    double astar_seconds; /* NaN where it was not asked */
} sample;

typedef struct tally {
    uint64_t count, astar_count;
    double seconds, index_seconds, astar_seconds;
} tally;

typedef struct timings {
    sample samples[SAMPLES_KEPT]; /* number n is at n % SAMPLES_KEPT */
    tally total;
    uint64_t mismatches; /* answers whose cost A* showed to be other than they claimed */
    double worst_excess; /* of a bounded answer's cost over that of A*, as a share of it */
    sample unfinished;   /* a replan that is still pending */

    navigator astar;
    struct {
        uint64_t number; /* of its sample, plus 1 */
        point from, to;
        rp_cell start;
        int64_t expected; /* the exact cost, or -1 for no claim */
        double factor;    /* how many times the cheapest that may be */
        double seconds;
    } query;
} timings;

/* Drops every sample, and any query that A* is working on. */
void restart_timings(timings *all);

/* Counts the driver's last planning call. */
void record_replan(world *it);

/* Lets A* work on for about that long, and always a little. */
void run_astar(world *it, double seconds);

/* Over the samples that are kept. */
tally recent_tally(const timings *all);

static inline double mean_seconds(tally sum) { return sum.seconds / (double)sum.count; }

static inline double mean_index_seconds(tally sum) { return sum.index_seconds / (double)sum.count; }

static inline double mean_astar_seconds(tally sum) {
    return sum.astar_seconds / (double)sum.astar_count;
}

#endif
