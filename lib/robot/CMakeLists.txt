target_sources(replan_objects PRIVATE course.c poses.c robot.c)
