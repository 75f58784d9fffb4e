if(TARGET replan_map_server)
  find_package(PNG REQUIRED)
  replan_add_test(map_server.c replan_map_server PNG::PNG)

  add_executable(bench_robot EXCLUDE_FROM_ALL ../bench/robot/cycle.c ../bench/robot/crowd.c)
  target_link_libraries(bench_robot PRIVATE test_support replan_map_server)
  add_dependencies(benchmarks bench_robot)
endif()
