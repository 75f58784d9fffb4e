# A user's project, in C or in C++ alone, that finds replan installed or else fetches it.
cmake_minimum_required(VERSION 4.4)
project(user ${LANGUAGE})

if(REPLAN_URL)
  include(FetchContent)
  FetchContent_Declare(replan GIT_REPOSITORY ${REPLAN_URL} GIT_TAG main)
  FetchContent_MakeAvailable(replan)
else()
  find_package(replan 0.2 REQUIRED OPTIONAL_COMPONENTS map_server)
endif()

add_executable(plan $<IF:$<STREQUAL:${LANGUAGE},C>,plan.c,plan.cpp>)
target_link_libraries(plan PRIVATE replan::replan)

if(TARGET replan::map_server)
  add_executable(load load.c)
  set_source_files_properties(load.c PROPERTIES LANGUAGE ${LANGUAGE})
  target_link_libraries(load PRIVATE replan::map_server)
endif()
