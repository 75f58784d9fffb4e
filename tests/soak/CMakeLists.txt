# As a test it plays only a few events. `run` plays a hundred million.
replan_add_test(soak.c)
