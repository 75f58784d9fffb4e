target_sources(replan_objects PRIVATE deep_field.c directory.c graph_table.c grid_table.c turns.c)
