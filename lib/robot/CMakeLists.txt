target_sources(replan_objects PRIVATE costmap.c course.c frame.c inflation.c poses.c robot.c)
