target_sources(replan_objects PRIVATE
  clearance.c contact.c costmap.c frame.c inflation.c intake.c motion.c outline.c placement.c sweep.c underfoot.c weights.c)
