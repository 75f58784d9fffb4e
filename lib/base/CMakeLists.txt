target_sources(replan_objects PRIVATE memory.c meter.c names.c pages.c processor.c)
