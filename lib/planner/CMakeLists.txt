target_sources(replan_objects PRIVATE inspect.c nearest.c planner.c route.c searches.c)
