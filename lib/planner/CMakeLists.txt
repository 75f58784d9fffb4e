target_sources(replan_objects PRIVATE
  by_hierarchy.c by_tiles.c cell_classic.c cell_search.c choice.c engines.c inspect.c loan.c path.c
  planner.c searches.c tolerance.c)
