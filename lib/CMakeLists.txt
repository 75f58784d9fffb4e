# Answers hold infinities and inputs are checked for NaN, whatever an enclosing project asks for.
if(NOT MSVC AND CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  add_compile_options(-fno-fast-math)
  # Nothing reads errno after a square root, which can then be taken a vector at a time.
  add_compile_options(-fno-math-errno)
endif()

# The sources are compiled once, as objects, so that tests can reach what a shared library hides.
add_library(replan_objects OBJECT)
target_include_directories(replan_objects PUBLIC ${PROJECT_SOURCE_DIR}/include .)
target_compile_definitions(replan_objects PRIVATE $<$<BOOL:${BUILD_SHARED_LIBS}>:RP_BUILDING_SHARED>)
target_compile_definitions(replan_objects PUBLIC $<$<CONFIG:Debug>:RP_ASSERTIONS>)
# Position-independent, so that a plug-in can link the static library; but not in firmware.
get_property(has_plug_ins GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
set_target_properties(replan_objects PROPERTIES POSITION_INDEPENDENT_CODE ${has_plug_ins}
                                                C_VISIBILITY_PRESET hidden)

add_library(replan $<TARGET_OBJECTS:replan_objects>)
add_library(replan::replan ALIAS replan)
target_include_directories(replan PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set_target_properties(replan PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
if(UNIX)
  target_link_libraries(replan_objects PUBLIC m)
  target_link_libraries(replan PUBLIC m)
endif()

include(windows.cmake)

foreach(folder base search graph grid reach field table index jps planner costmap robot vehicle
               control lanes coverage game crowd floor pilot cbs mapf fleet files package)
  add_subdirectory(${folder})
endforeach()
