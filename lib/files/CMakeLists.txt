target_sources(replan_objects PRIVATE
  dimacs.c lines.c moving_ai_map.c moving_ai_scenarios.c words.c)
add_subdirectory(map_server)
