# One program for each file, built by the `benchmarks` target. They are never run as tests.
add_custom_target(benchmarks)
file(GLOB bench_sources CONFIGURE_DEPENDS *.c)
foreach(source ${bench_sources})
  cmake_path(GET source STEM name)
  add_executable(bench_${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(bench_${name} PRIVATE test_support)
  add_dependencies(benchmarks bench_${name})
endforeach()

option(REPLAN_BENCH_PEERS "Also compare graph searches with Boost Graph, LEMON and igraph" OFF)
if(REPLAN_BENCH_PEERS)
  add_subdirectory(peers)
endif()
