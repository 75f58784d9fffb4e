target_sources(replan_objects PRIVATE
  answer.c arrival.c buildings.c chase.c destination.c edits.c eviction.c exit.c game.c groups.c
  index.c inspect.c land.c layer.c load.c lone.c mend.c orders.c route.c router.c save.c squad.c
  state.c steering.c sweep.c targets.c tick.c units.c watch.c)
