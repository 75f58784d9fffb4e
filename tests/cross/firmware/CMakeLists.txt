# A program for a bare Cortex-M4, which embeds replan as a user's firmware would.
cmake_minimum_required(VERSION 4.4)
project(firmware C)

set(CMAKE_C_STANDARD 23)
add_subdirectory(../../.. replan EXCLUDE_FROM_ALL)

add_executable(firmware main.c start.c)
target_link_libraries(firmware PRIVATE replan::replan m)
target_link_options(firmware PRIVATE --specs=rdimon.specs
  LINKER:--gc-sections,--section-start=.vectors=0,--undefined=vectors)
