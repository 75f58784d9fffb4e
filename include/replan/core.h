/** @file
 * What every planner shares: statuses, allocators, algorithms, budgets and statistics.
 *
 * The library never prints and has no global state. It aborts only on a broken invariant, in a
 * debug build. A call that refuses its input changes nothing, and every object still works after a
 * call that ran out of memory.
 */
#ifndef REPLAN_CORE_H
#define REPLAN_CORE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/** The version of these headers. */
#define RP_VERSION "0.2.0"

/** Marks the functions that the shared library exports. */
#if defined(_WIN32) && defined(RP_BUILDING_SHARED)
#define RP_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define RP_API __attribute__((visibility("default")))
#else
#define RP_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/** How a call ended. */
typedef enum rp_status {
    RP_OK,               /**< Done. */
    RP_PENDING,          /**< The budget ran out. Call again to resume. */
    RP_NEAR_GOAL,        /**< The goal cannot be reached; the path ends as near as possible. */
    RP_NO_PATH,          /**< Nothing leads from the start to the goal. */
    RP_START_BLOCKED,    /**< The start is a blocked cell. */
    RP_GOAL_BLOCKED,     /**< Every goal cell is blocked. */
    RP_START_OUTSIDE,    /**< The start is not on the map. */
    RP_GOAL_OUTSIDE,     /**< No part of the goal is on the map. */
    RP_OUTSIDE_MAP,      /**< A place to change or read is not on the map. */
    RP_INVALID_ARGUMENT, /**< A null pointer, or a value outside its range. */
    RP_TOO_LARGE,        /**< A size is past its stated limit. */
    RP_UNSUPPORTED,      /**< The processor, algorithm or build does not support the request. */
    RP_OUT_OF_MEMORY,    /**< The allocator returned null. */
    RP_UNREADABLE_FILE,  /**< A file could not be opened or read. */
    RP_MALFORMED_FILE,   /**< A file breaks the rules of its format. */
    RP_NEGATIVE_CYCLE,   /**< A cycle has a negative cost, so no path is cheapest. */
    RP_NEGATIVE_COST,    /**< An arc's cost is below zero, which this search cannot handle. */
    RP_COST_OVERFLOW,    /**< Costs add up to more than ::RP_MAX_TOTAL_COST. */
    RP_WAITING, /**< A robot waits for an obstacle to clear. Any path ends where it should wait. */
    RP_OCCUPIED /**< Two agents of a fleet would share a cell. */
} rp_status;

/** A phrase for people, such as "the start is blocked". Static; never null. */
RP_API const char *rp_status_text(rp_status status);

/** A name for programs, such as "start_blocked". Static; never null. */
RP_API const char *rp_status_name(rp_status status);

/** Where memory comes from. All zero means malloc and free.
 *
 * Planners that run on different threads call it from those threads.
 */
typedef struct rp_allocator {
    /** Returns `size` bytes aligned as malloc would align them, or null. */
    void *(*allocate)(void *context, size_t size);
    /** Frees a block. `size` is the size that it was allocated with. */
    void (*release)(void *context, void *block, size_t size);
    void *context; /**< Passed to both. */
} rp_allocator;

/** A search algorithm. Each returns a cheapest path, unless stated otherwise. */
typedef enum rp_algorithm {
    RP_AUTO,                   /**< Repairs the last search, unless a new one takes less work. */
    RP_DSTAR_LITE,             /**< Keeps g and rhs between calls; on a grid, by 16x16 tiles. */
    RP_DSTAR_LITE_PER_NODE,    /**< The same, one node at a time, with 64-bit costs. */
    RP_ASTAR,                  /**< A* from scratch for each query. */
    RP_DIJKSTRA,               /**< Dijkstra's search from scratch for each query. */
    RP_JPS,                    /**< Jump Point Search from scratch, on grids of one weight. */
    RP_BELLMAN_FORD,           /**< From scratch, on stored graphs, whose costs may be negative. */
    RP_BIDIRECTIONAL_ASTAR,    /**< A* from both ends. */
    RP_BIDIRECTIONAL_DIJKSTRA, /**< Dijkstra's search from both ends. */
    RP_IDA_STAR,       /**< Iterative-deepening A*. Slow where costs vary: give it a budget. */
    RP_WEIGHTED_ASTAR, /**< A path within rp_guidance::weight times the cheapest. */
    RP_DYNAMIC_ASTAR,  /**< The same, with a weight that falls to 1 near the search's end. */
    RP_GREEDY,         /**< Some path, by the heuristic alone. */
    RP_BREADTH_FIRST,  /**< A path of the fewest steps, whatever they cost. */
    RP_DEPTH_FIRST,    /**< Some path. */
    RP_HIERARCHICAL    /**< A nearly cheapest path, by HPA* on a grid's index. */
} rp_algorithm;

