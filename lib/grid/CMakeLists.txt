target_sources(replan_objects PRIVATE
  changes.c derived.c goals.c grid.c lines.c processor.c smoothing.c update.c)
