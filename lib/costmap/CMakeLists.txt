target_sources(replan_objects PRIVATE costmap.c frame.c inflation.c)
