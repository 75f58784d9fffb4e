target_sources(replan_objects PRIVATE
  audit.c crowd.c expand.c field.c tile.c walk.c
  kernel_avx2.c kernel_avx512.c kernel_neon.c kernel_plain.c)
