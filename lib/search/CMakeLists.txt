target_sources(replan_objects PRIVATE
  classic.c classic_best_first.c classic_blind.c classic_deepening.c kept_path.c rooting.c
  session.c)
