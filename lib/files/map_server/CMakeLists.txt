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

# Compiled in from its header, so that programs need nothing more to link or to run.
find_path(REPLAN_STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb
          DOC "The folder of stb_image.h, or OFF to build without BMP")
if(REPLAN_STB_INCLUDE_DIR)
  target_sources(replan_map_server PRIVATE bmp_header.c picture_bmp.c stb_bmp.c)
  target_include_directories(replan_map_server SYSTEM PRIVATE ${REPLAN_STB_INCLUDE_DIR})
  if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    # stb's settings and tables are variables that we never write. Only an optimiser drops them.
    set_source_files_properties(stb_bmp.c PROPERTIES COMPILE_OPTIONS -O2)
  endif()
else()
  message(STATUS "The map_server reader will refuse BMP images, which need stb_image")
  target_sources(replan_map_server PRIVATE picture_no_bmp.c)
endif()
