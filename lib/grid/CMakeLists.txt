target_sources(replan_objects PRIVATE
  changes.c derived.c goals.c grid.c lines.c smoothing.c update.c write.c)
