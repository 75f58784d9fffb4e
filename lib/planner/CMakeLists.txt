target_sources(replan_objects PRIVATE
  cell_classic.c cell_search.c choice.c engines.c inspect.c path.c planner.c searches.c
  tolerance.c)
