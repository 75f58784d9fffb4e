/** @file
 * The whole library. Include this one header.
 *
 * Only map_server.h, which needs another library, is left out.
 */
#ifndef REPLAN_REPLAN_H
#define REPLAN_REPLAN_H

#include <replan/callback_graph.h>
#include <replan/controller.h>
#include <replan/core.h>
#include <replan/costmap.h>
#include <replan/coverage.h>
#include <replan/crowd.h>
#include <replan/dimacs.h>
#include <replan/files.h>
#include <replan/fleet.h>
#include <replan/fleet_plan.h>
#include <replan/footprint.h>
#include <replan/game.h>
#include <replan/game_state.h>
#include <replan/graph.h>
#include <replan/graph_index.h>
#include <replan/graph_planner.h>
#include <replan/grid.h>
#include <replan/grid_index.h>
#include <replan/grid_planner.h>
#include <replan/robot.h>
#include <replan/smoothing.h>
#include <replan/steering.h>
#include <replan/table.h>
#include <replan/vehicle.h>

#endif
