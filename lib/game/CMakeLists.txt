target_sources(replan_objects PRIVATE exit.c game.c land.c order.c queries.c roster.c tick.c)
