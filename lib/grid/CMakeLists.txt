target_sources(replan_objects PRIVATE
  cell_classic.c cell_search.c changes.c flood.c goals.c grid.c jps.c jumps.c processor.c update.c)
target_sources(replan_objects PRIVATE derived.c lines.c smoothing.c way_out.c)
target_sources(replan_objects PRIVATE destination.c regions.c)
