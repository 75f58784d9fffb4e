# Each way that a user can come by replan, tried with the programs in user/.
if(CMAKE_CROSSCOMPILING)
  return()
endif()

set(scripts tree)
if(REPLAN_SANITIZE)
  set(flags -fsanitize=${REPLAN_SANITIZE})
else()
  list(APPEND scripts names packages embedded)
endif()
set(cxx c++)
if(CMAKE_C_COMPILER_ID MATCHES Clang) # whose sanitizers do not mix with those of gcc
  string(REGEX REPLACE "clang([^/]*)$" "clang++\\1" cxx ${CMAKE_C_COMPILER})
endif()
set(environment
  CC=${CMAKE_C_COMPILER} CXX=${cxx} CFLAGS=${flags} CXXFLAGS=${flags}
  BUILD=${PROJECT_BINARY_DIR} LIBDIR=${CMAKE_INSTALL_LIBDIR} VERSION=${PROJECT_VERSION}
  SHARED=$<BOOL:${BUILD_SHARED_LIBS}> HAS_MAP_SERVER=$<TARGET_EXISTS:replan_map_server>
  HAS_COMMAND=$<TARGET_EXISTS:replan_command> HAS_DEMO=$<TARGET_EXISTS:replan-demo>)

foreach(script ${scripts})
  add_test(NAME install_${script} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${script}.sh)
  set_tests_properties(install_${script} PROPERTIES ENVIRONMENT "${environment}")
endforeach()
