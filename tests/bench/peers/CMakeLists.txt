enable_language(CXX)
find_package(Boost REQUIRED)
pkg_check_modules(PEERS REQUIRED IMPORTED_TARGET igraph lemon)

add_executable(bench_peers EXCLUDE_FROM_ALL boost.cpp igraph.cpp jobs.cpp lemon.cpp replan.cpp)
# LEMON calls members of std::allocator that C++20 removed.
set_target_properties(bench_peers PROPERTIES CXX_STANDARD 17 CXX_STANDARD_REQUIRED ON)
target_link_libraries(bench_peers PRIVATE test_support Boost::headers PkgConfig::PEERS)
add_dependencies(benchmarks bench_peers)
