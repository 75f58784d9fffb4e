find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
find_package(Threads REQUIRED)

set(REPLAN_TEST_DATA "${PROJECT_SOURCE_DIR}/../shared/data" CACHE PATH
    "Public maps and graphs with their right answers; tests that need them skip without")

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC .)
target_compile_definitions(test_support PUBLIC _POSIX_C_SOURCE=200809L
                                               TEST_DATA="${REPLAN_TEST_DATA}")
target_link_libraries(test_support PUBLIC replan_objects PkgConfig::CMOCKA Threads::Threads)

# These plain searches take much of the tests' time, and are not what the sanitizers are there for.
if(REPLAN_SANITIZE)
  set_source_files_properties(support/inspector.c support/joint_search.c support/oracle.c
                              support/robot_oracle.c
                              PROPERTIES COMPILE_OPTIONS "-O2;-fno-sanitize=all")
endif()

# The plain kernel passes arrays of lanes by value, and checking each one's scope and address makes
# it several times slower to compile and to run. Bounds and arithmetic are still checked, and the
# vector kernels run the same kernel.inc under every check.
if(REPLAN_SANITIZE MATCHES address)
  set_property(SOURCE ../lib/field/kernel_plain.c TARGET_DIRECTORY replan_objects
               APPEND PROPERTY COMPILE_OPTIONS -O2 -fno-sanitize-address-use-after-scope
               -fno-sanitize=null,alignment,pointer-overflow,object-size)
endif()

# One program and one test for each file.
function(replan_add_test source)
  cmake_path(GET source STEM name)
  add_executable(test_${name} ${source})
  target_link_libraries(test_${name} PRIVATE test_support ${ARGN})
  add_test(NAME ${name} COMMAND test_${name})
endfunction()

file(GLOB test_sources CONFIGURE_DEPENDS unit/*.c property/*.c)
foreach(source ${test_sources})
  replan_add_test(${source})
endforeach()

# Tests that need more than the library bring their own rules.
file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite ${suites})
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()

# For tests/coverage. Only the library counts its branches, so that the oracles stay fast.
option(REPLAN_COVERAGE "Count the branches that the tests take, which needs clang" OFF)
if(REPLAN_COVERAGE)
  foreach(library replan_objects replan_map_server)
    target_compile_options(${library} PRIVATE -fprofile-instr-generate -fcoverage-mapping)
  endforeach()
  foreach(library replan_objects replan)
    target_link_options(${library} INTERFACE -fprofile-instr-generate)
  endforeach()
endif()
