#include "search/session.h"

rp_session rp_session_make(const rp_planner_ops *ops, void *planner, rp_memory *memory) {
    return (rp_session){.ops = ops, .planner = planner, .memory = memory};
}

void rp_session_destroy(rp_session *session) {
    RP_ARRAY_RELEASE(session->memory, session->goals);
    RP_ARRAY_RELEASE(session->memory, session->root_goals);
    RP_ARRAY_RELEASE(session->memory, session->targets);
}

void rp_session_reset(rp_session *session) {
    session->debt = session->goals.count = session->root_goals.count = 0;
    session->path = (rp_kept_path){};
    session->rooting = (rp_rooting){};
    session->last_search = (rp_last_search){.outcome = RP_DONE};
    session->start = 0;
}

/* The debt of a call that answers is for following its path, which budgets leave out. */
uint64_t rp_session_end_call(rp_session *session, const rp_meter *meter, bool paused) {
    session->debt = paused ? rp_meter_debt(meter) : 0;
    rp_rooting_end_call(&session->rooting, meter, paused);
    return rp_units_of(rp_meter_paid(meter));
}

static rp_outcome take_request(rp_session *session, const rp_request *request) {
    const size_t size = request->goals_size;
    const bool goals_moved = !RP_ARRAY_EQUALS(session->goals, request->goals, size);
    if (goals_moved) {
        if (!RP_ARRAY_ASSIGN(session->memory, session->goals, request->goals, size))
            return RP_NO_MEMORY;
        rp_kept_path *const path = &session->path;
        path->cheapest = session->last_search.same_goals = false;
        path->ends_at_goal =
            path->count > 0 && session->ops->path.ends_at_goal(session->planner, path->buffer);
        session->root_is_current = RP_ARRAY_EQUALS(session->root_goals, request->goals, size);
        session->targets.count = 0;
    }
    rp_rooting_note_moves(&session->rooting, request->start != session->start, goals_moved);
    session->start = request->start;
    session->version = request->version;
    return RP_DONE;
}

static bool root_is_unmoved(const rp_session *session) {
    return session->rooting.at_start ? session->root_start == session->start
                                     : session->root_is_current;
}

static rp_outcome set_root(rp_session *session, rp_root root) {
    rp_rooting_set(&session->rooting, root);
    session->root_start = session->start;
    session->targets.count = 0;
    if (root == RP_ROOT_AT_START) return RP_DONE;
    session->root_is_current = true;
    return RP_ARRAY_ASSIGN(session->memory, session->root_goals, session->goals.items,
                           session->goals.count)
               ? RP_DONE
               : RP_NO_MEMORY;
}

static rp_place far_end(const rp_session *session) {
    return session->rooting.at_start ? session->targets.items[session->best_target]
                                     : session->start;
}

static rp_outcome choose_engine(rp_session *session, bool new_root, rp_query *query) {
    const bool at_start = session->rooting.at_start;
    if (at_start && session->targets.count == 0) {
        session->best_target = 0;
        RP_DO(session->ops->list_targets(session->planner, &session->targets));
    }
    const bool paused = session->rooting.paused;
    const bool unchanged = !new_root && session->last_search.same_goals &&
                           session->last_search.start == session->start &&
                           session->last_search.version == session->version.now;
    query->resumed = paused && !new_root;
    const rp_continuity search = {new_root, unchanged,
                                  paused && !unchanged && (!new_root || at_start), at_start};
    return session->ops->choose(session->planner, far_end(session), search, query);
}

static rp_outcome run_to(rp_session *session, rp_place place, int64_t upper_bound, bool bound_only,
                         rp_query *query) {
    query->upper_bound = upper_bound;
    query->bound_only = bound_only;
    const rp_outcome outcome = session->ops->run(session->planner, place, query);
    query->resumed = true;
    return outcome;
}

/* Finds the target with the least lower bound, if that is below `*least`. A pause does not end the
 * round: a target that is out of reach is then bounded by one that has been reached. */
static rp_outcome bound_targets(rp_session *session, int64_t *least, rp_query *query) {
    const size_t count = session->targets.count, first = session->best_target;
    rp_outcome all = RP_DONE;
    for (size_t i = 0; i < count; i++) {
        const size_t target = (first + i) % count;
        const rp_outcome outcome =
            run_to(session, session->targets.items[target], *least, true, query);
        if (outcome == RP_DONE && query->cost < *least) {
            *least = query->cost;
            session->best_target = target;
        } else if (outcome == RP_PAUSED) {
            all = RP_PAUSED;
        } else if (outcome != RP_UNREACHABLE || query->cut_off) {
            RP_DO(outcome);
        }
    }
    return all;
}

/* Only the target that looks cheapest is walked to. If it proves costlier, another may be best. */
static rp_outcome run_to_targets(rp_session *session, int64_t upper_bound, rp_query *query) {
    for (;;) {
        int64_t least = upper_bound;
        RP_DO(bound_targets(session, &least, query));
        if (least == upper_bound) {
            query->cost = query->upper_bound = upper_bound;
            return least == RP_INFINITE ? RP_UNREACHABLE : RP_DONE;
        }
        const rp_outcome outcome = run_to(session, far_end(session), upper_bound, false, query);
        if (outcome == RP_DONE ? query->cost == least : outcome != RP_UNREACHABLE || query->cut_off)
            return outcome;
    }
}

