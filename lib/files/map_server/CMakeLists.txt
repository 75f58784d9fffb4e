# A library of its own, so that the main one needs nothing but libc.
find_package(PNG QUIET)
find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(REPLAN_YAML QUIET IMPORTED_TARGET GLOBAL yaml-0.1)
endif()
if(NOT PNG_FOUND OR NOT REPLAN_YAML_FOUND)
  message(STATUS "Not building the map_server reader, which needs libpng and libyaml")
  return()
endif()

add_library(replan_map_server map_server.c picture.c picture_png.c picture_pnm.c settings.c)
add_library(replan::map_server ALIAS replan_map_server)
target_include_directories(replan_map_server PRIVATE ${PROJECT_SOURCE_DIR}/lib)
target_link_libraries(replan_map_server PUBLIC replan PRIVATE PNG::PNG PkgConfig::REPLAN_YAML)
set_target_properties(replan_map_server PROPERTIES
  EXPORT_NAME map_server POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden
  DEFINE_SYMBOL RP_BUILDING_SHARED
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
if(BUILD_SHARED_LIBS) # the main library then hides these helpers
  target_sources(replan_map_server PRIVATE ../words.c ../../base/memory.c)
endif()
