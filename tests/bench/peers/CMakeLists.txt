enable_language(CXX)
find_package(Boost REQUIRED)
pkg_check_modules(PEERS REQUIRED IMPORTED_TARGET igraph lemon)

add_executable(bench_peers EXCLUDE_FROM_ALL boost.cpp igraph.cpp jobs.cpp lemon.cpp replan.cpp)
# LEMON calls members of std::allocator that C++20 removed.
set_target_properties(bench_peers PROPERTIES CXX_STANDARD 17 CXX_STANDARD_REQUIRED ON)
target_link_libraries(bench_peers PRIVATE test_support Boost::headers PkgConfig::PEERS)
add_dependencies(benchmarks bench_peers)

# Debian's package of Recast and Detour has no file for CMake or pkg-config.
find_path(RECAST_INCLUDE DetourCrowd.h PATH_SUFFIXES recastnavigation REQUIRED)
add_executable(bench_crowd_peers EXCLUDE_FROM_ALL detour.cpp navmesh.cpp)
set_target_properties(bench_crowd_peers PROPERTIES CXX_STANDARD 23 CXX_STANDARD_REQUIRED ON
                                                   CXX_SCAN_FOR_MODULES OFF)
target_include_directories(bench_crowd_peers SYSTEM PRIVATE ${RECAST_INCLUDE})
target_link_libraries(bench_crowd_peers PRIVATE crowd_contest)
foreach(part DetourCrowd Detour Recast)
  find_library(${part}_LIBRARY ${part} REQUIRED)
  target_link_libraries(bench_crowd_peers PRIVATE ${${part}_LIBRARY})
endforeach()
add_dependencies(benchmarks bench_crowd_peers)
