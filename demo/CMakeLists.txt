# What both programs use.
add_library(demo_common STATIC common/autopilot.c common/basics.c common/canvas.c common/map_files.c
                               common/map_picture.c common/options.c common/robot_picture.c
                               common/coverage_picture.c common/sensor.c common/vehicle_picture.c)
target_include_directories(demo_common PUBLIC .)
target_link_libraries(demo_common PUBLIC replan::replan)

find_package(PNG QUIET)
if(PNG_FOUND AND UNIX)
  target_sources(demo_common PRIVATE common/save_file.c)
  set_source_files_properties(common/save_file.c PROPERTIES COMPILE_DEFINITIONS _XOPEN_SOURCE=700)
  target_link_libraries(demo_common PRIVATE PNG::PNG)
  target_compile_definitions(demo_common PRIVATE HAVE_PNG)
else()
  message(NOTICE "The programs will not save pictures, which takes libpng and POSIX")
endif()
if(TARGET replan::map_server)
  target_link_libraries(demo_common PRIVATE replan::map_server)
  target_compile_definitions(demo_common PRIVATE HAVE_MAP_SERVER)
endif()

# Installed programs find a shared library beside them, wherever the tree is moved.
file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
if(BUILD_SHARED_LIBS)
  list(APPEND CMAKE_INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${bin_to_lib}")
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

add_subdirectory(cli)
add_subdirectory(live)
add_subdirectory(examples)