static int64_t held_cost(const rp_session *session) {
    return session->holds_path ? session->path.cost : RP_INFINITE;
}

static rp_outcome run_engine(rp_session *session, rp_query *query) {
    const int64_t upper_bound = root_is_unmoved(session) ? held_cost(session) : RP_INFINITE;
    query->held_steps = rp_kept_path_length(&session->path) - 1;
    return session->rooting.at_start && session->targets.count > 1
               ? run_to_targets(session, upper_bound, query)
               : run_to(session, far_end(session), upper_bound, false, query);
}

static int64_t price_passed(const rp_session *session, unsigned buffer, size_t start) {
    const rp_planner_ops *const ops = session->ops;
    const int64_t known = ops->cost_to_start ? ops->cost_to_start(session->planner) : RP_INFINITE;
    return known != RP_INFINITE ? known : ops->path.price(session->planner, buffer, 0, start);
}

/* Keeps the old path if it is as cheap. What remains of a cheapest path is a cheapest one, so a
 * pursuer that has moved along the new one can follow it; one that has left it has `missed`. */
static rp_outcome take_path(rp_session *session, rp_query *query, bool *missed) {
    const rp_planner_ops *const ops = session->ops;
    rp_kept_path *const path = &session->path;
    *missed = false;
    if (query->cost != query->upper_bound) {
        /* Only a path that may be missed needs a buffer of its own. */
        const unsigned buffer = path->buffer ^ !root_is_unmoved(session);
        if (buffer == path->buffer) rp_kept_path_replace(path, buffer, 0, 0);
        size_t count;
        RP_DO(ops->trace(session->planner, far_end(session), buffer, &count));
        const size_t at = ops->path.find_start(session->planner, buffer, 0);
        *missed = at == RP_NOT_ON_PATH;
        if (*missed) return RP_DONE;
        if (!root_is_unmoved(session)) query->cost -= price_passed(session, buffer, at);
        if (root_is_unmoved(session) || query->cost != held_cost(session))
            rp_kept_path_replace(path, buffer, at, count);
    }
    path->cost = query->cost;
    path->priced_at = session->version.now;
    path->cheapest = !query->inexact;
    return RP_DONE;
}

static rp_outcome search(rp_session *session, rp_root root, rp_query *query) {
    for (;;) {
        if (root != RP_SAME_ROOT) RP_DO(set_root(session, root));
        rp_outcome outcome = choose_engine(session, root != RP_SAME_ROOT, query);
        if (outcome == RP_START_OVER) {
            root = RP_ROOT_AT_GOALS;
            continue;
        }
        if (outcome == RP_DONE) outcome = run_engine(session, query);
        if (query->cut_off || (outcome != RP_DONE && outcome != RP_UNREACHABLE)) return outcome;
        bool missed = !root_is_unmoved(session);
        if (outcome == RP_DONE && (!missed || session->rooting.at_start))
            RP_DO(take_path(session, query, &missed));
        if (!missed) return outcome;
        RP_ASSERT(root == RP_SAME_ROOT); /* a new root cannot miss, so this loop ends */
        root = rp_rooting_after_miss(&session->rooting, query->meter);
        if (root == RP_SAME_ROOT) return RP_PAUSED;
    }
}

static bool is_still_cut_off(const rp_session *session) {
    return session->last_search.outcome == RP_UNREACHABLE && session->last_search.same_goals &&
           session->last_search.start == session->start &&
           session->version.cheaper <= session->last_search.version;
}

rp_outcome rp_session_answer(rp_session *session, const rp_request *request, rp_query *query) {
    RP_DO(take_request(session, request));
    rp_kept_path *const path = &session->path;
    const bool on_path =
        rp_kept_path_resume(path, &session->ops->path, session->planner, request->version);
    session->holds_path = on_path && path->ends_at_goal;
    if (session->holds_path && path->cheapest) return RP_DONE;
    if (is_still_cut_off(session)) return RP_UNREACHABLE;

    const bool needless =
        request->pursuit == RP_PURSUIT_IN_A_PAUSE && !rp_meter_is_limited(query->meter);
    const rp_root root =
        rp_rooting_choose(&session->rooting, needless ? RP_NO_PURSUIT : request->pursuit,
                          root_is_unmoved(session), on_path);
    query->cut_off = query->inexact = false;
    const rp_outcome outcome = search(session, root, query);
    session->last_search = (rp_last_search){outcome, session->start, session->version.now, true};
    /* No engine can go on from a failure. */
    session->rooting.live &= outcome == RP_DONE || outcome == RP_PAUSED ||
                             outcome == RP_UNREACHABLE || outcome == RP_CYCLE_FOUND;
    return outcome;
}
