mutate floor/dijkstra.c '|| has_way_down(floor, table, site)' '|| i >= floor->changed_count || has_way_down(floor, table, site)'

mutate pilot/pibt.c 'to != from && !pibt->allow_cycles' 'false'
mutate pilot/pibt.c 'pibt->cornered.count = cornered;' 'pibt->cornered.count = 0;'
mutate pilot/escape.c 'pilot->stalled_agent == RP_NO_AGENT ||' 'true ||'

mutate mapf/sipp.c 'stay->next != site && !search->allow_cycles' 'false'
mutate mapf/sipp.c 'all[at].step <= arrival.step && all[at].toll <= arrival.toll' 'all[at].step <= arrival.step'
mutate mapf/rooms.c 'room->count > 2 &&' 'false &&'

mutate fleet/clearance.c 'if (!rp_is_due(&fleet->schedule, visit))' 'if (false)'
mutate fleet/tick.c ' && member->is_warned' ''
mutate fleet/bounds.c 'if (old->barred[from])' 'if (false)'
mutate pilot/escape.c 'abandons_goal = traps != 0' 'abandons_goal = false'

mutate cbs/corridor.c 'out + 1 + corridor->length' 'out + 2 + corridor->length'
mutate cbs/split.c 'c->cardinality == CARDINAL || outcome == RP_DONE' 'true'
mutate cbs/cover.c 'matched |= ends;' ''
mutate cbs/joint.c 'length > 2 && allow_cycles' 'length > 2 || allow_cycles'
mutate cbs/mutex.c 's->from[1].sites[i] != to' 's->from[1].sites[i] == to'
mutate cbs/low_level.c 'a->cost - a->time <= b->cost - b->time && ' ''

mutate table/grid_table.c 'to->version = RP_NEVER;' ''
mutate table/graph_table.c 'rp_give_up_turn(&table->turns, waypoint);' ''
mutate table/grid_table.c 'sides >= sides_needed' 'sides + 1 >= sides_needed'
mutate table/directory.c ' || !rp_same_rect(directory->area, area)' ''
mutate table/graph_table.c 'table->potentials_at == version' 'table->potentials_at != RP_NEVER'
mutate table/turns.c 'refresh(table, turns->next, &meter)' 'refresh(table, done, &meter)'
mutate table/deep_field.c 'deep->build != build' 'deep->build == 0'
