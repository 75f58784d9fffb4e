/* The heuristic that landmarks give (Goldberg and Harrelson, 2005), as a search reads it.
 *
 * Each node has a row, with a column for each landmark. An even column holds the cost from its
 * landmark, and an odd one minus the cost to it. Either way no arc costs less than the rise from
 * its tail's entry to its head's. So the greatest rise between two rows is a consistent heuristic,
 * and stays one when arcs grow costlier. */
#ifndef RP_GRAPH_LANDMARKS_H
#define RP_GRAPH_LANDMARKS_H

#include "search/search.h"

enum {
    RP_LANDMARK_LANES = 8,           /* a row is a multiple of this, so that its loop vectorises */
    RP_LANDMARK_LINE = 16,           /* entries in a cache line */
    RP_LANDMARK_FAR = (1 << 29) - 1, /* costs stop growing here */
    RP_LANDMARK_UNREACHED = 1 << 30  /* more than RP_LANDMARK_FAR above any cost */
};

/* All zero is none. */
typedef struct rp_graph_landmarks {
    const int32_t *rows;
    int32_t (*greatest_rise)(const int32_t *from, const int32_t *to, uint32_t width);
    uint64_t revision; /* grows whenever an entry changes */
    uint32_t width;    /* of a row */
    uint8_t shift;     /* each arc's cost loses this many bits, so that sums fit a column */
    bool sharp;        /* the graph as a whole has not grown much costlier than they know */
} rp_graph_landmarks;

/* For so many landmarks, with no rows yet. */
rp_graph_landmarks rp_graph_landmarks_make(uint32_t count);

static inline const int32_t *rp_landmarks_row(const rp_graph_landmarks *landmarks, rp_node node) {
    return landmarks->rows + (size_t)node * landmarks->width;
}

#define RP_PREFETCH_ROW(landmarks, node)                                                           \
    for (uint32_t at_ = 0; at_ < (landmarks)->width; at_ += RP_LANDMARK_LINE)                      \
    RP_PREFETCH(rp_landmarks_row(landmarks, node) + at_)

/* A cost of 0 or more, in the columns' unit. Rounding down keeps the heuristic consistent. */
static inline int32_t rp_landmarks_scale(const rp_graph_landmarks *landmarks, int64_t cost) {
    return (int32_t)RP_MIN(cost >> landmarks->shift, RP_LANDMARK_FAR);
}

/* A lower bound on the cost of a path, in that unit. Above RP_LANDMARK_FAR, there is no path. */
static inline int32_t rp_landmarks_rise(const rp_graph_landmarks *landmarks, rp_node from,
                                        rp_node to) {
    return landmarks->greatest_rise(rp_landmarks_row(landmarks, from),
                                    rp_landmarks_row(landmarks, to), landmarks->width);
}

static inline int64_t rp_landmarks_estimate(const rp_graph_landmarks *landmarks, rp_node from,
                                            rp_node to) {
    return (int64_t)rp_landmarks_rise(landmarks, from, to) << landmarks->shift;
}

#endif
