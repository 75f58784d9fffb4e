# The simulation needs no SDL, so that tests and benchmarks can use its scenes.
add_library(demo_simulation STATIC
  sim/navigation.c sim/obstacles.c sim/stops.c sim/terrain.c sim/timings.c sim/world.c
  scenes/armies/armies.c scenes/armies/combat.c scenes/armies/orders.c scenes/armies/ranks.c
  scenes/battlefield/battlefield.c
  scenes/depots/depots.c
  scenes/fleet/carts.c scenes/fleet/fleet.c scenes/fleet/stockroom.c
  scenes/forklift/driving.c scenes/forklift/forklift.c scenes/forklift/walkers.c
  scenes/forklift/warehouse.c
  scenes/journey/chase.c scenes/journey/file.c scenes/journey/fog.c scenes/journey/maze.c
  scenes/journey/robot.c scenes/journey/terrain.c scenes/journey/traffic.c
  scenes/match/match.c scenes/match/pawns.c
  scenes/vacuum/flat.c scenes/vacuum/furniture.c scenes/vacuum/vacuum.c)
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
  ui/app.c ui/bar.c ui/camera.c ui/cell_card.c ui/chart.c ui/draw.c ui/edit_marks.c ui/editing.c
  ui/events.c ui/index_picture.c ui/messages.c ui/painter.c ui/panel.c ui/report.c ui/search_watch.c
  ui/worked_tiles.c
  scenes/stages.c
  scenes/armies/picture.c scenes/armies/stage.c scenes/armies/tokens.c
  scenes/battlefield/stage.c
  scenes/depots/stage.c
  scenes/fleet/picture.c scenes/fleet/stage.c
  scenes/forklift/picture.c scenes/forklift/stage.c
  scenes/journey/method.c scenes/journey/stage.c
  scenes/match/stage.c
  scenes/vacuum/furniture_picture.c scenes/vacuum/picture.c scenes/vacuum/stage.c)
target_link_libraries(demo_interface PUBLIC demo_simulation PkgConfig::WINDOW)
target_compile_definitions(demo_interface PUBLIC SDL_DISABLE_IMMINTRIN_H) # unused, and slow to read

add_executable(replan-demo launch.c main.c printout.c window.c)
target_link_libraries(replan-demo PRIVATE demo_interface)
install(TARGETS replan-demo)
