# What `cmake --install` lays down for other builds to find. All of it can be moved afterwards.
option(REPLAN_INSTALL "Install the library and its headers" ${PROJECT_IS_TOP_LEVEL})
if(NOT REPLAN_INSTALL)
  return()
endif()
include(CMakePackageConfigHelpers)

set(cmake_folder ${CMAKE_INSTALL_LIBDIR}/cmake/replan)
set(pkgconfig_folder ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/replan TYPE INCLUDE)
install(TARGETS replan EXPORT replan-targets)
install(EXPORT replan-targets NAMESPACE replan:: DESTINATION ${cmake_folder})

# Before 1.0, structs gain fields from one minor version to the next. SOVERSION follows the same rule.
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

if(TARGET replan_map_server)
  if(BUILD_SHARED_LIBS)
    set_property(TARGET replan_map_server APPEND PROPERTY INSTALL_RPATH
                 "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>")
  else()
    set(pc_static_needs "libpng yaml-0.1")
  endif()
  install(TARGETS replan_map_server EXPORT replan-map-server-targets)
  install(EXPORT replan-map-server-targets NAMESPACE replan:: DESTINATION ${cmake_folder})
  configure_file(replan-map-server.pc.in replan-map-server.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/replan-map-server.pc DESTINATION ${pkgconfig_folder})
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(cpack.cmake)
endif()
