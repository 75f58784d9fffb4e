#include "mapf/lacam.h"

enum {
    WORK_PER_MEMBER = 2,
    WORK_PER_TRY = 8,
    /* One in so many returns to a known configuration goes back to the first instead. That gets out
     * of a hopeless corner, and throws away the way there. */
    RESTART_ODDS = 1000
};

/* It is followed by three arrays: the sites, the order of priority, and the digits. */
typedef struct node {
    uint32_t parent;
    uint32_t step;
    /* The next try holds the first `held` agents of the order, each to the action that its digit
     * counts. Past the number of agents, all have been tried. */
    uint32_t held;
} node;

static rp_site *sites_of(node *it) { return (rp_site *)(it + 1); }

static rp_agent *order_of(const rp_lacam *search, node *it) {
    return (rp_agent *)(sites_of(it) + search->count);
}

static uint8_t *digits_of(const rp_lacam *search, node *it) {
    return (uint8_t *)(order_of(search, it) + search->count);
}

bool rp_lacam_init(rp_lacam *search, const rp_fleet_job *job) {
    *search = (rp_lacam){.job = job};
    search->tables = rp_allocate(job->memory, job->count, sizeof(rp_distances *));
    search->next = rp_allocate(job->memory, job->count, sizeof *search->next);
    return search->tables && search->next &&
           rp_pibt_init(&search->pibt, job->floor, job->seed, job->allow_cycles) &&
           rp_pibt_reserve(&search->pibt, job->count);
}

static void end_search(rp_lacam *search) {
    if (search->members) rp_pages_destroy(&search->nodes);
    search->members = nullptr;
    search->stack.count = 0;
}

void rp_lacam_destroy(rp_lacam *search) {
    const rp_fleet_job *const job = search->job;
    if (!job) return;
    end_search(search);
    rp_release(job->memory, search->tables, job->count, sizeof(rp_distances *));
    rp_release(job->memory, search->next, job->count, sizeof *search->next);
    RP_ARRAY_RELEASE(job->memory, search->stack);
    rp_pibt_destroy(&search->pibt);
    *search = (rp_lacam){};
}

/* The node with the sites `next`; or RP_NO_PAGE, and then a key for it. */
static uint32_t find_node(const rp_lacam *search, uint64_t *key) {
    *key = 0;
    for (uint32_t i = 0; i < search->count; i++)
        *key = (*key << 5 | *key >> 59) + (search->next[i] + i) * UINT64_C(0x9e3779b97f4a7c15);
    for (;; ++*key) {
        const uint32_t index = rp_pages_index(&search->nodes, *key);
        if (index == RP_NO_PAGE || memcmp(sites_of(rp_page_at(&search->nodes, index)), search->next,
                                          search->count * sizeof(rp_site)) == 0)
            return index;
    }
}

/* Adds a node with the sites `next`, but no order yet; or gives null. */
static node *add_node(rp_lacam *search, uint64_t key, node header) {
    const uint32_t index = rp_pages_add(&search->nodes, key);
    if (index == RP_NO_PAGE || !RP_ARRAY_PUSH(search->job->memory, search->stack, index))
        return nullptr;
    node *const added = rp_page_at(&search->nodes, index);
    *added = header;
    memcpy(sites_of(added), search->next, search->count * sizeof(rp_site));
    return added;
}

/* Those with farthest to go come first. */
static rp_outcome begin_search(rp_lacam *search, const uint32_t *members, uint32_t count) {
    const rp_fleet_job *const job = search->job;
    search->members = members;
    search->count = count;
    rp_pages_init(&search->nodes, job->memory, sizeof(node) + 8 * (size_t)count);
    rp_heap by_cost = {};
    if (!RP_ARRAY_RESERVE(job->memory, by_cost, count)) return RP_NO_MEMORY;
    for (uint32_t i = 0; i < count; i++) {
        search->tables[i] = &job->tables[members[i]];
        search->next[i] = job->starts[members[i]];
        rp_heap_sift_up(&by_cost, by_cost.count++,
                        (rp_heap_entry){-(int64_t)job->least_costs[members[i]], i, i});
    }
    uint64_t key;
    find_node(search, &key);
    node *const root = add_node(search, key, (node){});
    for (uint32_t i = 0; root && i < count; i++, rp_heap_pop(&by_cost))
        order_of(search, root)[i] = (rp_agent)by_cost.items[0].item;
    RP_ARRAY_RELEASE(job->memory, by_cost);
    return root ? RP_DONE : RP_NO_MEMORY;
}

/* Agents at their goals go to the back, so the longest away comes first. True if that is all. */
static bool pass_on_order(const rp_lacam *search, const rp_agent *before, rp_agent *after) {
    uint32_t away = 0;
    for (uint32_t i = 0; i < search->count; i++) {
        after[away] = before[i];
        away += search->next[before[i]] != search->tables[before[i]]->goal;
    }
    for (uint32_t i = 0, home = away; home < search->count; i++) {
        after[home] = before[i];
        home += search->next[before[i]] == search->tables[before[i]]->goal;
    }
    return away == 0;
}

