add_test(NAME install COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/install.sh ${PROJECT_BINARY_DIR}
                              ${CMAKE_INSTALL_LIBDIR} $<TARGET_EXISTS:replan_map_server>)
if(REPLAN_SANITIZE)
  set(flags -fsanitize=${REPLAN_SANITIZE})
endif()
set_tests_properties(install PROPERTIES ENVIRONMENT "CC=${CMAKE_C_COMPILER};CFLAGS=${flags}")
