# The manual is true: its snippets are real code, its links lead somewhere, the folders depend as it
# says, and the API reference builds.
if(CMAKE_CROSSCOMPILING)
  return()
endif()

add_test(NAME docs_snippets COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR}
                                    -P ${CMAKE_CURRENT_SOURCE_DIR}/snippets.cmake)

add_test(NAME docs_reference WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
         COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/reference.sh ${CMAKE_CURRENT_BINARY_DIR})
set_tests_properties(docs_reference PROPERTIES SKIP_RETURN_CODE 77)

foreach(script layers links)
  add_test(NAME docs_${script} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
           COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${script}.sh)
endforeach()
