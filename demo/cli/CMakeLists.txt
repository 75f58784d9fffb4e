add_executable(replan_command
  compare.c corners.c cover.c cover_picture.c drive.c fleet.c fleet_picture.c fleet_shift.c
  graph_format.c grid_format.c info.c input.c main.c picture.c places.c progress.c report.c
  robot_format.c route.c scen.c scenario_map.c search.c settings.c usage.c vehicle_drive.c
  vehicle_route.c vehicle_trip.c vehicle_trip_picture.c)
set_target_properties(replan_command PROPERTIES OUTPUT_NAME replan)
target_link_libraries(replan_command PRIVATE demo_common)
install(TARGETS replan_command)
