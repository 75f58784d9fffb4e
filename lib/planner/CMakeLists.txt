target_sources(replan_objects PRIVATE choice.c engines.c inspect.c nearest.c planner.c route.c searches.c)
