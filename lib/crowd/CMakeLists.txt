target_sources(replan_objects PRIVATE
  arrival.c beside.c bins.c blocked.c bodies.c contacts.c course.c crowd.c currents.c detour.c drive.c
  formation.c group_update.c motion.c neighbours.c progress.c region.c review.c room.c save.c
  sense_avx2.c sense_plain.c snapshots.c tick.c traffic.c turns.c)