/** A name such as "dstar-lite", or null past the last algorithm. Static. */
RP_API const char *rp_algorithm_name(rp_algorithm algorithm);

/** How a search estimates the cost between two places.
 *
 * The library scales the four distances by the map's lowest cost per distance. So none
 * overestimates, except Manhattan on a grid with diagonal steps.
 */
typedef enum rp_heuristic {
    RP_HEURISTIC_DEFAULT,   /**< The map's own, which never overestimates. */
    RP_HEURISTIC_ZERO,      /**< No estimate. */
    RP_HEURISTIC_MANHATTAN, /**< dx + dy. */
    RP_HEURISTIC_OCTILE,    /**< The distance along straight and diagonal lines. */
    RP_HEURISTIC_CHEBYSHEV, /**< The greater of dx and dy. */
    RP_HEURISTIC_EUCLIDEAN, /**< The straight line. */
    RP_HEURISTIC_CUSTOM     /**< The `estimate` function among the planner's settings. */
} rp_heuristic;

/** A name such as "octile", or null past the last heuristic. Static. */
RP_API const char *rp_heuristic_name(rp_heuristic heuristic);

/** The heuristic for searches that start from scratch. All zero means the defaults. */
typedef struct rp_guidance {
    /** The searches that repair, and ::RP_JPS, take only the default. */
    rp_heuristic heuristic;
    /** For ::RP_WEIGHTED_ASTAR and ::RP_DYNAMIC_ASTAR: from 1 to 1000, or 0 for 1.5. */
    double weight;
    /** Your promise that ::RP_HEURISTIC_CUSTOM is 0 from a place to itself, and that moving either
     * end by a step changes it by at most the step's cost. Otherwise results are ::RP_ANY_PATH. */
    bool consistent;
} rp_guidance;

/** What is known of a path's cost. */
typedef enum rp_quality {
    RP_OPTIMAL,       /**< No path is cheaper. */
    RP_WITHIN_FACTOR, /**< It is at most rp_stats::factor times the cheapest. */
    RP_ANY_PATH       /**< There is no bound on its cost. */
} rp_quality;

/** A name such as "within_factor", or null past the last quality. Static. */
RP_API const char *rp_quality_name(rp_quality quality);

/** Limits one planning call, which then returns ::RP_PENDING. All zero means no limit.
 *
 * A unit of work is one tile of 16x16 cells expanded, 8 nodes expanded or 128 cells traced: about a
 * microsecond on a desktop processor. The count is the same on every machine and kernel.
 *
 * The budget does not cover reading the goals, checking the last path or writing out the new one,
 * which take time in proportion to their length. Nor does it cover enlarging an internal table when
 * a search is the largest so far.
 */
typedef struct rp_budget {
    uint64_t work; /**< The most units that one call may spend, or 0 for no limit. */
    /** Optional. Polled after every 32 units; return true to pause, as when a deadline passes. */
    bool (*cancel)(void *context);
    void *context; /**< Passed to `cancel`. */
} rp_budget;

/** What one planning call did. */
typedef struct rp_stats {
    rp_algorithm algorithm; /**< The search that ran, or whose answer was reused. Never auto. */
    uint64_t work;          /**< Units spent; see ::rp_budget. */
    bool from_scratch;      /**< The call began a new search instead of repairing one. */
    /** The result is not the rest of the previous path: it is another path, or the path is lost. */
    bool path_changed;
    rp_quality quality; /**< Of the path, if there is one. */
    double factor;      /**< The bound under ::RP_WITHIN_FACTOR, and otherwise 0. */
} rp_stats;

#ifdef __cplusplus
}
#endif
#endif
