include(${CMAKE_CURRENT_LIST_DIR}/replan-targets.cmake)