/* Counts on past every try that begins with the same first `length` digits. */
static void skip_tries(const rp_lacam *search, node *it, uint32_t length) {
    uint8_t *const digits = digits_of(search, it);
    while (length > 0 && ++digits[length - 1] == RP_ACTIONS) length--;
    if (length == 0 && ++it->held > search->count) return;
    memset(digits + length, 0, it->held - length);
}

static bool hold(rp_lacam *search, rp_agent agent, rp_site from, uint32_t action) {
    const rp_floor *const floor = search->job->floor;
    const rp_site to = rp_beside(floor, from, action);
    if (action != RP_STAY &&
        (!rp_can_leave(floor, from, action) ||
         rp_cost_after(floor, search->tables[agent], from, to, 1) == RP_NO_WAY))
        return false;
    return rp_pibt_force(&search->pibt, agent, to);
}

/* Makes the node's next try, into `next`. False if that leads nowhere. */
static bool try_successor(rp_lacam *search, node *it) {
    const rp_site *const sites = sites_of(it);
    const rp_agent *const order = order_of(search, it);
    const uint8_t *const digits = digits_of(search, it);
    rp_pibt_begin(&search->pibt, (rp_joint_step){.order = order,
                                                 .count = search->count,
                                                 .now = sites,
                                                 .next = search->next,
                                                 .tables = search->tables});
    uint64_t rng = it->step; /* so that no action is always the first to be tried */
    uint32_t held = 0;
    bool fits = true;
    for (; fits && held < it->held; held++)
        fits = hold(search, order[held], sites[order[held]],
                    (digits[held] + rp_random_below(&rng, RP_ACTIONS)) % RP_ACTIONS);
    fits = fits && rp_pibt_decide(&search->pibt);
    rp_pibt_end(&search->pibt);
    skip_tries(search, it, held);
    return fits;
}

static rp_outcome write_paths(const rp_lacam *search, node *it, rp_joint_plan *plan) {
    for (uint32_t i = 0; i < search->count; i++) plan->paths[search->members[i]].count = 0;
    for (;; it = rp_page_at(&search->nodes, it->parent)) {
        for (uint32_t i = 0; i < search->count; i++) {
            rp_sites *const path = &plan->paths[search->members[i]];
            const rp_site site = sites_of(it)[i], goal = search->tables[i]->goal;
            if (path->count == 0 && (site != goal || it->step == 0)) {
                const size_t count = (size_t)it->step + 1 + (site != goal);
                if (!RP_ARRAY_RESERVE(search->job->memory, *path, count)) return RP_NO_MEMORY;
                path->items[count - 1] = goal;
                path->count = count;
            }
            if (path->count > 0) path->items[it->step] = site;
        }
        if (it->step == 0) return RP_DONE;
    }
}

static rp_outcome search_on(rp_lacam *search, rp_meter *meter, rp_joint_plan *plan) {
    const rp_fleet_job *const job = search->job;
    while (search->stack.count > 0) {
        const uint32_t index = search->stack.items[search->stack.count - 1];
        node *const it = rp_page_at(&search->nodes, index);
        if (it->held > search->count) {
            search->stack.count--;
            continue;
        }
        if (!rp_meter_pay(meter, WORK_PER_TRY)) return RP_PAUSED;
        const bool fits = try_successor(search, it);
        rp_meter_charge(meter, search->pibt.work + (uint64_t)WORK_PER_MEMBER * search->count);
        search->pibt.work = 0;
        if (!fits) continue;
        const uint64_t node_size = search->nodes.page_size + 4 * sizeof(rp_page_slot);
        if (search->nodes.count * node_size + search->stack.capacity * sizeof index >
            job->search_memory)
            return RP_OVERFLOWED;

        uint64_t key;
        const uint32_t known = find_node(search, &key);
        if (known != RP_NO_PAGE) {
            const uint32_t again = rp_random_below(&search->pibt.rng, RESTART_ODDS) ? known : 0;
            if (again != index && !RP_ARRAY_PUSH(job->memory, search->stack, again))
                return RP_NO_MEMORY;
            continue;
        }
        node *const added = add_node(search, key, (node){.parent = index, .step = it->step + 1});
        if (!added) return RP_NO_MEMORY;
        if (pass_on_order(search, order_of(search, it), order_of(search, added)))
            return write_paths(search, added, plan);
    }
    return RP_UNREACHABLE;
}

rp_outcome rp_lacam_run(rp_lacam *search, const uint32_t *members, uint32_t count, rp_meter *meter,
                        rp_joint_plan *plan) {
    if (!search->members) RP_DO(begin_search(search, members, count));
    node *const root = rp_page_at(&search->nodes, 0);
    const bool all_home = search->job->least_costs[members[order_of(search, root)[0]]] == 0;
    const rp_outcome outcome =
        all_home ? write_paths(search, root, plan) : search_on(search, meter, plan);
    if (outcome != RP_PAUSED) end_search(search);
    return outcome;
}
