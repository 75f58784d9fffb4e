/* The scenes, in the order of their tabs. The first nine have number keys. */
#include "live/scenes/armies/stage.h"
#include "live/scenes/depots/stage.h"
#include "live/ui/draw.h"
#include "live/ui/editing.h"
#include "live/scenes/fleet/picture.h"
#include "live/scenes/forklift/picture.h"
#include "live/scenes/match/stage.h"
#include "live/scenes/journey/journey.h"
#include "live/scenes/vacuum/picture.h"

const stage stages[] = {
    {&traffic_scene, draw_journey, edit_world, .mouse_help = editing_help},
    {&fog_scene, draw_journey, edit_world, .mouse_help = editing_help},
    {&maze_scene, draw_journey, edit_world, .mouse_help = editing_help},
    {&chase_scene, draw_journey, edit_world, .mouse_help = editing_help},
    {&robot_scene, draw_journey, edit_world, .mouse_help = editing_help},
    {&city_scene, draw_journey, edit_world, .mouse_help = editing_help},
    {&armies_scene, draw_armies, command_armies, armies_help, draw_army_figures,
     .tool_names = {"Select", "Build", "Raze", "Pan"}, .show_search = show_army_search,
     .hold_ground = hold_selection, .toggle_formation = toggle_formation},
    {&depots_scene, draw_depots, edit_depots, depots_help, .draw_figures = draw_depot_figures},
    {&terrain_scene, draw_journey, edit_world, .mouse_help = editing_help,
     .tool_names = {"Wall", "Mud", "Road", "Pan"}},
    {&match_scene, draw_match, command_match, match_help, draw_match_figures,
     .tool_names = {"Select", "Build", "Raze", "Pan"}, .next_budget = next_budget},
    {&forklift_scene, draw_warehouse, edit_world, forklift_help,
     .draw_figures = draw_forklift_figures},
    {&fleet_scene, draw_fleet, disrupt_fleet, fleet_help, draw_fleet_figures,
     .tool_names = {"Flip", "Shut", "Open", "Pan"}},
    {&vacuum_scene, draw_flat, rearrange_flat, vacuum_help, draw_vacuum_figures,
     .tool_names = {"Move", "Build", "Raze", "Pan"}},
    {&file_scene, draw_journey, edit_world, .mouse_help = editing_help},
};

const size_t stage_count = COUNT_OF(stages);
