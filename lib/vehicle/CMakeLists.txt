target_sources(replan_objects PRIVATE
  answer.c choice.c cost_to_go.c held_path.c curves.c cycle.c expand.c job.c journey.c passages.c price.c search.c shortcuts.c
  stand_in.c vehicle.c)
