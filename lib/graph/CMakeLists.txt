target_sources(replan_objects PRIVATE
  journal.c session.c
  adjacency.c rates.c stored.c
  bellman_ford.c detour.c graph_planner.c island.c labels.c stored_search.c sweep.c
  callback_planner.c state_search.c states.c
  classic.c classic_best_first.c classic_blind.c classic_deepening.c)
