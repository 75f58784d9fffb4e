# What the compilers for Windows need, above all for the x86 kernels; see base/processor.h.
if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
  target_compile_options(replan_objects PUBLIC -Wno-float-conversion) # its isinf sets this off
  include(CheckCCompilerFlag)
  check_c_compiler_flag(-Wa,-muse-unaligned-vector-move REPLAN_HAS_UNALIGNED_VECTOR_MOVES)
  if(REPLAN_HAS_UNALIGNED_VECTOR_MOVES)
    target_compile_options(replan_objects PRIVATE -Wa,-muse-unaligned-vector-move)
    target_compile_definitions(replan_objects PUBLIC RP_UNALIGNED_VECTOR_MOVES)
  endif()
elseif(MSVC)
  target_compile_definitions(replan_objects PRIVATE _CRT_SECURE_NO_WARNINGS)
  if(CMAKE_C_COMPILER_ARCHITECTURE_ID STREQUAL "x64")
    # Otherwise it may put SSE instructions among the AVX ones, which stalls some processors.
    set_source_files_properties(field/kernel_avx2.c PROPERTIES COMPILE_OPTIONS /arch:AVX2)
    set_source_files_properties(field/kernel_avx512.c PROPERTIES COMPILE_OPTIONS /arch:AVX512)
  endif()
endif()
