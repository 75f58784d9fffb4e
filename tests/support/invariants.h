/* Checks what must hold inside a grid planner between any two calls. Slow. */
#ifndef TESTS_SUPPORT_INVARIANTS_H
#define TESTS_SUPPORT_INVARIANTS_H

#include <replan/replan.h>

void assert_planner_is_sound(const rp_grid_planner *planner);

#endif
