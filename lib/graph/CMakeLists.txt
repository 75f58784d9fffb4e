target_sources(replan_objects PRIVATE
  adjacency.c avoid.c bellman_ford.c callback_planner.c columns.c corridor.c detour.c engines.c
  graph_index.c graph_planner.c island.c journal.c labels.c landmarks.c rates.c state_search.c
  states.c stored.c stored_search.c sweep.c)
