target_sources(replan_objects PRIVATE
  abandoned.c answer.c approach.c check.c choice.c course.c cycle.c escape.c mend.c patience.c poses.c
  rejoin.c robot.c search.c stretch.c targets.c track.c)
