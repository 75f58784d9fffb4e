# SIMDe runs the AVX-512 and NEON kernels in plain C, so that every machine tests all four.
find_path(SIMDE_INCLUDE_DIR simde/x86/avx512.h)
replan_add_test(kernels.c)
if(SIMDE_INCLUDE_DIR AND NOT CMAKE_CROSSCOMPILING)
  add_library(emulated_kernels STATIC emulated_avx512.c emulated_neon.c)
  target_include_directories(emulated_kernels SYSTEM PRIVATE ${SIMDE_INCLUDE_DIR})
  target_include_directories(emulated_kernels PRIVATE
    $<TARGET_PROPERTY:replan_objects,INTERFACE_INCLUDE_DIRECTORIES>)
  target_compile_options(emulated_kernels PRIVATE -O1 -fno-sanitize=all -Wno-psabi
                         $<$<C_COMPILER_ID:Clang>:-Wno-pass-failed>)
  target_compile_definitions(test_kernels PRIVATE HAS_EMULATED_KERNELS)
  target_link_libraries(test_kernels PRIVATE emulated_kernels)
endif()
