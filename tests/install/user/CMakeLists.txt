# A project that knows replan only as it is installed.
cmake_minimum_required(VERSION 3.21)
project(user C)

find_package(replan 0.1 REQUIRED OPTIONAL_COMPONENTS map_server)

add_executable(plan plan.c)
target_link_libraries(plan PRIVATE replan::replan)

if(replan_map_server_FOUND)
  add_executable(load load.c)
  target_link_libraries(load PRIVATE replan::map_server)
endif()
