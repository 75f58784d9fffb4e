target_sources(replan_objects PRIVATE
  agents.c bounds.c clearance.c error.c fleet.c schedule.c solve.c tick.c trip.c)
