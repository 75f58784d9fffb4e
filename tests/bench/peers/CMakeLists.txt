enable_language(CXX)
find_package(Boost REQUIRED)
pkg_check_modules(PEERS REQUIRED IMPORTED_TARGET igraph lemon)

add_executable(bench_peers EXCLUDE_FROM_ALL boost.cpp igraph.cpp jobs.cpp lemon.cpp replan.cpp)
target_compile_features(bench_peers PRIVATE cxx_std_17)
target_link_libraries(bench_peers PRIVATE test_support Boost::headers PkgConfig::PEERS)
add_dependencies(benchmarks bench_peers)
