/* Corridor reasoning. An agent that lets the other through first cannot reach the far end until
 * that one has come out and it has then gone the whole length itself, unless it goes round. That
 * speaks only of times, so it holds with weights and one-way cells too. */
#include "cbs/split.h"

/* One end of a corridor, and the way to it from a site inside. */
typedef struct end {
    rp_site site;
    uint32_t moves;
    uint32_t starts[2]; /* the moves to each agent's start, if that is on the way; or else 0 */
} end;

/* A corridor ends at the two agents' goals. So it does end, even on a ring. */
static bool is_inside(const rp_fleet_job *job, const rp_cbs_conflict *conflict, rp_site site) {
    return rp_count_directions(rp_open_sides(job->floor, site)) == 2 &&
           site != job->tables[conflict->agents[0]].goal &&
           site != job->tables[conflict->agents[1]].goal;
}

static end follow(const rp_fleet_job *job, const rp_cbs_conflict *conflict, rp_site site,
                  uint32_t direction) {
    for (end e = {site, 1, {}};; e.moves++) {
        e.site = rp_beside(job->floor, e.site, direction);
        if (!is_inside(job, conflict, e.site)) return e;
        for (size_t i = 0; i < 2; i++)
            if (e.site == job->starts[conflict->agents[i]]) e.starts[i] = e.moves;
        uint32_t onward =
            rp_open_sides(job->floor, e.site) & ~(UINT32_C(1) << rp_reversed(direction));
        direction = rp_take_direction(&onward);
    }
}

/* Whether both agents start inside, each already nearer than the other to its own exit. */
static bool have_passed(const rp_fleet_job *job, const rp_cbs_conflict *conflict, rp_site middle,
                        const end *first_exit, const end *second_exit) {
    int64_t places[2]; /* towards the first agent's exit */
    for (size_t i = 0; i < 2; i++) {
        places[i] = (int64_t)first_exit->starts[i] - second_exit->starts[i];
        if (places[i] == 0 && job->starts[conflict->agents[i]] != middle) return false;
    }
    return places[0] > places[1];
}

bool rp_cbs_find_corridor(const rp_cbs_workspace *space, const rp_cbs_conflict *conflict,
                          rp_cbs_corridor *corridor) {
    const rp_fleet_job *const job = space->job;
    rp_site middle = rp_cbs_site_of(&space->traffic, conflict->agents[0], conflict->time);
    if (!is_inside(job, conflict, middle))
        middle = rp_cbs_site_of(&space->traffic, conflict->agents[1], conflict->time);
    if (!is_inside(job, conflict, middle)) {
        /* Any one edge is a corridor too. */
        *corridor = (rp_cbs_corridor){1, {conflict->time, conflict->time}};
        return conflict->kind == RP_CBS_EDGE;
    }
    rp_site exits[2];
    for (size_t i = 0; i < 2; i++) {
        const rp_site *const path = space->traffic.plan.paths[conflict->agents[i]].items;
        uint32_t time = conflict->time;
        while (is_inside(job, conflict, path[time])) time++;
        corridor->exit_times[i] = time;
        exits[i] = path[time];
    }
    if (exits[0] == exits[1]) return false;
    uint32_t sides = rp_open_sides(job->floor, middle);
    const end a = follow(job, conflict, middle, rp_take_direction(&sides));
    const end b = follow(job, conflict, middle, rp_take_direction(&sides));
    corridor->length = a.moves + b.moves;
    return a.site == exits[0] ? !have_passed(job, conflict, middle, &a, &b)
                              : !have_passed(job, conflict, middle, &b, &a);
}

/* Lowers `*time` to the earliest at which an agent can reach its exit from outside. */
static rp_outcome time_detour(rp_cbs_workspace *space, uint32_t agent, uint32_t exit_time,
                              uint32_t *time) {
    const rp_site *const exit = &space->traffic.plan.paths[agent].items[exit_time];
    uint32_t set = space->sets[agent];
    RP_DO(rp_cbs_constrain(&space->constraints, &set,
                           rp_cbs_edge_ban(exit[-1], exit[0], 0, RP_CBS_FOREVER)));
    return rp_cbs_earliest_visit(space, agent, set, exit_time, time);
}

rp_outcome rp_cbs_bar_corridor(rp_cbs_workspace *space, const rp_cbs_conflict *conflict,
                               const rp_cbs_corridor *corridor, uint32_t sets[2]) {
    const uint32_t *const agents = conflict->agents, *const exit_times = corridor->exit_times;
    uint32_t allowed[2]; /* the earliest time at its exit of the one that yields */
    for (size_t i = 0; i < 2; i++) {
        const size_t other = 1 - i;
        uint32_t out = exit_times[other];
        RP_DO(rp_cbs_earliest_visit(space, agents[other], sets[other], exit_times[other], &out));
        allowed[i] = out + 1 + corridor->length;
        RP_DO(time_detour(space, agents[i], exit_times[i], &allowed[i]));
        if (allowed[i] <= exit_times[i]) return RP_UNREACHABLE;
    }
    for (size_t i = 0; i < 2; i++) {
        const rp_site exit = rp_cbs_site_of(&space->traffic, agents[i], exit_times[i]);
        RP_DO(rp_cbs_constrain(&space->constraints, &sets[i],
                               rp_cbs_vertex_ban(exit, 0, allowed[i] - 1)));
    }
    return RP_DONE;
}
