/* The last path that a planner gave, which it gives again for as long as none is cheaper. */
#ifndef RP_SEARCH_KEPT_PATH_H
#define RP_SEARCH_KEPT_PATH_H

#include "base/basics.h"

/* Two readings of a count that grows with each change to a map. */
typedef struct rp_map_version {
    uint64_t now;
    uint64_t cheaper; /* after the last change that may have made anything cheaper */
} rp_map_version;

/* A planner has two buffers for paths, in its own terms. Places on a path count from 0. */
typedef struct rp_path_ops {
    /* The first place from `from` on at which the caller's start lies, or RP_NOT_ON_PATH. */
    size_t (*find_start)(const void *planner, unsigned buffer, size_t from);
    bool (*ends_at_goal)(const void *planner, unsigned buffer);
    /* Today's cost between two places, or RP_INFINITE if the path is closed there. */
    int64_t (*price)(void *planner, unsigned buffer, size_t from, size_t to);
} rp_path_ops;

constexpr size_t RP_NOT_ON_PATH = SIZE_MAX; /* All zero is none. */
typedef struct rp_kept_path {
    unsigned buffer;
    size_t count;       /* of its places */
    size_t first;       /* those before this one are behind the traveller */
    size_t given_from;  /* `first` when the caller last had it; RP_NOT_ON_PATH if never */
    int64_t cost;       /* from `first` on, or RP_INFINITE if it is closed */
    uint64_t priced_at; /* the map's version when `cost` was right */
    bool cheapest;      /* it was a cheapest path then */
    bool ends_at_goal;
    bool gave_path; /* the last answer had one */
} rp_kept_path;

static inline size_t rp_kept_path_length(const rp_kept_path *path) {
    return path->count - path->first;
}

/* Whether the path passes the start. If it also leads to a goal, it then begins at the start, and
 * its `cost` and `cheapest` are today's. */
bool rp_kept_path_resume(rp_kept_path *path, const rp_path_ops *ops, void *planner,
                         rp_map_version version);

/* Takes the places of a buffer, from `first` up to `count`, in place of the old path. */
void rp_kept_path_replace(rp_kept_path *path, unsigned buffer, size_t first, size_t count);

/* Notes that the caller gets this path, or none. Returns rp_stats::path_changed. */
bool rp_kept_path_hand_over(rp_kept_path *path, bool has_path);

#endif
