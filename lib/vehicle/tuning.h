/* The constants of the search over poses. tests/bench/vehicle shows what a change does. */
#ifndef RP_VEHICLE_TUNING_H
#define RP_VEHICLE_TUNING_H
#include <stdlib.h>
extern double TT[32];
#define T(i, v) (TT[i] ? TT[i] : (v))
#define RP_SHORTEST_STEP T(0, 0.125)
#define RP_LONGEST_STEP T(1, 2)
#define RP_GREED T(2, 1.3)
#define RP_PURSUIT_GAIN T(3, 2)
#define RP_NOVELTY_STEPS T(4, 1.5)
#define RP_THOROUGH_EXPANSIONS T(5, 6000)
#define RP_REFINEMENT_DELAY T(6, 2.5)
#define RP_SHOT_STEPS T(7, 3)
#define RP_HEAD_START T(8, 30)
#define RP_SECOND_THOUGHTS T(9, 100)
#endif
