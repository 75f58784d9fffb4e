target_sources(replan_objects PRIVATE clearance.c costmap.c frame.c inflation.c)
