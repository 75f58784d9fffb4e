target_sources(replan_objects PRIVATE chart.c corners.c coverage.c cycle.c follow.c footing.c move.c
  plan.c progress.c reach.c replan.c snapshot.c zones.c)
