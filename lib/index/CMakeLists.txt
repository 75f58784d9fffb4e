target_sources(replan_objects PRIVATE
  block.c cluster.c hierarchy.c index.c landmark_field.c landmark_guide.c landmarks.c portal_search.c portals.c vetting.c
  )
