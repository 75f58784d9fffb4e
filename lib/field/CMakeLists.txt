target_sources(replan_objects PRIVATE
  audit.c detour.c expand.c field.c kernel_avx2.c kernel_avx512.c kernel_neon.c kernel_plain.c
  repair.c seeds.c settle.c tile.c walk.c)
