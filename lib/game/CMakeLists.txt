target_sources(replan_objects PRIVATE exit.c game.c land.c order.c questions.c roster.c tick.c)
