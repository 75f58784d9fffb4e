target_sources(replan_objects PRIVATE
  changes.c derived.c grid.c processor.c update.c
  destination.c flood.c goals.c regions.c way_out.c
  cell_classic.c cell_search.c jps.c jps_path.c jumps.c
  lines.c smoothing.c)
