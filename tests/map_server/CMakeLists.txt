if(TARGET replan_map_server)
  find_package(PNG REQUIRED)
  replan_add_test(map_server.c replan_map_server PNG::PNG)
endif()
