target_sources(replan_objects PRIVATE controller.c lanes.c reference.c rollouts.c tracking.c window.c)
