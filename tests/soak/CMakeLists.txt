# As tests they play only a few turns. `run` plays them in full.
file(GLOB sources CONFIGURE_DEPENDS soak_*.c)
add_custom_target(soaks)
foreach(source ${sources})
  replan_add_test(${source})
  cmake_path(GET source STEM name)
  add_dependencies(soaks test_${name})
endforeach()
