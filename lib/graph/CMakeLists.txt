target_sources(replan_objects PRIVATE
  adjacency.c bellman_ford.c callback_planner.c detour.c engines.c graph_planner.c island.c
  journal.c labels.c rates.c state_search.c states.c stored.c stored_search.c sweep.c)
target_sources(replan_objects PRIVATE avoid.c columns.c corridor.c graph_index.c landmarks.c)
