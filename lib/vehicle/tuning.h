/* The constants of the search over poses. bench_vehicle shows what a change does, and
 * tests/property/vehicle_runs.c whether it loses paths. */
#ifndef RP_VEHICLE_TUNING_H
#define RP_VEHICLE_TUNING_H

#include <stdint.h>

/* The steps of the finest and the coarsest scale, in the body's sizes. A shorter first finds
 * tighter manoeuvres and takes longer to refuse; a longer second is faster, and chooses routes less
 * well. */
constexpr double RP_SHORTEST_STEP = 0.125;
constexpr double RP_LONGEST_STEP = 2;

/* The heuristic's weight. More is faster, and finds costlier paths. */
constexpr double RP_HEURISTIC_WEIGHT = 1.3;

/* In the body's sizes: what a node's key rises by for each finer scale. More takes a longer way
 * round before it tries a tight place. */
constexpr double RP_REFINEMENT_DELAY = 2.5;

/* How near the other end curves to it are tried, in the coarsest steps. Further ends a search
 * sooner, with a path that minds obstacles less. */
constexpr double RP_ANALYTIC_STEPS = 3;

/* Expansions that the start's tree may go without progress before the goal's begins, which costs a
 * second field. */
constexpr uint32_t RP_HEAD_START = 30;

/* Expansions that both trees may go without progress before the field's way is tried with the body.
 * Less does that where it is not needed. */
constexpr uint32_t RP_STALLS_TO_INSPECT = 150;

/* The least expansions that go on bettering the first path found. */
constexpr uint32_t RP_IMPROVING_EXPANSIONS = 100;

/* After so many expansions without progress a tree is lost. It then crosses open ground in strides
 * of several coarsest steps, and takes short steps only where it can see new ground, within so many
 * more. More expansions find a tighter place to turn round in, and delay a refusal. */
constexpr uint32_t RP_THOROUGH_EXPANSIONS = 6000;
constexpr double RP_SURVEYING_STEPS = 3;
constexpr double RP_NOVELTY_STEPS = 1.5;

/* A lost tree that then runs out within so many of the bins in which trees meet has had no use for
 * strides. The search is made again, with more expansions before a tree is lost. More of either
 * finds tighter manoeuvres, and delays a refusal in a small place. */
constexpr uint32_t RP_SMALL_GROUND = 400;
constexpr uint32_t RP_UTMOST_EXPANSIONS = 30000;

/* In the body's sizes: how long it then puts those off, so that its strides have been by first. */
constexpr double RP_SURVEYING_DELAY = 20;

#endif
