target_sources(replan_objects PRIVATE components.c flood.c nearest.c way_out.c)
