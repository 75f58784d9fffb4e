target_sources(replan_objects PRIVATE
  controller.c lag.c lanes.c legs.c policy.c reference.c rollout.c tracking.c window.c)
