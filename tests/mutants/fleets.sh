mutate floor/dijkstra.c '|| has_way_down(floor, table, site)' '|| i >= floor->changed_count || has_way_down(floor, table, site)'

mutate pilot/pibt.c 'to != from && !pibt->allow_cycles' 'false'
mutate pilot/pibt.c 'pibt->cornered.count = cornered;' 'pibt->cornered.count = 0;'
mutate pilot/escape.c 'pilot->stalled_agent == RP_NO_AGENT ||' 'true ||'

mutate mapf/sipp.c 'stay->next != site && !search->allow_cycles' 'false'
mutate mapf/sipp.c 'all[at].step <= arrival.step && all[at].toll <= arrival.toll' 'all[at].step <= arrival.step'
mutate mapf/rooms.c 'room->count > 2 &&' 'false &&'

mutate fleet/clearance.c 'if (!rp_is_due(&fleet->schedule, visit))' 'if (false)'
mutate fleet/tick.c ' && member->is_warned' ''
