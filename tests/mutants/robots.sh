mutate costmap/contact.c 'side * radius * shape->run_share' '0'
mutate costmap/clearance.c '0.5 - RP_HAIR / 4' '0.25'
mutate costmap/costmap.c 'if (moved && map->rules.grows) take_padding(map);' '(void)moved;'
mutate costmap/sweep.c ' + fabs(push)' ' + 0 * push'
mutate costmap/sweep.c ' - rp_lesser(normal.y, 0)' ''

mutate robot/escape.c 'clearance * (1 - LEEWAY)' 'clearance * (0.9 - LEEWAY)'
mutate robot/abandoned.c 'place->since = routes->now - 1;' ';'
mutate robot/choice.c 'RP_TRY(rp_mend_course(robot, &chosen.changed));' ''
mutate robot/choice.c 'return parted ? cost : 0;' 'return cost + parted;'

mutate vehicle/price.c 'found.heaviest < rp_rank_of(pricer->wary_weight)' 'found.heaviest < 254'
mutate vehicle/price.c 'if (!rp_body_fits(&sweeper, from)) sweeper.drift' 'sweeper.drift'
mutate vehicle/held_path.c 'rp_refresh_under(pricer, map, part.from, part.motion);' ''
mutate vehicle/passages.c '!fits_on(it->pricer, cell, &it->last_fit)' '!fits_on(it->pricer, cell, &it->last_fit) && false'

mutate control/window.c 'call->def->period + braking / 2' 'call->def->period'
mutate control/window.c '(strictly ? SLOWINGS : 0)' '0'

mutate lanes/tighten.c ' && rp_is_clear(draft, from, to)' ''
mutate lanes/tighten.c '(double)(left_before + loss) <= allowed' 'allowed < 1e300 + (double)left_before'
mutate lanes/draft.c 'job->reach - job->overlap / 2' 'job->reach'
mutate lanes/roadmap.c 'pave_way_out(draft, cell);' ''

mutate coverage/reach.c 'pieces == tiles[tile].pieces && ' ''
mutate coverage/zones.c 'if (!zone->keep_out) continue;' 'if (zone->count > 0) continue;'
mutate coverage/cycle.c '(coverage->where.way_home + 2' '(coverage->where.way_home / 2 + 2'
mutate coverage/cycle.c 'plan->gapped || ' ''
mutate coverage/chart.c 'old.frame.origin = chart->swept_origin;' ''
