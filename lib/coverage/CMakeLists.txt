target_sources(replan_objects PRIVATE chart.c coverage.c cycle.c follow.c footing.c move.c reach.c zones.c)
