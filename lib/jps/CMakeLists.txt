target_sources(replan_objects PRIVATE jps.c jumps.c path.c scan.c)
# gcc remarks on how wide vectors would be passed, whatever the file's pragma says.
set_source_files_properties(scan.c TARGET_DIRECTORY replan_objects
                            PROPERTIES COMPILE_OPTIONS $<$<C_COMPILER_ID:GNU>:-Wno-psabi>)
