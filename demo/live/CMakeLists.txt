# The simulation needs no SDL, so that tests and benchmarks can use its scenes.
add_library(demo_simulation STATIC
  sim/navigation.c sim/obstacles.c sim/stops.c sim/terrain.c sim/timings.c sim/world.c
  sim/scene_chase.c sim/scene_file.c sim/scene_fog.c sim/scene_maze.c sim/scene_robot.c
  sim/scene_depots.c sim/scene_terrain.c sim/scene_traffic.c
  sim/army_combat.c sim/army_orders.c sim/army_ranks.c sim/army_search.c sim/scene_armies.c
  sim/battlefield.c sim/pawns.c sim/scene_match.c
  sim/forklift_driving.c sim/scene_forklift.c sim/walkers.c sim/warehouse.c
  sim/carts.c sim/scene_fleet.c sim/stockroom.c
  sim/flat.c sim/furniture.c sim/scene_vacuum.c)
target_link_libraries(demo_simulation PUBLIC demo_common)

find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
  pkg_check_modules(WINDOW QUIET IMPORTED_TARGET GLOBAL sdl2 SDL2_ttf fontconfig)
endif()
if(NOT WINDOW_FOUND)
  message(NOTICE "SDL2, SDL2_ttf or fontconfig was not found, so replan-demo will not be built")
  return()
endif()

add_library(demo_interface STATIC
  app.c armies_panel.c armies_stage.c army_tokens.c battlefield_stage.c depots_stage.c editing.c
  events.c fleet_panel.c fleet_stage.c forklift_panel.c forklift_stage.c match_stage.c stages.c
  furniture_picture.c vacuum_panel.c vacuum_stage.c
  draw_bar.c draw_chart.c draw_index.c draw_map_area.c draw_panel.c painter.c)
target_link_libraries(demo_interface PUBLIC demo_simulation PkgConfig::WINDOW)
target_compile_definitions(demo_interface PUBLIC SDL_DISABLE_IMMINTRIN_H) # unused, and slow to read

add_executable(replan-demo launch.c main.c window.c)
target_link_libraries(replan-demo PRIVATE demo_interface)
install(TARGETS replan-demo)
