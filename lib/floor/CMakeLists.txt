target_sources(replan_objects PRIVATE bit_flood.c dijkstra.c distances.c floor.c job.c)
