if(TARGET replan_map_server AND UNIX AND NOT CMAKE_CROSSCOMPILING)
  replan_add_test(saved_forms.c replan_map_server)

  # A locale with a decimal comma, made here because few systems have one installed.
  add_test(NAME saved_forms_locale
           COMMAND sh -c "localedef -i de_DE -f ISO-8859-1 ./comma || exit 77")
  set_tests_properties(saved_forms_locale PROPERTIES FIXTURES_SETUP comma SKIP_RETURN_CODE 77)
  set_tests_properties(saved_forms PROPERTIES FIXTURES_REQUIRED comma
                                              ENVIRONMENT LOCPATH=${CMAKE_CURRENT_BINARY_DIR})
endif()
