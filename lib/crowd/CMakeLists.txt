target_sources(replan_objects PRIVATE
  arrival.c bins.c bodies.c burial.c contacts.c course.c crowd.c currents.c detour.c drive.c formation.c haven.c motion.c muster.c
  neighbours.c progress.c review.c room.c save.c sense_avx2.c sense_plain.c signs.c tick.c traffic.c)
