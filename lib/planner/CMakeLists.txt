target_sources(replan_objects PRIVATE
  cell_classic.c cell_search.c choice.c engines.c inspect.c nearest.c planner.c route.c
  searches.c)
