# One program for each file, built by the `benchmarks` target. They are never run as tests.
add_custom_target(benchmarks)
file(GLOB bench_sources CONFIGURE_DEPENDS *.c)
foreach(source ${bench_sources})
  cmake_path(GET source STEM name)
  add_executable(bench_${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(bench_${name} PRIVATE test_support)
  add_dependencies(benchmarks bench_${name})
endforeach()

add_executable(bench_match EXCLUDE_FROM_ALL
  match/calls.c match/forces.c match/land.c match/main.c match/match.c match/meter.c)
target_link_libraries(bench_match PRIVATE test_support)
add_dependencies(benchmarks bench_match)

# The scenes and their referee are a library, which the comparison with DetourCrowd shares.
add_library(crowd_contest STATIC EXCLUDE_FROM_ALL
  crowd/contest.c crowd/pool.c crowd/referee.c crowd/replan.c crowd/scene.c)
target_link_libraries(crowd_contest PUBLIC test_support m)
add_executable(bench_crowd EXCLUDE_FROM_ALL crowd/main.c)
target_link_libraries(bench_crowd PRIVATE crowd_contest)
add_dependencies(benchmarks bench_crowd)

option(REPLAN_BENCH_PEERS "Also compare with Boost Graph, LEMON, igraph and DetourCrowd" OFF)
if(REPLAN_BENCH_PEERS)
  add_subdirectory(peers)
endif()
