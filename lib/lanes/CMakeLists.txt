target_sources(replan_objects PRIVATE
  contour.c draft.c exchange.c lanes.c link.c pairing.c raster.c roadmap.c seeds.c spots.c tighten.c
  walls.c)
