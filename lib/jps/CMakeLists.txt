target_sources(replan_objects PRIVATE jps.c jumps.c path.c)
