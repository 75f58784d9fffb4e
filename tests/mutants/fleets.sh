mutate fleet_ticks floor/dijkstra.c '|| has_way_down(floor, table, site)' '|| i >= floor->changed_count || has_way_down(floor, table, site)'

mutate fleet_cases pilot/pibt.c 'to != from && !pibt->allow_cycles' 'false'
mutate fleet_cases pilot/pibt.c 'pibt->cornered.count = cornered;' 'pibt->cornered.count = 0;'
mutate fleet_cases pilot/escape.c 'pilot->stalled_agent == RP_NO_AGENT ||' 'true ||'

mutate fleet_plans mapf/sipp.c 'stay->next != site && !search->allow_cycles' 'false'
mutate fleet_cases mapf/sipp.c 'all[at].step <= arrival.step && all[at].toll <= arrival.toll' 'all[at].step <= arrival.step'
mutate fleet_plans mapf/rooms.c 'room->count > 2 &&' 'false &&'

mutate fleet_plans fleet/clearance.c 'if (!rp_is_due(&fleet->schedule, visit))' 'if (false)'
mutate fleet_cases fleet/tick.c ' && member->is_warned' ''
mutate fleet_cases fleet/bounds.c 'if (old->barred[from])' 'if (false)'
mutate fleet_cases pilot/escape.c 'abandons_goal = traps != 0' 'abandons_goal = false'

mutate cbs cbs/corridor.c 'out + 1 + corridor->length' 'out + 2 + corridor->length'
mutate cbs cbs/split.c 'c->cardinality == CARDINAL || outcome == RP_DONE' 'true'
mutate cbs cbs/cover.c 'matched |= ends;' ''
mutate cbs cbs/joint.c 'length > 2 && allow_cycles' 'length > 2 || allow_cycles'
mutate cbs cbs/mutex.c 's->from[1].sites[i] != to' 's->from[1].sites[i] == to'
mutate cbs cbs/low_level.c 'a->cost - a->time <= b->cost - b->time && ' ''

mutate tables table/grid_table.c 'to->version = RP_NEVER;' ''
mutate tables table/graph_table.c 'rp_give_up_turn(&table->turns, waypoint);' ''
mutate tables table/grid_table.c 'sides >= sides_needed' 'sides + 1 >= sides_needed'
mutate grid_tables table/directory.c ' || !rp_same_rect(directory->area, area)' ''
mutate graph_tables table/graph_table.c 'table->potentials_at == version' 'table->potentials_at != RP_NEVER'
mutate tables table/turns.c 'refresh(table, turns->next, &meter)' 'refresh(table, done, &meter)'
mutate tables table/deep_field.c 'deep->build != build' 'deep->build == 0'
