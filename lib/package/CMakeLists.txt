# What `cmake --install` lays down for other builds to find. All of it can be moved afterwards.
include(CMakePackageConfigHelpers)

set(cmake_folder ${CMAKE_INSTALL_LIBDIR}/cmake/replan)
set(pkgconfig_folder ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/replan TYPE INCLUDE)
install(TARGETS replan EXPORT replan-targets)
install(EXPORT replan-targets NAMESPACE replan:: DESTINATION ${cmake_folder})

write_basic_package_version_file(replan-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES replan-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/replan-config-version.cmake
        DESTINATION ${cmake_folder})

file(RELATIVE_PATH pc_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
string(REGEX REPLACE "/$" "" pc_to_prefix "${pc_to_prefix}")
file(RELATIVE_PATH pc_libdir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
file(RELATIVE_PATH pc_includedir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
if(UNIX)
  set(pc_math -lm)
endif()
configure_file(replan.pc.in replan.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/replan.pc DESTINATION ${pkgconfig_folder})
